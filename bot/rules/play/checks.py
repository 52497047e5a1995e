"""Which terms go into a check."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import cast

from bot.dice import FullName
from bot.language import game_term, in_english, storable, tr, tr_context
from bot.names import exact, fold, listed, pick, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules import formulas, limits
from bot.rules.amounts import Amount
from bot.rules.game import CASTING, HP, LEVEL, SIZE, Game, NamedRoll, Term
from bot.rules.game.judging import PLAIN, Edge
from bot.rules.game.modifiers import ADVANTAGE, ALL, ATTACKED, ATTACKS, CHECKS, DISADVANTAGE, FAILS, SAVES
from bot.rules.play import rolls
from bot.rules.play.rolls import Roll
from bot.rules.sheets import features, skills, stats
from bot.rules.sheets.kit import Action
from bot.rules.sheets.sheet import Sheet, require_alive
from bot.rules.sheets.stats import Part

_NO_RANKS_ADDED = storable("No {term} ranks were added. Name one in the with option.")
_SIZE_MAY_COUNT = storable("Size {size} may count here. If the GM applies it, give it as the bonus.")
_BONUS, _DIFFICULTY = tr("bonus"), tr("difficulty")
_OF_A_ROLL = (ADVANTAGE, DISADVANTAGE, FAILS)
_NOTHING = Amount()
_SAVE = tr_context("what may be typed for a saving throw, with commas between", "save, saving")


def check_names(game: Game) -> list[str]:
    """All that can be rolled as a check in a game: named rolls, attributes and skills."""
    return list(game.check_names)


def _rule(game: Game, name: str) -> NamedRoll:
    if name in game.rolls:
        return game.rolls[name]
    has_no_sum = not name or skills.stands_alone(game, name)
    return game.skill_rolls.get(name) or (_sum_of() if has_no_sum else _sum_of(name))


@lru_cache(maxsize=1024)
def _sum_of(*names: str) -> NamedRoll:
    return NamedRoll.model_validate({"sum": names})


def parts(game: Game, sheet: Sheet, name: str) -> list[Part]:
    """What a check adds to its die as things are, but for any dice that effects add."""
    touching = stats.effects_on(sheet, _touching(game, sheet, name))
    return _own_parts(game, sheet, name) + [(label, amount.flat) for label, amount in touching if amount.flat]


def _touching(game: Game, sheet: Sheet, name: str, group: str | None = None) -> set[str]:
    if not sheet.effects:
        return set()
    lessens_damage = game.attack and name == game.attack.damage.less
    groups = [] if lessens_damage else [ALL, group or _group_of(game, name)]
    groups += [CHECKS] if _rule(game, name).bands else []  # a move, even if it is an attack too
    return {name, *stats.stats_behind(game, sheet, _rule(game, name).sum), *groups}


def _group_of(game: Game, name: str) -> str:
    """What a check counts as when it is rolled by its name."""
    attack = game.attack
    if (game.checks and name in game.checks.saves) or (attack and name in attack.evade):
        return SAVES
    return ATTACKS if attack and name in game.rolls and name in (attack.roll, attack.ranged_roll) else CHECKS


def plan_check(
    game: Game,
    sheet: Sheet,
    name: str,
    helping: Iterable[str] = (),
    added: Iterable[tuple[str, Amount]] = (),
    title: str | None = None,
    plus_stat: str | None = None,
    edge: Edge | None = None,
    *,
    group: str | None = None,
    plus: str | None = None,
    against: Sheet | None = None,
) -> Roll:
    """Any roll of the game's die from a sheet, with the ranks of the `helping` skills and all that modifies
    it. Checks, attacks, evasions and saves all come from here.

    `group` is what it counts as, such as `SAVES`, and `plus` a formula to add. An attack is made `against`
    someone, whose effects bear on it too."""
    assert game.checks
    if skills.stands_alone(game, name):
        label = next((label for label, skill in skills.by_label(game, sheet).items() if skill == name), name)
        name, helping, title = "", [name, *helping], title or label
    helping = [exact(skill, sheet.skills) or skill for skill in helping]
    found, behind = _terms(game, sheet, name, helping, plus_stat, plus)
    touching = {*_touching(game, sheet, name, group), *helping, *behind, title or name}
    labels = [skills.split(skill)[1] for skill in helping]
    title = title or (f"{name} with {in_english(listed(labels))}" if labels else name)
    require_edge(game, edge)
    own = _rule(game, name).thrown
    way, (count, sides) = (PLAIN, own) if own else (game.way, game.checks.thrown)
    marks = game.checks.mark_naturals and not own
    typed = [skills.split(skill)[1] for skill in helping if skills.is_own(game, skill)]
    if against and against.effects:
        from_target = [(_cause(against, each), by) for each, by in stats.effects_on(against, [ATTACKED])]
        added = [*added, *((cause or "effect", by) for cause, by in from_target)]
        typed += [cause for cause, _ in from_target if cause and cause not in game.conditions]
    roll = rolls.compose_roll(sheet, title, "", found, added, touching, mark_naturals=marks, own_skills=typed)
    if sheet.effects or (against and (against.effects or _is_exposed(game, against))):
        roll, edge = _under_keywords(game, sheet, roll, touching, against, edge)
    if game.dying and name in game.dying.fails and sheet.condition != "up":
        roll = roll.but(fails_by=roll.fails_by or "")
    dice = way.dice(count, sides, stats.total(roll.parts), roll.dice, edge)
    return roll.but(dice=dice, way=None if way is PLAIN else way, of=name if name and name != title else None)


def _terms(
    game: Game, sheet: Sheet, name: str, helping: list[str], plus_stat: str | None, plus: str | None
) -> tuple[list[Part], set[str]]:
    """What a check adds from the sheet, and the stats by which effects reach its `plus_stat` and `plus`."""
    ranks = [(skills.split(skill)[1], stats.of_ranks(game, sheet, skill)) for skill in helping]
    more = [Term(stat=plus_stat)] if plus_stat else []
    found = [*_own_parts(game, sheet, name), *ranks, *(p for p in stats.parts_of(game, sheet, more) if p[1])]
    if plus:
        worked = work_out(game, sheet, plus)
        found += [*worked.parts, *([("base", worked.flat)] if worked.flat else [])]
        more += [
            Term(stat=each) for each, _ in worked.parts if each in game.attributes.names or each in game.stats
        ]
    return found, stats.stats_behind(game, sheet, more)


def _is_exposed(game: Game, target: Sheet) -> bool:
    return bool(game.dying and game.dying.exposed) and target.condition != "up"


def _cause(bearer: Sheet, effect: str) -> str:
    return "" if bearer.effects[effect].hidden else effect


def _under_keywords(
    game: Game, sheet: Sheet, roll: Roll, touching: Collection[str], against: Sheet | None, edge: Edge | None
) -> tuple[Roll, Edge | None]:
    """The roll with the causes of any advantage, disadvantage or failure, and the edge that they come to."""
    own = [(name, each) for name, each in stats.keywords_on(sheet, _OF_A_ROLL) if each.of in touching]
    causes = [(_cause(sheet, name), each.by) for name, each in own]
    for name, each in stats.keywords_on(against, _OF_A_ROLL) if against else ():
        causes += [(_cause(against, name), each.by)] if against and each.of == ATTACKED else []
    causes += [("", ADVANTAGE)] if against and _is_exposed(game, against) else []
    if not causes:
        return roll, edge
    edges = [cause for cause in causes if cause[1] != FAILS] if game.checks and game.checks.edge else []
    edges += [("", edge)] if edge and edges else []
    kinds: Collection[str | None] = {kind for _, kind in edges} or [edge]
    used_up = [name for name, _ in own if sheet.effects[name].ends == "next-roll"]
    roll = roll.but(
        edges=tuple(dict.fromkeys(edges)),
        players_words=(
            *(roll.players_words or ()),
            *(name for name, _ in causes if name not in game.conditions),
        ),
        fails_by=next((name for name, kind in causes if kind == FAILS), None),
        uses_up=tuple(dict.fromkeys([*roll.uses_up, *used_up])),
    )
    return roll, cast(Edge | None, next(iter(kinds))) if len(kinds) == 1 else None


def value_of(game: Game, sheet: Sheet, name: str) -> int:
    """What a name in a formula stands for. Effects are left out, as a roll counts them by themselves."""
    if name in sheet.attributes or name in game.stats or (name == LEVEL and game.expoints.levels):
        return stats.parts_of(game, sheet, _sum_of(name).sum)[0][1]
    return own_values(game, sheet.but(effects={})).get(name, 0)


def work_out(game: Game, sheet: Sheet, formula: str) -> formulas.Worked:
    """A formula with this sheet's numbers."""
    return formulas.work_out(formula, lambda name: value_of(game, sheet, name))


