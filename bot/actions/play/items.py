"""Inventories: gaining and losing items, and passing them between characters."""

from typing import NamedTuple

from bot.actions.core import party_members
from bot.actions.core.changes import Change, Changed, EntryNote, change, change_each, save_all
from bot.actions.core.characters import (
    Character,
    SharedName,
    Who,
    find,
    find_controlled,
    has_appeared,
    load_characters,
    require_approved,
)
from bot.actions.core.table import Table
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.library import naming
from bot.rules.play import items
from bot.rules.sheets.sheet import require_in_play

_ITEM_CHANGED_HANDS = storable("An item changed hands")
_SHARE_OF_PARTY_S_ITEMS = storable("A share of the party's items")
_GAINED = EntryNote(storable("Gained an item"), kind="amount")
_GAVE_UP = EntryNote(storable("Gave up an item"), kind="amount")


class Given(NamedTuple):
    """An item that has passed from one character to another."""

    item: str
    quantity: int
    giver: Change
    receiver: Change
    unmet: tuple[int, ...] = ()  # those of the two that are foes whom the channel has not met


class Split(NamedTuple):
    """Loot that has been shared over the party."""

    item: str
    each: int
    left_over: int
    shares: list[Change]
    dead: list[Character]


def give(table: Table, who: Who, typed: str, to: str, quantity: int = 1) -> Given:
    """Hands an item to another character, as one entry. The dead and the retired can still give."""
    giver = find_controlled(table, who)
    try:
        receiver = find(table, Who(name=to))
    except SharedName as shared:
        raise SharedName(shared.sharing, by_player=False) from None  # that option is for the giver
    if receiver.id == giver.id:
        raise Refusal(tr("{name} has that already. Name another character in to.", name=giver.name))
    if not table.is_gm:
        require_approved(table, giver)
    require_in_play(receiver.sheet)
    name = items.find_item(giver.sheet, typed)
    sheets = [
        (giver, items.remove(giver.sheet, name, quantity)),
        (receiver, items.add(receiver.sheet, name, quantity)),
    ]
    gave, got = save_all(table, EntryNote(_ITEM_CHANGED_HANDS, kind="amount"), sheets)
    unmet = tuple(each.id for each in (giver, receiver) if each.is_npc and not has_appeared(table, each.id))
    return Given(name, quantity, gave, got, unmet)


def split(table: Table, typed: str, quantity: int) -> Split:
    """Shares new items evenly among the living of the party, as one entry."""
    table.require_gm(tr("Only a GM can split items over the party."))
    name, quantity = limits.name(typed), limits.amount(quantity, tr("quantity"))
    party = load_characters(table, [named.id for named in party_members.take_party(table)])
    living = [character for character in party if character.sheet.condition != "dead"]
    if not living:
        raise Refusal(
            tr("Nobody living is in the party. Players make a character with /roll-stats or /build new.")
        )
    each, left_over = divmod(quantity, len(living))
    if not each:
        raise Refusal(
            tr(
                "{quantity:,} can't be split among {members:,}. Use /item add for those who get one.",
                quantity=quantity,
                members=len(living),
            )
        )
    sheets = [(character, items.add(character.sheet, name, each)) for character in living]
    shares = save_all(table, EntryNote(_SHARE_OF_PARTY_S_ITEMS, kind="amount"), sheets)
    return Split(name, each, left_over, shares, [c for c in party if c.sheet.condition == "dead"])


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
