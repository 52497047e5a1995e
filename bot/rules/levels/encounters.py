"""How hard a fight is for a party, and what it earns them."""

from collections.abc import Sequence

from bot.rules.game import Game, band
from bot.rules.sheets import features
from bot.rules.sheets.sheet import Sheet


def hardness(game: Game, heroes: Sequence[Sheet], foes: Sequence[Sheet]) -> str | None:
    """The game's word for it; empty if it is below them all, and None if there is nothing to go by."""
    worths = [foe.worth for foe in foes if foe.worth is not None]
    if not (game.encounters and heroes and worths):
        return None
    weight = sum(worths) * band(game.encounters.crowd, len(worths)) // 100
    levels = [features.level_of(game, hero) for hero in heroes]
    needed = {
        word: sum(by_level[min(level, len(by_level)) - 1] for level in levels)
        for word, by_level in game.encounters.hardness.items()
    }
    return max((word for word in needed if needed[word] <= weight), key=needed.__getitem__, default="")


def share_of_worth(foes: Sequence[Sheet], heroes: int) -> int:
    """What each of so many heroes earns for the foes that are down."""
    return sum(foe.worth or 0 for foe in foes if foe.condition != "up") // heroes if heroes else 0
