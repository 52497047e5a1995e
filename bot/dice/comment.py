"""Telling a trailing comment from a part of the roll that would otherwise be lost.

Without a #, a comment must begin with an ordinary word. What is not one is notation: a number, a sign before
a number, a few letters joined to a number, or a word for a rule with no ordinary word after it."""

import re
import unicodedata
from collections.abc import Iterator

from bot.dice import _guesses
from bot.dice._words import (
    COUNT,
    DICE_IN_TEXT,
    DIE,
    EDGE,
    END,
    FOREIGN_EDGE,
    FOREIGN_WITH,
    HIGH,
    LOW,
    MODIFIER,
    NUMBER,
    RANK,
    SHORT_WORDS,
)
from bot.dice.expression import READING, Mistake
from bot.dice.term import SPACED
from bot.language import storable, tr
from bot.names import misspelled, tidy

_MARKED = re.compile(r"\s*#|\s+!")
# Scripts that are written without spaces need none before a comment, and nor does an emoji.
_GAP = re.compile(r"[,:;.]?\s+|[,:;](?![0-9])|\.$|(?=[\u0e00-\u0e7f\u3040-\ud7a3\U0001f300-\U0001faff])")
_DASH = re.compile(rf"\s+(?:[—―]|--)\s*(?=[^\W\d])(?!{DIE})", re.IGNORECASE)
_ROLL_PART = re.compile(rf"({DICE_IN_TEXT})|\+\s*\w|(?:[-*×÷^]|[<>≤≥]=?|(?<!\w)[x/])\s*[0-9]")
_DICE_AS_TARGET = re.compile(r"[<>=≤≥]\s*[0-9]+d$")

# These are rules even with nothing after them; the others only before a number or “highest”.
_RULES_ALONE = (
    r"[a-z]|i[er]|irg|r[agor]|km|c[sf]|[hl][kd]|[kd][hl]|xo|exp?|mi|ma|tl|ds|aces?|explod(?:e[sd]?|ing)|"
    r"explosive|keep|drop|highest|lowest|high|low|best|worst|halved|doubled|twice|sort(?:ed)?|penalty"
)
_RULES_ANYWHERE = (
    r"keep(?:ing)?|drop(?:ping)?|discard|remove|ignore|without|re-?roll(?:ing)?|explod(?:es?|ing)|plus|minus"
)
_RULES_FIRST = (
    rf"{HIGH}|{LOW}|take|pick|choose|sum|min(?:imum)?|max(?:imum)?|bonus|add|subtract|times|divided?|"
    r"multiply|mod|repeat|count|success(?:es)?"
)
_OBJECT = (
    r"[\s-]*(?:(?:the|a|on|all|any|by|of|below|under|above|over)\s+)*"
    rf"(?:[<>=≤≥]*\s*{NUMBER}|(?:{HIGH}|{LOW}|dice|die|successes)(?:{END}|\s*[0-9])|(?:best|worst)\b)"
)
_WITH_OBJECT = rf"(?:{_RULES_ALONE}|{_RULES_ANYWHERE}|{_RULES_FIRST})(?![^\W\d]){_OBJECT}"
_NOTATION = re.compile(
    rf"\(?(?:(?:and|then|with|but)\s+(?:the\s+)?)*(?:(?:{_RULES_ALONE}){END}|{_WITH_OBJECT}|"
    rf"(?!lv)[a-zкд]{{1,3}}[<>=]*[0-9]|(?:plus|minus)\s|{COUNT}\s+times\b|"
    rf"(?:dis)?adv[a-z]*[0-9]|(?:disad?|(?:dis)?adva(?:n|nt|nta|ntag)?|avd|dsi){END}|{EDGE}\))"
)
_NUMBER_FIRST = re.compile(rf"\(?\d+(?:(?![^\W_])|[a-z](?:[0-9]|{END})|(?:[xd]|[kd][hl])\b)")
_SIGN_FIRST = re.compile(rf"[^\w\s]+\s*(?:(?:\d|\(|{DIE})|(?P<alone>$))")
_RULE_LATER = re.compile(
    rf"\(?(?<![\w'’-])(?:(?:{_RULES_ANYWHERE})(?![^\W\d]){_OBJECT}|(?:[kd][hl]|r[or])[<>=]*[0-9]|"
    r"(?:with|at|w/)\s*(?:dis)?adv(?:antage)?\b|(?:dis)?adv\b)"
)
_EDGE_IN_WORDS = re.compile(rf"(?<!\w)(?:{EDGE}|{FOREIGN_EDGE})")
_FOREIGN_EDGE_LATER = re.compile(rf"\s*\(?(?<!\w){FOREIGN_WITH}{FOREIGN_EDGE}\)?")
_DIFFICULTY = re.compile(r"(?:dc|ac|tn|vs)\.?\s*([0-9]{1,9})\b")
# A person or an emoji can be called anything, so each is read as an ordinary word.
_MENTION = re.compile(r"(?<!\S)(?:@(?=\w*[^\W\d])[\w.-]+|:\w{2,32}:|<#[0-9]+>)")
_FIRST_WORDS = re.compile(r"(?:with\s+)?([a-z]+)(?:\s+([a-z]+))?")
_LETTERS = r"[a-z]{1,2}(?![\w'’/&]|[-.][^\W\d])"
_FIRST_LETTERS = re.compile(_LETTERS)
_RULE_WITH_NUMBER = r"(?!lv|dc|ac|tn|vs)[a-z]{1,3}[<>=]*[0-9]"
_RULE_AFTER_A_LETTER = re.compile(rf"[a-z]\s+{_RULE_WITH_NUMBER}")
_NOTATION_AFTER_LETTERS = re.compile(
    rf"(?:{_LETTERS}[\s,]*)+?(?:{_RULE_WITH_NUMBER}|[!<>=]*[0-9]+{END}|(?![a-z]{{1,3}}[0-9]){_NOTATION.pattern})"
)
_AMONG_WORDS = re.compile(rf"(?P<rank>{RANK})|(?P<modifier>{MODIFIER})|(?P<dice>{DICE_IN_TEXT})")

