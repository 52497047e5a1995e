"""What can be wrong between the parts of a game file, once each part is well formed."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from bot.language import sentences, tr
from bot.names import did_you_mean, fold
from bot.refusal import Refusal
from bot.rules import amounts
from bot.rules.game import (
    CASTING,
    CLASS_DICE,
    CLASS_HP,
    COMMON_STORY,
    HP,
    LEVEL,
    NIGHT,
    ROLLED_METHODS,
    SIZE,
    Game,
    PriceRange,
    modifiers,
)
from bot.rules.game._translations import translation_faults
from bot.rules.value import MOST_FAULTS, Fault

# /sheet set and /sheet edit use these words for the engine's own fields.
_SET_FIELDS = (SIZE, CASTING, "Race", "Fate", "Creation", "Expoints earned", "Expoints spent")
_EDIT_FIELDS = ("Name", "Portrait", "Name and portrait", "The basics", "Story", *COMMON_STORY)


def game_faults(game: Game) -> list[Fault]:
    """Each with its place in the file."""
    searches = (
        _clashes,
        _attributes,
        _creation,
        _point_buy,
        _sums,
        _races,
        _abilities,
        _judging,
        _attack,
        _spells,
        _conditions,
        _options,
        _classes,
        _features,
        translation_faults,
    )
    return list(islice(chain.from_iterable(search(game) for search in searches), MOST_FAULTS))


def _unknown(place: str, names: Iterable[str | None], known: Collection[str], what: str) -> Iterator[Fault]:
    for name in names:
        if name is not None and name not in known:
            # Translators: {what} is what the name should have been, such as “an attribute”.
            wrong = tr("“{name}” is not {what}.", name=name, what=what)
            yield place, sentences(wrong, did_you_mean(name, known))


def _twice(groups: dict[str, Iterable[str]], taken: Iterable[str] = ()) -> Iterator[Fault]:
    seen = {fold(name) for name in taken}
    for place, names in groups.items():
        for name in names:
            if fold(name) in seen:
                yield place, tr("the name “{name}” is already in use", name=name)
            seen.add(fold(name))


def _clashes(game: Game) -> Iterator[Fault]:
    skills = [skill for skills in game.skills.of.values() for skill in skills] if game.skills else []
    alone = (
        [*game.skills.names, *(n for n in game.skills.base if n not in (*skills, *game.skills.names))]
        if game.skills
        else []
    )
    rolls = [name for name in game.rolls if name not in game.skill_attributes]
    stats = {
        "attributes.names": game.attributes.names,
        "skills.of": skills,
        "skills": alone,
        "pools": game.pools,
    }
    yield from _twice(
        {**stats, "stats": game.stats, "rolls": rolls, "classes": game.classes},
        (*_SET_FIELDS, *[LEVEL] * bool(game.expoints.levels)),
    )
    yield from _twice({f"abilities.{kind}s": shelf for kind, shelf in game.shelves.items()})
    yield from _twice({"story": game.story, **{f"story.{n}": f for n, f in game.story.items()}}, _EDIT_FIELDS)
    yield from _twice({"races": game.races})
    yield from _twice({"skills.kinds": game.skill_kinds})
    for name, kind in game.skill_kinds.items():
        yield from _twice({f"skills.kinds.{name}.known": kind.known})


def _every_attribute_once(game: Game, place: str, names: Collection[str]) -> Iterator[Fault]:
    yield from _unknown(place, names, game.attributes.names, tr("an attribute"))
    if names and sorted(names) != sorted(game.attributes.names):
        yield place, tr("name every attribute exactly once")


def _out_of_range(game: Game, place: str, scores: Iterable[int]) -> Iterator[Fault]:
    lowest, highest = game.attributes.lowest, game.attributes.highest
    for score in scores:
        if not lowest <= score <= highest:
            yield (
                place,
                tr(
                    "{score} is outside the attributes' range of {least} to {most}",
                    score=score,
                    least=lowest,
                    most=highest,
                ),
            )


def _attributes(game: Game) -> Iterator[Fault]:
    attributes = game.attributes
    yield from _out_of_range(game, "attributes.average", [attributes.average])
    grouped = [name for group in attributes.groups.values() for name in group]
    yield from _every_attribute_once(game, "attributes.groups", grouped)
    if game.skills:
        yield from _unknown("skills.of", game.skills.of, attributes.names, tr("an attribute"))
    if game.fate.start > game.fate.most:
        yield (
            "fate.start",
            tr("{start} is more than fate.most, {most}", start=game.fate.start, most=game.fate.most),
        )


def _creation(game: Game) -> Iterator[Fault]:
    creation, count = game.creation, len(game.attributes.names)
    if not count and creation.methods != ("manual",):
        yield "creation.methods", tr('with no [attributes], the only method is "manual"')
    if creation.roll:
        roll = creation.roll
        if roll.keep > roll.dice:
            yield (
                "creation.roll.keep",
                tr("{keep} is more than the {dice} dice rolled", keep=roll.keep, dice=roll.dice),
            )
        yield from _out_of_range(
            game, "creation.roll", [roll.keep * roll.times, roll.keep * roll.sides * roll.times]
        )
        yield from _every_attribute_once(game, "creation.roll.order", roll.order)
    elif set(creation.methods) & set(ROLLED_METHODS):
        yield "creation.roll", tr("a rolled method needs this section")
    if (creation.array or "array" in creation.methods) and len(creation.array) != count:
        yield "creation.array", tr("give {needed} scores, one for each attribute", needed=count)
    yield from _out_of_range(game, "creation.array", creation.array)
    if creation.equalize:
        paired = [name for pair in creation.equalize.pairs for name in pair]
        yield from _unknown("creation.equalize.pairs", paired, game.attributes.names, tr("an attribute"))
        yield from _twice({"creation.equalize.pairs": paired})
    yield from _unknown("creation.idea", [creation.idea], game.story, tr("a form under [story]"))


def _point_buy(game: Game) -> Iterator[Fault]:
    buy = game.creation.point_buy
    if buy is None:
        if "point-buy" in game.creation.methods:
            yield "creation.point_buy", tr("the point-buy method needs this section")
        return
    if buy.prices:
        scores = sorted(buy.prices)
        yield from _out_of_range(game, "creation.point_buy.prices", [scores[0], scores[-1]])
        if scores[-1] - scores[0] != len(scores) - 1:
            yield (
                "creation.point_buy.prices",
                tr("give a price for every score from {least} to {most}", least=scores[0], most=scores[-1]),
            )
        cheapest = buy.prices[scores[0]]
    else:
        cheapest = game.attributes.lowest if buy.lowest is None else buy.lowest
        yield from _out_of_range(game, "creation.point_buy.lowest", [cheapest])
    if (least := cheapest * len(game.attributes.names)) > buy.budget:
        yield "creation.point_buy.budget", tr("the lowest scores already cost {cost}", cost=least)


def _sums(game: Game) -> Iterator[Fault]:
    if HP not in game.pools:
        yield f"pools.{HP}", tr("this is missing")
    scores = [*game.attributes.names, SIZE, CASTING, *[LEVEL] * bool(game.expoints.levels)]
    scores += [CLASS_HP, *game.classes] if game.classes else []
    chosen = [*scores, *game.skill_attributes]
    # So that nothing can depend on itself, a stat uses only those before it.
    skill_free, stats_before = list[str](), dict[str, list[str]]()
    for name, stat in game.stats.items():
        stats_before[f"stats.{name}.sum"] = [*chosen, *list(game.stats)[: len(stats_before)]]
        used = {each for term in stat.sum for each in (term.stat, term.or_stat) if each}
        skill_free += [name] if used <= {*scores, *skill_free} else []
    known_in = {
        "features": scores,
        "rolls": [*chosen, *game.stats, *game.pools],
        "attack": [*chosen, *game.stats],
        "skills": [*scores, *skill_free],
    }
    for name, pool in game.pools.items():
        if name != HP and pool.at_zero != "unconscious":
            yield f"pools.{name}.at_zero", tr("this is for {pool} alone", pool=HP)
    if list(game.expoints.levels) != sorted(set(game.expoints.levels)):
        yield "expoints.levels", tr("each level has to take more than the one before")
    for place, terms in game.terms.items():
        known = stats_before.get(place) or known_in.get(place.partition(".")[0], chosen)
        names = [name for term in terms for name in (term.stat, term.or_stat)]
        yield from _unknown(place, names, known, tr("a stat that can be used here"))
        yield from _unknown(place, [term.if_has for term in terms], game.catalogue, tr("an ability"))
    for name, roll in game.rolls.items():
        yield from _unknown(f"rolls.{name}.with", [roll.skill_kind], game.skill_kinds, tr("a kind of skill"))
    if game.checks:
        yield from _unknown("checks.size_reminder", game.checks.size_reminder, _checks(game), tr("a check"))
    elif game.rolls:
        yield "checks", tr("named rolls need this section for their die")


def _additions(game: Game, place: str, names: Iterable[str]) -> Iterator[Fault]:
    known = [*game.skill_attributes, *game.rolls, *game.pools, *game.stats]
    known += [game.attack.damage.name] if game.attack else []
    return _unknown(place, names, known, tr("a skill, roll, pool or stat"))


def _races(game: Game) -> Iterator[Fault]:
    if game.sizes and 0 not in game.sizes:
        yield "sizes", tr("Size 0, where characters start, is missing")
    for name, race in game.races.items():
        if race.size not in (game.sizes or [0]):
            yield f"races.{name}.size", tr("{size} is not under [sizes]", size=race.size)
        yield from _unknown(f"races.{name}.highest", race.highest, game.attributes.names, tr("an attribute"))
        yield from _additions(game, f"races.{name}.adds", race.adds)
        if any(score < game.attributes.lowest for score in race.highest.values()):
            yield f"races.{name}.highest", tr("no maximum can be below {least}", least=game.attributes.lowest)


def _abilities(game: Game) -> Iterator[Fault]:
    for name, entry in game.catalogue.items():
        place = f"abilities.{game.kind_of(name)}s.{name}"
        yield from _additions(game, f"{place}.adds", entry.adds)
        yield from _unknown(f"{place}.requires", entry.requires, game.catalogue, tr("an ability"))
        if isinstance(entry.price, PriceRange) and entry.price.least > entry.price.most:
            yield f"{place}.price", tr("“from” is above “to”")
        if isinstance(entry.price, tuple) and entry.limit not in (None, len(entry.price)):
            yield f"{place}.limit", tr("a list of prices is its own limit; leave this out")


def _checks(game: Game) -> list[str]:
    return [*game.attributes.names, *game.skill_attributes, *game.rolls]


def _judging(game: Game) -> Iterator[Fault]:
    if not (checks := game.checks):
        return
    if (checks.die is None) == (checks.dice is None):
        yield "checks.die", tr('give either die, such as 20, or dice, such as "2d6"')
        return
    ways = [name for name in ("ladder", "bands", "under", "count") if getattr(checks, name)]
    if len(ways) > 1:
        yield (
            f"checks.{ways[1]}",
            tr("a check is judged one way, and checks.{way} is there already", way=ways[0]),
        )
    if checks.count and not (checks.die and 2 <= checks.count.success <= checks.die):
        yield "checks.count.success", tr("give a face of checks.die, above its lowest")
    yield from _unknown("checks.saves", checks.saves, game.check_names, tr("a check"))
    yield from _unknown("checks.opposed", chain(*checks.opposed.items()), game.check_names, tr("a check"))
    for name in (name for name, roll in game.rolls.items() if roll.bands and checks.under and not roll.dice):
        yield f"rolls.{name}.bands", tr("this is for rolls on which high is good")
    if checks.mark_naturals and not _has_one_die(game):
        yield "checks.mark_naturals", tr("this is for checks of a single die")


def _has_one_die(game: Game) -> bool:
    return bool(game.checks and game.checks.die and not game.checks.count)


def _faces(game: Game, given: dict[str, int | None]) -> Iterator[Fault]:
    for place, face in given.items():
        if face and not (_has_one_die(game) and game.checks and not game.checks.under):
            yield place, tr("this is for checks of a single die, on which high is good")


def _attack(game: Game) -> Iterator[Fault]:
    if not (attack := game.attack):
        return
    if not game.checks:
        yield "checks", tr("attacks need this section for their die")
    rolled: dict[str, list[str | None]] = {
        "roll": [attack.roll],
        "ranged_roll": [attack.ranged_roll],
        "damage.less": [None if attack.damage.less in game.stats else attack.damage.less],
        "evade": [*attack.evade],
    }
    for place, names in rolled.items():
        yield from _unknown(f"attack.{place}", names, _checks(game), tr("an attribute, skill or named roll"))
    yield from _unknown("attack.against", [attack.against], game.stats, tr("under [stats]"))
    if (attack.against and attack.evade) or not (attack.against or attack.evade or game.way.judges_alone):
        yield "attack", tr("give either against, a stat to reach, or evade, the rolls to beat")
    if game.checks and (game.checks.under or game.checks.bands):
        if attack.against:
            yield (
                "attack.against",
                tr("this game's rolls are judged by themselves; leave this out, or use evade"),
            )
        if attack.damage.less and attack.damage.less not in game.stats:
            yield "attack.damage.less", tr("in a game whose rolls are judged by themselves, give a stat")
    yield from _faces(game, {"attack.critical": attack.critical, "attack.fumble": attack.fumble})
    yield from _unknown(
        "attack.pool", [attack.pool], game.pools.keys() - {HP}, tr("a pool that can be spent")
    )
    protected = [*game.skill_attributes, *game.rolls, *game.stats]
    yield from _unknown("attack.armour", attack.armour, protected, tr("a skill, roll or stat"))
    if attack.bare_hands.skill and not any(rule.skill_kind for rule in game.rolls.values()):
        yield "attack.bare_hands.skill", tr("this is for a roll that goes with a kind of skill; leave it out")
    if not (attack.damage.dice or attack.bare_hands.dice):
        yield "attack.bare_hands.dice", tr("give these, or dice for all weapons in attack.damage.dice")
    for place, dice in (("damage", attack.damage.dice), ("bare_hands", attack.bare_hands.dice)):
        if problem := dice and amounts.problem(dice):
            yield f"attack.{place}.dice", problem


def _spells(game: Game) -> Iterator[Fault]:
    if not (spells := game.spells):
        return
    with_skill = [name for name, roll in game.rolls.items() if roll.skill_kind]
    yield from _unknown("spells.roll", [spells.roll], with_skill, tr("a named roll that has “with”"))
    yield from _unknown(
        "spells.pool", [spells.pool], game.pools.keys() - {HP}, tr("a pool that can be spent")
    )
    if game.attack and game.attack.pool == spells.pool:
        yield "spells.pool", tr("attack.pool is this one too; give spells a pool of their own")
    yield from _unknown("spells.resist", [spells.resist], game.stats, tr("under [stats]"))
    yield from _unknown("spells.limited_by_rank", spells.limited_by_rank, game.catalogue, tr("an ability"))


def _conditions(game: Game) -> Iterator[Fault]:
    yield from _twice({"conditions": game.conditions})
    yield from _twice({"damage_types": game.damage_types}, game.pools)
    unknown = [
        fault
        for name, each in game.conditions.items()
        for fault in _unknown(
            f"conditions.{name}.includes", each.includes, game.conditions, tr("a condition")
        )
    ]
    yield from unknown
    for name in () if unknown else game.conditions:
        try:
            found = modifiers.of_condition(game, name)
        except Refusal as refusal:
            yield f"conditions.{name}.modifies", refusal.sentence
        else:
            for problem in filter(None, map(modifiers.problem, found)):
                yield f"conditions.{name}.modifies", problem


def _options(game: Game) -> Iterator[Fault]:
    """Maps, concentration, rests, dying and learning."""
    yield from _unknown("map.speed", filter(None, [game.map.speed]), game.stats, tr("a stat"))
    if game.concentration:
        yield from _save(game, "concentration.save", game.concentration.save, has_difficulty=True)
    yield from _twice({"rests": game.rests}, [NIGHT])
    for kind, rest in game.rests.items():
        yield from _unknown(f"rests.{kind}.refills", rest.refills, game.pools, tr("a pool"))
        if rest.dice and not game.rest_dice:
            yield f"rests.{kind}.dice", tr("this needs the section [rest_dice]")
    if dying := game.dying:
        yield from _save(game, "dying.roll", dying.roll, has_difficulty=dying.difficulty is not None)
        yield from _unknown("dying.fails", dying.fails, game.check_names, tr("a check"))
        yield from _faces(game, {"dying.revives": dying.revives, "dying.fumble": dying.fumble})
        if HP in game.pools and game.pools[HP].at_zero != "down":
            yield "dying", tr('this needs at_zero = "down" under [pools.HP]')
    if game.learning and game.learning.raises and not (game.checks and game.checks.under):
        yield "learning.raises", tr("this is for a game that rolls under its skills")
    dice = {
        "rest_dice.dice": game.rest_dice and game.rest_dice.dice != CLASS_DICE and game.rest_dice.dice,
        "learning.raises": game.learning and game.learning.raises,
    }
    for place, text in dice.items():
        if problem := text and amounts.problem(text):
            yield place, problem


def _classes(game: Game) -> Iterator[Fault]:
    attributes, skills = game.attributes.names, game.skill_attributes
    an_attribute, a_skill, a_feature = tr("an attribute"), tr("a skill"), tr("under [features]")
    if game.classes and not game.expoints.levels:
        yield "expoints.levels", tr("a game with classes needs these")
    yield from _unknown(
        "attack.armour_limits", [game.attack.armour_limits] if game.attack else [], attributes, an_attribute
    )
    for name, race in game.races.items():
        yield from _unknown(f"races.{name}.scores", race.scores, attributes, an_attribute)
        yield from _unknown(f"races.{name}.trained", race.trained, skills, a_skill)
        yield from _unknown(f"races.{name}.features", race.features, game.features, a_feature)
    for name, each in game.classes.items():
        place, casting = f"classes.{name}", each.casting
        named = [*each.usual.scores, *chain.from_iterable(each.needs), casting.attribute if casting else None]
        yield from _unknown(place, named, attributes, an_attribute)
        yield from _unknown(place, [*each.trained, *each.skills_from, *each.usual.skills], skills, a_skill)
        yield from _unknown(
            f"{place}.features", chain.from_iterable(each.features.values()), game.features, a_feature
        )
        yield from _unknown(f"{place}.usual.race", [each.usual.race], game.races, tr("under [races]"))
        yield from _unknown(
            f"{place}.casting.rest", [casting.rest] if casting else [], game.rests, tr("under [rests]")
        )


def _features(game: Game) -> Iterator[Fault]:
    """Their actions are tried on a sheet, by `grants.require_readable`."""
    yield from _twice({"features": game.features})
    for name, each in game.features.items():
        place = f"features.{name}"
        yield from _unknown(place, [each.requires, *each.choose], game.features, tr("under [features]"))
        yield from _additions(game, f"{place}.adds", each.adds)
        rests = [counter.rest for counter in each.counters.values()]
        yield from _unknown(f"{place}.counters", rests, game.rests, tr("under [rests]"))
        yield from _faces(game, {f"{place}.critical": each.critical})


def _save(game: Game, place: str, name: str, *, has_difficulty: bool) -> Iterator[Fault]:
    yield from _unknown(place, [name], game.check_names, tr("a check"))
    is_plain = name in game.rolls and game.rolls[name].dice
    if has_difficulty and not is_plain and game.checks and (game.checks.under or game.checks.bands):
        yield place, tr("give a roll that can be set against a difficulty")
    if not has_difficulty and (is_plain or not game.way.judges_alone):
        yield place, tr("this roll needs a difficulty")
