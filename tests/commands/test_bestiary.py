"""Foes with their numbers, and the spreadsheet that a GM keeps them in."""

import csv
import io

import pytest

from bot.rules import limits
from bot.rules.fight import bestiary_file
from bot.rules.game.game_file import bundled, read_game
from bot.rules.sheets.creation import blank
from bot.rules.sheets.kit import Weapon
from bot.rules.sheets.sheet import CreationState
from bot.rules.sheets.stats import stat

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
        CLEAN.replace("-1,,1", "-1,N/A,1").replace(",90,,,", ",90,—,-,"),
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
        ("name\n" + "\n".join(f"Rat {n}" for n in range(1001)), ["limit is 1000"]),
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


async def test_a_campaign_keeps_1000_of_its_own(club):
    await club.gm.types("bestiary import", file=upload("name\n" + "\n".join(f"Rat {n}" for n in range(1000))))
    await club.gm.is_refused("limit is 1000", "bestiary save", character="Mira")
    assert "Rat" in await club.gm.presses(await club.gm.types("bestiary list"), "More")
    assert "0 creatures" in await club.ben.at(club.thursday).types("bestiary list")


@pytest.mark.parametrize(
    ("rows_below", "line"),
    [
        ('Troll,7,"big one\nOrc,5,\nRat,1,\n', 2),
        ('Troll,7,"big one\r\nOrc,5,"small, and sly"\r\nRat,1,', 2),
        ('Orc,5,"two\nlines"\nTroll,7,"big one', 4),
        ('Troll,7,"big one\n' + "Orc,5,\n" * 30_000, 2),
    ],
    ids=["to the end", "to the next quote", "on the last line", "in a long file"],
)
async def test_a_quotation_mark_that_is_never_closed_is_refused(play, rows_below, line):
    cause = f'line {line}: a quotation mark is never closed in “Troll,7,"big one”'
    await play.gm.is_refused(cause, "bestiary import", file=upload(f"name,hp,notes\n{rows_below}"))


async def test_quotation_marks_that_swallow_nothing_are_text(play):
    await play.gm.types("bestiary import", file=upload('name,notes\n"Troll" ,6" claws\nOrc,"one\ntwo"'))
    assert [(row["name"], row["Notes"]) for row in rows(await exported(play))] == [
        ("Orc", "one\ntwo"),
        ("Troll", '6" claws'),
    ]


@pytest.mark.parametrize("heading", ["Armour Class", "Armor class", "AC", "Defense"])
@pytest.mark.parametrize(
    ("game_id", "attribute", "name"),
    [("d20", "Dexterity", "Armour Class"), ("deep-and-dark", "Agility", "Defence")],
)
def test_a_column_of_armour_class_gives_that_figure(game_id, attribute, name, heading):
    game = read_game(bundled()[game_id])
    text = f"name,{heading},{attribute}\nOrc,15,\nElf,15 (leather),18\nOoze,8,\nRat,,"
    sheets = bestiary_file.read(game, text.encode(), lambda _name: None)
    assert [stat(game, sheet, name) for sheet in sheets] == [15, 15, 8, 10]


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("d20", "name,AC,armour\nOrc,15,2", "Armour Class 15 needs armour of 5"),
        ("d20", "name,AC,Armour Class\nOrc,15,15", "means the same as column B"),
        ("immortal-legacy", "name,AC\nOrc,15", "takes what armour adds to Guard"),
        ("pool", "name,Defence\nOrc,2", "Defence is worked out"),
        ("d20", "name,url\nOrc,x", "“url” is no attribute, skill or other column. Remove this column"),
        ("d20", "name,Alignment\nOrc,evil", "move its text to one headed “notes”"),
        ("d20", "name hp\nOrc 7", "it begins “name hp”, and has no column headed “name”"),
        ("d20", "\n", "it is empty"),
    ],
)
async def test_a_column_that_cannot_be_used_is_refused_with_its_cause(play, game, text, cause):
    await play.gm.types("rules set", game=game)
    assert "Did you mean" not in await play.gm.is_refused(cause, "bestiary import", file=upload(text))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("name,hp\nOrc,7\nRat,9\nTotal,16", "“Total 16”"),
        ("name,hp\nOrc,7\nRat,9\n\nTOTAL:,16\nAverage,8", "“TOTAL: 16” and “Average 8”"),
        ("hp,name\n7,Orc\n9,Rat\n16,Total", "“16 Total”"),
        ("```csv\nname,hp\nOrc,7\nRat,9\n```\n", "“csv” and “”"),  # as read here, without backticks
        ("| name | hp |\n|:--|--:|\n| Orc | 7 |\n| Rat | 9 |", "“:-- --:”"),
        ("name|hp\nOrc|7\nname|hp\nRat|9", "“name hp”"),
    ],
)
async def test_a_row_that_is_no_creature_is_passed_over_and_named(play, text, named):
    seen = await play.gm.types("bestiary import", file=upload(text))
    assert f"Passed over, as no creature: {named}." in seen
    assert [(row["name"], row["hp"]) for row in rows(await exported(play))] == [("Orc", "7"), ("Rat", "9")]


