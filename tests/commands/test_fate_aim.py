"""Fate acts on the roll that the player is looking at, and costs what it says."""

import pytest

HOUR = 3_600


async def rolls(play, person, faces, command, **options):
    play.dice.will_show(*faces)
    return await person.types(command, **options)


@pytest.mark.parametrize(
    ("command", "options", "faces", "result"),
    [("fate spend reroll", {}, [9], "3 → 9"), ("fate spend bonus", {"when": "after"}, [], "3 → 8")],
)
async def test_the_latest_roll_counts_whoever_typed_it(party, command, options, faces, result):
    await rolls(party, party.ada, [19], "check", what="brawn", difficulty=10)
    await rolls(party, party.gm, [3], "check", what="logic", difficulty=10, player=party.ada)
    await rolls(party, party.gm, [1], "check", what="savvy", player=party.ada, secret=True)
    seen = await rolls(party, party.ada, faces, command, **options)
    assert f"Mira · Logic\n{result}" in seen


@pytest.mark.parametrize("by_gm", [False, True])
async def test_fate_rerolls_damage_and_hp_moves_by_the_difference(party, by_gm):
    await party.ada.types("check", what="brawn")
    await rolls(party, party.gm if by_gm else party.ada, [8], "hp damage", amount="1d8", player=party.ada)
    await party.gm.types("hp damage", amount="1", player=party.ada)
    await party.ada.is_refused("takes no Fate bonus", "fate spend bonus", when="after")
    seen = await rolls(party, party.ada, [2], "fate spend reroll")
    assert "8 → 2" in seen
    assert "HP 21 → 27/30" in seen
    assert party.sheet("Mira").fate == 2
    await party.gm.types("undo", entry=5)
    assert party.sheet("Mira").hp.current == 29


async def test_rerolled_healing_is_capped_as_it_would_have_been(party):
    await party.ada.types("hp damage", amount="5")
    healed = await rolls(party, party.ada, [8], "hp heal", amount="1d8")
    party.dice.will_show(3)
    rerolled = await party.ada.presses(healed, "Re-roll")
    assert party.sheet("Mira").hp.current == 28
    await party.gm.presses(rerolled, "GM: undo")
    assert (party.sheet("Mira").hp.current, party.sheet("Mira").fate) == (30, 3)


async def test_the_blow_that_killed_can_be_rerolled_and_no_other(party):
    blow = await rolls(party, party.gm, [40], "hp damage", amount="1d40", player=party.ada)
    party.dice.will_show(10)
    assert "back from death" in await party.ada.presses(blow, "Re-roll")
    await party.gm.types("hp damage", amount="1d4", player=party.ada)
    await party.ada.types("hp damage", amount="99")
    await party.ada.is_refused("dead", "fate spend reroll")


async def test_damage_to_a_foe_is_rerolled_without_its_numbers(party):
    await party.gm.types("npc add", name="Ogre", hp=777)
    await party.gm.types("initiative start")
    await party.gm.types("initiative join", character="Ogre")
    await rolls(party, party.ada, [1], "hp damage", amount="1d8", character="Ogre")
    seen = await rolls(party, party.ada, [8], "fate spend reroll")
    assert "Damage to Ogre · 1d8\n1 → 8" in seen
    assert "769" not in seen
    assert (party.sheet("Ogre").hp.current, party.sheet("Mira").fate) == (769, 2)


@pytest.mark.parametrize(
    ("command", "options", "cause"), [("undo", {}, "undone"), ("rest", {"character": "Mira"}, "rested since")]
)
async def test_damage_that_no_longer_counts_costs_no_fate(party, command, options, cause):
    await party.gm.types("hp damage", amount="1d8", player=party.ada)
    await party.gm.types(command, **options)
    await party.ada.is_refused(cause, "fate spend reroll")


async def test_damage_stands_after_40_later_changes(party):
    blow = await party.gm.types("hp damage", amount="1d8", player=party.ada)
    for command in ["hp damage", "hp heal"] * 20:
        await party.gm.types(command, amount="1", player=party.ada)
    assert "Too much has happened" in await party.ada.presses(blow, "Re-roll")
    assert party.sheet("Mira").fate == 3


async def test_a_gm_who_deals_damage_does_not_spend_the_victims_fate(party):
    await party.gm.types("npc add", name="Ogre")
    blow = await party.gm.types("hp damage", amount="1d8", player=party.ada)
    assert "Which foe" in await party.gm.presses(blow, "Re-roll")
    assert party.sheet("Mira").fate == 3


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [("fate spend reroll", {}, "Re-roll"), ("fate spend bonus", {"when": "after"}, "+5")],
)
async def test_an_old_roll_is_shown_and_asked_about(party, command, options, button):
    await rolls(party, party.ada, [7], "check", what="brawn", difficulty=10)
    await party.env.advance_time(HOUR + 5)
    question = await party.ada.types(command, **options)
    assert question.private
    assert "Mira · Brawn\n7 ❌" in question
    assert party.sheet("Mira").fate == 3
    assert not (await party.ada.presses(question, button)).private
    assert party.sheet("Mira").fate == 2


