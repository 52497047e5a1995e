"""A campaign's clocks."""

from typing import NamedTuple

from bot.store.scope import HERE, Scope

KIND = "clock"  # of its entries, and the start of a clock's place in the ledger
_CLOCK = "id, name, size, filled, hidden, removed"


class Clock(NamedTuple):
    """Something that comes nearer, a segment at a time."""

    id: int
    name: str
    size: int
    filled: int = 0
    hidden: bool = False
    removed: bool = False


def every(scope: Scope) -> list[Clock]:
    """Those that have not been removed, hidden or not, oldest first."""
    sql = f"SELECT {_CLOCK} FROM clocks WHERE {HERE} AND NOT removed ORDER BY rowid"
    return [Clock(*row) for row in scope.rows(sql)]


def get(scope: Scope, clock_id: int) -> Clock | None:
    """A clock, even if it has been removed."""
    row = scope.row(f"SELECT {_CLOCK} FROM clocks WHERE {HERE} AND id = ?2", clock_id)
    return Clock(*row) if row else None


def save(scope: Scope, clock: Clock) -> None:
    """Stores a clock, new or not."""
    sql = f"""
        INSERT INTO clocks (guild_id, {_CLOCK}, campaign_id) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, :campaign)
        ON CONFLICT DO UPDATE SET size = ?4, filled = ?5, hidden = ?6, removed = ?7
    """
    scope.run(sql, *clock)
