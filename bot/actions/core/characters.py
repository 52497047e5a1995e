"""Finding the character that a command means, and who may do what with it."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.actions.core import whereabouts
from bot.actions.core.news import Outdated
from bot.actions.core.table import NotAGm, Table
from bot.actions.core.whereabouts import find_elsewhere
from bot.dice import Names
from bot.language import as_sentence, sentences, tr, tr_plural
from bot.names import a_few, did_you_mean, fold, listed, name_key, quoted, ranked, shortened
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.play import checks
from bot.rules.sheets import creation
from bot.rules.sheets.sheet import Sheet, require_alive, require_in_play
from bot.store import characters, initiative, rolls
from bot.store.characters import NPC, Named, Stored

_NUMBERED = re.compile(r"(.*\S)\s*#([0-9]{1,18})\s*", re.DOTALL)
_OFFERED = 25
_SEARCHED = 200
# Long sections of more bytes than this, in all, take too long to load while other servers wait.
_QUICKLY_LOADED = 600_000


class Who(NamedTuple):
    """A command's `player` and `character` options, or a button's id. With none, the caller's active one."""

    player: int | None = None
    name: str | None = None
    id: int | None = None


class Character(NamedTuple):
    """A stored sheet, with its owner and the game that it is played in."""

    id: int
    owner_id: int
    sheet: Sheet
    game: Game

    @property
    def name(self) -> str:
        """What the sheet calls them."""
        return self.sheet.name

    @property
    def is_npc(self) -> bool:
        """Whether this is a foe, who belongs to the GMs."""
        return self.owner_id == NPC

    @property
    def has_secret_numbers(self) -> bool:
        """Whether a reply with this character's numbers in it must stay out of the channel."""
        return self.is_npc


class SharedName(Refusal):
    """A typed name fits several characters, and the reply lists them."""

    def __init__(self, sharing: list[Named], *, by_player: bool = True) -> None:
        name = sharing[0].name
        super().__init__(
            tr(
                "Which {name}? Pick one from the list as you type, give the player too, "
                "or type the name with its number:",
                name=name,
            )
            if by_player
            else tr(
                "Which {name}? Pick one from the list as you type, or type the name with its number:",
                name=name,
            )
        )
        self.sharing = sharing


def name_with_number(named: Named) -> str:
    """Such as `Mira #7`, which can be typed to tell namesakes apart."""
    return f"{named.name} #{named.id}"


def dice_names(character: Character | None) -> Names | None:
    """What names stand for in this character's dice."""
    return (lambda: checks.named_values(character.game, character.sheet)) if character else None


def with_game(table: Table, stored: Stored) -> Character:
    """Joins a stored sheet to its game, under this table's house rules."""
    return Character(*stored, table.game(stored.sheet.game))


def load_character(table: Table, character_id: int | None) -> Character | None:
    """The character with this id, if they are at this table."""
    stored = characters.get(table.scope, character_id) if character_id else None
    return with_game(table, stored) if stored else None


def find_active(table: Table, user_id: int | None = None) -> Character | None:
    """The character that a player's commands act on; by default the caller's."""
    stored = characters.active(table.scope, user_id or table.caller.user_id)
    return with_game(table, stored) if stored else None


def prefer_fighter(table: Table, who: Who) -> Who:
    """In a fight's channel, a player who names no character means their fighter, whichever is active."""
    if who.id is None and who.name is None and (fight_id := table.setup.fight_id):
        fighter = initiative.fighter_of(table.scope, fight_id, who.player or table.caller.user_id)
        return Who(id=fighter) if fighter else who
    return who


def find_acting(table: Table) -> Character | None:
    """The caller's fighter in this channel, or else their active character."""
    return load_character(table, prefer_fighter(table, Who()).id) or find_active(table)


def is_heavy(table: Table, character_ids: Collection[int]) -> bool:
    """Whether these sheets together are too long to work on while other servers wait."""
    return len(character_ids) > 2 and characters.long_bytes(table.scope, character_ids) > _QUICKLY_LOADED


