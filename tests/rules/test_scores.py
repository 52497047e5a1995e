from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice import parse, scripted
from bot.dice.odds import odds
from bot.refusal import Refusal
from bot.rules.game.game_file import bundled
from bot.rules.game.house import House, game_under_house_rules
from bot.rules.play import fate
from bot.rules.sheets import creation, purses, rolled, scores
from tests.sheets import DEEP, faces_for, rolled_sheet

NAMES = ("Brawn", "Heartiness", "Agility", "Precision", "Logic", "Reason", "Savvy", "Presence")
ARRAY = [16, 14, 13, 12, 10, 9, 8, 7]
PAIR = ("Brawn", "Heartiness")


def house(**rules):
    return game_under_house_rules(bundled()["deep-and-dark"], House(**rules))


def assign(sheet, typed, game=DEEP):
    after = scores.assign(game, sheet, scores.read_scores(game, typed))
    creation.require_legal(game, sheet, after)
    return after


def values(sheet):
    return [sheet.attributes[name] for name in NAMES]


def test_a_new_character():
    sheet = creation.start(DEEP, "Mira", None)
    assert tuple(sheet.attributes) == NAMES
    assert (values(sheet), sheet.hp.current, sheet.hp.max, sheet.fate) == (ARRAY, 30, 30, 3)


def test_every_modifier():
    expected = [
        -5,
        -4,
        -3,
        -2,
        -2,
        -1,
        -1,
        0,
        0,
        0,
        0,
        0,
        1,
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
        5,
        6,
        6,
        7,
        7,
        8,
        8,
        9,
    ]
    assert [DEEP.bonus(score) for score in range(1, 31)] == expected


def test_a_score_is_the_best_three_of_four():
    sheet = rolled.start(DEEP, "Mira", None, 1, scripted([2, 6, 1, 5] + [3] * 28))
    dice = sheet.creation.dice["Brawn"]
    assert (sheet.creation.method, values(sheet)[:2], dice.kept, dice.dropped) == (
        "in-order",
        [13, 9],
        (6, 5, 2),
        (1,),
    )


def test_the_gms_order():
    order = ("Brawn", "Agility", "Logic", "Savvy", "Heartiness", "Precision", "Reason", "Presence")
    assert values(rolled_sheet(*range(10, 18), game=house(roll_order=order))) == [
        10,
        14,
        11,
        15,
        12,
        16,
        13,
        17,
    ]


@pytest.mark.parametrize(
    ("low", "reasons"),
    [((7,), 0), ((7, 7), 1), ((5,), 1), ((5, 13), 0), ((6, 6, 18), 1), ((6, 7, 18), 0), ((6, 6), 2)],
)
def test_unfit_sets(low, reasons):
    assert len(rolled.unfit_reasons(DEEP, rolled_sheet(*low, *[10] * (8 - len(low))))) == reasons


def test_the_chance_of_an_unfit_set():
    ways = odds(parse("4d6dl1")).ways
    bands = {3: [3], 4: [4, 5], 6: [6], 7: [7], 8: range(8, 13), 13: [13, 14, 15], 16: [16, 17], 18: [18]}
    share = {band: Fraction(sum(ways[score] for score in members), 1296) for band, members in bands.items()}
    sheet, chances = rolled_sheet(*[10] * 8), {"": 0, "modifiers": 0, "or less": 0}
    for first in combinations_with_replacement(bands, 8):
        orders = factorial(8) // prod(factorial(first.count(band)) for band in bands)
        reasons = " ".join(rolled.unfit_reasons(DEEP, sheet.making(first_rolled=first)))
        for word in chances:
            chances[word] += orders * prod(share[band] for band in first) * bool(reasons and word in reasons)
    assert [round(float(chance), 6) for chance in chances.values()] == [0.022276, 0.005779, 0.019326]


