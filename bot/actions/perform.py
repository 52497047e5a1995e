"""What follows every action that changes something."""

from collections.abc import Callable
from typing import TypeVar

from bot.actions import initiative
from bot.actions.table import Table
from bot.store import ledger

T = TypeVar("T")


def perform(table: Table, action: Callable[[Table], T], command: str = "") -> T:
    """Runs an action. Then sees to any fight that a character has left or come back to, and notes an act
    that is not in the ledger, which /undo must not pass over in silence."""
    rows_before = table.scope.connection.total_changes
    result = action(table)
    if table.came_or_went or table.caller_erased:
        initiative.carry_on(table)
    if not (table.entry or table.caller_erased) and table.scope.connection.total_changes != rows_before:
        ledger.note_act(table.scope, table.caller.user_id, command)
    return result
