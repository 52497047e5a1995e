"""From /attack, /cast, /use or the tracker to an exchange, by way of anyone who has to accept it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.changes import note_attendance
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    has_appeared,
    is_able,
    load_characters,
    require_able,
    require_control,
)
from bot.actions.core.table import Table
from bot.actions.core.targets import Targets
from bot.actions.fight import _reactions, exchanges, initiative
from bot.actions.fight.exchanges import PlayedExchange
from bot.actions.maps import areas, scenes
from bot.actions.maps.areas import OutOfRange, Sweep
from bot.actions.maps.scenes import Scene
from bot.actions.pace import players
from bot.language import sentences, storable, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules import amounts, limits
from bot.rules.fight import attacks, casting, costs, deeds, gear, options, plans, reach
from bot.rules.fight.attacks import Extras
from bot.rules.fight.casting import Price
from bot.rules.fight.deeds import Verb
from bot.rules.fight.plans import Circumstances, Plan
from bot.rules.game.judging import Edge
from bot.rules.library.shelves import library_of
from bot.rules.maps import cells
from bot.rules.maps.cells import Cell
from bot.rules.play import checks
from bot.rules.sheets.kit import Action, DamagePart, Deed, Spell, Weapon
from bot.rules.sheets.sheet import Sheet
from bot.rules.value import Value
from bot.store import ledger, offers
from bot.store.initiative import in_any_fight

WHOLE_PARTY = 0  # in the tracker's menu, in place of a character's id
_OFFER, BEING_AIMED = "exchange", "aim"  # the kinds of offer that hold an order
_PATIENCE_SECONDS = 60 * 60
_IN_THE_LEDGER = {Weapon: storable("Attack"), Spell: storable("Spell"), Action: storable("Action")}
_NONE_CAN: dict[Verb, str] = {
    "attack": tr("None of those can attack."),
    "cast": tr("None of those can cast."),
    "act": tr("None of those can act."),
}


class Order(Value):
    """Something that has been authorised, and not yet rolled. It is named as its command names it."""

    by: tuple[int, ...]
    targets: tuple[int, ...]
    at: int
    weapon: str | None = None  # with no name at all, it is the usual attack
    times: int | None = 1  # None for as many as a round pays for
    bonus: str = "0"
    damage: str = "0"
    edge: Edge | None = None
    spell: str | None = None
    intensity: int = 1
    hp_agreed: int = 0  # how much life may go as fuel
    waits_for: tuple[int, ...] = ()  # the players who have yet to accept
    shown: Spell | Weapon | Action | None = None  # as it was when someone was asked
    action: str | None = None
    level: int | None = None
    typed_damage: tuple[DamagePart, ...] = ()
    steps_shown: tuple[Weapon | Action, ...] = ()
    cell: Cell | None = None  # where its area is aimed. `targets` are then those whom the table sees in it
    instead: dict[int, int] = {}  # by user, which of `reach.other_attacks` replaces their usual attack

    @property
    def verb(self) -> Verb:
        """What its command does."""
        return "act" if self.action is not None else "attack" if self.spell is None else "cast"

    @property
    def name(self) -> str | None:
        """What it is done with."""
        return next((each for each in (self.action, self.spell, self.weapon) if each is not None), None)


class Waiting(NamedTuple):
    """An order that waits for another player."""

    order: Order
    sides: dict[int, Character]
    offer_id: int
    is_slow: bool = False  # where `Wanted` news says whom to ping


class AskForFuel(NamedTuple):
    """A spell that takes more MP than are left."""

    caster: Character
    order: Order
    price: Price
    offer_id: int


class AskWhere(NamedTuple):
    """An area that waits for its user's yes."""

    name: str
    sweep: Sweep
    can_shift: bool
    is_gm: bool
    offer_id: int
    named: str | None  # the one target that its command named in place of a cell


class AskIfTooFar(NamedTuple):
    """An attack from the tracker, for which someone has nothing that reaches."""

    too_far: list[OutOfRange]
    do_others_reach: bool
    pick: tuple[int, int, int]  # the fight, its revision and the target


Outcome = PlayedExchange | Waiting | AskForFuel | AskWhere | AskIfTooFar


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
    by = _actors(table, who, "attack")
    order = _with_extras(new_order(table, by, weapon=weapon), by[0], bonus, damage, edge)
    return _aim(table, order, by, target, times)


