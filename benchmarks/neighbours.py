"""One server sends the costliest input there is, legal or refused, while another rolls dice, and asks for
its recap and its export, which are slow work.

`python -m benchmarks.neighbours award` runs only the cases with that word in their names."""

import asyncio
import itertools
import resource
import time
from contextlib import closing
from pathlib import Path

from benchmarks import long_fight, long_session
from benchmarks.harness import WORDS, scratch_folder, sized, until_ready
from bot.rules.game.game_file import bundled
from bot.rules.sheets.sheet_file import write_sheet
from bot.store import characters, files
from bot.store.scope import Scope
from tests.hostile import densest_game, refused_game_files, refused_sheets
from tests.sheets import LEGACY, at_every_limit
from tests.standin import GM, GUILD, File, StandIn

# Each has `seed(path)`, `cases(discord)`, and the id of a server of its own in `SERVER`.
MORE_CASES = (long_session, long_fight)
QUIET = GUILD + (1 << 22)
PARTY, FIRST_PLAYER = sized(500, 10), 1_000
MEMORY_CAP = 2 * 2**30
LARGEST = at_every_limit(LEGACY, "𝔸")
LARGEST = LARGEST.but(expoints=LARGEST.expoints.but(earned=0))


def seed(path):
    files.prepare(path)
    with closing(files.connect(path)) as connection, connection:
        connection.execute("BEGIN")
        for number in range(PARTY):
            sheet = LARGEST.but(name=f"{number:03}".ljust(64, "𝔸"))
            characters.insert(Scope(connection, GUILD), FIRST_PLAYER + number, sheet)


def cases(discord):
    """By name, each a coroutine function that sends its input and checks that it had the intended effect."""

    def sending(commands, expected):
        async def send():
            answers = await discord.all_of(commands())
            assert all(expected in answer.text for answer in answers), answers[0].text[:300]

        return send

    def one(user, path, expected, **options):
        return sending(lambda: [discord.command(user, path, **options)], expected)

    def from_players(count, path, expected, options):
        return sending(
            lambda: [discord.command(FIRST_PLAYER + n, path, **options(n)) for n in range(count)], expected
        )

    def in_turn(*steps):
        async def send():
            for step in steps:
                await step()

        return send

    async def award():
        picker = await discord.ask(GM, "expoints award", amount=6)
        await discord.all_of([discord.press(GM, picker, "Whole party")])

    async def long_names():
        for batch in range(20):
            names = lambda n, batch=batch: {"character": f"{batch}-{n}".ljust(6_000, "ﷺ")}  # noqa: E731
            await from_players(10, "sheet show", "no character called", names)()

    found = {
        f"game file: {name}": one(GM, "rules import", cause, file=File(data))
        for name, (data, cause) in refused_game_files().items()
    }
    for name, (data, cause) in refused_sheets().items():
        found[f"sheet, ten at once: {name}"] = from_players(
            10, "sheet import", cause, lambda _, data=data: {"file": File(data)}
        )
    exported = File(write_sheet(LARGEST.but(name="Largest")))
    changed_game = File(bundled()["immortal-legacy"].replace("max = [6]", "max = [8]").encode())
    dense = [one(GM, "rules import", "imported", file=File(densest_game(f"dense-{n}"))) for n in range(9)]
    return found | {
        "200 long, distinct names": long_names,
        "an award to 500 sheets at their limits": award,
        "the undo of that award": one(GM, "undo", "Undid"),
        "a new game file for those 500": one(
            GM, "rules import", f"{PARTY} sheets changed", file=changed_game
        ),
        "the undo of that game file": one(GM, "undo", "Undid"),
        "an export of those 500": one(GM, "party export", f"{PARTY} sheets"),
        "100 changes to those sheets at once": from_players(
            min(PARTY, 100), "hp damage", "damage", lambda _: {"amount": "1"}
        ),
        "the largest sheet, exported": one(FIRST_PLAYER, "sheet export", "sheet"),
        "the largest sheet, imported ten at once": from_players(
            10, "sheet import", "imported", lambda _: {"file": exported}
        ),
        "nine of the densest legal game files": in_turn(*dense),
        "a reset that removes them": lambda: reset(discord),
    }


async def reset(discord):
    await discord.all_of([discord.press(GM, await discord.ask(GM, "rules reset"), "Reset")])


async def _slowest(during, ask, pause):
    """The longest wait of someone who pauses and asks again, for as long as the task `during` lasts."""
    waits = []
    while not during.done() or len(waits) < 5:
        began = time.perf_counter()
        await ask()
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(pause)
    return max(waits)


async def _timed(send):
    began = time.perf_counter()
    await send()
    return time.perf_counter() - began


async def measure(discord, send):
    """In seconds: the case's own replies, and the quiet server's slowest roll and slowest recap or export."""
    slow_work = itertools.cycle([("session show", "Session 1"), ("party export", "This table's 1 sheet")])

    async def roll():
        answer = await discord.ask(2, "roll", guild=QUIET, dice="1d20+5")
        assert not answer.private, answer.text

    async def recap_or_export():
        path, expected = next(slow_work)
        answer = await discord.ask(GM, path, guild=QUIET)
        assert expected in answer.text, answer.text

    load = asyncio.create_task(_timed(send))
    return await asyncio.gather(load, _slowest(load, roll, 0.01), _slowest(load, recap_or_export, 0.1))


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


async def main(words):
    with scratch_folder() as folder:
        for seed_server in (seed, *(module.seed for module in MORE_CASES)):
            seed_server(folder / "fatekeeper.db")
        servers = (GUILD, QUIET, *(module.SERVER for module in MORE_CASES))
        async with StandIn(servers) as discord, discord.running(folder) as process:
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            await until_ready()
            await discord.ask(2, "roll-stats", guild=QUIET)
            await discord.ask(GM, "session start", guild=QUIET)
            chosen = {"alone, for two seconds": lambda: asyncio.sleep(2)}
            for found in (cases(discord), *(module.cases(discord) for module in MORE_CASES)):
                chosen |= {t: send for t, send in found.items() if not words or any(w in t for w in words)}
            print(f"{'':48}{'its own':>11}{'a roll':>18}{'slow work':>11}{'memory':>9}")
            alone = None
            for title, send in chosen.items():
                own, roll, slow = await measure(discord, send)
                alone = alone or roll
                waits = f"{own * 1e3:8.0f} ms{roll * 1e3:8.0f} ms{roll / alone:6.1f}×{slow * 1e3:8.0f} ms"
                print(f"{title:48}{waits}{peak_megabytes(process):6.0f} MB", flush=True)


if __name__ == "__main__":
    asyncio.run(main(WORDS))
