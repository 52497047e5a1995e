"""A character's history, a page at a time, with a menu to undo from."""

from bot.actions.core.characters import Who
from bot.actions.undo import history
from bot.actions.undo.history import HistoryPage
from bot.actions.undo.reasons import reason_of
from bot.language import say, tr, tr_plural
from bot.names import in_quotes
from bot.rules.game import Words
from bot.rules.undo.ledger import Difference, makes
from bot.store.erasing.privacy import ERASED
from bot.store.ledger import Entry
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import Menu, Option, Reply, Row, divided, pager
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import dotted, escape, length, lines, mention, plain, shorten, small, struck
from bot.ui.undo import _entries
from bot.ui.undo.history import show_undone
from bot.ui.wording.changes import describe_changes

_DETAIL_ROOM = 280
_REDO = "redo"


def _title(found: HistoryPage, entry: Entry) -> str:
    """Plain text."""
    words = found.character.game.words
    if entry.number not in found.originals:
        return _entries.name_of(entry, words)
    original, is_redo = found.originals[entry.number]
    number, what = original.number, _entries.name_of(original, words)
    if is_redo:
        return tr("Redid {number}: {what}", number=number, what=what)
    return tr("Undid {number}: {what}", number=number, what=what)


def _details(entry: Entry, change: Difference, words: Words) -> str:
    if makes(change) and (entry.undoes or entry.kind == "restore"):
        return tr("Character brought back")
    if not entry.actor_id:  # their words may still stand on the sheet, but no longer as theirs
        change = {
            path: (old, new and ERASED if path.startswith("story.") else new)
            for path, (old, new) in change.items()
        }
    details = describe_changes(change, words)
    shown = [
        line for count, line in enumerate(details, 1) if length(dotted(*details[:count])) <= _DETAIL_ROOM
    ]
    left_out = len(details) - len(shown)
    return dotted(*shown, tr_plural("{count} more", "{count} more", left_out) if left_out else None)


def _entry(found: HistoryPage, entry: Entry, change: Difference) -> str:
    title = escape(_title(found, entry))
    reason = entry.reason and in_quotes(escape(shorten(say(reason_of(entry)), 100)))
    undone = entry.undone_by and tr("undone by {number}", number=entry.undone_by)
    return lines(
        f"`{entry.number}` {struck(title) if undone else f'**{title}**'} {reason}".strip(),
        _details(entry, change, found.character.game.words),
        small(dotted(mention(entry.actor_id), f"<t:{entry.at}:R>", undone or None)),
    )


def _option(found: HistoryPage, entry: Entry, change: Difference) -> Option:
    title, note = _title(found, entry), plain(_details(entry, change, found.character.game.words))
    undo, redo = (tr("GM: undo"), tr("GM: redo")) if entry.gm_only else (tr("Undo"), tr("Redo"))
    if entry.undone_by:
        return Option(f"{redo} {entry.number}: {title}", f"{_REDO} {entry.undone_by}", note)
    return Option(f"{undo} {entry.number}: {title}", f"undo {entry.number}", note)


def show(found: HistoryPage) -> Reply:
    """A page of the history. Anyone may pick from its menu, and is then held to the rules of /undo."""
    character = found.character
    text = divided(
        "## " + tr("History of {name}", name=escape(character.name)),
        *(_entry(found, *each) for each in found.entries),
    )
    options = [
        _option(found, entry, change)
        for entry, change in found.entries
        if not entry.undoes and entry.number > found.moved_at
    ]
    rows: list[Row] = [
        Menu(tr("Undo a change…"), undo_picked(character.id, found.page), options),
        pager(
            found.page, found.pages, lambda page: turn_page(character.id, page), (tr("Newer"), tr("Older"))
        ),
    ]
    return Reply(text, rows, private=character.has_secret_numbers)


@control("history")
async def turn_page(interaction: Interaction, character_id: int, page: int) -> None:
    """Another page of /sheet history."""
    await read(
        interaction,
        lambda t: history.show(t, Who(id=character_id), page),
        lambda found: show(found).but(replaces=True),
    )


@control("history-undo")
async def undo_picked(interaction: Interaction, character_id: int, page: int) -> None:
    """Undoes or redoes the entry that was picked, and draws its page again."""
    way, number = picked_values(interaction)[0].split()
    action = history.redo if way == _REDO else history.undo_or_ask
    await write(
        interaction,
        lambda table: action(table, int(number)),
        show_undone,
        card=lambda table: show(history.show(table, Who(id=character_id), page)),
    )
