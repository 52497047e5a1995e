"""All that lies under the tokens: the floor, the grid, what is drawn on it, the fog and an area."""

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from math import sin, tau

from PIL import Image, ImageDraw

from bot.drawing._pens import INK, WHITE, Canvas, Colour, fitting_font, smooth
from bot.rules.maps.board import FOG, ROUGH, WALL, WATER, ZONE
from bot.rules.maps.cells import Box, Cell, square
from bot.rules.maps.views import View, drawable

_AREA, _VEIL = "area", "veil"
_PARCHMENT, _DARKER_PARCHMENT = (242, 234, 214), (236, 226, 202)
_GRID_ON_PARCHMENT, _GRID_ON_PICTURE = (120, 96, 50, 64), (0, 0, 0, 72)
_MIST = (72, 80, 104)
# Each kind of cell: its fill, how solid that is, the colour of its pattern, and that of its outline.
_LOOKS: dict[str, tuple[Colour, int, Colour, Colour | None]] = {
    WATER: ((104, 178, 226), 205, (226, 244, 255), (62, 132, 186)),
    ROUGH: ((184, 160, 104), 150, (104, 82, 44), None),
    ZONE: ((160, 104, 226), 96, (124, 66, 196), (124, 66, 196)),
    WALL: ((92, 86, 88), 255, (68, 63, 66), (44, 40, 44)),
    FOG: (_MIST, 255, (84, 93, 119), None),
    _VEIL: ((58, 74, 128), 104, (70, 82, 126), _MIST),
    _AREA: ((255, 132, 24), 132, (255, 132, 24), (222, 84, 0)),
}
_WIDEST_LABEL = 4.5  # in cells


def draw_ground(view: View, cell: int) -> Canvas:
    """The window's cells, with no frame."""
    board, window = view.board, view.window
    fogged = {each for each in window.cells() if board.is_fogged(each)}
    unseen = () if view.sees_through_fog else fogged
    picture = _picture(view, cell, unseen)
    canvas = Canvas(picture or _parchment(view, cell), window, cell)
    _rule_grid(canvas, _GRID_ON_PICTURE if picture else _GRID_ON_PARCHMENT)
    for sign in (ROUGH, WATER, ZONE, WALL):
        _cover(canvas, sign, {each for each in window.cells() if board.at(each) == sign})
    _cover(canvas, _VEIL if view.sees_through_fog else FOG, fogged)
    _cover(canvas, _AREA, {each for each in view.area if window.holds(each)})
    for at, text in board.labels:
        if window.holds(at):
            _label(canvas, at, drawable(text))
    return canvas


def _parchment(view: View, cell: int) -> Image.Image:
    window = view.window
    squares = Image.new("RGB", (window.width, window.height))
    squares.putdata([_DARKER_PARCHMENT if sum(each) % 2 else _PARCHMENT for each in window.cells()])
    return squares.resize((window.width * cell, window.height * cell), Image.Resampling.NEAREST)


def _picture(view: View, cell: int, unseen: Collection[Cell]) -> Image.Image | None:
    """None if there is none, or its file is lost. What is unseen goes first, as resizing would smear it."""
    board, window = view.board, view.window
    if view.picture:
        with suppress(OSError), Image.open(view.picture) as file:
            file.draft("RGB", (board.width * cell, board.height * cell))
            kept = file.width // board.width
            (left, top), (width, height) = window.corner, window[2:]
            part = Canvas(
                file.crop((left * kept, top * kept, (left + width) * kept, (top + height) * kept)),
                window,
                kept,
            )
            for each in unseen:
                x, y = part.corner_of(each)
                part.image.paste(_MIST, (x, y, x + kept, y + kept))
            return part.image.resize((width * cell, height * cell), Image.Resampling.HAMMING)
    return None


