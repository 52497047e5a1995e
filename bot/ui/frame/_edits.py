"""Editing a message after the interaction that drew it has been answered."""

import logging
from dataclasses import dataclass

import discord

from bot.logs import summary
from bot.ui.frame import drawings, invite, layout
from bot.ui.frame._undelivered import FAILURES, is_expired, is_out_of_reach, with_retry
from bot.ui.frame.reply import Reply

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Sent:
    """A message of ours, and the ways that are left to reach it."""

    message_id: int
    token: str | None  # it lasts 15 minutes, and needs no permission in the channel
    channel_id: int | None  # None for a private message, which only its token reaches


async def edit(place: invite.Place, sent: Sent, reply: Reply) -> Exception | None:
    """Draws a reply over a message, and pings nobody. Gives the failure, if there is one."""
    failure = await _edit(place, sent, await drawings.drawn(place, reply))
    return await _edit(place, sent, drawings.in_words(reply)) if failure and reply.drawing else failure


async def _edit(place: invite.Place, sent: Sent, reply: Reply) -> Exception | None:
    client, silent = place.client, reply.but(ping=None)

    async def request() -> None:
        arguments = layout.message(silent, editing=True)
        if sent.token:
            webhook = discord.Webhook.partial(client.application_id, sent.token, client=client)
            await webhook.edit_message(sent.message_id, **arguments)
            return
        channel = client.get_partial_messageable(sent.channel_id or 0)
        message = channel.get_partial_message(sent.message_id)
        await message.edit(**arguments, allowed_mentions=discord.AllowedMentions.none())

    try:
        await with_retry(request)
    except FAILURES as error:
        if sent.token and is_expired(error) and sent.channel_id and invite.is_member(place):
            sent.token = None
            return await _edit(place, sent, reply)
        level = logging.DEBUG if is_out_of_reach(error) else logging.WARNING  # tokens expire all the time
        log.log(level, "A card is stale: %s", summary(error))
        return error
    return None