def cast(
    table: Table,
    who: Who,
    spell: str,
    target: str | None = None,
    intensity: int = 1,
    *,
    fuel: bool = False,
    level: int | None = None,
) -> Outcome:
    """Casts a spell. With no target and no save, healing or an effect is for the caster."""
    by = _actors(table, who, "cast")
    if len(by) > 1:
        raise Refusal(
            tr("A spell has one caster. Name one in the character option, such as {name}.", name=by[0].name)
        )
    order, hp = new_order(table, by, spell=spell, intensity=intensity, level=level), by[0].sheet.hp
    if fuel and (burnt := plan_of(table, order, by[0]).cost.fuel) < hp.current + (hp.temp or 0):
        order = order.but(hp_agreed=burnt)
    return _aim(table, order, by, target)


def use(
    table: Table,
    who: Who,
    action: str,
    target: str | None = None,
    level: int | None = None,
    bonus: str | None = None,
    damage: str | None = None,
    edge: Edge | None = None,
) -> Outcome:
    """Plays an action, in a fight or outside. With no target, what it gives is for its user."""
    by = _actors(table, who, "act", having=action)
    if not target and (move := exact(action, checks.own_moves(by[0].game, by[0].sheet))):
        raise Refusal(tr("{name} is a move. Roll it from the sheet's menu, or with /check.", name=move))
    order = _with_extras(new_order(table, by, action=action, level=level), by[0], bonus, damage, edge)
    return _aim(table, order, by, target)


def attack_from_tracker(
    table: Table, fight_id: int, revision: int, target_id: int, *, from_afar: bool | None = None
) -> Outcome:
    """Whoever is up makes their usual attack, until their AP run out or the target falls.

    On a map, each takes one that reaches. `from_afar` says whether those who have none attack too, and by
    default that is asked."""
    tracker = initiative.require_turn(
        table, fight_id, revision, lambda name: tr("Only a GM can attack for {name}.", name=name)
    )
    by = ready_to_act(table, initiative.up_for_caller(table, tracker), "attack")
    chosen = [
        each.id
        for place, each in tracker.order
        if _is_up(each) and not place.hidden
        if each.id == target_id or (target_id == WHOLE_PARTY and not each.is_npc)
    ]
    if not chosen:
        raise Refusal(tr("That target is down, or has left the fight. Choose another."))
    instead, too_far = _suit_to_distance(table, tracker.scene, by, chosen) if tracker.scene else ({}, {})
    in_reach = [each for each in by if each.id not in too_far]
    if too_far and not from_afar:
        if from_afar is None or not in_reach:
            return AskIfTooFar([*too_far.values()], bool(in_reach), (fight_id, revision, target_id))
        by = in_reach
    return give(table, new_order(table, by, times=None, instead=instead), by, load_characters(table, chosen))


def _suit_to_distance(
    table: Table, scene: Scene, by: list[Character], target_ids: list[int]
) -> tuple[dict[int, int], dict[int, OutOfRange]]:
    """By attacker: an order's `instead`, and who has nothing that reaches. Targets are dealt out in turn."""
    seen, instead, too_far = {each.id: each for each in scene.known(to_gm=table.is_gm)}, {}, {}
    for (key, _, sheet, game), target_id in zip(by, cycle(target_ids)):
        if key not in seen or target_id not in seen or sheet.left_out:
            continue
        length = cells.distance(seen[key].box, seen[target_id].box) * scene.scale.cell_length
        if better := reach.better_attack(game, sheet, length):
            instead[key] = reach.other_attacks(game, sheet).index(better)
        elif (most := reach.reach_of(game, sheet, deeds.usual_attack(game, sheet)[1])) and length > most:
            is_melee, target = reach.is_melee(most, scene.scale.cell_length), seen[target_id].character
            too_far[key] = OutOfRange(sheet.name, target.name, length, most, scene.scale.unit, is_melee)
    return instead, too_far


def _as_armed(order: Order, actor: Character) -> tuple[Character, str | None]:
    """One of its users, and what they do it with. Another weapon is in hand for this order alone."""
    others = reach.other_attacks(actor.game, actor.sheet) if actor.id in order.instead else []
    name = dict(enumerate(others)).get(order.instead.get(actor.id, 0))
    if name and name in actor.sheet.weapons:
        return actor._replace(sheet=actor.sheet.but(wielded=name)), None
    return actor, name or order.name


def _find_deed(order: Order, actor: Character) -> tuple[str, Deed]:
    actor, name = _as_armed(order, actor)
    return deeds.find(actor.game, actor.sheet, name, order.verb)


