from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.refusal import Refusal
from bot.rules.nights.times import Calendar, read_times
from bot.rules.nights.zones import read_zone

ZONE = ZoneInfo("Europe/Berlin")
NOW = int(datetime(2026, 3, 4, 15, 0, tzinfo=ZONE).timestamp())  # a Wednesday


def read(typed, language="en"):
    found = read_times(typed, Calendar(NOW, ZONE.key, [language]))
    return ", ".join(f"{datetime.fromtimestamp(each, ZONE):%m-%d %H:%M}" for each in found)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fri 19:00, sat 2pm, 14 March 18:30", "03-06 19:00, 03-07 14:00, 03-14 18:30"),
        ("Friday at 7 PM or Saturday at 7:30 p.m.", "03-06 19:00, 03-07 19:30"),
        ("Saturday, March 14th, 7pm", "03-14 19:00"),
        ("7pm friday", "03-06 19:00"),
        ("wed 19:00", "03-04 19:00"),
        ("wed 2pm", "03-11 14:00"),
        ("next wed 19:00", "03-11 19:00"),
        ("this sunday noon", "03-08 12:00"),
        ("today 20:00; tomorrow 09:00", "03-04 20:00, 03-05 09:00"),
        ("tonight 8pm", "03-04 20:00"),
        ("19:00", "03-04 19:00"),
        ("4 March 19:00", "03-04 19:00"),
        ("14/3 19:00", "03-14 19:00"),
        ("3/14 19:00", "03-14 19:00"),
        ("3/27 19:00", "03-27 19:00"),
        ("fri 3/4 19:00", "04-03 19:00"),
        ("2026-04-03 19:00", "04-03 19:00"),
        ("ｆｒｉ\u00a0１９:００", "03-06 19:00"),
        ("sat 2pm or 6pm", "03-07 14:00, 03-07 18:00"),
        ("14 March 14:00, 18:00", "03-14 14:00, 03-14 18:00"),
        ("fri, sat or sun 7pm", "03-06 19:00, 03-07 19:00, 03-08 19:00"),
        ("thurs @ 7pm and Friday night 8pm", "03-05 19:00, 03-06 20:00"),
        ("7pm, Friday", "03-06 19:00"),
        ("fri 7-10pm, sat 19:00-23:00", "03-06 19:00, 03-07 19:00"),
        (f"<t:{NOW + 3600}:F>", "03-04 16:00"),
        ("in a week at 7pm", "03-11 19:00"),
        ("in 3h", "03-04 18:00"),
        ("in 1 hour and 30 minutes", "03-04 16:30"),
        ("in 3 hours", "03-04 18:00"),
        ("in 90 minutes", "03-04 16:30"),
        ("in 2 days at 7pm", "03-06 19:00"),
        ("the 9th at 7pm", "03-09 19:00"),
        ("Friday at 8 in the evening", "03-06 20:00"),
        ("Friday night 7:30", "03-06 19:30"),
    ],
)
def test_times_as_people_type_them(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sex 19:00, sáb 14h, 14 de março 18:30", "03-06 19:00, 03-07 14:00, 03-14 18:30"),
        ("sexta-feira às 19h30 ou amanhã ao meio-dia", "03-05 12:00, 03-06 19:30"),
        ("em uma semana às 19h", "03-11 19:00"),
        ("sexta 19hs e sábado às 14 horas", "03-06 19:00, 03-07 14:00"),
        ("em 12 horas", "03-05 03:00"),
        ("daqui a 3 horas", "03-04 18:00"),
        ("fri 7pm", "03-06 19:00"),
    ],
)
def test_times_in_portuguese(typed, meant):
    assert read(typed, "pt-BR") == meant


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("pt-BR", "07/04 às 19:30", "04-07 19:30"),
        ("pt-BR", "dia 24 às 20h", "03-24 20:00"),
        ("pt-BR", "amanhã 8 da noite", "03-05 20:00"),
        ("pt-BR", "hoje à noite 20h", "03-04 20:00"),
        ("pt-BR", "daqui a 2 dias às 19h", "03-06 19:00"),
        ("es", "el viernes a las 19:00", "03-06 19:00"),
        ("es", "el sábado a las 4 de la tarde o el domingo 10:30", "03-07 16:00, 03-08 10:30"),
        ("es", "14 de marzo a las 9 de la noche", "03-14 21:00"),
        ("fr", "vendredi à 20h", "03-06 20:00"),
        ("fr", "samedi 20 h 30 ou dimanche à 8h du soir", "03-07 20:30, 03-08 20:00"),
        ("fr", "20h 14 mars", "03-14 20:00"),
        ("fr", "20h30 samedi", "03-07 20:30"),
        ("fr", "samedi 8h30 du soir", "03-07 20:30"),
        ("pt-BR", "19h30 sexta", "03-06 19:30"),
        ("pt-BR", "sexta 19h30 da noite", "03-06 19:30"),
        ("pt-BR", "19h 14/3", "03-14 19:00"),
        ("fr", "dans une semaine à 20h", "03-11 20:00"),
        ("de", "Freitag 19.30 Uhr", "03-06 19:30"),
        ("de", "19:00 am Freitag", "03-06 19:00"),
        ("de", "Freitag um 8 Uhr abends", "03-06 20:00"),
        ("de", "am 3.4. um 19 Uhr", "04-03 19:00"),
    ],
)
def test_times_in_each_language(language, typed, meant):
    assert read(typed, language) == meant


@pytest.mark.parametrize(
    ("language", "typed", "both"),
    [("es", "viernes 7:00", "07:00 or 19:00"), ("pt-BR", "sexta que vem 21h", "2026-03-06 or 2026-03-13")],
)
def test_a_time_with_two_meanings_in_any_language(language, typed, both):
    with pytest.raises(Refusal, match=both):
        read(typed, language)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5/6 19:00", "2026-05-06 or 2026-06-05"),
        ("fri 7:30", "7:30am or 7:30pm"),
        ("next fri 19:00", "2026-03-06 or 2026-03-13"),
        ("29 March 2:30am", "clocks go forward"),
        ("25 October 2:30am", "02:30 CEST and 02:30 CET"),
        ("today 09:00", "in the past"),
        ("1 March 19:00", "in the past"),
        ("mon 14 March 19:00", "does not go with 2026-03-14"),
        ("fri 7pm EST", "Leave the zone out"),
        ("14 March 2030 19:00", "400 days"),
        ("friday", "a day and an hour"),
        ("fri 25:00", "a day and an hour"),
        ("31 April 19:00", "a day and an hour"),
        (", ".join(["fri 19:00"] * 11), "10 times at most"),
    ],
)
def test_a_doubtful_time_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("brasilia", "America/Sao_Paulo"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_by_its_city(typed, zone):
    assert read_zone(typed) == zone
