"""Posts under a character's name, and the command on a message that says who wrote one.

A post never holds a result. Each of its rolls follows as the bot's own card, which typed words can't become:
they go out as plain text under another name, or else as a quotation."""

import re
from functools import reduce

import discord

from bot.actions.by_post import posts
from bot.actions.by_post.posts import Post
from bot.actions.core.characters import Who
from bot.actions.core.table import Table
from bot.language import tr
from bot.names import tidy
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.binder.links import LINK
from bot.ui.by_post import _webhooks
from bot.ui.frame import layout
from bot.ui.frame.aftermath import follow_with
from bot.ui.frame.controls import control, form_values
from bot.ui.frame.reply import GRAVE, NOTHING, Button, Form, Input, Reply
from bot.ui.frame.respond import (
    Interaction,
    aside_from_reply,
    ask,
    commit,
    look,
    note_on_lack,
    once,
    read,
    respond,
)
from bot.ui.frame.text import bold, length, lines, mention, small
from bot.ui.play import rolls

# All of Discord's markup but emphasis, spoilers and bare links, which prose needs.
_MARKUP = re.compile(r"(?P<kept><?https?://[^\s<`\[\]\\]+|\\[*_~|])|[\\`\[\]<@]|^[ \t]*[-#>]", re.MULTILINE)
_ESCAPED = re.compile(r"\\([\\`\[\]<@#>-])")
_QUOTE = "> "
_CARD = "post-card"


def _as_prose(text: str) -> str:
    marked = LINK.sub(lambda found: f"⟦{tidy(found[1])}⟧", text)
    prose = _MARKUP.sub(lambda found: found["kept"] or f"{found[0][:-1]}\\{found[0][-1]}", marked)
    if length(prose) > layout.PLAIN_LIMIT:
        raise Refusal(tr("That is too long for one post. Make it two."))
    return prose


def _as_typed(prose: str) -> str:
    return _ESCAPED.sub(r"\1", prose)


def _show_card(heading: str, portrait: str | None, prose: str, writer_id: int) -> Reply:
    quoted = "\n".join(_QUOTE + line for line in prose.split("\n"))
    buttons = [Button(tr("Edit"), edit_card(writer_id)), Button(tr("Delete"), delete_card(writer_id))]
    alt_texts = {portrait: tr("The speaker's portrait")} if portrait else {}
    return Reply(
        lines(heading, quoted), [buttons], GRAVE, portrait=portrait, alt_texts=alt_texts, offers_undo=False
    )


def _parts_of_card(message: discord.Message) -> tuple[str, str | None, str]:
    """Its heading, its portrait and its prose."""
    text, portrait = layout.read_card(message)
    heading, *quoted = text.split("\n")
    return (
        heading,
        portrait,
        "\n".join(line.removeprefix(_QUOTE.strip()).removeprefix(" ") for line in quoted),
    )


def _form(title: str, control_id: str, text: str = "") -> Form:
    hint = tr("[[1d20+5]] or [[Stealth]] is rolled.")
    return Form(title, control_id, [Input("text", tr("Text"), "" if text else hint, text, limits.POST)])


async def say(interaction: Interaction, who: Who, name: str | None, text: str | None) -> None:
    """Answers /say: with the post, or with a form if it has no text."""
    if text is not None:
        await _send(interaction, who, name, text)
        return

    def form(speaker: posts.Speaker) -> Form:
        # The name of someone with no sheet is an input, as a control's id has no room for it.
        if speaker.character:
            return _form(speaker.name, written(speaker.character.id))
        blank = _form(speaker.name, written_as())
        return blank._replace(
            inputs=[Input("name", tr("Name"), value=speaker.name, longest=limits.NAME), *blank.inputs]
        )

    await ask(interaction, lambda table: posts.find_speaker(table, who, name), form)


async def _send(interaction: Interaction, who: Who, name: str | None, text: str) -> None:
    def make(table: Table) -> tuple[Post, str]:
        post = posts.say(table, who, name, text)
        return post, _as_prose(post.text)

    async def work() -> Reply:
        post, prose = await commit(interaction, make)
        speaker = post.speaker
        message_id = await once(interaction, lambda: _post(interaction, post, prose))
        heading = tr("{name} says:", name=bold(speaker.name))
        replies = [] if message_id else [_show_card(heading, speaker.portrait, prose, interaction.user.id)]
        replies += [(await rolls.show(interaction)(each)).but(closes=False) for each in post.rolls]
        need = tr("With Manage Webhooks here, I could post this under the character's own name and portrait.")
        if note := await note_on_lack(interaction, _webhooks.PERMISSION, need):
            replies.append(note)
        return reduce(follow_with, replies) if replies else NOTHING

    await respond(interaction, work, discreet=True)


