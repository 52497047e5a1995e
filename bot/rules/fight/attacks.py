"""Attacks: who takes part, and the rolls that make one up."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bot.dice import Source
from bot.language import game_term, tr
from bot.refusal import Refusal
from bot.rules import amounts, formulas
from bot.rules.amounts import Amount
from bot.rules.fight import effects, exchange, gear
from bot.rules.fight.costs import Cost
from bot.rules.fight.exchange import Blow, Exchange, Held
from bot.rules.game import HP, Game
from bot.rules.game.judging import Edge
from bot.rules.game.modifiers import ATTACKED, ATTACKS, HELPLESS, MELEE_DAMAGE, ONE_HANDED_DAMAGE
from bot.rules.play import checks, learning, pools, rolls
from bot.rules.play import damage as typed_damage
from bot.rules.play.rolls import Roll
from bot.rules.sheets import features, stats
from bot.rules.sheets.kit import DamagePart, Modifier, Weapon
from bot.rules.sheets.sheet import Sheet, require_alive

_NOTHING = Amount()
_PLAIN_DICE = re.compile(r"\b[0-9]+d[0-9]+\b")


# Whether two characters are in neighbouring cells of a map; None if that is not known.
Nearness = Callable[[int, int], bool | None]


class Attacker(NamedTuple):
    """Who attacks, with what, and how often."""

    id: int
    weapon_name: str
    weapon: Weapon
    times: int
    pays: bool  # only in a fight


class Extras(NamedTuple):
    """What the situation adds."""

    to_hit: Amount = _NOTHING
    damage: Amount = _NOTHING
    edge: Edge | None = None
    typed_damage: tuple[DamagePart, ...] = ()


class Combatants:
    """The sheets of all who take part, as an exchange goes on. The `heroes` among them learn by doing, and
    `holds` are all the concentration that it could end."""

    def __init__(
        self,
        game: Game,
        sheets: dict[int, Sheet],
        source: Source,
        heroes: Collection[int] = (),
        holds: Sequence[Held] = (),
        nearness: Nearness | None = None,
    ) -> None:
        self.is_near: Nearness = nearness or (lambda _one, _other: None)
        self.game, self.sheets, self._source = game, dict(sheets), source
        self.heroes, self.holds = heroes, holds
        self.paid = defaultdict[int, Counter[str]](Counter)  # by character and pool

    def throw(self, character_id: int, planned: Roll, *, started: bool = False) -> Roll:
        """Throws a character's roll, which uses up what was waiting for it. A defence is not `started`."""
        thrown = rolls.without_spent_effects(self.sheets[character_id], planned).thrown(self._source)
        roll, self.sheets[character_id] = rolls.apply_waiting_bonus(
            self.game, self.sheets[character_id], thrown, started=started
        )
        if self.game.learning and character_id in self.heroes:
            roll, self.sheets[character_id] = learning.learn_from(self.game, self.sheets[character_id], roll)
        return roll

    def note_payment(self, character_id: int, cost: Cost) -> None:
        """Keeps what was paid apart from what is suffered, which Fate may change."""
        self.paid[character_id].update(cost.amounts)
        self.paid[character_id][HP] += cost.fuel

    def end_hold(self, held: Held) -> None:
        """Takes off all that a concentration kept going."""
        for bearer, name, _ in held.effects:
            if (effect := self.sheets[bearer].effects.get(name)) and effect.hold == held.hold:
                self.sheets[bearer] = effects.without(self.sheets[bearer], [name])

    def move_hp(self, character_id: int, by: int) -> None:
        """Wounds or heals."""
        if by:
            self.sheets[character_id] = pools.damage(self.sheets[character_id], -by)


def helpless_by(sheet: Sheet) -> str | None:
    """The effect that keeps a character from acting, if any."""
    return next((name for name, _ in stats.keywords_on(sheet, [HELPLESS])), None) if sheet.effects else None


def as_seen_from_afar(game: Game, target: Sheet) -> Sheet:
    """A target as an attack from beyond the next cell meets them."""
    changed = {}
    for name, effect in target.effects.items():
        if effect.condition and name in game.conditions and (edge := game.conditions[name].from_afar):
            others = (each for each in effect.modifies if each.of != ATTACKED)
            changed[name] = effect.but(modifies=(*others, Modifier(of=ATTACKED, by=edge)))
    return target.but(effects=target.effects | changed) if changed else target


