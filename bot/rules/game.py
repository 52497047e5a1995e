"""A game, as its file describes it. docs/game-files.md explains every setting."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag, field_validator

from bot.rules import judging, limits
from bot.rules.value import Value

HP = "HP"
SIZE = "Size"
CASTING = "Casting Attribute"
INITIATIVE = "Initiative"
LEVEL = "Level"
COMMON_STORY = {"Description": "", "Contacts": "", "Spells": "Spells known", "Notes": ""}

Method = Literal["in-order", "assign", "array", "point-buy", "manual"]
ROLLED_METHODS: tuple[Method, ...] = ("in-order", "assign")
Kind = Literal["trump", "fault", "power"]
KINDS: tuple[Kind, ...] = ("trump", "fault", "power")
RollAgain = Literal["unfit", "free", "never"]
FateRerolls = Literal["one", "unlimited"]

# The lengths keep every list within one Discord menu and every sheet within its pages.
Label = Annotated[str, Field(min_length=1, max_length=32, pattern=r"^\p{L}[^:;,=]*$")]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Number = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT, strict=True)]
Count = Annotated[int, Field(ge=0, le=limits.AMOUNT, strict=True)]
Positive = Annotated[int, Field(ge=1, le=limits.AMOUNT, strict=True)]
Score = Annotated[int, Field(ge=-999, le=999, strict=True)]
Few = Annotated[int, Field(ge=0, le=20, strict=True)]
Dice = Annotated[str, Field(min_length=1, max_length=40)]
_CheckDice = Annotated[str, Field(pattern=r"^(?:[1-9]|10)?[dD](?:[2-9]|[1-9][0-9]{1,2}|1000|[fF])$")]
# With no sign that Discord would act on, as these go into many messages.
_Word = Annotated[str, Field(min_length=1, max_length=16, pattern=r"^\p{L}[\p{L}\p{M} '’-]*$")]
AtZero = Literal["unconscious", "down", "dead"]
Bands = Annotated[dict[int, Number], Field(min_length=1, max_length=200)]


def _form(value: object) -> str:
    forms: dict[type, str] = {
        str: "<word>",
        list: "<list>",
        tuple: "<list>",
        dict: "<table>",
        PriceRange: "<table>",
    }
    return forms.get(type(value), "<number>")


def _either(message: str) -> Discriminator:
    return Discriminator(_form, custom_error_type="form", custom_error_message=message)


class PriceRange(Value):
    least: Count = Field(alias="from")
    most: Count = Field(alias="to")


Asked = Annotated[Literal["asked"], Tag("<word>")]
Price = Annotated[
    Annotated[Count, Tag("<number>")]
    | Annotated[tuple[Count, ...], Field(min_length=1, max_length=20), Tag("<list>")]
    | Annotated[PriceRange, Tag("<table>")]
    | Asked,
    _either("give a price"),
]
Addition = Annotated[Annotated[Number, Tag("<number>")] | Asked, _either('give a number or "asked"')]
Limit = Annotated[
    Annotated[Positive, Tag("<number>")] | Annotated[Literal["none"], Tag("<word>")],
    _either('give a number or "none"'),
]


class Term(Value):
    """`factor` times a stat, or times 1 if there is no stat."""

    stat: Label | None = None
    factor: Number = 1
    score: bool = False  # an attribute's score rather than its modifier
    table: Bands | None = None
    if_has: Name | None = None
    divide: Positive = 1  # last of all, rounding down


def _spell_out(term: Any) -> Any:
    return {"stat": term} if isinstance(term, str) else {"factor": term} if isinstance(term, int) else term


Terms = Annotated[tuple[Annotated[Term, BeforeValidator(_spell_out)], ...], Field(max_length=12)]
_Base = Annotated[Terms, BeforeValidator(lambda base: [base] if isinstance(base, int) else base)]
Rest = Annotated[
    Annotated[Terms, Tag("<list>")] | Annotated[Literal["full"], Tag("<word>")],
    _either('give a list of terms or "full"'),
]


class Attributes(Value):
    names: tuple[Label, ...] = Field(min_length=2, max_length=20)
    lowest: Score
    highest: Score
    average: Score
    out_of_commission: Score | None = None
    groups: dict[Label, tuple[Label, ...]] = Field({}, max_length=10)


_NO_ATTRIBUTES = Attributes.model_construct(names=(), lowest=0, highest=0, average=0)


def _one(plural: str) -> str:
    """“Lessons” loses its s, and “Focus” and “Progress” do not."""
    return re.sub(r"(?<![isou])s$", "", plural)


class Words(Value):
    """What the game calls the three things that every sheet counts."""

    hp: _Word = HP
    fate: _Word = "Fate"
    expoints: _Word = "Expoints"

    @property
    def fate_points(self) -> str:
        """Such as “Fate Points” or “Luck”."""
        return "Fate Points" if self.fate == "Fate" else self.fate

    def so_much_fate(self, number: int) -> str:
        """Such as “1 Fate Point” or “2 Luck”."""
        return f"{number:,} {_one(self.fate_points) if number == 1 else self.fate_points}"

    def so_many_expoints(self, number: int) -> str:
        """Such as “1 Expoint” or “300 XP”."""
        return f"{number:,} {_one(self.expoints) if number == 1 else self.expoints}"

    def pool(self, name: str) -> str:
        """What a pool is shown as."""
        return self.hp if name == HP else name


USUAL_WORDS = Words()


class StatRoll(Value):
    dice: int = Field(ge=1, le=10, strict=True)
    sides: int = Field(ge=2, le=100, strict=True)
    keep: int = Field(ge=1, le=10, strict=True)
    order: tuple[Label, ...] = ()
    again: RollAgain = "unfit"
    times: int = Field(1, ge=1, le=100, strict=True)


class Unfit(Value):
    modifier_sum: Number | None = None
    low_score: Score | None = None
    low_count: Positive = 1
    as_first_rolled: bool = True


class Equalize(Value):
    pairs: tuple[tuple[Label, Label], ...] = Field(min_length=1, max_length=10)
    moves: int = Field(ge=1, le=2, strict=True)


class PointBuy(Value):
    budget: Count
    prices: Bands | None = None
    lowest: Score | None = None
    advised: Score = -999


class Creation(Value):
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


class SkillKind(Value):
    known: tuple[Label, ...] = Field((), max_length=50)
    any_check: bool = False


class Skills(Value):
    highest: int = Field(ge=1, le=limits.RANKS, strict=True)
    of: dict[Label, Annotated[tuple[Label, ...], Field(max_length=10)]] = {}
    kinds: dict[Annotated[Label, Field(max_length=16)], SkillKind] = Field({}, max_length=5)
    names: tuple[Label, ...] = Field((), max_length=50)  # those that go with no attribute
    base: dict[Label, _Base] = Field({}, max_length=50)
    worth: Terms | None = None  # of a rank, if not 1


class Race(Value):
    size: Number = 0
    highest: dict[Label, Score] = {}
    adds: dict[Label, Number] = Field({}, max_length=8)


class Size(Value):
    pounds: float = Field(gt=0)
    feet: float = Field(gt=0)
    like: Label


class PoolRule(Value):
    max: Terms
    floor: Count = 0
    rest: Rest = ()
    each_round: bool = False
    follows_max: bool = True
    at_zero: AtZero = "unconscious"


class Stat(Value):
    sum: Terms
    floor: Number | None = None
    unit: str = Field("", max_length=12)
    shown: bool = True  # on the sheet's first page


def _count_and_sides(dice: str) -> tuple[int, str]:
    count, _, sides = dice.upper().partition("D")
    return int(count or 1), sides


class Checks(Value):
    die: Annotated[int, Field(ge=2, le=1000, strict=True)] | None = None
    dice: _CheckDice | None = None
    ties_succeed: bool = True
    attributes_alone: bool = True
    mark_naturals: bool = False
    size_reminder: tuple[Label, ...] = ()
    edge: bool = False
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
    sum: Terms
    skill_kind: Label | None = Field(None, alias="with")
    ties_succeed: bool | None = None
    dice: _CheckDice | None = None  # with these it is a plain sum, however checks are judged

    @property
    def thrown(self) -> tuple[int, str] | None:
        """As for checks, if it has dice of its own."""
        return _count_and_sides(self.dice) if self.dice else None


class BareHands(Value):
    name: Name = "Bare hands"
    skill: Label | None = None
    harm: Number = 0
    dice: Dice | None = None
    ap: Count = 0


class Damage(Value):
    name: Label = "Damage"
    dice: Dice | None = None  # or else each weapon has its own, and no Harm
    sum: Terms = ()
    ranged_sum: Terms | None = None
    less: Label | None = None
    least: Count = 0
    margin: bool = False  # whether what the attack had to spare is added


class Attack(Value):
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
    critical: Positive | None = None
    foe_hp: Positive | None = None
    damage: Damage = Damage()
    bare_hands: BareHands = BareHands()


class Spells(Value):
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


class Prices(Value):
    attribute: Positive | None = None
    rank: Positive | None = None
    successor_percent: Annotated[int, Field(strict=True, ge=0, le=100)] = 100
    levels: tuple[Annotated[int, Field(ge=1, le=limits.TOTAL, strict=True)], ...] = Field((), max_length=99)


class Entry(Value):
    price: Price = "asked"
    limit: Limit | None = None
    requires: tuple[Name, ...] = Field((), max_length=8)
    adds: dict[Label, Addition] = Field({}, max_length=8)
    caster: bool = False
    casters_only: bool = False


class Abilities(Value):
    power_ranks: Positive = 1
    trumps: dict[Name, Entry] = Field({}, max_length=200)
    faults: dict[Name, Entry] = Field({}, max_length=200)
    powers: dict[Name, Entry] = Field({}, max_length=200)


Form = Annotated[dict[Label, Annotated[str, Field(max_length=100)]], Field(min_length=1, max_length=5)]


class Game(Value):
    format: Literal[1]
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9-]{0,31}$")
    name: Name
    attributes: Attributes = _NO_ATTRIBUTES
    modifiers: Bands | None = None
    creation: Creation
    pools: dict[Label, PoolRule] = Field(max_length=6)
    skills: Skills | None = None
    races: dict[Name, Race] = Field({}, max_length=100)
    sizes: dict[Annotated[int, Field(ge=-99, le=99)], Size] = Field({}, max_length=25)
    stats: dict[Label, Stat] = Field({}, max_length=12)
    checks: Checks | None = None
    rolls: dict[Label, NamedRoll] = Field({}, max_length=25)
    fate: Fate = Fate(start=0, most=0, before=1, after=1)
    expoints: Prices = Prices()
    abilities: Abilities | None = None
    story: dict[Label, Form] = Field({}, max_length=4)
    attack: Attack | None = None
    spells: Spells | None = None
    words: Words = USUAL_WORDS

    @field_validator("pools")
    @classmethod
    def _nobody_starts_unconscious(cls, pools: dict[str, PoolRule]) -> dict[str, PoolRule]:
        return {name: p.but(floor=max(1, p.floor)) if name == HP else p for name, p in pools.items()}

    @cached_property
    def skill_attributes(self) -> dict[str, str]:
        """Each standard skill, with the attribute that it is rolled on; an empty name for none."""
        if not self.skills:
            return {}
        of = {skill: attribute for attribute, skills in self.skills.of.items() for skill in skills}
        return of | {skill: "" for skill in (*self.skills.names, *self.skills.base) if skill not in of}

    @cached_property
    def skill_rolls(self) -> dict[str, NamedRoll]:
        """Each standard skill's check: its attribute, its base and its ranks."""
        base = self.skills.base if self.skills else {}
        return {
            skill: NamedRoll.model_construct(
                sum=(
                    *[Term(stat=attribute or None)] * bool(attribute),
                    *base.get(skill, ()),
                    Term(stat=skill),
                )
            )
            for skill, attribute in self.skill_attributes.items()
        }

    @property
    def way(self) -> judging.Meet:
        """How its checks are judged."""
        return self.checks.way if self.checks else judging.PLAIN

    @property
    def has_expoints(self) -> bool:
        """Whether there is anything to earn them for."""
        return self.sells_anything or bool(self.expoints.levels)

    @property
    def sells_anything(self) -> bool:
        """Whether Expoints can be spent, and do not only add up to levels."""
        return bool(self.expoints.attribute or self.expoints.rank or self.abilities)

    def level(self, earned: int) -> int:
        """The level that so many Expoints reach."""
        return 1 + bisect_right(self.expoints.levels, earned)

    @cached_property
    def skill_kinds(self) -> dict[str, SkillKind]:
        return self.skills.kinds if self.skills else {}

    @cached_property
    def shelves(self) -> dict[Kind, dict[str, Entry]]:
        held = self.abilities or Abilities()
        return {"trump": held.trumps, "fault": held.faults, "power": held.powers}

    @cached_property
    def catalogue(self) -> dict[str, Entry]:
        return {name: entry for shelf in self.shelves.values() for name, entry in shelf.items()}

    @cached_property
    def forms(self) -> dict[str, dict[str, str]]:
        return {**self.story, "Story": COMMON_STORY}

    @cached_property
    def story_fields(self) -> dict[str, str]:
        return {field: prompt for form in self.forms.values() for field, prompt in form.items()}

    @cached_property
    def terms(self) -> dict[str, tuple[Term, ...]]:
        """Every sum in the file, by its place."""
        pools, damage = self.pools.items(), self.attack.damage if self.attack else Damage()
        return {
            "skills.worth": (self.skills.worth or ()) if self.skills else (),
            **{
                f"skills.base.{name}": base
                for name, base in (self.skills.base if self.skills else {}).items()
            },
            "attack.damage.sum": damage.sum,
            "attack.damage.ranged_sum": damage.ranged_sum or (),
            **{f"pools.{name}.max": pool.max for name, pool in pools},
            **{f"pools.{name}.rest": pool.rest for name, pool in pools if pool.rest != "full"},
            **{f"stats.{name}.sum": stat.sum for name, stat in self.stats.items()},
            **{f"rolls.{name}.sum": roll.sum for name, roll in self.rolls.items()},
        }

    def kind_of(self, ability: str) -> Kind | None:
        return next((kind for kind, shelf in self.shelves.items() if ability in shelf), None)

    def highest_score(self, attribute: str, race: str | None) -> int:
        return self.races.get(race or "", _NO_RACE).highest.get(attribute, self.attributes.highest)

    def bonus(self, score: int) -> int:
        """What a score adds to a roll."""
        if not self.modifiers:
            return score
        if score in self.known_bonuses:
            return self.known_bonuses[score]
        bonus = band(self.modifiers, score)
        if self.attributes.lowest <= score <= self.attributes.highest:  # a refused score may be any number
            self.known_bonuses[score] = bonus
        return bonus

    @cached_property
    def known_bonuses(self) -> dict[int, int]:
        return {}


_NO_RACE = Race()


def band(table: dict[int, int], value: int) -> int:
    """The row with the highest key that `value` reaches, or the lowest row."""
    if value in table:
        return table[value]
    return table[max((key for key in table if key <= value), default=min(table))]
