"""Cutting typed text into tokens. Operands and operators alternate, which settles what `x` or `d1` means."""

import re
from functools import cache
from typing import NamedTuple

from bot.dice import _east_asian, _guesses
from bot.dice._words import DIE, EDGE_PHRASE, FOREIGN_EDGE, FOREIGN_WITH
from bot.dice.comment import dash_at
from bot.dice.expression import MAX_DICE, READING, Dice, Mistake, Names, Selections, Target
from bot.dice.known import KnownNames
from bot.dice.term import EDGE, read_dice, read_selections, whole
from bot.language import tr
from bot.names import tidy
from bot.refusal import Refusal

# One character for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = {
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},
    **{code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)},
    **{ord(letter): letter.lower() for letter in "КД"},
    **dict.fromkeys(map(ord, "−‐‑‒–—―﹣➖"), "-"),
    **{ord(emoji): sign for emoji, sign in zip("➕✖➗", "+*/", strict=True)},
    **dict.fromkeys(map(ord, "\u200b\u2060\ufeff\ufe0f"), " "),
}
_HAS_DICE = rf"(?=(?:\[[^\]]*\]|[^#\[])*?(?<![^\W\dx]){DIE})"
# Another bot's command, then a count of repeats.
_OPENING = (
    r"\s*(?:[/!.](?:roll|r)\s+)?"
    rf"(?:([0-9]+)(?:(?:\s*#\s*|[x×]\s+)(?=[-+({{0-9]|{DIE}|{EDGE}|m(?:ax|in)\s*\(|\w.*[-+*/x×÷]){_HAS_DICE}"
    rf"|\s+(?=[0-9]+{DIE})|(?P<unclear>x)(?={DIE}|[0-9]+{DIE}|\({_HAS_DICE})))?"
)
_SIDES = r"(?:d|[wкд](?!f))([0-9]+|%|f)"
_OPERAND = rf"\s*(?:(?:([0-9]+)\s*)?{_SIDES}|([0-9]+)|([-+({{]|m(?:ax|in)\s*\()|({EDGE})|([^\W\d_]+))?"
_OPERATOR = rf"\s*(?:([-+*/×÷]|x(?![^\W\d])|x(?={DIE}))|([)}}])|(\[)|(,?\s*{EDGE_PHRASE})|(,))"
_COUNTED = re.compile(_SIDES)
_TARGET = re.compile(r"\s*(>=|<=|=>|=<|==|<(?![@#:])|[>=≥≤])\s*(?:([-+]?)\s*([0-9]+))?")
_LAST_EDGE = rf"\s*(,?\s*{EDGE_PHRASE})"
_OPERATORS = {"x": "×", "*": "×", "÷": "/"}
_COMPARISONS = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}
_CLOSERS = {"(": ")", "max(": ")", "min(": ")", "{": "}"}


class _Patterns(NamedTuple):
    opening: re.Pattern[str]
    operand: re.Pattern[str]
    operator: re.Pattern[str]
    last_edge: re.Pattern[str]


def _as_at_first(pattern: str) -> str:
    """A pattern as version 1.0 had it, where foreign dice, braces and “with advantage” were comments."""
    for now, then in (("[wкд]", "(?!)"), ("[)}]", "[)]"), ("({0-9", "(0-9"), (rf",?\s*{EDGE_PHRASE}", EDGE)):
        pattern = pattern.replace(now, then)
    return pattern


def _with_foreign_words(pattern: str) -> str:
    """Until version 3, “com vantagem” was a comment."""
    pattern = pattern.replace(EDGE, f"(?:{EDGE}|{FOREIGN_EDGE})")
    return pattern.replace("with|at|w/", f"with|at|w/|{FOREIGN_WITH}")


@cache
def _patterns(reading: int) -> _Patterns:
    patterns = [_OPENING, _OPERAND, _OPERATOR, _LAST_EDGE]
    if reading != 2:
        patterns = [*map(_as_at_first if reading == 1 else _with_foreign_words, patterns)]
    return _Patterns(*map(re.compile, patterns))


