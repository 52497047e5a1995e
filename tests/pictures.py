"""Small pictures to upload."""

import io
import struct
import zlib

from PIL import Image


def picture(kind="PNG", size=(60, 40), colour="teal", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def claiming(width, height):
    """The start of a PNG that says that it is this large, with nothing to decode."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def opened(data):
    return Image.open(io.BytesIO(data))
