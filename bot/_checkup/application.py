"""Checks of the application, as Discord has it. They only ask, and never log in to the gateway."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any

import aiohttp
import discord

from bot import _application
from bot._checkup.finding import Finding, fault, ok
from bot.client import TOKEN_ADVICE, Fatekeeper
from bot.config import Config
from bot.logs import summary
from bot.names import listed
from bot.ui.frame import invite

_PORTAL = "In the Developer Portal,"
_MOST_NAMED = 5


class _WithoutDatabase(Fatekeeper):
    async def setup_hook(self) -> None:
        await _application.load(self)


async def findings(config: Config) -> AsyncIterator[Finding]:
    """The token, the settings in the portal, the commands, and the invite link."""
    if config.discord_token is None:
        yield fault("Token", f"DISCORD_TOKEN is not set. {TOKEN_ADVICE}")
        return
    try:
        async with _WithoutDatabase(config) as bot:
            await bot.login(config.discord_token.get_secret_value().strip())
            assert bot.application
            yield ok("Token", f"Discord knows it as {bot.application.name}.")
            for finding in _portal(bot.application):
                yield finding
            yield await _logins(bot)
            yield await _registered(bot)
            yield Finding("LINK", "Invite", invite.link(bot.application.id))
    except discord.LoginFailure:
        yield fault("Token", f"Discord rejected DISCORD_TOKEN. {TOKEN_ADVICE}")
    except discord.HTTPException as error:
        yield fault("Discord", f"It answered with an error: {summary(error)}. Try again later.")
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        yield fault("Discord", f"Can't reach it ({type(error).__name__}). Check the network, and try again.")


def _portal(application: discord.AppInfo) -> Iterator[Finding]:
    on_servers = application.guild_integration_config
    defaults = (on_servers and on_servers.oauth2_install_params) or application.install_params
    missing = [scope for scope in invite.SCOPES if defaults and scope not in defaults.scopes]
    faults = {
        "under Installation, tick Guild Install": not on_servers,
        "under Installation, tick User Install": not application.user_integration_config,
        f"under Installation, add {' and '.join(missing)} to the scopes of Guild Install": missing,
        "under Bot, turn off Requires OAuth2 Code Grant": application.bot_require_code_grant,
        "under General Information, clear the Interactions Endpoint URL, which takes the commands away": (
            application.interactions_endpoint_url
        ),
    }
    steps = [step for step, is_needed in faults.items() if is_needed]
    yield from (fault("Install", f"{_PORTAL} {step}.") for step in steps)
    if not steps:
        yield ok("Install", "Servers get the bot with its commands, and users can install it.")
    lacking = [
        name for key, name in invite.NAMES.items() if defaults and not getattr(defaults.permissions, key)
    ]
    if lacking:
        advice = (
            f"{_PORTAL} under Installation, add {', '.join(lacking)} to the permissions of Guild Install, or "
            "use the link below. Commands need none. They are for reminders, /say and game nights' events."
        )
        yield Finding("NOTE", "Permissions", advice)


async def _logins(bot: Fatekeeper) -> Finding:
    logins = await bot.fetch_session_start_limits()
    too_few = _application.lack_of(logins)
    return fault("Logins", too_few) if too_few else ok("Logins", f"{logins.remaining:,} are left for today.")


def _outline(commands: Iterable[dict[str, Any]], above: str = "/") -> Iterator[str]:
    """Such as “/hp”, “/hp damage” and “/hp damage amount”. Discord's copy differs in much else."""
    for command in commands:
        yield above + command["name"]
        yield from _outline(command.get("options", ()), f"{above}{command['name']} ")


async def _registered(bot: Fatekeeper) -> Finding:
    guild, wanted = _application.home(bot), _application.described(bot)
    try:
        found: list[Any] = [each.to_dict() for each in await bot.tree.fetch_commands(guild=guild)]
    except discord.Forbidden as error:
        return fault("Commands", _application.why_refused(bot, error))
    where = "on the server in DEV_GUILD_ID" if guild else "for every server"
    advice = "Start the bot with `fatekeeper run --register`."
    if not found:
        return fault("Commands", f"None is registered {where}. {advice}")
    if differing := sorted({each.split()[0] for each in set(_outline(wanted)) ^ set(_outline(found))}):
        named = listed(differing) if len(differing) <= _MOST_NAMED else f"{len(differing)} commands"
        return fault("Commands", f"Discord's copy of {named} is out of date. {advice}")
    return ok("Commands", f"All {len(wanted)} are registered {where}.")
