"""Bringing back a deleted character, however long ago that was."""

from typing import NamedTuple

from bot.actions.core.changes import Edit, EntryNote, free_name, record
from bot.actions.core.characters import Character, SharedName, Who, filter_by_name, find
from bot.actions.core.table import Table
from bot.actions.group import house
from bot.actions.undo import replays
from bot.language import sentences, storable, tr
from bot.names import did_you_mean, quoted
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.sheet_file import respell_for_game
from bot.rules.sheets.validity import sheet_faults
from bot.store import characters, ledger
from bot.store.characters import Named

_RESTORED = storable("Restored")


class Restored(NamedTuple):
    """A character who is back, under a numbered name if theirs was taken meanwhile."""

    character: Character
    renamed_from: str | None
    with_game_file: bool


def restorable(table: Table) -> list[Named]:
    """The deleted characters that the caller may know of, newest first."""
    return characters.deleted(table.scope, None if table.is_gm else table.caller.user_id)


def _may_restore_alone(table: Table, gone: Named) -> bool:
    """A player brings back only what they themselves deleted."""
    return gone.owner_id == table.caller.user_id == ledger.removed_by(table.scope, gone.id)[1]


def _find_deleted(table: Table, typed: str) -> Named:
    """Of one player's several of that name, the newest that the caller can restore, unless a number says."""
    gone = restorable(table)
    sharing = filter_by_name(typed, gone)
    if not sharing:
        if table.is_gm:
            missing = tr("There is no deleted character called {typed}.", typed=quoted(typed))
        else:
            missing = tr("You have no deleted character called {typed}.", typed=quoted(typed))
        raise Refusal(sentences(missing, did_you_mean(typed, [each.name for each in gone])))
    newest = list({each.owner_id: each for each in reversed(sharing)}.values())
    if len(newest) > 1:
        raise SharedName(newest)
    return next((each for each in sharing if table.is_gm or _may_restore_alone(table, each)), sharing[0])


def restore(table: Table, typed: str) -> Restored:
    """For a GM, anyone; for a player, a character of their own that they deleted."""
    gone = _find_deleted(table, typed)
    if not _may_restore_alone(table, gone):
        table.require_gm(tr("Only a GM can restore {name}, whom a GM deleted.", name=gone.name))
    removal, _, game_id = ledger.removed_by(table.scope, gone.id)
    with_game_file = game_id not in table.game_ids() and house.restore_game_file(table, game_id)
    sheet = _sheet_to_restore(table, gone.id, removal, table.game(game_id))
    # A sheet that does not fit may have been played from an edited copy of a built-in game.
    if any(sheet_faults(table.game(game_id), sheet)) and house.restore_game_file(table, game_id):
        sheet, with_game_file = _sheet_to_restore(table, gone.id, removal, table.game(game_id)), True
    name = free_name(table, sheet.name, gone.owner_id)
    why = EntryNote(_RESTORED, kind="restore", asked={"name": "set"} if name != sheet.name else None)
    record(table, why, [Edit(gone.id, gone.owner_id, None, sheet.but(name=name))])
    return Restored(find(table, Who(id=gone.id)), None if name == sheet.name else sheet.name, with_game_file)


def _sheet_to_restore(table: Table, character_id: int, removal: int, game: Game) -> Sheet:
    """With whatever has been undone since they went. This may be done aside, where a game file that has only
    just been brought back is not yet to be seen, so the game is given."""

    def work(table: Table, character_id: int) -> Sheet | None:
        return replays.replay_as_restored(
            table, character_id, replays.steps_since(table, character_id, removal), game
        ).after

    sheet = replays.work_out_each(table, ("restore", table.game_text(game.id)), [character_id], work)[
        character_id
    ]
    assert sheet
    return respell_for_game(game, sheet, [])
