"""What only a real process shows of campaigns: an upgrade that is killed, and channels deleted meanwhile."""

import asyncio

import pytest

from benchmarks.seed import seed_release_1
from tests.process.conftest import ADA, database
from tests.standin import GM, GUILD
from tests.store.test_migrations import assert_all_kept, contents


async def test_an_upgrade_that_is_killed_half_way_is_made_again(discord, tmp_path):
    path = tmp_path / "fatekeeper.db"
    seed_release_1(path, 5_000)
    before, log = contents(path), path.with_name("fatekeeper.db-wal")
    process = await discord.launch(tmp_path)
    async with asyncio.timeout(60):
        while not (log.exists() and log.stat().st_size > 100_000):  # more than SQLite holds in memory
            await asyncio.sleep(0.001)
    process.kill()
    await process.wait()
    with database(tmp_path) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
    assert contents(path) == before

    async with discord.running(tmp_path):
        party = await discord.ask(ADA, "party show", guild=GUILD)
    assert "The party of 50" in party.text
    assert_all_kept({table: rows for table, rows in before.items() if rows}, contents(path))
    assert [contents(copy) == before for copy in tmp_path.glob("fatekeeper.db.v1-*.bak")] == [True, True]


@pytest.mark.parametrize(("fault", "then"), [((404, 10003), "Main"), ((403, 50001), "Thursday")])
async def test_a_place_drops_out_at_the_start_only_if_discord_says_it_is_gone(discord, tmp_path, fault, then):
    async with discord.running(tmp_path):
        await discord.ask(GM, "campaign new", name="Thursday")
        await discord.channels_asked_for.get()
    discord.channel_fault = fault
    discord.channels_asked_for = asyncio.Queue()
    async with discord.running(tmp_path), asyncio.timeout(60):
        await discord.channels_asked_for.get()
        for _ in range(20):  # each is a write, and so waits its turn behind the dropping
            await discord.ask(ADA, "roll", dice="d6")
        assert f"## {then}" in (await discord.ask(ADA, "campaign show")).text
