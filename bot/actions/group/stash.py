"""The party's stash, which anyone at the table may add to or take from, in the open."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.actions.core.changes import Change, Edit, EntryNote, save_edits
from bot.actions.core.characters import Character, Who, is_known, require_player_here
from bot.actions.core.table import Table
from bot.actions.undo.kinds import Reversal, reverses
from bot.language import storable, tr, tr_context
from bot.names import fold, pick, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.sheets.sheet import Sheet
from bot.store import characters, ledger, stash
from bot.store.stash import Item

STASH = "stash"  # as it is typed, as the kind of its entries, and as the start of its places in the ledger
_SAID_FOR = tr_context("what may be typed, with commas between", "stash, the stash")
_PUT_IN = storable("Put in the stash")
_TAKEN_OUT = storable("Taken from the stash")


class Moved(NamedTuple):
    """How one line of the stash has changed."""

    name: str
    before: int
    after: int


def is_meant(table: Table, who: Who) -> bool:
    """Whether a command names the stash, in any language. A character who is called that comes first."""
    if who.player or not who.name or fold(who.name) not in ways_to_type(_SAID_FOR):
        return False
    return not any(is_known(table, each) for each in characters.find_by_name(table.scope, who.name))


def held(table: Table) -> dict[str, int]:
    """What lies in the stash."""
    return stash.held(table.scope)


def require_access(table: Table) -> None:
    """Refuses someone from another campaign."""
    if not table.is_gm:
        require_player_here(table, tr("Only those who play here can use the stash."))


def find_item(table: Table, typed: str) -> str:
    """The item in the stash that `typed` names."""
    return pick(
        typed, held(table), tr("The stash has no item called {typed}.", typed=quoted(typed)), prefix=False
    )


def _move(table: Table, item: Item, by: int) -> Moved:
    after = item.quantity + by
    if after < 0:
        raise Refusal(
            tr(
                "The stash has {held:,} of {item}, too few to part with {quantity:,}.",
                held=item.quantity,
                item=item.name,
                quantity=-by,
            )
        )
    if after > limits.TOTAL:
        raise Refusal(tr("The stash holds at most {most:,} of one item.", most=limits.TOTAL))
    stash.set_quantity(table.scope, item.id, after)
    if not item.quantity and len(held(table)) > limits.ITEMS:
        raise Refusal(tr("The stash has {most} kinds of item, which is the limit.", most=limits.ITEMS))
    return Moved(item.name, item.quantity, after)


def save(
    table: Table,
    what: str,
    amounts: Iterable[tuple[str, int]],
    sheets: Sequence[tuple[Character, Sheet]] = (),
) -> tuple[list[Moved], list[Change]]:
    """Moves these amounts into the stash, or out if they are negative, and saves these sheets: one entry."""
    require_access(table)
    moved: dict[int, Moved] = {}
    for name, by in amounts:
        item = stash.line_for(table.scope, name, table.caller.user_id)
        moved[item.id] = _move(table, item, by)._replace(
            before=moved[item.id].before if item.id in moved else item.quantity
        )
    fields = {f"{STASH}.{item_id}": (each.before, each.after) for item_id, each in moved.items()}
    found = [character for character, _ in sheets]
    edits = [Edit(each.id, each.owner_id, each.sheet, after) for each, after in sheets]
    return list(moved.values()), save_edits(table, EntryNote(what, kind=STASH), found, edits, fields)


def put_in(table: Table, items: Iterable[tuple[str, int]]) -> list[Moved]:
    """Adds things that came from nobody's sheet."""
    amounts = [(limits.name(name), limits.amount(quantity, tr("quantity"))) for name, quantity in items]
    return save(table, _PUT_IN, amounts)[0]


def take_out(table: Table, typed: str, quantity: int) -> list[Moved]:
    """Takes things that go to nobody's sheet."""
    return save(table, _TAKEN_OUT, [(find_item(table, typed), -limits.amount(quantity, tr("quantity")))])[0]


@reverses(STASH)
class _StashReversal(Reversal):
    def _moves(self) -> Iterator[Moved]:
        for path, (before, after) in ledger.to_table(self.table.scope, self.original.number).items():
            item = stash.get(self.table.scope, int(path.partition(".")[2]))
            yield _move(self.table, item, after - before if self.redoing else before - after)

    def save(self) -> None:
        self.subject = list(self._moves())
