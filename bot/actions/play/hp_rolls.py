"""Settling damage or healing again, once Fate has changed its dice."""

from bot.actions.core.changes import Edit
from bot.actions.core.characters import Character, load_character
from bot.actions.core.table import Table
from bot.actions.play.pools import amount_of
from bot.actions.undo import replays
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.play import damage
from bot.rules.play.rolls import HpMove, Roll
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import HP_NOW, HP_PAID, Asked, apply_difference, fixes_hp, loss_path
from bot.rules.undo.replay import Step, sections_affected
from bot.store import ledger


def _steps(table: Table, character_id: int, entry: int) -> tuple[Step, list[Step]]:
    steps = replays.steps_since(table, character_id, entry)
    return next(step for step in steps if step.number == entry), steps


def require_effect(table: Table, move: HpMove) -> None:
    """Refuses if new dice could make no difference to someone who took the damage or the healing."""
    for character_id in move.targets:
        character = load_character(table, character_id)
        if not character:
            raise Refusal(tr("The character that those dice fell on is gone, so they stand."))
        if ledger.moved_after(table.scope, move.entry):
            raise Refusal(
                tr("{name} has been in another campaign since, so those dice stand.", name=character.name)
            )
        step, steps = _steps(table, character_id, move.entry)
        if not step.stands:
            raise Refusal(tr("That was undone, so there is nothing to re-roll."))
        later = (each for each in steps if each.number > move.entry and each.stands)
        if not move.pool and any(fixes_hp(each.asked) for each in later):
            raise Refusal(
                tr(
                    "{name}'s {HP} has been set or rested since, so those dice no longer count.",
                    name=character.name,
                )
            )


def replay_with_amounts(table: Table, entry: int, character: Character, asked: Asked) -> Sheet:
    """The sheet as it would be now, had an entry asked for these amounts of HP."""
    amendment = Step(ledger.next_number(table.scope), "amount", {}, asked, amends=entry)
    steps = [*_steps(table, character.id, entry)[1], amendment]
    sheet = apply_difference(
        character.sheet, replays.replay_steps(table, character.id, steps, sections_affected(amendment)).change
    )
    assert sheet
    return sheet


def is_felled_by(table: Table, entry: int, character: Character) -> bool:
    """Whether a character under an entry is dead, and would not be but for it."""
    unhurt: Asked = {HP_NOW: 0, HP_PAID: 0}
    return (
        character.sheet.condition == "dead" != replay_with_amounts(table, entry, character, unhurt).condition
    )


def settle_again(table: Table, move: HpMove, character: Character, roll: Roll) -> Edit:
    """A target as they would be, had the dice fallen this way at the time."""
    amount = amount_of(roll)
    if move.pool:
        asked = {loss_path(move.pool): amount}
    else:
        asked = {HP_NOW: amount if move.healing else -damage.taken(amount, move.takes.get(character.id, ()))}
    sheet = replay_with_amounts(table, move.entry, character, asked)
    return Edit(character.id, character.owner_id, character.sheet, sheet, asked)
