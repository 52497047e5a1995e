"""A character as any tool's file has it, with its figures worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.names import tidy
from bot.readers.monsters.terms import Defence
from bot.rules import limits
from bot.rules.value import Value

RemarkKind = Literal[
    "no class", "edition", "swapped", "missing", "uncertain", "odd", "unapplied", "unread", "no room",
    "own spell", "no slot", "recorded", "replaced",
]  # fmt: skip


class Remark(Value):
    """Something that was left out or is uncertain, and what it is called."""

    kind: RemarkKind
    about: str = ""


class Attack(NamedTuple):
    """A weapon. A figure that is None is left to the library."""

    name: str
    dice: str | None = None
    damage_type: str | None = None
    to_hit: int | None = None
    damage_bonus: int | None = None
    ability: str | None = None
    is_ranged: bool = False
    is_magical: bool = False
    is_equipped: bool = False
    two_handed_dice: str | None = None
    more_damage: tuple[tuple[str, str | None], ...] = ()  # each an amount and its type
    base: str = ""  # the plain weapon of which this is a special one


class Armour(NamedTuple):
    """An armour or a shield, as in a sheet's `armours` and `armour_limits`."""

    name: str
    bonus: int
    limit: int | None
    is_shield: bool
    is_equipped: bool


class KnownSpell(NamedTuple):
    """A spell, and the ability that casts it if that is not its class's."""

    name: str
    level: int
    ability: str | None = None


class Counted(NamedTuple):
    """The uses of a feature."""

    most: int
    spent: int
    after_short_rest: bool


class Caster(NamedTuple):
    """The levels of a class that has slots, and the share of them that counts."""

    level: int
    divisor: int
    rounds_up: bool


@dataclass
class Hero:
    """All figures are final. Whatever is not here is worked out by the game's rules."""

    name: str
    is_printed: bool = False  # its figures have every feature in them, and its gear has only names
    classes: dict[str, int] = field(default_factory=dict)  # the first class first
    race: str = ""
    xp: int = 0
    is_inspired: bool = False
    scores: dict[str, int] = field(default_factory=dict)
    features: list[str] = field(default_factory=list)
    counters: dict[str, Counted] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)  # of skills and saves
    bonuses: dict[str, int] = field(default_factory=dict)  # of the same
    stats: dict[str, int] = field(default_factory=dict)
    initiative: int | None = None
    hp: int | None = None
    wounds: int = 0
    temporary_hp: int = 0
    hit_dice_spent: int = 0
    defences: list[tuple[Defence, str]] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    armours: list[Armour] = field(default_factory=list)
    items: list[tuple[str, int]] = field(default_factory=list)
    casting_ability: str | None = None
    spells: list[KnownSpell] = field(default_factory=list)
    casters: list[Caster] = field(default_factory=list)
    slots: dict[int, int] = field(default_factory=dict)
    slots_spent: dict[int, int] = field(default_factory=dict)
    slots_left: dict[int, int] = field(default_factory=dict)  # for a file that counts the other way
    notes: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def remark(self, kind: RemarkKind, about: str = "") -> None:
        """Notes something that its player should know."""
        self.remarks.append(Remark(kind=kind, about=short_name(about)))


def short_name(text: str) -> str:
    """A file's text as a name that a sheet can hold. It ends in an ellipsis if it was cut."""
    name = tidy(text[: 10 * limits.NAME].encode(errors="replace").decode())
    return name if len(name) <= limits.NAME else name[: limits.NAME - 1].rstrip() + "…"


def caster_level(casters: Sequence[Caster]) -> int:
    """The row of the table of slots. One class alone rounds its share up."""
    active = [each for each in casters if each.rounds_up or each.level >= each.divisor]
    return sum(
        -(-level // divisor) if rounds_up or len(active) == 1 else level // divisor
        for level, divisor, rounds_up in active
    )


SKILLS = {
    "Athletics": "Strength",
    **dict.fromkeys(("Acrobatics", "Sleight of Hand", "Stealth"), "Dexterity"),
    **dict.fromkeys(("Arcana", "History", "Investigation", "Nature", "Religion"), "Intelligence"),
    **dict.fromkeys(("Animal Handling", "Insight", "Medicine", "Perception", "Survival"), "Wisdom"),
    **dict.fromkeys(("Deception", "Intimidation", "Performance", "Persuasion"), "Charisma"),
}
COINS = {"pp": "Platinum", "gp": "Gold", "ep": "Electrum", "sp": "Silver", "cp": "Copper"}
