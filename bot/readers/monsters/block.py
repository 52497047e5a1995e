"""A monster as its source has it, and what came of reading it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.rules.library.entries import Creature
from bot.rules.value import Value

Section = Literal["trait", "action", "bonus action", "reaction", "legendary", "lair"]
Field = Literal[
    "sort", "ac", "hp", "speed", "initiative", "saves", "skills", "vulnerable", "resist", "immune", "senses",
    "languages", "gear", "challenge", "xp", "proficiency",
]  # fmt: skip
DoubtKind = Literal[
    "missing", "mismatch", "unread", "cut", "partly", "unapplied", "spell", "column", "row", "other"
]


class Doubt(Value):
    """Something that was left out or is uncertain. `about` names it, or for “other” is a whole sentence."""

    kind: DoubtKind
    about: str


class Passage(NamedTuple):
    """A trait or an action. One with no title is what stands under a section's heading."""

    section: Section
    title: str  # with any limit, as in “Fire Breath (Recharge 5-6)”
    prose: str


@dataclass
class Block:
    """A stat block, with each of its fields as a book would print it."""

    name: str
    fields: dict[Field, str] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def add(self, name: Field, text: str) -> None:
        """Adds to a field, as a second list of immunities does."""
        self.fields[name] = "; ".join(filter(None, [self.fields.get(name), text]))


class Reading(NamedTuple):
    """A creature, and all about it that its GM should check."""

    creature: Creature
    doubts: tuple[Doubt, ...] = ()
