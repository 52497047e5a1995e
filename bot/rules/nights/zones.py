"""A table's time zone, as people type one."""

from functools import cache
from zoneinfo import available_timezones

from bot.language import sentences, tr
from bot.names import did_you_mean, fold, listed, quoted
from bot.refusal import Refusal

_UTC = "UTC"
# Cities that people give for their clock, and that have no zone of that name.
_ALSO = {
    "America/Sao_Paulo": ("Brasília", "Rio de Janeiro"),
    "America/Mexico_City": ("Ciudad de México", "CDMX"),
    "America/Toronto": ("Montréal", "Québec"),
    "Europe/Brussels": ("Bruxelles",),
    "Europe/Lisbon": ("Lisboa",),
    "Europe/Vienna": ("Wien",),
}
_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def every_zone() -> list[str]:
    """Those that are named after a place. EST and the like have no summer time, which would surprise."""
    return [*sorted(each for each in available_timezones() if each.partition("/")[0] in _REGIONS), _UTC]


def city_of(zone: str) -> str:
    """Such as New York."""
    return zone.rpartition("/")[2].replace("_", " ")


def by_city() -> dict[str, str]:
    """The zone of each city that can be typed."""
    return {city: zone for zone in every_zone() for city in (city_of(zone), *_ALSO.get(zone, ()))}


def read_zone(typed: str) -> str:
    """`Europe/Lisbon`, `new york` or `UTC`."""
    key = fold(typed.replace("_", " "))
    found = [each for each in every_zone() if fold(each.replace("_", " ")) == key]
    found = found or [each for each in every_zone() if fold(city_of(each)) == key]
    found = found or [zone for zone, cities in _ALSO.items() if key in map(fold, cities)]
    if found[1:]:
        raise Refusal(
            tr(
                "{typed} could be {choices}. Type a little more of it.",
                typed=quoted(typed),
                choices=listed(found, "or"),
            )
        )
    if not found:
        missing = tr("There is no time zone called {typed}.", typed=quoted(typed))
        advice = tr("Give a large city that keeps your time, such as Chicago or Berlin.")
        raise Refusal(sentences(missing, did_you_mean(typed, [*by_city()]) or advice))
    return found[0]
