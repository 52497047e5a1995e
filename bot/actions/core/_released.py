"""What `Table` offered before it had only news. Nothing here uses it: it is for code written at the time."""

from collections.abc import Callable, Iterator, MutableSet
from typing import Any, TypeVar

from bot.actions.core.news import CallerErased, CameOrWent, Outdated, of_type

T = TypeVar("T")


class _NewsAsSet(MutableSet[T]):
    """The news of one type, as a set of plain values."""

    def __init__(self, news: list[object], kind: type[Any], as_value: Callable[[Any], T]) -> None:
        self._news, self._kind, self._as_value = news, kind, as_value

    def _values(self) -> set[T]:
        return set(map(self._as_value, of_type(self._news, self._kind)))

    def __contains__(self, value: object) -> bool:
        return value in self._values()

    def __iter__(self) -> Iterator[T]:
        return iter(self._values())

    def __len__(self) -> int:
        return len(self._values())

    def add(self, value: T) -> None:
        self._news.append(self._kind(*value) if isinstance(value, tuple) else self._kind(value))

    def discard(self, value: T) -> None:
        self._news[:] = [
            item
            for item in self._news
            if not (isinstance(item, self._kind) and self._as_value(item) == value)
        ]


class ReleasedSideEffects:
    """Reads and writes `news` under its former names."""

    news: list[object]

    @property
    def stale(self) -> MutableSet[tuple[str, int]]:
        """The `Outdated` news."""
        return _NewsAsSet(self.news, Outdated, tuple)

    @property
    def came_or_went(self) -> MutableSet[int]:
        """The ids in the `CameOrWent` news."""
        return _NewsAsSet(self.news, CameOrWent, lambda item: item.character_id)

    @property
    def caller_erased(self) -> bool:
        """Whether there is `CallerErased` news."""
        return bool(of_type(self.news, CallerErased))

    @caller_erased.setter
    def caller_erased(self, is_erased: bool) -> None:
        """Adds that news, or takes it away."""
        others = [item for item in self.news if not isinstance(item, CallerErased)]
        self.news[:] = [*others, CallerErased()] if is_erased else others
