from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import scripted
from bot.refusal import Refusal
from bot.rules.game import Race
from bot.rules.play import checks, pools, rests
from bot.rules.sheets import abilities, corrections, creation, expoints, purses, scores, skills, stats
from bot.rules.sheets.abilities import AbilityRequest
from bot.rules.sheets.expoints import Order
from tests.sheets import LEGACY, finished, having

SIZES = dict(enumerate([1, 3, 5, 10, 20, 25, 30, 35, 40, 55, 75, 100, 200, 350, 675, 1250, 2500, 5000], -6))
POUNDS = [0.5, 2, 10, 25, 50, 100, 250, 500, 1e3, 2500, 5e3, 1e4, 25e3, 5e4, 1e5, 25e4, 5e5, 1e6]
FEET = [0.25, 0.5, 1, 1.75, 3, 5, 7, 9, 11, 13, 16, 20, 25, 30, 40, 60, 90, 150]


def step(sheet, after):
    after = stats.settle_maximums(LEGACY, after)
    creation.require_legal(LEGACY, sheet, after)
    return after


def take(sheet, name, kind=None, **figures):
    return step(
        sheet, abilities.buy(LEGACY, sheet, AbilityRequest(kind or LEGACY.kind_of(name), name, **figures))[0]
    )


def spent_out():
    """All 60 points and 25 ranks are gone."""
    sheet = creation.start(LEGACY, "Mira", None)
    sheet = step(sheet, scores.assign(LEGACY, sheet, dict.fromkeys(sheet.attributes, 5)))
    return step(sheet, creation.with_typed_ranks(LEGACY, sheet, "lore 10, bows 10, occupation: sailor 5"))


@pytest.mark.parametrize(("size", "hp"), SIZES.items())
def test_every_size_row(size, hp):
    sheet, row = finished(LEGACY, size=size), LEGACY.sizes[size]
    assert (sheet.hp.max, row.pounds, row.feet) == (hp, POUNDS[size + 6], FEET[size + 6])
    assert stats.stat(LEGACY, sheet, "Muscle from Size") == 5 * size


def test_races():
    sizes = {
        name: creation.with_race(LEGACY, finished(LEGACY), name.lower(), None).size for name in LEGACY.races
    }
    assert sizes == {
        "Human": 0,
        "Apsarava": 0,
        "Evengar": 0,
        "Vidari": 0,
        "Firna": -1,
        "Kulgeri": 1,
        "Juren": 5,
    }
    assert creation.with_race(LEGACY, finished(LEGACY), "Troll", 3).size_typed
    with pytest.raises(Refusal, match="give its size"):
        creation.with_race(LEGACY, finished(LEGACY), "Troll", None)


def test_a_race_may_have_its_own_maximums_and_mdef():
    game = LEGACY.but(
        races={"Giant": Race(size=5, highest={"Muscle": 15}, adds={"MDEF": 2}), "Human": Race()}
    )
    giant = creation.with_race(game, creation.start(game, "Mira", None), "giant", None)
    giant = scores.assign(game, giant, {"Muscle": 15})
    assert (stats.stat(game, giant, "MDEF"), purses.unspent(game, giant)["scores"]) == (2, 34)
    with pytest.raises(Refusal, match="maximum is 10"):
        creation.with_race(game, giant, "Human", None)


def test_derived_values():
    plain = finished(LEGACY, Intellect=8, Self_Control=6)
    assert {name: pool.max for name, pool in plain.pools.items()} == {"HP": 30, "AP": 6, "MP": 10, "SP": 10}
    assert [stats.stat(LEGACY, plain, name) for name in ("MDEF", "Speed")] == [0, 10]
    assert having(plain, "Spellcasting", attribute="Intellect").pools["MP"].max == 18
    assert having(plain, "Harness Spirit").pools["SP"].max == 16
    raised = having(
        plain, "Tempered", "Tempered", "Nimble Combatant", "Magic Point", "Spirit Point", amount=2
    )
    assert [pool.current for pool in raised.pools.values()] == [34, 8, 12, 12]
    assert stats.stat(LEGACY, having(plain, "Magic Defense", "Magic Defense"), "MDEF") == 2


def test_a_maximum_follows_its_score():
    caster = pools.spend(
        having(finished(LEGACY, Intellect=8, earned=6), "Spellcasting", attribute="Intellect"), "MP", 5
    )
    pool = stats.settle_maximums(
        LEGACY, expoints.buy(LEGACY, caster, Order(kind="attribute", name="intellect")).sheet
    ).pools["MP"]
    assert (pool.current, pool.max) == (14, 19)


