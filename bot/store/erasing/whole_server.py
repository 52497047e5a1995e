"""What reaches across every table: finding a person's servers, and erasing a server."""

from collections.abc import Collection

from bot.store import ledger, upkeep
from bot.store.scope import Scope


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
    """How many rows the server has in each table that has any. Nothing, if it has been erased."""
    counts = {}
    for table, _ in _tables_with(scope, ["guild_id"]):
        sql = f"SELECT count(*) FROM {table} WHERE guild_id = ?" + " AND what != ''" * (table == "entries")
        (counts[table],) = scope.connection.execute(sql, [scope.guild_id]).fetchone()
    del counts["memberships"]  # a running bot notes its servers again
    return {table: count for table, count in counts.items() if count}


def erase(scope: Scope) -> None:
    """Removes every row of the server's. A blank entry keeps its count, as old Undo buttons have numbers."""
    last = ledger.next_number(scope) - 1
    scope.connection.execute("PRAGMA defer_foreign_keys = ON")  # until the commit, so any order will do
    for table, _ in _tables_with(scope, ["guild_id"]):
        scope.connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [scope.guild_id])
    if last:
        ledger.add(scope, ledger.Entry(last, None, 0, "", "", None, building=False, undoes=None), {})
    upkeep.note_erasure(scope)
