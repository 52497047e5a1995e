"""Fate Points away from a roll's own message."""

from collections.abc import Awaitable, Callable

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.play import fate
from bot.actions.play.fate import AskIfMeant, AskWhichScore, ScoreRerolled
from bot.rules.play.fate import require_fate, rerollable
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import FATE, Menu, Option, Reply
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import bold, escape, lines, small
from bot.ui.play import rolls
from bot.ui.wording.changes import fate_line
from bot.ui.wording.scores import faces


def show(character: Character) -> Reply:
    """A character's points, and what one buys in their game."""
    require_fate(character.game)
    rule, words = character.game.fate, character.game.words
    text = lines(
        f"{bold(character.name)} has {words.so_much_fate(character.sheet.fate)}",
        f"## {fate_line(character).removeprefix(words.fate).strip()}",
        small(
            f"A point buys a re-roll, +{rule.before} before a roll, +{rule.after} after one, "
            "or a limit surpassed."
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
    bonus, roll = character.game.fate.before, escape(character.sheet.waiting_for or "roll")
    return _spent(
        change,
        f"✨ {bold(character.name)} spends {character.game.words.fate}: **+{bonus}** on their next {roll}.",
    )


def show_surpassed(change: Change) -> Reply:
    """The reply to a point spent on the story."""
    return _spent(
        change,
        f"✨ {bold(change.character.name)} spends {change.character.game.words.fate} to surpass a limit.",
        f"> {escape(change.reason)}",
    )


def show_score_rerolled(result: ScoreRerolled) -> Reply:
    """The old score and the new, with its dice."""
    change, name = result
    sheet = change.character.sheet
    return _spent(
        change,
        small(f"✨ {escape(sheet.name)} spends {change.character.game.words.fate} to re-roll a score"),
        f"## {escape(name)} ~~{change.before.attributes[name]}~~ → **{sheet.attributes[name]}**",
        faces(sheet.creation.dice[name]),
    ).but(closes=True)


def show_reroll(interaction: Interaction) -> Callable[[rolls.Shown | AskWhichScore], Awaitable[Reply]]:
    """What draws the reply to /fate spend reroll, which may be about a score and not a roll."""

    async def render(result: rolls.Shown | AskWhichScore) -> Reply:
        if isinstance(result, AskWhichScore):
            return _ask_which_score(result.character)
        reply = await rolls.show(interaction)(result)
        if isinstance(result, AskIfMeant) and result.acting and result.doubts.is_anothers:
            prompt = f"Re-roll which of {result.acting.name}'s scores?"
            return reply.but(rows=[*reply.rows, _score_menu(result.acting, prompt)])
        return reply

    return render


def _score_menu(character: Character, prompt: str) -> Menu:
    """It has no options, and so is not shown, for a character who is past re-rolling scores."""
    scores = character.sheet.attributes
    options = [Option(f"{name} {scores[name]}", name) for name in rerollable(character.game, character.sheet)]
    control_id = reroll_score(character.id, fate.score_revision(character))
    return Menu(f"{prompt} · 1 {character.game.words.fate}", control_id, options)


def _ask_which_score(character: Character) -> Reply:
    text = lines(
        "There is no roll here to re-roll yet, "
        f"but {character.game.words.so_much_fate(1)} can re-roll one of {bold(character.name)}'s scores.",
        small(fate_line(character)),
    )
    return Reply(text, [_score_menu(character, "Re-roll which score?")], FATE, private=True)


@control("reroll-score")
async def reroll_score(interaction: Interaction, character_id: int, revision: int) -> None:
    """Re-rolls the score that was picked from the menu."""
    (name,) = picked_values(interaction)
    await write(
        interaction, lambda t: fate.reroll_score(t, Who(id=character_id), name, revision), show_score_rerolled
    )
