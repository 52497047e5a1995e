"""Reading one dice term with its modifiers, such as `4d6ro1kh3`."""

import re
from dataclasses import replace
from typing import Any

from bot.dice import _guesses, _words
from bot.dice._words import COUNT, END, HIGH, LOW, number_of
from bot.dice.expression import (
    MAX_DICE,
    MAX_DIGITS,
    MAX_SIDES,
    MAX_TENS,
    TOO_MANY_DICE,
    Dice,
    Mistake,
    Selections,
)
from bot.language import tr

EDGE = _words.EDGE
_SIGN = r"(?:<=|>=|[<>=≤≥])"
_ATTACHED = re.compile(
    rf"(?!{EDGE})(?:(?P<rule>ro|rr|r|!!|!|e)(?:(?P<sign>{_SIGN})?(?P<face>[0-9]+))?"
    r"|(?P<word>kh|kl|k|dh|dl|ds(?=[0-9])|d|ph|pl|min|mi|max|ma|tl|t|f(?=[0-9])|bonus|penalty|sa|sd(?![0-9hls])|"
    r"s(?![0-9]))(?P<count>[0-9]+)?)"
)


def _whole_words(rule: str) -> re.Pattern[str]:
    """After a space a rule must be a whole word, or "disguise" and "max damage" would be read as rules."""
    return re.compile(
        rf"\s*(?=(?:{rule})(?:{rule}|!+(?:{_SIGN}?[0-9]+)?)*+(?![\w'’])|[kdp][hl]?[0-9]+x[0-9])"
    )


_FIRST_RULES = rf"(?:ro|rr|r|e){_SIGN}?[0-9]+|(?:min?|max?|t|d)[0-9]+|(?:k[hl]?|[dp][hl])[0-9]*"
_SPACED_AT_FIRST = _whole_words(_FIRST_RULES)
SPACED = _whole_words(rf"(?!k\s+[^\W\d])(?:{_FIRST_RULES})|(?:tl|f|ds|bonus|penalty)[0-9]+|s[ad]?{END}")
# A keep or a drop in words. With a number alone it must stand clear of other words: “keep 3 goblins busy”.
_SAID = re.compile(
    rf",?\s*(?:and\s+)?(?P<verb>keep|drop)[\s-]*(?:the\s+)?(?:(?P<before>{COUNT})\s+(?=(?:{HIGH}|{LOW})\b))?"
    rf"(?:(?:(?P<high>{HIGH})|(?P<low>{LOW}))(?![^\W\d])"
    rf"(?:\s*(?P<after>{COUNT})(?!\s*times)|(?<=hest)|(?<=west)|{END})|(?P<only>{COUNT}){END})(?:\s+(?:dice|die)\b)?"
    rf"|\s*(?P<short>k[hl]?|[dp][hl])\s+(?P<its>[0-9]+)(?![\w'’]|\s*times)"
    rf"|\s*-\s*(?P<less>[lh](?![\w'’])|(?:lowest|highest){END})"
)
_OF_A_LIST = re.compile(r"\s*(kh|kl|k|dh|dl|d|ph|pl)([0-9]*)(?=[kdp][hl0-9]|(?![^\W\d]))")
_SELECTIONS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "pl": "dl", "dh": "dh", "ph": "dh"}
_LIMITS = {"mi": "floor", "min": "floor", "ma": "ceiling", "max": "ceiling"}
_LIMITS |= {"t": "success", "tl": "success", "f": "failure", "ds": "double"}
_SIGNS = {"≤": "<=", "≥": ">=", "=": "", None: ""}
_FUDGE = range(-1, 2)
_ECHO_ORDER = (
    "reroll",
    "explode",
    "floor",
    "ceiling",
    "selections",
    "success",
    "failure",
    "double",
    "tens",
    "order",
)
_AFTER_KEEPS = re.compile(r"t|s|$")


def whole(digits: str, typed: str, at: int) -> int:
    """The number that these digits spell. Too many digits are refused, pointing to `at` in `typed`."""
    if len(digits) > MAX_DIGITS:
        raise Mistake(tr("The limit is {most} digits a number.", most=MAX_DIGITS), typed, at)
    return int(digits)


def read_dice(
    count: str, sides: str, text: str, typed: str, start: int, at: int, *, old: bool = False
) -> tuple[Dice, int]:
    """The term whose `count` and `sides` stand from `start` to `at`, and where its modifiers end."""
    number = whole(count, typed, start) if count else 1
    if number > MAX_DICE:
        raise Mistake(TOO_MANY_DICE, typed, start)
    if sides == "f":
        dice = Dice(f"{number}dF", number, _FUDGE)
    else:
        highest = 100 if sides == "%" else whole(sides, typed, at - len(sides))
        if not 1 <= highest <= MAX_SIDES:
            raise Mistake(tr("A die has from 1 to {most:,} sides.", most=MAX_SIDES), typed, at - len(sides))
        dice = Dice(f"{number}d{highest}", number, range(1, highest + 1))
    if _ends_at(text, at):
        return dice, at
    return _Modifiers(dice, text, typed, old).read(start, at)


