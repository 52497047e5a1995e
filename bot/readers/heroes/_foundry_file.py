"""The parts of a Foundry dnd5e actor that are read, as that system has written them over its versions."""

from typing import Annotated, Any, TypeVar

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field

from bot.readers.heroes._loose import Loose

T = TypeVar("T")
# Older versions have a list, a table of flags or a bare value where newer ones have something else.
_Listed = Annotated[
    list[T], BeforeValidator(lambda given: [*given.values()] if isinstance(given, dict) else given)
]
_Flags = Annotated[
    list[str],
    BeforeValidator(lambda given: [k for k, on in given.items() if on] if isinstance(given, dict) else given),
]
_Some = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
_Word = Annotated[
    str, BeforeValidator(lambda given: given.get("value") or "" if isinstance(given, dict) else given)
]


def _at(default: Any, *places: str) -> Any:
    """A field that is in the first of these places that the file has."""
    return Field(default, validation_alias=AliasChoices(*(AliasPath(*each.split(".")) for each in places)))


class Change(Loose):
    """What an effect does to one field."""

    key: str = ""
    value: Any = ""
    mode: int | str = _at(2, "mode", "type")


class Effect(Loose):
    """An active effect, of the actor's or of an item's."""

    name: str = _at("", "name", "label")
    type: str = ""
    disabled: bool = False
    transfer: bool = False
    origin: str = ""
    changes: list[Change] = _at([], "changes", "system.changes")
    seconds: float | None = _at(None, "duration.seconds", "duration.value")
    rounds: float | None = _at(None, "duration.rounds")


class Damage(Loose):
    """Dice of one type, or a formula in their place."""

    number: int = 0
    denomination: int = 0
    bonus: str = ""
    types: list[str] = []
    is_custom: bool | None = _at(False, "custom.enabled")
    formula: str | None = _at("", "custom.formula")


class Activity(Loose):
    """One way of using an item."""

    type: str = ""
    activation: str | None = _at("", "activation.type")
    price: int | None = _at(1, "activation.value")
    ability: str | None = _at("", "attack.ability")
    bonus: str | None = _at("", "attack.bonus")
    is_flat: bool | None = _at(False, "attack.flat")
    includes_base: bool | None = _at(True, "damage.includeBase")
    parts: list[Damage] = _at([], "damage.parts")
    on_save: str | None = _at("", "damage.onSave")
    save: _Some | None = _at([], "save.ability")
    dc_by: str | None = _at("", "save.dc.calculation")
    dc: str | None = _at("", "save.dc.formula")


class Advancement(Loose):
    """What a class gives as it rises: here, hit points and the values that formulas name."""

    type: str = ""
    title: str = _at("", "title", "name")
    value: Any = None
    identifier: str | None = _at("", "configuration.identifier")
    scale: dict[int, dict[str, Any]] = _at({}, "configuration.scale")


class Recovery(Loose):
    """When uses come back."""

    period: str = ""
    type: str = ""
    formula: str = ""


class Uses(Loose):
    """How often an item can be used."""

    max: str = ""
    spent: int = 0
    per: str = ""
    recovery: list[Recovery] | str = []


class ItemData(Loose):
    """The fields of every sort of item."""

    identifier: str = ""
    class_identifier: str = ""
    description: _Word = ""
    rules: str | None = _at("", "source.rules")
    sort: _Word | None = _at("", "type", "weaponType", "armor.type")
    base_item: str | None = _at("", "type.baseItem", "baseItem")
    quantity: int = 1
    equipped: bool | None = None
    attuned: bool = False
    attunement: str = ""
    properties: _Flags = []
    proficient: float | None = None
    uses: Uses = Uses()
    activities: _Listed[Activity] = []
    activation: str | None = _at("", "activation.type")
    magical_bonus: str = ""
    armour: int | None = _at(None, "armor.value")
    armour_magic: str | None = _at("", "armor.magicalBonus")
    dexterity_limit: int | None = _at(None, "armor.dex")
    damage: Damage | None = _at(None, "damage.base")
    versatile: Damage | str | None = _at(None, "damage.versatile")
    old_damage: list[list[str | None]] = _at([], "damage.parts")
    old_attack_bonus: str | None = _at("", "attack.bonus", "attackBonus")
    ability: str = ""
    level: int = 0
    levels: int = 1
    hit_die: str | None = _at("d8", "hd.denomination", "hitDice")
    hit_dice_spent: int | None = _at(0, "hd.spent", "hitDiceUsed")
    advancement: _Listed[Advancement] = []
    progression: str | None = _at("", "spellcasting.progression")
    casting_ability: str | None = _at("", "spellcasting.ability")
    walk: str | None = _at(None, "movement.walk", "movement.speeds.walk")
    prepared: int | None = _at(1, "prepared", "preparation.prepared")


class Item(Loose):
    """A class, a race, a feature, a spell or a piece of gear."""

    id: str = _at("", "_id")
    name: str
    type: str
    system: ItemData = _at(ItemData(), "system", "data")
    effects: list[Effect] = []


class Check(Loose):
    """An ability or a skill. The `value` is the score of one, and the share of proficiency of the other."""

    value: float = 0
    proficient: float = 0
    ability: str = ""
    bonuses: dict[str, str | None] = {}


class Trait(Loose):
    """A list, such as of resistances."""

    value: list[str] = []
    custom: str = ""
    bypasses: list[str] = []


class Slots(Loose):
    """Those of one level."""

    value: int | None = None
    override: int | None = None


class ActorData(Loose):
    """An actor's own fields."""

    abilities: dict[str, Check]
    skills: dict[str, Check] = {}
    bonuses: dict[str, dict[str, str | None]] = {}
    currency: dict[str, float | None] = {}
    spells: dict[str, Slots] = {}
    ac_rule: str | None = _at("default", "attributes.ac.calc")
    ac_flat: int | None = _at(None, "attributes.ac.flat", "attributes.ac.value")
    ac_formula: str | None = _at("", "attributes.ac.formula")
    hp: int | None = _at(None, "attributes.hp.value")
    hp_max: int | None = _at(None, "attributes.hp.max")
    hp_temp: int | None = _at(None, "attributes.hp.temp")
    hp_bonuses: dict[str, str | None] = _at({}, "attributes.hp.bonuses")
    initiative_ability: str | None = _at("", "attributes.init.ability")
    initiative_bonus: str | None = _at("", "attributes.init.bonus")
    walk: str | None = _at(None, "attributes.movement.walk", "attributes.movement.speeds.walk")
    casting_ability: str | None = _at("", "attributes.spellcasting")
    inspiration: bool | None = _at(False, "attributes.inspiration")
    race: str | None = _at("", "details.race")
    first_class: str | None = _at("", "details.originalClass")
    xp: int | None = _at(0, "details.xp.value")
    challenge: float | None = _at(None, "details.cr")
    legendary_actions: int | None = _at(0, "resources.legact.max")
    legendary_resistances: int | None = _at(0, "resources.legres.max")
    resist: Trait = _at(Trait(), "traits.dr")
    immune: Trait = _at(Trait(), "traits.di")
    vulnerable: Trait = _at(Trait(), "traits.dv")
    conditions: Trait = _at(Trait(), "traits.ci")
    weapons: Trait = _at(Trait(), "traits.weaponProf")


class Actor(Loose):
    """The whole file."""

    name: str = ""
    type: str
    system: ActorData = Field(validation_alias=AliasChoices("system", "data"))
    items: list[Item] = []
    effects: list[Effect] = []
    flags: dict[str, Any] = _at({}, "flags.dnd5e")
