"""A reply as a plain value. `layout` turns it into Discord's components."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from bot.language import Voice, say, tr, voice

TEXT_LIMIT = 4_000
PAGE_ROOM = 3_000  # leaves space for a heading
OPTIONS_A_MENU = 25
DIVIDER = "\f"

NEUTRAL = 0x7B6CD9
GOOD = 0x3BA55D
BAD = 0xD9534F
FATE = 0xE8B13A
GRAVE = 0x6B6F76

_BACK_AND_MORE = (tr("Back"), tr("More"))


class Button(NamedTuple):
    """A button. Its id comes from calling a control, or from `id_of`."""

    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


class Option(NamedTuple):
    """One line of a menu. Its value is what `picked_values` gives."""

    label: str
    value: str
    note: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    """A list to pick from. Past 25 options it goes on in further menus."""

    prompt: str
    id: str
    options: Sequence[Option]
    choices: int = 1
    several: bool = False  # whether any number may be picked, in place of that


class PlayerMenu(NamedTuple):
    """Discord's own list of the server's members, to pick several from."""

    prompt: str
    id: str
    chosen: Sequence[int] = ()  # the ids of those who are picked to begin with


Row = Sequence[Button] | Menu | PlayerMenu


class Drawing(NamedTuple):
    """A picture that is yet to be drawn. Replies with equal subjects share one."""

    file_name: str
    draw: Callable[[Any], bytes]  # a pure function
    subject: Any  # which it is given, and which can be hashed
    words: str  # plain text that says the same


@dataclass(frozen=True)
class Reply:
    """One message, with its controls, its files and any that follow it."""

    text: str  # Markdown; DIVIDER draws a line
    rows: Sequence[Row] = ()
    colour: int | None = NEUTRAL  # None sends plain text with no card around it
    private: bool = False
    replaces: bool = False  # takes the place of the message whose button was pressed
    closes: bool = False  # retires the private question whose button was pressed
    portrait: str | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)  # a .png, .jpg or .webp is shown as a picture
    ping: int | None = None
    then: "Reply | None" = None
    retires: bool = False  # takes the buttons off the message whose button was pressed
    offers_undo: bool = True  # gets an Undo button, if it answers a change
    live: tuple[str, int] | None = None  # what it shows, if it is to be kept up to date; see `live`
    stub: "Reply | None" = None  # what the live cards of the same thing shrink to, once this one is out
    shrinks_source: bool = False  # the message whose button was pressed is one of those, remembered or not
    alt_texts: Mapping[str, str] = field(default_factory=dict)  # of each picture, by its file name or address
    also_pings: Sequence[int] = ()  # besides `ping`
    spoken: Voice = field(
        default_factory=voice, compare=False, repr=False
    )  # for any words that `layout` adds
    drawing: Drawing | None = None

    def but(self, **changes: Any) -> "Reply":
        """A copy with these fields changed."""
        return Reply(**(vars(self) | changes))


NOTHING = Reply("", private=True)  # for a command whose work is its own answer


class Input(NamedTuple):
    """One field of a form: text, or with `options` a list to pick from."""

    id: str
    label: str
    prompt: str = ""
    value: str = ""
    longest: int = 64
    required: bool = True
    options: Sequence[str] = ()
    labels: Sequence[str] = ()  # what each option is shown as, if not as itself


class Form(NamedTuple):
    """A dialog of up to five inputs, whose answer goes to the control with its id."""

    title: str
    id: str
    inputs: Sequence[Input]


def divided(*blocks: str | None) -> str:
    """Blocks of text with a line drawn between them. Empty ones are left out."""
    return DIVIDER.join(block for block in blocks if block)


def pager(
    page: int, pages: int, id_of: Callable[[int], str], words: tuple[str, str] = _BACK_AND_MORE
) -> list[Button]:
    """The buttons that turn pages, or none if there is only one. `id_of` gives a page's control."""
    if pages < 2:
        return []
    return [
        Button(say(words[0]), id_of(max(0, page - 1)), disabled=page == 0),
        Button(tr("{page} of {pages}", page=page + 1, pages=pages), id_of(page), disabled=True),
        Button(say(words[1]), id_of(page + 1), disabled=page + 1 >= pages),
    ]
