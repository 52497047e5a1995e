"""Rolls on the table, and the Fate buttons under them."""

from collections.abc import Awaitable, Callable, Iterator
from fractions import Fraction
from functools import singledispatch

from bot.actions.core.characters import Who
from bot.actions.core.table import Table
from bot.actions.play import fate, pushing, rolls
from bot.actions.play.fate import AskIfMeant, AskToForce, AskWhichTotal
from bot.actions.play.rolls import RollResult
from bot.actions.play.spends import OtherDice
from bot.language import Text, game_term, sentences, tr, tr_plural
from bot.rules.game import USUAL_WORDS, Game
from bot.rules.game.judging import Bands
from bot.rules.play import checks
from bot.rules.play import fate as fate_rules
from bot.rules.play import rolls as roll_rules
from bot.rules.play.rolls import Roll
from bot.rules.sheets import stats
from bot.ui import shortcuts
from bot.ui.frame import live
from bot.ui.frame.controls import cancel, control, id_of, picked_values
from bot.ui.frame.reply import BAD, FATE, GOOD, NEUTRAL, PAGE_ROOM, Button, Menu, Option, Reply, divided
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, dotted, escape, exactly, lines, mark, mention, percent, shorten, small
from bot.ui.play.doubts import describe_doubts
from bot.ui.play.healing import armour_buttons, describe_hp_move, describe_loss, describe_regained
from bot.ui.sheets import sheet
from bot.ui.sheets.check_menus import list_checks
from bot.ui.sheets.own_menu import SPEND
from bot.ui.wording import roll_text
from bot.ui.wording.changes import announce_condition, describe_condition, fate_line

Shown = RollResult | AskToForce | AskWhichTotal | AskIfMeant | OtherDice
_FOES_OFFERED = 50


def show(interaction: Interaction) -> Callable[[Shown], Awaitable[Reply]]:
    """What draws a roll, or a question about one. For a failure it works out the chance of a re-roll."""

    async def render(result: Shown) -> Reply:
        if isinstance(result, AskToForce):
            return _ask_to_force(result)
        if isinstance(result, AskWhichTotal):
            return _ask_which_total(result)
        if isinstance(result, AskIfMeant):
            return _ask_if_meant(result)
        if not isinstance(result, RollResult):
            return show_other_dice(result)
        roll, chance = result.record.roll, None
        if roll.failed and roll.target and _fate_could(result)[0]:
            again = roll if result.game.fate.bonus_survives_reroll else roll.but(bonuses=())
            chance = await interaction.client.workshop.chance(
                interaction.user.id,
                roll.expression,
                again.target or roll.target,
                again.added(),
                interaction.guild_id,
            )
        return show_roll(result, chance).but(closes=not result.revealed and not result.record.secret)

    return render


@singledispatch
def show_other_dice(result: OtherDice) -> Reply:
    """The reply to Fate on dice that are no plain roll. The topic that keeps them registers it."""
    raise TypeError(type(result))


def show_unsaved(roll: Roll, name: str) -> Reply:
    """A roll away from any server."""
    return Reply(
        roll_text.fit_roll(roll_text.heading_of(bold(name), roll), roll, roll_text.hints(roll)),
        colour=_colour(roll),
    )


