"""The voice that is being spoken in: a language, with a game's words and names."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from bot.language._catalogues import ENGLISH

# Any message may have these blanks, which are filled with the game's own words.
USUAL_BLANKS: Mapping[str, str] = {
    "HP": "HP",
    "Fate": "Fate",
    "FatePoints": "Fate Points",
    "Expoints": "Expoints",
}


class Voice(NamedTuple):
    """How to put things for whoever reads them."""

    language: str = ENGLISH
    blanks: Mapping[str, str] = USUAL_BLANKS  # the game's words, as its file has them
    names: Mapping[str, str] = {}  # the game's names in this language, by the file's own
    plain: bool = False  # with no bars, marks or strike-throughs


IN_ENGLISH = Voice()
# Actions run on the database's threads, which this does not reach: there it is always English.
_voice = ContextVar("voice", default=IN_ENGLISH)

voice = _voice.get  # gives the one that this task or thread is speaking in


def speak(wanted: Voice) -> None:
    """Sets the voice for the rest of this task."""
    _voice.set(wanted)


@contextmanager
def speaking(wanted: Voice) -> Iterator[None]:
    """Sets the voice for a while."""
    former = _voice.set(wanted)
    try:
        yield
    finally:
        _voice.reset(former)
