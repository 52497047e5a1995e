"""Each player's saved rolls."""

from bot.rules.play.rolls import READING
from bot.store.scope import Scope


def of(scope: Scope, user_id: int) -> dict[str, str]:
    return dict(scope.rows("SELECT name, dice FROM macros WHERE guild_id = ?1 AND user_id = ?2", user_id))


def save(scope: Scope, user_id: int, name: str, dice: str) -> None:
    scope.run("INSERT OR REPLACE INTO macros VALUES (?, ?, ?, ?, ?)", user_id, name, dice, READING)


def is_old(scope: Scope, user_id: int, name: str) -> bool:
    """Whether a macro was saved in an earlier version of the notation."""
    sql = "SELECT reading FROM macros WHERE guild_id = ?1 AND user_id = ?2 AND name = ?3"
    return bool(scope.row(sql, user_id, name)[0] < READING)


def delete(scope: Scope, user_id: int, name: str) -> None:
    scope.run("DELETE FROM macros WHERE guild_id = ?1 AND user_id = ?2 AND name = ?3", user_id, name)
