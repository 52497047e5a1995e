"""A game's names in other languages: which can be translated, and what a translation must look like."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from bot.language import tr
from bot.names import fold
from bot.rules.game._values import Label, Name, Prose
from bot.rules.game._whole import Game
from bot.rules.game._words import Word, singular
from bot.rules.value import Fault, faults_of

_Rule = TypeAdapter[dict[str, str]]
_WORD = TypeAdapter(dict[str, Word])
_LABEL = TypeAdapter(dict[str, Label])
_SHORT_LABEL = TypeAdapter(dict[str, Annotated[Label, Field(max_length=16)]])
_NAME = TypeAdapter(dict[str, Name])
_PHRASE = TypeAdapter(dict[str, Annotated[str, Field(min_length=1, max_length=100)]])

_PROSE = TypeAdapter(dict[str, Prose])


def _by_sort(game: Game) -> Iterator[tuple[_Rule, list[str]]]:
    """Each sort of name, with the rule that the file holds it to. Within a sort, no two may read alike."""
    words = [game.words.hp, game.words.fate, game.words.expoints]
    kinds, checks, attack = game.skill_kinds, game.checks, game.attack
    yield _WORD, words
    yield _WORD, [singular(word) for word in words]
    yield _LABEL, [*game.attributes.names, *game.skill_attributes, *game.pools, *game.stats, *game.rolls]
    yield _LABEL, [*game.attributes.groups]
    yield _SHORT_LABEL, [*kinds]
    yield from ((_LABEL, [*kind.known]) for kind in kinds.values())
    yield _LABEL, [*game.story, *(field for form in game.story.values() for field in form)]
    yield _LABEL, [attack.name, attack.damage.name] if attack else []
    yield _LABEL, [size.like for size in game.sizes.values()]
    yield _SHORT_LABEL, [stat.unit for stat in game.stats.values()]
    yield _NAME, [*game.races]
    yield _NAME, [*game.catalogue]
    yield _NAME, [attack.bare_hands.name] if attack else []
    yield _PHRASE, [prompt for form in game.story.values() for prompt in form.values()]
    yield _NAME, [*game.conditions]
    yield _LABEL, [*game.classes]
    yield _NAME, [*game.features]
    yield _LABEL, [*game.encounters.hardness] if game.encounters else []
    yield _LABEL, [*game.damage_types]
    yield _LABEL, [*game.rests, *([game.rest_dice.name] if game.rest_dice else [])]
    for described in (
        game.conditions.values(),
        game.rolls.values(),
        game.catalogue.values(),
        game.features.values(),
    ):
        yield _PROSE, [each.text for each in described]
    yield _PROSE, [text for roll in game.rolls.values() for text in roll.bands.values()]
    if checks:
        yield _PHRASE, [*(checks.ladder or checks.bands or {}).values()]
        yield _PHRASE, [*checks.under.better] if checks.under else []


def translation_faults(game: Game) -> Iterator[Fault]:
    """A name that the game no longer has is passed over, so that a GM can rename one in English alone."""
    for rule, names in _by_sort(game) if game.names else ():
        for language, translated in game.names.items():
            given = {name: translated[name] for name in names if name in translated}
            yield from _misshapen(rule, language, given)
            first_with = dict[str, str]()
            for name, other in given.items():
                if (first := first_with.setdefault(fold(other), name)) != name:
                    problem = tr("“{other}” stands for “{name}” already", other=other, name=first)
                    yield f"names.{language}.{name}", problem


def _misshapen(rule: _Rule, language: str, given: dict[str, str]) -> Iterator[Fault]:
    try:
        rule.validate_python(given)
    except ValidationError as error:
        yield from ((f"names.{language}.{name}", problem) for name, problem in faults_of(error))
