"""Reading the ledger, and undoing from it."""

from typing import NamedTuple

from bot.actions.core.changes import Edit, Why, kills, record
from bot.actions.core.characters import Character, Who, has_appeared, in_fight, visible
from bot.actions.core.news import HealthTurned
from bot.actions.core.pages import page_of
from bot.actions.core.table import Table
from bot.actions.fight import _past_turns, bestiary
from bot.actions.fight.initiative import Tracker
from bot.actions.group import _rules_ledger, house
from bot.actions.group.house import Rules
from bot.actions.undo import replays, reversal
from bot.refusal import Refusal
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.undo.ledger import AMOUNTS, Difference
from bot.store import campaigns, characters, exchanges, ledger
from bot.store.campaigns import Thing
from bot.store.characters import NPC
from bot.store.ledger import Entry

PAGE = 6


class HistoryPage(NamedTuple):
    character: Character
    entries: list[tuple[Entry, Difference]]
    page: int
    pages: int


class Undone(NamedTuple):
    entry: Entry
    number: int  # of the undo itself
    edits: list[Edit]
    by_gm: bool
    original: Entry | None = None  # if this was a redo: the entry that now stands again
    tracker: Tracker | None = None
    rules: Rules | None = None
    settings: Difference | None = None  # what that did to the rules
    words: Words = USUAL_WORDS


class AskToUndo(NamedTuple):
    """An undo or a redo that waits for a yes."""

    entry: Entry  # the one that would be undone or redone
    number: int  # to undo; for a redo, that of the undo
    edits: list[Edit]
    preamble: str  # for a bare /undo, why it has come to this entry
    words: Words = USUAL_WORDS


def show(table: Table, who: Who, page: int = 0) -> HistoryPage:
    character = visible(table, who)
    page, pages = page_of(page, ledger.count(table.scope, character.id), PAGE)
    return HistoryPage(character, ledger.history(table.scope, character.id, PAGE, page * PAGE), page, pages)


def offered(table: Table) -> list[tuple[Entry, str, int]]:
    """The entries that a GM might name."""
    return ledger.recent(table.scope, 100) if table.is_gm else []


def undo(table: Table, number: int | None = None) -> Undone:
    """Takes back an entry, by default the caller's latest, and asks nothing."""
    result = _reverse(table, _latest(table)[0] if number is None else _named(table, number), ask=False)
    assert isinstance(result, Undone)
    return result


def undo_or_ask(table: Table, number: int | None = None) -> Undone | AskToUndo:
    """As `undo`, but an undo that may not be what was meant comes back as a question."""
    if number is not None:
        return _reverse(table, _named(table, number), ask=True)
    entry, passed_over = _latest(table)
    preamble = passed_over or "This is your own latest change. Anyone else's takes a GM."
    try:
        return _reverse(table, entry, ask=True, preamble=preamble, insist=bool(passed_over))
    except Refusal as refusal:
        lead = f"{passed_over} Before that came" if passed_over else "Your own latest change is"
        raise Refusal(f"{lead} entry {entry.number}. {refusal}") from None


def redo(table: Table, number: int, *, confirmed: bool = False) -> Undone | AskToUndo:
    """Takes back the undo with this number. A player may for their own, the latest first."""
    entry = ledger.get(table.scope, number)
    is_own = entry and entry.undoes and entry.actor_id == table.caller.user_id
    if not is_own or (
        entry and not entry.undone_by and ledger.has_gone_on(table.scope, table.caller.user_id, number)
    ):
        table.require_gm("redo that, as it is not your own latest undo")
    return _reverse(table, _standing(table, number), ask=not confirmed)


def _latest(table: Table) -> tuple[Entry, str]:
    """The caller's latest entry that can be undone, and a sentence on anything that they have done since."""
    user_id = table.caller.user_id
    latest = ledger.latest_by(table.scope, user_id)
    command, passed_over = ledger.act_since_last_entry(table.scope, user_id), ""
    if latest and latest.kind == "turn" and _past_turns.is_over(table, latest):
        latest = ledger.latest_by(table.scope, user_id, turns=False)
        passed_over = "The turns of a fight that is over can't be undone."
    if command is not None:
        passed_over = f"Your last {f'command, /{command},' if command else 'button'} can't be undone."
    if not latest:
        raise Refusal("You have no change left to undo. A GM can name anyone's with the entry option.")
    return latest, passed_over