def with_difficulty(game: Game, roll: Roll, difficulty: int | None) -> Roll:
    """A check that has to meet this difficulty, as its game reads one."""
    if difficulty is None:
        return roll
    assert game.checks
    rule = game.rolls.get(roll.of or roll.check or "")
    own = rule.ties_succeed if rule else None
    number = limits.amount(difficulty, _DIFFICULTY, -limits.AMOUNT)
    return roll.but(
        difficulty=roll.judge.difficulty(number, game.checks.ties_succeed if own is None else own)
    )


def plan_save(
    game: Game,
    sheet: Sheet,
    name: str,
    difficulty: int | None,
    bonus: Amount = _NOTHING,
    edge: Edge | None = None,
) -> Roll:
    """A check that is made to resist something, not yet thrown."""
    if name not in game.check_names:
        raise Refusal(
            tr(
                "The save {save} is no longer a check in {game}.",
                save=game_term(name),
                game=game_term(game.name),
            )
        )
    roll = plan_check(game, sheet, name, added=[("bonus", bonus)], edge=edge, group=SAVES)
    return with_difficulty(game, roll, difficulty)


def require_edge(game: Game, edge: Edge | None) -> None:
    """Refuses advantage in a game that has none."""
    if edge and not (game.checks and game.checks.edge):
        raise Refusal(tr("{game} has no advantage or disadvantage. Use bonus.", game=game.name))


