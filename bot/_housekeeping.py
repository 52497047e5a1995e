"""What the bot does by itself, so that it keeps no more than the privacy policy says."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from discord.ext import tasks

from bot import _erasing
from bot.refusal import Refusal
from bot.store import upkeep
from bot.store.database import NO_SERVER
from bot.store.erasing import memberships
from bot.store.erasing.fingerprints import WHOLE_SERVER, Erasure
from bot.store.scope import Scope

if TYPE_CHECKING:
    from bot.client import Fatekeeper

log = logging.getLogger(__name__)

_DAY = 86_400


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


async def _attempt(chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except Exception:  # left alone, it would end the loop for good
        log.warning("Housekeeping failed, and will be tried again", exc_info=True)


class Housekeeping:
    """Prunes old rows, erases servers that have removed the bot, and overwrites what has been erased."""

    def __init__(self, bot: "Fatekeeper") -> None:
        self._bot = bot
        self._removed: set[int] = set()
        self._background: set[asyncio.Task[None]] = set()

    def in_the_background(self, work: Coroutine[None, None, None]) -> None:
        """Starts work that nobody waits for, and that ends with the bot."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    def overwrite_soon(self) -> None:
        """Starts overwriting what has been erased, ahead of the next round."""
        self.in_the_background(_attempt(self._bot.database.overwrite_erased))

    async def stop(self) -> None:
        """Ends all that is under way. The next start takes it up again."""
        self.rounds.cancel()
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)

    @tasks.loop(minutes=10)
    async def rounds(self) -> None:
        """Each chore in turn. One that fails is done in the next round."""
        await _attempt(self._prune)
        await _attempt(self._check_memberships)
        self.overwrite_soon()

    async def _prune(self) -> None:
        now = _now()
        while await self._bot.database.write(NO_SERVER, lambda scope: upkeep.prune(scope, now)):
            pass

    def _is_on_our_shards(self, guild_id: int) -> bool:
        bot = self._bot
        return bot.shard_ids is None or (guild_id >> 22) % (bot.shard_count or 1) in bot.shard_ids

    async def _check_memberships(self) -> None:
        """Notes which servers have the bot, and erases those that removed it long enough ago. Discord still
        lists a server during an outage, so one that is missing has removed the bot."""
        bot, now = self._bot, _now()
        if not bot.is_ready():
            return
        known = await bot.database.read(NO_SERVER, memberships.known)
        joined = [guild.id for guild in bot.guilds if known.get(guild.id, now) is not None]
        absent = {
            each: at for each, at in known.items() if self._is_on_our_shards(each) and not bot.get_guild(each)
        }
        just_missed = [each for each, at in absent.items() if at is None]
        self._removed = set(absent)

        def note(scope: Scope) -> None:
            memberships.note(scope, joined)
            memberships.note(scope, just_missed, now)

        if joined or just_missed:
            await bot.database.write(NO_SERVER, note)
        for guild_id, at in absent.items():
            is_due = at is not None and now - at >= memberships.REMOVED_DAYS * _DAY
            if is_due and guild_id in self._removed and not bot.get_guild(guild_id):
                await _erasing.carry_out(bot.database, Erasure(guild_id, WHOLE_SERVER, ""))
                log.info(
                    "Erased server %s, which removed the bot %d days ago", guild_id, memberships.REMOVED_DAYS
                )

    async def note_removal(self, guild_id: int) -> None:
        """Starts the time after which a server is erased."""
        now = _now()
        self._removed.add(guild_id)
        with suppress(Refusal):
            await self._bot.database.write(guild_id, lambda scope: memberships.note(scope, [guild_id], now))

    async def note_use(self, guild_id: int) -> None:
        """Calls off the erasing of a server that has removed the bot, but still uses its commands."""
        if guild_id in self._removed:
            with suppress(Refusal):
                await self._bot.database.write(guild_id, memberships.forget)
                self._removed.discard(guild_id)
