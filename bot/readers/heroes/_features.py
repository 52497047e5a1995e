"""A hero's classes, race and features under the game's names, and the counters that go with them."""

import re

from bot.names import exact, fold
from bot.readers.heroes.record import Hero, caster_level, short_name
from bot.rules import limits
from bot.rules.game import Game, band, slot_name
from bot.rules.sheets import features
from bot.rules.sheets.sheet import Pool, Sheet

_RENAMED = {
    "Draconic Sorcery": "Draconic Bloodline", "Draconic": "Draconic Bloodline", "Fiend Patron": "The Fiend",
    "Fiend": "The Fiend", "Evoker": "School of Evocation", "Evocation": "School of Evocation",
    "Life": "Life Domain", "Lore": "College of Lore", "Devotion": "Oath of Devotion", "Defence": "Defense",
    "Monk's Focus": "Ki", "Ki Points": "Ki", "Focus Points": "Ki", "Lay on Hands Pool": "Lay on Hands",
}  # fmt: skip
_TITLE = re.compile(r"^(?:(?:Path|Way|Warrior) of the |Fighting Style: ?)|\s*\([^()]*\)$", re.I)
# Headings that tools list among the features, and whose effects are in the figures.
_HEADINGS = re.compile(
    r"(?:[0-9]+: )?(?:.*ability score (?:improvement|increase)s?|age|alignment|size|speed|"
    r"languages?|creature type|"
    r"hit points|proficiencies|equipment|spellcasting|pact magic|core \w+ traits|\w+ subclass|activate .*)",
    re.I,
)


def with_origins(game: Game, sheet: Sheet, hero: Hero) -> Sheet:
    """With the classes, the race, and each feature that those do not bring."""
    classes: dict[str, int] = {}
    for given, level in hero.classes.items():
        name = short_name(given)
        word = next(
            filter(None, (exact(each, game.classes, game.other_names) for each in (name, *name.split()))),
            None,
        )
        if word and hero.is_printed:  # as in “Life Cleric”
            hero.features.insert(0, re.sub(re.escape(word), "", name, flags=re.I).strip(" -:"))
        name = (word if hero.is_printed else exact(name, game.classes, game.other_names)) or name
        classes[name] = classes.get(name, 0) + level
        if name not in game.classes:
            hero.remark("recorded", name)
    race = exact(hero.race, game.races, game.other_names) or short_name(hero.race) or None
    if race and race not in game.races:
        hero.remark("recorded", race)
    sheet = sheet.but(classes=classes, first_class=next(iter(classes), None), race=race)
    ancestries = (f"{kind.title()} Ancestry" for defence, kind in hero.defences if defence == "resist")
    offered = {each for feature in features.held(game, sheet).values() for each in feature.choose}
    names = [*[each for each in ancestries if each in offered][:1], *map(short_name, hero.features)]
    # What is chosen goes first, as it brings other features with it.
    for name in sorted(filter(None, names), key=lambda each: _own_name(game, each) not in offered):
        sheet = _with_feature(game, sheet, hero, name)
    return sheet


def _own_name(game: Game, name: str) -> str:
    bare = _TITLE.sub("", name.replace("’", "'"))
    return (
        exact(name, game.features) or exact(_RENAMED.get(bare, bare), game.features, game.other_names) or name
    )


def _with_feature(game: Game, sheet: Sheet, hero: Hero, given: str) -> Sheet:
    name, held = _own_name(game, given), features.held(game, sheet)
    if _HEADINGS.fullmatch(name) or fold(_TITLE.sub("", name)) in {
        fold(_TITLE.sub("", each)) for each in held
    }:
        return sheet
    if exact(name, sheet.features):
        return sheet
    if len(sheet.features) >= limits.FEATURES:
        hero.remark("no room", name)
        return sheet
    sheet = sheet.but(features=sheet.features | {name: 1})
    if name not in game.features or name not in features.held(game, sheet):
        hero.remark("recorded", name)
    return sheet


def with_counters(game: Game, sheet: Sheet, hero: Hero) -> Sheet:
    """With the file's slots and uses, where it has more than the game gives or has spent some."""
    pools, held = dict(sheet.pools), features.held(game, sheet)
    level = caster_level(hero.casters)
    by_rule = (
        dict(enumerate(band(game.levelling.slots, level), 1)) if level > 0 and game.levelling.slots else {}
    )
    for level in range(1, 10):
        name = slot_name(level)
        pool = pools.get(name, Pool(current=0, max=0, own="rests"))
        if (most := hero.slots.get(level) or max(pool.max, by_rule.get(level, 0))) > 0:
            left = hero.slots_left.get(level, most - hero.slots_spent.get(level, 0))
            pools[name] = pool.but(max=most, current=max(0, min(most, left)))
    for given, (most, spent, after_short_rest) in hero.counters.items():
        name = short_name(given).replace(".", "")
        feature = held.get(_own_name(game, name))
        own = exact(name.rpartition(": ")[2], pools) or (feature and next(iter(feature.counters), None))
        if (
            not 0 < most <= limits.GEAR
            or not name
            or own in game.pools
            or (not own and feature and feature.actions)
        ):
            continue
        if not own and sum(bool(each.own) for each in pools.values()) >= limits.COUNTERS:
            hero.remark("no room", name)
            continue
        rest = "short" if after_short_rest and "short" in game.rests else None
        pool = pools.get(own or name) or Pool(current=most, max=most, own="rests", rest_kind=rest)
        pools[own or name] = pool.but(max=most, current=max(0, min(most, most - spent)))
    return sheet.but(pools=pools)
