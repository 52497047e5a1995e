"""A campaign's random tables."""

import json
from typing import NamedTuple

from bot.names import fold
from bot.rules.binder.tables import RandomTable
from bot.store.scope import HERE, Scope

KIND = "table"  # of its entries, and the start of a table's place in the ledger


class StoredTable(NamedTuple):
    """A table with its rows, which are still JSON."""

    id: int
    name: str
    hidden: bool
    removed: bool
    content: str

    def read(self) -> RandomTable:
        """Its die and its rows."""
        return RandomTable.model_validate_json(self.content)


class Listed(NamedTuple):
    """A table without its rows."""

    id: int
    name: str
    hidden: bool


def every(scope: Scope) -> list[Listed]:
    """Those that have not been removed, hidden or not."""
    sql = f"SELECT id, name, hidden FROM random_tables WHERE {HERE} AND NOT removed"
    return [Listed(*row) for row in scope.rows(sql)]


def calls(scope: Scope) -> dict[str, list[str]]:
    """By name, the folded names of the tables that each rolls on."""
    sql = f"SELECT name, calls FROM random_tables WHERE {HERE} AND NOT removed AND calls != '[]'"
    return {name: json.loads(called) for name, called in scope.rows(sql)}


def get(scope: Scope, table_id: int) -> StoredTable | None:
    """A table, even if it has been removed."""
    sql = f"SELECT id, name, hidden, removed, content FROM random_tables WHERE {HERE} AND id = ?2"
    row = scope.row(sql, table_id)
    return StoredTable(*row) if row else None


def save(scope: Scope, stored: StoredTable) -> None:
    """Stores a table, new or not."""
    sql = """
        REPLACE INTO random_tables (guild_id, id, name, hidden, removed, content, calls, campaign_id)
        VALUES (?, ?, ?, ?, ?, ?, ?, :campaign)
    """
    scope.run(sql, *stored, json.dumps([*map(fold, stored.read().calls)], ensure_ascii=False))