def is_open_to_a_critical(game: Game, target: Sheet) -> bool:
    """Whether any hit from the next cell is a critical one."""
    conditions = (game.conditions.get(name) for name, effect in target.effects.items() if effect.condition)
    is_down = bool(game.dying and game.dying.critical_nearby) and target.condition != "up"
    return is_down or any(each and each.critical_nearby for each in conditions)


def is_helpless(game: Game, sheet: Sheet) -> bool:
    """Whether a character can neither act nor evade."""
    if helpless_by(sheet):
        return True
    if game.attack and game.attack.fallen_fight_on:
        return sheet.condition == "dead"
    return sheet.condition != "up" or bool(stats.out_of_commission(game, sheet))


def require_standing(game: Game, sheet: Sheet, to: str) -> None:
    """Refuses the helpless, saying why they are. `to` is "attack", "cast" or "act"."""
    require_alive(sheet)
    if not is_helpless(game, sheet):
        return
    name = sheet.name
    if effect := helpless_by(sheet):
        cause = game_term(effect) if sheet.effects[effect].condition else effect
        raise Refusal(tr("{name} can't act, because of {effect}.", name=name, effect=cause))
    state = "out of commission" if sheet.condition == "up" else sheet.hp.at_zero or "unconscious"
    why = {
        ("out of commission", "attack"): tr("{name} is out of commission, and can't attack.", name=name),
        ("out of commission", "cast"): tr("{name} is out of commission, and can't cast.", name=name),
        ("out of commission", "act"): tr("{name} is out of commission, and can't act.", name=name),
        ("down", "act"): tr("{name} is down, and can't act.", name=name),
        ("unconscious", "act"): tr("{name} is unconscious, and can't act.", name=name),
        ("down", "attack"): tr("{name} is down, and can't attack.", name=name),
        ("down", "cast"): tr("{name} is down, and can't cast.", name=name),
        ("unconscious", "attack"): tr("{name} is unconscious, and can't attack.", name=name),
        ("unconscious", "cast"): tr("{name} is unconscious, and can't cast.", name=name),
    }
    raise Refusal(why.get((state, to), f"{name} is {state}, and can't {to}."))


def affordable_attacks(game: Game, sheet: Sheet, weapon: Weapon) -> int | None:
    """How many attacks a fighter could pay for now; None if they cost nothing."""
    pool = gear.rules_of(game).pool
    return sheet.pools[pool].current // weapon.ap if pool and weapon.ap else None


def _skill(kind: str | None, weapon: Weapon) -> list[str]:
    return [f"{kind}: {weapon.skill}"] if kind and weapon.skill else []


def is_ranged(game: Game, hit: str) -> bool:
    """Whether a formula to hit goes by the game's roll for ranged attacks."""
    return bool(game.attack and game.attack.ranged_roll in formulas.names_in(hit))


def to_hit(
    game: Game,
    sheet: Sheet,
    name: str,
    weapon: Weapon,
    extra: Amount = _NOTHING,
    edge: Edge | None = None,
    target: Sheet | None = None,
) -> Roll:
    """The roll to hit with a weapon, not yet thrown."""
    rules = gear.rules_of(game)
    check = rules.ranged_roll if weapon.ranged and rules.ranged_roll else rules.roll
    added = [(name, Amount(flat=weapon.bonus)), ("bonus", extra)]
    skill = _skill(gear.skill_kind(game), weapon)
    plus = None
    if weapon.hit:
        check, plus = formulas.take_name(weapon.hit, [*game.rolls, *game.skill_attributes])
    return checks.plan_check(
        game,
        sheet,
        check,
        skill,
        added,
        title=rules.name,
        edge=edge,
        group=ATTACKS,
        plus=plus,
        against=target,
    )


def groups_of_damage(weapon: Weapon) -> list[str]:
    """The names by which an effect can add to this weapon's damage, and not to all."""
    return [] if weapon.ranged else [MELEE_DAMAGE, *[ONE_HANDED_DAMAGE] * (not weapon.two_handed)]


