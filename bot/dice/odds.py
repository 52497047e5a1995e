"""Exact odds of any expression. This can take very long: call it through `bot.dice.worker`."""

import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from icepool import Die, Pool

from bot.dice.chances import EXPLOSION_DEPTH, Chances
from bot.dice.expression import (
    MAX_DICE,
    PRODUCT_CEILING,
    TOO_LARGE,
    TOO_MANY_DICE,
    Choice,
    Dice,
    Expression,
    Node,
    Product,
    Slot,
    Sum,
)
from bot.language import tr
from bot.refusal import Refusal

_Span = tuple[float, float]


def odds(expression: Expression, depth: int = EXPLOSION_DEPTH) -> Chances:
    """The chances of one total; repeats are all alike."""
    if expression.parts:
        raise Refusal(tr("Each of several rolls has its own odds. Ask for one at a time."))
    terms: list[Die[int]] = []
    within_depth = Fraction(1)
    for dice in expression.terms:
        counts = Die([dice.number]) if dice.count is None else _distribution(dice.count, terms).clip(0, None)
        if counts.max_outcome() > MAX_DICE:
            raise Refusal(tr("That count can come to too many. {most}", most=TOO_MANY_DICE))
        each = [_term(replace(dice, number=number), depth) for number in counts]
        terms.append(each[0] if len(each) == 1 else Die(each, times=counts.quantities()))
        if dice.explode:
            one = 1 - _explosion_chance(dice) ** (depth + 1)
            within_depth *= sum(one**number * ways for number, ways in counts.items()) / Fraction(
                counts.denominator()
            )
    totals = _distribution(expression.tree, terms)
    ways = {total: count for total, count in totals.items() if count}
    return Chances(ways, 1 - within_depth, _open_ends(expression) if within_depth < 1 else (False, False))


def _open_ends(expression: Expression) -> tuple[bool, bool]:
    """Whether explosions can take a total down without end, and up."""
    spans: list[_Span] = []
    for dice in expression.terms:
        number = (dice.number,) * 2 if dice.count is None else _span(dice.count, spans)
        spans.append(_span_of(dice, max(0, number[1])))
    low, high = _span(expression.tree, spans)
    return low == -math.inf, high == math.inf


def _span_of(dice: Dice, most: float) -> _Span:
    """Rough bounds of one term. Only the faces that explode can make a bound infinite."""
    worths = [_worth(dice, face) for face in (dice.faces[0], dice.faces[-1])]
    low, high = _product((min(1, most), most), (min(worths), max(worths)))
    is_capped = dice.success is not None or dice.ceiling is not None
    is_endless = not (is_capped if dice.compound else any(rule[0] == "k" for rule, _ in dice.selections))
    again = (
        [_worth(dice, face) for face in (dice.explode[0], dice.explode[-1])]
        if dice.explode and is_endless
        else [0]
    )
    return -math.inf if min(again) < 0 else low, math.inf if max(again) > 0 else high


def _product(first: _Span, second: _Span) -> _Span:
    corners = [a * b if a and b else 0 for a in first for b in second]
    return min(corners), max(corners)


def _span(node: Node, terms: list[_Span]) -> _Span:
    """Rough bounds, which are right about their signs and about being infinite."""
    if isinstance(node, Slot):
        return terms[node.term]
    if isinstance(node, Sum):
        parts = [_product((sign, sign), _span(part, terms)) for sign, part in node.parts]
        return node.constant + sum(low for low, _ in parts), node.constant + sum(high for _, high in parts)
    if isinstance(node, Product):
        span = _span(node.first, terms)
        for divides, step in node.steps:
            low, high = _span(step, terms)
            span = _product(span, (math.copysign(1, low), math.copysign(1, high)) if divides else (low, high))
        return span
    if isinstance(node, Choice):
        lows, highs = zip(*(_span(member, terms) for member, _ in node.members), strict=True)
        return sum(sorted(lows)[node.low : node.high]), sum(sorted(highs)[node.low : node.high])
    return node, node


def _distribution(node: Node, terms: list[Die[int]]) -> Die[int]:
    if isinstance(node, Slot):
        return terms[node.term]
    if isinstance(node, Sum):
        total = Die([node.constant])
        for sign, part in node.parts:
            total += _distribution(part, terms) * sign
        return total
    if isinstance(node, Product):
        total = _distribution(node.first, terms)
        for divides, step in node.steps:
            other = _distribution(step, terms)
            if divides and other.quantity(0):
                raise Refusal(
                    tr("The dice after the / can come to zero, and nothing can be divided by zero.")
                )
            total = total // other if divides else total * other
        if max(-total.min_outcome(), total.max_outcome()) >= PRODUCT_CEILING:
            raise Refusal(TOO_LARGE)
        return total
    if isinstance(node, Choice):
        return Pool([_distribution(member, terms) for member, _ in node.members])[node.low : node.high].sum()
    return Die([node])


