"""Replies to the typed steps of creation."""

from bot.actions.core.changes import Change
from bot.language import tr
from bot.ui.frame.reply import Button, Reply
from bot.ui.frame.text import lines, small
from bot.ui.sheets.editor.page import open_step
from bot.ui.sheets.editor.scores import advice
from bot.ui.sheets.sheet import finish
from bot.ui.wording.changes import show_change
from bot.ui.wording.scores import left_to_spend


def show_step(change: Change) -> Reply:
    """What a typed step of creation changed, and what is left to spend."""
    character = change.character
    reply = show_change(change, tr("In creation"))
    scored = change.before.attributes != character.sheet.attributes
    text = lines(
        reply.text,
        small(left_to_spend(character.game, character.sheet)),
        advice(character) if scored else None,
    )
    buttons = [
        Button(tr("Open the editor"), open_step(character.id, "", "")),
        Button(tr("Finish"), finish(character.id)),
    ]
    return reply.but(text=text, rows=[buttons])
