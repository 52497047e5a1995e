"""Damage, healing, the other pools and rest."""

from typing import NamedTuple

from bot import dice
from bot.actions import macros
from bot.actions import rolls as roll_actions
from bot.actions.changes import ROLLED_DICE, Change, Why, change, note_attendance, save
from bot.actions.characters import (
    Character,
    Who,
    active,
    controlled,
    find,
    in_fight,
    may_see_numbers,
    names_to_roll,
    require_able,
    require_control,
    require_seat,
)
from bot.actions.rolls import Made
from bot.actions.table import Table
from bot.names import exact
from bot.refusal import Refusal
from bot.rules import limits, pools, typed
from bot.rules.ledger import HP_MAXIMUM, HP_NOW, Asked
from bot.rules.rolls import HpMove, Roll, free_roll
from bot.store import rolls


class HpChange(NamedTuple):
    change: Change
    outcome: dice.Outcome
    healing: bool
    seen_by_gm: bool


class RolledHpChange(HpChange):
    """One whose amount was dice, which Fate can re-roll."""

    made: Made


def _amount(table: Table, text: str, own: Character | None) -> Roll:
    """A number or dice. Names in it are those of the caller's character, as in any roll."""
    if exact(text, ["full", "all", "max"]):
        raise Refusal(
            "Give a number or dice. Healing stops at the maximum, so any large number heals in full."
        )
    if text.replace(",", "").strip().isdigit():
        text = str(typed.number(text, "amount"))
    planned = free_roll(macros.expand(table, text), names_to_roll(table, own))
    expression = planned.expression
    if expression.repeats > 1 or expression.target:
        raise Refusal("An amount is one total, such as 7 or 2d6+1. Leave out repeats and comparisons.")
    thrown = planned.thrown(table.dice)
    if expression.text.startswith("-") or (thrown.totals[0] < 0 and not expression.terms):
        raise Refusal("An amount is never negative. To raise HP use /hp heal, and to lower it /hp damage.")
    return thrown


def amount_of(roll: Roll) -> int:
    """The HP that a roll gives or takes: 1d4-3 can come to nothing."""
    return limits.amount(max(0, roll.totals[0]), least=0)


def _hp(
    table: Table, who: Who, character: Character, text: str, reason: str | None, *, healing: bool
) -> HpChange:
    own = character if who == Who() else active(table)
    roll = _amount(table, text, own)
    amount, expression = amount_of(roll), roll.outcome.expression
    why = Why(
        "Healing" if healing else "Damage",
        reason or expression.comment[: limits.REASON],
        ROLLED_DICE if expression.terms else None,
        kind="amount",
        asked={HP_NOW: amount if healing else -amount},
    )
    changed = save(table, why, character, (pools.heal if healing else pools.damage)(character.sheet, amount))
    outcome = dice.Outcome(expression, [amount], roll.outcome.throws)
    seen_by_gm = character.has_secret_numbers and may_see_numbers(table, character)
    if not roll.faces:
        return HpChange(changed, outcome, healing, seen_by_gm)
    result = RolledHpChange(changed, outcome, healing, seen_by_gm)
    result.made = _kept(table, roll, changed, own, healing)
    return result


def _kept(table: Table, roll: Roll, changed: Change, own: Character | None, healing: bool) -> Made:
    """The dice are those of the player's character that they fall on; on a foe, they are the attacker's."""
    assert table.entry
    target = changed.character
    roller = own if target.is_npc else target
    roll = roll.but(hp=HpMove(character_id=target.id, entry=table.entry.number, healing=healing))
    record = rolls.insert(table.scope, roll_actions.unsaved(table, roller, roll))
    if own and not table.acted_as_gm:
        note_attendance(table, own.id, own.owner_id)
    dying = roller is target and changed.before.condition != "dead"
    return roll_actions.made(table, record, (roller or target).game, roller, dying=dying)


def damage(table: Table, who: Who, amount: str, reason: str | None = None) -> HpChange:
    character = find(table, who)
    if not character.is_npc or table.is_gm:
        require_control(table, character)
    elif character.id not in in_fight(table):
        raise Refusal(
            f"{character.name} is not in this channel's fight. A GM adds foes with /initiative join."
        )
    else:
        require_seat(table, "wound its foes")
    return _hp(table, who, character, amount, reason, healing=False)


def heal(table: Table, who: Who, amount: str, reason: str | None = None) -> HpChange:
    """Any player may heal another's character; only a GM heals a foe."""
    character = find(table, who)
    if character.is_npc or table.is_gm:
        require_control(table, character)
    elif character.owner_id != table.caller.user_id:
        require_seat(table, "heal another's character")
    return _hp(table, who, character, amount, reason, healing=True)


def set_hp(table: Table, who: Who, current: int | None, maximum: int | None) -> Change:
    """A GM's word on HP, which no undo of an earlier entry moves."""
    table.require_gm("set HP by hand")
    given = {HP_NOW: current, HP_MAXIMUM: maximum}
    why = Why("HP set by a GM", asked={path: "set" for path, value in given.items() if value is not None})
    return change(table, who, why, lambda game, sheet: pools.set_hp(game, sheet, current, maximum))


def spend(table: Table, who: Who, pool: str, amount: int) -> Change:
    """Takes from a pool other than HP."""
    character = controlled(table, who)
    require_able(table, character)
    name = pools.find(character.game, pool)
    why = Why(f"Spent {name}", kind="amount")
    return save(table, why, character, pools.spend(character.sheet, name, amount))


def restore(table: Table, who: Who, pool: str, amount: int | None) -> Change:
    """Gives back to a pool other than HP; with no amount, refills it."""
    character = controlled(table, who)
    name = pools.find(character.game, pool)
    why = Why(f"Restored {name}", kind="amount", asked={f"pools.{name}": amount or "full"})
    return save(table, why, character, pools.restore(character.sheet, name, amount))


def rest(table: Table, who: Who) -> Change:
    """A night's rest."""
    character = controlled(table, who)
    game, sheet = character.game, character.sheet
    asked: Asked = {f"pools.{name}": gain for name, gain in pools.rest_gains(game, sheet).items()}
    return save(table, Why("Rested", kind="amount", asked=asked), character, pools.rest(game, sheet))
