"""The base of every stored value, and how faults in a file of them are reported."""

import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.names import tidy
from bot.refusal import Refusal

# A place in a file, such as "attributes.Brawn", and what is wrong there.
Fault = tuple[str, str]

# Nobody mends more in one go, and each costs time to find and to word.
MOST_FAULTS = 1_000

_WORDING = {"extra_forbidden": "there is no such setting; check its spelling", "missing": "this is missing"}


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed, and with nothing that was cached from the old ones."""
        fields = self.__pydantic_fields__.keys()
        if not changes.keys() <= fields:
            raise TypeError(f"{type(self).__name__} has no field {min(changes.keys() - fields)!r}")
        copy = self.__copy__()  # model_copy takes twice as long, and every change makes several copies
        for cached in copy.__dict__.keys() - fields:
            del copy.__dict__[cached]
        copy.__dict__.update(changes)
        copy.__pydantic_fields_set__.update(changes)
        return copy


class FaultyFile(Refusal):
    def __init__(self, what: str, faults: Iterable[Fault]) -> None:
        self.faults = list(dict.fromkeys(islice(faults, MOST_FAULTS)))
        lines = "\n".join(f"• {tidy(place)[:120]}: {problem}" for place, problem in self.faults)
        super().__init__(f"{what} can't be used. Mend this and send it again:\n{lines}")


def faults_of(error: ValidationError) -> list[Fault]:
    faults = []
    for fault in error.errors(include_url=False, include_context=False, include_input=False)[:MOST_FAULTS]:
        # Words in angle brackets label the forms of a union; they are no part of the file.
        steps = [step for step in fault["loc"] if not str(step).startswith(("<", "[key]"))]
        place = "".join(f" (entry {step + 1})" if isinstance(step, int) else f".{step}" for step in steps)
        problem = _WORDING.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        faults.append((place.lstrip(".") or "the file", problem[0].lower() + problem[1:]))
    return faults


def composed(text: str) -> str:
    """Tidy, and with accents stored the same way whichever system typed them."""
    return unicodedata.normalize("NFC", tidy(text))
