"""Parse, roll and render: beside Avrae's engine, and the costliest inputs beside 1000d6."""

import time

import d20

from benchmarks.harness import sized
from bot.dice import describe, parse, roll
from bot.dice.parse import _parse_without_names
from bot.refusal import Refusal
from bot.ui.frame.reply import TEXT_LIMIT
from bot.ui.frame.text import escape

ROUNDS = sized(25, 1)
COMMON = ["1d20+5", "4d6kh3", "8d6+2d8+3", "100d6", "2d6ro<3+4"]  # the last two take no short cut in parsing
NAMES = {f"Skill {letter}{other}": 1 for letter in "abcdefghij" for other in "abcdefghij"} | {"B": 1}


def ours(text):
    try:
        outcome = roll(parse(text, names))
    except Refusal:
        return None
    return f"{''.join(describe(outcome, escape, TEXT_LIMIT))} = **{outcome.totals[0]}**"


def names():
    return NAMES


def ours_unseen(text):
    _parse_without_names.cache_clear()
    return ours(text)


def theirs(text):
    return str(d20.roll(text))


def fresh_rollers(calls):
    """Each has an empty cache. They are made before the clock starts, so d20 does not pay for them."""
    rollers = [d20.Roller() for _ in range(calls * ROUNDS)]
    waiting = iter(rollers)
    return lambda text: str(next(waiting).roll(text))


def fastest(contenders, calls):
    """Microseconds a call for each engine and its text, from the best of several interleaved rounds."""
    best = [float("inf")] * len(contenders)
    for _ in range(ROUNDS):
        for place, (engine, text) in enumerate(contenders):
            start = time.perf_counter()
            for _ in range(calls):
                engine(text)
            best[place] = min(best[place], (time.perf_counter() - start) / calls * 1e6)
    return best


def filled(start, piece, end="", most=999):
    return start + piece * min(most, (500 - len(start) - len(end)) // len(piece)) + end


COSTLY = {
    "a sum of numbers": filled("1", "+1"),
    "a sum of names": filled("d2", "+b"),
    "a sum of dice": filled("d2", "+d2"),
    "20 repeats of 50 terms": filled("20#d2", "+d2", most=49),
    "20 repeats of empty terms": filled("20#d2", "+0d2", most=49),
    "20 repeats of a product": filled("20#d2", "*1"),
    "20 repeats of a product of dice": filled("20#d2", "*d2", most=49),
    "20 repeats of every rule": filled("20#d6", "+d6ro1!mi2k1t3"),
    "20 repeats of keeps": filled("20#d2", "+2d2k", most=24),
    "20 repeats of re-rolls": filled("20#d9", "+d99ro1", most=44),
    "20 repeats of brackets": filled("20#d2", "+" + "-(" * 20 + "d2" + ")" * 20),
    "a chain of keeps": filled("20#40d9!", "k"),
    "20 repeats of short rules": filled("20#d6", "+d9ro1mi2t3"),
    "20 repeats of exploding keeps": filled("20#d6", "+2d9!mi2kt3", most=21),
    "terms with rules": filled("d2", "+d9k"),
    "different dice": "+".join(f"d{sides}" for sides in range(257, 355)),
    "re-rolled and clamped": "500d6ro<6mi6kh250t3",
    "endless explosions": "d1000000!>1",
    "1000 large dice": "1000d1000000kh500",
    "20 repeats of failures": filled("20#d6", "+d9t7f1ds9s"),
    "20 repeats of choices": filled("20#d2", "+(d2,d2)k", most=24),
    "20 repeats of a long choice": filled("20#max(d2", ",1", ")"),
    "20 repeats of counts": filled("20#d2", "+(d1)d2", most=24),
    "20 repeats of tens dice": filled("20#d2", "+d%bonus1", most=24),
    "ten rolls": ";".join([filled("2#d6", "+d6ro1!mi2k1t3", most=3)] * 10),
    "a long comment": filled("d2 ", "a "),
}
# These are refused, after trying what may have been meant.
REFUSED = {
    "slips, with guesses": filled("d2", "+d9k", " reroll 1s hk3 kj3", most=24),
    "a long slip": filled("d2", "+d9k", " reroll 1s"),
}


def main():
    print(f"{'':12}{'repeated':>34}{'never seen':>34}")
    for text in COMMON:
        line = f"{text:12}"
        for engine, rival in ((ours, theirs), (ours_unseen, fresh_rollers(100))):
            mine, peer = fastest([(engine, text), (rival, text)], calls=100)
            line += f"{mine:9.1f} µs, d20 {peer:6.1f} µs: {peer / mine:4.1f}×"
        print(line)
    print("\nCost beside 1000d6, never seen before (the target is 20× at most)")
    for name, text in (COSTLY | REFUSED).items():
        assert ours(text) is None if name in REFUSED else parse(text, names)
        cost, base = fastest([(ours_unseen, text), (ours_unseen, "1000d6")], calls=5)
        print(f"{name:34}{cost:7.0f} µs against {base:4.0f} µs: {cost / base:4.1f}×")


if __name__ == "__main__":
    main()
