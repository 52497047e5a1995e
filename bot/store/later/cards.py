"""Where the public cards are that follow their subjects for good."""

from bot.store.scope import Scope

_OF_SUBJECT = "FROM cards WHERE guild_id = ?1 AND kind = ?2 AND subject = ?3"


def note(scope: Scope, key: tuple[str, int], channel_id: int, message_id: int, at: int) -> None:
    """Notes a subject's newest card in a channel."""
    scope.run("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?)", *key, channel_id, message_id, at)


def of_subject(scope: Scope, key: tuple[str, int]) -> list[tuple[int, int]]:
    """The channel and the message of each of its cards, the newest last."""
    return sorted(scope.rows(f"SELECT channel_id, message_id {_OF_SUBJECT}", *key), key=lambda row: row[1])


def forget(scope: Scope, key: tuple[str, int], message_id: int) -> None:
    """Forgets a card that is out of reach, or shows something else now."""
    scope.run(f"DELETE {_OF_SUBJECT} AND message_id = ?4", *key, message_id)
