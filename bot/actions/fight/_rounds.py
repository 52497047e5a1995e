"""What has been done in a round. That stands if the fight goes back to the round before, and counts again
when the round comes again."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count

from bot.actions.core.table import Table
from bot.dice import Source
from bot.language import storable
from bot.store import initiative, ledger
from bot.store.initiative import Deed, Fight, RoundStart

NEW_ROUND = storable("New round")


class KeptDice:
    """The dice of one passing of the turn, which fall as they did if it has been taken back before."""

    def __init__(self, table: Table, fight_id: int) -> None:
        self._table, self._fight_id = table, fight_id

    @cached_property
    def earlier(self) -> dict[str, int]:
        """How they fell then, by key."""
        turns = ledger.undone_values(self._table.scope, f"turn.{self._fight_id}")
        return {key: amount for turn in turns for key, amount in turn.get("ticks", {}).items()}

    def source(self, key: str, thrown: dict[str, int]) -> Source:
        """Faces for one roll, each noted in `thrown`. The ledger keeps `key`, so it holds nobody's words."""
        numbers = count()

        def faces(sides: int) -> Iterator[int]:
            for name in (f"{key} d{sides} {number}" for number in numbers):
                thrown[name] = self.earlier.get(name) or next(self._table.dice(sides))
                yield thrown[name]

        return faces


def _round_of(entry: int, starts: list[RoundStart]) -> int | None:
    """The round that was under way when an entry was made."""
    under_way = (
        start.round
        for start in reversed(starts)
        if start.entry < entry and (start.undone_by is None or entry < start.undone_by)
    )
    return next(under_way, None)


def deeds_in_round(table: Table, fight_id: int, round_number: int) -> Iterator[Deed]:
    """What was done to pools in the coming round, if it has begun before and been taken back."""
    starts = initiative.round_starts(table.scope, fight_id, NEW_ROUND)
    if earlier := [start for start in starts if start.round == round_number]:
        last = max(start.undone_by or 0 for start in earlier)
        for deed in initiative.deeds_between(table.scope, earlier[0].entry, last):
            if _round_of(deed.entry, starts) == round_number:
                yield deed


def who_has_acted(table: Table, fight: Fight, channel_id: int) -> frozenset[int]:
    """The ids of those who have attacked or cast in the round that is under way."""
    starts = initiative.round_starts(table.scope, fight.id, NEW_ROUND)
    first = next((start.entry for start in starts if start.round == fight.round), None)
    actors = initiative.actors_after(table.scope, channel_id, first) if first else []
    return frozenset(actor for entry, actor in actors if _round_of(entry, starts) == fight.round)
