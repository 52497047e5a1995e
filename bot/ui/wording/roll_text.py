"""A roll as text: its heading, its dice and its verdict.

A stored roll holds English and the game file's own names, mixed with players' words. So never show
`roll.check`, `roll.parts` or `roll.notes` as they are: use `title_of`, `describe_terms` and `hints`. Give the
`roller` wherever there is one, as an old release's terms can be told from a player's only by their game and
sheet. `roll.words` is translated already.

To store a roll, give `compose_roll` or `Roll` untranslated names. Besides a game's, these are worded here:
the titles “Critical” and “HP healed”, and the terms “bonus”, “base” and “Harm”."""

import re

from bot import dice
from bot.actions.core.changes import Change
from bot.actions.core.characters import Character
from bot.dice import Target
from bot.dice.describe import naturals as natural_places
from bot.language import game_term, retell, tr, tr_plural
from bot.names import a_few
from bot.rules.game import USUAL_WORDS, Game, Words, band
from bot.rules.game.judging import Bands, Count, Under
from bot.rules.play import checks
from bot.rules.play.rolls import CONCENTRATION, DEATH, Roll
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.stats import Part
from bot.store.rolls import StoredRoll
from bot.ui.frame.reply import TEXT_LIMIT
from bot.ui.frame.text import (
    bold,
    dotted,
    escape,
    length,
    lines,
    mark,
    mention,
    shorten,
    signed,
    small,
    struck,
)
from bot.ui.wording import _roll_names
from bot.ui.wording.changes import describe_condition
from bot.ui.wording.effect_text import name_effect

_DICE_ROOM, _TERMS_SHOWN, _TERM_ROOM = 200, 12, 24
_EFFECT_DICE = re.compile(r"([-+][0-9]+d[0-9]+)(?:\[(.*?)\])?")


def title_of(roll: Roll, roller: Character | None = None) -> str:
    """What a roll from a sheet is called, such as “Attack with Bows”, in plain text. Empty for typed dice."""
    return _roll_names.word_title(roll, roller)


def title_before_rolling(title: str, skill: str, worded: str) -> str:
    """As `title_of`, for a check that is only planned. Any `skill` that it is with is shown as `worded`."""
    return _roll_names.word_with_skills(title, [skill], [worded])


def heading_of(who: str, roll: Roll, hp_moved: Change | None = None, roller: Character | None = None) -> str:
    """The first line of a roll: who rolled what."""
    if roll.check:
        return f"{who} · {escape(title_of(roll, roller))}"
    expression = roll.expression
    thrown = _roll_names.dice_escaper(roll, roller)(expression.text)
    if not roll.hp:
        return dotted(tr("{who} rolls {dice}", who=who, dice=thrown), escape(expression.comment))
    if roll.hp.pool:
        return dotted(tr("Loss of {pool}", pool=escape(game_term(roll.hp.pool))), thrown)
    if not hp_moved or roll.hp.others:
        return dotted(tr("Healing") if roll.hp.healing else tr("Damage"), thrown)
    name = bold(hp_moved.character.name)
    return dotted(
        tr("Healing to {name}", name=name) if roll.hp.healing else tr("Damage to {name}", name=name), thrown
    )


def hints(roll: Roll) -> str:
    """Any notes on how the typed dice were understood, in small print."""
    notes = (escape(retell(hint)) for hint in (*roll.notes, *roll.expression.hints))
    return lines(*map(small, (describe_edges(roll), *notes)))


def _name_cause(roll: Roll, effect: str) -> str:
    return effect if effect in (roll.players_words or ()) else game_term(effect)


def describe_edges(roll: Roll) -> str:
    """The effects that gave a roll advantage or disadvantage, and whether those cancel out."""
    if not roll.edges:
        return ""
    told = []
    for edge, word in (("advantage", tr("advantage")), ("disadvantage", tr("disadvantage"))):
        if causes := [name for name, kind in roll.edges if kind == edge]:
            names = [shorten(_name_cause(roll, name), _TERM_ROOM) for name in causes if name]
            told.append(f"{word} ({escape(a_few(names, 3))})" if names else word)
    return (
        told[0]
        if len(told) == 1
        else tr("{advantage} cancels {disadvantage}", advantage=told[0], disadvantage=told[1])
    )


