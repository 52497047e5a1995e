"""The messages of an attack or a spell, and their buttons."""

from typing import cast

from bot.actions.core.characters import Character
from bot.actions.core.pages import nearest_page
from bot.actions.core.table import Table
from bot.actions.fight import aiming, exchanges, fate, orders
from bot.actions.fight.exchanges import PlayedExchange, StandsAgain
from bot.actions.fight.fate import Choice, Picker
from bot.actions.fight.orders import AskForFuel, AskIfTooFar, AskWhere, Outcome, Waiting
from bot.actions.play.spends import Use
from bot.language import game_term, tr, tr_context, tr_plural
from bot.names import listed
from bot.rules.fight import deeds
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import Role, RollRef
from bot.rules.play.rolls import with_bonus
from bot.rules.sheets.kit import Action, Spell
from bot.ui.fight import _area_text, exchange_text
from bot.ui.frame import live
from bot.ui.frame.aftermath import follow_with, tells_of
from bot.ui.frame.controls import cancel, control, picked_values
from bot.ui.frame.reply import (
    BAD,
    FATE,
    GOOD,
    GRAVE,
    NEUTRAL,
    PAGE_ROOM,
    TEXT_LIMIT,
    Button,
    Menu,
    Option,
    Reply,
    pager,
)
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, dotted, escape, length, lines, mark, mention, paged, plain, shorten, small
from bot.ui.play import rolls
from bot.ui.play.doubts import describe_doubts
from bot.ui.wording import action_text, kit_text, roll_text
from bot.ui.wording.action_text import User
from bot.ui.wording.changes import fate_line

_FIGURES_ROOM = 600


def show(outcome: Outcome | Picker) -> Reply:
    """An exchange, or the question that comes before it or after it."""
    if isinstance(outcome, Waiting):
        return _ask_to_accept(outcome)
    if isinstance(outcome, AskForFuel):
        return _ask_for_fuel(outcome)
    if isinstance(outcome, AskWhere):
        return _area_text.ask_where(outcome)
    if isinstance(outcome, AskIfTooFar):
        return _area_text.ask_if_too_far(outcome)
    if isinstance(outcome, Picker):
        return _ask_what_for(outcome)
    exchange_id, has_dice = (
        outcome.kept.id,
        any(rules.roll_at(outcome.exchange, spot).faces for spot in rules.roll_refs(outcome.exchange)),
    )
    has_text = exchange_text.text_of_action(outcome._replace(seen_by_gm=True))
    buttons = [Button(tr("Details") if has_text else tr("Dice"), dice(exchange_id, 0))] * bool(
        has_dice or has_text
    )
    game = next(iter(outcome.sides.values())).game
    if has_dice and game.fate.most:
        buttons.insert(
            0, Button(f"{game_term(game.words.fate)}…", open_picker(exchange_id, outcome.kept.revision))
        )
    return Reply(exchange_text.summary(outcome), [buttons], _colour(outcome), closes=True)


rolls.show_other_dice.register(Picker | PlayedExchange, show)


@tells_of(StandsAgain)
def _draw_again(reply: Reply, news: list[StandsAgain]) -> Reply:
    card = show(news[-1].played)
    return follow_with(
        reply, card.but(text=lines(small(tr("This is how it stands.")), card.text), closes=False)
    )


@live.marker("exchange")
def _mark_if_overtaken(table: Table, exchange_id: int, revision: int | None) -> str | None:
    if exchanges.is_undone(table, exchange_id):
        return mark("↩️") + tr("This was undone.")
    if revision is None or not exchanges.is_revised_since(table, exchange_id, revision):
        return None
    return mark("✨") + tr("This has changed since. The newer message has the result.")


def _colour(played: PlayedExchange) -> int:
    moved = rules.hp_moved(played.exchange).values()
    if played.twist:
        return FATE
    if any(hp > 0 for hp in moved):
        return GOOD
    return BAD if any(moved) else NEUTRAL


