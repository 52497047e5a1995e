"""What a sheet may hold: known names and values in range. Only buying checks budgets."""

import re
from collections.abc import Iterator

from bot.language import game_term, tr, tr_context
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import HP, ONE_OF_KIND, Game
from bot.rules.sheets._faults import name_faults, range_faults, too_many, unknown_names
from bot.rules.sheets._kit_faults import clash_in, effect_faults, kit_faults
from bot.rules.sheets.abilities import most_takes
from bot.rules.sheets.purses import PURSES
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import split, stands_alone
from bot.rules.sheets.stats import settle_maximums
from bot.rules.value import Fault

__all__ = ["clash_in"]

# Stricter than the standard, as Discord rejects a whole message over one address that it dislikes.
WEB_ADDRESS = re.compile(
    r"https?://(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z]{2,}(?::\d{1,4})?(?:[/?][!#-;=?-\[\]_a-z~]*)?",
    re.ASCII | re.IGNORECASE,
)


# What there can be too many of.
_COUNTERS, _ITEMS, _LETTERS = tr("counters"), tr("items"), tr_context("of text", "characters")
_OWN_SKILLS, _TAKES = tr("skills beyond the standard ones"), tr("ranks and repeats in all")
_PLACES = {
    "bonuses_waiting": tr("waiting {Fate} bonuses"),
    "fate": tr("{Fate}"),
    "size": game_term("Size"),
    "items": tr("inventory"),
    "expoints.earned": tr("{Expoints} earned"),
    "expoints.spent": tr("{Expoints} spent"),
    "name": tr("name"),
    "race": tr("race"),
    "portrait": tr("portrait"),
    "creation": tr("creation"),
    "pools": tr("pools"),
    "skills": tr("skills"),
    "abilities": tr("abilities"),
    "weapons": tr("weapons"),
    "spells": tr("spells"),
    "actions": tr("actions"),
    "effects": tr("effects"),
    "classes": tr("classes"),
    "features": tr("features"),
}
_IN_THE_GAME = ("attributes", "pools", "skills", "skill_points", "abilities", "story", "adjustments")


def check_sheet(game: Game, sheet: Sheet) -> Sheet:
    """The sheet settled, or a refusal if it could not stand."""
    sheet = settle_maximums(game, sheet)
    for fault in sheet_faults(game, sheet):
        raise Refusal(describe_fault(sheet, fault))
    return sheet


def describe_fault(sheet: Sheet, fault: Fault) -> str:
    """A fault in a changed sheet, for a player who has never seen its file."""
    place, problem = fault
    section, _, name = place.partition(".")
    if section in ("pools", "abilities", "weapons", "spells", "actions", "effects"):
        name = name.rpartition(".")[0]
    if section == "creation" or not name:
        field = _PLACES.get(section, section)
    else:
        field = _PLACES.get(place) or (game_term(name) if section in _IN_THE_GAME else name)
    return tr(
        "{name}'s {field} can't be changed to that: {problem}", name=sheet.name, field=field, problem=problem
    )


def sheet_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    """Everything that keeps a sheet from standing in its game, each with its place."""
    yield from number_faults(game, sheet)
    yield from _skill_faults(game, sheet)
    yield from _ability_faults(game, sheet)
    yield from _text_faults(game, sheet)
    yield from _creation_faults(game, sheet)
    yield from kit_faults(sheet)


def number_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    """Those among the scores, pools, Fate and Expoints, which can be found without the long sections."""
    yield from unknown_names("attributes", sheet.attributes, game.attributes.names, game)
    for name in game.attributes.names:
        if name not in sheet.attributes:
            yield f"attributes.{name}", tr("this is missing")
        else:
            highest = game.highest_score(name, sheet.race)
            yield from range_faults(
                f"attributes.{name}", sheet.attributes[name], game.attributes.lowest, highest
            )
    counters = [name for name, pool in sheet.pools.items() if pool.own and name not in game.pools]
    yield from unknown_names(
        "pools", [name for name in sheet.pools if name not in counters], game.pools, game
    )
    yield from name_faults("pools", sheet.pools if counters else ())
    yield from too_many("pools", len(counters), limits.COUNTERS, _COUNTERS)
    yield from (
        (f"pools.{name}.max", tr("a counter's name has no full stop.")) for name in counters if "." in name
    )
    yield from effect_faults(sheet)
    yield from _progress_faults(sheet)
    yield from _class_faults(game, sheet)
    yield from pool_faults(game, sheet)
    if sheet.size not in (game.sizes or [0]):
        yield "size", tr("{game} has no Size {size}.", game=game.name, size=sheet.size)
    yield from count_faults(game, sheet)


