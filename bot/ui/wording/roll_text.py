"""A roll as text: its heading, its dice and its verdict."""

from bot import dice
from bot.actions.core.changes import Change
from bot.actions.core.characters import Character
from bot.dice import Target
from bot.dice.describe import naturals as natural_places
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.play.rolls import Roll
from bot.store.rolls import StoredRoll
from bot.ui.frame.reply import TEXT_LIMIT
from bot.ui.frame.text import bold, dotted, escape, length, lines, mention, shorten, signed, small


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
    return lines(*(small(escape(hint)) for hint in (*roll.notes, *roll.expression.hints)))


def _mark(target: Target | None, total: int) -> str:
    return "" if not target else "✅" if target.met_by(total) else "❌"


def _of_the_dice(roll: Roll, repeat: int) -> str:
    """A botch; and a natural, on a check's own die or on the only d20 that counts."""
    terms, throws = roll.expression.each[repeat].terms, roll.outcome.throws[repeat]
    botch = "**Botch**" if any(throw.botched for throw in throws) and not roll.bonuses else ""
    if roll.check:
        return f"**Natural {roll.natural}**" if roll.is_natural else ""
    d20s = [(each, throw) for each, throw in zip(terms, throws, strict=True) if len(each.faces) == 20]
    if (
        roll.hp
        or any(each.count for each in terms)
        or sum(len(throw.values) - len(throw.dropped) for _, throw in d20s) != 1
    ):
        return botch
    shown = [throw.values[place] for each, throw in d20s for place in natural_places(each, throw)]
    return dotted(botch, *(f"**Natural {face}**" for face in shown))


def outcome_of(roll: Roll, before: Roll | None, *, naturals: bool = True) -> str:
    """The totals and their verdicts. Without `naturals`, nothing of the dice."""
    if roll.expression.repeats > 1:
        return lines(*(_row(roll, before, repeat, naturals) for repeat in range(roll.expression.repeats)))
    (total,) = roll.totals
    is_moved = before and (before.totals != roll.totals or before.rerolls != roll.rerolls)
    old = f"~~{before.totals[0]}~~ → " if before and is_moved else ""
    verdict = escape(roll.judge.verdict(total, roll.target, roll.words, is_hidden=not naturals))
    return lines(f"## {old}**{total}**", dotted(verdict, _of_the_dice(roll, 0) if naturals else None))


def _row(roll: Roll, before: Roll | None, repeat: int, naturals: bool) -> str:
    expression, total = roll.expression, roll.totals[repeat]
    old, each = before.totals[repeat] if before else total, expression.each[repeat]
    struck = f"~~{old}~~ → " if old != total else ""
    figure = f"{struck}**{total}** {_mark(roll.difficulty or each.target, total)}"
    is_first_of_its_roll = expression.parts and (not repeat or expression.each[repeat - 1] is not each)
    botched = naturals and any(throw.botched for throw in roll.outcome.throws[repeat])
    return dotted(
        figure.strip(), "**Botch**" * botched, escape(each.comment) if is_first_of_its_roll else None
    )


def _extras(roll: Roll, repeat: int, words: Words) -> str:
    parts = [*roll.parts, *((words.fate, bonus.amount) for bonus in roll.bonuses if bonus.repeat == repeat)]
    return "".join(f" · {escape(name)} {signed(value)}" for name, value in parts)


def fit_roll(
    heading: str, roll: Roll, footer: str, before: Roll | None = None, words: Words = USUAL_WORDS
) -> str:
    """Drops the dice if they would not fit, and then shortens the heading, but keeps every total."""

    def body(details: list[str], earlier: list[str]) -> str:
        if roll.expression.repeats == 1:
            shown = (
                (details[0] + _extras(roll, 0, words))
                if details
                else _extras(roll, 0, words).removeprefix(" · ")
            )
            return lines(
                outcome_of(roll, before), shown, small((earlier and f"Before: {earlier[0]}") or None)
            )
        return lines(
            *(
                dotted(row, details[repeat] if details else None) + _extras(roll, repeat, words)
                for repeat, row in enumerate(rows)
            )
        )

    rows = outcome_of(roll, before).splitlines() if roll.expression.repeats > 1 else []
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


def summarize_roll(record: StoredRoll, roller: Character | None) -> str:
    """A roll in brief, for a question about it."""
    roll = record.roll
    heading = heading_of(bold(roller.name) if roller else mention(record.user_id), roll)
    totals = ", ".join(
        f"**{total}** {_mark(target, total)}".strip()
        for target, total in zip(roll.targets, roll.totals, strict=True)
    )
    return lines(shorten(heading, 300), f"{totals} · <t:{record.at}:R>")


_DICE_ROOM, _TERMS_SHOWN, _TERM_ROOM = 200, 12, 24


def describe_terms(roll: Roll, words: Words = USUAL_WORDS) -> str:
    """The dice and the named terms of a roll."""
    thrown = dice.describe(roll.outcome, escape, _DICE_ROOM) or [f"dice {roll.outcome.totals[0]}"]
    parts = [*roll.parts, *((words.fate, bonus.amount) for bonus in roll.bonuses)]
    if rest := parts[_TERMS_SHOWN:]:
        parts[_TERMS_SHOWN:] = [(f"{len(rest)} more", sum(value for _, value in rest))]
    named = (f"{escape(shorten(name, _TERM_ROOM))}\xa0{signed(value)}" for name, value in parts)
    return dotted(thrown[0], *named, f"**natural {roll.natural}**" if roll.is_natural else None)
