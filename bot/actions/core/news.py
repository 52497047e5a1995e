"""News is the one way in which a side effect leaves an action.

An action appends an item to `Table.news`. Other topics' actions hear of it through `perform.follower`, in
the same transaction, and the reply through `ui.frame.aftermath`. A topic may define items of its own."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from bot.rules.sheets.sheet import Sheet
from bot.store.ledger import Entry

T = TypeVar("T")


class Recorded(NamedTuple):
    """The caller has made an entry in the ledger."""

    entry: Entry
    by_gm: bool
    in_creation: Sequence[int] = ()  # the ids of the characters under it who were, or are, being made


class Outdated(NamedTuple):
    """Something that cards show has changed, such as a fight or a roll."""

    kind: str
    id: int


class CameOrWent(NamedTuple):
    """A character has been made, deleted, retired or brought back."""

    character_id: int


class CallerErased(NamedTuple):
    """The caller's data is gone from every campaign, and nothing more may be stored about them."""


class NowPlays(NamedTuple):
    """A player has another active character."""

    owner_id: int
    name: str


class Renamed(NamedTuple):
    """A character has a new name."""

    old: str
    new: str
    is_foe: bool


class HealthTurned(NamedTuple):
    """A foe that the table knows of has fallen, or risen."""

    before: Sheet
    after: Sheet


def of_type(news: Iterable[object], kind: type[T]) -> list[T]:
    """The items of one type, oldest first."""
    return [item for item in news if isinstance(item, kind)]
