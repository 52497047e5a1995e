"""Which die each face of a stored roll came from. Playing the roll back would tell, but is far slower."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.dice.expression import Dice, Expression
from bot.dice.roll import roll

# Its sides, the faces that re-roll, the faces that explode, and whether it re-rolls only once.
_Die = tuple[int, range, range, bool]
_TENS_DIE: _Die = (10, range(0), range(0), False)


def sides_thrown(expression: Expression, faces: Sequence[int]) -> list[int]:
    """For each of the faces that an expression was rolled with, how many sides its die had."""
    kinds = {len(dice.faces) for dice in expression.terms}
    if len(kinds) == 1 and not any(dice.tens for dice in expression.terms):
        return [*kinds] * len(faces)
    if any(dice.count is not None for dice in expression.terms):
        return _by_playing_back(expression, faces)
    dice_in_order: list[_Die] = []
    for part in expression.parts or (expression,):
        dice_in_order += [*chain.from_iterable(map(_dice_of, part.terms))] * part.repeats
    if len(dice_in_order) == len(faces):  # none was thrown again
        return [die[0] for die in dice_in_order]
    found, remaining = [], iter(faces)
    for (sides, reroll, explode, once), face in zip(dice_in_order, remaining, strict=False):
        found.append(sides)
        may_reroll = True
        while (is_rerolled := may_reroll and face in reroll) or face in explode:
            found.append(sides)
            face, may_reroll = next(remaining), not (is_rerolled and once)
    return found


def _dice_of(term: Dice) -> list[_Die]:
    """A term's dice, before any re-roll or explosion."""
    reroll, explode = term.reroll, term.explode
    if term.faces.start < 0:  # a Fudge die's faces are stored as 1 to 3
        reroll, explode = (range(each.start + 2, each.stop + 2) for each in (reroll, explode))
    return [(len(term.faces), reroll, explode, term.reroll_once)] * term.number + [_TENS_DIE] * abs(term.tens)


def _by_playing_back(expression: Expression, faces: Sequence[int]) -> list[int]:
    """Where dice decide how many others are thrown, their totals are needed."""
    remaining, found = iter(faces), []

    def source(sides: int) -> Iterator[int]:
        for face in remaining:
            found.append(sides)
            yield face

    roll(expression, source)
    return found
