"""A game night: the times that are offered, the one that is picked, and those that follow it."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.value import Value

Repeat = Literal["weekly", "fortnightly"]
WEEKS_APART: dict[Repeat, int] = {"weekly": 1, "fortnightly": 2}
LENGTH = 4 * 3_600  # in seconds, for calendars. After that the night is over


class Answer(NamedTuple):
    """What a player has said."""

    times: int  # a bit for each time that they can come at
    misses: int | None = None  # the number of a night that they have said no to


class Night(Value):
    """A plan, from its offer of times to the last night of its series."""

    id: int
    channel_id: int
    title: str = ""
    zone: str
    times: tuple[int, ...]
    repeat: Repeat | None = None
    picked: int | None = None  # which of `times`
    number: int = 0  # how many nights of its series have gone by
    moved_to: int | None = None  # for this night alone

    def usual_time(self, number: int) -> int:
        """When a night of the series is, unless it is moved: at the same hour on the table's clock."""
        assert self.picked is not None
        first = datetime.fromtimestamp(self.times[self.picked], ZoneInfo(self.zone))
        return int((first + timedelta(weeks=number * WEEKS_APART[self.repeat or "weekly"])).timestamp())

    @property
    def at(self) -> int | None:
        """When the night is, once a time has been picked."""
        return None if self.picked is None else self.moved_to or self.usual_time(self.number)

    def following(self) -> "Night | None":
        """The night after this one, if it is one of a series."""
        return self.but(number=self.number + 1, moved_to=None) if self.repeat else None

    def who_can(self, answers: Mapping[int, Answer], index: int) -> list[int]:
        """Those who can come at one of the times. In a series, a yes holds for the next night too."""
        return [
            key for key, each in answers.items() if each.times >> index & 1 and each.misses != self.number
        ]

    def who_cannot(self, answers: Mapping[int, Answer]) -> list[int]:
        """Those who have said no to this night, or to every time."""
        wanted = -1 if self.picked is None else 1 << self.picked
        is_as_offered = not (self.number or self.moved_to)
        return [
            key
            for key, each in answers.items()
            if each.misses == self.number or (is_as_offered and not each.times & wanted)
        ]


def as_of(night: Night | None, now: int) -> Night | None:
    """What is next by now: a later night of its series, or nothing."""
    while night and (night.at or max(night.times)) + LENGTH <= now:
        night = night.following() if night.at else None
    return night
