"""Everything that a server holds about one person."""

from bot.language import tr
from bot.store import upkeep
from bot.store.erasing import authorship, holdings
from bot.store.erasing.holdings import Holding
from bot.store.scope import ANYWHERE, Scope

ERASED = authorship.ERASED

_COUNTS: dict[str, str] = {
    tr("Characters, deleted ones included"): f"count(*) FROM characters WHERE {ANYWHERE} AND owner_id = ?2",
    tr("Changes you made to sheets"): f"count(*) FROM entries WHERE {ANYWHERE} AND actor_id = ?2",
    tr("Recent rolls"): f"count(*) FROM rolls WHERE {ANYWHERE} AND user_id = ?2",
    tr("Macros"): "count(*) FROM macros WHERE guild_id = ?1 AND user_id = ?2",
    tr("Sets of scores rolled"): f"total(sets_rolled) FROM players WHERE {ANYWHERE} AND user_id = ?2",
    tr("Choices waiting for a button"): f"count(*) FROM offers WHERE {ANYWHERE} AND user_id = ?2",
}
_ATTENDED = f"""
    SELECT count(DISTINCT session_id) FROM characters CROSS JOIN attendance ON character_id = id
    WHERE characters.{ANYWHERE} AND owner_id = ?2
"""


def held(scope: Scope, user_id: int) -> dict[str, int]:
    """How much of each kind the server holds about a person, in all its campaigns."""
    always = {what: int(scope.row(f"SELECT {sql}", user_id)[0]) for what, sql in _COUNTS.items()}
    # A group that does not use a feature is not told of it.
    if_any = {tr("Game sessions attended"): scope.row(_ATTENDED, user_id)[0]} | holdings.counts(
        scope, user_id
    )
    return always | {what: count for what, count in if_any.items() if count}


def erase(scope: Scope, user_id: int, at: int = 0, found: authorship.Found | None = None) -> None:
    """Removes a person from a server. If their count of rolled sets goes too, the time `at` is kept.
    `authorship.find` is slow, so a caller may run it beforehand and pass the result as `found`."""
    authorship.erase(scope, found or authorship.find(scope, user_id))
    upkeep.note_erasure(scope)
    sql = f"REPLACE INTO erased_counts SELECT ?1, ?3 FROM players WHERE {ANYWHERE} AND user_id = ?2"
    scope.run(sql, user_id, at)
    holdings.erase(scope, user_id)


def _erase_characters(scope: Scope, user_id: int) -> None:
    """Deletes them with their exchanges, and blanks the entries that changed no other sheet."""
    sql = f"""
        SELECT DISTINCT entry FROM characters CROSS JOIN changes ON character_id = characters.id
        WHERE characters.{ANYWHERE} AND owner_id = ?2
    """
    touched = scope.rows(sql, user_id)
    scope.run(f"DELETE FROM characters WHERE {ANYWHERE} AND owner_id = ?2", user_id)
    sql = f"""
        UPDATE entries SET actor_id = NULL, reason = '' WHERE {ANYWHERE} AND number = ?2
            AND kind NOT IN ('rules', 'turn')
            AND NOT EXISTS (SELECT 1 FROM changes WHERE guild_id = ?1 AND entry = ?2)
    """
    for (number,) in touched:
        scope.run(sql, number)
        scope.run(f"DELETE FROM exchanges WHERE {ANYWHERE} AND entry = ?2", number)


def _blank_entries(scope: Scope, user_id: int) -> None:
    """Entries are blanked, not deleted, so that no number is ever given out twice."""
    scope.run(f"UPDATE entries SET actor_id = NULL, reason = '' WHERE {ANYWHERE} AND actor_id = ?2", user_id)


def _blank_titles(scope: Scope, user_id: int) -> None:
    sql = f"UPDATE game_sessions SET title = '', titled_by = NULL WHERE {ANYWHERE} AND titled_by = ?2"
    scope.run(sql, user_id)


holdings.register(Holding("characters", "owner_id", erase=_erase_characters))
holdings.register(Holding("entries", "actor_id", erase=_blank_entries))
holdings.register(Holding("campaign_gms", counted_as=tr("Campaigns that name you as a GM")))
holdings.register(Holding("game_sessions", "titled_by", tr("Titles of game sessions"), _blank_titles))
holdings.register(Holding("session_notes", counted_as=tr("Notes on game sessions")))
