"""Attribute scores as text."""

import re
from functools import lru_cache

from bot.language import game_term, tr
from bot.rules.game import Game
from bot.rules.sheets import purses
from bot.rules.sheets.sheet import Equalized, Rolled, Sheet
from bot.ui.frame.text import dotted, dropped_die, escape, lines, mark, signed, small

_FIGURE = re.compile(r"[0-9]+(?:\D[0-9]{3})*")
METHODS = {
    "in-order": tr("rolled in order"),
    "assign": tr("rolled and assigned"),
    "array": tr("standard array"),
    "point-buy": tr("point-buy"),
    "manual": tr("scores typed in by hand"),
}


def faces(rolled: Rolled) -> str:
    """The dice behind a score, with the dropped ones struck out."""
    thrown = ", ".join([*map(str, rolled.kept), *map(dropped_die, rolled.dropped)])
    return f"({thrown}) × {rolled.times}" if rolled.times else thrown


def chip(game: Game, score: int) -> str:
    """A score and any modifier, set as code so that a column of them lines up."""
    if game.attributes.lowest < 0 and not game.modifiers:
        return f"`{signed(score)}`"
    if game.attributes.highest < 10 and not game.modifiers:
        return f"`{score}`"
    return _chip(score, game.bonus(score) if game.modifiers else None)


@lru_cache(maxsize=256)
def _chip(score: int, modifier: int | None) -> str:
    """Of fixed width, so that a column of them lines up."""
    return f"`{score:02}`" if modifier is None else f"`{score:02}` `{signed(modifier)}`"


def table(game: Game, sheet: Sheet) -> str:
    """All of a sheet's scores, under the game's groups if it has any."""
    scores = sheet.attributes
    if not game.attributes.groups:
        return lines(
            *(f"{chip(game, scores[name])} {escape(game_term(name))}" for name in game.attributes.names)
        )

    def entry(name: str) -> str:
        modifier = f" ({signed(game.bonus(scores[name]))})" if game.modifiers else ""
        return f"{escape(game_term(name))}\xa0**{scores[name]}**{modifier}"

    groups = game.attributes.groups.items()
    return lines(
        *(lines(small(escape(game_term(group))), dotted(*map(entry, names))) for group, names in groups)
    )


def name_pair(moved: Equalized) -> str:
    """Two tied attributes, in plain text that can be typed."""
    return f"{game_term(moved.lowered)}/{game_term(moved.raised)}"


def purse_amount(game: Game, purse: str, amount: int) -> str:
    """So much of something to spend in creation, with its figure in bold."""
    return _FIGURE.sub(r"**\g<0>**", purses.so_many(purse, amount, game.words), 1).replace("** ", "**\xa0")


def left_to_spend(game: Game, sheet: Sheet) -> str:
    """A line with what each budget of creation still holds, or is over by."""
    left = [purse_amount(game, name, amount) for name, amount in purses.unspent(game, sheet).items()]
    owed = purses.balances(game, sheet) if purses.debts(game, sheet) else {}
    over = [
        mark("⚠️") + tr("{amount} over", amount=purse_amount(game, name, -n))
        for name, n in owed.items()
        if n < 0
    ]
    return tr("Left: {amounts}", amounts=dotted(*left, *over)) if left else ""
