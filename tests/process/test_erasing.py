"""What is erased leaves the bytes of the database's files, by whichever way it is erased."""

import asyncio
import shutil
import subprocess
from pathlib import Path

import pytest

from bot import _erasing
from bot.store.erasing import whole_server
from tests.process.conftest import ADA, BEN, OTHER_GUILD, database, sheets
from tests.released import RELEASED, released
from tests.standin import GM, GUILD, PATIENCE

DAY = 86_400


def is_in_files(folder, text, pattern="fatekeeper.db*"):
    """Backups aside. In another process, as closing a file here would drop its connections' locks."""
    searched = [each for each in folder.glob(pattern) if each.suffix not in (".backups", ".bak")]
    assert searched
    return not subprocess.run(["grep", "-rqa", text, *searched], check=False).returncode


def query(folder, sql, *parameters):
    with database(folder) as connection:
        return connection.execute(sql, parameters).fetchall()


async def until(is_so):
    async with asyncio.timeout(PATIENCE):
        while not is_so():
            await asyncio.sleep(0.05)


async def erases_herself(discord):
    question = await discord.ask(ADA, "privacy delete")
    assert "is erased" in (await discord.all_of([discord.press(ADA, question, "Erase for good")]))[0].text


async def test_erasing_while_a_backup_reads_is_finished_after_a_crash(discord, bot, tmp_path):
    await discord.ask(ADA, "sheet edit", field="notes", value="Zzyzx")
    with database(tmp_path) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM characters").fetchall()
        await erases_herself(discord)
        assert is_in_files(tmp_path, "Zzyzx")
        assert "not overwritten yet" in (await discord.fatekeeper(tmp_path, "check"))[1]
        bot.kill()
        await bot.wait()
        reader.execute("ROLLBACK")
        async with discord.running(tmp_path):
            await until(lambda: not query(tmp_path, "SELECT * FROM erasures"))
            assert not is_in_files(tmp_path, "Zzyzx")
    assert list(sheets(tmp_path)) == ["Tobin"]


@pytest.fixture
async def two_servers(discord, bot, tmp_path):
    await until(lambda: query(tmp_path, "SELECT * FROM memberships"))
    await discord.ask(ADA, "roll-stats", name="Zzyzx", guild=OTHER_GUILD)
    await discord.ask(BEN, "roll-stats", name="Pia", guild=OTHER_GUILD)
    return discord


@pytest.mark.parametrize(
    ("flags", "left"),
    [
        (["--user", ADA], {"Tobin", "Pia"}),
        (["--user", ADA, "--server", OTHER_GUILD], {"Mira", "Tobin", "Pia"}),
        (["--server", OTHER_GUILD], {"Mira", "Tobin"}),
    ],
)
async def test_the_host_erases_beside_the_running_bot(two_servers, tmp_path, flags, left):
    code, printed = await two_servers.fatekeeper(tmp_path, "erase", *flags, typed="n\n")
    assert (code, "Characters" in printed, len(sheets(tmp_path))) == (1, True, 4)
    code, printed = await two_servers.fatekeeper(tmp_path, "erase", *flags, typed="y\n")
    assert (code, "Erased and overwritten.\nBackups still hold it" in printed) == (0, True)
    assert set(sheets(tmp_path)) == left
    assert not is_in_files(tmp_path, "Zzyzx")
    assert not (await two_servers.ask(ADA, "roll-stats", name="Anew", guild=OTHER_GUILD)).refused


async def test_a_fight_goes_on_when_the_host_erases_whoever_is_up(discord, bot, tmp_path):
    await discord.ask(GM, "initiative start")
    for player in (ADA, BEN):
        await discord.ask(player, "initiative join")
    await discord.ask(GM, "initiative next")
    ((up,),) = query(tmp_path, "SELECT owner_id FROM fights JOIN characters ON characters.id = turn")
    await discord.fatekeeper(tmp_path, "erase", "--user", up, "--yes")
    (left,) = sheets(tmp_path)
    assert f"{left}'s turn" in (await discord.ask(GM, "initiative show")).text.replace("*", "")


async def test_erasing_nobody_changes_nothing(discord, tmp_path):
    assert (await discord.fatekeeper(tmp_path, "erase"))[0] == 2
    assert "no database" in (await discord.fatekeeper(tmp_path, "erase", "--user", 5, "--yes"))[1]
    assert list(tmp_path.iterdir()) == []
    shutil.copy(RELEASED / "database-6.sqlite3", tmp_path / "fatekeeper.db")
    for flag in ("--user", "--server"):
        code, printed = await discord.fatekeeper(tmp_path, "erase", flag, 555, "--yes")
        assert (code, printed.startswith("Nothing is held")) == (1, True)


