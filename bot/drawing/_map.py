"""A map's picture: the ground, the tokens on it, and a frame with the names of the cells."""

import io

from PIL import Image, ImageDraw

from bot.drawing._ground import draw_ground
from bot.drawing._pens import FRAME, FRAME_TEXT, GOLD, Canvas, fitting_font
from bot.drawing._tokens import draw_arrow, stamp_token
from bot.rules.maps.cells import Cell, name_column, square
from bot.rules.maps.views import Marker, View

_LARGEST_CELL, _LONGEST_SIDE, _LEAST_MARGIN = 56, 1_300, 28  # in pixels
_MOST_BYTES = 480_000
_QUALITIES = (85, 70, 50, 25)
_LAYERS = ("dead", "down")  # from the lowest; all who stand come over these


def draw(view: View) -> bytes:
    """The JPEG of a view."""
    window = view.window
    cell = min(_LARGEST_CELL, _LONGEST_SIDE // max(window.width, window.height))
    ground = draw_ground(view, cell)
    for marker in view.markers:
        if marker.came_from:
            draw_arrow(ground, marker)
    in_sight = [each for each in view.markers if any(map(window.holds, each.box.cells()))]
    canvas = _framed(ground, [each for each in in_sight if each.is_up])
    for marker in sorted(in_sight, key=_height):
        stamp_token(canvas, marker, canvas.centre_of(marker.box), cell * marker.box.width)
    _point_beyond(canvas, [each for each in view.markers if each not in in_sight and each.health != "dead"])
    for quality in _QUALITIES:
        canvas.image.save(file := io.BytesIO(), "JPEG", quality=quality, subsampling=0 if quality > 80 else 2)
        if file.tell() <= _MOST_BYTES:
            break
    return file.getvalue()


def _height(marker: Marker) -> tuple[int, bool]:
    return _LAYERS.index(marker.health) if marker.health in _LAYERS else len(_LAYERS), marker.is_up


def _framed(ground: Canvas, up: list[Marker]) -> Canvas:
    """The column and the row of whoever is up stand out."""
    window, cell = ground.window, ground.cell
    margin = max(_LEAST_MARGIN, cell * 3 // 4)
    image = Image.new("RGB", (ground.image.width + 2 * margin, ground.image.height + 2 * margin), FRAME)
    image.paste(ground.image, (margin, margin))
    canvas, pen = Canvas(image, window, cell, margin), ImageDraw.Draw(image)
    lit = up[0].box.corner if len(up) == 1 else Cell(-1, -1)

    def write(text: str, is_lit: bool, *places: tuple[float, float]) -> None:
        face = fitting_font(text, max(17, cell * 0.54), min(cell, margin) * 0.86)
        for place in places:
            pen.text(place, text, GOLD if is_lit else FRAME_TEXT, face, "mm")

    for column in range(window.column, window.column + window.width):
        x, _ = canvas.centre_of(square(Cell(column, 0)))
        write(name_column(column), column == lit.column, (x, margin / 2), (x, image.height - margin / 2))
    for row in range(window.row, window.row + window.height):
        _, y = canvas.centre_of(square(Cell(0, row)))
        write(str(row + 1), row == lit.row, (margin / 2, y), (image.width - margin / 2, y))
    return canvas


def _point_beyond(canvas: Canvas, markers: list[Marker]) -> None:
    """Those who are outside the window sit on the frame, on the side where they are."""
    window, margin, taken = canvas.window, canvas.margin, set[Cell]()
    ring = square(Cell(window.column - 1, window.row - 1))._replace(
        width=window.width + 2, height=window.height + 2
    )
    seats = [each for each in ring.cells() if not window.holds(each)]
    for marker in sorted(markers, key=_height, reverse=True):
        wanted = ring.nearest_to(marker.box.middle)
        free = (each for each in seats if each not in taken)
        seat = min(free, key=lambda c: abs(c.column - wanted.column) + abs(c.row - wanted.row), default=None)
        if seat:
            taken.add(seat)
            x, y = canvas.centre_of(square(seat))
            x = max(margin / 2, min(x, canvas.image.width - margin / 2))
            y = max(margin / 2, min(y, canvas.image.height - margin / 2))
            stamp_token(canvas, marker._replace(has_effects=False), (x, y), margin * 9 // 10)
