"""A journey with the binder, with what it takes counted. docs/binder.md is written from it."""

from tests.pictures import picture

ROAD = """d20 Encounter
01–08 Rain until dusk.
09–14 A pedlar with [[Wares]]
15–20 1d4+1 bandits, who
demand a toll."""


async def test_a_journey(legacy, count_from_now):
    play, gm, ada, ben = legacy, legacy.gm, legacy.ada, legacy.ben
    await ada.builds("Mira")
    await ben.builds("Tobin")
    await gm.types("npc add", name="Bandit", hp=6)
    await gm.types("item add", name="Gold", quantity=15, character="Bandit")
    await gm.types("bestiary save", character="Bandit")
    await gm.types("npc remove", character="Bandit")
    await gm.types("session start")
    effort = count_from_now(play)

    assert "d20, 3 entries" in await gm.fills(await gm.types("table add", name="Road"), entries=ROAD)
    assert effort.read() == {"commands": 1, "taps": 0, "messages": 0}

    letter = await gm.types(
        "journal add",
        title="The toll-keeper's letter",
        text="Let none reach the ford.",
        picture=("seal.png", picture()),
    )
    clock = await gm.types("clock add", name="The ford floods", size=4)
    assert effort.read() == {"commands": 2, "taps": 0, "messages": 1}

    play.dice.will_show(17, 2)
    encounter = await gm.types("table roll", name="Road")
    assert "3 bandits, who demand a toll." in encounter
    added = await gm.presses(encounter, "GM: add Bandit ×3")
    assert "Bandit 1, Bandit 2 and Bandit 3" in added
    assert effort.read() == {"commands": 1, "taps": 1, "messages": 1}

    await gm.presses(added, "Bring into the fight")
    await gm.types("hp set", current=0, character="Bandit")
    effort.read()
    await gm.presses(clock, "+1")
    assert "1/4" in clock
    shown = await gm.presses(letter, "Reveal")
    assert (shown.private, [*await shown.files()]) == (False, ["page.jpg"])
    assert effort.read() == {"commands": 0, "taps": 2, "messages": 1}

    assert "Gold ×22 each" in await gm.types("item split", name="Gold", from_="Bandit")
    assert effort.read() == {"commands": 1, "taps": 0, "messages": 1}
    carried = [play.sheet(name).items for name in ("Mira", "Tobin", "Bandit 1", "Bandit 2", "Bandit 3")]
    assert carried == [{"Gold": 22}, {"Gold": 22}, {}, {}, {}]
    assert (await ada.types("party show")).text.endswith("Stash\nGold")
    assert "Revealed: The toll-keeper's letter" in await ben.types("session show")
