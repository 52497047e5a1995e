"""Text that can be said again in another language."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from gettext import NullTranslations
from string import Formatter
from typing import Any, Self

from bot.language._catalogues import DESCRIPTIONS, ENGLISH, catalogue, languages
from bot.language._voice import IN_ENGLISH, USUAL_BLANKS, Voice, speaking, voice

Wording = Callable[[Voice], str]


class Text(str):
    """A string in the voice that it was made in, which remembers how to say itself in any other.

    It stays one as the value of a blank, and in `joined`. Any other use, such as an f-string, leaves only the
    string."""

    __slots__ = ("wording",)
    wording: Wording

    def __new__(cls, wording: Wording, said: str | None = None) -> Self:
        text = str.__new__(cls, wording(voice()) if said is None else said)
        text.wording = wording
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (self.wording, str.__str__(self))


def _in(spoken: Voice, value: Any) -> Any:
    return value.wording(spoken) if isinstance(value, Text) else value


def say(text: str) -> str:
    """Text that was made elsewhere, such as in an action or at import, in the voice that is spoken here."""
    return Text(text.wording) if isinstance(text, Text) else text


def in_english(text: str) -> str:
    """For a log, the command line, or what is stored."""
    return str(_in(IN_ENGLISH, text))


def in_every_language(text: str) -> list[str]:
    """All the ways in which it is said, for a word that can be typed in any of them."""
    return [str(_in(Voice(language), text)) for language in languages()]


def language_name(language: str) -> str:
    """What a language calls itself, by its code."""
    if language not in languages():
        return language
    return tr_context("the name of your language, in itself", "English").wording(Voice(language))


def tr(message: str, /, **values: Any) -> Text:
    """A whole sentence or label, translated, with its `{blanks}` filled.

    `{HP}`, `{Fate}`, `{FatePoints}` and `{Expoints}` need no value: they are the words of the game in hand,
    or of the one whose `words` are given."""
    return Text(partial(_word_message, None, message, values))


def tr_unmarked(message: str, /, **values: Any) -> Text:
    """As `tr`, for a message that is gathered in another way, such as a line of a help page."""
    return Text(partial(_word_message, None, message, values))


def tr_context(context: str, message: str, /, **values: Any) -> Text:
    """As `tr`, for a short message that English uses in more than one sense."""
    return Text(partial(_word_message, context, message, values))


def tr_description(description: str) -> Text:
    """What a command, an option or a choice says of itself. These are gathered without being marked."""
    return Text(partial(_word_message, DESCRIPTIONS, description, {}))


def tr_plural(one: str, many: str, count: int, /, **values: Any) -> Text:
    """As `tr`, for a message that changes with its `{count}`."""
    return Text(partial(_word_plural, one, many, values | {"count": count}))


def _word_message(context: str | None, message: str, values: Mapping[str, Any], spoken: Voice) -> str:
    if spoken.language != ENGLISH:
        message = _translation(catalogue(spoken.language, with_context=bool(context)), context, message)
    return _fill(message, values, spoken) if "{" in message else message


@lru_cache(maxsize=4096)
def _translation(found: NullTranslations, context: str | None, message: str) -> str:
    return _if_sound(found.pgettext(context, message) if context else found.gettext(message), message)


def _word_plural(one: str, many: str, values: Mapping[str, Any], spoken: Voice) -> str:
    english = one if values["count"] == 1 else many
    translated = catalogue(spoken.language).ngettext(one, many, values["count"])
    return _fill(_if_sound(translated, english, one, many), values, spoken)


def blanks_of(message: str) -> set[str] | None:
    """A message's blanks, each with its format. None if its braces don't pair."""
    try:
        fields = Formatter().parse(message)
        return {f"{name}!{how}:{spec}" for _, name, spec, how in fields if name is not None}
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def _if_sound(translated: str, english: str, *other_forms: str) -> str:
    """A translation with other blanks than its source's gives way to the English."""
    return translated if blanks_of(translated) in map(blanks_of, (english, *other_forms)) else english


class _Blanks:
    """A message's values, as `str.format_map` asks for them. A value is never read as a message."""

    def __init__(self, values: Mapping[str, Any], spoken: Voice) -> None:
        self._values, self._spoken = values, spoken

    def __getitem__(self, name: str) -> Any:
        values, spoken = self._values, self._spoken
        if name not in values:
            return _word_term((values["words"].blanks if "words" in values else spoken.blanks)[name], spoken)
        value = values[name]
        if spoken.language != ENGLISH and isinstance(value, int | float):
            return _Number(value, spoken)
        return value.wording(spoken) if isinstance(value, Text) else value


