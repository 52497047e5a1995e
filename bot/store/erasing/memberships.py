"""The servers that the bot is on, and when it was removed from the others."""

from collections.abc import Collection

from bot.store.scope import Scope

REMOVED_DAYS = 30


def known(scope: Scope) -> dict[int, int | None]:
    """Each server that the bot has been on, with the time of its removal."""
    return dict(scope.connection.execute("SELECT guild_id, removed_at FROM memberships"))


def note(scope: Scope, guild_ids: Collection[int], removed_at: int | None = None) -> None:
    """Notes that the bot is on these servers, or with `removed_at`, when they removed it."""
    rows = [(guild_id, removed_at) for guild_id in guild_ids]
    scope.connection.executemany("REPLACE INTO memberships VALUES (?, ?)", rows)


def forget(scope: Scope) -> None:
    """Stops tracking a server that uses the commands without the bot. Discord won't say when it leaves."""
    scope.run("DELETE FROM memberships WHERE guild_id = ?1")
