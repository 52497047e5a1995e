"""Areas, and the cells that each takes. A cell is in a shape if its centre is."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from math import ceil

from bot.language import tr, tr_context
from bot.names import fold, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Scale
from bot.rules.maps.cells import Box, Cell, distance, square
from bot.rules.sheets.kit import Area, Shape

_SAID_FOR: dict[Shape, str] = {
    "radius": tr_context("what may be typed, with commas between", "radius, sphere, circle, burst, cylinder"),
    "cone": tr_context("what may be typed, with commas between", "cone"),
    "line": tr_context("what may be typed, with commas between", "line"),
    "cube": tr_context("what may be typed, with commas between", "cube, square"),
}
_SELF = tr_context("what may be typed for a range, with commas between", "self")
_TOUCH = tr_context("what may be typed for a range, with commas between", "touch, melee")


_FEET = tr_context("what may be typed for a length, with commas between", "ft, foot, feet")
_METRES = tr_context("what may be typed for a length, with commas between", "m, metre, metres, meter, meters")
_CELLS = tr_context("what may be typed for a length, with commas between", "cell, cells, squares")
_DIAMETER = tr_context("what may be typed for a length, with commas between", "diameter")
_USUAL_SCALE = Scale()


def _words(typed: str) -> list[str]:
    plain = fold(unicodedata.normalize("NFKC", limits.modifiers(typed)))
    return re.findall(
        r"[0-9]+(?:[.,][0-9]{1,2}(?![0-9]))?|[^\W\d_]+", re.sub("(?<=[0-9])[.,](?=[0-9]{3})", "", plain)
    )


def _says(words: list[str], ways: str) -> bool:
    return not set(words).isdisjoint(ways_to_type(ways))


def _lengths(scale: Scale, words: list[str]) -> list[Fraction]:
    """In the game's unit. Books take 5 feet for a metre and a half."""
    unit, factor = [fold(scale.unit)], Fraction(1)
    if _says(words, _CELLS):
        factor = scale.cell_length
    elif _says(words, _METRES) and _says(unit, _FEET) and not _says(words, _FEET):
        factor = Fraction(10, 3)
    elif _says(words, _FEET) and _says(unit, _METRES) and not _says(words, _METRES):
        factor = Fraction(3, 10)
    return [Fraction(word.replace(",", ".")) * factor for word in words if word[0] in "0123456789"]


def read_area(typed: str, scale: Scale = _USUAL_SCALE) -> Area:
    """`20 radius`, `15-foot cone`, `5x60 line` or `cone de 4,5 m`."""
    words = _words(typed)
    shapes = [shape for word in words for shape, ways in _SAID_FOR.items() if _says([word], ways)]
    if not (shapes and (lengths := _lengths(scale, words))):
        raise Refusal(
            tr("{typed} needs a length and a shape: radius, cone, line or cube.", typed=quoted(typed))
        )
    size = max(lengths) if shapes[0] == "line" else lengths[0] / (2 if _says(words, _DIAMETER) else 1)
    return Area(shape=shapes[0], size=limits.figure(ceil(size), tr("length"), 1))


def read_range(typed: str, scale: Scale) -> int:
    """`60`, `80/320 ft`, `touch`, or for 0 `self`. Of two ranges, the first counts."""
    words = _words(typed)
    if _says(words, _SELF):
        return 0
    if not (lengths := [scale.cell_length] if _says(words, _TOUCH) else _lengths(scale, words)):
        raise Refusal(tr("I can't read {typed}.", typed=quoted(typed)))
    return limits.figure(ceil(lengths[0]), tr("range"), 0)


def starts_at_user(area: Area, reach: int | None) -> bool:
    """Whether a cell gives its direction, and not its centre."""
    return area.shape in ("cone", "line") or reach == 0


def test_for(
    area: Area, reach: int | None, cell_length: Fraction, user: Box, aim: Cell
) -> Callable[[Cell], bool]:
    """Tells whether an area with a range of `reach` takes a cell, when it is aimed at another."""
    size = max(Fraction(1), area.size / cell_length)
    if not starts_at_user(area, reach):
        return _centred(area.shape, size, aim)
    takes = _from_user(area.shape, size, user, aim)
    return lambda cell: takes(cell) and not user.holds(cell)


def _centred(shape: Shape, size: Fraction, centre: Cell) -> Callable[[Cell], bool]:
    if shape == "cube":
        back = (int(size) - 1) // 2
        return square(Cell(centre.column - back, centre.row - back), int(size)).holds
    most = int(size * size)
    return lambda cell: (cell.column - centre.column) ** 2 + (cell.row - centre.row) ** 2 <= most


def _from_user(shape: Shape, size: Fraction, user: Box, aim: Cell) -> Callable[[Cell], bool]:
    side = int(size)
    if shape == "radius":  # “within 10 feet of you”, as distance is counted
        return lambda cell: distance(user, square(cell)) <= side
    start = user.nearest_to(aim)
    east, south = aim.column - start.column, aim.row - start.row
    if not (east or south):
        raise Refusal(tr("That is where its user stands. Aim it at another cell."))
    if shape == "cube":
        corner = Cell(_beside(start.column, east, south, side), _beside(start.row, south, east, side))
        return square(corner, side).holds
    squared = east * east + south * south
    furthest = int(size * size * squared)

    def takes(cell: Cell) -> bool:
        # How far it lies along the aim and across it, both times the aim's length, which keeps them whole.
        x, y = cell.column - start.column, cell.row - start.row
        along, across = x * east + y * south, abs(x * south - y * east)
        is_narrow_enough = 2 * across <= along if shape == "cone" else 4 * across * across <= squared
        return along > 0 and along * along <= furthest and is_narrow_enough

    return takes


def _beside(start: int, toward: int, other_way: int, side: int) -> int:
    """On one axis, where a cube begins that touches its user. An aim that leans little leaves it centred."""
    if 2 * abs(toward) <= abs(other_way):
        return start - (side - 1) // 2
    return start + 1 if toward > 0 else start - side
