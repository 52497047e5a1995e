"""Characters that pass from one player to another."""

from bot.store import characters
from bot.store.scope import HERE, Scope


def hand_over(scope: Scope, character_id: int, owner_id: int) -> None:
    """Gives a character to this owner, as their latest choice."""
    scope.run(f"UPDATE characters SET owner_id = ?3 WHERE {HERE} AND id = ?2", character_id, owner_id)
    characters.choose(scope, owner_id, character_id)


def note_giver(scope: Scope, entry: int, owner_id: int) -> None:
    """Remembers whose the character was before this entry."""
    scope.run("INSERT INTO gifts VALUES (?, ?, ?)", entry, owner_id)


def giver(scope: Scope, entry: int) -> int | None:
    """Whose the character was before this entry, unless they have been erased."""
    row = scope.row("SELECT user_id FROM gifts WHERE guild_id = ?1 AND entry = ?2", entry)
    return row[0] if row else None
