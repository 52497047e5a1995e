"""From /attack, /cast or the tracker's menu to an exchange, by way of anyone who has to accept it."""

from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.changes import note_attendance
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    is_able,
    load_characters,
    require_able,
    require_control,
)
from bot.actions.core.table import Table
from bot.actions.core.targets import Targets
from bot.actions.fight import exchanges, initiative
from bot.actions.fight.exchanges import PlayedExchange
from bot.language import game_term, sentences, storable, tr, tr_plural
from bot.refusal import Refusal
from bot.rules import amounts, limits
from bot.rules.fight import attacks, casting, gear, spells
from bot.rules.fight.attacks import Attacker, Combatants, Extras
from bot.rules.fight.casting import Price
from bot.rules.game.judging import Edge
from bot.rules.play import checks
from bot.rules.sheets.kit import Side, Spell, Weapon
from bot.rules.sheets.sheet import require_in_play
from bot.rules.value import Value
from bot.store import offers
from bot.store.initiative import in_any_fight

WHOLE_PARTY = 0  # in the tracker's menu, in place of a character's id
_OFFER = "exchange"
_PATIENCE_SECONDS = 60 * 60
_ATTACK, _SPELL = storable("Attack"), storable("Spell")
_NONE_CAN_ATTACK = tr("None of those can attack.")
_NONE_STANDS = tr("None of those is still standing.")


class Order(Value):
    """An attack or a spell that has been authorised, and not yet rolled."""

    by: tuple[int, ...]
    targets: tuple[int, ...]
    at: int
    weapon: str | None = None
    times: int | None = 1  # None for as many as can be paid for
    bonus: str = "0"
    damage: str = "0"
    edge: Edge | None = None
    spell: str | None = None
    intensity: int = 1
    hp_agreed: int = 0  # how much life may go as fuel
    waits_for: tuple[int, ...] = ()  # the players who have yet to accept
    shown: Spell | Weapon | None = None  # as it was when someone was asked


class Waiting(NamedTuple):
    """An order that waits for another player."""

    order: Order
    sides: dict[int, Character]
    offer_id: int


class AskForFuel(NamedTuple):
    """A spell that takes more MP than are left."""

    caster: Character
    order: Order
    price: Price
    offer_id: int


Outcome = PlayedExchange | Waiting | AskForFuel


def _actors(table: Table, who: Who) -> Targets:
    """A GM who names nobody acts for the foes whose turn it is."""
    if who == Who() and table.setup.fight_id and table.is_gm:
        up = [each for each in initiative.show(table).up if each.is_npc]
        if up:
            return Targets(load_characters(table, [each.id for each in up]), frozenset())
    return targets.resolve(table, who)


def _can_act(table: Table, character: Character) -> bool:
    return is_able(table, character) and not attacks.is_helpless(character.game, character.sheet)


def _is_up(character: Character) -> bool:
    return character.sheet.condition == "up"


def attack(
    table: Table,
    who: Who,
    target: str,
    weapon: str | None = None,
    times: int | None = None,
    bonus: str | None = None,
    damage: str | None = None,
    edge: Edge | None = None,
) -> Outcome:
    """Plays an attack, or several, to the end."""
    by = [
        require_control(table, each)
        for each in _actors(table, who).those(lambda c: _can_act(table, c), _NONE_CAN_ATTACK)
    ]
    gear.rules_of(by[0].game)
    checks.require_edge(by[0].game, edge)
    aimed = targets.resolve(table, Who(name=target))
    attacking = {each.id for each in by}
    victims = aimed.those(lambda each: _is_up(each) and each.id not in attacking, _NONE_STANDS)
    order = Order(
        by=tuple(each.id for each in by),
        targets=tuple(each.id for each in victims),
        at=table.caller.at,
        weapon=weapon,
        times=(len(victims) if aimed.is_list else 1) if times is None else times,
        bonus=amounts.read(bonus, tr("The bonus")).text if bonus else "0",
        damage=amounts.read(damage, tr("The damage option")).text if damage else "0",
        edge=edge,
    )
    return _authorise(table, order, [*by, *victims])


def attack_from_tracker(table: Table, fight_id: int, revision: int, target_id: int) -> Outcome:
    """Whoever is up attacks with what they wield, until their AP run out or the target falls."""
    tracker = initiative.require_turn(
        table, fight_id, revision, lambda name: tr("Only a GM can attack for {name}.", name=name)
    )
    up = Targets(
        load_characters(table, [each.id for each in tracker.up]),
        frozenset([tracker.up[0].id] if len(tracker.up) == 1 else []),
    )
    by = [
        require_control(table, each)
        for each in up.those(lambda each: _can_act(table, each), _NONE_CAN_ATTACK)
    ]
    chosen = [
        each.id
        for _, each in tracker.order
        if _is_up(each) and (each.id == target_id or (target_id == WHOLE_PARTY and not each.is_npc))
    ]
    if not chosen:
        raise Refusal(tr("That target is down, or has left the fight. Choose another."))
    order = Order(by=tuple(each.id for each in by), targets=tuple(chosen), at=table.caller.at, times=None)
    return _authorise(table, order, [*by, *load_characters(table, chosen)])


