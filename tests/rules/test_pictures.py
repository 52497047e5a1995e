"""What is kept of an uploaded picture."""

import io
import random

import pytest
from PIL import Image, ImageFile, PngImagePlugin

from bot.readers import pictures
from bot.refusal import Refusal
from bot.rules import limits
from tests.pictures import claiming, opened, picture


def test_a_photograph_is_set_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Zzyzx"  # turned on its side, and who took it
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "Zzyzx")
    for data in (
        picture("JPEG", exif=exif, comment=b"Zzyzx", xmp=b"Zzyzx"),
        picture("PNG", exif=exif, pnginfo=notes) + b"Zzyzx",
        picture("WEBP", mode="RGBA", colour=(0, 0, 0, 9), exif=exif, xmp=b"Zzyzx"),
    ):
        kept = pictures.re_encode(data).data
        assert (b"Zzyzx" in data, b"Zzyzx" in kept, opened(kept).size) == (True, False, (40, 60))


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "extension", "seen"),
    [
        ("PNG", "RGBA", (200, 0, 0, 255), "jpg", (200, 0, 0, 255)),
        ("PNG", "RGBA", (255, 255, 255, 128), "webp", (255, 255, 255, 128)),
        ("PNG", "I;16", 128 * 257, "jpg", (128, 128, 128, 255)),
        ("PNG", "1", 1, "jpg", (255, 255, 255, 255)),
        ("JPEG", "CMYK", (0, 255, 255, 0), "jpg", (255, 0, 0, 255)),
        ("GIF", "RGB", (0, 0, 200), "jpg", (0, 0, 200, 255)),
    ],
)
def test_its_colours_are_kept(kind, mode, colour, extension, seen):
    kept = pictures.re_encode(picture(kind, mode=mode, colour=colour))
    assert kept.extension == extension
    assert opened(kept.data).convert("RGBA").getpixel((5, 5)) == pytest.approx(seen, abs=4)


@pytest.mark.slow
def test_a_large_and_noisy_one_is_brought_within_the_limits():
    Image.frombytes("RGB", (3000, 2400), random.Random(1).randbytes(3000 * 2400 * 3)).save(
        file := io.BytesIO(), "JPEG"
    )
    kept = pictures.re_encode(file.getvalue()).data
    assert opened(kept).size == (2560, 2048)
    assert len(kept) <= limits.KEPT_PICTURE_BYTES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no picture"),
        (b"<svg/>", "no picture"),
        (picture("TIFF"), "no picture"),
        (claiming(8000, 5001), "40 megapixels"),
        (claiming(12_000, 12_000), "40 megapixels"),
        (claiming(10**6, 10**6), "40 megapixels"),
        (picture() + bytes(limits.PICTURE_BYTES), "10 MiB"),
    ],
    ids=range(7),
)
def test_what_is_no_picture_or_too_large_is_refused_before_it_is_decoded(data, cause, monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
    with pytest.raises(Refusal, match=cause):
        pictures.re_encode(data)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_damaged_one_is_refused_or_read(kind):
    whole, chance = picture(kind), random.Random(1)
    with pytest.raises(Refusal):
        pictures.re_encode(whole[: len(whole) // 2])
    for _ in range(100):
        at = chance.randrange(len(whole))
        try:
            kept = pictures.re_encode(whole[:at] + chance.randbytes(1) + whole[at + 1 :])
        except Refusal:
            continue
        assert opened(kept.data).format in ("JPEG", "WEBP")
