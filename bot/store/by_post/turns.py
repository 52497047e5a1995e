"""When a fight's turn is due, and what has happened in its channel since some moment."""

import json
from collections.abc import Collection, Iterator
from contextlib import closing
from typing import NamedTuple

from bot.store.scope import HERE, Scope


class Handover(NamedTuple):
    """A standing entry in which a turn ended."""

    entry: int
    at: int
    ended: int | None  # the seat whose turn that was
    begun: int | None
    last_roll: int  # the id of the latest roll before it
    was_pressed: bool  # or else the fight moved on by itself


def deadline(scope: Scope, fight_id: int) -> int | None:
    """When the turn that is under way is late, if it has a deadline."""
    row = scope.row(f"SELECT due_at FROM fights WHERE {HERE} AND id = ?2", fight_id)
    return row[0] if row else None


def set_deadline(scope: Scope, fight_id: int, due_at: int | None) -> None:
    """Says when that is."""
    scope.run(f"UPDATE fights SET due_at = ?3 WHERE {HERE} AND id = ?2", fight_id, due_at)


def handovers(scope: Scope, fight_id: int) -> Iterator[Handover]:
    """A fight's, the latest first."""
    sql = f"""
        SELECT number, at, old, new, actor_id IS NOT NULL
        FROM table_changes CROSS JOIN entries ON entries.{HERE} AND number = entry
        WHERE table_changes.guild_id = ?1 AND path = ?2 AND undone_by IS NULL ORDER BY entry DESC
    """
    with closing(scope.each(sql, f"turn.{fight_id}")) as rows:
        for number, at, old, new, was_pressed in rows:
            before, after = json.loads(old), json.loads(new)
            if after.get("is_pass", True):
                yield Handover(number, at, before["holder"], after["holder"], after["last_roll"], was_pressed)


def starter(scope: Scope, fight_id: int) -> int | None:
    """The GM who started a fight, unless they have erased their data."""
    sql = f"""
        SELECT actor_id FROM table_changes CROSS JOIN entries ON entries.{HERE} AND number = entry
        WHERE table_changes.guild_id = ?1 AND path = ?2 AND json_extract(new, '$.is_whole') LIMIT 1
    """
    row = scope.row(sql, f"fight.{fight_id}")
    return row[0] if row else None


def has_acted(
    scope: Scope, channel_id: int, user_id: int, character_ids: Collection[int], after: int
) -> bool:
    """Whether, in a channel since a time, a player has rolled for these characters or they have attacked."""
    sql = f"""
        SELECT character_id FROM rolls INDEXED BY rolls_by_user
        WHERE {HERE} AND channel_id = ?2 AND user_id = ?3 AND at > ?4 AND NOT secret
            AND json_extract(roll, '$.stake') IS NULL
    """
    if any(roller in (None, *character_ids) for (roller,) in scope.rows(sql, channel_id, user_id, after)):
        return True
    sql = f"""
        SELECT actors FROM exchanges WHERE {HERE} AND channel_id = ?2 AND at > ?3
            AND (SELECT undone_by FROM entries WHERE {HERE} AND number = entry) IS NULL
    """
    actors = (each for (listed,) in scope.rows(sql, channel_id, after) for each in listed.split(",") if each)
    return any(int(each) in character_ids for each in actors)


def exchanges_after(scope: Scope, channel_id: int, entry: int, most: int) -> list[int]:
    """The ids of a channel's latest standing exchanges since an entry, the latest first."""
    sql = f"""
        SELECT id FROM exchanges INDEXED BY exchanges_by_entry WHERE {HERE} AND entry > ?3 AND channel_id = ?2
            AND (SELECT undone_by FROM entries WHERE {HERE} AND number = entry) IS NULL
        ORDER BY entry DESC LIMIT ?4
    """
    return [each for (each,) in scope.rows(sql, channel_id, entry, most)]


def rolls_after(scope: Scope, channel_id: int, roll_id: int, most: int) -> list[int]:
    """The ids of a channel's latest public rolls since this one, the latest first."""
    sql = f"""
        SELECT id FROM rolls INDEXED BY rolls_by_user
        WHERE {HERE} AND channel_id = ?2 AND id > ?3 AND NOT secret ORDER BY id DESC LIMIT ?4
    """
    return [each for (each,) in scope.rows(sql, channel_id, roll_id, most)]
