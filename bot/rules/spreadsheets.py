"""CSV that a spreadsheet shows as it is written."""

import csv
import io
from collections.abc import Iterable

_FORMULA = ("=", "+", "-", "@", "'")


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Text that could be run as a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel would not read it as UTF-8


def as_meant(cell: str) -> str:
    """A cell without the apostrophe that `write_csv` gave it."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA) else cell
