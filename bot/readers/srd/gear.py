"""Weapons, armours and items."""

from collections.abc import Iterator
from string import capwords

from bot.readers.monsters import terms
from bot.readers.srd.records import Damage, Equipment
from bot.rules.formulas import of_name
from bot.rules.game.modifiers import DISADVANTAGE
from bot.rules.library.entries import Gear
from bot.rules.sheets.kit import DamagePart, Modifier, Weapon

_UNARMOURED = 10
_LONG_REACH = 10


def read_gear(record: Equipment, *, with_prose: bool) -> tuple[str, Gear]:
    """An entry and its name."""
    text = "\n".join([*record.desc, *record.special]) if with_prose else ""
    gear = Gear(facts=tuple(filter(None, _facts(record))), text=text)
    if record.category_range:
        either_way = record.two_handed_damage and _weapon(record, record.two_handed_damage)
        gear = gear.but(
            weapon=_weapon(record, record.damage), in_two_hands=either_way and either_way.but(two_handed=True)
        )
    elif (armour := record.armor_class) and record.armor_category == "Shield":
        gear = gear.but(armour=armour.base, is_shield=True)
    elif armour:
        gear = gear.but(armour=armour.base - _UNARMOURED, limit=armour.max_bonus if armour.dex_bonus else 0)
    if record.stealth_disadvantage:
        gear = gear.but(modifies=(Modifier(of="Stealth", by=DISADVANTAGE),))
    return _name(record), gear


def _name(record: Equipment) -> str:
    """“Crossbow, light” is typed as Light Crossbow."""
    head, bracket, remark = record.name.partition(" (")
    noun, _, kind = head.partition(", ")
    name = f"{kind} {noun}" if kind and " or " not in kind else head.replace(",", "")
    words = [word if word in ("of", "or", "and") else capwords(word) for word in name.split()]
    return " ".join(words) + bracket + remark


def _weapon(record: Equipment, damage: Damage | None) -> Weapon:
    properties, is_ranged = {each.name for each in record.properties}, "Ranged" in record.category_range
    hit, ability = (of_name("Ranged"), "Dexterity") if is_ranged else (of_name("Melee"), "Strength")
    if "Finesse" in properties:
        hit, ability = f"{of_name('Finesse')} + {of_name('Proficiency')}", "Finesse"
    part = DamagePart(amount="0")  # a net's, which would otherwise do the game's usual damage
    if damage:
        amount = f"{terms.formula(damage.damage_dice)} + {of_name(ability)}"
        part = DamagePart(amount=amount, type=damage.damage_type.name.lower())
    flight = record.throw_range or (record.range if is_ranged else None)
    return Weapon(
        hit=hit,
        damage=(part,),
        ranged=is_ranged,
        two_handed="Two-Handed" in properties or None,
        range=flight.normal if flight else _LONG_REACH if "Reach" in properties else None,
    )


def _facts(record: Equipment) -> Iterator[str]:
    yield " ".join(
        filter(None, [record.category_range or record.armor_category, record.equipment_category.name])
    ).replace("Shield Armor", "Shield")
    yield ", ".join(each.name.lower() for each in record.properties if each.name != "Monk")
    if (reach := record.throw_range or record.range) and reach.long:
        yield f"range {reach.normal}/{reach.long} ft"
    if record.str_minimum:
        yield f"Strength {record.str_minimum}"
    if record.stealth_disadvantage:
        yield "Stealth disadvantage"
    if record.cost:
        yield f"{record.cost.quantity:,} {record.cost.unit}"
    if record.weight:
        yield f"{record.weight:g} lb"
    yield from (f"{each.item.name} ×{each.quantity}" for each in record.contents)
