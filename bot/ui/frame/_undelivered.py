"""What is tried again, and what is said instead, when Discord does not take a reply."""

from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

import aiohttp
import discord

from bot.language import retell, sentences, tr
from bot.ui.frame.layout import PLAIN_LIMIT
from bot.ui.frame.progress import Progress
from bot.ui.frame.reply import DIVIDER, Reply
from bot.ui.frame.text import escape, lines, mention, shorten, small

# Unknown interaction, unknown webhook and invalid webhook token: nothing more can be said in answer.
_COMMAND_IS_GONE = (10062, 10015, 50027)
_DROPPED = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, *_DROPPED)
_AUTOMOD = (200000, 200001, 240000)
_T = TypeVar("_T")


async def with_retry(request: Callable[[], Awaitable[_T]]) -> _T:
    """Makes a request, and once more if the connection drops: discord.py does that only for the error numbers
    of macOS and Windows. The first may have arrived all the same, and has used up any files."""
    try:
        return await request()
    except _DROPPED:
        return await request()


def is_refused(error: Exception) -> bool:
    """Whether Discord objects to this message, and might take another in answer to the same command."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 403, 404, 413) and error.code not in _COMMAND_IS_GONE


def is_expired(error: Exception) -> bool:
    """Whether the token that drew a message has run out, though the message may still be there."""
    return getattr(error, "code", None) in _COMMAND_IS_GONE


def is_forbidden(error: Exception) -> bool:
    """Whether the channel would refuse the message however it was sent."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 413)


def is_out_of_reach(error: Exception) -> bool:
    """Whether no later edit would work either: the token has expired, or the message is gone or shut away."""
    return isinstance(error, discord.HTTPException) and error.status in (401, 403, 404)


def _why(error: Exception) -> str:
    code = getattr(error, "code", 0)
    if code in _AUTOMOD:
        return tr("A filter, such as this server's AutoMod, blocked my reply.")
    if isinstance(error, discord.Forbidden):
        return tr("I lack a permission for my reply in this channel.")
    return tr("Discord refused my reply, with code {code}.", code=code)


def in_private(reply: Reply, error: Exception, so_far: Progress) -> Iterator[Reply]:
    """Messages to try in turn, each with less that could be refused: the whole reply, its text alone, and
    last one with nobody's words in it."""
    unseen = None if reply.private else tr("Only you see this.")
    note = sentences(_why(error), tr("What you did is saved.") if so_far.is_saved else None)
    text = lines(small(sentences(note, unseen)), reply.text)
    if not reply.private or reply.replaces:
        yield reply.but(text=text, private=True, replaces=False, ping=None, live=None)
    yield Reply(shorten(text.replace(DIVIDER, "\n"), PLAIN_LIMIT), colour=None, private=True)
    entry = so_far.entry
    what = entry and tr(
        "It is entry {number} in the history: {what}.", number=entry.number, what=escape(retell(entry.what))
    )
    yield Reply(lines(note, what), colour=None, private=True)


def in_channel(reply: Reply, user_id: int) -> Reply:
    """The reply as a message of its own, for a command that Discord has shown as failed."""
    note = small(tr("{player}: Discord showed an error, but this did happen.", player=mention(user_id)))
    return reply.but(text=lines(note, reply.text))
