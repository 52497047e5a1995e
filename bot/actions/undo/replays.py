"""Working out from the ledger what a character would be, had things gone otherwise."""

from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from bot.actions.core.changes import Edit
from bot.actions.core.characters import is_heavy
from bot.actions.core.table import Table
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.sheets.sheet import LONG_SECTIONS, Sheet
from bot.rules.undo import replay
from bot.rules.undo.ledger import Difference, apply_difference, compare_fields, flatten, sections
from bot.rules.undo.replay import Step
from bot.store import characters, ledger
from bot.store.ledger import Entry

T = TypeVar("T")
# More than this takes too long to go through while other servers wait.
_FEW_CHARACTERS, _FEW_ENTRIES, _LITTLE_TEXT = 5, 40, 50_000


class TooMuch(Refusal):
    """A replay that is too long for a shared thread. `work_out_each` does it aside."""


class Replay(NamedTuple):
    """A sheet as it is now, and what a replay would change on it."""

    before: Sheet | None
    change: Difference

    @property
    def after(self) -> Sheet | None:
        """The sheet as the replay leaves it. None if the character would be gone."""
        return apply_difference(self.before, self.change)


def find_original(table: Table, entry: Entry) -> tuple[Entry, bool]:
    """The entry that a chain of undos goes back to, and whether `entry` is one that made it stand."""
    stands = True
    while undone := ledger.undone_in(table.scope, entry):
        entry, stands = undone, not stands
    return entry, stands


def steps_since(table: Table, character_id: int, first: int) -> list[Step]:
    """A character's steps from entry `first`, or from further back if one of them undid or amended an older
    one: only a sheet from before all that can be built on."""
    while True:
        if table.is_shared and ledger.is_long_since(
            table.scope, character_id, first, _FEW_ENTRIES, _LITTLE_TEXT
        ):
            raise TooMuch(tr("Too much has happened to that character since, so it stands."))
        rows = ledger.since(table.scope, character_id, first)
        reached = [find_original(table, entry)[0].number for entry, _, _ in rows if entry.undoes]
        reached += [entry.amends for entry, _, asked in rows if entry.amends and asked]
        if min(reached, default=first) >= first:
            return [
                Step(
                    entry.number, entry.kind, fields, asked, not entry.undone_by, entry.amends, entry.building
                )
                for entry, fields, asked in rows
            ]
        first = min(reached)


def replay_steps(
    table: Table, character_id: int, steps: list[Step], reach: set[str] | None, game: Game | None = None
) -> Replay:
    """Makes the steps again, for the sections in `reach`, and saves nothing."""
    steps = replay.narrow_steps(steps, reach)
    needs_all = any(replay.moves_maximums(step) or sections(step.paths) & {*LONG_SECTIONS} for step in steps)
    stored = (characters.get if needs_all or not reach else characters.get_brief)(table.scope, character_id)
    before = stored.sheet if stored else None
    if not before and reach is not None:
        return Replay(None, {})  # it will count if they come back
    now = flatten(before, None if needs_all or not reach else {"game", *reach})
    game = game or table.game(before.game if before else game_of(steps))
    change = compare_fields(now, replay.replay_fields(game, now, steps))
    if reach is not None:
        change = {path: pair for path, pair in change.items() if path.partition(".")[0] in reach}
    return Replay(before, change)


def replay_as_restored(
    table: Table, character_id: int, steps: list[Step], game: Game | None = None
) -> Replay:
    """A deleted character as they would come back. The steps must reach back to their going."""
    back = Step(ledger.next_number(table.scope), "restore", {}, {})
    return replay_steps(table, character_id, [*steps, back], None, game)


def game_of(steps: list[Step]) -> str:
    """The game of a character who is gone."""
    old, new = next(step.fields["game"] for step in reversed(steps) if "game" in step.fields)
    return str(new or old)


def work_out_each(
    table: Table, key: Hashable, character_ids: Collection[int], work: Callable[[Table, int], T]
) -> dict[int, T]:
    """`work` for each character, done aside if that would be slow. Whoever has changed in the meantime is
    gone over again here."""
    if len(character_ids) <= _FEW_CHARACTERS and not is_heavy(table, character_ids):
        with suppress(TooMuch):
            return {each: work(table, each) for each in character_ids}

    def for_all(apart: Table) -> tuple[int, dict[int, T]]:
        there = (each for each in character_ids if characters.exists(apart.scope, each))
        return ledger.next_number(apart.scope), {each: work(apart, each) for each in there}

    unseen, results = table.aside(key, for_all)
    fresh = results.keys() - ledger.touched_by(table.scope, unseen)
    try:
        return {each: results[each] if each in fresh else work(table, each) for each in character_ids}
    except TooMuch:
        raise Refusal(tr("A sheet changed while I was working that out. Try again.")) from None


def edits_from(table: Table, changes: Mapping[int, Difference]) -> list[Edit]:
    """The edits that make these differences, by character. No more of a sheet is loaded than they need."""
    load = characters.get_brief if is_heavy(table, changes) else characters.get

    def edit(table: Table, character_id: int) -> tuple[Difference, Edit]:
        fields, stored = changes[character_id], load(table.scope, character_id)
        if stored and not sections(fields) & {"game", *stored.sheet.left_out}:
            return fields, Edit(*stored, apply_difference(stored.sheet, fields))
        whole = characters.trace(table.scope, character_id)
        return fields, Edit(character_id, whole.owner_id, whole.sheet, apply_difference(whole.sheet, fields))

    ready = work_out_each(table, "edits", changes, edit)
    return [
        found if fields == changes[key] else edit(table, key)[1] for key, (fields, found) in ready.items()
    ]


def value_if(table: Table, path: str, entry: Entry, stands: bool, *, shared: bool = False) -> Any:
    """What a part of the table, such as a rule, would be if `entry` stood, or if it did not.

    That is what the latest standing entry made it, or else what the first one found. A `shared` part
    belongs to all of the server's campaigns."""
    entries = ledger.entries_on(table.scope, path, shared=shared)
    standing = [each for each in entries if (stands if each.number == entry.number else not each.undone_by)]
    if standing:
        return ledger.values_of(table.scope, standing[-1].number, path)[1]
    return ledger.values_of(table.scope, entries[0].number, path)[0]
