"""A GM setting any part of a sheet by hand, free of prices and budgets."""

import re

from bot.language import game_term, tr, tr_context
from bot.names import exact, fold, misspelled, pick, pick_to_change, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules import limits, typed
from bot.rules.game import KINDS, LEVEL, SIZE, Game, Kind
from bot.rules.sheets import abilities, creation, features, purses, skill_figures, skills, stats, story
from bot.rules.sheets.abilities import AbilityRequest
from bot.rules.sheets.sheet import Sheet

FATE, RACE, CREATION, EARNED, SPENT = "Fate", "Race", "Creation", "Expoints earned", "Expoints spent"
FEATURE, WORTH = "Feature", "Worth"
_ALIASES = {"earned": EARNED, "spent": SPENT, "fate points": FATE}
_PATHS = {
    FATE: ["fate"],
    EARNED: ["expoints.earned"],
    LEVEL: ["expoints.earned"],
    SPENT: ["expoints.spent"],
    FEATURE: [],
    WORTH: ["worth"],
    SIZE: ["size", "size_typed"],
    RACE: ["race", "size", "size_typed"],
}
_STATES = {
    "reopen": tr_context("what may be typed, with commas between", "reopen, reopened, open, true"),
    "finish": tr_context("what may be typed, with commas between", "finish, finished"),
}
_SIGN = re.compile(r"\s*(?:([-−–ーｰ])|\+)\s*")
_VERB = re.compile(r"\s*(?:(remove|take)|add|give)\s+", re.IGNORECASE)


def fields(game: Game, sheet: Sheet) -> list[str]:
    """The names that /sheet set offers for this sheet."""
    body = [SIZE, RACE] if game.sizes else [RACE] if game.races else []
    kinds = KINDS if game.abilities else ()
    return [
        *game.attributes.names,
        *[FATE] * bool(game.fate.most),
        *[EARNED, SPENT] * bool(game.has_expoints or sheet.expoints.earned),
        *[LEVEL] * bool(game.expoints.levels),
        *dict.fromkeys([*sheet.classes, *game.classes]),
        *[FEATURE] * bool(game.features),
        *[WORTH] * bool(game.encounters),
        CREATION,
        *body,
        *kinds,
        *(name for name, rule in game.stats.items() if rule.shown),
        *skills.by_label(game, sheet),
    ]


def correct(
    game: Game, sheet: Sheet, field: str, value: str, amount: int | None, attribute: str | None
) -> Sheet:
    """The sheet with one field as a GM typed it. In creation, that costs its player no points."""
    name = _find_field(game, sheet, field)
    if name == CREATION:
        missing = tr("There is no state of creation called {typed}.", typed=quoted(value))
        also = {state: ways_to_type(words) for state, words in _STATES.items()}
        choice = pick(value, _STATES, missing, also=also)
        return creation.finish(game, sheet) if choice == "finish" else creation.reopen(game, sheet)
    if name in KINDS:  # a gift costs nothing, and what is taken away takes its price with it
        return _give_or_take_ability(game, sheet, name, value, amount, attribute)
    changed = _with_value(game, sheet, name, value)
    if sheet.creation.finished:
        return changed
    return purses.rebalance(game, changed, purses.balances(game, sheet))


def _find_field(game: Game, sheet: Sheet, field: str) -> str:
    if ":" in field:
        return skills.find(game, sheet, field)
    own = {
        game.words.fate: FATE,
        f"{game.words.expoints} earned": EARNED,
        f"{game.words.expoints} spent": SPENT,
    }
    names, also = list(dict.fromkeys([*fields(game, sheet), FATE, EARNED, SPENT])), game.other_names
    field = field if exact(field, names, also) else own.get(exact(field, own, also) or "", field)
    if not exact(field, names, also):
        _refuse_with_the_way(game, sheet, field)
        if new := skills.find_new(game, sheet, field, [*names, *_ALIASES]):
            return new
    missing = tr("There is no field called {typed}.", typed=quoted(field))
    advice = tr("Pick one from the list as you type.")
    return pick_to_change(_ALIASES.get(fold(field), field), names, missing, advice=advice, also=also)


def _refuse_with_the_way(game: Game, sheet: Sheet, field: str) -> None:
    """Refuses a name that is on the sheet but is not set like this, and says how it is changed."""
    also = game.other_names
    if exact(field, [*sheet.pools, game.words.hp], also):
        raise Refusal(tr("Pools have their own commands: /hp set, /pool spend and /pool restore."))
    if ability := exact(field, game.catalogue, also):
        raise Refusal(
            tr(
                "Use field:{kind} value:{ability} to give it, or value:-{ability} to take it.",
                kind=game_term(game.kind_of(ability) or ""),
                ability=game_term(ability),
            )
        )
    if words := exact(field, story.forms(game), also):
        raise Refusal(
            tr("Words are changed with /sheet edit. Use /sheet edit field:{field}.", field=game_term(words))
        )
    if exact(field, [game.words.expoints, "Expoints", "XP"], also) and game.has_expoints:
        raise Refusal(
            tr(
                "Use field:{earned} or field:{spent} for a total, or /expoints award to add some.",
                earned=game_term(EARNED),
                spent=game_term(SPENT),
            )
        )
    if derived := exact(field, [*game.stats, *game.rolls], also):
        is_armoured = game.attack and derived in game.attack.armour
        command = "/gear armour" if is_armoured else "/effect add"
        raise Refusal(
            tr(
                "{figure} is worked out from the rest of the sheet. To add to it, use {command}.",
                figure=game_term(derived),
                command=command,
            )
        )
    if exact(field, [LEVEL], also):
        raise Refusal(tr("{game} has no levels. Set a score or a skill instead.", game=game.name))


