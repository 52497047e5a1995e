"""Sharing loot over the party, with nothing made or lost."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.core import party_members, targets
from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who, has_appeared, load_characters
from bot.actions.core.table import Table
from bot.actions.group import stash
from bot.language import storable, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.library import naming
from bot.rules.play import items

_FOR_GMS = tr("Only a GM can split items over the party.")
_SHARED = storable("A share of the party's items")


class Split(NamedTuple):
    """Loot that has been shared over the party."""

    item: str
    each: int
    left_over: int
    shares: list[Change]
    dead: list[Character]
    givers: Sequence[Change] = ()  # those whom it was taken from, and whom the channel knows
    stashed: stash.Moved | None = None


class _Loot(NamedTuple):
    item: str
    quantity: int
    from_characters: Sequence[tuple[Character, int]] = ()
    from_stash: int = 0


def _require_enough(name: str, held: int, wanted: int) -> None:
    if wanted > held:
        raise Refusal(
            tr(
                "There is only {held:,} of {item} to take, and not {quantity:,}.",
                held=held,
                item=name,
                quantity=wanted,
            )
        )


def _from_stash(table: Table, typed: str, quantity: int | None) -> _Loot:
    name = stash.find_item(table, typed)
    held = stash.held(table)[name]
    _require_enough(name, held, quantity or held)
    return _Loot(name, quantity or held, from_stash=quantity or held)


def _from_characters(named: list[Character], typed: str, quantity: int | None) -> _Loot:
    """Each is emptied in turn, until there is enough."""
    holders = [each for each in named if exact(typed, each.sheet.items)] or named[:1]
    name = items.find_item(holders[0].sheet, typed)
    held = [each.sheet.items[items.find_item(each.sheet, typed)] for each in holders]
    wanted = quantity or sum(held)
    _require_enough(name, sum(held), wanted)
    taken = [(each, min(held[at], wanted - sum(held[:at]))) for at, each in enumerate(holders)]
    return _Loot(name, wanted, [(each, amount) for each, amount in taken if amount > 0])


def _find_loot(table: Table, typed: str, quantity: int | None, source: str | None) -> _Loot:
    if quantity is not None:
        limits.amount(quantity, tr("quantity"))
    if stash.is_meant(table, Who(name=source)):
        return _from_stash(table, typed, quantity)
    if source is not None:
        return _from_characters(targets.resolve(table, Who(name=source)).characters, typed, quantity)
    if quantity is None and exact(typed, stash.held(table)):
        return _from_stash(table, typed, None)
    if quantity is None:
        # Translators: “quantity” and “from” are options, and stay English.
        raise Refusal(tr("Give the quantity to share, or say with from who has it."))
    return _Loot(limits.name(typed), quantity)


def held_by(table: Table, source: str) -> dict[str, int]:
    """All that a GM could split from the characters that `source` names, or from the stash."""
    table.require_gm(_FOR_GMS)
    if stash.is_meant(table, Who(name=source)):
        return stash.held(table)
    named = targets.resolve(table, Who(name=source)).characters
    return sum((Counter(each.sheet.items) for each in named), Counter[str]())


def split(table: Table, typed: str, quantity: int | None = None, source: str | None = None) -> Split:
    """Shares an item evenly among the living of the party, as one entry, and puts the rest in the stash.

    It is new, unless `source` names characters or the stash. Then it is by default all that those have."""
    table.require_gm(_FOR_GMS)
    loot = _find_loot(table, typed, quantity, source)
    party = load_characters(table, [named.id for named in party_members.take_party(table)])
    living = [character for character in party if character.sheet.condition != "dead"]
    each, left_over = _divide(loot.quantity, len(living))
    sheets = {
        giver.id: (giver, items.remove(giver.sheet, loot.item, amount))
        for giver, amount in loot.from_characters
    }
    for member in living:
        _, sheet = sheets.get(member.id, (member, member.sheet))
        sheets[member.id] = member, naming.with_item(member.game, sheet, loot.item, each)
    to_stash = [(loot.item, by)] if (by := left_over - loot.from_stash) else []
    moved, changes = stash.save(table, _SHARED, to_stash, list(sheets.values()))
    by_id = {change.character.id: change for change in changes}
    known = [giver for giver, _ in loot.from_characters if not giver.is_npc or has_appeared(table, giver.id)]
    return Split(
        loot.item,
        each,
        left_over,
        shares=[by_id[member.id] for member in living],
        dead=[member for member in party if member.sheet.condition == "dead"],
        givers=[by_id[giver.id] for giver in known],
        stashed=next(iter(moved), None),
    )


def _divide(quantity: int, members: int) -> tuple[int, int]:
    if not members:
        raise Refusal(
            tr("Nobody living is in the party. Players make a character with /roll-stats or /build new.")
        )
    if quantity < members:
        raise Refusal(
            tr(
                "{quantity:,} can't be split among {members:,}. "
                "Use /item give, or for something new /item add.",
                quantity=quantity,
                members=members,
            )
        )
    return divmod(quantity, members)
