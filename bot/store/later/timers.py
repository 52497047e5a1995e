"""What is due, and when.

A timer is taken in hand before it is fired, and deleted after. One whose process died in between is taken
again, for as long as Discord would know its message for a repeat."""

import json
from typing import NamedTuple

from bot.store.scope import ANYWHERE, Scope

RETRY_SECONDS = 30
_REPEAT_SECONDS = 150
_TIMER = "id, guild_id, campaign_id, channel_id, kind, subject, due_at, taken_at"


class Timer(NamedTuple):
    """Something to be done in a channel."""

    id: int
    guild_id: int
    campaign_id: int
    channel_id: int
    kind: str
    subject: int
    due_at: int
    taken_at: int | None  # when it was first taken, if this is a repeat


class Shards(NamedTuple):
    """The servers that one process answers for."""

    ids: list[int]
    total: int


def add(scope: Scope, holder: str, channel_id: int, kind: str, subject: int, due_at: int) -> None:
    """Sets a timer."""
    sql = """
        INSERT INTO timers (guild_id, holder, channel_id, kind, subject, due_at, campaign_id)
        VALUES (?, ?, ?, ?, ?, ?, :campaign)
    """
    scope.run(sql, holder, channel_id, kind, subject, due_at)


def cancel(scope: Scope, holder: str) -> None:
    """Drops a holder's timers."""
    scope.run(f"DELETE FROM timers WHERE {ANYWHERE} AND holder = ?2", holder)


def earliest(scope: Scope, shards: Shards, most: int) -> list[Timer]:
    """The next to fall due, on any of these shards' servers."""
    sql = f"""
        SELECT {_TIMER} FROM timers INDEXED BY timers_by_time
        WHERE (guild_id >> 22) % ? IN (SELECT value FROM json_each(?)) ORDER BY due_at LIMIT ?
    """
    return [
        Timer(*row) for row in scope.connection.execute(sql, (shards.total, json.dumps(shards.ids), most))
    ]


def take(scope: Scope, timer_id: int, now: int) -> Timer | None:
    """The timer, unless it has been cancelled, another process has it, or it is too late to repeat it."""
    row = scope.row(
        f"SELECT {_TIMER} FROM timers WHERE {ANYWHERE} AND id = ?2 AND due_at <= ?3", timer_id, now
    )
    if not row:
        return None
    timer = Timer(*row)
    if timer.taken_at and now - timer.taken_at > _REPEAT_SECONDS:
        finish(scope, timer_id)
        return None
    sql = f"UPDATE timers SET holder = NULL, due_at = ?3, taken_at = ?4 WHERE {ANYWHERE} AND id = ?2"
    scope.run(sql, timer_id, now + RETRY_SECONDS, timer.taken_at or now)
    return timer


def finish(scope: Scope, timer_id: int) -> None:
    """Deletes a timer that has fired."""
    scope.run(f"DELETE FROM timers WHERE {ANYWHERE} AND id = ?2", timer_id)
