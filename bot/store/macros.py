"""Each player's saved rolls."""

from bot.rules.play.rolls import READING
from bot.store.scope import Scope


def of(scope: Scope, user_id: int) -> dict[str, str]:
    """A player's macros on this server: the dice of each, by name."""
    return dict(scope.rows("SELECT name, dice FROM macros WHERE guild_id = ?1 AND user_id = ?2", user_id))


def save(scope: Scope, user_id: int, name: str, dice: str) -> None:
    """Keeps a macro, in place of any of that name, with the version of the notation that it is in."""
    scope.run("INSERT OR REPLACE INTO macros VALUES (?, ?, ?, ?, ?)", user_id, name, dice, READING)


def reading_of(scope: Scope, user_id: int, name: str) -> int:
    """The version of the notation that a macro was saved in."""
    sql = "SELECT reading FROM macros WHERE guild_id = ?1 AND user_id = ?2 AND name = ?3"
    return int(scope.row(sql, user_id, name)[0])


def is_old(scope: Scope, user_id: int, name: str) -> bool:
    """Whether a macro was saved in an earlier version of the notation."""
    return reading_of(scope, user_id, name) < READING


def delete(scope: Scope, user_id: int, name: str) -> None:
    """Removes the macro of exactly this name."""
    scope.run("DELETE FROM macros WHERE guild_id = ?1 AND user_id = ?2 AND name = ?3", user_id, name)
