"""The discord.py bot: intents, cogs, registering commands, and starting and stopping."""

import asyncio
import gc
import hashlib
import json
import logging
import signal
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot import _application
from bot._backups import routine
from bot._dispatcher import Dispatcher
from bot._housekeeping import Housekeeping
from bot.config import Config
from bot.dice import Source, system_faces
from bot.language import tr
from bot.logs import summary
from bot.refusal import Refusal
from bot.rules.library import shelves
from bot.store import upkeep
from bot.store.database import NO_SERVER, Database
from bot.ui.frame import controls, invite, labels, places
from bot.ui.frame.drafts import Drafts
from bot.ui.frame.gate import Gate
from bot.ui.frame.live import LiveCards
from bot.ui.frame.respond import Interaction, at_a_table, refuse
from bot.ui.frame.workshop import Workshop

log = logging.getLogger(__name__)

PERMISSIONS = invite.PERMISSIONS
TOKEN_ADVICE = "Get one at https://discord.com/developers/applications (Bot, Reset Token) and put it in .env."
_STOP_SECONDS = 20


class CannotStart(Exception):
    """The setup is wrong, so trying again would not help. The message is one line for the host."""


class CannotConnect(Exception):
    """Discord is out of reach, so trying again later may help. The message is one line for the host."""


class _Tree(app_commands.CommandTree["Fatekeeper"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        labels.read_as_values(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Commands answer their own errors, so what arrives here never reached one."""
        log.warning("A command could not be run", exc_info=error)
        if (
            interaction.type is discord.InteractionType.application_command
            and not interaction.response.is_done()
        ):
            await refuse(
                interaction,
                tr("Discord's copy of that command is out of date. Restart your app, and try again."),
            )


class Fatekeeper(commands.AutoShardedBot):
    """The bot: its connection to Discord, its database, and the services that commands share."""

    database: Database

    def __init__(self, config: Config, dice: Source = system_faces) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it never joins a call
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, voice_states=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=config.shard_count,
            shard_ids=config.shard_ids,  # type: ignore[arg-type]  # None is its documented default
        )
        self.config = config
        self.dice = dice
        self.gate = Gate(config.commands_per_minute)
        self.drafts = Drafts()
        self.live_cards = LiveCards()
        self.workshop = Workshop()
        self.housekeeping = Housekeeping(self)
        self.dispatcher = Dispatcher(self)
        self.registers_anyway = False
        self._connection.parsers["READY"] = self._read_ready

    def _read_ready(self, ready: Any) -> None:
        """A new session lists all of its shard's servers, those with an outage too. discord.py would keep one
        that is left out, which has removed the bot since the last session, and has no event with the list."""
        listed, (shard_id, _) = {int(guild["id"]) for guild in ready["guilds"]}, ready["shard"]
        for guild in list(self.guilds):
            if guild.shard_id == shard_id and guild.id not in listed:
                self._connection.parse_guild_delete({"id": guild.id})
        self._connection.parse_ready(ready)

    async def setup_hook(self) -> None:
        """Opens the database, loads and registers the commands, and starts the housekeeping."""
        self.database = await Database.open(self.config.database_path)
        shelves.use_host_folder(self.config.database_path.parent)
        await _application.load(self)
        await self._register_commands()
        self.housekeeping.rounds.start()
        log.info("Invite link: %s", invite.link(self.application_id or 0))

    async def _register_commands(self) -> None:
        guild = _application.home(self)
        described = _application.described(self)
        digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
        place = f"{self.application_id}/{guild.id if guild else 'everywhere'}"
        is_known = await self.database.read(
            NO_SERVER, lambda scope: upkeep.is_registered(scope, place, digest)
        )
        if is_known and not self.registers_anyway:
            return
        try:
            await _application.register(self, described)
        except discord.HTTPException as error:
            if error.status not in (400, 403):
                raise
            raise CannotStart(_application.why_refused(self, error)) from None
        log.info("Registered %d commands", len(described))
        with suppress(Refusal):  # with the database busy or full, they are just registered again next time
            await self.database.write(NO_SERVER, lambda scope: upkeep.note_registered(scope, place, digest))

    async def on_ready(self) -> None:
        """Starts the timers and does the housekeeping, as it is now known which servers have the bot."""
        self.dispatcher.wake()
        await self.housekeeping.rounds()

    async def on_interaction(self, interaction: Interaction) -> None:
        """Sends buttons, menus and forms to their controls, and notes that the server is in use."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await controls.route(interaction)
        if interaction.guild_id and at_a_table(interaction):
            await self.housekeeping.note_use(interaction.guild_id)

    async def on_guild_join(self, _: discord.Guild) -> None:
        """Notes the server as joined, so that one that has invited the bot back keeps its data."""
        await self.housekeeping.rounds()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Starts the countdown to erasing a server that has removed the bot. An outage does not call this."""
        await self.housekeeping.note_removal(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Forgets the channels that were deleted while the bot was away."""
        await places.drop_deleted(self, guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Takes a deleted channel, and its threads, out of their campaign."""
        await places.drop_deleted(self, channel.guild)

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        """A deleted thread drops out of its campaign."""
        if guild := self.get_guild(deleted.guild_id):
            await places.drop_deleted(self, guild, only=deleted.thread_id)

    async def release(self) -> None:
        """Closes all but the connection to Discord."""
        await self.housekeeping.stop()
        self.dispatcher.stop()
        self.workshop.close()
        if hasattr(self, "database"):
            await self.database.close()


async def _start(bot: Fatekeeper, token: str) -> None:
    await bot.login(token)
    bot.housekeeping.in_the_background(routine.keep_up(bot.config))
    if too_few := _application.lack_of(await bot.fetch_session_start_limits()):
        raise CannotConnect(too_few)
    await bot.connect()


async def serve(config: Config, *, register: bool = False) -> None:
    """Runs until SIGTERM or Ctrl-C, and then finishes the work in hand. With `register`, the commands are
    sent to Discord even if they have not changed."""
    if config.discord_token is None:
        raise CannotStart(f"DISCORD_TOKEN is not set. {TOKEN_ADVICE}")
    bot, stop, loop = Fatekeeper(config), asyncio.Event(), asyncio.get_running_loop()
    bot.registers_anyway = register
    gc.freeze()  # the libraries never become garbage, and going over them would stop every server for 0.1 s
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    try:
        async with bot:
            running = asyncio.create_task(_start(bot, config.discord_token.get_secret_value().strip()))
            await asyncio.wait(
                [running, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED
            )
            with suppress(TimeoutError):
                await asyncio.wait_for(bot.gate.finish(), _STOP_SECONDS)
            if running.done():
                running.result()
            running.cancel()
    except discord.LoginFailure:
        raise CannotStart(f"Discord rejected DISCORD_TOKEN. {TOKEN_ADVICE}") from None
    except discord.ConnectionClosed as closed:
        raise CannotStart(
            f"Discord closed the connection with code {closed.code}. Check DISCORD_TOKEN and SHARD_COUNT."
        ) from None
    except discord.HTTPException as error:
        raise CannotConnect(f"Discord answered with an error: {summary(error)}. Try again later.") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise CannotConnect(
            f"Can't reach Discord ({type(error).__name__}). Check the network, and try again."
        ) from None
    finally:
        await bot.release()
