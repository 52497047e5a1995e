"""Replies to the typed steps of creation."""

from bot.actions.core.changes import Change
from bot.ui.changes import changed
from bot.ui.editor.page import open_step
from bot.ui.editor.scores import advice
from bot.ui.reply import Button, Reply
from bot.ui.scores import left_to_spend
from bot.ui.sheet import finish
from bot.ui.text import lines, small


def stepped(change: Change) -> Reply:
    character = change.character
    reply = changed(change, "takes shape")
    scored = change.before.attributes != character.sheet.attributes
    text = lines(
        reply.text,
        small(left_to_spend(character.game, character.sheet)),
        advice(character) if scored else None,
    )
    buttons = [
        Button("Open the editor", open_step(character.id, "", "")),
        Button("Finish", finish(character.id)),
    ]
    return reply.but(text=text, rows=[buttons])
