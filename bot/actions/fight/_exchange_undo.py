"""Undoing an attack or a spell, or the Fate that was spent on one."""

from contextlib import suppress
from functools import cached_property

from bot.actions.core.table import Table
from bot.actions.fight.exchanges import StandsAgain, outdate, show
from bot.actions.undo import reversal
from bot.actions.undo.kinds import AmountReversal, Undone, reverses
from bot.language import sentences, tr
from bot.refusal import Refusal
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import RollRef
from bot.store import exchanges, ledger


def _tell_how_it_stands(table: Table, entry: int, *, stands: bool) -> None:
    """Its cards have shrunk, so one that stands needs a new card, with its buttons."""
    if not (kept := exchanges.of_entry(table.scope, entry)):
        return
    outdate(table, kept)
    if (
        stands
        and not (kept.undone or kept.content.exchange.ask)
        and kept.channel_id == table.caller.channel_id
    ):
        with suppress(Refusal):  # someone in it has been removed
            table.news.append(StandsAgain(show(table, kept.id)._replace(seen_by_gm=False)))


@reverses("exchange")
class _ExchangeReversal(AmountReversal):
    @cached_property
    def linked(self) -> list[int]:
        """Fate that was spent on an exchange goes and comes back with it."""
        return ledger.amending(self.table.scope, self.original.number, self.original.undone_by)

    def require_allowed(self) -> None:
        self.table.require_gm(tr("Only a GM can undo an attack or a spell."))

    def finish(self, undone: Undone) -> Undone:
        _tell_how_it_stands(self.table, self.original.number, stands=self.redoing)
        return super().finish(undone)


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
            raise Refusal(tr("{Fate} on an attack or a spell is redone at once, or not at all."))
        latest = ledger.get(scope, max(ledger.amending(scope, self._exchange_entry, None), default=0))
        if latest and latest.number > self.original.number:
            raise Refusal(
                sentences(tr("More {Fate} has been spent on it since."), reversal.describe_obstacle(latest))
            )

    def save(self) -> None:
        """Swaps the roll that Fate changed for the other. Any damage that has been thrown is kept."""
        scope = self.table.scope
        kept = exchanges.of_entry(scope, self._exchange_entry)
        others = {each.entry: each for each in kept.content.other_rolls} if kept else {}
        if not (kept and (other := others.get(self.original.number))):
            exchanges.close(scope, self._exchange_entry)  # an earlier version kept no former roll
            return
        exchange, spot = kept.content.exchange, RollRef(other.blow, other.role)
        others[other.entry] = other.but(roll=rules.roll_at(exchange, spot))
        kept = kept._replace(content=kept.content.but(other_rolls=tuple(others.values())))
        exchanges.revise(scope, kept, rules.with_roll(exchange, spot, other.roll))

    def finish(self, undone: Undone) -> Undone:
        _tell_how_it_stands(self.table, self._exchange_entry, stands=True)
        return super().finish(undone)
