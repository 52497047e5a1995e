"""Everything that a server holds about one person."""

from bot.store import upkeep
from bot.store.erasing import authorship
from bot.store.scope import ANYWHERE, Scope

ERASED = authorship.ERASED

_COUNTS = {
    "Characters, deleted ones included": f"count(*) FROM characters WHERE {ANYWHERE} AND owner_id = ?2",
    "Changes you made to sheets": f"count(*) FROM entries WHERE {ANYWHERE} AND actor_id = ?2",
    "Recent rolls": f"count(*) FROM rolls WHERE {ANYWHERE} AND user_id = ?2",
    "Macros": "count(*) FROM macros WHERE guild_id = ?1 AND user_id = ?2",
    "Sets of scores rolled": f"total(sets_rolled) FROM players WHERE {ANYWHERE} AND user_id = ?2",
    "Choices waiting for a button": f"count(*) FROM offers WHERE {ANYWHERE} AND user_id = ?2",
}
# A group that does not use these is not told of them.
_COUNTS_IF_ANY = {
    "Campaigns that name you as a GM": f"count(*) FROM campaign_gms WHERE {ANYWHERE} AND user_id = ?2",
    "Game sessions attended": f"""
        count(DISTINCT session_id) FROM characters CROSS JOIN attendance ON character_id = id
        WHERE characters.{ANYWHERE} AND owner_id = ?2
    """,
    "Titles of game sessions": f"count(*) FROM game_sessions WHERE {ANYWHERE} AND titled_by = ?2",
    "Notes on game sessions": "count(*) FROM session_notes WHERE guild_id = ?1 AND user_id = ?2",
}


def held(scope: Scope, user_id: int) -> dict[str, int]:
    """How much of each kind the server holds about a person, in all its campaigns."""
    counts = {
        what: int(scope.row(f"SELECT {sql}", user_id)[0]) for what, sql in (_COUNTS | _COUNTS_IF_ANY).items()
    }
    return {what: count for what, count in counts.items() if count or what in _COUNTS}


def erase(scope: Scope, user_id: int, at: int = 0, found: authorship.Found | None = None) -> None:
    """Removes a person from a server. If a count of rolled sets goes with them, the time is kept. Their
    `found` may have been found beforehand, as that is slow."""
    authorship.erase(scope, found or authorship.find(scope, user_id))
    upkeep.note_erasure(scope)
    sql = f"REPLACE INTO erased_counts SELECT ?1, ?3 FROM players WHERE {ANYWHERE} AND user_id = ?2"
    scope.run(sql, user_id, at)
    sql = f"""
        SELECT DISTINCT entry FROM characters CROSS JOIN changes ON character_id = characters.id
        WHERE characters.{ANYWHERE} AND owner_id = ?2
    """
    touched = scope.rows(sql, user_id)
    scope.run(f"DELETE FROM characters WHERE {ANYWHERE} AND owner_id = ?2", user_id)
    for table in ("rolls", "macros", "players", "offers", "latest_acts", "campaign_gms", "session_notes"):
        scope.run(f"DELETE FROM {table} WHERE {ANYWHERE} AND user_id = ?2", user_id)
    sql = f"UPDATE game_sessions SET title = '', titled_by = NULL WHERE {ANYWHERE} AND titled_by = ?2"
    scope.run(sql, user_id)
    # Entries are blanked, not deleted, so that no number is ever given out twice.
    scope.run(f"UPDATE entries SET actor_id = NULL, reason = '' WHERE {ANYWHERE} AND actor_id = ?2", user_id)
    sql = f"""
        UPDATE entries SET actor_id = NULL, reason = '' WHERE {ANYWHERE} AND number = ?2
            AND kind NOT IN ('rules', 'turn')
            AND NOT EXISTS (SELECT 1 FROM changes WHERE guild_id = ?1 AND entry = ?2)
    """
    for (number,) in touched:
        scope.run(sql, number)
        scope.run(f"DELETE FROM exchanges WHERE {ANYWHERE} AND entry = ?2", number)
