"""The editor that leads a player through creation by taps. Each step is a module that registers its page."""

from bot.ui.sheets.editor import abilities, classes, race, scores, skills, words
from bot.ui.sheets.editor.page import show

__all__ = ["abilities", "classes", "race", "scores", "show", "skills", "words"]