def plain(typed: str, reading: int = READING) -> str:
    """In lower case, with a phone's dashes, spaces and digits as plain ones, each in its place."""
    if typed.isascii():
        return typed.lower()
    if reading < 3:
        return typed.translate(_PLAIN)
    return _east_asian.with_plain_signs(_east_asian.with_single_dashes(typed).translate(_PLAIN))


# Its kind, value and place. The kinds are "n", a number; "d", a dice term; "D", one whose count is the
# bracket before it; an operator, a comma or a bracket; and "" at the end.
Token = tuple[str, int, int]


class UnknownName(Mistake):
    """The text has a name in it, and no character's names were given to look it up in."""


class Tokens:
    """One typed roll, read as far as its comment: its tokens, dice terms, repeats and target."""

    def __init__(self, typed: str, names: Names | None, old: bool = False, reading: int = READING) -> None:
        self.typed = typed
        self.text = plain(typed, 1 if old else reading)
        self.old = old
        self.patterns = _patterns(1 if old else max(2, reading))
        self.dice_end = 0  # where the last dice term ends
        self.selections: dict[int, Selections] = {}  # by the place of the bracket that closes a list
        self._open: list[tuple[str, int]] = []  # each bracket, and the commas in it so far
        self.tokens: list[Token] = []
        self.terms: list[Dice] = []
        self.dice_count = 0
        self.echo: list[str] = []
        self.dice_places: list[int] = []  # in `echo`
        self.name_places: dict[int, int] = {}  # in `echo`, each with its value
        self.edge: re.Match[str] | None = None
        self.repeats = 1
        self.target: Target | None = None
        self._names = names
        self._known: KnownNames | None = None

        at, length = self._operand(self._opening()), len(typed)
        while at < length:
            at, more = self._operator(at)
            if not more:
                break
            at = self._operand(at)
        self.tokens.append(("", 0, at))
        self.end = self._closing(at) if at < length else at

    def _opening(self) -> int:
        found = self.patterns.opening.match(self.text)
        assert found, "every part is optional"
        if found.lastindex:
            count = self.repeats = whole(found[1], self.typed, found.start(1))
            if found["unclear"]:
                hint = tr(
                    "Write {number}# to roll it {number} times, or {number}* to multiply.", number=count
                )
                before, after = self.typed[: found.end(1)], self.typed[found.end() :]
                raise Mistake(hint, self.typed, found.end(1), (f"{before}#{after}", f"{before}*{after}"))
        return found.end()

    def _operand(self, at: int) -> int:
        while (found := self.patterns.operand.match(self.text, at)) and found.lastindex:
            count, sides, number, prefix, edge, word = found.groups()
            start, at = found.start(1 if count else found.lastindex), found.end()
            if sides:
                start -= not count
                dice, at = read_dice(count, sides, self.text, self.typed, start, at, old=self.old)
                self.dice_count += dice.number
                return self._dice("d", dice, start, at)
            if number:
                self.tokens.append(("n", whole(number, self.typed, start), start))
                self.echo.append(number)
                return at
            if word:
                return self._name(start, at)
            if edge:
                self._take_edge(found)
            elif prefix == "-":
                self.tokens.append((prefix, 0, start))
                self.echo.append(prefix)
            elif prefix != "+":
                self.tokens.append(("(", 0, start))
                self.echo.append("".join(prefix.split()))
                self._open.append((self.echo[-1], 0))
        place = found.end() if found else at
        raise Mistake(tr("Dice or a number should come here, as in 1d20+5."), self.typed, place)

    def _dice(self, kind: str, dice: Dice, start: int, end: int) -> int:
        self.tokens.append((kind, len(self.terms), start))
        self.terms.append(dice)
        self.dice_places.append(len(self.echo))
        self.echo.append(dice.text)
        self.dice_end = end
        return end

    def _operator(self, at: int) -> tuple[int, bool]:
        while found := self.patterns.operator.match(self.text, at):
            operator, bracket, label, _, comma = found.groups()
            if (comma and not self._open) or (operator == "-" and not self.old and dash_at(self.typed, at)):
                break
            at = found.end()
            if comma:
                self._open[-1] = self._open[-1][0], self._open[-1][1] + 1
                self.tokens.append((",", 0, at - 1))
                self.echo.append(", ")
                return at, True
            if operator:
                operator = _OPERATORS.get(operator, operator)
                self.tokens.append((operator, 0, at - 1))
                self.echo.append(f" {operator} ")
                return at, True
            if bracket:
                at = self._close(bracket, at)
            elif label:
                end = self.text.find("]", at)
                if end < 0:
                    raise Mistake(tr("This label needs a closing ]."), self.typed, at - 1)
                self.echo.append(f" [{tidy(self.typed[at:end])}]")
                at = end + 1
            else:
                self._take_edge(found)
        return at, False

    def _close(self, bracket: str, at: int) -> int:
        """A closing bracket, and the keeps or the sides that go with it."""
        place = at - 1
        opener, commas = self._open.pop() if self._open else ("", 0)
        if _CLOSERS.get(opener) != bracket:
            raise Mistake(
                tr("This bracket closes nothing. Remove it, or open one earlier."), self.typed, place
            )
        self.tokens.append((")", 0, place))
        self.echo.append(bracket)
        if opener[0] == "m":
            self.selections[place] = (("kh" if opener == "max(" else "kl", 1),)
        elif commas or opener == "{":
            self.selections[place], at = read_selections(self.text, self.typed, at)
            self.echo.extend(f"{rule}{count}" for rule, count in self.selections[place])
        if self.selections.get(place) and not commas:
            hint = tr(
                "That chooses among rolls with commas between them. "
                "To keep among dice, put the rule on them, as in 4d6kh3."
            )
            raise Mistake(hint, self.typed, place)
        if commas and not self.selections[place]:
            before, after = self.typed[:at], self.typed[at:]
            hint = tr("Say which of this list of rolls to keep. To add them all, use +.")
            raise Mistake(hint, self.typed, place, (f"{before}kh1{after}", f"{before}kl1{after}"))
        if not (sides := _COUNTED.match(self.text, at)):
            return at
        if sides[1] == "1":
            raise Mistake(tr("A drop goes straight after the dice it acts on, as in 4d6d1."), self.typed, at)
        most = str(MAX_DICE)  # until the count has been worked out
        dice, end = read_dice(most, sides[1], self.text, self.typed, at, sides.end())
        dice.text = dice.text.removeprefix(most)
        return self._dice("D", dice, at, end)

    def _closing(self, at: int) -> int:
        if found := _TARGET.match(self.text, at):
            sign, minus, digits = found.groups()
            if not digits:
                raise Mistake(tr("A number to compare with should come here."), self.typed, found.end())
            number = whole(digits, self.typed, found.start(3))
            self.target = Target(_COMPARISONS.get(sign, sign), -number if minus == "-" else number)
            at = found.end()
            while found := self.patterns.last_edge.match(self.text, at):
                self._take_edge(found)
                at = found.end()
        return at

    def _take_edge(self, found: re.Match[str]) -> None:
        if self.edge:
            hint = tr("Give adv or dis once. If you have both, they cancel: roll a plain d20.")
            raise Mistake(hint, self.typed, found.start(found.lastindex or 0))
        self.edge = found

    def _name(self, start: int, word_end: int) -> int:
        if self.text[start:word_end] == "d":
            raise Mistake(
                tr("A die needs its sides straight after the d, as in 2d6."),
                self.typed,
                start,
                self._guesses(start),
            )
        if self._names is None:
            hint = tr(
                "A name here needs a character who has it. For a comment, roll first, as in 1d20+5 # words."
            )
            raise UnknownName(hint, self.typed, start, self._guesses(start))
        self._known = self._known or KnownNames(self._names())
        try:
            name, end = self._known.at(self.text, start, word_end)
        except Refusal as miss:
            raise Mistake(miss.sentence, self.typed, start, self._guesses(start)) from None
        value = self._known.values[name]
        self.tokens.append(("n", value, start))
        self.name_places[len(self.echo)] = value
        self.echo.append(name)
        return end

    def _guesses(self, start: int) -> tuple[str, ...]:
        """For a word that is no name. After a dash with spaces around it, it may be a comment."""
        dash = re.search(r"\s-\s+$", self.text[:start])
        comment = [f"{self.typed[: dash.start()]} # {self.typed[start:]}"] if dash and self.terms else []
        return *_guesses.slips(self.text, self.typed, start), *comment
