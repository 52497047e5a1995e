"""Pushing: one more try at a check that has failed, for no Fate."""

from bot.actions.core.changes import ROLLED_DICE, EntryNote, record
from bot.actions.core.characters import Who, find_controlled, require_able
from bot.actions.core.news import Outdated
from bot.actions.core.table import Table
from bot.actions.play import rolls as roll_actions
from bot.actions.play.rolls import RollResult
from bot.actions.play.stakes import Settlement
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.play import rolls as rules
from bot.store import characters, rolls


def push(table: Table, roll_id: int, revision: int | None = None) -> RollResult:
    """Throws a failed check again, for its player or a GM. A button gives the revision it was drawn for."""
    stored = roll_actions.find_roll(table, roll_id)
    if revision not in (None, stored.revision):
        raise Refusal(tr("That roll has changed since. Use the buttons on its newest message."))
    roller = find_controlled(table, Who(id=stored.character_id or 0))
    require_able(table, roller)
    if not roll_actions.is_within_reach(table, stored):
        raise Refusal(tr("That roll is over five minutes old and no longer the latest, so it stands."))
    settlement = Settlement(table)
    roll = settlement.settle(stored, roller, rules.push(stored.roll, table.dice))
    if settlement.edits:
        record(
            table,
            EntryNote(roll_actions.LEARNT, gm_only=ROLLED_DICE, kind="amount"),
            settlement.edits.values(),
        )
    if not roll_actions.is_hidden_from_owner(stored, roller):
        characters.note_roll(table.scope, roller.id)
    revised = rolls.revise(table.scope, stored._replace(roll=roll))
    table.news += [Outdated("roll", stored.id), *([Outdated("ask", roll.ask)] if roll.ask else [])]
    roller = roller._replace(sheet=settlement.sheet_of(roller))
    return roll_actions.roll_result(table, revised, roller.game, roller)._replace(before=stored.roll)
