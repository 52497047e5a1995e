"""Speaking the table's language. docs/languages.md says how to write for it, and how to translate."""

from bot.language._catalogues import DESCRIPTIONS, ENGLISH, closest_language, languages, look_up
from bot.language._stored import retell, storable
from bot.language._text import (
    Text,
    as_sentence,
    game_term,
    in_english,
    in_every_language,
    joined,
    language_name,
    number,
    say,
    sentences,
    tr,
    tr_context,
    tr_description,
    tr_plural,
    tr_unmarked,
    usual_terms,
)
from bot.language._voice import USUAL_BLANKS, Voice, speak, speaking, voice

__all__ = [
    "DESCRIPTIONS",
    "ENGLISH",
    "USUAL_BLANKS",
    "Text",
    "Voice",
    "as_sentence",
    "closest_language",
    "game_term",
    "in_english",
    "in_every_language",
    "joined",
    "language_name",
    "languages",
    "look_up",
    "number",
    "retell",
    "say",
    "sentences",
    "speak",
    "speaking",
    "storable",
    "tr",
    "tr_context",
    "tr_description",
    "tr_plural",
    "tr_unmarked",
    "usual_terms",
    "voice",
]
