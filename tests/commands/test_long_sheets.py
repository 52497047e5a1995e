"""The cost of a command follows what it changes, and slow work stays off the shared threads."""

import threading

import pytest

from bot.actions.core.characters import Who
from bot.actions.core.table import Caller, Table
from bot.actions.group import awards
from bot.actions.group.awards import Award
from bot.actions.undo import replays
from bot.rules.game import game_file
from bot.rules.game.game_file import bundled
from bot.rules.sheets import sheet_file
from bot.store import characters
from bot.store.scope import Scope
from tests.hostile import densest_game
from tests.sheets import LEGACY, at_every_limit

LONG = at_every_limit(LEGACY, "𝔸").but(expoints=at_every_limit(LEGACY).expoints.but(earned=0))


def watching(monkeypatch, module, name):
    """The names of the threads that call a function."""
    threads, function = [], getattr(module, name)

    def watched(*arguments):
        threads.append(threading.current_thread().name.partition("_")[0])
        return function(*arguments)

    monkeypatch.setattr(module, name, watched)
    return threads


@pytest.fixture
async def crowd(legacy):
    for number in range(12):
        legacy.plant(10**18 + number, LONG.but(name=f"Hero {number}"))
    return legacy


async def test_an_award_and_its_undo_load_no_long_section(crowd, monkeypatch):
    loads = watching(monkeypatch, characters, "_whole")
    award = await crowd.gm.types("expoints award", amount=6, role=crowd.guild.default_role)
    assert crowd.sheet("Hero 3") == LONG.but(name="Hero 3", expoints=LONG.expoints.but(earned=6))
    await crowd.gm.presses(award, "Undo")
    await crowd.ada.types("party show")
    assert loads == []
    assert crowd.sheet("Hero 3") == LONG.but(name="Hero 3")


async def test_a_new_game_file_is_tried_on_the_sheets_aside(crowd, monkeypatch):
    loads = watching(monkeypatch, characters, "_whole")
    text = bundled()["immortal-legacy"].replace("max = [6]", "max = [8]")
    assert "12 sheets changed" in await crowd.gm.types("rules import", file=("x.toml", text.encode()))
    assert crowd.sheet("Hero 3").pools["AP"].max == 8
    await crowd.gm.types("undo")
    await crowd.gm.types("party export")
    assert set(loads) == {"aside"}
    assert crowd.sheet("Hero 3") == LONG.but(name="Hero 3")


async def test_a_sheet_that_changes_while_an_undo_is_worked_out_is_worked_out_again(crowd, monkeypatch):
    await crowd.gm.types("expoints award", amount=6, role=crowd.guild.default_role)
    replayed, meanwhile = replays.replay_steps, [True]

    def with_a_change_meanwhile(*arguments):
        if meanwhile and meanwhile.pop():
            with crowd.database() as connection, connection:
                scope = Scope(connection, crowd.guild.id)
                gm = Table(scope, Caller(crowd.guild.id, 1, 1, "Other", 0, manages_server=True), crowd.dice)
                awards.give(gm, Award(currency="Expoints", amount=2), [], Who(name="Hero 3"))
        return replayed(*arguments)

    monkeypatch.setattr(replays, "replay_steps", with_a_change_meanwhile)
    await crowd.gm.types("undo")
    assert [crowd.sheet(name).expoints.earned for name in ("Hero 2", "Hero 3")] == [0, 2]


async def test_uploads_are_read_aside_and_what_is_exported_imports(legacy, monkeypatch):
    legacy.plant(legacy.ada.id, LONG)
    (file,) = (await (await legacy.ada.types("sheet export")).files()).items()
    sheets, games = watching(monkeypatch, sheet_file, "_content"), watching(monkeypatch, game_file, "_read")
    await legacy.ben.types("sheet import", file=file)
    await legacy.gm.types("rules import", file=("x.toml", densest_game("read-aside")))
    assert (sheets, games) == (["aside"], ["aside"])


async def test_a_pack_of_long_sheets_is_taken_one_at_a_time(legacy):
    for number in range(1, 5):
        legacy.plant(0, LONG.but(name=f"Wolf {number}"))
    await legacy.gm.is_refused("one at a time", "npc remove", character="Wolf")
    await legacy.gm.types("npc remove", character="Wolf 1")
    await legacy.gm.types("undo")
    assert legacy.sheet("Wolf 1") == LONG.but(name="Wolf 1")


ON_A_PACK = [
    ("hp damage", {"amount": "3"}, True),
    ("hp temp", {"amount": 3}, True),
    ("effect add", {"name": "Slowed", "rounds": 2}, True),
    ("pool spend", {"pool": "AP", "amount": 1}, True),
    ("pool add", {"name": "Howls", "maximum": 3}, True),
    ("sheet set", {"field": "Endurance", "value": "2"}, False),
    ("hp set", {"maximum": 70}, False),
    ("gear armour", {"name": "Hide", "bonus": 2}, False),
    ("check", {"what": "Dodge"}, False),
    ("npc remove", {}, False),
]


@pytest.mark.parametrize(("command", "options", "needs_only_numbers"), ON_A_PACK)
async def test_long_sheets_together_come_out_as_they_do_alone_or_are_refused(
    legacy, command, options, needs_only_numbers
):
    pools = {name: pool for name, pool in LONG.pools.items() if not pool.own}
    roomy = LONG.but(effects={}, armours={}, worn=None, pools=pools)
    for name in ("Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4", "Loner"):
        legacy.plant(0, roomy.but(name=name))
    await legacy.gm.types(command, character="Loner", **options)
    if not needs_only_numbers:
        await legacy.gm.is_refused("too long to take all at once", command, character="Wolf", **options)
        return
    await legacy.gm.types(command, character="Wolf", **options)
    assert legacy.sheet("Wolf 3") == legacy.sheet("Loner").but(name="Wolf 3") != roomy.but(name="Wolf 3")
