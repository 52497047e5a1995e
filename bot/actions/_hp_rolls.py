"""Settling damage or healing again, once Fate has changed its dice."""

from bot.actions import _replay
from bot.actions.changes import Edit
from bot.actions.characters import Character, by_id
from bot.actions.pools import amount_of
from bot.actions.table import Table
from bot.refusal import Refusal
from bot.rules.ledger import EVERY_FIELD, HP_NOW, Asked, applied
from bot.rules.replay import Step, reach
from bot.rules.rolls import HpMove, Roll
from bot.store import ledger


def _steps(table: Table, move: HpMove) -> tuple[Step, list[Step]]:
    steps = _replay.steps_since(table, move.character_id, move.entry)
    return next(step for step in steps if step.number == move.entry), steps


def require_effect(table: Table, move: HpMove) -> None:
    """Refuses if new dice could make no difference to whoever took the damage or the healing."""
    character = by_id(table, move.character_id)
    if not character:
        raise Refusal("The character that those dice fell on is gone, so they stand.")
    if ledger.moved_after(table.scope, move.entry):
        raise Refusal(f"{character.name} has been in another campaign since, so those dice stand.")
    step, steps = _steps(table, move)
    if not step.stands:
        raise Refusal("That was undone, so there is nothing to re-roll.")
    later = (each for each in steps if each.number > move.entry and each.stands)
    if any(each.asked.get(HP_NOW) in ("set", "full") or EVERY_FIELD in each.asked for each in later):
        raise Refusal(f"{character.name}'s HP has been set or rested since, so those dice no longer count.")


def _had_it_been(table: Table, move: HpMove, character: Character, amount: int) -> Edit:
    asked: Asked = {HP_NOW: amount if move.healing else -amount}
    amendment = Step(ledger.next_number(table.scope), "amount", {}, asked, amends=move.entry)
    result = _replay.replayed(table, character.id, [*_steps(table, move)[1], amendment], reach(amendment))
    return Edit(
        character.id, character.owner_id, character.sheet, applied(character.sheet, result.change), asked
    )


def felled(table: Table, move: HpMove, character: Character) -> bool:
    """Whether the character is dead, and would not be but for these dice."""
    if character.id != move.character_id or character.sheet.condition != "dead":
        return False
    spared = _had_it_been(table, move, character, 0).after
    return bool(spared and spared.condition != "dead")


def settled_again(table: Table, move: HpMove, character: Character, roll: Roll) -> Edit:
    """The target as they would be, had the dice fallen this way at the time."""
    return _had_it_been(table, move, character, amount_of(roll))
