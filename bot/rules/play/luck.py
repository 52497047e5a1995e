"""How a player's dice have fallen, beside fair ones. docs/dice.md explains the measure."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from bot import dice
from bot.rules.play.rolls import Roll

UNUSUAL = 20  # one in so many
_MOST_SIDES = 100
_TILTS = (0.1, 0.2, 0.4, 0.8)  # how far a loaded die's mean may be off, in standard deviations of one throw
_EVENNESS = (1, 8)  # and how little its faces' chances may differ, as the weight of a Dirichlet prior
_STAKE = 0.25  # on each kind of die, so that fair kinds do not drown a loaded one
_RAREST = 10**6


class Die(NamedTuple):
    """How all of a player's dice with the same number of sides have fallen."""

    counts: tuple[int, ...]  # of each face, from 1 up

    @property
    def sides(self) -> int:
        """How many faces it has."""
        return len(self.counts)

    @property
    def thrown(self) -> int:
        """How many times it has been thrown."""
        return sum(self.counts)

    @property
    def mean(self) -> float:
        """The mean of its throws."""
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.thrown

    @property
    def fair_mean(self) -> float:
        """The mean of a fair die's."""
        return (self.sides + 1) / 2


class Luck(NamedTuple):
    """A player's dice, and how unusual they are."""

    dice: list[Die]  # the most thrown first
    rarity: int  # fair dice look this loaded, or more so, at most once in so many times
    oddest: Die | None  # the kind that has most to do with that
    leaning: int = 0  # 1 if that kind is odd for being high, -1 for being low, and 0 for being uneven


def faces_of(roll: Roll) -> list[tuple[int, int]]:
    """Each die's sides and face, as first thrown: it is bad rolls that Fate replaces."""
    return list(_paired_with_sides(roll))


def _paired_with_sides(roll: Roll) -> Iterable[tuple[int, int]]:
    faces = roll.first_faces if roll.rerolls or roll.pushed else roll.faces
    return zip(dice.sides_thrown(roll.expression, faces), faces, strict=False) if faces else ()


def judged_rolls(rolls: Iterable[Roll]) -> Luck:
    """`judge_faces`, on all the faces of these rolls."""
    return judge_faces(chain.from_iterable(map(_paired_with_sides, rolls)))


def judge_faces(faces: Iterable[tuple[int, int]]) -> Luck:
    """Counts the faces, and weighs how much better loaded dice would explain them than fair ones."""
    by_sides = defaultdict[int, Counter[int]](Counter)
    for (sides, face), count in Counter(faces).items():
        if 2 <= sides <= _MOST_SIDES:
            by_sides[sides][face] = count
    kinds = [Die(tuple(seen[face] for face in range(1, sides + 1))) for sides, seen in by_sides.items()]
    kinds.sort(key=lambda die: (-die.thrown, die.sides))
    if not kinds:
        return Luck([], 1, None)
    weights = {die: _log_mean([_tilted(die, 1), _tilted(die, -1), _uneven(die)]) for die in kinds}
    staked = sum(
        _log_mean([math.log(2 * (1 - _STAKE)), math.log(2 * _STAKE) + each]) for each in weights.values()
    )
    oddest = max(kinds, key=weights.__getitem__)
    rarity = max(1, min(_RAREST, math.floor(math.exp(min(staked, math.log(_RAREST) + 1)))))
    return Luck(kinds, rarity, oddest, _leaning(oddest))


def _leaning(die: Die) -> int:
    """By the die's own spread: one that favours both ends strays far from the mean, and leans neither way."""
    off = die.mean - die.fair_mean
    variance = sum(count * (face - die.mean) ** 2 for face, count in enumerate(die.counts, 1)) / die.thrown
    if abs(off) * math.sqrt(die.thrown) <= 3 * math.sqrt(variance):
        return 0
    return 1 if off > 0 else -1


def _log_mean(logs: Iterable[float]) -> float:
    logs = list(logs)
    top = max(logs)
    return top + math.log(sum(math.exp(each - top) for each in logs) / len(logs))


def _tilted(die: Die, sign: int) -> float:
    """The log of the likelihood ratio for dice that lean high, or low."""
    deviation = math.sqrt((die.sides**2 - 1) / 12)

    def ratio(tilt: float) -> float:
        scale = _log_mean(tilt * (face - die.fair_mean) for face in range(1, die.sides + 1))
        return die.thrown * (tilt * (die.mean - die.fair_mean) - scale)

    return _log_mean(ratio(sign * tilt / deviation) for tilt in _TILTS)


def _uneven(die: Die) -> float:
    """The same, for dice that favour any faces at all."""

    def ratio(weight: int) -> float:
        whole = math.lgamma(weight * die.sides) - math.lgamma(weight * die.sides + die.thrown)
        faces = sum(math.lgamma(weight + count) - math.lgamma(weight) for count in die.counts)
        return whole + faces + die.thrown * math.log(die.sides)

    return _log_mean(map(ratio, _EVENNESS))
