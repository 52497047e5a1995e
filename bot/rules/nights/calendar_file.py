"""A game night as a file that calendars open."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.rules.nights.night import LENGTH, WEEKS_APART, Night

_YEARS_OF_CLOCK_CHANGES = 5


def write_calendar(night: Night, title: str, address: str, now: int) -> bytes:
    """The night, and the rest of its series. A calendar that has it already takes this as a change to it."""
    from icalendar import Calendar, Event  # which only a table that plans needs

    assert night.at
    calendar, zone = Calendar(), ZoneInfo(night.zone)
    calendar.add("prodid", "-//Fatekeeper//EN")
    calendar.add("version", "2.0")

    def add_event(at: int, **more: object) -> None:
        start, event = datetime.fromtimestamp(at, zone), Event()
        fields = {
            "uid": f"{night.id}@fatekeeper",
            "summary": title,
            "url": address,
            "dtstamp": datetime.fromtimestamp(now, UTC),
        }
        for name, value in (
            fields | {"dtstart": start, "duration": timedelta(seconds=LENGTH)} | more
        ).items():
            event.add(name.replace("_", "-"), value)
        calendar.add_component(event)

    if night.repeat:
        usual = night.usual_time(night.number)
        add_event(usual, rrule={"freq": "weekly", "interval": WEEKS_APART[night.repeat]})
        if night.moved_to:
            add_event(night.moved_to, recurrence_id=datetime.fromtimestamp(usual, zone))
    else:
        add_event(night.at)
    today = datetime.fromtimestamp(now, UTC).date()
    calendar.add_missing_timezones(
        today - timedelta(days=366), today + timedelta(days=366 * _YEARS_OF_CLOCK_CHANGES)
    )
    return bytes(calendar.to_ical())
