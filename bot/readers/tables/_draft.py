"""A table as it was written, and how that becomes one with a die and no gap or overlap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from bot.language import tr
from bot.rules import limits
from bot.rules.binder import links, table_dice
from bot.rules.binder.tables import RandomTable, Row
from bot.rules.value import Fault

_DASH = "-‐‑‒–—−"
_FACE = r"[-−]?[0-9]{1,4}(?![0-9])"
# There is no range in “1 -1 to hit”, “1 a 10-foot pole” or “1 or 2 wolves”.
_UP_TO = (
    rf"[{_DASH}]{{1,2}} ?| [{_DASH}]{{1,2}} |\.\.|(?:, ?[0-9]{{1,2}})*, ?(?=[0-9]{{1,2}}\b)"
    r"| (?:to|à|bis|até) |(?-i: a (?![0-9]+[ -]?(?:ft|foot|feet|[-'’])))|(?-i: or (?=[0-9]+(?:$|\W+[A-Z])))"
)
_OR = "(?:or|ou|o|oder)"
# One number or a range, as a row begins: 7, 01–05, 96-00, 1 to 3, “1, 2”, 11+, 6-, 2 or less, ≤2.
SPAN = (
    rf"(?P<sign>[≤≥]|[<>]=)? ?(?P<low>{_FACE})"
    rf"(?:(?:{_UP_TO})(?P<high>{_FACE})(?![dw][0-9])"
    rf"|(?P<up> ?\+| {_OR} (?:more|higher|above|mais|más|plus|mehr)| and up)"
    rf"|(?P<down>[{_DASH}](?!\w)| {_OR} (?:less|lower|below|fewer|menos|moins|weniger)))?"
)
WIDE_DIGITS = str.maketrans("０１２３４５６７８９－～〜．：＋", "0123456789---.:+")
_DIGIT_DICE = ("d66", "d666", "d88", "d44", "d46", "d48", "d68")


class Span(NamedTuple):
    """A row's numbers. An open end reaches as far as the die does."""

    low: int
    high: int
    open_below: bool = False
    open_above: bool = False
    is_hundred: bool = False  # it is “00” alone, which may also be the first of 00 to 99


class Line(NamedTuple):
    """An entry as it was written, with its place for a refusal."""

    place: str
    span: Span | None
    text: str


@dataclass
class Draft:
    """A table that has been found. Either all of its lines have numbers, or none does."""

    title: str = ""
    column: str = ""  # the heading over its entries, which names it if nothing else does
    die: str = ""
    deck: bool = False
    lines: list[Line] = field(default_factory=list)


def span_in(found: re.Match[str]) -> Span:
    """The numbers in a match of `SPAN`."""

    def face(typed: str) -> int:
        return 10 ** len(typed) if typed in ("00", "000") else int(typed.replace("−", "-"))

    low, high, sign = face(found["low"]), face(found["high"] or found["low"]), found["sign"] or " "
    if found["high"] and not int(found["low"].replace("−", "-")):
        low = 0
    if found["high"] == "0" and low > 0:  # a d10 has a 0 for its 10
        high = 10
    below, above = bool(found["down"]) or sign[0] in "≤<", bool(found["up"]) or sign[0] in "≥>"
    return Span(low, high, below, above, is_hundred=found["low"] == "00" and not found["high"])


def read_span(cell: str) -> Span | None:
    """The numbers in a cell that has nothing else."""
    found = re.fullmatch(rf"{SPAN}(?:[.):%]|\.0)?", cell.translate(WIDE_DIGITS), re.IGNORECASE)
    return span_in(found) if found else None


def settle(draft: Draft, faults: list[Fault]) -> RandomTable | None:
    """The table, or None after adding to `faults`."""
    lines = _numbered(draft)
    die = _die(draft, lines)
    found = list(_faults_of_size(lines, die))
    if not found:
        lines = _with_ends(lines, table_dice.faces(die))
        found = list(_gaps_and_overlaps(lines, die))
    faults += found
    rows = tuple(Row(low=span.low, high=span.high, text=text) for _, span, text in lines)
    return None if found else RandomTable(die=die, rows=rows, deck=draft.deck)


class _Numbered(NamedTuple):
    place: str
    span: Span
    text: str


