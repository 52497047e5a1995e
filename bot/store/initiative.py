"""Fights and who is in them."""

from typing import NamedTuple

from bot.rules.initiative import Place
from bot.store.characters import IN_PLAY
from bot.store.scope import ANYWHERE, HERE, Scope

_FIGHTS_HERE = "fights.guild_id = ?1 AND fights.campaign_id = :campaign"


class Fight(NamedTuple):
    id: int
    round: int
    turn: int | None
    revision: int


def in_channel(scope: Scope, channel_id: int) -> Fight | None:
    sql = f"SELECT id, round, turn, revision FROM fights WHERE {HERE} AND channel_id = ?2"
    row = scope.row(sql, channel_id)
    return Fight(*row) if row else None


def start(scope: Scope, channel_id: int) -> None:
    scope.run("INSERT INTO fights (guild_id, channel_id, campaign_id) VALUES (?1, ?2, :campaign)", channel_id)


def end(scope: Scope, fight_id: int) -> None:
    scope.run(f"DELETE FROM fights WHERE {HERE} AND id = ?2", fight_id)


def places(scope: Scope, channel_id: int) -> list[Place]:
    sql = f"""
        SELECT character_id, total, bonus, acted FROM fights
        JOIN fighters ON fight_id = fights.id JOIN characters ON characters.id = character_id AND {IN_PLAY}
        WHERE {_FIGHTS_HERE} AND channel_id = ?2
    """
    return [Place(*row) for row in scope.rows(sql, channel_id)]


def join(scope: Scope, fight_id: int, place: Place, roll_id: int) -> None:
    scope.run("INSERT INTO fighters VALUES (?, ?, ?, ?, ?, ?, ?)", fight_id, *place, roll_id)


def leave(scope: Scope, fight_id: int, character_id: int) -> None:
    sql = "DELETE FROM fighters WHERE guild_id = ?1 AND fight_id = ?2 AND character_id = ?3"
    scope.run(sql, fight_id, character_id)


def move(scope: Scope, character_id: int, roll_id: int, total: int) -> bool:
    """Gives the place that a roll won its new total, and says whether there is such a place."""
    where = "WHERE guild_id = ?1 AND character_id = ?2 AND roll_id = ?3"
    if not scope.row(f"SELECT 1 FROM fighters {where}", character_id, roll_id):
        return False
    scope.run(f"UPDATE fighters SET total = ?4 {where}", character_id, roll_id, total)
    return True


def pass_turn(scope: Scope, fight_id: int, round_number: int, character_id: int | None) -> None:
    sql = f"UPDATE fights SET round = ?3, turn = ?4, revision = revision + 1 WHERE {HERE} AND id = ?2"
    scope.run(sql, fight_id, round_number, character_id)
    if character_id:
        set_acted(scope, fight_id, character_id, round_number)


def stalled(scope: Scope) -> list[int]:
    """The channels where it is the turn of someone who is gone, or has retired."""
    sql = f"""
        SELECT channel_id FROM fights WHERE {HERE} AND turn IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM characters WHERE characters.id = turn AND {IN_PLAY})
    """
    return [channel_id for (channel_id,) in scope.rows(sql)]


def campaigns_by_channel(scope: Scope) -> dict[int, int]:
    """Each channel of the server's that has a fight, with the fight's campaign."""
    return dict(scope.rows(f"SELECT channel_id, campaign_id FROM fights WHERE {ANYWHERE}"))


def channel_of(scope: Scope, character_id: int) -> int | None:
    """A channel in whose fight the character has a place."""
    sql = f"""
        SELECT channel_id FROM fighters CROSS JOIN fights ON fight_id = fights.id
        WHERE {_FIGHTS_HERE} AND character_id = ?2 LIMIT 1
    """
    row = scope.row(sql, character_id)
    return int(row[0]) if row else None


def set_acted(scope: Scope, fight_id: int, character_id: int, round_number: int) -> None:
    """Sets the last round in which a fighter's turn came."""
    sql = "UPDATE fighters SET acted = ?4 WHERE guild_id = ?1 AND fight_id = ?2 AND character_id = ?3"
    scope.run(sql, fight_id, character_id, round_number)


def enlisted(scope: Scope, channel_id: int) -> set[int]:
    """The characters who have a place in a channel's fight, deleted ones included."""
    sql = f"""
        SELECT character_id FROM fights JOIN fighters ON fight_id = fights.id
        WHERE {_FIGHTS_HERE} AND channel_id = ?2
    """
    return {character_id for (character_id,) in scope.rows(sql, channel_id)}
