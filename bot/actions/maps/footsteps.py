"""A move in the ledger, and taking one back."""

from collections.abc import Iterable, Mapping

from bot.actions.core.changes import EntryNote, record
from bot.actions.core.news import Outdated
from bot.actions.core.table import Table
from bot.actions.maps import scenes
from bot.actions.maps.scenes import Scene, Token
from bot.actions.undo import reversal
from bot.actions.undo.kinds import Reversal, Undone, reverses
from bot.language import sentences, storable, tr
from bot.refusal import Refusal
from bot.rules.maps import paths
from bot.rules.maps.cells import Box, distance, square
from bot.rules.undo.ledger import Difference
from bot.store import ledger, maps
from bot.store.ledger import Entry
from bot.store.maps import Spot

KIND = "token"
_MEASURED_ON_FOOT = 8  # of more who move at once, finding each one's way would keep other servers waiting
_MOVED, _STEPPED = storable("Moved on the map"), storable("Stepped on the map")


def _place(scene: Scene, character_id: int) -> str:
    return f"{KIND}.{scene.map.id}.{scene.channel_id}.{character_id}"


def walk(
    table: Table,
    scene: Scene,
    places: Mapping[int, Box | None],
    *,
    is_step: bool = False,
    side: int | None = None,
) -> Scene:
    """Puts tokens in these places, by their ids, or with None off the map. Steps in a row are one entry."""
    scenes.settle(table, scene)
    begun = _steps_so_far(table, scene, places) if is_step else None
    earlier = ledger.to_table(table.scope, begun.number) if begun else {}
    number, changes = begun.number if begun else ledger.next_number(table.scope), Difference()
    for key, box in places.items():
        token, path = scene.token_of(key), _place(scene, key)
        old = Spot.model_validate(earlier[path][0]) if begun else token.spot if token else None
        new = box and _spot_after(scene, token, old, box, in_a_crowd=len(places) > _MEASURED_ON_FOOT).but(
            since=number, side=side or (old and old.side)
        )
        maps.put(table.scope, scene.map.id, scene.channel_id, key, new)
        changes[path] = old and old.model_dump(mode="json"), new and new.model_dump(mode="json")
    if begun:
        ledger.rewrite(table.scope, number, changes)
        table.entry = begun
    else:
        record(table, EntryNote(_STEPPED if is_step else _MOVED, kind=KIND), [], changes)
    table.news.append(Outdated(scenes.CARD, scene.channel_id))
    return scenes.after_change(table, scene)


def _turn_of(scene: Scene) -> tuple[int, int]:
    return (scene.fight.round, scene.fight.revision) if scene.fight else (0, 0)


def _steps_so_far(table: Table, scene: Scene, ids: Iterable[int]) -> Entry | None:
    """The caller's latest entry, if it has the steps of these very tokens in this very turn."""
    entry = ledger.latest_by(table.scope, table.caller.user_id)
    if not entry or entry.what != _STEPPED:
        return None
    spots = {_place(scene, each.id): each.spot for each in scene.tokens if each.id in ids}
    is_latest = all((spot.since, spot.turn) == (entry.number, _turn_of(scene)) for spot in spots.values())
    return entry if is_latest and spots.keys() == _moves_in(table, entry.number).keys() else None


def _moves_in(table: Table, number: int) -> Difference:
    return {
        path: pair for path, pair in ledger.to_table(table.scope, number).items() if path.startswith(KIND)
    }


def _spot_after(scene: Scene, token: Token | None, old: Spot | None, box: Box, *, in_a_crowd: bool) -> Spot:
    fight_id = scene.fight.id if scene.fight and token and token.place else None
    spot = Spot(cell=box.corner, fight_id=fight_id, turn=_turn_of(scene))
    if not (token and old):
        return spot
    board = scene.board if token.character.is_npc else scene.board.as_players_know_it()
    straight = distance(square(old.cell), square(box.corner))
    cost = straight if in_a_crowd else paths.cost(board, square(old.cell, box.width), box.corner)
    was_seen = not (token.is_secret or scene.board.hides(square(old.cell, token.box.width)))
    return spot.but(
        came_from=old.cell if was_seen and old.cell != box.corner else None,
        walked=scene.walked(old) + (straight if cost is None else cost),
        crossed_a_wall=cost is None,
    )


def made_after(table: Table, number: int, channel_id: int, undone_by: int | None = None) -> list[int]:
    """The moves in a channel since an entry: those that stand, or else that this undo took back."""
    return ledger.later_in_channel(table.scope, number, channel_id, KIND, undone_by)


def put_back(table: Table, numbers: Iterable[int], *, redoing: bool) -> None:
    """Has tokens stand as before these moves, or as after them. One whose cell is taken steps aside."""
    for number in sorted(numbers, reverse=not redoing):
        scenes.hide_again(table, number, redoing=redoing)
        for path, pair in _moves_in(table, number).items():
            map_id, channel_id, character_id = map(int, path.split(".")[1:])
            spot = pair[redoing] and Spot.model_validate(pair[redoing])
            maps.put(table.scope, map_id, channel_id, character_id, spot)
            table.news.append(Outdated(scenes.CARD, channel_id))


@reverses(KIND)
class _MoveReversal(Reversal):
    def require_possible(self) -> None:
        scope, number = self.table.scope, self.original.number
        if self.original.channel_id != self.table.caller.channel_id:
            raise Refusal(tr("A move is undone only in the channel that it was made in."))
        for path in _moves_in(self.table, number):
            for later in (e for e in ledger.entries_on(scope, path) if e.number > number and not e.undone_by):
                raise Refusal(
                    sentences(tr("Someone in it has moved since."), reversal.describe_obstacle(later))
                )

    def save(self) -> None:
        put_back(self.table, [self.original.number], redoing=self.redoing)

    def finish(self, undone: Undone) -> Undone:
        return undone._replace(subject=scenes.load(self.table, self.table.caller.channel_id))
