"""What a language other than English costs."""

import asyncio
from contextlib import AsyncExitStack

from benchmarks.harness import scratch_folder, until_ready
from benchmarks.release import GUILDS, MEASURED, SHEETS, compare, report_memory, start
from benchmarks.seed import seed
from tests.standin import GM

# The table's language, and that of everyone's Discord.
TABLES = {"English": ("en", "en-US"), "German": ("de", "de"), "mixed": ("de", "en-US")}


async def main(scratch):
    seed(scratch / "seed.db", SHEETS)
    async with AsyncExitStack() as running:
        hosts = {name: await start(running, scratch, name) for name in TABLES}
        await until_ready()
        for name, host in hosts.items():
            language, host.discord.locale = TABLES[name]
            for guild in GUILDS:
                await host.does(GM, guild, "rules set", language=language, plain=False)
                await host.start_fight(guild)
        report_memory("Idle, with four fights", hosts)
        await compare(hosts, MEASURED)


if __name__ == "__main__":
    with scratch_folder() as folder:
        asyncio.run(main(folder))
