"""Undo and Redo: their buttons, their questions and their replies."""

from collections.abc import Callable
from functools import partial

from bot.actions.core.changes import ROLLED_DICE, Edit, kills
from bot.actions.core.news import Recorded
from bot.actions.core.table import Table
from bot.actions.undo import history
from bot.actions.undo.history import AskToUndo
from bot.actions.undo.kinds import Undone
from bot.language import say, tr, tr_plural
from bot.rules.game import Words
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import Kind, difference
from bot.store.characters import NPC
from bot.ui.frame import live
from bot.ui.frame.aftermath import add_button, tells_of
from bot.ui.frame.controls import cancel, control
from bot.ui.frame.reply import BAD, Button, Reply
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, small
from bot.ui.undo import _entries
from bot.ui.wording.changes import announce_condition, describe_changes, describe_condition

_SHEETS_FORESEEN = 10

ShowUndo = Callable[[Undone, str], Reply]
_undo_replies: dict[Kind, ShowUndo] = {}


def _reverted(
    edit: Edit, words: Words, *, numbers: bool, is_alone: bool = True, in_exchange: bool = False
) -> str:
    sheet = edit.after or edit.before
    if not sheet:
        return ""
    if not (edit.before and edit.after):
        name = bold(sheet.name)
        return tr("{name} is back.", name=name) if edit.after else tr("{name} is gone.", name=name)
    if not numbers:
        # Only damage, healing and spells are dealt in the open. After anything else the foe may be unknown.
        effects = _foes_effects(edit.before, edit.after) if in_exchange else []
        seen = dotted(_foes_hp(edit.before, edit.after, words), *effects)
        return dotted(bold(sheet.name), seen, describe_condition(sheet)) if seen or is_alone else ""
    details = describe_changes(difference(edit.before, edit.after), words)
    return (
        lines(announce_condition(edit.before, edit.after), dotted(bold(sheet.name), *details))
        if details
        else ""
    )


def _foes_hp(before: Sheet, after: Sheet, words: Words) -> str | None:
    """Which way they went. How far could tell how many the foe has."""
    was, now = (sheet.hp.current + (sheet.hp.temp or 0) for sheet in (before, after))
    if now == was:
        return None
    return tr("gets {HP} back", words=words) if now > was else tr("loses {HP}", words=words)


def _foes_effects(before: Sheet, after: Sheet) -> list[str]:
    lost: list[str] = [
        tr("loses {effect}", effect=bold(name))
        for name, each in before.effects.items()
        if name not in after.effects and not each.hidden
    ]
    return lost + [
        tr("has {effect} again", effect=bold(name))
        for name, each in after.effects.items()
        if name not in before.effects and not each.hidden
    ]


def _is_behind_the_screen(edits: list[Edit]) -> bool:
    return bool(edits) and all(edit.owner_id == NPC for edit in edits)


def undo_button(number: int) -> Button:
    """Takes back the entry with this number, for whoever could with /undo."""
    return Button(tr("Undo"), undo(number))


@tells_of(Recorded)
def _offer_undo(reply: Reply, news: list[Recorded]) -> Reply:
    entry, by_gm = news[-1].entry, news[-1].by_gm
    is_out_of_reach = entry.gm_only and not by_gm
    if not reply.offers_undo or reply.colour is None or (is_out_of_reach and reply.private):
        return reply
    button = undo_button(entry.number)
    # Under dice, players would take a plain Undo for theirs to press.
    is_for_gm = is_out_of_reach or (entry.gm_only == ROLLED_DICE and not reply.private)
    return add_button(reply, button._replace(label=tr("GM: undo")) if is_for_gm else button)


@live.marker("entry")
def _mark_if_undone(table: Table, number: int, _revision: int | None) -> str | None:
    entry = history.find_undone(table, number)
    if not entry or _entries.leaves_its_roll(entry):
        return None
    if entry.undoes:
        return mark("↪️") + tr("This undo was taken back.")
    return mark("↩️") + tr(
        "This was undone: {what}.", what=escape(_entries.name_of(entry, table.game().words))
    )


