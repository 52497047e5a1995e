"""What a library holds. Its sums are stored as a sheet's are."""

import re
from typing import Literal

from bot.rules.sheets.kit import Action, Modifier, Weapon
from bot.rules.sheets.sheet import Sheet
from bot.rules.value import Value

Applied = Literal["wholly", "partly", "not"]  # how much of something the bot works out
_WITHIN_A_NIGHT = re.compile(r"(?:Up to )?(?:[0-9]+ (?:round|minute)|[1-8] hour)s?")


class Creature(Value):
    """A monster, as a foe's sheet that has not been hurt."""

    sheet: Sheet
    sort: str = ""  # such as “Large monstrosity”
    challenge: str = ""
    facts: tuple[str, ...] = ()  # such as its speeds, senses and languages
    unapplied: tuple[str, ...] = ()  # the names of its traits that the bot does nothing with
    text: str = ""  # only in a library that a host has added


class Spell(Value):
    """A spell. Its sums may use the Casting Attribute, which becomes its learner's."""

    action: Action  # with its `spell_level`, and a slot as its cost
    others: dict[str, Action] = {}  # its steps, and what can be done again on later turns
    classes: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()  # such as its school, time, range and duration
    applied: Applied = "wholly"
    text: str = ""

    @property
    def level(self) -> int:
        """That of the lowest slot that casts it, or 0."""
        return self.action.spell_level or 0

    @property
    def is_over_by_morning(self) -> bool:
        """Whether its duration, which is the last of its facts, is a night's or less."""
        return bool(self.facts and _WITHIN_A_NIGHT.fullmatch(self.facts[-1]))


class Gear(Value):
    """A weapon, an armour, a shield, or something that is only carried."""

    weapon: Weapon | None = None
    in_two_hands: Weapon | None = None  # of one that can be used either way
    armour: int | None = None  # what it adds
    limit: int | None = None  # as in a sheet's `armour_limits`
    is_shield: bool = False
    modifies: tuple[Modifier, ...] = ()  # while it is worn
    action: Action | None = None  # of an item that is used up, such as a potion
    facts: tuple[str, ...] = ()
    text: str = ""
