"""What the ledger tells of a stretch of play."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.group.recap import Event
from bot.rules.undo.ledger import Difference
from bot.store.ledger import NOT_SECRET
from bot.store.scope import ANYWHERE, Scope

_STRETCH = "entries.guild_id = ?1 AND entries.campaign_id = :campaign AND number BETWEEN ?2 AND ?3"


class Fought(NamedTuple):
    """A fight, as a recap tells of it."""

    channel_id: int
    rounds: int


def events(scope: Scope, first: int, last: int) -> Iterator[Event]:
    """What the entries from `first` to `last` did to HP, Fate and items, oldest first, and then any
    later undos of them. Comings and goings are left out."""
    sql = f"""
        SELECT number, kind, channel_id, undone_by IS NULL, coalesce(undoes, amends) IS NOT NULL,
            character_id, owner_id = 0, fields
        FROM entries CROSS JOIN changes ON changes.guild_id = ?1 AND entry = number
        CROSS JOIN characters ON id = character_id
        WHERE entries.guild_id = ?1 AND number IN (
            SELECT number FROM entries WHERE {_STRETCH}
            UNION SELECT undone_by FROM entries WHERE {_STRETCH} AND undone_by > ?3
        )
            AND {NOT_SECRET} AND NOT instr(fields, '"game":')
            AND (instr(fields, '"pools.HP":') OR instr(fields, '"fate":') OR instr(fields, '"items.'))
        ORDER BY number
    """
    return (Event._make((*row[:-1], json.loads(row[-1]))) for row in scope.each(sql, first, last))


def fights(scope: Scope, first: int, last: int) -> list[Fought]:
    """The fights in which a player's character had a turn, among the entries from `first` to `last`."""
    # Without the plus, SQLite searches the whole stretch of `table_changes` again for each entry.
    sql = f"""
        SELECT json_extract(new, '$.channel_id'), count(DISTINCT json_extract(new, '$.round'))
        FROM entries CROSS JOIN table_changes ON table_changes.guild_id = ?1 AND entry = +number
        LEFT JOIN characters ON id = json_extract(new, '$.holder')
        WHERE {_STRETCH} AND kind IN ('turn', 'round') AND undone_by IS NULL AND json_extract(new, '$.round')
        GROUP BY +path HAVING max(owner_id) > 0 ORDER BY min(number)
    """
    return [Fought(*row) for row in scope.rows(sql, first, last)]


def awarded(scope: Scope, session_id: int, first: int, last: int) -> Iterator[tuple[int, Difference]]:
    """What each standing award of a game session did to each player's character: those among the entries
    from `first` to `last`, but for any that is linked to another game session, and any linked to this one."""
    linked = "table_changes WHERE guild_id = ?1 AND path = 'session award'"
    sql = f"""
        SELECT character_id, fields
        FROM entries CROSS JOIN changes ON changes.guild_id = ?1 AND entry = number
        CROSS JOIN characters ON id = character_id
        WHERE entries.guild_id = ?1 AND undone_by IS NULL AND owner_id > 0 AND number IN (
            SELECT number FROM entries WHERE {_STRETCH} AND kind = 'award'
            EXCEPT SELECT entry FROM {linked}
            UNION SELECT entry FROM {linked} AND json_extract(new, '$') = ?4
        )
    """
    return ((key, json.loads(fields)) for key, fields in scope.each(sql, first, last, session_id))


def name_at(scope: Scope, character_id: int, number: int) -> str:
    """What a character was called at the time of an entry. A foe's name since then may be a secret."""
    sql = f"""
        SELECT coalesce((
            SELECT json_extract(fields, '$.name[0]') AS was FROM changes INDEXED BY changes_by_character
            WHERE character_id = ?2 AND guild_id = ?1 AND entry > ?3 AND was IS NOT NULL
            ORDER BY entry LIMIT 1
        ), name) FROM characters WHERE {ANYWHERE} AND id = ?2
    """
    return str(scope.row(sql, character_id, number)[0])