def load_characters(table: Table, character_ids: Collection[int]) -> list[Character]:
    """Those of these characters that are there. Every command on several sheets loads them here.

    If together they are heavy, their long sections are left out, and a command that turns out to need one is
    refused by `LeftOut`. So no caller has to ask how long they are."""
    load = characters.get_brief if is_heavy(table, character_ids) else characters.get
    return [with_game(table, stored) for each in character_ids if (stored := load(table.scope, each))]


def load_whole(table: Table, character: Character) -> Character:
    """One of several characters, with any long sections that were left out."""
    return (character.sheet.left_out and load_character(table, character.id)) or character


def load_page(table: Table, character_ids: Collection[int]) -> list[Character]:
    """One page of characters, each loaded as if it had been named alone."""
    return [character for each in character_ids if (character := load_character(table, each))]


def has_appeared(table: Table, foe_id: int) -> bool:
    """Whether this channel has met a foe: in its fight, by a roll in the open, or as a GM has shown it."""
    channel_id = table.caller.channel_id
    return (
        bool(initiative.ids_in(table.scope, channel_id, hidden=False, only=foe_id))
        or bool(rolls.latest_by_character(table.scope, channel_id, foe_id, NPC))
        or initiative.is_shown(table.scope, channel_id, foe_id)
    )


def unhide(table: Table, acting: Iterable[Character]) -> None:
    """A foe that was hidden in this channel's fight is so no longer, once the table has heard of it."""
    fight_id, foes = table.setup.fight_id, {each.id for each in acting if each.is_npc}
    if fight_id and foes and initiative.unhide(table.scope, fight_id, foes):
        table.news.append(Outdated("fight", fight_id))


def is_known(table: Table, character: Named | Character) -> bool:
    """To a player, a foe that has not appeared is no different from one that does not exist."""
    return character.owner_id != NPC or table.is_gm or has_appeared(table, character.id)


def find(table: Table, who: Who) -> Character:
    """The character that a command or a button means."""
    if who.id is not None or who.name is not None:
        found = load_character(
            table, who.id if who.name is None else _id_by_name(table, shortened(who.name), who.player)
        )
        if found and is_known(table, found):
            return found
        if away := {c: at for c, at in find_elsewhere(table, None).items() if c.id == who.id}:
            raise whereabouts.refusal_pointing_there(table, tr("That character has moved."), away)
        raise Refusal(
            tr("That character is gone. If it was deleted by mistake, /sheet restore brings it back.")
        )
    if found := find_active(table, who.player):
        return found
    raise _nobody_to_play(table, who.player or table.caller.user_id)


def commands_that_make(table: Table) -> str:
    """For a sentence: “/roll-stats or /build new”, less the one that this table's rules would refuse."""
    commands = {"/roll-stats": True, "/build new": False}
    usable = [name for name, rolled in commands.items() if creation.methods(table.game(), rolled=rolled)]
    return listed(usable, "or")


def _nobody_to_play(table: Table, user_id: int, lead: str = "") -> Refusal:
    is_own = user_id == table.caller.user_id
    has_none = (
        tr("You have no character {here}.", here=table.here)
        if is_own
        else tr("That player has no character {here}.", here=table.here)
    )
    make_one = tr("Make one with {commands}.", commands=commands_that_make(table))
    if away := find_elsewhere(table, user_id):
        return whereabouts.refusal_pointing_there(table, sentences(lead, has_none, make_one), away)
    if retired := characters.names_of(table.scope, user_id):
        names = a_few([each.name for each in retired])
        are_retired = tr_plural("{names} is retired.", "{names} are retired.", len(retired), names=names)
        return Refusal(sentences(lead, has_none, are_retired, make_one))
    if characters.deleted(table.scope, user_id):
        return Refusal(sentences(lead, has_none, tr("/sheet restore brings a deleted one back."), make_one))
    has_foes = table.is_gm and is_own and characters.names_of(table.scope, NPC)
    for_a_foe = tr("For a foe, name it in the character option.") if has_foes else None
    return Refusal(sentences(lead, has_none, make_one, for_a_foe))