def show_roll(result: RollResult, chance: Fraction | None = None) -> Reply:
    """A roll's card, with its Fate buttons. `chance` is that of a re-roll succeeding."""
    record, character, roll = result.record, result.character, result.record.roll
    who = bold(character.name) if character else mention(record.user_id)
    if record.secret and roll.for_gm and not result.opened:
        text = lines(
            shorten(roll_text.heading_of(who, roll, roller=character), PAGE_ROOM),
            mark("🔒") + tr("For the GM's eyes."),
            roll_text.hints(roll),
        )
        return Reply(text, [[Button(tr("GM: open"), open_roll(record.id))]])
    heading = lines(_fate_spent(result), roll_text.heading_of(who, roll, result.hp_moved, character))
    place = tr("Goes **{place}** in the fight.", place=_ordinal(result.place)) if result.place else ""
    footer = lines(
        *_describe_meaning(result),
        *_describe_hp_moved(result),
        place,
        _advice(result, chance),
        roll_text.hints(roll),
    )
    whole = roll_text.fit_roll(
        heading, roll, lines(footer, small(_standing(result))), result.before, result.game.words, character
    )
    colour = FATE if result.payer and not roll.target else _colour(roll)
    revealing = [Button(tr("Reveal"), reveal(record.id), "primary")] if record.secret else []
    pushes = [Button(tr("Push"), push(record.id, record.revision))] if roll_rules.can_push(roll) else []
    buttons = [*(pushes if not result.opened else ()), *fate_buttons(result), *revealing, *_ways_on(result)]
    offers_undo = bool(result.payer) or not roll.taught  # a mark is no change that anyone chose
    reply = Reply(whole, [buttons], colour, private=record.secret, offers_undo=offers_undo)
    if not (character and character.has_secret_numbers) or record.secret:
        return reply
    # A foe's die would give its numbers away, so the table gets the total and the GM the rest.
    public = lines(
        heading,
        roll_text.outcome_of(roll, result.before, naturals=False),
        roll_text.describe_stake(roll, character),
        small(roll_text.describe_edges(roll)),
        place,
        small(_standing(result)),
    )
    return reply.but(
        text=public, then=Reply(whole, colour=colour, private=True) if result.seen_by_gm else None
    )


def _ways_on(result: RollResult) -> Iterator[Button]:
    """What a player is likely to want next."""
    roll, hero = result.record.roll, result.character
    if roll.hp and not (roll.hp.healing or roll.hp.pool):
        struck = (each.character for each in (result.hp_moved, *result.others_moved) if each)
        yield from armour_buttons((each for each in struck if not each.has_secret_numbers), roll.hp.entry)
    if not (hero and roll.check) or hero.is_npc or result.opened:
        return
    game = hero.game
    if roll.failed and (pool := checks.pool_at_stake(game, roll)):
        yield Button(tr("Lose {pool}", pool=game_term(pool)), id_of("loss-form", hero.id, pool))
    if game.has_moves:
        yield Button(tr("Another move"), list_checks(hero.id, 0, False))
    prices = filter(None, (game.expoints.attribute, game.expoints.rank))
    if roll.taught and roll.failed and any(price <= hero.sheet.expoints.available for price in prices):
        yield shortcuts.button(SPEND, hero.id)


@live.marker("roll")
def _mark_if_revised(table: Table, roll_id: int, revision: int | None) -> str | None:
    if revision is None or not rolls.is_revised_since(table, roll_id, revision):
        return None
    return mark("✨") + tr("This roll has changed since. The newer message has the result.")


def _describe_meaning(result: RollResult) -> Iterator[str]:
    """What the game says of this result, what hung on it, and what it has taught."""
    roll, roller = result.record.roll, result.character
    if roller and roll.check:
        text = roll_text.text_of_band(roller.game, roll, None if roller.is_npc else roller.sheet)
        yield text and f"> {escape(text)}"
        yield roll_text.describe_stake(roll, roller)
        yield roll_text.describe_lesson(roll, roller)


def _describe_hp_moved(result: RollResult) -> Iterator[str]:
    """How each target stands, now that Fate has re-rolled their damage or healing."""
    for place, change in enumerate(filter(None, (result.hp_moved, *result.others_moved))):
        character, before, _ = change
        hp, name, level = character.sheet.hp, bold(character.name), describe_hp_move(change)
        yield announce_condition(before, character.sheet)
        if (move := result.record.roll.hp) and move.pool:
            yield describe_loss(change, move.pool)
        elif character.has_secret_numbers:
            yield dotted(name, describe_condition(character.sheet))
        elif result.regained:
            said = describe_regained(character, result.regained[place], result.record.roll.totals[0])
            yield dotted(said, level if hp != before.hp else None)
        else:
            yield dotted(name, level)


