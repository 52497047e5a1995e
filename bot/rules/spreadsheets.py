"""Reading CSV, and writing it so that a spreadsheet shows it as it is written."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Iterator

# Where the comma is the decimal mark, spreadsheets save with semicolons. Markdown's tables have bars.
DELIMITERS = ",;\t|"
_FORMULA = ("=", "+", "-", "@", "'")


class BadRecord(csv.Error):
    """A record that is too long, or has a quotation mark that is never closed."""

    def __init__(self, line: int, text: str, *, is_unclosed: bool) -> None:
        super().__init__(line)
        self.line, self.text, self.is_unclosed = line, text, is_unclosed  # `text` is its first line


def read_records(text: str, delimiter: str, longest: float = math.inf) -> Iterator[list[str]]:
    """What `csv` reads, unless a quotation mark that is never closed would swallow the lines after it."""
    lines: list[str] = []  # those of the record in hand
    first_line = 1

    def read_lines() -> Iterator[str]:
        length = 0
        for line in io.StringIO(text + "\n", newline=None):
            length = len(line) + (length if lines else 0)
            lines.append(line)
            if length > longest:
                raise BadRecord(first_line, lines[0], is_unclosed=len(lines) > 1)
            yield line

    for cells in csv.reader(read_lines(), delimiter=delimiter, skipinitialspace=True):
        if len(lines) > 1 or (cells and "\n" in cells[-1]):
            try:
                list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
            except csv.Error:
                raise BadRecord(first_line, lines[0], is_unclosed=True) from None
        yield cells
        first_line += len(lines)
        lines.clear()


def is_formula(cell: str) -> bool:
    """Whether a spreadsheet could run this text, or would drop its apostrophe."""
    return cell.startswith(_FORMULA)


def write_csv(
    rows: Iterable[Iterable[object]], needs_apostrophe: Callable[[str], bool] = is_formula
) -> bytes:
    """Text that could be run as a formula, or otherwise misread, gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and needs_apostrophe(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel would not read it as UTF-8


def as_meant(cell: str, needs_apostrophe: Callable[[str], bool] = is_formula) -> str:
    """A cell without the apostrophe that `write_csv` gave it."""
    return cell[1:] if cell.startswith("'") and needs_apostrophe(cell[1:]) else cell
