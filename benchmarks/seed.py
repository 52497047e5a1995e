"""A database of many servers, each with 50 players whose sheets have ten ledger entries."""

import json
from contextlib import closing

from bot.rules.ledger import difference
from bot.store import files
from tests.sheets import DEEP, finished

PLAYERS = range(2, 52)
ENTRIES_EACH = 10
# So much that a benchmark's damage kills nobody.
SHEET = finished(DEEP).but(
    pools={"HP": finished(DEEP).hp.but(current=10**6, max=10**6, adjustment=10**6 - 30)}
)


def guild_id(number):
    return (number + 1) << 22


def seed(path, sheets):
    files.prepare(path)
    made = json.dumps(difference(None, SHEET))
    damaged = json.dumps({"pools.HP": [SHEET.hp.model_dump()] * 2})
    texts = {player: SHEET.but(name=f"Hero {player}").model_dump_json() for player in PLAYERS}
    with closing(files.connect(path)) as connection, connection:
        connection.execute("BEGIN")
        for server in range(sheets // len(PLAYERS)):
            guild, first = guild_id(server), server * len(PLAYERS) + 1
            connection.executemany(
                "INSERT INTO characters VALUES (?, ?, ?, ?, ?, 0, 1, 0, ?)",
                [(first + n, guild, p, f"Hero {p}", f"hero {p}", texts[p]) for n, p in enumerate(PLAYERS)],
            )
            turns = list(enumerate(list(range(len(PLAYERS))) * ENTRIES_EACH, 1))
            connection.executemany(
                """INSERT INTO entries (guild_id, number, actor_id, at, what, reason, building, kind)
                VALUES (?, ?, ?, 0, 'Damage', '', 0, 'amount')""",
                [(guild, number, PLAYERS[n]) for number, n in turns],
            )
            connection.executemany(
                "INSERT INTO changes VALUES (?, ?, ?, ?, NULL)",
                [
                    (guild, number, first + n, made if number <= len(PLAYERS) else damaged)
                    for number, n in turns
                ],
            )
