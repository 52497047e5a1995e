"""The cards of the journal: a page, a list of pages, and the forms for writing."""

import zlib
from collections.abc import Iterator
from typing import cast

import discord

from bot.actions.binder import journal, reading
from bot.actions.binder.journal import Address
from bot.actions.binder.reading import Matches, Opened
from bot.actions.core.pages import nearest_page
from bot.actions.core.table import Table
from bot.actions.play.lookup import Found
from bot.actions.undo.kinds import Undone
from bot.language import tr, tr_plural
from bot.names import quoted, tidy
from bot.rules import limits
from bot.rules.binder import links
from bot.store.binder.pages import KIND, Audience, Page, Titled
from bot.ui.fight import lookup
from bot.ui.frame import files, live
from bot.ui.frame.aftermath import add_button
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import GRAVE, NEUTRAL, Button, Form, Input, Menu, Option, Reply, pager
from bot.ui.frame.respond import Interaction, ask, commit, on_private_card, read, respond, write
from bot.ui.frame.text import bold, escape, length, lines, mark, mention, small
from bot.ui.undo import history

_TEXT_ROOM = 3_500  # of one card, once it is escaped
_MOST_LINKS = 15
_SEARCH_ROOM = 60  # in a control's id


def _markdown(text: str) -> str:
    """A link is its title in bold, whether or not it leads anywhere."""
    pieces = links.LINK.split(text)
    return "".join(
        bold(tidy(piece)) if at % 2 and tidy(piece) else escape(piece) for at, piece in enumerate(pieces)
    )


