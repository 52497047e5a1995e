"""Whose turn it is."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.rules.sheets.kit import Moment

# One roll each for the whole fight; a new one each round; or one turn for the party and one for the foes.
Ordering = Literal["each", "every-round", "sides"]


class Place(NamedTuple):
    """Where one fighter stands in the order."""

    character_id: int
    total: int
    bonus: int
    acted: int  # the last round in which this fighter's turn came
    pack: int | None = None  # for a foe, the id of the first of its pack to join
    delayed: int = 0  # the last round in which they put their turn off
    hidden: bool = False  # from players
    done: bool = False  # with their share of the party's turn

    @property
    def seat(self) -> int:
        """What a turn belongs to: a pack has one between all its members."""
        return self.pack or self.character_id


def rank(place: Place) -> tuple[int, int, int]:
    """A sort key: the higher total, then the higher bonus, then the character made first."""
    return -place.total, -place.bonus, place.seat


def next_turn(living: Iterable[Place], round_number: int) -> tuple[int, int] | None:
    """The round and the seat that come next. Going by who has yet to act, rather than by position, gives
    everyone one turn a round even when Fate, a delay or a latecomer changes the order."""
    order = sorted(living, key=rank)
    for place in order:
        if place.acted < round_number:
            return round_number, place.seat
    return (round_number + 1, order[0].seat) if order else None


def has_come(
    moment: Moment, fight_id: int, round_number: int, coming: Place, living: Iterable[Place]
) -> bool:
    """Whether the turn that now begins is the awaited one, or is past where that would have been."""
    if moment.fight_id != fight_id or round_number < moment.round:
        return False
    if any(place.seat == moment.seat for place in living):
        return coming.seat == moment.seat
    return round_number > moment.round or rank(coming) >= (-moment.total, -moment.bonus, moment.seat)