def cast(
    table: Table, who: Who, spell: str, target: str | None = None, intensity: int = 1, *, fuel: bool = False
) -> Outcome:
    """Casts a spell. With no target and no save, healing or an effect is for the caster."""
    casters = _actors(table, who).those(lambda each: _can_act(table, each), tr("None of those can cast."))
    if len(casters) > 1:
        raise Refusal(
            tr(
                "A spell has one caster. Name one in the character option, such as {name}.",
                name=casters[0].name,
            )
        )
    caster = require_control(table, casters[0])
    spells.rules_of(caster.game)
    name = spells.find_spell(caster.sheet, spell)
    known = caster.sheet.spells[name]
    if target is not None:
        aimed = targets.resolve(table, Who(name=target)).living()
    elif known.save:
        raise Refusal(tr("{spell} has a save, so it needs a target. Name one, a pack or foes.", spell=name))
    else:
        aimed = [caster] if known.heals or known.leaves_effect else []
    order = Order(
        by=(caster.id,),
        targets=tuple(each.id for each in aimed),
        at=table.caller.at,
        spell=name,
        intensity=intensity,
    )
    price = _price(table, order, caster)
    if fuel and price.hp < caster.sheet.hp.current + (caster.sheet.hp.temp or 0):
        order = order.but(hp_agreed=price.hp)
    return _authorise(table, order, [caster, *aimed])


def _fighting(table: Table) -> set[int]:
    return fighter_ids(table) if table.setup.fight_id else set()


def _price(table: Table, order: Order, caster: Character) -> Price:
    assert order.spell
    pays = in_any_fight(table.scope, caster.id)
    return casting.price(caster.game, caster.sheet, order.spell, order.intensity, in_a_fight=pays)


def _weapon_or_spell(order: Order, actor: Character) -> Spell | Weapon | None:
    if order.spell:
        return actor.sheet.spells.get(order.spell)
    return gear.in_hand(actor.game, actor.sheet, order.weapon)[1]


def _authorise(table: Table, order: Order, taking_part: list[Character]) -> Outcome:
    sides, fighting = {each.id: each for each in taking_part}, _fighting(table)
    if not table.is_gm:
        is_welcome = bool(order.spell and sides[order.by[0]].sheet.spells[order.spell].only_heals)
        owners = (sides[each].owner_id for each in order.targets if not sides[each].is_npc and not is_welcome)
        order = order.but(waits_for=tuple({owner: None for owner in owners if owner != table.caller.user_id}))
        for foe in (sides[each] for each in order.targets if sides[each].is_npc and each not in fighting):
            raise Refusal(
                tr(
                    "{name} is not in this channel's fight. A GM adds foes with /initiative join.",
                    name=foe.name,
                )
            )
        for outsider in (sides[each] for each in order.by if each not in fighting):
            if fighting.intersection(order.targets):
                raise Refusal(
                    tr("{name} is not in this fight. Use /initiative join first.", name=outsider.name)
                )
    return _ask_or_roll(table, order, sides, fighting, table.caller.user_id)


def _ask_or_roll(
    table: Table, order: Order, sides: dict[int, Character], fighting: set[int], user_id: int
) -> Outcome:
    """Checks the order first, so that nobody is asked to accept one that would be refused."""
    first = sides[order.by[0]]
    _require_playable(table, order, sides)
    price = _price(table, order, first) if order.spell else None
    attackers = [] if price else _attackers(table, order, sides)
    order = order.but(shown=_weapon_or_spell(order, first))
    if price and price.hp > order.hp_agreed:
        agreed = order.but(hp_agreed=price.hp)
        return AskForFuel(
            first, order, price, offers.put(table.scope, user_id, table.caller.at, _OFFER, agreed)
        )
    if order.waits_for:
        note_attendance(table, first.id, first.owner_id)  # the dice will fall at someone else's press
        return Waiting(order, sides, offers.put(table.scope, user_id, table.caller.at, _OFFER, order))
    fray = Combatants(first.game, {key: each.sheet for key, each in sides.items()}, table.dice)
    if price and order.spell:
        side: Side = "foe" if first.has_secret_numbers else "hero"
        exchange = casting.cast(fray, first.id, order.spell, order.intensity, order.targets, price, side)
    else:
        exchange = attacks.play_attacks(
            fray,
            attackers,
            order.targets,
            Extras(amounts.read(order.bonus), amounts.read(order.damage), order.edge),
        )
    return exchanges.save_exchange(
        table, _SPELL if price else _ATTACK, exchange, sides, fray.sheets, fighting
    )


