"""A server can have the commands without having the bot as a member, which is a new application's default.
Discord then tells the bot nothing of its roles, channels or calls, and answers each question with a 403."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from cachetools import TTLCache

from bot.language import tr
from bot.refusal import Refusal

SCOPES = ("bot", "applications.commands")
# Replies need no permission. These serve for a message in the channel when Discord has dropped a reply.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
# Discord bans a host that causes too many 403s, so one in an hour is all that a server gets.
_turned_away = TTLCache[int, bool](10_000, 3600)


class NotInvited(Refusal):
    """One that inviting the bot would cure."""


def link(application_id: int) -> str:
    """The address that adds the bot to a server, with its commands."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=SCOPES)


def is_member(interaction: discord.Interaction) -> bool:
    """Whether the bot is on this server. Discord lists its servers before it sends the first command."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def may_ask(interaction: discord.Interaction) -> bool:
    """Whether it is worth asking Discord about this server."""
    return is_member(interaction) or interaction.guild_id not in _turned_away


@contextmanager
def asking(guild: discord.Guild) -> Iterator[None]:
    """Around a question about a server that can go unanswered."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status in (403, 404):
            _turned_away[guild.id] = True


def require_member(interaction: discord.Interaction, sentence: str) -> None:
    """Refuses, with `sentence` and the way to invite the bot, what only a member of the server can do."""
    if not is_member(interaction):
        raise NotInvited(sentence)


def advice(interaction: discord.Interaction) -> str:
    """A line of Markdown that says why, and has the link."""
    return tr(
        "This server has my commands, but I am not a member. Someone with Manage Server can "
        "[invite me](<{link}>), and all sheets stay as they are.",
        link=link(interaction.application_id),
    )
