"""Discord turns a mention or a custom emoji in a text option into a tag, such as `<@123>`. It is turned back
on arrival into what was typed, which is plain text in every message, menu and PDF, and can ping nobody."""

import re
from typing import Any

import discord

TAG = re.compile(r"<(?:(?P<sign>@[!&]?|#)(?P<id>\d{1,20})|a?(?P<emoji>:\w{2,32}:)\d{1,20})>", re.ASCII)
_HIDDEN = "___hidden___"  # the cache's name for any channel that the bot may not view


def as_typed(interaction: discord.Interaction, text: str) -> str:
    """The text without tags. One that names nothing known is left as it is, as that is how it was typed."""

    def typed(tag: re.Match[str]) -> str:
        if tag["emoji"]:
            return tag["emoji"]
        name = _name(interaction, tag["sign"], tag["id"])
        return tag["sign"][0] + name.removeprefix("@") if name else tag[0]

    return TAG.sub(typed, text)


def _name(interaction: discord.Interaction, sign: str, key: str) -> str | None:
    """Discord sends along whoever and whatever is mentioned. The cache is the second place to look."""
    data: Any = interaction.data
    sent, guild = data.get("resolved", {}), interaction.guild
    if sign == "#":
        channel = guild and guild.get_channel_or_thread(int(key))
        cached = channel.name if channel and channel.name != _HIDDEN else None
        return sent.get("channels", {}).get(key, {}).get("name") or cached
    if sign == "@&":
        role = guild and guild.get_role(int(key))
        return role.name if role else sent.get("roles", {}).get(key, {}).get("name")
    member, user = (sent.get(kind, {}).get(key, {}) for kind in ("members", "users"))
    if user:
        return str(member.get("nick") or user.get("global_name") or user["username"])
    known = interaction.user if interaction.user.id == int(key) else guild and guild.get_member(int(key))
    return known.display_name if known else None
