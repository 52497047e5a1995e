"""One check from several characters."""

from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.play import asks
from bot.actions.play.asks import Asked
from bot.actions.play.rolls import RollResult
from bot.language import game_term, tr
from bot.names import a_few
from bot.rules.game import USUAL_WORDS
from bot.rules.game.judging import Count
from bot.rules.sheets.skills import word_label
from bot.store.rolls import StoredRoll
from bot.ui.frame import live
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import NEUTRAL, Button, Menu, Option, Reply, Row
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import dotted, escape, lines, mark, shorten, small
from bot.ui.play import rolls
from bot.ui.wording.roll_text import describe_terms, state_result, title_before_rolling, verdict_in_brief

_WITH_TERMS = 8
_NAME_IN_A_CROWD = 32
_RESULT_IN_A_CROWD = 40
_LEFT_OUT_NAMED = 10


def _line(character: Character, record: StoredRoll | None, *, crowd: bool, everything: bool) -> str:
    name = escape(shorten(character.name, _NAME_IN_A_CROWD) if crowd else character.name)
    if not record:
        return dotted(mark("⬜") + name, tr("yet to roll"))
    if record.secret and not everything:
        return mark("🎲") + tr("{name} has rolled", name=name)
    roll = record.roll
    sign = mark(("❌" if roll.failed else "✅") if roll.target else "🎲")
    by_fate = mark("✨") + game_term(character.game.words.fate) if roll.rerolls or roll.bonuses else None
    is_hidden = character.has_secret_numbers and not everything
    result = state_result(roll, is_hidden=is_hidden)
    if crowd:
        return dotted(f"{sign}{name} {shorten(result, _RESULT_IN_A_CROWD)}", verdict_in_brief(roll), by_fate)
    botch = roll.words if isinstance(roll.way, Count) else None
    terms = None if is_hidden else describe_terms(roll, character.game.words, character)
    return lines(dotted(f"{sign}{name} {result}", verdict_in_brief(roll), by_fate, botch), small(terms))


def _title(asked: Asked) -> str:
    """A skill that goes with the check may be a player's own, which only their character can tell."""
    title, character = asked.call.title, asked.answers[0][0] if asked.answers else None
    skill = title.partition(" with ")[2]
    return title_before_rolling(title, skill, word_label(character.game, skill) if character else skill)


def show(asked: Asked, *, everything: bool = False) -> Reply:
    """The card, as the table may see it; or with `everything`, as a GM or the maker of a secret check may."""
    call, answers = asked.call, asked.answers
    is_difficulty_told = call.difficulty is not None and (everything or not call.secret)
    difficulty = tr("difficulty {difficulty}", difficulty=call.difficulty) if is_difficulty_told else None
    heading = dotted(f"## {escape(_title(asked))}", difficulty)
    words = answers[0][0].game.words if answers else USUAL_WORDS
    crowd = len(answers) > _WITH_TERMS
    told = [_line(character, record, crowd=crowd, everything=everything) for character, record in answers]
    if names := [each.name for each in asked.left_out]:
        told.append(
            small(
                tr(
                    "Left out, as they have no such check: {names}.",
                    names=escape(a_few(names, _LEFT_OUT_NAMED)),
                )
            )
        )
    if everything:
        return Reply(lines(heading, *told), private=True)
    buttons = []
    if not all(record for _, record in answers):
        buttons += [
            Button(tr("Roll"), roll_mine(asked.id), "primary"),
            Button(tr("GM: roll for the rest"), roll_the_rest(asked.id)),
        ]
    if call.secret or any(character.has_secret_numbers for character, _ in answers):
        buttons.append(Button(tr("GM: results"), results(asked.id)))
    rolled = [
        Option(f"{character.name}: {record.roll.totals[0]}", str(character.id))
        for character, record in answers
        if record and not record.secret and character.game.fate.most
    ]
    rows: list[Row] = [buttons, Menu(tr("{Fate} on a roll…", words=words), fate_on(asked.id), rolled)]
    text = lines(heading, *told, small(tr("Secret: only a GM sees how it goes.")) if call.secret else None)
    return Reply(text, rows, NEUTRAL, live=("ask", asked.id), offers_undo=False)


async def show_check(interaction: Interaction, result: RollResult | Asked) -> Reply:
    """The reply to /check."""
    if isinstance(result, Asked):
        return show(result, everything=result.call.secret and not result.call.for_gm)
    return await rolls.show(interaction)(result)


@live.drawer("ask")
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
    await read(
        interaction, lambda t: asks.one_roll(t, offer_id, character_id), rolls.show(interaction), private=True
    )
