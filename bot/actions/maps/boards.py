"""Laying a map out, drawing on it, and putting it away. All of it is for GMs."""

from collections.abc import Iterator
from functools import reduce
from typing import Literal, NamedTuple

from bot.actions.core import pictures
from bot.actions.core.changes import EntryNote, record
from bot.actions.core.news import Outdated
from bot.actions.core.table import Table
from bot.actions.group import party
from bot.actions.maps import scenes
from bot.actions.maps.scenes import Scene
from bot.actions.undo import replays
from bot.actions.undo.kinds import Reversal, Undone, reverses
from bot.language import sentences, storable, tr
from bot.names import did_you_mean, exact, fold, misspelled, pick, quoted
from bot.readers.maps import MapPicture
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.maps import board as rules
from bot.rules.maps import cells
from bot.rules.maps.board import Ground, Stroke
from bot.rules.spreadsheets import write_csv
from bot.rules.undo.ledger import Difference
from bot.store import ledger, maps
from bot.store import pictures as kept_pictures
from bot.store.maps import StoredMap

KIND = "map"
_USUAL_SIZE = (20, 15)
_FOR_GMS = tr("Only a GM can lay out or change a map.")
_LAID_OUT, _PUT_AWAY = storable("Laid out a map"), storable("Put away a map")
_STROKES = {"hide": storable("Hid part of a map"), "reveal": storable("Revealed part of a map")}
_DREW = storable("Drew on a map")


class Wish(NamedTuple):
    """The options of /map new, but for its file."""

    size: str | None = None
    name: str | None = None
    fog: bool = False


class MapCame(NamedTuple):
    """News that the caller's channel has another map."""


def kept(table: Table) -> dict[str, int]:
    """The ids of the maps that have names, for a GM."""
    table.require_gm(_FOR_GMS)
    return dict(maps.named(table.scope))


def plan(table: Table, wish: Wish) -> tuple[int, int] | None:
    """Refuses a map that could not be made, before any file is read. Gives its size, if that was typed."""
    names = kept(table)
    if wish.name is not None:
        _require_room([*names, limits.name(wish.name)])
    return None if wish.size is None else cells.read_size(wish.size)


def _require_room(names: list[str]) -> None:
    if taken := next((name for at, name in enumerate(names) if exact(name, names[:at])), None):
        raise Refusal(
            tr(
                "There is a map called {name} already. "
                "Its name alone brings it back, and /map clear drops it.",
                name=quoted(taken),
            )
        )
    if len(names) > limits.MAPS:
        raise Refusal(tr("The limit is {most} maps with names. Drop one with /map clear.", most=limits.MAPS))


def lay_out(table: Table, wish: Wish, upload: MapPicture | None = None) -> Scene:
    """Gives the channel a new map, or one that was kept."""
    names = kept(table)
    is_name_alone = wish.name is not None and wish.size is None and not upload
    if is_name_alone and (found := _find_kept(wish.name or "", names)):
        stored = maps.get(table.scope, names[found])
        maps.bring_waiting_tokens(table.scope, stored.id, table.caller.channel_id)
        changes: Difference = {}
    else:
        stored = _make(table, wish, upload)
        changes = {_place(stored.id, "name"): (None, stored.name)} if stored.name else {}
    if wish.fog:
        changes |= _paint(table, stored, Stroke(boxes=(stored.board.whole,), what="hide"))
    record(
        table, EntryNote(_LAID_OUT, kind=KIND), [], changes | _swap(table, table.caller.channel_id, stored.id)
    )
    return _as_it_is_now(table)


def _find_kept(typed: str, names: dict[str, int]) -> str | None:
    """A slip of the finger must not put an empty grid in the place of the map in play."""
    if not (found := exact(typed, names)) and (
        misspelled(typed, names) or any(fold(typed) in fold(n) for n in names)
    ):
        missing = tr("There is no map called {typed}.", typed=quoted(typed))
        # Translators: “size” is an option, and stays English.
        raise Refusal(sentences(missing, did_you_mean(typed, names), tr("For a new one, give size too.")))
    return found


def _make(table: Table, wish: Wish, upload: MapPicture | None) -> StoredMap:
    size = plan(table, wish)
    board = rules.blank(*((upload.columns, upload.rows) if upload else size or _USUAL_SIZE))
    map_id = maps.insert(table.scope, board)
    picture_id = pictures.keep(table, f"{KIND}.{map_id}", upload.picture) if upload else None
    stored = StoredMap(map_id, None if wish.name is None else limits.name(wish.name), picture_id, board)
    maps.save(table.scope, stored)
    return stored


def _place(map_id: int, field: str) -> str:
    return f"{KIND}.{map_id}.{field}"


