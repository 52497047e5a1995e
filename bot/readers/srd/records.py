"""The fields that are read of each sort of record. Any others are passed over."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from bot.language import tr
from bot.refusal import Refusal
from bot.rules.value import FaultyFile, faults_of

_Figure = Annotated[int, Field(ge=-999, le=9_999)]


class Record(BaseModel):
    """An object in one of the files."""

    model_config = ConfigDict(allow_inf_nan=False, str_max_length=20_000, defer_build=True)


class Named(Record):
    """A record, or a reference to one."""

    name: str


class Damage(Record):
    """A weapon's."""

    damage_dice: str
    damage_type: Named


class Price(Record):
    """Such as 15 gp."""

    quantity: int
    unit: str


class Reach(Record):
    """A weapon's ranges, in feet."""

    normal: int
    long: int | None = None


class Protection(Record):
    """What an armour makes the Armor Class."""

    base: _Figure
    dex_bonus: bool = False
    max_bonus: _Figure | None = None


class Content(Record):
    """Part of a pack."""

    item: Named
    quantity: int


class Equipment(Named):
    """A weapon, an armour or an item."""

    equipment_category: Named
    category_range: str = ""
    armor_category: str = ""
    cost: Price | None = None
    weight: float | None = None
    damage: Damage | None = None
    two_handed_damage: Damage | None = None
    range: Reach | None = None
    throw_range: Reach | None = None
    properties: list[Named] = []
    armor_class: Protection | None = None
    str_minimum: int = 0
    stealth_disadvantage: bool = False
    contents: list[Content] = []
    desc: list[str] = []
    special: list[str] = []


class Area(Record):
    """A spell's shape, and its size in feet."""

    type: str
    size: int


class Spell(Named):
    """Its fields for damage and healing say only that it has some: the figures are read from its prose."""

    level: Annotated[int, Field(ge=0, le=9)]
    desc: list[str]
    higher_level: list[str] = []
    school: Named | None = None
    casting_time: str = ""
    range: str = ""
    duration: str = ""
    components: list[str] = []
    ritual: bool = False
    concentration: bool = False
    classes: list[Named] = []
    area_of_effect: Area | None = None
    damage: object = None
    heal_at_slot_level: object = None


class Usage(Record):
    """How often a monster can do something."""

    type: str
    times: _Figure = 1
    min_value: _Figure = 6


class Feature(Named):
    """A monster's trait or action."""

    desc: str
    usage: Usage | None = None


class Armour(Record):
    """One of a monster's Armor Classes."""

    type: str = ""
    value: _Figure


class Proficiency(Record):
    """A monster's whole bonus to a save or a skill."""

    value: _Figure
    proficiency: Named


class Monster(Named):
    """A stat block."""

    size: str = ""
    type: str = ""
    armor_class: Annotated[list[Armour], Field(min_length=1)] | _Figure
    hit_points: _Figure
    hit_points_roll: str = ""
    speed: dict[str, str | bool] = {}
    strength: _Figure
    dexterity: _Figure
    constitution: _Figure
    intelligence: _Figure
    wisdom: _Figure
    charisma: _Figure
    proficiencies: list[Proficiency] = []
    damage_vulnerabilities: list[str] = []
    damage_resistances: list[str] = []
    damage_immunities: list[str] = []
    condition_immunities: list[Named] = []
    senses: dict[str, str | int] = {}
    languages: str = ""
    challenge_rating: float
    proficiency_bonus: _Figure | None = None
    xp: int | None = None
    special_abilities: list[Feature] = []
    actions: list[Feature] = []
    bonus_actions: list[Feature] = []
    reactions: list[Feature] = []
    legendary_actions: list[Feature] = []


R = TypeVar("R", bound=Record)


def load(text: str) -> list[Any]:
    """What a file lists, or its one object."""
    try:
        found = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(
            tr(
                "That JSON is cut off or broken at line {line}, column {column}. Save the whole file again.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(tr("That JSON is nested too deeply, or has a number that is too long.")) from None
    return found if isinstance(found, list) else [found]


def sort_of(objects: list[Any]) -> type[Record] | None:
    """What a file holds, going by its first record."""
    first = objects[0] if objects and isinstance(objects[0], dict) else {}
    marks: dict[str, type[Record]] = {
        "challenge_rating": Monster,
        "casting_time": Spell,
        "equipment_category": Equipment,
    }
    return next((model for mark, model in marks.items() if mark in first), None)


def checked(objects: list[Any], model: type[R]) -> list[R]:
    """The records, or a refusal that says where each fault is."""
    try:
        return TypeAdapter(list[model]).validate_python(objects)  # type: ignore[valid-type]
    except ValidationError as error:
        raise FaultyFile(tr("That file can't be used."), faults_of(error)) from None