def split_number(typed: str) -> tuple[str, int] | None:
    """The name and the id in `Mira #7`."""
    found = _NUMBERED.fullmatch(typed)
    return (found[1], int(found[2])) if found else None


def filter_by_name(typed: str, among: Collection[Named]) -> list[Named]:
    """Those that `Mira` or `Mira #7` could mean."""
    name, number = split_number(typed) or ("", 0)
    by_number = [each for each in among if each.id == number and name_key(each.name) == name_key(name)]
    return by_number or [each for each in among if name_key(each.name) == name_key(typed)]


def _id_by_name(table: Table, typed: str, player: int | None) -> int:
    sharing = []
    if named := split_number(typed):
        sharing = [c for c in characters.find_by_name(table.scope, named[0]) if c.id == named[1]]
    sharing = sharing or characters.find_by_name(table.scope, typed)
    sharing = [c for c in sharing if player in (None, c.owner_id) and is_known(table, c)]
    if len(sharing) > 1:
        raise SharedName(sharing)
    if sharing:
        return sharing[0].id
    if table.is_gm and any(c.owner_id == NPC for c in characters.find_by_name(table.scope, f"{typed} 1")):
        raise Refusal(
            tr(
                "{typed} is a pack, and this takes one character. Name one, such as {pack} 1.",
                typed=quoted(typed),
                pack=typed,
            )
        )
    if away := {
        c: at for c, at in find_elsewhere(table, player).items() if name_key(c.name) == name_key(typed)
    }:
        raise whereabouts.refusal_pointing_there(
            table,
            tr("There is no character called {typed} {here}.", typed=quoted(typed), here=table.here),
            away,
        )
    near = characters.names_of(table.scope, player) if player else offer_names(table, typed)
    if not player:
        missing = tr("There is no character called {typed}.", typed=quoted(typed))
    elif player == table.caller.user_id:
        missing = tr("You have no character called {typed}.", typed=quoted(typed))
    else:
        missing = tr("That player has no character called {typed}.", typed=quoted(typed))
    offer = did_you_mean(typed, [c.name for c in near]) or tr("Pick one from the list as you type.")
    raise Refusal(sentences(missing, offer))


def offer_names(table: Table, typed: str) -> list[Named]:
    """Characters to suggest for a part of a name, the caller's first. Foes that are not in the channel's
    fight, or with none have not been shown there, stay a surprise."""
    typed = shortened(typed)
    found = characters.starting_with(table.scope, typed, _SEARCHED if fold(typed) else _OFFERED)
    if not found:
        found = characters.starting_with(table.scope, "", _SEARCHED)
        found += characters.starting_with(table.scope, fold(typed)[:1], _SEARCHED)
    shown = [] if table.setup.fight_id else initiative.shown_standing(table.scope, table.caller.channel_id)
    found = characters.names_of(table.scope, table.caller.user_id) + shown + found
    if any(c.owner_id == NPC for c in found) and not table.is_gm:
        met = fighter_ids(table) | {each.id for each in shown}
        found = [c for c in found if c.owner_id != NPC or c.id in met]
    return rank_by_name(typed, {c.id: c for c in found}.values())[:_OFFERED]


def rank_by_name(typed: str, found: Collection[Named]) -> list[Named]:
    """Those whose names fit what was typed, the best fit first."""
    order = {name: place for place, name in enumerate(ranked(typed, dict.fromkeys(c.name for c in found)))}
    return sorted((named for named in found if named.name in order), key=lambda named: order[named.name])


def fighter_ids(table: Table) -> set[int]:
    """Those who have a place in this channel's fight. Only a GM knows of the hidden."""
    return initiative.ids_in(table.scope, table.caller.channel_id, hidden=table.is_gm)


