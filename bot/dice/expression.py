"""What a parsed expression is made of, and its limits.

The parts are cached and shared, so never change one. They are not frozen only because that slows parsing."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.language import tr
from bot.refusal import Refusal

# The version of the notation. A stored text is read in the version that it was typed in, so any change to
# how an accepted text is read needs a new one. 2 added rules in words, lists and several rolls; 3 added East
# Asian signs and other languages' words for advantage, and looks at letters that are no word.
READING = 3

MAX_LENGTH = 500
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_DIGITS = 9
MAX_REPEATS = 20
MAX_BRACKETS = 20
MAX_ROLLS = 10  # in one message
MAX_TENS = 9  # bonus or penalty dice
# Keeps twenty totals within one message, however much is multiplied.
MAX_PRODUCT_DIGITS = 60
PRODUCT_CEILING = 10**MAX_PRODUCT_DIGITS

TOO_MANY_DICE = tr(
    "The limit is {most:,} dice a command, counting repeats, re-rolls and explosions.", most=MAX_DICE
)
TOO_LARGE = tr("That multiplies out past the limit of {most} digits.", most=MAX_PRODUCT_DIGITS)

# Asked only when an expression holds a name, as most do not.
Names = Callable[[], Mapping[str, int]]

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}


class Mistake(Refusal):
    """A refusal that can point at its place in what was typed, and say what may have been `meant`."""

    def __init__(self, hint: str, text: str, at: int, meant: tuple[str, ...] = ()) -> None:
        super().__init__(hint)
        self.text = text
        self.at = at
        self.meant = meant


class Target(NamedTuple):
    """What a total is compared with, such as `>= 15`."""

    sign: str
    number: int

    def met_by(self, total: int) -> bool:
        """Whether this total is a success."""
        return bool(_COMPARISONS[self.sign](total, self.number))

    def __str__(self) -> str:
        return f"{self.sign} {self.number}"


Selections = tuple[tuple[str, int], ...]  # each kh, kl, dh or dl, and its count


def kept(selections: Selections, thrown: int) -> tuple[int, int]:
    """The slice that survives every keep and drop, of `thrown` values sorted from low to high."""
    low, high = 0, thrown
    for rule, count in selections:
        if count >= high - low:
            high = high if rule[0] == "k" else low
        elif rule == "kh":
            low = high - count
        elif rule == "kl":
            high = low + count
        elif rule == "dl":
            low += count
        else:
            high -= count
    return low, high


@dataclass(slots=True)
class Dice:
    """One dice term. Its rules act in the order of these fields."""

    text: str
    number: int
    faces: range
    has_rules: bool = False
    reroll: range = range(0)
    reroll_once: bool = False
    explode: range = range(0)
    compound: bool = False
    floor: int | None = None
    ceiling: int | None = None
    selections: Selections = ()
    success: int | None = None
    counts_under: bool = False  # whether a success is at or under that face
    failure: int | None = None
    double: int | None = None
    order: int = 0  # 1 to show the dice from low to high, -1 from high to low
    tens: int = 0  # more tens dice on a d100: so many bonus dice, or if negative, penalty dice
    count: "Node | None" = None  # in place of `number`, if other dice decide it

    def worth(self, value: int) -> int:
        """What a die that is kept adds: its value, or its successes."""
        if self.success is None:
            return value
        if self.counts_under:
            return int(value <= self.success)
        if value >= self.success:
            return 2 if self.double is not None and value >= self.double else 1
        return -1 if self.failure is not None and value <= self.failure else 0

    def clamp(self, value: int) -> int:
        """What a die counts as, once raised to the term's minimum or lowered to its maximum."""
        if self.floor is not None and value < self.floor:
            return self.floor
        if self.ceiling is not None and value > self.ceiling:
            return self.ceiling
        return value

    def kept(self, thrown: int) -> tuple[int, int]:
        """The slice that survives every keep and drop, of `thrown` dice sorted from low to high."""
        return kept(self.selections, thrown)


@dataclass(slots=True)
class Slot:
    """Stands for the value of one of the expression's dice terms."""

    term: int


@dataclass(slots=True)
class Sum:
    """A number, and the parts with dice in them that are added to it or taken from it."""

    constant: int
    parts: tuple[tuple[int, "Node"], ...]  # each with its sign, 1 or -1


@dataclass(slots=True)
class Product:
    """A value that is multiplied or divided by others, from left to right, rounding down."""

    first: "Node"
    steps: tuple[tuple[bool, "Node"], ...]  # each with whether it divides


@dataclass(slots=True)
class Choice:
    """Whole rolls, of which some are kept and added up."""

    members: tuple[tuple["Node", range], ...]  # each with the dice terms that are in it
    low: int
    high: int


# Arithmetic without dice is worked out while parsing, so it is a plain int here.
Node = int | Slot | Sum | Product | Choice


@dataclass(slots=True)
class Expression:
    """A parsed roll: all that is needed to throw it, show it or work out its odds."""

    text: str  # as understood, without the comment; it parses back to the same roll
    tree: Node
    terms: tuple[Dice, ...]
    pieces: tuple[str, ...]  # the sum as shown, cut after each dice term
    repeats: int
    target: Target | None
    comment: str
    hints: tuple[str, ...]
    names: tuple[tuple[str, int], ...]  # those it uses, with their values
    # Several rolls in a message. The whole then has their text, terms, hints and names, and as its `repeats`
    # the number of their totals.
    parts: tuple["Expression", ...] = ()
    plus: int | None = None  # if it is one term without rules, once, and this number: most rolls are

    @property
    def each(self) -> list["Expression"]:
        """For every total, the roll that it is the total of."""
        return [part for part in self.parts or (self,) for _ in range(part.repeats)]
