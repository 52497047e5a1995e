"""Made-up monsters and spells, in the layouts that the readers take."""

import json
from itertools import count

from bot.rules.game.game_file import bundled, read_game

FIFTH = read_game(bundled()["5e"])
_numbers = count(1)

SCORES = "STR\nDEX\nCON\nINT\nWIS\nCHA\n18 (+4) 12 (+1) 16 (+3) 7 (−2) 14 (+2) 9 (−1)"
OF_2014 = f"""Bog Warden
Large plant, unaligned
Armor Class 15 (natural armor)
Hit Points 59 (7d10 + 21)
Speed 20 ft., swim 30 ft.
{SCORES}
Saving Throws Con +6,
Wis +5
Skills Stealth +7
Damage Resistances cold; bludgeoning, piercing, and
slashing from nonmagical attacks
Condition Immunities blinded, prone
Senses darkvision 60 ft., passive Perception 15
Languages Sylvan
Challenge 5 (1,800 XP)
Reek. Dogs will not come near the warden.
Innate Spellcasting. The warden's spellcasting ability is
Wisdom (spell save DC 13). It knows these:
At will: druidcraft
2/day each: entangle, mud bath
Actions
Multiattack. The warden makes three attacks: one with its
thorn and two with its boughs.
Bough. Melee Weapon Attack: +7 to hit, reach 10 ft., one
target. Hit: 13 (2d8 + 4) bludgeoning damage.
Thorn. Melee Weapon Attack: +7 to hit, reach 5 ft., one
target. Hit: 7 (1d6 + 4) piercing damage, and the target must
make a DC 14 Constitution saving throw, taking 7 (2d6) poison
damage on a failed save, or half as much damage on a successful one.
Marsh Gas (Recharge 5–6). Each creature nearby must succeed on a DC 14
Constitution saving throw or be poisoned for 1 minute. It can repeat the
saving throw at the end of each of its turns.
Legendary Actions
The warden can take 2 legendary actions.
Lash (Costs 2 Actions). The warden makes one bough attack.
"""
OF_2024 = """### Cinder Hound
*Medium Elemental, Neutral*
**AC** 14 **Initiative** +4 (14)
**HP** 39 (6d8 + 12)
**Speed** 40 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 14 +2 +4 Con 14 +2 +2
Int 6 −2 −2 Wis 12 +1 +1 Cha 6 −2 −2
**Immunities** Fire; Frightened
**Senses** Passive Perception 11
**CR** 2 (XP 450; PB +2)
#### Actions
***Multiattack.*** The hound makes two Bite attacks.
***Bite.*** *Melee Attack Roll:* +5, reach 5 ft. *Hit:* 7 (1d8 + 3) Piercing damage plus 2 (1d4) Fire
damage. If the target is a Medium or smaller creature, it has the Prone condition.
***Ember Cough (Recharge 6).*** *Dexterity Saving Throw:* DC 12, each creature in a 15-foot Cone.
*Failure:* 14 (4d6) Fire damage. *Success:* Half damage.
"""
# What a reply repeats of those two, which no catalogue could translate.
NAMES = """Bog Warden Cinder Hound Multiattack Thorn Bough Marsh Gas Legendary Actions Lash Druidcraft
Entangle mud bath Reek Bite Ember Cough the limit on size"""
SPREADSHEET = """Name,Size,AC,Hit Points,str,dex,con,int,wis,cha,CR,Speed,Habitat
Mud Crab,Small,15,7d10+21,12,10,16,2,9,3,1/2,20 ft.,Coast
Reed Imp,Tiny,13 (bark),1200,4,16,10,11,12,13,3,30 ft.,Marsh
"""
MONSTER = {
    "name": "Slate Ox", "size": "Large", "type": "beast", "armor_class": [{"type": "natural", "value": 16}],
    "hit_points": 30, "hit_points_roll": "4d10+8", "speed": {"walk": "40 ft."}, "strength": 18,
    "dexterity": 8, "constitution": 14, "intelligence": 2, "wisdom": 10, "charisma": 5,
    "challenge_rating": 1, "xp": 200,
    "special_abilities": [{"name": "Stubborn", "desc": "The ox will not be led."}],
    "actions": [
        {"name": "Horn", "desc": "Melee Weapon Attack: +6 to hit. Hit: 11 (2d6 + 4) piercing damage."}
    ],
}  # fmt: skip
SPELL = {
    "name": "Fireball", "level": 3, "casting_time": "1 action", "damage": {"at": "9d6"},
    "desc": ["Everyone near makes a Dexterity saving throw against 9d6 fire damage, or half as much."],
}  # fmt: skip


def small_one():
    """Each has a name of its own, as a form may be given several."""
    return OF_2024.replace("Cinder Hound", f"Hound {next(_numbers)}")


def as_json(*records):
    return json.dumps(records).encode()
