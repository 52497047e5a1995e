"""Overwrites what erased rows have left in the database's files, while play goes on.

SQLite zeroes a row that is deleted. But a row that once moved between pages has left a copy in the gap in the
middle of its old page, and every version of it is in the write-ahead log. VACUUM would clear both, and stop
all writes for seconds. So this empties the log and zeroes the gaps, a few pages at a time. It changes no byte
that SQLite reads: see "B-tree Pages" in sqlite.org/fileformat2.html.

Run it only as a process of its own, with the database as its argument. When a process closes a file, it
loses every lock that its connections have on it."""

import os
import sqlite3
import sys
import time
from contextlib import closing
from io import FileIO
from pathlib import Path

from bot.store import files, locks

_PAGES_AT_A_TIME = 1000
_PAUSE = 0.03  # seconds: longer than a writer that has waited for one turn sleeps
_TRIES, _PAUSE_FOR_A_READER = 20, 0.2
_PASSES = 3
_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}  # by the first byte of a B-tree's page
_MOST_PAGES = 1 << 25  # other pages start with the number of a page, whose first byte is so under 2
_LOCKED_BYTE = 1 << 30  # its page is never used, and Windows lets nobody read it


def _gap(page: bytes) -> slice:
    """The unused bytes of a page, between its list of rows and the rows themselves."""
    if page[0] not in _HEADER_BYTES:
        return slice(0, 0)
    rows, content = int.from_bytes(page[3:5]), int.from_bytes(page[5:7]) or 65_536
    return slice(_HEADER_BYTES[page[0]] + 2 * rows, content)


class _Scrubber:
    def __init__(self, file: FileIO, connection: sqlite3.Connection, share: locks.Share) -> None:
        self._file, self._connection, self._share = file, connection, share
        self._page_size = self._pragma("page_size")

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"PRAGMA {name}").fetchone()[0])

    def run(self) -> None:
        if self._pragma("auto_vacuum") or self._pragma("page_count") >= _MOST_PAGES:
            with self._share.turn():  # in such a file, a page's first byte does not tell what it is
                files.overwrite_erased(self._connection)
            return
        # Only these are struck off, as another may come half way through.
        erasures = self._connection.execute("SELECT id FROM erasures").fetchall()
        # A write may swap two pages' places, and so carry a gap from ahead of a pass to behind it.
        for _ in range(_PASSES):
            if self._pass_undisturbed():
                break
        self._take_turn(range(0))  # the log may hold gaps that were written meanwhile
        with self._share.turn():
            self._connection.executemany("DELETE FROM erasures WHERE id = ?", erasures)

    def _pass_undisturbed(self) -> bool:
        """Goes over the whole file, and says whether nobody else wrote meanwhile."""
        first, version = 1, self._pragma("data_version")  # page 0 has only the schema
        while first < self._pragma("page_count"):
            self._take_turn(range(first, first + _PAGES_AT_A_TIME))
            os.fsync(self._file.fileno())  # or the next checkpoint would, with everyone waiting
            time.sleep(_PAUSE)
            first += _PAGES_AT_A_TIME
        return self._pragma("data_version") == version

    def _take_turn(self, pages: range) -> None:
        for tries_left in reversed(range(_TRIES)):
            try:
                with self._share.turn():
                    self._zero_gaps(pages)
                return
            except sqlite3.OperationalError:
                if not tries_left:
                    raise
            time.sleep(_PAUSE_FOR_A_READER)

    def _zero_gaps(self, pages: range) -> None:
        version = self._pragma("data_version")
        files.empty_log(self._connection)
        with self._connection:
            # With the log empty and this begun, not even another program can change the file.
            self._connection.execute("BEGIN IMMEDIATE")
            if self._pragma("data_version") != version:
                raise sqlite3.OperationalError("another program is writing to the database")
            for number in pages[: max(0, self._pragma("page_count") - pages.start)]:
                if (start := number * self._page_size) != _LOCKED_BYTE:
                    self._zero_gap(start)
            # A commit makes the other connections drop their copies of the pages, gaps and all.
            self._connection.execute(f"PRAGMA user_version = {self._pragma('user_version')}")

    def _zero_gap(self, start: int) -> None:
        self._file.seek(start)
        page = self._file.read(self._page_size)
        gap = _gap(page)
        if page[gap] != (zeros := bytes(len(page[gap]))):
            self._file.seek(start + gap.start)
            self._file.write(zeros)


def _scrub(path: Path) -> None:
    # The file is opened first, so that it is closed last.
    with (
        FileIO(path, "r+") as file,
        closing(locks.Share(path)) as share,
        closing(files.connect(path)) as connection,
    ):
        _Scrubber(file, connection, share).run()


if __name__ == "__main__":
    try:
        _scrub(Path(sys.argv[1]))
    except (sqlite3.Error, OSError) as error:
        sys.exit(str(error))