def describe_failing(roll: Roll) -> str:
    """For a roll that an effect makes fail."""
    if not roll.fails_by:
        return tr("fails")
    return tr("fails, because of {effect}", effect=escape(_name_cause(roll, roll.fails_by)))


def text_of_band(game: Game, roll: Roll, sheet: Sheet | None = None) -> str:
    """What the game's file says happens on this result of a named roll, or what the roller's sheet says of a
    move of their own, in plain text."""
    if sheet and not roll.of and roll.check in checks.own_moves(game, sheet):
        return sheet.actions[roll.check].text or ""
    rule = game.rolls.get(roll.of or roll.check or "")
    if not (rule and rule.bands):
        return ""
    return game_term(band(rule.bands, roll.totals[0] if roll.fails_by is None else min(rule.bands)))


def describe_lesson(roll: Roll, roller: Character) -> str:
    """What a roll has taught, if anything."""
    game, name = roller.game, escape(roller.name)
    if not (roll.taught and game.learning):
        return ""
    if roll.failed:
        return tr("{name} earns {amount}.", name=name, amount=game.words.so_many_expoints(game.learning.miss))
    return tr("{name} marks {skill}.", name=name, skill=escape(game_term(roll.of or roll.check or "")))


def describe_lost_hold(name: str, action: str) -> str:
    """Both are escaped already."""
    return tr("{name} no longer concentrates, and {action} ends", name=name, action=f"**{action}**")


def describe_kept_hold(name: str, action: str) -> str:
    """Both are escaped already."""
    return tr("{name} keeps concentrating on {action}", name=name, action=action)


def describe_stake(roll: Roll, roller: Character) -> str:
    """What a save has meant for the effects, or the life, that hung on it."""
    stake, name = roll.stake, escape(roller.name)
    if stake and stake.kind == DEATH:
        return dotted(name, describe_condition(roller.sheet))
    if not (stake and stake.effects):
        return ""
    _, effect_name, effect = stake.effects[0]
    if stake.kind == CONCENTRATION and effect.hold:
        return (describe_lost_hold if roll.failed else describe_kept_hold)(name, escape(effect.hold.action))
    shown = escape(name_effect(roller.game, effect_name))
    if roll.failed:
        return tr("{effect} stays on {name}", effect=shown, name=name)
    return tr("{name} is rid of {effect}", name=name, effect=f"**{shown}**")


def _mark(target: Target | None, total: int) -> str:
    return mark("✅" if target.met_by(total) else "❌") if target else ""


def _judged(target: Target | None, total: int) -> str:
    if not target:
        return ""
    return _mark(target, total) + (tr("Success") if target.met_by(total) else tr("Failure"))


def _botch() -> str:
    return f"**{tr('Botch')}**"


def _natural(face: int) -> str:
    return f"**{tr('Natural {face}', face=face)}**"


def _of_the_dice(roll: Roll, repeat: int) -> str:
    """A botch; and a natural, on a check's own die or on the only d20 that counts."""
    terms, throws = roll.expression.each[repeat].terms, roll.outcome.throws[repeat]
    botch = _botch() if any(throw.botched for throw in throws) and not roll.bonuses else ""
    if roll.check:
        return _natural(roll.natural) if roll.is_natural else ""
    d20s = [(each, throw) for each, throw in zip(terms, throws, strict=True) if len(each.faces) == 20]
    if (
        roll.hp
        or any(each.count for each in terms)
        or sum(len(throw.values) - len(throw.dropped) for _, throw in d20s) != 1
    ):
        return botch
    shown = [throw.values[place] for each, throw in d20s for place in natural_places(each, throw)]
    return dotted(botch, *map(_natural, shown))


def state_result(roll: Roll, *, is_hidden: bool = False) -> str:
    """A single roll's total in its game's terms, such as “2 successes of 8 dice”."""
    total = roll.totals[0]
    if roll.fails_by is not None:
        return f"**{total}**: {describe_failing(roll)}"
    if not roll.way:
        return f"**{total}**"
    stated = roll.way.state(total, roll.target, roll.ability, roll.kept_faces, is_hidden=is_hidden)
    before, _, after = stated.partition(str(total))
    return f"{escape(before)}**{total}**{escape(after)}"


