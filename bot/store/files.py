"""The database as a file: checking it, migrating it and backing it up."""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from importlib import resources
from pathlib import Path

from bot.names import name_key
from bot.store import locks

log = logging.getLogger(__name__)

APPLICATION_ID = 0x46617465  # "Fate"
BUSY_SECONDS = locks.BUSY_SECONDS
LEAST_SQLITE = (3, 35)  # for ON CONFLICT without a target


class BadDatabase(Exception):
    """The database can't be used. The message is one line that tells the host what to do."""


def migrations() -> list[str]:
    """The SQL of each migration, oldest first. Their count is the newest schema version."""
    files = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in files if file.name.endswith(".sql")]


def connect(path: Path) -> sqlite3.Connection:
    """Opens a connection with the settings that the bot relies on. The caller begins its own transactions."""
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    # secure_delete overwrites what /privacy delete removes.
    for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
        connection.execute(f"PRAGMA {setting}")
    connection.create_function("name_key", 1, name_key, deterministic=True)  # for migrations
    return connection


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """A connection that can change nothing, for a `with` block."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS))


def _version(path: Path, check: str) -> int:
    with read_only(path) as connection:
        return version_of(connection, path, check)


def version_of(connection: sqlite3.Connection, path: Path, check: str) -> int:
    """The schema version of a Fatekeeper database that passes this one of SQLite's checks. Only reads."""
    damaged = BadDatabase(
        f"{path} is damaged or is not a database, and was left as it is. Run `fatekeeper restore`."
    )
    try:
        connection.execute("BEGIN")
        if connection.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
            raise damaged
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (maker,) = connection.execute("PRAGMA application_id").fetchone()
        in_use = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        raise damaged from None
    if version > len(migrations()):
        raise BadDatabase(f"{path} comes from a newer Fatekeeper, and was left as it is. Upgrade Fatekeeper.")
    if in_use and maker != APPLICATION_ID:
        raise BadDatabase(f"{path} belongs to another program, and was left as it is. Set DATABASE_PATH.")
    return int(version)


def identity(connection: sqlite3.Connection) -> str:
    """What tells a database's backups from another's. An older format has what migrating will give."""
    has_one = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'identity'").fetchone()
    sql = "SELECT id FROM identity" if has_one else "SELECT printf('%08x', min(at)) FROM entries WHERE at > 0"
    return str(connection.execute(sql).fetchone()[0])


def require_sqlite() -> str:
    """The version of SQLite that Python has, unless that can't run Fatekeeper."""
    version, least = sqlite3.sqlite_version, ".".join(map(str, LEAST_SQLITE))
    advice = "Use a newer Python or system, or the Docker image."
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        raise BadDatabase(f"This Python has SQLite {version}, and Fatekeeper needs {least}. {advice}")
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT json(1)")
    except sqlite3.OperationalError:  # it could be left out before 3.38
        raise BadDatabase(f"This Python's SQLite {version} was built without JSON. {advice}") from None
    return version


def has_wal_reset_bug() -> bool:
    """Whether Python's SQLite has the fault that `locks.Share.turn` avoids."""
    version = sqlite3.sqlite_version_info
    is_backported = any(version[:2] == fix[:2] and version >= fix for fix in ((3, 44, 6), (3, 50, 7)))
    return version < (3, 51, 3) and not is_backported


def prepare(path: Path) -> None:
    """Creates the database or brings it up to date, after a backup."""
    require_sqlite()
    try:
        version = _version(path, "quick_check") if path.exists() else 0
        if 0 < version < len(migrations()):
            copy = path.with_name(
                f"{path.name}.v{version}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.bak"
            )
            backup(path, copy)
            log.info("Backed the database up to %s before migrating it", copy)
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(locks.Share(path)) as share, share.turn(), closing(connect(path)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            if version < len(migrations()):
                _migrate(connection)
    except (sqlite3.Error, OSError) as error:
        advice = "Wait for any restore or upgrade to end." if locks.is_busy(error) else "Check DATABASE_PATH."
        raise BadDatabase(f"Can't use the database at {path}: {error}. {advice}") from None


def _migrate(connection: sqlite3.Connection) -> None:
    """All or nothing, by the procedure under ALTER TABLE in SQLite's manual. With foreign keys on, dropping a
    table in order to rebuild it would delete every row that refers to it."""
    scripts = migrations()
    connection.execute("PRAGMA foreign_keys = OFF")  # it can't be changed inside a transaction
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        issued = connection.execute("SELECT seq, name FROM sqlite_sequence").fetchall() if version else []
        for script in scripts[version:]:
            for statement in _statements(script):  # executescript would commit half way
                connection.execute(statement)
        _keep_counting(connection, issued)
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.IntegrityError(f"migrating would cut rows of {orphan[0]} off from {orphan[2]}")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(scripts)}")


