import pytest

from bot.refusal import Refusal
from bot.rules.game.game_file import bundled, read_game
from bot.rules.levels import choices, classes, encounters, grants
from bot.rules.play import checks, rests
from bot.rules.sheets import creation, features, purses, stats
from bot.rules.sheets.sheet import CreationState
from bot.rules.sheets.validity import check_sheet
from bot.rules.value import FaultyFile
from tests.sheets import FIFTH, classed

# The SRD's figures, written out apart from the game's file.
HIT_DICE = {"Barbarian": 12, "Fighter": 10, "Paladin": 10, "Ranger": 10, "Sorcerer": 6, "Wizard": 6}
PROFICIENCY = {1: 2, 5: 3, 11: 4, 20: 6}
FULL = {1: [2], 5: [4, 3, 2], 11: [4, 3, 3, 3, 2, 1], 20: [4, 3, 3, 3, 3, 2, 2, 1, 1]}
HALF = {1: [], 5: [4, 2], 11: [4, 3, 3], 20: [4, 3, 3, 3, 2]}
SLOTS = {
    **dict.fromkeys(("Bard", "Cleric", "Druid", "Sorcerer", "Wizard"), FULL),
    **dict.fromkeys(("Paladin", "Ranger"), HALF),
    "Warlock": {1: [1], 5: [0, 0, 2], 11: [0, 0, 0, 0, 3], 20: [0, 0, 0, 0, 4]},
}


def slots(sheet):
    found = [
        sheet.pools[name].max if (name := f"Slots {level}") in sheet.pools else 0 for level in range(1, 10)
    ]
    return found[: max((place + 1 for place, count in enumerate(found) if count), default=0)]


def up(sheet, calling=None):
    return check_sheet(
        FIFTH, grants.follow(FIFTH, sheet, classes.level_up(FIFTH, sheet, calling, by_gm=True))
    )