def _ask_to_accept(waiting: Waiting) -> Reply:
    order, sides = waiting.order, waiting.sides
    by, targets = (
        exchange_text.name_group([sides[each] for each in ids]) for ids in (order.by, order.targets)
    )
    names, whom, user = bold(by), bold(targets), sides[order.by[0]]
    name, figures = deeds.find(user.game, user.sheet, order.name, order.verb)[0], ""
    deed = tr_plural(
        "{names} would attack {targets}.",
        "{names} would attack {targets}.",
        len(order.by),
        names=names,
        targets=whom,
    )
    if isinstance(order.shown, Spell):
        deed = tr("{name} would cast {spell} on {targets}.", name=names, spell=bold(name), targets=whom)
        figures = kit_text.spell_line(order.shown)
    elif isinstance(order.shown, Action):
        deed = tr("{name} would use {action} on {targets}.", name=names, action=bold(name), targets=whom)
        figures = action_text.action_line(order.shown, User(user.game, user.sheet))
    extras = dotted(
        escape(shorten(figures, _FIGURES_ROOM)),
        tr_context("of a spell", "Level {level}", level=order.level) if order.level else None,
        escape(action_text.describe_damage(order.typed_damage)) if order.typed_damage else None,
        tr_plural("{count} attack", "{count} attacks", order.times)
        if order.times and order.times > 1
        else None,
        tr("{bonus} to hit", bonus=order.bonus) if order.bonus != "0" else None,
        tr("{amount} more damage", amount=order.damage) if order.damage != "0" else None,
        tr("Intensity {intensity}", intensity=order.intensity) if order.intensity > 1 else None,
    )
    text = lines(
        mark("⏳") + deed,
        small(extras),
        tr("That waits for {players}, or a GM.", players=listed(map(mention, order.waits_for))),
    )
    buttons = [
        Button(tr("Accept"), accept(waiting.offer_id), "danger"),
        Button(tr("Decline"), decline(waiting.offer_id)),
    ]
    return Reply(text, [buttons], FATE, ping=None if waiting.is_slow else order.waits_for[0], closes=True)


def _ask_for_fuel(question: AskForFuel) -> Reply:
    caster, price, words = question.caster, question.price, question.caster.game.words
    hp, pool = caster.sheet.hp, caster.game.spells.pool if caster.game.spells else ""
    name, spell = bold(caster.name), bold(question.order.name or "")
    falls = {
        "dead": tr("{name} would die.", name=name),
        "unconscious": tr("{name} would go down.", name=name)
        if hp.at_zero
        else tr("{name} would fall unconscious.", name=name),
    }
    fall = falls.get(hp.moved(-price.hp).condition)
    text = lines(
        tr(
            "{name} has only {left} {pool}, too few for {spell}.",
            name=name,
            left=price.mp,
            pool=escape(words.pool(pool)),
            spell=spell,
        ),
        tr(
            "Life can be the fuel: those, {fate} and **{cost:,}** of their {current:,} {HP}.",
            fate=words.so_much_fate(1),
            cost=price.hp,
            current=hp.current,
            words=words,
        ),
        fall and mark("⚠️") + fall,
        small(
            tr("Nothing has been spent. `fuel:True` skips this question, unless it would fell the caster.")
        ),
    )
    label = tr("Burn {cost:,} {HP} · 1 {Fate}", cost=price.hp, words=words)
    buttons = [Button(label, use_fuel(question.offer_id), "danger"), Button(tr("Cancel"), cancel())]
    return Reply(text, [buttons], BAD, private=True)


def _option(played: PlayedExchange, choice: Choice) -> Option:
    roll, amount = rules.roll_at(played.exchange, choice.spot), choice.payer.game.fate.after
    is_named = choice.forced or choice.payer.is_npc
    whose = exchange_text.name_roll(played, choice.spot) if is_named else roll_text.title_of(roll)
    if choice.use == "reroll":
        is_hidden = played.sides[rules.roller_at(played.exchange, choice.spot)].has_secret_numbers
        result = plain(roll_text.state_result(roll, is_hidden=is_hidden and not played.seen_by_gm))
        label = tr("Re-roll {roll}: {result}", roll=whose, result=result)
    elif (raised := with_bonus(roll, amount)).totals != roll.totals:
        label = tr(
            "+{amount} on {roll}: {old} → {new}",
            amount=amount,
            roll=whose,
            old=roll.totals[0],
            new=raised.totals[0],
        )
    else:
        label = tr(
            "+{amount} on {roll}, for {result}",
            amount=amount,
            roll=whose,
            result=plain(roll_text.state_result(raised)),
        )
    note = dotted(
        exchange_text.describe_purpose(played, choice.spot),
        _describe_damage(fate.damage_at(played.exchange, choice.spot), choice),
        _advise(choice),
        tr("{name} pays", name=choice.payer.name) if choice.payer.is_npc else None,
        exchange_text.describe_blow(played, choice.spot),
    )
    return Option(label, f"{choice.spot.blow} {choice.spot.role} {choice.use}", note)


