"""The die of a random table: `d20`, `2d6`, `d12+d8`, or `d66`, whose dice are read as digits."""

import re
from itertools import product

from bot import dice
from bot.dice import Source
from bot.rules import limits

# W is the German for d.
_TERM = r"[0-9]{0,2}[dw](?:[0-9]{1,4}|%)"
DIE = rf"{_TERM}(?: ?\+ ?{_TERM}){{0,2}}(?: ?[-+] ?[0-9]{{1,3}})?"
_DIGITS = re.compile(r"d(?:[468]{2}|666)")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


def spell(typed: str) -> str:
    """A match of `DIE` as it is kept."""
    plain = typed.lower().replace(" ", "").replace("w", "d").replace("%", "100")
    return re.sub(r"(?<![0-9])1d", "d", re.sub(r"d00\b", "d100", plain))


def plain(sides: int) -> str:
    """One die of so many sides. With its 1 in front, a `1d66` is not read as digits."""
    return f"1d{sides}" if is_digits(f"d{sides}") else f"d{sides}"


def is_digits(die: str) -> bool:
    """Whether each of its dice gives one digit."""
    return bool(_DIGITS.fullmatch(die))


def faces(die: str) -> list[int]:
    """All that it can show, in order. None, for a die that no table can have."""
    if is_digits(die):
        return [int("".join(each)) for each in product(*("12345678"[: int(sides)] for sides in die[1:]))]
    terms = [(int(count or 1), int(sides)) for count, sides in re.findall(r"([0-9]*)d([0-9]+)", die)]
    plus = int(found[0]) if (found := re.search(r"[-+][0-9]+$", die)) else 0
    least, most = sum(count for count, _ in terms), sum(count * sides for count, sides in terms)
    is_sound = all(map(all, terms)) and most - least < limits.TABLE_ROWS
    return list(range(least + plus, most + plus + 1)) if is_sound else []


def spanning(least: int, most: int) -> str:
    """The die that numbers from `least` to `most` most likely mean."""
    if least == 0:
        return f"d{most + 1}-1"
    if 1 < least <= 4 and most % least == 0 and most // least in _USUAL_SIDES:
        return f"{least}d{most // least}"
    return plain(most)


def throw(die: str, source: Source) -> int:
    """The face that comes up."""
    if is_digits(die):
        return int("".join(str(next(source(int(sides)))) for sides in die[1:]))
    return dice.roll(dice.parse(die), source).totals[0]
