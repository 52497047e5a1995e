"""Cards tell the truth: one whose subject has changed is drawn again, or shrinks to a line that says so.

An action names the subject in `Outdated` news, and a topic says what follows for each kind of subject:

- with a `drawer`, the newest card that has it as `Reply.live` is drawn again;
- with a `marker`, any card whose buttons or menus name it shrinks, if the marker says that it is overtaken.

Where cards are is kept in memory, and for the kinds that are `lasting` in the database too. After a restart,
any other is put right when it is next pressed."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from cachetools import LRUCache

from bot.actions.core.table import Table
from bot.language import speaking, tr
from bot.refusal import Refusal
from bot.store.later import cards
from bot.store.scope import Scope
from bot.ui.frame import _edits, _voices, layout
from bot.ui.frame._edits import Sent
from bot.ui.frame._stamps import Subject, subject_of
from bot.ui.frame._undelivered import is_out_of_reach
from bot.ui.frame.invite import Place
from bot.ui.frame.layout import REPEAT_MARK
from bot.ui.frame.progress import progress
from bot.ui.frame.reply import GRAVE, Button, Menu, PlayerMenu, Reply
from bot.ui.frame.text import mark as marked
from bot.ui.frame.text import small

Key = tuple[str, int]
Draw = Callable[[Table, int], Reply]
# Given a thing's id and the revision that a card shows, if known: a sentence if that card is overtaken.
Mark = Callable[[Table, int, int | None], str | None]
Look = Callable[[Callable[[Table], Any]], Awaitable[Any]]  # runs an action that only reads
_ServersKey = tuple[int | None, Key]  # entries are numbered by server
_Control = Button | Menu
_Controls = list[tuple[_Control, Subject]]  # those of a card that name something with a marker

_PAUSE_IN_A_BURST = 0.25  # seconds, in which more changes can gather for one edit
_MOST_COPIES = 4
_LIVE_SUBJECTS, _MARKABLE_CARDS = 2_000, 4_000

_drawers: dict[str, Draw] = {}
_drawn_from_anywhere: set[str] = set()
_lasting: set[str] = set()
_markers: dict[str, Mark] = {}


def drawer(kind: str, *, from_anywhere: bool = False, lasting: bool = False) -> Callable[[Draw], Draw]:
    """Registers how the cards of a kind are drawn, for `Outdated` news and for other topics.

    The newest card follows what is done in its own channel, as another may have met other foes. If they show
    the same `from_anywhere`, every copy follows. If they are `lasting`, they do so after a restart too."""

    def register(draw: Draw) -> Draw:
        _drawers[kind] = draw
        if from_anywhere:
            _drawn_from_anywhere.add(kind)
        if lasting:
            _lasting.add(kind)
        return draw

    return register


def marker(kind: str) -> Callable[[Mark], Mark]:
    """Registers how to tell that a card about this kind of thing has been overtaken."""

    def register(mark: Mark) -> Mark:
        _markers[kind] = mark
        return mark

    return register


def draw_card(key: Key, table: Table) -> Reply:
    """A card as it is now."""
    kind, number = key
    return _drawers[kind](table, number)


def card(kind: str, number: int) -> Callable[[Table], Reply]:
    """Draws a card by its kind, for a module that could import its drawer only in a circle."""
    return partial(draw_card, (kind, number))


def stub(sentence: str, buttons: Sequence[Button] = ()) -> Reply:
    """What an overtaken card shrinks to."""
    return Reply(small(sentence), [buttons], GRAVE)


def _markable(controls: Iterable[_Control]) -> _Controls:
    about = ((control, subject_of(control.id.lstrip(REPEAT_MARK))) for control in controls)
    return [(control, subject) for control, subject in about if subject and subject.kind in _markers]


def _controls_of(reply: Reply) -> Iterator[_Control]:
    for row in reply.rows:
        if isinstance(row, Menu | PlayerMenu):
            yield Menu(row.prompt, row.id, ())
        else:
            # Thousands are remembered, and a label's way of saying itself again is many times its size.
            yield from (button._replace(label=str(button.label)) for button in row)


def _controls_on(message: discord.Message) -> Iterator[_Control]:
    for each in layout.parts_of(message):
        if isinstance(each, discord.Button):
            yield Button(each.label or "", each.custom_id or "")
        elif isinstance(each, discord.SelectMenu):
            yield Menu("", each.custom_id, ())


def _stub_if_overtaken(controls: _Controls, table: Table) -> Reply | None:
    """A card that only shows an old revision keeps the buttons that hold for any, such as its Undo."""
    for _, subject in reversed(controls):  # Undo comes last, and “undone” is the first thing to say
        if sentence := _markers[subject.kind](table, subject.id, subject.revision):
            lasting = [
                each for each, about in controls if isinstance(each, Button) and about.revision is None
            ]
            return stub(sentence, () if subject.revision is None else lasting)
    return None


@dataclass(slots=True)
class _Markable:
    sent: Sent
    controls: _Controls
    shrunk_to: Reply | None = None
    reader: str | None = None  # the language of whoever it was drawn for, which a private card stays in

    def as_it_should_be(self, table: Table) -> Reply | None:
        """None if it has never been overtaken."""
        is_private = self.sent.channel_id is None
        with speaking(_voices.for_reader(table, self.reader if is_private else None)):
            shrunk = _stub_if_overtaken(self.controls, table)
            if shrunk or not self.shrunk_to:
                return shrunk
            return stub(marked("↪️") + tr("This was undone, and then redone."))


class LiveCards:
    """Where the cards are that may have to be drawn again, or marked."""

    def __init__(self) -> None:
        self._shown = LRUCache[Key, list[Sent]](_LIVE_SUBJECTS)  # the newest copy last
        self._stale_again: dict[Key, bool] = {}  # has those that are being redrawn
        self._showing = LRUCache[int, Key](_LIVE_SUBJECTS * _MOST_COPIES)  # by message
        self._markable = LRUCache[int, _Markable](_MARKABLE_CARDS)  # by message
        self._messages_about = LRUCache[_ServersKey, list[int]](_MARKABLE_CARDS)

    async def note(self, interaction: discord.Interaction, reply: Reply, message_id: int) -> None:
        """Remembers a card that has just been drawn. If it has a stub, its earlier copies shrink to that."""
        source = interaction.message
        is_private = reply.private or bool(source and source.id == message_id and source.flags.ephemeral)
        sent = Sent(message_id, interaction.token, None if is_private else interaction.channel_id)
        if message_id == progress(interaction).shrunk:
            return
        await self._forget(interaction, message_id, but_as=reply.live)
        if reply.live and not reply.private:
            self._showing[message_id] = reply.live
            await self._note_live(interaction, reply.live, reply.stub, sent, progress(interaction).shrunk)
        elif controls := _markable(_controls_of(reply)):
            self._note_markable(interaction, _Markable(sent, controls))

    async def note_posted(self, place: Place, reply: Reply, message_id: int) -> None:
        """As `note`, for a card that the bot has posted by itself."""
        if reply.live:
            self._showing[message_id] = reply.live
            await self._note_live(
                place, reply.live, reply.stub, Sent(message_id, None, place.channel_id), None
            )

    async def _recall(self, place: Place, key: Key) -> None:
        """Finds a subject's cards from before a restart, once."""
        if key[0] in _lasting and key not in self._shown:
            found = await place.client.database.read(place.guild_id, partial(cards.of_subject, key=key))
            self._shown.setdefault(
                key, [Sent(message_id, None, channel_id) for channel_id, message_id in found]
            )

    async def _store(self, place: Place, key: Key, change: Callable[[Scope], None]) -> None:
        if key[0] in _lasting:
            with suppress(Refusal):  # the card then follows only until a restart
                await place.client.database.write(place.guild_id, change)

    async def _forget(self, place: Place, message_id: int, but_as: Key | None) -> None:
        """A message that is drawn again may now show something else."""
        self._markable.pop(message_id, None)
        key = self._showing.pop(message_id, None)
        if key and key != but_as and key in self._shown:
            self._shown[key] = [each for each in self._shown[key] if each.message_id != message_id]
            await self._store(place, key, partial(cards.forget, key=key, message_id=message_id))

    def _note_markable(self, interaction: discord.Interaction, noted: _Markable) -> None:
        message_id = noted.sent.message_id
        noted.reader = _voices.readers_language(interaction)
        self._markable[message_id] = noted
        for key in {(interaction.guild_id, subject[:2]) for _, subject in noted.controls}:
            others = [each for each in self._messages_about.get(key, ()) if each != message_id]
            self._messages_about[key] = [*others, message_id][-_MOST_COPIES:]

    async def _note_live(
        self, place: Place, key: Key, shrunk: Reply | None, latest: Sent, already_shrunk: int | None
    ) -> None:
        await self._recall(place, key)
        copies = self._shown.get(key, [])
        if any(each.message_id == latest.message_id for each in copies):
            self._shown[key] = [latest if each.message_id == latest.message_id else each for each in copies]
            return
        self._shown[key] = [latest] if shrunk else [*copies, latest][-_MOST_COPIES:]
        if channel_id := latest.channel_id:
            now = int(discord.utils.utcnow().timestamp())
            await self._store(
                place, key, lambda scope: cards.note(scope, key, channel_id, latest.message_id, now)
            )
        for earlier in (each for each in copies if each.message_id != already_shrunk):
            failure = shrunk and await _edits.edit(place, earlier, shrunk)
            if isinstance(failure, Exception) and not is_out_of_reach(failure) and key in self._shown:
                self._shown[key] = [earlier, *self._shown[key]][-_MOST_COPIES:]  # for the next time

    async def mark_pressed(self, interaction: discord.Interaction, look: Look, reply: Reply) -> Reply:
        """The reply to a press, after the stub of the card that was pressed if that is overtaken."""
        source = interaction.message
        if not source or reply.replaces or reply.shrinks_source or (reply.closes and source.flags.ephemeral):
            return reply
        controls = _markable(_controls_on(source))
        shrunk: Reply | None = await look(partial(_stub_if_overtaken, controls)) if controls else None
        if not shrunk:
            return reply
        sent = Sent(source.id, interaction.token, None if source.flags.ephemeral else interaction.channel_id)
        self._note_markable(interaction, _Markable(sent, controls, shrunk))
        progress(interaction).shrunk = source.id
        return shrunk.but(replaces=True, then=reply)

    async def mark(self, interaction: discord.Interaction, key: Key, look: Look) -> None:
        """Shrinks each card about a thing that is now overtaken."""
        for message_id in self._messages_about.get((interaction.guild_id, key), []):
            if not (noted := self._markable.get(message_id)):
                continue
            shrunk = await look(noted.as_it_should_be)
            if shrunk and shrunk != noted.shrunk_to:
                failure = await _edits.edit(interaction, noted.sent, shrunk)
                if not failure:
                    noted.shrunk_to = shrunk
                elif is_out_of_reach(failure):
                    self._markable.pop(message_id, None)

    async def refresh(self, place: Place, key: Key, draw: Callable[[], Awaitable[Reply]]) -> None:
        """Draws a card again. Changes that come meanwhile share one more drawing."""
        is_in_hand = key in self._stale_again
        self._stale_again[key] = True
        if is_in_hand:
            return
        try:
            await self._recall(place, key)
            while self._stale_again[key] and self._following(place, key):
                self._stale_again[key] = False
                await self._edit_following(place, key, await draw())
                if self._stale_again[key]:
                    await asyncio.sleep(_PAUSE_IN_A_BURST)
        finally:
            del self._stale_again[key]

    def _following(self, place: Place, key: Key) -> list[Sent]:
        copies = self._shown.get(key, [])
        if key[0] in _drawn_from_anywhere:
            return copies
        return [each for each in copies if each.channel_id == place.channel_id][-1:]

    async def _edit_following(self, place: Place, key: Key, reply: Reply) -> None:
        for copy in self._following(place, key):
            failure = await _edits.edit(place, copy, reply)
            if failure and is_out_of_reach(failure):
                # The channel's older copies go with it, as they would be as far out of reach.
                copies = self._shown.get(key, [])
                self._shown[key] = [
                    each
                    for each in copies
                    if each.channel_id != copy.channel_id or each.message_id > copy.message_id
                ]
                await self._store(place, key, partial(cards.forget, key=key, message_id=copy.message_id))
