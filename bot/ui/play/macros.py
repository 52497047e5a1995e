"""Saved rolls."""

from bot.actions.core.pages import nearest_page
from bot.actions.play import macros
from bot.dice import Expression
from bot.language import retell, tr
from bot.ui.frame.controls import control
from bot.ui.frame.reply import GRAVE, PAGE_ROOM, Reply, pager
from bot.ui.frame.respond import Interaction, read
from bot.ui.frame.text import bold, dotted, escape, lines, paged, small


def show_saved(result: tuple[str, Expression, bool]) -> Reply:
    """A macro as it was understood, and how to use it."""
    name, expression, replaced = result
    macro, dice = bold(name), escape(expression.text)
    saved = (
        tr("{macro} now rolls {dice}", macro=macro, dice=dice)
        if replaced
        else tr("{macro} rolls {dice}", macro=macro, dice=dice)
    )
    text = lines(
        dotted(saved, escape(expression.comment)),
        *(small(escape(retell(hint))) for hint in expression.hints),
        small(tr("Type its name in `/roll`, alone or with more after it, such as +2 or adv.")),
    )
    return Reply(text, private=True)


def show_deleted(result: tuple[str, str]) -> Reply:
    """Repeats a deleted macro's dice, so that it can be saved again."""
    return Reply(
        tr("Deleted {macro}, which was {dice}", macro=bold(result[0]), dice=escape(result[1])),
        colour=GRAVE,
        private=True,
    )


def show(found: dict[str, str], page: int = 0) -> Reply:
    """One page of a player's macros."""
    pages = paged((f"{bold(name)} {escape(dice)}" for name, dice in found.items()), PAGE_ROOM)
    page = nearest_page(page, pages)
    text = lines("## " + tr("Your macros"), pages[page] or tr("None yet. Save one with `/macro save`."))
    return Reply(text, [pager(page, len(pages), turn_page)], private=True, replaces=True)


@control("macros")
async def turn_page(interaction: Interaction, page: int) -> None:
    """Goes to another page of the list."""
    await read(interaction, macros.saved, lambda found: show(found, page), private=True)
