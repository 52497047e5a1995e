"""Reading the ledger, and undoing from it."""

from typing import NamedTuple

from bot.actions import _replay, _undo, house, initiative
from bot.actions.changes import Edit, Why, kills, record
from bot.actions.characters import Character, Who, visible
from bot.actions.house import Rules
from bot.actions.initiative import Tracker
from bot.actions.news import HealthTurned
from bot.actions.table import Table
from bot.refusal import Refusal
from bot.rules.ledger import AMOUNTS, Difference
from bot.store import characters, ledger
from bot.store.characters import NPC
from bot.store.ledger import Entry

PAGE = 6


class HistoryPage(NamedTuple):
    character: Character
    entries: list[tuple[Entry, Difference]]
    page: int
    pages: int


class Undone(NamedTuple):
    entry: Entry
    number: int  # of the undo itself
    edits: list[Edit]
    by_gm: bool
    original: Entry | None = None  # if this was a redo: the entry that now stands again
    tracker: Tracker | None = None
    rules: Rules | None = None


class AskToUndo(NamedTuple):
    """An undo or a redo that waits for a yes."""

    entry: Entry  # the one that would be undone or redone
    number: int  # to undo; for a redo, that of the undo
    edits: list[Edit]
    passes_over: bool  # the caller has done something since that is not in the ledger


