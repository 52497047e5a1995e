"""What the engine of actions costs a plain attack: this checkout beside the last commit without it."""

import asyncio
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

from benchmarks.languages import BATCH, ROUNDS, last_commit_without, start
from benchmarks.process import chance
from benchmarks.release import GUILDS, SHEETS
from tests.released import check_out
from tests.standin import GM, ROOT


def seed_with(code, file):
    """By the older code, which could not open a newer database."""
    script = (
        f"from pathlib import Path; from benchmarks.seed import seed; seed(Path({str(file)!r}), {SHEETS})"
    )
    subprocess.run([sys.executable, "-c", script], cwd=code, check=True)


async def main(scratch):
    check_out(last_commit_without("bot/rules/fight/engine.py"), scratch / "code")
    seed_with(scratch / "code", scratch / "seed.db")
    async with AsyncExitStack() as running:
        before = await start(running, scratch, "before", scratch / "code")
        now = await start(running, scratch, "now", ROOT)
        await asyncio.sleep(3)  # discord.py waits 2 s for more servers before it is ready
        for host in (before, now):
            for guild in GUILDS:
                await host.start_fight(guild)
            await host.rate(["/attack"], BATCH)
        rounds = []
        for _ in range(ROUNDS):
            rounds.append(
                {each: (await each.rate(["/attack"], BATCH))[0] for each in chance.sample([before, now], 2)}
            )
            for host in (before, now):  # or a round of the fight would have thousands of attacks
                for guild in GUILDS * 5:
                    await host.does(GM, guild, "initiative next")
    low, middle, high = quantiles(each[now] / each[before] for each in rounds)
    print(f"/attack before: {median(each[before] for each in rounds):.0f} a second", end="")
    print(f"; now {middle:.2f}× ({low:.2f} to {high:.2f})")


if __name__ == "__main__":
    # Beside the checkout, as a temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        asyncio.run(main(Path(folder).resolve()))
