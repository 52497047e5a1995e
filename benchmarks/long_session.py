"""A game session of 10,000 turns and a player with a million dice, for `benchmarks.neighbours`.

`python -m benchmarks.long_session` shows how the CPU time of a recap grows with the number of turns."""

import random
import time
from contextlib import closing

from benchmarks.harness import scratch_folder, sized
from bot.actions.core.table import Caller, Table
from bot.actions.group import recaps
from bot.dice import system_faces
from bot.rules.play.rolls import free_roll
from bot.store import characters, files, ledger, rolls, sessions
from bot.store.scope import Scope
from tests.sheets import DEEP, finished
from tests.standin import CHANNEL, GUILD

SERVER = GUILD + (3 << 22)
TURNS = sized((1_000, 4_000, 10_000), (10, 20, 30))  # of game sessions 1, 2 and 3
FIGHTERS, FIRST_PLAYER = 5, 3_000
ROLLS, DICE = sized(1_000, 2), "20#" + "+".join(f"d{30 + k}!" for k in range(45))


def seed(path):
    files.prepare(path)
    with closing(files.connect(path)) as connection, connection:
        connection.execute("BEGIN")
        _seed_sessions(Scope(connection, SERVER))
        _seed_rolls(Scope(connection, SERVER))


def _seed_sessions(scope):
    fighters = [
        characters.insert(scope, FIRST_PLAYER + n, finished(DEEP).but(name=f"Hero {n}"))
        for n in range(FIGHTERS)
    ]
    for fight_id, turns in enumerate(TURNS, 1):
        first = ledger.next_number(scope)
        sessions.start(scope, f"{turns:,} turns", FIRST_PLAYER, 0, first)
        for turn in range(turns):
            entry = ledger.Entry(first + turn, FIRST_PLAYER, 0, "Next turn", "", None, False, None)
            pair = tuple(_turn(fight_id, fighters, each) for each in (turn, turn + 1))
            ledger.add(
                scope, entry._replace(kind="turn", channel_id=CHANNEL), {}, None, {f"turn.{fight_id}": pair}
            )
        sessions.end(scope, 0, first + turns - 1)


def _turn(fight_id, fighters, number):
    round_number, place = divmod(max(0, number - 1), len(fighters))
    where = {"channel_id": CHANNEL, "fight_id": fight_id, "round": round_number + 1}
    return where | {"holder": fighters[place], "acted": round_number + 1, "last_roll": 0}


def _seed_rolls(scope):
    chance = random.Random(0)

    def faces(sides):
        while True:
            yield from chance.choices(range(1, sides + 1), k=50)

    planned, now = free_roll(DICE, None), int(time.time())
    for _ in range(ROLLS):
        roll = planned.thrown(faces)
        rolls.insert(scope, rolls.StoredRoll(0, CHANNEL, FIRST_PLAYER, None, now, False, 0, roll))


def cases(discord):
    """By name, each a coroutine function that sends its input and checks that it had the intended effect."""

    def from_players(count, path, expected, **options):
        async def send():
            commands = [
                discord.command(FIRST_PLAYER + n, path, guild=SERVER, **options) for n in range(count)
            ]
            answers = await discord.all_of(commands)
            assert all(expected in answer.text for answer in answers), answers[0].text[:300]

        return send

    def recap(number, at_once=1):
        return from_players(
            at_once, "session show", f"{TURNS[number - 1] // FIGHTERS:,} rounds", number=number
        )

    return {
        **{f"the recap of {turns:,} turns": recap(number) for number, turns in enumerate(TURNS, 1)},
        f"four recaps of {TURNS[-1]:,} turns at once": recap(len(TURNS), at_once=4),
        "/luck on a million dice": from_players(1, "luck", "throws"),
    }


def _cpu_seconds(table, number):
    began = time.process_time()
    assert recaps.show(table, number).rounds == [TURNS[number - 1] // FIGHTERS]
    return time.process_time() - began


def main():
    with scratch_folder() as folder:
        files.prepare(path := folder / "fatekeeper.db")
        with closing(files.connect(path)) as connection, connection:
            connection.execute("BEGIN")
            _seed_sessions(scope := Scope(connection, SERVER))
            table = Table(scope, Caller(SERVER, CHANNEL, FIRST_PLAYER, "Ada", 0), system_faces)
            least = [min(_cpu_seconds(table, n) for _ in range(2)) for n in range(1, len(TURNS) + 1)]
    for turns, seconds in zip(TURNS, least, strict=True):
        print(f"{turns:6,} turns{seconds * 1e3:8.0f} ms{seconds / least[0]:6.1f}×")


if __name__ == "__main__":
    main()
