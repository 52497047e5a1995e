"""What erasing and backups cost the players of two processes that share a large database."""

import asyncio
import sqlite3
import time
from contextlib import closing
from statistics import median

from benchmarks.harness import scratch_folder, sized, until_ready
from benchmarks.seed import PLAYERS, guild_id, seed
from bot.store import files
from tests.standin import StandIn

SHEETS, LONG_HISTORY = sized((100_000, 100_000), (200, 1000))
PLAYING = guild_id(0), guild_id(1)  # one on each shard
LEAVING, OLD = guild_id(2), guild_id(3)


def lengthen_history(path):
    """One server's ledger is repeated, as if it had played for years."""
    with closing(files.connect(path)) as connection, connection:
        connection.execute("BEGIN")
        (count,) = connection.execute("SELECT max(number) FROM entries WHERE guild_id = ?", [OLD]).fetchone()
        for shift in range(count, LONG_HISTORY, count):
            sql = """
                INSERT INTO entries (guild_id, number, actor_id, at, what, reason, building, kind)
                SELECT guild_id, number + ?2, actor_id, at, what, reason, building, kind FROM entries
                WHERE guild_id = ?1 AND number <= ?3
            """
            connection.execute(sql, (OLD, shift, count))
            sql = """
                INSERT INTO changes (guild_id, entry, character_id, fields)
                SELECT guild_id, entry + ?2, character_id, fields FROM changes
                WHERE guild_id = ?1 AND entry BETWEEN ?4 AND ?3
            """
            connection.execute(sql, (OLD, shift, count, len(PLAYERS) + 1))


async def while_playing(discord, title, work):
    """A player of each process takes damage, and again 10 ms after each answer."""

    async def play(guild):
        waits = []
        while not (working.done() and waits):
            answer = await discord.ask(PLAYERS[0], "hp damage", amount="1", guild=guild)
            assert not answer.refused, answer.text
            waits.append(answer.acknowledged_after * 1e3)
            await asyncio.sleep(0.01)
        return f"{median(waits):4.0f} ms, at worst {max(waits):4.0f}"

    began, working = time.perf_counter(), asyncio.create_task(work)
    waits = await asyncio.gather(*map(play, PLAYING))
    await working
    print(f"{title:44}{time.perf_counter() - began:5.1f} s", *waits, sep="; ", flush=True)


async def main(folder):
    def is_overwritten():
        with closing(sqlite3.connect(path)) as connection:
            return not connection.execute("SELECT 1 FROM erasures").fetchall()

    async def erases_themself(guild):
        question = await discord.ask(PLAYERS[1], "privacy delete", guild=guild)
        await discord.all_of([discord.press(PLAYERS[1], question, "Erase for good", guild)])
        while not is_overwritten():
            await asyncio.sleep(0.1)

    async def host_runs(*arguments, **settings):
        code, printed = await discord.fatekeeper(folder, *arguments, patience=600, **settings)
        assert code == 0, printed

    seed(path := folder / "fatekeeper.db", SHEETS)
    lengthen_history(path)
    print(f"{path.stat().st_size / 2**20:.0f} MB. The time that each takes; and the waits in each process")
    shared = {"SHARD_COUNT": "2", "BACKUP_DAYS": "0"}
    async with (
        StandIn((*PLAYING, LEAVING, OLD)) as discord,
        discord.running(folder, SHARD_IDS="0", **shared),
        discord.running(folder, SHARD_IDS="1", **shared),
    ):
        await until_ready()
        sending = {"BACKUP_TO": str(folder / "sent"), "BACKUP_PASSWORD": "open sesame", "BACKUP_DAYS": "0"}
        for title, work in {
            "Nothing": asyncio.sleep(2),
            "/privacy delete": erases_themself(LEAVING),
            f"The same, among {LONG_HISTORY:,} entries": erases_themself(OLD),
            "fatekeeper erase --user, there": host_runs("erase", "--user", 9, "--server", OLD, "--yes"),
            "fatekeeper erase --server, there": host_runs("erase", "--server", OLD, "--yes"),
            "A daily copy": host_runs("backup"),
            "A first copy to BACKUP_TO": host_runs("backup", **sending),
        }.items():
            await while_playing(discord, title, work)


if __name__ == "__main__":
    with scratch_folder() as scratch:
        asyncio.run(main(scratch))
