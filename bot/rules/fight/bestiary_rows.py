"""From a bestiary's file to its rows of cells, without those that hold no creature."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from bot.language import tr
from bot.names import exact, fold, quoted, tidy, tidy_lines
from bot.rules import limits
from bot.rules.spreadsheets import DELIMITERS, BadRecord, read_records
from bot.rules.value import WHOLE_FILE, FaultyFile

UNUSABLE = tr("That bestiary can't be used.")
MOST_COLUMNS = 400
_ROWS_ABOVE = 5  # a table's title may stand over its headings
_OTHER_ROWS = 100  # totals, rules and the like
_MOST_ROWS = 70_000  # blank ones too, which some spreadsheets save down to row 65,536
_LONGEST_ROW = 100_000  # characters
_FENCE_OR_RULE = re.compile(r"(?:```|~~~)\w*|(?=[: ]*-[: ]*-)[-: ]+")
_TOTALS = "total|totals|grand total|subtotal|sum|average|summe|gesamt|totale|итого|всего|合計|合计|总计|합계"
_TOTAL = re.compile(rf"\**(?:{fold(_TOTALS)})[ :*]*")


class Row(NamedTuple):
    """A row with something in it. Its cells keep their line breaks."""

    number: int
    cells: list[str]

    @property
    def text(self) -> str:
        """All that it says, on one line."""
        return tidy(" ".join(self.cells))


class Rows(NamedTuple):
    """A file's rows, sorted by what they hold."""

    headings: Row
    creatures: list[Row]
    passed_over: list[Row]


def in_row(number: int) -> str:
    """The place of a fault in a whole row."""
    return tr("row {row}", row=number)


def would_be_passed_over(name: str) -> bool:
    """Whether a row that starts with this name may be taken for no creature."""
    return bool(_TOTAL.fullmatch(fold(name)) or _FENCE_OR_RULE.fullmatch(name))


def read_rows(data: bytes, names: Collection[str] = ("name",)) -> Rows:
    """The file's rows, or a refusal that says why it is no table. Its headings have one of `names`."""
    limits.upload(len(data), limits.BESTIARY_BYTES)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeError:
        raise _faulty(WHOLE_FILE, tr("this is not UTF-8 text. Save it as “CSV UTF-8”.")) from None
    delimiter, above = _find_headings(text, names)
    rows = _filled_rows(text, delimiter)
    *passed_over, headings = islice(rows, above + 1)
    if len(headings.cells) > MOST_COLUMNS:
        raise _faulty(in_row(headings.number), tr("the limit is {most} columns.", most=MOST_COLUMNS))
    creatures: list[Row] = []
    for row in islice(rows, limits.CREATURES + _OTHER_ROWS):
        is_decoration = _FENCE_OR_RULE.fullmatch(row.text) or row.cells == headings.cells
        (passed_over if is_decoration else creatures).append(row)
    while creatures and _is_total(creatures[-1], headings):
        passed_over.append(creatures.pop())
    if extra := creatures[limits.CREATURES :] or list(islice(rows, 1)):
        raise _faulty(in_row(extra[0].number), tr("the limit is {most} creatures.", most=limits.CREATURES))
    return Rows(headings, creatures, sorted(passed_over))


def _is_total(row: Row, headings: Row) -> bool:
    """Going by its name, or if it has none, by its first cell."""
    names = (
        cell for heading, cell in zip(headings.cells, row.cells, strict=False) if fold(heading) == "name"
    )
    return bool(_TOTAL.fullmatch(fold(next(names, "") or next(filter(None, row.cells)))))


def _faulty(place: str, problem: str) -> FaultyFile:
    return FaultyFile(UNUSABLE, [(place, problem)])


def _find_headings(text: str, names: Collection[str]) -> tuple[str, int]:
    """The delimiter that makes a cell of “name”, and how many rows stand above that one."""
    faults = []
    for delimiter in DELIMITERS:
        try:
            for above, row in enumerate(islice(_filled_rows(text, delimiter), _ROWS_ABOVE)):
                if any(exact(name, row.cells) for name in names):
                    return delimiter, above
        except FaultyFile as fault:  # which may come of trying the wrong delimiter
            faults.append(fault)
    if len(faults) == len(DELIMITERS):
        raise faults[0]
    if not (start := text.lstrip()):
        raise _faulty(WHOLE_FILE, tr("it is empty. /bestiary export gives one to fill in."))
    raise _faulty(
        WHOLE_FILE,
        # Translators: “name” is a heading in the file, and stays English.
        tr(
            "it begins {start}, and has no column headed “name”. Give the column of names that heading, "
            "and put commas between the columns. /bestiary export shows them all.",
            start=quoted(start[:100].splitlines()[0]),
        ),
    )


def _filled_rows(text: str, delimiter: str) -> Iterator[Row]:
    for number, cells in enumerate(_records(text, delimiter), 1):
        if number > _MOST_ROWS:
            raise _faulty(
                in_row(number), tr("the limit is {most:,} rows, counting blank ones.", most=_MOST_ROWS)
            )
        if tidy("".join(cells)):
            beyond = tidy_lines("".join(cells[MOST_COLUMNS:]))  # as one cell, however many there are
            yield Row(number, [*map(tidy_lines, cells[:MOST_COLUMNS]), *[beyond] * bool(beyond)])


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    try:
        yield from read_records(text, delimiter, _LONGEST_ROW)
    except BadRecord as bad:
        problem = (
            tr("a quotation mark is never closed in {text}. Close it, or remove it.", text=quoted(bad.text))
            if bad.is_unclosed
            else tr("the limit is {most:,} characters a row.", most=_LONGEST_ROW)
        )
        raise _faulty(tr("line {line}", line=bad.line), problem) from None
