"""A record of erasures that names nobody, from which a restored backup is made to forget the same people.

A fingerprint can't be read back, only matched against the ids and names that a backup still holds."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store import files
from bot.store.erasing import holdings
from bot.store.scope import ANYWHERE, Scope
from bot.store.upkeep import YEAR

WHOLE_SERVER = 0  # in place of a person's id
_LONGEST_NICKNAME = 32


class Fingerprint(NamedTuple):
    """One erasure, as it is recorded."""

    id: int
    at: int
    whom: str
    nickname: str


class Erasure(NamedTuple):
    """One erasure, as it is asked for."""

    guild_id: int
    user_id: int
    nickname: str


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def note(scope: Scope, user_id: int, nickname: str = "") -> None:
    """Records that a person has been erased from the server, or the whole of it."""
    whom = scope.guild_id, user_id
    sql = "INSERT INTO fingerprints VALUES (random(), strftime('%s'), ?, ?)"
    scope.connection.execute(sql, (_digest(*whom), _digest(*whom, nickname)))


def every(scope: Scope) -> set[Fingerprint]:
    """All that the database has."""
    return set(map(Fingerprint._make, scope.connection.execute("SELECT * FROM fingerprints")))


def replace(scope: Scope, fingerprints: Iterable[Fingerprint]) -> None:
    """Makes these the whole record."""
    scope.connection.execute("DELETE FROM fingerprints")
    scope.connection.executemany("INSERT INTO fingerprints VALUES (?, ?, ?, ?)", fingerprints)


def spare_file(database: Path) -> Path:
    """Where a copy of the record lies, which outlasts damage to the database."""
    return Path(f"{database.resolve()}.erased")


def save_spare(database: Path, fingerprints: Collection[Fingerprint]) -> None:
    """Adds to the spare copy, which may also know of a database that was here before."""
    saved, oldest = read_file(spare := spare_file(database)), time.time() - YEAR
    if (wanted := {each for each in saved.union(fingerprints) if each.at >= oldest}) == saved:
        return
    if not saved:  # it may be damaged
        spare.unlink(missing_ok=True)
    with closing(sqlite3.connect(spare)) as connection, connection:
        connection.execute("CREATE TABLE IF NOT EXISTS fingerprints (id, at, whom, nickname)")
        replace(Scope(connection, 0), wanted)


def read_file(path: Path) -> set[Fingerprint]:
    """Those of a database or of its spare copy. None, if it is missing, damaged or too old to have any."""
    try:
        with files.read_only(path) as connection:
            return every(Scope(connection, 0))
    except sqlite3.DatabaseError:
        return set()


def match(scope: Scope, fingerprints: Collection[Fingerprint]) -> Iterator[Erasure]:
    """The erasures among these that the database holds anything for. It reads every table."""
    servers = [
        f"SELECT guild_id, {WHOLE_SERVER} FROM {each}" for each in holdings.tables_with(scope, "guild_id")
    ]
    people = [f"SELECT guild_id, {each.column} FROM {each.table}" for each in holdings.every(scope)]
    held = {_digest(*ids): ids for ids in scope.connection.execute(" UNION ".join(servers + people))}
    for each in sorted(fingerprints, key=lambda fingerprint: fingerprint.at):
        if ids := held.get(each.whom):
            guild_id, user_id = ids
            names = _mentioned(Scope(scope.connection, guild_id))
            nickname = next((name for name in names if _digest(*ids, name) == each.nickname), "")
            yield Erasure(guild_id, user_id, nickname)


def _mentioned(scope: Scope) -> Iterator[str]:
    """Whatever could be a nickname after an @ in a reason."""
    for (reason,) in scope.rows(f"SELECT reason FROM entries WHERE {ANYWHERE} AND instr(reason, '@')"):
        for start in (at + 1 for at, sign in enumerate(reason) if sign == "@"):
            yield from (reason[start : start + length + 1] for length in range(_LONGEST_NICKNAME))
