"""Reading `fri 19:00, sat 2pm, 14 March 18:30` or `in 3 hours`.

dateparser reads the day. The hour is taken out first, as it would guess at one that could mean two."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.language import ENGLISH, sentences, tr, tr_context
from bot.names import fold, quoted, tidy, ways_to_type
from bot.refusal import Refusal
from bot.rules import limits

NO_ZONE = tr("I need the table's time zone, once. A GM gives it with /rules set timezone.")
_NEXT = tr_context("what may be typed before a weekday, with commas between", "next")
_IDLE = tr_context(
    "what may be typed round a day, and means nothing, with commas between",
    "at, @, on, this, every, the, from, in",
)
_AFTERNOON = tr_context(
    "what may be typed for the hours after noon, with commas between", "afternoon, evening"
)
_NIGHT = tr_context("what may be typed for the hours round midnight, with commas between", "night, tonight")
_OR = tr_context("what may be typed between two times, with commas between", "or, and")
_IN = tr_context("what may be typed before a length of time, with commas between", "in")
_NOON = tr_context("what may be typed for an hour, with commas between", "noon, midday")
_CLOCK = re.compile(
    r"(?<![0-9/.:+-])(?P<hour>[0-9]{1,2})"
    r"(?:(?<!1[3-9]|2[0-3])(?:[:.](?P<minute>[0-9]{2}))? ?(?P<half>[ap])\.? ?m\b\.?"  # not “19:00 am Freitag”
    r"|(?::(?P<plain>[0-9]{2})(?::00)?(?: ?h\b)?|\.(?P<dotted>[0-9]{2})(?:$| ?uhr\b)"
    r"| ?hs?(?:(?: (?![0-9]{2}(?:\.| [^\W\d])))?(?P<after_h>[0-9]{2})(?!/))?\b"  # not the 14 of “20h 14 mars”
    r"| ?uhr\b|(?<=[0-9]{2}) horas\b))"
    r"(?: ?[-–] ?[0-9]{1,2}(?:[:h][0-9]{2})?(?: ?[ap]m|h)?\b)?",  # when it ends is passed over
    re.IGNORECASE,
)
_EVENING = re.compile(r"\b([1-9])[-–](?:[2-9]|1[01]) ?pm\b", re.IGNORECASE)  # such as 7-10pm
_LONG_SHORT_DAY = re.compile(r"\b(thu|wed)(?:rs?|s)\b", re.IGNORECASE)  # which dateparser lacks
_TIMESTAMP = re.compile(r"<t:([0-9]{1,12})(?::\w)?>")
_IN_FIGURES = re.compile(r"\b[0-9]{1,2}[/.-][0-9]{1,2}\b")
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_ZONE = re.compile(r"\b(?:[ECMP][SD]?T|[CEW]ES?T|[BIJ]ST|GMT|UTC|AE[SD]T|BRT)\b", re.IGNORECASE)
_DAY_ALONE = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th|er|[.º])?")
_EARLIEST_BY_DEFAULT = 9  # on a clock of 24 hours; “7:00” may well mean the evening
_LAST_OF_THE_NIGHT = 4
_FURTHEST_UNSAID = timedelta(days=300)  # a day with no year that is further off than this has just gone by


class Calendar(NamedTuple):
    """What a time is read against."""

    now: int
    zone: str | None
    languages: Sequence[str]  # the writer's first


def read_times(typed: str, calendar: Calendar) -> list[int]:
    """The moments that are named, in order. The first use takes a fifth of a second."""
    text = _LONG_SHORT_DAY.sub(r"\1", unicodedata.normalize("NFKC", limits.text(typed)))
    pieces = [*_with_shared_parts(_split(_EVENING.sub(r"\1pm", _with_noon(text))), calendar)]
    if len(pieces) > limits.TIMES_A_PLAN:
        raise Refusal(tr("Offer {most} times at most.", most=limits.TIMES_A_PLAN))
    return sorted({_read(piece, calendar) for piece in pieces or [typed]})


def _split(text: str) -> list[str]:
    """The comma in “Friday, 14 March, 7pm” parts nothing."""
    pieces: list[str] = []
    for piece in filter(None, map(tidy, re.split(rf"[,;\n]| (?:{'|'.join(ways_to_type(_OR))}) ", text))):
        piece = piece if _CLOCK.search(piece) else _with_minutes(piece)
        if pieces and not _is_whole(pieces[-1]):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    if pieces[1:] and not _is_whole(pieces[-1]):  # as in “7pm, Friday”
        pieces[-2:] = [", ".join(pieces[-2:])]
    return pieces


def _with_minutes(piece: str) -> str:
    """Makes an hour of the number in “8 in the evening”."""
    words = piece.split()
    telling = [at for at, word in enumerate(words) if not _is_one_of(word, _IDLE)]
    for at, following in pairwise(telling):
        if words[at].isdecimal() and _is_one_of(words[following], _AFTERNOON, _NIGHT):
            words[at] += ":00"
    return " ".join(words)


def _is_one_of(word: str, *lists: str) -> bool:
    return any(fold(word) in ways_to_type(each) for each in lists)


def _is_whole(piece: str) -> bool:
    return bool(_CLOCK.search(piece) or _is_a_length(piece) or _TIMESTAMP.fullmatch(piece))


def _with_shared_parts(pieces: list[str], calendar: Calendar) -> Iterator[str]:
    """“fri or sat 7pm” shares an hour, and “sat 2pm or 6pm” a day."""
    day: list[str] = []
    now = datetime.fromtimestamp(calendar.now, UTC).replace(tzinfo=None)
    for piece in pieces:
        clock = _clock_in(piece)
        words = _words_of_day(clock) if clock else []
        if clock and words[1:] and all(_weekday(each, now, calendar) is not None for each in words):
            yield from (f"{each} {clock[0]}" for each in words)
            day = words[-1:]
        else:
            yield " ".join([*day, piece]) if clock and not words else piece
            day = words or day


def _clock_in(text: str) -> re.Match[str] | None:
    """The hour of the day. “In a week at 19h” has one, and “in 3h” has none."""
    clock = _CLOCK.search(text)
    return None if clock and _is_a_length(text) and not _is_a_length(text[: clock.start()]) else clock


def _words_of_day(clock: re.Match[str]) -> list[str]:
    rest = f"{clock.string[: clock.start()]} {clock.string[clock.end() :]}".replace(",", " ")
    words = [word for word in rest.split() if not _is_one_of(word, _AFTERNOON, _NIGHT)]
    telling = [at for at, word in enumerate(words) if not _is_one_of(word, _IDLE)]
    if telling and _is_a_length(rest):  # one language's “a” is idle, and another's counts
        return words[: telling[-1] + 1]
    return [words[at] for at in telling]


def _with_noon(text: str) -> str:
    return re.sub(r"[\w-]+", lambda word: "12:00" if fold(word[0]) in ways_to_type(_NOON) else word[0], text)


def _is_a_length(text: str) -> str | None:
    """What follows the “in” of “in 3 hours”."""
    return next(
        (fold(text).removeprefix(word) for word in ways_to_type(_IN) if fold(text).startswith(f"{word} ")),
        None,
    )


def _parse(text: str, base: datetime, calendar: Calendar, **settings: Any) -> tuple[datetime | None, str]:
    """A moment, and whether it is known to the "time", the "day" or less."""
    # It takes 20 MB, so only a table that plans pays for it.
    from dateparser.data import language_order
    from dateparser.date import DateDataParser

    settings |= {"RELATIVE_BASE": base, "PREFER_DATES_FROM": "future", "RETURN_TIME_AS_PERIOD": True}
    languages = dict.fromkeys(each.partition("-")[0] for each in (*calendar.languages, ENGLISH))
    for language in (each for each in languages if each in language_order):
        found = DateDataParser([language], settings=settings).get_date_data(text)
        if found.date_obj and not found.date_obj.tzinfo:
            return found.date_obj, found.period
    return None, ""


def _unreadable(typed: str) -> Refusal:
    example = tr("Give a day and an hour, such as fri 19:00 or 14 March 7pm; or such as in 3 hours.")
    return Refusal(sentences(tr("I can't read {typed}.", typed=quoted(typed)), example))


def _either(typed: str, one: object, other: object) -> Refusal:
    return Refusal(
        tr(
            "{typed} could be {one} or {other}. Write the one that you mean.",
            typed=quoted(typed),
            one=str(one),
            other=str(other),
        )
    )


def _read(typed: str, calendar: Calendar) -> int:
    if _ZONE.search(typed):
        raise Refusal(
            tr(
                "Leave the zone out of {typed}. I go by the table's clock, and each reader sees their own.",
                typed=quoted(typed),
            )
        )
    if stamp := _TIMESTAMP.fullmatch(typed):
        moment = int(stamp[1])
    elif clock := _clock_in(typed):
        moment = _on_the_clock(typed, clock, calendar)
    elif length := _is_a_length(typed):
        moment = _after(length, typed, calendar)
    else:
        raise _unreadable(typed)
    if moment <= calendar.now:
        raise Refusal(tr("{typed} is in the past.", typed=quoted(typed)))
    if moment > calendar.now + limits.DAYS_AHEAD * 86_400:
        raise Refusal(
            tr("{typed} is more than {most} days off.", typed=quoted(typed), most=limits.DAYS_AHEAD)
        )
    return moment


def _after(length: str, typed: str, calendar: Calendar) -> int:
    base = datetime.fromtimestamp(calendar.now, UTC).replace(tzinfo=None)
    found, known_to = _parse(length, base, calendar)
    if not found or known_to != "time":
        raise _unreadable(typed)
    return int(found.replace(tzinfo=UTC).timestamp())


def _hour(typed: str, clock: re.Match[str], calendar: Calendar) -> time:
    hour = int(clock["hour"])
    minute = int(next(filter(None, clock.group("minute", "plain", "dotted", "after_h")), 0))
    if hour > (12 if clock["half"] else 23) or minute > 59:
        raise _unreadable(typed)
    if clock["half"]:
        return time(hour % 12 + 12 * (clock["half"].lower() == "p"), minute)
    if not 0 < hour < 12 or clock["hour"].startswith("0"):
        return time(hour, minute)
    late = (_AFTERNOON, _NIGHT) if hour > _LAST_OF_THE_NIGHT else (_AFTERNOON,)
    if any(_is_one_of(word, *late) for word in typed.replace(",", " ").split()):
        return time(hour + 12, minute)
    if calendar.languages[0] == ENGLISH and (clock["plain"] or clock["dotted"]):
        raise _either(typed, f"{hour}:{minute:02}am", f"{hour}:{minute:02}pm")
    if hour < _EARLIEST_BY_DEFAULT:
        raise _either(typed, f"{hour:02}:{minute:02}", f"{hour + 12}:{minute:02}")
    return time(hour, minute)


def _on_the_clock(typed: str, clock: re.Match[str], calendar: Calendar) -> int:
    if not calendar.zone:
        raise Refusal(NO_ZONE)
    zone, hour = ZoneInfo(calendar.zone), _hour(typed, clock, calendar)
    now = datetime.fromtimestamp(calendar.now, zone).replace(tzinfo=None)
    local = datetime.combine(_day(typed, _words_of_day(clock), now, hour, calendar), hour, zone)
    first, second = local.timestamp(), local.replace(fold=1).timestamp()
    if first > second:
        raise Refusal(tr("There is no {typed}: the clocks go forward over it.", typed=quoted(typed)))
    if first < second:
        both = (f"{datetime.fromtimestamp(each, zone):%H:%M %Z}" for each in (first, second))
        raise Refusal(
            tr(
                "{typed} comes twice as the clocks go back, at {one} and {other}. Pick another time.",
                typed=quoted(typed),
                one=next(both),
                other=next(both),
            )
        )
    return int(first)


def _day(typed: str, words: list[str], now: datetime, hour: time, calendar: Calendar) -> date:
    said = [word for word in words if fold(word) not in ways_to_type(_NEXT)]
    if not said:
        return now.date() + timedelta(days=hour <= now.time())
    weekday = _weekday(said[0], now, calendar)
    if weekday is not None and not said[1:]:
        coming = now.date() + timedelta(days=(weekday - now.weekday()) % 7)
        coming += timedelta(weeks=datetime.combine(coming, hour) <= now)
        if said != words and weekday != now.weekday():
            raise _either(typed, coming, coming + timedelta(weeks=1))
        return now.date() + timedelta(weeks=1) if said != words else coming
    day = _date(typed, " ".join(said if weekday is None else said[1:]), now, calendar, weekday)
    if weekday not in (None, day.weekday()):
        raise Refusal(
            tr("In {typed}, the day of the week does not go with {date}.", typed=quoted(typed), date=str(day))
        )
    return day


def _weekday(word: str, now: datetime, calendar: Calendar) -> int | None:
    """A weekday's name means the same weekday whichever day it is read on, as “tomorrow” does not."""
    if any(map(str.isdecimal, word)):
        return None
    readings = [_parse(word, now + timedelta(days=shift), calendar) for shift in (0, 1)]
    days = {found.weekday() if found and known_to == "day" else None for found, known_to in readings}
    return days.pop() if len(days) == 1 else None


