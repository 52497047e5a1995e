"""The party's stash."""

from collections.abc import Iterable, Mapping

from bot.actions.core.pages import nearest_page
from bot.actions.group import stash
from bot.actions.group.stash import Moved
from bot.actions.undo.kinds import Undone
from bot.language import number, tr, tr_plural
from bot.ui.frame.controls import control
from bot.ui.frame.reply import PAGE_ROOM, Button, Reply, pager
from bot.ui.frame.respond import Interaction, read
from bot.ui.frame.text import dotted, escape, lines, paged
from bot.ui.undo import history

_AT_A_GLANCE = 6


def _line(name: str, quantity: int) -> str:
    return escape(name) + (f"\xa0×{number(quantity)}" if quantity > 1 else "")


def describe_moves(moves: Iterable[Moved]) -> str:
    """How the stash has changed. Empty if it has not."""
    told = [f"{escape(name)} {number(before)} → **{number(after)}**" for name, before, after in moves]
    return dotted(f"**{tr('Stash')}**", *told) if told else ""


def show_moves(*moves: Moved) -> Reply:
    """What has gone into the stash, or out of it."""
    return Reply(describe_moves(moves))


def at_a_glance(held: Mapping[str, int]) -> tuple[str, list[Button]]:
    """The stash in a few lines, and a button if there is more. Nothing for an empty one."""
    told, more = [_line(*each) for each in held.items()], len(held) - _AT_A_GLANCE
    if more > 0:
        told[_AT_A_GLANCE:] = [tr_plural("{count} more", "{count} more", more)]
    text = lines(f"**{tr('Stash')}**", ", ".join(told)) if held else ""
    return text, [Button(tr("The whole stash"), turn_page(0))] if more > 0 else []


def _show_all(held: Mapping[str, int], page: int) -> Reply:
    pages = paged((_line(*each) for each in held.items()), PAGE_ROOM)
    page = nearest_page(page, pages)
    text = lines(f"## {tr('Stash')}", pages[page] or tr("The stash is empty."))
    return Reply(text, [pager(page, len(pages), turn_page)], replaces=True)


@control("stash")
async def turn_page(interaction: Interaction, page: int) -> None:
    """A page of all that is in the stash."""
    await read(interaction, stash.held, lambda held: _show_all(held, page), private=True)


@history.shows_undo_of(stash.STASH)
def _show_undo(result: Undone, heading: str) -> Reply:
    reply = history.show_reverted_sheets(result, heading)
    return reply.but(text=lines(reply.text, describe_moves(result.subject)))
