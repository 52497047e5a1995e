"""Signs as Japanese, Chinese and Korean keyboards give them, and the words that have the same characters."""

import pytest

from bot.dice import Mistake, parse


def read(typed, **options):
    return parse(typed, lambda: {"Brawn": 2, "筋力": 3, "パワー": 4}, **options)


@pytest.mark.parametrize(
    ("typed", "echo", "comment"),
    [
        *[(f"2d6{gap}{dash}1", "2d6 - 1", "") for dash in [*"ーｰㅡ一─━﹘", "——"] for gap in ("", " ")],
        ("２ｄ６ー１ダメージ", "2d6 - 1", "ダメージ"),
        ("d20ーd4", "1d20 - 1d4", ""),
        ("d20ーbrawnー1", "1d20 - Brawn - 1", ""),
        ("d20ー筋力ー1", "1d20 - 筋力 - 1", ""),
        ("d20+パワー+1", "1d20 + パワー + 1", ""),
        ("d20ー1 ボール; d8ー2", "1d20 - 1; 1d8 - 2", ""),
        ("2d6十1", "2d6 + 1", ""),
        ("﹙2d6﹢1﹚✕2", "(2d6 + 1) × 2", ""),
        ("d20+2ㅇ6", "1d20 + 2d6", ""),
        ("2d6≧7", "2d6 >= 7", ""),
        ("d100≦50", "1d100 <= 50", ""),
        ("d20》=15", "1d20 >= 15", ""),
        ("d100《50 侦查", "1d100 < 50", "侦查"),
        ("2d6【火】+3", "2d6 [火] + 3", ""),
        ("2d6「火」", "2d6 [火]", ""),
        ("max(d6、d8)", "max(1d6, 1d8)", ""),
        ("d20、攻撃、二回目。", "1d20", "攻撃、二回目。"),
    ],
)
def test_a_sign_is_read_as_the_plain_one(typed, echo, comment):
    assert (read(typed).text, read(typed).comment) == (echo, comment)


@pytest.mark.parametrize(
    "comment",
    [
        "ダメージ",
        "ファイター2",
        "ﾌｧｲﾀｰ2",
        "やったーー",
        "一击",
        "十字弓",
        "第一2",
        "ㅡㅡ",
        "《3連撃》",
        "《剣》2回",
        "【火】",
    ],
)
def test_a_word_with_such_a_character_stays_a_comment(comment):
    expression = read(f"2d6 {comment}")
    assert (expression.text, expression.comment, expression.hints) == ("2d6", comment, ())


@pytest.mark.parametrize("typed", ["2d6・2", "2d6〜3", "2d6ー", "d20 攻撃ー2"])
def test_what_is_unclear_is_refused(typed):
    with pytest.raises(Mistake):
        read(typed)


@pytest.mark.parametrize("reading", [1, 2])
@pytest.mark.parametrize("comment", ["ー1", "一1", "十1", "ㅇ6", " ─1", " 《15", " ul", " c t7"])
def test_what_was_stored_as_a_comment_stays_one(comment, reading):
    expression = read(f"2d6{comment}", reading=reading)
    assert (expression.text, expression.comment, expression.hints) == ("2d6", comment.strip(), ())
