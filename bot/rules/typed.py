"""Reading lists and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from bot.language import tr
from bot.names import OtherNames, exact, quoted
from bot.refusal import Refusal
from bot.rules import limits

_DASHES = str.maketrans("−–—‐‑、", "-----,")
# A Japanese keyboard's minus key gives this mark. After kana it is a letter, which makes a vowel long.
_LONG_VOWEL_AS_MINUS = re.compile(r"(?<![ぁ-ゟァ-ヺー-ヿ])ー(?=\s*[0-9])")
AND_WORDS = ("and", "e", "y", "et", "und")  # understood in every language at once
_AND = f"(?:{'|'.join(AND_WORDS)})"
_GAP = r"[\s,;/|&\[\]()]"
_NUMBER = r"[-+]?[0-9]{1,9}"
_BETWEEN_NUMBERS = re.compile(rf"(?<=[0-9])\s*-\s+|(?<=[0-9])-|{_GAP}+{_AND}\b|{_GAP}|\.(?![0-9])")
_NAME_FIRST = re.compile(
    rf"{_GAP}*(?:{_AND}\s+)?(?P<name>[^\W\d][^,;\n]*?)(?:\s+-\s|[\s:=(])*+"
    rf"(?P<number>(?<![0-9.]){_NUMBER})(?!\s+[0-9])(?:\.?{_GAP}+|\.?$)"
)
_NUMBER_FIRST = re.compile(
    rf"{_GAP}*(?P<number>{_NUMBER})[\s:=]*(?P<name>[^\W\d][^0-9,;/|\n]*)(?:{_GAP}+|$|(?=[0-9]))"
)


def _plain(typed: str) -> str:
    text = unicodedata.normalize("NFKC", limits.text(typed)).translate(_DASHES)
    return _LONG_VOWEL_AS_MINUS.sub("-", text)


def number(typed: str, what: str) -> int:
    """The whole number that was typed. `what` begins the refusal of anything else."""
    text = _plain(typed)
    if grouped := re.fullmatch(r"[1-9][0-9]{0,2}([,. ])[0-9]{3}(?:\1[0-9]{3})?", text):
        text = text.replace(grouped[1], "")
    if not re.fullmatch(_NUMBER, text):
        raise Refusal(
            tr(
                "{what} takes a whole number of up to 9 digits, and {typed} is not one.",
                what=what,
                typed=quoted(typed),
            )
        )
    return int(text)


def bare_numbers(typed: str) -> list[int] | None:
    """`16 14 13` with any usual separator; None if the text holds anything else."""
    words = _BETWEEN_NUMBERS.sub(" ", _plain(typed)).split()
    return [int(word) for word in words] if all(re.fullmatch(_NUMBER, word) for word in words) else None


def named_numbers(typed: str, example: str) -> list[tuple[str, int]]:
    """`brawn 16, logic=14`, or `16 brawn 14 logic`."""
    text = _plain(typed)
    pattern = _NUMBER_FIRST if text[:1].isdigit() else _NAME_FIRST
    pairs: list[tuple[str, int]] = []
    at = 0
    while at < len(text) or not pairs:
        if not (found := pattern.match(text, at)):
            raise Refusal(
                tr(
                    "I can't read {typed}. Give a name and a whole number: {example}.",
                    typed=quoted(text[at:]),
                    example=example,
                )
            )
        pairs.append((found["name"].strip(), int(found["number"])))
        at = found.end()
    return pairs


def names_in(typed: str, known: Iterable[str], also: OtherNames | None = None) -> list[str]:
    """Splits a list of names at commas or spaces, leaving known names of several words whole."""
    known = list(known)
    words = [word for word in re.split(rf"{_GAP}+", _plain(typed)) if word]
    names = []
    while words:
        length = next((n for n in (4, 3, 2) if exact(" ".join(words[:n]), known, also or {})), 1)
        if length > 1 or words[0] not in AND_WORDS:
            names.append(" ".join(words[:length]))
        words = words[length:]
    return names
