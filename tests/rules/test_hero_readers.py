"""Other tools' characters, from a file's bytes to a sheet."""

import json
import sys
from functools import partial

import pytest

from bot.child import Child
from bot.readers import worker
from bot.readers.heroes import building, files
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import attacks
from bot.rules.levels import choices
from bot.rules.play import checks
from bot.rules.sheets import sheet_file, stats
from bot.ui.wording.kit_text import attack_rows
from tests.outside_sheets import (
    ACCOUNT,
    PALADIN_FORM,
    beyond_character,
    beyond_file,
    beyond_item,
    beyond_modifier,
    foundry_actor,
    foundry_effect,
    foundry_file,
    foundry_item,
    foundry_weapon,
    pdf_file,
)
from tests.sheets import FIFTH


class Read:
    def __init__(self, content):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.sheet, self.remarks = building.build(FIFTH, files.read_file(data))
        self.ac = stats.stat(FIFTH, self.sheet, "Armor Class")
        self.attacks = {n.removesuffix(" (in hand)"): text for n, text in attack_rows(FIFTH, self.sheet)}

    def bonuses(self, *names):
        return [stats.total(checks.plan_check(FIFTH, self.sheet, name).parts) for name in names]

    def named(self, kind):
        return [each.about for each in self.remarks if each.kind == kind]


@pytest.mark.parametrize(
    "data", [beyond_file("Ida"), foundry_file("Ida"), pdf_file(PALADIN_FORM)], ids=range(3)
)
def test_a_sheet_leaves_nothing_to_choose_has_no_account_and_exports(data):
    read = Read(data)
    assert choices.open_choices(FIFTH, read.sheet) == []
    assert ACCOUNT not in read.sheet.model_dump_json() + repr(read.remarks)
    assert sheet_file.read_sheet(sheet_file.write_sheet(read.sheet), lambda _: FIFTH).sheet == read.sheet


def test_beyond_is_worked_out_bare_or_wrapped():
    read = Read(beyond_file("Ida"))
    sheet = read.sheet
    assert Read(beyond_character("Ida")).sheet == sheet
    assert list(sheet.attributes.values()) == [14, 12, 16, 10, 16, 8]
    assert (sheet.classes, sheet.race, sheet.features) == ({"Cleric": 3}, "Dwarf", {"Life Domain": 1})
    assert (sheet.hp.max, read.ac, sheet.expoints.earned, sheet.items) == (30, 17, 900, {"Gold": 15})
    assert read.bonuses("Wisdom Save", "Insight", "Stealth") == [5, 5, 1]
    assert read.attacks["Mace"] == "+4 to hit · 1d6+2 bludgeoning"
    assert (sheet.pools["Slots 2"].max, stats.stat(FIFTH, sheet, "Spell DC")) == (2, 13)
    assert read.remarks == ()


@pytest.mark.parametrize(("attuned", "figures"), [(True, (18, [6])), (False, (17, [5]))])
def test_a_beyond_item_counts_once_it_is_attuned(attuned, figures):
    given = [beyond_modifier("bonus", each, 1) for each in ("armor-class", "saving-throws")]
    content = beyond_character("Ida")
    content["inventory"].append(beyond_item("Ring", attuned=attuned, canAttune=True, grantedModifiers=given))
    read = Read(content)
    assert (read.ac, read.bonuses("Wisdom Save")) == figures


def test_what_a_beyond_player_has_set_wins_and_a_conditional_bonus_is_named():
    content = beyond_character("Ida") | {"overrideHitPoints": 41, "overrideStats": [{"id": 1, "value": 19}]}
    content["characterValues"] = [{"typeId": 1, "value": 21}, {"typeId": 26, "value": 4, "valueId": "5"}]
    content["modifiers"]["feat"] = [beyond_modifier("bonus", "initiative", 2, restriction="At night")]
    read = Read(content)
    assert (read.sheet.hp.max, read.ac, read.bonuses("Stealth", "Athletics", "Initiative")) == (
        41,
        21,
        [5, 4, 1],
    )
    assert read.named("unapplied") == ["bonus (initiative)"]


