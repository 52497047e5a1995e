"""Putting a library's spell or gear on a sheet, which then needs the library no more."""

import re

from bot.names import exact
from bot.rules import formulas
from bot.rules.fight import deeds, effects
from bot.rules.game import CASTING, Game
from bot.rules.library.entries import Gear
from bot.rules.library.shelves import library_of
from bot.rules.play import items
from bot.rules.sheets import features, stats
from bot.rules.sheets.kit import Action, Effect, Weapon
from bot.rules.sheets.sheet import Sheet

_MAGIC = re.compile(r"\+([1-9]),? (?P<after>.+)|(?P<before>.+?),? ?\+([1-9])")  # Longsword +1, +1 Longsword
_IN_TWO_HANDS = "{} (two hands)"


def with_spell(game: Game, sheet: Sheet, name: str, attribute: str | None = None) -> Sheet:
    """With one of the library's spells, as actions. It is cast with `attribute`, or else with that of the
    character's first class whose list it is on."""
    spell, usual = library_of(game).spells[name], stats.casting_attribute(game, sheet)
    castings = (
        game.classes[each].casting for each in features.casting_classes(game, sheet) if each in spell.classes
    )
    attribute = attribute or next((each.attribute for each in castings if each), usual)
    deeds.require_free_name(sheet, name)
    actions = {name: spell.action, **spell.others}
    return sheet.but(
        actions=sheet.actions
        | {
            exact(key, sheet.actions) or key: _cast_with(game, each, attribute, usual)
            for key, each in actions.items()
        }
    )


def _cast_with(game: Game, action: Action, attribute: str | None, usual: str | None) -> Action:
    """A stat such as Spell Attack goes by the usual attribute, so another class's spell makes up the gap."""
    text, casting = action.model_dump_json(exclude_none=True), formulas.of_name(CASTING)
    if attribute and usual and attribute != usual:
        for stat in map(formulas.of_name, stats.casting_stats(game)):
            text = text.replace(stat, f"{stat} + {casting} - {formulas.of_name(usual)}")
    return Action.model_validate_json(
        text.replace(casting, formulas.of_name(attribute) if attribute else "0")
    )


def without_spell(game: Game, sheet: Sheet, name: str) -> Sheet:
    """Less a spell that is an action, and the others that came with it."""
    spells = library_of(game).spells
    gone = {name, *(spells[found].others if (found := spells.find(name)) else ())}
    return sheet.but(
        actions={key: action for key, action in sheet.actions.items() if key not in gone},
        used={key: count for key, count in sheet.used.items() if key not in gone},
    )


def next_morning(game: Game, sheet: Sheet) -> Sheet:
    """Without the effects of the library's spells that last a night or less."""
    spells = library_of(game).spells
    cast = {name: spells.find(name) for name, effect in sheet.effects.items() if effect.cast_by}
    return effects.without(
        sheet, [name for name, spell in cast.items() if spell and spells[spell].is_over_by_morning]
    )


def with_effect_of_armour(sheet: Sheet, worn: Gear | None, taken_off: str | None) -> Sheet:
    """With what the `worn` armour does, in place of what the last one did."""
    if taken_off and (old := sheet.effects.get(taken_off)) and old.innate:
        sheet = effects.without(sheet, [taken_off])
    if not (sheet.worn and worn and worn.modifies):
        return sheet
    return effects.with_effect(sheet, sheet.worn, Effect(modifies=worn.modifies, innate=True))


def find_gear(game: Game, typed: str) -> tuple[str, Gear] | None:
    """The library's gear of this name. With a +1 or the like, it is magical, and so much better."""
    shelf, magic = library_of(game).gear, _MAGIC.fullmatch(typed.strip())
    if name := shelf.find(typed):
        return name, shelf[name]
    if not (magic and (name := shelf.find(magic["after"] or magic["before"]))):
        return None
    gear, bonus = shelf[name], int(magic[1] or magic[4])
    return f"{name} +{bonus}", gear.but(
        weapon=gear.weapon and _enchanted(gear.weapon, bonus),
        in_two_hands=gear.in_two_hands and _enchanted(gear.in_two_hands, bonus),
        armour=None if gear.armour is None else gear.armour + bonus,
    )


def _enchanted(weapon: Weapon, bonus: int) -> Weapon:
    parts = weapon.damage or ()
    better = [first.but(amount=f"{first.amount} + {bonus}", magical=True) for first in parts[:1]]
    return weapon.but(bonus=weapon.bonus + bonus, damage=(*better, *parts[1:]) or None)


def with_gear(sheet: Sheet, name: str, gear: Gear) -> Sheet:
    """With a weapon in hand, an armour or a shield on, or one more of an item."""
    if gear.weapon:
        either_way = {_IN_TWO_HANDS.format(name): gear.in_two_hands} if gear.in_two_hands else {}
        return sheet.but(weapons=sheet.weapons | {name: gear.weapon} | either_way, wielded=name)
    if gear.armour is None:
        return with_use_of(items.add(sheet, name, 1), name, gear)
    limit = {} if gear.limit is None else {name: gear.limit}
    sheet = sheet.but(armours=sheet.armours | {name: gear.armour}, armour_limits=sheet.armour_limits | limit)
    return (
        sheet.but(shield=name)
        if gear.is_shield
        else with_effect_of_armour(sheet.but(worn=name), gear, sheet.worn)
    )


def with_use_of(sheet: Sheet, name: str, gear: Gear) -> Sheet:
    """With the action that uses an item up, if there is one."""
    if not gear.action or exact(name, sheet.actions):
        return sheet
    return sheet.but(actions=sheet.actions | {name: gear.action.but(cost={name: 1})})
