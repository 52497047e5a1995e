"""A table in rows and columns, from a spreadsheet or from Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.language import tr
from bot.names import fold, quoted
from bot.readers.tables._draft import Draft, Line, Span, read_span
from bot.readers.tables._headings import split_die
from bot.rules.binder import table_dice
from bot.rules.value import Fault

_OVER_ENTRIES = {"", "result", "results", "entry", "entries", "text", "description", "outcome", "value"}
_OVER_WEIGHTS = {"weight", "weights", "chance", "frequency"}
_OVER_NUMBERS = {"from", "min", "range", "roll"}
_COLUMNS_OF_NUMBERS = 4
_DECK = "deck"
# What a spreadsheet makes of 1-3.
_DATE = re.compile(
    r"[0-9]{1,2}[-/. ]+[^\W\d]{3}\w*|[^\W\d]{3}[-/. ]+[0-9]{1,2}|[0-9]+([-/.])[0-9]+\1[0-9]+.*"
)


class GridRow(NamedTuple):
    """Cells, and where they stand in the file."""

    place: str
    cells: list[str]


def read_grid(headings: Sequence[str], rows: Sequence[GridRow], faults: list[Fault]) -> Draft:
    """The table under these headings, which may be none. Books save room by setting its halves side by side,
    each with its own column of numbers."""
    width = max(len(cells) for cells in (headings, *(row.cells for row in rows)))
    headings = [*headings, *[""] * width][:width]
    rows = [row._replace(cells=[*row.cells, *[""] * width][:width]) for row in rows]
    if _has_a_column_a_digit(rows):
        headings = ["", *headings[2:]]
        rows = [row._replace(cells=["".join(row.cells[:2]), *row.cells[2:]]) for row in rows]
    order = list(dict.fromkeys([*_columns_of_faces(rows, len(headings)), *range(len(headings))]))
    rows = [row._replace(cells=[row.cells[column] for column in order]) for row in rows]
    return _read_columns([headings[column] for column in order], rows, faults)


def _columns_of_faces(rows: Sequence[GridRow], width: int) -> tuple[int, ...]:
    """The column, or the two, whose numbers run on without a gap, wherever they stand. Perhaps none."""
    spans = {column: found for column in range(width) if len(found := _spans(rows, column)) == len(rows) > 1}
    for low, high in product(list(spans)[:_COLUMNS_OF_NUMBERS], repeat=2):
        pairs = zip(spans[high], spans[low][1:], strict=False)
        is_first_or_follows_text = 0 in (low, high) or not _has_numbers(rows, 0)
        if is_first_or_follows_text and all(later.low == earlier.high + 1 for earlier, later in pairs):
            return low, high
    return ()


def _has_a_column_a_digit(rows: Sequence[GridRow]) -> bool:
    """Whether this is a d66 with its two dice side by side."""
    digits = ["".join(row.cells[:2]) for row in rows if row.cells[2:]]
    return digits == [*map(str, table_dice.faces("d66"))] and all(row.cells[1] for row in rows)


def _read_columns(headings: Sequence[str], rows: Sequence[GridRow], faults: list[Fault]) -> Draft:
    width = len(headings)
    used = [column for column in range(width) if any(row.cells[column] for row in rows)]
    weights = next((column for column in used if fold(headings[column]) in _OVER_WEIGHTS), None)
    numbers = [column for column in used if column != weights and _has_numbers(rows, column)]
    if len(used) == 1 or numbers[:1] != used[:1]:
        is_headed = bool(used) and fold(headings[used[0]]) in _OVER_NUMBERS
        numbers = used[:1] if is_headed else []  # so that what is wrong with them is said
    draft = Draft(deck=bool(used) and fold(headings[used[0]]) == _DECK)
    draft.column, draft.die = split_die(headings[used[0]]) if used else ("", "")
    if not numbers:
        texts = [column for column in used if column != weights]
        draft.lines = list(_without_numbers(headings, rows, texts, weights, faults))
        return draft
    starts = [column for column in numbers if _starts_a_part(headings, rows, numbers[0], column)]
    for start, end in zip(starts, [*starts[1:], width], strict=True):
        part = [column for column in used if start < column < end and column != weights]
        high = part.pop(0) if len(part) > 1 and _ends_the_range(rows, start, part[0]) else None
        draft.lines += _with_numbers(headings, rows, (start, high), part, faults)
        if len(part) == 1 and fold(headings[part[0]]) not in _OVER_ENTRIES:
            draft.column = headings[part[0]]
    return draft


def _has_numbers(rows: Sequence[GridRow], column: int) -> bool:
    cells = [row.cells[column] for row in rows if row.cells[column]]
    return 2 * sum(bool(read_span(cell) or _DATE.fullmatch(cell)) for cell in cells) > len(cells)


def _spans(rows: Sequence[GridRow], column: int) -> list[Span]:
    return [span for row in rows if (span := read_span(row.cells[column]))]


def _starts_a_part(headings: Sequence[str], rows: Sequence[GridRow], first: int, column: int) -> bool:
    """Whether a column of numbers goes on from the first, and is not a price or a quantity."""
    if column == first:
        return True
    if column == first + 1 or column + 1 == len(headings) or headings[column] != headings[first]:
        return False
    return not {span.low for span in _spans(rows, first)} & {span.low for span in _spans(rows, column)}


def _ends_the_range(rows: Sequence[GridRow], low: int, high: int) -> bool:
    """Whether two columns are “from” and “to”: most rows then begin after the one above has ended."""
    pairs = [(read_span(row.cells[low]), read_span(row.cells[high] or row.cells[low])) for row in rows]
    spans = [(first.low, last.high) for first, last in pairs if first and last]
    beginnings = {first for first, _ in spans}
    follow_on = sum(first <= last and (last + 1 in beginnings or first == last) for first, last in spans)
    return bool(spans) and 2 * follow_on >= len(rows) - 1 and bool(_spans(rows, high))


def _text(headings: Sequence[str], row: GridRow, columns: Sequence[int]) -> str:
    """Several columns make one entry, each after its heading."""
    cells = [(headings[column], row.cells[column]) for column in columns if row.cells[column]]
    return " · ".join(
        f"{heading}: {cell}" if len(columns) > 1 and fold(heading) not in _OVER_ENTRIES else cell
        for heading, cell in cells
    )


def _with_numbers(
    headings: Sequence[str],
    rows: Sequence[GridRow],
    numbers: tuple[int, int | None],
    texts: Sequence[int],
    faults: list[Fault],
) -> list[Line]:
    lines: list[Line] = []
    low, high = numbers
    for row in rows:
        written = "-".join(
            row.cells[column].removesuffix(".0")
            for column in numbers
            if column is not None and row.cells[column]
        )
        span, text = read_span(written), _text(headings, row, texts)
        if span:
            lines.append(Line(row.place, span, text))
        elif high is None and _DATE.fullmatch(written):
            problem = tr(
                "{typed} looks like a range that a spreadsheet took for a date. Format that column as text.",
                typed=quoted(written),
            )
            faults.append((row.place, problem))
        elif not written and lines:  # the entry above goes on
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {text}".strip())
        elif text and written != headings[low]:
            faults.append((row.place, tr("{typed} is no number or range.", typed=quoted(written))))
    return lines


def _without_numbers(
    headings: Sequence[str],
    rows: Sequence[GridRow],
    texts: Sequence[int],
    weights: int | None,
    faults: list[Fault],
) -> Iterator[Line]:
    last = 0
    for row in rows:
        weight = "" if weights is None else row.cells[weights] or "1"
        if not weight:
            yield Line(row.place, None, _text(headings, row, texts))
        elif re.fullmatch(r"[1-9][0-9]{0,3}%?", weight):
            first, last = last + 1, last + int(weight.rstrip("%"))
            yield Line(row.place, Span(first, last), _text(headings, row, texts))
        else:
            faults.append((row.place, tr("{typed} is no weight. Give a whole number.", typed=quoted(weight))))


def is_headings(cells: Sequence[str]) -> bool:
    """Whether a spreadsheet's row, above no numbers, has headings rather than an entry."""
    known = (_OVER_ENTRIES | _OVER_WEIGHTS | {"name", "type", "item"}) - {""}
    return any(fold(cell) in known or (cell and split_die(cell)[0] == "") for cell in cells)
