from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice import scripted
from bot.refusal import Refusal
from bot.rules.play import checks, fate, pools, rests, rolls
from bot.rules.sheets import corrections, expoints
from bot.rules.sheets.expoints import Order
from bot.rules.sheets.stats import settle_maximums
from bot.rules.sheets.validity import check_sheet
from tests.sheets import DEEP, LEGACY, finished


@pytest.mark.parametrize(("damage", "condition"), [(29, "up"), (30, "unconscious"), (31, "dead")])
def test_conditions(damage, condition):
    assert pools.damage(finished(DEEP), damage).condition == condition


def test_healing_stops_at_the_maximum_and_at_death():
    assert pools.heal(pools.damage(finished(DEEP), 30), 99).hp.current == 30
    with pytest.raises(Refusal, match="dead"):
        pools.heal(pools.damage(finished(DEEP), 31), 99)


@pytest.mark.parametrize(
    ("current", "maximum", "expected"),
    [(24, 40, 34), (24, 20, 14), (5, 10, 1), (0, 40, 0), (0, 10, 0), (-3, 40, -1), (-3, 25, -8)],
)
def test_the_current_value_follows_the_maximum_but_keeps_its_condition(current, maximum, expected):
    sheet = pools.set_hp(DEEP, pools.set_hp(DEEP, finished(DEEP), current, None), None, maximum)
    assert (sheet.hp.current, sheet.hp.max) == (expected, maximum)


def test_a_hand_set_maximum_is_an_adjustment():
    sheet = pools.set_hp(LEGACY, finished(LEGACY), None, 33)
    assert settle_maximums(LEGACY, sheet.but(size=1)).hp.max == 38


def test_a_night_restores_everything():
    assert rests.rest(DEEP, pools.damage(finished(DEEP), 30)).hp.current == 30


@pytest.mark.parametrize(("face", "failed"), [(12, True), (13, False)])
def test_a_check_is_d20_plus_the_modifier_and_meeting_succeeds(face, failed):
    roll = checks.check(DEEP, finished(DEEP, Brawn=16), "bra", difficulty=15).thrown(scripted([face]))
    assert (roll.dice, roll.totals, roll.failed) == ("1d20", [face + 2], failed)


def test_initiative_is_an_agility_check():
    assert checks.check(DEEP, finished(DEEP, Agility=18), "initiative").parts == (("Agility", 3),)


def test_fate_runs_from_0_to_5():
    assert fate.award(DEEP, finished(DEEP), 9).fate == 5
    with pytest.raises(Refusal, match="no Fate Points left"):
        fate.spend(DEEP, finished(DEEP).but(fate=0))


def test_our_choices_about_fate_are_settings():
    roll = rolls.with_bonus(rolls.free_roll("1d20", None).thrown(scripted([12])), 5)
    assert rolls.reroll(DEEP, roll, scripted([3]), forced=False).totals == [8]
    assert not rolls.may_take_bonus(DEEP, roll)
    other = DEEP.but(
        fate=DEEP.fate.but(new_result_stands=False, bonus_survives_reroll=False, bonuses_per_roll=2)
    )
    assert [rolls.reroll(other, roll, scripted([3]), forced=forced).totals for forced in (False, True)] == [
        [12],
        [3],
    ]
    assert rolls.may_take_bonus(other, roll)


def test_an_attribute_point_costs_6_up_to_30():
    sheet = expoints.buy(
        DEEP, finished(DEEP, earned=12, Brawn=29), Order(kind="attribute", name="brawn")
    ).sheet
    assert (sheet.attributes["Brawn"], sheet.expoints.earned, sheet.expoints.spent) == (30, 12, 6)
    with pytest.raises(Refusal, match="as high as it goes"):
        expoints.buy(DEEP, sheet, Order(kind="attribute", name="brawn"))
    with pytest.raises(Refusal, match="costs 6 Expoints, and Mira has 5"):
        expoints.buy(DEEP, finished(DEEP, earned=5), Order(kind="attribute", name="brawn"))


STEPS = [
    lambda game, sheet, n: fate.award(game, sheet, abs(n)),
    lambda game, sheet, n: fate.spend(game, sheet),
    lambda game, sheet, n: fate.bonus_before(game, sheet),
    lambda game, sheet, n: pools.damage(sheet, abs(n)),
    lambda game, sheet, n: pools.heal(sheet, abs(n)),
    lambda game, sheet, n: rests.rest(game, sheet),
    lambda game, sheet, n: pools.set_hp(game, sheet, n, None),
    lambda game, sheet, n: pools.set_hp(game, sheet, None, n),
    lambda game, sheet, n: expoints.award(sheet, abs(n)),
    lambda game, sheet, n: expoints.buy(game, sheet, Order(kind="attribute", name="Agility")).sheet,
]
GM_FIELDS = ["Fate", "earned", "spent", "Agility", "Size"]


@given(
    st.sampled_from([DEEP, LEGACY]),
    st.lists(st.tuples(st.sampled_from(STEPS + GM_FIELDS), st.integers(-8, 40)), max_size=40),
)
def test_the_invariants_hold_whatever_is_done(game, steps):
    sheet = finished(game)
    for step, number in steps:
        with suppress(Refusal):
            if step in GM_FIELDS:
                sheet = check_sheet(game, corrections.correct(game, sheet, step, str(number), None, None))
            else:
                sheet = step(game, sheet, number)
        assert 0 <= sheet.fate <= 5
        assert sheet.hp.current <= sheet.hp.max
        assert 0 <= sheet.expoints.spent <= sheet.expoints.earned


def test_where_the_better_of_two_stands_each_of_several_rolls_says_which_way_is_better():
    game = DEEP.but(fate=DEEP.fate.but(new_result_stands=False))
    first = rolls.free_roll("d100<=50; d100<=50", None).thrown(scripted([90, 90]))
    assert rolls.reroll(game, first, scripted([10, 10]), forced=False).totals == [10, 10]
