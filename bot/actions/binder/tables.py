"""Keeping random tables and decks. To a player, a hidden one is one that does not exist."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from bot.actions.binder import _entries
from bot.actions.core.changes import EntryNote, record
from bot.actions.core.characters import require_player_here
from bot.actions.core.pages import cut_page
from bot.actions.core.table import Table
from bot.actions.group import party
from bot.actions.undo.kinds import reverses
from bot.language import in_every_language, say, sentences, storable, tr
from bot.names import OtherNames, exact, fold, pick, quoted
from bot.readers.tables import files
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.binder import links
from bot.rules.binder import tables as rules
from bot.rules.binder.tables import AtHand, RandomTable
from bot.rules.undo.ledger import Difference
from bot.rules.value import Fault
from bot.store import ledger
from bot.store.binder import tables
from bot.store.binder.tables import KIND, Listed, StoredTable

NOT_THERE = tr("That table is not there any more.")
_FOR_GMS = tr("Only a GM can add or change a table.")
_SAVED = storable("Saved a table")
_REMOVED = storable("Removed a table")
_HIDDEN = storable("Hid a table")
_SHOWN = storable("Showed a table")
_SHUFFLED = storable("Shuffled a deck")
_ON_A_LIST = 25
# By id, each deck that is there without setting up: its name, and how many jokers it has.
_BUILT_IN = {1: (tr("Playing cards"), 0), 2: (tr("Playing cards with jokers"), 2)}


class Opened(NamedTuple):
    """A table to be read."""

    stored: StoredTable
    at_hand: AtHand
    may_change: bool


class Saved(NamedTuple):
    """The tables that a GM has typed or uploaded."""

    opened: list[Opened]
    replaced: list[str]
    missing: list[str]  # those that they call, and that are not there yet
    faults: Sequence[Fault] = ()  # of a file's other tables
    passed_over: Sequence[str] = ()  # its lists that have no die


class Listing(NamedTuple):
    """One page of the tables that the caller may see."""

    found: list[Listed]
    page: int
    pages: int


@cache
def _cards(jokers: int) -> str:
    return rules.playing_cards(jokers).model_dump_json()


def visible(table: Table) -> list[Listed]:
    """The caller's tables by name, and then the decks that are built in, unless a table has their name."""
    own = [each for each in tables.every(table.scope) if table.is_gm or not each.hidden]
    taken = {fold(each.name) for each in own}
    decks = [Listed(key, name, False) for key, (name, _) in _BUILT_IN.items() if fold(name) not in taken]
    return [*sorted(own, key=lambda each: fold(each.name)), *decks]


def other_names() -> OtherNames:
    """What the decks that are built in are called, in every language."""
    return {name: [*map(fold, in_every_language(name))] for name, _ in _BUILT_IN.values()}


def find(table: Table, table_id: int) -> StoredTable:
    """A table that the caller may see."""
    if table_id in _BUILT_IN:
        name, jokers = _BUILT_IN[table_id]
        return StoredTable(table_id, say(name), hidden=False, removed=False, content=_cards(jokers))
    stored = tables.get(table.scope, table_id)
    if not stored or stored.removed or (stored.hidden and not table.is_gm):
        raise Refusal(NOT_THERE)
    return stored


def id_of(table: Table, typed: str, *, whole: bool = False) -> int:
    """The table that a name means, or unless it must be `whole`, the start of one."""
    ids = {each.name: each.id for each in visible(table)}
    missing = tr("There is no table called {typed}.", typed=quoted(typed))
    advice = tr("/table list has them all.")
    return ids[pick(typed, ids, missing, prefix=not whole, advice=advice, also=other_names())]


def cards_place(table_id: int) -> str:
    """Where the ledger has each draw from a deck, as its cards, and each shuffle, as none."""
    return _entries.place(KIND, table_id, "cards")


def take_in_hand(table: Table, stored: StoredTable) -> AtHand:
    """A table ready to roll on. The ledger alone says which cards are out, so undo needs nothing more."""
    content = stored.read()
    draws = (
        takewhile(bool, ledger.standing_values(table.scope, cards_place(stored.id))) if content.deck else ()
    )
    return AtHand(stored.name, content, list(chain.from_iterable(draws)))


def open_table(table: Table, table_id: int) -> Opened:
    """A table with its rows."""
    stored = find(table, table_id)
    return Opened(stored, take_in_hand(table, stored), table.is_gm and table_id not in _BUILT_IN)


def listing(table: Table, page: int = 0) -> Listing:
    """A page of the caller's tables."""
    found = visible(table)
    shown, page, pages = cut_page(page, found, _ON_A_LIST)
    return Listing(shown, page, pages)


def plan(table: Table, name: str) -> str:
    """The name that a new table would have, for a caller who may add one."""
    table.require_gm(_FOR_GMS)
    return limits.name(name)


def add(
    table: Table, name: str, entries: str, *, deck: bool | None = None, secret: bool | None = None
) -> Saved:
    """Keeps a table that was typed or pasted. One of that name is replaced, and stays as hidden as it was."""
    return _put(table, {plan(table, name): files.read_typed(entries)}, deck, secret)


def import_file(table: Table, file_name: str, data: bytes, *, secret: bool | None = None) -> Saved:
    """Keeps every table in a file that can be used, as one entry."""
    table.require_gm(_FOR_GMS)
    found = table.aside("the upload", lambda _: files.read_file(file_name, data))
    return _put(table, found.tables, None, secret)._replace(
        faults=found.faults, passed_over=found.passed_over
    )


