"""Playing plans out: pay, roll, and give each target a result."""

from collections.abc import Sequence

from bot.rules.fight import attacks, costs, effects, exchange, gear, plans
from bot.rules.fight.attacks import Attacker, Combatants, Extras
from bot.rules.fight.casting import Price
from bot.rules.fight.exchange import OF_A_CAST, Blow, Cast, Exchange
from bot.rules.fight.plans import Circumstances, Plan, Step
from bot.rules.game import HP
from bot.rules.game.modifiers import ATTACKED, EVASION
from bot.rules.play import checks, damage, pools
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Side


def play(combatants: Combatants, planned: Sequence[Plan], targets: Sequence[int]) -> Exchange:
    """Plays each plan. Attacks are dealt out to the targets in turn, and the fallen are passed over."""
    return _Engine(combatants, planned, targets).play()


def play_attacks(
    fray: Combatants, attackers: Sequence[Attacker], targets: Sequence[int], extras: Extras
) -> Exchange:
    """As `play`, for attacks with weapons."""
    planned = [
        plans.plan_attack(fray.game, user, name, weapon, Circumstances(pays, extras=extras))._replace(
            times=times
        )
        for user, name, weapon, times, pays in attackers
    ]
    return play(fray, planned, targets)


def cast(
    fray: Combatants,
    caster: int,
    name: str,
    intensity: int,
    targets: Sequence[int],
    cost: Price,
    cast_by: Side | None = None,
) -> Exchange:
    """As `play`, for one spell."""
    given = Circumstances(level=intensity, side=cast_by)
    return play(
        fray,
        [plans.plan_spell(fray.game, caster, name, fray.sheets[caster].spells[name], cost, given)],
        targets,
    )


def follow_through(combatants: Combatants, within: Exchange, number: int) -> Exchange:
    """The exchange with all thrown that one of its blows now calls for. Dice once thrown are kept."""
    blow = attacks.throw_damage_if_hit(combatants, within, within.blows[number])
    if blow.concentration and not blow.concentration.faces and exchange.result(within, blow).hp < 0:
        earlier = (each for each in within.blows[:number] if each.target == blow.target)
        if not any(exchange.breaks_concentration(within, each) for each in earlier):
            blow = blow.but(concentration=combatants.throw(blow.target, blow.concentration))
    if blow is within.blows[number]:
        return within
    return within.but(blows=(*within.blows[:number], blow, *within.blows[number + 1 :]))


def is_hold_lost(combatants: Combatants, within: Exchange, holder: int) -> bool:
    """Whether a target of the exchange has failed to keep concentrating, or is in no state to."""
    return attacks.is_helpless(combatants.game, combatants.sheets[holder]) or any(
        exchange.breaks_concentration(within, blow) for blow in within.blows if blow.target == holder
    )


