"""Undoing a change to the table's rules."""

from bot.actions.core.changes import Edit
from bot.actions.group import _rules_ledger, house
from bot.actions.undo.kinds import Reversal, Undone, reverses
from bot.language import tr


@reverses("rules")
class _RulesReversal(Reversal):
    def require_possible(self) -> None:
        """A sheet follows its game file wherever it is, so a character's move is no obstacle."""

    def require_allowed(self) -> None:
        self.table.require_gm(tr("Only a GM can undo a change to the table's rules."))

    def plan(self) -> list[Edit]:
        self._change = _rules_ledger.reversal(self.table, self.original, self.redoing)
        self._settings = _rules_ledger.changes_in(self.table, self._change)
        return _rules_ledger.edits(self.table, self._change)

    def save(self) -> None:
        _rules_ledger.put_in_force(self.table, self._change)

    def finish(self, undone: Undone) -> Undone:
        return undone._replace(rules=house.show(self.table), settings=self._settings)
