"""Bringing back a deleted character, however long ago that was."""

from typing import NamedTuple

from bot.actions import _replay, house
from bot.actions.changes import Edit, Why, free_name, record
from bot.actions.characters import Character, SharedName, Who, find, with_number
from bot.actions.table import Table
from bot.names import name_key, quoted, suggestion
from bot.refusal import Refusal
from bot.rules.replay import Step
from bot.rules.sheet import Sheet
from bot.rules.sheet_file import in_words_of
from bot.rules.validity import checked
from bot.store import characters, ledger
from bot.store.characters import Named


class Restored(NamedTuple):
    character: Character
    renamed_from: str | None
    with_game_file: bool


def restorable(table: Table) -> list[Named]:
    """The deleted characters that the caller may know of, newest first."""
    return characters.deleted(table.scope, None if table.is_gm else table.caller.user_id)


def _named(table: Table, typed: str) -> Named:
    gone, numbered = restorable(table), with_number(typed)
    sharing = [
        each
        for each in gone
        if numbered and (name_key(each.name), each.id) == (name_key(numbered[0]), numbered[1])
    ]
    sharing = sharing or [each for each in gone if name_key(each.name) == name_key(typed)]
    if len(sharing) > 1:
        raise SharedName(sharing)
    if not sharing:
        whose = "There is" if table.is_gm else "You have"
        offer = suggestion(typed, [each.name for each in gone])
        raise Refusal(f"{whose} no deleted character called {quoted(typed)}.{offer}")
    return sharing[0]


def restore(table: Table, typed: str) -> Restored:
    """For a GM, anyone; for a player, a character of their own that they deleted."""
    gone = _named(table, typed)
    ((removal, fields),) = ledger.history(table.scope, gone.id, 1)
    if {gone.owner_id, removal.actor_id} != {table.caller.user_id}:
        table.require_gm(f"restore {gone.name}, whom a GM deleted")
    with_game_file = False
    try:
        sheet = _as_they_were(table, gone.id, removal.number)
    except Refusal:
        if not (with_game_file := house.bring_back(table, fields["game"][0])):
            raise
        sheet = _as_they_were(table, gone.id, removal.number)
    name = free_name(table, sheet.name, gone.owner_id)
    why = Why("Restored", kind="restore", asked={"name": "set"} if name != sheet.name else None)
    record(table, why, [Edit(gone.id, gone.owner_id, None, sheet.but(name=name))])
    return Restored(find(table, Who(id=gone.id)), None if name == sheet.name else sheet.name, with_game_file)


def _as_they_were(table: Table, character_id: int, removal: int) -> Sheet:
    """With whatever has been undone since they went."""
    back = Step(ledger.next_number(table.scope), "restore", {}, {})
    steps = [*_replay.steps_since(table, character_id, removal), back]
    sheet = _replay.replayed(table, character_id, steps, None).after
    assert sheet
    game = table.game(sheet.game)
    return checked(game, in_words_of(game, sheet, []))