def test_a_score_of_0_is_out_of_commission():
    assert [stats.out_of_commission(LEGACY, finished(LEGACY, Psyche=n)) for n in (0, 1)] == [["Psyche"], []]


def test_rest():
    sheet = pools.spend(pools.damage(finished(LEGACY, Endurance=4, skills={"Vitality": 3}), 20), "MP", 10)
    assert [pool.current for pool in rests.rest(LEGACY, sheet).pools.values()] == [17, 6, 10, 10]


FIGHTER = having(
    finished(
        LEGACY, size=1, Cunning=7, Agility=4, Courage=3, Charm=2, Intellect=8,
        skills={"Stealth": 2, "Dodge": 3, "Reaction": 6,
                "weapon: Bows": 5, "element: Fire": 4, "occupation: Sailor": 2},
    ),
    "Attractive", "Attractive", "Deformity", "Twitchy",
)  # fmt: skip


@pytest.mark.parametrize(
    ("what", "using", "parts"),
    [
        ("cunning", None, {"Cunning": 7}),
        ("search", None, {"Cunning": 7, "Search": 0}),
        ("stealth", None, {"Cunning": 7, "Stealth": 2, "Size (1)": -1}),
        ("attack", "bow", {"Cunning": 7, "Size (1)": -1, "Bows": 5}),
        ("attack", "bows, sailor", {"Cunning": 7, "Size (1)": -1, "Bows": 5, "Sailor": 2}),
        ("bow", None, {"Cunning": 7, "Size (1)": -1, "Bows": 5}),
        ("attack", "weapon: ladle", {"Cunning": 7, "Size (1)": -1, "Ladle": 0}),
        ("dodge", None, {"Agility": 4, "Dodge": 3, "Size (1)": -1}),
        ("parry", "shields", {"Agility": 4, "Size (1)": -1, "Shields": 0}),
        ("casting", "fire", {"Intellect": 8, "Fire": 4}),
        ("initiative", None, {"Courage": 3, "Reaction": 6}),
        ("lore", "sailor", {"Insight": 5, "Lore": 0, "Sailor": 2}),
        ("seduce", None, {"Charm": 2, "Seduce": 0, "Attractive": 2, "Deformity": -1, "Twitchy": -2}),
        ("leadership", None, {"Charm": 2, "Leadership": 0, "Attractive": 2}),
        ("disguise", None, {"Presence": 5, "Disguise": 0, "Deformity": -1}),
        ("perform", None, {"Presence": 5, "Perform": 0, "Twitchy": -2}),
        ("animal", None, {"Charm": 2, "Animal Control": 0, "Twitchy": -2}),
    ],
)
def test_every_roll(what, using, parts):
    roll = checks.check(LEGACY, having(FIGHTER, "Spellcasting", attribute="Intellect"), what, using)
    assert (roll.dice, dict(roll.parts)) == ("1d10", parts)


@pytest.mark.parametrize(
    ("what", "using", "cause"),
    [
        ("casting", None, "no caster"),
        ("attack", "fire", "does not go with"),
        ("sailor", None, "related check"),
        ("attack", "bows, daggers", "one weapon skill"),
        ("attack", "bwos", "Did you mean Bows"),
    ],
)
def test_checks_that_make_no_sense(what, using, cause):
    with pytest.raises(Refusal, match=cause):
        checks.check(LEGACY, FIGHTER, what, using)


def test_an_attack_must_exceed_and_the_resisting_side_wins_ties():
    sheet = finished(LEGACY)
    failed = {
        what: checks.check(LEGACY, sheet, what, difficulty=10).thrown(scripted([5])).failed
        for what in ("attack", "dodge", "parry", "lore")
    }
    assert failed == {"attack": True, "dodge": False, "parry": False, "lore": False}


def test_size_reminders():
    reminded = [name for name in LEGACY.skill_attributes if checks.check(LEGACY, FIGHTER, name).notes]
    assert reminded == ["Grip", "Might", "Gymnastics", "Perception", "Search"]
    assert checks.check(LEGACY, finished(LEGACY), "might").notes == ()


