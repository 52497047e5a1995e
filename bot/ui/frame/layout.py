"""From a `Reply` or a `Form` to what discord.py sends, within Discord's limits."""

import io
import itertools
import re
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import discord
from discord import ComponentType, ui

from bot.language import speaking, tr
from bot.ui.frame.reply import (
    DIVIDER,
    OPTIONS_A_MENU,
    TEXT_LIMIT,
    Button,
    Form,
    Input,
    Menu,
    Option,
    PlayerMenu,
    Reply,
    Row,
)
from bot.ui.frame.text import length, plain, shorten, small

Component = dict[str, Any]

PLAIN_LIMIT = 2_000
_BUTTONS_A_ROW = 5
_OVERFLOW_FILE = "in-full.txt"
_LONGEST_ALT_TEXT = 1_024
_PICTURES = (".png", ".jpg", ".webp")
# Ids must differ within a message, so a repeated one gains this in front. The router drops it again.
REPEAT_MARK = "+"
_MENUS = (ComponentType.select.value, ComponentType.user_select.value)
_ATTACHMENT = re.compile(
    r"https?://(?:cdn\.discordapp\.com|media\.discordapp\.net)(/attachments/[^?#]+)", re.I
)
_menus_drawn = itertools.count(time.time_ns() // 10**6)


def fit_to_limit(reply: Reply) -> Reply:
    """A reply that is too long keeps its first lines, and carries the whole as a file."""
    limit = PLAIN_LIMIT if reply.colour is None else TEXT_LIMIT
    if length(reply.text) <= limit:
        return reply
    note = "\n" + small(tr("There is more than one message holds. All of it is in the file."))
    kept = shorten(reply.text, limit - length(note))
    whole = plain(reply.text).replace(DIVIDER, "\n\n").encode()
    text = (kept.rpartition("\n")[0] or kept) + note
    return reply.but(text=text, files={**reply.files, _OVERFLOW_FILE: whole})


def fit_each(reply: Reply) -> Reply:
    """`fit_to_limit`, for a reply and those that follow it."""
    return fit_to_limit(reply.but(then=fit_each(reply.then)) if reply.then else reply)


def message(reply: Reply, *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for sending or editing. They hold open files, so they serve only once."""
    with speaking(reply.spoken):
        reply = fit_to_limit(reply)
        arguments: dict[str, Any] = (
            {"content": reply.text} if reply.colour is None else {"view": _card(reply)}
        )
    if reply.files or editing:  # an edit that names no files would keep those that the message has
        files = [discord.File(io.BytesIO(data), name) for name, data in reply.files.items()]
        arguments["attachments" if editing else "files"] = files
    if reply.ping:
        arguments["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(each) for each in (reply.ping, *reply.also_pings)]
        )
    return arguments


class _Card(ui.LayoutView):
    """Components written out as Discord takes them, which costs less than building discord.py's objects.
    Presses are routed by id in `controls`, so the view has nothing else to do."""

    def __init__(self, container: Component) -> None:
        super().__init__(timeout=None)
        self._container = container
        self.stop()  # or discord.py would remember it

    def to_components(self) -> list[Component]:
        return [self._container]

    def has_components_v2(self) -> bool:
        return True


def _part(kind: ComponentType, **fields: Any) -> Component:
    part = {"type": kind.value, **fields}
    return _renewed(part) if kind.value in _MENUS else part


def _renewed(menu: Component) -> Component:
    """A client may remember a pick by the menu's number, so no number comes twice. Discord gives the low
    ones to the other components."""
    return menu | {"id": 100 + next(_menus_drawn) % 2**30}


class _Kept(NamedTuple):
    """A file that a message has already, as discord.py takes one. Those that a card shows are not among the
    message's `attachments`."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def _restore_links(card: discord.Container) -> list[_Kept]:
    """Discord gives a card's files and pictures back by addresses that expire, and takes a file only by its
    name. Puts them back as they were sent, and gives the files that an edit has to keep."""
    uploads = []
    for part in card.children:
        if isinstance(part, discord.FileComponent):
            uploads.append(part.media)
        elif isinstance(part, discord.MediaGalleryComponent):
            uploads += [item.media for item in part.items]
        elif isinstance(part, discord.SectionComponent) and isinstance(
            part.accessory, discord.ThumbnailComponent
        ):
            part.accessory.media.url = lasting(part.accessory.media.url)
    kept = []
    for media in uploads:
        if media.attachment_id:
            name = media.url.partition("?")[0].rpartition("/")[2]
            media.url = f"attachment://{name}"
            kept.append(_Kept(media.attachment_id, name))
    return kept


def redraw_arguments(source: discord.Message, *, retired: bool) -> dict[str, Any] | None:
    """Keyword arguments for editing a card of ours to what it was, with no menu holding a pick, or if
    `retired` with no controls at all. None if that would change nothing."""
    if not (source.components and isinstance(source.components[0], discord.Container)):
        return None
    kept = _restore_links(source.components[0])
    container: Any = source.components[0].to_dict()
    rows = [part for part in container["components"] if part["type"] == ComponentType.action_row.value]
    menus = [row for row in rows if row["components"][0]["type"] in _MENUS]
    for row in menus:
        row["components"] = [_renewed(row["components"][0])]
    if retired:
        container["components"] = [part for part in container["components"] if part not in rows]
    if not (rows if retired else menus):
        return None
    return {"view": _Card(container), "attachments": kept} if kept else {"view": _Card(container)}


def parts_of(source: discord.Message) -> Iterator[Any]:
    """Every component of a message, however deep, in the order in which they are read."""
    waiting: list[Any] = list(source.components)
    while waiting:
        yield (part := waiting.pop(0))
        waiting[:0] = [*getattr(part, "children", ()), *filter(None, [getattr(part, "accessory", None)])]


def read_card(source: discord.Message) -> tuple[str, str | None]:
    """The text and the portrait of a card of ours."""
    parts = list(parts_of(source))
    text = DIVIDER.join(part.content for part in parts if isinstance(part, discord.TextDisplay))
    return text, next(
        (part.media.url for part in parts if isinstance(part, discord.ThumbnailComponent)), None
    )


def control_ids(source: discord.Message) -> list[str]:
    """Those of a message's buttons."""
    return [part.custom_id or "" for part in parts_of(source) if isinstance(part, discord.Button)]


def lasting(address: str) -> str:
    """A link to a picture in Discord has a signature that soon expires. Discord signs a bare one anew."""
    attachment = _ATTACHMENT.match(address)
    return f"https://cdn.discordapp.com{attachment[1]}" if attachment else address


def _alt_text(reply: Reply, picture: str) -> Component:
    text = reply.alt_texts.get(picture)
    return {"description": shorten(text, _LONGEST_ALT_TEXT)} if text else {}


def _card(reply: Reply) -> _Card:
    first, *others = (_part(ComponentType.text_display, content=block) for block in reply.text.split(DIVIDER))
    if reply.portrait:
        portrait = _part(
            ComponentType.thumbnail,
            media={"url": lasting(reply.portrait)},
            **_alt_text(reply, reply.portrait),
        )
        first = _part(ComponentType.section, components=[first], accessory=portrait)
    parts = [first]
    for block in others:
        parts += [_part(ComponentType.separator), block]
    for name in reply.files:
        link = {"url": f"attachment://{name}"}
        if name.endswith(_PICTURES):
            parts.append(
                _part(ComponentType.media_gallery, items=[{"media": link, **_alt_text(reply, name)}])
            )
        else:
            parts.append(_part(ComponentType.file, file=link))
    used: set[str] = set()
    parts += [
        _part(ComponentType.action_row, components=each) for row in reply.rows for each in _rows(row, used)
    ]
    return _Card(_part(ComponentType.container, components=parts, accent_color=reply.colour))


def _unique(custom_id: str, used: set[str]) -> str:
    while custom_id in used:
        custom_id = REPEAT_MARK + custom_id
    used.add(custom_id)
    return custom_id


def _rows(row: Row, used: set[str]) -> Iterator[list[Component]]:
    """Too many options or buttons for one row go on to further rows."""
    if isinstance(row, PlayerMenu):
        chosen = [{"id": str(user_id), "type": "user"} for user_id in row.chosen]
        yield [
            _part(
                ComponentType.user_select,
                custom_id=row.id,
                placeholder=row.prompt,
                max_values=OPTIONS_A_MENU,
                **({"default_values": chosen} if chosen else {}),  # none would be fewer than its minimum
            )
        ]
    elif isinstance(row, Menu):
        for start in range(0, len(row.options), OPTIONS_A_MENU):
            options = [_option(option) for option in row.options[start : start + OPTIONS_A_MENU]]
            prompt = shorten(
                tr("More, from {first}", first=options[0]["label"]) if start else row.prompt, 150
            )
            counts = {"min_values": row.choices, "max_values": len(options) if row.several else row.choices}
            yield [
                _part(
                    ComponentType.select,
                    custom_id=_unique(row.id, used),
                    placeholder=prompt,
                    options=options,
                    **counts,
                )
            ]
    else:
        for start in range(0, len(row), _BUTTONS_A_ROW):
            yield [_button(button, used) for button in row[start : start + _BUTTONS_A_ROW]]


def _option(option: Option) -> Component:
    shown: Component = {"label": shorten(option.label, 100), "value": option.value}
    if option.note:
        shown["description"] = shorten(option.note, 100)
    if option.chosen:
        shown["default"] = True
    return shown


def _button(button: Button, used: set[str]) -> Component:
    label, style = shorten(button.label, 80), discord.ButtonStyle[button.style].value
    return _part(
        ComponentType.button,
        label=label,
        style=style,
        custom_id=_unique(button.id, used),
        disabled=button.disabled,
    )


def modal(form: Form) -> ui.Modal:
    """A form as discord.py sends it."""
    built = ui.Modal(title=shorten(form.title, 45), custom_id=form.id)
    for field in form.inputs:
        built.add_item(ui.Label(text=shorten(field.label, 45), component=_input(field)))
    built.stop()  # as with views; this way a form left open outlives a restart
    return built


def _input(field: Input) -> ui.Item[Any]:
    if field.options:
        options = [
            discord.SelectOption(label=shorten(label, 100), value=value, default=value == field.value)
            for value, label in zip(field.options, field.labels or field.options, strict=True)
        ]
        return ui.Select(custom_id=field.id, options=options, required=field.required)
    return ui.TextInput(
        custom_id=field.id,
        style=discord.TextStyle.paragraph if field.longest > 200 else discord.TextStyle.short,
        placeholder=shorten(field.prompt, 100) or None,
        default=field.value or None,
        max_length=field.longest,
        required=field.required,
    )
