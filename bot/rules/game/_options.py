"""The parts of a game file that add a rule of play: conditions, concentration, rests, dying and learning."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from bot.rules import limits
from bot.rules.game._values import Count, Dice, Label, Name, Positive, Prose, Rest, Terms
from bot.rules.value import Value

_Tally = Annotated[int, Field(ge=1, le=10, strict=True)]


class Condition(Value):
    """An effect that is known by its name."""

    modifies: str = Field("", max_length=limits.REASON)
    includes: tuple[Name, ...] = Field((), max_length=4)
    text: Prose = ""
    posture: bool = False  # whether its bearer can end it at will, as by standing up
    # On a map: what an attack on its bearer has from beyond the next cell, in place of what `modifies` gives;
    # and whether a hit from the next cell is a critical one.
    from_afar: Literal["advantage", "disadvantage"] | None = None
    critical_nearby: bool = False


class Scale(Value):
    """How a map is measured."""

    cell: float = Field(5, ge=0.1, le=1_000)
    unit: str = Field("ft", pattern=r"^[^\W\d_]{1,8}$")
    speed: Label | None = None  # the stat that says how far a fighter moves in a round

    @property
    def cell_length(self) -> Fraction:
        """Exactly as it was written."""
        return Fraction(str(self.cell))


class Concentration(Value):
    """The save that keeps an action going, when its user is hurt."""

    save: Label
    least: Count = 10
    divide: Positive = 2

    def difficulty(self, damage: int) -> int:
        """What the save has to meet after so much damage."""
        return max(self.least, damage // self.divide)


class RestKind(Value):
    """A rest besides the night's."""

    refills: dict[Label, Rest] = Field({}, max_length=6)
    dice: bool = False  # whether the game's rest dice may be spent in it
    longer: bool = False  # than a night, so that it includes one; or else a night includes it


class RestDice(Value):
    """Dice that a character may spend in a rest, to heal."""

    name: Label
    count: Terms
    dice: Dice
    sum: Terms = ()  # added to each
    regained: Positive = 1  # a night gives back their count divided by this, and at least one


class Dying(Value):
    """What a hero rolls at 0 HP."""

    roll: Label
    difficulty: Count | None = None
    successes: _Tally = 3
    failures: _Tally = 3
    revives: Positive | None = None  # the face that gives 1 HP back
    fumble: Positive | None = None  # the face that counts as two failures
    massive: bool = (
        False  # whether a wound kills outright if what is left over at 0 is as much as the maximum
    )
    fails: tuple[Label, ...] = Field((), max_length=8)  # the saves that one who is down can't make
    exposed: bool = False  # whether attacks on one who is down have advantage
    critical_nearby: bool = False  # as for a condition


class Learning(Value):
    """What a character gains from a check."""

    raises: Dice | None = None  # a success marks its skill, which may gain this when the game session ends
    miss: Count = 0  # the Expoints that a failure earns
