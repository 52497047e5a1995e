"""Seeing and erasing what a server holds about the caller."""

from bot.actions.table import Table
from bot.refusal import Refusal
from bot.store import privacy


def show(table: Table) -> dict[str, int]:
    return privacy.held(table.scope, table.caller.user_id)


def erase(table: Table, asked_by: int) -> None:
    if asked_by != table.caller.user_id:
        raise Refusal("That question was for someone else. Use /privacy delete for your own data.")
    privacy.erase(table.scope, table.caller.user_id, table.caller.at)
    table.caller_erased = True