def damage(
    game: Game,
    sheet: Sheet,
    name: str,
    weapon: Weapon,
    extra: Amount = _NOTHING,
    more: Sequence[DamagePart] = (),
) -> Roll:
    """The damage roll of a weapon, not yet thrown, with an `extra` amount and `more` of other types."""
    is_bare = name == gear.rules_of(game).bare_hands.name
    groups = [each for each in groups_of_damage(weapon) if not (is_bare and each == ONE_HANDED_DAMAGE)]
    if weapon.damage:
        parts_of_both = [*_with_rerolls(game, sheet, weapon, weapon.damage), *more]
        return typed_damage.plan_roll(
            game, sheet, _of_one_type(parts_of_both), [("bonus", extra)], groups=groups
        )
    rules = gear.rules_of(game)
    rule = rules.damage
    terms = rule.ranged_sum if weapon.ranged and rule.ranged_sum is not None else rule.sum
    dice = amounts.read(rule.dice or weapon.dice or rules.bare_hands.dice or "0")
    harm = [(name, Amount(flat=weapon.harm))] if rule.dice else []
    if more:
        own = DamagePart(amount=dice.text)
        return typed_damage.plan_roll(
            game, sheet, [own, *more], [*harm, ("bonus", extra)], terms, groups=groups
        )
    parts = [
        (label, value)
        for label, value in stats.parts_of(game, sheet, terms)
        if value or label in sheet.attributes
    ]
    parts += stats.additions(game, sheet, rule.name)
    touching = {rule.name, *groups, *stats.stats_behind(game, sheet, terms)}
    return rolls.compose_roll(sheet, rule.name, dice.text, parts, [*harm, ("bonus", extra)], touching)


def _with_rerolls(game: Game, sheet: Sheet, weapon: Weapon, parts: Sequence[DamagePart]) -> list[DamagePart]:
    """A feature may have a two-handed weapon's own dice rolled once more, if they are low."""
    held = features.held(game, sheet).values() if weapon.two_handed and not weapon.ranged else ()
    first, *others = parts
    if most := max((each.rerolls for each in held), default=0):
        first = first.but(amount=_PLAIN_DICE.sub(rf"\g<0>ro<{most + 1}", first.amount, count=1))
    return [first, *others]


def _of_one_type(parts: Sequence[DamagePart]) -> list[DamagePart]:
    """What is added to a weapon's damage with no type of its own has the weapon's."""
    first = parts[0]
    return [each if each.type or each.pool else first.but(amount=each.amount) for each in parts]


def guard(game: Game, sheet: Sheet) -> Roll | None:
    """What is taken off the damage: a roll not yet thrown, or a stat as a roll with no dice."""
    less = gear.rules_of(game).damage.less
    if less in game.stats:
        value = stats.stat(game, sheet, less)
        return Roll(dice=str(value), check=less) if value else None
    return checks.plan_check(game, sheet, less) if less else None


def evasions(game: Game, sheet: Sheet, *, ranged: bool = False) -> list[Roll]:
    """The rolls that a character could evade with. One that takes a weapon skill is a parry."""
    rules, found = gear.rules_of(game), []
    weapon = sheet.weapons.get(sheet.wielded or "")
    for name in rules.evade:
        kind = game.rolls[name].skill_kind if name in game.rolls else None
        if not kind:
            found.append(checks.plan_check(game, sheet, name))
        elif weapon and (rules.parry_ranged or not (ranged or weapon.ranged)):
            found.append(checks.plan_check(game, sheet, name, _skill(kind, weapon), title=name))
    return found


def cannot_evade(game: Game, sheet: Sheet, roll: Roll) -> bool:
    """Whether there is no use in a character throwing a roll that is set against another's."""
    is_evasion = game.attack and (roll.of or roll.check) in game.attack.evade
    return roll.fails_by is not None or bool(is_evasion and is_helpless(game, sheet))


def choose_evasion(game: Game, sheet: Sheet, *, ranged: bool) -> Roll | None:
    """The roll that a character evades an attack with, if they can."""
    found = [roll for roll in evasions(game, sheet, ranged=ranged) if not cannot_evade(game, sheet, roll)]
    if awaited := [roll for roll in found if rolls.is_awaited(sheet, roll)]:
        return awaited[0]
    if gear.rules_of(game).evade_with == "first":
        return next(iter(found), None)
    return max(found, key=rolls.usual_bonus, default=None)


def throw_damage_if_hit(fray: Combatants, within: Exchange, blow: Blow) -> Blow:
    """With what follows a hit thrown, if it lands and has not had that. Dice once thrown are kept."""
    if not exchange.is_aimed(within, blow) or not exchange.lands(within, blow):
        return blow
    if not blow.struck:
        blow = blow.but(
            damage=blow.damage and fray.throw(blow.attacker, blow.damage),
            guard=blow.guard and fray.throw(blow.target, blow.guard),
            save=blow.save and fray.throw(blow.target, blow.save),
            struck=True,
        )
    if blow.damage and blow.damage.faces and not blow.critical and exchange.is_critical(within, blow):
        blow = blow.but(critical=fray.throw(blow.attacker, typed_damage.plan_critical(blow.damage)))
    return blow
