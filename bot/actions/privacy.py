"""Seeing and erasing what a server holds about the caller."""

from bot.actions.core.news import CallerErased
from bot.actions.core.table import Table
from bot.language import tr
from bot.refusal import Refusal
from bot.store.erasing import authorship, fingerprints, privacy


def show(table: Table) -> dict[str, int]:
    """Counts what the server holds about the caller, by kind."""
    return privacy.held(table.scope, table.caller.user_id)


def find(table: Table) -> authorship.Found:
    """Where the caller's words are in the history of others. This is the slow part of erasing."""
    return authorship.find(table.scope, table.caller.user_id, table.caller.name)


def erase(table: Table, asked_by: int, found: authorship.Found | None = None) -> None:
    """Erases the caller, if the question was theirs."""
    caller = table.caller
    if asked_by != caller.user_id:
        raise Refusal(tr("That question was for someone else. Use /privacy delete for your own data."))
    privacy.erase(table.scope, caller.user_id, caller.at, found or table.aside("found", find))
    fingerprints.note(table.scope, caller.user_id, caller.name)
    table.news.append(CallerErased())
