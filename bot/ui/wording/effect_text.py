"""An effect in plain text: its name, what it does, and for how long."""

from collections.abc import Iterable

from bot.language import game_term, say, tr, tr_plural
from bot.rules import amounts
from bot.rules.fight import effects
from bot.rules.game import USUAL_WORDS, Game, Words
from bot.rules.game.modifiers import (
    ADVANTAGE,
    DISADVANTAGE,
    EVASION,
    FAILS,
    HELPLESS,
    IMMUNE,
    KEYWORDS,
    RESIST,
    VULNERABLE,
)
from bot.rules.sheets.kit import Effect, Ends, Modifier
from bot.ui.frame.text import dotted

_ENDS = {"next-roll": tr("for one roll"), "my-next-turn": tr("for a round"), "save": tr("until a save")}


def name_effect(game: Game, name: str) -> str:
    """A condition's name is the game's, and any other is a player's."""
    return game_term(name) if name in game.conditions or name in game.features else name


def describe_keyword(modifier: Modifier) -> str:
    """A modifier that adds no amount, as it can be typed: `resist fire`."""
    name = effects.name_modified(modifier.of)
    # Translators: players can type these, so keep to the words that you give for typing.
    worded = {
        ADVANTAGE: tr("{roll} advantage", roll=name),
        DISADVANTAGE: tr("{roll} disadvantage", roll=name),
        FAILS: tr("{roll} fails", roll=name),
        RESIST: tr("resist {type}", type=name),
        IMMUNE: tr("immune {type}", type=name),
        VULNERABLE: tr("vulnerable {type}", type=name),
        HELPLESS: tr("helpless"),
        EVASION: tr("{roll} evasion", roll=name),
    }
    return worded[modifier.by]


def describe_modifiers(found: Iterable[Modifier]) -> str:
    """Such as `Attack -2, Dodge +1d4`."""
    return ", ".join(
        describe_keyword(each)
        if each.by in KEYWORDS
        else f"{effects.name_modified(each.of)} {amounts.read(each.by).signed}"
        for each in found
    )


def describe_doing(effect: Effect, words: Words = USUAL_WORDS) -> str:
    """What an effect does."""
    ticks = ", ".join(f"{words.pool(each.of)} {amounts.read(each.by).signed}" for each in effect.each_turn)
    return dotted(describe_modifiers(effect.modifies), ticks and tr("{amounts} each turn", amounts=ticks))


def describe_end(ends: Ends) -> str:
    """Such as “until a save”."""
    return say(_ENDS[ends])


def describe_time_left(effect: Effect) -> str:
    """How long an effect lasts; empty if that is until it is removed."""
    turns = None
    if effect.rounds is not None:
        more = tr_plural("{count:,} more turn", "{count:,} more turns", effect.rounds)
        turns = more if effect.rounds else tr("ends with this turn")
    return dotted(turns, effect.ends and describe_end(effect.ends))


def effect_line(effect: Effect, words: Words = USUAL_WORDS) -> str:
    """What an effect does, and for how long."""
    return dotted(
        describe_doing(effect, words),
        describe_time_left(effect),
        tr("concentration") if effect.hold else None,
        tr("hidden") if effect.hidden else None,
    )
