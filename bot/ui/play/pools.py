"""Damage and healing."""

from bot import dice
from bot.actions.core.changes import Change
from bot.actions.play.pools import HpChange, HpChanges, RolledHpChange
from bot.language import tr
from bot.ui.frame.reply import BAD, GOOD, GRAVE, Reply
from bot.ui.frame.text import bold, dotted, escape, lines, small
from bot.ui.play import rolls
from bot.ui.play.healing import describe_hp_move, describe_regained
from bot.ui.wording import roll_text
from bot.ui.wording.changes import announce_condition, describe_condition, quote_reason
from bot.ui.wording.sheet_text import health_line

_DICE_ROOM = 1_500


def _rolled(outcome: dice.Outcome) -> str | None:
    if not outcome.expression.terms:
        return None
    return (dice.describe(outcome, escape, _DICE_ROOM) or [escape(outcome.expression.text)])[0]


def _regained(change: Change) -> int:
    return change.character.sheet.hp.current - change.before.hp.current


def _each_changed(result: HpChanges) -> Reply:
    def line(change: Change, *, numbers: bool) -> str:
        character, held = change.character, change.character.sheet
        if not numbers:
            return dotted(bold(held.name), describe_condition(held))
        level = describe_hp_move(change)
        return dotted(
            describe_regained(character, _regained(change)) if result.healing else bold(held.name),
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


def show_hp_change(result: HpChange | HpChanges) -> Reply:
    """Damage or healing. Of a foe the table learns only whether it is still up."""
    if isinstance(result, HpChanges):
        return _each_changed(result)
    change, outcome, healing, seen_by_gm = result
    character, amount = change.character, outcome.totals[0]
    held, rolled = character.sheet, _rolled(outcome)
    notes = roll_text.hints(result.made.record.roll) if isinstance(result, RolledHpChange) else None

    def told(headline: str, state: str) -> str:
        turn = announce_condition(change.before, held)
        return lines(turn, headline, state, small(rolled), notes, quote_reason(change.reason))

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
