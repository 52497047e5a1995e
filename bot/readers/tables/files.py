"""From what a GM types, pastes or uploads to tables that can be rolled on, and back."""

import re
from collections import Counter
from pathlib import PurePosixPath
from typing import NamedTuple

from bot.language import joined, tr
from bot.names import fold, tidy
from bot.readers.tables._draft import Draft, settle
from bot.readers.tables._foundry import read_foundry
from bot.readers.tables._prose import read_prose
from bot.readers.tables._spreadsheet import read_spreadsheet
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.binder.tables import RandomTable, Row
from bot.rules.spreadsheets import write_csv
from bot.rules.value import WHOLE_FILE, Fault, FaultyFile

_UNUSABLE = tr("That table can't be used.")
_MOST_LINES = 50_000


class Read(NamedTuple):
    """The tables in a file by name, and the faults of any others in it."""

    tables: dict[str, RandomTable]
    faults: list[Fault]
    passed_over: list[str]  # lists without a die, in a file whose tables have one


def read_typed(typed: str) -> RandomTable:
    """One table, with its entries on lines or, on one line, with semicolons between them."""
    faults: list[Fault] = []
    if "\n" in typed.strip():
        drafts = read_prose(typed, faults)
    else:
        pieces = [each.strip() for each in typed.split(";") if each.strip()]
        drafts = read_prose("\n".join(pieces), faults, unit="entry")
        if drafts and drafts[0].column and not (drafts[0].lines[0].span or pieces[0].endswith(":")):
            # Between semicolons, “d4 Wolves” is an entry like the others, and no heading.
            drafts = read_prose("\n".join(f"- {each}" for each in pieces), faults, unit="entry")
    if len(drafts) > 1:
        raise Refusal(
            tr(
                "Another table seems to begin at {place}. Paste one at a time, or use /table import.",
                place=drafts[1].lines[0].place,
            )
        )
    if not (drafts or faults):
        raise Refusal(tr("A table needs at least one entry."))
    table = None if faults else settle(drafts[0], faults)
    if not table:
        raise FaultyFile(_UNUSABLE, faults)
    return table


def read_file(file_name: str, data: bytes) -> Read:
    """Every table in a file that can be used. A file with none is refused, with each fault and its place."""
    limits.upload(len(data), limits.TABLES_BYTES)
    path, faults = PurePosixPath(file_name), list[Fault]()
    file_title = tidy(re.sub("[-_]", " ", path.stem))
    found = _find_tables(path.suffix.lower(), file_title, data, faults)
    drafts = [draft for draft in found if draft.die or draft.lines[0].span] or found
    if len(drafts) > limits.TABLES:
        faults.append((WHOLE_FILE, tr("the limit is {most} tables.", most=limits.TABLES)))
    if faults:
        raise FaultyFile(_UNUSABLE, faults)
    if not drafts:
        raise FaultyFile(_UNUSABLE, [(WHOLE_FILE, tr("I find no table in it."))])
    tables = {}
    for name, draft in zip(_names(drafts, file_title), drafts, strict=True):
        own: list[Fault] = []
        if table := settle(draft, own):
            tables[name] = table
        faults += [(joined(", ", [name if drafts[1:] else None, place]), problem) for place, problem in own]
    if not tables:
        raise FaultyFile(_UNUSABLE, faults)
    left_out = (
        [draft for draft in found if not (draft.die or draft.lines[0].span)] if drafts is not found else []
    )
    return Read(tables, faults, [draft.title or draft.lines[0].text[: limits.NAME] for draft in left_out])


def _find_tables(suffix: str, file_title: str, data: bytes, faults: list[Fault]) -> list[Draft]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        faults.append((WHOLE_FILE, tr("this is not UTF-8 text. Save it as text or CSV, in UTF-8.")))
        return []
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text) or suffix == ".json":
        return read_foundry(text, faults)
    if len(text.rstrip(",;\r\n").splitlines()) > _MOST_LINES:
        faults.append((WHOLE_FILE, tr("the limit is {most:,} lines.", most=_MOST_LINES)))
        return []
    is_spreadsheet = suffix in (".csv", ".tsv")
    drafts = read_spreadsheet(text, file_title, faults) if is_spreadsheet else read_prose(text, faults)
    return [draft for draft in drafts if draft.lines]


def _names(drafts: list[Draft], file_title: str) -> list[str]:
    """A table without a title has the file's name. Those that would share one have their columns' too."""
    sharing = Counter(draft.title for draft in drafts)

    def name_of(draft: Draft) -> str:
        if not draft.title:
            return (draft.column or file_title) if drafts[1:] else (file_title or draft.column)
        is_shared = sharing[draft.title] > 1 and draft.column not in ("", draft.title)
        return f"{draft.title}: {draft.column}" if is_shared else draft.title

    wanted = map(name_of, drafts)
    seen, names = Counter[str](), []
    for each in wanted:
        name = tidy(each[: limits.NAME]) or "?"
        while seen[key := fold(name)]:
            seen[key] += 1
            name = f"{each[: limits.NAME - 4].strip()} {seen[key]}"
        seen[fold(name)] += 1
        names.append(name)
    return names


def faces_of(row: Row) -> str:
    """A row's number, or its range."""
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def write_typed(table: RandomTable) -> str:
    """A table as `read_typed` takes it."""
    return "\n".join([table.die, *(f"{faces_of(row)}. {row.text}" for row in table.rows)])


def write_file(name: str, table: RandomTable) -> bytes:
    """A table as CSV. Its ranges take two columns, as a spreadsheet would take 1-3 for a date."""
    headings = ["deck" if table.deck else table.die, "to", "result"]
    return write_csv([[name], headings, *([row.low, row.high, row.text] for row in table.rows)])
