"""Effects, counters and temporary HP, and how the turns of a fight move them."""

import pytest

from tests.sheets import LEGACY, finished


@pytest.fixture
async def fight(legacy):
    """Mira, Tobin and two Wolves, in that order, in Mira's first turn."""
    for person, name in [(legacy.ada, "Mira"), (legacy.ben, "Tobin")]:
        legacy.plant(person.id, finished(LEGACY).but(name=name))
    await legacy.gm.types("npc add", name="Wolf", count=2)
    legacy.dice.will_show(10, 9, 1)
    await legacy.gm.types("initiative start", character="party, Wolf")
    await legacy.gm.types("initiative next")
    return legacy


async def passes(play, turns=1):
    return [await play.gm.types("initiative next") for _ in range(turns)][-1]


async def lasts(play, name, effect):
    """Whose turns begin with the effect still on."""
    seen = []
    while effect in play.sheet(name).effects:
        tracker = await passes(play)
        seen.append(tracker.text.partition("'s")[0])
    assert f"Ended: {effect} on {name}" in tracker
    return seen[:-1]


async def test_an_effect_is_a_named_term_in_each_roll_that_it_touches(fight):
    await fight.ada.types("effect add", name="Drunk", modifies="Agility -2, Lore +1d4")
    fight.dice.will_show(5, 5, 3, 5)
    assert "Drunk -2" in await fight.ada.types("check", what="Dodge")
    assert "13" in (lore := await fight.ada.types("check", what="Lore")).text.splitlines()
    assert "Drunk" in lore
    assert "Drunk" not in await fight.ada.types("check", what="Might")
    assert "Drunk" in await fight.ada.types("initiative show")
    await fight.ada.types("effect add", name="drunk", modifies="Might +1")
    assert (await fight.ben.types("effect list", character="Mira")).text == "Mira\n• Drunk · Might +1"


@pytest.mark.parametrize(
    ("bearer", "options", "turns"),
    [
        ("Mira", {"rounds": 1}, ["Tobin", "Wolf", "Mira"]),  # not counting the turn under way
        ("Tobin", {"rounds": 2}, ["Tobin", "Wolf", "Mira", "Tobin"]),
        ("Wolf 2", {"rounds": 1}, ["Tobin", "Wolf"]),
        ("Wolf 1", {"ends": "my-next-turn"}, ["Tobin", "Wolf"]),
    ],
)
async def test_how_long_an_effect_lasts(fight, bearer, options, turns):
    await fight.gm.types("effect add", name="Marked", character=bearer, **options)
    assert await lasts(fight, bearer, "Marked") == turns


@pytest.mark.parametrize(("command", "options"), [("hp damage", {"amount": "99"}), ("initiative remove", {})])
async def test_my_next_turn_comes_though_they_have_fallen_or_left(fight, command, options):
    await passes(fight)
    await fight.gm.types("effect add", name="Marked", character="Mira", ends="my-next-turn")
    await passes(fight)
    await fight.gm.types(command, character="Tobin", **options)
    assert await lasts(fight, "Mira", "Marked") == ["Mira"]


async def test_next_roll_is_the_first_that_it_touches(fight):
    await fight.ada.types("effect add", name="Spirit", modifies="Might +3", ends="next-roll")
    await fight.ada.types("check", what="Lore")
    assert "Spirit +3" in await fight.ada.types("check", what="Might")
    assert "Spirit" not in await fight.ada.types("check", what="Might")


async def test_each_of_a_pack_ticks_once_and_going_back_keeps_the_dice(fight):
    def wolves():
        return [fight.sheet(f"Wolf {number}").hp.current for number in (1, 2)]

    await fight.gm.types("effect add", name="Burning", each_turn="HP -1d4", rounds=1, character="Wolf")
    await passes(fight)
    fight.dice.will_show(1, 4)
    assert "Burning: Wolf 1 -1 HP\nBurning: Wolf 2 -4 HP" in await passes(fight)
    fight.dice.will_show(10, 1, 6, 1)
    await fight.ben.types("attack", target="Wolf 1")
    await fight.ben.is_refused("Only a GM", "initiative back")
    assert "Tobin's turn" in await fight.gm.types("initiative back")
    assert (wolves(), fight.sheet("Wolf 1").effects["Burning"].rounds) == ([25, 30], 1)
    fight.dice.will_show(2, 2)
    await passes(fight)
    assert wolves() == [24, 26]
    await passes(fight)
    assert not fight.sheet("Wolf 1").effects
    await fight.gm.types("initiative back")
    assert (fight.sheet("Tobin").pools["AP"].current, "Burning" in fight.sheet("Wolf 1").effects) == (3, True)


