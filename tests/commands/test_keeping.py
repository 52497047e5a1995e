import io
import zipfile

import pytest
from pypdf import PdfReader

from bot.rules.sheets.sheet_file import write_sheet
from tests.replay import replayed_sheets, stored_sheets
from tests.sheets import DEEP, LEGACY, at_every_limit, finished


async def test_export_then_import_on_another_server(play):
    await play.ada.rolls_up("../Zoë", 16, 8)
    await play.ada.types("hp damage", amount="4")
    seen = await play.ada.types("sheet export")
    files = await seen.files()
    assert (seen.private, list(files)) == (True, ["zoe.json"])

    elsewhere = await play.abroad(play.ben)
    arrived = await elsewhere.types("sheet import", file=("zoe.json", files["zoe.json"]))
    assert (arrived.private, "· imported" in arrived) == (False, True)
    assert await (await elsewhere.types("sheet export")).files() == files
    question = await elsewhere.types("sheet import", file=("zoe.json", files["zoe.json"]))
    assert "../Zoë 2" in await elsewhere.presses(question, "Keep both")


async def test_a_wrong_file_is_refused(play):
    good = write_sheet(finished(DEEP))
    for data, cause in [
        (good.replace(b'"fate": 3', b'"fate": 9'), "fate: 9 is not from 0 to 5"),
        (good[:90], "cut off"),
        (good * 999, "512 KiB"),
    ]:
        await play.ada.is_refused(cause, "sheet import", file=("x.json", data))


async def test_an_import_waits_for_approval_whatever_the_file_says(play):
    await play.gm.types("rules set", approval=True)
    data = write_sheet(finished(DEEP)).replace(b'"fate"', b'"approved": true, "imported": false, "fate"')
    arrived = await play.ada.types("sheet import", file=("x.json", data))
    await play.ada.is_refused("approval", "check", what="brawn")
    await play.gm.presses(arrived, "Approve")
    await play.ada.types("check", what="brawn")


async def test_party_export(play):
    await play.ada.rolls_up("美羅")
    await play.ada.rolls_up("Мира")
    await play.gm.types("npc add", name="Wolf")
    await play.ada.is_refused("Only a GM", "party export")
    archive = zipfile.ZipFile(io.BytesIO((await (await play.gm.types("party export")).files())["party.zip"]))
    expected = {
        f"players/{play.ada.id}/character-1.json": "美羅",
        f"players/{play.ada.id}/character-2.json": "Мира",
        "npcs/wolf-3.json": "Wolf",
    }
    assert {path: archive.read(path) for path in archive.namelist()} == {
        path: write_sheet(play.sheet(name), npc=name == "Wolf") for path, name in expected.items()
    }


async def printed(person):
    picture, document = (await (await person.types("sheet print")).files()).values()
    assert picture.startswith(b"\x89PNG")
    return [
        "".join(page.extract_text().replace("\u200b", "").split())
        for page in PdfReader(io.BytesIO(document)).pages
    ]


async def test_markup_prints_as_text(play):
    name = '#read("/x")*Zoë*$a$_Ωμέγα_Мира@b<c>\\'
    await play.ada.rolls_up(name)
    (page,) = await printed(play.ada)
    assert name in page


@pytest.mark.parametrize("game", [DEEP, LEGACY], ids=lambda game: game.id)
@pytest.mark.slow
async def test_a_sheet_at_every_limit_prints_whole(play, game):
    sheet = at_every_limit(game, "w")
    play.plant(play.ada.id, sheet)
    pages = await printed(play.ada)
    assert len(pages) > 3
    assert all(name in "".join(pages) for name in sheet.items)


async def test_privacy(play):
    ada, gm = play.ada, play.gm
    await ada.rolls_up("Mira")
    await gm.rolls_up("Marker")
    await gm.types("macro save", name="marker", dice="d6")
    await gm.types("roll", dice="d6 marker")
    await gm.types("roll-stats")
    await gm.types("expoints award", amount=1, role=play.guild.default_role, reason="marker")
    await gm.types("sheet edit", field="notes", value="marker", player=ada)
    await ada.types("sheet edit", field="notes", value="her own")
    await gm.types("sheet edit", field="contacts", value="still there", player=ada)
    await gm.types("initiative start")
    await gm.types("initiative join")
    await gm.types("initiative next")
    elsewhere = await play.abroad(gm)
    await elsewhere.rolls_up("Abroad")
    assert "Macros: 1" in await gm.types("privacy show")

    await gm.presses(await gm.types("privacy delete"), "Erase for good")
    left = repr(play.stored(play.guild.id))
    assert (str(gm.id) in left, "marker" in left.lower()) == (False, False)
    path = play.stage.bot.config.database_path
    assert not any(b"marker" in file.read_bytes().lower() for file in path.parent.glob(f"{path.name}*"))
    with play.database() as connection:
        assert replayed_sheets(connection) == stored_sheets(connection)
    history = await ada.types("sheet history")
    assert ("Expoints earned 0 → 1\nsomeone" in history, "still there" in history) == (True, False)
    assert play.sheet("Mira").story == {"Notes": "her own", "Contacts": "still there"}
    await gm.is_refused("no change left", "undo")
    await gm.is_refused("no entry", "undo", entry=3)
    await ada.types("initiative show")
    assert "set 1" in await gm.types("roll-stats")
    assert play.sheet("Abroad")
