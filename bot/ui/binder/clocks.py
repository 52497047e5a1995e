"""The cards of clocks."""

from bot.actions.binder import clocks
from bot.actions.core.table import Table
from bot.actions.undo.kinds import Undone
from bot.language import tr, voice
from bot.store.binder.clocks import KIND, Clock
from bot.ui.binder.tables import describe_hiding
from bot.ui.frame import live
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import BAD, GRAVE, NEUTRAL, Button, Menu, Option, Reply
from bot.ui.frame.respond import Interaction, on_private_card, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, small
from bot.ui.undo import history


def describe_figure(clock: Clock) -> str:
    """How far a clock has come, in plain text."""
    return f"{clock.filled}/{clock.size}"


def _face(clock: Clock) -> str:
    segments = "" if voice().plain else "●" * clock.filled + "○" * (clock.size - clock.filled) + " "
    return f"{segments}**{describe_figure(clock)}**"


def show(clock: Clock) -> Reply:
    """A clock, with its buttons. The newest card of one in the open follows it."""
    is_full = clock.filled == clock.size
    buttons = [
        Button("−1", tick(clock.id, -1), disabled=not clock.filled),
        Button("+1", tick(clock.id, 1), "primary", disabled=is_full),
        *[Button(tr("Reveal"), reveal(clock.id))] * clock.hidden,
    ]
    text = lines(
        f"## {escape(clock.name)}",
        _face(clock),
        mark("⏰") + tr("The clock is full.") if is_full else None,
        small(describe_hiding(clock)),
    )
    colour = BAD if is_full else GRAVE if clock.hidden else NEUTRAL
    earlier = live.stub(tr("The clock {name} is further down.", name=bold(clock.name)))
    return Reply(
        text,
        [buttons],
        colour,
        private=bool(clock.hidden),
        live=None if clock.hidden else (KIND, clock.id),
        stub=None if clock.hidden else earlier,
    )


def show_all(found: list[Clock]) -> Reply:
    """Every clock. With a secret one among them, it is for the GM alone."""
    if not found:
        return Reply(tr("There are no clocks. A GM makes one with `/clock add`."), private=True)
    told = (
        dotted(
            bold(each.name),
            _face(each),
            tr("full") if each.filled == each.size else None,
            describe_hiding(each),
        )
        for each in found
    )
    options = [Option(each.name, str(each.id), describe_figure(each)) for each in found]
    menu = Menu(tr("Open a clock…"), open_picked(), options)
    return Reply(lines(f"## {tr('Clocks')}", *told), [menu], private=any(each.hidden for each in found))


def show_removed(clock: Clock) -> Reply:
    """A clock that is gone."""
    return Reply(
        tr("The clock {name} is removed.", name=bold(clock.name)), colour=GRAVE, private=bool(clock.hidden)
    )


@control("clock-tick")
async def tick(interaction: Interaction, clock_id: int, by: int) -> None:
    """The + and − buttons. Each is the other's undo. A clock that fills is posted anew, to be seen."""

    def in_place(clock: Clock) -> Reply:
        is_unseen = on_private_card(interaction) and not clock.hidden
        is_news = is_unseen or (clock.filled == clock.size and not clock.hidden)
        return show(clock).but(replaces=not is_news, shrinks_source=is_news, offers_undo=False)

    await write(interaction, lambda table: clocks.tick(table, clock_id, by), in_place)


@control("clock-picked")
async def open_picked(interaction: Interaction) -> None:
    """A clock from the list."""
    clock_id = int(picked_values(interaction)[0])
    await read(interaction, lambda table: clocks.find(table, clock_id), show)


@control("clock-reveal")
async def reveal(interaction: Interaction, clock_id: int) -> None:
    """Puts a secret clock in the channel."""
    await write(
        interaction, lambda table: clocks.reveal(table, clock_id), lambda clock: show(clock).but(closes=True)
    )


@live.drawer(KIND, from_anywhere=True, lasting=True)
def _draw(table: Table, clock_id: int) -> Reply:
    clock = clocks.find_open(table, clock_id)
    return show(clock) if clock else live.stub(tr("This clock is no longer here."))


@history.shows_undo_of(KIND)
def _show_undo(result: Undone, heading: str) -> Reply:
    clock: Clock = result.subject
    state = show_removed(clock).text if clock.removed else dotted(bold(clock.name), _face(clock))
    return Reply(lines(heading, state), private=bool(clock.hidden))
