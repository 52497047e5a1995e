"""What a new file for a game means for the sheets that are played in it."""

from itertools import islice
from typing import NamedTuple

from bot.actions.core.table import Table
from bot.actions.undo import replays, reversal
from bot.language import sentences, tr
from bot.names import exact
from bot.rules.game import Game
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.sheet_file import respell_for_game
from bot.rules.sheets.stats import settle_maximums
from bot.rules.sheets.validity import sheet_faults
from bot.rules.undo.ledger import Difference, difference
from bot.rules.value import Fault, FaultyFile
from bot.store import characters
from bot.store.ledger import Entry

_FAULTS_A_SHEET = 10


class SheetUnderFile(NamedTuple):
    """What a new game file means for one sheet."""

    name: str
    change: Difference
    faults: list[Fault]
    losses: list[str]


def sheets_under(
    table: Table, game: Game, reversing: tuple[Entry, bool] | None = None
) -> dict[int, SheetUnderFile]:
    """Each of a game's sheets under a new file for it. Refuses if any would no longer open."""

    def follow(table: Table, character_id: int) -> SheetUnderFile:
        before = characters.trace(table.scope, character_id).sheet
        after = before
        if reversing:
            steps = reversal.steps_if(table, character_id, *reversing)
            after = replays.replay_steps(table, character_id, steps, None, game).after
        if not (before and after):
            return SheetUnderFile("", {}, [], [])
        after = settle_maximums(game, respell_for_game(game, after, []))
        faults = list(islice(sheet_faults(game, after), _FAULTS_A_SHEET))
        return SheetUnderFile(
            before.name, difference(before, after), faults, _losses(table.game(game.id), game, before)
        )

    playing = [key for key, game_id in characters.games_played(table.scope).items() if game_id == game.id]
    found = replays.work_out_each(table, ("following", game.id), playing, follow)
    faults = [
        (tr("{name}'s sheet would no longer open, at {place}", name=sheet.name, place=place), problem)
        for sheet in found.values()
        for place, problem in sheet.faults
    ]
    if faults:
        advice = tr("To rename or drop what sheets use, give the file a new id, and copy the characters in.")
        raise FaultyFile(sentences(tr("That game file can't be used."), advice), faults)
    return found


def changes(following: dict[int, SheetUnderFile]) -> dict[int, Difference]:
    """The differences to be saved, by character."""
    return {character_id: each.change for character_id, each in following.items() if each.change}


def _losses(old: Game, new: Game, sheet: Sheet) -> list[str]:
    """The sheet's abilities and race that the old file explains and the new one does not."""
    lost = [name for name in sheet.abilities if name in old.catalogue and not exact(name, new.catalogue)]
    if sheet.race in old.races and not exact(sheet.race, new.races):
        lost.append(sheet.race)
    return lost
