"""Damage and healing."""

from bot import dice
from bot.actions.pools import HpChange, RolledHpChange
from bot.ui import rolls
from bot.ui.changes import CONDITIONS, because, turn_of_health
from bot.ui.reply import BAD, GOOD, GRAVE, Reply
from bot.ui.sheet_text import health
from bot.ui.text import bold, escape, lines, small

_DICE_ROOM = 1_500


def hp_changed(result: HpChange) -> Reply:
    change, outcome, healing, seen_by_gm = result
    character, amount = change.character, outcome.totals[0]
    held, expression = character.sheet, outcome.expression
    rolled = (
        (dice.describe(outcome, escape, _DICE_ROOM) or [escape(expression.text)])[0]
        if expression.terms
        else None
    )
    gained = held.hp.current - change.before.hp.current

    def told(did: str, state: str) -> str:
        headline = f"{bold(held.name)} {did}"
        return lines(
            turn_of_health(change.before, held), headline, state, small(rolled), because(change.reason)
        )

    did = f"is healed for **{amount:,}**" if healing else f"takes **{amount:,}** damage"
    capped = f", and regains {gained:,}" if healing and gained < amount else ""
    colour = GRAVE if held.condition == "dead" else GOOD if healing else BAD
    rows = [rolls.fate_buttons(result.made)] if isinstance(result, RolledHpChange) else []
    full = Reply(told(did + capped, health(character.game, held)), rows, colour)
    if not character.has_secret_numbers:
        return full
    state = "Still up." if held.condition == change.before.condition == "up" else CONDITIONS[held.condition]
    for_gm = Reply(f"{bold(held.name)}\n{health(character.game, held)}", colour=colour, private=True)
    return Reply(told(did, state), rows, colour, then=for_gm if seen_by_gm else None)
