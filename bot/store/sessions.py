"""Game sessions, with who came and what was noted."""

from typing import NamedTuple

from bot.store.characters import Named
from bot.store.scope import ANYWHERE, HERE, Scope

_SESSIONS = f"""
    SELECT id, number, title, started_at, first_entry, ended_at, last_entry
    FROM game_sessions WHERE {HERE}
"""


class Session(NamedTuple):
    """A game session, and the stretch of the ledger that it covers. An open one has no end yet."""

    id: int
    number: int
    title: str
    started_at: int
    first_entry: int
    ended_at: int | None
    last_entry: int | None


class Note(NamedTuple):
    """A line that someone wrote for a game session's recap."""

    id: int
    user_id: int
    text: str


def _one(scope: Scope, rest: str, *parameters: int) -> Session | None:
    row = scope.row(f"{_SESSIONS} {rest}", *parameters)
    return Session(*row) if row else None


def get(scope: Scope, session_id: int) -> Session | None:
    """A game session of the campaign's, by its id."""
    return _one(scope, "AND id = ?2", session_id)


def numbered(scope: Scope, number: int) -> Session | None:
    """A game session of the campaign's, by the number that people know it by."""
    return _one(scope, "AND number = ?2", number)


def latest(scope: Scope) -> Session | None:
    """The campaign's open game session, or else its last."""
    return _one(scope, "ORDER BY number DESC LIMIT 1")


def start(scope: Scope, title: str, user_id: int, at: int, first_entry: int) -> int:
    """Opens the campaign's next game session, and gives its id."""
    sql = f"""
        INSERT INTO game_sessions (guild_id, title, titled_by, started_at, first_entry, campaign_id, number)
        SELECT ?1, ?2, ?3, ?4, ?5, :campaign, coalesce(max(number), 0) + 1 FROM game_sessions WHERE {HERE}
    """
    return scope.run(sql, title, user_id if title else None, at, first_entry)


def end(scope: Scope, at: int, last_entry: int) -> None:
    """Ends the campaign's open game session, if it has one."""
    sql = f"UPDATE game_sessions SET ended_at = ?2, last_entry = ?3 WHERE {HERE} AND ended_at IS NULL"
    scope.run(sql, at, last_entry)


def set_title(scope: Scope, session_id: int, title: str, user_id: int) -> None:
    """Replaces a game session's title, and notes whose words it is, for erasing."""
    sql = f"UPDATE game_sessions SET title = ?3, titled_by = ?4 WHERE {HERE} AND id = ?2"
    scope.run(sql, session_id, title, user_id if title else None)


def link_award(scope: Scope, session_id: int, entry: int) -> None:
    """Notes in the ledger that an award is for this game session, though it was made after its end."""
    sql = "INSERT INTO table_changes VALUES (?1, ?2, 'session award', 'null', ?3)"
    scope.run(sql, entry, session_id)


def attend(scope: Scope, session_id: int, character_id: int) -> None:
    """Notes that a character came. The same again writes nothing."""
    scope.run("INSERT OR IGNORE INTO attendance VALUES (?2, ?3, ?1)", session_id, character_id)


def remove_attendance(scope: Scope, session_id: int, character_id: int) -> None:
    """Takes a character off the list of those who came, if they are on it."""
    sql = "DELETE FROM attendance WHERE guild_id = ?1 AND session_id = ?2 AND character_id = ?3"
    scope.run(sql, session_id, character_id)


def attending(scope: Scope, session_id: int) -> list[Named]:
    """Who came, by name, even if they have been deleted or have moved since."""
    sql = f"""
        SELECT id, owner_id, name FROM attendance CROSS JOIN characters ON id = character_id
        WHERE attendance.{ANYWHERE} AND session_id = ?2 ORDER BY name_key, id
    """
    return [Named(*row) for row in scope.rows(sql, session_id)]


def add_note(scope: Scope, session_id: int, user_id: int, text: str) -> Note:
    """Adds a line to a game session's notes."""
    sql = "INSERT INTO session_notes (guild_id, session_id, user_id, text) VALUES (?, ?, ?, ?)"
    return Note(scope.run(sql, session_id, user_id, text), user_id, text)


def notes(scope: Scope, session_id: int) -> list[Note]:
    """A game session's notes, oldest first."""
    sql = """
        SELECT id, user_id, text FROM session_notes INDEXED BY session_notes_by_session
        WHERE guild_id = ?1 AND session_id = ?2 ORDER BY id
    """
    return [Note(*row) for row in scope.rows(sql, session_id)]


def remove_note(scope: Scope, note_id: int) -> None:
    """Deletes a note for good."""
    scope.run("DELETE FROM session_notes WHERE guild_id = ?1 AND id = ?2", note_id)
