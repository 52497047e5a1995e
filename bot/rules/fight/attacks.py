"""Attacks: the rolls that make one up, and a volley of them played out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.dice import Source
from bot.language import tr
from bot.refusal import Refusal
from bot.rules import amounts
from bot.rules.amounts import Amount
from bot.rules.fight import effects, exchange, gear
from bot.rules.fight.exchange import Blow, Exchange
from bot.rules.game import Game
from bot.rules.game.judging import Edge
from bot.rules.play import checks, pools, rolls
from bot.rules.play.rolls import Roll
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Weapon
from bot.rules.sheets.sheet import Sheet, require_alive

_NOTHING = Amount()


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


class Combatants:
    """The sheets of all who take part, as an exchange goes on."""

    def __init__(self, game: Game, sheets: dict[int, Sheet], source: Source) -> None:
        self.game, self.sheets, self._source = game, dict(sheets), source

    def throw(self, character_id: int, planned: Roll, *, started: bool = False) -> Roll:
        """Throws a character's roll, which uses up what was waiting for it. A defence is not `started`."""
        thrown = rolls.without_spent_effects(self.sheets[character_id], planned).thrown(self._source)
        roll, self.sheets[character_id] = rolls.apply_waiting_bonus(
            self.game, self.sheets[character_id], thrown, started=started
        )
        return roll

    def move_hp(self, character_id: int, by: int) -> None:
        """Wounds or heals."""
        if by:
            self.sheets[character_id] = pools.damage(self.sheets[character_id], -by)


def is_helpless(game: Game, sheet: Sheet) -> bool:
    """Whether a character can neither attack, cast nor evade."""
    if game.attack and game.attack.fallen_fight_on:
        return sheet.condition == "dead"
    return sheet.condition != "up" or bool(stats.out_of_commission(game, sheet))


def require_standing(game: Game, sheet: Sheet, to: str) -> None:
    """Refuses the helpless, saying why they are. `to` is "attack" or "cast"."""
    require_alive(sheet)
    if not is_helpless(game, sheet):
        return
    name = sheet.name
    state = "out of commission" if sheet.condition == "up" else sheet.hp.at_zero or "unconscious"
    why = {
        ("out of commission", "attack"): tr("{name} is out of commission, and can't attack.", name=name),
        ("out of commission", "cast"): tr("{name} is out of commission, and can't cast.", name=name),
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


def _skill(game: Game, kind: str | None, weapon: Weapon) -> list[str]:
    return [f"{kind}: {weapon.skill}"] if kind and weapon.skill else []


def to_hit(
    game: Game, sheet: Sheet, name: str, weapon: Weapon, extra: Amount = _NOTHING, edge: Edge | None = None
) -> Roll:
    """The roll to hit with a weapon, not yet thrown."""
    rules = gear.rules_of(game)
    check = rules.ranged_roll if weapon.ranged and rules.ranged_roll else rules.roll
    added = [(name, Amount(flat=weapon.bonus)), ("bonus", extra)]
    skill = _skill(game, gear.skill_kind(game), weapon)
    return checks.plan_check(game, sheet, check, skill, added, title=rules.name, edge=edge)


def damage(game: Game, sheet: Sheet, name: str, weapon: Weapon, extra: Amount = _NOTHING) -> Roll:
    """The damage roll of a weapon, not yet thrown."""
    rules = gear.rules_of(game)
    rule = rules.damage
    terms = rule.ranged_sum if weapon.ranged and rule.ranged_sum is not None else rule.sum
    dice = amounts.read(rule.dice or weapon.dice or rules.bare_hands.dice or "0")
    parts = [
        (label, value)
        for label, value in stats.parts_of(game, sheet, terms)
        if value or label in sheet.attributes
    ]
    parts += stats.additions(game, sheet, rule.name)
    harm = [(name, Amount(flat=weapon.harm))] if rule.dice else []
    touching = {rule.name, *stats.stats_behind(game, sheet, terms)}
    return rolls.compose_roll(sheet, rule.name, dice.text, parts, [*harm, ("bonus", extra)], touching)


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
            found.append(checks.plan_check(game, sheet, name, _skill(game, kind, weapon), title=name))
    return found


def _evasion(game: Game, sheet: Sheet, weapon: Weapon) -> Roll | None:
    found = [] if is_helpless(game, sheet) else evasions(game, sheet, ranged=weapon.ranged)
    if awaited := [roll for roll in found if rolls.is_awaited(sheet, roll)]:
        return awaited[0]
    if gear.rules_of(game).evade_with == "first":
        return next(iter(found), None)
    return max(found, key=rolls.usual_bonus, default=None)


def play_attacks(
    fray: Combatants, attackers: Sequence[Attacker], targets: Sequence[int], extras: Extras
) -> Exchange:
    """Plays each attacker's attacks, dealing the targets out in turn. One who falls is attacked no more."""
    rules = gear.rules_of(fray.game)
    bare = Exchange(
        blows=(),
        ties_hit=rules.ties_hit,
        least=rules.damage.least,
        critical=rules.critical,
        adds_margin=rules.damage.margin,
    )
    waiting, blows = list(targets), []
    for attacker in attackers:
        for _ in range(attacker.times):
            if not waiting:
                break
            target = waiting.pop(0)
            blows.append(_strike(fray, bare, attacker, target, extras))
            if fray.sheets[target].condition == "up" or not exchange.lands(bare, blows[-1]):
                waiting.append(target)
    return bare.but(blows=tuple(blows))


def _strike(fray: Combatants, bare: Exchange, attacker: Attacker, target: int, extras: Extras) -> Blow:
    game, sheets, rules = fray.game, fray.sheets, gear.rules_of(fray.game)
    name, weapon = attacker.weapon_name, attacker.weapon
    if attacker.pays and rules.pool and weapon.ap:
        sheets[attacker.id] = pools.spend(sheets[attacker.id], rules.pool, weapon.ap)
    evasion = _evasion(game, sheets[target], weapon)
    defence = stats.stat(game, sheets[target], rules.against) if rules.against else None
    if rules.against:
        sheets[target] = effects.after_use(game, sheets[target], rules.against)
    attack = None
    if evasion or defence is not None or game.way.judges_alone or rules.damage.margin:
        attack = fray.throw(
            attacker.id,
            to_hit(game, sheets[attacker.id], name, weapon, extras.to_hit, extras.edge),
            started=True,
        )
    blow = Blow(
        attacker=attacker.id,
        target=target,
        weapon=name,
        attack=attack,
        evasion=evasion and fray.throw(target, evasion),
        defence=defence,
        damage=damage(game, sheets[attacker.id], name, weapon, extras.damage),
        guard=guard(game, sheets[target]),
    )
    blow = throw_damage_if_hit(fray, bare, blow)
    fray.move_hp(target, exchange.result(bare, blow).hp)
    return blow


def throw_damage_if_hit(fray: Combatants, within: Exchange, blow: Blow) -> Blow:
    """With its damage thrown, if it lands and has not had that. Dice once thrown are kept."""
    if not blow.damage or not exchange.lands(within, blow):
        return blow
    damage = blow.damage
    if not blow.struck:
        damage = fray.throw(blow.attacker, damage)
        blow = blow.but(damage=damage, guard=blow.guard and fray.throw(blow.target, blow.guard), struck=True)
    if exchange.is_critical(within, blow) and not blow.critical and damage.faces:
        dice_alone = "".join(re.findall(r"[-+]?[0-9]+d[0-9]+", re.sub(r"\[.*?\]", "", damage.dice)))
        blow = blow.but(critical=fray.throw(blow.attacker, Roll(dice=dice_alone, check="Critical")))
    return blow
