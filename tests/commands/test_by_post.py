"""A table that plays at a post a day, on a clock that the tests move."""

import re

import pytest

from tests.sheets import D20, hero_of

HOUR = 3_600


def now(play):
    return int(play.env.now().timestamp())


def tracker(play):
    return next(each for each in reversed(play.messages()) if "Next" in each.buttons and not each.private)


def deadline(seen):
    return int(re.search(r"due <t:(\d+):f>", seen.raw)[1])


async def slow_fight(play, **rules):
    """Mira is up, and then come Tobin, Wren and a Troll."""
    play.cy = play.newcomer("Cy")
    play.plant(play.cy.id, hero_of(D20, "Wren", earned=1000))
    await play.gm.types("rules set", pace="slow", **rules)
    await play.gm.types("fate award", amount=1, character="party")
    await play.gm.types("npc add", name="Troll", hp=80)
    await play.gm.types("action add", name="Claw", hit="+5", damage="1d6", character="Troll")
    play.dice.will_show(20, 15, 10, 5)
    return await play.gm.presses(
        await play.gm.types("initiative start", character="Mira, Tobin, Wren, Troll"), "Next"
    )


@pytest.fixture
async def slow(d20):
    await slow_fight(d20)
    return d20


async def test_a_week_of_a_fight_by_post(d20):
    """Ada posts from Berlin at 08:00 UTC, Ben from Chicago at 02:00, and Cy from Sydney at 22:00."""
    play, gm, ada, ben, pings = d20, d20.gm, d20.ada, d20.ben, []

    def heard(seen, what):
        pings.extend((user_id, what) for user_id in seen.pinged)
        return seen

    async def until(day, hour):
        """Time passes, and the bot is restarted each noon."""
        posted, goal = [], midnight + (24 * day + hour) * HOUR
        for noon in range(midnight + 12 * HOUR, goal, 24 * HOUR):
            if noon > now(play):
                posted += await play.wait((noon - now(play)) / HOUR)
                await play.stage.restart()
        return posted + await play.wait((goal - now(play)) / HOUR)

    midnight = now(play) - now(play) % (24 * HOUR) + 24 * HOUR
    await until(0, 7)
    first = heard(await slow_fight(play, late="pass"), "turn 1")
    cy = play.cy
    assert deadline(first) == now(play) + 24 * HOUR

    assert await until(0, 8) == []
    heard(await ada.presses(tracker(play), "Next"), "turn 1")
    (reminder,) = await until(1, 2)
    assert "Half of the time has gone" in heard(reminder, "reminder")
    heard(await ben.presses(reminder, "Next"), "turn 1")

    reminder, passed = await until(2, 3)  # Cy says nothing
    heard(reminder, "reminder")
    assert "Time is up for Wren, and the turn has passed" in heard(passed, "turn 1")
    play.dice.will_show(18, 6)
    heard(await gm.types("attack", target="Mira", character="Troll"), "attack")
    heard(await gm.presses(tracker(play), "Next"), "turn 2")
    assert play.sheet("Mira").hp.current == 30

    assert await until(2, 13) == []  # after a restart
    missed = await ada.presses(tracker(play), "Since my last turn")
    assert missed.private
    assert re.search("Troll.*Mira.*can still change this", missed.text, re.DOTALL)
    play.dice.will_show(1)
    picker = await ada.picks(missed, "", "")
    changed = await ada.picks(picker, "", "")
    assert play.sheet("Mira").hp.current == 36
    assert ("miss" in changed.text.lower(), changed.private) == (True, False)
    assert "36/36" in tracker(play)
    heard(await ada.presses(tracker(play), "Next"), "turn 2")

    assert await until(2, 22) == []
    assert "skipped" in await cy.presses(await cy.presses(tracker(play), "Away…"), "Skip them")
    assert re.search("Wren.*away", tracker(play).text)
    (reminder,) = await until(3, 2)
    heard(reminder, "reminder 2")
    assert "Troll" in heard(await ben.presses(reminder, "Next"), "turn 2").text.partition("\n")[0]

    reminder, late = await until(4, 3)  # the foes' turn is never passed
    heard(reminder, "reminder")
    assert "A GM can press Next" in heard(late, "late")
    assert await until(6, 22) == []
    await cy.presses(await cy.presses(tracker(play), "Away…"), "I'm back")
    for person in (gm, cy, ada):  # Wren has yet to act in this round
        heard(await person.presses(tracker(play), "Next"), "turn 3")
    await gm.types("initiative end")
    assert play.query("SELECT * FROM timers") == []
    assert await until(9, 0) == []

    assert {
        person: [what for user_id, what in pings if user_id == person.id] for person in (ada, ben, cy, gm)
    } == {
        ada: ["turn 1", "attack", "turn 2", "turn 3"],
        ben: ["turn 1", "reminder", "turn 2", "reminder 2", "turn 3"],
        cy: ["turn 1", "reminder", "turn 3"],
        gm: ["turn 1", "turn 2", "reminder", "late"],
    }


