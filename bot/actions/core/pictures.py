"""Keeping uploaded pictures within a server's quota, for whichever topic shows them."""

from bot.actions.core.table import Table
from bot.language import tr
from bot.readers.pictures import Picture
from bot.refusal import Refusal
from bot.rules import limits
from bot.store import pictures


def require_room(table: Table, size: int) -> None:
    """Refuses an upload of so many bytes, if what is kept of it might not fit. Ask before decoding it."""
    if pictures.bytes_in_use(table.scope) + min(size, limits.KEPT_PICTURE_BYTES) > limits.PICTURES_BYTES:
        raise Refusal(
            tr(
                "This server has no room for more pictures: the limit is {most} MiB in all. "
                "Remove something that has one.",
                most=limits.PICTURES_BYTES // 2**20,
            )
        )


def keep(table: Table, holder: str, picture: Picture) -> int:
    """Stores a picture for a holder, such as `page.12`, and gives its id. Follow it with `show_only`."""
    require_room(table, len(picture.data))
    return pictures.add(table.scope, table.caller.user_id, holder, picture)


def show_only(table: Table, holder: str, picture_id: int | None) -> None:
    """Says which picture a holder has now, if any. Its others are kept for undo while there is room."""
    pictures.show_only(table.scope, holder, picture_id, table.caller.at)
    pictures.drop_released(table.scope, limits.PICTURES_BYTES - pictures.bytes_in_use(table.scope))
