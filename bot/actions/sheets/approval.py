"""Who and what waits for a GM, and turning a character down."""

from typing import NamedTuple

from bot.actions.core.changes import Change, EntryNote, save
from bot.actions.core.characters import Character, Who, find, is_waiting, load_characters, load_page
from bot.actions.core.pages import page_of
from bot.actions.core.table import Table
from bot.actions.sheets import expoints
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.sheets import creation
from bot.rules.sheets.expoints import Order
from bot.store import characters

_DECLINED = storable("Declined")
_PAGE = 5


class Price(NamedTuple):
    """A typed price that waits."""

    offer_id: int
    character: Character
    order: Order


class Pending(NamedTuple):
    """One page of the characters and the typed prices that wait for a GM."""

    characters: list[Character]
    prices: list[Price]
    page: int
    pages: int
    total: int
    is_needed: bool  # whether the table has the approval rule


def pending(table: Table, page: int = 0) -> Pending:
    """A page of the characters that wait for approval, and then of the typed prices, oldest first."""
    table.require_gm(tr("Only a GM can see who waits for approval."))
    waiting = characters.unapproved(table.scope) if table.settings.approval else []
    requests = expoints.requests(table)
    buyers = {
        each.id: each
        for each in load_characters(table, {request.character_id for request in requests.values()})
    }
    prices = [
        Price(offer_id, buyers[request.character_id], request.order)
        for offer_id, request in requests.items()
        if request.character_id in buyers
    ]
    total = len(waiting) + len(prices)
    page, pages = page_of(page, total, _PAGE)
    shown = load_page(table, waiting[page * _PAGE :][:_PAGE])
    first_price = max(0, page * _PAGE - len(waiting))
    return Pending(
        shown, prices[first_price:][: _PAGE - len(shown)], page, pages, total, table.settings.approval
    )


def to_decline(table: Table, character_id: int) -> Character:
    """A character that the caller could decline now."""
    table.require_gm(tr("Only a GM can decline a character."))
    character = find(table, Who(id=character_id))
    if not character.sheet.creation.finished:
        raise Refusal(
            tr(
                "{name} is in creation, so there is nothing to decline until they finish.",
                name=character.name,
            )
        )
    if not is_waiting(table, character):
        raise Refusal(
            tr(
                "{name} is not waiting for approval. /sheet set field:Creation value:reopen sends them back.",
                name=character.name,
            )
        )
    return character


def decline(table: Table, character_id: int, reason: str) -> Change:
    """Sends a character back into creation, saying why."""
    character = to_decline(table, character_id)
    if not limits.reason(reason):
        raise Refusal(tr("Say in a few words what the player should change."))
    return save(
        table, EntryNote(_DECLINED, reason), character, creation.reopen(character.game, character.sheet)
    )
