"""What an action can put on `Table.news`: side effects that the channel is told of."""

from typing import NamedTuple

from bot.rules.sheets.sheet import Sheet


class NowPlays(NamedTuple):
    owner_id: int
    name: str


class Renamed(NamedTuple):
    old: str
    new: str
    is_foe: bool


class HealthTurned(NamedTuple):
    """A foe that the table knows of has fallen, or risen."""

    before: Sheet
    after: Sheet
