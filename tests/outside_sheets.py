"""Small character files in the forms that other tools write."""

import io
import json

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, RectangleObject, TextStringObject

ACCOUNT = "account-detail"  # in each place where a tool says whose file it is


def beyond_modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "restriction": "", **more}


def beyond_item(name, *, equipped=True, attuned=False, **definition):
    return {"equipped": equipped, "isAttuned": attuned, "definition": {"name": name, **definition}}


def beyond_character(name, *, level=3, feats=(), items=()):
    """A hill dwarf cleric. At level 3: 16 Wisdom, 30 HP, AC 17, a Mace at +4 for 1d6+2, and spell DC 13."""
    trained = ("wisdom-saving-throws", "charisma-saving-throws", "insight", "medicine", "simple-weapons")
    spells = {"Sacred Flame": 0, "Bless": 1, "Cure Wounds": 1, "Guiding Bolt": 1, "Spiritual Weapon": 2}
    cleric = {"name": "Cleric", "hitDice": 8, "canCastSpells": True, "spellCastingAbilityId": 5}
    mace = {"type": "Mace", "categoryId": 1, "damage": {"diceString": "1d6"}, "damageType": "Bludgeoning"}
    return {
        "username": ACCOUNT,
        "decorations": {"avatarUrl": f"https://example.com/{ACCOUNT}.png"},
        "campaign": {"name": ACCOUNT},
        "name": name,
        "stats": [{"id": at, "value": score} for at, score in enumerate((14, 12, 14, 10, 15, 8), 1)],
        "baseHitPoints": 3 + 5 * level,
        "overrideHitPoints": None,
        "race": {"fullName": "Hill Dwarf", "weightSpeeds": {"normal": {"walk": 25}}},
        "classes": [
            {
                "level": level,
                "isStartingClass": True,
                "definition": cleric,
                "subclassDefinition": {"name": "Life Domain"},
            }
        ],
        "feats": [{"definition": {"name": feat}} for feat in feats],
        "modifiers": {
            "race": [
                beyond_modifier("bonus", "constitution-score", 2),
                beyond_modifier("bonus", "wisdom-score", 1),
                beyond_modifier("bonus", "hit-points-per-level", 1),
            ],
            "class": [beyond_modifier("proficiency", each) for each in trained],
        },
        "inventory": [
            beyond_item("Scale Mail", filterType="Armor", armorClass=14, armorTypeId=2),
            beyond_item("Shield", filterType="Armor", armorClass=2, armorTypeId=4),
            beyond_item("Mace", filterType="Weapon", **mace),
            *map(beyond_item, items),
        ],
        "currencies": {"gp": 15},
        "classSpells": [{"spells": [{"definition": {"name": n, "level": at}} for n, at in spells.items()]}],
    }


def beyond_file(name, **options):
    return json.dumps({"success": True, "data": beyond_character(name, **options)}).encode()