def show(table: Table, who: Who, page: int = 0) -> HistoryPage:
    character = visible(table, who)
    pages = max(1, -(-ledger.count(table.scope, character.id) // PAGE))
    page = max(0, min(page, pages - 1))
    return HistoryPage(character, ledger.history(table.scope, character.id, PAGE, page * PAGE), page, pages)


def offered(table: Table) -> list[tuple[Entry, str, int]]:
    """The entries that a GM might name."""
    return ledger.recent(table.scope, 100) if table.is_gm else []


def undo(table: Table, number: int | None = None) -> Undone:
    """Takes back an entry, by default the caller's latest, and asks nothing."""
    result = _reverse(table, _latest(table)[0] if number is None else _named(table, number), ask=False)
    assert isinstance(result, Undone)
    return result


def undo_or_ask(table: Table, number: int | None = None) -> Undone | AskToUndo:
    """As `undo`, but an undo that may not be what was meant comes back as a question."""
    if number is not None:
        return _reverse(table, _named(table, number), ask=True)
    entry, passes_over = _latest(table)
    return _reverse(table, entry, ask=True, passes_over=passes_over)


def redo(table: Table, number: int, *, confirmed: bool = False) -> Undone | AskToUndo:
    """Takes back the undo with this number. A player may, for their own, until they do something else."""
    entry = ledger.get(table.scope, number)
    latest = ledger.latest_by(table.scope, table.caller.user_id)
    is_own = entry and entry.undoes and entry.actor_id == table.caller.user_id
    if not is_own or (latest and latest.number > number):
        table.require_gm("redo anything but their own latest undo")
    return _reverse(table, _standing(table, number), ask=not confirmed)


def _latest(table: Table) -> tuple[Entry, bool]:
    """The caller's latest entry that can be undone, and whether they have done anything since."""
    user_id = table.caller.user_id
    latest = ledger.latest_by(table.scope, user_id)
    passes_over = ledger.acted_since_last_entry(table.scope, user_id)
    if latest and latest.kind == "turn" and initiative.is_over(table, latest):
        latest, passes_over = ledger.latest_by(table.scope, user_id, turns=False), True
    if not latest:
        raise Refusal("You have no change left to undo. A GM can name anyone's with the entry option.")
    return latest, passes_over


def _named(table: Table, number: int) -> Entry:
    user_id = table.caller.user_id
    entry = ledger.get(table.scope, number)
    if entry and entry.actor_id == user_id and not entry.undoes:
        # Ending a turn does not put a player's earlier change out of their reach.
        latest = ledger.latest_by(table.scope, user_id, turns=entry.kind == "turn")
        if entry.undone_by or entry == latest:
            return _standing(table, number)
    table.require_gm("undo anything but their own latest change")
    return _standing(table, number)


def _standing(table: Table, number: int) -> Entry:
    entry = ledger.get(table.scope, number)
    if not entry or ledger.is_erased(table.scope, number):
        raise Refusal(f"There is no entry {number} to undo. /sheet history shows each entry's number.")
    original, made_it_stand = _replay.origin(table, entry)
    if entry.undone_by or made_it_stand == bool(original.undone_by):
        if made_it_stand:
            raise Refusal(f"Entry {original.number} has been undone already, by entry {original.undone_by}.")
        raise Refusal(f"Entry {original.number} has been redone already.")
    return entry


def _reverse(table: Table, entry: Entry, *, ask: bool, passes_over: bool = False) -> Undone | AskToUndo:
    original, was_standing = _replay.origin(table, entry)
    redoing = not was_standing
    touched = ledger.touched_by(table.scope, original.number, original.number)
    _require_allowed(table, entry, original, touched)
    with _undo.explaining(original, redoing):
        rules_change = house.reversal(table, original, redoing) if original.kind == "rules" else None
        if original.kind in ("turn", "round"):
            initiative.require_reversible(table, original, entry.number, redoing)
        changes = (
            rules_change.sheets if rules_change else _undo.differences(table, original, redoing, touched)
        )
        edits = _replay.edits_from(table, changes)
        if ask and (passes_over or any(map(is_drastic, edits))):
            return AskToUndo(original, entry.number, edits, passes_over)
        if rules_change:
            house.put_in_force(table, rules_change)
        edits = record(table, Why("Undo", undoes=entry.number), edits)
    assert table.entry
    _mark(table, entry, table.entry.number)
    if original.kind in AMOUNTS:
        _tell_of_foes(table, edits)
    return Undone(
        entry,
        table.entry.number,
        edits,
        table.is_gm,
        original if redoing else None,
        initiative.reverse_turn(table, original, redoing) if original.kind in ("turn", "round") else None,
        house.show(table) if rules_change else None,
    )


def is_drastic(edit: Edit) -> bool:
    """Whether an edit kills, or takes away a player's character or their finished sheet."""
    if kills(edit):
        return True
    if edit.owner_id == NPC or not edit.before:
        return False
    return not edit.after or (edit.before.creation.finished and not edit.after.creation.finished)


def _require_allowed(table: Table, entry: Entry, original: Entry, touched: list[int]) -> None:
    label = _undo.label(original)
    if original.kind == "rules":
        table.require_gm("undo a change to the table's rules")
    if original.gm_only:
        table.require_gm(f"undo {label}, as it {original.gm_only}")
    if original.kind == "turn":
        return  # it refills others' pools, and has a rule of its own
    for character_id in touched:
        if table.acted_as_gm:
            return
        character = characters.trace(table.scope, character_id, with_sheet=False)
        if character.rolled_after >= entry.number:
            table.require_gm(f"undo {label}, as {character.name} has rolled since")
        if character.owner_id not in (table.caller.user_id, NPC):
            table.require_gm(f"undo a change to {character.name}")


def _tell_of_foes(table: Table, edits: list[Edit]) -> None:
    """Damage and healing are dealt in the open, even to a foe outside a fight."""
    for edit in edits:
        if (
            edit.owner_id == NPC
            and edit.before
            and edit.after
            and edit.before.condition != edit.after.condition
        ):
            turned = HealthTurned(edit.before, edit.after)
            table.news += [] if turned in table.news else [turned]


def _mark(table: Table, undone: Entry, undo_number: int) -> None:
    """Undoing an undo makes its entry stand again, and so on down the chain."""
    entry: Entry | None = undone
    by: int | None = undo_number
    while entry:
        ledger.mark_undone(table.scope, entry.number, by)
        by = None if by else entry.number
        entry = ledger.get(table.scope, entry.undoes) if entry.undoes else None
