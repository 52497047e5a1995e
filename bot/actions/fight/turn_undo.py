"""Taking a turn back."""

from bot.actions.core.table import Table
from bot.actions.fight import _past_turns, initiative
from bot.actions.undo.history import Undone, undo
from bot.refusal import Refusal


def turn_back(table: Table) -> Undone:
    """Undoes the latest Next in this channel's fight."""
    table.require_gm("take a turn back")
    if not (entry := _past_turns.latest_move(table, initiative.show(table).fight.id)):
        raise Refusal("No turn has begun in this fight, so there is none to go back from.")
    return undo(table, entry.number)
