"""Weapons, spells, actions, opposed checks and hazards, each put into the one form that the engine plays."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.language import tr
from bot.refusal import Refusal
from bot.rules import amounts, formulas, limits
from bot.rules.amounts import Amount
from bot.rules.fight import attacks, casting, effects, gear, spells
from bot.rules.fight.attacks import Extras
from bot.rules.fight.costs import Cost, cost_of_action, levels_of, slot_of
from bot.rules.fight.exchange import Cast, Exchange
from bot.rules.game import LEVEL, Game
from bot.rules.play import checks, damage, rolls
from bot.rules.play.rolls import Roll
from bot.rules.sheets import features
from bot.rules.sheets.kit import (
    HALF,
    Action,
    DamagePart,
    Deed,
    Effect,
    Hold,
    Moment,
    Save,
    Side,
    Spell,
    Weapon,
)
from bot.rules.sheets.sheet import Sheet

_NOTHING = Amount()
_NO_RULES = Exchange(blows=())


class Circumstances(NamedTuple):
    """All that goes into a plan besides the user's sheet."""

    in_a_fight: bool = False
    level: int | None = None  # or the Intensity; None for the least
    extras: Extras = Extras()
    side: Side | None = None
    next_turn: Moment | None = None  # the user's
    follows_critical: bool = False  # whether the user's latest hit was one
    entry: int = 0  # the number that the ledger will give it


class Step(NamedTuple):
    """One thing that is done. Its rolls are planned when their time comes, from the sheets as they are then.

    A step that `aims` is one attack on one target. Any other falls on them all."""

    name: str
    cast: Callable[[Sheet], Cast] | None = None
    aims: Callable[[Sheet, Sheet], Roll] | None = None  # given the user and the target
    ranged: bool = False
    is_sure: bool = False  # whether it hits with no roll
    damage: Callable[[Sheet], Roll] | None = None  # of a hit
    evasion: Callable[[Sheet], Roll | None] | None = None  # the target's, against the casting roll
    save: Callable[[Sheet], Roll] | None = None
    is_for_user: bool = False  # whoever the targets are
    only_helps: bool = False
    does_anything: bool = True  # to those that it falls on


class Plan(NamedTuple):
    """What one character is about to do."""

    user: int
    name: str
    steps: tuple[Step, ...]
    cost: Cost = Cost()
    rules: Exchange = _NO_RULES  # those that will settle it, with no blows yet
    times: int = 1
    concentrates: bool = False

    @property
    def is_attack(self) -> bool:
        """Whether all that it does to others has to hit."""
        aimed = [bool(step.aims) for step in self.steps if not step.is_for_user]
        return bool(aimed) and all(aimed)

    @property
    def is_single_attack(self) -> bool:
        """Whether it is one roll to hit one target, as with a weapon."""
        return self.is_attack and sum(bool(step.aims) for step in self.steps) == 1

    @property
    def needs_target(self) -> bool:
        """Whether it makes no sense without one. Anything else with no target is for the user."""
        return not all(
            step.is_for_user or not (step.aims or step.evasion or step.save or step.damage)
            for step in self.steps
        )

    @property
    def can_wait(self) -> bool:
        """Whether it can be begun with nobody there to fall on, as it lasts on its user."""
        return self.concentrates and not self.is_attack and self.steps[-1].is_for_user

    @property
    def only_helps(self) -> bool:
        """Whether no target could mind."""
        return all(step.only_helps or step.is_for_user for step in self.steps)

    def for_user(self) -> "Plan":
        """The plan when there is no target."""
        if self.needs_target:
            return self._replace(steps=tuple(step for step in self.steps if step.is_for_user))
        return self._replace(
            steps=tuple(step._replace(is_for_user=step.does_anything) for step in self.steps)
        )

    def count_blows(self, targets: int) -> int:
        """The most that it could come to."""
        return self.times * sum(1 if step.aims or step.is_for_user else targets for step in self.steps)


def plan_deed(game: Game, sheet: Sheet, user: int, name: str, deed: Deed, given: Circumstances) -> Plan:
    """One use of a weapon, a spell or an action."""
    if isinstance(deed, Weapon):
        _require_level(name, given.level, range(1, 2))
        attack = plan_attack(game, user, name, deed, given)
        return attack._replace(rules=_with_own_critical(game, sheet, attack.rules))
    if isinstance(deed, Action):
        return _plan_action(game, sheet, user, name, deed, given)
    _require_roll_for(name, given.extras, to_hit=False, damages=False)
    intensity = 1 if given.level is None else given.level
    price = casting.price(game, sheet, name, intensity, in_a_fight=given.in_a_fight)
    return plan_spell(game, user, name, deed, price, given._replace(level=intensity))


