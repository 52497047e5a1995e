"""The colours, the font and the smooth edges that the parts of a map share."""

from collections.abc import Callable
from functools import lru_cache
from importlib import resources
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.rules.maps.cells import Box, Cell

Colour = tuple[int, int, int]
Point = tuple[float, float]

FRAME, FRAME_TEXT = (32, 35, 44), (178, 184, 200)
INK, WHITE, GOLD = (24, 24, 32), (255, 255, 255), (255, 198, 54)
HERO, FOE, FALLEN = (33, 104, 214), (200, 44, 50), (108, 112, 124)

_FONT = resources.files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf"
_FINER = 3  # Pillow's shapes have jagged edges, so they are drawn larger and reduced


class Canvas(NamedTuple):
    """A picture in the making, with where its cells lie."""

    image: Image.Image
    window: Box
    cell: int  # in pixels
    margin: int = 0

    def corner_of(self, cell: Cell) -> tuple[int, int]:
        """A cell's top left pixel."""
        return (
            self.margin + (cell.column - self.window.column) * self.cell,
            self.margin + (cell.row - self.window.row) * self.cell,
        )

    def centre_of(self, box: Box) -> Point:
        """The middle of some cells."""
        left, top = self.corner_of(box.corner)
        return left + box.width * self.cell / 2, top + box.height * self.cell / 2

    def stamp(self, sprite: Image.Image, centre: Point) -> None:
        """Lays a see-through picture on this one."""
        self.image.paste(
            sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite
        )


@lru_cache(maxsize=64)
def font(pixels: int) -> ImageFont.FreeTypeFont:
    """The map's one typeface. Its layout is the plain one, which every install has."""
    return ImageFont.truetype(str(_FONT), pixels, layout_engine=ImageFont.Layout.BASIC)


def fitting_font(text: str, pixels: float, room: float) -> ImageFont.FreeTypeFont:
    """The font at this height, or smaller if the text would be wider than `room`."""
    width = font(round(pixels)).getlength(text)
    return font(round(pixels if width <= room else max(1, pixels * room / width)))


def smooth(width: int, height: int, draw: Callable[[ImageDraw.ImageDraw, int], None]) -> Image.Image:
    """A see-through picture. `draw` gets a pen, and the number to multiply its lengths by."""
    image = Image.new("RGBA", (width * _FINER, height * _FINER))
    draw(ImageDraw.Draw(image), _FINER)
    return image.reduce(_FINER)


def about(centre: Point, radius: float) -> tuple[float, float, float, float]:
    """The square round a point, as Pillow takes one."""
    return centre[0] - radius, centre[1] - radius, centre[0] + radius - 1, centre[1] + radius - 1
