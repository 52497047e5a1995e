"""The evening that docs/campaigns.md tells of."""


async def test_a_club_night(play):
    morgan, ada, ben, cy = play.gm, play.ada, play.ben, play.newcomer("Cy")
    await ada.rolls_up("Mira")
    await ben.rolls_up("Tobin")
    await cy.rolls_up("Wren")

    # Morgan, who runs Main, sets a second table up for Ben, and steps back to play at it.
    category = play.guild.create_category("Thursday")
    hall = await play.channel("salt-road", category=category)
    made = await morgan.at(hall).types(
        "campaign new", name="Thursday", game="immortal-legacy", place=category
    )
    assert "Immortal Legacy" in made
    await morgan.at(hall).types("campaign gm", player=ben)
    await morgan.at(hall).types("campaign gm", player=morgan, remove=True)
    ben_there, morgan_there, cy_there = ben.at(hall), morgan.at(hall), cy.at(hall)
    await morgan_there.builds("Oriel", race="Human")
    await cy_there.is_refused(
        "Wren is in Main. To leave that table for this one, use /sheet move", "sheet show"
    )
    await cy_there.presses(made, "Bring mine")

    # Both tables begin.
    first = await morgan.types("session start", title="Into the mine")
    second = await ben_there.types("session start", title="The salt road")
    assert "Here: Tobin" in await ben.presses(first, "I'm here")
    assert "Here: Wren" in await cy_there.presses(second, "I'm here")
    await morgan.types("npc add", name="Wolf", hp=9)
    await ben_there.types("npc add", name="Wraith", hp=7777)
    await ben.is_refused("no character called", "sheet show", character="Wolf")
    await morgan_there.is_refused("no character called", "sheet show", character="Wraith")
    await morgan_there.is_refused("not a GM of Thursday", "npc list")
    await ben.is_refused("not a GM of Main", "expoints award", amount=1)

    # A fight at the first, and at the second a scene in a thread.
    tracker = await morgan.types("initiative start")
    play.dice.will_show(18, 3)
    await ada.presses(tracker, "Join")
    await morgan.types("initiative join", character="Wolf")
    tracker = await morgan.types("initiative next")
    await ada.types("hp damage", amount="10", character="Wolf")
    ferry = await play.thread(hall, "The ferry")
    play.dice.will_show(2)
    check = await morgan.at(ferry).types("check", what="Stealth", difficulty=15)
    assert "Oriel" in check

    await play.stage.restart()

    play.dice.will_show(3)
    assert "Oriel spends Fate to re-roll" in await morgan.at(ferry).presses(check, "Re-roll")
    assert "Round 2" in await ada.presses(tracker, "Next")
    await morgan.types("initiative end")

    # Oriel dies, and is succeeded.
    await ben_there.types("expoints award", amount=12, player=morgan)
    assert "Oriel dies" in await ben.at(ferry).types("hp damage", amount="40", player=morgan)
    await morgan_there.builds("Sable", race="Firna")
    assert "Expoints earned 0 → 12" in await morgan_there.types("sheet retire", successor="Sable")
    await morgan.types("item split", name="Gold", quantity=45)
    await ada.types("session note", text="The foreman lied about the lower shaft")
    await cy.at(ferry).types("session note", text="The ferryman owes us a favour")

    # Two recaps.
    await play.env.advance_time(3 * 3600 + 20 * 60)
    mine = await morgan.types("session end", expoints=6)
    assert mine.text.splitlines()[2:] == [
        "Came: Mira, Tobin",
        "Fights: one, of 2 rounds",
        "Foes down: Wolf",
        "Mira gained Gold ×22",
        "Tobin gained Gold ×22",
        "Expoints awarded: Mira 6, Tobin 6",
        f"• The foreman lied about the lower shaft — <@{ada.id}>",
    ]
    assert "Session 1: Into the mine" in mine
    assert "3 h 20 min" in mine
    road = await ben_there.types("session end")
    assert road.text.splitlines()[2:] == [
        "Came: Oriel, Sable, Wren",
        "Fell: Oriel (💀 dead)",
        "Fate spent: Oriel 1",
        "Expoints awarded: Oriel 12",
        f"• The ferryman owes us a favour — <@{cy.id}>",
    ]
    (picker,) = road.others
    assert "They go to Sable and Wren" in picker
    await ben_there.picks(picker, "How many each?", "4 ")
    earned = {name: play.sheet(name).expoints.earned for name in ("Mira", "Tobin", "Oriel", "Sable", "Wren")}
    assert earned == {"Mira": 6, "Tobin": 6, "Oriel": 12, "Sable": 16, "Wren": 4}
