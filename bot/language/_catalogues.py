"""The languages that there are: English, and one for each compiled catalogue in data/languages."""

import logging
import struct
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib import resources

log = logging.getLogger(__name__)

ENGLISH = "en"
DESCRIPTIONS = "command"  # the context, in a catalogue, of what commands and options say of themselves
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


@cache
def catalogue(language: str) -> NullTranslations:
    """A language's messages. One that we lack, or can't read, gives English."""
    if language in languages()[1:]:
        try:
            with (FOLDER / f"{language}.mo").open("rb") as file:
                return GNUTranslations(file)
        except (OSError, ValueError, LookupError, struct.error):
            log.warning("The catalogue of %s can't be read, so its tables get English", language)
    return NullTranslations()


def look_up(language: str, context: str, message: str) -> str:
    """A message with no blanks that is not marked in the source, such as the description of a command."""
    return catalogue(language).pgettext(context, message)
