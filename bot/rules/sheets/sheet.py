"""A sheet: what was chosen and paid. `stats` derives the rest, and `validity` says what may stand."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from bot.language import tr
from bot.refusal import Refusal
from bot.rules.game import HP, Kind, Method
from bot.rules.sheets.kit import Action, Effect, Spell, Weapon
from bot.rules.value import Value

Condition = Literal["up", "unconscious", "dead"]
Health = Literal["unhurt", "hurt", "badly hurt", "down", "dead"]
# The parts of a sheet that can run to hundreds of kilobytes.
LONG_SECTIONS = ("skills", "abilities", "items", "story", "spells", "actions")


class Tally(Value):
    """How a hero at 0 HP is faring."""

    successes: int = 0
    failures: int = 0
    stable: bool = False


class Pool(Value):
    """Points that are lost and regained, such as HP, or a player's own counter."""

    current: int
    max: int
    adjustment: int = 0  # how far a GM has set the maximum from the derived one
    owed: int | None = None  # in creation, the part of a loss that a lowered maximum has no room to show
    temp: int | None = None  # temporary HP, which are lost first and never healed
    own: Literal["rests", "stays"] | None = None  # a counter of the player's, and whether a rest refills it
    at_zero: Literal["down", "dead"] | None = None  # as the game has it, unless that is “unconscious”
    rest_kind: str | None = None  # the shortest rest that refills a counter, if that is not a night's
    rest_part: int | None = None  # how many that gives back, if not all
    rests_to: int | None = None  # and up to what, once one has: the rest that are gone wait for a night's
    tally: Tally | None = None  # of HP, while they are 0

    @property
    def condition(self) -> Condition:
        """What it means for a character, if this is their HP."""
        return "dead" if self.at_zero == "dead" and not self.current else _condition_at(self.current)

    def moved(self, by: int) -> "Pool":
        """With `by` more, or fewer. What would pass the maximum goes toward what is owed."""
        if by < 0 and self.at_zero:
            by = max(by, -max(0, self.current) - (self.temp or 0))
        if by < 0 and self.temp:
            absorbed = min(self.temp, -by)
            return self.but(current=self.current + by + absorbed, temp=self.temp - absorbed or None)
        spare = max(0, self.current + by - self.max)
        owed = max(0, (self.owed or 0) - spare) or None
        return self.but(current=self.current + by - spare, owed=owed, tally=None if by else self.tally)

    def shielded(self, temp: int) -> "Pool":
        """With the higher of these temporary points and those it has; 0 ends them."""
        return self.but(temp=max(temp, self.temp or 0) if temp else None)

    def set_to(self, current: int) -> "Pool":
        """At `current`, up to the maximum, whatever came before."""
        return self.but(current=min(self.max, current), owed=None, tally=None, rests_to=None)


class Expoints(Value):
    """What a character has earned in all, and how much of that is spent."""

    earned: int = 0
    spent: int = 0

    @property
    def available(self) -> int:
        """What is left to spend."""
        return self.earned - self.spent


class Take(Value):
    """One taking of a trump or fault, or one rank of a power."""

    cost: int
    amount: int | None = None
    typed: bool = False  # the player gave the price or the amount


class Ability(Value):
    """A trump, a fault or a power that a character has, with what each taking cost."""

    kind: Kind
    takes: tuple[Take, ...]
    attribute: str | None = None  # the Casting Attribute, on a power that makes a caster


class Rolled(Value):
    """The dice behind one rolled score."""

    kept: tuple[int, ...]
    dropped: tuple[int, ...] = ()
    rerolls: int = 0
    times: int | None = None

    @property
    def score(self) -> int:
        """What the kept dice come to."""
        return sum(self.kept) * (self.times or 1)


class Equalized(Value):
    """Points that were moved from one score of a tied pair to the other."""

    lowered: str
    raised: str
    points: int


class CreationState(Value):
    """How the character was made."""

    method: Method = "manual"
    finished: bool = True
    set_number: int | None = None
    dice: dict[str, Rolled] = {}
    first_rolled: tuple[int, ...] = ()
    equalized: Equalized | None = None
    allowance: dict[str, int] = {}  # added to each purse, so that a GM's gifts cost the player nothing
    left: dict[str, int] = {}  # in each purse on finishing, given back if creation is reopened
    placed: int | None = None  # while scores wait for an attribute, the position of the first that has none
    recounted: bool | None = None  # the count behind `set_number` began soon after one was erased
    counts_as_first: bool | None = None  # a later set, but the first in its game, or a successor's
    raised: dict[str, int] | None = None  # what the race and the increases have added to the scores so far
    waived: dict[str, int] | None = None  # by choice, how many were made in some other way
    copied: bool | None = None  # typed in from a sheet that was made elsewhere, so that no budget holds


