"""The languages that there are: English, and one for each compiled catalogue in data/languages."""

import logging
import struct
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib import resources
from typing import Any

log = logging.getLogger(__name__)

ENGLISH = "en"
DESCRIPTIONS = "command"  # the context, in a catalogue, of what commands and options say of themselves
_AFTER_CONTEXT = "\x04"  # in gettext's key of a message that has one
FOLDER = resources.files("data") / "languages"


@cache
def languages() -> tuple[str, ...]:
    """Their codes, such as `pt-BR`, with English first."""
    files = (file.name for file in FOLDER.iterdir())
    return (ENGLISH, *sorted(name.removesuffix(".mo") for name in files if name.endswith(".mo")))


@cache
def closest_language(locale: str) -> str | None:
    """Our language for one of Discord's, such as `es` for `es-419`. None if we don't have it."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in languages()), None)


class _WithContext(GNUTranslations):
    def _parse(self, file: Any) -> None:
        super()._parse(file)
        everything: dict[Any, str] = self._catalog  # type: ignore[has-type]
        self._catalog = {key: text for key, text in everything.items() if _AFTER_CONTEXT in key}


@cache
def catalogue(language: str, *, with_context: bool = False) -> NullTranslations:
    """A language's messages. One that we lack, or can't read, gives English. Those `with_context` are few,
    and are all that is needed of a language that nobody reads: its commands, and the words that are typed."""
    if language in languages()[1:]:
        try:
            with (FOLDER / f"{language}.mo").open("rb") as file:
                return _WithContext(file) if with_context else GNUTranslations(file)
        except (OSError, ValueError, LookupError, struct.error):
            log.warning("The catalogue of %s can't be read, so its tables get English", language)
    return NullTranslations()


def look_up(language: str, context: str, message: str) -> str:
    """A message with no blanks that is not marked in the source, such as the description of a command."""
    return catalogue(language, with_context=True).pgettext(context, message)
