"""Four new heroes against six goblins, in each game: the fight that is played, counted and simulated."""

from typing import NamedTuple

from bot.rules.fight import gear, spells
from bot.rules.sheets.validity import check_sheet
from tests.sheets import DEEP, LEGACY, finished, having

GOBLINS = 6
SPELL = "Fire Fan"


class Skirmish(NamedTuple):
    heroes: list
    goblins: dict  # the options of /npc add
    daggers: dict  # and of /gear weapon


def _armed(game, sheet, name, armour, weapon, **options):
    sheet = gear.with_weapon(game, sheet.but(name=name), weapon, gear.WeaponOptions(**options))
    return check_sheet(game, gear.with_armour(game, sheet, "Armour", armour))


def _of_legacy(skills, **scores):
    """Within a new character's 60 points and 25 ranks."""
    sheet = finished(LEGACY, skills=skills, **dict.fromkeys(LEGACY.attributes.names, 4) | scores)
    assert sum(sheet.attributes.values()) <= 60
    assert sum(skills.values()) <= 25
    return sheet


def _of_deep(*scores):
    """The book's array, best first."""
    others = [name for name in DEEP.attributes.names if name not in scores]
    return finished(DEEP, **dict(zip([*scores, *others], DEEP.creation.array, strict=True)))


def _legacy():
    knight = _of_legacy(
        {"weapon: Curved Blades": 7, "Guard": 5, "Dodge": 2}, Muscle=8, Agility=5, Endurance=7, Cunning=7
    )
    archer = _of_legacy({"weapon: Bows": 7, "Dodge": 5, "Guard": 2}, Muscle=6, Agility=8, Cunning=8)
    scout = _of_legacy({"weapon: Daggers": 6, "Dodge": 6}, Muscle=6, Agility=8, Endurance=5, Cunning=7)
    witch = _of_legacy({"element: Fire": 7, "Dodge": 3}, Intellect=8, Agility=6, Psyche=7)
    witch = having(witch, "Rogue Spellcasting", attribute="Intellect")
    witch = spells.with_spell(LEGACY, witch, SPELL, spells.SpellOptions("Fire", save="Dodge", harm=1, ap=6))
    heroes = [
        _armed(LEGACY, knight, "Tobin", 2, "Sabre", skill="Curved Blades", harm=4, ap=3),
        _armed(LEGACY, archer, "Mira", 1, "Bow", skill="Bows", harm=3, ap=3, ranged=True),
        _armed(LEGACY, scout, "Wren", 1, "Dirk", skill="Daggers", harm=1, ap=2),
        _armed(LEGACY, witch, "Cinder", 0, "Knife", skill="Daggers", harm=1, ap=2),
    ]
    goblins = {"size": -1, "stats": "Muscle 6, Agility 7, Dodge 3, Daggers 4"}
    return Skirmish(heroes, goblins, {"skill": "Daggers", "harm": 1, "ap": 2})


def _deep():
    heroes = [
        _armed(DEEP, _of_deep("Brawn", "Heartiness", "Agility"), "Tobin", 4, "Axe", dice="1d12"),
        _armed(DEEP, _of_deep("Precision", "Agility"), "Mira", 2, "Bow", dice="1d8", ranged=True),
        _armed(DEEP, _of_deep("Agility", "Brawn"), "Wren", 2, "Sword", dice="1d8"),
        _armed(
            DEEP, _of_deep("Logic", "Precision", "Agility"), "Cinder", 0, "Sling", dice="1d6", ranged=True
        ),
    ]
    return Skirmish(heroes, {"stats": "Agility 13", "armour": 1}, {"dice": "1d6"})


SKIRMISHES = {LEGACY.id: _legacy(), DEEP.id: _deep()}