def _is_up(character: Character) -> bool:
    return character.sheet.condition == "up"


def _actors(table: Table, who: Who, verb: Verb, having: str | None = None) -> list[Character]:
    """A GM who names nobody acts for the foes whose turn it is: those of them who are `having` an action."""
    if who == Who() and (up := foes_up_for_gm(table)):
        up = [each for each in up if having and exact(having, deeds.of_sheet(each.sheet))] or up
        return ready_to_act(table, up, verb)
    return _those_able(table, targets.resolve(table, who), verb)


def foes_up_for_gm(table: Table) -> list[Character]:
    """The foes whose turn it is in this channel, if the caller is a GM."""
    tracker = initiative.show(table) if table.setup.fight_id and table.is_gm else None
    is_foes_turn = tracker and tracker.current and tracker.current.is_npc
    return initiative.up_for_caller(table, tracker) if tracker and is_foes_turn else []


def ready_to_act(table: Table, group: list[Character], verb: Verb) -> list[Character]:
    """Those of a group who can act for the caller. One who is alone stays, to be told why they can't."""
    return _those_able(table, Targets(group, frozenset([group[0].id] if len(group) == 1 else [])), verb)


def _those_able(table: Table, named: Targets, verb: Verb) -> list[Character]:
    def can_act(each: Character) -> bool:
        return is_able(table, each) and not attacks.is_helpless(each.game, each.sheet)

    return [require_control(table, each) for each in named.those(can_act, _NONE_CAN[verb])]


def new_order(table: Table, by: list[Character], **given: object) -> Order:
    """An order with no targets yet, under the whole name of what it is done with."""
    order = Order(by=tuple(each.id for each in by), targets=(), at=table.caller.at).but(**given)
    if order.name is None:
        return order
    try:
        name, _ = _find_deed(order, by[0])
    except Refusal:
        if order.verb == "attack" or not (spell := library_of(by[0].game).spells.find(order.name)):
            raise
        raise Refusal(
            tr(
                "{name} does not have {spell}. /spell add takes it from the library.",
                name=by[0].name,
                spell=spell,
            )
        ) from None
    return order.but(**{{"attack": "weapon", "cast": "spell", "act": "action"}[order.verb]: name})


def _with_extras(
    order: Order, actor: Character, bonus: str | None, damage: str | None, edge: Edge | None
) -> Order:
    if not (bonus or damage or edge):
        return order
    checks.require_edge(actor.game, edge)
    order = order.but(bonus=amounts.read(bonus, tr("The bonus")).text if bonus else "0", edge=edge)
    if damage and re.search(r"[^\W\d_]{3}", damage):  # a type, or a name from the sheet
        return order.but(typed_damage=options.read_damage(actor.game, actor.sheet, damage) or ())
    return order.but(damage=amounts.read(damage, tr("The damage option")).text if damage else "0")


def plan_of(table: Table, order: Order, actor: Character) -> Plan:
    """What one use of an order would be, for one of those who carry it out."""
    name, deed = _find_deed(order, actor)
    is_action = isinstance(deed, Action)
    given = Circumstances(
        in_a_fight=in_any_fight(table.scope, actor.id),
        level=order.level if order.intensity == 1 else order.intensity,
        extras=Extras(amounts.read(order.bonus), amounts.read(order.damage), order.edge, order.typed_damage),
        side="foe" if actor.has_secret_numbers else "hero",
        next_turn=initiative.find_next_turn(table, actor.id) if is_action else None,
        follows_critical=bool(isinstance(deed, Action) and deed.after_hit)
        and exchanges.was_critical(table, actor),
        entry=ledger.next_number(table.scope) if is_action else 0,
    )
    return plans.plan_deed(actor.game, _as_armed(order, actor)[0].sheet, actor.id, name, deed, given)