async def test_a_creature_whose_name_looks_like_such_a_row_comes_back(play):
    for name in ("Total", "```", "name"):
        await play.gm.types("npc add", name=name)
        await play.gm.types("bestiary save", character=name)
    assert "3 creatures as before" in await play.gm.types(
        "bestiary import", file=upload(await exported(play))
    )


async def test_saving_over_a_creature_asks_first(play):
    gm = play.gm
    await gm.types("bestiary import", file=upload("name,hp\nTroll,7"))
    await gm.types("npc add", name="Ogre", hp=50)
    question = await gm.types("bestiary save", character="Ogre", name="troll")
    assert (question.private, question.buttons) == (True, ["Replace", "Cancel"])
    assert "Troll\nHP 7" in await gm.types("bestiary list")
    replaced = await gm.presses(question, "Replace")
    assert "troll\nHP 50" in await gm.types("bestiary list")
    assert "1 creature as before" in await gm.types("bestiary save", character="Ogre", name="troll")
    await gm.presses(replaced, "Undo")
    assert "Troll\nHP 7" in await gm.types("bestiary list")


async def test_several_are_all_saved_or_refused(play):
    gm = play.gm
    for name, count in (("Dragon", 1), ("Chief", 1), ("Wolf", 2)):
        await gm.types("npc add", name=name, count=count)
    await gm.is_refused("can't share one name", "bestiary save", character="Dragon, Chief", name="Boss")
    await gm.is_refused("both be saved as Wolf", "bestiary save", character="Wolf 1, Wolf 2")
    assert "Dragon, Chief and Wolf" in await gm.types("bestiary save", character="Dragon, Chief, Wolf")
    assert [row["name"] for row in rows(await exported(play))] == ["Chief", "Dragon", "Wolf"]


@pytest.mark.slow
async def test_a_file_of_500_long_notes_imports(play):
    text = "name,notes\n" + "".join(f"Rat {number},{'語' * limits.TEXT}\n" for number in range(500))
    await play.gm.types("bestiary import", file=upload(text))
    assert "500 creatures as before" in await play.gm.types(
        "bestiary import", file=upload(await exported(play))
    )
    await play.gm.is_refused("8 MiB", "bestiary import", file=upload(b"," * (limits.BESTIARY_BYTES + 1)))


@pytest.mark.slow
def test_the_largest_export_imports():
    def long(number):
        return "🐉" * (limits.NAME - 3) + f"{number:03x}"

    game = read_game(bundled()["immortal-legacy"])
    common = {f"weapon: {long(number)}": 10 for number in range(50)}
    sheets = {
        long(number): blank(game, long(number), CreationState()).but(
            skills=common | {f"weapon: {long(number + 50)}": 10},
            weapons={long(0): Weapon(skill=long(0), harm=-limits.GEAR, ap=limits.GEAR, bonus=-limits.GEAR)},
            wielded=long(0),
            story={"Notes": "🐉" * limits.TEXT},
        )
        for number in range(limits.CREATURES)
    }
    every = list(sheets.values())
    data = bestiary_file.write(game, every)
    assert bestiary_file.read(game, data, sheets.get) == every
    elsewhere = bestiary_file.read(game, data, lambda _name: None)
    lost = sum(len(sheet.skills) for sheet in every) - sum(len(sheet.skills) for sheet in elsewhere)
    assert lost == len(bestiary_file.skills_left_out(game, every)) > 0


@pytest.mark.parametrize("game_id", bundled())
def test_each_games_export_imports(game_id):
    game = read_game(bundled()[game_id])
    sheets = bestiary_file.read(game, b'name,hp,armour,weapon,notes\nOrc,7,2,Axe,"=a\n\nb"', lambda _: None)
    assert bestiary_file.read(game, bestiary_file.write(game, sheets), lambda _name: None) == sheets


@pytest.mark.parametrize(
    ("text", "cause"),
    [("name\n" + "\n" * 100_000, "70,000 rows"), ("name\n" + "ab," * 100_000, "100,000 characters")],
    ids=["rows", "cells"],
)
async def test_a_file_too_large_to_be_a_bestiary_is_refused(play, text, cause):
    await play.gm.is_refused(cause, "bestiary import", file=upload(text))