async def test_an_erased_server_leaves_no_row_and_the_copies_from_upgrades_are_named(discord, tmp_path):
    shutil.copy(released("database-5*")[0], tmp_path / "fatekeeper.db")
    said = [
        (await discord.fatekeeper(tmp_path, "erase", "--server", guild, "--yes"))[1]
        for (guild,) in query(tmp_path, "SELECT DISTINCT guild_id FROM characters")
    ]
    tables = query(tmp_path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    filled = {name for (name,) in tables if query(tmp_path, f"SELECT 1 FROM {name}")}
    assert filled == {"claims", "registrations", "sqlite_sequence", "entries", "identity", "fingerprints"}
    assert query(tmp_path, "SELECT actor_id, at, what, reason FROM entries") == [(None, 0, "", "")]
    assert "fatekeeper.db.v5-" in said[0]


async def test_an_undo_button_from_before_a_server_was_erased_undoes_nothing_new(discord, bot, tmp_path):
    old = await discord.ask(ADA, "hp damage", amount="5")
    await discord.fatekeeper(tmp_path, "erase", "--server", GUILD, "--yes")
    assert (await discord.fatekeeper(tmp_path, "erase", "--server", GUILD, "--yes"))[1].startswith("Nothing")
    await discord.ask(BEN, "roll-stats", name="Anew")
    for _ in range(3):
        await discord.ask(BEN, "hp damage", amount="1")
    assert (await discord.all_of([discord.press(GM, old, "Undo")]))[0].refused


async def test_a_long_history_is_erased_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(whole_server, "_ENTRIES_AT_A_TIME", 7)
    path = Path(shutil.copy(RELEASED / "database-6-table.sqlite3", tmp_path / "fatekeeper.db"))
    ((guild, last),) = query(tmp_path, "SELECT guild_id, max(number) FROM entries")
    await _erasing.erase(path, None, guild, lambda _: None, "")
    assert (last > 14, sheets(tmp_path)) == (True, {})
    assert query(tmp_path, "SELECT number, what FROM entries") == [(last, "")]


async def test_the_host_can_give_a_nickname(discord, bot, tmp_path):
    await discord.ask(BEN, "hp damage", amount="1", reason="pushed by @Zzyzx")
    await discord.fatekeeper(tmp_path, "erase", "--user", ADA, "--nickname", "Zzyzx", "--yes")
    assert not is_in_files(tmp_path, "Zzyzx")


def removals(folder):
    return dict(query(folder, "SELECT guild_id, removed_at FROM memberships WHERE removed_at"))


def days_pass(folder, days):
    query(folder, "UPDATE memberships SET removed_at = removed_at - ?", days * DAY)


async def a_round(discord, folder):
    """A server's joining starts one, at the end of which the file is scrubbed."""
    query(folder, "INSERT INTO erasures VALUES (random())")
    async with asyncio.timeout(PATIENCE):
        while query(folder, "SELECT * FROM erasures"):
            await discord.join(99 << 23)
            await asyncio.sleep(0.2)


async def test_a_server_is_erased_30_days_after_it_removes_the_bot(two_servers, tmp_path):
    await two_servers.lose(GUILD, outage=True)
    await two_servers.lose(OTHER_GUILD)
    await until(lambda: removals(tmp_path))
    days_pass(tmp_path, 29)
    await a_round(two_servers, tmp_path)
    assert (list(removals(tmp_path)), len(sheets(tmp_path))) == ([OTHER_GUILD], 4)
    days_pass(tmp_path, 1)
    await a_round(two_servers, tmp_path)
    assert (removals(tmp_path), set(sheets(tmp_path))) == ({}, {"Mira", "Tobin"})
    assert not is_in_files(tmp_path, "Zzyzx")


@pytest.mark.parametrize("with_the_bot", [True, False])
async def test_a_server_that_comes_back_keeps_its_data(two_servers, tmp_path, with_the_bot):
    await two_servers.lose(OTHER_GUILD)
    await until(lambda: removals(tmp_path))
    await (
        two_servers.join(OTHER_GUILD)
        if with_the_bot
        else two_servers.ask(BEN, "sheet show", guild=OTHER_GUILD)
    )
    await until(lambda: not removals(tmp_path))
    await a_round(two_servers, tmp_path)
    assert (removals(tmp_path), len(sheets(tmp_path))) == ({}, 4)


async def test_what_happened_while_the_bot_was_stopped(discord, tmp_path):
    removed, in_outage, back, on_another_shard, never_joined = (n << 22 for n in (10, 12, 14, 15, 16))
    discord.guilds = (removed, in_outage, back, on_another_shard)
    async with discord.running(tmp_path):
        for number, guild in enumerate((*discord.guilds, never_joined)):
            await discord.ask(ADA, "roll-stats", name=f"Hero {number}", guild=guild)
        await until(lambda: len(query(tmp_path, "SELECT * FROM memberships")) == 4)
    query(tmp_path, "UPDATE memberships SET removed_at = 1 WHERE guild_id = ?", back)
    discord.guilds, discord.outages = (in_outage, back, on_another_shard), {in_outage}
    async with discord.running(tmp_path, SHARD_COUNT="2", SHARD_IDS="0"):
        await until(lambda: removed in removals(tmp_path))
    assert (list(removals(tmp_path)), len(sheets(tmp_path))) == ([removed], 5)


async def test_a_server_that_a_new_session_leaves_out_has_removed_the_bot(discord, tmp_path):
    stays, removed, in_outage, on_another_shard = discord.guilds = tuple(n << 22 for n in (10, 12, 14, 15))
    async with discord.running(tmp_path, SHARD_COUNT="2"):
        await until(lambda: len(query(tmp_path, "SELECT * FROM memberships")) == 4)
        discord.guilds, discord.outages = (stays, in_outage, on_another_shard), {in_outage}
        await discord.end_session(0)
        await until(lambda: removals(tmp_path))
        await discord.ask(ADA, "roll", dice="d6")  # a write, which waits its turn behind any other removal
        assert list(removals(tmp_path)) == [removed]
