"""What a character's classes leave to choose. It is worked out from the sheet, so nothing is ever lost by
putting a choice off."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.language import tr, tr_plural
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Game, band
from bot.rules.levels import grants
from bot.rules.library import taking
from bot.rules.library.shelves import library_of
from bot.rules.sheets import creation, features, stats
from bot.rules.sheets.sheet import Sheet

Sort = Literal["skills", "expertise", "feature", "increases", "gear", "cantrips", "spells"]
WEAPONS, ARMOURS = 0, 1  # the groups of gear


class Choice(NamedTuple):
    """So many of some options that are still to be picked."""

    sort: Sort
    left: int
    groups: dict[int, list[str]]  # spells are by their level
    feature: str = ""  # the one that offers it

    @property
    def key(self) -> str:
        """Its name among a character's choices."""
        return self.feature or self.sort

    @property
    def options(self) -> list[str]:
        """Those of every group."""
        return [option for group in self.groups.values() for option in group]


def every_choice(game: Game, sheet: Sheet) -> list[Choice]:
    """Those that are made already too, in the order in which one leads to the next."""
    if not sheet.classes:
        return []
    found = [*_features(game, sheet), *_skills(game, sheet), _increases(game, sheet), _gear(game, sheet)]
    waived = sheet.creation.waived or {}
    return [
        each._replace(left=each.left - waived.get(each.key, 0)) for each in (*found, *_spells(game, sheet))
    ]


def open_choices(game: Game, sheet: Sheet) -> list[Choice]:
    """Those that a character has yet to make."""
    return [each for each in every_choice(game, sheet) if each.left > 0 and each.options]


def _features(game: Game, sheet: Sheet) -> Iterator[Choice]:
    held = features.held(game, sheet)
    unclaimed = list(sheet.features)
    for name, feature in held.items():
        if taken := next((each for each in feature.choose if each in unclaimed), None):
            unclaimed.remove(taken)
        elif feature.choose:
            yield Choice("feature", 1, {0: [each for each in feature.choose if each not in held]}, name)


def _skills(game: Game, sheet: Sheet) -> Iterator[Choice]:
    held, first = features.held(game, sheet).values(), game.classes.get(sheet.first_class or "")
    saves, given = game.checks.saves if game.checks else (), grants.training(game, sheet)
    skills = sorted(name for name in game.skill_attributes if name not in saves)
    chosen = [name for name in skills if name in sheet.skills and name not in given]
    free = game.levelling.skills + sum(each.skills for each in held) + (0 if first else game.levelling.skills)
    of_class = (first and first.skills_from) or skills
    may_stray = sum(name not in of_class for name in chosen) < free
    options = [name for name in (skills if may_stray else of_class) if name not in sheet.skills]
    yield Choice("skills", free + (first.skills if first else 0) - len(chosen), {0: options})
    experts = sum(sheet.skills.get(name, 0) > 1 for name in skills)
    trained = [name for name in skills if sheet.skills.get(name) == 1]
    yield Choice("expertise", sum(each.expertise for each in held) - experts, {0: trained})


def _increases(game: Game, sheet: Sheet) -> Choice:
    """A race's come first, and each goes to another score than those that it raises."""
    race, spent = game.races.get(sheet.race or ""), sum(sheet.increases.values())
    times = sum(
        at <= n
        for name, n in sheet.classes.items()
        if name in game.classes
        for at in game.classes[name].increases
    )
    scores = creation.with_raises(game, sheet).attributes
    barred = {*race.scores, *sheet.increases} if race and spent < race.increases else set()
    options = [
        name for name in game.attributes.names if scores[name] < game.levelling.highest and name not in barred
    ]
    return Choice(
        "increases", times * game.levelling.increase + (race.increases if race else 0) - spent, {0: options}
    )


def _gear(game: Game, sheet: Sheet) -> Choice:
    gear = {} if sheet.creation.finished else library_of(game).gear.entries
    weapons = [name for name, each in gear.items() if each.weapon and name not in sheet.weapons]
    armours = [name for name, each in gear.items() if each.armour is not None and name not in sheet.armours]
    return Choice("gear", 0 if sheet.weapons else 1, {WEAPONS: weapons, ARMOURS: armours})


