"""A character's level, and the features that their classes, their race and their choices give them."""

from bot.language import game_term
from bot.names import exact
from bot.rules.game import Feature, Game
from bot.rules.sheets.sheet import Sheet

_UNLISTED = Feature()


def level_of(game: Game, sheet: Sheet) -> int:
    """In a game with classes, that is the levels taken; in any other, what the Expoints have reached."""
    return (sum(sheet.classes.values()) or 1) if game.classes else game.level(sheet.expoints.earned)


def hit_dice(game: Game, sheet: Sheet) -> list[int]:
    """The sides of the die of each of a character's levels, that of the first level first."""
    found = []
    for name in sorted(sheet.classes, key=lambda each: each != sheet.first_class):
        sides = game.classes[name].hit_die if name in game.classes else game.levelling.hit_die
        found += [sides] * sheet.classes[name]
    return found or [game.levelling.hit_die]


def class_hp(game: Game, sheet: Sheet) -> int:
    """The most of the first level's die, and the mean of each other's, rounded up."""
    first, *others = hit_dice(game, sheet)
    return first + sum(sides // 2 + 1 for sides in others)


def held(game: Game, sheet: Sheet) -> dict[str, Feature]:
    """A character's features by name: their race's, each class's by level, and those chosen or typed in."""
    if not game.features and not sheet.features:
        return {}
    names = list(game.races[sheet.race].features) if sheet.race in game.races else []
    for name, level in sheet.classes.items():
        names += game.features_by_level(name, level)
    found = {name: game.features.get(name, _UNLISTED) for name in (*names, *sheet.features)}
    return {name: each for name, each in found.items() if not each.requires or each.requires in found}


def shown(game: Game, sheet: Sheet) -> dict[str, Feature]:
    """As `held`, less those that only offer a choice of others."""
    return {name: feature for name, feature in held(game, sheet).items() if not feature.choose}


def casting_classes(game: Game, sheet: Sheet) -> list[str]:
    """Those of a character's classes that cast, the one with the most levels first."""
    names = [name for name in sheet.classes if name in game.classes and game.classes[name].casting]
    return sorted(names, key=lambda name: (-sheet.classes[name], name))


def spell_name(game: Game, typed: str) -> str:
    """A feature's name as the game's file has it, or as typed if it is from another book."""
    return exact(typed, game.features, game.other_names) or typed


def word_name(game: Game, name: str) -> str:
    """What a feature is shown as, in plain text."""
    return game_term(name) if name in game.features else name
