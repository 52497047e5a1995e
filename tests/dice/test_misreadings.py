"""What looks like a rule, an operator or a slip is understood, or refused with the spelling that works."""

from itertools import repeat

import pytest

from bot.dice import Mistake, parse, roll
from bot.rules.play.rolls import typed_roll

NAMES = {"Brawn": 2, "Logic": 1, "Heartiness": 3, "Stealth": 5}


def read(typed, **options):
    return parse(typed, lambda: NAMES, **options)


def total(expression):
    """With every die showing 4."""
    return roll(expression, lambda _sides: repeat(4)).totals[0]


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        *[
            (f"4d6 {words}", "4d6kh3")
            for words in ("keep 3", "keep highest 3", "kh 3", "Keep the three best")
        ],
        *[
            (f"4d6{words}", "4d6dl1")
            for words in (" drop lowest", ", drop the lowest die", "-L", " - lowest", " drop 1")
        ],
        ("2d20-H", "2d20dh1"),
        ("4d6 drop-smallest", "4d6dl1"),
        ("2d20 keep the better", "2d20kh1"),
        ("2d20 keep low + 3", "2d20kl1 + 3"),
        ("4d6-Logic", "4d6 - Logic"),
        ("6#4d6 drop lowest scores", "6#4d6dl1"),
        ("1d20+5 with advantage", "2d20kh1 + 5"),
        ("1d20+5 >= 12, at disadvantage", "2d20kl1 + 5 >= 12"),
    ],
)
def test_understood(typed, echo):
    assert read(typed).text == echo


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        *[
            (typed, "4d6kh3")
            for typed in ("4d6 hk3", "4d6kj3", "4d6 best 3", "4d6 3h", "4d6 kepp 3", "4d6 keep 3 str")
        ],
        *[
            (typed, "2d20kh1 + 5")
            for typed in ("d20+5 adv1", "d20+5 advantge", "d20+5 (advantage)", "d20+5 hit adv")
        ],
        *[
            (typed, "2d6")
            for typed in ("2 d 6", "2d 6", "2s6", "2k6", "2d6fire", "2d6strength", "2d6 - sneaking")
        ],
        *[(typed, "1d20") for typed in ("20", "1d2o", "d 20", "ld20")],
        *[
            (typed, "1d20 + 5")
            for typed in ("d20 5", "d20 plus 5", "d20 attack plus 5", "d20 fire +5", "d20 bonus 5")
        ],
        *[(f"4d6 {verb} lowest", "4d6dl1") for verb in ("remove", "ignore", "without")],
        *[(f"2d20{more}", "2d20kh1") for more in (" pick highest", " high", " best of two")],
        *[(f"d20 {slip}", "2d20kl1") for slip in ("disad", "dsi")],
        ("2d20l", "2d20kl1"),
        ("4d6b3", "4d6kh3"),
        ("4d6 r2", "4d6ro<=2"),
        ("2d6 re-roll 1s and 2s", "2d6ro<=2"),
        ("2d6 reroll below 3", "2d6ro<3"),
        ("3d6 exploding dice", "3d6!"),
        ("d100 bonus die", "1d100bonus1"),
        ("d20 plus brawn", "1d20 + Brawn"),
        ("d20 subtract seven", "1d20 - 7"),
        ("1d6-2 min 1", "max(1d6 - 2, 1)"),
        ("8d6 drop lowest 6 times", "6#8d6dl1"),
        ("5d6 drop the highest and the lowest", "5d6dh1dl1"),
        ("1d20(+5)", "1d20 + 5"),
        ("1d2 0", "1d20"),
        ("8d6 level-3 fireball", "8d6"),
        ("4d6 i1 k3", "4d6rr1kh3"),
        ("4d6 e", "4d6!"),
        ("3d6 exploding on 5s", "3d6!>=5"),
        ("3d6!>=15", "3d6! >= 15"),
        ("1d6!>6", "1d6!>=6"),
        ("4d6 reroll ones, drop lowest", "4d6ro1dl1"),
        ("4d6 ro 1", "4d6ro1"),
        ("4d6+2 drop lowest", "4d6dl1 + 2"),
        ("4d6 for strength drop lowest", "4d6dl1"),
        ("4d6 drop lowset", "4d6dl1"),
        ("d20 sneaking with disadvantage", "2d20kl1"),
        ("2d20 lowest", "2d20kl1"),
        ("d% b1", "1d100bonus1"),
        ("5d10 cs>=7", "5d10t7"),
        ("10d10>7f1", "10d10t7f1"),
        ("(d6, d8)", "(1d6, 1d8)kh1"),
        ("1d20 to hit, 1d8 damage", "1d20; 1d8"),
        ("d20; 4d6 hk3", "1d20; 4d6kh3"),
    ],
)
def test_refused_with_the_roll_that_was_meant(typed, echo):
    with pytest.raises(Mistake) as caught:
        typed_roll(typed, lambda: NAMES)
    meant = caught.value.meant[0]
    assert (read(meant).text, f"“{meant}”" in str(caught.value)) == (echo, True)


