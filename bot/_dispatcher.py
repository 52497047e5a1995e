"""Firing the timers of this process's shards when they fall due. In between, it sleeps until the next."""

import asyncio
import logging
from collections.abc import Coroutine
from functools import partial
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot.logs import summary
from bot.refusal import Refusal
from bot.store import campaigns
from bot.store.database import NO_SERVER
from bot.store.later import timers
from bot.store.later.timers import Shards, Timer
from bot.ui.frame import later

if TYPE_CHECKING:
    from bot.client import Fatekeeper

log = logging.getLogger(__name__)

# A timer takes up to three requests. Discord allows all of a bot's processes 50 a second together.
_TIMERS_A_SECOND = 12
_LONGEST_SLEEP = 3_600
_UNKNOWN_CHANNEL = 10003


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class Dispatcher:
    """Wakes when the next timer is due, or when one has been set."""

    def __init__(self, bot: "Fatekeeper") -> None:
        self._bot = bot
        self._alarm: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._in_hand: set[int] = set()
        self._is_looking = self._is_stopped = False
        self._not_before = 0.0  # on the loop's clock
        self._changes = 0

    def wake(self) -> None:
        """Has it look at the timers again."""
        self._changes += 1
        if not (self._is_looking or self._is_stopped) and self._bot.is_ready():
            self._sleep(0)

    def stop(self) -> None:
        """Fires nothing more. A timer that is in hand is taken again at the next start."""
        self._is_stopped = True
        for each in filter(None, (self._alarm, *self._tasks)):
            each.cancel()

    def _sleep(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._alarm:
            self._alarm.cancel()
        self._alarm = loop.call_later(max(seconds, self._not_before - loop.time()), self._begin_looking)

    def _begin_looking(self) -> None:
        self._is_looking = True
        self._start(self._look())

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _look(self) -> None:
        bot, changes, wait = self._bot, self._changes, float(timers.RETRY_SECONDS)
        total = bot.shard_count or 1
        shards = Shards(list(bot.shard_ids or range(total)), total)
        try:
            most = len(self._in_hand) + 1
            found = await bot.database.read(NO_SERVER, lambda scope: timers.earliest(scope, shards, most))
            timer = next((each for each in found if each.id not in self._in_hand), None)
            wait = min(timer.due_at - _now(), _LONGEST_SLEEP) if timer else _LONGEST_SLEEP
            if timer and wait <= 0:
                self._in_hand.add(timer.id)
                self._not_before = (
                    asyncio.get_running_loop().time() + total / len(shards.ids) / _TIMERS_A_SECOND
                )
                self._start(self._fire(timer))
        except Refusal:
            log.warning("The timers could not be read, which will be tried again")
        finally:
            self._is_looking = False
            if not self._is_stopped:
                self._sleep(wait if changes == self._changes else 0)

    async def _fire(self, due: Timer) -> None:
        bot, now = self._bot, int(_now())
        try:
            with bot.gate.in_hand():
                timer = await bot.database.write(due.guild_id, lambda scope: timers.take(scope, due.id, now))
                if timer and await self._is_done_with(later.Occasion(bot, timer, now)):
                    await bot.database.write(due.guild_id, lambda scope: timers.finish(scope, due.id))
        except Refusal:
            log.warning("A timer could not be saved, which will be tried again")
            self._not_before = asyncio.get_running_loop().time() + timers.RETRY_SECONDS
        finally:
            self._in_hand.discard(due.id)
            self.wake()

    async def _is_done_with(self, occasion: later.Occasion) -> bool:
        """False if it may work in a moment. What Discord refuses is never tried again."""
        bot, timer = self._bot, occasion.timer
        try:
            if bot.get_guild(timer.guild_id):  # or else every request would be refused
                await later.HANDLERS[timer.kind](occasion)
        except (discord.DiscordServerError, aiohttp.ClientError, OSError, Refusal) as error:
            log.warning("A timer could not be fired, which will be tried again: %s", summary(error))
            return False
        except discord.HTTPException as error:
            log.warning("Discord refused a timer's message: %s", summary(error))
            if error.code == _UNKNOWN_CHANNEL:
                forget = partial(campaigns.forget_channels, channel_ids=[timer.channel_id])
                await bot.database.write(timer.guild_id, forget)
        except Exception:
            log.exception("A timer failed")
        return True
