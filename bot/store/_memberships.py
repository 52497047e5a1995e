"""The servers that the bot is on, and erasing one that has removed it."""

from collections.abc import Collection

from bot.store import upkeep
from bot.store.scope import Scope

REMOVED_DAYS = 30


def known(scope: Scope) -> dict[int, int | None]:
    """Each server that the bot has been on, with the time of its removal."""
    return dict(scope.connection.execute("SELECT guild_id, removed_at FROM memberships"))


def note(scope: Scope, guild_ids: Collection[int], removed_at: int | None = None) -> None:
    """Notes that the bot is on these servers, or since when it is not."""
    rows = [(guild_id, removed_at) for guild_id in guild_ids]
    scope.connection.executemany("REPLACE INTO memberships VALUES (?, ?)", rows)


def forget(scope: Scope) -> None:
    """For a server that plays on with the commands alone, whose going will never be heard of."""
    scope.run("DELETE FROM memberships WHERE guild_id = ?1")


def _tables_with(scope: Scope, columns: Collection[str]) -> list[tuple[str, str]]:
    """From the schema itself, so that no later table is missed."""
    sql = (
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'"
    )
    return [(table, column) for table, column in scope.connection.execute(sql) if column in columns]


def servers_of(scope: Scope, user_id: int) -> list[int]:
    """The servers that hold anything under a person's id. It reads every table."""
    columns = _tables_with(scope, ("user_id", "owner_id", "actor_id", "titled_by"))
    sql = " UNION ".join(f"SELECT guild_id FROM {table} WHERE {column} = ?1" for table, column in columns)
    return [guild_id for (guild_id,) in scope.connection.execute(sql, [user_id])]


def held(scope: Scope) -> dict[str, int]:
    """How many rows the server has in each table that has any."""
    counts = {
        table: scope.connection.execute(
            f"SELECT count(*) FROM {table} WHERE guild_id = ?", [scope.guild_id]
        ).fetchone()[0]
        for table, _ in _tables_with(scope, ["guild_id"])
    }
    return {table: count for table, count in counts.items() if count}


def erase_server(scope: Scope) -> None:
    """Removes every row of the server's."""
    scope.connection.execute("PRAGMA defer_foreign_keys = ON")  # until the commit, so any order will do
    for table, _ in _tables_with(scope, ["guild_id"]):
        scope.connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [scope.guild_id])
    upkeep.note_erasure(scope)
