"""Deleting a row leaves the copies that SQLite made when it moved rows between pages."""

import asyncio
import random
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.refusal import Refusal
from bot.store import files, locks, upkeep
from bot.store.database import Database
from bot.store.erasing import privacy
from bot.store.scope import Scope

GOES, STAYS = 7, 8


def is_in_files(path):
    """In another process: closing a file here would drop the locks of this one's connections."""
    found = subprocess.run(["grep", "-qa", "Zzyzx", *path.parent.glob(f"{path.name}*")], check=False)
    return not found.returncode


def scribble(scope, chance, times, rows=60, word="Zzyzx"):
    """Rewrites rows at new lengths. One in five is of the player who goes."""
    sql = """
        INSERT INTO characters (id, guild_id, owner_id, name, name_key, chosen, sheet)
        VALUES (?, 1, ?, '', '', 1, ?) ON CONFLICT DO UPDATE SET sheet = excluded.sheet
    """
    written = {}
    for row in (chance.randrange(rows) for _ in range(times)):
        written[row] = (word if row % 5 == 0 else "other") * chance.randrange(1, 150)
        scope.connection.execute(sql, [row, STAYS if row % 5 else GOES, written[row]])
    return written


def erased(path, seed, times=300, rows=60, setting="auto_vacuum = NONE"):
    """Leaves a file from which a player has been erased, and gives the rows that it should have."""
    files.prepare(path)
    with closing(files.connect(path)) as connection:
        connection.executescript(f"PRAGMA {setting}; VACUUM; BEGIN")
        written = scribble(Scope(connection, 1), random.Random(seed), times, rows)
        privacy.erase(Scope(connection, 1), GOES)
        connection.commit()
    return {row: text for row, text in written.items() if row % 5}


def rows_of(path):
    with closing(files.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return dict(connection.execute("SELECT id, sheet FROM characters"))


def test_rewriting_leaves_no_copy_inside_a_page(tmp_path):
    erased(path := tmp_path / "test.db", 0, 20_000, 5000)
    assert is_in_files(path)  # or this would show nothing
    with closing(files.connect(path)) as connection:
        assert files.overwrite_erased(connection)
        assert not files.overwrite_erased(connection)
        assert not is_in_files(path)


@pytest.mark.parametrize("setting", ["auto_vacuum = NONE", "auto_vacuum = FULL"])
@pytest.mark.parametrize("seed", range(3))
async def test_scrubbing_beside_writes_leaves_no_copy_and_loses_nothing(tmp_path, seed, setting):
    path, chance, many = tmp_path / "test.db", random.Random(seed), 30_000
    expected = erased(path, seed, 2 * many, many, setting)
    assert is_in_files(path)
    database = await Database.open(path)
    scrubbing = asyncio.create_task(database.overwrite_erased())
    while not scrubbing.done():
        expected |= await database.write(1, lambda scope: scribble(scope, chance, 5, many, "later"))
        await asyncio.sleep(0.002)
    assert not await database.read(1, upkeep.has_erasures)
    assert not is_in_files(path)
    await database.close()
    assert rows_of(path) == expected


async def test_a_page_that_a_connection_remembers_does_not_come_back(tmp_path):
    erased(path := tmp_path / "test.db", 0, 12_000, 2500)
    assert is_in_files(path)
    database = await Database.open(path)
    sql = "UPDATE characters SET chosen = chosen + 1 WHERE guild_id = ?1"
    await database.write(1, lambda scope: scope.run(sql))
    await database.overwrite_erased()
    await database.write(1, lambda scope: scope.run(sql))
    assert not is_in_files(path)
    await database.close()


def test_the_log_does_not_grow_while_a_reader_is_in_the_way(tmp_path):
    files.prepare(path := tmp_path / "test.db")
    with closing(files.connect(path)) as connection, closing(files.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM characters").fetchall()
        privacy.erase(Scope(connection, 1), 7)
        size = (tmp_path / "test.db-wal").stat().st_size
        with pytest.raises(sqlite3.OperationalError, match="still reading"):
            files.overwrite_erased(connection)
        assert (tmp_path / "test.db-wal").stat().st_size == size


async def test_no_write_begins_while_another_process_may_be_checkpointing(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "BUSY_SECONDS", 0.05)
    database = await Database.open(path := tmp_path / "test.db")
    with closing(locks.Share(path)) as other:
        with other.turn(), pytest.raises(Refusal, match="locked"):
            await database.write(1, upkeep.note_erasure)
        await database.write(1, upkeep.note_erasure)
    await database.close()


@pytest.mark.parametrize(
    ("version", "has_it"),
    [((3, 40, 1), True), ((3, 44, 6), False), ((3, 45, 9), True), ((3, 51, 2), True), ((3, 51, 3), False)],
)
def test_which_versions_have_the_wal_reset_bug(monkeypatch, version, has_it):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    assert files.has_wal_reset_bug() == has_it
