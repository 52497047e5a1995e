"""Finding and reading the pages of the journal. To anyone else, a hidden page is one that does not exist."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.actions.core.characters import Who
from bot.actions.core.pages import cut_page, nearest_page
from bot.actions.core.table import Table
from bot.actions.play import lookup
from bot.actions.play.lookup import Found
from bot.language import sentences, tr
from bot.names import did_you_mean, fold, quoted, shortened
from bot.readers.pictures import Picture
from bot.refusal import Refusal
from bot.rules.binder import links
from bot.store import pictures
from bot.store.binder import pages
from bot.store.binder.pages import THE_TABLE, Page, Reader, Titled

NOT_THERE = tr("That page is not there, or is not for you.")
_ON_A_LIST = 25
_WORDS_SEARCHED = 4  # the longest. Each costs a reading of the whole journal
_PART_BYTES = 9 * 2**20  # under Discord's limit for a file

T = TypeVar("T")


class Opened(NamedTuple):
    """A page, and what its card needs."""

    page: Page
    picture: Picture | None
    links: dict[str, list[Titled]]  # by each name in its text, the pages that the reader may see
    may_edit: bool


class Matches(NamedTuple):
    """A part of the list of pages that have some words, or of all."""

    found: list[Titled]
    typed: str
    part: int
    parts: int
    total: int


class Bundle(NamedTuple):
    """A part of the journal, to be exported."""

    titles: list[Titled]  # of all its parts
    pages: list[tuple[Page, Picture | None]]
    part: int
    parts: int


def reader_at(table: Table) -> Reader:
    """The caller, as the journal's queries take them."""
    return Reader(table.caller.user_id, table.is_gm)


def find_page(table: Table, page_id: int, reader: Reader | None = None) -> Page:
    """A page that the caller, or this reader, may see."""
    page = pages.get(table.scope, reader or reader_at(table), page_id)
    if not page or page.removed:
        raise Refusal(NOT_THERE)
    return page


def open_page(table: Table, page_id: int, reader: Reader | None = None) -> Opened:
    """A page with its picture and its links."""
    reader = reader or reader_at(table)
    page = find_page(table, page_id, reader)
    names = links.names_in(page.text)
    linked: dict[str, list[Titled]] = {fold(name): [] for name in names}
    for each in pages.search(table.scope, reader) if names else ():
        linked.get(fold(each.title), []).append(each)
    may_edit = reader.is_gm or reader.user_id == page.writer_id
    by_name = {name: linked[fold(name)] for name in names}
    return Opened(page, pictures.get(table.scope, page.picture_id), by_name, may_edit)


def open_for_all(table: Table, page_id: int) -> Opened | None:
    """A page as the channel may see it, if it may."""
    page = pages.get(table.scope, THE_TABLE, page_id)
    return open_page(table, page_id, THE_TABLE) if page and not page.removed else None


def search(table: Table, typed: str) -> list[Titled]:
    """The pages with all the words: first those with that very title, then those with them in the title."""
    key = fold(shortened(typed))
    words = sorted(dict.fromkeys(key.split()), key=len, reverse=True)[:_WORDS_SEARCHED]
    found = pages.search(table.scope, reader_at(table), words)

    def distance(page: Titled) -> tuple[bool, bool]:
        title = fold(page.title)
        return title != key, not all(word in title for word in words)

    return sorted(found, key=distance) if words else found


def list_pages(table: Table, typed: str = "", part: int = 0) -> Matches:
    """A part of what `search` finds."""
    return _part_of(search(table, typed), typed, part)


def _part_of(found: list[Titled], typed: str, part: int = 0) -> Matches:
    shown, part, parts = cut_page(part, found, _ON_A_LIST)
    return Matches(shown, typed, part, parts, len(found))


def show(table: Table, typed: str) -> Opened | Matches:
    """The one page that some words mean, or else those that they could."""
    found = search(table, typed)
    if not fold(typed):
        return _part_of(found, "")
    if not found:
        missing = tr("No page has {typed} in it.", typed=quoted(typed))
        raise Refusal(sentences(missing, did_you_mean(typed, [each.title for each in search(table, "")])))
    meant = [each for each in found if fold(each.title) == fold(typed)] or found
    return _part_of(found, typed) if meant[1:] else open_page(table, meant[0].id)


def look_up(table: Table, who: Who, typed: str) -> Found | Opened | Matches:
    """What /lookup finds: a rule by its whole name, a page by its title, and then either by a part."""
    try:
        rule = lookup.look_up(table, who, typed)
    except Refusal:
        if who != Who() or not fold(typed) or not search(table, typed):
            raise
        return show(table, typed)
    is_a_page = fold(rule.name) != fold(typed) and pages.called(table.scope, reader_at(table), typed)
    return show(table, typed) if is_a_page else rule


def export(table: Table, part: int, pack: Callable[[Bundle], T]) -> T:
    """What `pack` makes of one part of the caller's pages. A part is as much as one file may hold."""

    def packed(apart: Table) -> T:
        titles = search(apart, "")
        if not titles:
            raise Refusal(tr("You have no pages to export. /journal add writes one."))
        parts, room = list[list[int]](), 0
        for page in (find_page(apart, each.id) for each in titles):
            size = len(page.text.encode()) + pictures.size_of(apart.scope, page.picture_id)
            if size > room or not parts:
                parts, room = [*parts, []], _PART_BYTES
            parts[-1].append(page.id)
            room -= size
        wanted = nearest_page(part, parts)
        found = (find_page(apart, each) for each in parts[wanted])
        with_pictures = [(page, pictures.get(apart.scope, page.picture_id)) for page in found]
        return pack(Bundle(titles, with_pictures, wanted, len(parts)))

    return table.aside("journal", packed)