def _ends_at(text: str, at: int) -> bool:
    """Whether the term plainly ends here. Most do, and this is quicker than looking for a modifier."""
    return text[at : at + 1] in "+*/)"


def read_selections(text: str, typed: str, at: int) -> tuple[Selections, int]:
    """The keeps and drops after a list of rolls, and where they end."""
    selections: list[tuple[str, int]] = []
    while True:
        if found := _SAID.match(text, at):
            rule, digits = _said(found)
        elif found := _OF_A_LIST.match(text, at):
            rule, digits = _SELECTIONS[found[1]], found[2] or "1"
        else:
            return tuple(selections), at
        selections.append((rule, whole(digits, typed, at)))
        at = found.end()


def _said(found: re.Match[str]) -> tuple[str, str]:
    if found["short"]:
        return _SELECTIONS[found["short"]], found["its"]
    if found["less"]:
        return f"d{found['less'][0]}", "1"
    end = "h" if found["high"] or (found["verb"] == "keep" and not found["low"]) else "l"
    return found["verb"][0] + end, number_of(found["before"] or found["after"] or found["only"] or "1")


def with_edge(dice: Dice, rule: str) -> Dice:
    """A single d20 as two, keeping one by `rule`."""
    rest = _AFTER_KEEPS.search(dice.text)
    assert rest
    text = f"2{dice.text[1 : rest.start()]}{rule}1{dice.text[rest.start() :]}"
    return replace(dice, text=text, number=2, has_rules=True, selections=((rule, 1),))


def with_count(dice: Dice, number: int, typed: str, at: int) -> Dice:
    """The term with this many dice, once a count such as `(2+1)` has been worked out."""
    if not 0 <= number <= MAX_DICE:
        raise Mistake(
            TOO_MANY_DICE if number > 0 else tr("That count comes to less than no dice."), typed, at
        )
    dice = replace(dice, number=number)
    if problem := _why_impossible(dice):
        raise Mistake(problem, typed, at)
    return dice


class _Modifiers:
    def __init__(self, dice: Dice, text: str, typed: str, old: bool) -> None:
        self.dice = dice
        self.old = old
        self.text = text
        self.typed = typed
        self.rules: dict[str, Any] = {}
        self.echo: dict[str, str] = {}

    def read(self, start: int, at: int) -> tuple[Dice, int]:
        while not _ends_at(self.text, at):
            if not self.old and (said := _SAID.match(self.text, at)):
                self._with_count(*_said(said), at)
                at = said.end()
                continue
            if not (found := _ATTACHED.match(self.text, at) or self._after_space(at)):
                break
            at = found.end()
            rule, sign, face, word, count = found.groups()
            if rule in ("!", "!!") and sign == "=":
                hint = tr(
                    "!= is unclear. To explode on {face}, leave the = out; to compare, use = < or >.",
                    face=face[:MAX_DIGITS],
                )
                raise Mistake(hint, self.typed, found.start(), self._instead(found, f"{rule}{face}"))
            if word in _SELECTIONS and count is None and self.text[at : at + 1] in ("<", ">"):
                hint = tr(
                    "Dice are kept or dropped by count, as in 4d6kh3. "
                    "To count high faces, use t, as in 4d6t4."
                )
                raise Mistake(hint, self.typed, found.start())
            try:
                if rule:
                    self._on_faces(rule, _SIGNS.get(sign, sign), face, found.start())
                else:
                    self._with_count(word, count, found.start())
            except Mistake as mistake:
                mistake.meant = self._guesses(found)
                raise
        if not self.echo:
            return self.dice, at
        text = self.dice.text + "".join([self.echo.get(field, "") for field in _ECHO_ORDER])
        dice = Dice(text, self.dice.number, self.dice.faces, True, **self.rules)
        if problem := _why_impossible(dice):
            raise Mistake(problem, self.typed, start)
        return dice, at

    def _instead(self, found: re.Match[str], *spellings: str) -> tuple[str, ...]:
        before, after = self.typed[: found.start()].rstrip(), self.typed[found.end() :]
        return tuple(before + spelling + after for spelling in spellings)

    def _guesses(self, found: re.Match[str]) -> tuple[str, ...]:
        rule, sign, face, at = found["rule"], found["sign"], found["face"], found.start()
        if rule == "r" and face:
            faces = f"{sign or '<=' * (face != '1')}{face}"  # as in Dice Maiden
            return self._instead(found, f"ro{faces}", f"rr{faces}")
        if rule and face and sign and len(face) <= MAX_DIGITS:
            if int(face) in self.dice.faces:  # as in Roll20, where > takes in the face itself
                return self._instead(found, f"{rule}{sign[0]}={face}")
            return self._instead(found, f"{rule} {sign} {face}")
        text, typed = self.text, self.typed
        guesses = _guesses.respelled(text, typed, at, at, at), _guesses.slips(text, typed, at)
        return *guesses[0], *guesses[1], *_guesses.spaced(text, typed, at)

    def _after_space(self, at: int) -> re.Match[str] | None:
        gap = (_SPACED_AT_FIRST if self.old else SPACED).match(self.text, at)
        found = _ATTACHED.match(self.text, gap.end()) if gap else None
        if found and found["word"] == "d" and found["count"] != "1":
            count = found["count"][:MAX_DIGITS]
            hint = tr(
                "To add a die, write +d{number}. To drop the lowest {number}, write dl{number}.", number=count
            )
            raise Mistake(hint, self.typed, found.start(), self._instead(found, f"+d{count}", f"dl{count}"))
        return found

    def _set(self, field: str, value: object, echo: str, at: int) -> None:
        if field in self.rules:
            hint = tr(
                "These dice already have a rule of that kind. One can cover several faces, as in 2d6ro<=2."
            )
            raise Mistake(hint, self.typed, at)
        self.rules[field] = value
        self.echo[field] = echo

    def _on_faces(self, rule: str, sign: str, face: str | None, at: int) -> None:
        if rule == "r":
            hint = tr("Dice bots disagree about r. Write ro to re-roll once, or rr to re-roll until clear.")
            raise Mistake(hint, self.typed, at)
        rerolls = rule[0] == "r"
        if face is None and rerolls:
            raise Mistake(tr("Say which faces to re-roll, as in 2d6{rule}1.", rule=rule), self.typed, at)
        number = self.dice.faces[-1] if face is None else whole(face, self.typed, at)
        matching = _matching(self.dice.faces, sign, number)
        if not matching:
            hint = tr(
                "No face of this die is {face}. Note that < and > are strict; <= and >= are not.",
                face=f"{sign}{number}",
            )
            raise Mistake(hint, self.typed, at)
        if rerolls:
            self._set("reroll", matching, f"{rule}{sign}{number}", at)
            self.rules["reroll_once"] = rule == "ro"
        else:
            condition = "" if face is None else f"{sign}{number}"
            self._set("explode", matching, ("!!" if rule == "!!" else "!") + condition, at)
            self.rules["compound"] = rule == "!!"

    def _with_count(self, word: str, digits: str | None, at: int) -> None:
        count = 1 if digits is None else whole(digits, self.typed, at)
        if rule := _SELECTIONS.get(word):
            self.rules["selections"] = (*self.rules.get("selections", ()), (rule, count))
            self.echo["selections"] = f"{self.echo.get('selections', '')}{rule}{count}"
        elif word[0] == "s":
            self._set("order", -1 if word == "sd" else 1, word.replace("a", ""), at)
            if digits:
                raise Mistake(tr("Sorting takes no number, as in 8d6s."), self.typed, at)
        elif word in ("bonus", "penalty"):
            if not 1 <= count <= MAX_TENS:
                raise Mistake(
                    tr("A roll takes from 1 to {most} {rule} dice.", most=MAX_TENS, rule=word), self.typed, at
                )
            self._set("tens", count if word == "bonus" else -count, f"{word}{count}", at)
        elif digits is None:
            raise Mistake(tr("{rule} needs a number, as in 4d6{rule}3.", rule=word), self.typed, at)
        else:
            self._set(_LIMITS[word], count, f"{word[:2]}{count}", at)
            if word == "tl":
                self.rules["counts_under"] = True


