import multiprocessing
from collections import Counter
from fractions import Fraction
from functools import partial

import pytest

from bot.dice import parse, roll
from bot.dice.chances import plain_chances, summarise
from bot.dice.odds import odds
from bot.dice.worker import OddsWorker
from bot.refusal import Refusal


class NeedsAFace(Exception):
    pass


def every_roll(typed, *, most_faces=99, explodes=(), depth=None):
    """The roller's own distribution, from every sequence of faces that it can be given.

    Sequences longer than `most_faces` are left out. A chain of `explodes` that goes past `depth` ends with a
    face worth nothing, as it does in the odds."""
    expression, found, waiting = parse(typed), Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        remaining = iter(faces)

        def source(sides, remaining=remaining):
            run = 0
            while True:
                face = 0 if depth is not None and run > depth else next(remaining, None)
                if face is None:
                    raise NeedsAFace(sides)
                run = run + 1 if face in explodes else 0
                yield face

        try:
            found[roll(expression, source).totals[0]] += chance
        except NeedsAFace as need:
            (sides,) = need.args
            if len(faces) < most_faces:
                waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return found


def shares(ways):
    return {total: Fraction(count) / sum(ways.values()) for total, count in ways.items()}


@pytest.mark.parametrize(
    "typed",
    [
        *("2d6+3", "1d4-1d6", "4dF", "3dFkh2", "0d6+1", "-1d6/2", "(1d4+1)*1d3", "1d8/1d3", "d%"),
        *("4d4kh3", "3d6kl1", "4d4dl1dh1", "4d3kh3kl2", "2d4kh5", "d20 adv", "d20+1 dis"),
        *("2d4ro1", "3d3ro>=2kh2", "3d6mi2ma5", "2d4mi6", "3d6t5", "4d3kl2t2", "2d4ro1mi2kh1t3"),
        *("3d4t3f1", "3d4t3ds4", "4d4kh3t3f1ds4", "3d4tl2", "4d3kh2tl1", "4d3dh1tl2", "3d4s", "2W4+к3"),
        *("max(d4, d3+1)", "min(2d3, 4)", "{d4, d3, 2}dl1", "(d2, d3, d4)kh2kl1*2", "max(d3, min(d4, d2))"),
        *("(1+1)d4", "(d3)d4", "(d4-2)d3", "(d3)d3kh2+d2", "(d3)d3dl1", "((d2)d2)d2t2", "max(d2, d3)d2"),
        *("d%bonus1", "d%penalty1", "d%bonus2"),
    ],
)
def test_the_odds_are_the_rollers(typed):
    assert every_roll(typed) == shares(odds(parse(typed)).ways)


@pytest.mark.parametrize("typed", ["2d4rr1", "3d4rr<3kh2", "2d4rr>=4mi2+1"])
def test_the_odds_of_rerolling_until_clear(typed):
    # How many re-rolls it takes has no bearing on the faces that stand, so a cut leaves the shares exact.
    assert shares(every_roll(typed, most_faces=6)) == shares(odds(parse(typed)).ways)


@pytest.mark.parametrize(
    ("typed", "explodes"),
    [
        *[(typed, {3}) for typed in ("2d3!", "2d3!!", "2d3!kh2", "3d3!kh1", "2d3!!kl1", "2d3!t2", "2d3!!t4")],
        *[("2d3!>=2", {2, 3}), ("2d3!ma2", {3}), ("2d3!!mi2ma7", {3}), ("2d3e1kh2", {1}), ("2d3!kh2t3", {3})],
        *[("max(d3!, d3!!+1)", {3}), ("(d2)d3!", {3}), ("2d3!t2ds3", {3})],
    ],
)
def test_the_odds_of_exploding_to_a_depth(typed, explodes):
    assert every_roll(typed, explodes=explodes, depth=2) == shares(odds(parse(typed), depth=2).ways)


