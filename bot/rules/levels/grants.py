"""The counters, actions, effects and training that follow from a character's classes, race and features.

They go on the sheet, where a player may change them. So only what a change brings or takes is touched."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from bot.language import tr
from bot.refusal import Refusal
from bot.rules.fight import deeds, effects
from bot.rules.game import Casting, Feature, FeatureAction, Game, band, slot_name
from bot.rules.library import taking
from bot.rules.library.shelves import library_of
from bot.rules.sheets import creation, features, stats
from bot.rules.sheets.kit import Action, Effect
from bot.rules.sheets.sheet import CreationState, Pool, Sheet
from bot.rules.value import MOST_FAULTS, Fault, FaultyFile

T = TypeVar("T")
_FIGURE = re.compile(r"\{([a-z]+)\}")


def follow(game: Game, before: Sheet, after: Sheet) -> Sheet:
    """`after`, with all that it is due and `before` was not, and without all that it is no longer due."""
    had, has = counters_of(game, before), counters_of(game, after)
    pools = dict(after.pools)
    for name in had | has:
        pools = _with_counter_moved(pools, name, had.get(name), has.get(name))
    trained = _moved(after.skills, *(dict.fromkeys(training(game, each), 1) for each in (before, after)))
    sheet = after.but(
        pools=pools, skills={name: max(n, after.skills.get(name, 0)) for name, n in trained.items()}
    )
    actions = _moved(sheet.actions, _actions(game, before), _actions(game, sheet))
    return sheet.but(
        actions=actions,
        used={name: gone for name, gone in sheet.used.items() if name in actions},
        effects=_moved(sheet.effects, _effects(game, before), _effects(game, sheet)),
    )


def _moved(held: Mapping[str, T], had: Mapping[str, T], has: Mapping[str, T]) -> dict[str, T]:
    """What a player has made their own stays."""
    now = dict(held)
    for name in (each for each in {**had, **has} if had.get(each) != has.get(each)):
        if name in has and held.get(name, had.get(name)) == had.get(name):
            now[name] = has[name]
        elif name in held and held[name] == had.get(name):
            del now[name]
    return now


def _with_counter_moved(
    pools: dict[str, Pool], name: str, had: Pool | None, has: Pool | None
) -> dict[str, Pool]:
    held = pools.get(name)
    if had == has:
        return pools
    if not (held and has):
        return pools | {name: has} if has else {key: pool for key, pool in pools.items() if key != name}
    maximum = max(1, held.max + has.max - had.max) if had else max(held.max, has.max)
    return pools | {name: has.but(max=maximum, current=max(0, held.current + maximum - held.max))}


def training(game: Game, sheet: Sheet) -> list[str]:
    """The skills and saves that a character's race and first class give them."""
    race, first = game.races.get(sheet.race or ""), game.classes.get(sheet.first_class or "")
    return [*(race.trained if race else ()), *(first.trained if first else ())]


def _castings(game: Game, sheet: Sheet) -> Iterator[tuple[Casting, int]]:
    for name in features.casting_classes(game, sheet):
        if casting := game.classes[name].casting:
            yield casting, sheet.classes[name]