class LeftOut(Refusal, AttributeError):
    """A command on many sheets needs a long section, which was left out when they were loaded."""

    def __init__(self) -> None:
        super().__init__(tr("Those sheets are too long to take all at once. Name them one at a time."))


class Sheet(Value):
    """All that is stored of one character."""

    game: str
    name: str
    attributes: dict[str, int]
    pools: dict[str, Pool] = {}
    fate: int
    bonuses_waiting: int = 0
    waiting_for: str | None = None  # the roll that those wait for, if not the next
    expoints: Expoints = Expoints()
    race: str | None = None
    size: int = 0
    size_typed: bool = False
    classes: dict[str, int] = {}  # the level in each
    first_class: str | None = None
    features: dict[str, int] = {}  # 1 for each that was chosen or typed in; classes and races imply the rest
    increases: dict[str, int] = {}  # by attribute, the points that were chosen for it
    worth: int | None = None  # of a foe, the Expoints for defeating it
    space: int | None = None  # how many cells wide they are on a map, if that is not what their Size says
    skills: dict[str, int] = {}
    skill_points: dict[str, int] = {}  # besides the ranks, for a figure that ranks miss
    abilities: dict[str, Ability] = {}
    items: dict[str, int] = {}
    weapons: dict[str, Weapon] = {}
    wielded: str | None = None
    armours: dict[str, int] = {}
    worn: str | None = None
    shield: str | None = None  # one of the armours, which counts beside the one that is worn
    armour_limits: dict[str, int] = {}  # by armour, how much of the game's attribute counts; with 0, none
    spells: dict[str, Spell] = {}
    actions: dict[str, Action] = {}
    used: dict[str, int] = {}  # by action, how many of its uses are gone
    effects: dict[str, Effect] = {}
    rest_dice_spent: int | None = None
    marks: dict[str, int] = {}  # 1 for each skill that has succeeded since it could last be raised
    adjustments: dict[str, int] = {}  # how far a GM has set each stat from the derived one
    story: dict[str, str] = {}
    portrait: str | None = None
    creation: CreationState = CreationState()
    # The rest describe the sheet's standing on its server, and are not exported.
    imported: bool = False
    approved: bool = True
    moved: bool | None = None  # brought from another campaign, by someone who is no GM of this one
    retired: bool | None = None
    succeeded: bool | None = None  # has passed its Expoints on

    @property
    def hp(self) -> Pool:
        """The pool that decides whether the character is up."""
        return self.pools[HP]

    @property
    def condition(self) -> Condition:
        """Whether the character is up, unconscious or dead."""
        return self.hp.condition

    def making(self, **changes: object) -> "Sheet":
        """A copy with these fields of `creation` changed."""
        return self.but(creation=self.creation.but(**changes))

    @property
    def left_out(self) -> list[str]:
        """The long sections that were not loaded. Reading one raises `LeftOut`."""
        return [section for section in LONG_SECTIONS if section not in self.__dict__]

    if not TYPE_CHECKING:  # or mypy would take any misspelled field for a real one

        def __getattr__(self, name: str) -> object:
            if name in LONG_SECTIONS:
                raise LeftOut
            return super().__getattr__(name)

    def without(self, sections: Iterable[str]) -> "Sheet":
        """A copy with these sections left out."""
        copy = self.but()
        for section in sections:
            del copy.__dict__[section]
        return copy


def _condition_at(hp: int) -> Condition:
    """What this much HP means for a character."""
    if hp == 0:
        return "unconscious"
    return "up" if hp > 0 else "dead"


def health_of(sheet: Sheet) -> Health:
    """All that the table is told of a foe's HP."""
    if sheet.condition != "up":
        return "dead" if sheet.condition == "dead" else "down"
    if sheet.hp.current == sheet.hp.max:
        return "unhurt"
    return "hurt" if 2 * sheet.hp.current > sheet.hp.max else "badly hurt"


def require_in_play(sheet: Sheet) -> None:
    """Refuses whatever a retired character would do, or have done to them."""
    if sheet.retired:
        raise Refusal(
            tr(
                "{name} has retired, and no longer plays. "
                "A GM can /undo that, by its number in /sheet history.",
                name=sheet.name,
            )
        )


def require_alive(sheet: Sheet) -> None:
    """Refuses whatever the dead would do."""
    if sheet.condition == "dead":
        raise Refusal(
            tr(
                "{name} is dead, and can't do that. A GM can bring them back with /hp set, or /sheet retire "
                "can pass their {Expoints} to a successor.",
                name=sheet.name,
            )
        )