def figure(game: Game, sheet: Sheet, name: str) -> str:
    """How good a character is at a check, as their game puts it: +3, 45% or 5 dice."""
    if skills.stands_alone(game, name):
        return game.way.figure(stats.total(plan_check(game, sheet, name).parts))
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
        for game in games:
            if save := _save_by_attribute(game, what):
                return save
            if game.fate.most and exact(what, [game.words.fate], also):
                raise Refusal(
                    tr(
                        "{Fate} is not rolled in {game}. It is points to spend on a roll: see /fate show.",
                        game=game.name,
                        words=game.words,
                    )
                ) from None
        raise


def _save_by_attribute(game: Game, typed: str) -> str | None:
    """The one save of an attribute that is named beside any language's word for a save."""
    if not (game.checks and any(word in fold(typed) for word in ways_to_type(_SAVE))):
        return None
    named = {exact(word, game.attributes.names, game.other_names) for word in typed.split()}
    saves = [save for save in game.checks.saves if game.skill_attributes.get(save, "") in named]
    return saves[0] if len(saves) == 1 else None


def pool_at_stake(game: Game, roll: Roll) -> str | None:
    """The pool, other than HP, of which a check rolls what is left."""
    rule = game.rolls.get(roll.of or roll.check or "")
    name = rule.sum[0].stat if rule and len(rule.sum) == 1 else None
    return name if name in game.pools and name != HP else None


def is_move(game: Game, action: Action) -> bool:
    """Whether it is just a roll and its text, in a game whose results fall in bands."""
    has_bands = game.checks and game.checks.bands
    return bool(has_bands and action.hit) and action == Action(hit=action.hit, text=action.text)


def own_moves(game: Game, sheet: Sheet) -> list[str]:
    """The actions that are moves. Each is rolled as a check."""
    return [name for name, action in sheet.actions.items() if is_move(game, action)]


def _leading_to_checks(game: Game, sheet: Sheet) -> list[str]:
    return [*helping_skills(game, sheet, None), *other_names(game), *own_moves(game, sheet)]


def has_check(game: Game, sheet: Sheet, name: str) -> bool:
    """Whether a character can roll what `pick_check` has named."""
    if check_name := exact(name, check_names(game), game.other_names):
        return not _lacks_casting(game, sheet, check_name)
    return bool(game.checks and exact(name, _leading_to_checks(game, sheet), game.other_names))


def _find(game: Game, sheet: Sheet, what: str) -> tuple[str, str | None]:
    """The check, and the skill to go with it if `what` was a weapon or an element."""
    label = pick_check(what, [(game, sheet)])
    if label in check_names(game) or label in own_moves(game, sheet):
        return label, None
    if label not in (labels := helping_skills(game, sheet, None)):
        return other_names(game)[label], None
    if skills.stands_alone(game, labels[label]):
        return labels[label], None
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
    if all(rule.alone and not rule.any_check for rule in game.skill_kinds.values()):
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
    added = [("bonus", Amount(flat=limits.amount(bonus, _BONUS, least=-limits.AMOUNT)))]
    name, implied = _find(game, sheet, what)
    if name not in check_names(game) and name in own_moves(game, sheet):
        move = plan_check(game, sheet, "", added=added, title=name, edge=edge, plus=sheet.actions[name].hit)
        return with_difficulty(game, move.but(players_words=(*(move.players_words or ()), name)), difficulty)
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
    if sheet.size and name in game.checks.size_reminder:
        notes.append(_SIZE_MAY_COUNT.format(size=sheet.size))
    roll = with_difficulty(
        game, plan_check(game, sheet, name, helping.values(), added, edge=edge), difficulty
    )
    may_push = game.checks.push and not rule.dice and _group_of(game, name) == CHECKS
    return roll.but(notes=tuple(notes), may_push=may_push) if notes or may_push else roll


def named_values(game: Game, sheet: Sheet) -> dict[str, int]:
    """What each name on a sheet stands for in a dice expression, in any of the game's languages."""
    values = own_values(game, sheet)
    return values | _in_other_languages(game, values)


def own_values(game: Game, sheet: Sheet) -> dict[str, int]:
    """As `named_values`, with the names as the game's file has them."""
    values = {
        label: stats.of_ranks(game, sheet, skill) for label, skill in skills.by_label(game, sheet).items()
    }
    for skill, base in game.skills.base.items() if game.skills else ():
        values[skill] = values.get(skill, 0) + stats.total(stats.parts_of(game, sheet, base))
    values |= {name: game.bonus(score) for name, score in sheet.attributes.items()}
    taken = set(map(fold, values))
    return values | {
        FullName(name): n for name, n in _derived(game, sheet).items() if fold(name) not in taken
    }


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
        values[LEVEL] = features.level_of(game, sheet)
    values |= {name: level for name, level in sheet.classes.items() if name in game.classes}
    if game.sizes:
        values[SIZE] = sheet.size
    if attribute := stats.casting_attribute(game, sheet):
        values[CASTING] = game.bonus(sheet.attributes[attribute])
    return values
