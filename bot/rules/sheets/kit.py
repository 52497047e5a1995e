"""What a sheet holds for a fight: weapons, spells, actions and effects. `rules/fight` puts them to use."""

from typing import Annotated, Literal
from weakref import WeakValueDictionary

from pydantic import AfterValidator

from bot.rules.game.modifiers import ALL, Modifier
from bot.rules.value import Value

__all__ = ["ALL", "Modifier"]

Ends = Literal["next-roll", "my-next-turn", "save"]
Side = Literal["hero", "foe"]
Shape = Literal["radius", "cone", "line", "cube"]
HALF = "half"  # as what a target who saves takes
EACH_FIGHT = "fight"  # as when an action's uses come back


class DamagePart(Value):
    """Some damage of one type, or a loss from one pool."""

    amount: str  # a formula
    type: str | None = None
    pool: str | None = None  # if it is not HP
    magical: bool | None = None
    saved: Literal["half", "none"] | None = None  # what is taken of it by one who is hit, and then saves


class Save(Value):
    """A check that a target makes."""

    check: str
    difficulty: str | None = None  # a formula


class Area(Value):
    """The part of a map that a spell or an action falls on."""

    shape: Shape
    size: int  # in the game's unit, as a range is


class Weapon(Value):
    """A weapon's own figures. The game says which of them count."""

    skill: str | None = None  # its name alone, without its kind
    harm: int = 0
    dice: str | None = None
    ap: int = 0
    bonus: int = 0  # to hit
    ranged: bool = False
    hit: str | None = None  # a formula, in place of the game's roll
    damage: tuple[DamagePart, ...] | None = None  # in place of the game's sum
    two_handed: bool | None = None
    range: int | None = None  # left out, one that is not ranged reaches the next cell


_modifiers_in_use = WeakValueDictionary[tuple[str, str], Modifier]()


def _share_equals(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """A pack's effects may hold tens of thousands, nearly all alike, and every server waits while the garbage
    collector goes over them."""
    return tuple(_modifiers_in_use.setdefault((each.of, each.by), each) for each in modifiers)


_SharedModifiers = Annotated[tuple[Modifier, ...], AfterValidator(_share_equals)]


class Moment(Value):
    """A fighter's turn in a fight, by where it falls, so that it still comes if they are gone."""

    fight_id: int
    round: int
    seat: int
    total: int
    bonus: int


class Hold(Value):
    """Someone's concentration on one use of an action."""

    by: int
    action: str
    entry: int


class Effect(Value):
    """A blessing, a curse or a condition: what it does to its bearer, and until when."""

    modifies: _SharedModifiers = ()
    each_turn: _SharedModifiers = ()
    rounds: int | None = None  # how many more of the bearer's turns it sees begin; it ends with the last
    ends: Ends | None = None
    until: Moment | None = None  # for "my-next-turn"
    cast_by: Side | None = None  # if a spell left it; the table has seen what a hero's spell does
    save: Save | None = None  # for "save", with its difficulty as a number
    hold: Hold | None = None  # the concentration that it lasts no longer than
    condition: bool | None = None  # whether its name is one of the game's, which says what it does
    hidden: bool | None = None  # from players
    level: int | None = None  # how far past its least the action that left it was, where others follow that
    innate: bool | None = None  # part of what its bearer is, and so not on the tracker

    @property
    def is_timed(self) -> bool:
        """Whether it goes by turns, and so ends with the fight."""
        return self.rounds is not None or self.ends in ("my-next-turn", "save")


class Spell(Value):
    """A spell as its caster knows it, at the lowest Intensity."""

    element: str
    save: str | None = None
    harm: int | None = None
    heals: str | None = None
    effect: tuple[Modifier, ...] = ()
    rounds: int | None = None
    ap: int = 0
    more_elements: tuple[str, ...] | None = None
    area: Area | None = None
    range: int | None = None

    @property
    def elements(self) -> tuple[str, ...]:
        """The skills that it is cast with."""
        return self.element, *(self.more_elements or ())

    @property
    def leaves_effect(self) -> bool:
        """With `rounds` alone, the effect is a reminder."""
        return bool(self.effect or self.rounds)

    @property
    def only_heals(self) -> bool:
        """Whether nobody could mind having it cast on them."""
        return bool(self.heals) and not self.leaves_effect


class Uses(Value):
    """How often an action can be used, and what brings it back."""

    times: int
    per: str | None = None  # a kind of rest, or `EACH_FIGHT`
    recharge: int | None = None  # or else the lowest face of a d6 that does, as the user's turn begins


class Repeat(Value):
    """One of an action's steps: another action, or a weapon."""

    name: str
    times: int = 1


class Action(Value):
    """Anything that a character does: pay, roll, and give each target a result. None is for “not at all”."""

    hit: str | None = None  # a formula
    save: Save | None = None
    damage: tuple[DamagePart, ...] | None = None
    saved: str | None = None  # `HALF`, or a formula
    heals: str | None = None  # a formula
    temporary: bool | None = None  # whether that gives temporary HP
    effect: str | None = None  # its name, if that is not the action's; with nothing below, maybe a condition
    modifies: _SharedModifiers | None = None
    each_turn: _SharedModifiers | None = None
    rounds: int | None = None
    ends: Ends | None = None
    concentration: bool | None = None
    cost: dict[str, int] | None = None  # by pool, counter or item
    uses: Uses | None = None
    per_level: str | None = None  # an amount
    steps: tuple[Repeat, ...] | None = None
    text: str | None = None
    attacks: str | None = None  # a formula for how many there are; with no roll to hit, none can miss
    attacks_per_level: bool | None = None  # whether each level past the least is one more
    with_weapon: bool | None = None  # an attack with the wielded weapon, to which any damage is added
    after_hit: bool | None = None  # its damage goes with the user's latest hit, and so with a critical
    on_self: bool | None = None  # whoever the targets are
    cost_per_level: bool | None = None  # whether its cost is paid for each level
    spell_level: int | None = None  # if it is a spell; 0 for one that needs no slot
    ritual: bool | None = None  # whether it can be cast at level 0, for no slot
    follows: str | None = None  # the action that has to be in effect, and whose level it has
    passes_save: bool | None = None  # whether it makes a success of the save that its user has just failed
    area: Area | None = None
    range: int | None = None  # 0 for an area that begins at its user
    note: str | None = None  # the part of it that is left to the table

    @property
    def is_attack(self) -> bool:
        """Whether it is dealt out to one target at a time."""
        return bool(self.hit or self.with_weapon or self.attacks)

    @property
    def leaves_effect(self) -> bool:
        """With `rounds` or `ends` alone, the effect is a reminder."""
        return bool(self.effect or self.modifies or self.each_turn or self.rounds or self.ends)

    @property
    def is_resisted(self) -> bool:
        """Whether it is aimed against someone, and so needs a target."""
        return bool(self.is_attack or self.save or self.damage)


Deed = Weapon | Spell | Action  # whatever can be played as an exchange
