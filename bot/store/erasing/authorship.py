"""What one person has left in the history of others: words that they put on sheets, and their names in
reasons. A word that stands on a sheet, or that someone else put there too, is that sheet's and stays."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from bot.rules.undo.ledger import OF_PLAY, Difference, Kind, removes
from bot.store import ledger
from bot.store.erasing import _copies, _names
from bot.store.scope import ANYWHERE, Scope

ERASED = "(erased)"

# Where a sheet has typed text: as a value, as a key, or as a value that repeats a key of another section.
# tests/erasing fails on a field that is missing here.
_TYPED_TEXT = ("name", "portrait", "story")
_TYPED_KEYS = ("items", "weapons", "armours", "spells", "effects", "pools")
_REPEATS_A_KEY = {"wielded": "weapons", "worn": "armours"}
_USED_IN_ORDERS = ("weapons", "spells")  # an attack or a spell that waits for a button names one of these


class _Word(NamedTuple):
    """Something typed. `section` is that of a key, such as "items", or empty for a field's text."""

    section: str
    text: str


class Found(NamedTuple):
    """Where a person's words and names are. Finding them reads a server's whole history."""

    words: dict[int, set[_Word]]  # by character
    names: _names.InReasons
    user_id: int
    weapons_and_spells: set[str]  # among those words, and on their own characters' sheets


def find(scope: Scope, user_id: int, called: str = "") -> Found:
    """Finds a person's words and names. `called` is their nickname, which a mention leaves in a reason."""
    own = scope.rows(f"SELECT id FROM characters WHERE {ANYWHERE} AND owner_id = ?2", user_id)
    own_ids = {character_id for (character_id,) in own}
    theirs, on_own_sheets = defaultdict[int, set[_Word]](set), set[_Word]()
    for (character_id, word), authors in _authors(scope).items():
        if character_id in own_ids:
            on_own_sheets.add(word)
        elif authors == {user_id}:
            theirs[character_id].add(word)
    words = {each: gone for each in theirs if (gone := theirs[each] - _standing(scope, each))}
    in_orders = {
        word.text for word in on_own_sheets.union(*words.values()) if word.section in _USED_IN_ORDERS
    }
    return Found(words, _names.in_reasons(scope, user_id, own_ids, called), user_id, in_orders)


def erase(scope: Scope, found: Found) -> None:
    """Blanks what `find` found. Each occurrence of a word is replaced alike, so the ledger still replays."""
    for character_id, words in found.words.items():
        _blank(scope, character_id, words - _standing(scope, character_id))  # an undo may have put one back
    _names.blank(scope, found.names, ERASED)
    _copies.drop_offers(scope, found.user_id, found.weapons_and_spells)


def _word(path: str, value: Any) -> _Word | None:
    section, _, key = path.partition(".")
    if value is None or (section == "pools" and not value.get("own")):
        return None
    if section in _TYPED_TEXT:
        return _Word("", value)
    return _Word(section, key) if section in _TYPED_KEYS else None


def _authors(scope: Scope) -> dict[tuple[int, _Word], set[int]]:
    """Who has put each word on each sheet. An item that is handed over keeps its authors, and the effect
    that a spell leaves has the spell's."""
    authors = defaultdict[tuple[int, _Word], set[int]](set)
    for actor_id, kind, changes in _chosen_changes(scope):
        for character_id, change in changes.items():
            for path, (old, new) in change.items():
                if not (word := _word(path, new)) or word == _word(path, old):
                    continue
                if giver := _giver(changes, path):
                    authors[character_id, word] |= authors[giver, word]
                elif kind in OF_PLAY and (writers := _authors_of_spell(authors, changes, word)):
                    authors[character_id, word] |= writers
                elif actor_id:
                    authors[character_id, word].add(actor_id)
    return authors


def _authors_of_spell(
    authors: Mapping[tuple[int, _Word], set[int]], character_ids: Iterable[int], effect: _Word
) -> set[int]:
    """Who wrote the spell of an effect's name, if one of these characters has had such a spell."""
    if effect.section != "effects":
        return set()
    spell = _Word("spells", effect.text)
    return {author for each in character_ids for author in authors.get((each, spell), ())}


