"""A creature's figures in plain text."""

from collections.abc import Iterator

from bot.language import game_term, number, tr
from bot.rules.fight import deeds
from bot.rules.game import HP, Game
from bot.rules.play import checks
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Action
from bot.rules.sheets.sheet import Sheet
from bot.ui.frame.text import dotted, signed
from bot.ui.wording import effect_text, kit_text


def main_figures(game: Game, sheet: Sheet) -> str:
    """Its HP, what attacks have to meet, and what it is worth."""
    against = game.attack and game.attack.against
    return dotted(
        f"{game.words.pool(HP)} {number(sheet.hp.max)}",
        f"{game_term(against)} {stats.stat(game, sheet, against)}" if against else None,
        tr("worth {amount:,} {Expoints}", amount=sheet.worth, words=game.words) if sheet.worth else None,
    )


def traits(game: Game, sheet: Sheet) -> Iterator[str]:
    """A line each for its scores, its skills, and what it resists and the like. Some may be empty."""
    yield ", ".join(f"{game_term(name)} {score}" for name, score in sheet.attributes.items())
    yield ", ".join(
        f"{game_term(name)} {signed(stats.total(checks.plan_check(game, sheet, name).parts))}"
        for name in sheet.skills | sheet.skill_points
    )
    yield dotted(*(effect_text.describe_doing(each, game.words) for each in sheet.effects.values()))


def deed_lines(game: Game, sheet: Sheet) -> dict[str, str]:
    """By name, the figures of each thing that it does, but for spells and what is only a text."""
    spells = spell_names(sheet)
    return {
        name: kit_text.deed_line(game, sheet, name, deed)
        for name, deed in deeds.of_sheet(sheet).items()
        if name not in spells
        and name.rpartition(" (")[0] not in spells
        and not (isinstance(deed, Action) and deed.but(note=None, text=None) == Action())
    }


def spell_names(sheet: Sheet) -> list[str]:
    """Those of its actions that are spells."""
    return [name for name, action in sheet.actions.items() if action.spell_level is not None]


def describe_spells(sheet: Sheet) -> str:
    """Its spells and its counters; empty if it has no spells."""
    counters = ", ".join(f"{name} ×{pool.max}" for name, pool in sheet.pools.items() if pool.own)
    names = spell_names(sheet)
    return dotted(tr("Spells: {names}", names=", ".join(names)), counters) if names else ""
