"""One check from several characters."""

from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.fight import asks, fate
from bot.actions.fight.asks import Asked
from bot.actions.fight.fate import Picker
from bot.actions.play.rolls import RollResult
from bot.language import game_term, number, say, tr
from bot.names import a_few
from bot.rules.fight import exchange as exchange_rules
from bot.rules.game import USUAL_WORDS
from bot.rules.game.judging import Count
from bot.rules.play.rolls import Roll, can_push
from bot.rules.sheets.skills import word_label
from bot.store.exchanges import StoredExchange
from bot.store.rolls import StoredRoll
from bot.ui.fight import _blow_text
from bot.ui.frame import live
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import NEUTRAL, Button, Menu, Option, Reply, Row
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import dotted, escape, lines, mark, shorten, small
from bot.ui.play import rolls
from bot.ui.undo import history
from bot.ui.wording import action_text
from bot.ui.wording.changes import describe_condition
from bot.ui.wording.effect_text import describe_modifiers
from bot.ui.wording.roll_text import (
    describe_edges,
    describe_kept_hold,
    describe_lesson,
    describe_lost_hold,
    describe_terms,
    state_result,
    text_of_band,
    title_before_rolling,
    verdict_in_brief,
)

_WITH_TERMS = 8
_NAME_IN_A_CROWD = 32
_RESULT_IN_A_CROWD = 40
_LEFT_OUT_NAMED = 10
_RESULTS_TOLD = 3
_EDGES = {"advantage": tr("with advantage"), "disadvantage": tr("with disadvantage")}


def _line(character: Character, record: StoredRoll | None, *, crowd: bool, everything: bool) -> str:
    name = escape(shorten(character.name, _NAME_IN_A_CROWD) if crowd else character.name)
    if not record:
        return dotted(mark("⬜") + name, tr("yet to roll"))
    if record.secret and not everything:
        return mark("🎲") + tr("{name} has rolled", name=name)
    return _describe_roll(character, record.roll, name, crowd=crowd, everything=everything)