def _rule_grid(canvas: Canvas, colour: tuple[int, int, int, int]) -> None:
    pen, (width, height), thickness = (
        ImageDraw.Draw(canvas.image, "RGBA"),
        canvas.image.size,
        1 + (canvas.cell > 40),
    )
    for x in range(canvas.cell, width, canvas.cell):
        pen.rectangle((x - 1, 0, x + thickness - 2, height), colour)
    for y in range(canvas.cell, height, canvas.cell):
        pen.rectangle((0, y - 1, width, y + thickness - 2), colour)


def _cover(canvas: Canvas, kind: str, cells: Collection[Cell]) -> None:
    """Fills cells, and outlines the shape that they make together."""
    pen, size, outline = ImageDraw.Draw(canvas.image), canvas.cell, _LOOKS[kind][3]
    line = max(2, size // 16)
    for cell in cells:
        canvas.stamp(_tile(kind, size, sum(cell) % 2), canvas.centre_of(square(cell)))
        x, y = canvas.corner_of(cell)
        right, bottom = x + size - 1, y + size - 1
        edges = {
            (0, -1): (x, y, right, y + line - 1),
            (0, 1): (x, bottom - line + 1, right, bottom),
            (-1, 0): (x, y, x + line - 1, bottom),
            (1, 0): (right - line + 1, y, right, bottom),
        }
        for (east, south), edge in edges.items() if outline else ():
            beyond = Cell(cell.column + east, cell.row + south)
            if beyond not in cells and canvas.window.holds(beyond):
                pen.rectangle(edge, outline)


@lru_cache(maxsize=64)
def _tile(kind: str, size: int, variant: int) -> Image.Image:
    """Each kind has a pattern, so that none is told by colour alone."""
    fill, solidity, ink, _ = _LOOKS[kind]

    def draw(pen: ImageDraw.ImageDraw, finer: int) -> None:
        whole = size * finer
        pen.rectangle((0, 0, whole, whole), (*fill, solidity))
        for points in _pattern(kind, variant):
            line = [(x * whole, y * whole) for x, y in points]
            pen.line(line, (*ink, max(solidity, 190)), max(finer, whole // 26), "curve")

    return smooth(size, size, draw)


def _pattern(kind: str, variant: int) -> list[list[tuple[float, float]]]:
    """Lines, in a cell that runs from 0 to 1."""
    if kind == WATER:
        starts = ((0.14, 0.32), (0.42, 0.7)) if variant else ((0.4, 0.3), (0.16, 0.68))
        return [[(x + n / 28, y + sin(n * tau / 8) / 26) for n in range(13)] for x, y in starts]
    if kind == ROUGH:
        peaks = (
            ((0.28, 0.24), (0.7, 0.44), (0.36, 0.7)) if variant else ((0.68, 0.22), (0.26, 0.46), (0.66, 0.7))
        )
        return [[(x - 0.11, y + 0.12), (x, y - 0.03), (x + 0.11, y + 0.12)] for x, y in peaks]
    if kind == WALL:
        joints = [[(x, y), (x, y + 0.5)] for x, y in ((0.5, 0.0), (0.0, 0.5), (1.0, 0.5))]
        return joints + [[(0.0, y), (1.0, y)] for y in (0, 0.5, 1)]
    if kind == FOG:  # the grid goes on, so that a cell in it can be named
        return [[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]]
    return [[(x, 1), (x + 1, 0)] for x in (-0.5, 0, 0.5)] if kind == _VEIL else []


def _label(canvas: Canvas, at: Box, text: str) -> None:
    size, (x, y) = canvas.cell, canvas.centre_of(at)
    face = fitting_font(text, size * 0.54, size * _WIDEST_LABEL)
    half = face.getlength(text) / 2 + size / 8
    x = max(half, min(x, canvas.image.width - half))
    ImageDraw.Draw(canvas.image).text(
        (x, y), text, WHITE, face, "mm", stroke_width=max(2, size // 14), stroke_fill=INK
    )
