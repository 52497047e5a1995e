"""/move: to a cell, round one, next to a fighter, or off the map."""

from collections.abc import Mapping

from bot.actions.core import targets
from bot.actions.core.characters import Character, Who, count_named, owns, require_control
from bot.actions.core.table import Table
from bot.actions.maps import footsteps, pads, scenes
from bot.actions.maps._room import Room, require_all_placed
from bot.actions.maps.pads import Pad
from bot.actions.maps.scenes import Scene, Token
from bot.language import sentences, tr, tr_context
from bot.names import fold, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.maps import cells, standing
from bot.rules.maps.cells import Box, Cell, square
from bot.rules.sheets.sheet import require_in_play

_OFF = tr_context("what may be typed to take a token off the map, with commas between", "off")


def move(table: Table, who: Who, to: str | None, side: int | None = None) -> Pad:
    """Moves some characters, or with `side` resizes their tokens. With neither, it only opens their pad."""
    scene = scenes.find(table)
    if (who, to, side) == (Who(), None, None):
        return pads.open_pad(table)
    moving = _find_movers(table, scene, who)
    if side is not None:
        table.require_gm(tr("Only a GM can change a token's size."))
        limits.amount(side, tr("size"), most=min(limits.TOKEN_SIDE, scene.widest_token))
    if to is None and not all(scene.token_of(each.id) for each in moving):
        raise Refusal(tr("Not all of those are on the map. Give a cell, such as /move to:A1."))
    if to is not None and fold(to) in ways_to_type(_OFF) and not count_named(table, to):
        scene = footsteps.walk(table, scene, _off_the_map(scene, moving))
    elif (to, side) != (None, None):
        places = require_all_placed(moving, _destinations(table, scene, moving, to, side))
        scene = footsteps.walk(table, scene, places, side=side)
    return pads.pad_for(table, scene, [each.id for each in moving])


def _find_movers(table: Table, scene: Scene, who: Who) -> list[Character]:
    if who == Who() and scene.fight and (usual := pads.usual_movers(table, scene)):
        for other in (each.character for each in usual if not owns(table, each.character)):
            # Translators: “character” is an option, and stays English.
            raise Refusal(tr("Say in character whom to move, such as {name}, who is up.", name=other.name))
        return [require_control(table, each.character) for each in usual]
    named = targets.resolve(table, who)
    moving = named.those(lambda each: each.sheet.condition == "up", tr("None of those is still standing."))
    for each in moving:
        require_in_play(require_control(table, each).sheet)
    return moving


def _off_the_map(scene: Scene, moving: list[Character]) -> dict[int, Box | None]:
    for character in moving:
        if (token := scene.token_of(character.id)) and token.place:
            raise Refusal(
                tr(
                    "{name} is in the fight. A GM takes them out with /initiative remove.",
                    name=character.name,
                )
            )
    return dict.fromkeys(each.id for each in moving)


def _destinations(
    table: Table, scene: Scene, moving: list[Character], to: str | None, side: int | None
) -> Mapping[int, Box | None]:
    def box_of(character: Character, otherwise: Cell) -> Box:
        token = scene.token_of(character.id)
        width = side or scene.side_of(character, token.spot if token else None)
        return square(token.box.corner if token else otherwise, width)

    room = Room(table, scene, [each.id for each in moving])
    named_cells = None if to is None or count_named(table, to) else cells.find_box(to)
    if to is not None and not named_cells:
        goal = _find_goal(table, scene, to, moving).box
        return room.approach({each.id: box_of(each, goal.corner) for each in moving}, goal, {})
    cell = (
        named_cells
        and room.require_ground(square(cells.require_on(scene.board.whole, named_cells).middle)).corner
    )
    boxes = {each.id: box_of(each, cell or Cell(0, 0)) for each in moving}
    if cell and not moving[1:]:
        return {key: room.require_free(square(cell, box.width)) for key, box in boxes.items()}
    return {
        key: room.floor.take(box.width, standing.round_about(room.floor.board, cell or box.corner))
        for key, box in boxes.items()
    }


def _find_goal(table: Table, scene: Scene, typed: str, moving: list[Character]) -> Token:
    """Of several, the nearest who stands."""
    try:
        named = {each.id for each in targets.resolve(table, Who(name=typed), most=limits.NPCS).characters}
    except Refusal as refusal:
        raise Refusal(
            sentences(refusal.sentence, tr("A cell is a letter and a number, such as D4."))
        ) from None
    named -= {each.id for each in moving}
    if not (there := [each for each in scene.known(to_gm=table.is_gm) if each.id in named]):
        raise Refusal(tr("{typed} is nobody else that you can see on the map.", typed=quoted(typed)))
    start = scene.token_of(moving[0].id)
    return min(there, key=lambda each: (not each.stands, cells.distance(each.box, start.box) if start else 0))
