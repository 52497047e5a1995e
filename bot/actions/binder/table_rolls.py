"""Rolling on a table, and doing something with what comes up."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.actions.binder import tables
from bot.actions.core import targets
from bot.actions.core.changes import ROLLED_DICE, EntryNote, record
from bot.actions.core.characters import require_player_here
from bot.actions.core.table import Table
from bot.actions.fight import npc
from bot.actions.group import stash
from bot.language import storable, tr
from bot.names import fold
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.binder import results
from bot.rules.binder.tables import AtHand, Result, Roller
from bot.rules.library.shelves import library_of
from bot.rules.value import Value
from bot.store import creatures, ledger, offers
from bot.store.binder.tables import KIND

_OFFER = "table"
_DREW = storable("Drew from a deck")


class Request(NamedTuple):
    """What to roll."""

    table_id: int
    times: int = 1
    bonus: int = 0
    secret: bool = False


class Outcome(Value):
    """What came up, as its buttons need it."""

    roller_id: int
    results: tuple[Result, ...]
    secret: bool = False
    from_hidden: bool = False  # so that revealing it names no table
    foes_entry: int = 0  # those that added its foes and stashed it, so that neither is done twice
    stash_entry: int = 0


class Rolled(NamedTuple):
    """An outcome, for its card."""

    offer_id: int
    outcome: Outcome
    foes: dict[str, int]
    request: Request | None = None  # unless it is only being revealed
    cards_left: int | None = None


def roll(table: Table, request: Request) -> Rolled:
    """Rolls on a table, or draws from a deck. What comes of a hidden one is secret."""
    start = tables.find(table, request.table_id)
    times = limits.amount(request.times, tr("number of times"), most=limits.TABLE_TIMES)
    bonus = limits.amount(request.bonus, tr("bonus"), -limits.TABLE_ROWS, limits.TABLE_ROWS)
    visible, other_names = tables.visible(table), tables.other_names()
    known = {key: each for each in visible for key in other_names.get(each.name, ())}
    known |= {fold(each.name): each for each in visible}
    in_hand = {start.id: tables.take_in_hand(table, start)}
    drawn_before = {start.id: len(in_hand[start.id].drawn)}

    def find(name: str) -> AtHand | None:
        if not (found := known.get(fold(name))):
            return None
        if (table_id := found.id) not in in_hand:
            in_hand[table_id] = tables.take_in_hand(table, tables.find(table, table_id))
            drawn_before[table_id] = len(in_hand[table_id].drawn)
        return in_hand[table_id]

    first, roller = in_hand[start.id], Roller(table.dice, find)
    if bonus and first.table.deck:
        raise Refusal(tr("{name} is a deck, and a draw takes no bonus.", name=start.name))
    rolled = tuple(roller.roll(first, bonus) for _ in range(times))
    _record_draws(table, {key: each.drawn[drawn_before[key] :] for key, each in in_hand.items()})
    from_hidden = any(each.hidden and each.id in in_hand for each in visible)
    outcome = Outcome(
        roller_id=table.caller.user_id,
        results=rolled,
        secret=request.secret or from_hidden,
        from_hidden=from_hidden,
    )
    offer_id = table.offer(_OFFER, outcome)
    return Rolled(
        offer_id, outcome, _foes_in(table, outcome), request, len(first.left) if first.table.deck else None
    )


def _record_draws(table: Table, cards: dict[int, list[int]]) -> None:
    if draws := {tables.cards_place(table_id): (None, drawn) for table_id, drawn in cards.items() if drawn}:
        if not table.is_gm:
            require_player_here(table, tr("Only those who play here can use a deck."))
        record(table, EntryNote(_DREW, gm_only=ROLLED_DICE, kind=KIND), [], draws)


def _find_outcome(table: Table, offer_id: int) -> Outcome:
    outcome = offers.peek(table.scope, offer_id, _OFFER, Outcome)
    if not outcome or (outcome.secret and outcome.roller_id != table.caller.user_id):
        raise Refusal(tr("That result is too old to use. Roll again."))
    return outcome


def reveal(table: Table, offer_id: int) -> Rolled:
    """Shows the table what came up in secret."""
    outcome = _find_outcome(table, offer_id).but(secret=False)
    offers.replace(table.scope, offer_id, outcome)
    return Rolled(offer_id, outcome, _foes_in(table, outcome))


def _singulars(phrase: str) -> Iterator[str]:
    """“Swarms of rats” has its plural in front."""
    yield from targets.singulars(phrase)
    first, of, rest = phrase.partition(" of ")
    yield from (f"{each}{of}{rest}" for each in targets.singulars(first) if of)


def _creature_finder(table: Table) -> Callable[[str], str | None]:
    names = [*library_of(table.game()).creatures.names, *creatures.names(table.scope)]
    known = {fold(name): name for name in names}
    return lambda phrase: next((known[key] for key in map(fold, _singulars(phrase)) if key in known), None)


def _foes_in(table: Table, outcome: Outcome) -> dict[str, int]:
    texts = [result.text[: limits.TEXT] for result in outcome.results]
    return results.find_foes(texts, _creature_finder(table))


def _stands(table: Table, number: int) -> bool:
    entry = ledger.get(table.scope, number)
    return bool(entry and not entry.undone_by)


def add_foes(table: Table, offer_id: int) -> list[npc.Added]:
    """Adds the creatures that a result speaks of, as one entry."""
    table.require_gm(tr("Only a GM can add NPCs."))
    outcome = _find_outcome(table, offer_id)
    if _stands(table, outcome.foes_entry):
        raise Refusal(tr("Those foes have been added already. /npc list has them."))
    if not (foes := _foes_in(table, outcome)):
        raise Refusal(tr("The bestiary no longer has those creatures. Use /npc add."))
    added = npc.add_packs(table, foes)
    assert table.entry
    offers.replace(table.scope, offer_id, outcome.but(foes_entry=table.entry.number))
    return added


def _find_loot(table: Table, offer_id: int) -> Outcome:
    stash.require_access(table)
    outcome = _find_outcome(table, offer_id)
    if _stands(table, outcome.stash_entry):
        raise Refusal(tr("That has been put in the stash already. /party show lists it."))
    return outcome


def describe_loot(table: Table, offer_id: int) -> str:
    """A result as lines of items, to be looked over before they go in the stash."""
    return results.as_item_lines(result.text for result in _find_loot(table, offer_id).results)


def stash_loot(table: Table, offer_id: int, typed: str) -> list[stash.Moved]:
    """Puts the items on these lines in the stash, for this result."""
    outcome = _find_loot(table, offer_id)
    moved = stash.put_in(table, results.read_item_lines(typed))
    assert table.entry
    offers.replace(table.scope, offer_id, outcome.but(stash_entry=table.entry.number))
    return moved
