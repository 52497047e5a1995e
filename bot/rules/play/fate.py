"""Fate Points."""

from bot.dice import Source
from bot.language import as_sentence, game_term, sentences, tr
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.sheets.rolled import roll_score
from bot.rules.sheets.sheet import Sheet, require_alive

_A_ROLL = tr("That roll has been re-rolled already.")


def require_fate(game: Game) -> None:
    """Refuses a game that is played without Fate Points."""
    if not game.fate.most:
        raise Refusal(
            tr("{game} is played without {FatePoints}.", game=game_term(game.name), words=game.words)
        )


def award(game: Game, sheet: Sheet, amount: int) -> Sheet:
    """The sheet with more points, up to the game's most."""
    return sheet.but(fate=min(game.fate.most, sheet.fate + amount))


def spend(game: Game, sheet: Sheet, *, dying: bool = False) -> Sheet:
    """The sheet with a point less. One who is `dying` of the roll in question may still spend on it."""
    require_fate(game)
    if not dying:
        require_alive(sheet)
    if not sheet.fate:
        raise Refusal(
            tr(
                "{name} has no {FatePoints} left. A GM gives more with /fate award.",
                name=sheet.name,
                words=game.words,
            )
        )
    return sheet.but(fate=sheet.fate - 1)


def bonus_before(game: Game, sheet: Sheet, roll: str | None = None) -> Sheet:
    """With a bonus waiting for the next roll, or for the next of this name."""
    paid = spend(game, sheet)
    if not game.fate.before:
        raise Refusal(
            tr(
                "{game} has no bonus before a roll. {Fate} can re-roll one.",
                game=game_term(game.name),
                words=game.words,
            )
        )
    if sheet.bonuses_waiting >= game.fate.bonuses_waiting or not game.fate.bonuses_per_roll:
        use = (
            tr("It goes to their next {roll}.", roll=game_term(sheet.waiting_for))
            if sheet.waiting_for
            else tr("Use it on a /check or /roll first.")
        )
        has_one = tr("{name} already has +{bonus} waiting.", name=sheet.name, bonus=game.fate.before)
        raise Refusal(sentences(has_one, use))
    return paid.but(bonuses_waiting=sheet.bonuses_waiting + 1, waiting_for=roll)


def may_reroll(game: Game, rerolls: int) -> bool:
    """Whether the table's rule lets something be re-rolled after so many re-rolls."""
    return game.fate.rerolls == "unlimited" or not rerolls


def require_reroll(game: Game, rerolls: int, what: str = _A_ROLL) -> None:
    """Refuses a re-roll past the table's limit. `what` is the sentence that says so, if not of a roll."""
    if not may_reroll(game, rerolls):
        # Old callers name a roll in English.
        done = _A_ROLL if what == "That roll" else as_sentence(what, "{} has been re-rolled already.")
        limit = tr(
            "This table allows one re-roll. A GM can allow more with /rules set fate-rerolls:unlimited."
        )
        raise Refusal(sentences(done, limit))


def rerollable(game: Game, sheet: Sheet) -> list[str]:
    """The scores that a Fate Point could re-roll now."""
    creation = sheet.creation
    if creation.finished or creation.equalized or not (game.fate.most and game.fate.reroll_scores):
        return []
    return [name for name, dice in creation.dice.items() if may_reroll(game, dice.rerolls)]


def reroll_score(game: Game, sheet: Sheet, attribute: str, source: Source) -> Sheet:
    """The sheet with one rolled score thrown again, and a point less."""
    creation = sheet.creation
    if not game.fate.reroll_scores:
        raise Refusal(
            tr(
                "{Fate} can't re-roll a score in {game}. Keep the point for a check.",
                game=game_term(game.name),
                words=game.words,
            )
        )
    if not creation.dice:
        raise Refusal(tr("{name}'s scores were not rolled, so there is none to re-roll.", name=sheet.name))
    if creation.equalized:
        raise Refusal(
            tr("{name} has equalized. Take that back in /build assign to re-roll a score.", name=sheet.name)
        )
    old = creation.dice[attribute]
    require_reroll(
        game, old.rerolls, tr("{attribute} has been re-rolled already.", attribute=game_term(attribute))
    )
    paid = spend(game, sheet)
    new = roll_score(game, source)
    if not game.fate.new_result_stands and new.score < old.score:
        new = old
    dice = {**creation.dice, attribute: new.but(rerolls=old.rerolls + 1)}
    score = sheet.attributes[attribute] + new.score - old.score  # points bought before a reopening stay
    return paid.but(attributes={**sheet.attributes, attribute: score}).making(dice=dice)