def outcome_of(roll: Roll, before: Roll | None, *, naturals: bool = True) -> str:
    """The totals and their verdicts. Without `naturals`, nothing of the dice."""
    if roll.expression.repeats > 1:
        return lines(*(_row(roll, before, repeat, naturals) for repeat in range(roll.expression.repeats)))
    (total,) = roll.totals
    is_moved = before and (before.totals != roll.totals or before.rerolls != roll.rerolls)
    old = f"{struck(str(before.totals[0]))} → " if before and is_moved else ""
    stated = state_result(roll, is_hidden=not naturals)
    if roll.fails_by is not None:
        return f"## {mark('❌')}{stated}"
    if isinstance(roll.way, Under):
        return lines(
            f"## {_mark(roll.target, total)}{old}{stated}", _of_the_dice(roll, 0) if naturals else None
        )
    figure = stated if isinstance(roll.way, Count) else f"**{total}**"
    verdict = escape(roll.judge.verdict(total, roll.target, roll.words, is_hidden=not naturals))
    return lines(f"## {old}{figure}", dotted(verdict, _of_the_dice(roll, 0) if naturals else None))


def _row(roll: Roll, before: Roll | None, repeat: int, naturals: bool) -> str:
    expression, total = roll.expression, roll.totals[repeat]
    old, each = before.totals[repeat] if before else total, expression.each[repeat]
    was = f"{struck(str(old))} → " if old != total else ""
    figure = f"{was}**{total}** {_judged(roll.difficulty or each.target, total)}"
    is_first_of_its_roll = expression.parts and (not repeat or expression.each[repeat - 1] is not each)
    botched = naturals and any(throw.botched for throw in roll.outcome.throws[repeat])
    return dotted(
        figure.strip(), _botch() if botched else None, escape(each.comment) if is_first_of_its_roll else None
    )


def _describe_dice(roll: Roll, room: int, roller: Character | None) -> list[str]:
    """A line for each repeat, or none if they would not fit. A pool's rule is put in words."""
    described = dice.describe(roll.outcome, _roll_names.dice_escaper(roll, roller), room)
    if described and isinstance(roll.way, Count):
        faces = described[0].rpartition(" (")[2].removesuffix(")")
        pool = f"{len(roll.outcome.throws[0][-1].values)}d{len(roll.expression.terms[-1].faces)}"
        return [dotted(f"{pool} ({faces})", tr("{face} or more succeeds", face=roll.way.success))]
    return described


def _bought(roll: Roll, words: Words, repeat: int = 0) -> list[Part]:
    return [(game_term(words.fate), bonus.amount) for bonus in roll.bonuses if bonus.repeat == repeat]


def _describe_ability(roll: Roll, words: Words, roller: Character | None) -> str:
    """For a check whose terms make its target or its pool, and so must not look added to the die."""
    parts, bought = _roll_names.word_parts(roll, roller), _bought(roll, words)
    is_pool = isinstance(roll.way, Count)
    terms = [
        f"{escape(shorten(name, _TERM_ROOM))}\xa0{signed(value) if place else value}"
        for place, (name, value) in enumerate(_cut_short(parts if is_pool else parts + bought))
    ]
    if is_pool:
        effects = zip(_EFFECT_DICE.findall(roll.dice), roll.outcome.throws[0][:-1], strict=True)
        rolled = [
            f"{escape(_roll_names.word_dice_label(roll, name))} {amount} ({abs(throw.total)})".strip()
            for (amount, name), throw in effects
        ]
        terms += rolled[:_TERMS_SHOWN]
    figure = escape(roll.judge.figure(len(roll.kept_faces) if is_pool else roll.ability))
    return dotted(
        # Translators: what a skill or a pool of dice is made of, as in “5 dice from Wits 3, Search +2”.
        tr("{figure} from {terms}", figure=figure, terms=", ".join(terms)) if terms else figure,
        *(f"{name}\xa0{signed(value)}" for name, value in bought if is_pool),
    )


