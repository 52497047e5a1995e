"""Exact odds in a child process, the only kind of work that can be stopped in mid-calculation."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.child import Child
from bot.dice.chances import Chances
from bot.dice.expression import Expression
from bot.language import tr
from bot.refusal import Refusal

TIME_LIMIT = 2.0
T = TypeVar("T")


class OddsWorker:
    """The child process for odds. It starts on first use, and again whenever it has had to be stopped."""

    def __init__(self) -> None:
        self._child = Child(_warm_up)

    def read(self, expression: Expression, reading: Callable[[Chances], T], limit: float = TIME_LIMIT) -> T:
        """Works out a roll's odds, and gives what `reading` makes of them. That runs in the child too, as
        chances can be huge. This blocks, so call it from a thread."""
        return self.read_each([(expression, reading)], limit)[0]

    def read_each(
        self, jobs: Sequence[tuple[Expression, Callable[[Chances], T]]], limit: float = TIME_LIMIT
    ) -> list[T]:
        """As `read`, for several within one limit."""
        try:
            return self._child.run(partial(_read, jobs), limit)
        except TimeoutError:
            raise Refusal(
                tr(
                    "The exact odds of that would take longer than the limit of {seconds:g} seconds. "
                    "Try fewer dice, or dice with fewer sides.",
                    seconds=limit,
                )
            ) from None

    def close(self) -> None:
        """Ends the child process, after any calculation that is under way."""
        self._child.close()


def _warm_up() -> None:
    import bot.dice.odds  # noqa: F401


def _read(jobs: Sequence[tuple[Expression, Callable[[Chances], T]]]) -> list[T]:
    from bot.dice.odds import odds

    return [reading(odds(expression)) for expression, reading in jobs]