def test_the_purses():
    assert purses.unspent(LEGACY, creation.start(LEGACY, "Mira", None)) == {
        "scores": 48,
        "ranks": 25,
        "abilities": 15,
        "faults": 0,
    }
    assert purses.unspent(LEGACY, spent_out()) == {"scores": 0, "ranks": 0, "abilities": 15, "faults": 0}


def test_only_fault_points_buy_attributes_and_ranks():
    sheet = spent_out()
    with pytest.raises(Refusal, match="61 attribute points of 60"):
        step(sheet, scores.assign(LEGACY, sheet, {"Muscle": 6}))
    sheet = take(sheet, "Clumsy")
    sheet = step(sheet, scores.assign(LEGACY, sheet, {"Muscle": 6}))
    sheet = step(sheet, skills.buy_ranks(LEGACY, sheet, "Dash", 1))
    assert purses.unspent(LEGACY, sheet) == {"scores": 0, "ranks": 0, "abilities": 15, "faults": 0}
    with pytest.raises(Refusal, match="8 fault points"):
        step(sheet, abilities.take_back(sheet, "Clumsy"))


@pytest.mark.parametrize(
    ("rules", "earned"), [({}, 8), ({"expoints_first": False}, 3), ({"unspent_faults": "lapse"}, 0)]
)
def test_what_finishing_makes_of_fault_points(rules, earned):
    game = LEGACY.but(creation=LEGACY.creation.but(**rules))
    assert creation.finish(game, take(take(spent_out(), "Coward"), "Medic")).expoints.earned == earned


def test_reopening_makes_no_points_and_loses_none():
    sheet = creation.finish(LEGACY, take(take(spent_out(), "Coward"), "Medic"))
    sheet = creation.reopen(LEGACY, expoints.buy(LEGACY, sheet, Order(kind="attribute", name="Muscle")).sheet)
    sheet = corrections.correct(LEGACY, sheet, "Stealth", "12", None, None)
    assert purses.unspent(LEGACY, sheet) == {"scores": 0, "ranks": 0, "abilities": 10, "faults": 0}
    assert creation.finish(LEGACY, sheet).expoints.available == 2


def test_every_listed_price():
    listed = """Magic Defense 2, Attractive 2, Quick Draw 2, Draw Magic 3, Haymaker 3, Artful Dodger 4,
        Dual Weapons 4, Momentum 4, Strategist 4, Elemental Spirit 5, Medic 5, Mana Block 1, Poky Combatant 2,
        Deformity 2, Twitchy 6, Scrawny 1, Overwhelmed 2, Phobia 2, Sickly 2, Combat Shy 3, Dead Weight 4,
        Soft Hearted 4, Straight-Shooter 4, Nightmares 5, Clumsy 8, Coward 8, Spirit Blast 5"""
    expected = {
        name: int(price) for name, price in (entry.strip().rsplit(" ", 1) for entry in listed.split(","))
    }
    assert {name: e.price for name, e in LEGACY.catalogue.items() if isinstance(e.price, int)} == expected


@pytest.mark.parametrize(
    ("name", "figures", "costs"),
    [
        ("Rogue Spellcasting", {"attribute": "Psyche"}, [1, 2, 4, 7]),
        ("Spirit Blast", {}, [5] * 5),
        ("Spellcasting", {"cost": 3, "attribute": "Psyche"}, [3] * 5),
        ("Attractive", {}, [2] * 3),
        ("Medic", {}, [5]),
    ],
)
def test_advancing_to_the_cap(name, figures, costs):
    sheet, order = (
        having(finished(LEGACY, earned=99), "Harness Spirit"),
        Order(kind=LEGACY.kind_of(name), name=name, **figures),
    )
    for cost in costs:
        purchase = expoints.buy(LEGACY, sheet, order)
        assert (purchase.cost, purchase.typed) == (cost, "cost" in figures)
        sheet = purchase.sheet
    with pytest.raises(Refusal, match="the limit"):
        expoints.buy(LEGACY, sheet, order)


def test_ranks_cost_2_up_to_10():
    sheet = expoints.buy(
        LEGACY, finished(LEGACY, earned=4, skills={"Lore": 9}), Order(kind="skill", name="lore")
    ).sheet
    assert (sheet.skills, sheet.expoints.spent) == ({"Lore": 10}, 2)
    with pytest.raises(Refusal, match="0 to 10"):
        expoints.buy(LEGACY, sheet, Order(kind="skill", name="lore"))


