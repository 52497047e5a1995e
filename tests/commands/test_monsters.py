"""The library's monsters at the table, and creatures from other tools' files."""

import pytest

from bot.actions.fight import creature_imports
from bot.readers.monsters.block import Doubt, Reading
from bot.rules.library import shelves
from bot.rules.sheets.stats import stat
from tests.stat_blocks import FIFTH, MONSTER, OF_2014, OF_2024, SPREADSHEET, as_json


@pytest.fixture
async def gm(play):
    await play.gm.types("rules set", game="5e")
    return play.gm


async def paste(gm, **boxes):
    return await gm.fills(await gm.types("bestiary paste"), **boxes)


async def test_the_librarys_monsters_fight(play, gm):
    added = await gm.types("npc add", name="owlbears", count=2)
    assert "Owlbear 1 and Owlbear 2, with 59 HP" in added
    assert "the library's Owlbear" in added
    assert "Keen Sight and Smell" in added
    await gm.types("npc add", name="Gnash", from_="troll")
    play.dice.will_show(15, 1, 15, 1, 1)
    await gm.types("use", action="Multiattack", character="Owlbear 1", target="Gnash")
    assert play.sheet("Gnash").hp.current == 84 - 6 - 7
    await gm.is_refused("Did you mean Owlbear?", "npc add", name="X", from_="Owlbaer")


async def test_the_bestiarys_own_creature_wins(gm):
    await gm.types("bestiary import", file=("x.csv", b"name,hp\nOwlbear,5"))
    assert "the bestiary's Owlbear" in await gm.types("npc add", name="Owlbear")
    assert "HP 5 " in await gm.types("lookup", name="Owlbear")


async def test_monsters_are_for_gms_alone(play, gm):
    for command, option in [("npc add", "name"), ("npc add", "from"), ("lookup", "name")]:
        assert "Owlbear" in await gm.is_offered(command, option, "owlb")
        assert "Owlbear" not in await play.ada.is_offered(command, option, "owlb")
    await play.ada.is_refused("There is no", "lookup", name="Owlbear")
    seen = await gm.types("lookup", name="Lich")
    assert seen.private
    assert "Armor Class 17" in seen
    assert "Rejuvenation" in seen


async def test_anyone_looks_up_spells_and_items(play, gm):
    fireball = await play.ada.types("lookup", name="fireball")
    assert not fireball.private
    assert "8d6 fire" in fireball
    assert "Armor Class +5" in await play.ada.types("lookup", name="Shield")
    assert "Shield (item)" in await play.ada.is_offered("lookup", "name", "shield")
    assert "armour +2" in await play.ada.types("lookup", name="Shield (item)")
    assert "In two hands: 1d10" in await play.ada.types("lookup", name="Longsword")


async def test_another_game_loads_no_library(play, monkeypatch):
    def library(lines=()):
        assert not list(lines)
        return empty

    empty = shelves.Library()
    monkeypatch.setattr(shelves, "Library", library)
    assert "average scores" in await play.gm.types("npc add", name="Owlbear")
    await play.gm.is_refused("There is no", "lookup", name="Fireball")
    await play.gm.is_refused("fifth edition's stat blocks", "bestiary paste")
    await play.gm.is_refused("no attribute, skill", "bestiary import", file=("x.csv", SPREADSHEET.encode()))


async def test_a_pasted_block_is_shown_corrected_and_taken(play, gm):
    seen = await paste(gm, text=OF_2014.replace("Points 59", "Points 95"))
    assert seen.private
    for words in ("HP 95", "Armor Class 15", "Bough: +7 to hit", "do not add up", "mud bath", "Reek"):
        assert words in seen
    assert "0 creatures" in await gm.types("bestiary list")
    await gm.fills(await gm.presses(seen, "Correct HP or AC"), hp="60", ac="17")
    assert "HP 60" in seen
    assert "do not add up" not in seen
    assert "Added to the bestiary: Bog Warden" in await gm.presses(seen, "Add to the bestiary")
    await gm.types("npc add", name="Bog Warden")
    foe = play.sheet("Bog Warden")
    assert (foe.hp.current, stat(FIFTH, foe, "Armor Class"), "Resistances" in foe.effects) == (60, 17, True)
    assert "replaces the bestiary's Bog Warden" in await paste(gm, text=OF_2014)


async def test_a_full_box_runs_on_into_the_next(gm):
    text = "\n" * 3500 + OF_2024
    assert "Discord cut that off" in await paste(gm, text=text[:4000])
    assert "Ember Cough: 4d6 fire" in await paste(gm, text=text[:4000], more=text[4000:])


async def test_an_import_can_be_cancelled_or_undone(play, gm):
    await gm.presses(await gm.types("bestiary import", file=("x.json", as_json(MONSTER))), "Cancel")
    assert play.query("SELECT id FROM offers") == []
    seen = await gm.types("bestiary import", file=("x.csv", SPREADSHEET.encode()))
    assert "Columns passed over: Habitat" in seen
    assert "Mud Crab and Reed Imp" in await gm.presses(seen, "Add to the bestiary")
    await gm.types("undo")
    assert "0 creatures" in await gm.types("bestiary list")


async def test_the_doubtful_come_first_among_many(gm):
    oxen = [MONSTER | {"name": f"Ox {number}", "hit_points": 30 + (number == 8)} for number in range(9)]
    seen = await gm.types("bestiary import", file=("x.json", as_json(*oxen)))
    assert "1 has figures to check" in seen
    assert "Ox 8" in seen
    assert "Ox 7" not in seen
    await gm.presses(seen, "More")
    assert "Ox 8" not in seen


async def test_sheets_that_were_read_elsewhere_get_the_same_preview(gm, monkeypatch):
    wolf = shelves.library_of(FIFTH).creatures["Wolf"]
    readings = [Reading(wolf, (Doubt(kind="other", about="Its AC is a guess."),))]
    monkeypatch.setattr(
        creature_imports, "import_file", lambda table, _: creature_imports.offer_creatures(table, readings)
    )
    seen = await gm.types("bestiary import", file=("x", b"x"))
    assert "Its AC is a guess." in seen
    assert "Added to the bestiary: Wolf" in await gm.presses(seen, "Add to the bestiary")


async def test_a_page_too_long_for_a_message_is_attached(gm):
    traits = [{"name": f"Quirk {number} " + "*" * 35, "desc": "Odd."} for number in range(80)]
    seen = await gm.types(
        "bestiary import", file=("x.json", as_json(MONSTER | {"special_abilities": traits}))
    )
    (whole,) = (await seen.files()).values()
    assert b"Quirk 79" in whole
