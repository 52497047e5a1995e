"""What timers cost while they wait, and when many fall due together."""

import asyncio
import sqlite3
import time
from bisect import bisect_left
from contextlib import closing
from statistics import median

import psutil

from benchmarks.harness import scratch_folder, sized, until_ready
from tests.standin import GM, GUILD, StandIn

WAITING, DUE, IDLE_SECONDS = 100_000, 1_000, 30


def change(folder, sql, rows=((),)):
    with closing(sqlite3.connect(folder / "fatekeeper.db")) as connection, connection:
        connection.executemany(sql, rows)


async def idle(discord, folder, seconds):
    async with discord.running(folder) as process:
        await asyncio.sleep(5)
        watched = psutil.Process(process.pid)
        before = sum(watched.cpu_times()[:2])
        await asyncio.sleep(seconds)
        used = 1000 * (sum(watched.cpu_times()[:2]) - before)
        return f"{used:.0f} ms of CPU in {seconds} s, {watched.memory_info().rss / 2**20:.0f} MB"


async def main(folder, waiting, due, idle_seconds):
    quiet, busy = GUILD, [GUILD + (number + 1 << 23) for number in range(due)]
    async with StandIn((quiet, *busy)) as discord:
        async with discord.running(folder):
            for command, options in (
                ("rules set", {"pace": "slow"}),
                ("npc add", {"name": "Wolf", "count": 4}),
                ("initiative start", {"character": "Wolf"}),
                ("initiative next", {}),
            ):
                for guild in busy:
                    assert not (await discord.ask(GM, command, guild=guild, channel=guild, **options)).refused
        print(f"{2 * due:,} timers waiting: {await idle(discord, folder, idle_seconds)}")
        sql = "INSERT INTO timers VALUES (NULL, ?, 0, 1, 'night.0', 'day before', 0, ?, NULL)"
        change(folder, sql, [(number << 22, int(time.time()) + 86_400 + number) for number in range(waiting)])
        print(f"{waiting:,} more: {await idle(discord, folder, idle_seconds)}")

        async with discord.running(folder):
            await until_ready()
            change(folder, "UPDATE timers SET due_at = 0 WHERE kind = 'half time'")
            await discord.ask(GM, "session plan", when="in 3 hours")  # which wakes the dispatcher
            discord.requests.clear()
            began, waits, requests = time.perf_counter(), [], []
            while discord.channel_messages.qsize() < due:
                asked = time.perf_counter()
                await discord.ask(GM, "roll", dice="1d20")
                waits.append(1000 * (time.perf_counter() - asked))
                await asyncio.sleep(0.01)
                requests += [time.perf_counter()] * (len(discord.requests) - len(requests))
    busiest = max(bisect_left(requests, at + 1) - index for index, at in enumerate(requests))
    print(
        f"{due:,} due together: {time.perf_counter() - began:.0f} s, {busiest} requests in the busiest second"
    )
    print(f"a roll meanwhile: {median(waits):.0f} ms, {max(waits):.0f} at worst")


if __name__ == "__main__":
    with scratch_folder() as scratch:
        asyncio.run(main(scratch, *sized((WAITING, DUE, IDLE_SECONDS), (10, 3, 1))))
