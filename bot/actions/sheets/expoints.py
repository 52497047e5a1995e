"""Looking at and spending Expoints."""

from typing import NamedTuple

from bot.actions.core.changes import Change, EntryNote, save
from bot.actions.core.characters import Character, Who, find, find_controlled, find_visible, require_able
from bot.actions.core.table import Table
from bot.actions.group import awards
from bot.actions.sheets.build import Unspent
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules.sheets import creation, expoints
from bot.rules.sheets.expoints import Order, Purchase
from bot.rules.value import Value
from bot.store import characters, ledger, offers
from bot.store.ledger import Entry

_SPENT_EXPOINTS = storable("Spent {Expoints}")
_OFFER = "purchase"
_AWARDS_SHOWN = 5


class Request(Value):
    """A purchase at a typed price, as it is stored until a GM answers."""

    character_id: int
    order: Order


class Balance(NamedTuple):
    """A character, with their latest awards and the amount of each."""

    character: Character
    awards: list[tuple[Entry, int]]


class Bought(NamedTuple):
    """A purchase that has been paid for and saved."""

    change: Change
    purchase: Purchase
    entry_number: int = 0


class Requested(NamedTuple):
    """A typed price that waits for a GM."""

    character: Character
    purchase: Purchase
    offer_id: int


def show(table: Table, who: Who) -> Balance:
    """A character's Expoints and where the latest came from, for anyone who may see their numbers."""
    character = find_visible(table, who)
    latest = ledger.latest_awards(table.scope, character.id, "expoints.earned", _AWARDS_SHOWN)
    earned = [(entry, fields["expoints.earned"]) for entry, fields in latest]
    return Balance(character, [(entry, new - old) for entry, (old, new) in earned])


def show_mine(table: Table, entry_number: int) -> Balance | list[Character]:
    """The Expoints of the caller's character under an entry, or the characters to choose from if several are.

    With none under it, those of the caller's character in the party."""
    own = awards.find_own_recipients(table, entry_number)
    if len(own) > 1:
        return own
    if own:
        return show(table, Who(id=own[0].id))
    in_party = (each.id for each in characters.party(table.scope) if each.owner_id == table.caller.user_id)
    return show(table, Who(id=next(in_party, None)))


def spend_or_ask(
    table: Table, who: Who, order: Order, spent_so_far: int | None = None
) -> Bought | Requested | Unspent:
    """As `spend`, but where finishing would ask a question, that question comes in place of a refusal."""
    character = find_controlled(table, who)
    game, sheet = character.game, character.sheet
    if not expoints.must_finish_first(game, sheet):
        return spend(table, Who(id=character.id), order, spent_so_far)
    require_able(table, character)
    expoints.buy(game, creation.finish(game, sheet), order)  # nobody is asked to finish for a refusal
    return Unspent(character)


def spend(table: Table, who: Who, order: Order, spent_so_far: int | None = None) -> Bought | Requested:
    """Buys one step. A menu passes `spent_so_far` as it was when drawn, so that a double tap buys once."""
    character = find_controlled(table, who)
    require_able(table, character)
    if spent_so_far not in (None, character.sheet.expoints.spent):
        raise Refusal(
            tr("{name} has bought something since that list was made. Choose again.", name=character.name)
        )
    purchase = expoints.buy(character.game, character.sheet, order)
    if purchase.typed and table.settings.approval and not table.is_gm:
        request = Request(character_id=character.id, order=order)
        offer_id = table.offer(_OFFER, request)
        return Requested(character, purchase, offer_id)
    change = save(table, EntryNote(_SPENT_EXPOINTS, kind="amount"), character, purchase.sheet)
    assert table.entry
    return Bought(change, purchase, table.entry.number)


def requests(table: Table) -> dict[int, Request]:
    """The typed prices that wait for a GM, by the ids of their offers."""
    return offers.waiting(table.scope, _OFFER, Request)


def _take(table: Table, offer_id: int) -> Request:
    table.require_gm(tr("Only a GM can approve or decline a price."))
    offer = offers.take(table.scope, offer_id, _OFFER, Request)
    if not offer:
        raise Refusal(tr("That request has been answered already, or left too long."))
    return offer[1]


def approve(table: Table, offer_id: int) -> Bought | Requested:
    """Makes a purchase that waited, at the price that the player typed."""
    request = _take(table, offer_id)
    return spend(table, Who(id=request.character_id), request.order)


def decline(table: Table, offer_id: int) -> tuple[Character, Order]:
    """Drops a purchase that waited, and gives back whose it was and for what."""
    request = _take(table, offer_id)
    return find(table, Who(id=request.character_id)), request.order
