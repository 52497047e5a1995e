"""Writing, revealing and removing the pages of the journal."""

from typing import NamedTuple

from bot.actions.binder import _entries, reading
from bot.actions.binder.reading import Matches, Opened
from bot.actions.core import pictures
from bot.actions.core.changes import EntryNote, record
from bot.actions.core.characters import require_player_here
from bot.actions.core.news import Outdated
from bot.actions.core.table import Table
from bot.actions.group import recaps
from bot.actions.undo.kinds import reverses
from bot.language import sentences, storable, tr
from bot.names import did_you_mean, quoted
from bot.readers.pictures import Picture
from bot.refusal import Refusal
from bot.rules import limits
from bot.store import ledger
from bot.store.binder import pages
from bot.store.binder.pages import KIND, THE_TABLE, Audience, Page

_WRITTEN = storable("Wrote a page")
_EDITED = storable("Edited a page")
_REVEALED = storable("Revealed a page")
_REMOVED = storable("Removed a page")


class Address(NamedTuple):
    """Whom a page is to be for, as its command says. Left out, that goes by who writes it."""

    audience: Audience | None = None
    player: int | None = None


def _blank_page(table: Table, address: Address) -> Page:
    user_id = table.caller.user_id
    if not table.is_gm:
        require_player_here(table, tr("Only those who play here can write in the journal."))
    if address.player and address.audience not in (None, "gms"):
        # Translators: “player” and “for” are options, and stay English.
        raise Refusal(tr("With player, a page is a whisper between them and the GMs. Leave for out."))
    if address.player not in (None, user_id):
        table.require_gm(tr("Only a GM can whisper to a player. With for:gms, you can write to the GMs."))
    audience = address.audience or ("gms" if table.is_gm or address.player else "table")
    is_own = audience == "me" or (audience == "gms" and not table.is_gm)
    return Page(_entries.new_id(), user_id, audience, user_id if is_own else address.player)


def plan(table: Table, title: str, address: Address, *, picture_alone: bool = False) -> Page:
    """The page that would be written, without its text. A `picture_alone` may go on one that is there."""
    page = _blank_page(table, address)._replace(title=limits.name(title))
    twin = _twin_of(table, page)
    if twin and picture_alone:
        return find_editable(table, twin)
    is_unaddressed = picture_alone and address == Address()
    if is_unaddressed and _twin_of(table, page._replace(audience="table")):
        raise Refusal(
            # Translators: “for:table” and “for:gms” are typed, and stay English.
            tr(
                "The table can read a page called {title}. To put the picture on it, add for:table. "
                "For a hidden page of its own, add for:gms.",
                title=quoted(page.title),
            )
        )
    _require_free_title(table, page)
    _require_room(table, page, adding=1)
    return page


def _twin_of(table: Table, page: Page) -> int | None:
    """Pages for different people may share a title, or its being taken would betray a hidden one."""
    namesakes = pages.called(table.scope, reading.reader_at(table), page.title)
    for other in (each for each in namesakes if each.id != page.id and each.is_open == page.is_open):
        if page.is_open or (other.audience, other.reader_id) == (page.audience, page.reader_id):
            return other.id
    return None


def _require_free_title(table: Table, page: Page) -> None:
    if _twin_of(table, page):
        raise Refusal(
            tr(
                "There is a page called {title} already. Use another title, or press Edit on that one.",
                title=quoted(page.title),
            )
        )


def _require_room(table: Table, page: Page, adding: int) -> None:
    most = limits.OWN_PAGES if page.reader_id else limits.PAGES
    if pages.count_like(table.scope, page) + adding > most:
        raise Refusal(
            tr("There are {most} such pages, which is the limit. Make room with /journal remove.", most=most)
        )


def _store(table: Table, page: Page) -> None:
    pages.save(table.scope, page)
    pictures.show_only(table, f"{KIND}.{page.id}", None if page.removed else page.picture_id)
    table.news.append(Outdated(KIND, page.id))


def _save(table: Table, what: str, before: Page | None, after: Page) -> None:
    if after != before:
        _store(table, after)
        record(table, EntryNote(what, kind=KIND), [], _entries.changed_fields(KIND, before, after))