async def test_a_delay_neither_starts_nor_ends_a_turn(fight):
    await fight.gm.types("effect add", name="Bleeding", each_turn="HP -1", rounds=1, character="Tobin")
    await passes(fight)
    await fight.ada.is_refused("Only a GM", "initiative delay")
    assert "Wolf's turn" in await fight.ben.types("initiative delay")
    assert "Tobin's turn" in await passes(fight)
    assert (fight.sheet("Tobin").hp.current, "Bleeding" in fight.sheet("Tobin").effects) == (29, True)
    await fight.ben.is_refused("last in the order", "initiative delay")
    assert "Mira's turn\nRound 2" in await passes(fight)
    assert "Tobin's turn" in await passes(fight)


async def test_a_gm_corrects_a_place_and_can_undo_that(fight):
    await fight.gm.types("initiative set", total=15, character="Wolf 2")
    assert "Wolf's turn" in await passes(fight)
    await fight.gm.types("undo")
    await fight.gm.types("undo")
    assert "Tobin's turn" in await passes(fight)


async def test_going_back_on_a_delay_leaves_a_corrected_place(fight):
    await fight.ada.types("initiative delay")
    await fight.gm.types("initiative set", total=2, character="Mira")
    assert "02 Mira ◀" in await fight.gm.types("initiative back")


async def test_a_foe_that_leaves_its_pack_comes_back_to_a_turn_of_its_own(fight):
    await fight.gm.types("sheet edit", field="name", value="Alpha", character="Wolf 1")
    await fight.gm.types("initiative remove", character="Alpha")
    fight.dice.will_show(10)
    await fight.gm.types("initiative join", character="Alpha")
    assert [(await passes(fight)).text.partition("'s")[0] for _ in range(3)] == ["Alpha", "Tobin", "Wolf 2"]


async def test_foes_that_are_out_cold_are_passed_by(fight):
    await fight.gm.types("hp damage", amount="30", character="Wolf")
    tracker = await passes(fight, 2)
    assert ("Mira's turn" in tracker, "Every foe is down" in tracker) == (True, True)


async def test_a_defence_for_one_roll_is_used_up_by_an_attack(play):
    await play.ada.rolls_up("Mira")
    await play.gm.types("npc add", name="Orc")
    await play.ada.types("effect add", name="Shield", modifies="AC +5, to hit +1", ends="next-roll")
    seen = await play.gm.types("attack", target="Mira", character="Orc", times=2)
    assert ("Defence 15" in seen, "Defence 10" in seen) == (True, True)


async def test_a_spend_is_undone_under_a_counters_new_maximum(fight):
    await fight.ada.types("pool add", name="Arrows", maximum=10)
    spent = await fight.ada.types("pool spend", pool="Arrows", amount=5)
    await fight.ada.types("pool add", name="Arrows", maximum=20)
    assert "Arrows 5/20 → 10/20" in await fight.gm.presses(spent, "Undo")


async def test_a_pack_keeps_its_place_as_it_grows_and_a_new_one_leaves_the_old_behind(fight):
    await fight.gm.types("npc add", name="Wolf")
    assert "06 Wolf 1 · unhurt\n · Wolf 2 · unhurt\n · Wolf 3" in await fight.gm.types(
        "initiative join", character="Wolf"
    )
    await fight.gm.types("initiative end")
    await fight.gm.types("npc add", name="Wolf", count=2)
    tracker = await fight.gm.types("initiative start", character="Wolf")
    assert [name for name in (f"Wolf {n}" for n in range(1, 6)) if name in tracker] == ["Wolf 4", "Wolf 5"]


async def test_a_character_in_two_fights_ticks_in_the_first(fight):
    await fight.ada.types("effect add", name="Bleeding", each_turn="HP -1")
    elsewhere = fight.gm.at(await fight.channel("cellar"))
    await elsewhere.types("initiative start", character="Mira")
    await elsewhere.types("initiative next")
    assert fight.sheet("Mira").hp.current == 30
    await passes(fight, 3)
    assert fight.sheet("Mira").hp.current == 29


