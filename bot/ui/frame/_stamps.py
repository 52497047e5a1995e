"""How a control finds its campaign, wherever it is pressed. Most name a thing, and go by the campaign that
holds it. The rest have the one that they were drawn in stamped on their ids, as in `party@3:1`, unless that
is Main."""

import re
from collections.abc import Sequence
from typing import Any

from bot.store.campaigns import Thing, ThingKind
from bot.ui.frame.reply import Menu, PlayerMenu, Reply, Row

MARK = "@"
_NAME = re.compile(r"[^|:]*")
# A handler's first parameter says by its name what kind of thing the control is about.
_KINDS: dict[str, ThingKind] = {
    "campaign_id": "campaign",
    "character_id": "character",
    "entry_number": "entry",
    "exchange_id": "exchange",
    "fight_id": "fight",
    "offer_id": "offer",
    "roll_id": "roll",
    "session_id": "session",
}
_kind_by_control: dict[str, ThingKind] = {}


def register(name: str, parameters: Sequence[str]) -> None:
    """Notes what kind of thing a control names, if any."""
    assert not _KINDS.keys() & parameters or parameters[0] in _KINDS, f"{name} must name its thing first"
    if parameters and parameters[0] in _KINDS:
        _kind_by_control[name] = _KINDS[parameters[0]]


def thing_named(name: str, stamp: int, arguments: Sequence[Any]) -> Thing:
    """What a pressed control goes by."""
    if name in _kind_by_control:
        return Thing(_kind_by_control[name], arguments[0])
    return Thing("campaign", stamp)


def stamp_controls(reply: Reply, campaign_id: int) -> Reply:
    """The reply and those that follow it, with a stamp on each control that needs one."""

    def with_stamp(custom_id: str) -> str:
        return _NAME.sub(
            lambda name: name[0] if name[0] in _kind_by_control else f"{name[0]}{MARK}{campaign_id}",
            custom_id,
            count=1,
        )

    def of_row(row: Row) -> Row:
        if isinstance(row, Menu | PlayerMenu):
            return row._replace(id=with_stamp(row.id))
        return [button._replace(id=with_stamp(button.id)) for button in row]

    return reply.but(
        rows=[of_row(row) for row in reply.rows], then=reply.then and stamp_controls(reply.then, campaign_id)
    )