@pytest.mark.parametrize("level", PROFICIENCY)
@pytest.mark.parametrize("calling", FIFTH.classes)
def test_every_class_as_chosen_for_its_player(calling, level):
    sheet, die = classed(f"{calling} {level}"), HIT_DICE.get(calling, 8)
    each_level = (
        (sheet.attributes["Constitution"] - 10) // 2 + (sheet.race == "Dwarf") + (calling == "Sorcerer")
    )
    assert sheet.hp.current == sheet.hp.max == die + (level - 1) * (die // 2 + 1) + level * each_level
    assert stats.stat(FIFTH, sheet, "Proficiency") == PROFICIENCY[level]
    assert slots(sheet) == SLOTS.get(calling, {}).get(level, [])
    assert {each.left for each in choices.every_choice(FIFTH, sheet)} == {0}
    assert max(sheet.attributes.values()) <= 20
    assert sum(name.endswith(" Save") for name in sheet.skills) == 2
    assert sheet.wielded in sheet.weapons
    given = {name for each in features.held(FIFTH, sheet).values() for name in each.actions}
    assert given <= sheet.actions.keys()
    assert max((each.spell_level or 0 for each in sheet.actions.values()), default=0) == len(slots(sheet))


def test_what_is_usual_is_in_the_library_and_on_the_classs_list():
    library = choices.library_of(FIFTH)
    for name, each in FIFTH.classes.items():
        assert [gear for gear in each.usual.gear if not library.gear.find(gear)] == []
        assert [spell for spell in each.usual.spells if name not in library.spells[spell].classes] == []


@pytest.mark.parametrize("method", ["array", "point-buy", "manual"])
def test_each_method_comes_to_the_array_in_the_classs_order(method):
    wizard = classed("Wizard 1", method=method, race="Human")
    assert list(wizard.attributes.values()) == [9, 14, 15, 16, 13, 11]
    assert not any(
        purses.debts(FIFTH, wizard.but(attributes={name: n - 1 for name, n in wizard.attributes.items()}))
    )


@pytest.mark.parametrize(
    ("calling", "expected"),
    [
        ("Paladin 3, Sorcerer 2", [4, 2]),
        ("Paladin 1, Wizard 1", [2]),
        ("Paladin 5, Ranger 5", [4, 3]),
        ("Wizard 2, Warlock 2", [5]),
    ],
)
def test_slots_in_combination(calling, expected):
    assert slots(classed(calling)) == expected


def test_a_short_rest_gives_back_only_the_pacts_slots():
    sheet = classed("Wizard 2, Warlock 2")
    spent = sheet.but(pools=sheet.pools | {"Slots 1": sheet.pools["Slots 1"].set_to(0)})
    assert [rests.rest(FIFTH, spent, kind).pools["Slots 1"].current for kind in ("short", None)] == [2, 5]


def test_a_second_short_rest_gives_back_no_other_slots():
    sheet = classed("Wizard 2, Warlock 2")
    rested = rests.rest(
        FIFTH, sheet.but(pools=sheet.pools | {"Slots 1": sheet.pools["Slots 1"].set_to(0)}), "short"
    )
    assert rests.rest(FIFTH, rested, "short").pools["Slots 1"].current == 2
    assert rests.rest(FIFTH, rested).pools["Slots 1"] == sheet.pools["Slots 1"]


def test_two_classes_are_given_the_scores_that_combining_them_takes():
    both = classed("Paladin 2, Sorcerer 3")
    assert (min(both.attributes["Strength"], both.attributes["Charisma"]) >= 13, both.worn) == (
        True,
        "Chain Mail",
    )


def test_a_second_class_gives_no_saves_and_its_own_hit_die():
    fighter = classed("Fighter 2")
    both = up(fighter, "Wizard")
    assert (both.hp.max - fighter.hp.max, both.skills) == (4 + 2, fighter.skills)
    assert rests.spend_dice(FIFTH, both.but(rest_dice_spent=1), 2)[0].dice == "1d10+1d6"
    with pytest.raises(Refusal, match="takes Intelligence 13"):
        classes.level_up(FIFTH, classes.with_earned_for(FIFTH, fighter, 3), "Wizard", by_gm=False)


def test_a_level_keeps_what_is_spent_and_what_the_player_has_changed():
    rogue, barbarian = classed("Rogue 2"), classed("Barbarian 2")
    assert up(rogue).actions["Sneak Attack"].damage[0].amount == "2d6"
    own = rogue.actions["Sneak Attack"].but(text="Mine")
    assert up(rogue.but(actions=rogue.actions | {"Sneak Attack": own})).actions["Sneak Attack"] == own
    tired = up(barbarian.but(pools=barbarian.pools | {"Rages": barbarian.pools["Rages"].set_to(0)}))
    assert (tired.pools["Rages"].current, tired.pools["Rages"].max) == (1, 3)


@pytest.mark.parametrize(
    ("calling", "armour_class"),
    [
        ("Barbarian 1", 10 + 1 + 2),
        ("Monk 1", 10 + 3 + 2),
        ("Fighter 1", 16 + 2 + 1),
        ("Cleric 1", 14 + 1 + 2),
    ],
)
def test_armour_class(calling, armour_class):
    assert stats.stat(FIFTH, classed(calling), "Armor Class") == armour_class


def test_medium_armour_takes_two_of_dexterity_and_two_unarmoured_defences_do_not_add_up():
    cleric = classed("Cleric 1")
    assert (
        stats.stat(FIFTH, cleric.but(attributes=cleric.attributes | {"Dexterity": 20}), "Armor Class") == 18
    )
    assert stats.stat(FIFTH, up(classed("Monk 1"), "Barbarian"), "Armor Class") == 15


def test_expertise_doubles_proficiency_in_the_passive_score_too():
    rogue = classed("Rogue 1")
    assert (checks.figure(FIFTH, rogue, "Stealth"), stats.stat(FIFTH, rogue, "Passive Perception")) == (
        "+7",
        15,
    )


def test_only_two_skills_may_be_off_the_classs_list():
    sheet = classes.with_classes(FIFTH, creation.start(FIFTH, "Mira", None), "Wizard")
    with pytest.raises(Refusal, match="Survival can't be chosen"):
        choices.choose(FIFTH, sheet, "skills", ["Athletics", "Stealth", "Survival"])


def test_a_half_elfs_two_points_go_to_two_other_scores():
    sheet = creation.with_race(FIFTH, creation.start(FIFTH, "Mira", None), "Half-Elf", None)
    sheet = choices.choose(FIFTH, classes.with_classes(FIFTH, sheet, "Bard"), "increases", ["Wisdom"])
    assert {"Wisdom", "Charisma"}.isdisjoint(choices.find(FIFTH, sheet, "increases").options)


def test_reopening_and_finishing_again_adds_the_races_scores_once():
    sheet = classed("Fighter 4")
    assert creation.finish(FIFTH, creation.reopen(FIFTH, sheet)).attributes == sheet.attributes


@pytest.mark.parametrize(
    ("worths", "word"),
    [([50], ""), ([50] * 4, "deadly"), ([700], "hard"), ([50] * 6 + [700], "deadly"), ([200], "easy")],
)
def test_how_hard_a_fight_is(worths, word):
    blank = creation.blank(FIFTH, "Foe", CreationState())
    heroes = [blank.but(classes={"Fighter": 2})] * (2 if len(worths) == 4 else 4)
    assert encounters.hardness(FIFTH, heroes, [blank.but(worth=each) for each in worths]) == word


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"1d10 + Fighter"', '"1d10 + Figter"', "features.Second Wind.actions.Second Wind: The heals option"),
        ('"Dexterity Save evasion"', '"Dexterity Save evaded"', "features.Evasion.effect: I can't read"),
        ('features.1 = ["Rage"', 'features.1 = ["Rge"', "classes.Barbarian.features: “Rge” is not under"),
        (
            '"Armor Class" = { sum = [10,',
            '"Armor Class" = { sum = ["Speed",',
            "“Speed” is not a stat that can",
        ),
    ],
)
def test_a_fault_in_a_file_has_its_place(old, new, fault):
    assert grants.require_readable(FIFTH)
    with pytest.raises(Refusal, match=fault):
        grants.require_readable(read_game(bundled()["5e"].replace(old, new, 1)))


def test_a_game_cannot_rename_the_slots_that_the_librarys_spells_cost():
    renamed = bundled()["5e"].replace("[levelling]\n", '[levelling]\nslot = "Mana"\n', 1)
    with pytest.raises(FaultyFile, match=r"levelling\.slot"):
        read_game(renamed)
