"""What an action's news adds to its reply. A topic registers how each type of item is told."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from bot.ui.frame.reply import Button, Menu, PlayerMenu, Reply
from bot.ui.frame.text import lines, mention, small

_MOST_PINGS = 25

T = TypeVar("T")
Teller = Callable[[Reply, list[T]], Reply]

_tellers: dict[type, Teller[Any]] = {}


def tells_of(kind: type[T]) -> Callable[[Teller[T]], Teller[T]]:
    """Registers a function that gives a reply with the news of this type in it."""

    def register(teller: Teller[T]) -> Teller[T]:
        _tellers[kind] = teller
        return teller

    return register


def add_news(reply: Reply, news: Sequence[object]) -> Reply:
    """The reply with all that the table must hear of, in the order in which it first happened."""
    by_type: dict[type, list[object]] = {}
    for item in news:
        by_type.setdefault(type(item), []).append(item)
    for kind, items in by_type.items():
        if teller := _tellers.get(kind):
            reply = teller(reply, items)
    return reply


def announce(reply: Reply, sentences: Sequence[str]) -> Reply:
    """The reply with lines that the whole channel sees, even if the reply itself is private."""
    if not sentences:
        return reply
    if reply.private:
        return follow_with(reply, Reply(lines(*sentences), colour=None))
    return reply.but(text=lines(reply.text, *map(small, sentences)))


def follow_with(reply: Reply, last: Reply) -> Reply:
    """The reply with one more message after it. Plain lines for the channel share one message."""
    if reply.then:
        return reply.but(then=follow_with(reply.then, last))
    if all(each.colour is None and not each.private for each in (reply, last)):
        return reply.but(text=lines(reply.text, last.text))
    return reply.but(then=last)


def pinging(reply: Reply, user_ids: Sequence[int]) -> Reply:
    """The reply with a ping for these people. Any whom it does not mention get a line at its end."""
    if not (
        wanted := list(dict.fromkeys(filter(None, [reply.ping, *reply.also_pings, *user_ids])))[:_MOST_PINGS]
    ):
        return reply
    unnamed = " ".join(mention(each) for each in wanted if mention(each) not in reply.text)
    return reply.but(text=lines(reply.text, small(unnamed)), ping=wanted[0], also_pings=wanted[1:])


def add_button(reply: Reply, button: Button) -> Reply:
    """The reply with one more button, at the end."""
    *rows, last = [row for row in reply.rows if row] or [[]]
    if isinstance(last, Menu | PlayerMenu):
        return reply.but(rows=[*rows, last, [button]])
    return reply.but(rows=[*rows, [*last, button]])