def _describe_hazard(character: Character, kept: StoredExchange, *, crowd: bool, everything: bool) -> str:
    """The check, and then what it has cost."""
    exchange = kept.content.exchange
    blow = next(each for each in exchange.blows if each.target == character.id)
    assert blow.save
    name = escape(shorten(character.name, _NAME_IN_A_CROWD // 2) if crowd else character.name)
    check, _, terms = _describe_roll(
        character, blow.save, name, crowd=crowd, everything=everything
    ).partition("\n")
    lost, sheet = exchange_rules.losses(exchange, blow), character.sheet
    suffered = _blow_text.describe_losses(character, lost)
    down = None if sheet.condition == "up" else describe_condition(sheet)
    if crowd:
        return dotted(mark("❌" if blow.save.failed else "✅") + name, *suffered, down)
    levels = [
        f"{escape(character.game.words.pool(pool))}\xa0{number(sheet.pools[pool].current)}/{number(sheet.pools[pool].max)}"
        for pool in lost
        if pool in sheet.pools and (everything or not character.has_secret_numbers)
    ]
    focus = exchange_rules.concentration_roll(exchange, blow)
    held = next((each.hold.action for each in exchange.holds if each.hold.by == character.id), "")
    hold = (describe_lost_hold if focus.failed else describe_kept_hold)(name, escape(held)) if focus else None
    defences = escape(describe_modifiers(blow.defences)) if lost else None
    return lines(check, dotted(*suffered, defences, *levels, down), hold, terms)


def _describe_roll(character: Character, roll: Roll, name: str, *, crowd: bool, everything: bool) -> str:
    sign = mark(("❌" if roll.failed else "✅") if roll.target or roll.failed else "🎲")
    pushed = tr("Pushed") if roll.pushed else None
    by_fate = mark("✨") + game_term(character.game.words.fate) if roll.rerolls or roll.bonuses else None
    is_hidden = character.has_secret_numbers and not everything
    result = state_result(roll, is_hidden=is_hidden)
    if crowd:
        return dotted(
            f"{sign}{name} {shorten(result, _RESULT_IN_A_CROWD)}", verdict_in_brief(roll), by_fate, pushed
        )
    botch = roll.words if isinstance(roll.way, Count) else None
    terms = None if is_hidden else describe_terms(roll, character.game.words, character)
    notes = dotted(terms, describe_edges(roll), describe_lesson(roll, character))
    return lines(
        dotted(f"{sign}{name} {result}", verdict_in_brief(roll), by_fate, pushed, botch), small(notes)
    )


def _title(asked: Asked) -> str:
    """A skill that goes with the check may be a player's own, which only their character can tell."""
    title, character = asked.call.title, asked.answers[0][0] if asked.answers else None
    skill = title.partition(" with ")[2]
    return title_before_rolling(title, skill, word_label(character.game, skill) if character else skill)


def _describe_danger(asked: Asked) -> str:
    if not (parts := asked.call.damage):
        return ""
    failing = tr("{damage} on a failure", damage=action_text.describe_damage(parts))
    return escape(dotted(failing, asked.call.saved and action_text.describe_saved(asked.call.saved)))


def _describe_results(asked: Asked) -> list[str]:
    """What the game says of each result that has come up, once."""
    rolls_made = [(c.game, record.roll) for c, record in asked.answers if record and not record.secret]
    texts = {text: roll.words for game, roll in rolls_made if (text := text_of_band(game, roll))}
    return [f"> {escape(dotted(words, text))}" for text, words in list(texts.items())[:_RESULTS_TOLD]]


def _describe_left_out(asked: Asked) -> list[str]:
    if not asked.left_out:
        return []
    names = escape(a_few([each.name for each in asked.left_out], _LEFT_OUT_NAMED))
    return [small(tr("Left out, as they have no such check: {names}.", names=names))]


def _describe_unmarked(asked: Asked) -> str:
    """A mark on the sheet would tell its player how the check went."""
    learners = [
        each.name
        for each, record in asked.answers
        if record and record.secret and not (each.is_npc or record.roll.failed)
        if each.game.learning and each.game.learning.raises
        if (record.roll.of or record.roll.check) in each.game.skill_attributes
    ]
    if not learners:
        return ""
    return tr(
        "A secret success marks no skill, so any improvement is for the GM to give: {names}.",
        names=escape(a_few(learners)),
    )


def _controls(asked: Asked) -> list[Row]:
    call, answers = asked.call, asked.answers
    words = answers[0][0].game.words if answers else USUAL_WORDS
    buttons = []
    if not all(asked.has_rolled(character.id) for character, _ in answers):
        buttons += [
            Button(tr("Roll"), roll_mine(asked.id), "primary"),
            Button(tr("GM: roll for the rest"), roll_the_rest(asked.id)),
        ]
    if any(record and not record.secret and can_push(record.roll) and not c.is_npc for c, record in answers):
        buttons.append(Button(tr("Push"), push_mine(asked.id)))
    if entries := [each.entry for each in asked.hazards.values()]:
        buttons.append(history.undo_button(max(entries))._replace(label=tr("GM: undo")))
    if call.secret or any(character.has_secret_numbers for character, _ in answers):
        buttons.append(Button(tr("GM: results"), results(asked.id)))
    rolled = [
        Option(f"{character.name}: {record.roll.totals[0]}", str(character.id))
        for character, record in answers
        if record and not record.secret and character.game.fate.most
    ]
    rolled += [Option(c.name, str(c.id)) for c, _ in answers if c.id in asked.hazards and c.game.fate.most]
    return [buttons, Menu(tr("{Fate} on a roll…", words=words), fate_on(asked.id), rolled)]


def show(asked: Asked, *, everything: bool = False) -> Reply:
    """The card, as the table may see it; or with `everything`, as a GM or the maker of a secret check may."""
    call, answers = asked.call, asked.answers
    is_difficulty_told = call.difficulty is not None and (everything or not call.secret)
    difficulty = tr("difficulty {difficulty}", difficulty=call.difficulty) if is_difficulty_told else None
    heading = dotted(f"## {escape(_title(asked))}", difficulty, call.edge and say(_EDGES[call.edge]))
    crowd = len(answers) > _WITH_TERMS
    told = [
        _describe_hazard(character, asked.hazards[character.id], crowd=crowd, everything=everything)
        if character.id in asked.hazards
        else _line(character, record, crowd=crowd, everything=everything)
        for character, record in answers
    ]
    told = [small(_describe_danger(asked)), *told, *_describe_results(asked), *_describe_left_out(asked)]
    if everything:
        return Reply(lines(heading, *told, small(_describe_unmarked(asked))), private=True)
    text = lines(heading, *told, small(tr("Secret: only a GM sees how it goes.")) if call.secret else None)
    return Reply(text, _controls(asked), NEUTRAL, live=("ask", asked.id), offers_undo=False)


async def show_check(interaction: Interaction, result: RollResult | Asked) -> Reply:
    """The reply to /check."""
    if isinstance(result, Asked):
        return show(result, everything=result.call.secret and not result.call.for_gm)
    return await rolls.show(interaction)(result)


@live.drawer("ask", lasting=True)
def _draw(table: Table, ask_id: int) -> Reply:
    return show(asks.show(table, ask_id))


def _in_place(asked: Asked) -> Reply:
    return show(asked).but(replaces=True)


@control("ask-roll")
async def roll_mine(interaction: Interaction, offer_id: int) -> None:
    """Rolls for the presser's characters that were asked."""
    await write(interaction, lambda table: asks.roll_mine(table, offer_id), _in_place)


@control("ask-rest")
async def roll_the_rest(interaction: Interaction, offer_id: int) -> None:
    """A GM rolls for whoever has not."""
    await write(interaction, lambda table: asks.roll_the_rest(table, offer_id), _in_place)


@control("ask-push")
async def push_mine(interaction: Interaction, offer_id: int) -> None:
    """Pushes the presser's failed check."""
    await write(interaction, lambda table: asks.push_mine(table, offer_id), _in_place)


@control("ask-results")
async def results(interaction: Interaction, offer_id: int) -> None:
    """Secret rolls and foes' dice, for a GM."""
    await read(
        interaction,
        lambda t: asks.results(t, offer_id),
        lambda found: show(found, everything=True),
        private=True,
    )


@control("ask-fate")
async def fate_on(interaction: Interaction, offer_id: int) -> None:
    """Shows one of the rolls in private, with its Fate buttons."""
    character_id = int(picked_values(interaction)[0])

    def find(table: Table) -> RollResult | Picker:
        exchange_id = asks.hazard_of(table, offer_id, character_id)
        return (
            fate.list_choices(table, exchange_id)
            if exchange_id
            else asks.one_roll(table, offer_id, character_id)
        )

    await read(interaction, find, rolls.show(interaction), private=True)