_MISPLACED = tr("A rule such as kh3 or ! goes straight after the dice it acts on, as in 4d6kh3+2.")
_LOOKS_LIKE_A_RULE = tr(
    "That looks like a slip, or another bot's notation. If it is a comment, put # before it."
)
_RULE_GOES_FIRST = tr("A rule goes before the comment. If this is part of it, start the comment with #.")
_STARTS_A_COMMENT = storable("After a space, ! starts a comment. To explode, write “4d6!”.")
_NO_RULE = storable("{word} is no rule here, so it is only a comment. /help dice has the rules.")
_EDGE_IN_COMMENT = storable(
    "The word {word} in a comment changes nothing. Put it first, as in “1d20 adv stealth”."
)
_NOT_JUDGED = storable("To have it judged, compare: “1d20+5 >= {difficulty}”.")


def dash_at(typed: str, at: int) -> bool:
    """Whether a long dash here sets off words, and is no minus."""
    return bool(_DASH.match(typed, at))


def as_first_read(text: str, typed: str, at: int) -> str:
    """The comment of a roll that version 1.0 has accepted."""
    gap = _MARKED.match(text, at) or _GAP.match(text, at)
    if not gap:
        raise Mistake(_explain_stray(text, at), typed, at)
    return tidy(typed[gap.end() :])


def read_comment(
    text: str, typed: str, at: int, dice_end: int | None = None, reading: int = READING
) -> tuple[str, tuple[str, ...]]:
    """The comment that starts at `at`, as typed, and hints on what it may have been meant to do."""
    if marked := _MARKED.match(text, at):
        comment = tidy(typed[marked.end() :])
        meant_to_explode = marked[0].endswith("!") and comment[:1] in "!<>=0123456789"
        return comment, (_STARTS_A_COMMENT,) * meant_to_explode
    gap, dice_end = _DASH.match(typed, at) or _GAP.match(text, at), dice_end or at
    start = gap.end() if gap else at
    words = _MENTION.sub(lambda found: "ə" * len(found[0]), text)
    if marker := _MARKED.search(words, start):
        words = words[: marker.start()]
    _refuse_notation(text, typed, words, at, start, dice_end, reading, has_gap=bool(gap))
    return tidy(typed[start:]), tuple(_hints(words, start, reading))


