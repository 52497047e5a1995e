"""How a control finds its campaign, wherever it is pressed. Most name a thing, and go by the campaign that
holds it. The rest have the one that they were drawn in stamped on their ids, as in `party@3:1`, unless that
is Main."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.store.campaigns import Thing, ThingKind
from bot.store.scope import MAIN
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
_revision_at: dict[str, int] = {}  # by control, which of its arguments is called `revision`


class Subject(NamedTuple):
    """A thing that a control names, and the revision of it that the control was drawn for."""

    kind: str
    id: int
    revision: int | None


def register(name: str, parameters: Sequence[str]) -> None:
    """Notes what kind of thing a control names, if any."""
    assert not _KINDS.keys() & parameters or parameters[0] in _KINDS, f"{name} must name its thing first"
    if parameters and parameters[0] in _KINDS:
        _kind_by_control[name] = _KINDS[parameters[0]]
    if "revision" in parameters:
        _revision_at[name] = parameters.index("revision")


def subject_of(custom_id: str) -> Subject | None:
    """What the control with this id is about, if it names a thing."""
    head, _, packed = custom_id.partition(":")
    name, *optional = head.split("|")
    if name not in _kind_by_control:
        return None
    arguments, at = [*packed.split(":"), *optional], _revision_at.get(name)
    revision = int(arguments[at]) if at is not None and at < len(arguments) else None
    return Subject(_kind_by_control[name], int(arguments[0]), revision)


def thing_named(name: str, stamp: int, arguments: Sequence[Any]) -> Thing:
    """What a pressed control goes by."""
    if name in _kind_by_control:
        return Thing(_kind_by_control[name], arguments[0])
    return Thing("campaign", stamp)


def stamped(custom_id: str, campaign_id: int) -> str:
    """The id of a control or a form, with a stamp if it needs one."""
    if campaign_id == MAIN:
        return custom_id
    return _NAME.sub(
        lambda name: name[0] if name[0] in _kind_by_control else f"{name[0]}{MARK}{campaign_id}",
        custom_id,
        count=1,
    )


def stamp_controls(reply: Reply, campaign_id: int) -> Reply:
    """The reply and those that follow it, with a stamp on each control that needs one."""
    if campaign_id == MAIN:
        return reply

    def of_row(row: Row) -> Row:
        if isinstance(row, Menu | PlayerMenu):
            return row._replace(id=stamped(row.id, campaign_id))
        return [button._replace(id=stamped(button.id, campaign_id)) for button in row]

    return reply.but(
        rows=[of_row(row) for row in reply.rows], then=reply.then and stamp_controls(reply.then, campaign_id)
    )
