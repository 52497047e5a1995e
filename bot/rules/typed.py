"""Reading lists and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from bot.names import exact, quoted
from bot.refusal import Refusal
from bot.rules import limits

_DASHES = str.maketrans("−–—‐‑、", "-----,")
# A Japanese keyboard's minus key gives this mark. After kana it is a letter, which makes a vowel long.
_LONG_VOWEL_AS_MINUS = re.compile(r"(?<![ぁ-ゟァ-ヺー-ヿ])ー(?=\s*[0-9])")
_GAP = r"[\s,;/|&\[\]()]"
_NUMBER = r"[-+]?[0-9]{1,9}"
_BETWEEN_NUMBERS = re.compile(rf"(?<=[0-9])\s*-\s+|(?<=[0-9])-|{_GAP}+and\b|{_GAP}|\.(?![0-9])")
_NAME_FIRST = re.compile(
    rf"{_GAP}*(?:and\s+)?(?P<name>[^\W\d][^,;\n]*?)(?:\s+-\s|[\s:=(])*+"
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
    if re.fullmatch(r"[0-9]{1,3}(?:,[0-9]{3}){1,2}", text):
        text = text.replace(",", "")
    if not re.fullmatch(_NUMBER, text):
        raise Refusal(f"{what} takes a whole number of up to 9 digits, and {quoted(typed)} is not one.")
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
            raise Refusal(f"I can't read {quoted(text[at:])}. Give a name and a whole number: {example}.")
        pairs.append((found["name"].strip(), int(found["number"])))
        at = found.end()
    return pairs


def names_in(typed: str, known: Iterable[str]) -> list[str]:
    """Splits a list of names at commas or spaces, leaving known names of several words whole."""
    known = list(known)
    words = [word for word in re.split(rf"{_GAP}+", _plain(typed)) if word and word != "and"]
    names = []
    while words:
        length = next((n for n in (4, 3, 2) if exact(" ".join(words[:n]), known)), 1)
        names.append(" ".join(words[:length]))
        words = words[length:]
    return names