def _numbered(draft: Draft) -> list[_Numbered]:
    """In order. Lines without numbers share the heading's faces if they can do so evenly."""
    if not draft.lines[0].span:
        count, faces = len(draft.lines), table_dice.faces(draft.die) if draft.die else []
        faces = faces if faces and not len(faces) % count else list(range(1, count + 1))
        each = len(faces) // count
        return [
            _Numbered(line.place, Span(faces[at * each], faces[at * each + each - 1]), line.text)
            for at, line in enumerate(draft.lines)
        ]
    lines = [_Numbered(place, span, text) for place, span, text in draft.lines if span]
    if lines[0].span.is_hundred and len(lines) > 1:
        lines[0] = lines[0]._replace(span=Span(0, 0))
    if [each.span[:2] for each in lines[-2:]] == [(9, 9), (0, 0)]:
        lines[-1] = lines[-1]._replace(span=Span(10, 10))
    return sorted(lines, key=lambda each: each.span.low)


def _die(draft: Draft, lines: list[_Numbered]) -> str:
    least, most = lines[0].span.low, max(each.span.high for each in lines)
    written = {face for each in lines for face in each.span[:2]}
    if table_dice.is_digits(draft.die) and least < 10:
        return table_dice.plain(int(draft.die[1:]))
    if draft.die and (least, most) == (0, len(table_dice.faces(draft.die)) - 1):
        return table_dice.spanning(least, most)
    if draft.die:
        return draft.die
    if lines[0].span.open_below and lines[-1].span.open_above:
        return ""
    fitting = (
        die for die in _DIGIT_DICE if {least, most} == {*_ends(die)} and written <= {*table_dice.faces(die)}
    )
    return next(fitting, None) or table_dice.spanning(max(0, least), max(1, most))


def _ends(die: str) -> tuple[int, int]:
    faces = table_dice.faces(die)
    return faces[0], faces[-1]


def _faults_of_size(lines: list[_Numbered], die: str) -> Iterator[Fault]:
    first = lines[0].place
    if not die:
        yield first, tr("I can't tell the die. Put it on a line above, such as 2d6.")
    elif not table_dice.faces(die) or lines[-1].span.high - lines[0].span.low >= limits.TABLE_ROWS:
        yield first, tr("a table has from 1 to {most:,} faces.", most=limits.TABLE_ROWS)
    if sum(len(each.text) for each in lines) > limits.TABLE_TEXT:
        yield first, tr("the limit is {most:,} characters a table.", most=limits.TABLE_TEXT)
    if len(links.names_in("\n".join(each.text for each in lines))) > limits.TABLE_CALLS:
        yield first, tr("a table can call {most} others at most.", most=limits.TABLE_CALLS)
    for place, span, text in lines:
        if span.high < span.low:
            yield place, tr("{low}–{high} runs backwards.", low=span.low, high=span.high)
        if not text:
            yield place, tr("this has no text.")
        if len(text) > limits.TEXT:
            yield place, tr("the limit is {most:,} characters an entry.", most=limits.TEXT)


def _with_ends(lines: list[_Numbered], faces: list[int]) -> list[_Numbered]:
    def reach(span: Span) -> Span:
        low = min(span.low, faces[0]) if span.open_below else span.low
        return Span(low, max(span.high, faces[-1]) if span.open_above else span.high)

    return [each._replace(span=reach(each.span)) for each in lines]


def _gaps_and_overlaps(lines: list[_Numbered], die: str) -> Iterator[Fault]:
    faces = table_dice.faces(die)
    if not table_dice.is_digits(die):
        least, most = min(faces[0], lines[0].span.low), max(faces[-1], lines[-1].span.high)
        faces = list(range(least, most + 1))

    def gap(place: str, after: int, before: int) -> Iterator[Fault]:
        if after + 1 < before and (missing := [face for face in faces if after < face < before]):
            told = f"{missing[0]}–{missing[-1]}" if missing[1:] else missing[0]
            yield place, tr("there is a gap: no entry has {faces} on the {die}.", faces=told, die=die)

    known = set(faces)
    for place, span, _ in lines:
        for face in sorted({span.low, span.high} - known):
            yield place, tr("a {die} can't show {face}.", die=die, face=face)
    yield from gap(lines[0].place, faces[0] - 1, lines[0].span.low)
    for earlier, later in pairwise(lines):
        yield from gap(later.place, earlier.span.high, later.span.low)
        if later.span.low <= earlier.span.high:
            overlap = tr(
                "there is an overlap: {place} has {face} too.", place=earlier.place, face=later.span.low
            )
            yield later.place, overlap
    yield from gap(lines[-1].place, max(each.span.high for each in lines), faces[-1] + 1)
