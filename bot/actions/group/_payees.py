"""Whom a game session's award goes to: one character of each player who came."""

from collections.abc import Collection
from typing import NamedTuple

from bot.actions.core.characters import Character, load_characters
from bot.actions.core.table import Table
from bot.actions.group import _successions
from bot.names import name_key
from bot.store import characters


class Payees(NamedTuple):
    """Those who came, sorted by what becomes of them at the award."""

    chosen: list[
        Character
    ]  # one for each player; if it is dead or retired, the award is kept for a successor
    spares: list[Character]  # any other living character of the same players'
    gone: set[int]  # the ids of those who have moved or been deleted, or whose successor has


def last_in_line(table: Table, character: Character) -> Character | None:
    """The character, or whoever has succeeded them. None if the successor has moved or been deleted."""
    heir: Character | None = character
    while heir and heir.sheet.succeeded:
        heir = _successions.find_successor(table, heir)
    return heir


def can_be_paid(character: Character) -> bool:
    """Whether the character is alive and in play."""
    return character.sheet.condition != "dead" and not character.sheet.retired


def choose(table: Table, came: Collection[int]) -> Payees:
    """A successor stands for their predecessor. Of a player's several characters, the one is chosen who is
    alive and was active last."""
    heirs = {each.id: last_in_line(table, each) for each in load_characters(table, came)}
    still_here = {key: heir for key, heir in heirs.items() if heir}
    by_player: dict[int, dict[int, Character]] = {}
    for heir in still_here.values():
        by_player.setdefault(heir.owner_id, {})[heir.id] = heir
    chosen, spares = list[Character](), list[Character]()
    for owner_id, own in by_player.items():
        by_choice = [own[each.id] for each in characters.names_of(table.scope, owner_id) if each.id in own]
        *others, latest = [each for each in by_choice if can_be_paid(each)] or by_choice[-1:]
        chosen.append(latest)
        spares += others
    chosen.sort(key=lambda each: name_key(each.name))
    return Payees(chosen, spares, {*came} - still_here.keys())
