import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.refusal import Refusal
from bot.store import characters, files, macros, upkeep
from bot.store.database import AlreadyDone, Database
from tests.sheets import DEEP, finished

DAY = 86_400


@pytest.fixture
async def database(tmp_path):
    opened = await Database.open(tmp_path / "test.db")
    yield opened
    await opened.close()


def saving(name, then=None):
    def work(scope):
        macros.save(scope, 1, name, "d6")
        if then:
            raise then

    return work


async def saved(database):
    return sorted(await database.read(1, lambda scope: macros.of(scope, 1)))


async def test_it_is_set_up_to_lose_nothing(database):
    def pragmas(scope):
        return [
            scope.connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]

    assert await database.write(1, pragmas) == ["wal", 2, 1]


async def test_work_that_fails_leaves_nothing_and_spares_its_neighbours_in_the_commit(database):
    gate = threading.Event()
    works = [
        lambda _: gate.wait(),
        saving("a"),
        saving("b", Refusal("no")),
        saving("c", KeyError()),
        saving("d"),
    ]
    pending = asyncio.gather(*(database.write(1, work) for work in works), return_exceptions=True)
    await asyncio.sleep(0.01)
    gate.set()
    assert [type(result) for result in await pending] == [bool, type(None), Refusal, KeyError, type(None)]
    assert await saved(database) == ["a", "d"]


async def test_a_cancelled_caller_leaves_no_half_of_its_work(database):
    started, gate = threading.Event(), threading.Event()

    def slow(scope):
        saving("first")(scope)
        started.set()
        gate.wait()
        saving("second")(scope)

    task = asyncio.create_task(database.write(1, slow))
    await asyncio.to_thread(started.wait)
    assert await saved(database) == []
    task.cancel()
    gate.set()
    await database.write(1, saving("third"))
    assert await saved(database) == ["first", "second", "third"]


async def test_an_interaction_gets_one_try_even_if_refused(database):
    with pytest.raises(Refusal):
        await database.write(1, saving("a", Refusal("no")), claim=(5, 5))
    with pytest.raises(AlreadyDone):
        await database.write(1, saving("a"), claim=(5, 5))


async def test_old_rolls_offers_and_claims_are_pruned(database):
    now = 100 * DAY

    def fill(scope):
        for at in (now - 31 * DAY, now - 2 * DAY, now):
            for number in range(600):
                scope.run("INSERT INTO rolls VALUES (NULL, ?, 1, 1, NULL, ?, 0, 0, '{}', 0)", at)
                scope.run("INSERT INTO offers VALUES (NULL, ?, 1, ?, 'set', '{}', 0)", at)
                scope.connection.execute("INSERT INTO claims VALUES (?, ?)", (at + number, number))
        scope.run(
            "INSERT INTO entries (guild_id, number, at, what, reason, building) VALUES (?, 1, 0, '', '', 0)"
        )

    def prune(scope):
        statements = []
        scope.connection.set_trace_callback(statements.append)
        while upkeep.prune(scope, now):
            pass
        scope.connection.set_trace_callback(None)
        return [
            row[-1] for sql in statements for row in scope.connection.execute(f"EXPLAIN QUERY PLAN {sql}")
        ]

    def counts(scope):
        return [
            scope.connection.execute(f"SELECT count(*) FROM {t}").fetchone()[0]
            for t in ("rolls", "offers", "claims", "entries")
        ]

    await database.write(1, fill)
    assert not [step for step in await database.write(0, prune) if step.startswith("SCAN")]
    assert await database.read(1, counts) == [1200, 1200, 600, 1]


async def with_a_sheet(path):
    database = await Database.open(path)
    await database.write(1, lambda scope: characters.insert(scope, 2, finished(DEEP)))
    await database.close()


def columns_and_version(path):
    with closing(sqlite3.connect(path)) as connection:
        cursor = connection.execute("SELECT * FROM characters")
        assert len(cursor.fetchall()) == 1
        return cursor.description[-1][0], connection.execute("PRAGMA user_version").fetchone()[0]


async def test_a_migration_makes_a_backup_first(tmp_path, monkeypatch):
    path, released = tmp_path / "test.db", files.migrations()
    await with_a_sheet(path)
    before = columns_and_version(path)
    monkeypatch.setattr(files, "migrations", lambda: [*released, "ALTER TABLE characters ADD COLUMN mood;\n"])
    files.prepare(path)
    files.prepare(path)
    (copy,) = tmp_path.glob("*.bak")
    assert (columns_and_version(copy), columns_and_version(path)) == (before, ("mood", len(released) + 1))


async def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    path, released = tmp_path / "test.db", files.migrations()
    await with_a_sheet(path)
    before = columns_and_version(path)
    monkeypatch.setattr(
        files, "migrations", lambda: [*released, "ALTER TABLE characters ADD COLUMN mood;\nNONSENSE;\n"]
    )
    with pytest.raises(files.BadDatabase):
        files.prepare(path)
    assert columns_and_version(path) == before


async def test_a_server_with_a_backlog_holds_another_up_for_one_job(database):
    order, started, gate = [], threading.Event(), threading.Event()

    def first(_):
        started.set()
        gate.wait()

    pending = [asyncio.create_task(database.write(1, first))]
    await asyncio.to_thread(started.wait)
    for server in (1, 1, 1, 2):
        pending.append(
            asyncio.create_task(database.write(server, lambda _, server=server: order.append(server)))
        )
    await asyncio.sleep(0)
    gate.set()
    await asyncio.gather(*pending)
    assert order == [2, 1, 1, 1]
