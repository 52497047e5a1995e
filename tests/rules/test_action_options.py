"""An action's options, as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.rules.fight import deeds, effects, engine, plans
from bot.rules.fight.attacks import Combatants
from bot.rules.fight.deeds import ActionOptions
from bot.rules.game import modifiers
from bot.rules.play import items, pools
from bot.rules.sheets.kit import DamagePart, Repeat, Save, Uses
from bot.rules.sheets.sheet_file import read_sheet, write_sheet
from bot.rules.sheets.validity import check_sheet
from tests.loaded_dice import LoadedDice
from tests.sheets import D20, DEEP, LEGACY, MOVES, PERCENTILE, POOL, finished

HERO = items.add(pools.with_counter(D20, finished(D20, Strength=16), "Slots 3", 2, rests=True), "Potion", 2)
for _name in ("Bite", "Claw"):
    HERO = deeds.with_action(D20, HERO, _name, ActionOptions(hit="+3"))
NEEDS = {"saved": {"save": "Will Save 9", "damage": "1d6"}, "per_level": {"damage": "1d6"}}


def added(game=D20, sheet=HERO, **options):
    for option in list(options):
        options = NEEDS.get(option, {}) | options
    return check_sheet(game, deeds.with_action(game, sheet, "It", ActionOptions(**options))).actions["It"]


def parts(*found):
    return tuple(DamagePart(amount=amount, type=kind) for amount, kind in found)


@pytest.mark.parametrize(
    ("option", "ways", "stored"),
    [
        ("hit", ["+7", "7", " + 7 ", "+7 to hit", "＋７"], "7"),
        ("hit", ["-1", "−1"], "- 1"),
        (
            "hit",
            ["Dexterity + Proficiency", "dex+proficiency", "Dex mod + Prof", "Destreza + Proficiência"],
            "@{Dexterity} + @{Proficiency}",
        ),
        ("hit", ["ranged"], "@{Ranged}"),
        (
            "save",
            ["Reflex Save 15", "reflex 15", "DC 15 Reflex Save", "Reflex Save DC15", "Reflex Save: 15"],
            Save(check="Reflex Save", difficulty="15"),
        ),
        (
            "save",
            ["DC 15 Dex", "Dex save DC 15", "DC 15 Dexterity saving throw", "Dexterity 15"],
            Save(check="Reflex Save", difficulty="15"),
        ),
        ("save", ["Strength save 15"], Save(check="Strength", difficulty="15")),
        (
            "damage",
            ["7 (2d6) fire", "2d6 de fogo", "2d6 de dano de fogo", "2d6 hot fire"],
            parts(("2d6", "fire")),
        ),
        ("heals", ["1d8 + Wisdom modifier", "1d8+wis"], "1d8 + @{Wisdom}"),
        ("effect", ["Paralysed", "paralyzed"], "Paralysed"),
        ("save", ["Will Save 8 + Wisdom"], Save(check="Will Save", difficulty="8 + @{Wisdom}")),
        ("damage", ["2d6 fire", "2D6 Fire damage", "2d6[fire]", "2d6 fogo"], parts(("2d6", "fire"))),
        ("damage", ["2d6ro<3 + 4"], parts(("2d6ro<3 + 4", None))),
        ("damage", ["1d8+3 sonic", "1d8 sonic + 3"], parts(("1d8 + 3", "sonic"))),
        (
            "damage",
            [
                "1d8 + Strength slashing + 2d6 fire",
                "1d8+str slashing, 2d6 fire",
                "1d8 + Strength slashing plus 2d6 fire",
            ],
            parts(("1d8 + @{Strength}", "slashing"), ("2d6", "fire")),
        ),
        ("damage", ["Level * 5"], parts(("@{Level} × 5", None))),
        ("damage", ["1 slots 3"], (DamagePart(amount="1", pool="Slots 3"),)),
        ("saved", ["half", "Half damage", "1/2", "metade"], "half"),
        ("saved", ["none", "0"], None),
        ("heals", ["2d4+2", "2d4 + 2 HP"], "2d4 + 2"),
        ("cost", ["Slots 3", "slots 3 1", "Slots 3 x1", "1 Slots 3"], {"Slots 3": 1}),
        ("cost", ["Potion 2, HP 5", "2 potion and hp 5"], {"Potion": 2, "HP": 5}),
        ("uses", ["3/day", "3 / long rest", "3 per day", "3x/day"], Uses(times=3)),
        ("uses", ["1/short", "1/Short Rest", "1/curto"], Uses(times=1, per="short")),
        ("uses", ["5-6", "5–6", "Recharge 5-6", "(Recharge 5–6)"], Uses(times=1, recharge=5)),
        ("uses", ["3/round"], Uses(times=3, recharge=1)),
        ("uses", ["1/encounter"], Uses(times=1, per="fight")),
        ("per_level", ["1d6", "+1d6", "1d6 fire"], "1d6"),
        (
            "steps",
            ["Bite, Claw x2", "bite and 2 claws", "Bite + Claw ×2", "Bite, 2x Claw"],
            (Repeat(name="Bite"), Repeat(name="Claw", times=2)),
        ),
    ],
)
def test_each_way_of_typing_gives_the_same(option, ways, stored):
    assert [getattr(added(**{option: typed}), option) for typed in ways] == [stored] * len(ways)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (
            {"hit": "1d20+5"},
            "The hit option can't be used. Give numbers and names from the sheet, and no dice. "
            "For example: +7 or Melee",
        ),
        ({"hit": "Dexterty"}, "Did you mean Dexterity?"),
        ({"save": "Reflex Save"}, "Reflex Save needs a difficulty after it. For example: Reflex Save 13"),
        ({"save": "Pluck 15"}, "The save option can't be used. There is no check called “Pluck”."),
        ({"damage": "2d6 fier"}, "has no damage called “fier”. Did you mean fire?"),
        ({"damage": "1d8 + Strenth slashing"}, "I can't read “Strenth slashing”. Did you mean Strength?"),
        ({"damage": "1d8 Strength"}, "To add it, put + before it."),
        ({"damage": "41d6"}, "up to 40 dice"),
        ({"damage": "1d20 >= 5"}, "The damage option can't be used."),
        ({"damage": "-1d6"}, "never negative"),
        ({"damage": "1 acid + 1 cold + 1 fire + 1 poison + 1 sonic"}, "4 parts at most"),
        ({"heals": "1d6 fire"}, "with no type"),
        ({"effect": "Poison"}, "Did you mean Poisoned?"),
        ({"effect": "attacks disadvantge"}, "The effect option can't be used."),
        ({"effect": "Armour Class advantage"}, "is no check"),
        ({"cost": "Elixir 1"}, "no pool, counter or item called “Elixir”"),
        ({"uses": "often"}, "For example: 3/day, 1/short, 1/round, 1/fight or 5-6"),
        ({"uses": "1/week"}, "has no rest called “week”"),
        ({"steps": "Bite, Tail"}, "no action or weapon called “Tail”"),
        ({"steps": "Claw x11"}, "from 1 to 10 steps"),
        ({"steps": "Bite", "damage": "1"}, "Put the rest in its steps."),
        ({"heals": "1", "damage": "1"}, "make them two steps"),
        ({"hit": "+1", "saved": "half"}, "and no hit"),
        ({"effect": "Prone", "ends": "save"}, "needs the save option"),
        ({}, "Say what It does"),
    ],
)
def test_what_cannot_be_read_is_refused_when_it_is_added(options, cause):
    with pytest.raises(Refusal) as refusal:
        added(**options)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (DEEP, {"effect": "attacks advantage"}, "has no advantage or disadvantage"),
        (DEEP, {"text": "x", "concentration": True}, "has no concentration"),
        (MOVES, {"save": "Quick 7"}, "takes no difficulty"),
        (PERCENTILE, {"save": "Composure 15"}, "divides the skill"),
    ],
)
def test_what_the_game_lacks_is_refused(game, options, cause):
    with pytest.raises(Refusal, match=cause):
        added(game, finished(game), **options)


def test_a_check_that_needs_no_difficulty_takes_none():
    action = added(PERCENTILE, finished(PERCENTILE), save="Sanity", damage="1d6 sanity")
    assert (action.save, action.damage) == (
        Save(check="Composure"),
        (DamagePart(amount="1d6", pool="Sanity"),),
    )


@pytest.mark.parametrize(
    ("typed", "name", "modifies", "each_turn"),
    [
        ("prone", "Prone", None, None),
        ("Marked", "Marked", None, None),
        ("Ablaze: HP -1d4", "Ablaze", None, [("HP", "-1d4")]),
        ("Attack: -2", None, [("Attack", "-2")], None),
        (
            "Webbed: Poisoned, AC -1",
            "Webbed",
            [("Armour Class", "-1"), ("attacks", "disadvantage"), ("checks", "disadvantage")],
            None,
        ),
    ],
)
def test_an_effect_is_a_condition_or_modifiers_with_or_without_a_name(typed, name, modifies, each_turn):
    action = added(effect=typed)
    found = [
        found and [(each.of, each.by) for each in found] for found in (action.modifies, action.each_turn)
    ]
    assert (action.effect, *found) == (name, modifies, each_turn)


@pytest.mark.parametrize(
    ("ways", "stored"),
    [
        (
            ["attacks +1d4, saves +1d4", "+1d4 to attack rolls, +1d4 to saving throws"],
            [("attacks", "+1d4"), ("saves", "+1d4")],
        ),
        (
            ["Sneaking advantage", "advantage on sneaking", "sneaking: adv", "Sneaking vantagem"],
            [("Sneaking", "advantage")],
        ),
        (["attacks +1, attacks advantage"], [("attacks", "+1"), ("attacks", "advantage")]),
        (["Reflex Save fails", "fails reflex"], [("Reflex Save", "fails")]),
        (
            ["resist fire, cold", "resistant to fire and cold", "fire resistance, resist cold damage"],
            [("fire", "resist"), ("cold", "resist")],
        ),
        (["immune poison, Poisoned"], [("poison", "immune"), ("Poisoned", "immune")]),
        (["vulnerable Radiant, helpless"], [("radiant", "vulnerable"), ("all", "helpless")]),
    ],
)
def test_modifiers(ways, stored):
    assert [[(each.of, each.by) for each in effects.read_modifiers(D20, HERO, typed)] for typed in ways] == [
        stored
    ] * len(ways)


def test_a_condition_includes_another_and_a_circle_does_no_harm():
    stunned = D20.conditions["Stunned"].but(includes=("Paralysed",))
    circular = D20.but(conditions=D20.conditions | {"Stunned": stunned})
    assert modifiers.of_condition(circular, "Paralysed") == modifiers.of_condition(D20, "Stunned")


def test_the_same_name_again_changes_only_the_options_given():
    sheet = deeds.with_action(D20, HERO, "Zap", ActionOptions(hit="+2", damage="1d6", uses="2/day", rounds=2))
    sheet = deeds.with_action(
        D20, sheet.but(used={"Zap": 2}), "zap", ActionOptions(hit="none", uses="1/day", rounds=0)
    )
    assert (sheet.actions["Zap"], sheet.used) == (added(damage="1d6", uses="1/day"), {"Zap": 1})


PIECES = [
    "1d6",
    "2",
    "Strength",
    "Level",
    "Brawn",
    "Melee",
    "Might",
    "Bold",
    "fire",
    "HP",
    "Sanity",
    "Will Save",
    "Dodge",
]
PIECES += [
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    ",",
    ":",
    "d6",
    "!",
    "kh1",
    "half",
    "temp",
    "attacks",
    "fails",
    "resist",
    "0",
    "@{",
    "}",
]
TYPED = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(" ".join)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from([D20, DEEP, LEGACY, MOVES, PERCENTILE, POOL]),
    st.lists(
        st.tuples(st.sampled_from(["hit", "save", "damage", "saved", "heals", "effect", "per_level"]), TYPED),
        max_size=12,
    ),
)
def test_whatever_is_accepted_can_be_played_and_exported(game, changes):
    sheet = finished(game)
    for option, typed in changes:
        try:
            sheet = check_sheet(game, deeds.with_action(game, sheet, "It", ActionOptions(**{option: typed})))
        except Refusal:
            continue
        plan = plans.plan_deed(game, sheet, 1, "It", sheet.actions["It"], plans.Circumstances())
        assert engine.play(Combatants(game, {1: sheet, 2: finished(game)}, LoadedDice()), [plan], [2]).blows
        assert read_sheet(write_sheet(sheet), lambda _: game).sheet.actions == sheet.actions


@pytest.mark.parametrize("typed", ["1d6 SAN", "1d6 sanity points", "1d6 Sanity loss", "1d6 de Sanidade"])
def test_a_pool_as_people_write_it_is_no_type_of_damage(typed):
    (part,) = added(PERCENTILE, finished(PERCENTILE), damage=typed).damage
    assert (part.pool, part.type) == ("Sanity", None)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("1d6 Santy", "Did you mean Sanity"), ("1/1d6 Sanity", "what a success takes in saved")],
)
def test_a_loss_that_would_be_misread_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        added(PERCENTILE, finished(PERCENTILE), damage=typed)
