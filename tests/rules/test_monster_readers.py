"""Stat blocks, the SRD's JSON and other people's spreadsheets, read into creatures."""

import random
import textwrap
from contextlib import suppress

import pytest

from bot.readers import monster_files
from bot.readers.monsters.prose import read_action
from bot.refusal import Refusal
from bot.rules.play import checks
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Action, DamagePart, Repeat, Save, Uses
from tests.stat_blocks import FIFTH, MONSTER, OF_2014, OF_2024, SCORES, SPELL, SPREADSHEET, as_json


def read(text):
    return monster_files.read_file(FIFTH, text if isinstance(text, bytes) else text.encode())


def one(text):
    ((creature, doubts),) = read(text).creatures
    return creature.sheet, {(each.kind, each.about) for each in doubts}


def figures(text):
    sheet = one(text)[0]
    return sheet.but(story={}, actions={name: each.but(text=None) for name, each in sheet.actions.items()})


def bonus(sheet, check):
    return stats.total(checks.plan_check(FIFTH, sheet, check).parts)


def test_a_block_of_2014_has_its_printed_figures():
    sheet, doubts = one(OF_2014)
    assert (sheet.name, sheet.hp.current, sheet.worth) == ("Bog Warden", 59, 1800)
    named = ("Armor Class", "Speed", "Passive Perception", "Proficiency", "Spell DC", "Spell Attack")
    assert [stats.stat(FIFTH, sheet, each) for each in named] == [15, 20, 15, 3, 13, 5]
    rolled = ("Constitution Save", "Wisdom Save", "Stealth", "Intelligence Save")
    assert [bonus(sheet, each) for each in rolled] == [6, 5, 7, -2]
    assert [each.of for each in sheet.effects["Resistances"].modifies][:2] == [
        "cold",
        "nonmagical bludgeoning",
    ]
    assert {("unapplied", "Reek"), ("spell", "mud bath")} <= doubts


def test_a_block_of_2014_has_its_actions():
    actions = figures(OF_2014).actions
    assert actions["Multiattack"] == Action(steps=(Repeat(name="Thorn"), Repeat(name="Bough", times=2)))
    assert actions["Thorn"].damage[1] == DamagePart(amount="2d6", type="poison", saved="half")
    gas = actions["Marsh Gas"]
    assert (gas.effect, gas.rounds, gas.ends, gas.uses) == ("Poisoned", 10, "save", Uses(times=1, recharge=5))
    assert actions["Lash"] == Action(steps=(Repeat(name="Bough"),), cost={"Legendary Actions": 2})
    assert actions["Legendary Actions"].uses == Uses(times=2, recharge=1)
    assert (actions["Entangle"].cost, actions["Entangle"].uses) == (None, Uses(times=2))


def test_a_block_of_2024_in_markdown():
    sheet = figures(OF_2024)
    assert (sheet.name, sheet.hp.max, stats.stat(FIFTH, sheet, "Armor Class")) == ("Cinder Hound", 39, 14)
    assert (bonus(sheet, "Dexterity Save"), sheet.effects["Initiative"].modifies[0].by) == (4, "+2")
    assert [each.of for each in sheet.effects["Immunities"].modifies] == ["fire", "Frightened"]
    bite, cough = sheet.actions["Bite"], sheet.actions["Ember Cough"]
    assert (bite.hit, [part.amount for part in bite.damage], bite.effect) == (
        "5",
        ["1d8 + 3", "1d4"],
        "Prone",
    )
    assert (cough.save, cough.saved) == (Save(check="Dexterity Save", difficulty="12"), "half")


def test_a_title_need_not_be_in_capitals():
    sheet = figures(OF_2014.replace("Marsh Gas", "Marsh gas").replace("Thorn.", "Black thorn."))
    assert {"Marsh gas", "Black thorn"} <= sheet.actions.keys()


def test_several_blocks():
    assert [each.creature.sheet.name for each in read(OF_2014 + OF_2024).creatures] == [
        "Bog Warden",
        "Cinder Hound",
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SCORES, "STR DEX CON INT WIS CHA\n18 12 16 7 14 9"),
        (SCORES, "STR\n18 (+4)\nDEX\n12 (+1)\nCON\n16 (+3)\nINT\n7 (-2)\nWIS\n14\n(+2)\nCHA\n9 (–1)"),
        (SCORES, "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|\n|18 (+4)|12 (+1)|16 (+3)|7 (-2)|14 (+2)|9 (-1)|"),
        (SCORES, "S tr 18 +4 +4 D ex 12 +1 +1 C on 16 +3 +3\nI nt 7 −2 −2 W is 14 +2 +2 C ha 9 −1 −1"),
        ("Armor Class 15", "Armor Class:\n15"),
        ("Hit Points", "Hit Points:"),
        ("Attack: +7", "Attack +7"),
        ("Hit: 13", "Hit 13"),
        ("bludgeoning damage", "blud-\ngeoning dam\nage"),
        ("2d8 + 4", "2d\n8 +\n4"),
        ("Condition Immunities", "Condition Immu\xad\nnities"),
        ("(Recharge 5–6)", "(Recharge\n5–6)"),
        ("\n", "\r\n\r\n"),
        ("\n", "\n> "),
    ],
)
def test_another_way_to_write_it_reads_the_same(old, new):
    assert old in OF_2014
    assert figures(OF_2014.replace(old, new)) == figures(OF_2014)