def _put(table: Table, contents: Mapping[str, RandomTable], deck: bool | None, secret: bool | None) -> Saved:
    ids = {fold(each.name): each.id for each in tables.every(table.scope)}
    changes = []
    for name, content in contents.items():
        before = tables.get(table.scope, ids.get(fold(name), 0))
        after = before or StoredTable(_entries.new_id(), name, hidden=False, removed=False, content="")
        is_deck = content.deck or bool(before and before.read().deck) if deck is None else deck
        after = after._replace(content=content.but(deck=is_deck).model_dump_json())
        changes.append((before, after if secret is None else after._replace(hidden=secret)))
    _save(table, _SAVED, changes)
    names = [each.name for each in visible(table)]
    known = {*map(fold, names), *chain.from_iterable(other_names().values())}
    called = dict.fromkeys(name for content in contents.values() for name in content.calls)
    return Saved(
        [Opened(after, take_in_hand(table, after), True) for _, after in changes],
        replaced=[before.name for before, _ in changes if before],
        missing=[name for name in called if fold(name) not in known],
    )


def find_editable(table: Table, table_id: int) -> StoredTable:
    """A table that the caller may change."""
    table.require_gm(_FOR_GMS)
    if table_id in _BUILT_IN:
        raise Refusal(tr("That deck is built in, and stays as it is."))
    return find(table, table_id)


def edit(table: Table, table_id: int, name: str, entries: str) -> Opened:
    """Gives a table another name and other entries."""
    before = find_editable(table, table_id)
    content = files.read_typed(entries).but(deck=before.read().deck).model_dump_json()
    _save(table, _SAVED, [(before, before._replace(name=limits.name(name), content=content))])
    return open_table(table, table_id)


def set_hidden(table: Table, table_id: int, hidden: bool) -> Opened:
    """Keeps a table from players, or lets them see it and roll on it."""
    before = find_editable(table, table_id)
    _save(table, _HIDDEN if hidden else _SHOWN, [(before, before._replace(hidden=hidden))])
    return open_table(table, table_id)


def remove(table: Table, typed: str) -> tuple[StoredTable, list[str]]:
    """Removes a table. Gives it, and the names of those that still call it."""
    table.require_gm(_FOR_GMS)
    before = find_editable(table, id_of(table, typed, whole=True))
    _save(table, _REMOVED, [(before, before._replace(removed=True))])
    return before, [name for name, called in tables.calls(table.scope).items() if fold(before.name) in called]


def shuffle(table: Table, table_id: int) -> Opened:
    """Puts a deck's cards back. Anyone who may draw from it may."""
    opened = open_table(table, table_id)
    if not table.is_gm:
        require_player_here(table, tr("Only those who play here can use a deck."))
    if not opened.at_hand.table.deck:
        raise Refusal(
            tr("{name} is no deck, so all its entries can come up as it is.", name=opened.stored.name)
        )
    record(table, EntryNote(_SHUFFLED, kind=KIND), [], {cards_place(table_id): (None, [])})
    return open_table(table, table_id)


def _save(table: Table, what: str, changes: list[tuple[StoredTable | None, StoredTable]]) -> None:
    fields: Difference = {}
    for before, after in changes:
        fields |= _entries.changed_fields(KIND, before, after)
        if before and before.content != after.content and before.read().faces != after.read().faces:
            fields[cards_place(after.id)] = (None, [])
    if fields:
        _store(table, [after for _, after in changes])
        record(table, EntryNote(what, kind=KIND), [], fields)


def _store(table: Table, changed: list[StoredTable]) -> None:
    """Saves tables, and refuses a collection that could not stand."""
    for each in changed:
        tables.save(table.scope, each)
    names = [each.name for each in tables.every(table.scope)]
    if len(names) > limits.TABLES:
        raise Refusal(tr("The limit is {most} tables. Make room with /table remove.", most=limits.TABLES))
    if len({*map(fold, names)}) < len(names):
        taken = next(name for at, name in enumerate(names) if exact(name, names[:at]))
        raise Refusal(tr("There is a table called {name} already.", name=quoted(taken)))
    if loop := rules.find_loop(tables.calls(table.scope)):
        raise Refusal(
            sentences(tr("Those tables would roll on each other for ever."), *_links_of(table, loop))
        )


def _links_of(table: Table, loop: list[str]) -> Iterator[str]:
    for name, called in pairwise(loop[:6]):
        rows = find(table, id_of(table, name, whole=True)).read().rows
        row = next(each for each in rows if exact(called, links.names_in(each.text)))
        yield tr("On {faces}, {name} calls {called}.", faces=files.faces_of(row), name=name, called=called)


@party.exports
def _export(table: Table) -> Iterator[party.ExportedFile]:
    for each in tables.every(table.scope):
        data = files.write_file(each.name, find(table, each.id).read())
        yield party.ExportedFile("hidden-tables" if each.hidden else "tables", each.name, "csv", data)


@reverses(KIND)
class _TableReversal(_entries.FieldsReversal):
    def _tables(self) -> list[StoredTable]:
        return [stored for each in self.paths if (stored := tables.get(self.table.scope, each))]

    def require_possible(self) -> None:
        if not self.table.is_gm and any(each.hidden or each.removed for each in self._tables()):
            raise Refusal(NOT_THERE)

    def save(self) -> None:
        _store(self.table, [self.as_it_would_be(each) for each in self._tables()])
        self.subject = self._tables()
