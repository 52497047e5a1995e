"""The fifth edition's words, and how its books print dice."""

import re
import unicodedata
from typing import Literal

from bot.rules import formulas
from bot.rules.game import Game

Defence = Literal["resist", "immune", "vulnerable"]  # a modifier's keyword, and a block's field

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
ARMOR_CLASS = "Armor Class"
DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
)  # fmt: skip
WEAPON_DAMAGE_TYPES = ("bludgeoning", "piercing", "slashing")
DEFENCES: dict[Defence, str] = {
    "resist": "Resistances",
    "immune": "Immunities",
    "vulnerable": "Vulnerabilities",
}
CONDITIONS = (
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")
ALL_OF_IT = "what it does"  # the note of an action that the bot can only pay for

# Parts of patterns.
ABILITY, DAMAGE_TYPE = "|".join(ABILITIES), "|".join(DAMAGE_TYPES)
CONDITION, COUNT = "|".join(CONDITIONS), "|".join(COUNTS)
DICE = r"[0-9]{1,3}d[0-9]{1,3}(?: ?[-+] ?(?:[0-9]{1,3}d[0-9]{1,3}|[0-9]{1,4}\b)){0,3}"

_STATS = (ARMOR_CLASS, "Proficiency", "Speed", "Passive Perception", "Spell Attack", "Spell DC")
_PLAIN_SIGNS = str.maketrans("−–‐‑‒—’‘“”", "------''\"\"", "\xad\u200b\ufeff")
_ROUNDS = {"round": 1, "minute": 10}
_MOST_ROUNDS = 100  # whatever counts rounds ends with the fight, which anything longer should outlast


def modifier(score: int) -> int:
    """What an ability's score adds."""
    return (score - 10) // 2


def proficiency_at(level: int) -> int:
    """The bonus at a level, or at a challenge rating."""
    return 2 + (max(1, level) - 1) // 4


def fits(game: Game) -> bool:
    """Whether a game has the names that the fifth edition's monsters need."""
    return (
        set(game.attributes.names) == set(ABILITIES)
        and all(stat in game.stats for stat in _STATS)
        and all(save_of(ability) in game.skill_attributes for ability in ABILITIES)
    )


def save_of(ability: str) -> str:
    """The save that goes by an ability."""
    return f"{ability.title()} Save"


def find_ability(word: str) -> str | None:
    """The ability that a word names, whole or by its first three letters."""
    return next((each for each in ABILITIES if word.title() in (each, each[:3])), None)


def plain(text: str) -> str:
    """Text without a typesetter's minus signs, quotes, ligatures and soft hyphens, or spaces inside dice."""
    text = re.sub("-{2,}(?=[a-z0-9])", "-", unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS))
    return re.sub(r"(?<=[0-9]) ?[dD] ?(?=[0-9])", "d", text)


def sentences_of(prose: str) -> list[str]:
    """Each sentence. The stop of “ft.” ends one only before a capital."""
    return re.split(r"(?<=[.!?]) (?=[A-Z])", " ".join(prose.split()))


def formula(printed: str) -> str:
    """A printed sum such as `2d6+3` or `+5`, as a sheet stores it."""
    return " ".join(re.sub("([-+])", r" \1 ", printed).split()).removeprefix("+ ")


def average(printed: str) -> int:
    """What a book prints for a sum of dice: its mean, rounded down."""
    terms = re.findall(r"([-+]?) ?([0-9]+)(?:d([0-9]+))?", printed)
    return sum(int(sign + number) * (int(sides or 1) + 1) for sign, number, sides in terms) // 2


def rounds_in(duration: str) -> int | None:
    """The rounds of “1 minute” and the like. None for a long time, or none."""
    found = re.search(r"\b([0-9]{1,3}) (round|minute)", duration)
    rounds = int(found[1]) * _ROUNDS[found[2]] if found else 0
    return rounds if 0 < rounds <= _MOST_ROUNDS else None


SPELL_ATTACK, SPELL_DC, CANTRIP_DICE = map(formulas.of_name, ("Spell Attack", "Spell DC", "Cantrip Dice"))
