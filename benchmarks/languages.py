"""What translation costs: this checkout beside the last commit that had none, in one run."""

import asyncio
import compileall
import shutil
import subprocess
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

from benchmarks.process import Host, chance
from benchmarks.release import GUILDS, SHEETS
from benchmarks.seed import seed
from tests.released import check_out
from tests.standin import GM, ROOT, StandIn

MEASURED = ("/sheet show", "autocomplete of a check", "/roll", "/check", "/hp damage", "/attack")
ROUNDS, BATCH = 30, 150
BEFORE = "before"
# The table's language, and that of everyone's Discord.
TABLES = {"English": (None, "en-US"), "Portuguese": ("pt-BR", "pt-BR"), "mixed": ("pt-BR", "en-US")}


def last_commit_without(path):
    adding = ["git", "log", "--diff-filter=A", "--format=%H", "--", path]
    return (
        subprocess.run(adding, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split()[-1] + "^"
    )


async def start(running, scratch, name, code):
    (folder := scratch / name).mkdir()
    shutil.copy(scratch / "seed.db", folder / "fatekeeper.db")
    discord = await running.enter_async_context(StandIn(GUILDS))
    return Host(discord, await running.enter_async_context(discord.running(folder, PYTHONPATH=str(code))))


async def sit_down(host, language, locale):
    host.discord.locale = locale
    for guild in GUILDS:
        if language:
            await host.does(GM, guild, "rules set", language=language)
        await host.start_fight(guild)


def report_memory(moment, hosts):
    base = hosts[BEFORE].megabytes()
    growth = "".join(f"; {name} {hosts[name].megabytes() - base:+.1f} MB" for name in TABLES)
    print(f"{moment:24} before: {base:.1f} MB{growth}")


async def main(scratch):
    """Each round times the four bots in a new order, as a shared machine's pace drifts."""
    check_out(last_commit_without("bot/language/__init__.py"), scratch / "code")
    for code in (scratch / "code", ROOT):  # or the bot that has to compile its code would seem larger
        for package in ("bot", "cogs"):
            compileall.compile_dir(code / package, quiet=1)
    seed(scratch / "seed.db", SHEETS)
    async with AsyncExitStack() as running:
        hosts = {BEFORE: await start(running, scratch, BEFORE, scratch / "code")}
        hosts |= {name: await start(running, scratch, name, ROOT) for name in TABLES}
        await asyncio.sleep(3)  # discord.py waits 2 s for more servers before it is ready
        report_memory("Idle, once started", hosts)
        for name, host in hosts.items():
            await sit_down(host, *TABLES.get(name, TABLES["English"]))
        report_memory("Idle, with four fights", hosts)
        for host in hosts.values():
            await host.rate(MEASURED, 600)
        for command in MEASURED:
            rounds = []
            for _ in range(ROUNDS):
                order = chance.sample(list(hosts), len(hosts))
                rounds.append({name: (await hosts[name].rate([command], BATCH))[0] for name in order})
            print(f"{command:24} before: {median(each[BEFORE] for each in rounds):.0f} a second", end="")
            for name in TABLES:
                low, middle, high = quantiles(each[name] / each[BEFORE] for each in rounds)
                print(f"; {name} {middle:.2f}× ({low:.2f} to {high:.2f})", end="")
            print(flush=True)


if __name__ == "__main__":
    # Beside the checkout, as a temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        asyncio.run(main(Path(folder).resolve()))
