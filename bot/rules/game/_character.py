"""The parts of a game file that say what a character is, and how one is made and grows."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from bot.rules import limits
from bot.rules.game._values import (
    Addition,
    AtZero,
    Bands,
    Count,
    Few,
    Label,
    Limit,
    Method,
    Name,
    Number,
    Positive,
    Price,
    Prose,
    Rest,
    RollAgain,
    Score,
    Terms,
)
from bot.rules.value import Value

_Base = Annotated[Terms, BeforeValidator(lambda base: [base] if isinstance(base, int) else base)]


class Attributes(Value):
    """The scores that every character has, and their range."""

    names: tuple[Label, ...] = Field(min_length=2, max_length=20)
    lowest: Score
    highest: Score
    average: Score
    out_of_commission: Score | None = None
    groups: dict[Label, tuple[Label, ...]] = Field({}, max_length=10)


class StatRoll(Value):
    """How a score is rolled in creation."""

    dice: int = Field(ge=1, le=10, strict=True)
    sides: int = Field(ge=2, le=100, strict=True)
    keep: int = Field(ge=1, le=10, strict=True)
    order: tuple[Label, ...] = ()
    again: RollAgain = "unfit"
    times: int = Field(1, ge=1, le=100, strict=True)


class Unfit(Value):
    """When a rolled set of scores is poor enough to be rolled again."""

    modifier_sum: Number | None = None
    low_score: Score | None = None
    low_count: Positive = 1
    as_first_rolled: bool = True


class Equalize(Value):
    """Which rolled scores may be evened out against each other, and how often."""

    pairs: tuple[tuple[Label, Label], ...] = Field(min_length=1, max_length=10)
    moves: int = Field(ge=1, le=2, strict=True)


class PointBuy(Value):
    """The budget for buying scores, and what each costs."""

    budget: Count
    prices: Bands | None = None
    lowest: Score | None = None
    advised: Score = -999


class Creation(Value):
    """The ways of making a character, and what a new one has to spend."""

    methods: tuple[Method, ...] = Field(min_length=1, max_length=5)
    array: tuple[Score, ...] = ()
    roll: StatRoll | None = None
    unfit: Unfit = Unfit()
    equalize: Equalize | None = None
    point_buy: PointBuy | None = None
    idea: Label | None = None
    ranks: Count = 0
    expoints: Count = 0
    expoints_first: bool = True
    unspent_faults: Literal["expoints", "lapse"] = "expoints"
    manual_is_free: bool = False  # whether that method has no budgets, as for copying from paper


class SkillKind(Value):
    """A family of skills that players may name for themselves, such as weapons."""

    known: tuple[Label, ...] = Field((), max_length=50)
    any_check: bool = False
    alone: bool = False  # whether each is a check by itself


class Skills(Value):
    """A game's skills, what each is rolled with, and what a rank is worth."""

    highest: int = Field(ge=1, le=limits.RANKS, strict=True)
    of: dict[Label, Annotated[tuple[Label, ...], Field(max_length=10)]] = {}
    kinds: dict[Annotated[Label, Field(max_length=16)], SkillKind] = Field({}, max_length=5)
    names: tuple[Label, ...] = Field((), max_length=50)  # those that go with no attribute
    base: dict[Label, _Base] = Field({}, max_length=50)
    worth: Terms | None = None  # of a rank, if not 1


class Race(Value):
    """What belonging to a race changes on a sheet."""

    size: Number = 0
    highest: dict[Label, Score] = {}
    adds: dict[Label, Number] = Field({}, max_length=8)
    scores: dict[Label, Score] = Field({}, max_length=20)  # added when creation ends
    increases: Few = 0  # so many other scores rise by 1
    trained: tuple[Label, ...] = Field((), max_length=8)
    features: tuple[Name, ...] = Field((), max_length=12)


class Size(Value):
    """How big a creature of one Size is."""

    pounds: float = Field(gt=0)
    feet: float = Field(gt=0)
    like: Label


class PoolRule(Value):
    """How large a pool such as HP is, and how it refills."""

    max: Terms
    floor: Count = 0
    rest: Rest = ()
    each_round: bool = False
    follows_max: bool = True
    at_zero: AtZero = "unconscious"


class Stat(Value):
    """A number that follows from the rest of the sheet, such as a defence."""

    sum: Terms
    floor: Number | None = None
    unit: str = Field("", max_length=12)
    shown: bool = True  # on the sheet's first page


class Prices(Value):
    """What Expoints buy, and the levels that they reach."""

    attribute: Positive | None = None
    rank: Positive | None = None
    successor_percent: Annotated[int, Field(strict=True, ge=0, le=100)] = 100
    levels: tuple[Annotated[int, Field(ge=1, le=limits.TOTAL, strict=True)], ...] = Field((), max_length=99)


class Entry(Value):
    """A trump, a fault or a power, as the game's catalogue lists it."""

    price: Price = "asked"
    limit: Limit | None = None
    requires: tuple[Name, ...] = Field((), max_length=8)
    adds: dict[Label, Addition] = Field({}, max_length=8)
    caster: bool = False
    casters_only: bool = False
    text: Prose = ""


class Abilities(Value):
    """The catalogue of trumps, faults and powers."""

    power_ranks: Positive = 1
    trumps: dict[Name, Entry] = Field({}, max_length=200)
    faults: dict[Name, Entry] = Field({}, max_length=200)
    powers: dict[Name, Entry] = Field({}, max_length=200)


Form = Annotated[dict[Label, Annotated[str, Field(max_length=100)]], Field(min_length=1, max_length=5)]
