"""Slow work grows with what it reads, and servers take turns at it."""

import asyncio
import sys
import threading
from contextlib import closing

import pytest

from bot.actions.core.table import Caller, Table
from bot.actions.group import recaps
from bot.dice import system_faces
from bot.store import characters, files, ledger, sessions
from bot.store.scope import Scope
from bot.ui.frame import workshop as workshop_module
from bot.ui.frame.workshop import Workshop
from tests.sheets import DEEP, finished

PATIENCE = 10


@pytest.fixture
def workshop():
    with closing(Workshop()) as made:
        yield made


def steps_of_a_recap(path, turns):
    """How many hundred instructions SQLite takes, which no load on the machine changes."""
    files.prepare(path)
    with closing(files.connect(path)) as connection:
        connection.execute("BEGIN")
        scope, steps = Scope(connection, 1), []
        hero = characters.insert(scope, 5, finished(DEEP))
        sessions.start(scope, "", 5, 0, 1)
        for number in range(1, turns + 1):
            entry = ledger.Entry(number, 5, 0, "Next turn", "", None, False, None, kind="turn")
            turn = {"channel_id": 1, "round": number, "holder": hero}
            ledger.add(scope, entry, {}, None, {"turn.1": (turn, turn)})
        connection.set_progress_handler(lambda: steps.append(None), 100)
        assert recaps.show(Table(scope, Caller(1, 1, 5, "Ada", 0), system_faces)).rounds == [turns]
        return len(steps)


def test_a_recap_is_linear_in_its_turns(tmp_path):
    assert steps_of_a_recap(tmp_path / "long.db", 1_000) < 11 * steps_of_a_recap(tmp_path / "short.db", 100)


async def test_one_servers_work_aside_does_not_hold_up_anothers(workshop):
    usual, release = sys.getswitchinterval(), threading.Event()

    async def set_aside(guild_id, job):
        async with workshop.turn(guild_id):
            return await workshop.aside(job)

    flood = [asyncio.create_task(set_aside(1, lambda: release.wait(2 * PATIENCE))) for _ in range(4)]
    await asyncio.sleep(0)
    try:
        assert await asyncio.wait_for(set_aside(2, lambda: "recap"), PATIENCE) == "recap"
        assert sys.getswitchinterval() < usual
    finally:
        release.set()
        await asyncio.gather(*flood)
    assert sys.getswitchinterval() == pytest.approx(usual)


async def test_servers_take_turns_at_typesetting(workshop, monkeypatch):
    order = []
    monkeypatch.setattr(workshop_module, "typeset", lambda _template, server, _kind: order.append(server))
    asked = enumerate([100, 100, 100, 200])
    await asyncio.gather(*(workshop.typeset(n, "sheet", at, "png", guild_id=at) for n, at in asked))
    assert order == [100, 200, 100, 100]
