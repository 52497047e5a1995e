"""At a slow table: the deadline of a turn with its two timers, and the reminder of a check."""

from bot.actions.core.table import Table
from bot.actions.core.timers import cancel_timers, set_timer
from bot.store.by_post import turns

HALF_TIME, TIME_UP = "half time", "time up"  # kinds of timer, whose subject is the deadline
ASKED_LONG_AGO = "asked long ago"  # and one whose subject is a call for a check
_HOUR = 3_600


def start(table: Table, channel_id: int, fight_id: int, *, is_anyone_up: bool) -> None:
    """Gives the turn that begins now its time, in place of the last."""
    stop(table, fight_id)
    if is_anyone_up:
        now, length = table.caller.at, table.settings.hours_a_turn * _HOUR
        turns.set_deadline(table.scope, fight_id, now + length)
        for kind, due_at in ((HALF_TIME, now + length // 2), (TIME_UP, now + length)):
            set_timer(table, f"fight.{fight_id}", channel_id, kind, now + length, due_at)


def stop(table: Table, fight_id: int) -> None:
    """Leaves a fight with no deadline."""
    cancel_timers(table, f"fight.{fight_id}")
    turns.set_deadline(table.scope, fight_id, None)


def remind_of_check(table: Table, ask_id: int) -> None:
    """At a slow table, has those who are yet to roll reminded after half the time of a turn."""
    if table.settings.is_slow:
        due_at = table.caller.at + table.settings.hours_a_turn * _HOUR // 2
        set_timer(table, f"ask.{ask_id}", table.caller.channel_id, ASKED_LONG_AGO, ask_id, due_at)
