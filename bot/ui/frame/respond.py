"""The one path from an interaction to its reply."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import discord

from bot.actions.core.news import Outdated, of_type
from bot.actions.core.perform import perform
from bot.actions.core.table import Caller, NotAGm, SetAside, Table
from bot.actions.core.timers import TimerSet
from bot.language import sentences, speak, speaking, tr
from bot.refusal import Refusal
from bot.store.database import AlreadyDone
from bot.store.ledger import Entry
from bot.store.scope import Scope
from bot.ui.frame import _stamps, _voices, aftermath, errors, invite, layout, live, places
from bot.ui.frame.delivery import Delivery
from bot.ui.frame.progress import progress
from bot.ui.frame.reply import Form, Reply

if TYPE_CHECKING:
    from bot.client import Fatekeeper  # noqa: F401

log = logging.getLogger(__name__)

T = TypeVar("T")
Interaction = discord.Interaction["Fatekeeper"]
Action = Callable[[Table], T]
Show = Callable[[T], Reply | Awaitable[Reply]]
# Draws again the message whose button was pressed. None takes its buttons away.
Card = Action[Reply | None]
_DoneAside = dict[Hashable, Any]
_Work = Callable[[], Reply | Form | Awaitable[Reply | Form]]


def at_a_table(interaction: Interaction) -> bool:
    """False in DMs, and on a server where only the user has installed the bot."""
    visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is not None and not visiting


def on_private_card(interaction: Interaction) -> bool:
    """Whether what was pressed is on a card that only the presser sees."""
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def _caller(interaction: Interaction) -> Caller:
    member, guild = interaction.user, interaction.guild
    if not (at_a_table(interaction) and guild and isinstance(member, discord.Member)):
        raise Refusal(
            tr("That works only on a server that has added Fatekeeper. Here you can /roll and ask for /odds.")
        )
    # `member.roles` is empty until the server is cached, as just after a start; the ids always come along.
    role_ids = tuple(member._roles)
    roles = [role for role in map(guild.get_role, role_ids) if role]
    may_ask = interaction.type is not discord.InteractionType.autocomplete and invite.may_ask(interaction)
    if len(roles) < len(role_ids) and may_ask:
        with invite.asking(guild):
            roles = [role for role in await guild.fetch_roles() if role.id in role_ids]
    permissions = interaction.permissions
    return Caller(
        guild_id=guild.id,
        channel_id=interaction.channel_id or 0,
        user_id=member.id,
        name=member.display_name,
        at=int(interaction.created_at.timestamp()),
        role_ids=role_ids,
        role_names=tuple(role.name for role in roles),
        manages_server=permissions.manage_guild or permissions.administrator,
        above=await places.above(guild, interaction.channel, may_ask=may_ask and invite.may_ask(interaction)),
        pressed=progress(interaction).pressed,
        language=_voices.readers_language(interaction),
    )


async def _with_work_aside(
    interaction: Interaction, caller: Caller, attempt: Callable[[_DoneAside], Awaitable[T]]
) -> T:
    """Tries an action, and again after each piece of slow work that it asks for."""
    bot, done = interaction.client, _DoneAside()
    try:
        return await attempt(done)
    except SetAside as needed:
        key, work = needed.key, needed.work

    def apart() -> Any:
        return bot.database.read_apart(caller.guild_id, lambda scope: work(Table(scope, caller, bot.dice)))

    async with bot.workshop.turn(caller.guild_id):
        while True:
            done[key] = await bot.workshop.aside(apart)
            try:
                return await attempt(done)
            except SetAside as needed:
                key, work = needed.key, needed.work


def _speak(interaction: Interaction) -> None:
    so_far = progress(interaction)
    voices = so_far.voices or _voices.away_from_a_table(interaction)
    speak(voices.private if so_far.speaks_privately else voices.public)


def in_the_tables_voice(interaction: Interaction) -> AbstractContextManager[None]:
    """For something that a private reply holds for the whole table, such as a printed sheet."""
    return speaking((progress(interaction).voices or _voices.away_from_a_table(interaction)).public)


async def once(interaction: Interaction, step: Callable[[], Awaitable[T]]) -> T:
    """Takes a step of a reply's work that must not be repeated, such as an action or a download.

    A reply whose messages are in two languages is worded twice, and the second time gets the same result."""
    so_far = progress(interaction)
    if so_far.steps_taken == len(so_far.results):
        try:
            so_far.results.append(await step())
        finally:
            _speak(interaction)
    so_far.steps_taken += 1
    return cast(T, so_far.results[so_far.steps_taken - 1])


def _run_at(interaction: Interaction, table: Table, action: Action[T]) -> T:
    """Runs on a thread of the database's, and leaves word of how to speak at that table."""
    so_far = progress(interaction)
    try:
        return action(table)
    except Refusal:
        if not table.games_used:
            table.game()  # for its words
        raise
    finally:
        so_far.voices = _voices.at(table)


async def look(interaction: Interaction, action: Action[T]) -> T:
    """Runs an action that only reads."""
    return await once(interaction, lambda: _look(interaction, action))


