"""What a sheet holds for a fight: weapons, spells and effects. `rules/fight` puts them to use."""

from typing import Annotated, Literal
from weakref import WeakValueDictionary

from pydantic import AfterValidator

from bot.rules.value import Value

Ends = Literal["next-roll", "my-next-turn"]
Side = Literal["hero", "foe"]
ALL = "all"  # as what an effect modifies: every check, attack and evasion


class Weapon(Value):
    """A weapon's own figures. The game says which of them count."""

    skill: str | None = None  # its name alone, without its kind
    harm: int = 0
    dice: str | None = None
    ap: int = 0
    bonus: int = 0  # to hit
    ranged: bool = False


class Modifier(Value):
    """An amount that an effect adds to a roll, a stat or a pool."""

    of: str
    by: str  # an amount, with its sign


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


class Effect(Value):
    """A blessing, a curse or a condition: what it does to its bearer, and until when."""

    modifies: _SharedModifiers = ()
    each_turn: _SharedModifiers = ()
    rounds: int | None = None  # how many more of the bearer's turns it sees begin; it ends with the last
    ends: Ends | None = None
    until: Moment | None = None  # for "my-next-turn"
    cast_by: Side | None = None  # if a spell left it; the table has seen what a hero's spell does

    @property
    def is_timed(self) -> bool:
        """Whether it goes by turns, and so ends with the fight."""
        return self.rounds is not None or self.ends == "my-next-turn"


class Spell(Value):
    """A spell as its caster knows it, at the lowest Intensity."""

    element: str
    save: str | None = None
    harm: int | None = None
    heals: str | None = None
    effect: tuple[Modifier, ...] = ()
    rounds: int | None = None
    ap: int = 0

    @property
    def leaves_effect(self) -> bool:
        """With `rounds` alone, the effect is a reminder."""
        return bool(self.effect or self.rounds)

    @property
    def only_heals(self) -> bool:
        """Whether nobody could mind having it cast on them."""
        return bool(self.heals) and not self.leaves_effect
