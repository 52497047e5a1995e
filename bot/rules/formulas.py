"""Sums of dice, numbers and a sheet's names, such as an action's `1d8 + Strength`.

A formula is stored in the notation of /roll, with each name as the game's file has it and marked, as in
`1d8 + @{Strength}`. So it follows the sheet, and means the same whatever is added to the sheet later."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot import dice
from bot.dice.expression import Slot, Sum
from bot.language import tr
from bot.refusal import Refusal

LONGEST = 100
# With the effects' and a level's, these stay within the limits on a roll.
MOST_DICE, _MOST_SIDES, _MOST_FLAT = 40, 100, 9_999
_NAME = re.compile(r"@\{([^{}]+)\}")
_COUNT_OF_DICE = re.compile(rf"^\({_NAME.pattern}\)(?=d)")
_SIGN_OR_BRACKET = re.compile(r"@\{[^{}]+\}|[({]|[)}]| [-+] ")
_NO_DICE = "1d1"  # the notation wants dice in any sum that has a name


class Worked(NamedTuple):
    """A formula with a sheet's numbers put in."""

    dice: str  # each term with its sign
    flat: int
    parts: tuple[tuple[str, int], ...]  # what each name adds

    @property
    def added(self) -> int:
        """All that goes on top of the dice."""
        return self.flat + sum(value for _, value in self.parts)

    def text(self, flat: int) -> str:
        """The dice and this number, for /roll."""
        return (self.dice + (f"{flat:+}" if flat or not self.dice else "")).removeprefix("+")


def read(typed: str, values: Mapping[str, int], own_name: Callable[[str], str]) -> str | None:
    """The formula that was typed, or None if that is not just one sum. `values` has the names that it may
    use, and `own_name` gives the name to store for each."""
    signed = typed if re.match(r"\s*[-+−–＋－]", typed) else f"+ {typed}"
    try:
        found = dice.parse(f"{_NO_DICE} {signed}", lambda: values)
    except Refusal:
        return None
    if found.comment or found.target or found.repeats > 1 or "[" in found.text:
        return None
    text = found.text.removeprefix(_NO_DICE).strip().removeprefix("+ ")
    if not (used := sorted((name for name, _ in found.names), key=len, reverse=True)):
        return text
    names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, used))})(?!\w)")
    return names.sub(lambda name: f"@{{{own_name(name[0])}}}", text)


def of_name(name: str) -> str:
    """The formula that is just one of a sheet's names."""
    return f"@{{{name}}}"


def added_up(formulas: list[str]) -> str:
    """Several formulas as one."""
    return " + ".join(formulas).replace(" + - ", " - ")


def names_in(formula: str) -> list[str]:
    """The names that a formula uses."""
    return _NAME.findall(formula)


def take_name(formula: str, names: Collection[str]) -> tuple[str, str | None]:
    """The first of these names that a formula adds, or an empty one; and what is left of the formula."""
    terms = list(_terms(formula))
    taken = next((each for each in terms if each in {("+", f"@{{{name}}}") for name in names}), None)
    if not taken:
        return "", formula
    terms.remove(taken)
    return names_in(taken[1])[0], " ".join(map(" ".join, terms)).removeprefix("+ ") or None


def shown(formula: str, word: Callable[[str], str]) -> str:
    """A formula as it would be typed, with each name as `word` gives it."""
    return _NAME.sub(lambda name: word(name[1]), formula)


def has_dice(formula: str) -> bool:
    """Whether anything in it is rolled."""
    return bool(work_out(formula, lambda _: 1).dice)


@lru_cache(maxsize=512)
def _terms(formula: str) -> tuple[tuple[str, str], ...]:
    """Each with its sign."""
    text, cuts, depth = f" {formula}" if formula.startswith("- ") else f" + {formula}", [], 0
    for found in _SIGN_OR_BRACKET.finditer(text):
        depth += (found[0] in "({") - (found[0] in ")}")
        if found[0].startswith(" ") and not depth:
            cuts.append(found.start())
    return tuple((text[at + 1], text[at + 3 : end]) for at, end in zip(cuts, [*cuts[1:], None], strict=True))


def _parse_term(term: str, value_of: Callable[[str], int]) -> dice.Expression:
    counted = _COUNT_OF_DICE.sub(lambda name: str(max(0, value_of(name[1]))), term)
    return dice.parse(_NAME.sub(lambda name: f"({value_of(name[1])})", counted))


def work_out(formula: str, value_of: Callable[[str], int]) -> Worked:
    """A formula on one sheet. A term that its numbers make nonsense of, such as -1 dice, adds nothing."""
    thrown, flat, parts = "", 0, []
    for sign, term in _terms(formula):
        factor = -1 if sign == "-" else 1
        if name := _NAME.fullmatch(term):
            parts.append((name[1], factor * value_of(name[1])))
            continue
        try:
            found = _parse_term(term, value_of)
        except Refusal:
            continue
        if not isinstance(found.tree, int):
            thrown += sign + found.text if _dice_count(found) <= MOST_DICE else ""
        elif name := _NAME.search(term):
            parts.append((name[1], factor * found.tree))
        else:
            flat += factor * found.tree
    return Worked(thrown, flat, tuple(parts))


def _dice_count(found: dice.Expression) -> int:
    return sum(term.number for term in found.terms)


def problem(formula: str) -> str | None:
    """What is wrong with a formula, if anything."""
    if len(formula) > LONGEST:
        return tr("A sum has {most} characters at most.", most=LONGEST)
    return _problem(formula)


@lru_cache(maxsize=2048)  # each change to a sheet goes over all of its actions
def _problem(formula: str) -> str | None:
    try:
        found = [_parse_term(term, lambda _: 1) for _, term in _terms(formula)]
    except Refusal:
        return tr("This is no sum of dice, numbers and names.")
    terms = [term for each in found for term in each.terms]
    if any(each.comment or each.target or each.repeats > 1 for each in found) or any(t.count for t in terms):
        return tr("This is no sum of dice, numbers and names.")
    if (
        sum(map(_dice_count, found)) > MOST_DICE
        or any(len(term.faces) > _MOST_SIDES for term in terms)
        or any(int(number) > _MOST_FLAT for number in re.findall("[0-9]+", _NAME.sub("", formula)))
        or formula.count("×") + formula.count("*") > 1
    ):
        return tr(
            "A sum has up to {dice} dice of up to {sides} sides, numbers up to {flat:,}, and one *.",
            dice=MOST_DICE,
            sides=_MOST_SIDES,
            flat=_MOST_FLAT,
        )
    return None


def dice_alone(found: dice.Expression) -> str:
    """The dice of a roll without anything that is added to them, each with its sign. Empty if it has none."""
    parts = found.tree.parts if isinstance(found.tree, Sum) else ()
    taken_off = {part.term for sign, part in parts if sign < 0 and isinstance(part, Slot)}
    return "".join(f"{'-' if at in taken_off else '+'}{term.text}" for at, term in enumerate(found.terms))
