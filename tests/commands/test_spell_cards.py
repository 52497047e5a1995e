"""What the table is told of a spell's healing, and of an effect."""

import pytest

from tests.commands.test_attacks import fight, spends  # noqa: F401


@pytest.fixture
async def table(fight):  # noqa: F811
    """Mira knows Chill and Mend."""
    await fight.ada.types(
        "spell add", name="Chill", element="Ice", save="Dodge", effect="Attack -2", rounds=2, ap=1
    )
    await fight.ada.types("spell add", name="Mend", element="Water", heals="1d6", ap=1)
    return fight


@pytest.mark.parametrize("intensity", [0, -1, 4])
async def test_an_intensity_out_of_reach_is_refused(table, intensity):
    await table.ada.is_refused("from 1 to 3", "cast", spell="Mend", intensity=intensity)


@pytest.mark.parametrize(
    ("wound", "told"),
    [(0, "Tobin is at full HP already"), (1, "Tobin regains 1 HP"), (9, "Tobin regains 4 HP")],
)
async def test_healing_says_what_was_regained(table, wound, told):
    await table.gm.types("hp set", current=30 - wound, character="Tobin")
    table.dice.will_show(4)
    assert told in await table.ada.types("cast", spell="Mend", target="Tobin")


async def test_healing_says_so_after_fate_and_tells_nothing_of_a_foes_wounds(table):
    await table.gm.types("hp damage", amount="3", character="Tobin, Wolf 1")
    table.dice.will_show(1)
    cast = await table.ada.types("cast", spell="Mend", target="Tobin, Wolf 1")
    settled = await spends(table.ada, cast, "Re-roll", 6)
    assert ("Tobin regains 3 HP" in settled, "Wolf 1 is healed for 6" in settled) == (True, True)


async def test_a_heros_spell_says_what_it_does_and_the_tracker_counts_it_down(table):
    table.dice.will_show(10, 1, 1)
    cast = await table.ada.types("cast", spell="Chill", target="Wolf 1-2")
    assert "✨ Chill is in effect · Attack -2 · 2 more turns" in cast
    assert table.tracker.text.count("unhurt · *Chill (Attack -2 · 2 more turns)*") == 2
    assert "• Chill · Attack -2" in await table.ben.types("effect list", character="Wolf 1")
    await table.gm.types("initiative next")
    assert "Chill (Attack -2 · 1 more turn)" in await table.gm.types("initiative next")


async def test_a_spell_that_is_resisted_is_in_no_effect(table):
    table.dice.will_show(1, 10)
    assert "✨" not in await table.ada.types("cast", spell="Chill", target="Wolf 1")


async def test_a_foes_spell_keeps_its_figures(table):
    gm = table.gm
    await gm.types("bestiary save", character="Mira", name="Witch")
    await gm.presses(await gm.types("npc add", name="Witch"), "Bring into the fight")
    table.dice.will_show(10, 1, 1)
    cast = await gm.types("cast", spell="Chill", target="Tobin, Wolf 1", character="Witch")
    tracker = await table.ada.types("initiative show")
    assert ("Chill is in effect" in cast, tracker.text.count("Chill")) == (True, 2)
    assert not [seen for seen in (cast, tracker) if "Attack -2" in seen or "2 more turns" not in seen]
    assert (await gm.types("initiative show", private=True)).text.count("Attack -2") == 2


@pytest.mark.parametrize("bearers", ["Wolf 1", "Wolf", "Mira, Wolf 1"])
async def test_a_gm_hears_that_a_foes_effect_is_named_in_public(table, bearers):
    added = await table.gm.types("effect add", name="Enraged", modifies="Might +77", character=bearers)
    told = [seen.private for seen in (added, *added.others) if "Its name goes on the public tracker" in seen]
    assert told == [True]
    assert "Wolf 1 · unhurt · *Enraged*\n" in table.tracker


async def test_a_heros_own_effect_is_spelled_out(table):
    added = await table.ada.types("effect add", name="Bleeding", each_turn="HP -1", rounds=3)
    assert "public tracker" not in added
    assert "Bleeding (HP -1 each turn · 3 more turns)" in table.tracker


@pytest.mark.parametrize(("wound", "told"), [(0, []), (2, ["Mending: Tobin +2 HP"])])
async def test_an_effect_that_heals_says_what_was_regained(table, wound, told):
    await table.gm.types("hp set", current=30 - wound, character="Tobin")
    await table.ben.types("effect add", name="Mending", each_turn="HP +5")
    lines = (await table.gm.types("initiative next")).text.splitlines()
    assert [line for line in lines if line.startswith("Mending:")] == told
