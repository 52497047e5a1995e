"""Notes on a reading that is fair, but may not be the one that was meant."""

import re
from collections.abc import Iterator

from bot.dice._words import EDGE
from bot.dice.expression import Node, Slot
from bot.dice.tokens import Tokens
from bot.language import storable

_SIGNED_DIE = re.compile(r"\s*([-+])\s*1?d(20|100|%)(?![0-9])")
_COUNT_APART = re.compile(r"[-+]\s*([0-9]+)\s+d([0-9]+)")
_EDGE_AS_LABEL = re.compile(rf"\[{EDGE}\]")
# A note is stored with its roll, so each is English until it is shown.
_FOR_SIGNS = {
    ("+", True): storable("The + in front is only a sign here. For advantage, write “d20 adv”."),
    ("-", True): storable("The - in front is only a sign here. For disadvantage, write “d20 dis”."),
    ("+", False): storable("The + in front is only a sign here. For a bonus die, write “d%bonus1”."),
    ("-", False): storable("The - in front is only a sign here. For a penalty die, write “d%penalty1”."),
}
_SUBTRACTED = storable("{name} was subtracted. For a comment, use # and no dash: “1d20 # words”.")
_A_COUNT = storable("That is {dice}. To add both, put a sign between them: “1d20+5+d4”.")
_KEEP_ON_LAST = storable(
    "A keep acts on the last dice alone. To choose among different dice, write “max(d8, d6)”."
)
_ONLY_A_LABEL = storable("What is in square brackets is only a label. For the rule, write “d20 adv”.")
_X_MULTIPLIES = storable("No dice were rolled: x multiplies. For dice, write “1d20”.")
_COUNT_HIGH = storable("That compares the total. To count the dice showing {face} or more, roll “{dice}”.")
_COUNT_LOW = storable("That compares the total. To count the dice showing {face} or less, roll “{dice}”.")


def on(read: Tokens) -> Iterator[str]:
    """Hints about a roll's sum, where it may not do what the player meant."""
    text = read.text[: read.end]
    if signed := _SIGNED_DIE.match(text):
        yield _FOR_SIGNS[signed[1], signed[2] == "20"]
    if len(read.echo) - 1 in read.name_places and read.echo[-2:-1] == [" - "]:
        comment = read.text[read.end :].strip()
        if not comment.startswith("#") and (comment or re.search(r"\s-\s+$", text[: read.tokens[-2][2]])):
            yield _SUBTRACTED.format(name=read.echo[-1])
    if " " in text and (apart := _COUNT_APART.search(text)):
        yield _A_COUNT.format(dice=f"{apart[1]}d{apart[2]}")
    if len(read.terms) > 1 and read.terms[-1].selections and read.terms[-1].number == 1:
        yield _KEEP_ON_LAST
    if "[" in text and _EDGE_AS_LABEL.search(text):
        yield _ONLY_A_LABEL
    if not read.terms and "x" in text:
        yield _X_MULTIPLIES


def on_a_pool(read: Tokens, tree: Node) -> tuple[str, ...]:
    """A hint for `6d10>=7`, which compares the total here, but counts successes in some other bots."""
    if type(tree) is not Slot or not read.target:
        return ()
    dice, (sign, face) = read.terms[0], read.target
    face += {">": 1, "<": -1}.get(sign, 0)
    if (
        dice.number < 2
        or dice.text[0] == "d"
        or dice.selections
        or dice.success is not None
        or face not in dice.faces
    ):
        return ()
    note, rule = (_COUNT_LOW, "tl") if sign[0] == "<" else (_COUNT_HIGH, "t")
    return (note.format(face=face, dice=f"{dice.text}{rule}{face}"),)
