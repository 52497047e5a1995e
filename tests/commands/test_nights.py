"""Finding a date. The simulator's clock starts on Thursday 1 January 2026."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import vobject

BERLIN = ZoneInfo("Europe/Berlin")


def at(month, day, hour):
    return int(datetime(2026, month, day, hour, tzinfo=BERLIN).timestamp())


def events(play):
    found = play.env.backend.guilds[play.guild.id].scheduled_events.values()
    return [(each.name, int(datetime.fromisoformat(each.scheduled_start_time).timestamp())) for each in found]


def card(play):
    return next(each for each in reversed(play.messages()) if "GM: call off" in each.buttons)


async def until(play, moment):
    return await play.wait((moment - play.env.now().timestamp()) / 3600)


@pytest.fixture
async def berlin(party):
    await party.gm.types("rules set", timezone="berlin")
    return party


async def test_from_an_offer_of_times_to_the_start(berlin):
    play, gm, ada, ben = berlin, berlin.gm, berlin.ada, berlin.ben
    offer = await gm.types("session plan", when="sat 2pm, fri 19:00, 14 January 18:00", title="The mine")
    assert [*map(int, re.findall(r"<t:(\d+):F>", offer.raw))] == [at(1, 2, 19), at(1, 3, 14), at(1, 14, 18)]
    assert offer.pinged == []
    await ada.picks(offer, "When can you come", "2.", "3.")
    assert f"No answer yet:** <@{ben.id}>" in offer.raw
    await ben.picks(offer, "When can you come", "1.", "3.")
    assert f"Best so far:** <t:{at(1, 14, 18)}:F>, with 2 players" in offer.raw
    assert "No answer" not in offer
    assert "Only a GM" in await ada.picks(offer, "GM: pick", "2.")

    settled = await gm.picks(offer, "GM: pick", "3.")
    assert set(settled.pinged) == {ada.id, ben.id}
    assert "further down" in offer
    await ben.presses(settled, "I can't")
    assert "The mine" in await ben.types("session show")
    await play.stage.restart()
    assert await until(play, at(1, 13, 17)) == []
    assert events(play) == [("The mine", at(1, 14, 18))]
    (day_before,) = await until(play, at(1, 14, 16))
    assert (day_before.pinged, "GM: start" in day_before.buttons) == ([ada.id], False)
    (hour_before,) = await until(play, at(1, 14, 18))
    assert hour_before.pinged == [ada.id]
    assert "The mine" in await gm.presses(hour_before, "GM: start")
    assert await until(play, at(1, 30, 0)) == []
    assert (hour_before.buttons, play.query("SELECT * FROM timers")) == ([], [])


async def test_the_zone_is_asked_for_once_and_a_length_needs_none(party):
    await party.gm.is_refused("/rules set timezone", "session plan", when="fri 19:00")
    await party.gm.is_refused("large city", "rules set", timezone="GMT+99")
    assert "Europe/Berlin" in await party.gm.is_offered("rules set", "timezone", "berl")
    seen = await party.gm.types("session plan", when="in 3 hours")
    assert f"<t:{int(party.env.now().timestamp()) + 3 * 3600}:F>" in seen.raw


async def test_a_time_is_read_in_the_writers_language(berlin):
    berlin.gm.sets_discord_to("pt-BR")
    assert str(at(1, 2, 19)) in (await berlin.gm.types("session plan", when="sexta às 19h")).raw


async def test_a_weekly_night_keeps_its_hour_as_the_clocks_change(berlin):
    play, ada = berlin, berlin.ada
    first = await play.gm.types(
        "session plan", when="27 March 19:00", title="Mine; deep, dark", repeat="weekly"
    )
    await ada.presses(first, "I'm coming")
    (data,) = (await (await ada.presses(first, "Calendar file")).files()).values()
    event = vobject.readOne(data.decode()).vevent
    assert event.summary.value == "Mine; deep, dark"
    starts = [int(each.timestamp()) for each in event.getrruleset()[:2]]
    assert starts == [at(3, 27, 19), at(4, 3, 19)] == [starts[0], starts[0] + 167 * 3600]

    play.env.backend.advance_clock(at(3, 25, 0) - play.env.now().timestamp())  # quicker than hour by hour
    await play.stage.restart()
    assert len(await until(play, at(4, 3, 17))) == 3
    (reminder,) = await until(play, at(4, 3, 18) + 60)
    assert (reminder.pinged, f"<t:{at(4, 3, 19)}:F>" in reminder.raw) == ([ada.id], True)
    assert events(play)[-1][1] == at(4, 3, 19)


async def test_moving_skipping_and_calling_off_tell_those_coming(berlin):
    play, gm, ada = berlin, berlin.gm, berlin.ada
    await ada.presses(await gm.types("session plan", when="mon 19:00", repeat="fortnightly"), "I'm coming")
    moved = await gm.fills(await gm.presses(card(play), "GM: move…"), when="tue 20:00")
    assert (moved.pinged, "Moved from" in moved) == ([ada.id], True)
    await play.wait(0.01)
    assert events(play) == [("Game night", at(1, 6, 20))]
    (data,) = (await (await ada.presses(moved, "Calendar file")).files()).values()
    assert [each.dtstart.value.day for each in vobject.readOne(data.decode()).vevent_list] == [5, 6]

    skipped = await gm.presses(moved, "GM: skip this one")
    assert (skipped.pinged, f"**<t:{at(1, 19, 19)}:F>**" in skipped.raw) == ([ada.id], True)
    assert "over, or was called off" in await gm.presses_late(moved, "GM: skip this one")
    assert "is back on" in await gm.types("undo")
    off = await gm.presses(card(play), "GM: call off")
    assert (off.pinged, "so are those after it" in off) == ([ada.id], True)
    assert await play.wait(24 * 20) == []
    assert events(play) == []


async def test_a_no_is_to_one_night_at_one_time(berlin):
    play, gm, ada = berlin, berlin.gm, berlin.ada
    first = await gm.types("session plan", when="thu 19:00", repeat="weekly")
    await ada.presses(first, "I'm coming")
    await ada.presses(first, "I can't")
    assert [each.pinged for each in await until(play, at(1, 8, 0))] == [[], [ada.id]]
    await ada.presses(card(play), "I can't")
    moved = await gm.fills(await gm.presses(card(play), "GM: move…"), when="sat 19:00")
    assert (moved.pinged, "Can't" in moved) == ([ada.id], False)


async def test_archiving_a_campaign_calls_off_its_night(club):
    gm = club.ben.at(club.thursday)
    night = await gm.types("session plan", when="in 3 hours")
    await club.wait(0.01)
    assert len(events(club)) == 1
    await gm.presses(await gm.types("campaign archive"), "Archive")
    await club.wait(0.001)
    assert (events(club), night.buttons, club.query("SELECT * FROM timers")) == ([], [], [])


async def test_undo_takes_a_night_and_its_timers_and_brings_one_back(berlin):
    play, gm = berlin, berlin.gm
    await gm.types("session plan", when="sat 19:00")
    await gm.types("undo")
    assert await play.wait(80) == []
    await play.ada.presses(await gm.types("session plan", when="fri 19:00"), "I'm coming")
    await gm.presses(card(play), "GM: call off")
    assert (await gm.types("undo")).pinged == [play.ada.id]
    assert [each.pinged for each in await play.wait(24 * 7)] == [[play.ada.id]] * 2


async def test_a_night_that_is_back_on_can_be_started_if_it_is_near(berlin):
    play, gm = berlin, berlin.gm
    await gm.types("session plan", when="fri 19:00")
    await until(play, at(1, 2, 19) - 1_800)
    await gm.presses(card(play), "GM: call off")
    assert "GM: start" in (await gm.types("undo")).buttons