def _statements(script: str) -> Iterator[str]:
    """Splits a script where SQLite says to, as a semicolon may also be in a string, comment or trigger."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def _keep_counting(connection: sqlite3.Connection, issued: list[tuple[int, str]]) -> None:
    """Stops a rebuilt table from giving out its deleted rows' ids again, as old buttons still carry them."""
    for highest, table in issued:
        sql = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
        if not connection.execute(sql, (highest, table)).rowcount:
            connection.execute("INSERT INTO sqlite_sequence (seq, name) VALUES (?, ?)", (highest, table))


def empty_log(connection: sqlite3.Connection) -> None:
    """Moves all that the write-ahead log has into the file, or raises if a reader is in the way."""
    connection.execute("PRAGMA busy_timeout = 50")  # every write waits meanwhile
    try:
        is_busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    if is_busy:
        raise sqlite3.OperationalError("something is still reading the database")


def overwrite_erased(connection: sqlite3.Connection) -> bool:
    """Rewrites the file if anything has been erased, and says whether it did. That stops all writes, so a
    database in use is left to `erasing.scrubbing`."""
    if not (erasures := connection.execute("SELECT id FROM erasures").fetchall()):
        return False
    empty_log(connection)  # while that fails, each rewriting would add the whole database to the log
    connection.execute("PRAGMA temp_store = FILE")  # or the copy would be built in memory
    try:
        connection.execute("VACUUM")
    finally:
        connection.execute("PRAGMA temp_store = MEMORY")
    empty_log(connection)
    # Only those read above, as another process may have added one since.
    connection.executemany("DELETE FROM erasures WHERE id = ?", erasures)
    return True


def require_database(path: Path) -> None:
    """Raises BadDatabase if the file is missing, for commands that should not create it."""
    if not path.is_file():
        raise BadDatabase(
            f"There is no database at {path}. Set DATABASE_PATH, or run this where the bot runs."
        )


def pictures_folder(path: Path) -> Path:
    """Where the pictures of a database, or of a backup, lie."""
    return Path(f"{path.resolve()}.pictures")


def back_up_pictures(path: Path, copy: Path, put: Callable[[Path, Path], object] = shutil.copyfile) -> int:
    """Puts the pictures that a backup knows of beside it, and gives their number."""
    with read_only(copy) as connection:
        has_any = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'pictures'").fetchone()
        rows = connection.execute("SELECT guild_id, file FROM pictures").fetchall() if has_any else []
    copied = 0
    try:
        for guild_id, name in rows:
            source, target = (pictures_folder(each) / str(guild_id) / name for each in (path, copy))
            target.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):  # it has been erased meanwhile
                put(source, target)
                copied += 1
    except OSError as error:
        raise BadDatabase(f"{copy} is written, but not all of its pictures are: {error}.") from None
    return copied


def backup(path: Path, copy: Path) -> int:
    """Copies a database that may be in use, checks the copy, and gives the number of sheets in it."""
    require_database(path)
    if copy.exists():
        raise BadDatabase(f"{copy} exists already, and was left as it is. Choose a new name.")
    draft = copy.with_name(f"{copy.name}.{os.getpid()}.part")
    try:
        with read_only(path) as source, draft.open("wb") as file, closing(sqlite3.connect(draft)) as target:
            with suppress(OSError):  # not every disk has modes
                draft.chmod(path.stat().st_mode & 0o777 | 0o600)
            source.execute("BEGIN")  # or each write by another would start the copy again
            source.execute("PRAGMA user_version").fetchall()
            # Flushed as it goes: all at once, it would keep the disk from the bot's commits.
            source.backup(target, pages=2000, progress=lambda *_: os.fsync(file.fileno()))
            target.execute("PRAGMA journal_mode = DELETE")
            (sheets,) = target.execute("SELECT count(*) FROM characters WHERE deleted = 0").fetchone()
        _version(draft, "integrity_check")
        draft.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise BadDatabase(f"Can't back {path} up to {copy}: {error}.") from None
    except BadDatabase:
        raise BadDatabase(
            f"The copy of {path} failed its check: it is damaged, or from a newer version."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return int(sheets)
