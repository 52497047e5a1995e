"""One number from a sheet, by its name, for setting characters side by side."""

from typing import NamedTuple

from bot.language import in_english
from bot.names import exact
from bot.rules.game import HP, Game
from bot.rules.play import checks
from bot.rules.sheets import skills, stats
from bot.rules.sheets.sheet import Sheet


class Figure(NamedTuple):
    """One character's number under a name, and how good their check of it is."""

    value: int | None  # the score, ranks or amount; a named roll has none
    adds: int | None = None  # what a check of it adds to the die, if it can be rolled
    check: str = ""  # the same, as its game puts it


def names(game: Game, sheet: Sheet) -> list[str]:
    """Every name that `find_figure` knows for this sheet."""
    pools = dict.fromkeys([*(in_english(game.words.pool(name)) for name in game.pools), HP])
    return [*game.attributes.names, *game.stats, *game.rolls, *skills.by_label(game, sheet), *pools]


def find_figure(game: Game, sheet: Sheet, typed: str) -> Figure | None:
    """An attribute, a stat, a roll, a skill or a pool; None if the character's game has no such thing."""
    name, labels = exact(typed, names(game, sheet), game.other_names), skills.by_label(game, sheet)
    if name is None:
        return None
    if name == game.words.hp:
        return Figure(sheet.hp.current)
    if name in game.stats:
        return Figure(stats.stat(game, sheet, name))
    if name in sheet.pools:
        return Figure(sheet.pools[name].current)
    value = sheet.skills.get(labels[name], 0) if name in labels else sheet.attributes.get(name)
    if skills.stands_alone(game, skill := labels.get(name, "")):
        return Figure(value, stats.of_ranks(game, sheet, skill), checks.figure(game, sheet, skill))
    adds = stats.total(checks.parts(game, sheet, name)) if name in checks.check_names(game) else None
    return Figure(value, adds, "" if adds is None else checks.figure(game, sheet, name))