def _aim(
    table: Table, order: Order, by: list[Character], target: str | None, times: int | None = None
) -> Outcome:
    """A single attack is made once at each target of a list. All else is done once, to them all."""
    plan = plan_of(table, order, by[0])
    if table.setup.map_id and (cell := areas.cell_meant(table, by[0], _deed_of(order, by[0]), plan, target)):
        return aim_area(table, order, by, cell)
    if target is None:
        if plan.needs_target and not plan.can_wait:
            on_map = (
                tr("A cell, such as D4, aims its area.")
                if table.setup.map_id and areas.area_of(_deed_of(order, by[0]))
                else None
            )
            raise Refusal(
                sentences(tr("{action} needs a target. Name one, a pack or foes.", action=plan.name), on_map)
            )
        return give(table, order, by, [], plan)
    named = targets.resolve(table, Who(name=target))
    if plan.is_attack:
        aimed = named.those(
            lambda c: _is_up(c) and c.id not in order.by, tr("None of those is still standing.")
        )
    elif any(step.does_anything for step in plan.steps):
        aimed = named.living()
    else:  # the table applies it, so to name the dead is no mistake, though they get no result
        aimed = [each for each in named.characters if each.sheet.condition != "dead"]
    if (
        table.setup.map_id
        and len(aimed) == len(by) == 1
        and (cell := areas.cell_of_one(table, by[0], _deed_of(order, by[0]), plan, aimed[0]))
    ):
        return aim_area(table, order.but(targets=(aimed[0].id,)), by, cell, ask=True)
    if times is None:
        times = len(aimed) if named.is_list and plan.is_single_attack else 1
    return give(table, order.but(times=times), by, aimed, plan)


def _deed_of(order: Order, actor: Character) -> Deed:
    return _find_deed(order, actor)[1]


def aim_area(
    table: Table, order: Order, by: list[Character], cell: Cell, *, ask: bool | None = None
) -> Outcome:
    """Plays an order on all in its area. By default it asks first, if that has friends in it or nobody."""
    user, order = by[0], order.but(cell=cell)
    if by[1:]:
        raise Refusal(
            tr("An area has one user. Name one in the character option, such as {name}.", name=user.name)
        )
    plan, deed = plan_of(table, order, user), _deed_of(order, user)
    sweep = areas.sweep(scenes.find(table), user, deed, plan, cell)
    if ask is None:
        ask = sweep.is_harmful and bool(sweep.friends(by_gm=table.is_gm) or not sweep.seen(by_gm=table.is_gm))
    if ask:
        _plans(table, order, {user.id: user}, plan)  # so that nobody aims what they can't pay for
        offer_id = table.offer(BEING_AIMED, _as_shown(order, user))
        named = next((each.name for each in load_characters(table, order.targets)), None)
        return AskWhere(plan.name, sweep, not areas.is_round_its_user(deed), table.is_gm, offer_id, named)
    if plan.is_attack and not sweep.seen():
        raise Refusal(tr("Nobody can be seen in it."))
    aimed = [each.id for each in sweep.seen()] if areas.acts_on_others(deed) else []
    return give(table, order, by, load_characters(table, aimed), plan)


def give(
    table: Table, order: Order, by: list[Character], aimed: list[Character], plan: Plan | None = None
) -> Outcome:
    """Carries an order out, once whoever has to has agreed. `plan` is that of its first user."""
    order = order.but(targets=tuple(each.id for each in aimed))
    sides = {each.id: each for each in (*by, *aimed)}
    plan, fighting = plan or plan_of(table, order, by[0]), _fighting(table)
    if not table.is_gm:
        require_within_reach(
            table, by, [each for each in aimed if not order.cell or each.id in fighting], fighting
        )
        owners = (each.owner_id for each in aimed if not each.is_npc and not plan.only_helps)
        order = order.but(waits_for=tuple({owner: None for owner in owners if owner != table.caller.user_id}))
    outcome = _ask_or_roll(table, order, sides, plan, fighting, table.caller.user_id)
    if isinstance(outcome, Waiting):
        players.call_for(table, order.waits_for, needs_answer=True)
    elif isinstance(outcome, PlayedExchange) and not plan.only_helps:
        players.call_for(table, (each.owner_id for each in aimed))
    return outcome


def _fighting(table: Table) -> set[int]:
    return fighter_ids(table) if table.setup.fight_id else set()


def require_within_reach(
    table: Table, by: list[Character], aimed: list[Character], fighting: set[int]
) -> None:
    """Refuses a player the foes outside this channel's fight; or with no fight, those that it has not met."""
    for foe in (each for each in aimed if each.is_npc and each.id not in fighting):
        if table.setup.fight_id or not has_appeared(table, foe.id):
            raise Refusal(
                tr(
                    "{name} is not in this channel's fight. A GM adds foes with /initiative join.",
                    name=foe.name,
                )
            )
    for outsider in (each for each in by if each.id not in fighting):
        if any(each.id in fighting for each in aimed):
            raise Refusal(tr("{name} is not in this fight. Use /initiative join first.", name=outsider.name))


