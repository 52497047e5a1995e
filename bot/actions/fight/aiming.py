"""Answering the question of where an area should fall: nudging it, and letting it go."""

from bot.actions.core.characters import Character, load_characters, require_control
from bot.actions.core.table import Table
from bot.actions.fight import orders
from bot.actions.fight.orders import AskWhere, Order, Outcome
from bot.actions.maps import scenes
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.maps import paths
from bot.rules.maps.cells import Cell


def _take(table: Table, offer_id: int) -> tuple[Order, Character, Cell]:
    user_id, order, sides = orders.take_order(table, offer_id, orders.BEING_AIMED)
    if user_id != table.caller.user_id:
        raise Refusal(tr("That question was for someone else."))
    assert order.cell
    return order, require_control(table, sides[order.by[0]]), order.cell


def nudge(table: Table, offer_id: int, direction: int) -> AskWhere:
    """Aims one cell further, by its place in `paths.DIRECTIONS`. An aim from the user goes on past them."""
    order, user, cell = _take(table, offer_id)
    (east, south), own = paths.DIRECTIONS[direction], scenes.find(table).token_of(user.id)
    cell = Cell(cell.column + east, cell.row + south)
    while own and own.box.holds(cell):
        cell = Cell(cell.column + east, cell.row + south)
    question = orders.aim_area(table, order, [user], cell, ask=True)
    assert isinstance(question, AskWhere)
    return question


def keep_to_the_named(table: Table, offer_id: int) -> Outcome:
    """Plays it on the one target that its command named, as with no map."""
    order, user, _ = _take(table, offer_id)
    return orders.give(table, order.but(cell=None), [user], load_characters(table, order.targets))


def let_go(table: Table, offer_id: int) -> Outcome:
    """Plays it where it is aimed, on whoever is there by now."""
    order, user, cell = _take(table, offer_id)
    return orders.aim_area(table, order, [user], cell, ask=False)
