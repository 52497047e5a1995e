"""What one person has left in the history of others: words that they put on sheets, and their names in
reasons. A word that stands on a sheet, or that someone else put there too, is that sheet's and stays."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from bot.rules.undo.ledger import OF_PLAY, Difference, Kind, removes
from bot.store import ledger
from bot.store.erasing import _copies, _names
from bot.store.scope import ANYWHERE, Scope

ERASED = "(erased)"

# Where a sheet has typed text: as a value, as a key, or as a value that repeats a key of another section.
# tests/erasing fails on a field that is missing here.
_TYPED_TEXT = ("name", "portrait", "story")
_TYPED_KEYS = ("items", "weapons", "armours", "spells", "actions", "effects", "pools")
_REPEATS_A_KEY = {"wielded": "weapons", "worn": "armours", "shield": "armours"}
_SHARES_ITS_KEYS = {"used": "actions", "armour_limits": "armours"}
_NESTED = ("weapons", "actions", "effects")  # these may name a counter, an item or an action within them
_WITHIN = "within"  # as a word's section: an action's text, or the name of an effect or a hold, inside those
_LEAVES_EFFECTS = ("spells", "actions", _WITHIN)
_USED_IN_ORDERS = ("weapons", "pools", "items", *_LEAVES_EFFECTS)  # what waits for a button may name these
_NAME_IN_A_FORMULA = re.compile(r"(?<=@\{)[^{}]+(?=\})")
_REFERS = (
    "name",
    "pool",
    "of",
    "action",
    "effect",
    "text",
    "note",
)  # the keys within, whose values may be typed


class _Word(NamedTuple):
    """Something typed. `section` is that of a key, such as "items", or empty for a field's text."""

    section: str
    text: str


class Found(NamedTuple):
    """Where a person's words and names are. Finding them reads a server's whole history."""

    words: dict[int, set[_Word]]  # by character
    names: _names.InReasons
    user_id: int
    weapons_and_spells: set[str]  # among those words, and on their own characters' sheets


def find(scope: Scope, user_id: int, called: str = "") -> Found:
    """Finds a person's words and names. `called` is their nickname, which a mention leaves in a reason."""
    own = scope.rows(f"SELECT id FROM characters WHERE {ANYWHERE} AND owner_id = ?2", user_id)
    own_ids = {character_id for (character_id,) in own}
    theirs, on_own_sheets = defaultdict[int, set[_Word]](set), set[_Word]()
    for (character_id, word), authors in _authors(scope).items():
        if character_id in own_ids:
            on_own_sheets.add(word)
        elif authors == {user_id}:
            theirs[character_id].add(word)
    words = {each: gone for each in theirs if (gone := theirs[each] - _standing(scope, each))}
    in_orders = {
        word.text for word in on_own_sheets.union(*words.values()) if word.section in _USED_IN_ORDERS
    }
    return Found(words, _names.in_reasons(scope, user_id, own_ids, called), user_id, in_orders)


def erase(scope: Scope, found: Found) -> None:
    """Blanks what `find` found. Each occurrence of a word is replaced alike, so the ledger still replays."""
    for character_id, words in found.words.items():
        _blank(scope, character_id, words - _standing(scope, character_id))  # an undo may have put one back
    _names.blank(scope, found.names, ERASED)
    _copies.drop_offers(scope, found.user_id, found.weapons_and_spells)


def _word(path: str, value: Any) -> _Word | None:
    section, _, key = path.partition(".")
    if value is None or (section == "pools" and not value.get("own")):
        return None
    if section in _TYPED_TEXT:
        return _Word("", value)
    return _Word(section, key) if section in _TYPED_KEYS else None


def _words(path: str, value: Any) -> set[_Word]:
    """All that was typed to make a field what it is."""
    inner = []
    if value and path.startswith("actions."):
        inner = [value.get("text"), value.get("effect")]
    elif value and path.startswith("effects."):
        inner = [value.get("hold", {}).get("action")]
    return set(filter(None, [_word(path, value)])) | {_Word(_WITHIN, text) for text in inner if text}