def foundry_item(name, kind, effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def foundry_effect(name, changes, **more):
    found = [{"key": key, "mode": 2, "value": value} for key, value in changes.items()]
    return {"name": name, "transfer": True, "changes": found, **more}


def foundry_weapon(name, sides, kind, sort, effects=(), **system):
    damage = {"base": {"number": 1, "denomination": sides, "types": [kind]}}
    return foundry_item(name, "weapon", effects, type={"value": sort}, damage=damage, equipped=True, **system)


def foundry_actor(name):
    """A halfling rogue of level 3: 17 Dexterity, 24 HP, AC 14, Stealth +7, and a Rapier at +5 for 1d8+3."""
    scores = {"str": 8, "dex": 17, "con": 14, "int": 12, "wis": 13, "cha": 10}
    hit_points = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 5}}
    return {
        "name": name,
        "type": "character",
        "img": f"https://example.com/{ACCOUNT}.png",
        "ownership": {ACCOUNT: 3},
        "system": {
            "abilities": {k: {"value": n, "proficient": int(k in ("dex", "int"))} for k, n in scores.items()},
            "skills": {"ste": {"value": 2}, "slt": {"value": 2}, "prc": {"value": 1}, "acr": {"value": 1}},
            "attributes": {"ac": {"calc": "default", "flat": None}, "hp": {"value": 24, "max": None}},
            "details": {"xp": {"value": 900}},
            "traits": {"weaponProf": {"value": ["sim", "rapier"]}},
            "currency": {"gp": 20},
            "spells": {},
        },
        "items": [
            foundry_item("Rogue", "class", levels=3, hd={"denomination": "d8"}, advancement=[hit_points]),
            foundry_item("Thief", "subclass", classIdentifier="rogue"),
            foundry_item("Lightfoot Halfling", "race", movement={"walk": 25}),
            foundry_item(
                "Leather Armor", "equipment", type={"value": "light"}, armor={"value": 11}, equipped=True
            ),
            foundry_weapon("Rapier", 8, "piercing", "martialM", properties=["fin"], baseItem="rapier"),
            foundry_weapon("Shortbow", 6, "piercing", "simpleR"),
            foundry_item("Rope", "loot", quantity=1),
        ],
    }


def foundry_file(name):
    return json.dumps(foundry_actor(name)).encode()


def foundry_npc_file(name):
    """Challenge 1, with 22 HP, AC 13, and a Bite at +5 for 1d6+3."""
    actor = foundry_actor(name) | {"type": "npc"}
    actor["system"]["attributes"] = {"ac": {"calc": "natural", "flat": 13}, "hp": {"value": 22, "max": 22}}
    actor["system"]["details"] = {"cr": 1}
    actor["items"] = [foundry_weapon("Bite", 6, "piercing", "natural", properties=["fin"])]
    return json.dumps(actor).encode()


def pdf_file(fields, password=None):
    """Widgets with no form that lists them. A value may come with its left and bottom."""
    writer = PdfWriter()
    writer.add_blank_page(612, 792)
    for name, given in fields.items():
        text, left, bottom = given if isinstance(given, tuple) else (given, 0, 0)
        widget = {
            "/Subtype": NameObject("/Widget"),
            "/T": TextStringObject(name),
            "/V": TextStringObject(text),
            "/Rect": RectangleObject((left, bottom, left + 40, bottom + 12)),
        }
        writer.add_annotation(0, DictionaryObject({NameObject(key): each for key, each in widget.items()}))
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(file := io.BytesIO())
    return file.getvalue()


PALADIN_FORM = {
    "CharacterName": "Odo", "PlayerName": ACCOUNT, "ClassLevel": "Paladin 6", "Race ": "Human",
    "STR": "18", "DEX": "10", "CON": "14", "INT": "8", "WIS": "12", "CHA": "16",
    "STRmod": "+4", "DEXmod ": "0", "CONmod": "+2", "INTmod": "−1", "WISmod": "+1", "CHamod": "+3",
    "AC": "19", "HPMax": "55", "HPCurrent": "50", "Speed": "30 ft.", "Initiative": "+5", "ProfBonus": "+3",
    "ST Strength": "+7", "ST Wisdom": "+7", "Athletics": "+10", "Perception ": "+2", "Check Box 37": "/Yes",
    "Wpn Name": "Longsword +1", "Wpn1 AtkBonus": "+8", "Wpn1 Damage": "1d8+7 slashing",
    "Wpn Name 2": "Bone Hook", "Wpn2 AtkBonus ": "+6", "Wpn2 Damage ": "2d4 + 3 / P",
    "Equipment": "Chain mail, shield\nTorch (5)", "GP": "1,200", "XP": "15,200",
    "Features and Traits": "Fighting Style: Dueling\nAlert",
    "SlotsTotal 19": ("4", 51, 457), "SlotsTotal 20": ("2", 51, 228),
    "Spells 1015": ("Bless", 40, 421), "Spells 1046": ("Gilded Oath", 40, 208),
}  # fmt: skip
