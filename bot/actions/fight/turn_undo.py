"""Taking a turn back."""

from collections.abc import Sequence
from functools import cached_property

from bot.actions.core.changes import Edit, EntryNote, prepare_edit
from bot.actions.core.table import Table
from bot.actions.fight import _long_fights, _past_turns, _turns
from bot.actions.maps import footsteps
from bot.actions.undo import replays, reversal
from bot.actions.undo.history import UNDO, undo
from bot.actions.undo.kinds import Reversal, Undone, reverses
from bot.language import tr
from bot.refusal import Refusal


def turn_back(table: Table) -> Undone:
    """Undoes the latest Next in this channel's fight."""
    table.require_gm(tr("Only a GM can take a turn back."))
    if not (entry := _past_turns.latest_move(table, _turns.find_fight(table).id)):
        raise Refusal(tr("No turn has begun in this fight, so there is none to go back from."))
    return undo(table, entry.number)


@reverses("turn", "round")
class _TurnReversal(Reversal):
    """A "turn" was ended by someone, and a "round" is the fight moving on by itself."""

    @cached_property
    def linked(self) -> list[int]:
        """Tokens go back to where they stood."""
        if not (self.redoing or _past_turns.passes_the_turn(self.table, self.original)):
            return []
        undone_by = self.named.number if self.redoing else None
        return footsteps.made_after(
            self.table, self.original.number, self.original.channel_id or 0, undone_by
        )

    def why_passed_over(self) -> str | None:
        is_over = _past_turns.is_over(self.table, self.original)
        return tr("The turns of a fight that is over can't be undone.") if is_over else None

    def require_reach(self, character_id: int) -> None:
        """Ending a turn refills others' pools, so `plan` asks what has happened in the fight instead."""

    def plan(self) -> list[Edit]:
        _past_turns.require_reversible(self.table, self.original, self.named.number, self.redoing)
        changes = reversal.work_out_differences(self.table, self.original, self.redoing, self.touched)
        why = EntryNote(UNDO, undoes=self.named.number)

        def prepare(table: Table, edits: Sequence[Edit]) -> list[Edit]:
            return [prepare_edit(table, why, edit, changes[edit.id]) for edit in edits if edit.id]

        return _long_fights.work_on_each(self.table, why, replays.edits_from(self.table, changes), prepare)

    def save(self) -> None:
        footsteps.put_back(self.table, self.linked, redoing=self.redoing)

    def finish(self, undone: Undone) -> Undone:
        return undone._replace(
            tracker=_past_turns.reverse_turn(self.table, self.original, self.redoing, undone.edits)
        )