def _require_playable(table: Table, order: Order, sides: dict[int, Character]) -> None:
    first = sides[order.by[0]]
    for side in sides.values():
        if side.sheet.game != first.sheet.game:
            raise Refusal(
                tr(
                    "{name} plays {game} and {other} another game, so their numbers don't meet. "
                    "Use /check and /hp.",
                    name=first.name,
                    game=game_term(first.game.name),
                    other=side.name,
                )
            )
    for actor in (sides[each] for each in order.by):
        require_able(table, actor)
        attacks.require_standing(actor.game, actor.sheet, "cast" if order.spell else "attack")
    for target in (sides[each] for each in order.targets):
        require_in_play(target.sheet)
        if target.sheet.condition == "dead":
            raise Refusal(tr("{name} is dead. Choose another target.", name=target.name))
        if target.id in order.by and not order.spell:
            raise Refusal(
                tr(
                    "{name} can't attack themselves. For a wound of their own, use /hp damage.",
                    name=target.name,
                )
            )


def _attackers(table: Table, order: Order, sides: dict[int, Character]) -> list[Attacker]:
    """One attacker makes all the attacks or none. Members of a pack make as many as they can pay for."""
    if order.times is not None and not 1 <= order.times <= limits.ATTACKS:
        raise Refusal(tr("One command makes from 1 to {most} attacks.", most=limits.ATTACKS))
    attackers = []
    for each in (sides[key] for key in order.by):
        name, weapon = gear.in_hand(each.game, each.sheet, order.weapon)
        most = (
            attacks.affordable_attacks(each.game, each.sheet, weapon)
            if in_any_fight(table.scope, each.id)
            else None
        )
        wanted = order.times or min(most or 1, limits.ATTACKS // len(order.by) or 1)
        if most is not None and most < wanted and len(order.by) == 1:
            raise _cannot_pay(each, name, wanted, wanted * weapon.ap)
        attackers.append(
            Attacker(each.id, name, weapon, wanted if most is None else min(most, wanted), most is not None)
        )
    if not (total := sum(attacker.times for attacker in attackers)):
        raise Refusal(
            sentences(tr("None of those can pay for an attack."), tr("The next round refills them."))
        )
    if total > limits.ATTACKS:
        raise Refusal(
            tr(
                "That is {number:,} attacks, and one command makes {most}. Name fewer.",
                number=total,
                most=limits.ATTACKS,
            )
        )
    return attackers


def _cannot_pay(attacker: Character, weapon: str, times: int, cost: int) -> Refusal:
    game, sheet = attacker.game, attacker.sheet
    pool = gear.rules_of(game).pool or ""
    too_dear = tr_plural(
        "{count} attack with {weapon} takes {cost} {pool}, and {name} has {left}.",
        "{count} attacks with {weapon} take {cost} {pool}, and {name} has {left}.",
        times,
        weapon=gear.name_weapon(game, sheet, weapon),
        cost=cost,
        pool=game.words.pool(pool),
        name=sheet.name,
        left=sheet.pools[pool].current,
    )
    return Refusal(sentences(too_dear, tr("The next round refills them.")))


def _take_order(table: Table, offer_id: int) -> tuple[int, Order, dict[int, Character]]:
    offer = offers.take(table.scope, offer_id, _OFFER, Order)
    if not offer or table.caller.at - offer[1].at > _PATIENCE_SECONDS:
        raise Refusal(tr("That has been answered already, or left for over an hour. Use the command again."))
    user_id, order = offer
    ids = list(dict.fromkeys([*order.by, *order.targets]))
    sides = {each.id: each for each in load_characters(table, ids)}
    if len(sides) < len(ids):
        raise Refusal(tr("Someone in that is no longer here. Use the command again."))
    if _weapon_or_spell(order, sides[order.by[0]]) != order.shown:
        raise Refusal(
            tr("That spell has changed since. Use the command again.")
            if order.spell
            else tr("That weapon has changed since. Use the command again.")
        )
    return user_id, order, sides


def use_fuel(table: Table, offer_id: int) -> Outcome:
    """The caster's yes to burning life."""
    user_id, order, sides = _take_order(table, offer_id)
    if user_id != table.caller.user_id:
        raise Refusal(tr("That question was for someone else. Use /cast for a spell of your own."))
    require_control(table, sides[order.by[0]])
    return _authorise(table, order, list(sides.values()))


def accept(table: Table, offer_id: int) -> Outcome:
    """A target's player says yes, or a GM does for them all."""
    user_id, order, sides = _take_order(table, offer_id)
    if table.caller.user_id not in order.waits_for:
        table.require_gm(tr("Only a GM can accept that for another player."))
    for target in (sides[each] for each in order.targets):
        note_attendance(table, target.id, target.owner_id)
    still = () if table.is_gm else tuple(each for each in order.waits_for if each != table.caller.user_id)
    outcome = _ask_or_roll(table, order.but(waits_for=still), sides, _fighting(table), user_id)
    if isinstance(outcome, AskForFuel):
        raise Refusal(
            tr("{name} can no longer pay for that spell. They can cast it again.", name=outcome.caster.name)
        )
    return outcome


def decline(table: Table, offer_id: int) -> Character:
    """Calls it off, for either side or a GM. Gives the one who would have attacked."""
    user_id, order, sides = _take_order(table, offer_id)
    if table.caller.user_id not in (user_id, *order.waits_for):
        table.require_gm(tr("Only a GM can decline that for another player."))
    return sides[order.by[0]]
