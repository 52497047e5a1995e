"""What a sheet says of a character on a map: how large they are, how fast, and how far they reach."""

from fractions import Fraction

from bot.rules import limits
from bot.rules.game import Game
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Action, Deed, Weapon
from bot.rules.sheets.sheet import Sheet

_FEET_A_SIDE = 5


def side_of(game: Game, sheet: Sheet) -> int:
    """How many cells wide a character is."""
    size = game.sizes.get(sheet.size)
    return sheet.space or max(1, min(int(size.feet // _FEET_A_SIDE) if size else 1, limits.TOKEN_SIDE))


def speed_of(game: Game, sheet: Sheet) -> int | None:
    """How far a character moves in a round, in the game's unit, if it says."""
    return stats.stat(game, sheet, game.map.speed) if game.map.speed else None


def range_of(game: Game, sheet: Sheet, deed: Deed) -> Fraction | None:
    """How far something reaches, in the game's unit, if that is known."""
    if deed.range is not None:
        return Fraction(deed.range)
    if isinstance(deed, Action):
        return (
            range_of(game, sheet, sheet.weapons.get(sheet.wielded or "", Weapon()))
            if deed.with_weapon
            else None
        )
    return game.map.cell_length if isinstance(deed, Weapon) and not deed.ranged else None
