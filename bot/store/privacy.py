"""Everything that a server holds about one person."""

import json

from bot.store import characters, ledger
from bot.store.scope import ANYWHERE, Scope

ERASED = "(erased)"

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


def erase(scope: Scope, user_id: int, at: int = 0) -> None:
    """Removes a person from a server. If a count of rolled sets goes with them, the time is kept."""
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
    _erase_written_text(scope, user_id)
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


def _erase_written_text(scope: Scope, user_id: int) -> None:
    """What a GM once wrote into the text fields of others' sheets. Text that still stands on a sheet is that
    sheet's, and stays. Each occurrence is replaced alike, so the ledger still replays."""
    sql = f"""
        SELECT character_id, fields
        FROM entries CROSS JOIN changes ON changes.guild_id = ?1 AND entry = number
        WHERE entries.{ANYWHERE} AND actor_id = ?2 AND undoes IS NULL AND instr(fields, '"story.')
    """
    written: dict[int, set[str]] = {}
    for character_id, fields in scope.rows(sql, user_id):
        texts = {new for path, (_, new) in json.loads(fields).items() if path.startswith("story.") and new}
        written.setdefault(character_id, set()).update(texts)
    for character_id, texts in written.items():
        home = characters.trace(scope, character_id, with_sheet=False).campaign_id
        sheet = characters.trace(scope.at(home), character_id).sheet
        gone = texts - set(sheet.story.values() if sheet else ())
        for entry, change in ledger.history(scope, character_id, ledger.count(scope, character_id)):
            story = {
                path: pair for path, pair in change.items() if path.startswith("story.") and gone & {*pair}
            }
            if story:
                blanked = {
                    path: [ERASED if text in gone else text for text in pair] for path, pair in story.items()
                }
                sql = (
                    "UPDATE changes SET fields = ?4 WHERE guild_id = ?1 AND entry = ?2 AND character_id = ?3"
                )
                scope.run(sql, entry.number, character_id, json.dumps(change | blanked))
