"""Several rolls in one message, with ; between them."""

import re
from collections.abc import Callable

from bot.dice._words import DICE_IN_TEXT, DIE
from bot.dice.expression import MAX_DICE, MAX_REPEATS, MAX_ROLLS, TOO_MANY_DICE, Expression, Mistake
from bot.dice.tokens import plain
from bot.language import tr
from bot.refusal import Refusal

_SEMICOLON = re.compile(r"\[[^\]]*\]|(;)")
_HAS_DICE = re.compile(
    rf"[^;#]*?(?:{DICE_IN_TEXT})|\s*[0-9]*(?:[#x]\s*[0-9]*)?{DIE}|\s*[0-9]+\s*#[^;#]*?(?:{DICE_IN_TEXT})"
)
_BEGINS_A_ROLL = re.compile(rf"\s*(?:[-+({{0-9]|{DIE}|m(?:ax|in)\()")
_IN_A_COMMENT = re.compile(r"[^0-9\s]\s*#|[0-9]\s*#.*[^\W\d]{3}|\s!")


def read(typed: str, reading: int, read_one: Callable[[str], Expression]) -> Expression:
    """The rolls in a text. A mistake in one of them is placed in the whole."""
    ends, parts = _ends_of_rolls(plain(typed, reading)), []
    if len(ends) > MAX_ROLLS:
        raise Mistake(
            tr("The limit is {most} rolls in a message.", most=MAX_ROLLS), typed, ends[MAX_ROLLS - 1]
        )
    for start, end in zip([0, *(end + 1 for end in ends)], ends, strict=False):
        try:
            parts.append(read_one(typed[start:end]))
        except Mistake as mistake:
            meant = tuple(typed[:start] + guess + typed[end:] for guess in mistake.meant)
            at = max(start, typed.find(mistake.text, start)) + mistake.at
            raise type(mistake)(str(mistake), typed, at, meant) from None
        if len(ends) > 1 and not parts[-1].terms:
            raise Mistake(
                tr("There are no dice in this roll. Each one before or after a ; needs some."), typed, start
            )
    return parts[0] if len(parts) == 1 else _together(parts)


def _ends_of_rolls(text: str) -> list[int]:
    """A ; ends a roll if dice come after it. Inside a comment that has a #, they must come straight after."""
    ends: list[int] = []
    for found in (
        each for each in _SEMICOLON.finditer(text) if each[1] and _HAS_DICE.match(text, each.end())
    ):
        is_in_comment = _IN_A_COMMENT.search(text, ends[-1] if ends else 0, found.start())
        if not is_in_comment or _BEGINS_A_ROLL.match(text, found.end()):
            ends.append(found.start())
    return [*ends, len(text)]


def _together(parts: list[Expression]) -> Expression:
    totals = sum(part.repeats for part in parts)
    if totals > MAX_REPEATS:
        raise Refusal(
            tr(
                "That makes {totals} totals, and the limit is {most} a message.",
                totals=totals,
                most=MAX_REPEATS,
            )
        )
    if sum(part.repeats * max(1, dice.number) for part in parts for dice in part.terms) > MAX_DICE:
        raise Refusal(TOO_MANY_DICE)
    return Expression(
        "; ".join(part.text for part in parts),
        tree=0,
        terms=tuple(dice for part in parts for dice in part.terms),
        pieces=(),
        repeats=totals,
        target=None,
        comment="",
        hints=tuple(dict.fromkeys(hint for part in parts for hint in part.hints))[:3],
        names=tuple(name for part in parts for name in part.names),
        parts=tuple(parts),
    )
