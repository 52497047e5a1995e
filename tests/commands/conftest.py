import re

import pytest

from bot.store.scope import ANYWHERE, Scope
from tests.commands.effort import count_from_now  # noqa: F401
from tests.commands.playtest import table_at, table_of_release_1
from tests.sheets import D20, MOVES, PERCENTILE, hero_of
from tests.translations.made_up import MadeUp

OWNED_BY_CAMPAIGNS = (
    "characters", "entries", "rolls", "offers", "fights", "players", "latest_acts", "places", "game_sessions",
    "exchanges", "creatures", "pages", "random_tables", "clocks", "stash", "maps", "channel_maps",
    "nights",
)  # fmt: skip


@pytest.fixture
def made_up(monkeypatch):
    """Fails on any text for players that did not go through the catalogue, or is in the wrong language."""
    languages = MadeUp(monkeypatch)
    yield languages
    if languages.faults:
        pytest.fail(languages.report(), pytrace=False)


@pytest.fixture(autouse=True)
def made_up_on_request(request):
    if request.config.getoption("--made-up"):
        request.getfixturevalue("made_up")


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


@pytest.fixture
async def club(play):
    """Morgan runs Main, where Ada plays Mira. Ben runs Thursday, in a channel of its own."""
    await play.ada.rolls_up("Mira")
    play.thursday = await play.campaign("Thursday", play.ben)
    return play


@pytest.fixture(autouse=True)
def no_query_scans_a_table(monkeypatch):
    """Every query that these tests run has its plan checked, and must say which campaigns it is for."""
    plans = {}

    def watched(method):
        def run(scope, sql, *parameters):
            if sql not in plans:
                plan = scope.connection.execute(*scope._bound(f"EXPLAIN QUERY PLAN {sql}", parameters))
                plans[sql] = [row[-1] for row in plan]
            return method(scope, sql, *parameters)

        return run

    for name in ("rows", "each", "run"):
        monkeypatch.setattr(Scope, name, watched(getattr(Scope, name)))
    yield
    scans = {
        sql: step
        for sql, plan in plans.items()
        for step in plan
        if re.match(r"SCAN [a-z]|SEARCH \w+$|.*AUTOMATIC", step)
    }
    assert not scans
    assert [sql for sql in plans if "guild_id" not in sql and not sql.lstrip().startswith("INSERT")] == []
    owned = re.compile(rf"(?:FROM|JOIN|UPDATE|INTO) (?:{'|'.join(OWNED_BY_CAMPAIGNS)})\b")
    assert [
        sql for sql in plans if owned.search(sql) and ":campaign" not in sql and ANYWHERE not in sql
    ] == []


@pytest.fixture
async def party(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    return play


async def _with_two_heroes(play, game, **options):
    await play.gm.types("rules set", game=game.id)
    play.plant(play.ada.id, hero_of(game, "Mira", **options))
    play.plant(play.ben.id, hero_of(game, "Tobin", **options))
    return play


@pytest.fixture
async def d20(play):
    """Mira and Tobin are of level 5, with 36 HP, Armour Class 10, Proficiency 3 and no other bonus."""
    return await _with_two_heroes(play, D20, earned=1000)


@pytest.fixture
async def fifth(play):
    await play.gm.types("rules set", game="5e")
    return play


@pytest.fixture
async def troll_fight(d20):
    """Mira is up, and then come Tobin and a Troll of 80 HP."""
    await d20.gm.types("npc add", name="Troll", hp=80)
    d20.dice.will_show(20, 15, 10)
    d20.tracker = await d20.gm.presses(
        await d20.gm.types("initiative start", character="party, Troll"), "Next"
    )
    return d20


@pytest.fixture
async def percentile_party(play):
    """Mira and Tobin have 50 in every score, and so 50 Sanity."""
    return await _with_two_heroes(play, PERCENTILE)


@pytest.fixture
async def moves_party(play):
    return await _with_two_heroes(play, MOVES)
