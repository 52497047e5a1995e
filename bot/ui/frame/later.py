"""Acting when a timer falls due, with no command to answer. `bot/_dispatcher.py` says when."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import discord

from bot.actions.core.news import Outdated, of_type
from bot.actions.core.perform import perform
from bot.actions.core.table import Caller, Table
from bot.refusal import Refusal
from bot.store.later.timers import Timer
from bot.store.scope import Scope
from bot.ui.frame import _stamps, drawings, layout
from bot.ui.frame._undelivered import with_retry
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import draw_stamped, in_voice

if TYPE_CHECKING:
    from bot.client import Fatekeeper

T = TypeVar("T")
Handler = Callable[["Occasion"], Awaitable[None]]
_NOBODY = 0

HANDLERS: dict[str, Handler] = {}


def when_due(kind: str) -> Callable[[Handler], Handler]:
    """Registers what a kind of timer does. It asks whether it still matters, and may be run twice."""

    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register


@dataclass
class Occasion:
    """A timer that is being fired. It is to a handler what an interaction is to a command."""

    client: "Fatekeeper"
    timer: Timer
    now: int
    news: list[object] = field(default_factory=list)

    @property
    def guild_id(self) -> int:
        """The timer's server."""
        return self.timer.guild_id

    @property
    def channel_id(self) -> int:
        """The timer's channel."""
        return self.timer.channel_id

    def _table(self, scope: Scope) -> Table:
        caller = Caller(self.guild_id, self.channel_id, _NOBODY, "", self.now)
        return Table(scope, caller, self.client.dice, campaign_id=self.timer.campaign_id)

    async def look(self, action: Callable[[Table], T]) -> T:
        """Runs an action that only reads. Whatever it words is in the table's language."""
        worded = in_voice(action, private=False)
        return await self.client.database.read(self.guild_id, lambda scope: worded(self._table(scope)))

    async def commit(self, action: Callable[[Table], T], show: Callable[[T], Reply | None]) -> Reply | None:
        """Runs an action as one transaction, and words its result."""

        def work(scope: Scope) -> tuple[Reply | None, list[object]]:
            result = perform(table := self._table(scope), action)
            return in_voice(lambda _: show(result), private=False)(table), table.news

        reply, self.news = await self.client.database.write(self.guild_id, work)
        return reply

    async def post(self, reply: Reply | None) -> None:
        """Posts the timer's one message, if it has any, and puts right the cards that are outdated."""
        outdated, cards = set(of_type(self.news, Outdated)), self.client.live_cards
        if reply:
            reply = _stamps.stamp_controls(reply, self.timer.campaign_id)
            await cards.note_posted(self, reply, await self._send(reply))
        for key in outdated - {reply and reply.live}:
            with suppress(Refusal):  # what it showed is over
                await cards.refresh(self, key, partial(self.look, partial(draw_stamped, key)))

    async def _send(self, reply: Reply) -> int:
        channel = self.client.get_partial_messageable(self.channel_id)

        async def send(message: Reply) -> int:
            # With the same nonce, Discord posts nothing for a repeat.
            nonce = f"timer {self.timer.id}"
            return (await with_retry(lambda: channel.send(nonce=nonce, **layout.message(message)))).id

        try:
            return await send(await drawings.drawn(self, reply))
        except discord.HTTPException as error:
            if not reply.drawing or error.code != drawings.MISSING_PERMISSION:
                raise
            return await send(drawings.in_words(reply))
