"""The players who have marked themselves away."""

from typing import Literal

from bot.store.scope import HERE, Scope

Way = Literal["skip", "gm"]  # their turns are skipped, or played by the GM


def every(scope: Scope) -> dict[int, Way]:
    """By player, what becomes of their turns."""
    return dict(scope.rows(f"SELECT user_id, way FROM absences WHERE {HERE}"))


def mark(scope: Scope, user_id: int, way: Way | None) -> None:
    """Marks a player as away, or with None as back."""
    scope.run(f"DELETE FROM absences WHERE {HERE} AND user_id = ?2", user_id)
    if way:
        scope.run("INSERT INTO absences VALUES (?1, :campaign, ?2, ?3)", user_id, way)
