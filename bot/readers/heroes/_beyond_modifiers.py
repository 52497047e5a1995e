"""Which of a D&D Beyond character's modifiers hold, and which of those have been counted."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.readers.heroes._beyond_file import Character, Item, Modifier

# The types that change a number or a roll. The rest are languages, senses and the like.
_OF_NUMBERS = (
    "bonus",
    "set",
    "damage",
    "advantage",
    "disadvantage",
    "resistance",
    "immunity",
    "vulnerability",
)
_OF_NO_NUMBER = ("subclass", "innate-speed-", "speed-", "choose-")
_ITS_OWN = {"Weapon": ("magic",), "Armor": ("armor-class", "magic")}


class Held(NamedTuple):
    """A modifier, the name of what gives it, and the level of its class or else of the character."""

    modifier: Modifier
    source: str
    level: int


class Modifiers:
    """Remembers which were asked for, so that the others can be named."""

    def __init__(self, file: Character) -> None:
        self._held = [*_of_features(file), *_of_items(file)]
        self._counted: set[int] = set()

    def take(self, kind: str, *subjects: str) -> list[Held]:
        """Those that always hold. A remark on a proficiency, or on a value that is set, is no condition."""
        found = [
            each
            for each in self._held
            if each.modifier.type == kind
            and each.modifier.sub_type in subjects
            and (kind in ("proficiency", "set") or not each.modifier.restriction)
            and not (kind == "bonus" and each.modifier.dice.dice_string)
        ]
        self._counted.update(map(id, found))
        return found

    def uncounted(self) -> Iterator[str]:
        """The names of whatever gives a modifier that changes a number, and was never asked for."""
        for each in self._held:
            given = each.modifier
            is_of_numbers = given.type in _OF_NUMBERS and not given.sub_type.startswith(_OF_NO_NUMBER)
            if is_of_numbers and id(each) not in self._counted:
                yield f"{each.source or given.type} ({given.friendly_subtype_name or given.sub_type})"


def is_awake(item: Item) -> bool:
    """Whether its magic works, once it is in hand or worn."""
    return item.is_attuned or not item.definition.can_attune


def _of_items(file: Character) -> Iterator[Held]:
    level = sum(each.level for each in file.classes)
    for item in file.inventory:
        thing = item.definition
        if item.equipped and is_awake(item) and not thing.is_consumable:
            for given in thing.granted_modifiers:
                is_its_damage = thing.filter_type == "Weapon" and given.type == "damage"
                if not is_its_damage and given.sub_type not in _ITS_OWN.get(thing.filter_type, ()):
                    yield Held(given, thing.name, level)


def _of_features(file: Character) -> Iterator[Held]:
    level = sum(each.level for each in file.classes)
    of_class = {f.definition.id: (each, f.definition) for each in file.classes for f in each.class_features}
    options = [option for group in file.options.values() for option in group or ()]
    names = {
        each.definition.id: each.definition.name
        for each in (*file.race.racial_traits, *file.feats, file.background, *options)
    }
    # Under the rules of 2024 a background raises scores, and an older race then does not.
    raisers = {
        feat.definition.id
        for feat in file.feats
        if any(tag.tag_name == "__INITIAL_ASI" for tag in feat.definition.categories)
    }
    has_raiser = any(given.component_id in raisers for given in file.modifiers.get("feat") or ())
    for group, found in file.modifiers.items():
        for given in () if group == "item" else found or ():
            name = names.get(given.component_id, "")
            if group == "class" and given.component_id in of_class:
                calling, feature = of_class[given.component_id]
                is_barred = not (calling.is_starting_class or given.available_to_multiclass)
                if feature.required_level <= calling.level and not (
                    is_barred and given.type == "proficiency"
                ):
                    yield Held(given, feature.name, calling.level)
            elif name.startswith("Activate ") or group == "condition":  # a switch, which is on for a while
                yield Held(given.model_copy(update={"restriction": group}), name, level)
            elif not (group == "race" and has_raiser and given.sub_type.endswith("-score")):
                yield Held(given, name, level)
