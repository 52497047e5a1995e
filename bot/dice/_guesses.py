"""What may have been meant. Each guess is a whole text, which `parse` tries before it offers it."""

import re
from collections.abc import Iterator

from bot.dice._words import DICE_IN_TEXT, HIGH, LOW, NUMBER, RANK, number_of
from bot.names import misspelled

_N = rf"\s*(?:(?:the|a|on|all|any|by)\s+)*({NUMBER})"
_NO_MORE = r"(?![^\W\d])"
# Other bots' rules, and rules in words, with ours. One that starts with a space goes after the whole sum.
_OURS = [
    (re.compile(rf"\(?(?:(?:and|then|with|but)\s+)*(?:{theirs}){_NO_MORE}\)?"), ours)
    for theirs, ours in {
        r"(?:at\s+|w/\s*)?(?:dis|des|dsi)(?:a[a-z]*)?[0-9]?": [" dis"],
        r"(?:at\s+|w/\s*)?a(?:dv[a-z]*|vd|[a-z]{4,7}ge)[0-9]?": [" adv"],
        rf"(?:i?e|xo?|exp?|explo[a-z]+|aces?){_N}": ["!>={}"],
        r"i?e|xo?|exp?|explo[a-z]+(?:\s+dice)?|aces?": ["!"],
        rf"ir{_N}": ["rr<={}"],
        rf"irg{_N}": ["rr>={}"],
        rf"rg{_N}": ["ro>={}"],
        rf"(?:i|rr){_N}": ["rr{}"],
        rf"ro{_N}": ["ro{}"],
        rf"(?:r|re-?roll[a-z]*){_N}": ["ro{}", "rr{}"],
        r"re-?roll[a-z]*\s+(?:1s|ones)\s+(?:and|or|&)\s*(2(?:'?s)?|twos)(?![0-9])": ["ro<={}", "rr<={}"],
        rf"re-?roll[a-z]*\s+(?:1s|ones)\s+(?:and|or|&){_N}": [],  # no one rule takes faces that are apart
        rf"re-?roll[a-z]*\s+(?:below|under){_N}": ["ro<{}", "rr<{}"],
        rf"b{_N}": ["bonus{}", "f{}", "kh{}"],
        rf"p{_N}": ["penalty{}"],
        rf"bonus{_N}": ["bonus{}", " +{}"],
        rf"penalty{_N}": ["penalty{}", " -{}"],
        r"bonus\s+die": ["bonus1"],
        r"penalty(?:\s+die)?": ["penalty1"],
        rf"best\s+of\s+{NUMBER}": ["kh1"],
        rf"worst\s+of\s+{NUMBER}": ["kl1"],
        rf"(?:hk|h|kh|(?:(?:keep|take|pick|choose|sum)\s*)?(?:the\s+)?(?:{HIGH})|keep|take)(?:{_N})?": [
            "kh{}"
        ],
        rf"(?:lk|l|kl|(?:(?:keep|take|pick|choose|sum)\s*)?(?:the\s+)?(?:{LOW}))(?:{_N})?": ["kl{}"],
        rf"(?:hd|dh|(?:drop|discard|remove|ignore|without)\s*(?:the\s+)?(?:{HIGH}))(?:{_N})?": ["dh{}"],
        rf"(?:ld|dl|(?:drop|discard|remove|ignore|without)(?:\s*(?:the\s+)?(?:{LOW}))?)(?:{_N})?": ["dl{}"],
        rf"(?:mi|min|minimum){_N}": ["mi{}"],
        rf"(?:ma|max|maximum){_N}": ["ma{}"],
        rf"(?:t|cs\s*>=|count|success[a-z]*){_N}": ["t{}"],
        rf"(?:tl|cs\s*<=){_N}": ["tl{}"],
        rf"c?f{_N}": ["f{}"],
        rf"ds{_N}": ["ds{}"],
        r"sort[a-z]*": ["s"],
        rf"(?:plus|add){_N}": [" +{}"],
        rf"(?:minus|subtract){_N}": [" -{}"],
        rf"(?:times|multiply){_N}": [" *{}"],
        rf"divided?{_N}": [" /{}"],
        "plus": [" +"],
        "minus": [" -"],
    }.items()
]
_RULES = ("kh", "kl", "dl", "dh", "ro", "rr", "mi", "ma", "tl", "ds", "bonus", "penalty")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_LETTERS = re.compile(r"[a-z]+")
_FOR_A_D = re.compile(r"(?<![\w.])([0-9]+)[^\W\d_]([0-9]+)")
_FOR_DIGITS = re.compile(r"(?<![^\W\d])[0-9lo]*d(?:[l1][o0]{1,2}|[l1]2|2[o0]|[468])(?!\w)")
_SPACED_D = re.compile(r"(?<![^\W\d])\s*d\s+(?=[0-9%])")
_ROLL20_POOL = re.compile(r"\s*>=?\s*([0-9]+)(?=\s*f[0-9])")
_MODIFIERS = re.compile(rf"{RANK}|(\+\s*\w|[-*×÷<>=≤≥]\s*[0-9]|{DICE_IN_TEXT})")
_MARKED_COMMENT = re.compile(r"(?:(?<![0-9\s])\s*#|\s!|(?<=[0-9])\s*#(?!\s*[0-9]*d[0-9%f])).*")


