"""Tables in plain text or Markdown: numbered lines, lists, bare lines and Markdown's own tables."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.language import tr
from bot.names import tidy
from bot.readers.tables._draft import SPAN, WIDE_DIGITS, Draft, Line, Span, read_span, span_in
from bot.readers.tables._grid import GridRow, read_grid
from bot.readers.tables._headings import split_die, without_markdown
from bot.rules import limits
from bot.rules.binder import table_dice
from bot.rules.value import Fault

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ \t-].*\n)+?---\n")
_HEADING = re.compile(r"#{1,6} +(.*?)[ #]*")
_RULE = re.compile(r"[-=_*|: ]{3,}|(?:```|~~~)\w*|\{[:.].*\}|<!--.*-->")
_BULLET = re.compile(r"[-*+•·▪◦–] +(.*)")
_NUMBERED = re.compile(
    rf"[(\[]?{SPAN}(?:(?P<stop>[.):\]]|%| [-–—=|](?= )|[-–—](?=(?-i:[A-Z])))+ ?| |$)(?P<text>.*)",
    re.IGNORECASE,
)
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_LEAST_SECTIONS = 6  # fewer numbered headings are more likely a list of tables
_LONGEST_LINE = 4 * limits.TEXT


class _Text(NamedTuple):
    """A line of the text that is not blank."""

    place: str
    raw: str
    words: str  # without markup
    follows_a_gap: bool
    is_title: bool


class _Start(NamedTuple):
    """How a line begins, if it may be a numbered entry."""

    span: Span
    text: str
    is_plain: bool  # a number and a space, as a quantity would be too


def read_prose(text: str, faults: list[Fault], *, unit: str = "line") -> list[Draft]:
    """Each table in the text. Where any has numbers or columns, the prose around them is passed over."""
    sections = list(_sections(list(_lines(text, unit))))
    found = [list(_in_section(title, lines, faults)) for title, lines in sections]
    if not any(found) and (of_sections := _of_numbered_sections(sections)):
        return [of_sections]
    return [
        draft
        for drafts, (title, lines) in zip(found, sections, strict=True)
        if lines
        for draft in drafts or _bare_lists(title, lines, only_lists=any(found))
    ]


def _of_numbered_sections(sections: list[tuple[str, list[_Text]]]) -> Draft | None:
    """A table whose entries are so long that each has a heading, such as “11. Acrobat”."""
    draft = Draft()
    for title, lines in sections:
        if lines and (found := _NUMBERED.fullmatch(title)):
            body = ", ".join(
                bullet[1] if (bullet := _BULLET.fullmatch(each.words)) else each.words for each in lines
            )
            draft.lines.append(Line(lines[0].place, span_in(found), f"{found['text']}: {body}"))
        elif not (draft.title or draft.lines):
            _entitle(draft, title)
    return draft if len(draft.lines) >= _LEAST_SECTIONS and 2 * len(draft.lines) > len(sections) else None


def _lines(text: str, unit: str) -> Iterator[_Text]:
    text = "\n".join(text.splitlines())
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    follows_a_gap = False
    for number, (line, below) in enumerate(pairwise([*text.split("\n"), ""]), 1):
        raw = tidy(
            line[:_LONGEST_LINE].replace("\t", " | ")
            if line.strip().count("\t") > 1
            else line[:_LONGEST_LINE]
        )
        if not raw or _RULE.fullmatch(raw):
            follows_a_gap = True
            continue
        heading = _HEADING.fullmatch(raw)
        is_underlined = "|" not in raw and bool(re.fullmatch(r"={3,}|-{3,}", below.strip()))
        place = tr("line {line}", line=number) if unit == "line" else tr("entry {number}", number=number)
        words = without_markdown(heading[1] if heading else raw)
        yield _Text(
            place, raw, words, follows_a_gap, bool(heading) or (is_underlined and not raw[0].isdecimal())
        )
        follows_a_gap = False


def _sections(lines: list[_Text]) -> Iterator[tuple[str, list[_Text]]]:
    """Each heading of Markdown's, with any lines under it."""
    title, under = "", list[_Text]()
    for line in lines:
        if line.is_title:
            yield title, under
            title, under = line.words, []
        else:
            under.append(line)
    yield title, under


def _cells(line: _Text) -> list[str]:
    cells = _CELL_EDGE.split(line.raw.removeprefix("|").removesuffix("|"))
    return [without_markdown(cell) for cell in cells]


def _has_cells(line: _Text) -> bool:
    """A bar after “3. Rope” is a part of that entry."""
    first, *others = _CELL_EDGE.split(line.raw)
    entry = _NUMBERED.fullmatch(first.strip())
    return bool(others) and not (entry and entry["stop"] and entry["text"])


