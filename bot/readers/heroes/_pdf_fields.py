"""The fields of a PDF's form, with where each is."""

import io
import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.language import tr
from bot.refusal import Refusal

# Its warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_END_MARK, _END_ROOM = b"%%EOF", 2_048


class Box(NamedTuple):
    """One field. Its key is its name in lower case, without spaces."""

    key: str
    text: str
    page: int
    left: float
    bottom: float


def read_boxes(data: bytes) -> list[Box]:
    """Read from the pages, as some programs leave the widgets and drop the form that lists them."""
    from pypdf import PdfReader  # here, so that only the child process loads it, and Pillow with it

    if _END_MARK not in data[-_END_ROOM:]:
        raise Refusal(tr("That PDF is cut off. Save or download it again, and send the whole file."))
    try:
        reader = PdfReader(io.BytesIO(data))
        boxes = None if reader.is_encrypted else list(_boxes(reader))
    except MemoryError:
        raise
    except Exception as error:  # pypdf raises nearly any sort for a damaged file
        if b"/Encrypt" not in data:
            raise Refusal(tr("That PDF is damaged, and I can't open it. Save it again.")) from error
        boxes = None
    if boxes is None:
        raise Refusal(tr("That PDF is encrypted. Save a copy without a password, and send that."))
    if not boxes:
        raise Refusal(
            tr(
                "That PDF has no form fields: it was flattened, printed to a file or scanned. "
                "Send the copy that you can still type in."
            )
        )
    return boxes


def _entry(widget: Any, key: str) -> Any:
    holder = widget if key in widget or "/Parent" not in widget else widget["/Parent"]
    return holder[key] if key in holder else ""  # noqa: SIM401 (its `get` leaves references unresolved)


def _boxes(reader: Any) -> Iterator[Box]:
    for number, page in enumerate(reader.pages):
        for reference in page.annotations or ():
            widget = reference.get_object()
            if isinstance(widget, dict) and (name := _entry(widget, "/T")):
                value = _entry(widget, "/V")
                text = value.strip() if isinstance(value, str) and value != "/Off" else ""
                left, bottom, *_ = _entry(widget, "/Rect") or (0, 0)
                yield Box("".join(str(name).lower().split()), text, number, float(left), float(bottom))
