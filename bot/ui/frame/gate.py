"""Letting work in: not too fast from any one player, and not while stopping."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from bot.language import tr
from bot.refusal import Refusal

_MINUTE = 60.0


class Gate:
    """Limits each player's pace, and lets the work in hand end before the bot stops."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        # When each player's allowance will be whole again; the longest idle come first.
        self._rested_at: OrderedDict[Hashable, float] = OrderedDict()
        self._in_hand = 0
        self._idle = asyncio.Event()
        self._stopping = False

    def admit(self, player: Hashable) -> None:
        """Counts one more command of a player's, or refuses it."""
        if self._stopping:
            raise Refusal(tr("I am restarting. Try again in a moment."))
        if not self._per_minute:
            return
        now = self._clock()
        while self._rested_at and next(iter(self._rested_at.values())) <= now:
            self._rested_at.popitem(last=False)
        rested_at = max(now, self._rested_at.get(player, now)) + _MINUTE / self._per_minute
        if (wait := rested_at - now - _MINUTE) > 0.001:
            raise Refusal(
                tr(
                    "Slow down: the limit is {limit} commands a minute. Try again in {seconds} s.",
                    limit=self._per_minute,
                    seconds=math.ceil(wait),
                )
            )
        self._rested_at[player] = rested_at
        self._rested_at.move_to_end(player)

    @contextmanager
    def in_hand(self) -> Iterator[None]:
        """Around work that `finish` must wait for."""
        self._in_hand += 1
        try:
            yield
        finally:
            self._in_hand -= 1
            if self._stopping and not self._in_hand:
                self._idle.set()

    async def finish(self) -> None:
        """Turns new work away, and waits for the work in hand."""
        self._stopping = True
        if self._in_hand:
            await self._idle.wait()
