"""Who wrote each message that went out under a character's name. Its words are not kept."""

from bot.language import tr
from bot.store.erasing import holdings
from bot.store.scope import Scope


def note(scope: Scope, message_id: int, channel_id: int, user_id: int) -> None:
    """Notes the writer of a post."""
    scope.run("INSERT OR IGNORE INTO posts VALUES (?, ?, ?, ?)", message_id, channel_id, user_id)


def writer_of(scope: Scope, message_id: int) -> int | None:
    """Who wrote a message, if it is a post and they have not erased their data."""
    row = scope.row("SELECT user_id FROM posts WHERE guild_id = ?1 AND message_id = ?2", message_id)
    return int(row[0]) if row else None


def forget(scope: Scope, message_id: int) -> None:
    """Forgets a post that has been deleted."""
    scope.run("DELETE FROM posts WHERE guild_id = ?1 AND message_id = ?2", message_id)


holdings.register(holdings.Holding("posts", counted_as=tr("Posts as a character, without their words")))
