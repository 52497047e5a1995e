"""What the reply to every change gets: an Undo button, and whatever else the table must hear of."""

from collections.abc import Sequence

from bot.actions.core.news import HealthTurned, NowPlays, Renamed
from bot.actions.fight.initiative import Tracker
from bot.store.ledger import Entry
from bot.ui.fight import initiative
from bot.ui.frame.reply import Button, Menu, PlayerMenu, Reply
from bot.ui.frame.text import bold, lines, mention, small
from bot.ui.undo import history
from bot.ui.wording.changes import turn_of_health


def completed(reply: Reply, entry: Entry | None, news: Sequence[object]) -> Reply:
    """The reply with its Undo button, followed by the news."""
    if entry and reply.offers_undo and reply.colour is not None:
        undo = history.undo_button(entry.number)
        reply = _with_button(reply, undo._replace(label="GM: undo") if entry.kind == "exchange" else undo)
    foes = [item for item in news if isinstance(item, Renamed) and item.is_foe]
    if reply.private and foes:
        reply = reply.but(text=lines(reply.text, *(small(_renamed(item)) for item in foes)))
    told = lines(*(_line(item, unseen=reply.private) for item in news))
    if told and reply.private:
        reply = _followed_by(reply, Reply(told, colour=None))
    elif told:
        reply = reply.but(text=lines(reply.text, *map(small, told.splitlines())))
    for tracker in (item for item in news if isinstance(item, Tracker)):
        reply = _followed_by(reply, initiative.show(tracker))
    return reply


def _line(item: object, *, unseen: bool) -> str:
    """A reply that the table sees tells of a new name or a death by itself."""
    if isinstance(item, NowPlays):
        return f"{mention(item.owner_id)} now plays {bold(item.name)}."
    if isinstance(item, Renamed) and unseen and not item.is_foe:
        return _renamed(item)
    if isinstance(item, HealthTurned) and unseen:
        return turn_of_health(*item)
    return ""


def _renamed(item: Renamed) -> str:
    return f"{bold(item.old)} is now called {bold(item.new)}."


def _with_button(reply: Reply, button: Button) -> Reply:
    *rows, last = [row for row in reply.rows if row] or [[]]
    if isinstance(last, Menu | PlayerMenu):
        return reply.but(rows=[*rows, last, [button]])
    return reply.but(rows=[*rows, [*last, button]])


def _followed_by(reply: Reply, last: Reply) -> Reply:
    return reply.but(then=_followed_by(reply.then, last) if reply.then else last)
