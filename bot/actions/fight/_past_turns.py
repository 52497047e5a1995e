"""The turns that a fight has had, as the ledger tells them, and taking one back."""

from typing import Any

from bot.actions.core.changes import Edit, as_saved
from bot.actions.core.table import Table
from bot.actions.fight._turns import Tracker, Turn, apply_turn, line_up, places, tracker_of
from bot.actions.maps import footsteps
from bot.actions.undo import reversal
from bot.language import sentences, tr
from bot.refusal import Refusal
from bot.rules.fight.initiative import Place
from bot.rules.sheets.kit import Effect
from bot.store import initiative, ledger, rolls
from bot.store.exchanges import StoredExchange
from bot.store.initiative import Fight
from bot.store.ledger import Entry


def _turns(table: Table, entry: Entry) -> tuple[Turn, Turn] | None:
    """The turn before an entry and after it. Version 1 wrote down only a new round's refills."""
    pair: Any = next(iter(ledger.to_table(table.scope, entry.number).values()), None)
    return pair and (Turn(**pair[0]), Turn(**pair[1]))


def passes_the_turn(table: Table, entry: Entry) -> bool:
    """Whether an entry took its fight's turn from one fighter to another."""
    turns = _turns(table, entry)
    return bool(turns and (turns[0].round, turns[0].holder) != (turns[1].round, turns[1].holder))


def latest_move(table: Table, fight_id: int) -> Entry | None:
    """The latest standing entry that did so."""
    entries = reversed(ledger.entries_on(table.scope, f"turn.{fight_id}"))
    return next((each for each in entries if not each.undone_by and passes_the_turn(table, each)), None)


def age_effect(table: Table, since: StoredExchange, bearer_id: int, effect: Effect | None) -> Effect | None:
    """What would be left now of an effect that its bearer had had since an exchange."""
    seats = [place.seat for place in places(table, since.channel_id) if place.character_id == bearer_id]
    if not effect or effect.rounds is None or not seats:
        return effect
    left, rounds_begun = effect.rounds, set[int]()
    for entry in ledger.entries_on(table.scope, f"turn.{since.content.fight_id}"):
        turns = _turns(table, entry) if entry.number > since.entry and not entry.undone_by else None
        if not turns or (turns[0].round, turns[0].holder) == (turns[1].round, turns[1].holder):
            continue
        before, after = turns
        if before.holder in seats and before.is_pass and left == len(rounds_begun):
            return None
        if after.holder in seats:
            rounds_begun.add(after.round)
    return effect.but(rounds=max(0, left - len(rounds_begun)))


def find_pass_after_deletion(table: Table, deletion: Entry, deleted: list[int]) -> Entry | None:
    """The entry in which the fight moved on by itself from one of the `deleted`, if that still stands."""
    following = ledger.get(table.scope, deletion.number + 1)
    if not following or following.kind != "round" or following.undone_by:
        return None
    turns = _turns(table, following)
    if not turns or turns[0].holder not in deleted or is_over(table, following):
        return None
    is_played = _has_been_played(table, turns[1], following.number, *line_up(table, turns[1].channel_id))
    return None if is_played else following


def _has_been_played(table: Table, turn: Turn, since: int, fight: Fight, order: list[Place]) -> bool:
    changed = any(ledger.standing_after(table.scope, since, place.character_id) for place in order)
    changed = changed or bool(footsteps.made_after(table, since, turn.channel_id))
    moved = (fight.round, fight.turn) != (turn.round, turn.holder)
    return changed or moved or rolls.any_public_after(table.scope, turn.channel_id, turn.last_roll)


def is_over(table: Table, entry: Entry) -> bool:
    """Whether the fight in which `entry` passed the turn has ended."""
    turns = _turns(table, entry)
    fight = turns and initiative.in_channel(table.scope, turns[0].channel_id)
    return not (turns and fight and fight.id == turns[0].fight_id)


def require_reversible(table: Table, entry: Entry, since: int, redoing: bool) -> None:
    """Refuses to move a turn back, or on again, unless the fight is as entry `since` left it."""
    if not (turns := _turns(table, entry)):
        return
    if is_over(table, entry):
        raise Refusal(tr("That fight is over."))
    left, wanted = turns if redoing else turns[::-1]
    fight, order = line_up(table, left.channel_id)
    if (fight.round, fight.turn) != (left.round, left.holder):
        passes = [each for each in ledger.entries_on(table.scope, f"turn.{fight.id}") if not each.undone_by]
        is_later = passes and passes[-1].number > entry.number
        obstacle = reversal.describe_obstacle(passes[-1]) if is_later else None
        raise Refusal(sentences(tr("The turn has moved since."), obstacle))
    fighters = [place.character_id for place in order]
    if wanted.holder not in (None, *(place.seat for place in order)):
        raise Refusal(tr("The one whose turn it would be has left the fight."))
    if redoing and any(ledger.standing_after(table.scope, since, fighter) for fighter in fighters):
        # Its refills would count as made before those changes.
        raise Refusal(tr("Something has happened in this turn since. Press Next to end it."))
    if _has_been_played(table, left, since, fight, order):
        table.require_gm(tr("Only a GM can move a turn once something has happened in it."))


def reverse_turn(table: Table, entry: Entry, redoing: bool, saved: list[Edit]) -> Tracker | None:
    """Moves the turn back to where `entry` found it, or on to where it left it."""
    if not (turns := _turns(table, entry)):
        return None
    before, after = turns
    wanted = after if redoing else before
    apply_turn(table, wanted, after.holder, forward=redoing)
    if wanted.channel_id != table.caller.channel_id:
        return None  # its foes are not this channel's to see
    return tracker_of(table, wanted.channel_id, as_saved(table, saved))._replace(turn_passed=True)