def test_a_class_from_another_book_has_its_slots_and_its_spell_figures():
    content = beyond_character("Ida", level=5)
    rules = {"multiClassSpellSlotDivisor": 2, "multiClassSpellSlotRounding": 2}
    content["classes"][0]["definition"] |= {"name": "Tinkerer", "spellRules": rules}
    read = Read(content)
    assert [read.sheet.pools[f"Slots {level}"].max for level in (1, 2)] == [4, 2]
    assert stats.stat(FIFTH, read.sheet, "Spell DC") == 14
    assert "Tinkerer" in read.named("recorded")


def test_what_is_past_the_limits_is_named():
    read = Read(beyond_file("Ida", items=[f"Bead {number}" for number in range(limits.ITEMS + 1)]))
    assert len(read.sheet.items) == limits.ITEMS
    assert read.named("no room") == ["Bead 199", "Bead 200"]


def test_foundry_is_worked_out_bare_or_wrapped():
    read = Read(foundry_file("Pip"))
    assert Read({"actor": foundry_actor("Pip")}).sheet == read.sheet
    assert (read.sheet.hp.max, read.ac, read.bonuses("Stealth", "Dexterity Save")) == (24, 14, [7, 5])
    assert read.attacks["Rapier"] == "+5 to hit · 1d8+3 piercing"
    assert "Sneak Attack" in read.sheet.actions
    assert read.remarks == ()


def test_foundrys_effects_and_enchantments():
    actor = foundry_actor("Pip")
    magic = {"name": "{} +1", "system.magicalBonus": "1"}
    enchantment = foundry_effect("Keen", magic, type="enchantment", origin="Item.other")
    actor["items"] += [
        foundry_weapon("Club", 4, "bludgeoning", "simpleM", [enchantment]),
        foundry_item(
            "Wary", "feat", [foundry_effect("Wary", {"system.attributes.ac.bonus": "@abilities.wis.mod"})]
        ),
        foundry_item(
            "Cape", "equipment", [foundry_effect("Cape", {"system.attributes.ac.bonus": "5"})], equipped=False
        ),
        foundry_item("Luck", "feat", [foundry_effect("Luck", {"system.skills.ste.bonuses.check": "1d4"})]),
    ]
    read = Read(actor)
    assert (read.ac, read.attacks["Club +1"]) == (15, "+2 to hit · 1d4 bludgeoning")
    assert read.named("uncertain") == ["Stealth (Luck)"]


def test_weapons_of_one_name_are_counted_or_told_apart():
    actor = foundry_actor("Pip")
    actor["items"] += [foundry_weapon("Club", 4, "bludgeoning", "simpleM", magicalBonus=n) for n in (0, 0, 2)]
    read = Read(actor)
    clubs = [text[:2] for name, text in read.attacks.items() if name.startswith("Club")]
    assert (clubs, read.sheet.items["Club"]) == (["+1", "+3"], 2)


def test_an_armour_rule_that_cannot_be_worked_out_is_marked():
    actor = foundry_actor("Pip")
    actor["system"]["attributes"]["ac"] = {"calc": "custom", "formula": "12 + @unheard.of"}
    read = Read(actor)
    assert (read.ac, read.named("uncertain")) == (14, ["Armor Class"])


def test_a_forms_figures_are_final():
    read = Read(pdf_file(PALADIN_FORM))
    sheet = read.sheet
    assert (sheet.hp.current, sheet.hp.max, read.ac, sheet.expoints.earned) == (50, 55, 19, 15_200)
    assert read.bonuses("Strength Save", "Wisdom Save", "Athletics", "Perception", "Initiative") == [
        7,
        7,
        10,
        2,
        5,
    ]
    assert (sheet.skills["Athletics"], sheet.items) == (2, {"Gold": 1200, "Torch": 5})
    assert read.attacks["Longsword +1"] == "+8 to hit · 1d8+5 slashing · Dueling +2"
    rolled = attacks.damage(FIFTH, sheet, "Longsword +1", sheet.weapons["Longsword +1"])
    assert (rolled.dice, stats.total(rolled.parts)) == ("1d8+1", 6)  # with Dueling, once
    assert read.attacks["Bone Hook"] == "+6 to hit · 2d4+1 piercing · Dueling +2"
    assert (sheet.actions["Gilded Oath"].cost, read.named("own spell")) == ({"Slots 2": 1}, ["Gilded Oath"])


