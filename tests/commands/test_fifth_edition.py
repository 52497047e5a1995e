"""An evening of the fifth edition, with what it takes counted. docs/fifth-edition.md is written from it."""

from tests.outside_sheets import beyond_file, foundry_file

GOBLINS = [f"Goblin {number}" for number in range(1, 7)]


async def test_an_evening(fifth, count_from_now):
    play, gm, ada, ben = fifth, fifth.gm, fifth.ada, fifth.ben
    cy, dee, effort = play.newcomer("Cy"), play.newcomer("Dee"), count_from_now(play)
    for player, file in ((ada, beyond_file("Ida")), (ben, foundry_file("Pip"))):
        await player.presses(await player.types("sheet import", file=("hero.json", file)), "Import")
        assert effort.read() == {"commands": 1, "taps": 1, "messages": 1}
    for player, name, calling in ((cy, "Mira", "Wizard"), (dee, "Tobin", "Fighter")):
        editor = await player.types("build new", name=name, level=3, **{"class": calling})
        assert "ready to play" in await player.presses(
            await player.presses(editor, "Choose for me"), "Finish"
        )
        assert effort.read()["taps"] == 2

    for name, count, initiative in (("Goblins", 6, 2), ("Owlbear", 1, 16)):
        added = await gm.types("npc add", name=name, count=count)
        play.dice.will_show(initiative)
        tracker = await gm.presses(added, "Bring into the fight")
    for player, initiative in ((cy, 20), (ada, 13), (ben, 8), (dee, 6)):
        play.dice.will_show(initiative)
        await player.presses(tracker, "Join")
    assert "the fight is deadly. Its foes are worth 1,000 XP" in await gm.presses(tracker, "GM: how hard?")
    assert "Only a GM" in await ada.presses(tracker, "GM: how hard?")
    assert effort.read()["commands"] == 2

    tracker = await gm.presses(tracker, "Next")
    targets = await cy.picks(tracker, "Mira does", "Burning Hands")
    play.dice.will_show(4, 4, 4, *[1] * 6)
    await cy.picks(targets, "On whom", *GOBLINS)
    assert {play.sheet(name).hp.current for name in GOBLINS} == {0}
    tracker = await cy.presses(tracker, "Next")
    play.dice.will_show(15, 6, 15, 4, 4)
    assert "Mira is down" in await gm.picks(tracker, "Owlbear attacks", "Mira")
    tracker = await ada.presses(await gm.presses(tracker, "Next"), "Next")
    targets = await ben.picks(tracker, "Pip does", "Sneak Attack")
    play.dice.will_show(20, 8, 6, 6, 8, 6, 6)
    await ben.picks(targets, "On whom", "Owlbear")
    tracker = await ben.presses(tracker, "Next")
    play.dice.will_show(15, 8)
    await dee.picks(tracker, "Tobin attacks", "Owlbear")
    tracker = await dee.presses(tracker, "Next")
    assert (play.sheet("Owlbear").hp.current, "Mira's turn\nRound 2" in tracker) == (59 - 43 - 11, True)
    assert effort.read() == {"commands": 0, "taps": 24, "messages": 10}

    play.dice.will_show(4)
    assert "dying: 1 failure" in await cy.presses(tracker, "Death Save")
    tracker = await gm.presses(await cy.presses(tracker, "Next"), "Next")
    targets = await ada.picks(tracker, "Ida does", "Cure Wounds")
    play.dice.will_show(5)
    assert "Mira wakes up" in await ada.picks(targets, "On whom", "Mira")
    tracker = await ada.presses(tracker, "Next")
    play.dice.will_show(15, 8)
    await ben.picks(tracker, "Pip attacks", "Owlbear")
    ended = await gm.presses(tracker, "End the fight")
    await gm.presses(ended, "GM: award 250 XP each")
    assert "has been made already" in await gm.presses(ended, "GM: award 250 XP each")
    assert (play.sheet("Mira").expoints.earned, effort.read()["commands"]) == (900 + 250, 0)

    play.dice.will_show(6)
    await cy.presses(await gm.types("rest", kind="short", character="party"), "Spend a die")
    assert play.sheet("Mira").hp.current == 11 + 6 + 2  # Disciple of Life gave 3 of those
    await gm.types("sheet level", character="party")
    for player in (ada, ben, cy, dee):
        assert "nothing left to choose" in await player.presses(
            await player.types("sheet level"), "Choose for me"
        )
    assert [sum(play.sheet(name).classes.values()) for name in ("Ida", "Pip", "Mira", "Tobin")] == [4] * 4
    assert effort.read() == {"commands": 6, "taps": 5, "messages": 3}
