"""What follows every action that changes something."""

from collections.abc import Callable
from typing import TypeVar

from bot.actions.core.news import CallerErased, of_type
from bot.actions.core.table import Table
from bot.language import tr
from bot.refusal import Refusal
from bot.store import ledger

T = TypeVar("T")
Follower = Callable[[Table], None]

_followers: list[Follower] = []


def follower(follow: Follower) -> Follower:
    """Registers a function that reads `table.news` after each action, and may change more in turn."""
    _followers.append(follow)
    return follow


def perform(table: Table, action: Callable[[Table], T], command: str = "") -> T:
    """Runs an action, and then the followers of its news.

    An act that is not in the ledger is noted, as a bare /undo must not pass over it in silence."""
    rows_before = table.scope.connection.total_changes
    result = action(table)
    if table.scope.connection.total_changes == rows_before:
        return result
    is_erasure = bool(of_type(table.news, CallerErased))
    if table.campaign.archived and not is_erasure:  # which only a button can reach
        raise Refusal(
            tr(
                "{campaign} is archived, so nothing in it changes. Its GMs can use /campaign reopen.",
                campaign=table.campaign.name,
            )
        )
    for follow in _followers:
        follow(table)
    if table.caller.user_id and not (table.entry or is_erasure):  # a timer is nobody
        ledger.note_act(table.scope, table.caller.user_id, command)
    return result
