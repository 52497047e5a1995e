"""A Japanese keyboard's minus key gives ー, which is also a letter."""

import pytest

from bot.rules import amounts, typed
from bot.rules.fight.effects import read_modifiers
from tests.sheets import LEGACY, finished

MARKS = pytest.mark.parametrize("mark", "ーｰ")


@MARKS
@pytest.mark.parametrize("text", ["2d6-1", "-1d4", "-2", "1d8 - 1d4", "２ｄ６-１"])
def test_in_an_amount_it_is_a_minus(mark, text):
    assert amounts.read(text.replace("-", mark)) == amounts.read(text)


@MARKS
def test_before_a_number_it_is_a_minus(mark):
    assert typed.number(f"{mark}３", "Size") == -3
    assert typed.bare_numbers(f"2、1、0、{mark}1") == [2, 1, 0, -1]
    assert typed.bare_numbers(f"16{mark}14{mark}13") == [16, 14, 13]
    assert typed.named_numbers(f"Bold {mark}1, 筋力{mark}2", "") == [("Bold", -1), ("筋力", -2)]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("パワー2、スピード ー1", [("パワー", 2), ("スピード", -1)]),
        ("パワー 2", [("パワー", 2)]),
        ("ﾊﾟﾜｰ ｰ2", [("パワー", -2)]),
        ("超ーパワー 2", [("超ーパワー", 2)]),
    ],
)
def test_in_a_word_it_is_a_letter(text, pairs):
    assert typed.named_numbers(text, "") == pairs
    assert typed.names_in("パワー、スピード", []) == ["パワー", "スピード"]


@MARKS
def test_in_an_effect_it_is_a_minus(mark):
    (modifier,) = read_modifiers(LEGACY, finished(LEGACY), f"Dodge {mark}2")
    assert (modifier.of, modifier.by) == ("Dodge", "-2")
