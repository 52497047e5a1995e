"""A roll as text: its heading, its dice and its verdict."""

from bot import dice
from bot.actions.changes import Change
from bot.actions.characters import Character
from bot.rules.rolls import Roll
from bot.store.rolls import Record
from bot.ui.reply import TEXT_LIMIT
from bot.ui.text import bold, dotted, escape, length, lines, mention, shorten, signed, small


def heading_of(who: str, roll: Roll, hp_moved: Change | None = None) -> str:
    if roll.check:
        return f"{who} · {escape(roll.check)}"
    expression = roll.expression
    if roll.hp:
        what = "Healing" if roll.hp.healing else "Damage"
        whom = f" to {bold(hp_moved.character.name)}" if hp_moved and not roll.hp.others else ""
        return dotted(what + whom, escape(expression.text))
    return dotted(f"{who} rolls {escape(expression.text)}", escape(expression.comment))


def hints(roll: Roll) -> str:
    return lines(*(small(escape(hint)) for hint in roll.expression.hints))


def _verdict(roll: Roll, total: int) -> str:
    if not (target := roll.target):
        return ""
    needs = {">=": "", ">": "over ", "<=": "at most ", "<": "under ", "=": "exactly "}[target.sign]
    return f"{'✅ Success' if target.met_by(total) else '❌ Failure'}, needing {needs}{target.number}"


def outcome_of(roll: Roll, before: Roll | None, *, naturals: bool = True) -> str:
    (total,), sides = roll.totals, len(roll.expression.terms[0].faces) if roll.mark_naturals else 0
    natural = (
        naturals and roll.mark_naturals and roll.faces[0] in (1, sides) and f"**Natural {roll.faces[0]}**"
    )
    old = f"~~{before.totals[0]}~~ → " if before else ""
    return lines(f"## {old}**{total}**", dotted(_verdict(roll, total), natural or None))


def _extras(roll: Roll, repeat: int) -> str:
    parts = [*roll.parts, *(("Fate", bonus.amount) for bonus in roll.bonuses if bonus.repeat == repeat)]
    return "".join(f" · {escape(name)} {signed(value)}" for name, value in parts)


def fitted(heading: str, roll: Roll, footer: str, before: Roll | None = None) -> str:
    """Drops the dice if they would not fit, and then shortens the heading, but keeps every total."""

    def body(details: list[str], earlier: list[str]) -> str:
        if roll.expression.repeats == 1:
            shown = (details[0] + _extras(roll, 0)) if details else _extras(roll, 0).removeprefix(" · ")
            return lines(
                outcome_of(roll, before), shown, small((earlier and f"Before: {earlier[0]}") or None)
            )
        olds = before.totals if before else roll.totals
        rows = []
        for repeat, (old, total) in enumerate(zip(olds, roll.totals, strict=True)):
            mark = _verdict(roll, total)[:1]
            figure = f"{f'~~{old}~~ → ' if old != total else ''}**{total}** {mark}".strip()
            rows.append(dotted(figure, details[repeat] if details else None) + _extras(roll, repeat))
        return lines(*rows)

    dropped = small("Too many dice to show one by one.")
    room = TEXT_LIMIT - length(lines(body([], []), dropped, footer)) - 40
    heading = shorten(heading, room)
    details = dice.describe(roll.outcome, escape, room - length(heading) - 3 * roll.expression.repeats)
    room -= length(heading) + sum(map(length, details))
    if not details or room < 0:
        return lines(heading, body([], []), dropped, footer)
    rerolled = before is not None and before.rerolls != roll.rerolls
    earlier = dice.describe(before.outcome, escape, room // 2) if before and rerolled else []
    return lines(heading, body(details, earlier), footer)


def recalled(record: Record, roller: Character | None) -> str:
    """A roll in brief, for a question about it."""
    roll = record.roll
    heading = heading_of(bold(roller.name) if roller else mention(record.user_id), roll)
    totals = ", ".join(f"**{total}** {_verdict(roll, total)[:1]}".strip() for total in roll.totals)
    return lines(shorten(heading, 300), f"{totals} · <t:{record.at}:R>")
