"""A person's mentions and their characters' names, in the reasons that others have given.

A name may be an ordinary word. So it counts only as it was spelled, while it was held, and where it is not a
part of another character's."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.store import ledger
from bot.store.scope import ANYWHERE, Scope

_FOR_EVER = 1 << 62
# Thai, Chinese, Japanese and Korean put no space after a name.
_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\ud7a3]"


class InReasons(NamedTuple):
    """By entry, the names to blank; and the longer names of others that have one of those in them."""

    names: dict[int, set[str]]
    spared: set[str]


def _held(scope: Scope, character_id: int) -> Iterator[tuple[str, range]]:
    """Each name that a character has had, and the entries during which they had it, even if deleted."""
    history = ledger.since(scope, character_id, 0)
    given = [
        (change["name"][1], entry.number) for entry, change, _ in history if change.get("name", (0, 0))[1]
    ]
    ends = [*(number for _, number in given[1:]), _FOR_EVER]
    for (name, first), end in zip(given, ends, strict=False):
        yield name, range(first, end)


def in_reasons(scope: Scope, user_id: int, own: set[int], called: str) -> InReasons:
    """Finds the reasons that name a person. `own` is their characters' ids, and `called` their nickname."""
    held = [(tag, range(_FOR_EVER)) for tag in (f"<@{user_id}>", f"<@!{user_id}>")]
    sql = f"SELECT min(number) FROM entries INDEXED BY entries_by_actor WHERE {ANYWHERE} AND actor_id = ?2"
    (first,) = scope.row(sql, user_id)
    if called and first:
        held.append((f"@{called}", range(first, _FOR_EVER)))
    everyone = scope.rows(f"SELECT id, name FROM characters WHERE {ANYWHERE}")
    others = {name for character_id, name in everyone if character_id not in own}
    held += [(name, when) for each in own for name, when in _held(scope, each) if name not in others]

    pattern, names = _any_of(name for name, _ in held), {}
    sql = f"SELECT number, reason FROM entries WHERE {ANYWHERE} AND reason != '' AND kind != 'move'"
    for number, reason in scope.each(sql):
        if pattern.search(reason) and (
            then := {name for name, when in held if number in when and name in reason}
        ):
            names[number] = then
    return InReasons(names, {name for name in others if pattern.search(name)})


def blank(scope: Scope, found: InReasons, instead: str) -> None:
    """Replaces the names found. Each reason is read again, as another erasure may have changed it."""
    for number, names in found.names.items():
        (reason,) = scope.row(f"SELECT reason FROM entries WHERE {ANYWHERE} AND number = ?2", number)
        reason = _any_of(names | found.spared).sub(
            lambda name: name[0] if name[0] in found.spared else instead, reason
        )
        scope.run(f"UPDATE entries SET reason = ?3 WHERE {ANYWHERE} AND number = ?2", number, reason)


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(set(names), key=len, reverse=True)))
    return re.compile(rf"(?<!{_LETTER})(?:{longest_first})(?!{_LETTER})")
