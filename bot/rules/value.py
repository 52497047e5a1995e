"""The base of every stored value, and how faults in a file of them are reported."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.language import Text, as_sentence, joined, sentences, tr
from bot.names import did_you_mean, listed, tidy
from bot.refusal import Refusal

# A place in a file, such as "attributes.Brawn", and what is wrong there.
Fault = tuple[str, str]

WHOLE_FILE = tr("the file")  # as a fault's place
# Nobody mends more in one go, and each costs time to find and to word.
MOST_FAULTS = 1_000
_LONGEST_PLACE = 120
_FAULTS_WITH_ADVICE = 50  # looking for the nearest name is slow

_PATTERNS = {
    "dice": tr('give up to 10 dice of one kind, such as "2d6" or "4dF"'),
    "id": tr("use lower-case letters, digits and hyphens"),
    "stat": tr("give a name or a whole number; a sum takes no dice"),
    "names": tr("give a language's code, such as pt-BR"),
    "unit": tr("use letters, % or °"),
    "words": tr("start with a letter, and use no signs but - and '"),
}
_NAME_PATTERN = tr("start a name with a letter, and use none of : ; , =")
_WHOLE_NUMBER, _LIST = tr("give a whole number"), tr("give a list, in square brackets")
# By the start of the type that pydantic gives an error.
_WORDING = {
    "extra_forbidden": tr("there is no such setting; check its spelling"),
    "missing": tr("this is missing"),
    "int": _WHOLE_NUMBER,
    "float": tr("give a number"),
    "finite_number": tr("give a number"),
    "bool": tr("give true or false"),
    "string_type": tr("give text, in quotes"),
    "string_too_short": tr("this can't be empty"),
    "tuple": _LIST,
    "list": _LIST,
    "dict": tr("give a table of names and values"),
    "model": tr("give a table of names and values"),
    "price": tr("give a price"),
    "number_or_asked": tr('give a number or "asked"'),
    "number_or_none": tr('give a number or "none"'),
    "terms_or_full": tr('give a list of terms or "full"'),
}


class Value(BaseModel):
    """An immutable model that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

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
    return joined(" ", ["•", place if isinstance(place, Text) else tidy(place)[:_LONGEST_PLACE]])


def faults_of(error: ValidationError, model: type[BaseModel] | None = None) -> list[Fault]:
    """Each with its place. Given the `model`, an unknown setting comes with the nearest that it has."""
    faults: list[Fault] = []
    for fault in error.errors(include_url=False, include_input=False)[:MOST_FAULTS]:
        # Words in angle brackets label the forms of a union; they are no part of the file.
        steps = [step for step in fault["loc"] if not str(step).startswith(("<", "[key]"))]
        problem = _word_problem(fault["type"], fault.get("ctx", {}))
        if model and fault["type"] == "extra_forbidden" and len(faults) < _FAULTS_WITH_ADVICE:
            keys = _keys_at(model, steps[:-1])
            advice = did_you_mean(str(steps[-1]), keys) or tr(
                "The settings here are {keys}.", keys=listed(keys)
            )
            problem = joined(". ", [problem, advice])
        elif fault["type"] == "string_pattern_mismatch":
            section = steps[0] if steps[0] in ("words", "names") else steps[-1]
            problem = _PATTERNS.get(str(section), _NAME_PATTERN)
        faults.append((_word_place(steps), problem))
    return faults


def _word_place(steps: Sequence[int | str]) -> str:
    path = ""
    for step in steps:
        if isinstance(step, int):
            path = tr("{place} (entry {number})", place=path, number=step + 1)
        elif isinstance(path, Text):
            path = joined(".", [path, tidy(step)[:_LONGEST_PLACE]])
        else:
            path = f"{path}.{tidy(step)}".lstrip(".")[:_LONGEST_PLACE]
    return path or WHOLE_FILE


def _word_problem(kind: str, bounds: Mapping[str, Any]) -> str:
    match kind:
        case "literal_error":
            return tr("give {choices}", choices=listed(re.split(", | or ", bounds["expected"]), "or"))
        case "greater_than":
            return tr("give more than {least:,}", least=bounds["gt"])
        case "greater_than_equal":
            return tr("give {least:,} or more", least=bounds["ge"])
        case "less_than_equal":
            return tr("give {most:,} or less", most=bounds["le"])
        case "string_too_long":
            return tr("give {most:,} characters at most", most=bounds["max_length"])
        case "too_long":
            return tr("give no more than {most:,} of these", most=bounds["max_length"])
        case "too_short":
            return tr("give at least {least:,} of these", least=bounds["min_length"])
    return _WORDING.get(kind) or _WORDING.get(kind.partition("_")[0]) or tr("this value can't be used")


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
