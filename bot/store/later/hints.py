"""Which permissions each channel has been told that the bot lacks."""

from bot.store.scope import Scope


def is_new(scope: Scope, channel_id: int, permissions: int) -> bool:
    """Notes that a channel is told of these, and says whether that is for the first time."""
    before = scope.connection.total_changes
    scope.run("INSERT OR IGNORE INTO hints VALUES (?, ?, ?)", channel_id, permissions)
    return scope.connection.total_changes > before
