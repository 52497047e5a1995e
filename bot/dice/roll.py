"""Rolling a parsed expression."""

from collections.abc import Collection, Iterator
from itertools import islice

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
from bot.dice.source import Source, system_faces
from bot.language import tr
from bot.refusal import Refusal


class Throw:
    """What became of one dice term. Dice are known by their place in `values`."""

    # Most throws need none of these, so they cost nothing until they are set.
    earlier: dict[int, list[int]] | None = None  # what a die showed before a re-roll or a clamp
    exploded: Collection[int] = ()
    dropped: Collection[int] = ()
    botched = False  # it has a failure, and no success

    def __init__(self, values: list[int]) -> None:
        self.values = values
        self.total = sum(values)


class Outcome:
    """One total, and one throw for each dice term, per repeat."""

    __slots__ = ("expression", "throws", "totals")

    def __init__(self, expression: Expression, totals: list[int], throws: list[list[Throw]]) -> None:
        self.expression = expression
        self.totals = totals
        self.throws = throws


def roll(expression: Expression, source: Source = system_faces) -> Outcome:
    """Throws the dice, and works out each total."""
    if expression.plus is not None:
        dice = expression.terms[0]
        faces = source(dice.faces.stop - 1)
        throw = Throw([next(faces)] if dice.number == 1 else [*islice(faces, dice.number)])
        return Outcome(expression, [throw.total + expression.plus], [[throw]])
    streams: dict[int, Iterator[int]] = {}
    totals, repeats = [], []
    budget = MAX_DICE
    for each in expression.each if expression.repeats > 1 else (expression,):
        throws: list[Throw] = []
        for dice in each.terms:
            sides, number = len(dice.faces), dice.number
            faces = streams.get(sides) or streams.setdefault(sides, source(sides))
            if dice.faces.start < 0:
                faces = (face - 2 for face in faces)
            if dice.count is not None and (number := max(0, _evaluate(dice.count, throws))) > budget:
                raise Refusal(tr("That count came to too many. {most}", most=TOO_MANY_DICE))
            if dice.reroll or dice.explode:
                throw, budget = _reroll_and_explode(dice, number, faces, budget)
            elif dice.tens:
                throw = _with_tens(dice, next(faces), source(10))
                budget -= len(throw.values)
            else:
                throw = Throw([next(faces)] if number == 1 else [*islice(faces, number)])
                budget -= number
            if budget < 0:
                raise Refusal(tr("Those dice kept coming. {most}", most=TOO_MANY_DICE))
            if dice.has_rules and not dice.tens:
                _apply_rules(dice, throw)
            throws.append(throw)
        totals.append(_evaluate(each.tree, throws))
        repeats.append(throws)
    return Outcome(expression, totals, repeats)


def _with_tens(dice: Dice, face: int, tens: Iterator[int]) -> Throw:
    """Each tens die is read with the one units die, and 00 with 0 is 100. Low is good."""
    throw = Throw([face, *((ten % 10 * 10 + face % 10) or 100 for ten in islice(tens, abs(dice.tens)))])
    throw.total = min(throw.values) if dice.tens > 0 else max(throw.values)
    throw.dropped = set(range(len(throw.values))) - {throw.values.index(throw.total)}
    return throw


def _reroll_and_explode(dice: Dice, number: int, faces: Iterator[int], budget: int) -> tuple[Throw, int]:
    """Throws dice that may call for more. A die that an explosion adds is re-rolled like any other."""
    values: list[int] = []
    earlier: dict[int, list[int]] = {}
    exploded = set()
    reroll, explode = dice.reroll, dice.explode
    waiting, carried, may_reroll = number, 0, True
    while waiting and budget >= 0:
        face = next(faces)
        budget -= 1
        if may_reroll and face in reroll:
            earlier.setdefault(len(values), []).append(face)
            may_reroll = not dice.reroll_once
            continue
        may_reroll = True
        if face not in explode:
            values.append(carried + face)
            waiting, carried = waiting - 1, 0
            continue
        exploded.add(len(values))
        if dice.compound:
            carried += face
        else:
            values.append(face)
    throw = Throw(values)
    throw.earlier, throw.exploded = earlier, exploded
    return throw, budget


def _apply_rules(dice: Dice, throw: Throw) -> None:
    values = throw.values
    if dice.floor is not None or dice.ceiling is not None:
        throw.earlier = throw.earlier or {}
        for place, value in enumerate(values):
            if (clamped := dice.clamp(value)) != value:
                throw.earlier.setdefault(place, []).append(value)
                values[place] = clamped
    if dice.selections:
        low, high = dice.kept(len(values))
        if high - low < len(values):
            order = sorted(range(len(values)), key=values.__getitem__)
            throw.dropped = order[:low] + order[high:]
            values = sorted(values)[low:high]
    if dice.success is None:
        throw.total = sum(values)
    elif dice.failure is None and dice.double is None:
        throw.total = sum(map(dice.success.__ge__ if dice.counts_under else dice.success.__le__, values))
    else:
        worths = [*map(dice.worth, values)]
        throw.total, throw.botched = sum(worths), -1 in worths and max(worths) <= 0


def _evaluate(node: Node, throws: list[Throw]) -> int:
    if type(node) is Sum:
        total = node.constant
        for sign, part in node.parts:
            total += sign * (throws[part.term].total if type(part) is Slot else _evaluate(part, throws))
        return total
    if type(node) is Slot:
        return throws[node.term].total
    if type(node) is Product:
        total = _evaluate(node.first, throws)
        for divides, step in node.steps:
            value = step if type(step) is int else _evaluate(step, throws)
            if not divides:
                total *= value
            elif value:
                total //= value
            else:
                raise Refusal(tr("The dice after the / came to zero, and nothing can be divided by zero."))
        if abs(total) >= PRODUCT_CEILING:
            raise Refusal(TOO_LARGE)
        return total
    if type(node) is Choice:
        return _choose(node, throws)
    assert isinstance(node, int)
    return node


def _choose(choice: Choice, throws: list[Throw]) -> int:
    totals = [_evaluate(node, throws) for node, _ in choice.members]
    order = sorted(range(len(totals)), key=totals.__getitem__)
    for place in order[: choice.low] + order[choice.high :]:
        for term in choice.members[place][1]:
            throws[term].dropped, throws[term].botched = range(len(throws[term].values)), False
    return sum(sorted(totals)[choice.low : choice.high])