def _named(table: Table, number: int) -> Entry:
    user_id = table.caller.user_id
    entry = ledger.get(table.scope, number)
    if not entry and campaigns.of(table.scope, Thing("entry", number)) is not None:
        raise Refusal(
            f"Entry {number} was made in another campaign, so it can't be undone {table.here}. "
            "Nor can anything from before a character's move."
        )
    if entry and entry.actor_id == user_id and not entry.undoes:
        # Ending a turn does not put a player's earlier change out of their reach.
        latest = ledger.latest_by(table.scope, user_id, turns=entry.kind == "turn")
        if entry.undone_by or entry == latest:
            return _standing(table, number)
    table.require_gm("undo that, as it is not your own latest change")
    return _standing(table, number)


def _standing(table: Table, number: int) -> Entry:
    entry = ledger.get(table.scope, number)
    if not entry or ledger.is_erased(table.scope, number):
        raise Refusal(f"There is no entry {number} to undo. /sheet history shows each entry's number.")
    original, made_it_stand = replays.origin(table, entry)
    if entry.undone_by or made_it_stand == bool(original.undone_by):
        if made_it_stand:
            raise Refusal(f"Entry {original.number} has been undone already, by entry {original.undone_by}.")
        raise Refusal(f"Entry {original.number} has been redone already.")
    return entry


def _reverse(
    table: Table, entry: Entry, *, ask: bool, preamble: str = "", insist: bool = False
) -> Undone | AskToUndo:
    original, was_standing = replays.origin(table, entry)
    redoing = not was_standing
    # Fate that was spent on an exchange goes and comes back with it.
    linked = (
        ledger.amending(table.scope, original.number, original.undone_by)
        if original.kind == "exchange"
        else []
    )
    numbers = [original.number, *linked]
    touched = list(dict.fromkeys(each for n in numbers for each in ledger.touched_by(table.scope, n, n)))
    with reversal.explaining(original, redoing):
        _require_unmoved(table, original, numbers)
        _require_latest_twist(table, entry, original, redoing)
    _require_allowed(table, entry, original, touched)
    with reversal.explaining(original, redoing):
        rules_change = _rules_ledger.reversal(table, original, redoing) if original.kind == "rules" else None
        if original.kind in ("turn", "round"):
            _past_turns.require_reversible(table, original, entry.number, redoing)
        if rules_change:
            edits = _rules_ledger.edits(table, rules_change)
        else:
            edits = replays.edits_from(table, reversal.differences(table, original, redoing, touched, linked))
        _require_gm_to_revive(table, entry, edits)
        # To ask a player about a foe's death would tell them how near it is, with nobody watching.
        foreseen = [edit for edit in edits if edit.owner_id != NPC or table.is_gm]
        if ask and (insist or any(map(is_drastic, foreseen))):
            return AskToUndo(original, entry.number, foreseen, preamble, _words(table, foreseen))
        settings = _rules_ledger.changes_in(table, rules_change) if rules_change else None
        if rules_change:
            _rules_ledger.put_in_force(table, rules_change)
        if original.kind == "bestiary":
            bestiary.reverse(table, original, redoing)
        edits = record(table, Why("Undo", undoes=entry.number), edits)
    assert table.entry
    number = table.entry.number
    _mark(table, entry, number)
    for each in linked:
        ledger.mark_undone(table.scope, each, None if redoing else number)
    if original.kind == "exchange" or original.amends:
        exchanges.close(table.scope, original.amends or original.number)
    if original.kind in AMOUNTS and original.channel_id in (None, table.caller.channel_id):
        _tell_of_foes(table, edits)
    tracker = (
        _past_turns.reverse_turn(table, original, redoing) if original.kind in ("turn", "round") else None
    )
    if table.is_gm and not redoing and (passing := _past_turns.passed_on_by(table, original, touched)):
        _reverse(table, passing, ask=False)  # whoever was deleted in their turn gets it back
    rules = house.show(table) if rules_change else None
    return Undone(
        entry,
        number,
        edits,
        table.is_gm,
        original if redoing else None,
        tracker,
        rules,
        settings,
        _words(table, edits),
    )


