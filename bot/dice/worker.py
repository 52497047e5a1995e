"""Exact odds in a child process, the only kind of work that can be stopped in mid-calculation."""

import faulthandler
import multiprocessing
import signal
import threading
from collections.abc import Callable, Sequence
from multiprocessing.pool import Pool
from typing import TypeVar, cast

from bot.dice.chances import Chances
from bot.dice.expression import Expression
from bot.language import tr
from bot.refusal import Refusal

TIME_LIMIT = 2.0
_START_LIMIT = 30
T = TypeVar("T")


class OddsWorker:
    """The child process for odds. It starts on first use, and again whenever it has had to be stopped."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._lock = threading.Lock()

    def read(self, expression: Expression, reading: Callable[[Chances], T], limit: float = TIME_LIMIT) -> T:
        """Works out a roll's odds, and gives what `reading` makes of them. That runs in the child too, as
        chances can be huge. This blocks, so call it from a thread."""
        return self.read_each([(expression, reading)], limit)[0]

    def read_each(
        self, jobs: Sequence[tuple[Expression, Callable[[Chances], T]]], limit: float = TIME_LIMIT
    ) -> list[T]:
        """As `read`, for several within one limit."""
        with self._lock:
            try:
                if self._pool is None:
                    self._pool = multiprocessing.get_context("spawn").Pool(1)
                    self._pool.apply_async(_warm_up).get(_START_LIMIT)
                return cast(list[T], self._pool.apply_async(_read, (jobs, limit)).get(limit))
            except multiprocessing.TimeoutError:
                self._stop()
                raise Refusal(
                    tr(
                        "The exact odds of that would take longer than the limit of {seconds:g} seconds. "
                        "Try fewer dice, or dice with fewer sides.",
                        seconds=limit,
                    )
                ) from None

    def close(self) -> None:
        """Ends the child process, after any calculation that is under way."""
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._pool is not None:
            self._pool.terminate()
            self._pool.join()
            self._pool = None


def _warm_up() -> None:
    # Ctrl-C reaches the whole process group; the parent decides when this process ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import bot.dice.odds  # noqa: F401


def _read(jobs: Sequence[tuple[Expression, Callable[[Chances], T]]], limit: float) -> list[T]:
    from bot.dice.odds import odds

    # If the bot is killed outright, nobody is left to stop this process but itself.
    faulthandler.dump_traceback_later(limit * 2, exit=True)
    try:
        return [reading(odds(expression)) for expression, reading in jobs]
    finally:
        faulthandler.cancel_dump_traceback_later()
