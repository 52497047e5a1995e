"""The bot's own words in the database, such as the name of an entry.

They are stored as a fixed English id, as every release has stored them, and put into words when read."""

import re
from string import Formatter

from bot.language._text import game_term, tr_unmarked
from bot.language._voice import USUAL_BLANKS

_whole: dict[str, str] = {}  # each message, by how it is stored
_with_blanks: list[tuple[re.Pattern[str], str]] = []


def storable(message: str) -> str:
    """Registers a message, at import, and gives it as it is stored. Never change one that is released.

    Fill any blanks of its own with `format`. One called `{term}` holds a game's name, which is translated."""
    stored, pattern = "", ""
    for words, blank, _, _ in Formatter().parse(message):
        words += USUAL_BLANKS.get(blank or "", "")
        is_open = blank and blank not in USUAL_BLANKS
        stored += words + (f"{{{blank}}}" if is_open else "")
        pattern += re.escape(words) + (f"(?P<{blank}>.+?)" if is_open else "")
    if "{" in stored:
        _with_blanks.append((re.compile(pattern, re.DOTALL), message))
    else:
        _whole[stored] = message
    return stored


def retell(stored: str, **values: object) -> str:
    """A stored message, translated. Give it only what the bot wrote, and never what a player typed."""
    if stored in _whole:
        return tr_unmarked(_whole[stored], **values)
    for pattern, message in _with_blanks:
        if found := pattern.fullmatch(stored):
            filled = {name: game_term(v) if name == "term" else v for name, v in found.groupdict().items()}
            return tr_unmarked(message, **values, **filled)
    return stored
