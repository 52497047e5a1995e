"""An uploaded picture as it is kept: upright, no larger than a screen needs, and without its metadata."""

import io
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from bot.language import tr
from bot.refusal import Refusal
from bot.rules import limits

if TYPE_CHECKING:
    from PIL import Image  # the functions load it themselves, so that an idle bot does without

LONGEST_SIDE = 2_560
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_QUALITIES = (88, 70, 45, 20, 5)
_ORIENTATION, _ON_ITS_SIDE = 274, (5, 6, 7, 8)  # in Exif
# Pillow reports a damaged file in any of these ways.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError)


class Picture(NamedTuple):
    """The bytes of a picture, and how a file of them ends: `jpg`, or `webp` if a part is see-through."""

    data: bytes
    extension: str


def _open(data: bytes) -> "Image.Image":
    """Reads the header alone, and refuses what is no picture or is too large."""
    from PIL import Image

    limits.upload(len(data), limits.PICTURE_BYTES)
    too_large = tr(
        "That picture has more than {most} megapixels, which is the limit. Make it smaller.",
        most=limits.PICTURE_PIXELS // 10**6,
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that is refused below
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise Refusal(too_large) from None
    except _DAMAGE:
        raise Refusal(tr("That file is no picture that I can read. Use PNG, JPEG, WebP or GIF.")) from None
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise Refusal(too_large)
    return image


def measure(data: bytes) -> tuple[int, int]:
    """A picture's width and height when it is upright, from its header."""
    from PIL import Image

    image, exif = _open(data), Image.Exif()
    with suppress(*_DAMAGE):
        exif.load(image.info.get("exif", b""))
    return (image.height, image.width) if exif.get(_ORIENTATION) in _ON_ITS_SIDE else image.size


def re_encode(data: bytes) -> Picture:
    """The picture to keep for an upload. This takes much time and memory, so it is for a child process."""
    image = decode(data, LONGEST_SIDE)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return _encode(image)


def decode(data: bytes, enough: int) -> "Image.Image":
    """An upload, upright and in RGB or, if see-through, RGBA. Its longer side may shrink to `enough`."""
    with suppress(*_DAMAGE):
        return _decode(data, enough)
    raise Refusal(tr("That picture is damaged or cut short. Save it again."))


def _decode(data: bytes, enough: int) -> "Image.Image":
    from PIL import ImageOps

    image = _open(data)
    # A JPEG can be read at a half or a quarter of its size, which takes far less memory.
    image.draft(
        None,
        (max(1, enough * image.width // max(image.size)), max(1, enough * image.height // max(image.size))),
    )
    if image.mode.startswith("I"):  # greys of 16 bits, which converting alone would turn white
        image = image.point(lambda grey: grey / 257)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)

    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    image.info.clear()  # or its comment and its colour profile would be saved again
    return image


def _encode(image: "Image.Image") -> Picture:
    kind, extension = ("WEBP", "webp") if image.mode == "RGBA" else ("JPEG", "jpg")
    for quality in _QUALITIES:
        image.save(file := io.BytesIO(), kind, quality=quality, method=1)
        if file.tell() <= limits.KEPT_PICTURE_BYTES:
            return Picture(file.getvalue(), extension)
    return _encode(image.reduce(2))


def encode_in_blocks(image: "Image.Image") -> Picture:
    """A JPEG of this very size, in which each block of 8 by 8 pixels owes nothing to its neighbours."""
    for quality in _QUALITIES:
        image.save(file := io.BytesIO(), "JPEG", quality=quality, subsampling=0)
        if file.tell() <= limits.KEPT_PICTURE_BYTES:
            break
    return Picture(file.getvalue(), "jpg")
