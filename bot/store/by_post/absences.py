"""The players who have marked themselves away from a fight."""

from typing import Literal

from bot.store.scope import Scope

Way = Literal["skip", "gm"]  # their turns are skipped, or played by the GM


def every(scope: Scope, fight_id: int) -> dict[int, Way]:
    """By player, what becomes of their turns."""
    return dict(
        scope.rows("SELECT user_id, way FROM absences WHERE guild_id = ?1 AND fight_id = ?2", fight_id)
    )


def mark(scope: Scope, fight_id: int, user_id: int, way: Way | None) -> None:
    """Marks a player as away, or with None as back."""
    scope.run(
        "DELETE FROM absences WHERE guild_id = ?1 AND fight_id = ?2 AND user_id = ?3", fight_id, user_id
    )
    if way:
        scope.run("INSERT INTO absences VALUES (?, ?, ?, ?)", fight_id, user_id, way)
