"""Picking an action on the tracker, and then its targets, with no typing."""

import zlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.characters import Character, load_characters
from bot.actions.core.table import Table
from bot.actions.fight import initiative, orders
from bot.actions.fight.initiative import Tracker
from bot.actions.fight.orders import Outcome
from bot.actions.maps import areas
from bot.actions.maps.areas import Sweep
from bot.actions.maps.scenes import Scene, Token
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.fight import costs, deeds, spells
from bot.rules.fight.plans import Plan
from bot.rules.maps import cells
from bot.rules.maps.cells import Cell
from bot.rules.sheets.kit import Action, Spell
from bot.store.initiative import Fight

# Among the targets, in place of a character's id.
ALL_HEROES, ALL_FOES = 0, -1
_WAYS_TO_AIM = 24


class Pick(NamedTuple):
    """What has been picked so far. It is small enough for a control's id."""

    key: int  # see `key_of`
    level: int = 0  # 0 for the least
    user_id: int = 0  # 0 for all who are up and have it


class ChooseAction(NamedTuple):
    """The question of what those who are up will do."""

    fight: Fight
    held: dict[str, Character]  # by name, with the first who has it


class ChooseTargets(NamedTuple):
    """The question of whom an action is for."""

    fight: Fight
    pick: Pick
    plan: Plan
    levels: range
    users: list[Character]  # all who could do it
    candidates: list[Character]  # the likeliest first
    scene: Scene | None = None
    aims: Sequence[
        tuple[Token, Sweep]
    ] = ()  # for an area on a map: whom it could be aimed at, and to what end
    is_gm: bool = False


def key_of(name: str) -> int:
    """Stands for an action in a control's id, which has no room for its name."""
    return zlib.crc32(name.encode())


def _require_turn(table: Table, fight_id: int, revision: int) -> tuple[Tracker, list[Character]]:
    tracker = initiative.require_turn(
        table, fight_id, revision, lambda name: tr("Only a GM can act for {name}.", name=name)
    )
    if not tracker.up:
        raise Refusal(tr("It is nobody's turn yet. Press Next to begin."))
    return tracker, orders.ready_to_act(table, initiative.up_for_caller(table, tracker), "act")


def list_actions(table: Table, fight_id: int, revision: int) -> ChooseAction:
    """All that the caller could have those who are up do."""
    tracker, up = _require_turn(table, fight_id, revision)
    held = {name: each for each in reversed(up) for name in deeds.for_a_fight(each.game, each.sheet)}
    if not held:
        raise Refusal(tr("{name} has no actions. /action add adds one.", name=up[0].name))
    return ChooseAction(tracker.fight, held)


def _read_pick(
    table: Table, fight_id: int, revision: int, pick: Pick
) -> tuple[Tracker, str, list[Character], list[Character]]:
    """The tracker, the action's name, all who could do it, and those who will. A spell has one caster."""
    tracker, up = _require_turn(table, fight_id, revision)
    names = {each.id: name for each in up for name in deeds.of_sheet(each.sheet) if key_of(name) == pick.key}
    if not names or (pick.user_id and pick.user_id not in names):
        raise Refusal(tr("That action is gone, or its user can no longer act. Pick another."))
    name, users = next(iter(names.values())), [each for each in up if each.id in names]
    acting = [each for each in users if pick.user_id in (0, each.id)]
    is_spell = isinstance(deeds.of_sheet(acting[0].sheet)[name], Spell)
    return tracker, name, users, acting[:1] if is_spell else acting


def _levels(user: Character, name: str) -> range:
    deed = deeds.of_sheet(user.sheet)[name]
    if isinstance(deed, Spell):
        return range(1, spells.highest_intensity(user.game, user.sheet) + 1)
    return costs.levels_of(user.sheet, deed) if isinstance(deed, Action) else range(1, 2)


