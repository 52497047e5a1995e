"""Migrating loses nothing: each released database is compared, row for row, with what becomes of it."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.actions.core.table import Caller, Table
from bot.actions.undo import history
from bot.dice import system_faces
from bot.rules.fight.exchange import actor_ids
from bot.rules.sheets.sheet import CreationState, Pool, Sheet
from bot.rules.undo import ledger
from bot.store import characters, files
from bot.store.exchanges import Content
from bot.store.scope import Scope
from tests.released import RELEASED, released

DATABASES = pytest.mark.parametrize("file", released("database-*"), ids=lambda file: file.stem)
# What a later version may well want: `characters` under a new constraint, which ALTER TABLE can't add.
REBUILD = """
    CREATE TABLE new_characters (
        id INTEGER PRIMARY KEY AUTOINCREMENT, guild_id INTEGER NOT NULL, owner_id INTEGER NOT NULL, name TEXT,
        name_key TEXT, deleted INTEGER, chosen INTEGER, rolled_after INTEGER, sheet TEXT, -- a comment;
        campaign_id INTEGER, moved_at INTEGER, fought INTEGER,
        motto TEXT DEFAULT 'one;
two', CHECK (chosen > 0)
    );
    INSERT INTO new_characters SELECT *, 'x' FROM characters; DROP TABLE characters;
    ALTER TABLE new_characters RENAME TO characters;
    CREATE TRIGGER named AFTER UPDATE ON characters BEGIN
        SELECT 1;
        SELECT 2;
    END;
    -- and a last word;
"""


def copy_of(file, folder):
    return shutil.copy(file, folder / "test.db")


def contents(path):
    """Each table's rows, with every sheet whole and without the keys that are derived from names."""
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        tables = {
            name: [dict(row) for row in connection.execute(f"SELECT * FROM {name}")] for (name,) in names
        }
    apart = tables.pop("long_sections", [])
    for row in tables["characters"]:
        own = {
            part["section"]: json.loads(part["content"])
            for part in apart
            if part["character_id"] == row["id"]
        }
        row["sheet"] = row["sheet"] and json.loads(row["sheet"]) | own
        del row["name_key"]
    return tables


def assert_all_kept(before, after):
    for table, rows in before.items():
        columns = list(rows[0]) if rows else []

        def in_order(found, columns=columns):
            return sorted(json.dumps([row[column] for column in columns], sort_keys=True) for row in found)

        assert in_order(after[table]) == in_order(rows), table


def with_a_further(script, monkeypatch):
    so_far = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*so_far, script])


@DATABASES
def test_a_released_database_has_rows_in_every_table(file, tmp_path):
    assert [table for table, rows in contents(copy_of(file, tmp_path)).items() if not rows] == []


@DATABASES
def test_each_exchange_says_who_acted(file, tmp_path):
    files.prepare(path := copy_of(file, tmp_path))
    for row in contents(path)["exchanges"]:
        actors = actor_ids(Content.model_validate_json(row["content"]).exchange)
        assert sorted(map(int, row["actors"].split(","))) == sorted(actors)


@DATABASES
@pytest.mark.parametrize("further", ["", REBUILD], ids=["as shipped", "and a table rebuilt"])
def test_every_row_is_kept(file, further, tmp_path, monkeypatch):
    path = copy_of(file, tmp_path)
    before = contents(path)
    with_a_further(further, monkeypatch)
    files.prepare(path)
    assert_all_kept(before, contents(path))


def test_a_rebuilt_table_gives_no_id_out_twice(tmp_path, monkeypatch):
    path = copy_of(RELEASED / "database-1-table.sqlite3", tmp_path)
    with closing(files.connect(path)) as connection:
        connection.execute("DELETE FROM characters WHERE id = 27")
    with_a_further(REBUILD, monkeypatch)
    files.prepare(path)
    assert {"name": "characters", "seq": 27} in contents(path)["sqlite_sequence"]


def test_a_migration_that_would_orphan_rows_is_not_committed(tmp_path, monkeypatch):
    path = copy_of(RELEASED / "database-1-table.sqlite3", tmp_path)
    before = contents(path)
    with_a_further("DELETE FROM characters WHERE id = 7;", monkeypatch)
    with pytest.raises(files.BadDatabase, match="off from characters"):
        files.prepare(path)
    assert contents(path) == before


def test_old_entries_are_given_their_kinds(tmp_path):
    files.prepare(path := copy_of(RELEASED / "database-1-table.sqlite3", tmp_path))
    kinds = {row["what"]: row["kind"] for row in contents(path)["entries"]}
    expected = {
        "New round": "round",
        "Undo": "undo",
        "Expoints award": "award",
        "Spent MP": "amount",
        "Edited": "set",
    }
    assert {what: kinds[what] for what in expected} == expected


class GrownPool(Pool):
    temporary: int = 0


class GrownMaking(CreationState):
    tutor: str = "none"


class GrownSheet(Sheet):
    retired: bool = False
    pools: dict[str, GrownPool] = {}
    creation: GrownMaking = GrownMaking()


def test_old_entries_read_right_under_a_sheet_that_has_grown(tmp_path, monkeypatch):
    files.prepare(path := copy_of(RELEASED / "database-1-table.sqlite3", tmp_path))
    for module in (ledger, characters):
        monkeypatch.setattr(module, "Sheet", GrownSheet)
    with closing(files.connect(path)) as connection:
        (guild_id,) = connection.execute("SELECT guild_id FROM characters").fetchone()
        scope, gm = Scope(connection, guild_id), Caller(guild_id, 1, 1, "GM", 0, manages_server=True)
        fresh = characters.get(scope, 5).sheet
        assert fresh.retired is False
        made = json.loads(connection.execute("SELECT fields FROM changes WHERE entry = 10").fetchone()[0])
        assert ledger.fields_changed_since(fresh, made) == set()
        assert ledger.fields_changed_since(fresh.but(retired=True), made) == {"retired"}
        for number in (10, 13, 23):  # the making of Fresh, the deletion of Gone, and damage to Mira
            history.undo(Table(scope, gm, system_faces), number)
        assert characters.get(scope, 5) is None
        assert characters.get(scope, 6).sheet.name == "Gone"
        assert characters.get(scope, 7).sheet.hp.current == 30
