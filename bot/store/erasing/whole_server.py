"""What reaches across every table: finding a person's servers, and erasing a server."""

from bot.store import ledger, upkeep
from bot.store.erasing import fingerprints, holdings
from bot.store.scope import ANYWHERE, Scope

_ENTRIES_AT_A_TIME = 2000


def servers_of(scope: Scope, user_id: int) -> list[int]:
    """The servers that hold anything under a person's id. It reads every table."""
    sql = " UNION ".join(
        f"SELECT guild_id FROM {each.table} WHERE {each.column} = ?1" for each in holdings.every(scope)
    )
    return [guild_id for (guild_id,) in scope.connection.execute(sql, [user_id])]


def held(scope: Scope) -> dict[str, int]:
    """How many rows the server has in each table that has any. Nothing, if it has been erased."""
    counts = {}
    for table in holdings.tables_with(scope, "guild_id"):
        sql = f"SELECT count(*) FROM {table} WHERE guild_id = ?" + " AND what != ''" * (table == "entries")
        (counts[table],) = scope.connection.execute(sql, [scope.guild_id]).fetchone()
    del counts["memberships"]  # a running bot notes its servers again
    return {table: count for table, count in counts.items() if count}


def drop_oldest_history(scope: Scope) -> bool:
    """Begins erasing a server that has too long a history to go at once, and says whether to go on so."""
    sql = f"SELECT number FROM entries WHERE {ANYWHERE} ORDER BY number LIMIT 1 OFFSET ?2"
    if first_left := scope.row(sql, _ENTRIES_AT_A_TIME):
        for table in ("changes", "table_changes"):
            scope.run(f"DELETE FROM {table} WHERE guild_id = ?1 AND entry < ?2", *first_left)
        scope.run(f"DELETE FROM entries WHERE {ANYWHERE} AND number < ?2", *first_left)
    return bool(first_left)


def erase(scope: Scope) -> None:
    """Removes every row of the server's. One blank entry stays, with the last number."""
    last = ledger.next_number(scope) - 1
    scope.connection.execute("PRAGMA defer_foreign_keys = ON")  # until the commit, so any order will do
    for table in holdings.tables_with(scope, "guild_id"):
        scope.connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [scope.guild_id])
    if last:
        ledger.add_blank(scope, last)
    upkeep.note_erasure(scope)
    fingerprints.note(scope, fingerprints.WHOLE_SERVER)
