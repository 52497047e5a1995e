"""Retiring a character, and passing their Expoints to a successor."""

from typing import NamedTuple

from bot.actions.core.changes import Change, Edit, EntryNote, note_attendance, record, save
from bot.actions.core.characters import (
    Character,
    Who,
    commands_that_make,
    filter_by_name,
    find,
    find_controlled,
    load_characters,
    name_with_number,
)
from bot.actions.core.still_fighting import note_other_fighter
from bot.actions.core.table import Table
from bot.actions.group import _successions
from bot.language import tr
from bot.names import listed
from bot.refusal import Refusal
from bot.rules.sheets import expoints, rolled
from bot.rules.sheets.sheet import Sheet, require_alive, require_in_play
from bot.rules.undo.ledger import Asked
from bot.store import characters, sessions
from bot.store.characters import NPC, Named


class Retired(NamedTuple):
    """What a retirement did to the character, and to their successor if one was named."""

    change: Change
    succession: Change | None
    entry_number: int = 0


class AskToPassOn(NamedTuple):
    """A succession that waits for an answer, as the successor plays another game."""

    character: Character
    heir: Character
    amount: int  # what the successor would gain
    by_gm: bool


def retire(
    table: Table, who: Who, successor: str | None = None, *, pass_on: bool | None = None
) -> Retired | AskToPassOn:
    """Takes a player's character out of play. One who has retired already can still name a successor.

    `pass_on` answers whether Expoints go to a successor who plays another game."""
    character = find_controlled(table, who)
    if who.name is None and who.id is None:
        character = _find_predecessor(table, character, successor)
    sheet = character.sheet
    if character.is_npc:
        raise Refusal(
            tr("{name} is a foe, and only players' characters retire. Use /npc remove.", name=sheet.name)
        )
    if sheet.succeeded:
        raise Refusal(
            tr("{name} has retired and has been succeeded already, which happens once only.", name=sheet.name)
        )
    if sheet.retired and successor is None:
        raise Refusal(
            tr(
                "{name} has retired already. To pass their {Expoints} on, name a successor.",
                name=sheet.name,
                words=character.game.words,
            )
        )
    what = _successions.SUCCESSION if sheet.retired else _successions.RETIREMENT
    why = EntryNote(what, gm_only="retired a character", kind="amount")
    if successor is None:
        return Retired(save(table, why, character, sheet.but(retired=True)), None)
    heir = _find_heir(table, character, successor)
    raised, asked = (heir.sheet, {}) if pass_on is False else _inherit(table, character, heir)
    if raised != heir.sheet and heir.sheet.game != sheet.game:
        if pass_on is None:
            amount = raised.expoints.earned - heir.sheet.expoints.earned
            return AskToPassOn(character, heir, amount, table.is_gm)
        table.require_gm(
            tr("Only a GM can pass {Expoints} on to a character in another game.", words=character.game.words)
        )
    raised = rolled.as_successor(raised, sheet)
    was_active = _successions.note_active(table, heir)
    characters.choose(table.scope, heir.owner_id, heir.id)
    if _has_come_today(table, character):
        note_attendance(table, heir.id, heir.owner_id)
    retired = sheet.but(retired=True, succeeded=True)
    edits = [
        Edit(character.id, character.owner_id, sheet, retired),
        Edit(heir.id, heir.owner_id, heir.sheet, raised, asked),
    ]
    record(table, why, edits, was_active)
    assert table.entry
    note_other_fighter(table, heir.owner_id)
    return Retired(
        Change(character._replace(sheet=retired), sheet),
        Change(heir._replace(sheet=raised), heir.sheet),
        table.entry.number,
    )


def answer_pass_on(table: Table, character_id: int, heir_id: int, *, pass_on: bool) -> Retired | AskToPassOn:
    """Goes on with a succession that asked."""
    character = find_controlled(table, Who(id=character_id))
    heir = find(table, Who(id=heir_id))
    successor = name_with_number(Named(heir.id, heir.owner_id, heir.name))
    return retire(table, Who(id=character.id), successor, pass_on=pass_on)


def _inherit(table: Table, character: Character, heir: Character) -> tuple[Sheet, Asked]:
    """The heir's new sheet, which is the same whether the latest awards came before this or after it."""
    awarded = _successions.awarded_since(table, character, heir)
    kept = _successions.kept_for_successor(table, character)
    raised = expoints.inherit(character.game, heir.sheet, character.sheet, awarded)
    # Older awards of the heir's are swallowed by the share, so undoing one must not lower it.
    swallows = raised != heir.sheet and heir.sheet.expoints.earned > 0 and not (awarded or kept)
    return expoints.award(raised, kept), {"expoints.earned": "set"} if swallows else {}


def _find_predecessor(table: Table, active: Character, successor: str | None) -> Character:
    """Who is meant, when the command does not say. A successor who has just been made is the active
    character, and then it is plain who is meant if just one other is dead or retired."""
    owned = characters.names_of(table.scope, active.owner_id)
    others = load_characters(table, [each.id for each in owned if each.id != active.id])
    gone = [c for c in others if (c.sheet.retired or c.sheet.condition == "dead") and not c.sheet.succeeded]
    if successor is None:
        gone = [c for c in gone if not c.sheet.retired]
    is_successor = [each.id for each in filter_by_name(successor or "", owned)] == [active.id]
    if is_successor and len(gone) == 1:
        return find(table, Who(id=gone[0].id))
    if gone and active.sheet.condition != "dead":
        names = listed([each.name for each in (gone if is_successor else [active, *gone])][:5], "or")
        raise Refusal(
            tr("That could mean {names}. Name the one who retires in the character option.", names=names)
        )
    return active


def _find_heir(table: Table, character: Character, typed: str) -> Character:
    if len(characters.names_of(table.scope, character.owner_id)) == 1:
        raise Refusal(
            tr(
                "{name}'s player has no other character {here}. Make the successor first, with {commands}.",
                name=character.name,
                here=table.here,
                commands=commands_that_make(table),
            )
        )
    heir = find(table, Who(character.owner_id, typed))
    if heir.id == character.id:
        raise Refusal(
            tr(
                "{name} can't be their own successor. Name the one who retires in the character option.",
                name=heir.name,
            )
        )
    require_in_play(heir.sheet)
    require_alive(heir.sheet)
    return heir


def _has_come_today(table: Table, character: Character) -> bool:
    session_id = table.setup.session_id
    return bool(
        session_id and any(each.id == character.id for each in sessions.attending(table.scope, session_id))
    )


def successors(table: Table, who: Who) -> list[Character]:
    """The characters that could succeed one of this player's."""
    owner_id = find(table, who).owner_id
    owned = (
        load_characters(table, [each.id for each in characters.names_of(table.scope, owner_id)])
        if owner_id != NPC
        else []
    )
    return [each for each in owned if not each.sheet.retired and each.sheet.condition != "dead"]
