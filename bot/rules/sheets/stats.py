"""Everything that is derived from a sheet."""

from collections.abc import Collection, Iterable

from bot.rules import amounts
from bot.rules.amounts import Amount
from bot.rules.game import CASTING, CLASS_HP, HP, LEVEL, SIZE, Game, Stat, Term, band
from bot.rules.game.modifiers import KEYWORDS
from bot.rules.sheets import features
from bot.rules.sheets.kit import Modifier
from bot.rules.sheets.sheet import Pool, Sheet

# A named share of a total, such as ("Stealth", 4).
Part = tuple[str, int]


def makes_caster(game: Game, ability: str) -> bool:
    """Whether the game says that this ability lets a character cast."""
    return ability in game.catalogue and game.catalogue[ability].caster


def casting_attribute(game: Game, sheet: Sheet) -> str | None:
    """The attribute that a character casts with; None for one who is no caster."""
    for name, ability in sheet.abilities.items():
        if ability.attribute and makes_caster(game, name):
            return ability.attribute
    castings = (game.classes[name].casting for name in features.casting_classes(game, sheet))
    return next((each.attribute for each in castings if each), None) if sheet.classes else None


def casting_stats(game: Game) -> list[str]:
    """The stats that go by the Casting Attribute, and so mean nothing to one who has none."""
    return [name for name, rule in game.stats.items() if any(term.stat == CASTING for term in rule.sum)]


def shown(game: Game, sheet: Sheet) -> dict[str, Stat]:
    """The stats that are on a character's first page."""
    is_idle = game.classes and not casting_attribute(game, sheet)
    idle = [name for name in casting_stats(game) if name not in sheet.adjustments] if is_idle else []
    return {name: rule for name, rule in game.stats.items() if rule.shown and name not in idle}


def additions(game: Game, sheet: Sheet, target: str) -> list[Part]:
    """What the character's race, abilities and armour add to a skill, roll, pool or stat."""
    parts = []
    if sheet.race in game.races and (added := game.races[sheet.race].adds.get(target)):
        parts.append((sheet.race, added))
    for name, ability in sheet.abilities.items():
        each = game.catalogue[name].adds.get(target) if name in game.catalogue else None
        if each == "asked":
            sign = -1 if ability.kind == "fault" else 1
            parts.append((name, sign * sum(take.amount or 0 for take in ability.takes)))
        elif each:
            parts.append((name, each * len(ability.takes)))
    if sheet.armours and game.attack and target in game.attack.armour:
        on = (name for name in (sheet.worn, sheet.shield) if name and name in sheet.armours)
        parts += [(name, _armour_bonus(game, sheet, name)) for name in on]
    return parts + _added_by_features(game, sheet, target) if target in game.added_by_features else parts


def _armour_bonus(game: Game, sheet: Sheet, name: str) -> int:
    """Less as much of the attribute as it keeps from counting."""
    attribute, limit = game.attack and game.attack.armour_limits, sheet.armour_limits.get(name)
    if not attribute or limit is None:
        return sheet.armours[name]
    own = game.bonus(sheet.attributes[attribute])
    return sheet.armours[name] - (max(0, own - limit) if limit else own)


def _added_by_features(game: Game, sheet: Sheet, target: str) -> list[Part]:
    """Of those that stand in for armour, only the best counts."""
    is_armoured, always, instead = sheet.worn in sheet.armours, list[Part](), list[Part]()
    for name, feature in features.held(game, sheet).items():
        if target in feature.adds and feature.when != ("unarmoured" if is_armoured else "armoured"):
            part = name, total(parts_of(game, sheet, feature.adds[target]))
            (instead if feature.when == "unarmoured" else always).append(part)
    return always + sorted(instead, key=lambda part: -part[1])[:1]


def stats_behind(game: Game, sheet: Sheet, terms: Iterable[Term]) -> set[str]:
    """The attributes, skills and stats through which an effect reaches a sum: not those that it divides or
    looks up, as they are on another scale."""
    names: set[str] = set()
    for term in terms if sheet.effects else ():
        name = casting_attribute(game, sheet) if term.stat == CASTING else term.stat
        if term.table or term.divide != 1:
            continue
        if name and (not term.if_has or term.if_has in sheet.abilities):
            names |= {name, *(stats_behind(game, sheet, game.stats[name].sum) if name in game.stats else ())}
    return names


def effects_on(sheet: Sheet, names: Collection[str]) -> list[tuple[str, Amount]]:
    """Each modifier of any of these names, under its effect's name. So each counts once in a sum, however
    many ways lead from it to that sum."""
    return [
        (name, amounts.read(modifier.by))
        for name, effect in sheet.effects.items()
        for modifier in effect.modifies
        if modifier.of in names and modifier.by not in KEYWORDS
    ]


def keywords_on(sheet: Sheet, keywords: Collection[str]) -> list[tuple[str, Modifier]]:
    """Each modifier that does one of these things in place of adding an amount, under its effect's name."""
    return [
        (name, modifier)
        for name, effect in sheet.effects.items()
        for modifier in effect.modifies
        if modifier.by in keywords
    ]