def hidden_fighter_ids(table: Table) -> set[int]:
    """Those in this channel's fight whom only a GM knows of."""
    return initiative.ids_in(table.scope, table.caller.channel_id, hidden=True) - seen_fighter_ids(table)


def seen_fighter_ids(table: Table) -> set[int]:
    """Those in this channel's fight whom the whole table knows of."""
    return initiative.ids_in(table.scope, table.caller.channel_id, hidden=False)


def owns(table: Table, character: Character) -> bool:
    """NPCs belong to the GMs."""
    return table.is_gm if character.is_npc else character.owner_id == table.caller.user_id


def find_controlled(table: Table, who: Who) -> Character:
    """A character that the caller may change and roll for."""
    return require_control(table, find(table, who))


def require_control(table: Table, character: Character) -> Character:
    """Gives the character back, or refuses a caller who is neither their player nor a GM."""
    if character.owner_id != table.caller.user_id:
        if not table.is_gm:
            raise NotAGm(
                sentences(
                    tr("{name} is not your character, so only a GM can do that.", name=character.name)
                    if character.is_npc
                    else tr(
                        "{name} is not your character, so only their player or a GM can do that.",
                        name=character.name,
                    ),
                    table.whose_gm,
                )
            )
        table.acted_as_gm = True
    return character


def require_player_here(table: Table, to: str) -> None:
    """Refuses someone from another campaign what any player here may do to another's character.

    `to` is a sentence, as in `Table.require_gm`."""
    if table.setup.has_campaigns and not characters.active_name(table.scope, table.caller.user_id):
        raise _nobody_to_play(
            table, table.caller.user_id, as_sentence(to, "Only those who play here can {}.")
        )


def may_see_numbers(table: Table, character: Character) -> bool:
    """Whether the caller may see a character's scores, pools and dice."""
    return not character.has_secret_numbers or table.is_gm


def find_visible(table: Table, who: Who) -> Character:
    """A character whose numbers the caller may see."""
    character = find(table, who)
    if not may_see_numbers(table, character):
        table.require_gm(tr("Only a GM can see {name}'s numbers.", name=character.name))
    return character


def is_waiting(table: Table, character: Character) -> bool:
    """Whether the table's approval rule holds the character back."""
    sheet = character.sheet
    return (
        table.settings.approval and not character.is_npc and not (sheet.approved and sheet.creation.finished)
    )


def require_approved(table: Table, character: Character) -> None:
    """Refuses a character whom the table's approval rule holds back."""
    if is_waiting(table, character):
        step = (
            tr("Ask a GM to press Approve on the sheet.")
            if character.sheet.creation.finished
            else tr("Use /build finish, then ask a GM to press Approve on the sheet.")
        )
        raise Refusal(sentences(tr("{name} needs a GM's approval first.", name=character.name), step))


def require_able(table: Table, character: Character, *, dying: bool = False) -> None:
    """Refuses a character who may not act: roll with their scores, or spend anything. One who is `dying` of
    the roll in question still may."""
    require_in_play(character.sheet)
    require_approved(table, character)
    if not dying:
        require_alive(character.sheet)


def is_able(table: Table, character: Character, *, dying: bool = False) -> bool:
    """Whether `require_able` would let the character act."""
    try:
        require_able(table, character, dying=dying)
    except Refusal:
        return False
    return True


def names_to_roll(table: Table, character: Character | None) -> Names | None:
    """As `dice_names`, for dice that will be thrown. To use a score is to act, as in a check."""
    if not character:
        return None

    def values() -> dict[str, int]:
        require_able(table, character)
        return checks.named_values(character.game, character.sheet)

    return values


def owned_by(table: Table, owner_id: int) -> list[Named]:
    """One player's characters, by name alone."""
    return characters.names_of(table.scope, owner_id)


def count_named(table: Table, name: str) -> int:
    """How many characters have this whole name."""
    return len(characters.find_by_name(table.scope, name))
