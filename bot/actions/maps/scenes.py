"""A channel's map with everyone on it.

Where each stands is worked out whenever it is read, from where each was last put. So no death, undo or new
wall can leave two in one cell, and nothing that causes one has to know of maps."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.characters import Character, has_appeared, load_characters
from bot.actions.core.news import Outdated
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.fight.initiative import Place
from bot.rules.game import Scale
from bot.rules.maps import cells, measures, standing
from bot.rules.maps.board import Board
from bot.rules.maps.cells import Box, Cell
from bot.rules.maps.standing import Piece
from bot.store import initiative, ledger, maps, pictures
from bot.store.initiative import Fight
from bot.store.maps import Spot, StoredMap

CARD = "map"  # as `Outdated` news, with the channel's id
CAME_OUT = "came out"  # the start of a place in the ledger
NO_MAP = tr("This channel has no map. A GM lays one out with /map new.")


class Token(NamedTuple):
    """A character on the map."""

    character: Character
    spot: Spot
    box: Box
    place: Place | None  # in the channel's fight
    is_up: bool
    is_secret: bool  # a foe that is hidden, or in the fog

    @property
    def id(self) -> int:
        """The character's."""
        return self.character.id

    @property
    def stands(self) -> bool:
        """Whether it takes up its cells."""
        return self.character.sheet.condition == "up"


class Scene(NamedTuple):
    """All that is on a map, secrets included."""

    map: StoredMap
    picture: Path | None
    tokens: tuple[Token, ...]
    fight: Fight | None
    scale: Scale
    channel_id: int
    area: frozenset[Cell] = frozenset()

    @property
    def board(self) -> Board:
        """The map's."""
        return self.map.board

    @property
    def widest_token(self) -> int:
        """In cells. A larger creature is shown as this wide, so that it leaves others room."""
        return min(self.board.width, self.board.height) // 2

    def side_of(self, character: Character, spot: Spot | None) -> int:
        """How many cells wide a character's token is."""
        return min(
            (spot and spot.side) or measures.side_of(character.game, character.sheet), self.widest_token
        )

    def known(self, *, to_gm: bool) -> list[Token]:
        """The tokens that a GM sees, or else that the table does."""
        return [each for each in self.tokens if to_gm or not each.is_secret]

    def token_of(self, character_id: int) -> Token | None:
        """A character's, if they are on the map."""
        return next((each for each in self.tokens if each.id == character_id), None)

    def walked(self, spot: Spot) -> int:
        """How many cells a token has moved in this round."""
        return spot.walked if self.is_recent(spot) and self.fight and self.fight.round else 0

    def is_recent(self, spot: Spot) -> bool:
        """Whether a token was moved in this round, or with no fight, since the last."""
        return (spot.fight_id, spot.turn[0]) == (
            (self.fight.id, self.fight.round) if self.fight else (None, 0)
        )


def find(table: Table, at_hand: Iterable[Character] = ()) -> Scene:
    """The map in the caller's channel. Characters who are `at_hand` are not loaded again."""
    if not (scene := load(table, table.caller.channel_id, at_hand)):
        raise Refusal(NO_MAP)
    return scene


def load(table: Table, channel_id: int, at_hand: Iterable[Character] = ()) -> Scene | None:
    """A channel's map, if it has one."""
    scope = table.scope
    if not (map_id := maps.id_in(scope, channel_id)):
        return None
    stored, fight = maps.get(scope, map_id), initiative.in_channel(scope, channel_id)
    scene = Scene(stored, pictures.path_of(scope, stored.picture_id), (), fight, table.game().map, channel_id)
    places = {each.character_id: each for each in initiative.places(scope, channel_id)} if fight else {}
    spots = {
        key: spot for key, spot in maps.spots(scope, map_id, channel_id).items() if _still_holds(scene, spot)
    }
    loaded = {each.id: each for each in at_hand}
    loaded |= {each.id: each for each in load_characters(table, {*places, *spots} - loaded.keys())}
    present = [
        each for key, each in sorted(loaded.items()) if key in places or _stays(each, spots.get(key), fight)
    ]
    return scene._replace(tokens=_arrange(scene, present, spots, places))


def _still_holds(scene: Scene, spot: Spot) -> bool:
    """On an empty grid, each fight begins at the edges. On any other, all go on from where they stood."""
    return not (scene.fight and spot.fight_id not in (None, scene.fight.id) and _is_empty(scene.map))


def _is_empty(stored: StoredMap) -> bool:
    return not stored.picture_id and stored.board.is_blank


def _stays(character: Character, spot: Spot | None, fight: Fight | None) -> bool:
    """For one who is not fighting. A foe leaves with its fight, and a hero only if taken out of this one."""
    if not spot or character.sheet.retired:
        return False
    return spot.fight_id is None or not (character.is_npc or (fight and spot.fight_id == fight.id))


