"""The pages of a campaign's journal. Every query that reads says who is reading."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.language import tr
from bot.names import fold
from bot.store import ledger, pictures
from bot.store.erasing import holdings
from bot.store.erasing.holdings import Holding
from bot.store.scope import ANYWHERE, HERE, Scope

KIND = "page"  # of its entries, and the start of a page's place in the ledger
Audience = Literal["table", "gms", "me"]

_PAGE = "id, writer_id, audience, reader_id, revealed, removed, picture_id, title, text"
_IS_OPEN = "(audience = 'table' OR revealed)"
_READABLE = f"{HERE} AND ({_IS_OPEN} OR reader_id = ?2 OR audience = 'gms' AND ?3)"


class Reader(NamedTuple):
    """Who looks at the journal."""

    user_id: int | None
    is_gm: bool


THE_TABLE = Reader(None, False)


class Page(NamedTuple):
    """A page. One for GMs that has a `reader_id` is a whisper."""

    id: int
    writer_id: int
    audience: Audience
    reader_id: int | None
    revealed: bool = False
    removed: bool = False
    picture_id: int | None = None
    title: str = ""
    text: str = ""

    @property
    def is_open(self) -> bool:
        """Whether the whole table may read it."""
        return self.audience == "table" or bool(self.revealed)


class Titled(NamedTuple):
    """A page without its text, for lists and links."""

    id: int
    title: str
    is_open: bool
    audience: Audience
    reader_id: int | None


def get(scope: Scope, reader: Reader, page_id: int) -> Page | None:
    """A page that the reader may see, even if it has been removed."""
    row = scope.row(f"SELECT {_PAGE} FROM pages WHERE {_READABLE} AND id = ?4", *reader, page_id)
    return Page(*row) if row else None


def search(scope: Scope, reader: Reader, words: Sequence[str] = ()) -> list[Titled]:
    """The reader's pages that have all of these folded words, in order of title."""
    # GLOB is several times as fast as instr.
    tests = "".join(f" AND words GLOB ?{number}" for number, _ in enumerate(words, 4))
    return _titled(scope, reader, tests, *("*" + re.sub(r"[*?[]", r"[\g<0>]", word) + "*" for word in words))


def called(scope: Scope, reader: Reader, title: str) -> list[Titled]:
    """The reader's pages with this very title."""
    return _titled(scope, reader, " AND title_key = ?4", fold(title))


def _titled(scope: Scope, reader: Reader, tests: str, *values: str) -> list[Titled]:
    sql = f"""
        SELECT id, title, {_IS_OPEN}, audience, reader_id FROM pages
        WHERE {_READABLE} AND NOT removed{tests} ORDER BY title_key, rowid
    """
    return [Titled(*row) for row in scope.rows(sql, *reader, *values)]


def count_like(scope: Scope, page: Page) -> int:
    """How many pages were written for just the same people as this one."""
    sql = f"SELECT count(*) FROM pages WHERE {HERE} AND NOT removed AND audience = ?2 AND reader_id IS ?3"
    return int(scope.row(sql, page.audience, page.reader_id)[0])


def save(scope: Scope, page: Page) -> None:
    """Stores a page, new or not."""
    sql = f"""
        REPLACE INTO pages (guild_id, {_PAGE}, title_key, words, campaign_id)
        VALUES (?{", ?" * (len(page) + 2)}, :campaign)
    """
    words = dict.fromkeys(fold(f"{page.title} {page.text}").split())
    scope.run(sql, *page, fold(page.title), " ".join(words))


def _erase_writer(scope: Scope, user_id: int) -> None:
    """Their pages go whole, with every version and picture."""
    where = f"FROM pages WHERE {ANYWHERE} AND writer_id = ?2"
    for (page_id,) in scope.rows(f"SELECT id {where}", user_id):
        ledger.forget(scope, f"{KIND}.{page_id}")
        pictures.drop_all_of(scope, f"{KIND}.{page_id}")
    scope.run(f"DELETE {where}", user_id)


def _erase_reader(scope: Scope, user_id: int) -> None:
    """A whisper to them is left to the GMs. Others' pages that they edited lose their earlier versions."""
    scope.run(f"UPDATE pages SET reader_id = NULL WHERE {ANYWHERE} AND reader_id = ?2", user_id)
    for path in ledger.paths_changed_by(scope, user_id, KIND):
        page, _, field = path.rpartition(".")
        if field in ("title", "text"):
            ledger.forget(scope, page)


holdings.register(Holding("pages", "writer_id", tr("Pages of the journal"), _erase_writer))
holdings.register(Holding("pages", "reader_id", erase=_erase_reader))
