"""What has happened in a fight since the caller's last turn."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.actions.core.characters import Character, is_known
from bot.actions.core.table import Table
from bot.actions.fight import exchanges, fate, initiative
from bot.actions.fight.exchanges import PlayedExchange
from bot.actions.pace import players
from bot.actions.play import rolls as roll_actions
from bot.actions.play.rolls import RollResult
from bot.refusal import Refusal
from bot.rules.undo.ledger import Difference
from bot.store import ledger, rolls
from bot.store.by_post import turns
from bot.store.ledger import Entry

MOST = 15
_TOLD_OTHERWISE = ("exchange", "undo")  # kinds of entry


class OwnChange(NamedTuple):
    """Something else that was done to a character of the caller's, such as a poison's tick."""

    character: Character
    entry: Entry
    fields: Difference


class Happening(NamedTuple):
    """One line of the list."""

    at: int
    what: PlayedExchange | RollResult | OwnChange
    is_open: bool = False  # to the caller's Fate


class Missed(NamedTuple):
    """The latest happenings, oldest first."""

    happenings: list[Happening]
    has_more: bool


def since_last_turn(table: Table, fight_id: int) -> Missed:
    """From the end of the caller's last turn, or else from the first turn of the fight."""
    table.game()  # for its words, which the table that is set aside would keep to itself
    return table.aside("catching up", lambda apart: _gather(apart, fight_id))


def _gather(table: Table, fight_id: int) -> Missed:
    tracker, own = initiative.show(table, fight_id), players.own_character_ids(table)
    seats = {place.seat for place, _ in tracker.order if place.character_id in own}
    start = None
    for start in turns.handovers(table.scope, fight_id):
        if start.ended in seats and start.was_pressed:  # one that timed out was not seen
            break
    if not start:
        return Missed([], False)
    heroes = [each for _, each in tracker.order if each.owner_id == table.caller.user_id]
    found = [
        *_exchanges(table, start.entry),
        *_rolls(table, start.last_roll),
        *_changes(table, heroes, start.entry),
    ]
    found.sort(key=lambda each: each.at)
    return Missed(found[-MOST:], len(found) > MOST)


def _exchanges(table: Table, entry: int) -> Iterator[Happening]:
    for exchange_id in reversed(turns.exchanges_after(table.scope, table.caller.channel_id, entry, MOST + 1)):
        with suppress(Refusal):  # someone in it is gone
            played, is_open = exchanges.show(table, exchange_id), False
            with suppress(Refusal):
                is_open = bool(fate.list_choices(table, exchange_id))
            yield Happening(played.kept.at, played, is_open)


def _rolls(table: Table, last_roll: int) -> Iterator[Happening]:
    for roll_id in reversed(turns.rolls_after(table.scope, table.caller.channel_id, last_roll, MOST + 1)):
        record = rolls.get(table.scope, roll_id)
        assert record
        result = roll_actions.result_of(table, record)
        if (roller := result.character) and not is_known(table, roller):
            continue
        is_own = bool(roller and roller.owner_id == table.caller.user_id and result.offer.roller_can_pay)
        yield Happening(record.at, result, is_own and roll_actions.is_within_reach(table, record))


def _changes(table: Table, heroes: list[Character], after: int) -> Iterator[Happening]:
    for hero in heroes:
        for entry, fields in reversed(ledger.history(table.scope, hero.id, 2 * MOST)):
            if entry.number > after and not entry.undone_by and entry.kind not in _TOLD_OTHERWISE:
                yield Happening(entry.at, OwnChange(hero, entry, fields))


def open_roll(table: Table, roll_id: int) -> RollResult:
    """A roll from the list, with what Fate could do to it."""
    return roll_actions.result_of(table, roll_actions.find_roll(table, roll_id))
