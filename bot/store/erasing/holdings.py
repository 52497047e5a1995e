"""The rows that are a person's own, in whichever table.

A table with a `user_id` needs no word here: its rows go with that person. For any other column that holds a
person's id, or to be counted in /privacy show, a topic calls `register` in its own module."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.store.scope import ANYWHERE, Scope

_USUAL_COLUMN = "user_id"


class Holding(NamedTuple):
    """The rows of a table that have a person's id in `column`."""

    table: str
    column: str = _USUAL_COLUMN
    counted_as: str = ""  # its line in /privacy show, for a person who has any
    erase: Callable[[Scope, int], None] | None = None  # given the id, in place of deleting the rows


_registered: dict[tuple[str, str], Holding] = {}


def register(holding: Holding) -> None:
    """Has these rows found, counted and erased with their person."""
    _registered[holding.table, holding.column] = holding


def tables_with(scope: Scope, column: str) -> Collection[str]:
    """The tables that have this column, from the schema itself, so that no later one is missed."""
    sql = """
        SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND c.name = ?
    """
    return [table for (table,) in scope.connection.execute(sql, [column])]


def every(scope: Scope) -> list[Holding]:
    """Those that topics have registered, and one for each other table with a `user_id`."""
    usual = {(table, _USUAL_COLUMN): Holding(table) for table in tables_with(scope, _USUAL_COLUMN)}
    return list((usual | _registered).values())


def counts(scope: Scope, user_id: int) -> dict[str, int]:
    """How many rows a person has in each holding that is counted, by its line."""
    return {
        each.counted_as: scope.row(f"SELECT count(*) {_rows_of(each)}", user_id)[0]
        for each in _registered.values()
        if each.counted_as
    }


def erase(scope: Scope, user_id: int) -> None:
    """Takes a person out of every holding on the server."""
    # The ledger goes last, as it tells the others what the person has changed.
    for each in sorted(every(scope), key=lambda holding: holding.table == "entries"):
        if each.erase:
            each.erase(scope, user_id)
        else:
            scope.run(f"DELETE {_rows_of(each)}", user_id)


def _rows_of(holding: Holding) -> str:
    return f"FROM {holding.table} WHERE {ANYWHERE} AND {holding.column} = ?2"