def _progress_faults(sheet: Sheet) -> Iterator[Fault]:
    """Marks and adjustments that a new game file has no place for do nothing, and are no fault."""
    for section in ("used", "marks", "adjustments"):
        numbers: dict[str, int] = getattr(sheet, section)
        yield from name_faults(section, numbers)
        yield from too_many(section, len(numbers), limits.ITEMS, _ITEMS)
        for name, number in numbers.items():
            least = -limits.TOTAL if section == "adjustments" else 1
            yield from range_faults(f"{section}.{name}", number, least, limits.TOTAL)
    yield from range_faults("rest_dice_spent", sheet.rest_dice_spent or 0, 0, limits.AMOUNT)


def _class_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    """A class or a feature that the game does not have is one from another book."""
    if sheet.worth is not None:
        yield from range_faults("worth", sheet.worth, 0, limits.AMOUNT)
    if not (sheet.classes or sheet.features or sheet.increases or sheet.first_class):
        return
    yield from name_faults("first_class", [] if sheet.first_class is None else [sheet.first_class])
    for section, most in (("classes", limits.CLASSES), ("features", limits.FEATURES)):
        numbers: dict[str, int] = getattr(sheet, section)
        yield from name_faults(section, numbers)
        yield from too_many(section, len(numbers), most, _PLACES[section])
        for name, number in numbers.items():
            yield from range_faults(f"{section}.{name}", number, 1, limits.RANKS)
    if game.classes:
        yield from range_faults("classes", sum(sheet.classes.values()), 0, len(game.expoints.levels) + 1)
    yield from unknown_names("increases", sheet.increases, game.attributes.names, game)
    for name, points in sheet.increases.items():
        yield from range_faults(f"increases.{name}", points, 1, limits.RANKS)


def pool_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    """Those in the pools' own numbers."""
    for name, pool in sheet.pools.items():
        floor = game.pools[name].floor if name in game.pools else 0
        yield from range_faults(f"pools.{name}.max", pool.max, floor, limits.TOTAL)
        yield from range_faults(
            f"pools.{name}.current", pool.current, -limits.TOTAL if name == HP else 0, pool.max
        )
        yield from range_faults(f"pools.{name}.adjustment", pool.adjustment, -limits.TOTAL, limits.TOTAL)
        yield from range_faults(f"pools.{name}.owed", pool.owed or 0, 0, 3 * limits.TOTAL)
        yield from range_faults(f"pools.{name}.temp", pool.temp or 0, 0, limits.AMOUNT if name == HP else 0)
        yield from range_faults(f"pools.{name}.rest_part", pool.rest_part or 0, 0, limits.AMOUNT)
        yield from range_faults(f"pools.{name}.rests_to", pool.rests_to or 0, 0, limits.TOTAL)
        if pool.rest_kind is not None:
            yield from name_faults(f"pools.{name}.rest_kind", [pool.rest_kind])
        for count in (pool.tally.successes, pool.tally.failures) if pool.tally else ():
            yield from range_faults(f"pools.{name}.tally", count, 0, limits.GEAR)


def count_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    """Those in Fate and Expoints, on which nothing else on a sheet depends."""
    yield from range_faults("fate", sheet.fate, 0, game.fate.most)
    yield from range_faults("bonuses_waiting", sheet.bonuses_waiting, 0, game.fate.bonuses_waiting)
    earned, spent = sheet.expoints.earned, sheet.expoints.spent
    yield from range_faults("expoints.earned", earned, 0, limits.TOTAL)
    yield from range_faults("expoints.spent", spent, 0, limits.TOTAL)
    if spent > earned >= 0:
        yield (
            "expoints.spent",
            tr("Spent ({spent:,}) can't be above Earned ({earned:,}).", spent=spent, earned=earned),
        )


def _skill_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    alone = [skill for skill in sheet.skills | sheet.skill_points if stands_alone(game, skill)]
    named = dict.fromkeys([*(skill for skill in sheet.skills if split(skill)[0] in game.skill_kinds), *alone])
    yield from name_faults("skills", alone)  # whole, as a mark has them
    yield from unknown_names("skills", sheet.skills.keys() - named, game.skill_attributes, game)
    yield from too_many("skills", len(named), limits.NAMED_SKILLS, _OWN_SKILLS)
    for skill in named:
        yield from name_faults("skills", [split(skill)[1]])
    for skill, ranks in sheet.skills.items():
        yield from range_faults(f"skills.{skill}", ranks, 1, limits.RANKS)
    yield from unknown_names("skill_points", sheet.skill_points, [*game.skill_attributes, *alone], game)
    for skill, points in sheet.skill_points.items():
        yield from range_faults(f"skill_points.{skill}", points, -limits.AMOUNT, limits.AMOUNT)