def _colour(roll: Roll) -> int:
    return NEUTRAL if not roll.target or roll.expression.repeats > 1 else BAD if roll.failed else GOOD


def _fate_spent(result: RollResult) -> str:
    if not (result.payer and result.before):
        return ""
    roll, name, words = result.record.roll, escape(result.payer.name), result.payer.game.words
    if result.forced:
        spent = tr("{name} spends {Fate} to force a re-roll", name=name, words=words)
    elif roll.rerolls != result.before.rerolls:
        spent = tr("{name} spends {Fate} to re-roll", name=name, words=words)
    else:
        spent = tr("{name} spends {Fate} for +{bonus}", name=name, bonus=roll.bonuses[-1].amount, words=words)
    return small(mark("✨") + spent)


def _standing(result: RollResult) -> str:
    record, character = result.record, result.character
    marks: list[str] = [f"**{tr('Pushed')}**"] * record.roll.pushed
    if result.revealed:
        marks.append(
            tr("Rolled in secret {ago}, at {time}", ago=f"<t:{record.at}:R>", time=f"<t:{record.at}:T>")
        )
        marks += [tr("re-rolled with {Fate}", words=result.game.words)] * bool(record.roll.rerolls)
        among = tr_plural(
            "the only secret roll by {player} here in those ten minutes",
            "one of **{count}** secret rolls by {player} here in those ten minutes",
            max(1, result.secret_rolls),
            player=mention(record.user_id),
        )
        marks.append(mark("⚠️") + among if result.secret_rolls > 1 else among)
    elif record.secret:
        marks.append(tr("Secret"))
    if (holder := result.payer or character) and not holder.has_secret_numbers:
        fate = fate_line(holder)
        # Translators: {points} is such as “Fate 2/5”.
        marks.append(
            tr("{name}'s {points}", name=escape(holder.name), points=fate) if result.forced else fate
        )
    if character and record.roll.check:
        sheet = character.sheet
        marks += [tr("in creation")] * (not sheet.creation.finished)
        marks += [describe_condition(sheet)] * (sheet.condition == "unconscious" and not record.roll.stake)
        marks += [tr("out of commission")] * bool(stats.out_of_commission(character.game, sheet))
    return dotted(*marks)


def _fate_could(result: RollResult) -> tuple[bool, bool]:
    """Whether the roller could now re-roll, and whether they could add the bonus."""
    roll = result.record.roll
    if not (result.character and result.offer.roller_can_pay and roll.faces) or roll.fails_by is not None:
        return False, False
    may_add = roll_rules.may_take_bonus(result.game, roll) and not _is_in_top_band(result.game, roll)
    return fate_rules.may_reroll(result.game, roll.rerolls), may_add


def _is_in_top_band(game: Game, roll: Roll) -> bool:
    if not isinstance(roll.way, Bands):
        return False
    move = game.rolls.get(roll.of or roll.check or "")
    return roll.totals[0] >= max([*roll.way.bands, *(move.bands if move else ())])


def _advice(result: RollResult, chance: Fraction | None) -> str:
    roll, amount = result.record.roll, result.game.fate.after
    if not roll.target:
        return ""
    may_reroll, may_add = _fate_could(result) if roll.failed or roll.way else (False, False)
    if not roll.failed:
        raised = roll_rules.with_bonus(roll, amount) if may_add and roll.judge.judges_alone else roll
        is_better = raised.words and raised.words != roll.words
        better = tr(
            "With +{bonus} it would be {result}.", bonus=amount, result=roll_text.state_result(raised)
        )
        return mark("✨") + better if is_better else ""
    advice = []
    if may_add and roll_rules.with_bonus(roll, amount).failed:
        advice.append(tr("+{bonus} would not save it.", bonus=amount))
    elif may_add:
        advice.append(tr("+{bonus} **would** save it.", bonus=amount))
    if may_reroll:
        advice.append(_prospect_of_reroll(roll, chance))
    return mark("✨") + sentences(*advice) if advice else ""


