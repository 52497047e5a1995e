"""Damage and healing."""

from bot import dice
from bot.actions.core.changes import Change
from bot.actions.play.pools import HpChange, HpChanges, RolledHpChange
from bot.ui.frame.reply import BAD, GOOD, GRAVE, Reply
from bot.ui.frame.text import bold, dotted, escape, lines, small
from bot.ui.play import rolls
from bot.ui.wording import roll_text
from bot.ui.wording.changes import announce_condition, describe_condition, quote_reason
from bot.ui.wording.sheet_text import health_line

_DICE_ROOM = 1_500


def _rolled(outcome: dice.Outcome) -> str | None:
    if not outcome.expression.terms:
        return None
    return (dice.describe(outcome, escape, _DICE_ROOM) or [escape(outcome.expression.text)])[0]


def _each_changed(result: HpChanges) -> Reply:
    def line(change: Change, *, numbers: bool) -> str:
        held = change.character.sheet
        level = (
            f"{change.character.game.words.hp} {change.before.hp.current:,} → "
            f"**{held.hp.current:,}**/{held.hp.max:,}"
            if numbers
            else None
        )
        return dotted(
            bold(held.name), level, None if numbers and held.condition == "up" else describe_condition(held)
        )

    changes, amount = result.changes, result.outcome.totals[0]
    did = f"is healed for **{amount:,}**" if result.healing else f"takes **{amount:,}** damage"
    told = [line(each, numbers=not each.character.has_secret_numbers) for each in changes]
    text = lines(
        f"Each {did}",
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
    gained = held.hp.current - change.before.hp.current

    def told(did: str, state: str) -> str:
        headline = f"{bold(held.name)} {did}"
        return lines(
            announce_condition(change.before, held),
            headline,
            state,
            small(rolled),
            notes,
            quote_reason(change.reason),
        )

    did = f"is healed for **{amount:,}**" if healing else f"takes **{amount:,}** damage"
    capped = f", and regains {gained:,}" if healing and gained < amount else ""
    colour = GRAVE if held.condition == "dead" else GOOD if healing else BAD
    rows = [rolls.fate_buttons(result.made)] if isinstance(result, RolledHpChange) else []
    full = Reply(told(did + capped, health_line(character.game, held)), rows, colour)
    if not character.has_secret_numbers:
        return full
    state = "Still up." if held.condition == change.before.condition == "up" else describe_condition(held)
    for_gm = Reply(f"{bold(held.name)}\n{health_line(character.game, held)}", colour=colour, private=True)
    return Reply(told(did, state), rows, colour, then=for_gm if seen_by_gm else None)