def _with_value(game: Game, sheet: Sheet, name: str, value: str) -> Sheet:
    if name == RACE:
        size = None if exact(value, game.races, game.other_names) else sheet.size
        return creation.with_race(game, sheet, value, size).but(size_typed=False)
    if name == FEATURE:
        return _give_or_take_feature(game, sheet, value)
    if name in game.classes or name in sheet.classes:
        return _with_class_level(sheet, name, typed.number(value, game_term(name)))
    bare, per_cent = skill_figures.split_per_cent(value)
    skill = skills.by_label(game, sheet).get(name, name)
    is_skill = name not in sheet.attributes and name not in _PATHS and name not in game.stats
    shown = skills.word_label(game, name) if is_skill else game_term(name)
    number = typed.number(bare if is_skill else value, shown)
    if value.strip().startswith("+") and name != SIZE:
        raise Refusal(
            tr(
                "/sheet set takes the new total, so {typed} is unclear. Give {field} without a sign.",
                typed=quoted(value),
                field=shown,
            )
        )
    if name in sheet.attributes:
        return sheet.but(attributes={**sheet.attributes, name: number})
    if name in game.stats:
        floor = game.stats[name].floor
        figure = limits.amount(number, game_term(name), -limits.AMOUNT if floor is None else floor)
        return stats.with_stat(game, sheet, name, figure)
    if name == SIZE:
        return sheet.but(size=creation.require_size(game, number), size_typed=False)
    if name == FATE:
        return sheet.but(fate=number)
    if name == WORTH:
        return sheet.but(worth=number)
    if name in (EARNED, SPENT):
        return sheet.but(expoints=sheet.expoints.but(**{name.split()[1]: number}))
    if name == LEVEL:
        return _at_level(game, sheet, number)
    if skill_figures.is_figure(game, skill, skill_figures.Given(number, per_cent)):
        return skill_figures.with_figure(game, sheet, skill, number)
    if not 0 <= number <= limits.RANKS:
        raise Refusal(
            tr(
                "A GM can set from 0 to {most} ranks, and {number:,} is not in that range.",
                most=limits.RANKS,
                number=number,
            )
        )
    return skill_figures.with_ranks_alone(sheet, skill, number)


def _with_class_level(sheet: Sheet, name: str, level: int) -> Sheet:
    classes = {each: n for each, n in {**sheet.classes, name: level}.items() if n}
    return sheet.but(
        classes=classes,
        first_class=sheet.first_class if sheet.first_class in classes else next(iter(classes), None),
    )


def _give_or_take_feature(game: Game, sheet: Sheet, value: str) -> Sheet:
    sign = _SIGN.match(value)
    wanted = value[sign.end() :] if sign else value
    if not (sign and sign[1]):
        return sheet.but(features=sheet.features | {features.spell_name(game, limits.name(wanted)): 1})
    missing = tr("{name} has chosen no feature called {typed}.", name=sheet.name, typed=quoted(wanted))
    name = pick_to_change(wanted, sheet.features, missing, also=game.other_names)
    return sheet.but(features={each: 1 for each in sheet.features if each != name})


def start_of_level(game: Game, level: int) -> int:
    """The Expoints earned at which a level starts. Refuses a level that the game does not have."""
    starts = (0, *game.expoints.levels)
    if not 1 <= level <= len(starts):
        raise Refusal(
            tr(
                "Levels run from 1 to {most}, and {number:,} is not in that range.",
                most=len(starts),
                number=level,
            )
        )
    return starts[level - 1]


def _at_level(game: Game, sheet: Sheet, level: int) -> Sheet:
    """With the Expoints earned at which that level starts, unless the character is at it already."""
    start = start_of_level(game, level)
    if game.level(sheet.expoints.earned) == level:
        return sheet
    return sheet.but(expoints=sheet.expoints.but(earned=start))


def _give_or_take_ability(
    game: Game, sheet: Sheet, kind: Kind, value: str, amount: int | None, attribute: str | None
) -> Sheet:
    taking, wanted = _intent(game, sheet, value)
    wanted = abilities.find_held(sheet, wanted, game) if taking else wanted
    name = abilities.find(game, sheet, kind, wanted, may_be_new=True)
    if taking:
        return abilities.take_back(sheet, name)
    if problem := abilities.at_limit(game, sheet, kind, name):
        raise Refusal(problem)
    return abilities.give(game, sheet, name, AbilityRequest(kind, name, None, amount, attribute))


def _intent(game: Game, sheet: Sheet, value: str) -> tuple[bool, str]:
    """Whether the ability is to be taken away, and its name. A first word such as Take is a verb only before
    a name that is known, for Take Cover is a name too."""
    known = [*sheet.abilities, *game.catalogue]
    if exact(value, known, game.other_names):
        return False, value
    if sign := _SIGN.match(value):
        return bool(sign[1]), value[sign.end() :]
    if verb := _VERB.match(value):
        rest = value[verb.end() :]
        if exact(rest, known, game.other_names) or misspelled(rest, known) or rest.startswith(('"', "“")):
            return bool(verb[1]), rest
    return False, value


def fields_set(game: Game, sheet: Sheet, field: str) -> list[str]:
    """The ledger's names for what a correction of `field` sets, whether or not that changes it."""
    name = _find_field(game, sheet, field)
    if name in sheet.attributes:
        return [f"attributes.{name}"]
    if name in game.stats:
        return [f"adjustments.{name}"]
    if name in game.classes or name in sheet.classes:
        return [f"classes.{name}"]
    if name in _PATHS or name in (CREATION, *KINDS):
        return _PATHS.get(name, [])
    skill = skills.by_label(game, sheet).get(name, name)
    rolls_under = game.checks and game.checks.under
    return [f"skills.{skill}", f"skill_points.{skill}"] if rolls_under else [f"skills.{skill}"]
