"""Taking a class, and going up a level."""

import re

from bot.language import game_term, joined, sentences, tr
from bot.names import did_you_mean, exact, listed, misspelled, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.sheets import corrections, features
from bot.rules.sheets.sheet import Sheet

_WITH_LEVEL = re.compile(r"(?P<name>.*?\S)(?:\s+(?P<level>[0-9]{1,3}))?")


def require_classes(game: Game) -> None:
    """Refuses a game that has none."""
    if not game.classes:
        raise Refusal(tr("{game} has no classes.", game=game_term(game.name)))


def find_class(game: Game, sheet: Sheet, typed: str) -> str:
    """One of the game's or the character's, or else the name of a class from another book."""
    require_classes(game)
    known = [*game.classes, *sheet.classes]
    if name := exact(typed, known, game.other_names):
        return name
    if misspelled(typed, known) or any(each.lower().startswith(typed.strip().lower()) for each in known):
        unknown = tr("There is no class called {typed}.", typed=quoted(typed))
        raise Refusal(sentences(unknown, did_you_mean(typed, known, game.other_names)))
    return limits.name(typed)


def name_classes(game: Game, sheet: Sheet) -> str:
    """Such as “Fighter 3 / Wizard 2”, in plain text."""
    names = sorted(sheet.classes, key=lambda each: each != sheet.first_class)
    shown = (joined(" ", [game_term(n) if n in game.classes else n, sheet.classes[n]]) for n in names)
    return joined(" / ", shown)


def with_earned_for(game: Game, sheet: Sheet, level: int) -> Sheet:
    """With at least the Expoints that this level takes."""
    earned = max(sheet.expoints.earned, corrections.start_of_level(game, level))
    return sheet.but(expoints=sheet.expoints.but(earned=earned))


def with_classes(game: Game, sheet: Sheet, typed: str) -> Sheet:
    """In creation: `Wizard`, at the level that the Expoints reach, or `Fighter 3, Wizard 2`. What was chosen
    for a former class is dropped."""
    levels: dict[str, int] = {}
    for piece in filter(None, map(str.strip, re.split("[,/;]", limits.modifiers(typed)))):
        found = _WITH_LEVEL.fullmatch(" ".join(piece.split()))
        assert found
        levels[find_class(game, sheet, found["name"])] = int(found["level"] or 0)
    if not levels or (len(levels) > 1 and not all(levels.values())):
        raise Refusal(tr("Name a class, or several with the level of each, as in “Fighter 3, Wizard 2”."))
    levels = {name: level or game.level(sheet.expoints.earned) for name, level in levels.items()}
    if sheet.classes and sheet.classes.keys() != levels.keys():
        spells = {name for name, action in sheet.actions.items() if action.spell_level is not None}
        kept = {name: action for name, action in sheet.actions.items() if name not in spells}
        sheet = sheet.but(skills={}, features={}, increases={}, actions=kept).making(waived=None)
    sheet = with_earned_for(game, sheet, sum(levels.values()))
    return sheet.but(classes=levels, first_class=next(iter(levels)))


def levels_due(game: Game, sheet: Sheet) -> int:
    """How many levels a character's Expoints have reached, and they have yet to take."""
    return max(0, game.level(sheet.expoints.earned) - sum(sheet.classes.values())) if sheet.classes else 0


def level_up(game: Game, sheet: Sheet, typed: str | None, *, by_gm: bool) -> Sheet:
    """With one more level: in the class named, or else in the highest. A GM needs no Expoints."""
    require_classes(game)
    if not (typed or sheet.classes):
        raise Refusal(tr("{name} has no class yet. Name one.", name=sheet.name))
    name = find_class(game, sheet, typed) if typed else max(sheet.classes, key=sheet.classes.__getitem__)
    level = sum(sheet.classes.values()) + 1
    raised = with_earned_for(game, sheet, level)
    if not by_gm and raised.expoints != sheet.expoints:
        raise Refusal(
            tr(
                "Level {level} takes {needed:,} {Expoints}, and {name} has {earned:,}. "
                "A GM can award those, or use /sheet set field:Level.",
                level=level,
                needed=raised.expoints.earned,
                name=sheet.name,
                earned=sheet.expoints.earned,
                words=game.words,
            )
        )
    for each in (name, *sheet.classes) if sheet.classes and name not in sheet.classes and not by_gm else ():
        _require_scores(game, sheet, each)
    classes = sheet.classes | {name: sheet.classes.get(name, 0) + 1}
    return raised.but(classes=classes, first_class=sheet.first_class or name)


def _require_scores(game: Game, sheet: Sheet, name: str) -> None:
    needs = game.classes[name].needs if name in game.classes else ()
    if needs and not any(all(sheet.attributes[a] >= least for a, least in each.items()) for each in needs):
        ways = (listed(joined(" ", [game_term(a), least]) for a, least in each.items()) for each in needs)
        raise Refusal(
            tr(
                "To combine {calling} with another class takes {scores}. "
                "A GM can allow it with /sheet level.",
                calling=game_term(name),
                scores=listed(ways, "or"),
            )
        )


def new_features(game: Game, before: Sheet, after: Sheet) -> list[str]:
    """The names of those that a change has brought."""
    had = features.held(game, before)
    return [name for name in features.held(game, after) if name not in had]
