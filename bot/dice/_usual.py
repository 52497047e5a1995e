"""A short cut for the usual roll, such as `1d20+5` or `4d6kh3`. A test holds it to what the parser gives."""

import re

from bot.dice.expression import Dice, Expression, Node, Slot, Sum

_TERM = r"([1-9][0-9]?|)d([1-9][0-9]{0,2})(?:([kd][hl])([1-9]))?"
# One or two terms and then a number, or fewer: too little to pass any limit.
_USUAL = re.compile(rf"{_TERM}(?: ?\+ ?{_TERM})?(?: ?([-+]) ?([0-9]{{1,4}}))?")
_FIRST = Slot(0)
_ONE, _BOTH = ((1, _FIRST),), ((1, _FIRST), (1, Slot(1)))


def read(typed: str) -> Expression | None:
    """Parses a roll of the usual form quickly, and gives None for anything else."""
    if not (found := _USUAL.fullmatch(typed)):
        return None
    count, sides, rule, kept, count_2, sides_2, rule_2, kept_2, sign, number = found.groups()
    if not (first := _term(count, sides, rule, kept)):
        return None
    constant, ending = (int(sign + number), f" {sign} {number}") if sign else (0, "")
    if not sides_2:
        tree: Node = Sum(constant, _ONE) if sign else _FIRST
        plus = None if rule else constant
        return Expression(
            first.text + ending, tree, (first,), (first.text, ending), 1, None, "", (), (), (), plus
        )
    if not (second := _term(count_2, sides_2, rule_2, kept_2)):
        return None
    pieces = first.text, f" + {second.text}", ending
    return Expression("".join(pieces), Sum(constant, _BOTH), (first, second), pieces, 1, None, "", (), ())


def _term(count: str, sides: str, rule: str | None, kept: str) -> Dice | None:
    number, faces = int(count or 1), range(1, int(sides) + 1)
    if not rule:
        return Dice(f"{number}d{sides}", number, faces)
    if number <= int(kept):  # it may drop every die
        return None
    return Dice(f"{number}d{sides}{rule}{kept}", number, faces, True, selections=((rule, int(kept)),))