def _refuse_notation(
    text: str, typed: str, words: str, at: int, start: int, dice_end: int, reading: int, *, has_gap: bool
) -> None:
    """Refuses a comment that may be part of the roll. The first test that fits gives the explanation."""

    def refused(hint: str, place: int, *guesses: str) -> Mistake:
        meant = (
            *_guesses.respelled(text, typed, place, dice_end, at),
            *_guesses.slips(text, typed, place),
            *guesses,
        )
        return Mistake(hint, typed, place, meant)

    if not has_gap or words[start : start + 1] in (")", "]", "}") or _NUMBER_FIRST.match(words, start):
        raise refused(_explain_stray(text, start), start, *_joined(text, typed, at, start))
    if _is_operator(words, start):
        raise refused(
            tr("That is no operator here: they are + - * and /. For a comment, put # before it."), start
        )
    lost, is_difficulty = _ROLL_PART.search(words, start), _DIFFICULTY.match(words, start)
    is_ours, is_dice = SPACED.match(words, start), lost and lost[1] and lost.start() == start
    if (is_ours or _NOTATION.match(words, start)) and not (is_difficulty or is_dice):
        hint = _MISPLACED if is_ours else _LOOKS_LIKE_A_RULE
        raise refused(hint, start, *_moved(text, typed, start, dice_end))
    if mended := _mended(words, typed, start):
        raise Mistake(_LOOKS_LIKE_A_RULE, typed, start, (mended + typed[len(words) :],))
    if lost:
        hint = tr("This part would not be rolled. Join it to the roll with +, or start the comment with #.")
        raise Mistake(hint, typed, lost.start(), tuple(_regrouped(words, typed, at, start, lost)))
    if later := _RULE_LATER.search(words, start):
        raise refused(_RULE_GOES_FIRST, later.start())
    if reading >= 3 and (later := _FOREIGN_EDGE_LATER.search(words, start)):
        moved = f"{typed[:at]} {later[0].strip(' ()')}{typed[at : later.start()]}{typed[later.end() :]}"
        raise Mistake(_RULE_GOES_FIRST, typed, later.start(), (moved,))
    if letters := _first_letters(words, start, reading):
        notation = _RULE_AFTER_A_LETTER if letters in SHORT_WORDS else _NOTATION_AFTER_LETTERS
        if notation.match(words, start):
            raise refused(_LOOKS_LIKE_A_RULE, start)


def _hints(words: str, start: int, reading: int) -> Iterator[str]:
    if (letters := _first_letters(words, start, reading)) and letters not in SHORT_WORDS:
        yield _NO_RULE.format(word=letters)
    if edge := _EDGE_IN_WORDS.search(words, start):
        yield _EDGE_IN_COMMENT.format(word=edge[0])
    if difficulty := _DIFFICULTY.match(words, start):
        yield _NOT_JUDGED.format(difficulty=difficulty[1])


def _first_letters(words: str, start: int, reading: int) -> str | None:
    """A first word of one or two letters, which may be another bot's rule."""
    letters = _FIRST_LETTERS.match(words, start)
    return letters[0] if letters and reading >= 3 and not _DIFFICULTY.match(words, start) else None


def _is_operator(words: str, start: int) -> bool:
    """Whether the comment starts with what looks like an operator. Emoji, quotes and currency do not."""
    kind = unicodedata.category(words[start]) if start < len(words) else ""
    if kind == "No":  # ² or ½
        return True
    sign = _SIGN_FIRST.match(words, start)
    if (
        not sign
        or words.startswith(('"', "'", "<@", "<:", "<a:"), start)
        or kind not in ("Sm", "Sk", "Po", "Pd")
    ):
        return False
    return sign["alone"] is None or kind == "Sm" or words[start] in "%^&\\"


def _mended(words: str, typed: str, start: int) -> str | None:
    """The text with a rule's misspelt word put right, if that is what its first words are."""
    if not (found := _FIRST_WORDS.match(words, start)):
        return None
    for group in (1, 2) if found[2] else (1,):
        word, (first, last) = found[group], found.span(group)
        meant = misspelled(word, ("advantage", "disadvantage", "lowest", "highest", "reroll", "keep", "drop"))
        if not meant or (len(meant) == 4 and not set(word) <= set(meant)):  # deep, keen and crop are words
            continue
        is_edge = group == 1 and meant.endswith("advantage")
        if is_edge or re.compile(_WITH_OBJECT).match(words[:first] + meant + words[last:], found.start(1)):
            return typed[:first] + meant + typed[last : len(words)]
    return None


