"""Cells and boxes of cells: their names, and the distance between them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from typing import NamedTuple

from bot.language import tr, tr_context
from bot.names import fold, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.typed import AND_WORDS

_ALL = tr_context("what may be typed for a whole map, with commas between", "all, everything")
_CELL = r"([a-z]{1,2}) ?([0-9]{1,3})"
_BOX = re.compile(
    rf"{_CELL}(?: ?(?:[-:–—]|\.\.| (?:to|a|à|até|bis) ) ?([a-z]{{1,2}})? ?([0-9]{{1,3}}))?", re.IGNORECASE
)
_BETWEEN_BOXES = re.compile(
    rf"[,;]| (?:{'|'.join(AND_WORDS)}) (?![0-9])|(?<=[0-9]) (?=[a-z]{{1,2}}[0-9])", re.I
)
_SIZE = r"(?<![0-9.])([0-9]{1,5}) ?(?:[x×*]|by|por|par|mal) ?([0-9]{1,5})(?![0-9])"


class Cell(NamedTuple):
    """A square of the grid. A1 is at the top left, in column 0 and row 0."""

    column: int
    row: int

    @property
    def name(self) -> str:
        """Such as D4."""
        return f"{name_column(self.column)}{self.row + 1}"


class Box(NamedTuple):
    """A rectangle of cells, from its top left one."""

    column: int
    row: int
    width: int = 1
    height: int = 1

    @property
    def corner(self) -> Cell:
        """Its top left cell, by which a large token's place is named."""
        return Cell(self.column, self.row)

    @property
    def far_corner(self) -> Cell:
        """Its bottom right cell."""
        return Cell(self.column + self.width - 1, self.row + self.height - 1)

    @property
    def middle(self) -> Cell:
        """The cell at its centre, or just above that and to the left."""
        return Cell(self.column + (self.width - 1) // 2, self.row + (self.height - 1) // 2)

    @property
    def name(self) -> str:
        """Such as C3:F6, or D4 for one cell."""
        return (
            self.corner.name
            if self.corner == self.far_corner
            else f"{self.corner.name}:{self.far_corner.name}"
        )

    def cells(self) -> Iterator[Cell]:
        """Row by row."""
        columns = range(self.column, self.column + self.width)
        return (Cell(column, row) for row in range(self.row, self.row + self.height) for column in columns)

    def holds(self, other: "Box | Cell") -> bool:
        """Whether all of the other lies within this one."""
        corners = (other.corner, other.far_corner) if isinstance(other, Box) else (other,)
        return all(self.nearest_to(each) == each for each in corners)

    def nearest_to(self, cell: Cell) -> Cell:
        """The one of its cells that is nearest to any cell."""
        far = self.far_corner
        return Cell(max(self.column, min(cell.column, far.column)), max(self.row, min(cell.row, far.row)))


def square(corner: Cell, side: int = 1) -> Box:
    """The cells under a token."""
    return Box(*corner, side, side)


def around(cells: Iterable[Cell]) -> Box:
    """The smallest box that has all these cells."""
    columns, rows = zip(*cells, strict=True)
    return Box(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)


def distance(one: Box, other: Box) -> int:
    """In cells, between the nearest cells of each. A diagonal is one, so neighbours are 1 apart."""
    near = one.nearest_to(other.corner)
    far = other.nearest_to(near)
    return max(abs(near.column - far.column), abs(near.row - far.row))


def name_column(column: int) -> str:
    """A to Z, and then AA to AZ."""
    first, last = divmod(column, len(ascii_uppercase))
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def _cell(letters: str, digits: str) -> Cell:
    column = 0
    for letter in letters.upper():
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return Cell(column - 1, int(digits) - 1)


def _plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", limits.text(typed)).replace("\n", ",")


def find_box(typed: str) -> Box | None:
    """`D4` or `C3:F6`, on the map or off it; None for anything else."""
    found = _BOX.fullmatch(_plain(typed).strip())
    if not (found and "".join(found.groups("")).isascii()):
        return None
    return around([_cell(found[1], found[2]), _cell(found[3] or found[1], found[4] or found[2])])


def require_on(whole: Box, box: Box) -> Box:
    """Gives the box back, or refuses one that is not all on the map."""
    if not whole.holds(box):
        raise Refusal(
            tr(
                "{cells} is off the map, which runs from A1 to {last}.",
                cells=box.name,
                last=whole.far_corner.name,
            )
        )
    return box


def read_boxes(whole: Box, typed: str) -> list[Box]:
    """`C3:F3, H7`, or `all`."""
    if fold(typed) in ways_to_type(_ALL):
        return [whole]
    boxes = []
    for piece in [each for each in _BETWEEN_BOXES.split(_plain(typed)) if each.strip()] or [typed]:
        if not (box := find_box(piece)):
            raise Refusal(
                tr("{typed} is no cell. Give cells such as C3:F3, H7, or all.", typed=quoted(piece))
            )
        boxes.append(require_on(whole, box))
    return boxes


def read_size(typed: str) -> tuple[int, int]:
    """The columns and rows in `20x15`."""
    found = re.fullmatch(
        rf"{_SIZE}(?: (?:cells|squares|casas|quadrados))?",
        re.sub(r"(?<=[0-9])(?:, ?| )(?=[0-9])", "x", _plain(typed)),
        re.IGNORECASE,
    )
    if not found:
        raise Refusal(
            tr("{typed} is no size. Give the columns and the rows, such as 20x15.", typed=quoted(typed))
        )
    return require_size(int(found[1]), int(found[2]))


def require_size(columns: int, rows: int) -> tuple[int, int]:
    """Gives them back, if a map can have so many."""
    if not _is_size(columns, rows):
        raise Refusal(
            tr(
                "A map has from 2 to {most} cells a side, so {size} does not fit.",
                most=limits.MAP_SIDE,
                size=f"{columns}x{rows}",
            )
        )
    return columns, rows


def _is_size(columns: int, rows: int) -> bool:
    return min(columns, rows) >= 2 and max(columns, rows) <= limits.MAP_SIDE


def size_in(file_name: str) -> tuple[int, int] | None:
    """The cells in a name such as `cave_24x18.jpg`. A size such as 1920x1080 is taken for pixels."""
    sizes = [
        (int(columns), int(rows)) for columns, rows in re.findall(_SIZE, file_name.replace("_", " "), re.I)
    ]
    return next((size for size in sizes if max(size) < 4 * limits.MAP_SIDE), None)