def _in_section(title: str, lines: list[_Text], faults: list[Fault]) -> Iterator[Draft]:
    above: list[_Text] = []
    for has_cells, grouped in groupby(lines, key=_has_cells):
        run = list(grouped)
        if has_cells and len(run) > 1:
            yield from _titled(title, above, list(_numbered(above)), _grids(run, faults))
            above = []
        else:
            above += run
    yield from _titled(title, above, list(_numbered(above)), [])


def _titled(title: str, above: list[_Text], numbered: list[Draft], grids: list[Draft]) -> Iterator[Draft]:
    if grids and above and not numbered and _is_caption(above[-1].words):
        _entitle(grids[0], above[-1].words)
    for draft in (*numbered, *grids):
        own = draft.title
        _entitle(draft, title)
        draft.title = own or draft.title
        yield draft


def _entitle(draft: Draft, heading: str) -> None:
    title, die = split_die(heading)
    draft.title, draft.die = title.removeprefix("Table: ") or draft.title, draft.die or die


def _is_caption(words: str) -> bool:
    return len(words) <= limits.NAME and not words.endswith((".", ",", ";", ":", "!"))


def _grids(run: list[_Text], faults: list[Fault]) -> list[Draft]:
    """A gap parts one table from the next, except for the rule under its headings."""
    tables: list[list[GridRow]] = []
    for line in run:
        if not tables or (line.follows_a_gap and len(tables[-1]) > 1):
            tables.append([])
        tables[-1].append(GridRow(line.place, _cells(line)))
    drafts = []
    for first, *rest in tables:
        has_headings = bool(rest) and not read_span(first.cells[0])
        draft = (
            read_grid(first.cells, rest, faults) if has_headings else read_grid([], [first, *rest], faults)
        )
        drafts += [draft] * bool(draft.lines)
    return drafts


def _start(line: _Text) -> _Start | None:
    bullet = _BULLET.fullmatch(line.words)
    words = bullet[1] if bullet else line.words
    if not (found := _NUMBERED.fullmatch(words.translate(WIDE_DIGITS))):
        return None
    span = span_in(found)
    if found["stop"] and found["text"][:1].isdecimal() and found[0][found.start("text") - 1] != " ":
        return None  # as in “2.5 miles”
    is_plain = not (found["stop"] or found["high"] or span.open_below or span.open_above)
    return _Start(span, words[found.start("text") :], is_plain)


def _numbered(lines: list[_Text]) -> Iterator[Draft]:
    """The tables with numbered entries. An entry may go on over further lines."""
    lines = list(_without_page_numbers(lines))
    starts = _starts_of_entries(lines)
    drafts, loose = list[Draft](), list[_Text]()
    for line, start in zip(lines, starts, strict=True):
        if not start:
            loose.append(line)
            continue
        if not drafts or _begins_another(drafts[-1], loose, start):
            heading = _take_heading(loose, is_first=not drafts)
            if drafts:
                _continue_entry(drafts[-1], loose, is_last=True)
            drafts.append(heading)
        else:
            _continue_entry(drafts[-1], loose, is_last=False)
        drafts[-1].lines.append(Line(line.place, start.span, start.text))
        loose = []
    if drafts:
        _continue_entry(drafts[-1], loose, is_last=True)
    for draft in drafts:
        if len(draft.lines) > 1 and {line.span for line in draft.lines} == {Span(1, 1)}:
            draft.lines = [line._replace(span=None) for line in draft.lines]  # Markdown counts for itself
        if len(draft.lines) > 1 or len(lines) == len(draft.lines) + bool(draft.die):
            yield draft


def _without_page_numbers(lines: list[_Text]) -> Iterator[_Text]:
    """Where entries have their text beside their numbers, a number alone and out of turn is a page's."""
    starts = [_start(line) for line in lines]
    are_beside = 2 * sum(bool(start.text) for start in starts if start) > sum(map(bool, starts))
    following = 1
    for line, start in zip(lines, starts, strict=True):
        if start and are_beside and start.is_plain and not start.text and start.span.low != following:
            continue
        following = start.span.high + 1 if start else following
        yield line


