"""Saving a change to the table's rules, and working out from the ledger how to take one back."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.actions.core.changes import Edit, EntryNote, record
from bot.actions.core.table import Table
from bot.actions.group import _following, _shared_files
from bot.actions.group._shared_files import own_file
from bot.actions.undo import replays
from bot.actions.undo.replays import value_if
from bot.language import tr
from bot.names import a_few
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import house
from bot.rules.game.game_file import bundled
from bot.rules.game.house import House, Settings
from bot.rules.undo.ledger import Difference, compare_fields
from bot.store import characters, ledger, servers
from bot.store.ledger import Entry

FILE = "file."  # and a game's id: its place in the ledger


class RulesChange(NamedTuple):
    """A change to the table's rules that has been worked out, and not yet saved."""

    settings: Settings
    files: dict[str, str | None]  # by id; None removes one
    sheets: dict[int, Difference]
    elsewhere: Mapping[int, dict[int, Difference]] = {}  # by campaign, the others' sheets that follow a file


def save(table: Table, what: str, change: RulesChange, asked: Iterable[str] = ()) -> None:
    """Puts a change in force, as one entry.

    A setting that was `asked` for is recorded even if unchanged, so undoing an earlier entry keeps it."""
    old = house.flatten_settings(table.settings) | {FILE + key: own_file(table, key) for key in change.files}
    new = house.flatten_settings(change.settings) | {FILE + key: text for key, text in change.files.items()}
    to_table = compare_fields(old, new) | {path: (old.get(path), new[path]) for path in asked}
    put_in_force(table, change)
    record(table, EntryNote(what, kind="rules"), edits(table, change), to_table)


def edits(table: Table, change: RulesChange) -> list[Edit]:
    """What a change does to the sheets of every campaign, which go into one entry and are undone as one."""
    found = replays.edits_from(table, change.sheets)
    for campaign_id, sheets in change.elsewhere.items():
        theirs = replays.edits_from(table.at(campaign_id), sheets)
        found += [edit._replace(campaign_id=campaign_id) for edit in theirs]
    return found


def changes_in(table: Table, change: RulesChange) -> Difference:
    """What a change would do to the settings, by their places in the ledger."""
    return compare_fields(house.flatten_settings(table.settings), house.flatten_settings(change.settings))


def put_in_force(table: Table, change: RulesChange) -> None:
    """Saves the settings and the files; the sheets are the caller's to record. Refuses what does not fit."""
    former = table.settings.house
    for game_id, text in change.files.items():
        if text is None:
            servers.delete_game(table.scope, game_id)
        else:
            servers.save_game(table.scope, game_id, text, table.game_in(text).name)
    table.save_settings(change.settings)
    if len(table.setup.game_ids) > limits.GAMES:
        raise Refusal(
            tr(
                "This server has {most} game files, which is the limit. /rules reset clears unused ones.",
                most=limits.GAMES,
            )
        )
    changed = {game_id for game_id, rules in change.settings.house.items() if rules != former.get(game_id)}
    for game_id in {change.settings.game} | ({*changed, *change.files} & {*table.game_ids()}):
        table.game_in(table.game_text(game_id), change.settings.house.get(game_id, House()), strict=True)


def reversal(table: Table, entry: Entry, redoing: bool) -> RulesChange:
    """The rules as they would be without `entry`, or with it again."""
    paths = ledger.to_table(table.scope, entry.number)
    if not paths and ledger.touched_by(table.scope, entry.number, entry.number):
        raise Refusal(tr("It was made before former files were kept. Import the former file again."))
    values = {path: value_if(table, path, entry, redoing, shared=path.startswith(FILE)) for path in paths}
    files = {path.removeprefix(FILE): values.pop(path) for path in paths if path.startswith(FILE)}
    settings = house.rebuild_settings(house.flatten_settings(table.settings) | values)
    if settings.gm_role != table.settings.gm_role and not table.caller.manages_server:
        raise Refusal(tr("It changed the GM role, which needs Manage Server. Ask someone who has it."))
    sheets: dict[int, Difference] = {}
    elsewhere: dict[int, dict[int, Difference]] = {}
    for game_id, file in files.items():
        if text := file or bundled().get(game_id):
            game = table.game_in(text)
            for campaign_id, following in _shared_files.sheets_elsewhere(
                table, file, game, (entry, redoing)
            ).items():
                elsewhere.setdefault(campaign_id, {}).update(_following.changes(following))
            sheets |= _following.changes(_following.sheets_under(table, game, (entry, redoing)))
        else:
            _require_unplayed(table, game_id)
    return RulesChange(settings, files, sheets, elsewhere)


def _require_unplayed(table: Table, game_id: str) -> None:
    _shared_files.require_unshared(table, game_id)
    if playing := [key for key, each in characters.games_played(table.scope).items() if each == game_id]:
        names = a_few([characters.trace(table.scope, key, with_sheet=False).name for key in playing])
        raise Refusal(tr("That would take away the game of {names}. Delete them first.", names=names))