def _sum_of_dice(number: int, die: Die[int]) -> Die[int]:
    """The sum of so many dice, by doubling, as icepool's own way recurses once for each die."""
    if number <= 1:
        return die if number else Die([0])
    half = _sum_of_dice(number // 2, die)
    return half + half + die if number % 2 else half + half


def _with_tens(dice: Dice) -> Die[int]:
    def given(units: int) -> Die[int]:
        read = Die([(ten * 10 + units) or 100 for ten in range(10)])
        return read.lowest(abs(dice.tens) + 1) if dice.tens > 0 else read.highest(abs(dice.tens) + 1)

    return Die([given(units) for units in range(10)])


def _after_rerolls(dice: Dice) -> Die[int]:
    if not dice.reroll_once:
        return Die([face for face in dice.faces if face not in dice.reroll])
    sides, again = len(dice.faces), len(dice.reroll)
    return Die({face: again + (0 if face in dice.reroll else sides) for face in dice.faces})


def _explosion_chance(dice: Dice) -> Fraction:
    die = _after_rerolls(dice)
    return Fraction(sum(ways for face, ways in die.items() if face in dice.explode), die.denominator())


def _term(dice: Dice, depth: int) -> Die[int]:
    if not dice.number:
        return Die([0])
    if dice.tens:
        return _with_tens(dice)
    die = _after_rerolls(dice)
    explodes = bool(dice.explode and _explosion_chance(dice))
    if explodes and not dice.compound:
        if dice.selections:
            return _exploding_pool(dice, die, depth)
        return _sum_of_dice(dice.number, _chain(dice, die, depth, each=True))
    if explodes:
        die = _chain(dice, die, depth, each=False)
    return _pool_total(dice, [(die, dice.number)])


def _worth(dice: Dice, value: int) -> int:
    return dice.worth(dice.clamp(value))


def _chain(dice: Dice, die: Die[int], depth: int, *, each: bool) -> Die[int]:
    """One die and its explosions added up. With `each`, every die is clamped and counted on its own."""
    worth = {face: _worth(dice, face) if each else face for face in die}
    chain: Die[int] = die.map(worth)
    for _ in range(depth):
        chain = die.map(
            {face: chain + value if face in dice.explode else value for face, value in worth.items()}
        )
    return chain


def _pool_total(dice: Dice, groups: list[tuple[Die[int], int]]) -> Die[int]:
    # Clamping and counting never shuffle dice, so they can be done before keeping and dropping.
    scored = [(die.map({face: _worth(dice, face) for face in die}), count) for die, count in groups]
    if not dice.selections:
        ((die, count),) = scored
        return _sum_of_dice(count, die)
    thrown = sum(count for _, count in groups)
    low, high = dice.kept(thrown)
    if low == high:
        return Die([0])
    if dice.counts_under:  # which turns their order around
        low, high = thrown - high, thrown - low
    total: Die[int] = Pool([die for die, count in scored for _ in range(count)])[low:high].sum()
    return total


def _exploding_pool(dice: Dice, die: Die[int], depth: int) -> Die[int]:
    """Explosions change how many dice there are to keep from. Once it is known how many dice showed an
    exploding face and how many did not, they are an ordinary pool of two kinds of die."""
    hot = Die({face: ways for face, ways in die.items() if face in dice.explode})
    cold = Die({face: ways for face, ways in die.items() if face not in dice.explode})
    hits, misses, either = hot.denominator(), cold.denominator(), die.denominator()
    chain = {(run, 1): hits**run * misses * either ** (depth - run) for run in range(depth + 1)}
    chain[depth + 1, 0] = hits ** (depth + 1)

    mixes = Counter({(0, 0): 1})
    for _ in range(dice.number):
        before, mixes = mixes, Counter()
        for (hots, colds), ways in before.items():
            for (more_hots, more_colds), more_ways in chain.items():
                mixes[hots + more_hots, colds + more_colds] += ways * more_ways
    pools = [_pool_total(dice, [(hot, hots), (cold, colds)]) for hots, colds in mixes]
    return Die(pools, times=list(mixes.values()))
