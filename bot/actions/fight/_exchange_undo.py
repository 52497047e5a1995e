"""Undoing an attack or a spell, or the Fate that was spent on one."""

from functools import cached_property

from bot.actions.undo import reversal
from bot.actions.undo.kinds import AmountReversal, reverses
from bot.refusal import Refusal
from bot.store import exchanges, ledger


@reverses("exchange")
class _ExchangeReversal(AmountReversal):
    @cached_property
    def linked(self) -> list[int]:
        """Fate that was spent on an exchange goes and comes back with it."""
        return ledger.amending(self.table.scope, self.original.number, self.original.undone_by)

    def require_allowed(self) -> None:
        self.table.require_gm("undo an attack or a spell")

    def save(self) -> None:
        exchanges.close(self.table.scope, self.original.number)


@reverses("exchange", amendments=True)
class _FateReversal(AmountReversal):
    """Each Fate Point on an exchange was settled on top of those before it, so the latest goes first."""

    @property
    def _exchange_entry(self) -> int:
        assert self.original.amends
        return self.original.amends

    def require_possible(self) -> None:
        super().require_possible()
        scope = self.table.scope
        if self.redoing and self.named.number + 1 != ledger.next_number(scope):
            raise Refusal("Fate on an attack or a spell is redone at once, or not at all.")
        latest = ledger.get(scope, max(ledger.amending(scope, self._exchange_entry, None), default=0))
        if latest and latest.number > self.original.number:
            raise Refusal(f"More Fate has been spent on it since. {reversal.describe_obstacle(latest)}")

    def save(self) -> None:
        exchanges.close(self.table.scope, self._exchange_entry)
