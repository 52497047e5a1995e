"""The servers that the bot is on, and since when it is not."""

from collections.abc import Collection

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
