"""Which terms go into a check."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from bot.dice import FullName
from bot.language import game_term, in_english, storable, tr
from bot.names import exact, fold, listed, pick, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.amounts import Amount
from bot.rules.game import CASTING, LEVEL, SIZE, Game, NamedRoll, Term
from bot.rules.game.judging import PLAIN, Edge
from bot.rules.play import rolls
from bot.rules.play.rolls import Roll
from bot.rules.sheets import skills, stats
from bot.rules.sheets.kit import ALL
from bot.rules.sheets.sheet import Sheet, require_alive
from bot.rules.sheets.stats import Part

_NO_RANKS_ADDED = storable("No {term} ranks were added. Name one in the with option.")
_SIZE_MAY_COUNT = storable("Size {size} may count here. If the GM applies it, give it as the bonus.")
_BONUS, _DIFFICULTY = tr("bonus"), tr("difficulty")


def check_names(game: Game) -> list[str]:
    """All that can be rolled as a check in a game: named rolls, attributes and skills."""
    if not game.checks:
        return []
    attributes = game.attributes.names if game.checks.attributes_alone else ()
    return list(dict.fromkeys([*game.rolls, *attributes, *game.skill_attributes]))


def _rule(game: Game, name: str) -> NamedRoll:
    if name in game.rolls:
        return game.rolls[name]
    return game.skill_rolls.get(name) or _sum_of(name)


@lru_cache(maxsize=1024)
def _sum_of(*names: str) -> NamedRoll:
    return NamedRoll.model_validate({"sum": names})


def parts(game: Game, sheet: Sheet, name: str) -> list[Part]:
    """What a check adds to its die as things are, but for any dice that effects add."""
    touching = stats.effects_on(sheet, _touching(game, sheet, name))
    return _own_parts(game, sheet, name) + [(label, amount.flat) for label, amount in touching if amount.flat]


def _touching(game: Game, sheet: Sheet, name: str) -> set[str]:
    if not sheet.effects:
        return set()
    lessens_damage = game.attack and name == game.attack.damage.less
    return {name, *stats.stats_behind(game, sheet, _rule(game, name).sum), *([] if lessens_damage else [ALL])}


def plan_check(
    game: Game,
    sheet: Sheet,
    name: str,
    helping: Iterable[str] = (),
    added: Iterable[tuple[str, Amount]] = (),
    title: str | None = None,
    plus_stat: str | None = None,
    edge: Edge | None = None,
) -> Roll:
    """Any roll of the game's die from a sheet, with the ranks of the `helping` skills and all that modifies
    it. Checks, attacks, evasions and saves all come from here."""
    assert game.checks
    helping = [exact(skill, sheet.skills) or skill for skill in helping]
    ranks = [(skills.split(skill)[1], stats.of_ranks(game, sheet, skill)) for skill in helping]
    more = [Term(stat=plus_stat)] if plus_stat else []
    found = [*_own_parts(game, sheet, name), *ranks, *(p for p in stats.parts_of(game, sheet, more) if p[1])]
    touching = {
        *_touching(game, sheet, name),
        *helping,
        *stats.stats_behind(game, sheet, more),
        title or name,
    }
    title = title or (f"{name} with {in_english(listed(label for label, _ in ranks))}" if ranks else name)
    require_edge(game, edge)
    own = _rule(game, name).thrown
    way, (count, sides) = (PLAIN, own) if own else (game.way, game.checks.thrown)
    marks = game.checks.mark_naturals and not own
    typed = [skills.split(skill)[1] for skill in helping if skills.is_own(game, skill)]
    roll = rolls.compose_roll(sheet, title, "", found, added, touching, mark_naturals=marks, own_skills=typed)
    dice = way.dice(count, sides, stats.total(roll.parts), roll.dice, edge)
    return roll.but(dice=dice, way=None if way is PLAIN else way)


def require_edge(game: Game, edge: Edge | None) -> None:
    """Refuses advantage in a game that has none."""
    if edge and not (game.checks and game.checks.edge):
        raise Refusal(tr("{game} has no advantage or disadvantage. Use bonus.", game=game.name))


def figure(game: Game, sheet: Sheet, name: str) -> str:
    """How good a character is at a check, as their game puts it: +3, 45% or 5 dice."""
    way = PLAIN if _rule(game, name).dice else game.way
    return way.figure(stats.total(parts(game, sheet, name)))


def _lacks_casting(game: Game, sheet: Sheet, name: str) -> bool:
    takes_casting = any(term.stat == CASTING for term in _rule(game, name).sum)
    return takes_casting and not stats.casting_attribute(game, sheet)


def require_caster(game: Game, sheet: Sheet, name: str) -> None:
    """Refuses a check that takes a Casting Attribute to a character who has none."""
    if _lacks_casting(game, sheet, name):
        raise Refusal(
            tr(
                "{name} is no caster, so has no Casting Attribute. A casting power gives one.",
                name=sheet.name,
            )
        )


def _own_parts(game: Game, sheet: Sheet, name: str) -> list[Part]:
    found = stats.parts_of(game, sheet, _rule(game, name).sum)
    if name in game.rolls and name not in game.skill_attributes:
        found += stats.additions(game, sheet, name)
    return [(f"{SIZE} ({sheet.size})" if n == SIZE else n, value) for n, value in found if value or n != SIZE]


def helping_skills(game: Game, sheet: Sheet, name: str | None) -> dict[str, str]:
    """The skills that can go `with` a check, or with any check, by label."""
    own = _rule(game, name).skill_kind if name else None
    kinds = [kind for kind, rule in game.skill_kinds.items() if not name or kind == own or rule.any_check]
    labelled = skills.by_label(game, sheet).items()
    return {label: skill for label, skill in labelled if skills.split(skill)[0] in kinds}


def _rolls_using(game: Game) -> dict[str, list[str]]:
    """For each pool and stat, the named rolls that have it in their sum."""
    return {
        name: using
        for name in (*game.pools, *game.stats)
        if (using := [roll for roll, rule in game.rolls.items() if any(t.stat == name for t in rule.sum)])
    }


def other_names(game: Game) -> dict[str, str]:
    """Each pool or stat that just one named roll uses, and adds nothing to; with the name of that roll."""
    return {
        in_english(game.words.pool(name)): using[0]
        for name, using in _rolls_using(game).items()
        if len(using) == 1 and len(game.rolls[using[0]].sum) == 1 and name not in game.rolls
    }


def pick_check(what: str, rollers: Collection[tuple[Game, Sheet]]) -> str:
    """The one name that `what` stands for among all that these can roll: a check, or else another name for
    one, or a skill that goes with one."""
    games = {game.id: game for game, _ in rollers}.values()
    names = list(dict.fromkeys(name for game in games for name in check_names(game)))
    if what in names:
        return what
    also = {name: others for game in games for name, others in game.other_names.items()}
    missing = tr("There is no check called {typed}.", typed=quoted(what))
    try:
        return pick(what, names, missing, also=also)
    except Refusal:
        others = [name for game, sheet in rollers for name in _leading_to_checks(game, sheet)]
        if any(each.startswith(fold(what)) for name in others for each in (fold(name), *also.get(name, ()))):
            return pick(what, dict.fromkeys([*names, *others]), missing, also=also)
        for using in map(_rolls_using, games):
            if name := exact(what, using, also):
                choices = listed(map(game_term, using[name]), "or")
                raise Refusal(
                    tr(
                        "{figure} is not rolled by itself. Choose {choices}.",
                        figure=game_term(name),
                        choices=choices,
                    )
                ) from None
        raise


def _leading_to_checks(game: Game, sheet: Sheet) -> list[str]:
    return [*helping_skills(game, sheet, None), *other_names(game)]


def has_check(game: Game, sheet: Sheet, name: str) -> bool:
    """Whether a character can roll what `pick_check` has named."""
    if check_name := exact(name, check_names(game), game.other_names):
        return not _lacks_casting(game, sheet, check_name)
    return bool(game.checks and exact(name, _leading_to_checks(game, sheet), game.other_names))


def _find(game: Game, sheet: Sheet, what: str) -> tuple[str, str | None]:
    """The check, and the skill to go with it if `what` was a weapon or an element."""
    label = pick_check(what, [(game, sheet)])
    if label in check_names(game):
        return label, None
    if label not in (labels := helping_skills(game, sheet, None)):
        return other_names(game)[label], None
    kind = skills.split(labels[label])[0]
    for name, rule in game.rolls.items():
        if rule.skill_kind == kind:
            return name, label
    raise Refusal(
        tr(
            "{skill} adds to a related check. Name the check in what, and put {skill} in with.",
            skill=skills.word_label(game, label),
        )
    )


def _helper(game: Game, sheet: Sheet, name: str, typed: str) -> str:
    if not game.skill_kinds:
        raise Refusal(
            tr("Nothing goes with a check in {game}. For a situational figure, use bonus.", game=game.name)
        )
    own = _rule(game, name).skill_kind
    kinds = [kind for kind, rule in game.skill_kinds.items() if kind == own or rule.any_check]
    labels = helping_skills(game, sheet, name)
    taken = listed(map(game_term, kinds), "or")
    if ":" in typed or exact(typed, skills.by_label(game, sheet), game.other_names):
        skill = skills.find(game, sheet, typed, to_change=False)
    else:
        missing = tr("There is no {kinds} skill called {typed}.", kinds=taken, typed=quoted(typed))
        advice = tr("For one without ranks, write “{kind}: name”.", kind=game_term(own)) if own else ""
        skill = labels[pick(typed, labels, missing, advice=advice, also=game.other_names)]
    if skills.split(skill)[0] not in kinds:
        raise Refusal(
            tr(
                "{skill} does not go with {check}, which takes these skills: {kinds}.",
                skill=skills.word_name(game, skill),
                check=game_term(name),
                kinds=listed(map(game_term, kinds)),
            )
        )
    return skill


def check(
    game: Game,
    sheet: Sheet,
    what: str,
    using: str | None = None,
    bonus: int = 0,
    difficulty: int | None = None,
    edge: Edge | None = None,
) -> Roll:
    """The check, not yet thrown."""
    if not game.checks:
        raise Refusal(tr("{game} has no checks. Use /roll.", game=game.name))
    require_alive(sheet)
    name, implied = _find(game, sheet, what)
    rule = _rule(game, name)
    require_caster(game, sheet, name)
    notes = []
    helping: dict[str | None, str] = {}
    for typed in dict.fromkeys(filter(None, (implied, *map(str.strip, (using or "").split(","))))):
        skill = _helper(game, sheet, name, typed)
        kind = skills.split(skill)[0]
        if helping.setdefault(kind, skill) != skill:
            both = listed((skills.word_name(game, each) for each in (helping[kind], skill)), "or")
            raise Refusal(
                tr(
                    "A check takes one {kind} skill. Choose {choices}.",
                    kind=game_term(kind or ""),
                    choices=both,
                )
            )
    trained = any(skills.split(skill)[0] == rule.skill_kind for skill in sheet.skills)
    if rule.skill_kind and trained and rule.skill_kind not in helping:
        notes.append(_NO_RANKS_ADDED.format(term=rule.skill_kind))
    added = [("bonus", Amount(flat=limits.amount(bonus, _BONUS, least=-limits.AMOUNT)))]
    if sheet.size and name in game.checks.size_reminder:
        notes.append(_SIZE_MAY_COUNT.format(size=sheet.size))
    roll, target = plan_check(game, sheet, name, helping.values(), added, edge=edge), None
    if difficulty is not None:
        ties_succeed = game.checks.ties_succeed if rule.ties_succeed is None else rule.ties_succeed
        target = roll.judge.difficulty(limits.amount(difficulty, _DIFFICULTY, -limits.AMOUNT), ties_succeed)
    return roll.but(difficulty=target, notes=tuple(notes)) if target or notes else roll


def named_values(game: Game, sheet: Sheet) -> dict[str, int]:
    """What each name on a sheet stands for in a dice expression."""
    values = {
        label: stats.of_ranks(game, sheet, skill) for label, skill in skills.by_label(game, sheet).items()
    }
    for skill, base in game.skills.base.items() if game.skills else ():
        values[skill] = values.get(skill, 0) + stats.total(stats.parts_of(game, sheet, base))
    values |= {name: game.bonus(score) for name, score in sheet.attributes.items()}
    taken = set(map(fold, values))
    values |= {FullName(name): n for name, n in _derived(game, sheet).items() if fold(name) not in taken}
    return values | _in_other_languages(game, values)


def _in_other_languages(game: Game, values: dict[str, int]) -> dict[str, int]:
    """Each name in full, and an attribute's first three letters too. None takes over a spelling that means
    one of the file's own names, or that two would share."""
    own, meanings = [fold(name) for name in values], defaultdict[str, set[str]](set)
    for name in values:
        for other in game.other_names.get(name, ()):
            meanings[other].add(name)
            if name in game.attributes.names:
                meanings[other[:3]].add(name)
    return {
        FullName(other): values[names.pop()]
        for other, names in meanings.items()
        if len(names) == 1 and not any(each.startswith(other) for each in own)
    }


def _derived(game: Game, sheet: Sheet) -> dict[str, int]:
    values = {name: len(held.takes) for name, held in sheet.abilities.items() if held.kind == "power"}
    values |= {name: stats.total(parts(game, sheet, name)) for name in game.rolls}
    values |= {name: stats.stat(game, sheet, name) for name in game.stats}
    values |= {name: pool.current for name, pool in sheet.pools.items()}
    if game.expoints.levels:
        values[LEVEL] = game.level(sheet.expoints.earned)
    if game.sizes:
        values[SIZE] = sheet.size
    if attribute := stats.casting_attribute(game, sheet):
        values[CASTING] = game.bonus(sheet.attributes[attribute])
    return values