def _date(typed: str, text: str, now: datetime, calendar: Calendar, weekday: int | None) -> date:
    if alone := _DAY_ALONE.fullmatch(text):
        coming = (now.date() + timedelta(days=ahead) for ahead in range(62))
        if not (day := next((each for each in coming if each.day == int(alone[1])), None)):
            raise _unreadable(typed)
        return day
    may_begin_with_month = calendar.languages[0] == ENGLISH and _IN_FIGURES.search(text)
    orders = ["YMD"] if _ISO.fullmatch(text) else ["DMY", "MDY"] if may_begin_with_month else ["DMY"]
    readings = (
        _parse(_is_a_length(text) or text, now, calendar, DATE_ORDER=each, REQUIRE_PARTS=["day", "month"])
        for each in orders
    )
    days = sorted({found.date() for found, known_to in readings if found and known_to in ("day", "week")})
    has_year = re.search("[0-9]{4}", text)
    if not has_year:  # dateparser takes today's date for next year's
        days = sorted(now.date() if (each.month, each.day) == (now.month, now.day) else each for each in days)
    days = [each for each in days if each.weekday() == weekday] or days
    if not days:
        raise _unreadable(typed)
    if days[1:]:
        raise _either(typed, *days)
    if days[0] - now.date() > _FURTHEST_UNSAID and not has_year:
        raise Refusal(
            tr("{typed} is in the past. If you mean the next one, give its year.", typed=quoted(typed))
        )
    return days[0]
