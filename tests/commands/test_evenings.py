"""An evening in each of three games, with what it takes counted. docs/fights.md is written from these."""


async def test_a_d20_fight(d20, count_from_now):
    play, gm, ada, ben, effort = d20, d20.gm, d20.ada, d20.ben, count_from_now(d20)
    await ada.types(
        "action add", name="Fireball", save="Reflex Save 15", damage="8d6 fire", saved="half", uses="2/day"
    )
    await ben.types(
        "action add",
        name="Bless",
        effect="attacks +1d4, saves +1d4",
        rounds=10,
        concentration=True,
        uses="1/short",
    )
    await gm.types("npc add", name="Goblin", count=6, hp=20)
    await gm.types("action add", name="Stab", hit="+4", damage="1d6+2 piercing", character="Goblin")
    play.dice.will_show(15, 20, 5)
    tracker = await gm.types("initiative start", character="party, Goblin")
    assert effort.read() == {"commands": 5, "taps": 0, "messages": 3}

    tracker = await gm.presses(tracker, "Next")
    await ben.picks(await ben.picks(tracker, "Tobin does", "Bless"), "On whom", "The whole party")
    tracker = await ben.presses(tracker, "Next")
    play.dice.will_show(*[3] * 8, 15, 16, 2, 3, 4, 5)
    fireball = await ada.picks(await ada.picks(tracker, "Mira does", "Fireball"), "On whom", "All the foes")
    assert "Mira uses Fireball on Goblin ×6" in fireball
    assert [play.sheet(f"Goblin {n}").hp.current for n in range(1, 7)] == [8, 8, 0, 0, 0, 0]
    tracker = await ada.presses(tracker, "Next")
    play.dice.will_show(15, 6, 2, 1, 2)
    stabbed = await gm.picks(tracker, "Goblin attacks", "Tobin")
    assert "Tobin no longer concentrates, and Bless ends" in stabbed
    assert [play.sheet(name).effects for name in ("Mira", "Tobin")] == [{}, {}]
    assert effort.read() == {"commands": 0, "taps": 15, "messages": 6}

    play.dice.will_show(*[3] * 8, 1, 1, 1, 1, 1, 1)
    assert "Goblin ×6" in await ada.types("use", action="Fireball", target="Goblin")
    assert effort.read() == {"commands": 1, "taps": 0, "messages": 1}

    await gm.presses(tracker, "End the fight")
    rest = await gm.types("rest", kind="short", character="party")
    play.dice.will_show(8)
    await ben.presses(rest, "Spend a die")
    assert (play.sheet("Tobin").hp.current, play.sheet("Tobin").used, play.sheet("Mira").used) == (
        36,
        {},
        {"Fireball": 2},
    )
    assert effort.read() == {"commands": 1, "taps": 2, "messages": 3}


async def test_a_percentile_scene(percentile_party, count_from_now):
    play = percentile_party
    gm, ada, ben, effort = play.gm, play.ada, play.ben, count_from_now(play)
    call = await gm.types("ask", what="Composure", damage="1d6 Sanity", saved="1")
    play.dice.will_show(5, 80, 5, 20)
    for player in (ada, ben):
        await player.presses(call, "Roll")
    assert [play.sheet(name).pools["Sanity"].current for name in ("Mira", "Tobin")] == [45, 49]
    assert effort.read() == {"commands": 1, "taps": 2, "messages": 1}

    play.dice.will_show(70, 12)
    assert "a hard success" in await ada.presses(await ada.types("check", what="Notice"), "Push")
    assert effort.read() == {"commands": 1, "taps": 1, "messages": 2}

    added = await gm.types("npc add", name="Cultist", stats="Notice 40")
    await gm.presses(added, "Just show")
    play.dice.will_show(60, 35)
    assert "Cultist wins" in await ben.types("check", what="Hide", against="Cultist", versus="Notice")
    play.dice.will_show(9, 8, 1)
    tracker = await gm.types("initiative start", character="party, Cultist")
    assert effort.read() == {"commands": 3, "taps": 1, "messages": 3}

    tracker = await gm.presses(tracker, "Next")
    for player, name in ((ada, "Mira"), (ben, "Tobin")):
        await player.picks(tracker, f"{name} attacks", "Cultist")
        tracker = await player.presses(tracker, "Next")
    assert "Cultist attacks Mira" in await gm.picks(tracker, "Cultist attacks", "Mira")
    assert effort.read() == {"commands": 0, "taps": 9, "messages": 6}


async def test_a_moves_scene(moves_party, count_from_now):
    play = moves_party
    gm, ada, ben, effort = play.gm, play.ada, play.ben, count_from_now(play)
    play.dice.will_show(2, 3)
    missed = await ada.types("check", what="Size It Up")
    assert "Ask one question. You will not like the answer.\nMira earns 1 Lesson." in missed
    assert effort.read() == {"commands": 1, "taps": 0, "messages": 1}

    await gm.types("npc add", name="Thug", count=2)
    play.dice.will_show(6, 6, 1, 1)
    tracker = await gm.types("initiative start", character="party, Thug", order="sides")
    assert effort.read() == {"commands": 2, "taps": 0, "messages": 1}

    tracker = await gm.presses(tracker, "Next")
    play.dice.will_show(4, 4, 1, 1)
    assert "You land your blow, and take one in return" in await ada.picks(tracker, "Attack", "Thug 1")
    assert "Tobin earns 1 Lesson." in await ben.picks(tracker, "Attack", "Thug 2")
    await ada.presses(tracker, "Done")
    tracker = await ben.presses(tracker, "Done")
    assert "Thug ×2 attack Mira and Tobin" in await gm.picks(tracker, "Attack", "The whole party")
    assert effort.read() == {"commands": 0, "taps": 9, "messages": 5}
    assert [play.sheet(name).expoints.earned for name in ("Mira", "Tobin")] == [1, 1]