@pytest.mark.parametrize(
    "typed",
    [
        "1d100 % 10",
        "2d6 ^ 2",
        "2d6 ²",
        "2d6 ± 1",
        "d6 & 3",
        "d6 %",
        "d20 ٣",
        "4d6 zq3",
        "8d6 halved",
        "4d6 six times",
        "5d10 count successes",
        "2d6 keep best friend",
        "2d6 - highest ground",
        "d20; 3xd6",
        "20 stealth",
        "2#swrod",
    ],
)
def test_refused(typed):
    with pytest.raises(Mistake):
        typed_roll(typed, lambda: NAMES)


@pytest.mark.parametrize(
    "comment",
    [
        *(
            "disguise",
            "3rd try",
            "keep watch",
            "drop kick",
            "keep high ground",
            "2h sword",
            "exploding barrel",
        ),
        *(
            "explore",
            "keen 19",
            "max damage",
            "bonus damage",
            "storm the keep",
            "at 30 feet",
            "vantage point",
        ),
        *(
            "goblin2",
            "gp",
            "I hide",
            "a la puerta",
            "e poi",
            "für Anna",
            "атака",
            "攻撃",
            "هجوم",
            "🎲",
            "@Ben",
        ),
        *(
            ":fire:",
            '"2 guards"',
            "$5 bet",
            "?",
            "(sneaking)",
            "reroll",
            "low blow",
            "lvl3 spell",
            "k útoku",
            "<@123>",
        ),
    ],
)
def test_ordinary_words_stay_comments(comment):
    expression = read(f"1d20+5 {comment}")
    assert (expression.text, expression.comment, expression.hints) == ("1d20 + 5", comment, ())


@pytest.mark.parametrize(
    ("typed", "result"), [("1d20+5 — stealth", 9), ("d20 -- stealth", 4), ("d20 — 2", 2), ("d20 — d4", 0)]
)
def test_a_long_dash_before_a_word_is_no_minus(typed, result):
    assert total(read(typed)) == result


def test_a_comment_that_names_a_score_gets_a_note():
    notes = [
        typed_roll(typed, lambda: NAMES).notes for typed in ("d20 brawn", "d20+2 brawn", "d20 # brawn", "2+2")
    ]
    assert notes == [("Brawn is only a comment here. To add it, write “1d20+Brawn”.",), (), (), ()]


@pytest.mark.parametrize(
    ("typed", "result", "comment"),
    [
        ("4d6 drop lowest", 16, "drop lowest"),
        ("4d6-L", 15, ""),
        ("1d20+5 with advantage", 9, "with advantage"),
        ("1d20 — stealth", -1, ""),
        ("6d10 tl3", 24, "tl3"),
        ("1d20 }", 4, "}"),
        ("2 W6", 2, "W6"),
        ("1d100 % 10", 4, "% 10"),
        ("1d20 # hit; 1d8", 4, "hit; 1d8"),
    ],
)
def test_what_version_1_stored_is_read_as_it_was(typed, result, comment):
    expression = read(typed, old=True)
    assert (total(expression), expression.comment, expression.repeats) == (result, comment, 1)


@pytest.mark.parametrize("comment", ["ul", "nr stats", "p attack", "s fireball", "UL", "zq 3 goblins", "mt!"])
def test_letters_that_are_no_word_get_a_note(comment):
    expression = read(f"4d6kh3 {comment}")
    (note,) = expression.hints
    assert expression.comment == comment
    assert note.startswith(f"{comment.split()[0].strip('!').lower()} is no rule here")


@pytest.mark.parametrize(
    "typed", ["4d6 ul k3", "6d10 c t7", "4d6 e k3", "4d6 ul 3", "4d6 nr ul k3", "3d6 p!6", "3d6 ul exploding"]
)
def test_such_letters_are_refused_if_notation_follows(typed):
    with pytest.raises(Mistake, match="another bot's notation"):
        read(typed)


@pytest.mark.parametrize("comment", ["to hit", "at B2", "HP", "de daño", "l'arme", "w/ sword", "I explode"])
def test_short_words_get_no_note(comment):
    assert read(f"d20 {comment}").hints == ()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1d20 sword+2 fog-1", ["1d20 +2 -1 sword fog"]),
        ("1d20 fog-1", ["1d20 -1 fog"]),
        ("1d20 bane-d4", ["1d20 -d4 bane"]),
        ("1d20 sword+2, 1d8+3 damage", ["1d20 +2 sword; 1d8+3 damage"]),
        ("8d6 level-3 fire+2", ["8d6 +2 # level-3 fire"]),
        ("1d20 stunned for 2-3 rounds", ["1d20 # stunned for 2-3 rounds"]),
        ("1d20 sword+2 # +5 if hidden", ["1d20 +2 sword # +5 if hidden"]),
        *[(typed, []) for typed in ("d20 - sneaking +2", "d20 adv3", "d20 best of 2", "d20 fire +2.5")],
        ("4d6 reroll 1s and 3s", []),
    ],
)
def test_a_hint_keeps_each_number_where_it_counts(typed, meant):
    with pytest.raises(Mistake) as caught:
        read(typed)
    assert list(caught.value.meant) == meant