def _parts(text: str) -> Iterator[str]:
    """A text in as many parts as it needs cards, cut at a line or a space where there is one."""
    while length(_markdown(text)) > _TEXT_ROOM:
        end = _TEXT_ROOM
        while length(_markdown(text[:end])) > _TEXT_ROOM:
            end = end * 9 // 10
        cuts = (text.rfind(gap, end // 2, end) for gap in "\n ")
        end = next((cut for cut in cuts if cut > 0), end)
        yield text[:end]
        text = text[end:].lstrip()
    yield text


def _describe_readers(page: Page) -> str | None:
    if page.is_open:
        return None
    if page.audience == "me":
        return mark("🔒") + tr("Only you can read this.")
    if page.reader_id:
        return mark("🔒") + tr("Only {player} and the GMs can read this.", player=mention(page.reader_id))
    return mark("🔒") + tr("Only GMs can read this.")


def _label_readers(page: Titled) -> str:
    if page.is_open:
        return ""
    return tr("your own") if page.audience == "me" else tr("a whisper") if page.reader_id else tr("for GMs")


def label_page(page: Titled) -> str:
    """What sort of page it is, in a list of other things too."""
    return _label_readers(page) or tr("a page")


def _link_buttons(opened: Opened, text: str, *, private: bool) -> list[Button]:
    """A card in the channel leads only to what the channel may read."""
    linked = [
        each
        for name in links.names_in(text)
        for each in opened.links.get(name, ())
        if (private or each.is_open) and each.id != opened.page.id
    ]
    return [
        Button(
            each.title if each.is_open else f"{each.title} ({_label_readers(each)})",
            open_page(each.id),
            "primary",
        )
        for each in list(dict.fromkeys(linked))[:_MOST_LINKS]
    ]


def show_page(opened: Opened, part: int = 0, *, private: bool = False) -> Reply:
    """A page. A hidden one is always private."""
    page, private = opened.page, private or not opened.page.is_open
    parts = list(_parts(page.text))
    part = nearest_page(part, parts)
    buttons = [Button(tr("Edit"), edit(page.id))] if opened.may_edit or not private else []
    if private:
        buttons.insert(0, Button(tr("Show the table") if page.is_open else tr("Reveal"), reveal(page.id)))
    pictures = (
        {f"page.{opened.picture.extension}": opened.picture.data} if opened.picture and not part else {}
    )
    return Reply(
        lines(f"## {escape(page.title)}", small(_describe_readers(page)), _markdown(parts[part])),
        [
            _link_buttons(opened, parts[part], private=private),
            pager(part, len(parts), lambda other: turn_part(page.id, other)),
            buttons,
        ],
        NEUTRAL if page.is_open else GRAVE,
        private=private,
        files=pictures,
        alt_texts={name: tr("The picture on the page {title}", title=page.title) for name in pictures},
        live=None if private else (KIND, page.id),
    )


def show_written(opened: Opened) -> Reply:
    """A new page. If it is a whisper from a GM, the channel calls its player to it."""
    page, reply = opened.page, show_page(opened)
    if page.is_open or page.audience == "me" or not page.reader_id:
        return reply
    if page.reader_id == page.writer_id:
        return add_button(reply, Button(tr("Tell the GMs"), pass_to_gms(page.id), "primary"))
    call = Reply(
        tr("{player}, the GM has something for you.", player=mention(page.reader_id)),
        [[Button(tr("Open"), open_page(page.id), "primary")]],
        ping=page.reader_id,
    )
    return reply.but(then=call)


def show_matches(matches: Matches) -> Reply:
    """Pages to pick from."""
    if not matches.total:
        return Reply(tr("You have no pages to read yet. `/journal add` writes one."), private=True)
    heading = tr_plural("{count:,} page", "{count:,} pages", matches.total)
    typed = (
        tidy(matches.typed)[:_SEARCH_ROOM]
        .encode("utf-16-le")[: 2 * _SEARCH_ROOM]
        .decode("utf-16-le", "ignore")
    )
    return Reply(
        lines(
            f"## {heading}",
            small(tr("They have {typed} in them.", typed=escape(quoted(typed)))) if typed else None,
            *map(_listed, matches.found),
        ),
        [
            Menu(tr("Open a page…"), open_picked(), _options(matches)),
            pager(matches.part, matches.parts, lambda part: turn_list(part, typed)),
        ],
        private=True,
    )


def _listed(page: Titled) -> str:
    if page.is_open:
        return f"• {escape(page.title)}"
    with_whom = f" {mention(page.reader_id)}" if page.audience == "gms" and page.reader_id else ""
    return f"• {escape(page.title)} *({_label_readers(page)})*{with_whom}"


def _options(matches: Matches) -> list[Option]:
    return [Option(each.title, str(each.id), _label_readers(each)) for each in matches.found]


def show_found(found: Opened | Matches | Found) -> Reply:
    """Whatever /journal show or /lookup has found."""
    if isinstance(found, Found):
        return lookup.show(found)
    return show_page(found) if isinstance(found, Opened) else show_matches(found)


def show_removed(removed: Page | Matches) -> Reply:
    """A page that is gone, or the question which."""
    if isinstance(removed, Matches):
        menu = Menu(tr("Remove a page…"), remove_picked(), _options(removed)[:25])
        return Reply(tr("Several pages have that title. Which is to go?"), [menu], private=True)
    text = tr("{title} is out of the journal.", title=bold(removed.title))
    return Reply(text, colour=GRAVE, private=not removed.is_open, closes=True)


def _form(title: str, control_id: str, page: Page) -> Form:
    hint = tr("[[Title]] is a button to another page.")
    return Form(
        title,
        control_id,
        [
            Input("title", tr("Title"), value=page.title, longest=limits.NAME),
            Input("text", tr("Text"), hint, page.text, limits.PAGE_TEXT, required=False),
        ],
    )


async def add(
    interaction: Interaction,
    title: str,
    text: str | None,
    picture: discord.Attachment | None,
    address: Address,
) -> None:
    """Answers /journal add: with the page, or with a form if it has neither text nor a picture."""

    def plan(table: Table) -> Page:
        limits.page_text(text or "")
        return journal.plan(table, title, address, picture_alone=bool(picture and not text))

    async def work() -> Reply:
        kept = await files.take_picture(interaction, picture, plan) if picture else None
        return show_written(
            await commit(interaction, lambda table: journal.add(table, title, text or "", address, kept))
        )

    if text or picture:
        await respond(interaction, work, discreet=True)
    else:
        form_id = written(address.audience or "", address.player or 0)
        await ask(interaction, plan, lambda page: _form(tr("A new page"), form_id, page))


@control("page-written")
async def written(interaction: Interaction, audience: str, player: int) -> None:
    """The form for a new page."""
    typed, address = form_values(interaction), Address(cast(Audience, audience) or None, player or None)
    await write(
        interaction,
        lambda table: journal.add(table, typed["title"], typed["text"], address),
        show_written,
        discreet=True,
    )


@control("page")
async def open_page(interaction: Interaction, page_id: int) -> None:
    """A link, or a whisper's Open. It is for the presser alone, so reading does not fill the channel."""
    await _open(interaction, page_id)


@control("page-picked")
async def open_picked(interaction: Interaction) -> None:
    """A page from a list."""
    await _open(interaction, int(picked_values(interaction)[0]))


async def _open(interaction: Interaction, page_id: int) -> None:
    await read(
        interaction,
        lambda table: reading.open_page(table, page_id),
        lambda opened: show_page(opened, private=True),
        private=True,
    )


@control("page-part")
async def turn_part(interaction: Interaction, page_id: int, part: int) -> None:
    """More of a long page."""
    await read(
        interaction,
        lambda table: reading.open_page(table, page_id),
        lambda opened: show_page(opened, part, private=on_private_card(interaction)).but(replaces=True),
    )


@control("pages")
async def turn_list(interaction: Interaction, part: int, typed: str) -> None:
    """More of a long list."""
    await read(
        interaction,
        lambda table: reading.list_pages(table, typed, part),
        lambda matches: show_matches(matches).but(replaces=True),
        private=True,
    )


@control("page-edit")
async def edit(interaction: Interaction, page_id: int) -> None:
    """Opens a page's form."""
    await ask(
        interaction,
        lambda table: journal.find_editable(table, page_id),
        lambda page: _form(tr("Edit the page"), edited(page_id, _version_of(page)), page),
    )


@control("page-edited")
async def edited(interaction: Interaction, page_id: int, version: int) -> None:
    """That form, which redraws the card that it was opened from."""
    typed = form_values(interaction)

    def save(table: Table) -> tuple[Page, Opened]:
        before = journal.find_editable(table, page_id)
        return before, journal.edit(table, page_id, typed["title"], typed["text"])

    def show(result: tuple[Page, Opened]) -> Reply:
        before, opened = result
        card = show_page(opened, private=on_private_card(interaction)).but(replaces=True)
        if _version_of(before) == version:
            return card
        warning = tr("Someone changed this page while your form was open. Yours has replaced this text:")
        return card.but(then=Reply(lines(mark("⚠️") + warning, escape(before.text)), private=True))

    await write(interaction, save, show)


def _version_of(page: Page) -> int:
    return zlib.crc32(page.text.encode())


@control("page-pass")
async def pass_to_gms(interaction: Interaction, page_id: int) -> None:
    """Tells the channel that a player has written to the GMs, who would not know it otherwise."""

    def show(page: Page) -> Reply:
        text = tr("{player} passes the GMs a note.", player=mention(page.writer_id))
        return Reply(text, [[Button(tr("Open"), open_page(page.id), "primary")]])

    await read(interaction, lambda table: journal.find_editable(table, page_id), show)


@control("page-reveal")
async def reveal(interaction: Interaction, page_id: int) -> None:
    """Puts a page in the channel, and lets everyone read it from now on."""
    await write(
        interaction,
        lambda table: journal.reveal(table, page_id),
        lambda opened: show_page(opened).but(closes=True),
    )


@control("page-remove")
async def remove_picked(interaction: Interaction) -> None:
    """One of several pages with the same title."""
    page_id = int(picked_values(interaction)[0])
    await write(interaction, lambda table: journal.remove_picked(table, page_id), show_removed)


@live.drawer(KIND, from_anywhere=True, lasting=True)
def _draw(table: Table, page_id: int) -> Reply:
    opened = reading.open_for_all(table, page_id)
    return show_page(opened) if opened else live.stub(tr("This page is no longer here."))


@history.shows_undo_of(KIND)
def _show_undo(result: Undone, heading: str) -> Reply:
    page: Page = result.subject
    title = bold(page.title)
    state = tr("{title} is out of the journal.", title=title) if page.removed else title
    return Reply(lines(heading, state, small(_describe_readers(page))), private=not page.is_open)