async def test_a_live_table_gets_no_new_pings_and_hears_nothing_unasked(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await gm.types("action add", name="Claw", hit="+5", damage="1d6", character="Troll")
    assert (await gm.types("attack", target="Mira", character="Troll")).pinged == []
    assert (await gm.types("ask", what="Strength")).pinged == []
    await gm.presses(tracker(play), "Next")
    assert (await play.ben.presses(tracker(play), "Next")).pinged == []
    assert "Away…" not in tracker(play).buttons
    assert await play.wait(72) == []


async def test_a_call_pings_those_asked_who_are_here(slow):
    await slow.cy.presses(await slow.cy.presses(tracker(slow), "Away…"), "Skip them")
    assert (await slow.gm.types("ask", what="Strength", character="Mira, Wren")).pinged == [slow.ada.id]


async def test_a_question_waits_for_days_and_pings_once(slow):
    await slow.ada.types("action add", name="Jab", hit="+5", damage="1")
    await slow.gm.types("initiative end")
    question = await slow.ada.types("use", action="Jab", target="Tobin")
    assert question.pinged == [slow.ben.id]
    await slow.wait(72)
    slow.dice.will_show(18)
    assert (await slow.ben.presses(question, "Accept")).pinged == []
    assert slow.sheet("Tobin").hp.current == 35


async def test_fate_closes_once_its_player_has_had_a_turn(slow):
    slow.dice.will_show(18, 6)
    blow = await slow.gm.types("attack", target="Tobin", character="Troll")
    await slow.wait(1)
    await slow.ada.presses(tracker(slow), "Next")
    await slow.wait(1)
    assert "can still change" in await slow.ben.presses(tracker(slow), "Since my last turn")
    await slow.ben.presses(tracker(slow), "Next")
    assert "You have acted since, or had a turn" in await slow.ben.presses(blow, blow.buttons[0])
    assert not (await slow.cy.presses(blow, blow.buttons[0])).refused


async def test_by_default_the_gm_is_told_once_and_the_turn_stays(slow):
    reminder, late = await slow.wait(24 * 5)
    assert (reminder.pinged, late.pinged) == ([slow.ada.id], [slow.gm.id])
    assert "Time is up for Mira" in late
    assert "Mira" in (await slow.gm.types("initiative show")).text.partition("\n")[0]


async def test_the_gm_is_pinged_for_one_whom_they_play(slow):
    await slow.ben.presses(await slow.ben.presses(tracker(slow), "Away…"), "The GM plays them")
    assert (await slow.ada.presses(tracker(slow), "Next")).pinged == [slow.gm.id]


async def test_going_away_in_ones_own_turn_passes_it(slow):
    gone = await slow.ada.presses(await slow.ada.presses(tracker(slow), "Away…"), "Skip them")
    assert gone.pinged == [slow.ben.id]
    assert "Tobin" in tracker(slow).text.partition("\n")[0]


async def test_the_last_of_a_side_to_go_away_ends_its_turn(d20):
    await d20.gm.types("rules set", pace="slow")
    await d20.gm.types("npc add", name="Troll")
    d20.dice.will_show(20, 1)
    await d20.gm.types("initiative start", character="party, Troll", order="sides")
    turn = await d20.gm.types("initiative next")
    await d20.ada.presses(turn, "Done")
    assert (await d20.ben.presses(await d20.ben.presses(turn, "Away…"), "Skip them")).pinged == [d20.gm.id]


async def test_being_away_ends_with_the_fight_and_is_for_its_players(slow):
    assert "Only a player" in await slow.newcomer("Dee").presses(tracker(slow), "Away…")
    await slow.ben.presses(await slow.ben.presses(tracker(slow), "Away…"), "Skip them")
    await slow.gm.types("initiative end")
    assert (await slow.gm.types("ask", what="Strength", character="Tobin")).pinged == [slow.ben.id]


async def test_the_gm_rolls_for_a_dying_hero_who_is_away(slow):
    await slow.ben.presses(await slow.ben.presses(tracker(slow), "Away…"), "Skip them")
    await slow.gm.types("hp set", current=0, character="Tobin")
    turn = await slow.ada.presses(tracker(slow), "Next")
    assert (turn.pinged, "Death Save" in turn.buttons) == ([slow.gm.id], True)


async def test_catching_up_reaches_back_over_a_turn_that_timed_out(d20):
    await slow_fight(d20, late="pass")
    await d20.gm.types("attack", target="Mira", character="Troll")
    await d20.wait(25)
    assert "Claw" in await d20.ada.presses(tracker(d20), "Since my last turn")


async def test_back_and_undo_take_a_turns_timers(slow):
    await slow.wait(11)
    await slow.ada.presses(tracker(slow), "Next")
    await slow.gm.types("initiative back")
    (reminder,) = await slow.wait(13)
    assert reminder.pinged == [slow.ada.id]
    await slow.gm.types("initiative end")
    await slow.gm.types("initiative start", character="Mira, Troll")
    assert await slow.wait(48) == []


async def test_a_change_of_pace_reaches_a_fight_under_way(troll_fight):
    play = troll_fight
    await play.gm.types("rules set", pace="slow", turn_hours=2)
    assert deadline(tracker(play)) == now(play) + 2 * HOUR
    await play.gm.types("undo")
    assert "due" not in tracker(play)
    assert await play.wait(3) == []


async def test_a_fight_that_everyone_has_left_falls_silent(d20):
    await d20.gm.types("rules set", pace="slow", late="pass")
    await d20.gm.presses(await d20.gm.types("initiative start", character="party"), "Next")
    assert len(await d20.wait(24 * 20)) == 6


async def test_a_deadline_is_for_a_slow_table(d20):
    await d20.gm.is_refused("Give pace:slow too", "rules set", turn_hours=12)
    await d20.gm.is_refused("336", "rules set", pace="slow", turn_hours=1000)


async def test_a_channel_where_the_bot_cannot_post_is_told_so_once(d20):
    gm = d20.gm.at(await d20.deny("closed", send_messages=True))
    await gm.types("rules set", pace="slow")
    await gm.types("initiative start", character="party")
    (hint,) = (await gm.types("initiative next")).others
    assert hint.private
    assert re.search("no reminders.*grant me Send Messages", hint.text)
    assert (await gm.types("initiative next")).others == []


async def test_a_tracker_and_a_call_follow_after_an_hour_and_a_restart_at_any_pace(troll_fight):
    play = troll_fight
    call = await play.gm.types("ask", what="Strength")
    await play.gm.types("fate award", amount=1, character="Mira")
    play.dice.will_show(3)
    await play.ada.presses(call, "Roll")
    await play.wait(1)
    await play.ada.types("hp damage", amount="5")
    assert "31/36" in play.tracker
    await play.stage.restart()
    await play.ada.types("hp damage", amount="5")
    assert "26/36" in play.tracker
    play.dice.will_show(17)
    await play.ada.types("fate spend reroll")
    assert "17" in call


async def test_catching_up_words_a_move_between_campaigns(slow):
    play, gm = slow, slow.gm
    await play.campaign("Thursday", gm)
    await gm.types("initiative remove", character="Wren")
    await play.cy.types("sheet move", campaign="Thursday")
    await play.cy.types("sheet move", campaign="Main", character="Wren")
    await gm.types("initiative join", character="Wren")
    missed = await play.cy.presses(tracker(play), "Since my last turn")
    assert "Moved · from Thursday to Main" in missed
