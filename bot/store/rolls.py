"""Rolls, kept so that Fate can act on them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.rules.play.rolls import Roll
from bot.store.scope import HERE, Scope

_ROLLS = f"SELECT id, channel_id, user_id, character_id, at, secret, revision, roll FROM rolls WHERE {HERE}"


class StoredRoll(NamedTuple):
    """A roll, with where, when and by whom it was made."""

    id: int
    channel_id: int
    user_id: int
    character_id: int | None
    at: int
    secret: bool
    revision: int
    roll: Roll


def _record(row: Any) -> StoredRoll | None:
    return (
        StoredRoll._make((*row[:5], bool(row[5]), row[6], Roll.model_validate_json(row[7]))) if row else None
    )


def insert(scope: Scope, record: StoredRoll) -> StoredRoll:
    """Keeps a new roll, and gives it back with its id."""
    sql = """
        INSERT INTO rolls
            (guild_id, channel_id, user_id, character_id, at, secret, revision, roll, campaign_id)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, :campaign)
    """
    return record._replace(id=scope.run(sql, *record[1:-1], record.roll.model_dump_json()))


def revise(scope: Scope, record: StoredRoll) -> StoredRoll:
    """Saves the record under its next revision, which retires the buttons drawn for this one."""
    sql = f"UPDATE rolls SET secret = ?3, revision = ?4, roll = ?5 WHERE {HERE} AND id = ?2"
    scope.run(sql, record.id, record.secret, record.revision + 1, record.roll.model_dump_json())
    return record._replace(revision=record.revision + 1)


def get(scope: Scope, roll_id: int) -> StoredRoll | None:
    """A roll of the campaign's, unless it has been pruned."""
    return _record(scope.row(f"{_ROLLS} AND id = ?2", roll_id))


def latest_by_user(scope: Scope, channel_id: int, user_id: int, viewer_id: int) -> StoredRoll | None:
    """The latest roll that someone made in a channel, of those that the viewer may see."""
    sql = (
        f"{_ROLLS} AND channel_id = ?2 AND user_id = ?3 AND (NOT secret OR ?3 = ?4) ORDER BY id DESC LIMIT 1"
    )
    return _record(scope.row(sql, channel_id, user_id, viewer_id))


def latest_by_character(
    scope: Scope, channel_id: int, character_id: int, viewer_id: int
) -> StoredRoll | None:
    """Others' secret rolls do not count, so that they give no sign of themselves."""
    sql = f"""
        {_ROLLS} AND channel_id = ?2 AND character_id = ?3 AND (NOT secret OR user_id = ?4)
        ORDER BY id DESC LIMIT 1
    """
    return _record(scope.row(sql, channel_id, character_id, viewer_id))


def latest_of_owner(scope: Scope, channel_id: int, owner_id: int) -> StoredRoll | None:
    """The latest that a player can see among their characters' rolls, whoever typed it."""
    sql = f"""
        SELECT max((
            SELECT id FROM rolls INDEXED BY rolls_by_character
            WHERE character_id = characters.id AND channel_id = ?2 AND campaign_id = :campaign
                AND (NOT secret OR user_id = ?3)
            ORDER BY id DESC LIMIT 1
        )) FROM characters WHERE {HERE} AND owner_id = ?3 AND deleted = 0
    """
    (roll_id,) = scope.row(sql, channel_id, owner_id)
    return get(scope, roll_id) if roll_id else None


def any_public_after(scope: Scope, channel_id: int, roll_id: int) -> bool:
    """Whether the channel has seen a later roll."""
    sql = f"""
        SELECT 1 FROM rolls INDEXED BY rolls_by_user
        WHERE {HERE} AND channel_id = ?2 AND id > ?3 AND NOT secret LIMIT 1
    """
    return bool(scope.row(sql, channel_id, roll_id))


def any_announced_after(scope: Scope, channel_id: int, character_id: int, roll_id: int) -> bool:
    """Whether a character has a later roll that is secret, and that the channel saw being made."""
    sql = f"""
        SELECT 1 FROM rolls INDEXED BY rolls_by_character
        WHERE {HERE} AND channel_id = ?2 AND character_id = ?3 AND id > ?4 AND secret
            AND (json_extract(roll, '$.announced') OR json_extract(roll, '$.for_gm')) LIMIT 1
    """
    return bool(scope.row(sql, channel_id, character_id, roll_id))


def last_id(scope: Scope) -> int:
    """No roll made so far has a higher id."""
    return int(scope.connection.execute("SELECT coalesce(max(id), 0) FROM rolls").fetchone()[0])


def secret_around(scope: Scope, record: StoredRoll, seconds: int) -> int:
    """How many rolls its maker made in secret in its channel, from `seconds` before it to as long after."""
    sql = f"""
        SELECT count(*) FROM rolls WHERE {HERE} AND channel_id = ?2 AND user_id = ?3
            AND at BETWEEN ?4 - ?5 AND ?4 + ?5 AND (secret OR json_extract(roll, '$.revealed'))
    """
    return int(scope.row(sql, record.channel_id, record.user_id, record.at, seconds)[0])


def recently_typed(scope: Scope, channel_id: int, user_id: int) -> list[str]:
    """The dice of someone's last few /rolls in a channel, the latest first, to suggest again."""
    sql = f"""
        SELECT json_extract(roll, '$.dice'),
            coalesce(json_extract(roll, '$.check'), json_extract(roll, '$.hp'))
        FROM rolls WHERE {HERE} AND channel_id = ?2 AND user_id = ?3 ORDER BY id DESC LIMIT 30
    """
    return list(dict.fromkeys(dice for dice, check in scope.rows(sql, channel_id, user_id) if not check))


def open_rolls_of(scope: Scope, user_id: int, most: int) -> list[Roll]:
    """The latest that were never secret, among those of a player's characters and those made without one."""
    return list(each_open_roll_of(scope, user_id, most))


def each_open_roll_of(scope: Scope, user_id: int, most: int) -> Iterator[Roll]:
    """As `open_rolls_of`, one at a time: each may hold a thousand dice."""
    sql = f"""
        SELECT roll FROM rolls WHERE {HERE} AND NOT secret
            AND NOT coalesce(json_extract(roll, '$.revealed'), 0)
            AND coalesce((SELECT owner_id FROM characters WHERE id = character_id), user_id) = ?2
        ORDER BY id DESC LIMIT ?3
    """
    # Not `scope.each`: a thread that lets go of the interpreter at every row keeps others from getting it.
    return (Roll.model_validate_json(text) for (text,) in scope.rows(sql, user_id, most))
