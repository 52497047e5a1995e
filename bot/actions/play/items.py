"""Inventories: gaining and losing items, and passing them between characters."""

from typing import NamedTuple

from bot.actions.core.changes import Change, Changed, EntryNote, change, change_each, save_all
from bot.actions.core.characters import (
    Character,
    SharedName,
    Who,
    find,
    find_controlled,
    has_appeared,
    require_approved,
)
from bot.actions.core.table import Table
from bot.actions.group import stash
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules.library import naming
from bot.rules.play import items
from bot.rules.sheets.sheet import require_in_play

_ITEM_CHANGED_HANDS = storable("An item changed hands")
_GAINED = EntryNote(storable("Gained an item"), kind="amount")
_GAVE_UP = EntryNote(storable("Gave up an item"), kind="amount")


class Given(NamedTuple):
    """An item that has passed from one character to another."""

    item: str
    quantity: int
    giver: Change
    receiver: Change
    unmet: tuple[int, ...] = ()  # those of the two that are foes whom the channel has not met


class Stashed(NamedTuple):
    """An item that has passed between a character and the stash."""

    moved: stash.Moved
    change: Change
    is_unmet: bool  # as in `Given`


def _is_unmet(table: Table, character: Character) -> bool:
    return character.is_npc and not has_appeared(table, character.id)


def _find_giver(table: Table, who: Who) -> Character:
    giver = find_controlled(table, who)
    if not table.is_gm:
        require_approved(table, giver)
    return giver


def _find_receiver(table: Table, to: str) -> Character:
    try:
        receiver = find(table, Who(name=to))
    except SharedName as shared:
        raise SharedName(shared.sharing, by_player=False) from None  # that option is for the giver
    require_in_play(receiver.sheet)
    return receiver


def give(table: Table, who: Who, typed: str, to: str, quantity: int = 1) -> Given:
    """Hands an item to another character, as one entry. The dead and the retired can still give."""
    giver, receiver = _find_giver(table, who), _find_receiver(table, to)
    if receiver.id == giver.id:
        raise Refusal(tr("{name} has that already. Name another character in to.", name=giver.name))
    name = items.find_item(giver.sheet, typed)
    sheets = [
        (giver, items.remove(giver.sheet, name, quantity)),
        (receiver, naming.with_item(receiver.game, receiver.sheet, name, quantity)),
    ]
    gave, got = save_all(table, EntryNote(_ITEM_CHANGED_HANDS, kind="amount"), sheets)
    return Given(
        name, quantity, gave, got, tuple(each.id for each in (giver, receiver) if _is_unmet(table, each))
    )


def give_or_stash(table: Table, who: Who, typed: str, to: str, quantity: int = 1) -> Given | Stashed:
    """As `give`, where either side may be the stash."""
    from_stash, to_stash = stash.is_meant(table, who), stash.is_meant(table, Who(name=to))
    if from_stash and to_stash:
        raise Refusal(tr("That is in the stash already. Name a character in to."))
    if from_stash:
        character, name, by = _find_receiver(table, to), stash.find_item(table, typed), -quantity
        sheet = naming.with_item(character.game, character.sheet, name, quantity)
    elif to_stash:
        character = _find_giver(table, who)
        name, by = items.find_item(character.sheet, typed), quantity
        sheet = items.remove(character.sheet, name, quantity)
    else:
        return give(table, who, typed, to, quantity)
    (moved,), (changed,) = stash.save(table, _ITEM_CHANGED_HANDS, [(name, by)], [(character, sheet)])
    return Stashed(moved, changed, _is_unmet(table, character))


def add_item(table: Table, who: Who, name: str, quantity: int) -> Change:
    """Adds to one character's inventory."""
    return change(table, who, _GAINED, lambda game, sheet: naming.with_item(game, sheet, name, quantity))


def remove_item(table: Table, who: Who, name: str, quantity: int) -> Change:
    """Takes from one character's inventory."""
    return change(table, who, _GAVE_UP, lambda _, sheet: items.remove(sheet, name, quantity))


def add_to_each(table: Table, who: Who, name: str, quantity: int) -> Changed:
    """Adds to the inventory of each character named, or else of the active one."""
    if who.name is None:
        return add_item(table, who, name, quantity)
    return change_each(table, who, _GAINED, lambda game, sheet: naming.with_item(game, sheet, name, quantity))


def remove_from_each(table: Table, who: Who, name: str, quantity: int) -> Changed:
    """Takes from each character named, or else from the active one. If any has too few, none loses any."""
    if who.name is None:
        return remove_item(table, who, name, quantity)
    return change_each(table, who, _GAVE_UP, lambda _, sheet: items.remove(sheet, name, quantity))


def add_anywhere(table: Table, who: Who, name: str, quantity: int) -> Changed | stash.Moved:
    """As `add_to_each`, or to the stash."""
    if stash.is_meant(table, who):
        return stash.put_in(table, [(name, quantity)])[0]
    return add_to_each(table, who, name, quantity)


def remove_anywhere(table: Table, who: Who, name: str, quantity: int) -> Changed | stash.Moved:
    """As `remove_from_each`, or from the stash."""
    if stash.is_meant(table, who):
        return stash.take_out(table, name, quantity)[0]
    return remove_from_each(table, who, name, quantity)
