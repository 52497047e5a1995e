"""The base of every stored value, and how faults in a file of them are reported."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.language import Text, as_sentence, joined, sentences, tr
from bot.names import listed, suggestion, tidy
from bot.refusal import Refusal

# A place in a file, such as "attributes.Brawn", and what is wrong there.
Fault = tuple[str, str]

# Nobody mends more in one go, and each costs time to find and to word.
MOST_FAULTS = 1_000
_FAULTS_WITH_ADVICE = 50  # looking for the nearest name is slow

_PATTERNS = {
    "dice": 'give up to 10 dice of one kind, such as "2d6" or "4dF"',
    "id": "use lower-case letters, digits and hyphens",
    "stat": "give a name or a whole number; a sum takes no dice",
    "unit": "use letters, % or °",
    "words": "start with a letter, and use no signs but - and '",
}
_NAME_PATTERN = "start a name with a letter, and use none of : ; , ="
_WORDING = {
    "extra_forbidden": "there is no such setting; check its spelling",
    "missing": "this is missing",
    "tuple_type": "give a list, in square brackets",
}


class Value(BaseModel):
    """An immutable model that refuses unknown fields."""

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
    """Refuses an upload, with a line for each fault and its place.

    `what` is a sentence from `tr`, such as “That sheet can't be used.” A plain noun gives one in English."""

    def __init__(self, what: str, faults: Iterable[Fault]) -> None:
        self.faults = list(dict.fromkeys(islice(faults, MOST_FAULTS)))
        lines = [joined(": ", [_bulleted(place), problem]) for place, problem in self.faults]
        unusable = as_sentence(what, "{} can't be used.")
        super().__init__(joined("\n", [sentences(unusable, tr("Mend this, and try again:")), *lines]))


def _bulleted(place: str) -> str:
    return joined(" ", ["•", place if isinstance(place, Text) else tidy(place)[:120]])


def faults_of(error: ValidationError, model: type[BaseModel] | None = None) -> list[Fault]:
    """Each with its place. Given the `model`, an unknown setting comes with the nearest that it has."""
    faults: list[Fault] = []
    for fault in error.errors(include_url=False, include_context=False, include_input=False)[:MOST_FAULTS]:
        # Words in angle brackets label the forms of a union; they are no part of the file.
        steps = [step for step in fault["loc"] if not str(step).startswith(("<", "[key]"))]
        place = "".join(f" (entry {step + 1})" if isinstance(step, int) else f".{step}" for step in steps)
        problem = _WORDING.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        if model and fault["type"] == "extra_forbidden" and len(faults) < _FAULTS_WITH_ADVICE:
            keys = _keys_at(model, steps[:-1])
            problem += "." + (suggestion(str(steps[-1]), keys) or f" The settings here are {listed(keys)}.")
        elif model and fault["type"] == "string_pattern_mismatch":
            problem = _PATTERNS.get("words" if steps[0] == "words" else str(steps[-1]), _NAME_PATTERN)
        faults.append((place.lstrip(".") or "the file", problem[0].lower() + problem[1:]))
    return faults


def _keys_at(model: type[BaseModel], steps: Iterable[int | str]) -> list[str]:
    """A step that is no field is a name or a number in a table of them."""
    for step in steps:
        if field := model.model_fields.get(str(step)):
            model = next(_models_in(field.annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)


def normalize_text(text: str) -> str:
    """Tidy, and with accents stored the same way whichever system typed them."""
    return unicodedata.normalize("NFC", tidy(text))