@pytest.mark.parametrize(
    ("name", "figures", "cause"),
    [
        ("Spirit Blast", {}, "needs Harness Spirit"),
        ("Mana Block", {}, "makes a caster"),
        ("Tempered", {}, "Give its cost and its amount"),
        ("Tempered", {"cost": 2}, "Give the amount"),
        ("Tempered", {"cost": -2, "amount": 1}, "from 0"),
        ("Debt", {"cost": 6}, "from 1 to 5"),
        ("Medic", {"cost": 1}, "listed at 5"),
        ("Medic", {"kind": "fault"}, "is a trump"),
        ("Medik", {"kind": "trump"}, "Did you mean Medic"),
        ("Lucky", {"kind": "trump", "cost": 16}, "16 Expoints of 15"),
        ("Rogue Spellcasting", {}, "attribute to cast with"),
    ],
)
def test_abilities_refused(name, figures, cause):
    with pytest.raises(Refusal, match=cause):
        take(spent_out(), name, **figures)


def test_a_fault_that_lowers_nothing_gives_nothing():
    sheet = spent_out()
    for _ in range(5):
        sheet = take(sheet, "Poky Combatant")
    assert sheet.pools["AP"].max == 1
    with pytest.raises(Refusal, match="no further"):
        take(sheet, "Poky Combatant")
    propped = take(take(sheet, "Nimble Combatant", cost=1, amount=1), "Poky Combatant")
    with pytest.raises(Refusal, match="no further"):
        step(propped, abilities.take_back(propped, "Nimble Combatant"))


def test_what_another_ability_stands_on_cannot_be_taken_back():
    sheet = take(take(spent_out(), "Harness Spirit", cost=2), "Spirit Blast")
    with pytest.raises(Refusal, match="Take back Spirit Blast first"):
        step(sheet, abilities.take_back(sheet, "Harness Spirit"))


def test_skills_as_people_type_them():
    typed = "STEALTH 4; bows=3, Occupation sailor 2, elemental:fire 1, weapon: AK-47 2, hand to hand 1"
    expected = {
        "Stealth": 4,
        "weapon: Bows": 3,
        "occupation: Sailor": 2,
        "element: Fire": 1,
        "weapon: AK-47": 2,
        "weapon: Hand-to-hand": 1,
    }
    assert creation.with_typed_ranks(LEGACY, finished(LEGACY), typed).skills == expected


ABILITIES = [
    "Medic",
    "Attractive",
    "Momentum",
    "Magic Defense",
    "Clumsy",
    "Phobia",
    "Deformity",
    "Poky Combatant",
]
moves = st.one_of(
    st.tuples(st.just("score"), st.sampled_from(["Muscle", "Charm"]), st.integers(0, 11)),
    st.tuples(st.just("ranks"), st.sampled_from(["Lore", "Dash"]), st.integers(-1, 11)),
    st.tuples(st.sampled_from(["take", "take", "return"]), st.sampled_from(ABILITIES), st.none()),
)


@settings(max_examples=200)
@given(st.lists(moves, min_size=10, max_size=40))
def test_no_sequence_makes_points_from_nothing(sequence):
    sheet = start = spent_out()
    for move, name, number in sequence:
        with suppress(Refusal):
            if move == "score":
                sheet = step(sheet, scores.assign(LEGACY, sheet, {name: number}))
            elif move == "ranks":
                sheet = step(sheet, skills.buy_ranks(LEGACY, sheet, name, number))
            elif move == "take":
                bought = take(sheet, name)
                assert step(bought, abilities.take_back(bought, name)) == sheet
                sheet = bought
            else:
                sheet = step(sheet, abilities.take_back(sheet, abilities.find_held(sheet, name)))
        worth = {"trump": 0, "fault": 0}
        for held, ability in sheet.abilities.items():
            worth[ability.kind] += LEGACY.catalogue[held].price * len(ability.takes)
        beyond = 6 * max(0, sum(sheet.attributes.values()) - 60) + 2 * max(0, sum(sheet.skills.values()) - 25)
        spare = worth["fault"] - beyond - max(0, worth["trump"] - 15)
        assert spare >= 0
        assert creation.finish(LEGACY, sheet).expoints.earned == spare
    emptied = sheet.but(attributes=start.attributes, skills=start.skills, abilities={})
    assert purses.unspent(LEGACY, emptied) == purses.unspent(LEGACY, start)
