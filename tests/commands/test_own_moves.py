"""A playbook's move, which is one character's alone."""

import pytest

RESULTS = "On a 10+, you are there in time.\nOn a 7-9, you are late."


@pytest.fixture
async def hunter(play):
    await play.gm.types("rules set", game="moves")
    await play.ada.types("build new", name="Mara")
    await play.ada.types("build assign", scores="1 1 2 0 -1")
    await play.ada.types("build finish")
    form = await play.ada.picks(await play.ada.types("sheet show"), "Do something else", "Add a move")
    assert "menu of checks" in await play.ada.fills(form, name="Hunches", hit="Keen", text=RESULTS)
    return play


async def test_it_is_rolled_from_the_sheet_with_its_band_and_its_text(hunter):
    hunter.dice.will_show(3, 3)
    seen = await hunter.ada.picks(await hunter.ada.types("sheet show"), "Roll a check", "Hunches")
    assert all(words in seen for words in ("8", "at a price", "Keen +2", "you are late"))


async def test_it_takes_forward_teaches_on_a_miss_and_can_be_rolled_again(hunter):
    await hunter.ada.types("effect add", name="Forward", modifies="all +1", ends="next-roll")
    hunter.dice.will_show(1, 2, 6, 6)
    missed = await hunter.ada.types("check", what="hun")
    assert ("Forward +1" in missed, hunter.sheet("Mara").expoints.earned) == (True, 1)
    assert "You do it well" in await hunter.ada.presses(missed, "Re-roll")
    assert "Hunches" in await hunter.ada.is_offered("check", "what")


async def test_it_is_no_attack(hunter):
    assert "to hit" not in await hunter.ada.types("action list")
    await hunter.gm.types("npc add", name="Rat")
    hunter.dice.will_show(6, 6, 1, 1)
    await hunter.gm.types("initiative start", character="Mara, Rat")
    tracker = await hunter.gm.types("initiative next")
    assert ("Bare hands" in repr(tracker.menus), "Hunches" in repr(tracker.menus)) == (True, False)


async def test_nobody_else_has_it_and_use_names_the_way(hunter):
    await hunter.ben.builds("Finn")
    await hunter.ben.is_refused("no check called", "check", what="Hunches")
    await hunter.ada.is_refused("is a move", "use", action="Hunches")