def _swap(table: Table, channel_id: int, map_id: int | None) -> Difference:
    old = maps.id_in(table.scope, channel_id)
    maps.lay_out(table.scope, channel_id, map_id)
    for each in filter(None, (old, map_id)):
        _hold_picture_if_needed(table, maps.get(table.scope, each))
    if channel_id == table.caller.channel_id and map_id and map_id != old:
        table.news.append(MapCame())
    table.news.append(Outdated(scenes.CARD, channel_id))
    return {f"channel.{channel_id}.map": (old, map_id)}


def _hold_picture_if_needed(table: Table, stored: StoredMap) -> None:
    is_needed = stored.name or maps.is_laid_out(table.scope, stored.id)
    pictures.show_only(table, f"{KIND}.{stored.id}", stored.picture_id if is_needed else None)


def _as_it_is_now(table: Table) -> Scene:
    scenes.settle(table, scene := scenes.find(table))
    return scene


def put_away(table: Table, typed: str | None = None) -> StoredMap:
    """Takes the channel's map away. With a name, drops that map for good instead."""
    names, channel_id = kept(table), table.caller.channel_id
    if typed is None:
        stored, changes = scenes.find(table).map, _swap(table, channel_id, None)
    else:
        missing = tr("There is no map called {typed}.", typed=quoted(typed))
        stored = maps.get(table.scope, names[pick(typed, names, missing, prefix=False)])
        changes = {_place(stored.id, "name"): (stored.name, None)}
        changes |= _swap(table, channel_id, None) if table.setup.map_id == stored.id else {}
        _rename(table, stored, None)
    record(table, EntryNote(_PUT_AWAY, kind=KIND), [], changes)
    return stored


def _rename(table: Table, stored: StoredMap, name: str | None) -> None:
    maps.save(table.scope, renamed := stored._replace(name=name))
    _hold_picture_if_needed(table, renamed)


def draw(
    table: Table, typed: str, what: Ground | Literal["hide", "reveal"], label: str | None = None
) -> Scene:
    """Changes the ground of some cells, or their fog."""
    table.require_gm(_FOR_GMS)
    before = scenes.find(table)
    stroke = Stroke(
        boxes=tuple(cells.read_boxes(before.board.whole, typed)), what=what, label=limits.map_label(label)
    )
    for token in before.tokens if what == "wall" else ():
        if token.stands and not all(cells.distance(token.box, box) for box in stroke.boxes):
            raise Refusal(
                tr(
                    "{name} stands in {cell}. Move them first.",
                    name=token.character.name,
                    cell=token.box.name,
                )
            )
    record(table, EntryNote(_STROKES.get(what, _DREW), kind=KIND), [], _paint(table, before.map, stroke))
    table.news.append(Outdated(scenes.CARD, before.channel_id))
    return scenes.after_change(table, before)


def _paint(table: Table, stored: StoredMap, stroke: Stroke) -> Difference:
    rules.require_few_labels(board := rules.with_stroke(stored.board, stroke))
    maps.save(table.scope, stored._replace(board=board))
    return {_place(stored.id, "strokes"): (None, stroke.model_dump(mode="json"))}


@party.exports
def _export(table: Table) -> Iterator[party.ExportedFile]:
    for name, map_id in maps.named(table.scope):
        stored = maps.get(table.scope, map_id)
        yield party.ExportedFile(
            "maps", name, "csv", write_csv([("cells", "what", "label"), *rules.as_rows(stored.board)])
        )
        if picture := kept_pictures.get(table.scope, stored.picture_id):
            yield party.ExportedFile(
                "maps", f"{name} {stored.board.width}x{stored.board.height}", "jpg", picture.data
            )


@reverses(KIND)
class _MapReversal(Reversal):
    def save(self) -> None:
        table = self.table
        scenes.hide_again(table, self.original.number, redoing=self.redoing)
        for path in ledger.paths_of(table.scope, self.original.number):
            _, key, field = path.split(".")
            if path.startswith(scenes.CAME_OUT):
                continue
            if field == "strokes":
                self._replay(maps.get(table.scope, int(key)), path)
                continue
            value = replays.value_if(table, path, self.original, self.redoing)
            if field == "name":
                _rename(table, maps.get(table.scope, int(key)), value)
                _require_room([name for name, _ in maps.named(table.scope)])
            else:
                _swap(table, int(key), value)
        table.news.append(Outdated(scenes.CARD, table.caller.channel_id))

    def _replay(self, stored: StoredMap, path: str) -> None:
        strokes = [*ledger.standing_values(self.table.scope, path, (self.original.number, self.redoing))]
        empty = rules.blank(stored.board.width, stored.board.height)
        board = reduce(rules.with_stroke, map(Stroke.model_validate, reversed(strokes)), empty)
        maps.save(self.table.scope, stored._replace(board=board))

    def finish(self, undone: Undone) -> Undone:
        is_here = self.original.channel_id == self.table.caller.channel_id
        return undone._replace(
            subject=scenes.load(self.table, self.table.caller.channel_id) if is_here else None
        )