def choose(table: Table, fight_id: int, revision: int, pick: Pick) -> ChooseTargets | Outcome:
    """Asks for the targets of the action that was picked. One that is for nobody else is played at once."""
    tracker, name, users, acting = _read_pick(table, fight_id, revision, pick)
    if not pick.level and name in (sheet := acting[0].sheet).actions:
        pick = pick._replace(level=costs.lowest_level_left(sheet, sheet.actions[name]) or 0)
    order = orders.new_order(table, acting, action=name, level=pick.level or None)
    plan, levels, user = orders.plan_of(table, order, acting[0]), _levels(acting[0], name), acting[0]
    is_aimed_on_map = tracker.scene and areas.area_of(deeds.of_sheet(user.sheet)[name])
    is_for_others = any(step.does_anything and not step.is_for_user for step in plan.steps)
    if len(levels) == 1 and not (is_for_others or is_aimed_on_map):
        return orders.give(table, order, acting, [], plan)
    if len(levels) == len(users) == 1 and costs.times_affordable(user.sheet, plan.cost) == 0:
        raise costs.shortfall(user.game, user.sheet, name, plan.cost, 1, attacks=False)
    is_aimed = any(step.aims for step in plan.steps)
    candidates = [
        each
        for place, each in tracker.order
        if not place.hidden and each.sheet.game == user.sheet.game and each.sheet.condition != "dead"
        if not (is_aimed and each.id in order.by)
        and not (each.is_npc and each.sheet.condition != "up" and not plan.only_helps)
    ]
    candidates.sort(key=lambda c: ((c.is_npc == user.is_npc) == plan.needs_target, c.id != user.id))
    aims = _ways_to_aim(table, tracker.scene, acting, name, plan) if tracker.scene else []
    return ChooseTargets(
        tracker.fight, pick, plan, levels, users, candidates, tracker.scene, aims, table.is_gm
    )


def _ways_to_aim(
    table: Table, scene: Scene, acting: list[Character], name: str, plan: Plan
) -> list[tuple[Token, Sweep]]:
    """The best first: the fewest friends, and then the most others."""
    user, deed = acting[0], deeds.of_sheet(acting[0].sheet)[name]
    if acting[1:] or not (areas.area_of(deed) and (own := scene.token_of(user.id))):
        return []
    others = [each for each in scene.known(to_gm=table.is_gm) if each.stands and each.id != user.id]
    others.sort(key=lambda each: cells.distance(own.box, each.box))
    aims = [
        (each, areas.sweep(scene, user, deed, plan, each.box.middle))
        for each in ([own] if areas.is_round_its_user(deed) else others[:_WAYS_TO_AIM])
    ]
    return sorted(
        aims, key=lambda aim: (len(aim[1].friends(by_gm=table.is_gm)), -len(aim[1].seen(by_gm=table.is_gm)))
    )


def aim(table: Table, fight_id: int, revision: int, pick: Pick, cell: Cell, *, by_hand: bool) -> Outcome:
    """Aims the action's area at a cell. `by_hand`, its user may shift it first."""
    _, name, _, acting = _read_pick(table, fight_id, revision, pick)
    if not areas.area_of(deeds.of_sheet(acting[0].sheet)[name]):
        raise Refusal(tr("That action has changed since. Use the command again."))
    order = orders.new_order(table, acting, action=name, level=pick.level or None)
    return orders.aim_area(table, order, acting, cell, ask=by_hand or None)


def play(table: Table, fight_id: int, revision: int, pick: Pick, target_ids: Collection[int]) -> Outcome:
    """Plays the action on the targets that were picked."""
    tracker, name, _, acting = _read_pick(table, fight_id, revision, pick)
    order = orders.new_order(table, acting, action=name, level=pick.level or None)
    plan = orders.plan_of(table, order, acting[0])

    def is_picked(each: Character) -> bool:
        is_reached = each.sheet.condition == "up" or (each.sheet.condition != "dead" and not plan.is_attack)
        is_in_group = (ALL_FOES if each.is_npc else ALL_HEROES) in target_ids and is_reached
        return each.id in target_ids or (is_in_group and not (plan.is_attack and each.id in order.by))

    chosen = [each.id for place, each in tracker.order if not place.hidden and is_picked(each)]
    if not chosen:
        raise Refusal(tr("That target is down, or has left the fight. Choose another."))
    targets.require_few(len(chosen))
    return orders.give(table, order, acting, load_characters(table, chosen), plan)