def _ask_or_roll(
    table: Table, order: Order, sides: dict[int, Character], plan: Plan, fighting: set[int], user_id: int
) -> Outcome:
    """Checks the order first, so that nobody is asked to accept one that would be refused."""
    first = sides[order.by[0]]
    name, deed = _find_deed(order, first)
    is_for_user = not order.cell and (not order.targets or order.targets == order.by)
    if is_for_user and _reactions.react(table, first, name, deed):
        sides = {each.id: each for each in load_characters(table, sides)}
    _require_playable(table, order, sides, plan)
    planned = _plans(table, order, sides, plan)
    if plan.cost.fuel > order.hp_agreed:
        price = casting.price(
            first.game, first.sheet, plan.name, order.level or order.intensity, in_a_fight=False
        )
        agreed = _as_shown(order, first).but(hp_agreed=price.hp)
        return AskForFuel(
            first, order, price, offers.put(table.scope, user_id, table.caller.at, _OFFER, agreed)
        )
    if order.waits_for:
        note_attendance(table, first.id, first.owner_id)  # the dice will fall at someone else's press
        order = _as_shown(order, first)
        return Waiting(
            order,
            sides,
            offers.put(table.scope, user_id, table.caller.at, _OFFER, order),
            table.settings.is_slow,
        )
    if table.setup.map_id:
        return _play_on_map(table, order, deed, planned, sides, fighting)
    return exchanges.play(table, _IN_THE_LEDGER[type(deed)], planned, order.targets, sides, fighting)


def _play_on_map(
    table: Table,
    order: Order,
    deed: Deed,
    planned: list[Plan],
    sides: dict[int, Character],
    fighting: set[int],
) -> PlayedExchange:
    """Only now does an area take those whom the table does not see."""
    scene, target_ids, users = (
        scenes.find(table, sides.values()),
        order.targets,
        {key: _as_armed(order, sides[key])[0] for key in order.by},
    )
    if order.cell:
        (plan,) = planned
        sweep = areas.sweep(scene, sides[plan.user], deed, plan, order.cell)
        secret = load_characters(table, [each.id for each in sweep.caught if each.is_secret])
        target_ids, sides = (
            (*target_ids, *(each.id for each in secret)),
            {each.id: each for each in secret} | sides,
        )
        planned = [plan._replace(steps=plan.steps * len(target_ids)) if plan.is_single_attack else plan]
    what, nearness = _IN_THE_LEDGER[type(deed)], areas.nearness(scene)
    played = exchanges.play(table, what, planned, target_ids, sides, fighting, nearness)
    scene = scenes.find(table, played.sides.values())
    table.news += areas.out_of_range(scene, played.exchange, deed, order.cell, users)
    if order.cell:
        table.news.append(sweep._replace(scene=scene))
    return played


def _as_shown(order: Order, actor: Character) -> Order:
    deed = _deed_of(order, actor)
    steps = deed.steps or () if isinstance(deed, Action) else ()
    held = actor.sheet.weapons | actor.sheet.actions if steps else {}
    return order.but(shown=deed, steps_shown=tuple(held[step.name] for step in steps))


def _require_playable(table: Table, order: Order, sides: dict[int, Character], plan: Plan) -> None:
    exchanges.require_one_game(sides)
    for actor in (sides[each] for each in order.by):
        require_able(table, actor)
        attacks.require_standing(actor.game, actor.sheet, order.verb)
    for target in (sides[each] for each in order.targets):
        exchanges.require_target(target)
        if target.id in order.by and any(step.aims for step in plan.steps):
            raise Refusal(
                tr(
                    "{name} can't attack themselves. For a wound of their own, use /hp damage.",
                    name=target.name,
                )
            )


