"""Reading the ledger, and undoing from it."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.actions.core.changes import Edit, EntryNote, kills, record
from bot.actions.core.characters import Character, Who, find_visible
from bot.actions.core.news import Outdated
from bot.actions.core.pages import page_of
from bot.actions.core.table import Table
from bot.actions.undo import replays, reversal
from bot.actions.undo.kinds import Undone, reversal_of
from bot.language import sentences, storable, tr
from bot.refusal import Refusal
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.undo.ledger import Difference
from bot.store import campaigns, characters, ledger
from bot.store.campaigns import Thing
from bot.store.characters import NPC
from bot.store.ledger import Entry

PAGE = 6
UNDO = storable("Undo")


class HistoryPage(NamedTuple):
    """Some of the entries that changed a character, newest first."""

    character: Character
    entries: list[tuple[Entry, Difference]]
    page: int
    pages: int
    # By the number of each undo: the entry at the end of its chain, and whether it made that stand again.
    originals: Mapping[int, tuple[Entry, bool]] = {}
    moved_at: int = 0  # no entry up to this one can be undone, as the character has moved since


class Reversed(NamedTuple):
    """News that an entry has been undone, or redone."""

    original: Entry
    redoing: bool
    touched: list[int]  # the ids of the characters under it


class AskToUndo(NamedTuple):
    """An undo or a redo that waits for a yes."""

    entry: Entry  # the one that would be undone or redone
    number: int  # to undo; for a redo, that of the undo
    edits: list[Edit]
    preamble: str  # for a bare /undo, why it has come to this entry
    words: Words = USUAL_WORDS


def show(table: Table, who: Who, page: int = 0) -> HistoryPage:
    """A page of a character's history."""
    character = find_visible(table, who)
    page, pages = page_of(page, ledger.count(table.scope, character.id), PAGE)
    entries = ledger.history(table.scope, character.id, PAGE, page * PAGE)
    originals = {entry.number: replays.find_original(table, entry) for entry, _ in entries if entry.undoes}
    moved_at = characters.trace(table.scope, character.id, with_sheet=False).moved_at
    return HistoryPage(character, entries, page, pages, originals, moved_at)


def find_undone(table: Table, number: int) -> Entry | None:
    """The entry with this number, if it has been undone."""
    entry = ledger.get(table.scope, number)
    return entry if entry and entry.undone_by else None


def offered(table: Table) -> list[tuple[Entry, str, int]]:
    """The entries that a GM might name."""
    recent = ledger.recent(table.scope, 100) if table.is_gm else []
    return [each for each in recent if reversal_of(table, each[0]).may_be_known()]


def undo(table: Table, number: int | None = None) -> Undone:
    """Takes back an entry, by default the caller's latest, and asks nothing."""
    result = _reverse(
        table, _find_latest(table)[0] if number is None else _find_named(table, number), ask=False
    )
    assert isinstance(result, Undone)
    return result


def undo_or_ask(table: Table, number: int | None = None) -> Undone | AskToUndo:
    """As `undo`, but an undo that may not be what was meant comes back as a question."""
    if number is not None:
        return _reverse(table, _find_named(table, number), ask=True)
    entry, passed_over = _find_latest(table)
    preamble = passed_over or tr("This is your own latest change. Anyone else's takes a GM.")
    try:
        return _reverse(table, entry, ask=True, preamble=preamble, insist=bool(passed_over))
    except Refusal as refusal:
        named = reversal.label(entry)
        lead = (
            tr("Before that came {entry}.", entry=named)
            if passed_over
            else tr("Your own latest change is {entry}.", entry=named)
        )
        raise Refusal(sentences(passed_over, lead, refusal.sentence)) from None


def redo(table: Table, number: int, *, confirmed: bool = False) -> Undone | AskToUndo:
    """Takes back the undo with this number. A player may for their own, the latest first."""
    entry = ledger.get(table.scope, number)
    is_own = entry and entry.undoes and entry.actor_id == table.caller.user_id
    if not is_own or (
        entry and not entry.undone_by and ledger.has_gone_on(table.scope, table.caller.user_id, number)
    ):
        table.require_gm(tr("Only a GM can redo that, as it is not your own latest undo."))
    return _reverse(table, _find_standing(table, number), ask=not confirmed)


def _find_latest(table: Table) -> tuple[Entry, str]:
    """The caller's latest entry that can be undone, and a sentence on anything that they have done since."""
    user_id = table.caller.user_id
    latest = ledger.latest_by(table.scope, user_id)
    command, passed_over = ledger.act_since_last_entry(table.scope, user_id), ""
    if latest and (why := reversal_of(table, latest).why_passed_over()):
        latest, passed_over = ledger.latest_by(table.scope, user_id, but_kind=latest.kind), why
    if command is not None:
        passed_over = (
            tr("Your last command, {command}, can't be undone.", command=f"/{command}")
            if command
            else tr("Your last button can't be undone.")
        )
    if not latest:
        raise Refusal(tr("You have no change left to undo. A GM can name anyone's with the entry option."))
    return latest, passed_over