def _prospect_of_reroll(roll: Roll, chance: Fraction | None) -> Text:
    if chance is None:
        return tr("For the chance of a re-roll, ask `/odds`.")
    if any(term.explode for term in roll.expression.terms):  # explosions have no end
        return tr("A re-roll succeeds about **{chance}** of the time.", chance=percent(chance))
    if not chance:
        return tr("No re-roll could save it.")
    # Translators: {fraction} is nothing, or such as “ (7/36)” with its space.
    return tr(
        "A re-roll succeeds **{chance}** of the time{fraction}.",
        chance=percent(chance),
        fraction=exactly(chance, 4),
    )


def fate_buttons(result: RollResult) -> list[Button]:
    """Those that someone could press and not be refused, each with its price."""
    record, game, roll = result.record, result.game, result.record.roll
    buttons = []
    if (
        result.offer.anyone_can_pay
        and roll.faces
        and roll.fails_by is None
        and fate_rules.may_reroll(game, roll.rerolls)
    ):
        buttons.append(Button(priced(tr("Re-roll"), game.words.fate), reroll(record.id, record.revision)))
    if _fate_could(result)[1]:
        buttons.append(
            Button(priced(f"+{game.fate.after}", game.words.fate), bonus(record.id, record.revision))
        )
    return buttons


def priced(label: str, fate_word: str) -> str:
    """The label of a button that costs a point."""
    return f"{label} · 1 {game_term(fate_word)}"


def _ordinal(number: int) -> str:
    endings = {1: tr("{n}st", n=number), 2: tr("{n}nd", n=number), 3: tr("{n}rd", n=number)}
    return endings.get(0 if number % 100 in (11, 12, 13) else number % 10) or tr("{n}th", n=number)


def _ask_to_force(ask: AskToForce) -> Reply:
    record, payer = ask.record, ask.payer
    whose = bold(ask.roller.name) if ask.roller else mention(record.user_id)
    buttons = [Button(tr("Cancel"), cancel())]
    if payer:
        question = lines(
            tr(
                "Spend one of {payer}'s {FatePoints} to make {roller} roll again?",
                payer=bold(payer.name),
                roller=whose,
                words=payer.game.words,
            ),
            small(fate_line(payer)),
        )
        yes = force(record.id, record.revision, payer.id)
        buttons.insert(0, Button(priced(tr("Force the re-roll"), payer.game.words.fate), yes, "primary"))
    else:
        question = tr(
            "Which foe spends {point} to make {roller} roll again?",
            point=ask.foes[0].game.words.so_much_fate(1),
            roller=whose,
        )
    foes = [
        Option(foe.name, str(foe.id), f"{foe.sheet.fate} {game_term(foe.game.words.fate)}")
        for foe in ask.foes[:_FOES_OFFERED]
    ]
    menu = Menu(
        tr("Or a foe pays") if payer else tr("Choose a foe"), force_by_foe(record.id, record.revision), foes
    )
    why = describe_doubts(
        ask.doubts._replace(is_anothers=False), ask.roller, payer
    )  # the question says whose
    text = divided(roll_text.summarize_roll(record, ask.roller), lines(why, question))
    return Reply(text, [menu, buttons], FATE, private=True)