async def test_forcing_an_old_roll_asks_too_and_a_fresher_one_does_not(party):
    await party.ada.types("check", what="brawn")
    await party.env.advance_time(HOUR - 60)
    await party.ben.types("check", what="brawn")
    await party.env.advance_time(HOUR - 60)
    assert (
        "Force the re-roll · 1 Fate" in (await party.ben.types("fate spend reroll", player=party.ada)).buttons
    )
    assert "spends Fate" in await party.ben.types("fate spend reroll")


async def test_a_roll_hidden_from_the_owner_takes_nothing_and_leaves_no_trace(party):
    await party.ada.types("fate spend bonus", when="before")
    await party.ada.types("item add", name="Rope")
    before = party.stored()
    hidden = await rolls(party, party.gm, [4], "check", what="logic", player=party.ada, secret=True)
    assert "Fate +10" not in hidden
    assert hidden.buttons == ["Reveal"]
    await party.gm.is_refused("hidden from its player", "fate spend reroll")
    after = party.stored()
    assert {table for table in after if after[table] != before[table]} == {"rolls", "latest_acts"}
    assert "Rope 1 → 0" in await party.ada.types("undo")


@pytest.mark.parametrize("dice", ["1d100<=40", "1d100<41", "1d100=35"])
async def test_a_bonus_never_harms(party, dice):
    await party.ada.types("fate spend bonus", when="before")
    seen = await rolls(party, party.ada, [35], "roll", dice=dice)
    assert "Success" in seen
    assert seen.buttons == ["Re-roll · 1 Fate"]
    await party.ada.is_refused("would not help", "fate spend bonus", when="after")
    assert party.sheet("Mira").bonuses_waiting == 1


async def test_a_bonus_is_offered_on_an_exact_number_that_it_would_reach(party):
    seen = await rolls(party, party.ada, [5, 10], "roll", dice="2#d20=10")
    await party.ada.is_refused("would spoil it", "fate spend bonus", when="after", which=2)
    assert "5 → 10" in await party.ada.picks(await party.ada.presses(seen, "+5"), "Which", "1st")


async def test_there_are_no_fate_buttons_that_could_only_be_refused(play):
    assert (await play.ada.types("roll", dice="d20")).buttons == []
    await play.ada.rolls_up("Mira")
    assert (await play.ada.types("roll", dice="d20")).buttons == ["Re-roll · 1 Fate", "+5 · 1 Fate"]
    await play.gm.types("sheet set", field="fate", value="0", player=play.ada)
    assert (await play.ada.types("roll", dice="d20")).buttons == []
    await play.ben.rolls_up("Tobin")
    assert (await play.ada.types("roll", dice="d20")).buttons == ["Re-roll · 1 Fate"]
    assert (await play.ada.types("roll", dice="d20", secret=True)).buttons == ["Reveal"]


async def test_the_one_named_pays(party):
    await party.ben.rolls_up("Second")
    question = await party.ben.presses(await party.ada.types("check", what="brawn"), "Re-roll")
    assert "Second's Fate Points" in question
    await party.ben.types("sheet use", character="Tobin")
    await party.ben.presses(question, "Force the re-roll")
    assert [party.sheet(name).fate for name in ("Tobin", "Second")] == [3, 2]


@pytest.mark.parametrize("typed", [False, True])
async def test_a_gm_with_no_character_picks_a_foe_to_pay(party, typed):
    gm, check = party.gm, await party.ada.types("check", what="brawn")
    assert "/npc add" in await gm.presses(check, "Re-roll")
    await gm.types("npc add", name="Wolf", count=2)
    question = await (
        gm.types("fate spend reroll", player=party.ada) if typed else gm.presses(check, "Re-roll")
    )
    forced = await gm.picks(question, "Choose a foe", "Wolf 2")
    assert "Wolf 2 spends Fate to force" in forced
    assert "◆" not in forced
    assert [party.sheet(name).fate for name in ("Mira", "Wolf 1", "Wolf 2")] == [3, 3, 2]


async def test_a_late_reveal_offers_only_what_can_be_done(party):
    stale = await rolls(party, party.ada, [8], "check", what="brawn", difficulty=10, secret=True)
    latest = await rolls(party, party.ada, [8], "check", what="brawn", difficulty=10, secret=True)
    await party.env.advance_time(600)
    late = await party.ada.presses(stale, "Reveal")
    assert (late.buttons, "save it" in late) == ([], False)
    assert "+5 would save it" in await party.ada.presses(latest, "Reveal")


async def test_undoing_a_reroll_says_that_the_roll_stands_and_a_secret_one_has_no_button(party):
    rerolled = await party.ada.presses(await party.ada.types("check", what="brawn"), "Re-roll")
    assert "Any roll that it changed stands" in await party.gm.presses(rerolled, "GM: undo")
    await party.ada.types("check", what="brawn", secret=True)
    assert "GM: undo" not in (await party.ada.types("fate spend reroll")).buttons