def _words(table: Table, edits: list[Edit]) -> Words:
    sheet = next((edit.after for edit in edits if edit.after), None)
    return table.game(sheet.game).words if sheet else USUAL_WORDS


def is_drastic(edit: Edit) -> bool:
    """Whether an edit kills, or takes away a player's character or their finished sheet."""
    if kills(edit):
        return True
    if edit.owner_id == NPC or not edit.before:
        return False
    return not edit.after or (edit.before.creation.finished and not edit.after.creation.finished)


def _require_allowed(table: Table, entry: Entry, original: Entry, touched: list[int]) -> None:
    label = reversal.label(original)
    if original.kind == "rules":
        table.require_gm("undo a change to the table's rules")
    if original.gm_only:
        table.require_gm(f"undo {label}, as it {original.gm_only}")
    if original.kind == "turn":
        return  # it refills others' pools, and has a rule of its own
    for character_id in touched:
        if table.acted_as_gm:
            return
        character = characters.trace(table.scope, character_id, with_sheet=False)
        if character.owner_id == NPC and not _may_reach(table, character_id, redoing=entry != original):
            table.require_gm(f"undo or redo {label}, as that foe is not in this channel's fight")
        if character.rolled_after >= entry.number:
            table.require_gm(f"undo {label}, as {character.name} has rolled since")
        is_wounded_foe = character.owner_id == NPC and len(touched) == 1
        is_anothers = character.owner_id != table.caller.user_id and not is_wounded_foe
        if is_anothers and ledger.standing_after(table.scope, entry.number, character_id):
            table.require_gm(f"undo {label}, as {character.name} is not yours, and has changed since")


def _require_unmoved(table: Table, entry: Entry, numbers: list[int]) -> None:
    """A sheet follows its game file wherever it is, so a change of rules can still be undone."""
    if entry.kind == "move":
        raise Refusal("A move stands. /sheet move takes the character back.")
    if entry.kind != "rules" and any(ledger.moved_after(table.scope, number) for number in numbers):
        raise Refusal(
            "A character in it has moved to another campaign since, and what came before a move stands. "
            "A GM can use /sheet set."
        )


def _require_latest_twist(table: Table, entry: Entry, original: Entry, redoing: bool) -> None:
    """Each Fate Point on an exchange was settled on top of those before it."""
    amended = ledger.get(table.scope, original.amends) if original.amends else None
    if not amended or amended.kind != "exchange":
        return
    if redoing and entry.number + 1 != ledger.next_number(table.scope):
        raise Refusal("Fate on an attack or a spell is redone at once, or not at all.")
    latest = ledger.get(table.scope, max(ledger.amending(table.scope, amended.number, None), default=0))
    if latest and latest.number > original.number:
        raise Refusal(f"More Fate has been spent on it since. {reversal.in_the_way(latest)}")


def _may_reach(table: Table, foe_id: int, *, redoing: bool) -> bool:
    """To redo damage is to deal it."""
    return foe_id in in_fight(table) if redoing else has_appeared(table, foe_id)


def _require_gm_to_revive(table: Table, entry: Entry, edits: list[Edit]) -> None:
    """But a player who has just died of their own undo can redo it."""
    for edit in edits:
        revives = kills(edit._replace(before=edit.after, after=edit.before))
        if (
            revives
            and edit.id
            and (not entry.undoes or ledger.standing_after(table.scope, entry.number, edit.id))
        ):
            table.require_gm("bring someone back from death")


def _tell_of_foes(table: Table, edits: list[Edit]) -> None:
    """Damage and healing are dealt in the open, even to a foe outside a fight."""
    for edit in edits:
        if (
            edit.owner_id == NPC
            and edit.before
            and edit.after
            and edit.before.condition != edit.after.condition
        ):
            turned = HealthTurned(edit.before, edit.after)
            table.news += [] if turned in table.news else [turned]


def _mark(table: Table, undone: Entry, undo_number: int) -> None:
    """Undoing an undo makes its entry stand again, and so on down the chain."""
    entry: Entry | None = undone
    by: int | None = undo_number
    while entry:
        ledger.mark_undone(table.scope, entry.number, by)
        by = None if by else entry.number
        entry = ledger.get(table.scope, entry.undoes) if entry.undoes else None
