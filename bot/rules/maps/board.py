"""What is drawn on a map, and where its fog lies."""

from collections.abc import Iterable, Iterator
from typing import Literal

from bot.language import tr
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.maps.cells import Box, Cell
from bot.rules.value import Value

Ground = Literal["wall", "water", "rough", "zone", "nothing"]
# A board has one of these signs for each cell, row by row.
WALL, WATER, ROUGH, ZONE, OPEN, FOG = "#", "~", "^", "*", ".", "?"
SIGNS: dict[str, str] = {"wall": WALL, "water": WATER, "rough": ROUGH, "zone": ZONE, "nothing": OPEN}


class Stroke(Value):
    """One command's change to a board."""

    boxes: tuple[Box, ...]
    what: Ground | Literal["hide", "reveal"]
    label: str = ""


class Board(Value):
    """A grid with its ground, its fog and its labels."""

    width: int
    height: int
    ground: str
    fog: str
    labels: tuple[tuple[Box, str], ...] = ()

    @property
    def whole(self) -> Box:
        """All its cells."""
        return Box(0, 0, self.width, self.height)

    @property
    def is_blank(self) -> bool:
        """Whether nothing is drawn on it, and nothing hidden."""
        return not self.labels and {*self.ground, *self.fog} == {OPEN}

    def at(self, cell: Cell) -> str:
        """The sign of a cell's ground."""
        return self.ground[cell.row * self.width + cell.column]

    def is_fogged(self, cell: Cell) -> bool:
        """Whether players see nothing of a cell."""
        return self.fog[cell.row * self.width + cell.column] == FOG

    def hides(self, box: Box) -> bool:
        """Whether the fog covers all of these cells."""
        return all(map(self.is_fogged, box.cells()))

    def has_room(self, box: Box) -> bool:
        """Whether these cells are all on the map, and none is a wall."""
        return self.whole.holds(box) and all(self.at(cell) != WALL for cell in box.cells())

    def as_players_know_it(self) -> "Board":
        """With nothing under the fog."""
        if FOG not in self.fog:
            return self
        return self.but(
            ground="".join(
                OPEN if fog == FOG else sign for sign, fog in zip(self.ground, self.fog, strict=True)
            ),
            labels=tuple(label for label in self.labels if not any(map(self.is_fogged, label[0].cells()))),
        )


def blank(width: int, height: int, *, fogged: bool = False) -> Board:
    """A grid with nothing on it."""
    cells = width * height
    return Board(width=width, height=height, ground=OPEN * cells, fog=(FOG if fogged else OPEN) * cells)


def _painted(board: Board, layer: str, boxes: Iterable[Box], sign: str) -> str:
    signs = list(layer)
    for box in boxes:
        for row in range(box.row, box.row + box.height):
            start = row * board.width + box.column
            signs[start : start + box.width] = sign * box.width
    return "".join(signs)


def with_stroke(board: Board, stroke: Stroke) -> Board:
    """The board after a stroke. A label stands at the middle of its first box, until that is drawn over."""
    if stroke.what in ("hide", "reveal"):
        return board.but(fog=_painted(board, board.fog, stroke.boxes, FOG if stroke.what == "hide" else OPEN))
    labels = [label for label in board.labels if not any(box.holds(label[0].corner) for box in stroke.boxes)]
    if stroke.label:
        first = stroke.boxes[0]
        labels.append((Box(*first.middle, 2 - first.width % 2, 2 - first.height % 2), stroke.label))
    return board.but(
        ground=_painted(board, board.ground, stroke.boxes, SIGNS[stroke.what]), labels=tuple(labels)
    )


def require_few_labels(board: Board) -> None:
    """Refuses a board with too many."""
    if len(board.labels) > limits.MAP_LABELS:
        raise Refusal(
            tr(
                "A map has {most} labels at most. Draw over one with what:nothing to remove it.",
                most=limits.MAP_LABELS,
            )
        )


def patches(board: Board, layer: str, sign: str) -> Iterator[Box]:
    """Boxes that together are the cells with this sign, in the board's `ground` or its `fog`."""
    left = {cell for cell, each in zip(board.whole.cells(), layer, strict=True) if each == sign}
    for corner in board.whole.cells():
        if corner in left:
            box = Box(*corner)
            while Cell(box.column + box.width, box.row) in left:
                box = box._replace(width=box.width + 1)
            while left.issuperset(Box(box.column, box.row + box.height, box.width).cells()):
                box = box._replace(height=box.height + 1)
            left.difference_update(box.cells())
            yield box


def as_rows(board: Board) -> Iterator[tuple[str, str, str]]:
    """All that is on a board, as the cells, the what and the label of commands that would draw it again."""
    yield board.whole.name, "nothing", ""
    for what, sign in SIGNS.items():
        yield from ((box.name, what, "") for box in patches(board, board.ground, sign) if sign != OPEN)
    grounds = {sign: what for what, sign in SIGNS.items()}
    yield from ((box.name, grounds[board.at(box.corner)], text) for box, text in board.labels)
    yield from ((box.name, "hide", "") for box in patches(board, board.fog, FOG))
