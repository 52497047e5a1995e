"""At a slow table: who is away, who is to be pinged, and for how long a player's Fate stays open."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from bot.actions.core.table import Table
from bot.store import characters, initiative
from bot.store.by_post import absences, turns
from bot.store.by_post.absences import Way
from bot.store.characters import NPC


class Wanted(NamedTuple):
    """News that the reply should ping these people."""

    user_ids: tuple[int, ...]


def who_is_away(table: Table, fight_id: int | None) -> dict[int, Way]:
    """By player, what becomes of their turns. At a live table, or outside a fight, nobody is away."""
    return absences.every(table.scope, fight_id) if fight_id and table.settings.is_slow else {}


def gms_to_tell(table: Table, fight_id: int | None) -> tuple[int, ...]:
    """Whoever started the fight; or else the campaign's GMs, if it names them."""
    starter = turns.starter(table.scope, fight_id) if fight_id else None
    named = table.setup.gm_ids
    return (starter,) if starter and (starter in named or not named) else named


def call_for(table: Table, owner_ids: Iterable[int], *, needs_answer: bool = False) -> None:
    """At a slow table, has the reply ping these players.

    If it `needs_answer`, a GM stands in for those who are away."""
    if not table.settings.is_slow:
        return
    away, owners = who_is_away(table, table.setup.fight_id), [each for each in owner_ids if each != NPC]
    wanted = [each for each in owners if each not in away]
    if needs_answer and len(wanted) < len(owners):
        wanted += gms_to_tell(table, table.setup.fight_id)
    if others := tuple(dict.fromkeys(each for each in wanted if each != table.caller.user_id)):
        table.news.append(Wanted(others))


def own_character_ids(table: Table) -> set[int]:
    """The caller's characters, and for a GM the foes too."""
    owners = [table.caller.user_id, *[NPC] * table.is_gm]
    return {each.id for owner_id in owners for each in characters.names_of(table.scope, owner_id)}


def is_still_open(table: Table, channel_id: int, at: int) -> bool:
    """Whether dice from then still wait for the caller: they have not acted since, nor had a whole turn."""
    if not table.settings.is_slow:
        return False
    own, scope = own_character_ids(table), table.scope
    if turns.has_acted(scope, channel_id, table.caller.user_id, own, at):
        return False
    if not (fight := initiative.in_channel(scope, channel_id)):
        return True
    seats = {place.seat for place in initiative.places(scope, channel_id) if place.character_id in own}
    since = list(takewhile(lambda each: each.at > at, turns.handovers(scope, fight.id)))
    return not any(each.begun in seats for each in since[1:])  # the latest turn to begin has not ended