def test_a_set_is_judged_as_first_rolled():
    sheet = fate.reroll_score(DEEP, rolled_sheet(6, 6, *[13] * 6), "Brawn", scripted(faces_for(18)))
    assert (sheet.attributes["Brawn"], sheet.fate) == (18, 2)
    assert rolled.may_roll_again(DEEP, sheet)
    strict = DEEP.but(creation=DEEP.creation.but(unfit=DEEP.creation.unfit.but(as_first_rolled=False)))
    assert not rolled.may_roll_again(strict, sheet)


@pytest.mark.parametrize(
    ("rule", "fit", "unfit"), [("unfit", False, True), ("free", True, True), ("never", False, False)]
)
def test_rolling_again(rule, fit, unfit):
    game = house(stat_rerolls=rule)
    assert [rolled.may_roll_again(game, rolled_sheet(*[n] * 8)) for n in (10, 6)] == [fit, unfit]


def test_a_rerolled_score_stands_even_if_lower_and_once_only():
    sheet = fate.reroll_score(DEEP, rolled_sheet(*[12] * 8), "Logic", scripted(faces_for(5)))
    assert sheet.attributes["Logic"] == 5
    with pytest.raises(Refusal, match="one re-roll"):
        fate.reroll_score(DEEP, sheet, "Logic", scripted([6] * 4))
    with pytest.raises(Refusal, match="equalized"):
        fate.reroll_score(
            DEEP, rolled.equalize(DEEP, sheet, ("Logic", "Reason"), 1), "Brawn", scripted([6] * 4)
        )
    with pytest.raises(Refusal, match="can't re-roll a score"):
        fate.reroll_score(
            DEEP.but(fate=DEEP.fate.but(reroll_scores=False)), sheet, "Brawn", scripted([6] * 4)
        )


@pytest.mark.parametrize(
    ("start", "steps"),
    [((16, 8), [(15, 9), (14, 10)]), ((10, 13), [(11, 12)]), ((12, 11), []), ((12, 12), [])],
)
def test_equalizing_step_by_step(start, steps):
    sheet = rolled_sheet(*start, *[10] * 6)
    for expected in steps:
        sheet = rolled.equalize(DEEP, sheet, PAIR, 1)
        assert tuple(values(sheet)[:2]) == expected
    with pytest.raises(Refusal, match=r"as close as they can get|already moved 2"):
        rolled.equalize(DEEP, sheet, PAIR, 1)


def test_equalizing_refusals():
    sheet = rolled_sheet(12, 11, 13, 10, 16, 9, 10, 10)
    with pytest.raises(Refusal, match=r"Brawn 12 and Heartiness 11 .* Logic 16 / Reason 9"):
        rolled.equalize(DEEP, sheet, PAIR, 1)
    with pytest.raises(Refusal, match="only 1 point"):
        rolled.equalize(DEEP, sheet, ("Agility", "Precision"), 2)
    with pytest.raises(Refusal, match="Only one pair"):
        rolled.equalize(
            DEEP, rolled.equalize(DEEP, sheet, ("Logic", "Reason"), 1), ("Agility", "Precision"), 1
        )
    for method in ("array", "point-buy", "manual"):
        with pytest.raises(Refusal, match="Only rolled scores"):
            rolled.equalize(DEEP, creation.start(DEEP, "Mira", method), PAIR, 1)


@pytest.mark.parametrize(
    "typed", ["savvy", "Presence", "Savvy/Presence", "pres, sav", "savvy and presence", "savvy-presence"]
)
def test_naming_a_pair(typed):
    assert rolled.find_pair(DEEP, typed) == ("Savvy", "Presence")


@given(
    st.lists(st.integers(3, 18), min_size=8, max_size=8),
    st.lists(st.tuples(st.integers(0, 3), st.integers(1, 2))),
)
def test_equalizing_keeps_the_sum_and_moves_two_points_at_most(rolls, moves):
    sheet = first = rolled_sheet(*rolls)
    for pair, points in moves:
        try:
            sheet = rolled.equalize(DEEP, sheet, DEEP.creation.equalize.pairs[pair], points)
        except Refusal:
            continue
    shifts = [new - old for old, new in zip(rolls, values(sheet), strict=True) if new != old]
    assert sum(values(sheet)) == sum(rolls)
    assert sorted(shifts) in ([], [-1, 1], [-2, 2])
    assert rolled.unequalized(sheet) == first


