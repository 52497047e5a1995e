"""What Japanese, Chinese and Korean keyboards, and word processors, give for the signs of the notation."""

import re
import unicodedata

from bot.dice._words import DIE

_LOOK_ALIKES = {
    "-": "─━⁃˗﹘⎯",
    "+": "✚",
    "*": "∗✕⨯╳",
    "/": "∕⁄",
    "≥": "≧⩾",
    "≤": "≦⩽",
    "#": "♯",
    ",": "、､﹑",
    ".": "。｡",
}
_SMALL_FORMS = "﹐﹒﹕﹗﹙﹚﹛﹜﹟﹡﹢﹤﹥﹦﹪"
_ALWAYS_SIGNS = str.maketrans(
    {each: unicodedata.normalize("NFKC", each) for each in _SMALL_FORMS}
    | {each: sign for sign, look_alikes in _LOOK_ALIKES.items() for each in look_alikes}
)

# The rest are also used in words and titles, so they are signs only where no word or title could have them.
_KANA = "ぁ-ゟァ-ヺー-ヿｦ-ﾟ"
_NOT_IN_A_WORD = r"(?<![^\W0-9a-z])"
_BEFORE_A_NUMBER = rf"(?=\s*\(?(?:[0-9]|{DIE}))"
_BEFORE_A_TARGET = r"(?==|\s*-?[0-9]+(?![\w》〉]))"
_SIGNS_BY_PLACE = [
    (re.compile(pattern), sign)
    for pattern, sign in (
        (rf"(?<![{_KANA}])[ーｰ]", "-"),  # after kana, it makes a vowel long
        (rf"{_NOT_IN_A_WORD}[ㅡ一]{_BEFORE_A_NUMBER}", "-"),
        (rf"{_NOT_IN_A_WORD}十{_BEFORE_A_NUMBER}", "+"),
        (r"(?<=[0-9])ㅇ(?=[0-9%])", "d"),  # the D key, in Hangul
        (rf"{_NOT_IN_A_WORD}[《〈]{_BEFORE_A_TARGET}", "<"),
        (rf"{_NOT_IN_A_WORD}[》〉]{_BEFORE_A_TARGET}", ">"),
    )
]
_LABEL = re.compile(r"\[[^\]]*\]|(?<=[0-9a-z%)!])[【「]([^\[\]【】「」]*)[】」]")
_DOUBLE_DASH = re.compile("——|――")  # one key gives both, so they are one minus and not two


def with_single_dashes(typed: str) -> str:
    """The text with a space for the second half of each double dash."""
    return _DOUBLE_DASH.sub("— ", typed)


def with_plain_signs(text: str) -> str:
    """A lower-case text with the notation's own signs, one character for one."""
    text = text.translate(_ALWAYS_SIGNS)
    for pattern, sign in _SIGNS_BY_PLACE:
        text = pattern.sub(sign, text)
    return _LABEL.sub(lambda found: found[0] if found[1] is None else f"[{found[1]}]", text)