class _Engine:
    def __init__(self, combatants: Combatants, planned: Sequence[Plan], targets: Sequence[int]) -> None:
        self._combatants, self._game, self._sheets = combatants, combatants.game, combatants.sheets
        self._planned, self._targets, self._in_line = planned, targets, list(targets)
        self._exchange = next((plan.rules for plan in planned if plan.rules.kind), planned[0].rules)

    def play(self) -> Exchange:
        self._note_holds()
        for plan in self._planned:
            for _ in range(plan.times):
                if plan.is_attack and not self._in_line:
                    break
                self._combatants.note_payment(plan.user, plan.cost)
                self._sheets[plan.user] = costs.pay(self._game, self._sheets[plan.user], plan.cost)
                for step in plan.steps:
                    self._take(plan.user, step)
        for held in self._exchange.holds:
            if not held.given_up and is_hold_lost(self._combatants, self._exchange, held.hold.by):
                self._combatants.end_hold(held)
        return self._exchange

    def _note_holds(self) -> None:
        """One action at a time: a user who begins to concentrate gives up the last."""
        if not (holds := self._combatants.holds):
            return
        beginning = {plan.user for plan in self._planned if plan.concentrates}
        noted = tuple(held.but(given_up=held.hold.by in beginning) for held in holds)
        self._exchange = self._exchange.but(holds=noted, concentration=self._game.concentration)
        for held in noted:
            if held.given_up:
                self._combatants.end_hold(held)

    def _take(self, user: int, step: Step) -> None:
        if step.aims:
            if self._in_line:
                self._attack(user, step, self._in_line.pop(0))
            return
        number = self._cast(user, step)
        for target in [user] if step.is_for_user else self._targets:
            if (step.does_anything or not step.is_for_user) and self._sheets[target].condition != "dead":
                self._deal(self._spread(user, step, target, number))

    def _cast(self, user: int, step: Step) -> int | None:
        """Throws what is the same for every target, and gives its place among the exchange's casts."""
        if not step.cast:
            return None
        made = step.cast(self._sheets[user])
        if (self._targets or step.is_for_user) and not step.evasion:  # or else it is for the GM to judge
            made = made.but(casting=None)
        for role in OF_A_CAST:
            if roll := getattr(made, role):
                made = made.but(**{role: self._combatants.throw(user, roll, started=role == "casting")})
        if not self._exchange.kind:
            self._exchange = self._exchange.but(cast=made)
            return None
        self._exchange = self._exchange.but(casts=(*self._exchange.casts, made))
        return len(self._exchange.casts) - 1

    def _attack(self, user: int, step: Step, target: int) -> None:
        game, sheets, rules = self._game, self._sheets, gear.rules_of(self._game)
        assert step.aims
        is_near = self._combatants.is_near(user, target)
        evasion = None if step.is_sure else attacks.choose_evasion(game, sheets[target], ranged=step.ranged)
        defence = (
            stats.stat(game, sheets[target], rules.against) if rules.against and not step.is_sure else None
        )
        attack, is_judged = None, game.way.judges_alone or rules.damage.margin
        if evasion or defence is not None or (is_judged and not step.is_sure):
            met = attacks.as_seen_from_afar(game, sheets[target]) if is_near is False else sheets[target]
            attack = self._combatants.throw(user, step.aims(sheets[user], met), started=True)
        if sheets[target].effects:
            sheets[target] = effects.after_use(game, sheets[target], rules.against or ATTACKED)
        evasion = evasion and self._combatants.throw(target, evasion)
        harm = step.damage and step.damage(sheets[user])
        is_guarded = harm and not (harm.shares and all(share.pool for share in harm.shares))
        blow = Blow(
            attacker=user,
            target=target,
            weapon=step.name,
            attack=attack,
            evasion=evasion,
            defence=defence,
            damage=harm,
            guard=attacks.guard(game, sheets[target]) if is_guarded else None,
            step=self._cast(user, step),
            save=step.save and step.save(sheets[target]),
            critical_if_hit=bool(is_near and attack and attacks.is_open_to_a_critical(game, sheets[target])),
        )
        if not exchange.lands(self._exchange, self._deal(blow)) or sheets[target].condition == "up":
            self._in_line.append(target)

    def _spread(self, user: int, step: Step, target: int, number: int | None) -> Blow:
        blow = Blow(attacker=user, target=target, step=number)
        if step.save:
            is_own = self._exchange.kind == "hazard"
            return blow.but(
                save=self._combatants.throw(target, step.save(self._sheets[target]), started=is_own)
            )
        if not (evasion := step.evasion and step.evasion(self._sheets[target])):
            return blow
        if attacks.cannot_evade(self._game, self._sheets[target], evasion):
            return blow.but(defence=0)
        return blow.but(evasion=self._combatants.throw(target, evasion))

    def _deal(self, blow: Blow) -> Blow:
        """Adds a blow to the exchange, and does to its target what it comes to."""
        made, sheet = exchange.cast_of(self._exchange, blow), self._sheets[blow.target]
        if made or sheet.effects or self._exchange.holds:
            blow = self._as_the_target_is(blow, made)
        within = self._exchange.but(blows=(*self._exchange.blows, blow))
        self._exchange = within = follow_through(self._combatants, within, len(within.blows) - 1)
        blow, sheet = within.blows[-1], self._sheets[blow.target]
        for pool, amount in exchange.losses(within, blow).items():
            sheet = pools.lose(sheet, pool, amount) if amount and pool in sheet.pools else sheet
        if made and made.healing and (temporary := exchange.temporary_hp(within, blow)):
            sheet = pools.with_temporary_hp(sheet, temporary)
        elif made and made.healing:
            sheet = pools.apply_tick(sheet, HP, exchange.result(within, blow).hp)
        if made and exchange.leaves_effect(within, blow):
            sheet = effects.with_effect(sheet, made.leaves, made.effect)
        self._sheets[blow.target] = sheet
        return blow

    def _as_the_target_is(self, blow: Blow, made: Cast | None) -> Blow:
        """With all that its outcome needs to know of the target."""
        sheet, rule = self._sheets[blow.target], self._game.concentration
        harm = blow.damage or (made.shared_damage if made else None)
        if harm or (made and made.harms):
            holders = {held.hold.by for held in self._exchange.holds if not held.given_up}
            save = rule and blow.target in holders and checks.plan_save(self._game, sheet, rule.save, None)
            shares = harm.shares if harm else ()
            types = [kind for each in shares for kind in damage.kinds_of(each.type, magical=each.magical)]
            evades = blow.save and any(
                e.of == blow.save.check for _, e in stats.keywords_on(sheet, [EVASION])
            )
            blow = blow.but(
                defences=damage.defences(sheet, types), concentration=save or None, evades=bool(evades)
            )
        if made and made.effect:
            displaced, immune = effects.find(sheet, made.leaves), effects.is_immune(sheet, made.leaves)
            blow = blow.but(displaced=displaced, immune=immune)
        return blow.but(hp_missing=sheet.hp.max - sheet.hp.current) if made and made.healing else blow
