"""What follows every action that changes something."""

from collections.abc import Callable
from typing import TypeVar

from bot.actions.core.table import Table
from bot.actions.fight import initiative
from bot.refusal import Refusal
from bot.store import initiative as fights
from bot.store import ledger

T = TypeVar("T")


def perform(table: Table, action: Callable[[Table], T], command: str = "") -> T:
    """Runs an action. Then sees to any fight that a character has left or come back to, and notes an act
    that is not in the ledger, which /undo must not pass over in silence."""
    rows_before = table.scope.connection.total_changes
    result = action(table)
    if table.caller_erased:
        for campaign_id in set(fights.campaigns_by_channel(table.scope).values()):
            initiative.carry_on(table.at(campaign_id))
        return result
    if table.scope.connection.total_changes == rows_before:
        return result
    if table.campaign.archived:  # which only a button can reach
        name = table.campaign.name
        raise Refusal(f"{name} is archived, so nothing in it changes. Its GMs can use /campaign reopen.")
    if table.came_or_went:
        initiative.carry_on(table)
    if table.entry and table.setup.fight_id:
        table.stale.add(("fight", table.setup.fight_id))
    if not table.entry:
        ledger.note_act(table.scope, table.caller.user_id, command)
    return result
