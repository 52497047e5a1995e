"""Whether a Fate Point could do its payer any good in an exchange, going by nothing hidden from them."""

from itertools import repeat

from bot.actions.core.characters import Character, may_see_numbers
from bot.actions.core.table import Table
from bot.actions.fight.exchanges import PlayedExchange
from bot.actions.play.spends import Use
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import OF_A_CAST, OF_THE_TARGET, Blow, Exchange, Role, RollRef, blows_at
from bot.rules.game.judging import Bands
from bot.rules.play import fate, rolls
from bot.rules.play.rolls import Roll

TO_HIT = ("attack", "casting", "evasion", "save", "concentration")


def prevails(exchange: Exchange, blow: Blow, role: Role) -> bool:
    """Whether a blow's maker gets their way, as far as a roll in this role has a say in it."""
    if role == "concentration":
        return rules.breaks_concentration(exchange, blow)
    return bool(blow.save and blow.save.failed) if role == "save" else rules.lands(exchange, blow)


def has_hidden_number(table: Table, played: PlayedExchange, blow: Blow, role: Role) -> bool:
    """Whether a roll is set against a foe's number that the caller may not see."""
    if role == "save":
        is_set = blow.save and blow.save.difficulty and played.exchange.kind != "hazard"
        return bool(is_set) and not may_see_numbers(table, played.sides[blow.attacker])
    is_fixed = blow.defence is not None and role != "concentration"
    return is_fixed and not may_see_numbers(table, played.sides[blow.target])


def wants_to_land(played: PlayedExchange, payer: Character, blow: Blow) -> bool:
    """Whether the payer would like a blow to land. A bystander sides with their own kind."""
    exchange, cast = played.exchange, rules.cast_of(played.exchange, blow)
    is_resisted = blow.save or rules.attack_and_defence(exchange, blow)
    is_welcome = cast and not (cast.harms or cast.aims or cast.shared_damage or is_resisted)
    is_victim = payer.id == blow.target and not is_welcome
    return not is_victim and (payer.is_npc == played.sides[blow.attacker].is_npc) != (
        exchange.kind == "hazard"
    )


def could_help(table: Table, played: PlayedExchange, payer: Character, spot: RollRef, use: Use) -> bool:
    """Whether the point could make any blow turn out better for the payer."""
    exchange, blows = played.exchange, blows_at(played.exchange, spot)
    if spot.role == "concentration" and played.sides[blows[0].target].sheet.condition != "up":
        return False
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
    if (
        is_onlooker
        and played.exchange.kind != "hazard"
        and played.sides[blow.attacker].is_npc == played.sides[blow.target].is_npc
    ):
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
    wants_more = for_attacker != (spot.role in OF_THE_TARGET)
    best: Roll | None
    if use == "bonus":
        best = _best_with_bonus(payer, roll, spot) if wants_more else roll
    elif may_see_numbers(table, played.sides[rules.roller_at(exchange, spot)]):
        best = _extreme_throw(roll, highest=wants_more)
    else:
        best = None  # that a foe's die can do no worse would tell what is added to it
    if best and _merit(best) == _merit(roll):
        return False
    has_fixed_guard = (
        blow.guard and not blow.guard.faces and not may_see_numbers(table, played.sides[blow.target])
    )
    is_guarded = has_fixed_guard and spot.role not in ("save", "concentration")
    if not best or is_guarded or has_hidden_number(table, played, blow, spot.role):
        return _has_room(exchange, spot, blow, for_attacker)
    changed = rules.with_roll(exchange, spot, best)
    changed_blow = blow if spot.role in OF_A_CAST else changed.blows[spot.blow]
    if _kind_of_hit(changed, changed_blow, spot.role) != _kind_of_hit(exchange, blow, spot.role):
        return True  # and its damage may not have been thrown yet
    return _amounts(changed, changed_blow) != _amounts(exchange, blow)


def _amounts(exchange: Exchange, blow: Blow) -> tuple[object, ...]:
    return rules.result(exchange, blow), rules.losses(exchange, blow), rules.temporary_hp(exchange, blow)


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


def _kind_of_hit(exchange: Exchange, blow: Blow, role: Role) -> tuple[bool, bool, str]:
    band = blow.attack.words if blow.attack and isinstance(blow.attack.way, Bands) else ""
    return prevails(exchange, blow, role), rules.is_critical(exchange, blow), band


def _has_room(exchange: Exchange, spot: RollRef, blow: Blow, for_attacker: bool) -> bool:
    """Whether a blow could be any better for one side, going only by how it turned out."""
    cast, has_won = rules.cast_of(exchange, blow), prevails(exchange, blow, spot.role)
    if spot.role not in TO_HIT:
        least = exchange.least if blow.damage else 0
        return for_attacker or spot.role == "healing" or sum(rules.losses(exchange, blow).values()) > least
    if spot.role in ("save", "concentration") or not (has_won and for_attacker):
        return has_won != for_attacker
    if cast and not cast.aims:
        return cast.harms and cast.fixed_harm is None
    can_be_critical = bool(exchange.critical) and not rules.is_critical(exchange, blow)
    is_banded = bool(blow.attack and isinstance(blow.attack.way, Bands))
    return exchange.adds_margin or (spot.role == "attack" and (can_be_critical or is_banded))
