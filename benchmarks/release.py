"""This checkout beside the last release, which is taken from git's history; and the time to upgrade."""

import asyncio
import compileall
import shutil
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.harness import run_parts, scratch_folder, sized, spread, until_ready
from benchmarks.process import Host, chance
from benchmarks.seed import PLAYERS, guild_id, seed_release_1
from bot.store import files
from tests.released import LAST_RELEASE, check_out
from tests.standin import GM, ROOT, StandIn

MEASURED = ("/sheet show", "/roll", "/hp damage", "/attack")
SHEETS, ROUNDS, BATCH = sized((10_000, 40, 150), (200, 2, 4))
GUILDS = [guild_id(number * (SHEETS // len(PLAYERS) // 4)) for number in range(4)]


async def start(running, scratch, name, code=ROOT):
    """A bot on a copy of the scratch folder's seed.db."""
    for package in ("bot", "cogs"):  # or the bot that has to compile its code would seem larger
        compileall.compile_dir(code / package, quiet=1)
    (folder := scratch / name).mkdir()
    shutil.copy(scratch / "seed.db", folder / "fatekeeper.db")
    if code == ROOT:  # or its memory would be that of a bot that has just upgraded
        files.prepare(folder / "fatekeeper.db")
    discord = await running.enter_async_context(StandIn(GUILDS))
    return Host(discord, await running.enter_async_context(discord.running(folder, PYTHONPATH=str(code))))


def report_memory(moment, hosts):
    (first, least), *others = ((name, host.megabytes()) for name, host in hosts.items())
    print(
        f"{moment:24}{first} {least:.1f} MB",
        *(f"{name} {size / least:.2f}×" for name, size in others),
        sep="; ",
    )


async def compare(hosts, commands):
    """Each against the first. Every round has a new order, as a shared machine's pace drifts."""
    first, *others = hosts
    for host in hosts.values():
        await host.rate(commands, 4 * BATCH)
    for command in commands:
        rounds = []
        for _ in range(ROUNDS):
            order = chance.sample(list(hosts), len(hosts))
            rounds.append({name: (await hosts[name].rate([command], BATCH))[0] for name in order})
            if command == "/attack":
                await asyncio.gather(*map(next_round, hosts.values()))
        ratios = (f"{name} {spread(each[name] / each[first] for each in rounds)}" for name in others)
        rate = median(each[first] for each in rounds)
        print(f"{command:24}{first} {rate:.0f} a second", *ratios, sep="; ", flush=True)


async def next_round(host):
    """Or a round of the fight would have thousands of attacks."""
    for guild in GUILDS * 5:
        await host.does(GM, guild, "initiative next")


async def throughput():
    with scratch_folder() as scratch:
        check_out(LAST_RELEASE, code := scratch / "code")
        # By the older code, which could not open a newer database.
        script = f"import pathlib, benchmarks.seed as b; b.seed(pathlib.Path('../seed.db'), {SHEETS})"
        subprocess.run([sys.executable, "-c", script], cwd=code, check=True)
        async with AsyncExitStack() as running:
            hosts = {LAST_RELEASE: await start(running, scratch, "before", code)}
            hosts["now"] = await start(running, scratch, "now")
            await until_ready()
            report_memory("Idle, once started", hosts)
            for host in hosts.values():
                for guild in GUILDS:
                    await host.start_fight(guild)
            report_memory("Idle, with four fights", hosts)
            await compare(hosts, MEASURED)


async def upgrade():
    with scratch_folder() as scratch:
        seed_release_1(path := scratch / "large.db", sheets := 10 * SHEETS)
        megabytes, began = path.stat().st_size / 2**20, time.perf_counter()
        files.prepare(path)
        seconds = time.perf_counter() - began
        (backup,) = scratch.glob("large.db.*.bak")
        began = time.perf_counter()
        files.backup(backup, scratch / "again.bak")
        times = seconds / (time.perf_counter() - began)
    print(f"{sheets:,} sheets of version 1.0, {megabytes:.0f} MB: {seconds:.1f} s, or {times:.1f}× a backup")


if __name__ == "__main__":
    run_parts(throughput, upgrade)
