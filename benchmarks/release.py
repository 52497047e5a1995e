"""This checkout beside version 1.0, in one run: the throughput of three commands, and the time to upgrade.
Version 1.0 is taken from git's history."""

import asyncio
import shutil
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median, quantiles

from benchmarks.process import COMMANDS, Host, chance
from benchmarks.seed import PLAYERS, found_campaign, guild_id, seed_release_1
from bot.rules import limits
from bot.store import files
from bot.store.scope import Scope
from tests.released import check_out_release_1
from tests.standin import CHANNEL, ROOT, StandIn

MEASURED = ("/sheet show", "/roll", "/hp damage")
SHEETS, SERVERS, ROUNDS, BATCH = 10_000, 4, 30, 150
GUILDS = [guild_id(number * (SHEETS // len(PLAYERS) // SERVERS)) for number in range(SERVERS)]


class Club(Host):
    """Its players are spread over as many campaigns as a server can have, each in a channel of its own."""

    def command(self, name):
        (path, options), player = COMMANDS[name], chance.choice(PLAYERS)
        channel = CHANNEL + player % limits.CAMPAIGNS
        return self.discord.command(player, path, guild=chance.choice(GUILDS), channel=channel, **options)


def found_clubs(path):
    move = "UPDATE characters SET campaign_id = :campaign WHERE guild_id = ?1 AND owner_id % ?2 = ?3"
    files.prepare(path)
    with closing(files.connect(path)) as connection, connection:
        connection.execute("BEGIN")
        for guild in GUILDS:
            for table in range(limits.CAMPAIGNS):
                found_campaign(Scope(connection, guild), table).run(move, limits.CAMPAIGNS, table)


async def throughput(scratch):
    """Each round times the three bots in a new order, as a shared machine's pace drifts."""
    check_out_release_1(scratch / "release")
    seed_release_1(scratch / "seed.db", SHEETS)
    async with AsyncExitStack() as running:
        hosts = {}
        for name, kind, code in [
            ("1.0", Host, scratch / "release"),
            ("one campaign", Host, ROOT),
            ("25 campaigns", Club, ROOT),
        ]:
            (folder := scratch / name).mkdir()
            path = Path(shutil.copy(scratch / "seed.db", folder / "fatekeeper.db"))
            if kind is Club:
                found_clubs(path)
            discord = await running.enter_async_context(StandIn(GUILDS))
            process = await running.enter_async_context(discord.running(folder, PYTHONPATH=str(code)))
            hosts[name] = kind(discord, process)
        await asyncio.sleep(3)  # discord.py waits 2 s for more servers before it is ready
        for host in hosts.values():
            await host.rate(MEASURED, 500)
        for command in MEASURED:
            rounds = []
            for _ in range(ROUNDS):
                order = chance.sample(list(hosts), len(hosts))
                rounds.append({name: (await hosts[name].rate([command], BATCH))[0] for name in order})
            print(f"{command:12} 1.0: {median(each['1.0'] for each in rounds):.0f} a second", end="")
            for name in ("one campaign", "25 campaigns"):
                low, middle, high = quantiles(each[name] / each["1.0"] for each in rounds)
                print(f"; {name} {middle:.2f}× (quartiles {low:.2f} and {high:.2f})", end="")
            print(flush=True)


async def upgrade(scratch):
    path = scratch / "large.db"
    seed_release_1(path, 100_000)
    megabytes, start = path.stat().st_size / 2**20, time.perf_counter()
    files.prepare(path)
    seconds = time.perf_counter() - start
    (backup,) = scratch.glob("large.db.*.bak")
    start = time.perf_counter()
    files.backup(backup, scratch / "again.bak")
    copying = time.perf_counter() - start
    print(f"100,000 sheets, {megabytes:.0f} MB: {seconds:.1f} s, or {seconds / copying:.1f}× a backup alone")
    with closing(files.connect(path)) as connection:
        connection.execute("INSERT INTO erasures DEFAULT VALUES")
        start = time.perf_counter()
        assert files.overwrite_erased(connection)
        seconds = time.perf_counter() - start
    print(f"Rewriting it after an erasure: {seconds:.1f} s, or {seconds / copying:.1f}× a backup")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (throughput, upgrade)}
    for chosen in sys.argv[1:] or parts:
        print(f"\n{chosen}", flush=True)
        # Beside the checkout, as a temporary folder may be in memory, where a commit costs nothing.
        with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as scratch:
            asyncio.run(parts[chosen](Path(scratch).resolve()))
