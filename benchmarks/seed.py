"""A database of many servers, each with 50 players whose sheets have ten ledger entries."""

import json
from contextlib import closing

from bot.rules.game.house import Settings
from bot.rules.undo.ledger import difference
from bot.store import campaigns, files, sessions
from bot.store.scope import Scope
from tests.sheets import DEEP, finished
from tests.standin import CHANNEL, GM

PLAYERS = range(2, 52)
ENTRIES_EACH = 10
# So much that a benchmark's damage kills nobody.
SHEET = finished(DEEP).but(
    pools={"HP": finished(DEEP).hp.but(current=10**6, max=10**6, adjustment=10**6 - 30)}
)
# Version 1.0 refuses a sheet with any other.
FIELDS_OF_RELEASE_1 = {
    *("game", "name", "attributes", "pools", "fate", "bonuses_waiting", "expoints", "race", "size"),
    *("size_typed", "skills", "abilities", "items", "story", "portrait", "creation", "imported", "approved"),
}


def guild_id(number):
    return (number + 1) << 22


def seed(path, sheets, other_campaigns=0):
    files.prepare(path)
    with closing(files.connect(path)) as connection, connection:
        _fill(connection, sheets)
        connection.execute("UPDATE entries SET kind = 'amount'")
        for server in range(sheets // len(PLAYERS)):
            for table in range(1, other_campaigns + 1):
                found_campaign(Scope(connection, guild_id(server)), table)


def found_campaign(main, table):
    """In a channel of its own and with a game session open, so that attendance is kept. Table 0 is Main."""
    scope = main.at(campaigns.insert(main, f"Table {table}", Settings(), GM)) if table else main
    campaigns.take_place(scope, CHANNEL + table)
    sessions.start(scope, "", GM, 0, 1)
    return scope


def seed_release_1(path, sheets):
    """The same, as version 1.0 would have left it."""
    with closing(files.connect(path)) as connection, connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(files.migrations()[0])
        connection.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
        connection.execute("PRAGMA user_version = 1")
        _fill(connection, sheets, FIELDS_OF_RELEASE_1)


def _fill(connection, sheets, fields=None):
    made = json.dumps(difference(None, SHEET))
    damaged = json.dumps({"pools.HP": [SHEET.hp.model_dump(exclude_none=True)] * 2})
    texts = {
        player: SHEET.but(name=f"Hero {player}").model_dump_json(include=fields, exclude_none=True)
        for player in PLAYERS
    }
    connection.execute("BEGIN")
    for server in range(sheets // len(PLAYERS)):
        guild, first = guild_id(server), server * len(PLAYERS) + 1
        connection.executemany(
            """INSERT INTO characters (id, guild_id, owner_id, name, name_key, chosen, sheet)
            VALUES (?, ?, ?, ?, ?, 1, ?)""",
            [(first + n, guild, p, f"Hero {p}", f"hero {p}", texts[p]) for n, p in enumerate(PLAYERS)],
        )
        turns = list(enumerate(list(range(len(PLAYERS))) * ENTRIES_EACH, 1))
        connection.executemany(
            """INSERT INTO entries (guild_id, number, actor_id, at, what, reason, building)
            VALUES (?, ?, ?, 0, 'Damage', '', 0)""",
            [(guild, number, PLAYERS[n]) for number, n in turns],
        )
        connection.executemany(
            "INSERT INTO changes (guild_id, entry, character_id, fields) VALUES (?, ?, ?, ?)",
            [(guild, number, first + n, made if number <= len(PLAYERS) else damaged) for number, n in turns],
        )
