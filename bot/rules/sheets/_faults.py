"""The sorts of fault that any part of a sheet can have."""

from collections.abc import Collection, Iterable, Iterator

from bot.language import sentences, tr
from bot.names import did_you_mean, fold
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.value import Fault


def range_faults(place: str, value: int, least: int, most: int) -> tuple[Fault, ...]:
    """A number outside its range."""
    if least <= value <= most:
        return ()
    return ((place, tr("{value:,} is not from {least:,} to {most:,}.", value=value, least=least, most=most)),)


def unknown_names(place: str, names: Iterable[str], known: Collection[str], game: Game) -> Iterator[Fault]:
    """Names that the game does not have."""
    for name in names:
        if name not in known:
            missing = tr("{game} has no such name.", game=game.name)
            yield f"{place}.{name}", sentences(missing, did_you_mean(name, known))


def too_many(place: str, count: int, limit: int, what: str) -> tuple[Fault, ...]:
    """More of something than its limit."""
    if count <= limit:
        return ()
    # Translators: {things} is a plural noun, such as “items”.
    return (
        (
            place,
            tr(
                "that makes {total:,} {things}, and the limit is {most:,}.",
                total=count,
                things=what,
                most=limit,
            ),
        ),
    )


def name_faults(place: str, names: Collection[str]) -> Iterator[Fault]:
    """Names that are blank, too long, or alike."""
    for name in names:
        if not 0 < len(name) <= limits.NAME:
            yield (
                place,
                tr(
                    "a name has from 1 to {most} characters, and one has {length:,}.",
                    most=limits.NAME,
                    length=len(name),
                ),
            )
    if len(names) > 1 and len(set(map(fold, names))) < len(names):
        yield place, tr("two of these have the same name.")