def _authors(scope: Scope) -> dict[tuple[int, _Word], set[int]]:
    """Who has put each word on each sheet. An item that is handed over keeps its authors, and the effect
    that a spell or an action leaves has that one's."""
    authors = defaultdict[tuple[int, _Word], set[int]](set)
    for actor_id, kind, changes in _chosen_changes(scope):
        for character_id, change in changes.items():
            for path, (old, new) in change.items():
                for word in _words(path, new) - _words(path, old):
                    if giver := _giver(changes, path):
                        authors[character_id, word] |= authors[giver, word]
                    elif kind in OF_PLAY and (writers := _authors_of_source(authors, changes, word)):
                        authors[character_id, word] |= writers
                    elif actor_id:
                        authors[character_id, word].add(actor_id)
    return authors


def _authors_of_source(
    authors: Mapping[tuple[int, _Word], set[int]], character_ids: Iterable[int], effect: _Word
) -> set[int]:
    """Who wrote the spell or the action that a word of an effect is from, if one of these has had such."""
    if effect.section not in ("effects", _WITHIN):
        return set()
    sources = [_Word(section, effect.text) for section in _LEAVES_EFFECTS]
    return {author for each in character_ids for word in sources for author in authors.get((each, word), ())}


def _chosen_changes(scope: Scope) -> Iterator[tuple[int | None, Kind, dict[int, Difference]]]:
    """Each entry's actor, kind and changes, oldest first. Leaves out the kinds that bring no new words."""
    sql = f"""
        SELECT number, actor_id, kind, character_id, fields
        FROM entries CROSS JOIN changes ON changes.guild_id = ?1 AND entry = number
        WHERE entries.{ANYWHERE} AND kind NOT IN ('undo', 'restore', 'rules', 'turn', 'round', 'award')
        ORDER BY number
    """
    for (_, actor_id, kind), rows in itertools.groupby(scope.each(sql), key=lambda row: row[:3]):
        yield actor_id, kind, {character_id: json.loads(fields) for *_, character_id, fields in rows}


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
    named: set[str] = set()

    def note(text: str) -> str:
        named.add(text)
        return text

    for path in (each for each in fields if each.partition(".")[0] in _NESTED):
        _with_names(fields[path], note)
    referred_to = {_Word(section, text) for section in ("pools", "items") for text in named}
    return referred_to.union(*(_words(path, value) for path, value in fields.items()))


def _with_names(value: Any, change: Callable[[str], str], key: str = "") -> Any:
    """A weapon, an action or an effect, with `change` applied to all within it that may have been typed."""
    if isinstance(value, dict) and key == "cost":
        return {change(name): amount for name, amount in value.items()}
    if isinstance(value, dict):
        return {name: _with_names(inner, change, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_with_names(inner, change, key) for inner in value]
    if not isinstance(value, str):
        return value
    return change(value) if key in _REFERS else _NAME_IN_A_FORMULA.sub(lambda name: change(name[0]), value)


def _blank(scope: Scope, character_id: int, words: set[_Word]) -> None:
    history = ledger.since(scope, character_id, 0)
    keys = {path.partition(".")[2] for _, change, _ in history for path in change}
    numbered = (f"(erased {number})" for number in itertools.count(1))
    unused = (key for key in numbered if key not in keys)
    by_text = {
        text: next(unused) for text in dict.fromkeys(word.text for word in sorted(words) if word.section)
    }
    blanks = {word: by_text[word.text] if word.section else ERASED for word in words}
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
    if in_rolls := {word.text for word in words if word.section not in ("", "items")}:
        _copies.drop_rolls(scope, character_id, in_rolls)


def _blank_path(path: str, blanks: Mapping[_Word, str]) -> str:
    section, _, key = path.partition(".")
    key, dot, rest = key.partition(".") if section == "pools" else (key, "", "")  # as in “pools.Luck.loss”
    blank = blanks.get(_Word(_SHARES_ITS_KEYS.get(section, section), key))
    return f"{section}.{blank}{dot}{rest}" if blank else path


def _blank_value(path: str, value: Any, blanks: Mapping[_Word, str]) -> Any:
    if path.partition(".")[0] in _NESTED:
        by_text = {word.text: blank for word, blank in blanks.items() if word.section in _USED_IN_ORDERS}
        return _with_names(value, lambda text: by_text.get(text, text))
    if not isinstance(value, str):
        return value
    word = _Word(_REPEATS_A_KEY[path], value) if path in _REPEATS_A_KEY else _word(path, value)
    if not word or word not in blanks:
        return value
    return None if path == "portrait" else blanks[word]  # a portrait has to be an address
