"""Fate Points away from a roll's own message."""

from collections.abc import Awaitable, Callable

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.play import fate
from bot.actions.play.fate import AskIfMeant, AskWhichScore, ScoreRerolled
from bot.language import game_term, tr
from bot.rules.play.fate import require_fate, rerollable
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import FATE, Menu, Option, Reply
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import bold, escape, lines, mark, small, struck
from bot.ui.play import rolls
from bot.ui.wording.changes import fate_line
from bot.ui.wording.scores import faces


def show(character: Character) -> Reply:
    """A character's points, and what one buys in their game."""
    require_fate(character.game)
    rule, words = character.game.fate, character.game.words
    text = lines(
        tr("{name} has {points}", name=bold(character.name), points=words.so_much_fate(character.sheet.fate)),
        f"## {fate_line(character).removeprefix(game_term(words.fate)).strip()}",
        small(
            tr(
                "A point buys a re-roll, +{before} before a roll, +{after} after one, or a limit surpassed.",
                before=rule.before,
                after=rule.after,
            )
        ),
    )
    return Reply(text, colour=FATE, private=character.has_secret_numbers)


def _spent(change: Change, *parts: str) -> Reply:
    character = change.character
    return Reply(
        lines(*parts, small(fate_line(character))), colour=FATE, private=character.has_secret_numbers
    )


def show_bonus_waiting(change: Change) -> Reply:
    """The reply to a bonus that was bought before its roll."""
    character = change.character
    name, bonus, words = bold(character.name), character.game.fate.before, character.game.words
    if roll := character.sheet.waiting_for:
        spent = tr(
            "{name} spends {Fate}: **+{bonus}** on their next {roll}.",
            name=name,
            bonus=bonus,
            roll=escape(game_term(roll)),
            words=words,
        )
    else:
        spent = tr(
            "{name} spends {Fate}: **+{bonus}** on their next roll.", name=name, bonus=bonus, words=words
        )
    return _spent(change, mark("✨") + spent)


def show_surpassed(change: Change) -> Reply:
    """The reply to a point spent on the story."""
    character = change.character
    spent = tr(
        "{name} spends {Fate} to surpass a limit.", name=bold(character.name), words=character.game.words
    )
    return _spent(change, mark("✨") + spent, f"> {escape(change.reason)}")


def show_score_rerolled(result: ScoreRerolled) -> Reply:
    """The old score and the new, with its dice."""
    change, name = result
    sheet, was = change.character.sheet, struck(str(change.before.attributes[name]))
    spent = tr(
        "{name} spends {Fate} to re-roll a score", name=escape(sheet.name), words=change.character.game.words
    )
    return _spent(
        change,
        small(mark("✨") + spent),
        f"## {escape(game_term(name))} {was} → **{sheet.attributes[name]}**",
        faces(sheet.creation.dice[name]),
    ).but(closes=True)


def show_reroll(interaction: Interaction) -> Callable[[rolls.Shown | AskWhichScore], Awaitable[Reply]]:
    """What draws the reply to /fate spend reroll, which may be about a score and not a roll."""

    async def render(result: rolls.Shown | AskWhichScore) -> Reply:
        if isinstance(result, AskWhichScore):
            return _ask_which_score(result.character)
        reply = await rolls.show(interaction)(result)
        if isinstance(result, AskIfMeant) and result.acting and result.doubts.is_anothers:
            prompt = tr("Re-roll which of {name}'s scores?", name=result.acting.name)
            return reply.but(rows=[*reply.rows, _score_menu(result.acting, prompt)])
        return reply

    return render


def _score_menu(character: Character, prompt: str) -> Menu:
    """It has no options, and so is not shown, for a character who is past re-rolling scores."""
    scores = character.sheet.attributes
    options = [
        Option(f"{game_term(name)} {scores[name]}", name)
        for name in rerollable(character.game, character.sheet)
    ]
    control_id = reroll_score(character.id, fate.score_revision(character))
    return Menu(f"{prompt} · 1 {game_term(character.game.words.fate)}", control_id, options)


def _ask_which_score(character: Character) -> Reply:
    text = lines(
        tr(
            "There is no roll here to re-roll yet, but {point} can re-roll one of {name}'s scores.",
            point=character.game.words.so_much_fate(1),
            name=bold(character.name),
        ),
        small(fate_line(character)),
    )
    return Reply(text, [_score_menu(character, tr("Re-roll which score?"))], FATE, private=True)


@control("reroll-score")
async def reroll_score(interaction: Interaction, character_id: int, revision: int) -> None:
    """Re-rolls the score that was picked from the menu."""
    (name,) = picked_values(interaction)
    await write(
        interaction, lambda t: fate.reroll_score(t, Who(id=character_id), name, revision), show_score_rerolled
    )
