"""What `party`, `Wolf` or `Wolf 1-3, Mira` means, for every command that takes several targets."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.actions.core import party_members
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    find,
    is_known,
    load_characters,
    prefer_fighter,
    seen_fighter_ids,
    split_number,
)
from bot.actions.core.table import Table
from bot.language import as_sentence, sentences, tr, tr_context
from bot.names import fold, name_key, quoted, tidy, ways_to_type
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.typed import AND_WORDS
from bot.store import characters
from bot.store.characters import NPC, Named

PARTY, FOES, _ME = "party", "foes", "me"
_SAID_FOR = {
    PARTY: tr_context("what may be typed, with commas between", "party, the party"),
    FOES: tr_context("what may be typed, with commas between", "foes, the foes"),
    _ME: tr_context("what may be typed, with commas between", "me, myself"),
}
_MEMBER = re.compile(r"(.*) ([0-9]+)")
_RANGE = re.compile(r"(?:(.*?\S)\s+)??([0-9]{1,9})(?:(?:\s*[-−–—]\s*|\s+to\s+)([0-9]{1,9}))?", re.IGNORECASE)
_AND = "|".join(AND_WORDS)
_BETWEEN = re.compile(rf"(\s*[,;]\s*(?:(?:{_AND})\s+)?|\s+(?:{_AND}|&)\s+)", re.IGNORECASE)
_MOST_PIECES_IN_A_NAME = 4
_ENDINGS = (
    ("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"),
    ("ões", "ão"), ("ães", "ão"), ("ais", "al"), ("ns", "m"),
)  # fmt: skip


PlaceReader = Callable[[Table, str], list[int]]
_place_readers: list[PlaceReader] = []


def reads_places(reader: PlaceReader) -> PlaceReader:
    """Registers how a place on the channel's map names those who stand there. Other text names none."""
    _place_readers.append(reader)
    return reader


class Targets(NamedTuple):
    """The characters that a command names."""

    characters: list[Character]
    singled_out: frozenset[int]  # those named one by one, and not as part of a group or a range
    is_list: bool = False  # a list or a range, and not one name, one pack or one word

    def those(self, fit: Callable[[Character], bool], lack: str) -> list[Character]:
        """Leaves out a group's members who are not `fit`. Whoever was singled out stays, to be refused.

        `lack` is the sentence for when nobody is left."""
        kept = [each for each in self.characters if each.id in self.singled_out or fit(each)]
        if not kept:
            raise Refusal(sentences(as_sentence(lack, "None of those {}."), tr("Name others.")))
        return kept

    def living(self) -> list[Character]:
        """Without a group's dead."""
        return self.those(lambda each: each.sheet.condition != "dead", tr("None of those is alive."))


def pack_name(name: str) -> str | None:
    """The Wolf of Wolf 3."""
    member = _MEMBER.fullmatch(name)
    return member[1] if member else None


def find_pack(table: Table, typed: str) -> list[Named]:
    """The numbered foes of that name that the caller knows of, in the order of their numbers."""
    key = name_key(typed)
    foes = characters.starting_with(
        table.scope, f"{typed} ", limits.NPCS + limits.CHARACTERS * limits.TARGETS
    )
    members = [
        foe for foe in foes if foe.owner_id == NPC and (pack := pack_name(foe.name)) and name_key(pack) == key
    ]
    return sorted((foe for foe in members if is_known(table, foe)), key=number_of)


def number_of(member: Named) -> int:
    """The 3 of Wolf 3."""
    return int(member.name.rpartition(" ")[2])


def resolve(table: Table, who: Who, *, joining: bool = False, most: int = limits.TARGETS) -> Targets:
    """The characters that a command means. In a fight, a group means its members who are in it, unless they
    are `joining` it. A whole name wins over any other reading."""
    if joining and who.name is None and who.id is None:
        for member in party_members.take_party(table, [who.player or table.caller.user_id]):
            who = Who(id=member.id)
    if who.name is None or who.player or _is_a_name(table, who.name):
        character = find(table, who if joining else prefer_fighter(table, who))
        return Targets([character], frozenset([character.id]))
    reader = _Reader(table, joining)
    pieces = _split_list(table, who.name)
    for piece in pieces:
        reader.read(piece)
    ids = list(dict.fromkeys(reader.ids))
    require_few(len(ids), most)
    return Targets(
        load_characters(table, ids), frozenset(reader.singled_out), len(pieces) > 1 or reader.saw_range
    )


def require_few(number: int, most: int = limits.TARGETS) -> None:
    """Refuses more targets than one command takes."""
    if number > most:
        raise Refusal(
            tr(
                "That is {number:,} characters, and one command takes {most}. Name fewer.",
                number=number,
                most=most,
            )
        )


def _is_a_name(table: Table, typed: str) -> bool:
    numbered = split_number(typed)
    found = characters.find_by_name(table.scope, typed) or (
        numbered and characters.find_by_name(table.scope, numbered[0])
    )
    return any(is_known(table, each) for each in found or ())


def _is_one_piece(table: Table, typed: str) -> bool:
    """Whether this names one character, one pack or some of one pack."""
    span = _RANGE.fullmatch(typed)
    packs = [*singulars(typed), *([span[1]] if span and span[1] else [])]
    return _is_a_name(table, typed) or any(find_pack(table, name) for name in packs)