def slots_of(game: Game, castings: list[tuple[Casting, int]]) -> Counter[int]:
    """By the level of spell, the slots that these levels as a caster give, with any of a pact."""
    shared = [
        (casting.share, level) for casting, level in castings if not casting.pact and level >= casting.share
    ]
    # One class alone rounds its share up, and several each round theirs down.
    as_caster = sum(-(-level // share) if len(shared) == 1 else level // share for share, level in shared)
    tables = [band(game.levelling.slots, as_caster)] if as_caster and game.levelling.slots else []
    tables += [band(casting.pact, level) for casting, level in castings if casting.pact]
    return sum((Counter(dict(enumerate(table, 1))) for table in tables), Counter[int]())


def counters_of(game: Game, sheet: Sheet) -> dict[str, Pool]:
    """The slots and other counters that a character's levels and race give them, all full."""
    found, castings = {}, list(_castings(game, sheet))
    pacts = [(casting, level) for casting, level in castings if casting.pact]
    of_pacts = slots_of(game, pacts)
    for level, count in sorted(slots_of(game, castings).items()):
        part = of_pacts[level]
        found[slot_name(level)] = Pool(
            current=count,
            max=count,
            own="rests",
            rest_kind=pacts[0][0].rest if part else None,
            rest_part=part if 0 < part < count else None,
        )
    for feature in features.held(game, sheet).values():
        for name, rule in feature.counters.items():
            most = max(1, rule.floor, stats.total(stats.parts_of(game, sheet, rule.max)))
            found[name] = Pool(current=most, max=most, own="rests", rest_kind=rule.rest)
    return found


def _with_figures(game: Game, sheet: Sheet, feature: Feature, text: str) -> str:
    def figure(name: re.Match[str]) -> str:
        terms = feature.figures.get(name[1])
        return name[0] if terms is None else str(stats.total(stats.parts_of(game, sheet, terms)))

    return _FIGURE.sub(figure, text)


def _read_action(game: Game, sheet: Sheet, feature: Feature, name: str, given: FeatureAction) -> Action:
    options: dict[str, Any] = {
        option: _with_figures(game, sheet, feature, typed) if isinstance(typed, str) else typed
        for option, typed in given
    }
    bare = sheet.but(actions={}, weapons={}, spells={}, used={}, pools=sheet.pools | counters_of(game, sheet))
    return deeds.with_action(game, bare, name, deeds.ActionOptions()._replace(**options)).actions[name]


def _read_effect(game: Game, sheet: Sheet, feature: Feature) -> Effect:
    typed = _with_figures(game, sheet, feature, feature.effect or "")
    return Effect(modifies=effects.read_modifiers(game, sheet, typed), innate=True)


def spells_given(game: Game, sheet: Sheet) -> list[str]:
    """The library's spells that a character's features give them, besides those that they choose."""
    named = [
        name
        for feature in features.held(game, sheet).values()
        for calling, by_level in feature.spells.items()
        for level, names in by_level.items()
        for name in names
        if level <= sheet.classes.get(calling, 0)
    ]
    return list(filter(None, (library_of(game).spells.find(name) for name in named)))


def _actions(game: Game, sheet: Sheet) -> dict[str, Action]:
    found: dict[str, Action] = {}
    for name in spells_given(game, sheet):
        found |= taking.with_spell(game, sheet.but(actions={}, weapons={}, spells={}), name).actions
    for feature in features.held(game, sheet).values():
        for name, given in feature.actions.items():
            with suppress(Refusal):  # it may cost a counter that comes at a later level
                found[name] = _read_action(game, sheet, feature, name, given)
    return found


def _effects(game: Game, sheet: Sheet) -> dict[str, Effect]:
    found: dict[str, Effect] = {}
    for name, feature in features.held(game, sheet).items():
        with suppress(Refusal):
            found |= {name: _read_effect(game, sheet, feature)} if feature.effect else {}
    return found


def require_readable(game: Game) -> Game:
    """Gives a game back, or refuses one with a feature whose action or effect could not be put on a sheet."""
    if game.features and (faults := list(islice(_faults(game), MOST_FAULTS))):
        raise FaultyFile(tr("That game file can't be used."), faults)
    return game


def _faults(game: Game) -> Iterator[Fault]:
    sheet = creation.blank(game, "?", CreationState())
    sheet = sheet.but(classes=dict.fromkeys(game.classes, 1), features=dict.fromkeys(game.features, 1))
    counters = [*counters_of(game, sheet), *(slot_name(level) for level in range(1, 10))]
    sheet = sheet.but(
        features={}, pools=sheet.pools | dict.fromkeys(counters, Pool(current=1, max=1, own="rests"))
    )
    for name, feature in game.features.items():
        place = f"features.{name}.effect"
        try:
            if feature.effect:
                _read_effect(game, sheet, feature)
            for action, given in feature.actions.items():
                place = f"features.{name}.actions.{action}"
                _read_action(game, sheet, feature, action, given)
        except Refusal as refusal:
            yield place, refusal.sentence