def test_scores_and_modifiers_that_have_changed_places():
    pairs = {
        "STR": "STRmod",
        "DEX": "DEXmod ",
        "CON": "CONmod",
        "INT": "INTmod",
        "WIS": "WISmod",
        "CHA": "CHamod",
    }
    other = pairs | {small: large for large, small in pairs.items()}
    read = Read(pdf_file({other.get(name, name): text for name, text in PALADIN_FORM.items()}))
    assert read.sheet == Read(pdf_file(PALADIN_FORM)).sheet
    assert read.named("swapped")


@pytest.mark.parametrize(
    ("typed", "classes"),
    [
        ("Fighter 3 / Wizard 2", {"Fighter": 3, "Wizard": 2}),
        ("5th level Rogue (Thief)", {"Rogue": 5}),
        ("Life Cleric, lvl 4", {"Cleric": 4}),
        ("Blood Hunter 2", {"Blood Hunter": 2}),
    ],
)
def test_classes_as_people_write_them(typed, classes):
    assert Read(pdf_file(PALADIN_FORM | {"ClassLevel": typed})).sheet.classes == classes


def test_gaps_and_odd_figures_in_a_form_are_marked():
    read = Read(pdf_file(PALADIN_FORM | {"HPMax": "lots", "AC": "16 (18)", "Wpn1 AtkBonus": "0"}))
    assert (read.named("unread"), read.named("missing")) == (["HP: lots"], ["HP"])
    assert (read.named("uncertain"), read.named("odd")) == (["Armor Class: 16 (18)"], ["Longsword +1"])


def test_beyonds_names_for_the_fields():
    fields = {
        "CharacterName": "Una",
        "CLASS  LEVEL": "Wizard 2",
        "STR": "8",
        "DEX": "14",
        "MaxHP": "13",
        "AC": "12",
    }
    read = Read(pdf_file(fields | {"ST Strength": "-1", "StealthProf": "E", "spellName0": "Sleep [R]"}))
    assert (read.sheet.classes, read.sheet.hp.max, read.bonuses("Stealth")) == ({"Wizard": 2}, 13, [6])
    assert read.sheet.actions["Sleep"].spell_level == 1


REFUSED = {
    "flattened": pdf_file({}),
    "encrypted": pdf_file(PALADIN_FORM, password="secret"),
    "PDF is cut off": pdf_file(PALADIN_FORM)[:-200],
    "PDF is damaged": b"%PDF-1.7\nnothing\n%%EOF",
    "don't know that PDF's form": pdf_file({"Surname": "Smith"}),
    "no ability scores": pdf_file({"STR": "", "AC": ""}),
    "no name": beyond_file(""),
    "cut off or damaged": beyond_file("Ida")[:-50],
    "25 is not from": beyond_file("Ida", level=25),
    "stats": {"baseHitPoints": 3, "classes": []},
    "Pathbuilder": {"success": True, "build": {}},
    "pf2e": {"type": "character", "items": [], "system": {"details": {"keyability": {}}}},
    "Roll20": {"schema_version": 3, "character": {"attribs": []}},
    "Fantasy Grounds": b'<?xml version="1.0"?><root version="4"><character/></root>',
    "Dicecloud": {"creatures": [], "creatureProperties": []},
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_gives_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        Read(REFUSED[cause])


@pytest.mark.slow
def test_the_child_is_stopped_at_its_limit_and_starts_again():
    reader, data = worker.FileWorker(), beyond_file("Ida")
    try:
        with pytest.raises(Refusal, match="more time or memory"):
            reader.read(FIFTH, data, limit=1e-6)
        assert reader.read(FIFTH, data).sheet.name == "Ida"
    finally:
        reader.close()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_the_childs_memory_is_limited():
    child = Child(worker._limit_memory)
    try:
        with pytest.raises(MemoryError):
            child.run(partial(bytearray, worker.MEMORY_LIMIT), 10)
    finally:
        child.close()
