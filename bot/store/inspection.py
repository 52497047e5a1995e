"""Facts about the database's file, found without changing or creating anything."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store import files


class Facts(NamedTuple):
    """What `fatekeeper check` reports about a database that is sound."""

    version: int
    sheets: int
    size: int  # in bytes, with the write-ahead log
    first_change: int | None  # times of entries
    last_change: int | None
    has_erased_text: bool
    identity: str = ""


def inspect(path: Path) -> Facts:
    """Goes over the whole file, and raises BadDatabase if it can't be used."""
    log = Path(f"{path.resolve()}-wal")
    # With no log the bot is stopped, and even a reader would make one.
    address = f"{path.resolve().as_uri()}?mode=ro{'' if log.exists() else '&immutable=1'}"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=files.BUSY_SECONDS)) as connection:
            version = files.version_of(connection, path, "integrity_check")
            size = path.stat().st_size + (log.stat().st_size if log.exists() else 0)
            if not version:
                return Facts(0, 0, size, None, None, False)
            (sheets,) = connection.execute("SELECT count(*) FROM characters WHERE deleted = 0").fetchone()
            first, last = connection.execute(
                "SELECT min(at), max(at) FROM entries WHERE what != ''"
            ).fetchone()
            is_current = version == len(files.migrations())
            erased = is_current and connection.execute("SELECT 1 FROM erasures").fetchone()
            identity = files.identity(connection)
    except (sqlite3.Error, OSError) as error:
        raise files.BadDatabase(f"Can't read the database at {path}: {error}. Check DATABASE_PATH.") from None
    return Facts(version, sheets, size, first, last, bool(erased), identity)