def _find_named(table: Table, number: int) -> Entry:
    user_id = table.caller.user_id
    entry = ledger.get(table.scope, number)
    if not entry and campaigns.campaign_holding(table.scope, Thing("entry", number)) is not None:
        raise Refusal(
            tr(
                "Entry {number} was made in another campaign, so it can't be undone {here}. "
                "Nor can anything from before a character's move.",
                number=number,
                here=table.here,
            )
        )
    if not entry or entry.actor_id != user_id or entry.undoes:
        table.require_gm(tr("Only a GM can undo a change that is not your own."))
    elif not entry.undone_by and (later := ledger.gm_only_after(table.scope, user_id, number)):
        # Having seen the dice, a player may not take back what went before them.
        table.require_gm(
            sentences(
                tr("Only a GM can undo that now, after what you have done since."),
                reversal.why_gm_only(later),
            )
        )
    return _find_standing(table, number)


def _find_standing(table: Table, number: int) -> Entry:
    entry = ledger.get(table.scope, number)
    if not entry or ledger.is_erased(table.scope, number) or not reversal_of(table, entry).may_be_known():
        raise Refusal(
            tr("There is no entry {number} to undo. /sheet history shows each entry's number.", number=number)
        )
    original, made_it_stand = replays.find_original(table, entry)
    if entry.undone_by or made_it_stand == bool(original.undone_by):
        if made_it_stand:
            raise Refusal(tr("That has been undone already."))
        raise Refusal(tr("That has been redone already."))
    return entry


def _reverse(
    table: Table, entry: Entry, *, ask: bool, preamble: str = "", insist: bool = False
) -> Undone | AskToUndo:
    undoing = reversal_of(table, entry)
    original, redoing = undoing.original, undoing.redoing
    with reversal.explaining(original, redoing):
        undoing.require_possible()
    undoing.require_allowed()
    with reversal.explaining(original, redoing):
        edits = undoing.plan()
        _require_gm_to_revive(table, entry, edits)
        # To ask a player about a foe's death would tell them how near it is, with nobody watching.
        foreseen = [edit for edit in edits if edit.owner_id != NPC or table.is_gm]
        if ask and (insist or any(map(is_drastic, foreseen))):
            return AskToUndo(original, entry.number, foreseen, preamble, _game_words(table, foreseen))
        undoing.save()
        edits = record(table, EntryNote(UNDO, undoes=entry.number), edits)
    assert table.entry
    number = table.entry.number
    _mark_undone(table, entry, number)
    for each in undoing.linked:
        ledger.mark_undone(table.scope, each, None if redoing else number)
    table.news.append(Reversed(original, redoing, undoing.touched))
    table.news += [Outdated("entry", each) for each in {entry.number, original.number, *undoing.linked}]
    redone = original if redoing else None
    undone = Undone(
        entry, number, edits, table.is_gm, redone, words=_game_words(table, edits), kind=original.kind
    )
    return undoing.finish(undone._replace(subject=undoing.subject))


def _game_words(table: Table, edits: list[Edit]) -> Words:
    sheet = next((edit.after for edit in edits if edit.after), None)
    return table.game(sheet.game).words if sheet else USUAL_WORDS


def is_drastic(edit: Edit) -> bool:
    """Whether an edit kills, or takes away a player's character or their finished sheet."""
    if kills(edit):
        return True
    if edit.owner_id == NPC or not edit.before:
        return False
    return not edit.after or (edit.before.creation.finished and not edit.after.creation.finished)


def _require_gm_to_revive(table: Table, entry: Entry, edits: list[Edit]) -> None:
    """But a player who has just died of their own undo can redo it."""
    for edit in edits:
        revives = kills(edit._replace(before=edit.after, after=edit.before))
        if (
            revives
            and edit.id
            and (not entry.undoes or ledger.standing_after(table.scope, entry.number, edit.id))
        ):
            table.require_gm(tr("Only a GM can bring someone back from death."))


def _mark_undone(table: Table, undone: Entry, undo_number: int) -> None:
    """Undoing an undo makes its entry stand again, and so on down the chain."""
    entry: Entry | None = undone
    by: int | None = undo_number
    while entry:
        ledger.mark_undone(table.scope, entry.number, by)
        by = None if by else entry.number
        entry = ledger.get(table.scope, entry.undoes) if entry.undoes else None
