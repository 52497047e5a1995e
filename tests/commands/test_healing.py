"""Healing says what was regained."""

import pytest


@pytest.fixture
async def party(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    await play.gm.types("npc add", name="Ogre", hp=777)
    return play


@pytest.mark.parametrize(
    ("wound", "said"),
    [
        (0, "Mira is at full HP already, and regains nothing"),
        (3, "Mira regains 3 HP of the 4 healed"),
        (9, "Mira regains 4 HP\n"),
    ],
)
async def test_on_one(party, wound, said):
    await party.ada.types("hp damage", amount=str(wound))
    assert said in await party.ada.types("hp heal", amount="4")


async def test_on_several(party):
    await party.gm.types("hp damage", amount="3", character="Mira, Ogre")
    seen = await party.gm.types("hp heal", amount="4", character="party, Ogre")
    assert seen.text.splitlines() == [
        "Each is healed for up to 4",
        "Mira regains 3 HP · HP 27 → 30/30",
        "Tobin is at full HP already, and regains nothing",
        "Ogre · up",
    ]
    assert "Ogre regains 3 HP · HP 774 → 777/777" in seen.others[0]


async def test_the_table_cannot_tell_what_a_foe_regained(party):
    unhurt = await party.gm.types("hp heal", amount="4", character="Ogre")
    await party.gm.types("hp damage", amount="9", character="Ogre")
    hurt = await party.gm.types("hp heal", amount="4", character="Ogre")
    assert unhurt.text == hurt.text == "Ogre is healed for up to 4\nStill up."
    assert ("regains nothing" in unhurt.others[0], "regains 4 HP" in hurt.others[0]) == (True, True)


async def test_after_a_reroll(party):
    await party.gm.types("hp damage", amount="3", character="Mira")
    party.dice.will_show(1, 8)
    await party.ada.types("hp heal", amount="1d8", character="party")
    seen = await party.ada.types("fate spend reroll")
    assert "Mira regains 3 HP of the 8 healed · HP 28 → 30/30" in seen
    assert "Tobin is at full HP already, and regains nothing" in seen


async def test_a_reroll_does_not_tell_what_a_foe_regained(party):
    healed = await party.gm.types("hp heal", amount="1d8", character="Ogre")
    seen = await party.gm.picks(await party.gm.presses(healed, "Re-roll"), "Choose a foe", "Ogre")
    assert ("Ogre · up" in seen, "regains" in seen) == (True, False)