def add(table: Table, title: str, text: str, address: Address, picture: Picture | None = None) -> Opened:
    """Writes a page. A picture with no text goes on the page of that title, if there is one."""
    page = plan(table, title, address, picture_alone=bool(picture and not text))
    before = pages.get(table.scope, reading.reader_at(table), page.id)
    page = page._replace(text=limits.page_text(text) or page.text)
    if picture:
        page = page._replace(picture_id=pictures.keep(table, f"{KIND}.{page.id}", picture))
    _save(table, _EDITED if before else _WRITTEN, before, page)
    return reading.open_page(table, page.id)


def find_editable(table: Table, page_id: int) -> Page:
    """A page that the caller may change: one of their own, or for a GM any that they can see."""
    page = reading.find_page(table, page_id)
    if page.writer_id != table.caller.user_id:
        table.require_gm(tr("Only its writer or a GM can change that page."))
    return page


def edit(table: Table, page_id: int, title: str, text: str) -> Opened:
    """Gives a page another title and text."""
    before = find_editable(table, page_id)
    after = before._replace(title=limits.name(title), text=limits.page_text(text))
    if after.title != before.title:
        _require_free_title(table, after)
    _save(table, _EDITED, before, after)
    return reading.open_page(table, page_id)


def reveal(table: Table, page_id: int) -> Opened:
    """Lets the whole table read a page from now on. Whoever can see it may."""
    page = reading.find_page(table, page_id)
    if not page.is_open:
        may_rename = table.is_gm or page.writer_id == table.caller.user_id
        if may_rename and _twin_of(table, page._replace(revealed=True)):
            raise Refusal(
                tr(
                    "The table has a page called {title} already. "
                    "Press Edit, and give this one another title.",
                    title=quoted(page.title),
                )
            )
        _save(table, _REVEALED, page, page._replace(revealed=True))
    return reading.open_page(table, page_id)


def remove(table: Table, typed: str) -> Page | Matches:
    """Removes the page with this title. If several have it, they come back to be picked from."""
    reader = reading.reader_at(table)
    found = pages.called(table.scope, reader, typed)
    if not found:
        titles = [each.title for each in pages.search(table.scope, reader)]
        missing = tr("There is no page called {typed}.", typed=quoted(typed))
        raise Refusal(sentences(missing, did_you_mean(typed, titles)))
    return Matches(found, typed, 0, 1, len(found)) if found[1:] else remove_picked(table, found[0].id)


def remove_picked(table: Table, page_id: int) -> Page:
    """Removes a page."""
    page = find_editable(table, page_id)
    _save(table, _REMOVED, page, page._replace(removed=True))
    return page


@recaps.lists(tr("Revealed:"))
def _revealed(table: Table, first: int, last: int) -> list[str]:
    page_ids = dict.fromkeys(map(_entries.id_at, ledger.paths_named(table.scope, _REVEALED, first, last)))
    found = (pages.get(table.scope, THE_TABLE, each) for each in page_ids)
    return [page.title for page in found if page and not page.removed]


@reverses(KIND)
class _PageReversal(_entries.FieldsReversal):
    def _page(self) -> Page | None:
        page_id = next(iter(self.paths), 0)
        return pages.get(self.table.scope, reading.reader_at(self.table), page_id)

    def may_be_known(self) -> bool:
        """What someone's own page said before they revealed it is still theirs alone."""
        page, user_id = self._page(), self.table.caller.user_id
        return bool(page and (page.audience != "me" or user_id in (page.writer_id, self.original.actor_id)))

    def require_possible(self) -> None:
        if not self._page():
            raise Refusal(reading.NOT_THERE)

    def save(self) -> None:
        before = self._page()
        assert before
        self.subject = after = self.as_it_would_be(before)
        if self._would_publish_a_draft(before, after):
            raise Refusal(
                tr("That page has been revealed since, and the table would read what it said in secret.")
            )
        _store(self.table, after)
        if before.removed:
            _require_room(self.table, after, adding=0)

    def _would_publish_a_draft(self, page: Page, after: Page) -> bool:
        if not (page.revealed and self.original.what == _EDITED and after != page):
            return False
        reveals = ledger.entries_on(self.table.scope, _entries.place(KIND, page.id, "revealed"))
        return all(each.number > self.original.number for each in reveals if not each.undone_by)
