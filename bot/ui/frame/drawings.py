"""A reply's drawing is made at the last moment, and gives way to its words if it can't be made or sent."""

import logging

from bot.language import speaking, tr
from bot.ui.frame.invite import Place
from bot.ui.frame.reply import Reply, divided
from bot.ui.frame.text import escape, lines, small

log = logging.getLogger(__name__)

MISSING_PERMISSION = 50013


async def drawn(place: Place, reply: Reply) -> Reply:
    """The reply with its drawing among its files. A plain table gets the words as well."""
    if not (drawing := reply.drawing):
        return reply
    try:
        picture = await place.client.workshop.draw(place.guild_id or 0, drawing.draw, drawing.subject)
    except Exception:
        log.exception("A picture could not be drawn")
        return in_words(reply)
    return reply.but(
        text=divided(reply.text, escape(drawing.words)) if reply.spoken.plain else reply.text,
        files={**reply.files, drawing.file_name: picture},
        alt_texts={**reply.alt_texts, drawing.file_name: drawing.words},
        drawing=None,
    )


def in_words(reply: Reply) -> Reply:
    """The reply with what its drawing would have shown, as text."""
    assert reply.drawing
    with speaking(reply.spoken):
        told = lines(escape(reply.drawing.words), small(tr("The picture could not be shown.")))
    return reply.but(text=divided(reply.text, told), drawing=None)
