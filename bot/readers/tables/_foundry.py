"""Foundry VTT's RollTable, as its export writes one, or a list of them."""

import json
import re
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from bot.language import tr
from bot.readers.tables._draft import Draft, Line, Span
from bot.readers.tables._headings import split_die, without_html
from bot.rules.value import WHOLE_FILE, Fault

_REFERENCE = re.compile(r"[@&](\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]#]*)(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?")


class _Result(BaseModel):
    range: tuple[int, int]
    text: str | None = None  # before version 13
    name: str | None = None
    description: str | None = None
    documentUuid: str | None = None
    documentCollection: str | None = None
    collection: str | None = None


class _Table(BaseModel):
    name: str = ""
    formula: str | None = None
    replacement: bool = True
    results: list[_Result]


def read_foundry(text: str, faults: list[Fault]) -> list[Draft]:
    """Each table in the JSON. A compendium's file has one on each line."""
    try:
        tables = TypeAdapter(list[_Table]).validate_python(_documents(text))
    except (ValueError, RecursionError) as error:
        is_json = isinstance(error, ValidationError)
        problem = (
            tr("this JSON is no RollTable of Foundry's. In Foundry, use Export Data on the table.")
            if is_json
            else tr("this JSON is damaged or cut short. Export it again.")
        )
        faults.append((WHOLE_FILE, problem))
        return []
    return [_draft(table) for table in tables if table.results]


def _documents(text: str) -> list[Any]:
    is_lines = bool(re.search(r"\}\s*\n\{", text)) and text.lstrip().startswith("{")
    found = [json.loads(line) for line in text.splitlines() if line.strip()] if is_lines else json.loads(text)
    return found if isinstance(found, list) else [found]


def _draft(table: _Table) -> Draft:
    """Foundry gives all the results that share a range, so those make one entry."""
    lines: dict[tuple[int, int], Line] = {}
    for number, result in enumerate(table.results, 1):
        place, span, text = lines.get(result.range) or (tr("result {number}", number=number), None, "")
        lines[result.range] = Line(
            place, span or Span(*result.range), ", ".join(filter(None, (text, _text(result))))
        )
    rest, die = split_die(table.formula or "")
    return Draft(
        without_html(table.name), "", "" if rest else die, not table.replacement, list(lines.values())
    )


def _text(result: _Result) -> str:
    name, description = _plain(result.name or result.text or ""), _plain(result.description or "")
    if name and "RollTable" in f"{result.documentUuid} {result.documentCollection} {result.collection}":
        name = f"[[{name}]]"
    return f"{name}: {description}" if name and description not in ("", name) else name or description


def _plain(text: str) -> str:
    def named(found: re.Match[str]) -> str:
        label = found[3] or found[2].rpartition(".")[2]
        return f"[[{label}]]" if found[3] and "RollTable" in found[1] + found[2] else label

    return _REFERENCE.sub(named, _INLINE_ROLL.sub(r"\1", without_html(text)))
