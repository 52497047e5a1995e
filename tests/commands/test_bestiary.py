"""Foes with their numbers, and the spreadsheet that a GM keeps them in."""

import csv
import io

import pytest

from bot.rules.game.game_file import bundled

CLEAN = """name,size,hp,armour,weapon,skill,harm,ap,Muscle,Dodge,Daggers
Goblin,-1,,1,Shiv,Daggers,1,2,6,3,4
"Troll, elder",2,90,,,,,,10,,
"""


def upload(text):
    return "beasts.csv", text if isinstance(text, bytes) else text.encode()


async def exported(play):
    (data,) = (await (await play.gm.types("bestiary export")).files()).values()
    return data


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def test_a_foe_gets_its_numbers_in_one_command_and_more_match_it(legacy):
    gm = legacy.gm
    await gm.types(
        "npc add", name="Goblin", size=-1, armour=2, stats="Muscle 6, agility 7, Dodge 3, Daggers 4"
    )
    await gm.types("gear weapon", name="Shiv", skill="Daggers", harm=1, ap=2, character="Goblin")
    fresh = legacy.sheet("Goblin")
    assert (fresh.attributes["Agility"], fresh.skills) == (7, {"Dodge": 3, "weapon: Daggers": 4})
    await gm.types("hp damage", amount="5", character="Goblin")
    await gm.types("npc add", name="Goblin", count=2)
    assert legacy.sheet("Goblin 3") == fresh.but(name="Goblin 3")
    for stats, cause in [("Muscle 11", "0 to 10"), ("Mussle 3", "Did you mean Muscle"), ("Muscle", "Muscle")]:
        await gm.is_refused(cause, "npc add", name="Orc", stats=stats)


async def test_a_foe_with_numbers_has_the_games_hp_for_foes_and_a_bare_name_a_heros(play):
    await play.gm.types("npc add", name="Innkeeper")
    await play.gm.types("npc add", name="Goblin", stats="Agility 13")
    await play.gm.types("npc add", name="Ogre", armour=2, hp=40)
    await play.gm.types("bestiary import", file=upload("name\nRat"))
    await play.gm.types("npc add", name="Rat")
    assert [play.sheet(name).hp.current for name in ("Innkeeper", "Goblin", "Ogre", "Rat")] == [30, 8, 40, 8]


