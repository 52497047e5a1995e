"""The parts of D&D Beyond's character JSON that are read."""

from pydantic import Field

from bot.readers.heroes._loose import Loose


class Dice(Loose):
    """Such as 1d8."""

    dice_string: str = ""


class Modifier(Loose):
    """One thing that a feature or an item does, such as the `bonus` to `armor-class`."""

    type: str = ""
    sub_type: str = ""
    value: int = 0
    stat_id: int = Field(0, ge=0, le=6)
    dice: Dice = Dice()
    restriction: str = ""
    bonus_types: list[int] = []
    component_id: int = 0
    available_to_multiclass: bool = True
    friendly_subtype_name: str = ""


class Category(Loose):
    """A tag of a feat."""

    tag_name: str = ""


class Definition(Loose):
    """A feature, a feat, an option, a spell or a property."""

    id: int = 0
    name: str = ""
    level: int = 0
    required_level: int = 0
    hide_in_sheet: bool = False
    categories: list[Category] = []


class Scale(Loose):
    """What a feature comes to at the character's level."""

    dice: Dice = Dice()


class Defined(Loose):
    """A character's use of a definition."""

    definition: Definition = Definition()
    level_scale: Scale = Scale()
    component_id: int = 0
    spell_casting_ability_id: int = Field(0, ge=0, le=6)


class SpellRules(Loose):
    """How a class's levels count toward slots."""

    multi_class_spell_slot_divisor: int = 1
    multi_class_spell_slot_rounding: int = 1


class ClassDefinition(Loose):
    """A class or a subclass."""

    name: str = ""
    hit_dice: int = 8
    can_cast_spells: bool = False
    spell_casting_ability_id: int = Field(0, ge=0, le=6)
    spell_rules: SpellRules = SpellRules()


class Class(Loose):
    """A character's levels in one class."""

    id: int = 0
    level: int
    is_starting_class: bool = False
    hit_dice_used: int = 0
    definition: ClassDefinition
    subclass_definition: ClassDefinition = ClassDefinition()
    class_features: list[Defined] = []


class Thing(Loose):
    """What an item is."""

    name: str = ""
    type: str = ""
    filter_type: str = ""
    magic: bool = False
    can_attune: bool = False
    is_consumable: bool = False
    armor_class: int = 0
    armor_type_id: int = 0
    attack_type: int = 1
    category_id: int = 0
    is_monk_weapon: bool = False
    damage: Dice = Dice()
    fixed_damage: int = 0
    damage_type: str = ""
    properties: list["Property"] = []
    granted_modifiers: list[Modifier] = []


class Property(Loose):
    """Such as Versatile, whose notes are its dice."""

    name: str = ""
    notes: str = ""


class Item(Loose):
    """An entry of the inventory."""

    id: int = 0
    definition: Thing
    quantity: int = 1
    equipped: bool = False
    is_attuned: bool = False


class OwnItem(Loose):
    """An item that its player typed in."""

    name: str = ""
    quantity: int = 1


class Score(Loose):
    """By the ability's number, from 1."""

    id: int
    value: int | None = None


class Speeds(Loose):
    """In feet."""

    walk: int = 30


class WeightSpeeds(Loose):
    """Speeds by the load that is carried."""

    normal: Speeds = Speeds()


class Race(Loose):
    """Or species."""

    full_name: str = ""
    weight_speeds: WeightSpeeds = WeightSpeeds()
    racial_traits: list[Defined] = []


class Customised(Loose):
    """Something that a player has set. `type_id` says what, and `value_id` on which skill or item."""

    type_id: int
    value: bool | int | float | str | None = None
    value_id: str = ""


class OwnSpeed(Loose):
    """A speed that a player has set."""

    movement_id: int = 0
    distance: int | None = None


class LimitedUse(Loose):
    """How often an action can be used."""

    max_uses: int = 0
    number_used: int = 0
    reset_type: int = 0
    stat_modifier_uses_id: int = Field(0, ge=0, le=6)
    use_proficiency_bonus: bool = False


class Action(Loose):
    """Something that a feature lets a character do."""

    name: str = ""
    limited_use: LimitedUse | None = None
    display_as_attack: bool = False


class ClassSpells(Loose):
    """The spells of one class."""

    spells: list[Defined] = []


class Slots(Loose):
    """Those of one level."""

    level: int
    used: int = 0


class Preferences(Loose):
    """A character's settings."""

    hit_point_type: int = 0


class Character(Loose):
    """The whole file."""

    name: str = ""
    stats: list[Score]
    bonus_stats: list[Score] = []
    override_stats: list[Score] = []
    base_hit_points: int
    bonus_hit_points: int = 0
    override_hit_points: int | None = None
    removed_hit_points: int = 0
    temporary_hit_points: int = 0
    current_xp: int = 0
    inspiration: bool = False
    preferences: Preferences = Preferences()
    race: Race = Race()
    background: Defined = Defined()
    classes: list[Class]
    feats: list[Defined] = []
    options: dict[str, list[Defined] | None] = {}
    modifiers: dict[str, list[Modifier] | None] = {}
    actions: dict[str, list[Action] | None] = {}
    custom_actions: list[Action] = []
    character_values: list[Customised] = []
    custom_speeds: list[OwnSpeed] = []
    inventory: list[Item] = []
    custom_items: list[OwnItem] = []
    currencies: dict[str, int | None] = {}
    spells: dict[str, list[Defined] | None] = {}
    class_spells: list[ClassSpells] = []
    spell_slots: list[Slots] = []
    pact_magic: list[Slots] = []
