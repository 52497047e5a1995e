"""All that one picture of a map shows. Equal views give equal pictures, so a player's has no secret in it."""

from collections.abc import Iterable, Mapping
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from bot.rules.maps.board import Board
from bot.rules.maps.cells import Box, Cell, around
from bot.rules.sheets.sheet import Health

# In cells, the least and the most of a close view. More could not be read on a phone.
_NARROWEST, _WIDEST = (11, 8), (14, 16)


class Marker(NamedTuple):
    """A token as it is drawn."""

    box: Box
    letters: str
    is_foe: bool = False
    health: Health = "unhurt"
    has_effects: bool = False
    is_up: bool = False
    is_secret: bool = False  # only a GM's view has such
    came_from: Cell | None = None


class View(NamedTuple):
    """A board, or the part of it in `window`, with what stands on it."""

    board: Board
    window: Box
    markers: tuple[Marker, ...] = ()
    area: frozenset[Cell] = frozenset()
    picture: Path | None = None
    sees_through_fog: bool = False


def close_window(whole: Box, wanted: Iterable[Cell], focus: Iterable[Cell]) -> Box:
    """The part of a map to show: all that is `wanted` if that can be read, or else what is near `focus`."""
    if not (wanted := list(wanted)):
        return whole
    everything, centre = around(wanted), around(list(focus) or wanted)
    spans = []
    for axis in (0, 1):
        length = min(max(everything[2 + axis] + 2, _NARROWEST[axis]), _WIDEST[axis])
        length = whole[2 + axis] if whole[2 + axis] <= min(length + 2, _WIDEST[axis]) else length
        start = everything[axis] - (length - everything[2 + axis]) // 2
        if everything[2 + axis] > length:
            margin = max(0, min(2, (length - centre[2 + axis]) // 2))
            start = max(min(start, centre[axis] - margin), centre[axis] + centre[2 + axis] + margin - length)
            start = max(everything[axis], min(start, everything[axis] + everything[2 + axis] - length))
        spans.append((max(0, min(start, whole[2 + axis] - length)), length))
    (column, width), (row, height) = spans
    return Box(column, row, width, height)


def _is_drawable(letter: str) -> bool:
    """Whether the map's font has it: Latin, Greek or Cyrillic."""
    return letter.isalnum() and (letter <= "ž" or "Ά" <= letter <= "ώ" or "Ѐ" <= letter <= "џ")


def drawable(text: str) -> str:
    """A label without the signs that the map's font lacks."""
    return "".join(each for each in text if _is_drawable(each) or each.isascii() or each in "’–—°").strip()


def letters_for(names: Mapping[int, str]) -> dict[int, str]:
    """By id, what each token says: Mira is Mi, and Red Dragon RD. No two are alike.

    Wolf 3 is 3, or 3W beside another pack. W3 would be taken for a cell."""
    words = {
        key: ["".join(run) for is_word, run in groupby(name, _is_drawable) if is_word]
        for key, name in names.items()
    }
    packs = {
        name.rpartition(" ")[0] for key, name in names.items() if words[key] and words[key][-1].isdecimal()
    }
    chosen: dict[int, str] = {}
    for key in sorted(names):
        ways = _ways_to_letter(words[key], is_only_pack=len(packs) == 1) if words[key] else []
        numbers = (f"#{number}" for number in range(1, len(names) + 1))
        chosen[key] = next(each for each in chain(ways, numbers) if each not in chosen.values())
    return chosen


def _ways_to_letter(words: list[str], *, is_only_pack: bool) -> list[str]:
    initials = [word[0].upper() for word in words]
    if words[-1].isdecimal():
        marks = [""] if is_only_pack or not words[1:] else [*initials[:-1], words[0][:2].capitalize()]
        return [words[-1][-3:] + mark for mark in marks]
    seconds = [*reversed(initials[1:]), *words[0][1:].lower(), ""]
    return [initials[0] + second for second in seconds if not second.isdecimal()]
