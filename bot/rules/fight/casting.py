"""Casting a spell: its cost, its rolls and what it leaves behind."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import game_term, sentences, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules import amounts
from bot.rules.amounts import Amount
from bot.rules.fight import attacks, effects, exchange, spells
from bot.rules.fight.attacks import Combatants
from bot.rules.fight.exchange import Blow, Cast, Exchange
from bot.rules.game import Game
from bot.rules.play import checks, fate, pools
from bot.rules.play.rolls import Roll
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Effect, Side, Spell
from bot.rules.sheets.sheet import Sheet


class Price(NamedTuple):
    """What one cast takes from the caster."""

    ap: int
    mp: int  # as many as are needed, or are left
    hp: int  # for those that are missing, with a Fate Point


def price(game: Game, sheet: Sheet, name: str, intensity: int, *, in_a_fight: bool) -> Price:
    """What a cast would cost, with life as fuel if that is needed. Refuses what can't be cast at all."""
    rules, spell = spells.rules_of(game), sheet.spells[name]
    attacks.require_standing(game, sheet, "cast")
    spells.require_caster(game, sheet)
    highest = spells.highest_intensity(game, sheet)
    if not 1 <= intensity <= highest:
        raise Refusal(
            tr("{name} casts only at Intensity 1.", name=sheet.name)
            if highest == 1
            else tr("{name} casts at an Intensity from 1 to {highest}.", name=sheet.name, highest=highest)
        )
    ap_pool = game.attack.pool if game.attack and in_a_fight else None
    if ap_pool and sheet.pools[ap_pool].current < spell.ap:
        raise Refusal(
            sentences(_too_dear(game, sheet, name, spell.ap, ap_pool), tr("The next round refills them."))
        )
    needed, left = intensity * rules.per_level, sheet.pools[rules.pool].current
    has_fuel_rule = rules.fuel and game.fate.most
    if left < needed and not (has_fuel_rule and sheet.fate):
        no_fate = tr(
            "Burning life as fuel would take {fate}, and they have none.", fate=game.words.so_much_fate(1)
        )
        raise Refusal(
            sentences(_too_dear(game, sheet, name, needed, rules.pool), no_fate if has_fuel_rule else None)
        )
    return Price(spell.ap if ap_pool else 0, min(needed, left), max(0, needed - left) * rules.fuel)


def _too_dear(game: Game, sheet: Sheet, spell: str, cost: int, pool: str) -> str:
    return tr(
        "{spell} takes {cost} {pool}, and {name} has {left}.",
        spell=spell,
        cost=cost,
        pool=game.words.pool(pool),
        name=sheet.name,
        left=sheet.pools[pool].current,
    )


def pay_price(game: Game, sheet: Sheet, cost: Price) -> Sheet:
    """The caster, less the price."""
    if cost.ap and game.attack and game.attack.pool:
        sheet = pools.spend(sheet, game.attack.pool, cost.ap)
    if cost.mp:
        sheet = pools.spend(sheet, spells.rules_of(game).pool, cost.mp)
    return pools.damage(fate.spend(game, sheet), cost.hp) if cost.hp else sheet


def casting_roll(game: Game, sheet: Sheet, spell: Spell, levels: int = 1) -> Roll:
    """The roll that a spell's targets save against, not yet thrown."""
    rules = spells.rules_of(game)
    harm = [("Harm", Amount(flat=(spell.harm or 0) * levels))]
    return checks.plan_check(
        game, sheet, rules.roll, [f"{spells.element_kind(game)}: {spell.element}"], harm, rules.roll
    )


def _save(game: Game, sheet: Sheet, spell: Spell) -> Roll | None:
    """With the better of the target's resistance and their own ranks in the element."""
    rules = spells.rules_of(game)
    if spell.save is None:
        return None
    if not (check := exact(spell.save, checks.check_names(game))):
        raise Refusal(
            tr(
                "That spell's save, {save}, is no check in {game}. Give it again with /spell add.",
                save=game_term(spell.save),
                game=game_term(game.name),
            )
        )
    element = (
        exact(f"{spells.element_kind(game)}: {spell.element}", sheet.skills) if rules.own_element else None
    )
    resistance = stats.stat(game, sheet, rules.resist) if rules.resist else 0
    if element and sheet.skills[element] > resistance:
        return checks.plan_check(game, sheet, check, [element], title=check)
    return checks.plan_check(game, sheet, check, plus_stat=rules.resist)


def cast(
    fray: Combatants,
    caster: int,
    name: str,
    intensity: int,
    targets: Sequence[int],
    cost: Price,
    cast_by: Side | None = None,
) -> Exchange:
    """Pays for a spell and plays it out on every target."""
    game, sheets, rules = fray.game, fray.sheets, spells.rules_of(fray.game)
    spell, levels = sheets[caster].spells[name], intensity if rules.levels_add else 1
    sheets[caster] = pay_price(game, sheets[caster], cost)
    casting = healing = None
    if spell.save or not targets:  # with no target, the roll is for the GM to judge
        casting = fray.throw(caster, casting_roll(game, sheets[caster], spell, levels), started=True)
    if spell.heals:
        healing = fray.throw(
            caster, Roll(dice=amounts.read(spell.heals).times(levels).text, check=f"{game.words.hp} healed")
        )
    effect = Effect(modifies=spell.effect, rounds=spell.rounds, cast_by=cast_by)
    made = Cast(
        spell=name,
        caster=caster,
        intensity=intensity,
        casting=casting,
        healing=healing,
        harms=spell.harm is not None,
        fixed_harm=(spell.harm or 0) * levels if rules.damage == "harm" else None,
        effect=effect if spell.leaves_effect else None,
        fuel=cost.hp,
    )
    bare, blows = Exchange(blows=(), cast=made), []
    for target in targets:
        save = _save(game, sheets[target], spell)
        cannot = (
            save
            and game.attack
            and save.check in game.attack.evade
            and attacks.is_helpless(game, sheets[target])
        )
        evasion = fray.throw(target, save) if save and not cannot else None
        displaced = sheets[target].effects.get(exact(name, sheets[target].effects) or "")
        missing = sheets[target].hp.max - sheets[target].hp.current if healing else None
        blow = Blow(attacker=caster, target=target, evasion=evasion, displaced=displaced, hp_missing=missing)
        blows.append(blow := blow.but(defence=0) if cannot else blow)
        landed = exchange.result(bare, blow)
        fray.move_hp(target, landed.hp)
        if landed.lands and made.effect:
            sheets[target] = effects.with_effect(sheets[target], name, made.effect)
    return bare.but(blows=tuple(blows))
