"""Where the caller may put a token. To a player, all that is secret is free room, and the fog has none."""

from collections.abc import Collection, Mapping, Sequence

from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.maps.scenes import Scene
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.maps import cells
from bot.rules.maps.board import WALL
from bot.rules.maps.cells import Box
from bot.rules.maps.standing import Approach, Floor


class Room:
    """The map as the caller knows it, with some of its tokens lifted off."""

    def __init__(self, table: Table, scene: Scene, lifted: Collection[int]) -> None:
        self._scene, self._is_gm = scene, table.is_gm
        self.others = [
            each for each in scene.known(to_gm=table.is_gm) if each.stands and each.id not in lifted
        ]
        board = scene.board if table.is_gm else scene.board.as_players_know_it()
        self.floor = Floor(board, [each.box for each in self.others], shuns_fog=not table.is_gm)

    def require_ground(self, box: Box) -> Box:
        """Refuses cells where nobody could stand."""
        for cell in cells.require_on(self._scene.board.whole, box).cells():
            if self._scene.board.is_fogged(cell) and not self._is_gm:
                raise Refusal(tr("{cell} is in the fog. A GM can reveal it.", cell=cell.name))
            if self.floor.board.at(cell) == WALL:
                raise Refusal(tr("{cell} is a wall.", cell=cell.name))
        return box

    def require_free(self, box: Box) -> Box:
        """Refuses those too that are taken."""
        self.require_ground(box)
        for there in (each for each in self.others if not cells.distance(each.box, box)):
            raise Refusal(tr("{name} stands in {cell}.", name=there.character.name, cell=there.box.name))
        return box

    def approach(
        self, starts: Mapping[int, Box], goal: Box, most: Mapping[int, int]
    ) -> dict[int, Box | None]:
        """By id, where each gets to on the way to a fighter, within so many cells. The nearest first."""
        ways = {side: Approach(self.floor, goal, side) for side in {box.width for box in starts.values()}}
        in_turn = sorted(starts.items(), key=lambda each: cells.distance(each[1], goal))
        return {key: ways[box.width].take(box.corner, most.get(key)) for key, box in in_turn}


def require_all_placed(
    moving: Sequence[Character], places: Mapping[int, Box | None]
) -> Mapping[int, Box | None]:
    """Refuses a move that leaves someone with nowhere to stand."""
    for character in (each for each in moving if not places[each.id]):
        raise Refusal(tr("There is no room on the map for {name}.", name=character.name))
    return places
