"""What a game calls things."""

import re
from typing import Annotated

from pydantic import Field

from bot.rules.game._values import (
    HP,
)
from bot.rules.value import Value

# With no sign that Discord would act on, as these go into many messages.
_Word = Annotated[str, Field(min_length=1, max_length=16, pattern=r"^\p{L}[\p{L}\p{M} '’-]*$")]


def _one(plural: str) -> str:
    """“Lessons” loses its s, and “Focus” and “Progress” do not."""
    return re.sub(r"(?<![isou])s$", "", plural)


class Words(Value):
    """What the game calls the three things that every sheet counts."""

    hp: _Word = HP
    fate: _Word = "Fate"
    expoints: _Word = "Expoints"

    @property
    def fate_points(self) -> str:
        """Such as “Fate Points” or “Luck”."""
        return "Fate Points" if self.fate == "Fate" else self.fate

    def so_much_fate(self, number: int) -> str:
        """Such as “1 Fate Point” or “2 Luck”."""
        return f"{number:,} {_one(self.fate_points) if number == 1 else self.fate_points}"

    def so_many_expoints(self, number: int) -> str:
        """Such as “1 Expoint” or “300 XP”."""
        return f"{number:,} {_one(self.expoints) if number == 1 else self.expoints}"

    def pool(self, name: str) -> str:
        """What a pool is shown as."""
        return self.hp if name == HP else name


USUAL_WORDS = Words()