def _rules_of_attacks(game: Game) -> Exchange:
    if not (rules := game.attack):
        return _NO_RULES
    return _NO_RULES.but(
        ties_hit=rules.ties_hit,
        least=rules.damage.least,
        critical=rules.critical,
        fumble=rules.fumble,
        adds_margin=rules.damage.margin,
    )


def _with_own_critical(game: Game, sheet: Sheet, rules: Exchange) -> Exchange:
    faces = [each.critical for each in features.held(game, sheet).values() if each.critical]
    return rules.but(critical=min(faces)) if faces else rules


def plan_attack(game: Game, user: int, name: str, weapon: Weapon, given: Circumstances) -> Plan:
    """One attack with a weapon."""
    pool, extras = gear.rules_of(game).pool, given.extras
    step = Step(
        name,
        aims=lambda own, target: attacks.to_hit(game, own, name, weapon, extras.to_hit, extras.edge, target),
        ranged=weapon.ranged,
        damage=lambda own: attacks.damage(game, own, name, weapon, extras.damage, extras.typed_damage),
    )
    cost = Cost({pool: weapon.ap} if pool and weapon.ap and given.in_a_fight else {})
    return Plan(user, name, (step,), cost, _rules_of_attacks(game))


def plan_spell(
    game: Game, user: int, name: str, spell: Spell, price: casting.Price, given: Circumstances
) -> Plan:
    """One cast of a spell, at a price that its caster can pay."""
    rules, intensity = spells.rules_of(game), given.level or 1
    levels = intensity if rules.levels_add else 1
    healing = amounts.read(spell.heals).times(levels).text if spell.heals else None

    def cast(own: Sheet) -> Cast:
        return Cast(
            spell=name,
            caster=user,
            intensity=intensity,
            casting=casting.casting_roll(game, own, spell, levels),
            healing=Roll(dice=healing, check=f"{game.words.hp} healed") if healing else None,
            harms=spell.harm is not None,
            fixed_harm=(spell.harm or 0) * levels if rules.damage == "harm" else None,
            effect=Effect(modifies=spell.effect, rounds=spell.rounds, cast_by=given.side)
            if spell.leaves_effect
            else None,
            fuel=price.hp,
        )

    step = Step(
        name,
        cast,
        evasion=partial(casting.plan_resistance, game, spell=spell) if spell.save else None,
        only_helps=spell.only_heals or (not spell.save and effects.only_help(spell.effect)),
        does_anything=bool(spell.save or spell.heals or spell.leaves_effect),
    )
    return Plan(user, name, (step,), casting.cost_of(game, price))


def _require_level(name: str, level: int | None, levels: range) -> int:
    if level is None or level in levels:
        return levels[0] if level is None else level
    if len(levels) == 1:
        raise Refusal(tr("{action} has only level {level}.", action=name, level=levels[0]))
    raise Refusal(tr("{action} has levels {least} to {most}.", action=name, least=levels[0], most=levels[-1]))


def _require_roll_for(name: str, extras: Extras, *, to_hit: bool, damages: bool) -> None:
    # Translators: here and below, the English words are options of the command.
    if not to_hit and (extras.edge or extras.to_hit != _NOTHING):
        raise Refusal(
            tr("{action} has no roll that bonus or edge could go to. Leave those out.", action=name)
        )
    if not damages and (extras.typed_damage or extras.damage != _NOTHING):
        raise Refusal(tr("{action} rolls no damage to add to. Leave that out.", action=name))


def _plan_action(
    game: Game, sheet: Sheet, user: int, name: str, action: Action, given: Circumstances
) -> Plan:
    slot, is_ritual = slot_of(sheet, action), bool(action.ritual) and given.level == 0
    least = slot[1] if slot else 1  # the level that its own figures are for
    level = least if is_ritual else _require_level(name, given.level, levels_of(sheet, action))
    parts = [(name, 1), *((step.name, step.times) for step in action.steps or ())]
    prices, uses, steps, concentrates = Counter[str](), Counter[str](), list[Step](), False
    for part, times in parts:
        above = level - least if part == name or action.spell_level else 0
        plan = _plan_part(game, sheet, user, name, part, given, above)
        steps += plan.steps * times
        prices.update({key: amount * times for key, amount in plan.cost.amounts.items()})
        uses.update({key: amount * times for key, amount in plan.cost.uses.items()})
        concentrates |= plan.concentrates
    if not all(step.only_helps or step.is_for_user for step in steps):  # nobody heals the one that they bite
        steps = [step._replace(is_for_user=True) if step.only_helps else step for step in steps]
    to_hit, damages = any(s.aims or s.save for s in steps), any(step.damage for step in steps)
    _require_roll_for(name, given.extras, to_hit=to_hit, damages=damages)
    rules = _rules_of_attacks(game).but(kind="action", name=name, level=level if level > least else None)
    if any(part not in sheet.actions or sheet.actions[part].with_weapon for part, _ in parts):
        rules = _with_own_critical(game, sheet, rules)
    return Plan(
        user, name, tuple(steps), Cost({} if is_ritual else prices, uses), rules, concentrates=concentrates
    )