def _arrange(
    scene: Scene, present: list[Character], spots: Mapping[int, Spot], places: Mapping[int, Place]
) -> tuple[Token, ...]:
    def piece(character: Character) -> Piece:
        spot, place = spots.get(character.id), places.get(character.id)
        return Piece(
            character.id,
            scene.side_of(character, spot),
            is_foe=character.is_npc,
            is_hidden=bool(place and place.hidden),
            is_down=character.sheet.condition != "up",
            cell=spot.cell if spot else None,
            since=spot.since if spot else 0,
        )

    boxes = standing.arrange(scene.board, [*map(piece, present)])
    return tuple(
        _token(scene, each, spots.get(each.id), boxes[each.id], places.get(each.id))
        for each in present
        if each.id in boxes
    )


def _token(scene: Scene, character: Character, stored: Spot | None, box: Box, place: Place | None) -> Token:
    spot, fight = stored or Spot(cell=box.corner), scene.fight
    if spot.cell != box.corner:
        spot = spot.but(cell=box.corner, came_from=None)
    if fight and place and spot.fight_id != fight.id:
        spot = Spot(cell=spot.cell, side=spot.side, since=spot.since, fight_id=fight.id)
    is_secret = character.is_npc and (bool(place and place.hidden) or scene.board.hides(box))
    return Token(character, spot, box, place, bool(fight and place and place.seat == fight.turn), is_secret)


def settle(table: Table, scene: Scene) -> None:
    """Stores everyone where they are shown, so that nobody shifts when another comes or goes."""
    stored = maps.spots(table.scope, scene.map.id, scene.channel_id)
    for token in scene.tokens:
        if token.spot != stored.get(token.id):
            maps.put(table.scope, scene.map.id, scene.channel_id, token.id, token.spot)
        is_in_the_open = token.character.is_npc and not (token.place or token.is_secret)
        if is_in_the_open and not has_appeared(table, token.id):
            initiative.show_foe(table.scope, scene.channel_id, token.id)


def after_change(table: Table, before: Scene) -> Scene:
    """The scene as a move or a stroke has left it. A foe that is out of the fog by it is hidden no more."""
    at_hand = [each.character for each in before.tokens]
    # Not one that the fog covered only because it began at the edge: the GM may be setting an ambush.
    in_fog = {each.id for each in before.tokens if each.spot.since and before.board.hides(each.box)}
    after = find(table, at_hand)
    hidden = (each for each in after.tokens if each.place and each.place.hidden)
    come_out = [each.id for each in hidden if each.id in in_fog and not after.board.hides(each.box)]
    if not (come_out and after.fight and table.entry):
        return after
    initiative.unhide(table.scope, after.fight.id, come_out)
    ledger.rewrite(
        table.scope,
        table.entry.number,
        {f"{CAME_OUT}.{after.fight.id}.{key}": (False, True) for key in come_out},
    )
    return find(table, at_hand)


def hide_again(table: Table, number: int, *, redoing: bool) -> None:
    """Hides the foes that an entry brought out of the fog as it is undone, or shows them as it is redone."""
    for path in ledger.paths_of(table.scope, number):
        if path.startswith(CAME_OUT):
            fight_id, character_id = map(int, path.split(".")[1:])
            initiative.set_hidden(table.scope, fight_id, character_id, hidden=not redoing)


@follower
def _see_to_the_map(table: Table) -> None:
    channel_id = table.caller.channel_id
    if not (table.entry and table.setup.map_id and (scene := load(table, channel_id))):
        return
    settle(table, scene)
    touched = ledger.touched_by(table.scope, table.entry.number)
    if scene.fight or table.setup.fight_id or any(map(scene.token_of, touched)):
        table.news.append(Outdated(CARD, channel_id))


@targets.reads_places
def _standing_in(table: Table, typed: str) -> list[int]:
    """Those whom the table sees in `D4` or `C3:F6`; or all the foes that it sees."""
    if typed == targets.FOES:
        return [each.id for each in find(table).known(to_gm=False) if each.character.is_npc and each.stands]
    if not (box := cells.find_box(typed)):
        return []
    scene = find(table)
    cells.require_on(scene.board.whole, box)
    within = [each for each in scene.known(to_gm=False) if not cells.distance(each.box, box)]
    if not (living := [each for each in within if each.character.sheet.condition != "dead"]):
        raise Refusal(tr("Nobody can be seen in {cells}.", cells=box.name))
    is_one_cell = box.corner == box.far_corner
    return [each.id for each in (is_one_cell and [one for one in living if one.stands]) or living]
