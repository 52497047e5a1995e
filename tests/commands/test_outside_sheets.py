"""/sheet import of other tools' files."""

import json

from bot.rules.sheets import stats
from bot.rules.sheets.sheet_file import write_sheet
from tests.outside_sheets import ACCOUNT, PALADIN_FORM, beyond_file, foundry_file, foundry_npc_file, pdf_file
from tests.sheets import DEEP, FIFTH, finished


def sends(person, data, **options):
    return person.types("sheet import", file=("hero", data), **options)


async def test_one_command_and_one_tap(play):
    preview = await sends(play.ada, beyond_file("Ida", feats=["*Chef*"]))
    assert preview.private
    for words in ("Cleric 3", "30/30", "Armor Class 17", "+4 to hit", "Guiding Bolt"):
        assert words in preview
    assert r"\*Chef\*" in preview.raw
    assert play.query("SELECT * FROM characters") == []
    assert ACCOUNT not in repr(play.stored())
    arrival = await play.ada.presses(preview, "Import")
    assert "imported a character" in arrival
    assert not arrival.private
    assert (play.sheet("Ida").game, play.sheet("Ida").imported) == ("5e", True)
    await play.ada.types("cast", spell="Bless", target="Ida")
    assert play.sheet("Ida").pools["Slots 1"].current == 3


async def test_hp_and_armour_class_are_corrected(play):
    preview = await sends(play.ada, pdf_file(PALADIN_FORM))
    assert "not a whole number" in await play.ada.fills(await play.ada.presses(preview, "Correct"), hp="many")
    corrected = await play.ada.fills(await play.ada.presses(preview, "Correct"), hp="60", ac="20")
    await play.ada.presses(corrected, "Import")
    sheet = play.sheet("Odo")
    assert (sheet.hp.current, sheet.hp.max, stats.stat(FIFTH, sheet, "Armor Class")) == (55, 60, 20)


async def test_importing_again_updates_and_keeps_what_has_happened(play):
    ada = play.ada
    await ada.presses(await sends(ada, beyond_file("Ida")), "Import")
    await ada.types("cast", spell="Bless", target="Ida")
    await ada.types("item add", name="Idol")
    await play.gm.types("expoints award", amount=3000, player=ada)
    preview = await sends(ada, beyond_file("Ida", level=4))
    assert "This updates Ida" in preview
    assert "so they go: Idol" in preview
    await ada.types("hp damage", amount="4")  # while the preview waits
    await ada.presses(preview, "Update")
    sheet = play.sheet("Ida")
    assert (sheet.classes, sheet.hp.current, sheet.hp.max) == ({"Cleric": 4}, 35, 39)
    assert (sheet.pools["Slots 1"].current, sheet.pools["Slots 2"].current) == (3, 3)
    assert (sheet.expoints.earned, "Bless" in sheet.effects) == (3900, True)
    await ada.types("undo")
    assert (play.sheet("Ida").classes, play.sheet("Ida").hp.current) == ({"Cleric": 3}, 26)


async def test_an_update_takes_a_lost_levels_slots_and_keeps_the_players_own_counter(play):
    ada = play.ada
    await ada.presses(await sends(ada, beyond_file("Ida")), "Import")
    await ada.types("pool add", name="Luck", maximum=3)
    preview = await sends(ada, beyond_file("Ida", level=2))
    assert "Slots 2" in preview.text.partition("so they go")[2]
    await ada.presses(preview, "Update")
    assert [name in play.sheet("Ida").pools for name in ("Slots 2", "Luck")] == [False, True]


async def test_a_namesake_can_be_kept_and_one_of_another_game_always_is(play):
    await play.ada.rolls_up("Pip")
    assert "numbered" in await play.ada.presses(await sends(play.ada, foundry_file("Pip")), "Import")
    await play.ada.presses(await sends(play.ada, foundry_file("Pip 2")), "Keep both")
    assert [play.sheet(name).game for name in ("Pip", "Pip 2", "Pip 3")] == [DEEP.id, "5e", "5e"]


async def test_an_import_waits_for_approval(play):
    await play.gm.types("rules set", approval=True)
    await play.ada.presses(await sends(play.ada, foundry_file("Pip")), "Import")
    assert not play.sheet("Pip").approved


async def test_foes_are_for_gms(play):
    file = ("foe.json", foundry_npc_file("Mire Cat"))
    await play.ada.is_refused("Only a GM", "sheet import", file=file)
    await play.ada.is_refused("Only a GM", "sheet import", file=("x", foundry_file("Pip")), npc=True)
    await play.gm.types("rules set", game="5e")
    preview = await play.gm.types("sheet import", file=file)
    assert preview.private
    await play.gm.presses(preview, next(iter(preview.buttons)))
    await play.gm.types("npc add", name="Mire Cat")
    sheet = play.sheet("Mire Cat")
    assert (sheet.hp.max, stats.stat(FIFTH, sheet, "Armor Class"), sheet.actions["Bite"].hit) == (22, 13, "5")


async def test_refusals_come_back_from_the_child(play):
    for cause, data in {"flattened": pdf_file({}), "25 is not from": beyond_file("Ida", level=25)}.items():
        await play.ada.is_refused(cause, "sheet import", file=("hero", data))


async def test_an_own_file_with_its_keys_in_another_order_needs_no_preview(play):
    content = json.loads(write_sheet(finished(DEEP)))
    assert "imported a character" in await sends(play.ada, json.dumps(content, sort_keys=True).encode())