def _spells(game: Game, sheet: Sheet) -> Iterator[Choice]:
    cantrips = spells = 0
    reach: dict[str, range] = {}  # by class, the levels of spell that it can learn
    for name in features.casting_classes(game, sheet):
        casting, level = game.classes[name].casting, sheet.classes[name]
        assert casting
        highest = max(grants.slots_of(game, [(casting, level)]), default=0)
        known = stats.total(stats.parts_of(game, creation.with_raises(game, sheet), casting.spells))
        cantrips += band(casting.cantrips, level) if casting.cantrips else 0
        spells += max(1, known) if highest else 0
        reach[name] = range(0 if casting.cantrips else 1, highest + 1)
    if not reach:
        return
    by_level: dict[int, list[str]] = {}
    shelf, given = library_of(game).spells.entries, grants.spells_given(game, sheet)
    for name, spell in shelf.items():
        if (
            name not in sheet.actions
            and name not in given
            and any(spell.level in reach.get(each, ()) for each in spell.classes)
        ):
            by_level.setdefault(spell.level, []).append(name)
    others = {other for name in sheet.actions if name in shelf for other in shelf[name].others}
    levels = [
        a.spell_level
        for name, a in sheet.actions.items()
        if a.spell_level is not None and name not in others and name not in given
    ]
    yield Choice("cantrips", cantrips - levels.count(0), {0: by_level.pop(0, [])})
    yield Choice("spells", spells - sum(map(bool, levels)), dict(sorted(by_level.items())))


def find(game: Game, sheet: Sheet, key: str) -> Choice:
    """One that is open. Gear can be added to for as long as creation lasts."""
    for each in every_choice(game, sheet):
        if each.key == key and (each.left > 0 or each.sort == "gear"):
            return each
    raise Refusal(tr("{name} has no more of those to choose.", name=sheet.name))


def choose(game: Game, sheet: Sheet, key: str, picks: Sequence[str]) -> Sheet:
    """With these options of one choice taken."""
    choice = find(game, sheet, key)
    if len(picks) > choice.left and choice.sort != "gear":
        raise Refusal(tr_plural("Choose {count} at most.", "Choose {count} at most.", choice.left))
    for pick in picks:
        if pick not in (choice := find(game, sheet, key)).options:
            raise Refusal(
                tr("{option} can't be chosen beside the others. Look at the list again.", option=pick)
            )
        sheet = take(game, sheet, choice, pick)
    return sheet


def take(game: Game, sheet: Sheet, choice: Choice, option: str) -> Sheet:
    """With one of a choice's options."""
    match choice.sort:
        case "feature":
            return sheet.but(features=sheet.features | {option: 1})
        case "skills" | "expertise":
            return sheet.but(skills=sheet.skills | {option: sheet.skills.get(option, 0) + 1})
        case "increases":
            sheet = sheet.but(increases=sheet.increases | {option: sheet.increases.get(option, 0) + 1})
            return creation.with_score_raised(sheet, option) if sheet.creation.finished else sheet
        case "gear":
            return taking.with_gear(sheet, option, library_of(game).gear[option])
    return taking.with_spell(game, sheet, option)


def take_other(game: Game, sheet: Sheet, key: str, typed: str) -> Sheet:
    """With a feature of any name in place of a choice: a subclass, or a feat for an increase."""
    choice = find(game, sheet, key)
    price = game.levelling.increase if choice.sort == "increases" else 1
    if choice.sort not in ("feature", "increases") or choice.left < price:
        raise Refusal(tr("{name} has no more of those to choose.", name=sheet.name))
    name = features.spell_name(game, limits.name(typed))
    return _waive(
        sheet.but(features=sheet.features | {name: 1}), {} if name in choice.options else {key: price}
    )


def _waive(sheet: Sheet, more: dict[str, int]) -> Sheet:
    waived = sheet.creation.waived or {}
    return sheet.making(waived=waived | {key: waived.get(key, 0) + n for key, n in more.items()} or None)


def with_all_made(game: Game, sheet: Sheet) -> Sheet:
    """For a character who was made elsewhere: only a further level leaves anything to choose."""
    sheet = sheet.making(waived=None, raised=creation.raises_due(game, sheet) or None)
    return _waive(sheet, {each.key: each.left for each in every_choice(game, sheet) if each.left})
