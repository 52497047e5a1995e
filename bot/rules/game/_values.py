"""The kinds of value that a game file is written in: names, numbers, sums and tables."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag

from bot.language import tr
from bot.rules import limits
from bot.rules.value import Value

HP = "HP"
SIZE = "Size"
CASTING = "Casting Attribute"
INITIATIVE = "Initiative"
LEVEL = "Level"
CLASS_HP = "Class HP"  # what the hit dice of a character's levels give
CLASS_DICE = "class"  # as the dice that are spent in a rest: those hit dice
NIGHT = "long"  # the kind of rest that every game has
COMMON_STORY = {"Description": "", "Contacts": "", "Spells": "Spells known", "Notes": ""}

Method = Literal["in-order", "assign", "array", "point-buy", "manual"]
ROLLED_METHODS: tuple[Method, ...] = ("in-order", "assign")
Kind = Literal["trump", "fault", "power"]
KINDS: tuple[Kind, ...] = ("trump", "fault", "power")
METHOD_NAMES: dict[Method, str] = {
    "in-order": tr("in-order"),
    "assign": tr("assign"),
    "array": tr("array"),
    "point-buy": tr("point-buy"),
    "manual": tr("manual"),
}
ONE_OF_KIND: dict[Kind, str] = {"trump": tr("a trump"), "fault": tr("a fault"), "power": tr("a power")}
RollAgain = Literal["unfit", "free", "never"]
FateRerolls = Literal["one", "unlimited"]

# The lengths keep every list within one Discord menu and every sheet within its pages.
Label = Annotated[str, Field(min_length=1, max_length=32, pattern=r"^\p{L}[^:;,=]*$")]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Prose = Annotated[str, Field(max_length=limits.TEXT)]
Number = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT, strict=True)]
Count = Annotated[int, Field(ge=0, le=limits.AMOUNT, strict=True)]
Positive = Annotated[int, Field(ge=1, le=limits.AMOUNT, strict=True)]
Score = Annotated[int, Field(ge=-999, le=999, strict=True)]
Few = Annotated[int, Field(ge=0, le=20, strict=True)]
Dice = Annotated[str, Field(min_length=1, max_length=40)]
AtZero = Literal["unconscious", "down", "dead"]
Bands = Annotated[dict[int, Number], Field(min_length=1, max_length=200)]


def _form(value: object) -> str:
    forms: dict[type, str] = {
        str: "<word>",
        list: "<list>",
        tuple: "<list>",
        dict: "<table>",
        PriceRange: "<table>",
    }
    return forms.get(type(value), "<number>")


def _either(wanted: str) -> Discriminator:
    """`wanted` is the type of its error, for which `faults_of` has a sentence."""
    return Discriminator(_form, custom_error_type=wanted, custom_error_message=wanted)


class PriceRange(Value):
    """The bounds of a price that the player types."""

    least: Count = Field(alias="from")
    most: Count = Field(alias="to")


Asked = Annotated[Literal["asked"], Tag("<word>")]
Price = Annotated[
    Annotated[Count, Tag("<number>")]
    | Annotated[tuple[Count, ...], Field(min_length=1, max_length=20), Tag("<list>")]
    | Annotated[PriceRange, Tag("<table>")]
    | Asked,
    _either("price"),
]
Addition = Annotated[Annotated[Number, Tag("<number>")] | Asked, _either("number_or_asked")]
Limit = Annotated[
    Annotated[Positive, Tag("<number>")] | Annotated[Literal["none"], Tag("<word>")],
    _either("number_or_none"),
]


class Term(Value):
    """`factor` times a stat, or times 1 if there is no stat."""

    stat: Label | None = None
    factor: Number = 1
    score: bool = False  # an attribute's score rather than its modifier
    table: Bands | None = None
    if_has: Name | None = None
    or_stat: Label | None = Field(None, alias="or")  # counts in its place, if it is higher
    per_level: bool = False  # times the character's level
    divide: Positive = 1  # last of all, rounding down


def _spell_out(term: Any) -> Any:
    return {"stat": term} if isinstance(term, str) else {"factor": term} if isinstance(term, int) else term


Terms = Annotated[tuple[Annotated[Term, BeforeValidator(_spell_out)], ...], Field(max_length=12)]
Rest = Annotated[
    Annotated[Terms, Tag("<list>")] | Annotated[Literal["full"], Tag("<word>")],
    _either("terms_or_full"),
]