def _describe_damage(now: int, choice: Choice) -> str | None:
    if choice.damage_after not in (None, now):
        return tr("{old:,} → {new:,} damage", old=now, new=choice.damage_after)
    return tr("{amount:,} damage as it stands", amount=now) if now else None


def _advise(choice: Choice) -> str | None:
    if choice.turns is None or not choice.is_losing:
        return None
    if choice.turns > 1:
        # Translators: a bonus would win against so many of a spell's targets.
        return tr("Enough to win {number}", number=choice.turns)
    return tr("Enough to win it") if choice.turns else tr("Not enough to win it alone")


def _ask_what_for(picker: Picker) -> Reply:
    played = picker.played
    payers = {choice.payer.id: choice.payer for choice in picker.choices}
    options = [_option(played, choice) for choice in picker.choices]
    text = lines(
        exchange_text.heading(played),
        describe_doubts(picker.doubts, picker.choices[0].payer, picker.acting),
        tr(
            "{fate} changes one roll, and the damage follows.",
            fate=picker.choices[0].payer.game.words.so_much_fate(1),
        ),
        *(small(dotted(escape(payer.name), fate_line(payer))) for payer in list(payers.values())[:3]),
        small(tr("Only the most useful choices fit in the menu.")) if picker.left_out else None,
    )
    menu = Menu(tr("Spend it on…"), spend(played.kept.id, played.kept.revision), options)
    return Reply(text, [menu, [Button(tr("Cancel"), cancel())]], FATE, private=True)


def _dice_page(played: PlayedExchange, page: int) -> Reply:
    heading = exchange_text.heading(played)
    pages = paged(exchange_text.every_roll(played), min(PAGE_ROOM, TEXT_LIMIT - length(heading)), most=16)
    page = nearest_page(page, pages)
    rows = [pager(page, len(pages), lambda other: dice(played.kept.id, other))]
    return Reply(lines(heading, pages[page]), rows, private=True, replaces=True)


@control("exchange-dice")
async def dice(interaction: Interaction, exchange_id: int, page: int) -> None:
    """Every roll of an exchange, in private. A GM sees the foes' too."""
    await read(
        interaction,
        lambda t: exchanges.show(t, exchange_id),
        lambda found: _dice_page(found, page),
        private=True,
    )


@control("exchange-fate")
async def open_picker(interaction: Interaction, exchange_id: int, revision: int = 0) -> None:
    """Shows the presser what their Fate could do. The revision only tells whether the card is overtaken."""
    await read(interaction, lambda table: fate.list_choices(table, exchange_id), show, private=True)


@control("exchange-spend")
async def spend(interaction: Interaction, exchange_id: int, revision: int) -> None:
    """Spends Fate on what was picked."""
    blow, role, use = picked_values(interaction)[0].split()
    spot = RollRef(int(blow), cast(Role, role))
    await write(
        interaction, lambda table: fate.spend(table, exchange_id, revision, spot, cast(Use, use)), show
    )


@control("exchange-fuel")
async def use_fuel(interaction: Interaction, offer_id: int) -> None:
    """The yes to life as fuel."""
    await write(interaction, lambda table: orders.use_fuel(table, offer_id), show)


@control("aim-nudge")
async def nudge_area(interaction: Interaction, offer_id: int, direction: int) -> None:
    """Shifts an area that waits for its user's yes."""
    await write(interaction, lambda table: aiming.nudge(table, offer_id, direction), show, private=True)


@control("aim-go")
async def let_area_go(interaction: Interaction, offer_id: int) -> None:
    """That yes."""
    await write(interaction, lambda table: aiming.let_go(table, offer_id), show)


@control("aim-only")
async def spare_the_others(interaction: Interaction, offer_id: int) -> None:
    """Plays an area on the one who was named, and nobody else."""
    await write(interaction, lambda table: aiming.keep_to_the_named(table, offer_id), show)


@control("exchange-accept")
async def accept(interaction: Interaction, offer_id: int) -> None:
    """Lets an attack or a spell on a player's character go ahead."""
    await write(interaction, lambda t: orders.accept(t, offer_id), lambda done: show(done).but(replaces=True))


@control("exchange-decline")
async def decline(interaction: Interaction, offer_id: int) -> None:
    """Calls it off."""

    def declined(attacker: Character) -> Reply:
        text = lines(
            tr("{player} said no to {name}.", player=mention(interaction.user.id), name=bold(attacker.name)),
            small(tr("Nothing was spent.")),
        )
        return Reply(text, colour=GRAVE, replaces=True)

    await write(interaction, lambda table: orders.decline(table, offer_id), declined)