@pytest.mark.parametrize(
    "typed", ["2d3!dl1", "2d3!kl2", "1d3ro1!", "1d3rr1!mi3", "2d2!dh1", "2d3!t2f1", "2d3!kh2tl2"]
)
def test_other_exploding_forms_agree_but_for_the_rolls_left_out(typed):
    rolled, chances = every_roll(typed, most_faces=11), odds(parse(typed))
    slack = 1 - sum(rolled.values()) + chances.cut_off
    assert slack < Fraction(1, 20)
    assert all(abs(share - rolled[total]) <= slack for total, share in shares(chances.ways).items())


def test_4d6_drop_lowest_gives_the_known_counts():
    counts = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]
    expected = {score: Fraction(count, 1296) for score, count in enumerate(counts, 3)}
    chances = odds(parse("4d6dl1"))
    assert every_roll("4d6dl1") == shares(chances.ways) == expected
    assert chances.mean == Fraction(15869, 1296)


def test_the_chance_of_passing_the_depth_is_stated():
    assert odds(parse("2d6!")).cut_off == 1 - (1 - Fraction(1, 6**11)) ** 2
    assert odds(parse("2d6")).cut_off == 0


@pytest.mark.parametrize(
    "typed", ["1d20", "2d6-1d4+3", "-1d8", "4dF+1", "2d20kl1+d4", "9d10t8f1", "d%bonus1", "2d6mi3"]
)
def test_the_quick_path_agrees(typed):
    assert plain_chances(parse(typed)).ways == odds(parse(typed)).ways


@pytest.mark.parametrize("typed", ["3d20kh1", "1d6!", "1d6*2", "100d6", "d1000000"])
def test_the_quick_path_declines_the_rest(typed):
    assert plain_chances(parse(typed)) is None


@pytest.mark.parametrize(
    ("typed", "open_ends"),
    [
        *[
            (typed, (False, True))
            for typed in ("3d6!", "d6!!", "2d6!!kh1", "d6!/2", "max(d6!, 3)", "(d4!)d2", "d6!t5")
        ],
        *[
            (typed, (False, False))
            for typed in ("3d6", "2d6!kh1", "min(d6!, 9)", "d6!!ma9", "d6!!t5", "12/d6!")
        ],
        *[(typed, (False, True)) for typed in ("3d10!t7f1", "4dF!")],
        *[("10-d6!", (True, False)), ("d6!-d6!", (True, True))],
    ],
)
def test_which_ends_explosions_leave_open(typed, open_ends):
    assert odds(parse(typed)).open_ends == open_ends


def test_the_odds_of_several_rolls_are_each_ones_own():
    assert [odds(part).mean for part in parse("d4; 2#d6+1").parts] == [Fraction(5, 2), Fraction(9, 2)]
    with pytest.raises(Refusal, match="its own odds"):
        odds(parse("d4; d6"))


def test_a_thousand_dice_go_no_deeper_than_python_can():
    assert odds(parse("1000d2")).mean == 1500


def test_a_divisor_that_can_be_zero_is_refused():
    with pytest.raises(Refusal, match="zero"):
        odds(parse("6/1dF"))


@pytest.mark.parametrize(
    ("typed", "bars", "step"), [("2d6", 11, 1), ("1d10*10", 10, 1), ("d1000", 100, 10), ("5", 1, 1)]
)
def test_charts_have_a_readable_number_of_bars(typed, bars, step):
    summary = summarise(odds(parse(typed)), None)
    assert (len(summary.bars), summary.step) == (bars, step)
    assert sum(bar.chance for bar in summary.bars) == pytest.approx(1, abs=0.001)


@pytest.mark.slow
def test_slow_odds_are_stopped_and_the_next_ones_work():
    worker, reading = OddsWorker(), partial(summarise, target=None)
    try:
        with pytest.raises(Refusal, match="limit of 2 seconds"):
            worker.read(parse("1000d1000kh500"), reading)
        assert multiprocessing.active_children() == []
        assert worker.read(parse("2d6"), reading).mean == 7
    finally:
        worker.close()
