"""Getting a reply to Discord in time, and to the right eyes."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
from cachetools import LRUCache

from bot.language import tr
from bot.logs import summary
from bot.ui.frame import _undelivered, drawings, invite, layout
from bot.ui.frame._undelivered import with_retry
from bot.ui.frame.progress import progress
from bot.ui.frame.reply import GRAVE, Form, Menu, Reply
from bot.ui.frame.text import small

if TYPE_CHECKING:
    from bot.client import Fatekeeper

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
_ALREADY_ANSWERED, _MALFORMED = 40060, 50035
_UNDELIVERED = _undelivered.FAILURES
# By message, the token that last drew its menus. A pick that is answered with a form can't edit with its own.
_drawn_by = LRUCache[int, str](1_000)


def _has_menu(reply: Reply) -> bool:
    return any(isinstance(row, Menu) for row in reply.rows)


class Delivery:
    """The answer to one interaction, which is deferred if it takes too long.

    `private` is the visibility of a success, which deferring has to fix in advance."""

    def __init__(
        self, interaction: "discord.Interaction[Fatekeeper]", *, private: bool, may_defer: bool
    ) -> None:
        self._interaction = interaction
        self._private = private
        self._deferring: asyncio.Task[None] | None = None
        self._answered = False
        self._in_doubt = False  # a first answer has seemed to fail, and may have counted all the same
        self._placeholder = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer) if may_defer else None

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge())

    async def _answer(self, request: Callable[[], Awaitable[Any]]) -> Any:
        """Gives the first answer. None if Discord has one already, from a retry or a second delivery."""
        try:
            receipt = await with_retry(request)
        except _UNDELIVERED as error:
            if getattr(error, "code", None) != _ALREADY_ANSWERED:
                self._in_doubt = True
                raise
            receipt = None
        self._answered = True
        return receipt

    async def _acknowledge(self) -> None:
        response = self._interaction.response
        self._placeholder = thinking = self._interaction.message is None
        try:
            await self._answer(lambda: response.defer(ephemeral=self._private, thinking=thinking))
        except _UNDELIVERED as error:
            log.warning("Discord did not take a deferral: %s", summary(error))

    def cancel(self) -> None:
        """Stops the timer that would defer the answer."""
        if self._timer:
            self._timer.cancel()

    async def send(self, reply: Reply | Form) -> None:
        """Sends a form, or a reply and those that follow it."""
        self.cancel()
        if self._deferring:
            await self._deferring
        if isinstance(reply, Form):
            form = layout.modal(reply)
            await self._answer(lambda: self._interaction.response.send_modal(form))
            await self._redraw_behind_form()
            return
        if not reply.text and not reply.then:
            await self._leave_no_trace()
            return
        source = self._interaction.message
        if reply.closes and source and source.flags.ephemeral:
            reply = Reply(small(tr("Done.")), colour=GRAVE, private=True, replaces=True, then=reply)
        if reply.stub and source and reply.shrinks_source:
            progress(self._interaction).shrunk = source.id
            reply = reply.stub.but(replaces=True, then=reply)
        if not self._replaces(reply):
            await self._redraw_source(retired=reply.retires)
        each: Reply | None = reply
        while each:
            try:
                await self._send_with_drawing(each)
            except _UNDELIVERED as error:
                each = drawings.in_words(each) if each.drawing else each
                await self._send_another_way(each, error)
            each = each.then

    async def _leave_no_trace(self) -> None:
        if not self._answered:
            await self._acknowledge()
        if self._placeholder:
            with suppress(*_UNDELIVERED):
                await self._interaction.delete_original_response()

    def _replaces(self, reply: Reply) -> bool:
        source = self._interaction.message
        # A private reply must never be written over a message that others can see.
        return reply.replaces and source is not None and (source.flags.ephemeral or not reply.private)

    async def _redraw_source(self, *, retired: bool) -> None:
        """A menu keeps its pick until its message is edited, and the same pick again sends nothing."""
        interaction = self._interaction
        picked = (
            "values" in (interaction.data or ()) or interaction.type is discord.InteractionType.modal_submit
        )
        if not (interaction.message and (picked or retired)):
            return
        if not (arguments := layout.redraw_arguments(interaction.message, retired=retired)):
            return
        try:
            if self._answered:
                await with_retry(lambda: interaction.edit_original_response(**arguments))
            else:
                await self._answer(lambda: interaction.response.edit_message(**arguments))
            _drawn_by[interaction.message.id] = interaction.token
        except _UNDELIVERED as error:  # the answer itself matters more, and comes next
            log.debug("A message could not be redrawn: %s", summary(error))

    async def _redraw_behind_form(self) -> None:
        """Closing a form sends nothing, so the menu that opened it is redrawn at once. That takes a token
        under 15 minutes old; failing that, it is redrawn when the form is sent."""
        interaction, source = self._interaction, self._interaction.message
        if (
            source
            and "values" in (interaction.data or ())
            and (arguments := layout.redraw_arguments(source, retired=False))
        ):
            token = _drawn_by.get(source.id, interaction.token)
            webhook = discord.Webhook.partial(interaction.application_id, token, client=interaction.client)
            with suppress(*_UNDELIVERED):
                await with_retry(lambda: webhook.edit_message(source.id, **arguments))

    async def _make_time_for(self, reply: Reply) -> None:
        """Drawing and uploading count toward the 3 seconds."""
        if not self._answered:
            if not self._in_doubt:  # else there may be a placeholder already
                self._private = reply.private
            await self._acknowledge()

    async def _send_with_drawing(self, reply: Reply) -> None:
        if not reply.drawing:
            await self._send_one(reply)
            return
        await self._make_time_for(reply)
        try:
            await self._send_one(await drawings.drawn(self._interaction, reply))
        except _UNDELIVERED as error:
            log.warning("Discord did not take a picture: %s", summary(error))
            await self._send_one(drawings.in_words(reply))

    async def _send_one(self, reply: Reply) -> None:
        reply = layout.fit_to_limit(reply)
        interaction = self._interaction
        if reply.files:
            await self._make_time_for(reply)
        message_id = await (self._send_later(reply) if self._answered else self._send_first(reply))
        self._placeholder = False
        if message_id and _has_menu(reply):
            _drawn_by[message_id] = interaction.token
        if message_id:
            await interaction.client.live_cards.note(interaction, reply, message_id)

    async def _send_first(self, reply: Reply) -> int | None:
        """Gives the id of the message, if that can be had."""
        interaction, source = self._interaction, self._interaction.message if self._replaces(reply) else None
        response = interaction.response
        receipt = await self._answer(
            lambda: (
                response.edit_message(**layout.message(reply, editing=True))
                if source
                else response.send_message(ephemeral=reply.private, **layout.message(reply))
            )
        )
        if not receipt and self._in_doubt:  # what Discord has may be that earlier answer, and not this one
            return await self._send_later(reply)
        if source:
            return source.id
        return receipt.message_id if receipt else await self._ask_for_id(reply)

    async def _ask_for_id(self, reply: Reply) -> int | None:
        """It was lost with the receipt, and matters only for a message that will be edited."""
        if reply.live or _has_menu(reply):
            with suppress(*_UNDELIVERED):
                return (await self._interaction.original_response()).id
        return None

    async def _send_later(self, reply: Reply) -> int:
        fills_placeholder = self._placeholder and reply.private == self._private and not reply.ping
        if not (self._replaces(reply) or fills_placeholder):
            return await self._follow_up(reply)
        edit = self._interaction.edit_original_response
        return (await with_retry(lambda: edit(**layout.message(reply, editing=True)))).id

    async def _follow_up(self, reply: Reply) -> int:
        """The first follow-up would fill a placeholder, whoever can see that, and Discord has been known to
        refuse one after a placeholder was deleted. So it is filled first, and deleted last."""
        interaction, has_placeholder = self._interaction, self._placeholder
        if has_placeholder:
            with suppress(discord.NotFound):  # someone has deleted it
                await with_retry(lambda: interaction.edit_original_response(content="…"))
            self._placeholder = False
        try:
            # A follow-up takes no nonce, so the retry may show it twice. That is better than never.
            sent: discord.WebhookMessage = await with_retry(
                lambda: interaction.followup.send(ephemeral=reply.private, wait=True, **layout.message(reply))
            )
        finally:
            if has_placeholder:
                with suppress(*_UNDELIVERED):
                    await interaction.delete_original_response()
        return sent.id

    async def _send_another_way(self, reply: Reply, cause: Exception) -> None:
        """The work is saved by now, so someone must hear of it: the player if Discord refuses this reply,
        and the table if it has dropped the command."""
        interaction = self._interaction
        level = logging.ERROR if getattr(cause, "code", None) == _MALFORMED else logging.WARNING
        log.log(level, "Discord did not take a reply: %s", summary(cause))
        if _undelivered.is_refused(cause):
            for stand_in in _undelivered.in_private(reply, cause, progress(interaction)):
                if await self._got_through(stand_in):
                    return
        if reply.private or reply.replaces or _undelivered.is_forbidden(cause):
            return
        if interaction.channel_id and invite.is_member(interaction):
            channel = interaction.client.get_partial_messageable(interaction.channel_id)
            told = _undelivered.in_channel(reply, interaction.user.id)
            nonce = secrets.randbits(64)  # Discord posts one message for it, however often it is sent
            try:
                await with_retry(lambda: channel.send(nonce=nonce, **layout.message(told)))
            except _UNDELIVERED as error:
                log.warning("Nor would it take a message in the channel: %s", summary(error))

    async def _got_through(self, reply: Reply) -> bool:
        try:
            await self._send_one(reply)
        except _UNDELIVERED as error:
            log.warning("Nor would it take a private one: %s", summary(error))
            return False
        return True
