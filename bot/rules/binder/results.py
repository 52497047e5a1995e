"""The foes and the things that a table's result speaks of."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from bot.language import tr
from bot.names import tidy
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.typed import AND_WORDS

_IN_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_IN_PORTUGUESE = "um dois três quatro cinco seis sete oito nove dez onze doze"
_COUNTS = {"a": 1, "an": 1, "uma": 1, "duas": 2} | {
    word: count for words in (_IN_WORDS, _IN_PORTUGUESE) for count, word in enumerate(words.split(), 1)
}
_NUMBER = r"[0-9]{1,3}(?:[,.][0-9]{3}){1,2}|[0-9]{1,9}"
# Unicode's cases would let İ, ı and ſ match, which `lower` does not undo. ASCII's have no Ê, so it is listed.
_COUNT = rf"{_NUMBER}|(?a:{'|'.join(_COUNTS)}|trÊs)"
_WORD = r"[^\W\d][\w'’-]*"
_COUNT_FIRST = re.compile(
    rf"\b(?P<count>{_COUNT})(?: ?[x×])? (?=(?P<words>{_WORD}(?: {_WORD}){{0,4}}))", re.I
)
_COUNT_LAST = re.compile(
    rf"(?:^|[,;:.] )(?P<words>{_WORD}(?: {_WORD}){{0,4}}) (?:[x×] ?|\()(?P<count>[0-9]{{1,3}})\b"
)
_BEFORE_A_COUNT = re.compile(rf"(?:[,;+]| (?:{'|'.join(AND_WORDS)}|&|plus))+ (?=(?:{_COUNT})\b)", re.I)
_ITEM = re.compile(rf"(?:(?P<first>{_COUNT})(?: ?[x×])? )?(?P<name>.+?)(?: [x×] ?(?P<last>{_NUMBER}))?", re.I)


def _count(typed: str) -> int:
    return _COUNTS.get(typed.lower()) or int(re.sub("[,.]", "", typed))


def find_foes(texts: Iterable[str], creature: Callable[[str], str | None]) -> dict[str, int]:
    """How many of each creature, as in “3 hungry wolves” or “Wolves (3)”. `creature` gives the name that is
    known for some words, if there is one."""
    foes = Counter[str]()
    for text in texts:
        for found in (*_COUNT_FIRST.finditer(text), *_COUNT_LAST.finditer(text)):
            name = next(filter(None, map(creature, _names_within(found["words"]))), None)
            if name and _count(found["count"]):
                foes[name] += _count(found["count"])
    return dict(foes)


def _names_within(phrase: str) -> Iterator[str]:
    """The longest first, so that giant wolf spiders are no giants. One word may come before the name."""
    words = phrase.split()
    for length in range(len(words), 0, -1):
        for start in range(min(2, len(words) - length + 1)):
            yield " ".join(words[start : start + length])


def as_item_lines(texts: Iterable[str]) -> str:
    """Results with each thing that has a number on a line of its own, for someone to look over."""
    return "\n".join(piece.rstrip(".") for text in texts for piece in _BEFORE_A_COUNT.split(text))


def read_item_lines(typed: str) -> list[tuple[str, int]]:
    """Names and quantities, from lines such as “70 gp”, “a rope” and “Torch ×3”."""
    found = [each for line in typed.splitlines() if (each := _ITEM.fullmatch(tidy(line)))]
    if not found:
        raise Refusal(tr("Type at least one item."))
    return [(limits.name(each["name"]), _count(each["first"] or each["last"] or "1")) for each in found]
