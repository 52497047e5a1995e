"""How far it is to walk: round the walls, with water and rough ground counting double."""

import heapq
from collections.abc import Collection, Iterator

from bot.rules.maps.board import ROUGH, WALL, WATER, Board
from bot.rules.maps.cells import Box, Cell, distance, square

# Clockwise from north.
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def _tolls(board: Board, side: int) -> dict[tuple[int, int], int]:
    """What it costs a token to step to each place where it fits."""
    tolls = {}
    for row in range(board.height - side + 1):
        lines = [board.ground[each * board.width :][: board.width] for each in range(row, row + side)]
        for column in range(board.width - side + 1):
            under = "".join(line[column : column + side] for line in lines)
            if WALL not in under:
                tolls[column, row] = 2 if WATER in under or ROUGH in under else 1
    return tolls


def _walk(board: Board, starts: Collection[Cell], side: int) -> Iterator[tuple[int, Cell]]:
    """Each place that a token can reach, with the cost, the nearest first. No step cuts a wall's corner."""
    tolls, reached = _tolls(board, side), set[tuple[int, int]]()
    ahead = sorted((0, *start) for start in starts)
    while ahead:
        cost, column, row = heapq.heappop(ahead)
        if (column, row) in reached:
            continue
        reached.add((column, row))
        yield cost, Cell(column, row)
        for east, south in DIRECTIONS:
            to = column + east, row + south
            is_past_corner = not (east and south) or ((to[0], row) in tolls and (column, to[1]) in tolls)
            if to in tolls and to not in reached and is_past_corner:
                heapq.heappush(ahead, (cost + tolls[to], *to))


def costs_from(board: Board, starts: Collection[Cell], side: int = 1) -> dict[Cell, int]:
    """By place, how many cells it is from the nearest of the `starts`, the nearest first."""
    return {cell: cost for cost, cell in _walk(board, starts, side)}


def cost(board: Board, token: Box, to: Cell) -> int:
    """How many cells a move counts for. If walls shut the way, it is as the crow flies."""
    found = (cost for cost, cell in _walk(board, [token.corner], token.width) if cell == to)
    return next(found, distance(square(token.corner), square(to)))
