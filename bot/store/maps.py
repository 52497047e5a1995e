"""A campaign's maps, which channel has which, and the tokens on them."""

from typing import NamedTuple

from bot.rules.maps.board import Board
from bot.rules.maps.cells import Cell
from bot.rules.value import Value
from bot.store.scope import HERE, Scope

_ON_MAP = "guild_id = ?1 AND map_id = ?2"


class StoredMap(NamedTuple):
    """A map, without its tokens."""

    id: int
    name: str | None
    picture_id: int | None
    board: Board


class Spot(Value):
    """Where a token stands, and how it came there."""

    cell: Cell
    side: int | None = None  # in cells, where a GM has said so
    fight_id: int | None = None  # none for one that was put there outside any fight
    since: int = 0  # the entry that last moved it
    turn: tuple[int, int] = (0, 0)  # the round of that, and the fight's revision
    came_from: Cell | None = None  # if the table saw it there
    walked: int = 0  # cells, in that round
    crossed_a_wall: bool = False  # in that move, as there was no way round


def insert(scope: Scope, board: Board) -> int:
    """Stores a new map, and gives its id."""
    return scope.run("INSERT INTO maps VALUES (NULL, ?1, :campaign, NULL, NULL, ?2)", board.model_dump_json())


def get(scope: Scope, map_id: int) -> StoredMap:
    """A map that a channel or the ledger names."""
    name, picture_id, board = scope.row(
        f"SELECT name, picture_id, board FROM maps WHERE {HERE} AND id = ?2", map_id
    )
    return StoredMap(map_id, name, picture_id, Board.model_validate_json(board))


def save(scope: Scope, stored: StoredMap) -> None:
    """Stores a map as it is now."""
    sql = f"UPDATE maps SET name = ?3, picture_id = ?4, board = ?5 WHERE {HERE} AND id = ?2"
    scope.run(sql, stored.id, stored.name, stored.picture_id, stored.board.model_dump_json())


def named(scope: Scope) -> list[tuple[str, int]]:
    """The name and the id of each map that is kept."""
    return scope.rows(f"SELECT name, id FROM maps WHERE {HERE} AND name IS NOT NULL")


def id_in(scope: Scope, channel_id: int) -> int | None:
    """That of the channel's map, if it has one."""
    row = scope.row(f"SELECT map_id FROM channel_maps WHERE {HERE} AND channel_id = ?2", channel_id)
    return int(row[0]) if row else None


def lay_out(scope: Scope, channel_id: int, map_id: int | None) -> None:
    """Gives a channel this map, or none."""
    scope.run(f"DELETE FROM channel_maps WHERE {HERE} AND channel_id = ?2", channel_id)
    if map_id:
        scope.run("INSERT INTO channel_maps VALUES (?1, :campaign, ?2, ?3)", channel_id, map_id)


def is_laid_out(scope: Scope, map_id: int) -> bool:
    """Whether any channel has this map."""
    return bool(scope.row(f"SELECT 1 FROM channel_maps WHERE {HERE} AND map_id = ?2", map_id))


def spots(scope: Scope, map_id: int, channel_id: int) -> dict[int, Spot]:
    """By character, a channel's tokens on a map."""
    rows = scope.rows(
        f"SELECT character_id, spot FROM tokens WHERE {_ON_MAP} AND channel_id = ?3", map_id, channel_id
    )
    return {character_id: Spot.model_validate_json(spot) for character_id, spot in rows}


def put(scope: Scope, map_id: int, channel_id: int, character_id: int, spot: Spot | None) -> None:
    """Puts a token somewhere, or with None takes it off the map. An erased character gets none."""
    if spot:
        sql = f"REPLACE INTO tokens SELECT ?1, ?2, ?3, id, ?5 FROM characters WHERE {HERE} AND id = ?4"
        scope.run(sql, map_id, channel_id, character_id, spot.model_dump_json(exclude_defaults=True))
    else:
        sql = f"DELETE FROM tokens WHERE {_ON_MAP} AND channel_id = ?3 AND character_id = ?4"
        scope.run(sql, map_id, channel_id, character_id)


def bring_waiting_tokens(scope: Scope, map_id: int, channel_id: int) -> None:
    """Gives a channel the tokens that were set out on this map elsewhere, outside any fight."""
    sql = f"""
        INSERT OR IGNORE INTO tokens SELECT ?1, ?2, ?3, character_id, spot FROM tokens
        WHERE {_ON_MAP} AND json_extract(spot, '$.fight_id') IS NULL
    """
    scope.run(sql, map_id, channel_id)
