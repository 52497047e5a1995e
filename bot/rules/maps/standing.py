"""Where tokens go: at an edge at first, round a cell, or beside another. No two who stand share a cell."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, takewhile
from math import inf
from typing import NamedTuple

from bot.rules.maps import paths
from bot.rules.maps.board import Board
from bot.rules.maps.cells import Box, Cell, distance, square


class Piece(NamedTuple):
    """A token, as far as finding room for it goes."""

    id: int
    side: int = 1  # in cells
    is_foe: bool = False
    is_hidden: bool = False
    is_down: bool = False  # and so in nobody's way
    cell: Cell | None = None  # where it was last put
    since: int = 0  # and in which entry


class Floor:
    """A board's free room, which shrinks as tokens are put on it."""

    def __init__(self, board: Board, taken: Iterable[Box] = (), *, shuns_fog: bool = False) -> None:
        self.board, self._shuns_fog = board, shuns_fog
        self._taken = {cell for box in taken for cell in box.cells()}

    def fits(self, box: Box) -> bool:
        """Whether a token could stand on these cells."""
        if not (self.board.has_room(box) and self._taken.isdisjoint(box.cells())):
            return False
        return not (self._shuns_fog and any(map(self.board.is_fogged, box.cells())))

    def take(self, side: int, corners: Iterable[Cell]) -> Box | None:
        """Puts a token at the first of these places where it fits."""
        found = next((box for corner in corners if self.fits(box := square(corner, side))), None)
        self._taken.update(found.cells() if found else ())
        return found


def _apart(one: Cell, other: Cell) -> int:
    return (one.column - other.column) ** 2 + (one.row - other.row) ** 2


def round_about(board: Board, cell: Cell) -> Iterator[Cell]:
    """Cells, the nearest to this one first, and last all those that are behind a wall."""
    for _, ring in groupby(paths.walk(board, [cell]), key=lambda step: step[0]):
        yield from sorted((each for _, each in ring), key=lambda each: (_apart(each, cell), each.row))
    yield from sorted(board.whole.cells(), key=lambda each: _apart(each, cell))


def _along_the_edge(board: Board, *, are_foes: bool) -> list[Cell]:
    """Foes begin at the top and the party at the bottom, from the middle out. The party shuns the fog."""
    middle = Cell((board.width - 1) // 2, 0 if are_foes else board.height - 1)

    def remoteness(cell: Cell) -> tuple[bool, int]:
        is_unknown = not are_foes and board.is_fogged(cell)
        return is_unknown, abs(cell.column - middle.column) + 3 * abs(cell.row - middle.row)

    return sorted(board.whole.cells(), key=remoteness)


def arrange(board: Board, pieces: Sequence[Piece]) -> dict[int, Box]:
    """By id, where each stands. Of two in one cell the later to come stays, and the other steps aside.

    The hidden give way to all, so they shape nothing that players see. Any with no room are left out."""
    floor, places, edges = Floor(board), {}, dict[bool, list[Cell]]()
    for are_hidden in (False, True):
        group = sorted(
            (each for each in pieces if each.is_hidden == are_hidden), key=lambda p: (-p.since, p.id)
        )
        for piece in (each for each in group if each.cell):
            assert piece.cell
            own = Floor(board) if piece.is_down else floor
            places[piece.id] = own.take(piece.side, [piece.cell])
        for piece in (each for each in group if not places.get(each.id)):
            if not (piece.cell or piece.is_foe in edges):
                edges[piece.is_foe] = _along_the_edge(board, are_foes=piece.is_foe)
            near = round_about(board, piece.cell) if piece.cell else edges[piece.is_foe]
            places[piece.id] = floor.take(piece.side, near)
    return {key: box for key, box in places.items() if box}


class Approach:
    """The way to a fighter, for tokens of one size."""

    def __init__(self, floor: Floor, goal: Box, side: int) -> None:
        self._floor, self._goal, self._side = floor, goal, side
        ring = Box(goal.column - side, goal.row - side, goal.width + side + 1, goal.height + side + 1)
        beside = (box for cell in ring.cells() if distance(box := square(cell, side), goal) == 1)
        starts = [box.corner for box in beside if floor.board.has_room(box)]
        self._left = {cell: cost for cost, cell in paths.walk(floor.board, starts, side)}

    def take(self, start: Cell, most: int | None = None) -> Box | None:
        """Puts a token next to the fighter; or as near as there is room, within `most` cells of its start."""
        goal, side, left = self._goal, self._side, self._left

        def remoteness(cell: Cell) -> tuple[float, int]:
            detour = _apart(cell, start) if cell in left else 0
            return left.get(cell, inf), detour + _apart(cell, goal.corner)

        if most is None:
            rings = (ring for _, ring in groupby(left, key=left.__getitem__))
            in_turn = chain.from_iterable(sorted(ring, key=remoteness) for ring in rings)
            return self._floor.take(side, (cell for cell in in_turn if distance(square(cell, side), goal)))
        within = takewhile(lambda step: step[0] <= most, paths.walk(self._floor.board, [start], side))
        free = (cell for _, cell in within if distance(square(cell, side), goal))
        return self._floor.take(side, sorted(free, key=remoteness))


def step(floor: Floor, token: Box, direction: tuple[int, int], friends: Iterable[Box]) -> Box:
    """The place one step on, or past any friends who stand there. It may be one that can't be stood on."""
    passable = set(chain.from_iterable(each.cells() for each in friends))
    while True:
        token = square(Cell(token.column + direction[0], token.row + direction[1]), token.width)
        if not floor.board.has_room(token) or passable.isdisjoint(token.cells()):
            return token
