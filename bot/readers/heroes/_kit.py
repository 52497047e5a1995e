"""A hero's weapons, armour, items and spells, on their sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from bot.names import exact
from bot.readers.heroes.record import Armour, Attack, Hero, KnownSpell, short_name
from bot.refusal import Refusal
from bot.rules import formulas, limits
from bot.rules.fight import attacks
from bot.rules.game import Game, slot_name
from bot.rules.library import naming, taking
from bot.rules.library.entries import Gear
from bot.rules.library.shelves import library_of
from bot.rules.sheets import stats
from bot.rules.sheets.kit import DamagePart, Weapon
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.validity import sheet_faults

_G = TypeVar("_G", Attack, Armour)
_ODD_GAP = 3  # no magic weapon adds more
_BRACKETS = re.compile(r"\s*[(\[][^()\[\]]*[)\]]|\*")


def with_kit(game: Game, sheet: Sheet, hero: Hero) -> Sheet:
    """With as much as fits. The rest is remarked on."""
    armours, weapons, items = _sort_gear(game, hero)
    weapons, spells = _sort_spells(game, hero, weapons)
    armours, weapons = _told_apart(armours, items), _told_apart(weapons, items)
    for armour in sorted(armours, key=lambda each: (not each.is_equipped, -each.bonus)):
        sheet = _if_it_fits(game, sheet, _with_armour(sheet, armour), hero, armour.name)
    if sheet.worn:
        sheet = taking.with_effect_of_armour(sheet, _find_gear(game, sheet.worn), None)
    for attack in sorted(weapons, key=lambda each: not each.is_equipped):
        sheet = _if_it_fits(game, sheet, _with_weapon(game, sheet, hero, attack), hero, attack.name)
    for name, spell in spells.items():
        sheet = _with_spell(game, sheet, hero, name, spell)
    for name, quantity in items:
        sheet = _with_item(game, sheet, hero, name, quantity)
    return sheet


def _sort_gear(game: Game, hero: Hero) -> tuple[list[Armour], list[Attack], list[tuple[str, int]]]:
    """Armours, weapons and other items. A printed sheet lists them all as equipment."""
    armours, weapons, items = list(hero.armours), list(hero.attacks), list[tuple[str, int]]()
    for name, quantity in hero.items:
        gear = (_find_gear(game, name) if hero.is_printed else None) or Gear()
        if gear.armour is not None:
            armours.append(Armour(name, gear.armour, gear.limit, gear.is_shield, True))
        elif gear.weapon and not any(_find_gear(game, each.name) == gear for each in weapons):
            weapons.append(Attack(name))
        if quantity > (gear.armour is not None or bool(gear.weapon)):
            items.append((short_name(name), quantity))
    return armours, weapons, items


def _sort_spells(game: Game, hero: Hero, listed: list[Attack]) -> tuple[list[Attack], dict[str, KnownSpell]]:
    """The true weapons, and the spells by name. A printed sheet often lists a cantrip among its weapons."""
    weapons, spells = list[Attack](), dict[str, KnownSpell]()
    for spell in hero.spells:
        if name := _spell_name(game, spell.name):
            spells.setdefault(name, spell)
    if not hero.is_printed:
        return listed, spells
    for attack in listed:
        if cantrip := library_of(game).spells.find(attack.name) or exact(attack.name, spells):
            spells.setdefault(cantrip, KnownSpell(cantrip, 0))
        else:
            weapons.append(attack)
    return weapons, spells


def _told_apart(gear: list[_G], items: list[tuple[str, int]]) -> list[_G]:
    """Several that are alike are one, and are counted in `items`. Others that share a name are numbered."""
    ranked = sorted(gear, key=lambda each: not each.is_equipped)
    found: dict[str, _G] = {}
    for kind, count in Counter(each._replace(is_equipped=False) for each in ranked).items():
        is_equipped = kind._replace(is_equipped=True) in gear
        name = f"{kind.name} {len(found) + 1}" if kind.name in found else kind.name
        found[name] = kind._replace(name=name, is_equipped=is_equipped)
        items += [(short_name(name), count)] * (count > 1)
    return list(found.values())


def _if_it_fits(game: Game, before: Sheet, after: Sheet, hero: Hero, name: str) -> Sheet:
    if not any(sheet_faults(game, after)):
        return after
    hero.remark("no room", name)
    return before


def _spellings(name: str) -> Iterator[str]:
    yield from (name, f"{name} Armor", name.replace("rmour", "rmor"), name.removesuffix("s"))
    yield " ".join(reversed(name.split(", ")))  # Crossbow, light


def _find_gear(game: Game, name: str) -> Gear | None:
    return next((found[1] for each in _spellings(name) if (found := taking.find_gear(game, each))), None)


def _with_armour(sheet: Sheet, armour: Armour) -> Sheet:
    if exact(name := short_name(armour.name), sheet.armours):
        return sheet
    after = taking.with_gear(
        sheet, name, Gear(armour=armour.bonus, limit=armour.limit, is_shield=armour.is_shield)
    )
    on = after if armour.is_equipped else sheet
    return after.but(worn=sheet.worn or on.worn, shield=sheet.shield or on.shield)


def _flat(game: Game, sheet: Sheet, formula: str) -> int:
    """What a weapon's damage adds to its dice."""

    def value_of(name: str) -> int:
        return (
            game.bonus(sheet.attributes[name]) if name in sheet.attributes else stats.stat(game, sheet, name)
        )

    return formulas.work_out(formula, value_of).added


