"""Telling the table when the party has a player's character in play, and not their new draft."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.actions.core.table import Table
from bot.store import characters
from bot.store.characters import Named


class DraftPassedOver(NamedTuple):
    """News that a command took a player's character in play, though their active one is a draft."""

    draft: str
    in_play: str


def take_party(table: Table, user_ids: Iterable[int] | None = None) -> list[Named]:
    """The party, or these players' members of it, for a command to act on.

    The reply will name each draft that was passed over."""
    members = characters.party(table.scope)
    if user_ids is not None:
        by_player = {member.owner_id: member for member in members}
        members = [by_player[user_id] for user_id in dict.fromkeys(user_ids) if user_id in by_player]
    for member in members:
        active = characters.active_name(table.scope, member.owner_id)
        if active and active != member:
            table.news.append(DraftPassedOver(active.name, member.name))
    return members
