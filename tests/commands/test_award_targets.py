"""Awards to the party, a list or a pack."""

import pytest


@pytest.fixture
async def pair(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    return play


@pytest.mark.parametrize("command", ["expoints award", "fate award"])
@pytest.mark.parametrize("typed", ["party", "The Party", "Mira, tobin", "Mira and party"])
async def test_each_is_paid_once(pair, command, typed):
    def total(name):
        return pair.sheet(name).fate + pair.sheet(name).expoints.earned

    before = total("Mira")
    await pair.gm.types(command, amount=1, character=typed)
    assert [total("Mira"), total("Tobin")] == [before + 1] * 2


@pytest.mark.parametrize("command", ["expoints award", "fate award"])
async def test_the_party_lists_and_packs_are_suggested(pair, command):
    await pair.gm.types("npc add", name="Wolf", count=2)
    assert {"party", "Wolf", "Mira"} <= set(await pair.gm.is_offered(command, "character"))
    assert "Mira, Tobin" in await pair.gm.is_offered(command, "character", "Mira, to")


async def test_an_award_to_a_pack_stays_behind_the_screen(pair):
    await pair.gm.types("npc add", name="Wolf", count=2)
    seen = await pair.gm.types("expoints award", amount=2, character="Wolves")
    assert seen.private
    assert [pair.sheet(f"Wolf {number}").expoints.earned for number in (1, 2)] == [2, 2]


async def test_a_fight_leaves_nobody_out_of_the_partys_award(pair):
    await pair.gm.types("initiative start", character="Mira")
    assert "Tobin has 2" in await pair.gm.types("expoints award", amount=2, character="party")


async def test_a_character_called_party_is_paid_alone(pair):
    await pair.ada.rolls_up("Party")
    assert "Tobin" not in await pair.gm.types("expoints award", amount=2, character="party")


async def test_a_wrong_name_in_a_list_pays_nobody(pair):
    await pair.gm.is_refused("no character called", "expoints award", amount=1, character="Mira, Nobody")
