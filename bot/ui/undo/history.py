"""The ledger, and undoing."""

from collections.abc import Callable

from bot.actions.core.changes import ROLLED_DICE, USED_FATE, Edit, kills
from bot.actions.core.characters import Who
from bot.actions.core.news import Recorded
from bot.actions.undo import history
from bot.actions.undo.history import AskToUndo, HistoryPage
from bot.actions.undo.kinds import Undone
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.undo.ledger import Difference, Kind, difference
from bot.store.characters import NPC
from bot.store.erasing.privacy import ERASED
from bot.store.ledger import Entry
from bot.ui.frame.aftermath import add_button, tells_of
from bot.ui.frame.controls import cancel, control
from bot.ui.frame.reply import BAD, Button, Reply, divided, pager
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, dotted, escape, length, lines, mention, shorten, small
from bot.ui.wording.changes import announce_condition, describe_changes, describe_condition

_DETAIL_ROOM = 280
_SHEETS_FORESEEN = 10

ShowUndo = Callable[[Undone, str], Reply]
_undo_replies: dict[Kind, ShowUndo] = {}


def _entry_name(entry: Entry, words: Words) -> str:
    """What an entry is called is the bot's own text, so it can be put into a game's words."""
    return entry.what.replace("Fate", words.fate).replace("Expoints", words.expoints).replace("HP", words.hp)


def _entry(entry: Entry, change: Difference, words: Words) -> str:
    if not entry.actor_id:  # their words may still stand on the sheet, but no longer as theirs
        change = {
            path: (old, new and ERASED if path.startswith("story.") else new)
            for path, (old, new) in change.items()
        }
    details = describe_changes(change, words)
    shown = [
        line for count, line in enumerate(details, 1) if length(dotted(*details[:count])) <= _DETAIL_ROOM
    ]
    more = f"{len(details) - len(shown)} more" if len(shown) < len(details) else None
    what = f"Undo of {entry.undoes}" if entry.undoes else escape(_entry_name(entry, words))
    reason = entry.reason and f"“{escape(shorten(entry.reason, 100))}”"
    undone = entry.undone_by and f"undone by {entry.undone_by}"
    return lines(
        f"`{entry.number}` {f'~~{what}~~' if undone else f'**{what}**'} {reason}".strip(),
        dotted(*shown, more),
        small(dotted(mention(entry.actor_id), f"<t:{entry.at}:R>", undone or None)),
    )


def show(found: HistoryPage) -> Reply:
    character = found.character
    text = divided(
        f"## History of {escape(character.name)}",
        *(_entry(*each, character.game.words) for each in found.entries),
    )
    buttons = pager(found.page, found.pages, lambda page: turn_page(character.id, page), ("Newer", "Older"))
    return Reply(text, [buttons], private=character.has_secret_numbers)


def _reverted(edit: Edit, words: Words = USUAL_WORDS, *, numbers: bool, is_alone: bool = True) -> str:
    sheet = edit.after or edit.before
    if not sheet:
        return ""
    if not (edit.before and edit.after):
        return f"{bold(sheet.name)} is {'back' if edit.after else 'gone'}."
    if not numbers:
        # Only damage and healing are dealt in the open, so after anything else the foe may be unknown.
        is_hp = edit.before.hp != edit.after.hp
        return dotted(bold(sheet.name), describe_condition(sheet)) if is_hp or is_alone else ""
    details = describe_changes(difference(edit.before, edit.after), words)
    return (
        lines(announce_condition(edit.before, edit.after), dotted(bold(sheet.name), *details))
        if details
        else ""
    )


def _is_behind_the_screen(edits: list[Edit]) -> bool:
    return bool(edits) and all(edit.owner_id == NPC for edit in edits)


def undo_button(number: int) -> Button:
    """Takes back the entry with this number, for whoever could with /undo."""
    return Button("Undo", undo(number))


@tells_of(Recorded)
def _offer_undo(reply: Reply, news: list[Recorded]) -> Reply:
    entry, by_gm = news[-1]
    is_out_of_reach = entry.gm_only and not by_gm
    if not reply.offers_undo or reply.colour is None or (is_out_of_reach and reply.private):
        return reply
    button = undo_button(entry.number)
    # Under dice, players would take a plain Undo for theirs to press.
    is_for_gm = is_out_of_reach or (entry.gm_only == ROLLED_DICE and not reply.private)
    return add_button(reply, button._replace(label="GM: undo") if is_for_gm else button)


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
    reverted = [
        _reverted(edit, result.words, numbers=private or edit.owner_id != NPC, is_alone=len(edits) == 1)
        for edit in edits
    ]
    spent_on_dice = entry.gm_only == USED_FATE and not entry.amends and not result.original
    text = lines(
        heading,
        lines(*reverted) or ("It made no difference to any sheet as it is now." if edits else None),
        small("Any roll that it changed stands.") if spent_on_dice else None,
    )
    return Reply(text, private=private)


def show_undone(result: Undone | AskToUndo) -> Reply:
    """What an undo or a redo did, with the way back again; or the question before it."""
    if isinstance(result, AskToUndo):
        return _ask(result)
    entry = result.original or result.entry
    did = "↪️ Redid" if result.original else "↩️ Undid"
    heading = f"{did} entry {entry.number}: {bold(_entry_name(entry, result.words))}"
    way_back = undo_button(entry.number) if result.original else Button("Redo", redo(result.number))
    reply = _undo_replies.get(result.kind or entry.kind, show_reverted_sheets)(result, heading)
    return reply.but(rows=[*reply.rows, [way_back]], offers_undo=False)


def _consequence(edit: Edit, words: Words) -> str:
    """A question is private, and a player's has no foes in it."""
    sheet = edit.before or edit.after
    if not sheet:
        return ""
    name = bold(sheet.name)
    if not (edit.before and edit.after):
        return f"⚠️ {name} would be deleted." if edit.before else f"{name} would be back."
    if history.is_drastic(edit):
        return f"⚠️ {name} would {'die' if kills(edit) else 'be back in creation'}."
    return _reverted(edit, words, numbers=True)


def _ask(question: AskToUndo) -> Reply:
    entry, number = question.entry, question.number
    verb = "Redo" if entry.undone_by else "Undo"
    edits = sorted(question.edits, key=history.is_drastic, reverse=True)
    text = lines(
        escape(question.preamble),
        f"{verb} entry {entry.number}: {bold(_entry_name(entry, question.words))}, from <t:{entry.at}:R>?",
        *(_consequence(edit, question.words) for edit in edits[:_SHEETS_FORESEEN]),
        small(f"And {len(edits) - _SHEETS_FORESEEN} more.") if len(edits) > _SHEETS_FORESEEN else None,
    )
    yes = undo(number, True) if number == entry.number else redo(number, True)
    return Reply(text, [[Button(f"{verb} it", yes, "danger"), Button("Cancel", cancel())]], BAD, private=True)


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


@control("history")
async def turn_page(interaction: Interaction, character_id: int, page: int) -> None:
    await read(
        interaction,
        lambda t: history.show(t, Who(id=character_id), page),
        lambda found: show(found).but(replaces=True),
    )
