"""Things that wait for a button, and can be taken once."""

from typing import TypeVar

from bot.rules.value import Value
from bot.store.scope import HERE, Scope

V = TypeVar("V", bound=Value)


def put(scope: Scope, user_id: int, at: int, kind: str, content: Value) -> int:
    """Stores something for a button to take later, and gives the id to put on the button."""
    sql = """
        INSERT INTO offers (guild_id, user_id, at, kind, content, campaign_id)
        VALUES (?, ?, ?, ?, ?, :campaign)
    """
    return scope.run(sql, user_id, at, kind, content.model_dump_json())


def take(scope: Scope, offer_id: int, kind: str, model: type[V]) -> tuple[int, V] | None:
    """Whose it is and what it holds. A refusal later in the transaction puts it back."""
    where = f"FROM offers WHERE {HERE} AND id = ?2 AND kind = ?3"
    row = scope.row(f"SELECT user_id, content {where}", offer_id, kind)
    scope.run(f"DELETE {where}", offer_id, kind)
    return (row[0], model.model_validate_json(row[1])) if row else None


def peek(scope: Scope, offer_id: int, kind: str, model: type[V]) -> V | None:
    """What an offer holds, leaving it there."""
    row = scope.row(f"SELECT content FROM offers WHERE {HERE} AND id = ?2 AND kind = ?3", offer_id, kind)
    return model.model_validate_json(row[0]) if row else None


def replace(scope: Scope, offer_id: int, content: Value) -> None:
    """Gives an offer other content, under the same id."""
    scope.run(f"UPDATE offers SET content = ?3 WHERE {HERE} AND id = ?2", offer_id, content.model_dump_json())


def waiting(scope: Scope, kind: str, model: type[V]) -> dict[int, V]:
    """The campaign's offers of a kind, by id, oldest first. None is taken."""
    sql = f"SELECT id, content FROM offers INDEXED BY offers_by_user WHERE {HERE} AND kind = ?2 ORDER BY id"
    return {offer_id: model.model_validate_json(content) for offer_id, content in scope.rows(sql, kind)}
