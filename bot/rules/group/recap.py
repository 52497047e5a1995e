"""Summing up a game session from what the ledger says happened in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.rules.sheets.sheet import Condition, Pool
from bot.rules.undo.ledger import HP_NOW, OF_PLAY, Difference, Kind

_BEST_FIRST: tuple[Condition, ...] = ("up", "unconscious", "dead")


class Event(NamedTuple):
    """What one entry did to one character."""

    number: int
    kind: Kind
    channel_id: int
    stands: bool
    corrects: bool  # an undo, a redo, or a re-roll of damage or healing
    character_id: int
    is_foe: bool
    fields: Difference


class Fall(NamedTuple):
    """A character going down or dying, and the event that did it."""

    event: Event
    to: Condition


class Tally(NamedTuple):
    """Each part is by character. Foes' Fate and items are secret, and are not in it."""

    falls: dict[int, Fall]  # the worst of each
    fate_spent: Counter[int]
    items_gained: dict[int, Counter[str]]  # less what was given up


def _rise(pair: tuple[Any, Any]) -> int:
    old, new = (each["current"] if isinstance(each, dict) else each or 0 for each in pair)
    return int(new - old)


def spends(change: Difference) -> bool:
    """Whether a change uses up Fate, Expoints, an item or a pool other than HP."""
    for path, pair in change.items():
        if path == "expoints.spent" and _rise(pair) > 0:
            return True
        if path.partition(".")[0] in ("fate", "items", "pools") and path != HP_NOW and _rise(pair) < 0:
            return True
    return False


def tally(events: Iterable[Event]) -> Tally:
    """Who fell, spent and gained, over these events in order. What was taken back does not count."""
    falls, fate, items = (
        defaultdict[int, list[Fall]](list),
        Counter[int](),
        defaultdict[int, Counter[str]](Counter),
    )
    for event in events:
        if HP_NOW in event.fields:
            _follow_health(falls[event.character_id], event)
        if event.stands and event.kind in OF_PLAY and not event.is_foe:
            for path, pair in event.fields.items():
                if path == "fate":
                    fate[event.character_id] -= _rise(pair)
                elif path.startswith("items."):
                    items[event.character_id][path.removeprefix("items.")] += _rise(pair)
    standing = (fall for own in falls.values() for fall in own if fall.event.stands)
    # Damage is dealt in the open, but a GM's word on a foe's HP is behind the screen.
    told = (fall for fall in standing if not fall.event.is_foe or fall.event.kind in OF_PLAY)
    worst_last = sorted(told, key=lambda fall: _BEST_FIRST.index(fall.to))
    return Tally(
        {fall.event.character_id: fall for fall in worst_last},
        +fate,
        {character_id: +gained for character_id, gained in items.items() if +gained},
    )


def total_gains(changes: Iterable[tuple[int, Difference]], path: str) -> Counter[int]:
    """By character, how far these changes raised one number of the sheet."""
    gains = Counter[int]()
    for character_id, change in changes:
        if path in change:
            gains[character_id] += _rise(change[path])
    return +gains


def _follow_health(falls: list[Fall], event: Event) -> None:
    """Healing leaves a fall in the story, but a correction shows that it never was, or was not so far."""
    before, after = (Pool.model_validate(pool).condition for pool in event.fields[HP_NOW])
    worse_by = _BEST_FIRST.index(after) - _BEST_FIRST.index(before)
    if worse_by > 0:
        falls.append(Fall(event, after))
    elif worse_by < 0 and event.corrects and event.stands and falls:
        latest = falls.pop()
        if after != "up":
            falls.append(latest._replace(to=after))