@pytest.mark.parametrize(
    "typed",
    [
        *(
            gap.join(["7", "8", "9", "10", "12", "13", "14", "16"])
            for gap in (" ", ",", ", ", ";", "/", "-", " - ", "\n", "\xa0")
        ),
        " [7, 8, 9, 10, 12, 13, 14, and 16]. ",
        "７ ８ ９ １０ １２ １３ １４ １６",
        "brawn 7, HEART=8; agi:9 prec 10 logic12, reason - 13, savvy (14)",
        "7 brawn, 8 heartiness 9 agility 10 precision 12 logic 13 reason 14 savvy",
    ],
)
def test_scores_as_people_type_them(typed):
    assert values(assign(creation.start(DEEP, "Mira", "array"), typed)) == ARRAY[::-1]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("16 14 13 12 10 9 8 15", "no 15 to give Presence"),
        ("16 16 13 12 10 9 8 7", "no other 16"),
        ("16 14 13", "need 8 scores, and that is 3"),
        ("pre 16", "Precision or Presence"),
        ("brwan 16", "Did you mean Brawn"),
        ("brawn 16, brawn 14", "named twice"),
        ("brawn 12.5", "can't read"),
        ("brawn", "can't read"),
    ],
)
def test_wrong_arrays(typed, cause):
    with pytest.raises(Refusal, match=cause):
        assign(creation.start(DEEP, "Mira", "array"), typed)


def test_rearranging_takes_back_equalizing_and_carries_the_dice_along():
    sheet = rolled.equalize(DEEP, rolled_sheet(16, 8, *[10] * 6, method="assign"), PAIR, 2)
    sheet = assign(sheet, "logic 16")
    assert (values(sheet)[:5], sheet.creation.equalized) == ([10, 8, 10, 10, 16], None)
    assert {name: dice.score for name, dice in sheet.creation.dice.items()} == sheet.attributes


def test_scores_rolled_in_order_stay():
    with pytest.raises(Refusal, match="rolled in order"):
        assign(rolled_sheet(*ARRAY), "logic 16")


def test_every_price():
    assert [purses.price(DEEP.creation.point_buy, n) for n in range(7, 19)] == [
        0,
        1,
        2,
        3,
        4,
        5,
        6,
        8,
        10,
        13,
        16,
        20,
    ]


def test_point_buy():
    sheet = creation.start(DEEP, "Mira", "point-buy")
    assert purses.unspent(DEEP, sheet) == {"scores": 37}
    assert purses.unspent(DEEP, assign(sheet, "brawn 18, logic 17, savvy 8")) == {"scores": 0}
    for typed, cause in [
        ("brawn 18, logic 17, savvy 9", "38 attribute points of 37"),
        ("brawn 19", "7 to 18"),
        ("brawn 6", "7 to 18"),
    ]:
        with pytest.raises(Refusal, match=cause):
            assign(sheet, typed)


def test_the_array_costs_38():
    sheet, typed = creation.start(DEEP, "Mira", "point-buy"), "7 14 13 12 10 9 8 16"
    with pytest.raises(Refusal, match=r"standard array.*costs 38.*point-budget:38"):
        assign(sheet, typed)
    assert purses.unspent(house(point_budget=38), assign(sheet, typed, house(point_budget=38))) == {
        "scores": 0
    }


def test_manual_scores_run_from_1_to_30():
    sheet = creation.start(DEEP, "Mira", "manual")
    assert values(assign(sheet, "brawn 30 heartiness 1"))[:2] == [30, 1]
    for typed in ("brawn 31", "brawn 0", "brawn -5"):
        with pytest.raises(Refusal, match="1 to 30"):
            assign(sheet, typed)
