"""A roll as text: its heading, its dice and its verdict."""

import re

from bot import dice
from bot.actions.core.changes import Change
from bot.actions.core.characters import Character
from bot.dice import Target
from bot.dice.describe import naturals as natural_places
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.game.judging import Count, Under
from bot.rules.play.rolls import Roll
from bot.rules.sheets.stats import Part
from bot.store.rolls import StoredRoll
from bot.ui.frame.reply import TEXT_LIMIT
from bot.ui.frame.text import bold, dotted, escape, length, lines, mention, shorten, signed, small

_DICE_ROOM, _TERMS_SHOWN, _TERM_ROOM = 200, 12, 24
_EFFECT_DICE = re.compile(r"([-+][0-9]+d[0-9]+)(?:\[(.*?)\])?")


def heading_of(who: str, roll: Roll, hp_moved: Change | None = None) -> str:
    """The first line of a roll: who rolled what."""
    if roll.check:
        return f"{who} · {escape(roll.check)}"
    expression = roll.expression
    if roll.hp:
        what = "Healing" if roll.hp.healing else "Damage"
        whom = f" to {bold(hp_moved.character.name)}" if hp_moved and not roll.hp.others else ""
        return dotted(what + whom, escape(expression.text))
    return dotted(f"{who} rolls {escape(expression.text)}", escape(expression.comment))


def hints(roll: Roll) -> str:
    """Any notes on how the typed dice were understood, in small print."""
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


def state_result(roll: Roll, *, is_hidden: bool = False) -> str:
    """A single roll's total in its game's terms, such as “2 successes of 8 dice”."""
    total = roll.totals[0]
    if not roll.way:
        return f"**{total}**"
    stated = roll.way.state(total, roll.target, roll.ability, roll.kept_faces, is_hidden=is_hidden)
    return f"**{total}**{escape(stated.removeprefix(str(total)))}"


def outcome_of(roll: Roll, before: Roll | None, *, naturals: bool = True) -> str:
    """The totals and their verdicts. Without `naturals`, nothing of the dice."""
    if roll.expression.repeats > 1:
        return lines(*(_row(roll, before, repeat, naturals) for repeat in range(roll.expression.repeats)))
    (total,) = roll.totals
    is_moved = before and (before.totals != roll.totals or before.rerolls != roll.rerolls)
    old = f"~~{before.totals[0]}~~ → " if before and is_moved else ""
    stated = state_result(roll, is_hidden=not naturals)
    if isinstance(roll.way, Under):
        return lines(
            f"## {_mark(roll.target, total)} {old}{stated}", _of_the_dice(roll, 0) if naturals else None
        )
    figure = stated if isinstance(roll.way, Count) else f"**{total}**"
    verdict = escape(roll.judge.verdict(total, roll.target, roll.words, is_hidden=not naturals))
    return lines(f"## {old}{figure}", dotted(verdict, _of_the_dice(roll, 0) if naturals else None))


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


def _describe_dice(roll: Roll, room: int) -> list[str]:
    """A line for each repeat, or none if they would not fit. A pool's rule is put in words."""
    described = dice.describe(roll.outcome, escape, room)
    if described and isinstance(roll.way, Count):
        faces = described[0].rpartition(" (")[2].removesuffix(")")
        pool = f"{len(roll.outcome.throws[0][-1].values)}d{len(roll.expression.terms[-1].faces)}"
        return [dotted(f"{pool} ({faces})", f"{roll.way.success} or more succeeds")]
    return described


def _describe_ability(roll: Roll, words: Words) -> str:
    """For a check whose terms make its target or its pool, and so must not look added to the die."""
    bought = [(words.fate, bonus.amount) for bonus in roll.bonuses]
    is_pool = isinstance(roll.way, Count)
    terms = [
        f"{escape(shorten(name, _TERM_ROOM))}\xa0{signed(value) if place else value}"
        for place, (name, value) in enumerate(_cut_short([*roll.parts, *([] if is_pool else bought)]))
    ]
    if is_pool:
        effects = zip(_EFFECT_DICE.findall(roll.dice), roll.outcome.throws[0][:-1], strict=True)
        rolled = [
            f"{escape(name)} {amount} ({abs(throw.total)})".strip() for (amount, name), throw in effects
        ]
        terms += rolled[:_TERMS_SHOWN]
    figure = escape(roll.judge.figure(len(roll.kept_faces) if is_pool else roll.ability))
    return dotted(
        f"{figure} from {', '.join(terms)}" if terms else figure,
        *(f"{name}\xa0{signed(value)}" for name, value in bought if is_pool),
    )


def _cut_short(parts: list[Part]) -> list[Part]:
    """With any past the first dozen as one."""
    rest = parts[_TERMS_SHOWN:]
    return [*parts[:_TERMS_SHOWN], (f"{len(rest)} more", sum(value for _, value in rest))] if rest else parts


def _extras(roll: Roll, repeat: int, words: Words) -> str:
    if isinstance(roll.way, Count | Under):
        return f" · {_describe_ability(roll, words)}"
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
    details = _describe_dice(roll, room - length(heading) - 3 * roll.expression.repeats)
    room -= length(heading) + sum(map(length, details))
    if not details or room < 0:
        return lines(heading, body([], []), dropped, footer)
    rerolled = before is not None and before.rerolls != roll.rerolls
    earlier = _describe_dice(before, room // 2) if before and rerolled else []
    return lines(heading, body(details, earlier), footer)


def summarize_roll(record: StoredRoll, roller: Character | None) -> str:
    """A roll in brief, for a question about it."""
    roll = record.roll
    heading = heading_of(bold(roller.name) if roller else mention(record.user_id), roll)
    totals = ", ".join(
        f"**{total}** {_mark(target, total)}".strip()
        for target, total in zip(roll.targets, roll.totals, strict=True)
    )
    if roll.way:
        stated = state_result(roll, is_hidden=bool(roller and roller.has_secret_numbers))
        totals = f"{stated} {_mark(roll.target, roll.totals[0])}".strip()
    return lines(shorten(heading, 300), f"{totals} · <t:{record.at}:R>")


def describe_terms(roll: Roll, words: Words = USUAL_WORDS) -> str:
    """The dice and the named terms of a roll."""
    thrown = _describe_dice(roll, _DICE_ROOM) or [f"dice {roll.outcome.totals[0]}"]
    parts = _cut_short([*roll.parts, *((words.fate, bonus.amount) for bonus in roll.bonuses)])
    named = [f"{escape(shorten(name, _TERM_ROOM))}\xa0{signed(value)}" for name, value in parts]
    if isinstance(roll.way, Count | Under):
        named = [_describe_ability(roll, words)]
    return dotted(thrown[0], *named, f"**natural {roll.natural}**" if roll.is_natural else None)
