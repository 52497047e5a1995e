"""Monsters. Their actions are read from their prose, as the files' own fields for those have faults."""

import re
from collections.abc import Iterator

from bot.readers.monsters import terms
from bot.readers.monsters.block import Block, Passage, Section
from bot.readers.srd.records import Feature, Monster

_OPTION = re.compile(r"\n((?:[A-Z][a-z]+ ){1,2}[A-Z][a-z]+)\. ")  # as in “Sleep Breath. The dragon …”
# The files give these four the XP of a lower challenge than their own.
_WRONG_XP = {"Brass Dragon Wyrmling": 100, "Deep Gnome (Svirfneblin)": 50, "Dretch": 25, "Riding Horse": 25}
_ONLY_AT_TIMES = ("spell", "condition")  # of the types of Armor Class


def read_block(record: Monster) -> Block:
    """A monster's record as a stat block."""
    armour = record.armor_class
    if isinstance(armour, list):
        armour = max((a.value for a in armour if a.type not in _ONLY_AT_TIMES), default=armour[0].value)
    speeds = sorted(record.speed.items(), key=lambda pair: pair[0] != "walk")
    block = Block(
        _name(record.name), scores={each: getattr(record, each.lower()) for each in terms.ABILITIES}
    )
    block.fields = {
        "sort": f"{record.size} {record.type}".strip(),
        "ac": str(armour),
        "hp": f"{record.hit_points} ({record.hit_points_roll})",
        "speed": ", ".join(way if far is True else f"{way} {far}" for way, far in speeds).removeprefix(
            "walk "
        ),
        "skills": ", ".join(
            f"{each.proficiency.name.rpartition(': ')[2]} {each.value:+}" for each in record.proficiencies
        ),
        "vulnerable": "; ".join(record.damage_vulnerabilities),
        "resist": "; ".join(record.damage_resistances),
        "immune": "; ".join(
            [*record.damage_immunities, *(each.name for each in record.condition_immunities)]
        ),
        "senses": ", ".join(f"{sense.replace('_', ' ')} {far}" for sense, far in record.senses.items()),
        "languages": record.languages,
        "challenge": f"{record.challenge_rating:g}",
        "xp": "" if record.xp in (None, _WRONG_XP.get(record.name)) else str(record.xp),
        "proficiency": str(record.proficiency_bonus or ""),
    }
    sections: dict[Section, list[Feature]] = {
        "trait": record.special_abilities,
        "action": record.actions,
        "bonus action": record.bonus_actions,
        "reaction": record.reactions,
        "legendary": record.legendary_actions,
    }
    block.passages = [
        passage
        for section, features in sections.items()
        for each in features
        for passage in _passages(section, each)
    ]
    return block


def _name(name: str) -> str:
    """A comma would part a name in a list of targets. A shapechanger's fighting form has its bare name."""
    creature, _, form = name.partition(", ")
    return creature if form in ("", "Hybrid Form", f"{creature} Form") else f"{creature} ({form})"


def _passages(section: Section, feature: Feature) -> Iterator[Passage]:
    title, prose = feature.name, terms.plain(feature.desc)
    if usage := feature.usage:
        limits = {
            "per day": f"{usage.times}/Day",
            "recharge on roll": f"Recharge {usage.min_value}",
            "recharge after rest": "Recharges after a Short or Long Rest",
        }
        title += f" ({limits.get(usage.type, usage.type)})"
    first, *options = _OPTION.split(prose) if usage else [prose]
    yield Passage(section, title, first.strip())
    yield from (Passage(section, *pair) for pair in zip(options[::2], options[1::2], strict=True))
