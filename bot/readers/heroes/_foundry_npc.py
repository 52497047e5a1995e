"""A Foundry NPC as a stat block, which is then read as a printed one is."""

import html
import re
from fractions import Fraction

from bot.readers.heroes._foundry_file import Activity, Actor, Item
from bot.readers.heroes.foundry import ActorReader, formula_of
from bot.readers.heroes.record import SKILLS, Hero, short_name
from bot.readers.monsters import terms
from bot.readers.monsters.block import Block, Doubt, Passage, Section
from bot.readers.monsters.terms import modifier

_SECTIONS: dict[str | None, Section] = {
    "action": "action", "bonus": "bonus action", "reaction": "reaction", "legendary": "legendary",
    "lair": "lair",
}  # fmt: skip
_RIDER = re.compile(r"saving throw|\[\[/save|condition|grappled|&(?:amp;)?Reference", re.I)
_LONGEST = 4_000


def read_npc(actor: Actor) -> Block:
    """Its attacks and saves are worded from their figures, as its descriptions hold only links to those."""
    reader = ActorReader(actor)
    hero, data = reader.read(), actor.system
    block = Block(short_name(actor.name), scores=hero.scores)
    block.add("ac", str(hero.stats[terms.ARMOR_CLASS]))
    block.add("hp", str(hero.hp or ""))
    block.add("speed", f"{hero.stats['Speed']} ft.")
    block.add("initiative", f"{hero.initiative:+}")
    block.add("senses", f"passive Perception {hero.stats['Passive Perception']}")
    block.add("challenge", "" if data.challenge is None else str(Fraction(data.challenge)))
    block.add("skills", ", ".join(f"{skill} {hero.bonuses[skill]:+}" for skill in SKILLS))
    block.add("saves", ", ".join(f"{each} {hero.bonuses[terms.save_of(each)]:+}" for each in hero.scores))
    for defence, kind in hero.defences:
        block.add(defence, kind)
    if data.legendary_actions:
        block.passages.append(Passage("legendary", "", f"Action Uses: {data.legendary_actions}"))
    for item in (each for each in reader.items if each.type in ("weapon", "feat")):
        activity = next(iter(item.system.activities), Activity())
        worded = _attack(reader, item) or _save(reader, hero, item)
        if worded and _RIDER.search(item.system.description):
            block.doubts.append(Doubt(kind="partly", about=short_name(item.name)))
        section = _SECTIONS.get(
            activity.activation or item.system.activation, "action" if worded else "trait"
        )
        block.passages.append(Passage(section, _title(actor, item, activity), worded or _prose(actor, item)))
    block.doubts += [Doubt(kind="spell", about=short_name(each.name)) for each in hero.spells]
    block.doubts += [Doubt(kind="unread", about=each.about) for each in hero.remarks if each.about]
    return block


def _title(actor: Actor, item: Item, activity: Activity) -> str:
    uses, name = item.system.uses, short_name(item.name)
    recovery = next((each for each in uses.recovery if not isinstance(each, str)), None)
    if recovery and recovery.period == "recharge":
        return f"{name} (Recharge {recovery.formula}{'' if recovery.formula == '6' else '-6'})"
    if name == "Legendary Resistance" and actor.system.legendary_resistances:
        return f"{name} ({actor.system.legendary_resistances}/Day)"
    if activity.activation == "legendary" and (activity.price or 1) > 1:
        return f"{name} (Costs {activity.price} Actions)"
    return f"{name} ({uses.max}/Day)" if uses.max.isdecimal() and int(uses.max) else name


def _prose(actor: Actor, item: Item) -> str:
    names = {each.id: each.name for each in actor.items}
    text = re.sub(r"<[^<>]*>", " ", item.system.description[:_LONGEST])
    text = re.sub(r"(?:\[\[[^\]]*\]\]|@\w+\[[^\]]*\])\{([^}]*)\}", r"\1", text)
    text = re.sub(r"\[\[/item \.?([^\]]*)\]\]", lambda link: names.get(link[1], link[1]), text)
    text = re.sub(r"&(?:amp;)?Reference\[(\w*)[^\]]*\]", r"\1", text, flags=re.I)
    text = re.sub(r"\[\[lookup @name[^\]]*\]\]", lambda _: actor.name, text)
    return " ".join(html.unescape(re.sub(r"\[\[[^\]]*\]\]|@\w+\[[^\]]*\]", "…", text)).split())


def _amount(dice: str, added: int, kind: str | None) -> str:
    printed = f"{dice}{added:+}" if added else dice
    mean = f"{terms.average(printed)} ({printed})" if "d" in dice else str(terms.average(printed))
    return f"{mean} {kind or ''} damage"


def _attack(reader: ActorReader, item: Item) -> str:
    activities = item.system.activities
    is_attack = any(each.type == "attack" for each in activities) if activities else item.type == "weapon"
    if not (attack := is_attack and reader.attack_of(item)):
        return ""
    parts = [_amount(attack.dice or "0", attack.damage_bonus or 0, attack.damage_type)]
    parts += [_amount(amount, 0, kind) for amount, kind in attack.more_damage]
    reach = "Ranged" if attack.is_ranged else "Melee"
    return f"{reach} Weapon Attack: {attack.to_hit:+} to hit, one target. Hit: {' plus '.join(parts)}."


def _save(reader: ActorReader, hero: Hero, item: Item) -> str:
    found = next((each for each in item.system.activities if each.save and each.parts), None)
    if not (found and found.save and (ability := terms.find_ability(found.save[0]))):
        return ""
    by = terms.find_ability(found.dc_by or "") or hero.casting_ability
    difficulty = int(reader.sums.number(found.dc, item.name))
    if found.dc_by:
        difficulty = 8 + hero.stats["Proficiency"] + modifier(hero.scores.get(by or "", 10))
    damage = " plus ".join(
        _amount(*reader.sums.dice_and_number(formula_of(part), item.name), next(iter(part.types), None))
        for part in found.parts
    )
    half = ", or half as much damage on a successful one" * (found.on_save == "half")
    save = f"DC {difficulty} {ability} saving throw"
    return f"Each target must make a {save}, taking {damage} on a failed save{half}."