@pytest.mark.parametrize("width", range(24, 60, 5))
def test_lines_may_wrap_anywhere(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in OF_2014.splitlines())
    assert figures(wrapped) == figures(OF_2014)


@pytest.mark.parametrize(
    ("old", "new", "doubt"),
    [
        ("Points 59", "Points 95", ("mismatch", "HP 95 (7d10 + 21)")),
        ("13 (2d8", "13 (3d8", ("mismatch", "Bough: 13 (3d8 + 4) bludgeoning damage")),
        ("18 (+4)", "13 (+4)", ("mismatch", "Strength 13 (+4)")),
        ("1,800", "180", ("mismatch", "Challenge 5 (180 XP)")),
        ("15 (natural armor)", "15 + its level", ("unread", "Armor Class 15 + its level")),
        ("Stealth +7", "Juggling +7", ("unread", "Juggling +7")),
        ("Challenge 5 (1,800 XP)\n", "", ("missing", "Challenge")),
        ("one bough attack.", "one", ("cut", "Lash (Costs 2 Actions)")),
        ("Bog Warden", "Chapter 3\nBog Warden", ("unread", "Chapter 3")),
    ],
)
def test_what_is_uncertain_is_marked(old, new, doubt):
    assert doubt in one(OF_2014.replace(old, new))[1] - one(OF_2014)[1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (OF_2014.partition("18 (+4)")[0], "can't find its STR"),
        (OF_2014.partition("target. Hit: 13")[0], "cut off in “Bough”"),
        (OF_2014.partition("\n")[2], "cut off at the top"),
        (OF_2014 + "x" * 7000, "A line has over 6,000"),
        (OF_2014.replace("18 (+4)", "81 (+4)"), "Bog Warden.*Strength runs from 1 to 30"),
        (OF_2014.encode("utf-16"), "not UTF-8"),
        (as_json(MONSTER)[:-20], "cut off or broken"),
        (as_json(MONSTER | {"hit_points": "many"}), "hit_points: give a whole number"),
        (as_json(*[MONSTER] * 1001), "1,001 creatures"),
        (as_json(SPELL), "no monsters"),
        ("Name,AC\nRat,12,3", "Row 2 has more cells"),
    ],
    ids=range(11),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("rider", "note"),
    [
        ("", None),
        (" The target's hair turns white.", "its further effects"),
        (" It takes 3 (1d6) acid damage at the start of each of its turns.", "1d6 acid damage"),
        (" If it is dark, the target is blinded.", "Blinded"),
    ],
)
def test_what_an_attack_does_besides_is_noted(rider, note):
    action = read_action(f"Melee Weapon Attack: +3 to hit. Hit: 4 (1d8) cold damage.{rider}", "Imp").action
    assert action == Action(hit="3", damage=(DamagePart(amount="1d8", type="cold"),), note=note)


def test_a_spreadsheet_with_other_headings():
    found = read(SPREADSHEET)
    crab, imp = (each.creature.sheet for each in found.creatures)
    assert (crab.hp.max, crab.worth, crab.attributes["Constitution"], imp.hp.max) == (59, 100, 16, 1200)
    assert [stats.stat(FIFTH, each, "Armor Class") for each in (crab, imp)] == [15, 13]
    assert [(each.kind, each.about) for each in found.doubts] == [("column", "Habitat")]


def test_a_spreadsheets_odd_cells_are_marked():
    doubts = one("Monster;HP;STR;CR\nRat;lots;+2;2-Jan")[1]
    assert {("unread", "HP lots"), ("unread", "Strength +2"), ("unread", "Challenge 2-Jan")} <= doubts


def test_the_bots_own_columns_are_left_to_its_own_reader():
    assert read("name,hp,Strength\nRat,3,4") is None


def test_mangled_input_is_read_or_refused():
    chance, read_whole = random.Random(5), 0
    scraps = [
        *'()+-.:,\n"09d',
        "999",
        "0d0",
        " DC 99 ",
        "Hit: ",
        "\nActions\n",
        "\nAC 1\nHP 1\n",
        "٣",
        "İ",
        "ſ",
    ]
    for _ in range(600):
        text = chance.choice([OF_2014, OF_2024, SPREADSHEET, as_json(MONSTER).decode()])
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 1, 3, 40]) :]
        with suppress(Refusal):
            read_whole += bool(read(text))
    assert 100 < read_whole < 600