def _ability_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    if not sheet.abilities:
        return
    if not game.abilities:
        yield "abilities", tr("{game} has no trumps, faults or powers.", game=game.name)
        return
    yield from name_faults("abilities", sheet.abilities)
    yield from too_many("abilities", len(sheet.abilities), limits.ABILITIES, _PLACES["abilities"])
    takes = sum(len(ability.takes) for ability in sheet.abilities.values())
    yield from too_many("abilities", takes, limits.ABILITY_TAKES, _TAKES)
    for name, ability in sheet.abilities.items():
        place = f"abilities.{name}"
        if (kind := game.kind_of(name)) and kind != ability.kind:
            yield f"{place}.kind", tr("this is {kind} in {game}.", kind=ONE_OF_KIND[kind], game=game.name)
        yield from range_faults(f"{place}.takes", len(ability.takes), 1, most_takes(game, ability.kind, name))
        for take in ability.takes:
            yield from range_faults(f"{place}.cost", take.cost, 0, limits.AMOUNT)
            yield from range_faults(f"{place}.amount", take.amount or 0, 0, limits.AMOUNT)
        if ability.attribute not in (None, *game.attributes.names):
            yield f"{place}.attribute", tr("{game} has no such attribute.", game=game.name)


def _text_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    yield from name_faults("name", [sheet.name])
    yield from name_faults("race", [] if sheet.race is None else [sheet.race])
    yield from name_faults("items", sheet.items)
    yield from too_many("items", len(sheet.items), limits.ITEMS, _ITEMS)
    for name, quantity in sheet.items.items():
        yield from range_faults(f"items.{name}", quantity, 1, limits.TOTAL)
    yield from unknown_names("story", sheet.story, game.story_fields, game)
    for field, text in sheet.story.items():
        yield from too_many(f"story.{field}", len(text), limits.TEXT, _LETTERS)
    if sheet.portrait is not None:
        yield from too_many("portrait", len(sheet.portrait), limits.TEXT, _LETTERS)
        if not WEB_ADDRESS.fullmatch(sheet.portrait[: limits.TEXT]):
            yield "portrait", tr("give the web address of a picture, starting with https://.")


def _creation_faults(game: Game, sheet: Sheet) -> Iterator[Fault]:
    making, names = sheet.creation, game.attributes.names
    if making.set_number is not None:
        yield from range_faults("creation.set_number", making.set_number, 1, limits.TOTAL)
    yield from range_faults("creation.placed", making.placed or 0, 0, len(names))
    if making.dice and making.dice.keys() != set(names):
        yield "creation.dice", tr("give the dice of every attribute, or of none.")
    for name, rolled in making.dice.items():
        faces = rolled.kept + rolled.dropped
        if not (rolled.kept and len(faces) <= 10 and 1 <= min(faces) <= max(faces) <= 100):
            yield f"creation.dice.{name}", tr("give 1 to 10 dice, each from 1 to 100.")
        yield from range_faults(f"creation.dice.{name}.rerolls", rolled.rerolls, 0, limits.AMOUNT)
        yield from range_faults(
            f"creation.dice.{name}.times", 1 if rolled.times is None else rolled.times, 1, 100
        )
    if len(making.first_rolled) not in (0, len(names)) or not all(0 < n <= 1000 for n in making.first_rolled):
        yield "creation.first_rolled", tr("give one rolled score for each attribute, or none.")
    if moved := making.equalized:
        yield from unknown_names("creation.equalized", [moved.lowered, moved.raised], names, game)
        yield from range_faults("creation.equalized.points", moved.points, 1, 2)
    for place, numbers in (("creation.raised", making.raised), ("creation.waived", making.waived)):
        yield from name_faults(place, numbers or ())
        yield from too_many(place, len(numbers or ()), limits.FEATURES, _PLACES["features"])
        for number in (numbers or {}).values():
            yield from range_faults(place, number, -limits.GEAR, limits.GEAR)
    for place, purses in (("creation.allowance", making.allowance), ("creation.left", making.left)):
        yield from unknown_names(place, purses, PURSES, game)
        for purse, amount in purses.items():
            yield from range_faults(f"{place}.{purse}", amount, -limits.TOTAL, limits.TOTAL)
