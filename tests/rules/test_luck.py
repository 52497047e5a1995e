import random

import pytest

from bot.dice import scripted
from bot.rules.play import luck, rolls
from tests.sheets import DEEP

PLAYERS = 1500


def evening(chance, throws):
    """Fair dice of several kinds, where how many are thrown depends on how the others fall."""
    for _ in range(throws):
        yield 20, (hit := chance.randint(1, 20))
        yield from [(8, chance.randint(1, 8))] * (hit > 10)
        while hit > 15 and (face := chance.randint(1, 6)):
            yield 6, face
            hit *= face == 6


@pytest.mark.parametrize("throws", [5, 40, 300])
@pytest.mark.slow
def test_fair_players_are_called_unusual_no_more_often_than_is_said(throws):
    chance = random.Random(throws)
    rarities = [luck.judge_faces(evening(chance, throws)).rarity for _ in range(PLAYERS)]
    for once_in in (2, 5, luck.UNUSUAL, 100):
        assert sum(rarity >= once_in for rarity in rarities) <= PLAYERS / once_in


@pytest.mark.slow
def test_nor_are_those_who_look_after_every_few_rolls():
    chance, called = random.Random(1), 0
    for _ in range(200):
        faces = list(evening(chance, 100))
        called += any(luck.judge_faces(faces[:end]).rarity >= luck.UNUSUAL for end in range(5, len(faces), 5))
    assert called <= 200 / luck.UNUSUAL


@pytest.mark.parametrize(
    ("throw", "leaning"),
    [
        (lambda chance: max(chance.randint(1, 20), chance.randint(1, 20)), 1),
        (lambda chance: chance.randint(1, 14), -1),
        (lambda chance: chance.choice([1, 20, chance.randint(1, 20)]), 0),
    ],
)
def test_a_loaded_die_is_found_among_fair_ones(throw, leaning):
    chance = random.Random(0)
    found = luck.judge_faces(
        [*((20, throw(chance)) for _ in range(100)), *((6, chance.randint(1, 6)) for _ in range(500))]
    )
    assert (found.rarity > 1000, found.oddest.sides, found.leaning) == (True, 20, leaning)


@pytest.mark.parametrize(
    "typed",
    [
        "30d6!kh3",
        "3#2d6+d20+0d8",
        "4#5d4rr1!+3d6ro<3!!>=5+2d8ro8e8",
        "5dFro1+5dF!+d4",
        "d%bonus2",
        "2#d%penalty1+d6!; 3#2d4!; d10",
        "3#(d4)d6!+d8",
    ],
)
def test_each_face_is_counted_for_the_die_that_threw_it(typed):
    chance, thrown, made = random.Random(0), [], []

    def source(sides):
        while True:
            thrown.append((sides, chance.randint(1, sides)))
            yield thrown[-1][1]

    for _ in range(100):
        made.append(rolls.free_roll(typed, None).thrown(source))
    assert [face for roll in made for face in luck.faces_of(roll)] == thrown
    assert luck.judged_rolls(made) == luck.judge_faces(thrown)


def test_a_roll_counts_as_it_first_fell():
    first = rolls.free_roll("d20+2d6kh1", None).thrown(scripted([1, 2, 3]))
    again = rolls.reroll(DEEP, first, scripted([20, 6, 6]), forced=False)
    assert luck.faces_of(again) == [(20, 1), (6, 2), (6, 3)]
    assert luck.faces_of(again.but(first_faces=())) == []  # as version 1.0 left it
