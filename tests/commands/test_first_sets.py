"""Which rolled sets are marked, at a table where the first one stands."""

import pytest

MARK = "not the first set"


@pytest.fixture
async def d20(play):
    await play.gm.types("rules set", game="d20")
    assert MARK not in await play.ada.types("roll-stats", name="Mira")
    return play


async def is_marked(play, name):
    return MARK in await play.ada.types("sheet show", character=name)


@pytest.mark.parametrize(("command", "options"), [("sheet retire", {}), ("hp damage", {"amount": "999"})])
async def test_one_set_is_free_after_a_death_or_a_retirement(play, command, options):
    await play.gm.types("rules set", stat_rerolls="never")
    await play.ada.rolls_up("Mira")
    assert MARK in await play.ada.types("roll-stats")
    await play.ada.types(command, **options)
    assert MARK not in await play.ada.types("roll-stats", name="Sable")
    assert MARK in await play.ada.types("roll-stats", name="Greedy")
    await play.ada.types("sheet retire", character="Mira", successor="Greedy")
    assert [await is_marked(play, name) for name in ("Sable", "Greedy")] == [False, True]


async def test_a_successor_who_was_rolled_beforehand_loses_the_mark(d20):
    assert MARK in await d20.ada.types("roll-stats", name="Sable")
    await d20.ada.types("sheet retire", character="Mira", successor="Sable")
    assert not await is_marked(d20, "Sable")
    assert MARK in await d20.ada.types("roll-stats")
    await d20.gm.types("undo", entry=d20.query("SELECT max(number) FROM entries")[0][0])
    assert await is_marked(d20, "Sable")


async def test_the_best_of_several_tries_keeps_the_mark_as_a_successor(d20):
    await d20.ada.types("roll-stats")
    await d20.ada.types("roll-stats", name="Sable")
    await d20.ada.types("sheet retire", character="Mira", successor="Sable")
    assert await is_marked(d20, "Sable")


async def test_deleting_a_character_frees_no_set(d20):
    await d20.ada.presses(await d20.ada.types("sheet delete", character="Mira"), "Delete")
    assert MARK in await d20.ada.types("roll-stats", name="Again")


async def test_each_game_has_one_first_set(d20):
    await d20.ada.types("roll-stats")
    await d20.gm.types("rules set", game="percentile")
    offer = await d20.ada.types("roll-stats")
    assert MARK not in offer
    assert MARK not in await d20.ada.presses(offer, next(b for b in offer.buttons if b.startswith("Keep")))
    assert MARK in await d20.ada.types("roll-stats")
    await d20.gm.types("rules set", game="d20")
    assert MARK in await d20.ada.types("roll-stats")


async def test_sets_rolled_with_an_earlier_version_still_count(released_table):
    gm, ada = released_table.gm, released_table.ada
    await gm.types("rules set", game="deep-and-dark", stat_rerolls="never")
    assert MARK in await ada.types("roll-stats")
    await gm.types("rules set", game="d20")
    assert MARK not in await ada.types("roll-stats")
