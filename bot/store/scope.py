"""One campaign's view of an open transaction."""

import sqlite3
from functools import cache
from typing import Any, NamedTuple

MAIN = 0  # the id of the campaign that every server has
# A query on what campaigns own begins its WHERE with one of these.
HERE = "guild_id = ?1 AND campaign_id = :campaign"
ANYWHERE = "guild_id = ?1 /* in any campaign */"


class Scope(NamedTuple):
    """Runs queries for one server and campaign.

    The server's id is always the first parameter, `?1`, and the campaign's is `:campaign`, so a query
    can't be given another's. In a query with bare question marks, `:campaign` comes after them all."""

    connection: sqlite3.Connection
    guild_id: int
    campaign_id: int = MAIN

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        """Runs a query, and gives all its rows. `parameters` are numbered from `?2`."""
        return self.connection.execute(*self._bound(sql, parameters)).fetchall()

    def each(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        """As `rows`, for more than should be in memory at once."""
        return self.connection.execute(*self._bound(sql, parameters))

    def row(self, sql: str, *parameters: object) -> Any:
        """The first row of a query, or None if it has none."""
        rows = self.rows(sql, *parameters)
        return rows[0] if rows else None

    def run(self, sql: str, *parameters: object) -> int:
        """Runs a statement that changes rows. After an INSERT, gives the new row's id."""
        return self.connection.execute(*self._bound(sql, parameters)).lastrowid or 0

    def at(self, campaign_id: int) -> "Scope":
        """The same transaction, for another of the server's campaigns."""
        return Scope(self.connection, self.guild_id, campaign_id)

    def _bound(self, sql: str, parameters: tuple[object, ...]) -> tuple[str, tuple[object, ...]]:
        numbered = _with_campaign_last(sql, len(parameters))
        if numbered is None:
            return sql, (self.guild_id, *parameters)
        return numbered, (self.guild_id, *parameters, self.campaign_id)


@cache
def _with_campaign_last(sql: str, parameters: int) -> str | None:
    """Numbers `:campaign` last. SQLite would give it the next free number, which a later `?2` may want."""
    return sql.replace(":campaign", f"?{parameters + 2}") if ":campaign" in sql else None
