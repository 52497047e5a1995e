"""Clocks, which GMs make and tick. To a player, a secret one is one that does not exist."""

from collections.abc import Iterator
from functools import reduce

from bot.actions.binder import _entries
from bot.actions.core.changes import EntryNote, record
from bot.actions.core.news import Outdated
from bot.actions.core.table import Table
from bot.actions.group import party
from bot.actions.undo.kinds import reverses
from bot.language import storable, tr
from bot.names import exact, pick, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.spreadsheets import write_csv
from bot.store import ledger
from bot.store.binder import clocks
from bot.store.binder.clocks import KIND, Clock

_FOR_GMS = tr("Only a GM can make or change a clock.")
_ADDED = storable("Added a clock")
_TICKED = storable("Ticked a clock")
_REVEALED = storable("Revealed a clock")
_REMOVED = storable("Removed a clock")


def visible(table: Table) -> list[Clock]:
    """The clocks that the caller may know of."""
    return [each for each in clocks.every(table.scope) if table.is_gm or not each.hidden]


def find(table: Table, clock_id: int) -> Clock:
    """A clock that the caller may know of."""
    clock = clocks.get(table.scope, clock_id)
    if not clock or clock.removed or (clock.hidden and not table.is_gm):
        raise Refusal(tr("That clock is not there any more."))
    return clock


def find_open(table: Table, clock_id: int) -> Clock | None:
    """A clock, if the whole table may see it."""
    clock = clocks.get(table.scope, clock_id)
    return clock if clock and not (clock.hidden or clock.removed) else None


def id_of(table: Table, typed: str) -> int:
    """The clock that a GM names."""
    table.require_gm(_FOR_GMS)
    ids = {each.name: each.id for each in visible(table)}
    missing = tr("There is no clock called {typed}.", typed=quoted(typed))
    return ids[pick(typed, ids, missing, advice="" if ids else tr("/clock add makes one."))]


def _store(table: Table, clock: Clock) -> None:
    clocks.save(table.scope, clock)
    table.news.append(Outdated(KIND, clock.id))
    if clock.removed:
        return
    others = [each for each in clocks.every(table.scope) if each.id != clock.id]
    if exact(clock.name, [each.name for each in others]):
        raise Refusal(tr("There is a clock called {name} already.", name=quoted(clock.name)))
    if sum(each.hidden == clock.hidden for each in others) >= limits.CLOCKS:
        raise Refusal(
            tr(
                "There are {most} such clocks, which is the limit. Make room with /clock remove.",
                most=limits.CLOCKS,
            )
        )


def _save(table: Table, what: str, before: Clock | None, after: Clock) -> Clock:
    if after != before:
        _store(table, after)
        record(table, EntryNote(what, kind=KIND), [], _entries.changed_fields(KIND, before, after))
    return after


def add(table: Table, name: str, size: int, *, secret: bool = False) -> Clock:
    """Makes an empty clock."""
    table.require_gm(_FOR_GMS)
    size = limits.amount(size, tr("number of segments"), 2, limits.CLOCK_SEGMENTS)
    return _save(table, _ADDED, None, Clock(_entries.new_id(), limits.name(name), size, hidden=secret))


def _ticked(clock: Clock, by: int) -> Clock:
    return clock._replace(filled=max(0, min(clock.filled + by, clock.size)))


def _ticks_place(clock: Clock) -> str:
    """The ledger has what each tick asked for, so that undoing one leaves the later ones their worth."""
    return _entries.place(KIND, clock.id, "ticks")


def tick(table: Table, clock_id: int, by: int = 1) -> Clock:
    """Fills segments, or with a negative number empties them. It stops at either end."""
    table.require_gm(_FOR_GMS)
    before = find(table, clock_id)
    after = _ticked(
        before, limits.amount(by, tr("number of segments"), -limits.CLOCK_SEGMENTS, limits.CLOCK_SEGMENTS)
    )
    if not by:
        raise Refusal(tr("A tick of 0 would change nothing. Give 1 or more, or -1 to go back."))
    if after == before:
        is_full, is_empty = (
            tr("{name} is full already.", name=before.name),
            tr("{name} is empty already.", name=before.name),
        )
        raise Refusal(is_full if by > 0 else is_empty)
    _store(table, after)
    record(table, EntryNote(_TICKED, kind=KIND), [], {_ticks_place(after): (None, by)})
    return after


def reveal(table: Table, clock_id: int) -> Clock:
    """Lets the whole table see a clock from now on."""
    table.require_gm(_FOR_GMS)
    before = find(table, clock_id)
    return _save(table, _REVEALED, before, before._replace(hidden=False))


def remove(table: Table, typed: str) -> Clock:
    """Removes a clock."""
    before = find(table, id_of(table, typed))
    return _save(table, _REMOVED, before, before._replace(removed=True))


@party.exports
def _export(table: Table) -> Iterator[party.ExportedFile]:
    if found := visible(table):
        rows = [(each.name, each.filled, each.size, "yes" if each.hidden else "") for each in found]
        yield party.ExportedFile(
            "", "clocks", "csv", write_csv([("name", "filled", "size", "secret"), *rows])
        )


@reverses(KIND)
class _ClockReversal(_entries.FieldsReversal):
    def save(self) -> None:
        (clock_id,), scope = self.paths, self.table.scope
        clock = clocks.get(scope, clock_id)
        assert clock
        ticks = [*ledger.standing_values(scope, _ticks_place(clock), (self.original.number, self.redoing))]
        self.subject = reduce(_ticked, reversed(ticks), self.as_it_would_be(clock)._replace(filled=0))
        _store(self.table, self.subject)