def _plan_part(
    game: Game, sheet: Sheet, user: int, whole: str, name: str, given: Circumstances, above: int
) -> Plan:
    """One use of a weapon or an action within the action `whole`, which is also a part of itself."""
    if name not in sheet.actions:
        return plan_attack(game, user, name, sheet.weapons[name], given)
    action = sheet.actions[name]
    above = _level_in_effect(sheet, name, action.follows) if action.follows else above
    hold = Hold(by=user, action=whole, entry=given.entry) if action.concentration else None
    steps = [] if action.steps else _ActionSteps(game, sheet, user, name, action, given, above, hold).steps()
    cost = cost_of_action(game, sheet, name, given.in_a_fight, above)
    return Plan(user, name, tuple(steps), cost, concentrates=bool(hold))


def _level_in_effect(sheet: Sheet, name: str, first: str) -> int:
    if not (effect := effects.find(sheet, first)):
        raise Refusal(tr("{action} needs {first} to be in effect. Use that first.", action=name, first=first))
    return effect.level or 0


class _ActionSteps(NamedTuple):
    """An action that has no steps of its own."""

    game: Game
    sheet: Sheet
    user: int
    name: str
    action: Action
    given: Circumstances
    above: int  # how many levels past its least
    hold: Hold | None

    def steps(self) -> list[Step]:
        """A reminder of something that is done to others, or of concentration alone, goes on the user."""
        effect = self._effect()
        if effect and self._effect_only_reminds:
            return [*[self._step(None)] * self._times, self._remind(effect)]
        steps = [self._step(effect)] * self._times
        if self._follow_up_needs_reminder or self._hold_outlasts_effect:
            reminder = Effect(rounds=self.action.rounds, cast_by=self.given.side, hold=self.hold)
            steps.append(self._remind(reminder))
        return steps

    @property
    def _is_followed(self) -> bool:
        """Whether another action needs this one to be in effect, as Moonbeam (again) needs Moonbeam."""
        return any(each.follows == self.name for each in self.sheet.actions.values())

    @property
    def _effect_only_reminds(self) -> bool:
        """Whether its effect does nothing to a target, and only says that it goes on, as with Moonbeam."""
        action = self.action
        if action.effect or action.modifies or action.each_turn or action.ends == "save":
            return False
        return action.is_resisted or self._is_followed or not action.leaves_effect

    @property
    def _names_other_effect(self) -> bool:
        """Whether its effect has a name of its own, as Hold Person leaves Paralyzed."""
        return self.action.effect not in (None, self.name)

    @property
    def _follow_up_needs_reminder(self) -> bool:
        """Whether what follows it would not find its effect on the user, as Web's is on those it catches."""
        return self._is_followed and (self._names_other_effect or self.action.is_resisted)

    @property
    def _hold_outlasts_effect(self) -> bool:
        """Whether concentration goes on even if every target saves or gets free, as with Entangle."""
        action = self.action
        return bool(self.hold) and action.is_resisted and action.ends != "save" and self._names_other_effect

    def _remind(self, effect: Effect) -> Step:
        reminder = Cast(
            spell=self.name, caster=self.user, intensity=1, effect=effect.but(level=self.above or None)
        )
        return Step(self.name, lambda _: reminder, is_for_user=True)

    @property
    def _times(self) -> int:
        if not (formula := self.action.attacks):
            return 1
        more = self.above if self.action.attacks_per_level else 0
        return max(1, min(checks.work_out(self.game, self.sheet, formula).added + more, limits.ATTACKS))

    @property
    def _weapon(self) -> tuple[str, Weapon]:
        if self.action.with_weapon:
            return gear.in_hand(self.game, self.sheet)
        is_ranged = bool(self.action.hit and attacks.is_ranged(self.game, self.action.hit))
        return self.name, Weapon(hit=self.action.hit, ranged=is_ranged)

    def _step(self, effect: Effect | None) -> Step:
        action, extras = self.action, self.given.extras
        does = (*effect.modifies, *effect.each_turn) if effect else ()
        return Step(
            self.name,
            partial(self._cast, effect=effect),
            aims=self._aim if action.is_attack else None,
            ranged=action.is_attack and self._weapon[1].ranged,
            is_sure=not (action.hit or action.with_weapon),
            damage=self._damage if action.damage or action.with_weapon else None,
            save=partial(self._save, extras=Extras() if action.is_attack else extras)
            if action.save
            else None,
            is_for_user=bool(action.on_self),
            only_helps=not action.is_resisted and (not effect or effects.only_help(does)),
            does_anything=bool(action.is_resisted or action.heals or effect),
        )

    @property
    def _for_level(self) -> tuple[str, Amount]:
        per_level = self.action.per_level
        return LEVEL, amounts.read(per_level).times(self.above) if per_level and self.above else _NOTHING

    @property
    def _difficulty(self) -> int | None:
        formula = self.action.save and self.action.save.difficulty
        return checks.work_out(self.game, self.sheet, formula).added if formula else None

    def _aim(self, own: Sheet, target: Sheet) -> Roll:
        extras = self.given.extras
        return attacks.to_hit(self.game, own, *self._weapon, extras.to_hit, extras.edge, target)

    def _damage(self, own: Sheet) -> Roll:
        extras = self.given.extras
        parts = [*(self.action.damage or ()), *extras.typed_damage]
        if self.action.with_weapon:
            return attacks.damage(self.game, own, *self._weapon, extras.damage, parts)
        added = [self._for_level, ("bonus", extras.damage)]
        roll = damage.plan_roll(self.game, own, parts, added, is_dealt=not self.action.after_hit)
        if (
            self.action.after_hit
            and self.given.follows_critical
            and (again := formulas.dice_alone(roll.expression))
        ):
            return damage.plan_roll(
                self.game, own, parts, [*added, ("Critical", amounts.read(again))], is_dealt=False
            )
        return roll

    def _save(self, target: Sheet, extras: Extras) -> Roll:
        assert self.action.save
        check = self.action.save.check
        return checks.plan_save(self.game, target, check, self._difficulty, extras.to_hit, extras.edge)

    def _healing(self, own: Sheet, formula: str) -> Roll:
        worked = checks.work_out(self.game, own, formula)
        title = "Temporary HP" if self.action.temporary else f"{self.game.words.hp} healed"
        added = [self._for_level]
        if (level := self.action.spell_level) and not self.action.temporary:
            added += [
                (name, Amount(flat=each.healing + level + self.above))
                for name, each in features.held(self.game, own).items()
                if each.healing
            ]
        return rolls.compose_roll(own, title, worked.text(worked.flat), worked.parts, added, ())

    def _effect(self) -> Effect | None:
        action, given = self.action, self.given
        if not (action.leaves_effect or self.hold):
            return None
        save = action.save if action.ends == "save" else None
        effect = Effect(
            modifies=action.modifies or (),
            each_turn=action.each_turn or (),
            rounds=action.rounds,
            ends=action.ends,
            until=given.next_turn if action.ends == "my-next-turn" else None,
            cast_by=given.side,
            save=save and Save(check=save.check, difficulty=save.difficulty and str(self._difficulty)),
            hold=self.hold,
        )
        return (
            effect
            if action.modifies or action.each_turn
            else effects.as_condition(self.game, action.effect, effect)
        )

    def _cast(self, own: Sheet, effect: Effect | None) -> Cast:
        action = self.action
        return Cast(
            spell=self.name,
            caster=self.user,
            intensity=1,
            aims=action.is_attack,
            healing=self._healing(own, action.heals) if action.heals else None,
            temporary=bool(action.temporary),
            shared_damage=self._damage(own) if action.damage and not action.is_attack else None,
            saved_damage=_plan_saved(self.game, own, action.damage, action.saved),
            halves=action.saved == HALF,
            effect=effect,
            effect_name=action.effect,
        )


