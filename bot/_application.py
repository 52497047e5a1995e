"""What starting the bot and checking it both ask of Discord: its commands, and its logins for the day."""

from typing import TYPE_CHECKING, Any

import discord

from bot.language import DESCRIPTIONS, ENGLISH, closest_language, look_up
from bot.logs import summary
from bot.ui.frame import invite
from cogs import COGS
from cogs.posts import who_wrote_this

if TYPE_CHECKING:
    from bot.client import Fatekeeper

CONTEXT = DESCRIPTIONS
LONGEST_DESCRIPTION = 100
_LOGINS_IN_RESERVE = 100  # for reconnecting
_MILLISECONDS_AN_HOUR = 3_600_000


def home(bot: "Fatekeeper") -> discord.Object | None:
    """The one server that the commands are registered on, or None for everywhere."""
    return discord.Object(bot.config.dev_guild_id) if bot.config.dev_guild_id else None


async def load(bot: "Fatekeeper") -> None:
    """Puts every command into the bot's tree."""
    for cog in COGS:
        await bot.add_cog(cog())
    bot.tree.add_command(who_wrote_this())
    if guild := home(bot):
        bot.tree.copy_global_to(guild=guild)


def in_english(bot: "Fatekeeper") -> list[dict[str, Any]]:
    """The commands as Discord takes them, without their translations."""
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands(guild=home(bot))]


def described(bot: "Fatekeeper") -> list[dict[str, Any]]:
    """What registering the commands sends. Names stay English, so that a command can be pasted."""
    locales = {each.value: closest_language(each.value) for each in discord.Locale}
    ours = {locale: language for locale, language in locales.items() if language not in (None, ENGLISH)}
    return [_translated(command, ours) for command in in_english(bot)]


def _translated(command: dict[str, Any], languages: dict[str, Any]) -> dict[str, Any]:
    """Not by discord.py's translator, which is also asked about suggestions, and those are players' words."""

    def translations(message: str) -> dict[str, str]:
        found = {locale: look_up(language, CONTEXT, message) for locale, language in languages.items()}
        return {
            key: text
            for key, text in found.items()
            if text != message and 0 < len(text) <= LONGEST_DESCRIPTION
        }

    shown = "description" if "description" in command else "name"  # a command on a message has only a name
    for part, key in [(command, shown), *((each, "name") for each in command.get("choices", ()))]:
        if found := translations(part[key]):
            part[f"{key}_localizations"] = found
    for option in command.get("options", ()):
        _translated(option, languages)
    return command


async def register(bot: "Fatekeeper", commands: list[Any]) -> None:
    """Replaces the commands that Discord has."""
    assert bot.application_id
    if guild := home(bot):
        await bot.http.bulk_upsert_guild_commands(bot.application_id, guild.id, commands)
    else:
        await bot.http.bulk_upsert_global_commands(bot.application_id, commands)


def why_refused(bot: "Fatekeeper", error: discord.HTTPException) -> str:
    """Tells the host why Discord refused the commands. It can quote Discord, as no player's text is sent."""
    said = " ".join(error.text.split()).rstrip(".")
    if error.status == 403 and home(bot):
        link = invite.link(bot.application_id or 0)
        return f"The bot is not on the server in DEV_GUILD_ID ({summary(error)}). Invite it first: {link}"
    return f"Discord refused the commands ({summary(error)}): {said}. `fatekeeper check` may find the cause."


def lack_of(logins: discord.SessionStartLimits) -> str | None:
    """Why the bot should not log in, if too few logins are left. Discord keeps the count across restarts."""
    if logins.remaining > _LOGINS_IN_RESERVE:
        return None
    return (
        f"Only {logins.remaining} of today's {logins.total:,} logins are left, and Discord resets a token "
        "that uses them up. Find out why the bot keeps restarting, and start it "
        f"in {logins.reset_after // _MILLISECONDS_AN_HOUR + 1} h."
    )