async def test_a_saved_creature_comes_back_whole(legacy):
    gm = legacy.gm
    await gm.types("npc add", name="Imp", count=2, size=-2, stats="Fire 4")
    await gm.types("sheet set", field="trump", value="Magic Defense", character="Imp")
    imp = legacy.sheet("Imp 1")
    await gm.types("hp damage", amount="5", character="Imp")
    assert (await gm.types("bestiary save", character="Imp")).private
    await gm.types("npc remove", character="Imp")
    await gm.types("npc add", name="imp")
    await gm.types("npc add", name="Snitch", from_="Imp")
    assert [legacy.sheet(name).but(name="Imp 1") for name in ("imp", "Snitch")] == [imp, imp]
    assert await legacy.ada.is_offered("npc add", "from") == {}
    removed = await gm.types("bestiary remove", name="Imp")
    await gm.is_refused("no creature", "npc add", name="Spy", from_="Imp")
    await gm.presses(removed, "Undo")
    assert "Imp\nHP 20" in await gm.types("bestiary list")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", ";").replace("Troll; elder", "Troll, elder"),
        CLEAN.replace(",", "\t").replace("Troll\t elder", "Troll, elder"),
        f"Table 1\n{CLEAN},,,,,,,,,,\n\n",
        CLEAN.replace("name,size,hp,armour", " Name , SIZE,HP,Armor")
        .replace(",90,", ",90.00,")
        .replace("-1", "−1"),
    ],
)
async def test_a_spreadsheet_as_people_save_it(legacy, saved):
    await legacy.gm.types("bestiary import", file=upload(CLEAN))
    goblin, troll = rows(clean := await exported(legacy))
    assert (goblin["hp"], goblin["weapon"], goblin["weapon: Daggers"]) == ("25", "Shiv", "4")
    assert (troll["name"], troll["hp"], troll["Muscle"], troll["Agility"]) == (
        "Troll, elder",
        "90",
        "10",
        "5",
    )
    await legacy.gm.types("undo")
    assert rows(await exported(legacy)) == []
    await legacy.gm.types("bestiary import", file=upload(saved))
    assert await exported(legacy) == clean
    assert "2 creatures as before" in await legacy.gm.types("bestiary import", file=upload(clean))


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (
            CLEAN.replace(",90,", ",lots,").replace(",6,", ",60,"),
            ["row 2, column I (Muscle)", "row 3, column C (hp)"],
        ),
        (CLEAN.replace("Muscle", "Mussle"), ["row 1, column I", "Did you mean Muscle"]),
        (CLEAN + "goblin", ["row 4, column A", "twice"]),
        (CLEAN + ",1", ["row 4, column A"]),
        ("name,harm\nRat,2", ["give the weapon a name"]),
        ("name\nRat,2", ["row 2, column B", "no heading"]),
        ("hp\n3", ["no column headed “name”"]),
        ("name\nRätte".encode("cp1252"), ["CSV UTF-8"]),
        ("name\n" + "\n".join(f"Rat {n}" for n in range(501)), ["limit is 500"]),
    ],
)
async def test_each_bad_cell_is_named(legacy, text, causes):
    refusal = await legacy.gm.is_refused(causes[0], "bestiary import", file=upload(text))
    assert causes[-1] in refusal


async def test_a_column_of_remarks_is_kept_and_a_number_may_be_grouped(play):
    await play.gm.types("bestiary import", file=upload("name;hp;Remarks\nWyrm;1\xa0600;Sleeps, mostly"))
    (wyrm,) = rows(await exported(play))
    assert (wyrm["hp"], wyrm["Notes"]) == ("1600", "Sleeps, mostly")


async def test_no_exported_cell_would_run_as_a_formula(play):
    names = ["+1 Knight", "-ish", "=SUM(A1)", "@home", "'Tis"]
    for name in names:
        await play.gm.types("npc add", name=name)
        await play.gm.types("gear weapon", name=name, dice="-1+1d4", character=name)
        await play.gm.types("bestiary save", character=name)
    data = await exported(play)
    assert [cell for row in rows(data) for cell in row.values() if cell.startswith(tuple("=+-@"))] == []
    assert "5 creatures as before" in await play.gm.types("bestiary import", file=upload(data))


async def test_a_weapon_skill_of_ones_own_comes_back(legacy):
    await legacy.gm.types("bestiary import", file=upload("name,weapon,skill\nToad,Tongue,weapon: Licking"))
    assert "1 creature as before" in await legacy.gm.types(
        "bestiary import", file=upload(await exported(legacy))
    )


async def test_a_creature_that_a_new_game_file_does_not_fit_can_be_mended(play):
    await play.gm.types("bestiary import", file=upload("name,Savvy\nFox,16"))
    await play.gm.types(
        "rules import", file=("x.toml", bundled()["deep-and-dark"].replace("Savvy", "Wits").encode())
    )
    await play.gm.is_refused("earlier game file", "npc add", name="Fox")
    await play.gm.types("bestiary import", file=upload("name,Wits\nFox,16"))
    assert "Wits 16" in await play.gm.types("npc add", name="Fox")


async def test_a_campaign_keeps_500_of_its_own(club):
    await club.gm.types("bestiary import", file=upload("name\n" + "\n".join(f"Rat {n}" for n in range(500))))
    await club.gm.is_refused("limit is 500", "bestiary save", character="Mira")
    assert "Rat" in await club.gm.presses(await club.gm.types("bestiary list"), "More")
    assert "0 creatures" in await club.ben.at(club.thursday).types("bestiary list")
