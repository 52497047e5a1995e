"""Cards that are kept up to date: a fight's tracker, and a call for a check.

A message can be edited for 15 minutes through the interaction that drew it. These are remembered in memory
only, so after that or a restart a card is simply as it was, until one of its buttons is pressed."""

import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.actions.core.table import Table
from bot.logs import summary
from bot.ui.frame import layout
from bot.ui.frame._undelivered import FAILURES, is_out_of_reach, with_retry
from bot.ui.frame.progress import progress
from bot.ui.frame.reply import Reply

log = logging.getLogger(__name__)

Key = tuple[str, int]
Draw = Callable[[Table, int], Reply]
_MOST_COPIES = 4


class _Shown(NamedTuple):
    message_id: int
    token: str


_drawers: dict[str, Draw] = {}


def drawer(kind: str) -> Callable[[Draw], Draw]:
    """Registers how the cards of a kind are drawn, for `Outdated` news and for other topics."""

    def register(draw: Draw) -> Draw:
        _drawers[kind] = draw
        return draw

    return register


def draw_card(key: Key, table: Table) -> Reply:
    """A card as it is now."""
    kind, number = key
    return _drawers[kind](table, number)


def card(kind: str, number: int) -> Callable[[Table], Reply]:
    """Draws a card by its kind, for a module that could import its drawer only in a circle."""
    return lambda table: draw_card((kind, number), table)


class LiveCards:
    """Where each live card has been shown, the newest copy last."""

    def __init__(self) -> None:
        self._shown = LRUCache[Key, list[_Shown]](2_000)
        self._stale_again: dict[Key, bool] = {}  # has those that are being redrawn

    async def note(self, interaction: discord.Interaction, reply: Reply, message_id: int) -> None:
        """Remembers a card that has just been drawn. If it has a stub, the earlier ones shrink to that."""
        assert reply.live
        copies, latest = self._shown.get(reply.live, []), _Shown(message_id, interaction.token)
        if any(each.message_id == message_id for each in copies):
            self._shown[reply.live] = [latest if each.message_id == message_id else each for each in copies]
        elif reply.stub:
            self._shown[reply.live] = [latest]
            for earlier in copies:
                if earlier.message_id == progress(interaction).shrunk:
                    continue
                failure = await _edit(interaction, earlier, reply.stub)
                if failure and not is_out_of_reach(failure) and reply.live in self._shown:
                    # It shrinks with the next one.
                    self._shown[reply.live] = [earlier, *self._shown[reply.live]][-_MOST_COPIES:]
        else:
            self._shown[reply.live] = [*copies, latest][-_MOST_COPIES:]

    async def refresh(
        self, interaction: discord.Interaction, key: Key, draw: Callable[[], Awaitable[Reply]]
    ) -> None:
        """Draws the newest copy of a card again. Changes that come meanwhile share one more drawing."""
        is_in_hand = key in self._stale_again
        self._stale_again[key] = True
        if is_in_hand:
            return
        try:
            while self._stale_again[key] and key in self._shown:
                self._stale_again[key] = False
                await self._edit_newest(interaction, key, await draw())
        finally:
            del self._stale_again[key]

    async def _edit_newest(self, interaction: discord.Interaction, key: Key, reply: Reply) -> None:
        if not (copies := self._shown.get(key)):
            return
        failure = await _edit(interaction, copies[-1], reply)
        if failure and is_out_of_reach(failure) and copies[-1:] == self._shown.get(key, [])[-1:]:
            del self._shown[key]  # no newer copy has been drawn meanwhile


async def _edit(interaction: discord.Interaction, shown: _Shown, reply: Reply) -> Exception | None:
    """Gives the failure, if there is one."""
    webhook = discord.Webhook.partial(interaction.application_id, shown.token, client=interaction.client)
    silent = reply.but(ping=None)
    try:
        await with_retry(
            lambda: webhook.edit_message(shown.message_id, **layout.message(silent, editing=True))
        )
    except FAILURES as error:
        level = logging.DEBUG if is_out_of_reach(error) else logging.WARNING  # tokens expire all the time
        log.log(level, "A card is stale: %s", summary(error))
        return error
    return None