def _plans(table: Table, order: Order, sides: dict[int, Character], first: Plan) -> list[Plan]:
    """One who is alone does it all or nothing. Members of a pack do it as often as they can pay for."""
    if order.times is not None and not 1 <= order.times <= limits.ATTACKS:
        raise Refusal(tr("One command makes from 1 to {most} attacks.", most=limits.ATTACKS))
    planned = []
    for actor in (sides[each] for each in order.by):
        game, sheet = actor.game, actor.sheet
        plan = first if actor.id == first.user else plan_of(table, order, actor)
        most = costs.times_affordable(sheet, plan.cost)
        by_the_round = most if game.attack and game.attack.pool in plan.cost.amounts else None
        wanted = order.times or min(
            by_the_round or 1, limits.ATTACKS // len(order.by) // len(plan.steps) or 1
        )
        if most is not None and most < wanted and len(order.by) == 1:
            what = gear.name_weapon(game, sheet, plan.name)
            too_dear = costs.shortfall(game, sheet, what, plan.cost, wanted, attacks=plan.is_single_attack)
            raise Refusal(sentences(too_dear.sentence, *_other_ways_to_pay(sheet, plan.name)))
        plan = plan._replace(times=wanted if most is None else min(most, wanted))
        planned += [
            plan
            if order.targets or (order.cell and areas.acts_on_others(_deed_of(order, actor)))
            else plan.for_user()
        ] * bool(plan.times)
    if not planned:
        raise Refusal(
            sentences(tr("None of those can pay for an attack."), tr("The next round refills them."))
            if order.verb == "attack"
            else tr("None of those can pay for {action}.", action=first.name)
        )
    if (total := sum(plan.count_blows(len(order.targets)) for plan in planned)) > limits.ATTACKS:
        raise Refusal(
            tr(
                "That is {number:,} attacks, and one command makes {most}. Name fewer.",
                number=total,
                most=limits.ATTACKS,
            )
        )
    return planned


def _other_ways_to_pay(sheet: Sheet, name: str) -> Iterator[str]:
    # Translators: “level” is the name of an option, and stays English.
    if name in sheet.actions and (level := costs.lowest_level_left(sheet, sheet.actions[name])):
        yield tr("It can be paid with level:{level}.", level=level)
    if name in sheet.actions and sheet.actions[name].ritual:
        yield tr("As a ritual, with level:0, it is free.")


def take_order(table: Table, offer_id: int, kind: str = _OFFER) -> tuple[int, Order, dict[int, Character]]:
    """An order that has waited for an answer, with whose it is and all who take part."""
    offer = offers.take(table.scope, offer_id, kind, Order)
    if not offer and table.settings.is_slow:
        raise Refusal(tr("That has been answered already."))
    if not offer or (table.caller.at - offer[1].at > _PATIENCE_SECONDS and not table.settings.is_slow):
        raise Refusal(tr("That has been answered already, or left for over an hour. Use the command again."))
    user_id, order = offer
    ids = list(dict.fromkeys([*order.by, *order.targets]))
    sides = {each.id: each for each in load_characters(table, ids)}
    if len(sides) < len(ids):
        raise Refusal(tr("Someone in that is no longer here. Use the command again."))
    with suppress(Refusal):  # it may be gone
        if _as_shown(order, sides[order.by[0]]) == order:
            return user_id, order, sides
    changed = {
        "attack": tr("That weapon has changed since. Use the command again."),
        "cast": tr("That spell has changed since. Use the command again."),
        "act": tr("That action has changed since. Use the command again."),
    }
    raise Refusal(changed[order.verb])


def use_fuel(table: Table, offer_id: int) -> Outcome:
    """The caster's yes to burning life."""
    user_id, order, sides = take_order(table, offer_id)
    if user_id != table.caller.user_id:
        raise Refusal(tr("That question was for someone else. Use /cast for a spell of your own."))
    return give(
        table, order, [require_control(table, sides[order.by[0]])], [sides[each] for each in order.targets]
    )


def accept(table: Table, offer_id: int) -> Outcome:
    """A target's player says yes, or a GM does for them all."""
    user_id, order, sides = take_order(table, offer_id)
    if table.caller.user_id not in order.waits_for:
        table.require_gm(tr("Only a GM can accept that for another player."))
    for target in (sides[each] for each in order.targets):
        note_attendance(table, target.id, target.owner_id)
    still = () if table.is_gm else tuple(each for each in order.waits_for if each != table.caller.user_id)
    plan = plan_of(table, order, sides[order.by[0]])
    outcome = _ask_or_roll(table, order.but(waits_for=still), sides, plan, _fighting(table), user_id)
    if isinstance(outcome, AskForFuel):
        raise Refusal(
            tr("{name} can no longer pay for that spell. They can cast it again.", name=outcome.caster.name)
        )
    return outcome


def decline(table: Table, offer_id: int) -> Character:
    """Calls it off, for either side or a GM. Gives the one who would have acted."""
    user_id, order, sides = take_order(table, offer_id)
    if table.caller.user_id not in (user_id, *order.waits_for):
        table.require_gm(tr("Only a GM can decline that for another player."))
    return sides[order.by[0]]
