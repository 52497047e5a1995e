"""Attacks and spells, kept so that Fate can act on them."""

from typing import Any, NamedTuple

from bot.rules.fight.exchange import Exchange, Role, actor_ids
from bot.rules.play.rolls import Roll
from bot.rules.value import Value
from bot.store.scope import HERE, Scope

_EXCHANGES = f"SELECT id, channel_id, at, entry, revision, undone, content FROM exchanges WHERE {HERE}"


class OtherRoll(Value):
    """The roll that takes its place again if this entry of Fate is undone or, once it is, redone."""

    entry: int
    blow: int
    role: Role
    roll: Roll


class Content(Value):
    """An exchange, and how things stood when it was made."""

    exchange: Exchange
    last_roll: int  # the id of the latest roll before it
    fight_id: int | None = None
    passes: int = 0  # how many turns of that fight had ended
    fighters: tuple[int, ...] = ()  # those of its sides who were in that fight
    other_rolls: tuple[OtherRoll, ...] = ()


class StoredExchange(NamedTuple):
    """An exchange, with its place in the ledger and whether an undo has closed it for good."""

    id: int
    channel_id: int
    at: int
    entry: int
    revision: int
    undone: bool
    content: Content


def _kept(row: Any) -> StoredExchange:
    return StoredExchange._make((*row[:5], bool(row[5]), Content.model_validate_json(row[6])))


def insert(scope: Scope, channel_id: int, at: int, entry: int, content: Content) -> StoredExchange:
    """Keeps a new exchange."""
    sql = "INSERT INTO exchanges VALUES (NULL, ?1, ?2, ?3, ?4, 0, 0, ?5, :campaign, ?6)"
    actors = ",".join(map(str, actor_ids(content.exchange)))
    exchange_id = scope.run(
        sql, channel_id, at, entry, content.model_dump_json(exclude_defaults=True), actors
    )
    return StoredExchange(exchange_id, channel_id, at, entry, 0, False, content)


def revise(scope: Scope, kept: StoredExchange, exchange: Exchange) -> StoredExchange:
    """Saves other rolls under the next revision, which retires the pickers drawn for this one."""
    kept = kept._replace(revision=kept.revision + 1, content=kept.content.but(exchange=exchange))
    sql = f"UPDATE exchanges SET revision = ?3, content = ?4 WHERE {HERE} AND id = ?2"
    scope.run(sql, kept.id, kept.revision, kept.content.model_dump_json(exclude_defaults=True))
    return kept


def get(scope: Scope, exchange_id: int) -> StoredExchange | None:
    """An exchange of the campaign's."""
    row = scope.row(f"{_EXCHANGES} AND id = ?2", exchange_id)
    return _kept(row) if row else None


def of_entry(scope: Scope, entry: int) -> StoredExchange | None:
    """The exchange that an entry made, for as long as it is kept."""
    row = scope.row(f"{_EXCHANGES} AND entry = ?2", entry)
    return _kept(row) if row else None


def latest_of(
    scope: Scope, channel_id: int, owner_id: int, character_id: int | None = None
) -> StoredExchange | None:
    """The channel's latest in which a character took part, or else any character of a player's."""
    sql = f"""
        {_EXCHANGES} AND channel_id = ?2 AND EXISTS (
            SELECT 1 FROM changes CROSS JOIN characters ON characters.id = character_id
            WHERE changes.guild_id = ?1 AND changes.entry = exchanges.entry
                AND coalesce(character_id = ?4, owner_id = ?3)
        ) ORDER BY entry DESC LIMIT 1
    """
    row = scope.row(sql, channel_id, owner_id, character_id)
    return _kept(row) if row else None


def of_owner(scope: Scope, owner_id: int, most: int) -> list[Exchange]:
    """The latest in which a character of a player's took part."""
    sql = f"""
        {_EXCHANGES} AND EXISTS (
            SELECT 1 FROM changes CROSS JOIN characters ON characters.id = character_id
            WHERE changes.guild_id = ?1 AND changes.entry = exchanges.entry AND owner_id = ?2
        ) ORDER BY entry DESC LIMIT ?3
    """
    return [_kept(row).content.exchange for row in scope.rows(sql, owner_id, most)]


def close(scope: Scope, entry: int) -> None:
    """Closes the exchange of an entry, if it has one, for good."""
    scope.run(f"UPDATE exchanges SET undone = 1 WHERE {HERE} AND entry = ?2", entry)