async def test_timed_effects_end_with_the_fight_and_the_rest_stay(fight):
    await fight.ada.types("effect add", name="Hasted", rounds=9)
    await fight.ada.types("effect add", name="Cursed", modifies="all -1")
    assert "Hasted on Mira" in await fight.gm.types("initiative end")
    assert list(fight.sheet("Mira").effects) == ["Cursed"]
    await fight.ada.presses(await fight.ada.types("effect remove", name="Cursed"), "Undo")
    assert list(fight.sheet("Mira").effects) == ["Cursed"]


async def test_players_see_the_names_of_a_foes_effects_and_put_none_on_others(fight):
    await fight.gm.types("effect add", name="Enraged", modifies="Attack +77", character="Wolf 1")
    assert (await fight.ada.types("effect list", character="Wolf 1")).text == "Wolf 1\n• Enraged"
    for other in ("Wolf 1", "Tobin", "party"):
        await fight.ada.is_refused("GM", "effect add", name="Doomed", character=other)


@pytest.mark.parametrize(
    ("command", "options", "most"),
    [("effect add", {}, 20), ("gear armour", {"bonus": 1}, 20), ("pool add", {"maximum": 3}, 24)],
)
async def test_the_limits_of_a_sheet(fight, command, options, most):
    for number in range(most):
        await fight.ada.types(command, name=f"Thing {number}", **options)
    await fight.ada.is_refused(str(most), command, name="One more", **options)


async def test_counters(play):
    ada = play.ada
    await ada.rolls_up("Mira")
    await ada.types("pool add", name="Arrows", maximum=12)
    await ada.types("pool add", name="Slots", maximum=3, rest=True)
    for name in ("arrows", "slots"):
        await ada.types("pool spend", pool=name, amount=2)
    await ada.is_refused("has 1", "pool spend", pool="Slots", amount=2)
    await ada.types("rest")
    assert [play.sheet("Mira").pools[name].current for name in ("Arrows", "Slots")] == [10, 3]
    await ada.is_refused("HP", "pool add", name="hp", maximum=3)
    await ada.presses(await ada.types("pool remove", name="Arrows"), "Undo")
    assert play.sheet("Mira").pools["Arrows"].current == 10


async def test_temporary_hp_go_first_are_never_healed_and_end_with_a_rest(play):
    async def after(command, **options):
        await play.ada.types(command, **options)
        return play.sheet("Mira").hp.current, play.sheet("Mira").hp.temp or 0

    await play.ada.rolls_up("Mira")
    assert await after("hp temp", amount=5) == (30, 5)
    assert await after("hp temp", amount=3) == (30, 5)
    assert await after("hp damage", amount="3") == (30, 2)
    assert await after("hp heal", amount="3") == (30, 2)
    assert await after("hp damage", amount="6") == (26, 0)
    assert await after("undo") == (30, 2)
    assert "+2 temporary" in await play.ben.types("sheet show", character="Mira")
    assert await after("rest") == (30, 0)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("immortal-legacy", {"skill": "Bows"}, "Give harm and ap too"),
        ("immortal-legacy", {"skill": "Bows", "harm": 1, "ap": 3, "dice": "1d6"}, "has no dice"),
        ("immortal-legacy", {"skill": "Lore", "harm": 1, "ap": 3}, "weapon skill"),
        ("deep-and-dark", {}, "needs dice"),
        ("deep-and-dark", {"dice": "1d6", "ap": 2}, "has no ap"),
    ],
)
async def test_a_weapon_asks_for_what_its_game_needs(play, game, options, cause):
    await play.gm.types("rules set", game=game)
    await play.ada.builds("Mira")
    await play.ada.is_refused(cause, "gear weapon", name="Bow", **options)


async def test_one_weapon_is_wielded_and_one_armour_worn(play):
    ada = play.ada
    await ada.rolls_up("Mira")
    for name in ("Axe", "Bow"):
        await ada.types("gear weapon", name=name, dice="d8")
    await ada.types("gear armour", name="Plate", bonus=5)
    assert "Defence 11" in await ada.types("gear armour", name="Hide", bonus=1)
    assert "Defence 15" in await ada.types("gear wield", name="plate")
    await ada.types("gear weapon", name="axe", bonus=1)
    assert (play.sheet("Mira").wielded, play.sheet("Mira").weapons["Axe"].dice) == ("Axe", "1d8")
    assert "Bare hands" in await ada.types("gear remove", name="Axe")