async def _post(interaction: Interaction, post: Post, prose: str) -> int | None:
    """A post whose writer can't be noted is taken down again."""
    message_id = await _webhooks.post(interaction, post.speaker.name, post.speaker.portrait, prose)
    if message_id:
        try:
            await aside_from_reply(interaction, lambda table: posts.note(table, message_id))
        except Refusal:
            await _webhooks.change(interaction, message_id, None)
            return None
    return message_id


@control("post")
async def written(interaction: Interaction, character_id: int) -> None:
    """The form of /say."""
    await _send(interaction, Who(id=character_id), None, form_values(interaction)["text"])


@control("post-as")
async def written_as(interaction: Interaction) -> None:
    """That form, for someone with no sheet."""
    typed = form_values(interaction)
    await _send(interaction, Who(), typed["name"], typed["text"])


async def show_writer(interaction: Interaction, message: discord.Message) -> None:
    """Answers the command on a message."""

    def find(table: Table) -> tuple[int | None, bool]:
        return posts.writer_of(table, message.id) or _writer_of_card(interaction, message), table.is_gm

    def show(found: tuple[int | None, bool]) -> Reply:
        writer_id, is_gm = found
        if not writer_id:
            return Reply(
                tr("That is no post from `/say`, or its writer has erased their data."), private=True
            )
        is_own, buttons = writer_id == interaction.user.id, []
        if is_own and message.content:  # a card has its own buttons
            interaction.client.drafts.keep(
                interaction, edited(message.id), {"text": _as_typed(message.content)}
            )
            buttons.append(Button(tr("Edit"), edit(message.id), "primary"))
        if (is_own or is_gm) and message.content:
            buttons.append(Button(tr("Delete"), delete(message.id), "danger"))
        return Reply(tr("{player} wrote that.", player=mention(writer_id)), [buttons], private=True)

    await read(interaction, find, show, private=True)


def _writer_of_card(interaction: Interaction, message: discord.Message) -> int | None:
    if message.author != interaction.client.user:
        return None
    ids = (each.partition(":") for each in layout.control_ids(message))
    return next((int(writer) for name, _, writer in ids if name.startswith(_CARD)), None)


def _require_may_change(table: Table, message_id: int, *, deleting: bool) -> None:
    posts.require_may_change(table, posts.writer_of(table, message_id), deleting=deleting)


@control("post-edit")
async def edit(interaction: Interaction, message_id: int) -> None:
    """Opens a post's form, which has its words for as long as a draft lasts."""
    await ask(
        interaction,
        lambda table: _require_may_change(table, message_id, deleting=False),
        lambda _: _form(tr("Edit the post"), edited(message_id)),
    )


async def _change(interaction: Interaction, message_id: int, text: str | None) -> None:
    async def work() -> Reply:
        await look(interaction, lambda table: _require_may_change(table, message_id, deleting=text is None))
        prose = None if text is None else _as_prose(limits.post(text))
        if not await once(interaction, lambda: _webhooks.change(interaction, message_id, prose)):
            raise Refusal(
                tr("I can't change that post: it is gone, or its webhook is, or I lack Manage Webhooks.")
            )
        if text is None:
            await commit(interaction, lambda table: posts.forget(table, message_id))
        done = (
            tr("The post is deleted.") if text is None else tr("The post is changed. An edit rolls nothing.")
        )
        return Reply(small(done), colour=GRAVE, replaces=True)

    await respond(interaction, work, private=True)


@control("post-edited")
async def edited(interaction: Interaction, message_id: int) -> None:
    """That form."""
    await _change(interaction, message_id, form_values(interaction)["text"])


@control("post-delete")
async def delete(interaction: Interaction, message_id: int) -> None:
    """Deletes a post."""
    await _change(interaction, message_id, None)


@control(f"{_CARD}-edit")
async def edit_card(interaction: Interaction, writer_id: int) -> None:
    """Opens the form of a post that went out as a card."""
    assert interaction.message
    text = _as_typed(_parts_of_card(interaction.message)[2])
    await ask(
        interaction,
        lambda table: posts.require_may_change(table, writer_id, deleting=False),
        lambda _: _form(tr("Edit the post"), card_edited(writer_id), text),
    )


@control(f"{_CARD}-edited")
async def card_edited(interaction: Interaction, writer_id: int) -> None:
    """That form."""
    assert interaction.message
    (heading, portrait, _), text = _parts_of_card(interaction.message), form_values(interaction)["text"]
    await read(
        interaction,
        lambda table: posts.require_may_change(table, writer_id, deleting=False),
        lambda _: _show_card(heading, portrait, _as_prose(limits.post(text)), writer_id).but(replaces=True),
    )


@control(f"{_CARD}-delete")
async def delete_card(interaction: Interaction, writer_id: int) -> None:
    """Empties a post that went out as a card."""
    await read(
        interaction,
        lambda table: posts.require_may_change(table, writer_id, deleting=True),
        lambda _: Reply(small(tr("The post is deleted.")), colour=GRAVE, replaces=True),
    )
