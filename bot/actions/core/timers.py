"""Having something done later, for whichever topic. `ui/frame/later.py` has what happens then."""

from typing import NamedTuple

from bot.actions.core.table import Table
from bot.store.later import timers


class TimerSet(NamedTuple):
    """News that something is due in a channel, where the bot will have to post by itself."""

    channel_id: int


def set_timer(table: Table, holder: str, channel_id: int, kind: str, subject: int, due_at: int) -> None:
    """Sets a timer for a holder, such as `fight.12`. Its kind's handler is given `subject`."""
    timers.add(table.scope, holder, channel_id, kind, subject, due_at)
    table.news.append(TimerSet(channel_id))


def cancel_timers(table: Table, holder: str) -> None:
    """Drops all of a holder's timers."""
    timers.cancel(table.scope, holder)
