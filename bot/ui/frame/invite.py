"""A server can have the commands without having the bot as a member, which is a new application's default.
Discord then tells the bot nothing of its roles, channels or calls, and answers each question with a 403."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Protocol

import discord
from cachetools import TTLCache

from bot.language import sentences, tr
from bot.names import listed
from bot.refusal import Refusal
from bot.store.later import hints
from bot.ui.frame.reply import Reply

SCOPES = ("bot", "applications.commands")
# Replies need no permission. Each of these serves one feature, which does what it can without.
NAMES = {
    "view_channel": tr("View Channel"),
    "send_messages": tr("Send Messages"),
    "send_messages_in_threads": tr("Send Messages in Threads"),
    "attach_files": tr("Attach Files"),
    "manage_webhooks": tr("Manage Webhooks"),
    "create_events": tr("Create Events"),
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(NAMES, True))
# Discord bans a host that causes too many 403s, so one in an hour is all that a server gets.
_turned_away = TTLCache[int, bool](10_000, 3600)


class NotInvited(Refusal):
    """One that inviting the bot would cure."""


def link(application_id: int) -> str:
    """The address that adds the bot to a server, with its commands."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=SCOPES)


class Place(Protocol):
    """Where something is happening: an interaction, or a timer that is being fired."""

    @property
    def client(self) -> Any:
        """The bot."""

    @property
    def guild_id(self) -> int | None:
        """The server."""

    @property
    def channel_id(self) -> int | None:
        """The channel."""


def to_post(interaction: discord.Interaction) -> discord.Permissions:
    """What the bot needs to post in this channel by itself."""
    is_thread = isinstance(interaction.channel, discord.Thread)
    return discord.Permissions(
        view_channel=True, send_messages=not is_thread, send_messages_in_threads=is_thread
    )


def lacking(interaction: discord.Interaction, wanted: discord.Permissions) -> discord.Permissions | None:
    """Those of these permissions that the bot does not have here, if any. One that is no member has none."""
    held = interaction.app_permissions if is_member(interaction) else discord.Permissions.none()
    missing = 0 if held.administrator else wanted.value & ~held.value
    return discord.Permissions(missing) if missing else None


async def newly_lacking(
    interaction: discord.Interaction[Any], wanted: discord.Permissions
) -> discord.Permissions | None:
    """As `lacking`, but only the first time that a channel meets the lack."""
    if missing := lacking(interaction, wanted):
        note = partial(hints.is_new, channel_id=interaction.channel_id or 0, permissions=missing.value)
        with suppress(Refusal):
            return missing if await interaction.client.database.write(interaction.guild_id, note) else None
    return None


def show_lack(interaction: discord.Interaction, missing: discord.Permissions, why: str) -> Reply:
    """A private note on what to grant."""
    names = listed(NAMES[name] for name, is_missing in missing if is_missing and name in NAMES)
    how = tr("Someone who manages this server can grant me {permissions}.", permissions=names)
    return Reply(
        sentences(why, how if is_member(interaction) else advice(interaction)), colour=None, private=True
    )


def is_member(interaction: Place) -> bool:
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
