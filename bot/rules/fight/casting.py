"""Casting a spell: its price and its rolls."""

from typing import NamedTuple

from bot.language import game_term, sentences, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules.amounts import Amount
from bot.rules.fight import attacks, costs, spells
from bot.rules.fight.costs import Cost
from bot.rules.game import Game
from bot.rules.game.modifiers import SAVES
from bot.rules.play import checks
from bot.rules.play.rolls import Roll
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Spell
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
    return costs.too_few(sheet, spell, cost, game.words.pool(pool), sheet.pools[pool].current)


def cost_of(game: Game, price: Price) -> Cost:
    """A spell's price, as anything's is paid."""
    by_pool = {game.attack and game.attack.pool: price.ap, spells.rules_of(game).pool: price.mp}
    return Cost({pool: amount for pool, amount in by_pool.items() if pool and amount}, fuel=price.hp)


def pay_price(game: Game, sheet: Sheet, cost: Price) -> Sheet:
    """The caster, less the price."""
    return costs.pay(game, sheet, cost_of(game, cost))


def _elements_by_ranks(game: Game, sheet: Sheet, spell: Spell) -> list[tuple[int, str]]:
    """A character's ranks in each of a spell's elements, the fewest first."""
    named = [f"{spells.element_kind(game)}: {element}" for element in spell.elements]
    return sorted((sheet.skills.get(exact(skill, sheet.skills) or "", 0), skill) for skill in named)


def casting_roll(game: Game, sheet: Sheet, spell: Spell, levels: int = 1) -> Roll:
    """The roll that a spell's targets save against, not yet thrown."""
    rules = spells.rules_of(game)
    harm = [("Harm", Amount(flat=(spell.harm or 0) * levels))]
    _, weakest = _elements_by_ranks(game, sheet, spell)[0]
    return checks.plan_check(game, sheet, rules.roll, [weakest], harm, rules.roll)


def plan_resistance(game: Game, sheet: Sheet, spell: Spell) -> Roll | None:
    """A target's save, with the better of their resistance and their own ranks in one of the elements."""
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
    ranks, element = _elements_by_ranks(game, sheet, spell)[-1]
    resistance = stats.stat(game, sheet, rules.resist) if rules.resist else 0
    if rules.own_element and ranks and ranks > resistance:
        return checks.plan_check(game, sheet, check, [element], title=check, group=SAVES)
    return checks.plan_check(game, sheet, check, plus_stat=rules.resist, group=SAVES)
