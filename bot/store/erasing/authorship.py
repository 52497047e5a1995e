"""What one person has left in the history of others: words that they put on sheets, and their names in
reasons. A word that stands on a sheet, or that someone else put there too, is that sheet's and stays."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from bot.rules.undo.ledger import Difference, removes
from bot.store import ledger
from bot.store.erasing import _names
from bot.store.scope import ANYWHERE, Scope

ERASED = "(erased)"

# Where a sheet has typed text. A test fails on any field that is neither here nor known to have none.
_TYPED_TEXT = ("name", "portrait", "story")
_TYPED_KEYS = ("items", "weapons", "armours", "spells", "effects", "pools")
_REPEATS_A_KEY = {"wielded": "weapons", "worn": "armours"}


class _Word(NamedTuple):
    """Something typed. `section` is that of a key, such as "items", or empty for a field's text."""

    section: str
    text: str


class Found(NamedTuple):
    """Where a person's words and names are. Finding them reads a server's whole history."""

    words: dict[int, set[_Word]]  # by character
    names: _names.InReasons


def find(scope: Scope, user_id: int, called: str = "") -> Found:
    """What a person has left. `called` is their name on the server, which a mention leaves in a reason."""
    own = scope.rows(f"SELECT id FROM characters WHERE {ANYWHERE} AND owner_id = ?2", user_id)
    own_ids = {character_id for (character_id,) in own}
    theirs = defaultdict[int, set[_Word]](set)
    for (character_id, word), authors in _authors(scope).items():
        if authors == {user_id} and character_id not in own_ids:
            theirs[character_id].add(word)
    words = {each: gone for each in theirs if (gone := theirs[each] - _standing(scope, each))}
    return Found(words, _names.in_reasons(scope, user_id, own_ids, called))


def erase(scope: Scope, found: Found) -> None:
    """Blanks them. Each occurrence of a word is replaced alike, so the ledger still replays."""
    for character_id, words in found.words.items():
        _blank(scope, character_id, words - _standing(scope, character_id))  # one may be back since
    _names.blank(scope, found.names, ERASED)


def _word(path: str, value: Any) -> _Word | None:
    section, _, key = path.partition(".")
    if value is None or (section == "pools" and not value.get("own")):
        return None
    if section in _TYPED_TEXT:
        return _Word("", value)
    return _Word(section, key) if section in _TYPED_KEYS else None


def _authors(scope: Scope) -> dict[tuple[int, _Word], set[int]]:
    """Who has put each word on each sheet. An item that is handed over keeps its authors."""
    authors = defaultdict[tuple[int, _Word], set[int]](set)
    for actor_id, changes in _chosen_changes(scope):
        for character_id, change in changes.items():
            for path, (old, new) in change.items():
                if not (word := _word(path, new)) or word == _word(path, old):
                    continue
                if giver := _giver(changes, path):
                    authors[character_id, word] |= authors[giver, word]
                elif actor_id:
                    authors[character_id, word].add(actor_id)
    return authors


def _chosen_changes(scope: Scope) -> Iterator[tuple[int | None, dict[int, Difference]]]:
    """Each entry's actor and changes, oldest first, but for those that only bring earlier words back."""
    sql = f"""
        SELECT number, actor_id, character_id, fields
        FROM entries CROSS JOIN changes ON changes.guild_id = ?1 AND entry = number
        WHERE entries.{ANYWHERE} AND kind NOT IN ('undo', 'restore', 'rules', 'turn', 'round', 'award')
        ORDER BY number
    """
    for (_, actor_id), rows in itertools.groupby(scope.each(sql), key=lambda row: row[:2]):
        yield actor_id, {character_id: json.loads(fields) for _, _, character_id, fields in rows}


def _giver(changes: Mapping[int, Difference], path: str) -> int | None:
    if path.startswith("items."):
        for character_id, change in changes.items():
            had, has = change.get(path, (0, 0))
            if (had or 0) > (has or 0):
                return character_id
    return None


def _standing(scope: Scope, character_id: int) -> set[_Word]:
    """The words on a sheet. For a deleted character, those that restoring would bring back."""
    fields: dict[str, Any] = {}
    for _, change, _ in ledger.since(scope, character_id, 0):
        if "game" in change and not removes(change):
            fields = {}
        if not removes(change):
            fields |= {path: new for path, (_, new) in change.items()}
    return {word for path, value in fields.items() if (word := _word(path, value))}


def _blank(scope: Scope, character_id: int, words: set[_Word]) -> None:
    history = ledger.since(scope, character_id, 0)
    keys = {path.partition(".")[2] for _, change, _ in history for path in change}
    numbered = (f"(erased {number})" for number in itertools.count(1))
    unused = (key for key in numbered if key not in keys)
    blanks = {word: next(unused) if word.section else ERASED for word in sorted(words)}
    sql = (
        "UPDATE changes SET fields = ?4, asked = ?5 WHERE guild_id = ?1 AND entry = ?2 AND character_id = ?3"
    )
    for entry, change, asked in history:
        fields: dict[str, Any] = {
            _blank_path(path, blanks): [_blank_value(path, each, blanks) for each in pair]
            for path, pair in change.items()
        }
        wanted = {_blank_path(path, blanks): how for path, how in asked.items()}
        if [fields, wanted] != [change, asked]:
            texts = to_json(fields).decode(), to_json(wanted).decode() if wanted else None
            scope.run(sql, entry.number, character_id, *texts)
    for name in {word.text for word in words if word.section not in ("", "items", "pools")}:
        _drop_rolls_with(scope, character_id, name)


def _blank_path(path: str, blanks: Mapping[_Word, str]) -> str:
    section, _, key = path.partition(".")
    blank = blanks.get(_Word(section, key))
    return f"{section}.{blank}" if blank else path


def _blank_value(path: str, value: Any, blanks: Mapping[_Word, str]) -> Any:
    if not isinstance(value, str):
        return value
    word = _Word(_REPEATS_A_KEY[path], value) if path in _REPEATS_A_KEY else _word(path, value)
    if not word or word not in blanks:
        return value
    return None if path == "portrait" else blanks[word]  # a portrait has to be an address


def _drop_rolls_with(scope: Scope, character_id: int, name: str) -> None:
    """Rolls and attacks name the gear and the effects that went into them."""
    of_theirs = {
        ("rolls", "roll"): "character_id = ?2",
        (
            "exchanges",
            "content",
        ): "entry IN (SELECT entry FROM changes WHERE character_id = ?2 AND guild_id = ?1)",
    }
    for (table, column), test in of_theirs.items():
        for row_id, text in scope.rows(
            f"SELECT id, {column} FROM {table} WHERE {ANYWHERE} AND {test}", character_id
        ):
            if name in _texts(json.loads(text)):
                scope.run(f"DELETE FROM {table} WHERE {ANYWHERE} AND id = ?2", row_id)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)