def _split_list(table: Table, typed: str) -> list[str]:
    """A name may have a comma or an “and” in it, so neighbours that together are a name stay together."""
    parts = _BETWEEN.split(tidy(typed))  # the pieces, with what stood between them
    if len(parts) > 2 * limits.TARGETS * 2:
        raise Refusal(
            tr("That is more than {most} names, which is the limit for one command.", most=limits.TARGETS)
        )
    if len(parts) > 1 and _is_one_piece(table, tidy(typed)):
        return [tidy(typed)]
    pieces, start = [], 0
    while start < len(parts):
        longer = range(min(len(parts), start + 2 * _MOST_PIECES_IN_A_NAME - 1), start + 1, -2)
        end = next((end for end in longer if _is_one_piece(table, "".join(parts[start:end]))), start + 1)
        pieces.append("".join(parts[start:end]))
        start = end + 1
    return [piece for piece in pieces if piece] or [typed]


def singulars(typed: str) -> list[str]:
    """What a pack or a creature may be called, if this is its name or a plural of it."""
    name = tidy(typed).lower()
    return [name.removesuffix(many) + one for many, one in _ENDINGS if name.endswith(many)]


def keyword(typed: str) -> str | None:
    """`PARTY`, `FOES` or the word for oneself, if this says so in any language."""
    return next((word for word, ways in _SAID_FOR.items() if fold(typed) in ways_to_type(ways)), None)


class _Reader:
    def __init__(self, table: Table, joining: bool) -> None:
        self._table, self._joining = table, joining
        # A group leaves out the hidden, whom a reply in the channel would give away.
        self._fighting = seen_fighter_ids(table) if table.setup.fight_id else set()
        self._last_pack: str | None = None  # for the 3 of “Wolf 1, 3”
        self.ids: list[int] = []
        self.singled_out: set[int] = set()
        self.saw_range = False

    def read(self, piece: str) -> None:
        if not _is_a_name(self._table, piece) and not find_pack(self._table, piece):
            spaced = re.sub(r"(?<=[^\W\d])(?=[0-9]+(?:-[0-9]+)?$)", " ", piece)  # wolf2
            if self._read_place(piece, spaced):
                return
            piece = spaced
        found = [] if _is_a_name(self._table, piece) else self._group(piece)
        if not found:
            character = find(self._table, Who(name=piece))
            found, self._last_pack = [character.id], pack_name(character.name)
            self.singled_out.add(character.id)
        self.ids += found

    def _read_place(self, piece: str, as_a_name: str) -> bool:
        if not self._table.setup.map_id or _is_one_piece(self._table, as_a_name):
            return False
        there = [each for reader in _place_readers for each in reader(self._table, piece)]
        self.ids += there
        self.saw_range |= len(there) > 1
        return bool(there)

    def _group(self, piece: str) -> list[int]:
        table, word = self._table, keyword(piece)
        # A pack's name or plural wins over the words below, but “foes” never means a pack called Foe.
        names = [piece] if fold(piece).removeprefix("the ") == FOES else singulars(piece)
        if pack := next(filter(None, (find_pack(table, name) for name in names)), None):
            return self._of_pack([member.id for member in pack])
        if word == PARTY:
            return self._party()
        if word == FOES:
            return self._foes()
        if word == _ME:
            self.singled_out.add(own := find(table, prefer_fighter(table, Who())).id)
            return [own]
        return self._range(piece)

    def _range(self, piece: str) -> list[int]:
        """Those of “Wolf 1-3”, or of bare numbers after a pack's name. Empty for anything else."""
        span = _RANGE.fullmatch(piece)
        name = span and (span[1] or self._last_pack)
        if not (span and name and (span[3] or not span[1]) and (members := find_pack(self._table, name))):
            return []
        least, most = sorted((int(span[2]), int(span[3] or span[2])))
        self._last_pack, self.saw_range = name, True
        if within := [member.id for member in members if least <= number_of(member) <= most]:
            return within
        raise Refusal(
            tr(
                "{typed} is nobody: that pack runs from {first} to {last}.",
                typed=quoted(piece),
                first=members[0].name,
                last=members[-1].name,
            )
        )

    def _foes(self) -> list[int]:
        table = self._table
        foes = [foe.id for foe in characters.names_of(table.scope, NPC) if foe.id in self._fighting]
        if table.setup.map_id and (self._joining or not foes):
            foes = [each for reader in _place_readers for each in reader(table, FOES)] or foes
        if foes:
            return foes
        raise Refusal(tr("“foes” are those in this channel's fight, and there are none. Name them instead."))

    def _party(self) -> list[int]:
        scope = self._table.scope
        fighters = [] if self._joining else characters.players_among(scope, self._fighting)
        if party := fighters or [named.id for named in party_members.take_party(self._table)]:
            return party
        raise Refusal(
            tr("Nobody is in the party yet. Players make a character with /roll-stats or /build new.")
        )

    def _of_pack(self, members: list[int]) -> list[int]:
        if self._joining:  # so that new wolves do not bring last week's along
            veterans = characters.veterans_among(self._table.scope, members)
            return [each for each in members if each not in veterans] or members
        seen = [each for each in members if each in self._fighting]
        return seen or sorted(fighter_ids(self._table).intersection(members), key=members.index) or members
