"""A campaign's bestiary."""

from bot.names import name_key
from bot.rules.sheets.sheet import Sheet
from bot.store.scope import HERE, Scope


def names(scope: Scope) -> list[str]:
    """Every creature's, in alphabetical order."""
    return [name for (name,) in scope.rows(f"SELECT name FROM creatures WHERE {HERE} ORDER BY name_key")]


def text(scope: Scope, name: str) -> str | None:
    """A creature's sheet as it is stored."""
    row = scope.row(f"SELECT sheet FROM creatures WHERE {HERE} AND name_key = ?2", name_key(name))
    return str(row[0]) if row else None


def get(scope: Scope, name: str) -> Sheet | None:
    """The creature of this name."""
    stored = text(scope, name)
    return Sheet.model_validate_json(stored) if stored else None


def put(scope: Scope, key: str, sheet: str | None) -> None:
    """Stores a sheet's JSON under a name's key, or with None removes what is there."""
    if sheet is None:
        scope.run(f"DELETE FROM creatures WHERE {HERE} AND name_key = ?2", key)
    else:
        sql = "INSERT OR REPLACE INTO creatures VALUES (?1, :campaign, ?2, json_extract(?3, '$.name'), ?3)"
        scope.run(sql, key, sheet)