def parts_of(game: Game, sheet: Sheet, terms: Iterable[Term]) -> list[Part]:
    """What each term of a game file's sum comes to on this sheet."""
    parts: list[Part] = []
    for term in terms:
        name = casting_attribute(game, sheet) if term.stat == CASTING else term.stat
        if (term.if_has and term.if_has not in sheet.abilities) or (term.stat and not name):
            continue
        if name is None:
            parts.append((term.if_has or "base", term.factor // term.divide))
            continue
        value = _value(game, sheet, name, score=term.score)
        if term.or_stat and (other := _value(game, sheet, term.or_stat, score=term.score)) > value:
            name, value = term.or_stat, other
        times = term.factor * (features.level_of(game, sheet) if term.per_level else 1)
        parts.append((name, times * (band(term.table, value) if term.table else value) // term.divide))
        if name in game.skill_attributes:
            parts += [(source, term.factor * added) for source, added in additions(game, sheet, name)]
    return parts


def _value(game: Game, sheet: Sheet, name: str, *, score: bool) -> int:
    if name in sheet.attributes:
        return sheet.attributes[name] if score else game.bonus(sheet.attributes[name])
    if name in game.stats:
        return _stat_before_effects(game, sheet, name)
    if name in game.skill_attributes:
        return of_ranks(game, sheet, name)
    if name in game.pools and name in sheet.pools:  # never a counter, which its player can set
        return sheet.pools[name].current
    if name == LEVEL:
        return features.level_of(game, sheet)
    if name == CLASS_HP:
        return features.class_hp(game, sheet)
    return sheet.size if name == SIZE else sheet.classes.get(name, 0)


def of_ranks(game: Game, sheet: Sheet, skill: str) -> int:
    """What a character's ranks in a skill are worth, with any points that a GM has set besides."""
    ranks, points = sheet.skills.get(skill, 0), sheet.skill_points.get(skill, 0)
    if ranks and game.skills and game.skills.worth is not None:
        return ranks * total(parts_of(game, sheet, game.skills.worth)) + points
    return ranks + points


def total(parts: Iterable[Part]) -> int:
    """What named parts add up to."""
    return sum(value for _, value in parts)


def stat(game: Game, sheet: Sheet, name: str) -> int:
    """A derived stat as it is now. It is not rolled, so an effect's dice do nothing to it."""
    rule = game.stats[name]
    touching = effects_on(sheet, {name, *stats_behind(game, sheet, rule.sum)})
    value = _stat_before_effects(game, sheet, name) + sum(amount.flat for _, amount in touching)
    return value if rule.floor is None else max(rule.floor, value)


def _stat_before_effects(game: Game, sheet: Sheet, name: str) -> int:
    floor, value = game.stats[name].floor, derived_stat(game, sheet, name) + sheet.adjustments.get(name, 0)
    return value if floor is None else max(floor, value)


def derived_stat(game: Game, sheet: Sheet, name: str) -> int:
    """A stat by the game's sum, before any effect, or any adjustment of a GM's."""
    return total(parts_of(game, sheet, game.stats[name].sum) + additions(game, sheet, name))


def with_stat(game: Game, sheet: Sheet, name: str, figure: int) -> Sheet:
    """With a stat at this figure, kept as a distance from the derived one so that scores still move it."""
    adjustments = sheet.adjustments | {name: figure - derived_stat(game, sheet, name)}
    return sheet.but(adjustments={key: by for key, by in adjustments.items() if by})


def derived_max(game: Game, sheet: Sheet, pool: str) -> int:
    """A pool's maximum by the game's formula, before any adjustment of a GM's."""
    rule = game.pools[pool]
    return max(rule.floor, total(parts_of(game, sheet, rule.max) + additions(game, sheet, pool)))


def out_of_commission(game: Game, sheet: Sheet) -> list[str]:
    """The attributes so low that they put the character out of commission."""
    limit = game.attributes.out_of_commission
    return [] if limit is None else [name for name, score in sheet.attributes.items() if score <= limit]


def due_maximum(game: Game, sheet: Sheet, name: str) -> int:
    """The maximum that a pool should have, with any adjustment of a GM's."""
    adjustment = sheet.pools[name].adjustment if name in sheet.pools else 0
    return max(game.pools[name].floor, derived_max(game, sheet, name) + adjustment)


def settle_maximums(game: Game, sheet: Sheet) -> Sheet:
    """The sheet with each maximum brought into line with the scores and abilities behind it."""
    pools = dict(sheet.pools)
    for name in game.pools:
        pool, maximum = pools.get(name), due_maximum(game, sheet, name)
        pools[name] = (
            resize_pool(game, sheet, name, pool, maximum) if pool else Pool(current=maximum, max=maximum)
        )
    at_zero = game.pools[HP].at_zero
    if pools[HP].at_zero != (wanted := None if at_zero == "unconscious" else at_zero):
        pools[HP] = pools[HP].but(at_zero=wanted)
    return sheet if pools == sheet.pools else sheet.but(pools=pools)


def resize_pool(game: Game, sheet: Sheet, name: str, pool: Pool, maximum: int) -> Pool:
    """A pool of the sheet's under a new maximum."""
    finished = sheet.creation.finished
    if maximum == pool.max and not (finished and pool.owed):
        return pool
    if finished:
        wanted = pool.current + (maximum - pool.max if game.pools[name].follows_max else 0)
        return pool.but(max=maximum).set_to(_same_condition(name, pool, wanted)).but(tally=pool.tally)
    # In creation a maximum can be lowered and raised at will, which must not close a wound.
    wanted = pool.current - (pool.owed or 0) + maximum - pool.max
    current = min(maximum, _same_condition(name, pool, wanted))
    return pool.but(max=maximum, current=current, owed=max(0, current - wanted) or None)


def _same_condition(name: str, pool: Pool, moved: int) -> int:
    if name != HP:
        return max(0, moved)
    return max(1, moved) if pool.current > 0 else min(-1, moved) if pool.current < 0 else 0
