"""How each kind of entry is undone. A topic whose entries change more than sheets registers a subclass."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from bot.actions.core.changes import Edit
from bot.actions.core.characters import fighter_ids, has_appeared
from bot.actions.core.news import HealthTurned
from bot.actions.core.table import Table
from bot.actions.undo import replays, reversal
from bot.language import sentences, tr
from bot.refusal import Refusal
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.undo.ledger import Difference, Kind
from bot.store import characters, ledger
from bot.store.characters import NPC
from bot.store.ledger import Entry


class Undone(NamedTuple):
    """What an undo or a redo has done."""

    entry: Entry
    number: int  # of the undo itself
    edits: list[Edit]
    by_gm: bool
    original: Entry | None = None  # if this was a redo: the entry that now stands again
    tracker: Any = None  # the fight, after a turn has moved. Other kinds say what they did in news
    rules: Any = None  # the table's rules, after a change to them
    settings: Difference | None = None  # what that did to the rules
    words: Words = USUAL_WORDS
    kind: Kind = ""  # that of the entry at the end of a chain of undos
    subject: Any = None  # whatever else the reply for that kind needs, such as a clock as it is now


class Reversal:
    """Undoing or redoing one entry that changed only sheets.

    `history` calls the methods in the order in which they stand here, and a subclass extends those that its
    kind needs. Nothing is saved before `save`, as the caller may be asked first."""

    def __init__(self, table: Table, named: Entry, original: Entry, *, redoing: bool) -> None:
        self.table = table
        self.named = named  # the entry to take back, which may itself be an undo
        self.original = original  # the one that is to stand no longer, or again
        self.redoing = redoing
        self.subject: Any = None  # for `Undone.subject`, if `save` sets it

    @cached_property
    def linked(self) -> list[int]:
        """The numbers of later entries that go, and come back, with this one."""
        return []

    @cached_property
    def touched(self) -> list[int]:
        """The ids of the characters under the entry, and under those linked to it."""
        scope, numbers = self.table.scope, [self.original.number, *self.linked]
        return list(dict.fromkeys(each for n in numbers for each in ledger.touched_by(scope, n, n)))

    def may_be_known(self) -> bool:
        """False for an entry that must seem to the caller not to exist, even if they are a GM."""
        return True

    def why_passed_over(self) -> str | None:
        """A sentence, if a bare /undo should go past entries of this kind to the one before."""
        return None

    def require_possible(self) -> None:
        """Refuses what nobody could undo."""
        if any(ledger.moved_after(self.table.scope, n) for n in (self.original.number, *self.linked)):
            raise Refusal(
                tr(
                    "A character in it has moved to another campaign since, and what came before a move "
                    "stands. A GM can use /sheet set."
                )
            )

    def require_allowed(self) -> None:
        """Refuses a player what only a GM may undo."""
        if self.original.gm_only:
            self.table.require_gm(
                sentences(tr("Only a GM can undo that."), reversal.why_gm_only(self.original))
            )
        for character_id in self.touched:
            if not self.table.acted_as_gm:
                self.require_reach(character_id)

    def require_reach(self, character_id: int) -> None:
        """Refuses a player a sheet that has gone out of their reach since the entry."""
        table, number = self.table, self.named.number
        character = characters.trace(table.scope, character_id, with_sheet=False)
        is_foe = character.owner_id == NPC
        if is_foe and not self._may_reach_foe(character_id):
            table.require_gm(
                tr("Only a GM can undo or redo that, as the foe is not in this channel's fight.")
            )
        if character.rolled_after >= number:
            table.require_gm(tr("Only a GM can undo that, as {name} has rolled since.", name=character.name))
        is_anothers = character.owner_id != table.caller.user_id and not (is_foe and len(self.touched) == 1)
        if is_anothers and ledger.standing_after(table.scope, number, character_id):
            table.require_gm(
                tr(
                    "Only a GM can undo that, as {name} is not yours, and has changed since.",
                    name=character.name,
                )
            )

    def _may_reach_foe(self, foe_id: int) -> bool:
        if self.named == self.original:
            return has_appeared(self.table, foe_id)
        return foe_id in fighter_ids(self.table)  # to redo damage is to deal it

    def plan(self) -> list[Edit]:
        """Works out what becomes of the sheets, and refuses a result that could not stand."""
        changes = reversal.work_out_differences(
            self.table, self.original, self.redoing, self.touched, self.linked
        )
        return replays.edits_from(self.table, changes)

    def save(self) -> None:
        """Saves whatever the entry changed apart from sheets."""

    def finish(self, undone: Undone) -> Undone:
        """Does what has to follow once the ledger is written, and completes the result."""
        return undone


R = TypeVar("R", bound=type[Reversal])

# By an entry's kind, and whether this is for the entries that amend one of that kind.
_reversals: dict[tuple[Kind, bool], type[Reversal]] = {}


def reverses(*kinds: Kind, amendments: bool = False) -> Callable[[R], R]:
    """Registers how entries of these kinds are undone; with `amendments`, how those that amend them are."""

    def register(subclass: R) -> R:
        _reversals.update({(kind, amendments): subclass for kind in kinds})
        return subclass

    return register


def reversal_of(table: Table, named: Entry) -> Reversal:
    """The way to take back an entry, or an undo of one."""
    original, was_standing = replays.find_original(table, named)
    amended = ledger.get(table.scope, original.amends) if original.amends else None
    of_its_kind = _reversals.get((original.kind, False), Reversal)
    subclass = _reversals.get((amended.kind, True), of_its_kind) if amended else of_its_kind
    return subclass(table, named, original, redoing=not was_standing)


@reverses("amount", "award")
class AmountReversal(Reversal):
    """Damage and healing are dealt in the open, so the table hears of a foe who rises or falls again."""

    def finish(self, undone: Undone) -> Undone:
        """Adds news of each foe whose condition has changed."""
        if self.original.channel_id not in (None, self.table.caller.channel_id):
            return undone
        for edit in undone.edits:
            before, after = edit.before, edit.after
            if edit.owner_id == NPC and before and after and before.condition != after.condition:
                turned = HealthTurned(before, after)
                self.table.news += [] if turned in self.table.news else [turned]
        return undone
