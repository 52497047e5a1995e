"""Attribute scores as text."""

from functools import lru_cache

from bot.rules.game import Game
from bot.rules.sheets import purses
from bot.rules.sheets.sheet import Rolled, Sheet
from bot.ui.frame.text import dotted, escape, lines, signed, small

METHODS = {
    "in-order": "rolled in order",
    "assign": "rolled and assigned",
    "array": "standard array",
    "point-buy": "point-buy",
    "manual": "scores typed in by hand",
}


def faces(rolled: Rolled) -> str:
    """The dice behind a score, with the dropped ones struck out."""
    thrown = ", ".join([*map(str, rolled.kept), *(f"~~{face}~~" for face in rolled.dropped)])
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
        return lines(*(f"{chip(game, scores[name])} {escape(name)}" for name in game.attributes.names))

    def entry(name: str) -> str:
        modifier = f" ({signed(game.bonus(scores[name]))})" if game.modifiers else ""
        return f"{escape(name)}\xa0**{scores[name]}**{modifier}"

    groups = game.attributes.groups.items()
    return lines(*(lines(small(escape(group)), dotted(*map(entry, names))) for group, names in groups))


def left_to_spend(game: Game, sheet: Sheet) -> str:
    """A line with what each budget of creation still holds, or is over by."""
    left = [
        f"**{amount}**\xa0{purses.noun(name, amount)}" for name, amount in purses.unspent(game, sheet).items()
    ]
    owed = purses.balances(game, sheet) if purses.debts(game, sheet) else {}
    over = [f"⚠️ **{-n}** {purses.noun(name, -n)} over" for name, n in owed.items() if n < 0]
    return f"Left: {dotted(*left, *over)}" if left else ""
