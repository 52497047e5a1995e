from itertools import repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import Mistake, _usual, parse, roll
from tests.dice.promises import NAMES, keeps_its_promises

SIGNS = "+ - * / x ( ) { } , ; max( [ ] # ! !! < >= = % — ー 《 【 】 、"
WORDS = "kh kl d1 ro rr r mi ma t tl f ds s e bonus adv dis brawn keep drop lowest with reroll plus L o kj"
PIECES = f"1 2 6 20 100 0 d d6 d20 dF d% 2W6 {SIGNS} {WORDS}".split()
RULES = [
    "",
    "",
    "kh2",
    "dl1",
    "ro1",
    "rr<2",
    "!",
    "!!",
    "mi2",
    "ma3",
    "t3",
    "t3f1ds4",
    "tl2",
    "s",
    "bonus1",
    "[a*]",
]
terms = st.one_of(
    st.builds(
        "{}d{}{}{}".format,
        st.integers(0, 50),
        st.sampled_from([4, 20, "F", "%", 10**6]),
        *[st.sampled_from(RULES)] * 2,
    ),
    st.integers(0, 10**9 - 1).map(str),
    st.sampled_from(["brawn", "self-control"]),
)
sums = st.recursive(
    terms,
    lambda inner: st.one_of(
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), inner),
        inner.map("-({})".format),
        st.builds(str.format, st.sampled_from(["max({}, {})", "{{{}, {}}}dl1", "({})d6+{}"]), inner, inner),
    ),
)


@settings(max_examples=300)
@given(st.text(max_size=600))
def test_any_text(typed):
    keeps_its_promises(typed)


@settings(max_examples=1000)
@given(st.lists(st.sampled_from([*PIECES, " ", " "]), max_size=10).map("".join))
def test_scraps_of_notation(typed):
    keeps_its_promises(typed)


@settings(max_examples=400)
@given(
    st.sampled_from(["", "3#", "20x "]),
    sums,
    st.sampled_from(["", ">=3", " adv", " # *", " words", " a; d6 b"]),
)
def test_well_formed_notation(repeat, body, ending):
    keeps_its_promises(repeat + body + ending)


@settings(max_examples=1000)
@given(
    st.sampled_from(["1d20+5", "4d6", "d%", "6d10t7", "2d6+1d8", "d20 fire"]),
    st.lists(st.sampled_from([*PIECES, " ", " ", " ", " ", " ", " "]), min_size=1, max_size=5).map("".join),
    st.sampled_from(["", " "]),
)
def test_every_hint_for_what_follows_a_roll_can_be_followed(dice, more, gap):
    keeps_its_promises(dice + gap + more)


labelled_modifiers = st.lists(
    st.tuples(
        st.sampled_from([" ", ", ", " and "]),
        st.sampled_from(["sword", "fog", "high ground", "攻撃"]),
        st.sampled_from(["", " ", ": "]),
        st.sampled_from(["+", "-", "−", "+ "]),
        st.sampled_from(["1", "2", "13", "d4", "2d6"]),
    ),
    min_size=1,
    max_size=5,
)


@settings(max_examples=300)
@given(st.sampled_from(["1d20", "2#4d6kh3+1", "d8; d20"]), labelled_modifiers, st.sampled_from(["", " ok"]))
def test_a_hint_for_modifiers_among_words_adds_up_all_of_them(dice, modifiers, ending):
    def totals(text):
        return roll(parse(text), lambda _sides: repeat(3)).totals

    with pytest.raises(Mistake) as caught:
        parse(dice + "".join(map("".join, modifiers)) + ending)
    wanted = totals(dice + "".join(sign + amount for *_, sign, amount in modifiers))
    assert [totals(guess) for guess in caught.value.meant] == [wanted]


@settings(max_examples=500)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "fog", "- fog", "adv", "best of", "keep", "reroll", "plus", "hk", "e", "r"]),
            st.sampled_from(["", " ", "+", "-", " -", "*", " >= ", " d", "-d"]),
        ),
        min_size=1,
        max_size=4,
    )
)
def test_no_hint_loses_a_number(pieces):
    numbers = "3579"[: len(pieces)]
    typed = "12d10" + "".join(f" {word}{sign}{n}" for (word, sign), n in zip(pieces, numbers, strict=True))
    signed = {n for (_, sign), n in zip(pieces, numbers, strict=True) if sign.strip()}
    try:
        parse(typed, lambda: NAMES)
    except Mistake as mistake:
        for guess in mistake.meant:
            assert set(numbers) <= set(guess), (typed, guess)
            assert signed <= set(parse(guess, lambda: NAMES).text), (typed, guess)


@settings(max_examples=300)
@given(st.from_regex(_usual._USUAL, fullmatch=True))
def test_the_short_cut_gives_what_the_parser_does(typed):
    if quick := _usual.read(typed):
        assert quick == parse(f"{typed} ")


@pytest.mark.parametrize(
    "typed",
    [
        ";".join(["2#d20*999999999*999999999>=1 " + "*" * 19] * 10),
        "20#50d1000000",
        "20#d6" + "*999999999" * 6 + ">=1 # " + "*" * 425,
        "20#d2[" + "😀" * 490 + "]",
        "1000d1000000kh1",
        "1+" * 249 + "1",
        "-" * 499 + "1",
    ],
)
def test_the_largest_rolls(typed):
    keeps_its_promises(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "2x +br*4d25kh36#3d60+5 !+a",
        "2x 5[#]+1d6",
    ],
)
def test_what_the_fuzzer_found(typed):
    keeps_its_promises(typed)
