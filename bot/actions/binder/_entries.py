"""How a page, a table or a clock goes into the ledger: field by field, at places such as `page.12.title`.

One that is new is recorded as no longer being `removed`, so undoing its making is removing it."""

import secrets
from collections import defaultdict
from functools import cached_property
from typing import Any, TypeVar

from bot.actions.undo import replays
from bot.actions.undo.kinds import Reversal
from bot.rules.undo.ledger import Difference
from bot.store import ledger
from bot.store.binder.clocks import Clock
from bot.store.binder.pages import Page
from bot.store.binder.tables import StoredTable

Thing = TypeVar("Thing", Page, StoredTable, Clock)
_LEAST_ID = 1_000  # those below are for what is built in


def new_id() -> int:
    """An id that tells nothing of how many others there are."""
    return _LEAST_ID + secrets.randbits(48)


def place(kind: str, thing_id: int, field: str) -> str:
    """Where the ledger has a field."""
    return f"{kind}.{thing_id}.{field}"


def id_at(path: str) -> int:
    """The id in a `place`."""
    return int(path.split(".")[1])


def changed_fields(kind: str, before: Thing | None, after: Thing) -> Difference:
    """What an entry has to record, for a thing that was `before`, or else is new."""
    before = before or after._replace(removed=True)
    pairs = zip(after._fields, before, after, strict=True)
    return {place(kind, after.id, field): (old, new) for field, old, new in pairs if old != new}


class FieldsReversal(Reversal):
    """Undoing or redoing an entry that `changed_fields` describes."""

    @cached_property
    def paths(self) -> dict[int, list[str]]:
        """The entry's places, by the id of their thing. It has none once they have been erased."""
        by_thing = defaultdict[int, list[str]](list)
        for path in ledger.paths_of(self.table.scope, self.original.number):
            by_thing[id_at(path)].append(path)
        return by_thing

    def as_it_would_be(self, thing: Thing) -> Thing:
        """The thing with each of its fields as it is to be afterwards."""
        fields: dict[str, Any] = {
            field: replays.value_if(self.table, path, self.original, self.redoing)
            for path in self.paths[thing.id]
            if (field := path.rpartition(".")[2]) in thing._fields
        }
        return thing._replace(**fields)
