"""Posting under another name, through one webhook a channel.

A webhook's token posts without logging in, so it is never stored, but asked for again after a restart."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import aiohttp
import discord
from cachetools import LRUCache, TTLCache

from bot.logs import summary
from bot.names import look_alike
from bot.ui.frame import invite, layout
from bot.ui.frame.respond import Interaction

log = logging.getLogger(__name__)

T = TypeVar("T")
PERMISSION = discord.Permissions(manage_webhooks=True)
_NAME = "Fatekeeper"
_REFUSED_IN_A_NAME = re.compile("clyde|discord", re.IGNORECASE)
_UNKNOWN_WEBHOOK = 10015


def _maker_of(webhook: Mapping[str, Any]) -> int:
    return int(webhook.get("user", {}).get("id", 0))


class Webhooks:
    """The webhook of each channel that has been posted in lately."""

    def __init__(self) -> None:
        self._by_channel = LRUCache[int, discord.Webhook](2_000)
        self._refusing = TTLCache[int, bool](2_000, 600)  # such as a channel that has all 15 already
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    async def _find(self, interaction: Interaction, channel_id: int) -> discord.Webhook:
        client = interaction.client
        assert client.user
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            if channel_id not in self._by_channel:
                listed = await client.http.channel_webhooks(channel_id)
                ours = [each for each in listed if each.get("token") and _maker_of(each) == client.user.id]
                found = ours[0] if ours else await client.http.create_webhook(channel_id, name=_NAME)
                self._by_channel[channel_id] = discord.Webhook.partial(
                    int(found["id"]), found["token"], client=client
                )
            return self._by_channel[channel_id]

    async def use(
        self, interaction: Interaction, request: Callable[[discord.Webhook, dict[str, Any]], Awaitable[T]]
    ) -> T | None:
        """Makes a request of the channel's webhook, with any thread named. None if it can't be done."""
        channel = interaction.channel
        is_thread = isinstance(channel, discord.Thread)
        channel_id = (
            channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
        ) or 0
        if invite.lacking(interaction, PERMISSION) or channel_id in self._refusing:
            return None
        for _ in range(2):  # again with a new one, if someone has deleted it
            webhook = None
            try:
                webhook = await self._find(interaction, channel_id)
                return await request(webhook, {"thread": channel} if is_thread else {})
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("A webhook could not be used: %s", summary(error))
                if not webhook and isinstance(error, discord.HTTPException) and error.status < 500:
                    self._refusing[channel_id] = True
                if getattr(error, "code", None) != _UNKNOWN_WEBHOOK:
                    break
                self._by_channel.pop(channel_id, None)
        return None


def of(interaction: Interaction) -> Webhooks:
    """Those of the bot that an interaction came to."""
    return _by_client.setdefault(interaction.client, Webhooks())


_by_client = WeakKeyDictionary[discord.Client, Webhooks]()


async def post(interaction: Interaction, name: str, portrait: str | None, content: str) -> int | None:
    """Gives the message's id. None if it could not go out so, or if its name would pass for the bot's own."""
    own_names = [
        _NAME,
        *([interaction.guild.me.display_name] if interaction.guild and interaction.guild.me else []),
    ]
    if _REFUSED_IN_A_NAME.search(name) or look_alike(name, own_names):
        return None
    picture: dict[str, Any] = {"avatar_url": layout.lasting(portrait)} if portrait else {}

    async def send(webhook: discord.Webhook, where: dict[str, Any]) -> int:
        quiet = discord.AllowedMentions.none()
        sent = await webhook.send(
            content,
            username=name,
            allowed_mentions=quiet,
            suppress_embeds=True,
            wait=True,
            **picture,
            **where,
        )
        return int(sent.id)

    return await of(interaction).use(interaction, send)


async def change(interaction: Interaction, message_id: int, content: str | None) -> bool:
    """Gives a post other words, or with None deletes it. Says whether that could be done."""

    async def request(webhook: discord.Webhook, where: dict[str, Any]) -> bool:
        if content is None:
            await webhook.delete_message(message_id, **where)
        else:
            await webhook.edit_message(
                message_id, content=content, allowed_mentions=discord.AllowedMentions.none(), **where
            )
        return True

    return bool(await of(interaction).use(interaction, request))
