"""An exact distribution of totals, and what can be read off it."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from cachetools import LRUCache

from bot.dice.expression import Dice, Expression, Slot, Sum, Target
from bot.dice.roll import roll
from bot.dice.source import scripted

# An exploding die has no highest result, so its odds follow it this many times and then let it stand.
EXPLOSION_DEPTH = 10
_PLAIN_WORK = 4_000
_MOST_THROWS = 1_000  # that are tried one by one
_MOST_BARS = 100
_TAIL = Fraction(1, 2_000)


@dataclass(frozen=True)
class Chances:
    """How likely each total of a roll is, exactly."""

    ways: dict[int, int]  # for each possible total, from low to high
    cut_off: Fraction = Fraction(0)  # the chance that some die explodes past EXPLOSION_DEPTH
    open_ends: tuple[bool, bool] = (False, False)  # whether such dice could give lower totals, and higher

    @property
    def mean(self) -> Fraction:
        """The average total."""
        return Fraction(sum(total * ways for total, ways in self.ways.items()), sum(self.ways.values()))

    def of(self, target: Target, bonus: int = 0) -> Fraction:
        """The chance of meeting a target, with `bonus` added to the total."""
        hits = sum(ways for total, ways in self.ways.items() if target.met_by(total + bonus))
        return Fraction(hits, sum(self.ways.values()))

    def percentile(self, share: Fraction) -> int:
        """The lowest total that at least `share` of all rolls do not exceed."""
        needed = -(-sum(self.ways.values()) * share.numerator // share.denominator)
        for total, ways in self.ways.items():
            needed -= ways
            if needed <= 0:
                return total
        return max(self.ways)


# Used on the event loop alone, and bounded by the number of totals held.
_plain = LRUCache[object, Chances | None](20_000, lambda chances: 50 + (len(chances.ways) if chances else 0))


def plain_chances(expression: Expression) -> Chances | None:
    """The chances of a few dice added up. Every failed check asks, so this spares it the worker."""
    if expression.parts:
        return None
    key = expression.text, expression.names
    if key not in _plain:
        _plain[key] = _work_out_plain_sum(expression)
    return _plain[key]


def _work_out_plain_sum(expression: Expression) -> Chances | None:
    tree = expression.tree
    tree = tree if isinstance(tree, Sum) else Sum(0, ((1, tree),))
    ways = {tree.constant: 1}
    work = 0
    for sign, part in tree.parts:
        each = _independent(expression.terms[part.term]) if isinstance(part, Slot) else None
        if each is None:
            return None
        for values in each:
            if (work := work + len(ways) * len(values)) > _PLAIN_WORK:
                return None
            before, ways = ways, {}
            for total, count in before.items():
                for value, times in values.items():
                    ways[total + sign * value] = ways.get(total + sign * value, 0) + count * times
    return Chances(dict(sorted(ways.items())))


def _independent(dice: Dice) -> list[Counter[int]] | None:
    """The parts that a term is the sum of, each with the ways to its values: its dice, or itself whole."""
    if dice.reroll or dice.explode or dice.count is not None or len(dice.faces) > _PLAIN_WORK:
        return None
    if not (dice.selections or dice.tens):
        return [Counter(dice.worth(dice.clamp(face)) for face in dice.faces)] * dice.number
    sides = [len(dice.faces)] * dice.number + [10] * abs(dice.tens)
    if math.prod(sides) > _MOST_THROWS:
        return None
    alone = Expression(dice.text, Slot(0), (dice,), (), 1, None, "", (), ())
    throws = product(*(range(1, each + 1) for each in sides))
    return [Counter(roll(alone, scripted(faces)).totals[0] for faces in throws)]


class Bar(NamedTuple):
    """One bar of the odds chart, for the totals from `start` up to the next bar's."""

    start: int
    chance: float
    success: float  # the part of `chance` that meets the target


class Summary(NamedTuple):
    """The figures and the chart that /odds shows, small enough to send between processes."""

    mean: Fraction
    lowest: int
    highest: int
    quartiles: tuple[int, int]
    success: Fraction | None
    cut_off: Fraction
    step: int  # totals to a bar
    bars: list[Bar]
    open_ends: tuple[bool, bool] = (False, False)


def summarise(chances: Chances, target: Target | None) -> Summary:
    """Reduces a distribution to its main figures and the bars of a chart."""
    lowest, highest = min(chances.ways), max(chances.ways)
    first, last = lowest, highest
    if last - first >= _MOST_BARS or chances.cut_off:  # long thin tails would squeeze the rest out of sight
        first, last = chances.percentile(_TAIL), chances.percentile(1 - _TAIL)
    unit = math.gcd(*(total - first for total in chances.ways)) or 1  # 10, for 1d10x10
    step = unit * -(-((last - first) // unit + 1) // _MOST_BARS)
    bars = [[0, 0] for _ in range(first, last + 1, step)]
    for total, ways in chances.ways.items():
        if 0 <= (place := (total - first) // step) < len(bars):
            bars[place][0] += ways
            bars[place][1] += ways if target and target.met_by(total) else 0
    whole = sum(chances.ways.values())
    return Summary(
        chances.mean,
        lowest,
        highest,
        (chances.percentile(Fraction(1, 4)), chances.percentile(Fraction(3, 4))),
        chances.of(target) if target else None,
        chances.cut_off,
        1 if step == unit else step,
        [Bar(first + place * step, ways / whole, hits / whole) for place, (ways, hits) in enumerate(bars)],
        chances.open_ends,
    )