def _cut_short(parts: list[Part]) -> list[Part]:
    """With any past the first dozen as one."""
    if not (rest := parts[_TERMS_SHOWN:]):
        return parts
    more = tr_plural("{count} more", "{count} more", len(rest))
    return [*parts[:_TERMS_SHOWN], (more, sum(value for _, value in rest))]


def _extras(roll: Roll, repeat: int, words: Words, roller: Character | None) -> str:
    if isinstance(roll.way, Count | Under):
        return f" · {_describe_ability(roll, words, roller)}"
    parts = _roll_names.word_parts(roll, roller) + _bought(roll, words, repeat)
    return "".join(f" · {escape(name)} {signed(value)}" for name, value in parts)


def fit_roll(
    heading: str,
    roll: Roll,
    footer: str,
    before: Roll | None = None,
    words: Words = USUAL_WORDS,
    roller: Character | None = None,
) -> str:
    """Drops the dice if they would not fit, and then shortens the heading, but keeps every total."""
    repeats, outcome = roll.expression.repeats, outcome_of(roll, before)
    extras = [_extras(roll, repeat, words, roller) for repeat in range(repeats)]

    def body(details: list[str], earlier: list[str]) -> str:
        if repeats == 1:
            shown = details[0] + extras[0] if details else extras[0].removeprefix(" · ")
            return lines(outcome, shown, small(tr("Before: {dice}", dice=earlier[0])) if earlier else None)
        return lines(
            *(
                dotted(row, details[repeat] if details else None) + extras[repeat]
                for repeat, row in enumerate(outcome.splitlines())
            )
        )

    dropped = small(tr("Too many dice to show one by one."))
    room = TEXT_LIMIT - length(lines(body([], []), dropped, footer)) - 40
    heading = shorten(heading, room)
    details = _describe_dice(roll, room - length(heading) - 3 * repeats, roller)
    room -= length(heading) + sum(map(length, details))
    if not details or room < 0:
        return lines(heading, body([], []), dropped, footer)
    rerolled = before is not None and before.rerolls != roll.rerolls
    earlier = _describe_dice(before, room // 2, roller) if before and rerolled else []
    return lines(heading, body(details, earlier), footer)


def verdict_in_brief(roll: Roll) -> str:
    """“Success” or “Failure” for a single roll with a target, unless `state_result` says as much."""
    if not roll.target or roll.fails_by is not None or isinstance(roll.way, Under | Bands):
        return ""
    return tr("Failure") if roll.failed else tr("Success")


def summarize_roll(record: StoredRoll, roller: Character | None) -> str:
    """A roll in brief, for a question about it."""
    roll = record.roll
    heading = heading_of(bold(roller.name) if roller else mention(record.user_id), roll, roller=roller)
    totals = ", ".join(
        f"**{total}** {_judged(target, total)}".strip()
        for target, total in zip(roll.targets, roll.totals, strict=True)
    )
    if roll.way:
        stated = state_result(roll, is_hidden=bool(roller and roller.has_secret_numbers))
        totals = f"{stated} {_mark(roll.target, roll.totals[0])}{verdict_in_brief(roll)}".strip()
    return lines(shorten(heading, 300), f"{totals} · <t:{record.at}:R>")


def describe_terms(roll: Roll, words: Words = USUAL_WORDS, roller: Character | None = None) -> str:
    """The dice and the named terms of a single roll."""
    # Translators: what the dice came to, when they are too many to show.
    thrown = _describe_dice(roll, _DICE_ROOM, roller) or [tr("dice {total}", total=roll.outcome.totals[0])]
    if isinstance(roll.way, Count | Under):
        named = [_describe_ability(roll, words, roller)]
    else:
        parts = _cut_short(_roll_names.word_parts(roll, roller) + _bought(roll, words))
        named = [f"{escape(shorten(name, _TERM_ROOM))}\xa0{signed(value)}" for name, value in parts]
    natural = f"**{tr('natural {face}', face=roll.natural)}**" if roll.is_natural else None
    return dotted(thrown[0], *named, natural)
