"""One server sends the costliest input there is, legal or refused, while another rolls dice.

`python -m benchmarks.neighbours award` runs only the cases with that word in their names."""

import asyncio
import resource
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from bot.rules.game.game_file import bundled
from bot.rules.sheets.sheet_file import write_sheet
from bot.store import characters, files
from bot.store.scope import Scope
from tests.hostile import densest_game, refused_game_files, refused_sheets
from tests.sheets import LEGACY, at_every_limit
from tests.standin import GM, GUILD, File, StandIn

QUIET = GUILD + (1 << 22)
PARTY, FIRST_PLAYER = 500, 1_000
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
        "a new game file for those 500": one(GM, "rules import", "500 sheets changed", file=changed_game),
        "the undo of that game file": one(GM, "undo", "Undid"),
        "an export of those 500": one(GM, "party export", "All 500 sheets"),
        "100 changes to those sheets at once": from_players(
            100, "hp damage", "damage", lambda _: {"amount": "1"}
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


async def slowest_roll(discord, during):
    """The longest wait of a player who rolls again 10 ms after each answer, while `during` lasts."""
    load, waits = asyncio.create_task(during()), []
    while not load.done() or len(waits) < 10:
        answer = await discord.ask(2, "roll", guild=QUIET, dice="1d20+5")
        assert not answer.private, answer.text
        waits.append(answer.acknowledged_after)
        await asyncio.sleep(0.01)
    await load
    return max(waits)


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


async def main(words):
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as name:
        folder = Path(name).resolve()
        seed(folder / "fatekeeper.db")
        async with StandIn((GUILD, QUIET)) as discord, discord.running(folder) as process:
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            await asyncio.sleep(3)  # discord.py waits 2 s for more servers before it is ready
            await discord.ask(2, "roll-stats", guild=QUIET)
            alone = await slowest_roll(discord, lambda: asyncio.sleep(2))
            print(f"{'alone':48}{alone * 1e3:5.0f} ms{peak_megabytes(process):16.0f} MB")
            for title, send in cases(discord).items():
                if not words or any(word in title for word in words):
                    wait = await slowest_roll(discord, send)
                    peak = peak_megabytes(process)
                    print(f"{title:48}{wait * 1e3:5.0f} ms{wait / alone:6.1f}×{peak:9.0f} MB", flush=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
