"""The parts of a game file that say how it is played: checks, attacks, spells and Fate."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.game import judging
from bot.rules.game._values import (
    Count,
    Dice,
    FateRerolls,
    Few,
    Label,
    Name,
    Number,
    Positive,
    Prose,
    Terms,
)
from bot.rules.value import Value

_CheckDice = Annotated[str, Field(pattern=r"^(?:[1-9]|10)?[dD](?:[2-9]|[1-9][0-9]{1,2}|1000|[fF])$")]


def _count_and_sides(dice: str) -> tuple[int, str]:
    count, _, sides = dice.upper().partition("D")
    return int(count or 1), sides


class Checks(Value):
    """The dice of a check, and how it is judged."""

    die: Annotated[int, Field(ge=2, le=1000, strict=True)] | None = None
    dice: _CheckDice | None = None
    ties_succeed: bool = True
    attributes_alone: bool = True
    mark_naturals: bool = False
    size_reminder: tuple[Label, ...] = ()
    edge: bool = False
    saves: tuple[Label, ...] = Field((), max_length=25)
    push: bool = False
    opposed: dict[Label, Label] = Field({}, max_length=50)  # by check, what the other side rolls
    ladder: judging.Ladder | None = None
    bands: Annotated[judging.Ladder, Field(min_length=2)] | None = None
    under: judging.Under | None = None
    count: judging.Count | None = None

    @cached_property
    def way(self) -> judging.Meet:
        """How a check is judged."""
        if self.bands:
            return judging.Bands(bands=self.bands)
        return (
            self.under or self.count or (judging.Rungs(ladder=self.ladder) if self.ladder else judging.PLAIN)
        )

    @cached_property
    def thrown(self) -> tuple[int, str]:
        """How many dice a check has, and their sides."""
        return _count_and_sides(self.dice or f"d{self.die}")


class NamedRoll(Value):
    """A check that the file defines by its own sum, such as Initiative."""

    sum: Terms
    skill_kind: Label | None = Field(None, alias="with")
    ties_succeed: bool | None = None
    dice: _CheckDice | None = None  # with these it is a plain sum, however checks are judged
    text: Prose = ""
    bands: dict[int, Annotated[str, Field(min_length=1, max_length=300)]] = Field({}, max_length=10)

    @property
    def thrown(self) -> tuple[int, str] | None:
        """As for checks, if it has dice of its own."""
        return _count_and_sides(self.dice) if self.dice else None


class BareHands(Value):
    """What a character attacks with when they wield nothing."""

    name: Name = "Bare hands"
    skill: Label | None = None
    harm: Number = 0
    dice: Dice | None = None
    ap: Count = 0


class Damage(Value):
    """How much a hit takes off."""

    name: Label = "Damage"
    dice: Dice | None = None  # or else each weapon has its own, and no Harm
    sum: Terms = ()
    ranged_sum: Terms | None = None
    less: Label | None = None
    least: Count = 0
    margin: bool = False  # whether what the attack had to spare is added


class Attack(Value):
    """How an attack is rolled, and what it has to beat."""

    name: Label = "Attack"
    roll: Label
    ranged_roll: Label | None = None
    against: Label | None = None
    evade: tuple[Label, ...] = Field((), max_length=4)
    evade_with: Literal["higher", "first"] = "higher"
    parry_ranged: bool = False
    ties_hit: bool = True
    fallen_fight_on: bool = False
    pool: Label | None = None
    armour: tuple[Label, ...] = Field((), max_length=4)
    armour_limits: Label | None = None  # the attribute of which heavier armour lets only so much count
    critical: Positive | None = None
    fumble: Positive | None = None
    foe_hp: Positive | None = None
    damage: Damage = Damage()
    bare_hands: BareHands = BareHands()


class Spells(Value):
    """How a spell is cast, and what it costs."""

    roll: Label
    pool: Label
    per_level: Count = 1
    intensities: int = Field(1, ge=1, le=10, strict=True)
    limited_by_rank: tuple[Name, ...] = Field((), max_length=8)
    levels_add: bool = True
    ap: Count = 0
    resist: Label | None = None
    own_element: bool = True
    damage: Literal["margin", "harm"] = "margin"
    fuel: Count = 0


class Fate(Value):
    """How many Fate Points a character has, and what one buys."""

    start: Few
    most: Few
    before: Count = 0
    after: Count = 0
    rerolls: FateRerolls = "one"
    new_result_stands: bool = True
    bonuses_per_roll: Few = 1
    bonus_survives_reroll: bool = True
    bonuses_waiting: Few = 1
    reroll_scores: bool = True