def shows_undo_of(*kinds: Kind) -> Callable[[ShowUndo], ShowUndo]:
    """Registers the reply to undoing these kinds of entry, which is given the result and its heading."""

    def register(show_undo: ShowUndo) -> ShowUndo:
        _undo_replies.update(dict.fromkeys(kinds, show_undo))
        return show_undo

    return register


def show_reverted_sheets(result: Undone, heading: str) -> Reply:
    """The usual reply to an undo: what it did to each sheet."""
    entry, edits = result.original or result.entry, result.edits
    private = result.by_gm and _is_behind_the_screen(edits)  # a GM's dealings with foes alone
    describe = partial(_reverted, is_alone=len(edits) == 1, in_exchange=entry.kind == "exchange")
    reverted = [describe(edit, result.words, numbers=private or edit.owner_id != NPC) for edit in edits]
    spent_on_dice = _entries.leaves_its_roll(entry) and not result.original
    text = lines(
        heading,
        lines(*reverted) or (tr("It made no difference to any sheet as it is now.") if edits else None),
        small(tr("Any roll that it changed stands.")) if spent_on_dice else None,
    )
    return Reply(text, private=private)


def show_undone(result: Undone | AskToUndo) -> Reply:
    """What an undo or a redo did, with the way back again; or the question before it."""
    if isinstance(result, AskToUndo):
        return _ask(result)
    entry = result.original or result.entry
    what = bold(_entries.name_of(entry, result.words))
    if result.original:
        heading = mark("↪️") + tr("Redid: {what}", what=what)
    else:
        heading = mark("↩️") + tr("Undid: {what}", what=what)
    way_back = undo_button(entry.number) if result.original else Button(tr("Redo"), redo(result.number))
    reply = _undo_replies.get(result.kind or entry.kind, show_reverted_sheets)(result, heading)
    return reply.but(rows=[*reply.rows, [way_back]], offers_undo=False)


def _consequence(edit: Edit, words: Words) -> str:
    """A question is private, and a player's has no foes in it."""
    sheet = edit.before or edit.after
    if not sheet:
        return ""
    name = bold(sheet.name)
    if not edit.before:
        return tr("{name} would be back.", name=name)
    if not edit.after:
        return mark("⚠️") + tr("{name} would be deleted.", name=name)
    if kills(edit):
        return mark("⚠️") + tr("{name} would die.", name=name)
    if history.is_drastic(edit):
        return mark("⚠️") + tr("{name} would be back in creation.", name=name)
    return _reverted(edit, words, numbers=True)


def _ask(question: AskToUndo) -> Reply:
    entry, number = question.entry, question.number
    what, when = bold(_entries.name_of(entry, question.words)), f"<t:{entry.at}:R>"
    if entry.undone_by:
        asking, do_it = (
            tr("Redo {what}, from {when}?", what=what, when=when),
            tr("Redo it"),
        )
    else:
        asking, do_it = (
            tr("Undo {what}, from {when}?", what=what, when=when),
            tr("Undo it"),
        )
    edits = sorted(question.edits, key=history.is_drastic, reverse=True)
    text = lines(
        escape(say(question.preamble)),
        asking,
        *(_consequence(edit, question.words) for edit in edits[:_SHEETS_FORESEEN]),
        small(tr_plural("And {count} more.", "And {count} more.", len(edits) - _SHEETS_FORESEEN))
        if len(edits) > _SHEETS_FORESEEN
        else None,
    )
    yes = undo(number, True) if number == entry.number else redo(number, True)
    return Reply(text, [[Button(do_it, yes, "danger"), Button(tr("Cancel"), cancel())]], BAD, private=True)


@control("undo")
async def undo(interaction: Interaction, entry_number: int, sure: bool = False) -> None:
    """The Undo button; with `sure`, the yes to its question."""
    action = history.undo if sure else history.undo_or_ask
    await write(
        interaction,
        lambda table: action(table, entry_number),
        lambda done: show_undone(done).but(closes=sure),
    )


@control("redo")
async def redo(interaction: Interaction, entry_number: int, sure: bool = False) -> None:
    """The Redo button under the undo with this number."""
    await write(
        interaction,
        lambda t: history.redo(t, entry_number, confirmed=sure),
        lambda done: show_undone(done).but(closes=sure),
    )
