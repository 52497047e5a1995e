"""Whether a Fate Point could do its payer any good in an exchange, going by nothing hidden from them."""

from itertools import repeat

from bot.actions.core.characters import Character, may_see_numbers
from bot.actions.core.table import Table
from bot.actions.fight.exchanges import PlayedExchange
from bot.actions.play.spends import Use
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import Blow, Exchange, RollRef
from bot.rules.game.judging import Bands
from bot.rules.play import fate, rolls
from bot.rules.play.rolls import Roll

TO_HIT = ("attack", "casting", "evasion")
_DEFENDING = ("evasion", "guard")


def blows_at(exchange: Exchange, spot: RollRef) -> list[Blow]:
    """The blows that a roll bears on: a spell's own rolls bear on all."""
    return list(exchange.blows) if spot.role in ("casting", "healing") else [exchange.blows[spot.blow]]


def wants_to_land(played: PlayedExchange, payer: Character, blow: Blow) -> bool:
    """Whether the payer would like a blow to land. A bystander sides with their own kind."""
    exchange = played.exchange
    is_welcome = exchange.cast and not exchange.cast.harms and not rules.attack_and_defence(exchange, blow)
    is_victim = payer.id == blow.target and not is_welcome
    return not is_victim and payer.is_npc == played.sides[blow.attacker].is_npc


def could_help(table: Table, played: PlayedExchange, payer: Character, spot: RollRef, use: Use) -> bool:
    """Whether the point could make any blow turn out better for the payer."""
    exchange, blows = played.exchange, blows_at(played.exchange, spot)
    is_for_the_story = spot.role == "casting" and not any(
        rules.attack_and_defence(exchange, blow) for blow in blows
    )
    return is_for_the_story or any(
        _could_help_with(table, played, payer, spot, use, blow, for_attacker)
        for blow in blows
        for for_attacker in _sides_taken(played, payer, blow)
    )


def _sides_taken(played: PlayedExchange, payer: Character, blow: Blow) -> list[bool]:
    """For the attacker, or not. Someone who looks on at a quarrel among their own kind may be either."""
    is_onlooker = payer.id not in (blow.attacker, blow.target)
    if is_onlooker and played.sides[blow.attacker].is_npc == played.sides[blow.target].is_npc:
        return [True, False]
    return [wants_to_land(played, payer, blow)]


def _could_help_with(
    table: Table,
    played: PlayedExchange,
    payer: Character,
    spot: RollRef,
    use: Use,
    blow: Blow,
    for_attacker: bool,
) -> bool:
    exchange, roll = played.exchange, rules.roll_at(played.exchange, spot)
    wants_more = for_attacker != (spot.role in _DEFENDING)
    best: Roll | None
    if use == "bonus":
        best = _best_with_bonus(payer, roll, spot) if wants_more else roll
    elif may_see_numbers(table, played.sides[rules.roller_at(exchange, spot)]):
        best = _extreme_throw(roll, highest=wants_more)
    else:
        best = None  # that a foe's die can do no worse would tell what is added to it
    if best and _merit(best) == _merit(roll):
        return False
    has_fixed_number = blow.defence is not None or (blow.guard and not blow.guard.faces)
    if not best or (has_fixed_number and not may_see_numbers(table, played.sides[blow.target])):
        return _has_room(exchange, spot, blow, for_attacker)
    changed = rules.with_roll(exchange, spot, best)
    changed_blow = blow if spot.role in ("casting", "healing") else changed.blows[spot.blow]
    if _kind_of_hit(changed, changed_blow) != _kind_of_hit(exchange, blow):
        return True  # and its damage may not have been thrown yet
    return rules.result(changed, changed_blow) != rules.result(exchange, blow)


def _best_with_bonus(payer: Character, roll: Roll, spot: RollRef) -> Roll:
    """A bonus that falls short may still let a second point's re-roll win."""
    game, raised = payer.game, rolls.with_bonus(roll, payer.game.fate.after)
    can_follow_up = (
        payer.sheet.fate > 1 and game.fate.bonus_survives_reroll and fate.may_reroll(game, roll.rerolls)
    )
    return (spot.role in TO_HIT and can_follow_up and _extreme_throw(raised, highest=True)) or raised


def _merit(roll: Roll) -> tuple[bool, int]:
    return not roll.failed, roll.score


def _extreme_throw(roll: Roll, *, highest: bool) -> Roll | None:
    """The best or the worst that a roll can be; None unless that is plainly with all its dice alike."""
    terms = roll.expression.terms
    if len(terms) != 1 or terms[0].explode or terms[0].tens:
        return None
    throws = roll.thrown(lambda _: repeat(1)), roll.thrown(repeat)
    return (max if highest else min)(throws, key=_merit)


def _kind_of_hit(exchange: Exchange, blow: Blow) -> tuple[bool, bool, str]:
    band = blow.attack.words if blow.attack and isinstance(blow.attack.way, Bands) else ""
    return rules.lands(exchange, blow), rules.is_critical(exchange, blow), band


def _has_room(exchange: Exchange, spot: RollRef, blow: Blow, for_attacker: bool) -> bool:
    """Whether a blow could be any better for one side, going only by how it turned out."""
    result, cast = rules.result(exchange, blow), exchange.cast
    if spot.role not in TO_HIT:
        return for_attacker or spot.role == "healing" or -result.hp > exchange.least
    if not (result.lands and for_attacker):
        return result.lands != for_attacker
    if cast:
        return cast.harms and cast.fixed_harm is None
    can_be_critical = bool(exchange.critical) and not rules.is_critical(exchange, blow)
    is_banded = bool(blow.attack and isinstance(blow.attack.way, Bands))
    return exchange.adds_margin or (spot.role == "attack" and (can_be_critical or is_banded))
