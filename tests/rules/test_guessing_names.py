"""“Did you mean” offers a name only where a person could have meant it."""

import pytest

from bot.names import misspelled, suggestion

NAMES = [
    *("name", "armour", "dice", "bonus", "ap", "Savvy", "Stealth", "Strength", "Brawn", "Bows", "Mira"),
    *("Cave troll", "Two-handed Bludgeons", "Sleight of Hand", "Wolf 1", "炎の剣"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(typed, "Brawn") for typed in ("brwan", "rbawn", "Braun", "brawn check", "vrawn")],
        *[(typed, "Cave troll") for typed in ("troll", "trolls", "cave trolls", "cavetrol", "the troll")],
        *[(typed, "Strength") for typed in ("STR", "strenght", "stregnht")],
        ("bwos", "Bows"),
        ("bludgeon", "Two-handed Bludgeons"),
        ("slight of hand", "Sleight of Hand"),
        ("Wolf 7", "Wolf 1"),
        ("炎の", "炎の剣"),
    ],
)
def test_a_slip_or_a_part_of_a_name_is_guessed(typed, meant):
    assert suggestion(typed, NAMES) == f" Did you mean {meant}?"


@pytest.mark.parametrize(
    "typed",
    [
        "url",
        "Alignment",
        "Sanity",
        "Health",
        "Hit dice",
        "Damage bonus",
        "Game",
        "AC",
        "Mirror",
        "s",
        "7",
        "",
    ],
)
def test_another_word_is_not(typed):
    assert suggestion(typed, NAMES) == ""


def test_one_letter_is_no_slip_for_another():
    assert (misspelled("a", ["b"]), misspelled("kj", ["kh"])) == (None, "kh")