async def _look(interaction: Interaction, action: Action[T]) -> T:
    bot, caller = interaction.client, await _caller(interaction)

    def attempt(done: _DoneAside) -> Awaitable[tuple[T, int]]:
        def work(scope: Scope) -> tuple[T, int]:
            table = Table(scope, caller, bot.dice, done)
            return _run_at(interaction, table, action), table.campaign.id

        return bot.database.read(caller.guild_id, work)

    result, progress(interaction).campaign_id = await _with_work_aside(interaction, caller, attempt)
    return result


def in_voice(action: Action[T], *, private: bool) -> Action[T]:
    """For an action that words something itself, such as a card or a list of suggestions."""

    def worded(table: Table) -> T:
        table.game()
        while True:  # once more if it comes to use another game, whose names it would have lacked
            games, voices = len(table.games_used), _voices.at(table)
            with speaking(voices.private if private else voices.public):
                result = action(table)
            if len(table.games_used) == games:
                return result

    return worded


async def _draw(interaction: Interaction, action: Action[T], *, private: bool = False) -> T:
    return await _look(interaction, in_voice(action, private=private))


async def commit(interaction: Interaction, action: Action[T]) -> T:
    """Runs an action as one transaction, at most once for this interaction."""
    return await once(interaction, lambda: _commit(interaction, action))


async def _commit(interaction: Interaction, action: Action[T]) -> T:
    bot, caller = interaction.client, await _caller(interaction)
    command = interaction.command.qualified_name if interaction.command else ""

    def attempt(done: _DoneAside) -> Awaitable[tuple[T, Table]]:
        def work(scope: Scope) -> tuple[T, Table]:
            table = Table(scope, caller, bot.dice, done)
            return _run_at(interaction, table, lambda table: perform(table, action, command)), table

        # Only the first attempt has to claim the interaction.
        return bot.database.write(caller.guild_id, work, None if done else (caller.at, interaction.id))

    result, table = await _with_work_aside(interaction, caller, attempt)
    so_far = progress(interaction)
    so_far.is_saved, so_far.campaign_id = True, table.campaign.id
    so_far.entry, so_far.news = table.entry, table.news
    return result


async def aside_from_reply(interaction: Interaction, action: Action[T]) -> T:
    """Saves something about a message that an earlier `commit` has led to. It is no act of the caller's."""
    bot, caller = interaction.client, await _caller(interaction)
    return await bot.database.write(caller.guild_id, lambda scope: action(Table(scope, caller, bot.dice)))


def recorded_entry(interaction: Interaction) -> Entry | None:
    """The ledger entry that `commit` has written for this interaction, if any."""
    return progress(interaction).entry


async def respond(
    interaction: Interaction,
    work: _Work,
    *,
    private: bool = False,
    may_defer: bool = True,
    card: Card | None = None,
    discreet: bool = False,
) -> None:
    """Answers an interaction with what `work` gives, or with why it failed.

    `discreet` is for a command that may turn out to be a secret: the channel does not see it waiting."""
    gate, drafts = interaction.client.gate, interaction.client.drafts
    delivery = Delivery(interaction, private=private or discreet, may_defer=may_defer)
    with gate.in_hand():
        try:
            admitted = False
            try:
                gate.admit(interaction.user.id)
                admitted = True
                reply = await _in_each_voice(interaction, work, private=private)
            except Refusal as refusal:
                _speak_privately(interaction)
                on_draft = drafts.note_refusal(interaction)
                reply = errors.show_refusal(refusal, _on_inviting(interaction, refusal) or on_draft)
            if admitted and isinstance(reply, Reply) and interaction.message:
                reply = await _under_pressed_card(interaction, card, reply)
            if isinstance(reply, Reply) and of_type(progress(interaction).news, TimerSet):
                reply = await _with_timers_started(interaction, reply)
            if isinstance(reply, Reply):
                reply = _stamps.stamp_controls(reply, progress(interaction).campaign_id)
            _speak_privately(interaction)  # for anything that is said in its place
            await delivery.send(reply)
            if outdated := of_type(progress(interaction).news, Outdated):
                await _refresh(interaction, set(outdated), reply)
        except AlreadyDone:
            log.debug("Interaction %s arrived twice", interaction.id)
        except Exception as error:
            _speak_privately(interaction)
            with suppress(discord.HTTPException):
                await delivery.send(errors.report_incident(error, saved=progress(interaction).is_saved))
        finally:
            delivery.cancel()


async def _with_timers_started(interaction: Interaction, reply: Reply) -> Reply:
    interaction.client.dispatcher.wake()
    _speak_privately(interaction)
    why = tr("I can't post here by myself, so there will be no reminders.")
    note = await note_on_lack(interaction, invite.to_post(interaction), why)
    return aftermath.follow_with(reply, note) if note else reply


async def note_on_lack(interaction: Interaction, wanted: discord.Permissions, why: str) -> Reply | None:
    """A private note on what to grant, the first time that a channel lacks any of these permissions."""
    # The note is worded outside `once`, as a second wording may be in another language.
    missing = await once(interaction, lambda: invite.newly_lacking(interaction, wanted))
    return invite.show_lack(interaction, missing, why) if missing else None


