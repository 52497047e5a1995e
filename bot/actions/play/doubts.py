"""Why the dice that a typed /fate spend has found may not be those that its player means."""

from typing import NamedTuple

from bot.actions.core.characters import Character, Who, find, find_acting, find_active, prefer_fighter
from bot.actions.core.table import Table
from bot.store import characters, rolls

_STALE_SECONDS = 60 * 60


class Doubts(NamedTuple):
    """Any one of these is reason to ask before a point is spent."""

    is_old: bool = False
    has_secret_since: bool = False
    is_anothers: bool = False  # than the character's whom the caller is playing


NO_DOUBTS = Doubts()


def names_nobody_else(table: Table, who: Who) -> bool:
    """Whether a command is about the caller, and leaves open which of their characters."""
    return who.name is None and who.player in (None, table.caller.user_id)


def is_stale(table: Table, made_at: int) -> bool:
    """Whether dice are so old that their player may have forgotten them."""
    return table.caller.at - made_at > _STALE_SECONDS


def has_secret_after(table: Table, who: Who, roll_id: int) -> bool:
    """Whether the table has seen a later roll being made in secret, for a character that the command could
    mean. One that a GM made unseen does not count, so that it gives no sign of itself."""
    if names_nobody_else(table, who):
        ids = [named.id for named in characters.names_of(table.scope, table.caller.user_id)]
    elif who.name or find_active(table, who.player):
        ids = [find(table, prefer_fighter(table, who)).id]
    else:
        ids = []
    return any(rolls.any_announced_after(table.scope, table.caller.channel_id, each, roll_id) for each in ids)


def find_doubts(table: Table, who: Who, owner: Character | None, made_at: int, roll_id: int) -> Doubts:
    """The doubts about a character's dice. `roll_id` is theirs, or that of the last roll before them."""
    acting = find_acting(table)
    is_the_acting_ones = bool(owner and acting and owner.id == acting.id)
    return Doubts(
        is_old=is_stale(table, made_at),
        has_secret_since=has_secret_after(table, who, roll_id),
        is_anothers=names_nobody_else(table, who) and not is_the_acting_ones,
    )
