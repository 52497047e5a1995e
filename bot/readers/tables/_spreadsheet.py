"""Tables in CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.language import tr
from bot.names import exact, tidy
from bot.readers.tables._draft import Draft, read_span
from bot.readers.tables._grid import GridRow, is_headings, read_grid
from bot.readers.tables._headings import split_die
from bot.rules.spreadsheets import DELIMITERS, as_meant, read_records
from bot.rules.value import WHOLE_FILE, Fault

_ROWS_TO_JUDGE_BY = 30
_MOST_COLUMNS = 50


def read_spreadsheet(text: str, file_title: str, faults: list[Fault]) -> list[Draft]:
    """Each table in a file. One with numbers may have a title and headings above it, and another below."""
    try:
        delimiter = max(DELIMITERS, key=lambda each: _fit(text, each))
        rows = list(_rows(read_records(text, delimiter)))
    except csv.Error:
        faults.append((WHOLE_FILE, tr("a quotation mark is never closed. Close it, or remove it.")))
        return []
    if 2 * sum(map(_is_numbered, rows)) < len(rows) - 3 or not any(map(_is_numbered, rows)):
        is_above = (is_headings(row.cells) or exact(file_title, row.cells) for row in rows[:3])
        above = next((at for at, is_last in enumerate(is_above, 1) if is_last), 0)
        return [_table(rows[:above], rows[above:], faults)] if rows[above:] else []
    return [_table(above, numbered, faults) for above, numbered in _tables(rows)]


def _rows(records: Iterable[list[str]]) -> Iterator[GridRow]:
    for number, record in enumerate(records, 1):
        if any(cells := [as_meant(tidy(cell)) for cell in record[:_MOST_COLUMNS]]):
            yield GridRow(tr("row {row}", row=number), cells)


def _fit(text: str, delimiter: str) -> tuple[int, bool]:
    # Not `read_records`: with the wrong delimiter, a sound quotation can look unclosed.
    records = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = list(islice(_rows(records), _ROWS_TO_JUDGE_BY))
    return sum(map(_is_numbered, rows)), all(row.cells[1:] for row in rows)


def _is_numbered(row: GridRow) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) > 1 and bool(read_span(filled[0]))


def _tables(rows: list[GridRow]) -> Iterator[tuple[list[GridRow], list[GridRow]]]:
    """What stands above each table, and its rows. The next begins where words are followed by low numbers."""
    above: list[GridRow] = []
    body: list[GridRow] = []
    between: list[GridRow] = []
    for row in rows:
        if not _is_numbered(row):
            between.append(row)
            continue
        if not body or (between and _first_face(row) <= _first_face(body[0])):
            if body:
                yield above, body
            above, body, between = between, [], []
        body += [*between, row]
        between = []
    yield above, [*body, *between]


def _first_face(row: GridRow) -> int:
    span = read_span(next(filter(None, row.cells)))
    return span.low if span else 0


def _table(above: list[GridRow], rows: list[GridRow], faults: list[Fault]) -> Draft:
    while above and any(cell[:1].isdecimal() and not split_die(cell)[1] for cell in above[-1].cells[:1]):
        rows = [above.pop(), *rows]  # numbers that a spreadsheet has spoilt
    has_headings = bool(above) and (len([*filter(None, above[-1].cells)]) > 1 or is_headings(above[-1].cells))
    draft = read_grid(above[-1].cells if has_headings else [], rows, faults)
    if titles := above[:-1] if has_headings else above:
        draft.title, die = split_die(next(filter(None, titles[0].cells)))
        draft.die = draft.die or die
    return draft