def _speak_privately(interaction: Interaction) -> None:
    progress(interaction).speaks_privately = True
    _speak(interaction)


async def _worded(interaction: Interaction, work: _Work, *, private: bool, for_reader: bool) -> Reply | Form:
    so_far, drafts = progress(interaction), interaction.client.drafts
    so_far.speaks_privately, so_far.steps_taken = for_reader, 0
    _speak(interaction)
    pending = work()
    reply = pending if isinstance(pending, Reply | Form) else await pending
    drafts.note_success(interaction)
    if isinstance(reply, Form):
        return drafts.fill(interaction, reply._replace(id=_stamps.stamped(reply.id, so_far.campaign_id)))
    if so_far.is_as_a_command:
        reply = reply.but(replaces=False, closes=False, shrinks_source=False)
    return layout.fit_each(aftermath.add_news(reply.but(private=True) if private else reply, so_far.news))


async def _in_each_voice(interaction: Interaction, work: _Work, *, private: bool) -> Reply | Form:
    """Who will see each message is known only once it is worded, so the work may be done a second time."""
    reply = await _worded(interaction, work, private=private, for_reader=private)
    voices = progress(interaction).voices
    if isinstance(reply, Form) or not voices or voices.public is voices.private:
        return reply
    if _voices.privacies(interaction, reply) == {private}:
        return reply
    again = await _worded(interaction, work, private=private, for_reader=not private)
    assert isinstance(again, Reply)
    return _voices.mixed(interaction, *((again, reply) if private else (reply, again)))


def _on_inviting(interaction: Interaction, refusal: Refusal) -> str:
    if isinstance(refusal, invite.NotInvited):
        return invite.advice(interaction)
    has_roles = isinstance(interaction.user, discord.Member) and interaction.user._roles
    if isinstance(refusal, NotAGm) and has_roles and not invite.is_member(interaction):
        return sentences(tr("I can't see what your roles are called."), invite.advice(interaction))
    return ""


async def _refresh(interaction: Interaction, outdated: set[live.Key], sent: Reply | Form | None) -> None:
    """Marks the cards that are overtaken, and draws again the live ones that the reply has not just drawn."""
    cards, looking = interaction.client.live_cards, partial(_draw, interaction)
    for key in outdated:
        with suppress(Refusal):
            await cards.mark(interaction, key, looking)
    while isinstance(sent, Reply):
        outdated, sent = outdated - {sent.live}, sent.then
    for key in outdated:
        with suppress(Refusal):  # what it showed is over
            await cards.refresh(interaction, key, partial(looking, partial(draw_stamped, key)))


def draw_stamped(key: live.Key, table: Table) -> Reply:
    """A live card as it is now, with its campaign on its controls."""
    return _stamps.stamp_controls(live.draw_card(key, table), table.campaign.id)


async def _under_pressed_card(interaction: Interaction, card: Card | None, reply: Reply) -> Reply:
    """Whether the press worked or not, its card comes to say what is true now."""
    private = on_private_card(interaction)
    try:
        if not card:
            cards = interaction.client.live_cards
            return await cards.mark_pressed(interaction, partial(_draw, interaction, private=private), reply)
        drawn = await _draw(interaction, card, private=private)
    except Refusal:
        return reply
    reply = reply.but(replaces=False, closes=False)
    return drawn.but(replaces=True, then=reply) if drawn else reply.but(retires=True)


async def _shown(reply: Reply | Awaitable[Reply]) -> Reply:
    return reply if isinstance(reply, Reply) else await reply


async def read(
    interaction: Interaction,
    action: Action[T],
    show: Show[T],
    *,
    private: bool = False,
    discreet: bool = False,
) -> None:
    """Answers with the result of an action that only reads."""

    async def work() -> Reply:
        return await _shown(show(await look(interaction, action)))

    await respond(interaction, work, private=private, discreet=discreet)


async def write(
    interaction: Interaction,
    action: Action[T],
    show: Show[T],
    *,
    private: bool = False,
    card: Card | None = None,
    discreet: bool = False,
) -> None:
    """Answers with the result of an action that may change something."""

    async def work() -> Reply:
        return await _shown(show(await commit(interaction, action)))

    await respond(interaction, work, private=private, card=card, discreet=discreet)


async def ask(interaction: Interaction, action: Action[T], form: Callable[[T], Form]) -> None:
    """Opens a form, which Discord allows only as the first answer."""

    async def work() -> Form:
        return form(await look(interaction, action))

    await respond(interaction, work, private=True, may_defer=False)


async def refuse(interaction: Interaction, sentence: str) -> None:
    """Answers with a refusal that takes no action to find."""

    async def work() -> Reply:
        if at_a_table(interaction):
            await look(interaction, lambda table: table.game())  # for its language
        return errors.show_refusal(Refusal(sentence))

    await respond(interaction, work, private=True)
