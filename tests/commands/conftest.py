import re

import pytest

from bot.store.scope import Scope
from tests.commands.playtest import table_at, table_of_release_1


@pytest.fixture
async def play(tmp_path, monkeypatch):
    async with table_at(tmp_path / "test.db", monkeypatch) as table:
        yield table


@pytest.fixture
async def released_table(tmp_path, monkeypatch):
    async with table_of_release_1(tmp_path, monkeypatch) as table:
        yield table


@pytest.fixture
async def legacy(play):
    await play.gm.types("rules set", game="immortal-legacy")
    return play


@pytest.fixture(autouse=True)
def no_query_scans_a_table(monkeypatch):
    """Every query that any of these tests runs has its plan checked."""
    plans = {}

    def watched(method):
        def run(scope, sql, *parameters):
            if sql not in plans:
                plan = scope.connection.execute(f"EXPLAIN QUERY PLAN {sql}", (scope.guild_id, *parameters))
                plans[sql] = [row[-1] for row in plan]
            return method(scope, sql, *parameters)

        return run

    monkeypatch.setattr(Scope, "rows", watched(Scope.rows))
    monkeypatch.setattr(Scope, "run", watched(Scope.run))
    yield
    scans = {
        sql: step
        for sql, plan in plans.items()
        for step in plan
        if re.match(r"SCAN [a-z]|SEARCH \w+$|.*AUTOMATIC", step)
    }
    assert not scans
    assert all("guild_id" in sql or sql.lstrip().startswith("INSERT") for sql in plans)
