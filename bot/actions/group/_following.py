"""What a new file for a game means for the sheets that are played in it."""

from itertools import islice
from typing import NamedTuple

from bot.actions.core.table import Table
from bot.actions.undo import replays, reversal
from bot.names import exact
from bot.rules.game import Game
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.sheet_file import in_words_of
from bot.rules.sheets.stats import settled
from bot.rules.sheets.validity import sheet_faults
from bot.rules.undo.ledger import Difference, difference
from bot.rules.value import Fault, FaultyFile
from bot.store import characters
from bot.store.ledger import Entry

_FAULTS_A_SHEET = 10


class Following(NamedTuple):
    """What a new game file means for one sheet."""

    name: str
    change: Difference
    faults: list[Fault]
    losses: list[str]


def sheets_under(
    table: Table, game: Game, reversing: tuple[Entry, bool] | None = None
) -> dict[int, Following]:
    """Each of a game's sheets under a new file for it. Refuses if any would no longer open."""

    def follow(table: Table, character_id: int) -> Following:
        before = characters.trace(table.scope, character_id).sheet
        after = before
        if reversing:
            steps = reversal.steps_if(table, character_id, *reversing)
            after = replays.replayed(table, character_id, steps, None, game).after
        if not (before and after):
            return Following("", {}, [], [])
        after = settled(game, in_words_of(game, after, []))
        faults = list(islice(sheet_faults(game, after), _FAULTS_A_SHEET))
        return Following(
            before.name, difference(before, after), faults, _losses(table.game(game.id), game, before)
        )

    playing = [key for key, game_id in characters.games_played(table.scope).items() if game_id == game.id]
    found = replays.for_each(table, ("following", game.id), playing, follow)
    faults = [
        (f"{sheet.name}'s sheet would no longer open, at {place}", problem)
        for sheet in found.values()
        for place, problem in sheet.faults
    ]
    if faults:
        raise FaultyFile("That game file", faults)
    return found


def changes(following: dict[int, Following]) -> dict[int, Difference]:
    """The differences to be saved, by character."""
    return {character_id: each.change for character_id, each in following.items() if each.change}


def _losses(old: Game, new: Game, sheet: Sheet) -> list[str]:
    """The sheet's abilities and race that the old file explains and the new one does not."""
    lost = [name for name in sheet.abilities if name in old.catalogue and not exact(name, new.catalogue)]
    if sheet.race in old.races and not exact(sheet.race, new.races):
        lost.append(sheet.race)
    return lost
