"""Retiring a character, and passing their Expoints to a successor."""

from typing import NamedTuple

from bot.actions.core.changes import Change, Edit, EntryNote, note_attendance, record, save
from bot.actions.core.characters import Character, Who, filter_by_name, find, find_controlled, load_characters
from bot.actions.core.table import Table
from bot.names import listed
from bot.refusal import Refusal
from bot.rules.sheets import expoints
from bot.rules.sheets.sheet import require_alive, require_in_play
from bot.rules.undo.ledger import Asked
from bot.store import characters, sessions
from bot.store.characters import NPC


class Retired(NamedTuple):
    change: Change
    succession: Change | None


def retire(table: Table, who: Who, successor: str | None = None) -> Retired:
    """Takes a player's character out of play. One who has retired already can still name a successor."""
    character = find_controlled(table, who)
    if who.name is None:
        character = _predecessor(table, character, successor)
    sheet = character.sheet
    if character.is_npc:
        raise Refusal(f"{sheet.name} is a foe, and only players' characters retire. Use /npc remove.")
    if sheet.succeeded:
        raise Refusal(f"{sheet.name} has retired and has been succeeded already, which happens once only.")
    if sheet.retired and successor is None:
        raise Refusal(f"{sheet.name} has retired already. To pass their Expoints on, name a successor.")
    why = EntryNote(
        "Succession" if sheet.retired else "Retirement", gm_only="retired a character", kind="amount"
    )
    if successor is None:
        return Retired(save(table, why, character, sheet.but(retired=True)), None)
    heir = _heir(table, character, successor)
    characters.choose(table.scope, heir.owner_id, heir.id)
    if _has_come_today(table, character):
        note_attendance(table, heir.id, heir.owner_id)
    retired, raised = (
        sheet.but(retired=True, succeeded=True),
        expoints.inherit(character.game, heir.sheet, sheet),
    )
    # They are raised to a figure, which no undo of an earlier award of theirs moves.
    asked: Asked = {} if raised == heir.sheet else {"expoints.earned": "set"}
    edits = [
        Edit(character.id, character.owner_id, sheet, retired),
        Edit(heir.id, heir.owner_id, heir.sheet, raised, asked),
    ]
    record(table, why, edits)
    return Retired(
        Change(character._replace(sheet=retired), sheet), Change(heir._replace(sheet=raised), heir.sheet)
    )


def _predecessor(table: Table, active: Character, successor: str | None) -> Character:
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
        raise Refusal(f"That could mean {names}. Name the one who retires in the character option.")
    return active


def _heir(table: Table, character: Character, typed: str) -> Character:
    if len(characters.names_of(table.scope, character.owner_id)) == 1:
        raise Refusal(
            f"{character.name}'s player has no other character {table.here}. "
            "Make the successor first, with /roll-stats or /build new."
        )
    heir = find(table, Who(character.owner_id, typed))
    if heir.id == character.id:
        raise Refusal(
            f"{heir.name} can't be their own successor. Name the one who retires in the character option."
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