def _ask_if_meant(ask: AskIfMeant) -> Reply:
    record, words = ask.record, ask.roller.game.words if ask.roller else USUAL_WORDS
    if ask.bonus is None:
        yes = Button(priced(tr("Re-roll"), words.fate), reroll(record.id, record.revision), "primary")
    else:
        yes = Button(
            priced(f"+{ask.bonus}", words.fate), bonus(record.id, record.revision, ask.which or 0), "primary"
        )
    payer = ask.roller or ask.acting
    question = (
        tr("Spend {name}'s {Fate} on it?", name=bold(payer.name), words=words)
        if payer
        else tr("Spend {Fate} on it?", words=words)
    )
    why = describe_doubts(ask.doubts, ask.roller, ask.acting)
    text = divided(roll_text.summarize_roll(record, ask.roller), lines(why, question))
    return Reply(text, [[yes, Button(tr("Cancel"), cancel())]], FATE, private=True)


def _ask_which_total(ask: AskWhichTotal) -> Reply:
    roll = ask.record.roll
    options = [
        Option(
            f"{_ordinal(number)}: {total} → {total + ask.amount}",
            str(number),
            each.comment if roll.expression.parts else "",
        )
        for number, (total, each) in enumerate(zip(roll.totals, roll.expression.each, strict=True), 1)
    ]
    menu = Menu(tr("Which total?"), bonus_to(ask.record.id, ask.record.revision), options)
    return Reply(tr("A point adds +{bonus} to one total.", bonus=ask.amount), [menu], FATE, private=True)


@control("reroll")
async def reroll(interaction: Interaction, roll_id: int, revision: int) -> None:
    """Re-rolls the presser's own roll, or asks before forcing another's."""
    await write(interaction, lambda table: fate.reroll_pressed(table, roll_id, revision), show(interaction))


async def _force(interaction: Interaction, roll_id: int, revision: int, payer_id: int) -> None:
    await write(
        interaction,
        lambda table: fate.reroll_pressed(table, roll_id, revision, confirmed=True, payer_id=payer_id),
        show(interaction),
    )


@control("force")
async def force(interaction: Interaction, roll_id: int, revision: int, payer_id: int = 0) -> None:
    """The yes to forcing a re-roll, paid for by the character that the question named."""
    await _force(interaction, roll_id, revision, payer_id)


@control("force-by")
async def force_by_foe(interaction: Interaction, roll_id: int, revision: int) -> None:
    """Forces a re-roll, paid for by the foe that a GM picked."""
    await _force(interaction, roll_id, revision, int(picked_values(interaction)[0]))


@control("bonus")
async def bonus(interaction: Interaction, roll_id: int, revision: int, which: int = 0) -> None:
    """Buys the bonus for a roll that has been made."""
    await write(
        interaction, lambda t: fate.bonus_pressed(t, roll_id, revision, which or None), show(interaction)
    )


@control("bonus-to")
async def bonus_to(interaction: Interaction, roll_id: int, revision: int) -> None:
    """Buys the bonus for the total that was picked from a repeated roll."""
    (which,) = picked_values(interaction)
    await write(
        interaction, lambda t: fate.bonus_pressed(t, roll_id, revision, int(which)), show(interaction)
    )


@control("push")
async def push(interaction: Interaction, roll_id: int, revision: int) -> None:
    """One more try at a check that has failed."""
    await write(interaction, lambda table: pushing.push(table, roll_id, revision), show(interaction))


@control("reveal")
async def reveal(interaction: Interaction, roll_id: int) -> None:
    """Shows a secret roll to the channel."""
    await write(interaction, lambda table: rolls.reveal(table, roll_id), show(interaction))


@control("open-roll")
async def open_roll(interaction: Interaction, roll_id: int) -> None:
    """Shows a GM a roll that was made for them."""
    await read(interaction, lambda table: rolls.open_for_gm(table, roll_id), show_roll, private=True)


@control("check")
async def check(interaction: Interaction, character_id: int) -> None:
    """Rolls the check that was picked from the menu under a sheet."""
    (what,) = picked_values(interaction)
    await write(
        interaction,
        lambda table: rolls.check(table, Who(id=character_id), what),
        show(interaction),
        card=sheet.card(character_id),
    )
