"""A fight may have 200 foes with 20 effects each. Work on that many is set aside, so that other servers
wait only while it is saved."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from bot.actions.core.changes import Edit
from bot.actions.core.characters import Character, load_characters
from bot.actions.core.table import Table
from bot.store import initiative, ledger

T = TypeVar("T", Character, Edit)
R = TypeVar("R")
# Passing the turn for sheets of more bytes than this, in all, may take over 40 ms.
_QUICKLY_WORKED = 40_000


def _is_long(table: Table, character_ids: Sequence[int]) -> bool:
    return table.is_shared and initiative.are_longer_than(table.scope, character_ids, _QUICKLY_WORKED)


def load_fighters(table: Table, fight_id: int, character_ids: Sequence[int]) -> dict[int, Character]:
    """By id. In a long fight, each attempt at the action gets the same objects for the unchanged."""

    def load_all(apart: Table) -> tuple[int, list[Character]]:
        return ledger.next_number(apart.scope), load_characters(apart, character_ids)

    fighters = {}
    if _is_long(table, character_ids):
        first_unseen, loaded = table.aside(("fighters", fight_id), load_all)
        changed_since = set(ledger.touched_by(table.scope, first_unseen))
        fighters = {each.id: each for each in loaded if each.id not in changed_since}
        for game_id in {each.sheet.game for each in loaded}:
            table.game(game_id)  # a reply has the names of those games that its own table has used
    missing = [each for each in character_ids if each not in fighters]
    return fighters | {each.id: each for each in load_characters(table, missing)}


def work_on_each(
    table: Table, key: Hashable, items: Sequence[T], work: Callable[[Table, Sequence[T]], list[R]]
) -> list[R]:
    """What `work` gives for each of some fighters or edits. `key` must hold all else that it goes by.

    The items must come from earlier work aside, such as `load_fighters`. That makes a new object for whoever
    has changed in the meantime, and only those are worked on again."""
    if not _is_long(table, [each.id for each in items if each.id]):
        return work(table, items)
    worked_on, results = table.aside(key, lambda apart: (items, work(apart, items)))
    by_object = dict(zip(map(id, worked_on), results, strict=True))
    changed = [each for each in items if id(each) not in by_object]
    by_object.update(zip(map(id, changed), work(table, changed), strict=True))
    return [by_object[id(each)] for each in items]
