"""Discord's channels, categories and threads, as the places of campaigns."""

import logging
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.actions.core.table import Place
from bot.language import tr
from bot.refusal import Refusal
from bot.store import campaigns
from bot.ui.frame import invite

if TYPE_CHECKING:
    from bot.client import Fatekeeper

log = logging.getLogger(__name__)

Picked = app_commands.AppCommandChannel | app_commands.AppCommandThread
_THREADS = (discord.Thread, app_commands.AppCommandThread)
_UNKNOWN_CHANNEL = 10003


async def above(guild: discord.Guild, channel: object, *, may_ask: bool = True) -> tuple[int, ...]:
    """What a channel lies in, nearest first. A thread tells only of its channel, whose category is in the
    cache, or just after a start has to be asked for."""
    if not isinstance(channel, _THREADS):
        category_id = getattr(channel, "category_id", None)
        return (category_id,) if category_id else ()
    parent: object = guild.get_channel(channel.parent_id)
    if not parent and may_ask:
        with invite.asking(guild):
            parent = await guild.fetch_channel(channel.parent_id)
    return (channel.parent_id, *await above(guild, parent))


async def place_of(interaction: discord.Interaction, picked: Picked | None) -> Place:
    """The place that was picked, or else the channel of the command."""
    guild, channel = interaction.guild, picked or interaction.channel
    if not (guild and channel):
        raise Refusal(tr("That works only on a server that has added Fatekeeper."))
    if channel.type is discord.ChannelType.category:
        invite.require_member(interaction, tr("I can't see which threads are in a category. Pick a channel."))
    lies_in = await above(guild, channel, may_ask=invite.may_ask(interaction))
    return Place(channel.id, lies_in, _inside(guild, channel.id))


def _inside(guild: discord.Guild, place_id: int) -> tuple[Place, ...]:
    ids = [each.id for each in guild.channels if each.category_id == place_id]
    threads = [Place(each.id) for each in guild.threads if each.parent_id == place_id]
    return (*(Place(each, inside=_inside(guild, each)) for each in ids), *threads)


async def drop_deleted(bot: "Fatekeeper", guild: discord.Guild, only: int | None = None) -> None:
    """Forgets the server's places and fights whose channels have been deleted, or `only` that one. An
    archived thread is not in the cache either, so nothing goes until Discord says that it is gone."""
    if not bot.get_guild(guild.id):  # Discord would not say
        return
    try:
        in_use = await bot.database.read(guild.id, campaigns.channels_in_use)
        uncached = [each for each in in_use if only in (None, each) and not guild.get_channel_or_thread(each)]
        if gone := [each for each in uncached if await _is_gone(bot, each)]:
            await bot.database.write(guild.id, lambda scope: campaigns.forget_channels(scope, gone))
    except Refusal:
        log.warning("Deleted channels could not be dropped, and will be looked for again at the next start")


async def _is_gone(bot: "Fatekeeper", channel_id: int) -> bool:
    try:
        await bot.http.get_channel(channel_id)
    except discord.HTTPException as error:
        return error.code == _UNKNOWN_CHANNEL
    return False
