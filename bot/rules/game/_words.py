"""What a game calls things."""

import re
from functools import cached_property
from typing import Annotated

from pydantic import Field

from bot.language import game_term, tr_plural
from bot.rules.game._values import (
    HP,
)
from bot.rules.value import Value

# With no sign that Discord would act on, as these go into many messages.
Word = Annotated[str, Field(min_length=1, max_length=16, pattern=r"^\p{L}[\p{L}\p{M} '’-]*$")]


def singular(plural: str) -> str:
    """One of a game's points. “Lessons” loses its s, and “Focus” and “Progress” do not."""
    return re.sub(r"(?<![isou])s$", "", plural)


def _so_many(count: int, plural: str) -> str:
    """A game's file may translate the singular too, as a name of its own."""
    # Translators: so many of a game's points, such as “2 Fate Points”.
    return tr_plural(
        "{count:,} {one}",
        "{count:,} {many}",
        count,
        one=game_term(singular(plural), plural),
        many=game_term(plural),
    )


class Words(Value):
    """What the game calls the three things that every sheet counts."""

    hp: Word = HP
    fate: Word = "Fate"
    expoints: Word = "Expoints"

    @cached_property
    def blanks(self) -> dict[str, str]:
        """What `{HP}`, `{Fate}`, `{FatePoints}` and `{Expoints}` stand for in a message."""
        fate_points = "Fate Points" if self.fate == "Fate" else self.fate
        return {"HP": self.hp, "Fate": self.fate, "FatePoints": fate_points, "Expoints": self.expoints}

    @property
    def fate_points(self) -> str:
        """Such as “Fate Points” or “Luck”."""
        return game_term(self.blanks["FatePoints"])

    def so_much_fate(self, number: int) -> str:
        """Such as “1 Fate Point” or “2 Luck”."""
        return _so_many(number, self.blanks["FatePoints"])

    def so_many_expoints(self, number: int) -> str:
        """Such as “1 Expoint” or “300 XP”."""
        return _so_many(number, self.expoints)

    def pool(self, name: str) -> str:
        """What a pool is shown as."""
        return game_term(self.hp if name == HP else name)


USUAL_WORDS = Words()
