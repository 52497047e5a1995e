"""Seeing and erasing what a server holds about the caller."""

from bot.actions.core.news import CallerErased
from bot.actions.core.table import Table
from bot.language import tr
from bot.refusal import Refusal
from bot.store.erasing import authorship, privacy


def show(table: Table) -> dict[str, int]:
    """Counts what the server holds about the caller, by kind."""
    return privacy.held(table.scope, table.caller.user_id)


def erase(table: Table, asked_by: int) -> None:
    """Erases the caller, if the question was theirs."""
    caller = table.caller
    if asked_by != caller.user_id:
        raise Refusal(tr("That question was for someone else. Use /privacy delete for your own data."))
    found = table.aside("found", lambda apart: authorship.find(apart.scope, caller.user_id, caller.name))
    privacy.erase(table.scope, caller.user_id, caller.at, found)
    table.news.append(CallerErased())