def _plan_saved(
    game: Game, own: Sheet, parts: tuple[DamagePart, ...] | None, saved: str | None
) -> Roll | None:
    """What those who save take is of the same type as the first part of what they are spared."""
    if not (parts and saved) or saved == HALF:
        return None
    return damage.plan_roll(game, own, [parts[0].but(amount=saved)], is_dealt=False)


def plan_opposed(user: int, check: Roll, resistance: Callable[[Sheet], Roll]) -> Plan:
    """A check that has to beat each target's. They win ties."""
    cast = Cast(spell="", caster=user, intensity=1, casting=check)
    return Plan(
        user, "", (Step("", lambda _: cast, evasion=resistance),), rules=_NO_RULES.but(kind="opposed")
    )


def plan_hazard(
    game: Game, user: int, check: Roll, parts: tuple[DamagePart, ...], saved: str | None, ask: int
) -> Plan:
    """A check that a character makes when a GM asks, and what they suffer by it."""

    def cast(own: Sheet) -> Cast:
        return Cast(
            spell="",
            caster=user,
            intensity=1,
            shared_damage=damage.plan_roll(game, own, parts, is_dealt=False),
            saved_damage=_plan_saved(game, own, parts, saved),
            halves=saved == HALF,
        )

    step = Step("", cast, save=lambda _: check, is_for_user=True)
    return Plan(user, "", (step,), rules=_NO_RULES.but(kind="hazard", ask=ask))