def _joined(text: str, typed: str, at: int, start: int) -> Iterator[str]:
    """Guesses with the missing sign or space put in."""
    if keep := re.compile(r"([0-9]+)k?([hl])\b").match(text, start):
        yield f"{typed[:at]}k{keep[2]}{keep[1]}{typed[keep.end() :]}"
    elif times := re.compile(r"([0-9]+)\s*(?:times|x)\b").match(text, start):
        yield f"{times[1]}#{typed[:at]}{typed[times.end() :]}"
    elif text[start:] == "0":
        yield typed[:at] + "0"
    elif signed := re.compile(r"\(([-+]\s*[0-9]+)\)").match(text, start):
        yield typed[:at] + signed[1] + typed[signed.end() :]
    elif re.compile(rf"[0-9]+{END}").match(text, start) and text[at].isspace():
        yield f"{typed[:at]}+{typed[start:]}"
    elif text[at] == "(":
        yield f"{typed[:at]}*{typed[at:]}"
    elif text[at] == ",":
        yield f"{typed[:at]}; {typed[at + 1 :]}"
    elif start == at:
        yield from _guesses.spaced(text, typed, at)


def _moved(text: str, typed: str, start: int, dice_end: int) -> Iterator[str]:
    """A guess with one of our own rules moved to after the last dice."""
    if rule := re.compile(r"\S+").match(text, start):
        yield typed[:dice_end] + rule[0] + typed[dice_end:start].rstrip() + typed[rule.end() :]


def _regrouped(text: str, typed: str, at: int, start: int, lost: re.Match[str]) -> Iterator[str]:
    """Guesses for a roll that goes on after some words, with the two parts put in a readable order."""
    first = _AMONG_WORDS.search(text, start)
    if first and not first["dice"] and first.start() <= lost.start():
        yield _with_modifiers_first(text, typed, at, start)
        return
    words, rest = (
        re.sub(r"(?:\W|\b(?:and|then|plus)\b)*$", "", typed[start : lost.start()]),
        typed[lost.start() :],
    )
    if lost[1]:
        yield f"{typed[:at]} {words}".rstrip() + f"; {rest}"
        yield f"{typed[:at]}+{rest} {words}".rstrip()
    else:
        yield f"{typed[:at]} {rest} {words}".rstrip()


def _with_modifiers_first(text: str, typed: str, at: int, start: int) -> str:
    """`1d20 sword+2 fog-1` as `1d20 +2 -1 sword fog`. Dice with no sign may begin another roll, which keeps
    its own modifiers."""
    modifiers, words, end = [], [], start
    for found in _AMONG_WORDS.finditer(text, start):
        if found["dice"]:
            break
        if found["modifier"]:
            modifiers.append(found[0])
            words.append(typed[end : found.start()].strip(" ,"))
            end = found.end()
    if not modifiers:  # only a rank
        return f"{typed[:at]} # {typed[start:]}"
    return tidy(" ".join([typed[:at], *modifiers, *words]) + typed[end:])


def _explain_stray(text: str, at: int) -> str:
    character = text[at]
    if character == "," and _ROLL_PART.match(text, at + 1):
        return tr(
            "A list of dice is not a roll. Put ; between rolls, or keep one of them, as in max(1d6, 1d8)."
        )
    if character in ".," and text[at + 1 : at + 2].isdigit():
        return tr("Use whole numbers, with no point or comma. For a half, divide: 3/2 rounds down.")
    if character in ")]}":
        return tr("This bracket closes nothing. Remove it, or open one earlier.")
    if character.isdigit() or character == "(":
        return tr("Something is missing before this: + to add it, * to multiply, or # to make it a comment.")
    if character in "+-*/×÷<>=≤≥":
        return tr("Compare with one plain number, last of all, as in 1d20+5 >= 15.")
    if _DICE_AS_TARGET.search(text, 0, at + 1):
        return tr("Compare with a plain number. To set dice against dice, subtract, as in 1d20-1d20 >= 0.")
    if character == "d":
        return tr("A die needs its sides straight after the d, as in 2d6.")
    if character == "!" or SPACED.match(text, at):
        return _MISPLACED
    return tr("I can't read this as dice. /help dice has the notation.")
