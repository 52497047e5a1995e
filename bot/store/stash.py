"""The things that a party holds in common."""

from typing import NamedTuple

from bot.language import tr
from bot.names import fold
from bot.store.erasing import holdings
from bot.store.erasing.authorship import ERASED
from bot.store.scope import ANYWHERE, HERE, Scope


class Item(NamedTuple):
    """One line of the stash."""

    id: int
    name: str
    quantity: int


def held(scope: Scope) -> dict[str, int]:
    """How many there are of each thing, in order of name."""
    return dict(
        scope.rows(f"SELECT name, quantity FROM stash WHERE {HERE} AND quantity > 0 ORDER BY name_key")
    )


def get(scope: Scope, item_id: int) -> Item:
    """A line that the ledger names."""
    return Item(*scope.row(f"SELECT id, name, quantity FROM stash WHERE {HERE} AND id = ?2", item_id))


def line_for(scope: Scope, name: str, user_id: int) -> Item:
    """The line of this name. A new one is this person's words, and an empty one takes this spelling."""
    row = scope.row(f"SELECT id, name, quantity FROM stash WHERE {HERE} AND name_key = ?2", fold(name))
    if row and row[2]:
        return Item(*row)
    if row:
        scope.run(f"UPDATE stash SET name = ?3 WHERE {HERE} AND id = ?2", row[0], name)
        return Item(row[0], name, 0)
    sql = "INSERT INTO stash VALUES (NULL, ?1, :campaign, ?2, ?3, 0, ?4)"
    return Item(scope.run(sql, name, fold(name), user_id), name, 0)


def set_quantity(scope: Scope, item_id: int, quantity: int) -> None:
    """Says how many there are now."""
    scope.run(f"UPDATE stash SET quantity = ?3 WHERE {HERE} AND id = ?2", item_id, quantity)


def _erase(scope: Scope, user_id: int) -> None:
    """What lies in the stash is the party's. A name that is only history is blanked."""
    theirs = f"{ANYWHERE} AND user_id = ?2"
    scope.run(f"UPDATE stash SET name = ?3, name_key = '' WHERE {theirs} AND quantity = 0", user_id, ERASED)
    scope.run(f"UPDATE stash SET user_id = NULL WHERE {theirs}", user_id)


holdings.register(
    holdings.Holding("stash", counted_as=tr("Items that you first put in a stash"), erase=_erase)
)
