"""The recap of a game session."""

from collections.abc import Iterator, Sequence

from bot.actions.core.table import Table
from bot.actions.group import recaps, sessions
from bot.actions.group.recaps import Recap
from bot.names import listed
from bot.store.sessions import Session
from bot.ui.frame import live
from bot.ui.frame.controls import control, id_of
from bot.ui.frame.reply import DIVIDER, PAGE_ROOM, Button, Reply, pager
from bot.ui.frame.respond import Interaction, read
from bot.ui.frame.text import bold, counted, dotted, escape, lines, mention, paged, small
from bot.ui.wording.changes import CONDITIONS

_TO_A_LINE = 8


def heading(session: Session) -> str:
    """A game session's number and title."""
    return f"## Session {session.number}" + (f": {escape(session.title)}" if session.title else "")


def _length(session: Session) -> str:
    if session.ended_at is None:
        return "still open"
    hours, minutes = divmod(max(0, session.ended_at - session.started_at) // 60, 60)
    if hours >= 48:
        return counted(hours // 24, "day")
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _part(title: str, entries: Sequence[str]) -> Iterator[str]:
    """A long list goes on over several lines, between which a page can end."""
    for start in range(0, len(entries), _TO_A_LINE):
        line = ", ".join(entries[start : start + _TO_A_LINE])
        yield line if start else f"{title} {line}"


def _amounts(title: str, by_name: Sequence[tuple[str, int]]) -> Iterator[str]:
    return _part(title, [f"{escape(name)}\xa0{amount:,}" for name, amount in by_name])


def _fights(rounds: list[int]) -> str:
    if len(rounds) == 1:
        return f"one, of {counted(rounds[0], 'round')}"
    return f"{len(rounds)}, of {listed(rounds) if len(rounds) <= 5 else f'{sum(rounds):,}'} rounds"


def _lines(recap: Recap) -> Iterator[str]:
    yield from _part("**Came:**", [escape(named.name) for named in recap.attending] or ["nobody"])
    if recap.rounds:
        yield f"**Fights:** {_fights(recap.rounds)}"
    yield from _part("**Fell:**", [f"{escape(name)} ({CONDITIONS[state]})" for name, state in recap.fallen])
    unnamed = [f"{recap.foes_unnamed:,} in another channel"] if recap.foes_unnamed else []
    yield from _part("**Foes down:**", [*map(escape, recap.foes_fallen), *unnamed])
    yield from _amounts(f"**{recap.words.fate} spent:**", recap.fate_spent)
    for name, gained in recap.items_gained:
        items = [escape(item) + (f"\xa0×{count:,}" if count > 1 else "") for item, count in gained.items()]
        yield from _part(f"{bold(name)} gained", items)
    yield from _amounts(f"**{recap.words.fate} awarded:**", recap.fate_awarded)
    yield from _amounts(f"**{recap.words.expoints} awarded:**", recap.expoints_awarded)
    for place, note in enumerate(recap.notes):
        yield f"{'' if place else DIVIDER}• {escape(note.text)} — {mention(note.user_id)}"


def show(recap: Recap, page: int = 0) -> Reply:
    """A page of a recap, with buttons to the game sessions before and after it."""
    session, number = recap.session, recap.session.number
    pages = [
        each.removeprefix(DIVIDER).replace(f"\n{DIVIDER}", DIVIDER)
        for each in paged(_lines(recap), PAGE_ROOM)
    ]
    page = max(0, min(page, len(pages) - 1))
    when = small(dotted(escape(recap.campaign), f"<t:{session.started_at}:D>", _length(session)))
    buttons = [Button(f"◀ Session {number - 1}", turn_page(number - 1, 0))] if number > 1 else []
    if number < recap.latest:
        buttons.append(Button(f"Session {number + 1} ▶", turn_page(number + 1, 0)))
    if session.ended_at is None:
        buttons.append(attend_button(session, on_recap=True))
    buttons.append(correct_button(session, on_recap=True))
    rows = [pager(page, len(pages), lambda other: turn_page(number, other)), buttons]
    subject = None if session.ended_at is None else ("recap", session.id)
    return Reply(lines(heading(session), when, pages[page]), rows, live=subject)


@live.drawer("recap")
def _draw(table: Table, session_id: int) -> Reply:
    return show(recaps.show(table, sessions.roll_call(table, session_id).session.number))


@control("recap")
async def turn_page(interaction: Interaction, number: int, page: int) -> None:
    """Another page of a recap, or another game session's."""
    await read(
        interaction,
        lambda table: recaps.show(table, number),
        lambda found: show(found, page).but(replaces=True),
    )


def correct_button(session: Session, *, on_recap: bool = False) -> Button:
    """Lets a GM change who came, and the title."""
    return Button("GM: correct", id_of("session-correct", session.id, on_recap, 0))


def attend_button(session: Session, *, on_recap: bool = False) -> Button:
    """Counts whoever presses it as having come."""
    return Button("I'm here", id_of("session-here", session.id, on_recap), "primary")
