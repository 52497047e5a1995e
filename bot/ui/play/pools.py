"""Damage and healing."""

from collections.abc import Collection

from bot import dice
from bot.actions.core.changes import Change
from bot.actions.play.pools import HpChange, HpChanges, PoolLoss, RolledHpChange, damage_taken
from bot.language import number, tr
from bot.rules.sheets.kit import Modifier
from bot.ui.frame.reply import BAD, GOOD, GRAVE, Reply
from bot.ui.frame.text import bold, dotted, escape, lines, small
from bot.ui.play import rolls
from bot.ui.play.healing import describe_hp_move, describe_loss, describe_regained
from bot.ui.wording import roll_text
from bot.ui.wording.changes import announce_condition, describe_condition, quote_reason
from bot.ui.wording.effect_text import describe_modifiers
from bot.ui.wording.sheet_text import health_line

_DICE_ROOM = 1_500


def _rolled(outcome: dice.Outcome) -> str | None:
    if not outcome.expression.terms:
        return None
    return (dice.describe(outcome, escape, _DICE_ROOM) or [escape(outcome.expression.text)])[0]


def _regained(change: Change) -> int:
    return change.character.sheet.hp.current - change.before.hp.current


def _describe_defences(amount: int, defences: Collection[Modifier]) -> str | None:
    """Such as “resist fire: 10 → 5”."""
    if not defences:
        return None
    taken = number(damage_taken(amount, defences))
    return f"{escape(describe_modifiers(defences))}: {number(amount)} → **{taken}**"


def _each_changed(result: HpChanges) -> Reply:
    def line(change: Change, *, numbers: bool) -> str:
        character, held = change.character, change.character.sheet
        taken = _describe_defences(amount, result.defences.get(character.id, ()))
        if not numbers:
            return dotted(bold(held.name), taken, describe_condition(held))
        level = describe_hp_move(change)
        return dotted(
            describe_regained(character, _regained(change)) if result.healing else bold(held.name),
            taken,
            None if result.healing and not _regained(change) else level,
            None if held.condition == "up" else describe_condition(held),
        )

    changes, amount = result.changes, result.outcome.totals[0]
    told = [line(each, numbers=not each.character.has_secret_numbers) for each in changes]
    text = lines(
        tr("Each is healed for up to **{amount:,}**", amount=amount)
        if result.healing
        else tr("Each takes **{amount:,}** damage", amount=amount),
        *told,
        small(_rolled(result.outcome)),
        roll_text.hints(result.made.record.roll) if result.made else None,
        quote_reason(changes[0].reason),
    )
    colour = GOOD if result.healing else BAD
    foes = lines(*(line(each, numbers=True) for each in changes if each.character.has_secret_numbers))
    for_gm = Reply(foes, colour=colour, private=True) if result.seen_by_gm else None
    return Reply(text, [rolls.fate_buttons(result.made)] if result.made else [], colour, then=for_gm)


def show_loss(loss: PoolLoss) -> Reply:
    """Dice that were lost from a pool. If a foe is among those who lost them, only the GM is told."""
    record = loss.made.record
    text = lines(
        *(describe_loss(change, loss.pool) for change in loss.changes),
        small(_rolled(record.roll.outcome)),
        roll_text.hints(record.roll),
    )
    return Reply(text, [rolls.fate_buttons(loss.made)], BAD, private=record.secret)


def show_hp_change(result: HpChange | HpChanges) -> Reply:
    """Damage or healing. Of a foe the table learns only whether it is still up."""
    reply = _each_changed(result) if isinstance(result, HpChanges) else _one_changed(result)
    return reply.but(private=True) if result.is_hidden else reply


def _one_changed(result: HpChange) -> Reply:
    change, outcome, healing, seen_by_gm, defences, _ = result
    character, amount = change.character, damage_taken(outcome.totals[0], defences)
    held, rolled = character.sheet, _rolled(outcome)
    notes = roll_text.hints(result.made.record.roll) if isinstance(result, RolledHpChange) else None

    def told(headline: str, state: str) -> str:
        turn = announce_condition(change.before, held)
        taken = _describe_defences(outcome.totals[0], defences)
        return lines(turn, headline, state, small(dotted(rolled, taken)), notes, quote_reason(change.reason))

    name, health = bold(held.name), health_line(character.game, held)
    regains = describe_regained(character, _regained(change), amount) if healing else None
    takes = tr("{name} takes **{amount:,}** damage", name=name, amount=amount)
    colour = GRAVE if held.condition == "dead" else GOOD if healing else BAD
    rows = [rolls.fate_buttons(result.made)] if isinstance(result, RolledHpChange) else []
    if not character.has_secret_numbers:
        return Reply(told(regains or takes, health), rows, colour)
    state = tr("Still up.") if held.condition == change.before.condition == "up" else describe_condition(held)
    headline = tr("{name} is healed for up to **{amount:,}**", name=name, amount=amount) if healing else takes
    for_gm = Reply(lines(regains or name, health), colour=colour, private=True)
    return Reply(told(headline, state), rows, colour, then=for_gm if seen_by_gm else None)