def _fill(message: str, values: Mapping[str, Any], spoken: Voice) -> str:
    if spoken.language == ENGLISH and Text not in map(type, values.values()) and _has_no_game_word(message):
        return message.format_map(values)  # most messages need no more
    return message.format_map(_Blanks(values, spoken))


@lru_cache(maxsize=4096)
def _has_no_game_word(message: str) -> bool:
    return not any(f"{{{blank}}}" in message for blank in USUAL_BLANKS)


class _Number:
    def __init__(self, value: Any, spoken: Voice) -> None:
        self._value, self._spoken = value, spoken

    def __format__(self, spec: str) -> str:
        return _word_number(self._value, spec, self._spoken)


@lru_cache
def _separators(language: str) -> dict[int, str]:
    with speaking(Voice(language)):
        return {ord(","): tr_context("between thousands", ","), ord("."): tr_context("before decimals", ".")}


def number(value: Any, spec: str = ",") -> Text:
    """A number outside a message, with the language's separators. In one, write `{amount:,}`."""
    return Text(partial(_word_number, value, spec))


def _word_number(value: Any, spec: str, spoken: Voice) -> str:
    figures = format(value, spec)
    return figures if spoken.language == ENGLISH else figures.translate(_separators(spoken.language))


def game_term(name: str, otherwise: str | None = None) -> Text:
    """One of a game's names, such as an attribute or a pool, in the language if the game's file has it.

    If it has not, but has the name given as `otherwise`, that one is used."""
    spoken = voice()
    is_as_in_the_file = spoken.language == ENGLISH and not spoken.names
    return _term(name, otherwise, name if is_as_in_the_file else _word_term(name, spoken, otherwise))


@lru_cache(maxsize=1024)  # a sheet shows dozens, and the same ones each time
def _term(name: str, otherwise: str | None, said: str) -> Text:
    return Text(partial(_word_term, name, otherwise=otherwise), said)


def _word_term(name: str, spoken: Voice, otherwise: str | None = None) -> str:
    if spoken.language == ENGLISH and not spoken.names:
        return name
    if own := spoken.names.get(name):
        return own
    usual = _USUAL_TERMS.get(name)
    return usual.wording(spoken) if usual else spoken.names.get(otherwise or "", name)


def usual_terms() -> Iterable[str]:
    """The names that `game_term` translates for every game, as they are ours and in no game's file."""
    return _USUAL_TERMS.keys()


_USUAL_TERMS = {
    USUAL_BLANKS["HP"]: tr("HP"),
    USUAL_BLANKS["Fate"]: tr("Fate"),
    USUAL_BLANKS["FatePoints"]: tr("Fate Points"),
    USUAL_BLANKS["Expoints"]: tr("Expoints"),
    "Fate Point": tr("Fate Point"),
    "Expoint": tr("Expoint"),
    "Expoints earned": tr("{Expoints} earned"),
    "Expoints spent": tr("{Expoints} spent"),
    "Level": tr("Level"),
    "Size": tr("Size"),
    "Race": tr("Race"),
    "Feature": tr("Feature"),
    "Worth": tr("Worth"),
    "Creation": tr("Creation"),
    "Casting Attribute": tr("Casting Attribute"),
    "Initiative": tr("Initiative"),
    "Attack": tr("Attack"),
    "Damage": tr("Damage"),
    "Bare hands": tr("Bare hands"),
    "Name": tr("Name"),
    "Portrait": tr("Portrait"),
    "Name and portrait": tr("Name and portrait"),
    "The basics": tr("The basics"),
    "The web address of a picture": tr("The web address of a picture"),
    "Story": tr("Story"),
    "ft": tr_context("feet, after a number", "ft"),
    "Description": tr("Description"),
    "Contacts": tr("Contacts"),
    "Spells": tr("Spells"),
    "Spells known": tr("Spells known"),
    "Notes": tr("Notes"),
    "trump": tr("trump"),
    "fault": tr("fault"),
    "power": tr("power"),
}


def joined(separator: str, parts: Iterable[object]) -> Text:
    """The parts with a separator between them, leaving out empty ones. Each keeps its translation."""
    return Text(partial(_word_joined, separator, [part for part in parts if part not in (None, "")]))


def _word_joined(separator: str, parts: list[object], spoken: Voice) -> str:
    return separator.join([part.wording(spoken) if isinstance(part, Text) else str(part) for part in parts])


def sentences(*parts: str | None) -> Text:
    """Whole sentences one after another, leaving out empty ones."""
    return joined(" ", parts)


def as_sentence(words: str, frame: str) -> str:
    """For an argument that is a sentence from `tr`. Old code gives English words, which go in `frame`."""
    return words if isinstance(words, Text) else frame.replace("{}", words, 1)
