"""A whole copy of what the bot holds, as a folder: the database, its pictures and the host's library."""

import os
import shutil
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.store import files, ledger
from bot.store.scope import Scope

DATABASE = "fatekeeper.db"  # its name in a copy's folder
ROOM_TO_GROW = 50 * 10**6
FAULTS = (files.BadDatabase, sqlite3.Error, OSError)  # all that copying can raise
_LIBRARIES = "library-*.tsv"
_SKIPPED_ENTRIES, _SKIPPED_IDS = 1000, 10**6


class Contents(NamedTuple):
    """What a database is known by among its backups."""

    identity: str
    sheets: int
    is_empty: bool


def note(path: Path) -> Path:
    """An empty file, whose time is that of the latest backup to be sent, or written for the host to move."""
    return path.with_name(f"{path.name}.last-backup")


def folder(path: Path) -> Path:
    """Where a database's daily copies lie."""
    return Path(f"{path.resolve()}.backups")


def kept_for_good(path: Path) -> list[Path]:
    """What an upgrade or a restore has left beside the database, which only the host deletes."""
    starts = {path: f"{path.name}.v", path.resolve(): f"{path.resolve().name}."}
    found = (
        each
        for at, start in starts.items()
        for each in at.parent.glob("*.bak")
        if each.name.startswith(start)
    )
    return sorted({each.resolve() for each in found})


def contents(path: Path) -> Contents:
    """Of a database in any format."""
    sql = """
        SELECT count(*), NOT EXISTS (SELECT 1 FROM entries UNION ALL SELECT 1 FROM macros)
        FROM characters WHERE deleted = 0
    """
    with files.read_only(path) as connection:
        return Contents(files.identity(connection), *connection.execute(sql).fetchone())


def last_change(scope: Scope) -> int:
    """The time of the latest entry on any server."""
    return int(scope.connection.execute("SELECT max(at) FROM entries").fetchone()[0] or 0)


def find_lost_pictures(copy: Path, other: Path) -> int:
    """Takes the pictures that a copy lacks from beside another database, and counts those still missing."""
    with files.read_only(copy) as connection:
        wanted = [
            Path(str(guild), name)
            for guild, name in connection.execute("SELECT guild_id, file FROM pictures")
        ]
    lost = [each for each in wanted if not (files.pictures_folder(copy) / each).exists()]
    found = [each for each in lost if (files.pictures_folder(other) / each).exists()]
    for each in found:
        (target := files.pictures_folder(copy) / each).parent.mkdir(parents=True, exist_ok=True)
        _link(files.pictures_folder(other) / each, target)
    return len(lost) - len(found)


def space_needed(size: int) -> int:
    """How many bytes must be free before a database of this size is copied."""
    return 2 * size + ROOM_TO_GROW


def copy_whole(path: Path, target: Path) -> None:
    """Fills a new folder with a checked copy of a database that may be in use, and of what belongs to it."""
    files.require_database(path)
    needed = space_needed(path.stat().st_size)
    if shutil.disk_usage(target.parent).free < needed:  # play must not find the disk full
        raise files.BadDatabase(f"The disk is too full for a copy. Make {needed // 10**6 + 1:,} MB free.")
    target.mkdir()
    files.backup(path, target / DATABASE)
    files.back_up_pictures(path, target / DATABASE, _link)
    for library in path.parent.glob(_LIBRARIES):
        shutil.copy(library, target)


def _link(source: Path, target: Path) -> None:
    """A picture never changes, so its copies can share its bytes where the disk allows."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


def skip_numbers(scope: Scope) -> None:
    """Keeps a restored copy from giving out again the numbers that came after it, which are on old buttons.
    It also forgets which commands Discord has, as those may have changed."""
    connection = scope.connection
    sql = """
        INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master
        WHERE sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)
    """
    connection.execute(sql)
    connection.execute("UPDATE sqlite_sequence SET seq = seq + ?", [_SKIPPED_IDS])
    for guild_id, last in connection.execute(
        "SELECT guild_id, max(number) FROM entries GROUP BY 1"
    ).fetchall():
        ledger.add_blank(Scope(connection, guild_id), last + _SKIPPED_ENTRIES)
    connection.execute("DELETE FROM registrations")


def put_in_place(source: Path, path: Path) -> Path | None:
    """Makes the copy in a folder the database at `path`. Gives the folder that has what was there, if any."""
    shelf, path = path.parent, path.resolve()
    own = [Path(f"{path}{ending}") for ending in ("", "-wal", "-shm", ".pictures")]
    libraries = sorted(source.glob(_LIBRARIES))
    there = [each for each in (*own, *(shelf / new.name for new in libraries)) if each.exists()]
    aside = path.with_name(f"{path.name}.replaced-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.bak")
    for each in there:
        aside.mkdir(exist_ok=True)
        shutil.move(each, aside)
    for library in libraries:
        shutil.move(library, shelf)
    with suppress(FileNotFoundError):
        files.pictures_folder(source / DATABASE).rename(files.pictures_folder(path))
    (source / DATABASE).rename(path)  # last, so that a database is never there without the rest
    return aside if there else None
