"""Small sums of dice and numbers, such as a weapon's `2d6+1` or an effect's `-1d4`."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from bot import dice
from bot.dice import Source
from bot.language import tr
from bot.names import quoted
from bot.refusal import Refusal

# With these limits, all that can touch one roll stays within the limits on a roll.
_MOST_DICE, _MOST_SIDES, _MOST_FLAT, _LONGEST = 20, 100, 9_999, 40
_TERM = re.compile(r"([-+])(?:([0-9]{0,4})d([0-9]{1,4})|([0-9]{1,7}))")
_DASHES = str.maketrans("−–—‐‑ー", "------")
_THAT = tr("That")


class Amount(NamedTuple):
    """Some plain dice and a number, added together."""

    dice: tuple[
        tuple[int, int], ...
    ] = ()  # each a number of dice, negative to take them off, and their sides
    flat: int = 0

    @property
    def dice_text(self) -> str:
        """The dice alone, each with its sign."""
        return "".join(f"{number:+}d{sides}" for number, sides in self.dice)

    @property
    def signed(self) -> str:
        """Such as `+1d4-1`."""
        return self.dice_text + (f"{self.flat:+}" if self.flat or not self.dice else "")

    @property
    def text(self) -> str:
        """Such as `2d6+1`."""
        return self.signed.removeprefix("+")

    @property
    def dice_count(self) -> int:
        """How many dice it has."""
        return sum(abs(number) for number, _ in self.dice)

    def times(self, factor: int) -> "Amount":
        """As much again, this many times in all."""
        return Amount(tuple((number * factor, sides) for number, sides in self.dice), self.flat * factor)

    def thrown(self, source: Source) -> int:
        """What it comes to this time."""
        return dice.roll(dice.parse(self.text), source).totals[0] if self.dice else self.flat


def read(typed: str, what: str = _THAT) -> Amount:
    """The amount that was typed. `what` begins the refusal of anything else."""
    amount = _parsed(typed) if len(typed) <= _LONGEST else None
    if amount is None:
        raise Refusal(
            tr(
                "{what} takes a number or plain dice, such as 2, -1d4 or 2d6+1, and {typed} is not.",
                what=what,
                typed=quoted(typed),
            )
        )
    sides = [sides for _, sides in amount.dice]
    if (
        amount.dice_count > _MOST_DICE
        or len(sides) > 2
        or max(sides, default=0) > _MOST_SIDES
        or abs(amount.flat) > _MOST_FLAT
    ):
        raise Refusal(
            tr(
                "{what} can have up to {dice} dice of two kinds, with up to {sides} sides, "
                "and add up to {flat:,}. {typed} is more.",
                what=what,
                dice=_MOST_DICE,
                sides=_MOST_SIDES,
                flat=_MOST_FLAT,
                typed=quoted(typed),
            )
        )
    return amount


@lru_cache(maxsize=512)
def _parsed(typed: str) -> Amount | None:
    spaced = unicodedata.normalize("NFKC", typed).translate(_DASHES).lower().strip()
    text = re.sub(r"\s*([-+])\s*", r"\1", re.sub("[wкд]", "d", spaced))
    text = text if text.startswith(("-", "+")) else f"+{text}"
    terms = list(_TERM.finditer(text))
    if "".join(term[0] for term in terms) != text:
        return None
    thrown = tuple((int(f"{term[1]}{term[2] or 1}"), int(term[3])) for term in terms if term[3])
    if not all(number and sides for number, sides in thrown):
        return None
    return Amount(thrown, sum(int(term[1] + term[4]) for term in terms if term[4]))


def problem(text: str) -> str | None:
    """What is wrong with an amount in a file, if anything."""
    try:
        read(text, tr("this"))
    except Refusal as refusal:
        return refusal.sentence
    return None
