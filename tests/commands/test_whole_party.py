"""Items and checks for several characters at once, who may not all be of one game."""

import pytest

from bot.rules.game.game_file import bundled, read_game
from tests.sheets import LEGACY, finished, having


@pytest.fixture
async def mixed(play):
    """Mira is of the table's game, and Tobin of another."""
    await play.ada.rolls_up("Mira")
    play.plant(play.ben.id, finished(read_game(bundled()["moves"])).but(name="Tobin"))
    return play


def items(play, *names):
    return [dict(play.sheet(name).items) for name in names]


@pytest.mark.parametrize(
    ("whom", "names"),
    [("party", ["Mira", "Tobin"]), ("Wolf", ["Wolf 1", "Wolf 2"]), ("Tobin, Wolf 2", ["Tobin", "Wolf 2"])],
)
async def test_items_for_several_are_one_entry(mixed, whom, names):
    await mixed.gm.types("npc add", name="Wolf", count=2)
    added = await mixed.gm.types("item add", name="Ration", quantity=3, character=whom)
    assert added.private or "Wolf" not in added
    await mixed.gm.types("item remove", name="ration", character=whom)
    assert items(mixed, *names) == [{"Ration": 2}] * 2
    await mixed.gm.types("undo")
    assert items(mixed, *names) == [{"Ration": 3}] * 2


async def test_items_change_for_all_or_for_none(mixed):
    await mixed.ada.types("item add", name="Rope")
    await mixed.gm.is_refused("Tobin has no item", "item remove", name="Rope", character="party")
    await mixed.ada.is_refused("not your character", "item add", name="Rope", character="party")
    assert "party" in await mixed.gm.is_offered("item add", "character", "par")


@pytest.mark.parametrize(("what", "asked", "rest"), [("Bold", "Tobin", "Mira"), ("braw", "Mira", "Tobin")])
async def test_those_who_have_the_check_are_asked_and_the_rest_named(mixed, what, asked, rest):
    call = await mixed.gm.types("ask", what=what)
    assert f"⬜ {asked} · yet to roll\nLeft out, as they have no such check: {rest}." in call
    rolled = await mixed.gm.presses(call, "GM: roll for the rest")
    for seen in (rolled, await mixed.gm.types("check", what=what, character="party")):
        assert (f"no such check: {rest}." in seen, "⬜" in seen, asked in seen) == (True, False, True)


async def test_a_name_means_one_check_for_all(mixed):
    await mixed.gm.is_refused("could be Brawn or Bold", "ask", what="B")
    await mixed.gm.is_refused("Did you mean Bold?", "ask", what="Bolt")


@pytest.mark.parametrize(("command", "whole_party"), [("ask", {}), ("check", {"character": "party"})])
async def test_the_suggestions_are_the_checks_of_those_meant(mixed, command, whole_party):
    assert {"Brawn", "Bold"} <= {*await mixed.gm.is_offered(command, "what", "B", **whole_party)}
    for_tobin = await mixed.gm.is_offered(command, "what", "B", character="Tobin")
    assert ("Bold" in for_tobin, "Brawn" in for_tobin) == (True, False)


async def test_only_casters_are_asked_to_cast(legacy):
    legacy.plant(legacy.ada.id, having(finished(LEGACY), "Rogue Spellcasting", attribute="Intellect"))
    legacy.plant(legacy.ben.id, finished(LEGACY).but(name="Tobin"))
    assert "⬜ Mira · yet to roll\nLeft out, as they have no such check: Tobin." in await legacy.gm.types(
        "ask", what="Casting"
    )
    await legacy.gm.is_refused("no caster", "ask", what="Casting", character="Tobin")