def _own_weapon(attack: Attack) -> Weapon:
    ability = attack.ability or ("Dexterity" if attack.is_ranged else "Strength")
    usual = {("Strength", False): "@{Melee}", ("Dexterity", True): "@{Ranged}"}
    hit = usual.get((ability, attack.is_ranged), f"@{{{ability}}} + @{{Proficiency}}")
    return Weapon(ranged=attack.is_ranged, hit=hit, damage=(DamagePart(amount=f"0 + @{{{ability}}}"),))


def _with_weapon(game: Game, sheet: Sheet, hero: Hero, attack: Attack) -> Sheet:
    """The library's sums follow the sheet as it grows, so they are kept, and moved to the file's figures."""
    name = short_name(attack.name)
    gear = _find_gear(game, name) or _find_gear(game, attack.base or _BRACKETS.sub("", name)) or Gear()
    if exact(name, [*sheet.weapons, *sheet.armours, *sheet.actions]):
        if not exact(name, sheet.weapons):
            hero.remark("unread", name)
        return sheet
    if not (gear.weapon or attack.dice):
        hero.remark("unread", name)
        return sheet
    names = formulas.names_in(gear.weapon.damage[0].amount) if gear.weapon and gear.weapon.damage else []
    goes_by = {None, *names, *(("Strength", "Dexterity") if "Finesse" in names else ())}
    model = gear.weapon or _own_weapon(attack)
    if attack.ability not in goes_by:
        model = _own_weapon(attack).but(two_handed=model.two_handed)
    weapon, other = _fitted(game, sheet, hero, model, attack), None
    if hero.is_printed and gear.weapon and abs(weapon.bonus - gear.weapon.bonus) > _ODD_GAP:
        hero.remark("odd", name)
    usual = gear.in_two_hands and gear.in_two_hands.damage
    if dice := attack.two_handed_dice or (usual and usual[0].amount.partition(" ")[0]):
        other = _fitted(game, sheet, hero, model, attack._replace(dice=dice)).but(two_handed=True)
    if len(name) > limits.NAME - len(" (two hands)"):
        other = None
    after = taking.with_gear(sheet, name, Gear(weapon=weapon, in_two_hands=other))
    return after.but(wielded=sheet.wielded or name)


def _fitted(game: Game, sheet: Sheet, hero: Hero, weapon: Weapon, attack: Attack) -> Weapon:
    first = weapon.damage[0] if weapon.damage else DamagePart(amount="0")
    dice, _, rest = first.amount.partition(" + ")
    terms = [each for each in (attack.dice or dice, rest) if each not in ("", "0")]
    amount = " + ".join(terms) or "0"
    if attack.damage_bonus is not None:
        gap = attack.damage_bonus - _flat(game, sheet, rest or "0")
        if hero.is_printed:  # Dueling is in the printed figure, and the game adds it too
            gap -= sum(each.flat for _, each in stats.effects_on(sheet, attacks.groups_of_damage(weapon)))
        amount += f" {'+' if gap > 0 else '-'} {abs(gap)}" if gap else ""
    if attack.to_hit is not None:
        rolled = stats.total(attacks.to_hit(game, sheet, attack.name, weapon).parts)
        weapon = weapon.but(bonus=weapon.bonus + attack.to_hit - rolled)
    magical = attack.is_magical or first.magical or None
    parts = [(amount, attack.damage_type or first.type), *attack.more_damage]
    return weapon.but(
        damage=tuple(
            DamagePart(amount=each, type=kind if kind in game.damage_types else None, magical=magical)
            for each, kind in parts
        )
    )


def _spell_name(game: Game, given: str) -> str:
    """The library has “Tasha's Hideous Laughter” without its wizard."""
    name = short_name(given)
    bare = _BRACKETS.sub("", name)
    found = map(library_of(game).spells.find, (name, bare, bare.replace("’", "'").partition("'s ")[2]))
    return next(filter(None, found), name)


def _with_spell(game: Game, sheet: Sheet, hero: Hero, name: str, spell: KnownSpell) -> Sheet:
    is_known, usual = bool(library_of(game).spells.find(name)), stats.casting_attribute(game, sheet)
    if exact(name, sheet.actions):  # the game has it as a feature
        return sheet
    try:
        if is_known:
            after = taking.with_spell(
                game, sheet, name, spell.ability or (None if usual else hero.casting_ability)
            )
        else:
            after = naming.with_own_spell(game, sheet, name, spell.level)
    except Refusal:
        hero.remark("unread", name)
        return sheet
    if _if_it_fits(game, sheet, after, hero, name) is sheet:
        return sheet
    level = after.actions[name].spell_level
    if not is_known:
        hero.remark("own spell", name)
    elif not usual and (not hero.casting_ability or spell.ability not in (None, hero.casting_ability)):
        hero.remark("uncertain", name)
    if level and not any(slot_name(each) in sheet.pools for each in range(level, 10)):
        hero.remark("no slot", name)
    return after


def _with_item(game: Game, sheet: Sheet, hero: Hero, name: str, quantity: int) -> Sheet:
    try:
        after = naming.with_item(game, sheet, name, quantity)
    except Refusal:
        hero.remark("unread", name)
        return sheet
    if len(after.actions) > limits.ACTIONS:
        after = after.but(actions=sheet.actions)
    if len(after.items) > limits.ITEMS:
        hero.remark("no room", name)
        return sheet
    return after