def _starts_of_entries(lines: list[_Text]) -> list[_Start | None]:
    """Numbers that stand for quantities, as in “3 wolves”, start none: they do not count upwards."""
    starts = [_start(line) for line in lines]
    for at, (above, start) in enumerate(pairwise(list(starts)), 1):
        if above and start and not above.text and start.text and start.is_plain:
            starts[at] = None  # “3 wolves”, under a number that has a line to itself
    found = [start for start in starts if start]
    counting = sum(later.span.low == earlier.span.high + 1 for earlier, later in pairwise(found))
    marked = sum(not start.is_plain for start in found)
    if 2 * marked < len(found) and (not counting or 2 * counting < len(found) - 1):
        return [None] * len(lines)
    following, lows = None, {start.span.low for start in found}
    for at, start in enumerate(starts):
        if not start:
            continue
        is_astray = following is not None and start.span.low != following and start.is_plain
        is_mid_sentence = start.text[:1].islower() and found[0].text[:1].isupper()
        if is_astray and is_mid_sentence and (following in lows or start is found[-1]):
            starts[at] = None  # an entry that breaks just before “10 feet”
        else:
            following = start.span.high + 1
    return starts


def _begins_another(draft: Draft, loose: list[_Text], start: _Start) -> bool:
    first = draft.lines[0].span
    is_headed = any(line.follows_a_gap or split_die(line.words)[1] for line in loose)
    return is_headed and first is not None and start.span.low <= max(first.low, 3) and len(draft.lines) > 1


def _take_heading(loose: list[_Text], *, is_first: bool) -> Draft:
    """Takes a line with a die, and a title, from the end of the lines above a table."""
    draft = Draft()
    if loose and (found := split_die(loose[-1].words))[1]:
        (draft.column, draft.die), taken = found, loose.pop()
        if taken.follows_a_gap and not is_first and draft.column:
            return draft
    gaps = [at for at, line in enumerate(loose) if line.follows_a_gap or (is_first and not at)]
    ends_a_sentence = not loose[1:] or loose[-2].words.endswith((".", "”", '"'))
    if draft.die and loose and loose[-1].words.istitle() and ends_a_sentence:
        gaps.append(len(loose) - 1)
    if gaps and _is_caption(loose[gaps[-1]].words.rstrip(":")):
        _entitle(draft, loose[gaps[-1]].words)
        del loose[gaps[-1] :]
    return draft


def _continue_entry(draft: Draft, loose: list[_Text], *, is_last: bool) -> None:
    """After a table's last entry, a gap ends it."""
    for line in loose:
        last = draft.lines[-1]
        if is_last and line.follows_a_gap and last.text:
            return
        if not (draft.die and split_die(line.words) == (draft.column, draft.die)):  # a new column's heading
            draft.lines[-1] = last._replace(text=f"{last.text} {line.words}".strip())


def _bare_lists(title: str, lines: list[_Text], *, only_lists: bool) -> Iterator[Draft]:
    """After a gap, a line that ends in a colon or begins with a die begins another."""
    starts = [
        at
        for at, (line, below) in enumerate(pairwise(lines))
        if at
        and line.follows_a_gap
        and not below.follows_a_gap
        and (line.words.endswith(":") or _has_die(line))
    ]
    for start, end in pairwise([0, *starts, len(lines)]):
        yield from _bare("" if start else title, lines[start:end], only_lists=only_lists)


def _has_die(line: _Text) -> bool:
    column, die = split_die(line.words)
    return bool(die) and not column[:1].islower()


def _bare(title: str, lines: list[_Text], *, only_lists: bool) -> list[Draft]:
    """A table whose entries have no numbers: a list's items, or else every line."""
    draft = Draft()
    _entitle(draft, title)
    column, die = split_die(lines[0].words)
    # “2d4 wolves” is an entry, and “d4 Weather” above four entries a heading.
    if die and lines[1:] and (not column or (column[0].isupper() and _fits(die, lines[1:]))):
        draft.column, draft.die, lines = column, die, lines[1:]
    elif lines[0].words.endswith(":") and lines[1:]:
        draft.title, lines = lines[0].words.rstrip(":"), lines[1:]
    items = [(line, _BULLET.fullmatch(line.words)) for line in lines]
    if only_lists and not draft.die and not all(bullet for _, bullet in items):
        return []
    is_list = 2 * sum(bool(bullet) for _, bullet in items) > len(items)
    for line, bullet in items:
        if bullet or not is_list:
            draft.lines.append(Line(line.place, None, bullet[1] if bullet else line.words))
        elif draft.lines and not line.follows_a_gap:
            _continue_entry(draft, [line], is_last=False)
        elif not draft.lines and not draft.title and _is_caption(line.words):
            draft.title = line.words
    return [draft]


def _fits(die: str, lines: list[_Text]) -> bool:
    return len(table_dice.faces(die)) == len(lines) and not any(split_die(each.words)[1] for each in lines)
