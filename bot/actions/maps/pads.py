"""Moving by tapping: a step at a time, or towards a fighter."""

from collections.abc import Collection
from typing import NamedTuple

from bot.actions.core.characters import require_control
from bot.actions.core.table import Table
from bot.actions.maps import footsteps, scenes
from bot.actions.maps._room import Room, require_all_placed
from bot.actions.maps.scenes import Scene, Token
from bot.language import tr
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.maps import measures, paths, standing

USUAL = 0  # in place of a character's id, for `usual_movers`


class Pad(NamedTuple):
    """A scene, for someone who is moving on it."""

    scene: Scene
    movers: list[Token]
    movable: list[Token]  # all that they could move instead
    is_gm: bool
    key: int | None  # whom its buttons move: an id, or `USUAL`. Any other group has no buttons
    entry: int | None = None  # of the move that has just been made


def pad_for(table: Table, scene: Scene, ids: Collection[int]) -> Pad:
    """The pad of those who have these ids."""
    movers = [each for each in scene.tokens if each.id in ids]
    movable = [
        each for each in scene.tokens if table.is_gm or each.character.owner_id == table.caller.user_id
    ]
    key = (
        movers[0].id
        if len(movers) == 1
        else USUAL
        if movers and movers == usual_movers(table, scene)
        else None
    )
    return Pad(scene, movers, movable, table.is_gm, key, table.entry.number if table.entry else None)


def usual_movers(table: Table, scene: Scene) -> list[Token]:
    """The caller's own among those who are up, or for a GM any who are; or else one of the caller's own."""
    own = [each for each in scene.tokens if each.character.owner_id == table.caller.user_id]
    up = [each for each in own if each.is_up] or [each for each in scene.tokens if each.is_up and table.is_gm]
    seen = ([each for each in up if not each.is_secret] or up)[: limits.TARGETS]
    return (
        [each for each in seen if each.stands]
        or seen[:1]
        or sorted(own, key=lambda each: not each.stands)[:1]
    )


def _find_movers(table: Table, key: int) -> tuple[Scene, list[Token]]:
    scene = scenes.find(table)
    if key == USUAL:
        movers = usual_movers(table, scene) or list(scene.tokens[:1] if table.is_gm else ())
    else:
        movers = [each for each in scene.known(to_gm=table.is_gm) if each.id == key]
    if not movers:
        raise Refusal(tr("There is nobody on the map for you to move. Join the fight, or use /move to:A1."))

    for each in movers:
        require_control(table, each.character)
    return scene, movers


def open_pad(table: Table, key: int = USUAL) -> Pad:
    """The pad of the character with this id."""
    scene, movers = _find_movers(table, key)
    return pad_for(table, scene, [each.id for each in movers])


def step(table: Table, key: int, direction: int) -> Pad:
    """One step, by its place in `paths.DIRECTIONS`. One who is alone goes on past any friends there."""
    scene, movers = _find_movers(table, key)
    room, places = Room(table, scene, [each.id for each in movers]), {}
    for mover in movers:
        friends = [each.box for each in room.others if each.character.is_npc == mover.character.is_npc]
        box = standing.step(
            room.floor, mover.box, paths.DIRECTIONS[direction], friends if not movers[1:] else ()
        )
        if not scene.board.whole.holds(box):
            raise Refusal(tr("{name} is at the edge of the map.", name=mover.character.name))
        places[mover.id] = room.require_free(box)
    return pad_for(table, footsteps.walk(table, scene, places, is_step=True), places)


def go_towards(table: Table, key: int, goal_id: int) -> Pad:
    """Goes next to a fighter, or as far that way as is left of each one's speed."""
    scene, movers = _find_movers(table, key)
    starts = {each.id: each.box for each in movers}
    goal = next((each for each in scene.known(to_gm=table.is_gm) if each.id == goal_id not in starts), None)
    if not goal:
        raise Refusal(tr("That fighter can no longer be seen. Pick another."))
    most = {each.id: left for each in movers if (left := _cells_left(scene, each))}
    places = Room(table, scene, starts).approach(starts, goal.box, most)
    if require_all_placed([each.character for each in movers], places) == starts:
        raise Refusal(tr("There is no way to get nearer to {name}.", name=goal.character.name))
    return pad_for(table, footsteps.walk(table, scene, places, is_step=True), starts)


def _cells_left(scene: Scene, token: Token) -> int | None:
    """One who has used up their speed may go as far again."""
    speed = measures.speed_of(token.character.game, token.character.sheet)
    if not (speed and scene.fight and scene.fight.round):
        return None
    in_cells = max(1, int(speed / scene.scale.cell_length))
    return in_cells - scene.walked(token.spot) % in_cells
