"""Other people's rolls, exchanges and offers that repeat what is being erased. They would go within 30 days
anyway, so they are deleted whole."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from bot.store.scope import ANYWHERE, Scope

_OF_A_CHARACTER = (
    ("rolls", "roll", "(character_id = ?2 OR json_extract(roll, '$.hp.pool') IS NOT NULL)"),
    (
        "exchanges",
        "content",
        "entry IN (SELECT entry FROM changes WHERE character_id = ?2 AND guild_id = ?1)",
    ),
)
_DICE_LABEL = re.compile(r"\[([^\[\]]+)\]")


def drop_rolls(scope: Scope, character_id: int, names: Collection[str]) -> None:
    """Deletes a character's rolls and exchanges that name any of this gear, or of these spells or effects."""
    for table, column, is_theirs in _OF_A_CHARACTER:
        sql = f"SELECT id, {column} FROM {table} WHERE {ANYWHERE} AND {is_theirs}"
        for row_id, content in scope.rows(sql, character_id):
            if any(_repeats(value, names) for value in _values_in(json.loads(content))):
                scope.run(f"DELETE FROM {table} WHERE {ANYWHERE} AND id = ?2", row_id)


def drop_offers(scope: Scope, user_id: int, names: Collection[str]) -> None:
    """Deletes the offers that wait for a person's answer, and the orders and calls that use these names."""
    sql = f"""
        SELECT id, kind IN ('exchange', 'ask'), content FROM offers
        WHERE {ANYWHERE} AND (kind IN ('exchange', 'ask') OR instr(content, ?2))
    """
    for offer_id, may_use_names, content in scope.rows(sql, str(user_id)):
        values = list(_values_in(json.loads(content)))
        if user_id in values or (may_use_names and any(_repeats(value, names) for value in values)):
            scope.run(f"DELETE FROM offers WHERE {ANYWHERE} AND id = ?2", offer_id)


def _repeats(value: Any, names: Collection[str]) -> bool:
    """Dice are labelled with the start of a name, without its punctuation: `1d4[Old curse]`."""
    if not isinstance(value, str):
        return False
    labels = tuple(filter(None, map(_letters, _DICE_LABEL.findall(value))))
    return (
        value in names
        or any(f"@{{{name}}}" in value for name in names if "@" in value)
        or any(_letters(name).startswith(labels) for name in names if labels)
    )


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def _values_in(data: Any) -> Iterator[Any]:
    """With the keys of an action's cost, which are names too."""
    if isinstance(data, dict | list):
        yield from data.get("cost") or () if isinstance(data, dict) else ()
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _values_in(inner)
    else:
        yield data