def _chosen_changes(scope: Scope) -> Iterator[tuple[int | None, Kind, dict[int, Difference]]]:
    """Each entry's actor, kind and changes, oldest first. Leaves out the kinds that bring no new words."""
    sql = f"""
        SELECT number, actor_id, kind, character_id, fields
        FROM entries CROSS JOIN changes ON changes.guild_id = ?1 AND entry = number
        WHERE entries.{ANYWHERE} AND kind NOT IN ('undo', 'restore', 'rules', 'turn', 'round', 'award')
        ORDER BY number
    """
    for (_, actor_id, kind), rows in itertools.groupby(scope.each(sql), key=lambda row: row[:3]):
        yield actor_id, kind, {character_id: json.loads(fields) for *_, character_id, fields in rows}


def _giver(changes: Mapping[int, Difference], path: str) -> int | None:
    if path.startswith("items."):
        for character_id, change in changes.items():
            had, has = change.get(path, (0, 0))
            if (had or 0) > (has or 0):
                return character_id
    return None


def _standing(scope: Scope, character_id: int) -> set[_Word]:
    """The words on a sheet. For a deleted character, those that restoring would bring back."""
    fields: dict[str, Any] = {}
    for _, change, _ in ledger.since(scope, character_id, 0):
        if "game" in change and not removes(change):
            fields = {}
        if not removes(change):
            fields |= {path: new for path, (_, new) in change.items()}
    counters = {_Word("pools", tick["of"]) for path, value in fields.items() for tick in _ticks(path, value)}
    return counters | {word for path, value in fields.items() if (word := _word(path, value))}


def _ticks(path: str, value: Any) -> list[dict[str, str]]:
    """If this is an effect, what it does each turn. Each names a pool, which may be a typed counter."""
    return list(value.get("each_turn", ())) if value and path.startswith("effects.") else []


def _blank(scope: Scope, character_id: int, words: set[_Word]) -> None:
    history = ledger.since(scope, character_id, 0)
    keys = {path.partition(".")[2] for _, change, _ in history for path in change}
    numbered = (f"(erased {number})" for number in itertools.count(1))
    unused = (key for key in numbered if key not in keys)
    blanks = {word: next(unused) if word.section else ERASED for word in sorted(words)}
    sql = (
        "UPDATE changes SET fields = ?4, asked = ?5 WHERE guild_id = ?1 AND entry = ?2 AND character_id = ?3"
    )
    for entry, change, asked in history:
        fields: dict[str, Any] = {
            _blank_path(path, blanks): [_blank_value(path, each, blanks) for each in pair]
            for path, pair in change.items()
        }
        wanted = {_blank_path(path, blanks): how for path, how in asked.items()}
        if [fields, wanted] != [change, asked]:
            texts = to_json(fields).decode(), to_json(wanted).decode() if wanted else None
            scope.run(sql, entry.number, character_id, *texts)
    if in_rolls := {word.text for word in words if word.section not in ("", "items")}:
        _copies.drop_rolls(scope, character_id, in_rolls)


def _blank_path(path: str, blanks: Mapping[_Word, str]) -> str:
    section, _, key = path.partition(".")
    blank = blanks.get(_Word(section, key))
    return f"{section}.{blank}" if blank else path


def _blank_value(path: str, value: Any, blanks: Mapping[_Word, str]) -> Any:
    if ticks := _ticks(path, value):
        renamed = [tick | {"of": blanks.get(_Word("pools", tick["of"]), tick["of"])} for tick in ticks]
        return value | {"each_turn": renamed}
    if not isinstance(value, str):
        return value
    word = _Word(_REPEATS_A_KEY[path], value) if path in _REPEATS_A_KEY else _word(path, value)
    if not word or word not in blanks:
        return value
    return None if path == "portrait" else blanks[word]  # a portrait has to be an address
