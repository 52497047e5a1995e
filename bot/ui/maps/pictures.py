"""A scene as a picture, and as the words that stand for it. What the reader may not see goes no further."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.actions.maps.scenes import Scene, Token
from bot.drawing import draw_map
from bot.language import game_term, number, say, tr
from bot.names import a_few
from bot.rules.maps import board as boards
from bot.rules.maps import cells, views
from bot.rules.maps.board import Board
from bot.rules.maps.views import Marker, View
from bot.rules.sheets.sheet import health_of
from bot.ui.frame.reply import Drawing
from bot.ui.frame.text import dotted, lines
from bot.ui.wording.changes import describe_wounds

_PATCHES_TOLD = 8
_GROUNDS = {
    boards.WALL: tr("Walls"),
    boards.WATER: tr("Water"),
    boards.ROUGH: tr("Rough ground"),
    boards.ZONE: tr("Zones"),
    boards.FOG: tr("Fog"),
}


def describe_length(length: Fraction, unit: str) -> str:
    """Such as “35 ft”."""
    return f"{number(float(length), 'g')} {game_term(unit)}"


def describe_distance(scene: Scene, in_cells: int) -> str:
    """So many cells, in the game's unit."""
    return describe_length(in_cells * scene.scale.cell_length, scene.scale.unit)


def describe_secrecy(token: Token) -> str | None:
    """Why the table does not see a token."""
    if token.place and token.place.hidden:
        return tr("hidden")
    return tr("in the fog") if token.is_secret else None


def _in_focus(known: Sequence[Token]) -> list[Token]:
    """Whoever is up; or else the party."""
    up = [each for each in known if each.is_up]
    return [each for each in up if each.stands] or up or [each for each in known if not each.character.is_npc]


def _markers(scene: Scene, known: Sequence[Token], *, for_gm: bool) -> Iterator[Marker]:
    # The letters of those in the open are chosen first, so a GM and the players read the same.
    letters = views.letters_for({each.id: each.character.name for each in known})
    letters |= views.letters_for({each.id: each.character.name for each in known if not each.is_secret})
    latest = max((each.spot.since for each in known if scene.is_recent(each.spot)), default=0)
    for token in known:
        sheet, start = token.character.sheet, token.spot.came_from
        has_arrow = start and token.spot.since == latest and (for_gm or not scene.board.is_fogged(start))
        yield Marker(
            token.box,
            letters[token.id],
            is_foe=token.character.is_npc,
            health=health_of(sheet),
            has_effects=any(
                not each.innate and (for_gm or not each.hidden) for each in sheet.effects.values()
            ),
            is_up=token.is_up and sheet.condition != "dead",
            is_secret=token.is_secret,
            came_from=start if has_arrow else None,
        )


def view_of(scene: Scene, *, for_gm: bool = False, whole: bool = False, focus: Sequence[Token] = ()) -> View:
    """What the table sees, or a GM. Unless it is to be `whole`, it is cut to where the fight is."""
    known, board = scene.known(to_gm=for_gm), scene.board if for_gm else scene.board.as_players_know_it()
    markers = tuple(_markers(scene, known, for_gm=for_gm))
    wanted = [
        cell
        for each in markers
        if each.health != "dead"
        for cell in (*each.box.cells(), each.came_from)
        if cell
    ]
    centre = scene.area or [cell for each in focus or _in_focus(known) for cell in each.box.cells()]
    window = board.whole if whole else views.close_window(board.whole, [*wanted, *centre], centre)
    return View(board, window, markers, scene.area, scene.picture, for_gm and boards.FOG in board.fog)


def drawing_of(
    scene: Scene, *, for_gm: bool = False, whole: bool = False, focus: Sequence[Token] = ()
) -> Drawing:
    """The picture of `view_of`, for a reply."""
    view, known = view_of(scene, for_gm=for_gm, whole=whole, focus=focus), scene.known(to_gm=for_gm)
    origin = next(iter(focus or [each for each in _in_focus(known) if each.is_up]), None)
    return Drawing("map.jpg", draw_map, view, _describe(scene, view.board, known, origin))


def is_cut(drawing: Drawing) -> bool:
    """Whether a map's picture leaves some of it out."""
    return bool(drawing.subject.window != drawing.subject.board.whole)


def _describe(scene: Scene, board: Board, known: Sequence[Token], origin: Token | None) -> str:
    """The nearest come first, as an alt text has room for only some forty."""

    def away(token: Token) -> int:
        return cells.distance(origin.box, token.box) if origin else 0

    def told(token: Token) -> str:
        sheet = token.character.sheet
        return dotted(
            sheet.name,
            token.box.name,
            describe_distance(scene, away(token)) if origin and token is not origin else None,
            None if health_of(sheet) == "unhurt" else describe_wounds(sheet),
            describe_secrecy(token),
        )

    return lines(
        tr("A map from A1 to {last}.", last=board.whole.far_corner.name),
        tr("Distances are from {name}.", name=origin.character.name) if origin and known[1:] else None,
        tr("An area lies within {cells}.", cells=cells.around(scene.area).name) if scene.area else None,
        *map(told, sorted(known, key=lambda each: (each is not origin, not each.stands, away(each)))),
        *_describe_ground(board),
    )


def _describe_ground(board: Board) -> Iterator[str]:
    for sign, ground in _GROUNDS.items():
        if sign in (layer := board.fog if sign == boards.FOG else board.ground):
            patches = [each.name for each in boards.patches(board, layer, sign)]
            yield dotted(say(ground), a_few(patches, _PATCHES_TOLD))
    yield from (dotted(text, box.corner.name) for box, text in board.labels[:_PATCHES_TOLD])
