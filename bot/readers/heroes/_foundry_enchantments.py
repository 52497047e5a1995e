"""Enchantments, such as a +1, which Foundry keeps beside an item and applies as it loads."""

from bot.readers.heroes._foundry_file import Item

ENCHANTMENT = "enchantment"
_FIELDS = {"system.magicalBonus": "magical_bonus", "system.armor.magicalBonus": "armour_magic"}
_OF_FIGURES = ("system.damage", "system.armor", "system.ability", "activities[attack]")


def enchanted(item: Item, unapplied: list[str]) -> Item:
    """An item with its enchantments in its name and figures. One that does more is added to `unapplied`."""
    item = item.model_copy(deep=True)
    data = item.system
    for effect in item.effects:
        # One that comes from the item itself is a pattern, to be laid on others.
        is_laid_on = effect.origin and not (item.id and item.id in effect.origin)
        if effect.type != ENCHANTMENT or effect.disabled or not is_laid_on:
            continue
        for change in effect.changes:
            value = str(change.value)
            if change.key == "name":
                item.name = value.replace("{}", item.name) if "{}" in value else f"{item.name} {value}"
            elif change.key in _FIELDS:
                setattr(data, _FIELDS[change.key], value)
            elif change.key == "system.properties":
                data.properties.append(value)
            elif change.key == "system.damage.base.bonus" and data.damage and not data.damage.is_custom:
                data.damage.bonus = " + ".join(filter(None, [data.damage.bonus, value]))
            elif change.key.startswith(_OF_FIGURES) and item.type != "spell":
                unapplied.append(effect.name)
    return item
