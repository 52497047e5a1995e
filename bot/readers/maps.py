"""An upload as a map: a picture with its size in cells, or a Universal VTT file, which knows its own."""

import base64
from itertools import product
from typing import NamedTuple

from pydantic import BaseModel

from bot.language import sentences, tr
from bot.readers import pictures
from bot.readers.pictures import Picture
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.maps import cells

_VTT_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt", ".json")
_MOST_STRETCH = 1.08  # of a cell's longer side to its shorter
# In pixels. A JPEG is kept in blocks of 8, and one that lay across two cells would mix them.
_BLOCK, _SMALLEST_CELL, _LARGEST_CELL, _USUAL_SIDE = 8, 48, 96, 2_048


class MapPicture(NamedTuple):
    """A picture whose cells are square, and a whole number of blocks wide."""

    picture: Picture
    columns: int
    rows: int


class _Point(BaseModel):
    x: float
    y: float


class _Resolution(BaseModel):
    map_size: _Point


class _UniversalVtt(BaseModel):
    resolution: _Resolution
    image: str = ""


def most_bytes(file_name: str) -> int:
    """The limit for a file of this name."""
    return limits.VTT_BYTES if file_name.lower().endswith(_VTT_ENDINGS) else limits.PICTURE_BYTES


def read_map(file_name: str, size: tuple[int, int] | None, data: bytes) -> MapPicture:
    """The map in an upload. This takes much time and memory, so it is for a child process."""
    text = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if text.startswith(b"{") or file_name.lower().endswith(_VTT_ENDINGS):
        data, own_size = _read_vtt(text)
        size = size or cells.require_size(*own_size)
    width, height = pictures.measure(data)
    if not size and (named := cells.size_in(file_name)):
        size = named if _fits(width, height, *named) or not _fits(height, width, *named) else named[::-1]
    if not size:
        raise Refusal(
            # Translators: “size” is an option, and stays English.
            sentences(
                tr("Give size too: how many columns and rows that picture has."), _advise(width, height, 20)
            )
        )
    columns, rows = cells.require_size(*size)
    if not _fits(width, height, columns, rows):
        misfit = tr(
            "A grid of {size} does not fit that picture, which is {width:,} by {height:,} pixels: "
            "its cells would not be square.",
            size=f"{columns}x{rows}",
            width=width,
            height=height,
        )
        raise Refusal(sentences(misfit, _advise(width, height, max(size))))
    return MapPicture(_cut_to_grid(data, columns, rows), columns, rows)


def _read_vtt(text: bytes) -> tuple[bytes, tuple[int, int]]:
    try:
        file = _UniversalVtt.model_validate_json(text)
        size = file.resolution.map_size
        data, grid = base64.b64decode(file.image.rpartition(",")[2]), (round(size.x), round(size.y))
    except (ValueError, OverflowError):
        raise Refusal(tr("That is no Universal VTT file, or it is damaged. Export it again.")) from None
    if not data:
        raise Refusal(tr("That Universal VTT file has no picture in it. Export it again, with its image."))
    return data, grid


def _fits(width: int, height: int, columns: int, rows: int) -> bool:
    narrow, wide = sorted((width * rows, height * columns))
    return wide <= narrow * _MOST_STRETCH and width >= columns and height >= rows


def _advise(width: int, height: int, longer: int) -> str | None:
    columns, rows = (round(longer * each / max(width, height)) for each in (width, height))
    is_sound = min(columns, rows) > 1 and _fits(width, height, columns, rows)
    return tr("One that would fit is {size}.", size=f"{columns}x{rows}") if is_sound else None


def _cut_to_grid(data: bytes, columns: int, rows: int) -> Picture:
    """Each cell is resized by itself, so that nothing of one under the fog shows in its neighbour."""
    from PIL import Image

    cell = max(_SMALLEST_CELL, min(_USUAL_SIDE // max(columns, rows) // _BLOCK * _BLOCK, _LARGEST_CELL))
    image, grid = (
        pictures.decode(data, cell * max(columns, rows)),
        Image.new("RGB", (columns * cell, rows * cell), (32, 35, 44)),
    )
    xs, ys = (
        [length * n // count for n in range(count + 1)]
        for length, count in zip(image.size, (columns, rows), strict=True)
    )
    for column, row in product(range(columns), range(rows)):
        part = image.crop((xs[column], ys[row], xs[column + 1], ys[row + 1])).resize((cell, cell))
        grid.paste(part, (column * cell, row * cell), part if part.mode == "RGBA" else None)
    return pictures.encode_in_blocks(grid)
