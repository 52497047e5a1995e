"""Initiative by sides or anew each round, hidden foes, and undoing who is in a fight."""

import re


def order(tracker):
    return re.findall(r"^(?:\d\d| ·) (\w+(?: \d)?)", tracker.text, re.MULTILINE)


async def test_the_party_shares_a_turn_that_ends_when_each_is_done(d20):
    gm, ada, ben = d20.gm, d20.ada, d20.ben
    await gm.types("npc add", name="Rat", count=2)
    await gm.types("npc add", name="Ogre")
    await gm.types("sheet set", field="Dexterity", value="14", character="Tobin")
    d20.dice.will_show(10, 11)
    tracker = await gm.presses(
        await gm.types("initiative start", character="party, Rat, Ogre", order="sides"), "Next"
    )
    assert ("The party's turn" in tracker, "12 Mira" in tracker, sorted(tracker.pinged)) == (
        True,
        True,
        sorted((ada.id, ben.id)),
    )
    assert "Tobin attacks Ogre" in await ben.picks(tracker, "Attack", "Ogre")
    assert "Tobin · HP 36/36 · done" in await ben.presses(tracker, "Done")
    assert "The party's turn" in await ben.types("initiative next")
    foes = await ada.presses(tracker, "Done")
    assert ("The foes' turn" in foes, order(foes)) == (True, ["Mira", "Tobin", "Rat 1", "Rat 2", "Ogre"])
    again = await gm.presses(foes, "Next")
    assert ("Round 2" in again, "done" in again) == (True, False)
    await ada.types("effect add", name="Stunned")
    assert "The foes' turn" in await ben.presses(again, "Done")


async def test_every_round_has_a_new_order_that_fate_and_back_work_on(d20):
    gm = d20.gm
    await gm.types("npc add", name="Rat", count=2)
    d20.dice.will_show(20, 15, 10)
    await gm.types("initiative start", character="party, Rat", order="every-round")
    *_, last = [await gm.types("initiative next") for _ in range(3)]
    assert order(last) == ["Mira", "Tobin", "Rat 1", "Rat 2"]
    d20.dice.will_show(1, 2, 19)
    second = await gm.types("initiative next")
    assert (order(second), "Rat's turn\nRound 2" in second) == (["Rat 1", "Rat 2", "Tobin", "Mira"], True)
    assert order(await gm.types("initiative back")) == ["Mira", "Tobin", "Rat 1", "Rat 2"]
    assert order(await gm.types("initiative next")) == ["Rat 1", "Rat 2", "Tobin", "Mira"]
    assert "Goes 2nd" in await d20.ada.types("fate spend bonus", when="after")
    assert "Mira's turn" in await gm.types("initiative next")


async def test_a_hidden_foe_is_unknown_to_players_until_it_acts(troll_fight):
    play, gm, ada = troll_fight, troll_fight.gm, troll_fight.ada
    await gm.types("npc add", name="Lurker")
    await ada.is_refused("Only a GM can hide", "initiative join", hidden=True)
    play.dice.will_show(17)
    joined = await gm.types("initiative join", character="Lurker", hidden=True)
    assert (joined.private, order(joined)) == (True, ["Mira", "Lurker", "Tobin", "Troll"])
    await ada.is_refused("There is no character called", "attack", target="Lurker")
    await gm.types("hp damage", amount="1", character="foes")
    assert (await gm.types("hp heal", amount="1d1", character="Lurker")).private
    tracker = await ada.presses(play.tracker, "Next")
    told = [tracker, await ada.presses(tracker, "Next"), await ada.is_offered("attack", "target")]
    assert "The GM's turn" in tracker
    assert "Lurker" not in repr(
        [*told, tracker.first_drawn, [m.components for m in play.stage.channel.history()]]
    )
    assert "Lurker attacks Mira" in await gm.picks(tracker, "Attack", "Mira")
    assert ("Lurker's turn" in tracker, play.sheet("Lurker").hp.current) == (
        True,
        play.sheet("Lurker").hp.max,
    )


async def test_joining_a_hidden_foe_again_shows_it(troll_fight):
    await troll_fight.gm.types("npc add", name="Lurker")
    await troll_fight.gm.types("initiative join", character="Lurker", hidden=True)
    assert "Lurker" in order(await troll_fight.gm.types("initiative join", character="Lurker"))


async def test_starting_can_be_undone_until_the_fight_has_gone_on(d20):
    gm = d20.gm
    started = await gm.types("initiative start", character="party")
    before = order(started)
    undone = await gm.types("undo")
    assert "This fight is over." in started
    await gm.is_refused("There is no fight", "initiative show")
    redone = await gm.presses(undone, "Redo")
    assert order(redone.others[0]) == before
    await gm.types("initiative next")
    assert "The fight has gone on since." in await gm.presses(redone, "Undo")


async def test_only_a_gm_undoes_a_joining(d20):
    await d20.gm.types("initiative start", character="Tobin")
    joined = await d20.ada.types("initiative join")
    assert "Only a GM" in await d20.ada.presses(joined, "GM: undo")
    assert order((await d20.gm.presses(joined, "GM: undo")).others[0]) == ["Tobin"]


async def test_undoing_a_leaving_gives_back_the_place_the_turn_and_the_effects(troll_fight):
    gm = troll_fight.gm
    await gm.types("effect add", name="Prone", rounds=2, character="Mira")
    assert "Tobin's turn" in await gm.types("initiative remove", character="Mira")
    (tracker,) = (await gm.types("undo")).others
    assert (
        "Mira's turn" in tracker,
        "20 Mira ◀ · HP 36/36 · Prone (2 more turns)" in tracker.text.replace("*", ""),
    ) == (True, True)


async def test_undoing_the_end_brings_the_fight_back_as_it_was(troll_fight):
    gm = troll_fight.gm
    await gm.types("effect add", name="Prone", rounds=2, character="Troll")
    before = (await gm.types("initiative next")).text
    ended = await gm.types("initiative end")
    other = await gm.types("initiative start")
    assert "another fight now" in await gm.presses(ended, "Undo")
    await gm.presses(other, "Undo")
    (tracker,) = (await gm.presses(ended, "Undo")).others
    assert tracker.text == before
    assert "Troll's turn" in await troll_fight.ben.presses(tracker, "Next")
    assert "Tobin's turn" in await gm.types("initiative back")
