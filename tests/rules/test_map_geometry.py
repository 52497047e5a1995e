"""Cells, distances, shapes, paths and views."""

from fractions import Fraction
from itertools import product
from math import atan2, cos, hypot, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.rules.maps import board as boards
from bot.rules.maps import cells, paths, shapes, standing, views
from bot.rules.maps.cells import Box, Cell, distance, square
from bot.rules.maps.standing import Piece
from bot.rules.sheets.kit import Area

WHOLE, MIDDLE, SLACK = Box(0, 0, 41, 41), Cell(20, 20), 1e-9
CELLS = st.builds(Cell, st.integers(0, 11), st.integers(0, 11))
BOXES = st.builds(square, CELLS, st.integers(1, 4))
SHAPES = st.sampled_from(["radius", "cone", "line", "cube"])
AIMS = st.tuples(st.integers(-9, 9), st.integers(-9, 9)).filter(any)


def taken(shape, feet, aim, reach=None):
    """As offsets from the user, who stands in the middle."""
    at = Cell(MIDDLE.column + aim[0], MIDDLE.row + aim[1])
    takes = shapes.test_for(Area(shape=shape, size=feet), reach, Fraction(5), square(MIDDLE), at)
    return {(cell.column - MIDDLE.column, cell.row - MIDDLE.row) for cell in WHOLE.cells() if takes(cell)}


def counted(shape, feet, aim):
    """The same by trigonometry, in feet."""
    angle, found = atan2(aim[1], aim[0]), set()
    for x, y in product(range(-20, 21), repeat=2):
        along, across = 5 * (x * cos(angle) + y * sin(angle)), 5 * abs(y * cos(angle) - x * sin(angle))
        is_in = {
            "radius": 5 * hypot(x - aim[0], y - aim[1]) <= feet + SLACK,
            "cube": all(-feet / 2 < 5 * offset <= feet / 2 for offset in (x - aim[0], y - aim[1])),
            "cone": SLACK < along <= feet + SLACK and across <= along / 2 + SLACK,
            "line": SLACK < along <= feet + SLACK and across <= 2.5 + SLACK,
        }
        found |= {(x, y)} if is_in[shape] else set()
    return found


@given(SHAPES, st.sampled_from([5, 10, 15, 20, 30, 60]), AIMS)
def test_a_shape_takes_the_cells_whose_centres_are_in_it(shape, feet, aim):
    assert taken(shape, feet, aim) == counted(shape, feet, aim)


@pytest.mark.parametrize(
    ("shape", "feet", "aim", "reach", "count"),
    [
        ("radius", 20, (3, 3), 150, 49), ("cube", 15, (3, 3), 60, 9), ("cone", 15, (0, -1), None, 7),
        ("cone", 15, (1, 1), None, 6), ("line", 60, (1, 0), None, 12), ("line", 60, (2, 2), None, 8),
        ("radius", 10, (0, 0), 0, 24), ("cube", 15, (5, 1), 0, 9), ("radius", 1, (3, 3), None, 5),
    ],
)  # fmt: skip
def test_the_counts_in_the_manual(shape, feet, aim, reach, count):
    assert len(taken(shape, feet, aim, reach)) == count


@given(SHAPES, st.sampled_from([5, 15, 25]), AIMS, st.sampled_from([None, 0]))
def test_a_shape_turns_and_mirrors_with_its_aim(shape, feet, aim, reach):
    for turn in (lambda x, y: (-y, x), lambda x, y: (-x, y)):
        assert taken(shape, feet, turn(*aim), reach) == {
            turn(*each) for each in taken(shape, feet, aim, reach)
        }


@given(BOXES, BOXES, CELLS)
def test_distance(one, other, between):
    pairs = product(one.cells(), other.cells())
    assert distance(one, other) == min(max(abs(a.column - b.column), abs(a.row - b.row)) for a, b in pairs)
    assert (
        distance(one, other)
        == distance(other, one)
        <= distance(one, square(between)) + distance(square(between), other)
    )


def walled(walls):
    return boards.with_stroke(
        boards.blank(12, 12), boards.Stroke(boxes=tuple(map(square, walls)), what="wall")
    )


@given(CELLS, CELLS, st.sets(CELLS, max_size=40))
def test_a_walk_is_as_long_either_way_and_never_shorter_than_the_distance(one, other, walls):
    board, straight = walled(walls - {one, other}), distance(square(one), square(other))
    cost = paths.cost(board, square(one), other)
    assert cost == paths.cost(board, square(other), one)
    assert cost is None or cost >= straight
    assert paths.cost(walled([]), square(one), other) == straight


PIECES = st.lists(
    st.tuples(
        st.integers(1, 3), st.booleans(), st.booleans(), st.booleans(), st.none() | CELLS, st.integers(0, 3)
    ),
    max_size=25,
).map(lambda rows: [Piece(number, *row) for number, row in enumerate(rows)])


@given(PIECES, st.sets(CELLS, max_size=30))
def test_nobody_stands_in_a_wall_or_in_another_and_the_hidden_shift_nobody(pieces, walls):
    board = walled(walls)
    places, seen = standing.arrange(board, pieces), [each for each in pieces if not each.is_hidden]
    under = [
        cell for each in pieces if each.id in places and not each.is_down for cell in places[each.id].cells()
    ]
    assert len(under) == len(set(under))
    assert all(map(board.has_room, places.values()))
    assert standing.arrange(board, seen).items() <= places.items()


@given(st.lists(st.builds(Cell, st.integers(0, 51), st.integers(0, 29)), min_size=1, max_size=8))
def test_a_close_view_can_be_read_and_has_whoever_is_up(tokens):
    whole = Box(0, 0, 52, 30)
    window, everything = views.close_window(whole, tokens, tokens[:1]), cells.around(tokens)
    assert (whole.holds(window), window.holds(tokens[0]), window.width <= 14, window.height <= 16) == (
        True,
    ) * 4
    assert window.holds(everything) == (everything.width <= 14 and everything.height <= 16)


@pytest.mark.parametrize(
    "typed",
    [
        "C3:F3, H7",
        "c3-f3 h7",
        "F3:C3; H 7",
        "C3 to F3 and H7",
        "Ｃ３：Ｆ３，Ｈ７",
        "C3 – F3,\nH7,",
        "C03..F3, H7",
    ],
)
def test_cells_as_people_type_them(typed):
    assert [box.name for box in cells.read_boxes(WHOLE, typed)] == ["C3:F3", "H7"]


@pytest.mark.parametrize("typed", ["", "3C", "C", "C3:", "ı3", "C3:F3:H7", "AP1", "A42", "A0"])
def test_what_is_no_cell_of_the_map(typed):
    with pytest.raises(Refusal):
        cells.read_boxes(WHOLE, typed)


def test_every_cell_is_found_by_its_name():
    assert all(cells.find_box(cell.name) == square(cell) for cell in Box(0, 0, 52, 52).cells())


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["Mira", "Milo", "Red Dragon", "Wolf 3"], ["Mi", "Ml", "RD", "3"]),
        (["Wolf 1", "Wight 1", "Goblin 12"], ["1W", "1Wi", "12G"]),
        (["美羅", "🐺", "Ёж", "X"], ["#1", "#2", "Ёж", "X"]),
    ],
)
def test_no_two_tokens_say_the_same(names, letters):
    assert list(views.letters_for(dict(enumerate(names))).values()) == letters
