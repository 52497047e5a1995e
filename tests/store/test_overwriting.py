"""Deleting a row leaves the copies that SQLite made when it moved rows between pages."""

import random
import sqlite3
from contextlib import closing

import pytest

from bot.store import files
from bot.store.erasing import privacy
from bot.store.scope import Scope


def erased_and_found(path, seed):
    """Whether a player's text is in the files after erasing and a checkpoint, and then after rewriting."""
    files.prepare(path)
    chance = random.Random(seed)
    with closing(files.connect(path)) as connection:
        scope = Scope(connection, 1)
        connection.execute("BEGIN")
        for _ in range(300):
            row = chance.randrange(60)
            text = ("Zzyzx" if row % 5 == 0 else "other") * chance.randrange(1, 150)
            sql = """
                INSERT INTO characters (id, guild_id, owner_id, name, name_key, chosen, sheet)
                VALUES (?, 1, ?, '', '', 1, ?) ON CONFLICT DO UPDATE SET sheet = excluded.sheet
            """
            connection.execute(sql, [row, row % 5 + 7, text])
        privacy.erase(scope, 7)
        connection.commit()
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        found = [b"Zzyzx" in path.read_bytes()]
        assert files.overwrite_erased(connection)
        assert not files.overwrite_erased(connection)
        return [*found, any(b"Zzyzx" in file.read_bytes() for file in path.parent.glob(f"{path.name}*"))]


def test_no_copy_is_left_inside_a_page(tmp_path):
    before, after = zip(*(erased_and_found(tmp_path / f"{seed}.db", seed) for seed in range(28)), strict=True)
    assert any(before)  # or this would show nothing
    assert not any(after)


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
