"""Locks between the processes that share a database.

Each is an empty SQLite file, as SQLite can lock on every system, and lets go if the process dies. One that
can't be had raises the same error as a busy database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

BUSY_SECONDS = 5


def file_of(database: Path) -> Path:
    """Where the lock of a database lies."""
    return Path(f"{database.resolve()}.lock")


def _connect(file: Path, seconds: float) -> sqlite3.Connection:
    connection = sqlite3.connect(file, timeout=seconds, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA journal_mode = OFF")
    return connection


class Share:
    """One process's use of a database. While it is open, nobody can have the lock `alone`."""

    def __init__(self, database: Path) -> None:
        self._reading = _connect(file_of(database), BUSY_SECONDS)
        self._reading.execute("BEGIN")
        self._reading.execute("PRAGMA user_version").fetchall()
        self._writing = _connect(file_of(database), BUSY_SECONDS)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Keeps other processes from writing or checkpointing. SQLite's own lock ends before the checkpoint
        that follows a commit, and until 3.51.3 a write at that moment could be lost: the WAL-reset bug."""
        self._writing.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self._writing.rollback()

    def close(self) -> None:
        """Ends this use of the database."""
        self._writing.close()
        self._reading.close()


@contextmanager
def alone(file: Path, seconds: float = 0) -> Iterator[None]:
    """Holds a lock that nobody else has in any way, having waited so long for it."""
    with closing(_connect(file, seconds)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        yield


def is_busy(error: BaseException) -> bool:
    """Whether an error says that someone else has a lock, or the database."""
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
