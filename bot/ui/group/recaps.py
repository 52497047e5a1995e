"""The recap of a game session."""

from collections.abc import Iterator, Mapping, Sequence

from bot.actions.core.pages import nearest_page
from bot.actions.core.table import Table
from bot.actions.group import recaps, sessions
from bot.actions.group.recaps import Recap
from bot.language import number as in_figures
from bot.language import say, tr, tr_context, tr_plural
from bot.names import listed
from bot.store.sessions import Session
from bot.ui.frame import live
from bot.ui.frame.controls import control, id_of
from bot.ui.frame.reply import DIVIDER, PAGE_ROOM, Button, Reply, pager
from bot.ui.frame.respond import Interaction, read
from bot.ui.frame.text import bold, dotted, escape, lines, mark, mention, paged, small

_TO_A_LINE = 8
_MOST_FIGHTS_LISTED = 5
_FALLS = {"unconscious": ("💤", tr("unconscious")), "dead": ("💀", tr("dead"))}


def heading(session: Session) -> str:
    """A game session's number and title."""
    title = f": {escape(session.title)}" if session.title else ""
    return f"## {_name(session.number)}{title}"


def _name(number: int) -> str:
    return tr("Session {number}", number=number)


def _length(session: Session) -> str:
    if session.ended_at is None:
        return tr_context("a session", "still open")
    hours, minutes = divmod(max(0, session.ended_at - session.started_at) // 60, 60)
    if hours >= 48:
        return tr_plural("{count:,} day", "{count:,} days", hours // 24)
    if hours:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return tr("{minutes} min", minutes=minutes)


def _in_lines(entries: Sequence[str]) -> list[str]:
    """A long list goes on over several lines, between which a page can end."""
    return [", ".join(entries[start : start + _TO_A_LINE]) for start in range(0, len(entries), _TO_A_LINE)]


def _part(title: str, entries: Sequence[str]) -> Iterator[str]:
    for place, line in enumerate(_in_lines(entries)):
        yield line if place else f"{bold(title)} {line}"


def _amounts(title: str, by_name: Sequence[tuple[str, int]]) -> Iterator[str]:
    return _part(title, [f"{escape(name)}\xa0{in_figures(amount)}" for name, amount in by_name])


def _fights(rounds: list[int]) -> str:
    if len(rounds) == 1:
        return tr_plural(
            "**Fights:** one, of {count:,} round", "**Fights:** one, of {count:,} rounds", rounds[0]
        )
    if len(rounds) <= _MOST_FIGHTS_LISTED:
        # Translators: {rounds} is a list, such as “3 and 5”.
        return tr("**Fights:** {fights}, of {rounds} rounds", fights=len(rounds), rounds=listed(rounds))
    return tr("**Fights:** {fights}, of {rounds:,} rounds in all", fights=len(rounds), rounds=sum(rounds))


def _fall(name: str, condition: str) -> str:
    emoji, word = _FALLS[condition]
    return f"{escape(name)} ({mark(emoji)}{say(word)})"


def _gains(name: str, gained: Mapping[str, int]) -> Iterator[str]:
    items = [
        escape(item) + (f"\xa0×{in_figures(count)}" if count > 1 else "") for item, count in gained.items()
    ]
    for place, line in enumerate(_in_lines(items)):
        yield line if place else tr("{name} gained {items}", name=bold(name), items=line)


def _lines(recap: Recap) -> Iterator[str]:
    words, foes = recap.words, list(map(escape, recap.foes_fallen))
    if recap.foes_unnamed:
        # Translators: so many foes fell there.
        foes.append(tr("{foes:,} in another channel", foes=recap.foes_unnamed))
    yield from _part(tr("Came:"), [escape(named.name) for named in recap.attending] or [tr("nobody")])
    if recap.rounds:
        yield _fights(recap.rounds)
    yield from _part(tr("Fell:"), [_fall(*each) for each in recap.fallen])
    yield from _part(tr("Foes down:"), foes)
    yield from _amounts(tr("{Fate} spent:", words=words), recap.fate_spent)
    for name, gained in recap.items_gained:
        yield from _gains(name, gained)
    yield from _amounts(tr("{Fate} awarded:", words=words), recap.fate_awarded)
    yield from _amounts(tr("{Expoints} awarded:", words=words), recap.expoints_awarded)
    for title, names in recap.lists:
        yield from _part(say(title), list(map(escape, names)))
    for place, note in enumerate(recap.notes):
        yield f"{'' if place else DIVIDER}• {escape(note.text)} — {mention(note.user_id)}"


def show(recap: Recap, page: int = 0) -> Reply:
    """A page of a recap, with buttons to the game sessions before and after it."""
    session, number = recap.session, recap.session.number
    pages = [
        each.removeprefix(DIVIDER).replace(f"\n{DIVIDER}", DIVIDER)
        for each in paged(_lines(recap), PAGE_ROOM)
    ]
    page = nearest_page(page, pages)
    when = small(dotted(escape(recap.campaign), f"<t:{session.started_at}:D>", _length(session)))
    buttons = [Button(mark("◀") + _name(number - 1), turn_page(number - 1, 0))] if number > 1 else []
    if number < recap.latest:
        buttons.append(Button(f"{_name(number + 1)} {mark('▶')}".strip(), turn_page(number + 1, 0)))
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
    return Button(tr("GM: correct"), id_of("session-correct", session.id, on_recap, 0))


def attend_button(session: Session, *, on_recap: bool = False) -> Button:
    """Counts whoever presses it as having come."""
    return Button(tr("I'm here"), id_of("session-here", session.id, on_recap), "primary")
