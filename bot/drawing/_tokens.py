"""Tokens, and the arrow of the last move. The party's are round, and the foes' are square."""

from math import hypot

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw, ImageFilter

from bot.drawing._pens import (
    FALLEN,
    FOE,
    GOLD,
    HERO,
    INK,
    WHITE,
    Canvas,
    Colour,
    Point,
    about,
    fitting_font,
    smooth,
)
from bot.rules.maps.cells import Box, square
from bot.rules.maps.views import Marker

_WOUNDS = {"hurt": (0.62, (255, 190, 40)), "badly hurt": (0.28, (255, 84, 64))}  # the bar's length and colour
_EFFECT = (196, 112, 255)
_SPRITES_BYTES = 4 * 2**20


def stamp_token(canvas: Canvas, marker: Marker, centre: Point, side: int) -> None:
    """Draws a token that is so many pixels wide. Its glow and its marks reach a little further."""
    canvas.stamp(
        _sprite(marker._replace(box=Box(0, 0), came_from=None), side, min(side, canvas.cell)), centre
    )


@cached(LRUCache(_SPRITES_BYTES, lambda sprite: 4 * sprite.width * sprite.height))
def _sprite(marker: Marker, side: int, cell: int) -> Image.Image:
    room = side + cell // 2
    body = smooth(
        room, room, lambda pen, finer: _body(pen, marker, room * finer / 2, side * finer, cell * finer)
    )
    sprite = Image.new("RGBA", body.size, (*(GOLD if marker.is_up else INK), 0))
    halo = body.getchannel("A").filter(ImageFilter.BoxBlur(cell / 16))
    sprite.putalpha(halo.point(lambda level: min(255, level * 3 // 2) if marker.is_up else level * 2 // 3))
    sprite.alpha_composite(body)
    if marker.health == "dead":
        sprite.putalpha(sprite.getchannel("A").point(lambda level: level * 2 // 3))
    return sprite


def _body(pen: ImageDraw.ImageDraw, marker: Marker, middle: float, side: int, cell: int) -> None:
    is_fallen, colour = marker.health in ("down", "dead"), FOE if marker.is_foe else HERO
    centre, rim = (middle, middle), cell * 0.045
    radius = (side / 2 - cell * (0.045 if marker.is_foe else 0.01)) * (0.8 if marker.health == "dead" else 1)

    def shape(radius: float, fill: Colour) -> None:
        rounding = radius * (0.32 if marker.is_foe else 1)
        pen.rounded_rectangle(about(centre, radius), round(rounding) - 1, fill)

    if marker.is_up:
        shape(radius + cell * 0.12, INK)
        shape(radius + cell * 0.095, GOLD)
    shape(radius, colour if marker.is_secret or marker.health == "down" else WHITE)
    shape(radius - rim * (1 + is_fallen / 2), FALLEN if is_fallen else INK if marker.is_secret else colour)
    if marker.health == "dead":
        _cross(pen, centre, radius * 0.45, round(cell * 0.1))
        return
    wound = _WOUNDS.get(marker.health)
    face = fitting_font(marker.letters, side * (0.6 if side == cell else 0.46), radius * 1.62)
    if marker.health == "down":
        left, top, right, bottom = about(centre, radius * 0.8)
        pen.line((left, bottom, right, top), INK, round(cell * 0.09))
    pen.text((middle, middle - (cell * 0.075 if wound else cell * 0.02)), marker.letters, WHITE, face, "mm")
    if wound:
        _bar(pen, (middle, middle + radius - cell * 0.11), radius * 0.84, cell * 0.115, *wound)
    if marker.has_effects:
        corner = middle + radius * 0.8, middle - radius * 0.8
        pen.regular_polygon((*corner, cell * 0.23), 4, 45, INK)
        pen.regular_polygon((*corner, cell * 0.165), 4, 45, _EFFECT)


def _cross(pen: ImageDraw.ImageDraw, centre: Point, reach: float, width: int) -> None:
    left, top, right, bottom = about(centre, reach)
    pen.line((left, top, right, bottom), WHITE, width)
    pen.line((left, bottom, right, top), WHITE, width)


def _bar(
    pen: ImageDraw.ImageDraw, centre: Point, reach: float, half: float, share: float, colour: Colour
) -> None:
    (x, y), edge = centre, half * 0.34
    pen.rounded_rectangle((x - reach, y - half, x + reach, y + half), round(half), INK)
    filled = (x - reach + edge, y - half + edge, x - reach + 2 * reach * share, y + half - edge)
    pen.rounded_rectangle(filled, round(half - edge), colour)


def draw_arrow(canvas: Canvas, marker: Marker) -> None:
    """From where a token stood to its edge."""
    assert marker.came_from
    start, end = canvas.centre_of(square(marker.came_from, marker.box.width)), canvas.centre_of(marker.box)
    length, cell = hypot(end[0] - start[0], end[1] - start[1]), canvas.cell
    east, south = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    tip = max(cell * 0.45, length - cell * (marker.box.width / 2 + 0.1))
    neck, shaft, barb = tip - cell * 0.36, cell * 0.06, cell * 0.23

    def at(along: float, across: float) -> Point:
        return start[0] + along * east - across * south, start[1] + along * south + across * east

    half = [(0, shaft), (neck, shaft), (neck, barb)]
    outline = [*(at(x, y) for x, y in half), at(tip, 0), *(at(x, -y) for x, y in reversed(half))]
    for colour, grown in ((WHITE, cell * 0.045), (FOE if marker.is_foe else HERO, 0)):
        _fill_smoothly(canvas, colour, outline, start, cell * 0.13, grown)


def _fill_smoothly(
    canvas: Canvas, colour: Colour, outline: list[Point], tail: Point, radius: float, grown: float
) -> None:
    """An arrow may span the picture, so only its mask is drawn larger, and only where it lies."""
    slack, (xs, ys) = round(radius + 2 * grown) + 1, zip(*outline, strict=True)
    left, top = max(0, round(min(xs)) - slack), max(0, round(min(ys)) - slack)
    right, bottom = (
        min(canvas.image.width, round(max(xs)) + slack),
        min(canvas.image.height, round(max(ys)) + slack),
    )
    if right <= left or bottom <= top:
        return
    mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    pen, (tail, *points) = (
        ImageDraw.Draw(mask),
        [(2 * (x - left), 2 * (y - top)) for x, y in (tail, *outline)],
    )
    pen.polygon(points, 255)
    pen.ellipse(about(tail, 2 * (radius + grown)), 255)
    if grown:
        pen.line([*points, *points[:2]], 255, round(4 * grown), "curve")
    canvas.image.paste(colour, (left, top), mask.reduce(2))