def drops_a_number(text: str, guess: str, echo: str) -> bool:
    """Whether a number is in neither a guess nor its echo. A 1 can go without saying, and digits that were
    only joined up, as in `d2 0`, are all still there."""
    typed_numbers, guessed_numbers = (re.findall("[0-9]+", each) for each in (text, guess))
    missing = set(typed_numbers) - {"1", *guessed_numbers, *re.findall("[0-9]+", echo)}
    return bool(missing) and "".join(typed_numbers) not in "".join(guessed_numbers)


def hides_a_modifier(text: str, comments: str) -> bool:
    """Whether a guess's comments have more modifiers in them than the player had put behind a #."""
    marked = _MARKED_COMMENT.search(text)
    return _count_modifiers(comments) > _count_modifiers(marked[0] if marked else "")


def _count_modifiers(text: str) -> int:
    return sum(map(bool, _MODIFIERS.findall(text)))


def respelled(text: str, typed: str, start: int, dice_end: int, sum_end: int) -> Iterator[str]:
    """Guesses with the rule at `start` spelled our way, and moved to where it belongs."""
    matches = [(found, ours) for theirs, ours in _OURS if (found := theirs.match(text, start))]
    longest = max((found.end() for found, _ in matches), default=0)
    for found, ours in (each for each in matches if each[0].end() == longest):
        number = number_of(found[1]) if found.lastindex else "1"
        before = typed[:start].rstrip(" ,")
        if ours in (["mi{}"], ["ma{}"]) and dice_end < sum_end:  # of the whole sum
            yield f"{'max' if ours == ['mi{}'] else 'min'}({typed[:sum_end]}, {number}){typed[longest:]}"
        is_also_dropped = text.startswith("and", start) and "drop" in text[:start]
        for rule in (each.replace("k", "d") if is_also_dropped else each for each in ours):
            to = min(len(before), sum_end if rule[0] == " " else dice_end)
            spaced = " " * (rule[0] != " " and before[to - 1 : to].isalpha() and "drop" in text[:to])
            yield before[:to] + spaced + rule.format(number) + before[to:] + typed[longest:]


def slips(text: str, typed: str, at: int) -> Iterator[str]:
    """Guesses with a slip of the finger put right, at or around `at`."""
    for pattern, mend in (
        (_SPACED_D, lambda _: "d"),
        (_ROLL20_POOL, lambda found: f"t{found[1]}"),
        (_FOR_DIGITS, lambda found: found[0].translate(str.maketrans("lo", "10"))),
        (_FOR_A_D, lambda found: f"{found[1]}d{found[2]}"),
    ):
        for found in pattern.finditer(text):
            if found.start() <= at <= found.end() + 1 and mend(found) != found[0]:
                yield typed[: found.start()] + mend(found) + typed[found.end() :]
    for word in (each for each in _LETTERS.finditer(text) if each.start() <= at < each.end()):
        near = [rule for rule in _RULES if len(word[0]) > 1 and misspelled(word[0], [rule])]
        if text[word.end() : word.end() + 1].isdigit():
            for rule in sorted(near, key=lambda rule: _keyboard_distance(word[0], rule))[:2]:
                yield typed[: word.start()] + rule + typed[word.end() :]


def _keyboard_distance(typed: str, rule: str) -> int:
    """How far a finger strayed. Two letters that have changed places are nearest of all."""
    if sorted(typed) == sorted(rule):
        return 0
    return sum(abs(_KEYBOARD.find(a) - _KEYBOARD.find(b)) for a, b in zip(typed, rule, strict=False))


def spaced(text: str, typed: str, at: int) -> Iterator[str]:
    """Guesses with a space before the word that `at` is in. Letters with a number after them are no word."""
    for word in re.finditer(r"[^\W\d]{3,}+(?![0-9])", text):
        if word.start() <= at < word.end():
            yield f"{typed[: word.start()]} {typed[word.start() :]}"
