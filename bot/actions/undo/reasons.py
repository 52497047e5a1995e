"""The reasons that the bot itself gives for an entry: how each is stored, and how it is read."""

import re

from bot.language import tr
from bot.store.campaigns import MAIN_NAME
from bot.store.ledger import Entry

_SESSION = re.compile(r"session ([1-9][0-9]{0,8})")
_SESSION_AWARD = "Expoints award"  # as its entry is stored
_TYPED = "\u200c"  # unseen, it follows a GM's own words where they are the same as ours
_MOVE = re.compile(r"([0-9]+):(.*)")


def for_move(origin: str, destination: str) -> str:
    """A move's reason, as it is stored. A campaign's name can hold any separator, so its length is given."""
    return f"{len(origin)}:{origin} {destination}"


def for_session(number: int) -> str:
    """The reason of a game session's award, as it is stored."""
    return f"session {number}"


def for_award(typed: str) -> str:
    """The reason that a GM gave for an award, stored so that it can't be taken for a game session's."""
    return typed + _TYPED if _SESSION.fullmatch(typed) else typed


def reason_of(entry: Entry) -> str:
    """Why an entry was made: a `Text` for a reason of the bot's, and a player's own words as they are."""
    if entry.kind == "move" and (names := _campaigns_in(entry.reason)):
        # Translators: a character's move from one campaign to another. It follows “Moved”.
        return tr("from {origin} to {destination}", origin=names[0], destination=names[1])
    if entry.kind != "award":
        return entry.reason
    if entry.what == _SESSION_AWARD and (found := _SESSION.fullmatch(entry.reason)):
        # Translators: what an award was for.
        return tr("session {number}", number=int(found[1]))
    typed = entry.reason.removesuffix(_TYPED)
    return typed if _SESSION.fullmatch(typed) else entry.reason


def _campaigns_in(stored: str) -> tuple[str, str] | None:
    if found := _MOVE.fullmatch(stored):
        length, names = int(found[1]), found[2]
        return names[:length], names[length + 1 :]
    # Version 2 stored “from X to Y”. If a name has a “to” in it, only Main tells where to split.
    names = stored.removeprefix("from ")
    readings = [(names[: to.start()], names[to.end() + 1 :]) for to in re.finditer(" to(?= )", names)]
    readings = [each for each in readings if MAIN_NAME in each] or readings
    return readings[0] if len(readings) == 1 else None
