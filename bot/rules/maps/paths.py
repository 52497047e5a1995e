"""How far it is to walk: round the walls, with water and rough ground counting double."""

import heapq
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.rules.maps.board import ROUGH, WALL, WATER, Board
from bot.rules.maps.cells import Box, Cell

# Clockwise from north.
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


@lru_cache(maxsize=4)
def _tolls(ground: str, width: int, side: int) -> dict[tuple[int, int], int]:
    """What it costs a token to step to each place where it fits."""
    tolls, lines = {}, [ground[start : start + width] for start in range(0, len(ground), width)]
    for row in range(len(lines) - side + 1):
        for column in range(width - side + 1):
            under = "".join(line[column : column + side] for line in lines[row : row + side])
            if WALL not in under:
                tolls[column, row] = 2 if WATER in under or ROUGH in under else 1
    return tolls


def walk(board: Board, starts: Iterable[Cell], side: int = 1) -> Iterator[tuple[int, Cell]]:
    """Each place that a token can reach, with how many cells that counts for, the nearest first.

    No step goes between two walls that meet at a corner."""
    tolls = _tolls(board.ground, board.width, side)
    ahead = sorted((0, *start) for start in starts)
    known = {(column, row) for _, column, row in ahead}
    while ahead:
        cost, column, row = heapq.heappop(ahead)
        yield cost, Cell(column, row)
        for east, south in DIRECTIONS:
            to = column + east, row + south
            if to in tolls and to not in known and ((to[0], row) in tolls or (column, to[1]) in tolls):
                known.add(to)  # a cell's toll is the same from every side, so the first way is the best
                heapq.heappush(ahead, (cost + tolls[to], *to))


def cost(board: Board, token: Box, to: Cell) -> int | None:
    """How many cells a move counts for; None if walls shut the way."""
    return next((cost for cost, cell in walk(board, [token.corner], token.width) if cell == to), None)