def _matching(faces: range, sign: str, number: int) -> range:
    low = {"": number, ">=": number, ">": number + 1}.get(sign, faces.start)
    stop = {"": number + 1, "<=": number + 1, "<": number}.get(sign, faces.stop)
    return range(max(low, faces.start), min(stop, faces.stop))


def _why_impossible(dice: Dice) -> str | None:
    if dice.reroll or dice.explode:
        banned = range(0) if dice.reroll_once else dice.reroll
        both = range(max(banned.start, dice.explode.start), min(banned.stop, dice.explode.stop))
        if len(banned) == len(dice.faces):
            return tr("Every face would be re-rolled, so the roll would never end.")
        if len(banned) + len(dice.explode) - len(both) == len(dice.faces):
            return tr("Every die would explode, so the roll would never end.")
    if dice.floor is not None and dice.ceiling is not None and dice.floor > dice.ceiling:
        return tr(
            "The minimum of {least} is above the maximum of {most}.", least=dice.floor, most=dice.ceiling
        )
    if problem := _why_miscounted(dice):
        return problem
    if dice.tens and dice != Dice(dice.text, 1, range(1, 101), True, tens=dice.tens):
        return tr("Bonus and penalty dice go with one d% and no other rule, as in d%bonus1.")
    low, high = dice.kept(dice.number)
    if dice.number and low == high:
        return tr("That drops every die. Keep at least one, or write + to add more dice.")
    return None


def _why_miscounted(dice: Dice) -> str | None:
    if dice.failure is None and dice.double is None:
        return None
    if dice.success is None or dice.counts_under:
        return tr("Failures and doubles go with t, which says what a success is, as in 6d10t7f1ds10.")
    if dice.failure is not None and dice.failure >= dice.success:
        return tr(
            "A face can't be both a success and a failure. Give f a lower number than t, as in 6d10t7f1."
        )
    if dice.double is not None and dice.double < dice.success:
        return tr("Only a success can count twice. Give ds a number at least as high as t, as in 6d10t7ds10.")
    return None
