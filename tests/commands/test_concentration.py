import pytest


@pytest.fixture
async def blessed(troll_fight):
    """Tobin concentrates on Bless, which both heroes have. The Troll's Slam never misses."""
    play = troll_fight
    await play.ben.types("action add", name="Bless", effect="attacks +1d4", rounds=10, concentration=True)
    await play.gm.types("action add", name="Slam", hit="+30", damage="24", character="Troll")
    await play.ben.types("use", action="Bless", target="party")
    return play


def bearers(play, effect="Bless"):
    return [name for name in ("Mira", "Tobin", "Troll") if effect in play.sheet(name).effects]


async def slam(play, save):
    play.dice.will_show(10, save)
    return await play.gm.types("use", action="Slam", target="Tobin", character="Troll")


async def test_damage_rolls_the_save_on_the_same_card_against_half_of_it(blessed):
    assert "Tobin · HP 36/36 · ✓ has acted · concentrating" in await blessed.ada.types("initiative show")
    kept = await slam(blessed, 12)
    assert "Tobin keeps concentrating on Bless · Fortitude Save 12 against 12" in kept
    await blessed.gm.presses(kept, "GM: undo")
    lost = await slam(blessed, 11)
    assert ("Bless ends" in lost, lost.others, bearers(blessed)) == (True, [], [])
    await blessed.gm.presses(lost, "GM: undo")
    assert bearers(blessed) == ["Mira", "Tobin"]


@pytest.mark.parametrize(("choice", "face"), [("Re-roll Fortitude Save", 20), ("Re-roll Troll's Attack", 1)])
async def test_fate_on_the_save_or_on_the_blow_brings_it_back(blessed, choice, face):
    picker = await blessed.ben.presses(await slam(blessed, 2), "Luck…")
    blessed.dice.will_show(face)
    spent = await blessed.ben.picks(picker, "Spend", choice)
    assert bearers(blessed) == ["Mira", "Tobin"]
    await blessed.gm.presses(spent, "GM: undo")
    assert bearers(blessed) == []


async def test_falling_ends_it_and_fate_that_spares_the_fall_brings_it_back(blessed):
    await blessed.gm.types("hp set", current=5, character="Tobin")
    card = await slam(blessed, 20)
    assert ("Bless ends" in card, bearers(blessed)) == (True, [])
    blessed.dice.will_show(1)
    await blessed.ben.picks(await blessed.ben.presses(card, "Luck…"), "Spend", "Re-roll Troll's Attack")
    assert bearers(blessed) == ["Mira", "Tobin"]


@pytest.mark.parametrize(
    ("command", "options"),
    [("hp set", {"current": 0}), ("hp damage", {"amount": "99"}), ("effect add", {"name": "Stunned"})],
)
async def test_whatever_fells_the_holder_ends_it_in_the_same_entry(blessed, command, options):
    done = await blessed.gm.types(command, character="Tobin", **options)
    assert ("Bless ends" in done, bearers(blessed), blessed.sheet("Mira").hp.current) == (True, [], 36)
    await blessed.gm.presses(done, "Undo")
    assert bearers(blessed) == ["Mira", "Tobin"]


async def test_plain_damage_rolls_it_too_and_fate_works_on_that(blessed):
    blessed.dice.will_show(9, 10)
    card = await blessed.ben.types("hp damage", amount="3")
    assert ("Bless ends · Fortitude Save 9" in card, bearers(blessed)) == (True, [])
    assert "Only a GM" in await blessed.ben.tries("undo")
    assert "keeps concentrating" in await blessed.ben.presses(card, "Re-roll the save")
    assert bearers(blessed) == ["Mira", "Tobin"]


async def test_a_tick_and_a_trap_roll_it_too(blessed):
    await blessed.ben.types("effect add", name="Ablaze", each_turn="HP -1")
    blessed.dice.will_show(15)
    assert "keeps concentrating" in await blessed.gm.types("initiative next")
    trap = await blessed.gm.types("ask", what="Reflex Save", difficulty=30, damage="2")
    blessed.dice.will_show(1, 1)
    assert "Bless ends" in await blessed.ben.presses(trap, "Roll")
    assert bearers(blessed) == []


async def test_starting_another_ends_the_first_even_if_it_takes_hold_of_nobody(blessed):
    await blessed.ben.types(
        "action add", name="Hold", save="Will Save 2", effect="Paralysed", concentration=True
    )
    blessed.dice.will_show(20)
    card = await blessed.ben.types("use", action="Hold", target="Troll")
    assert ("Bless ends" in card, bearers(blessed)) == (True, [])
    assert "concentrating · *Hold*" in await blessed.ada.types("initiative show")


async def test_an_action_with_no_effect_leaves_a_reminder_on_its_user(blessed):
    await blessed.ben.types("action add", name="Beam", damage="1", concentration=True)
    await blessed.ben.types("use", action="Beam", target="Troll")
    assert (bearers(blessed, "Beam"), bearers(blessed)) == (["Tobin"], [])


async def test_its_holder_can_let_it_go_and_another_bearer_only_their_own(blessed):
    removed = await blessed.ada.types("effect remove", name="Bless")
    assert bearers(blessed) == ["Tobin"]
    await blessed.ada.presses(removed, "Undo")
    await blessed.ben.types("effect remove", name="Bless")
    assert bearers(blessed) == []


async def test_an_undo_may_not_leave_two_at_once(blessed):
    lost = await slam(blessed, 1)
    await blessed.ben.types("action add", name="Ward", effect="saves +1", concentration=True)
    ward = await blessed.ben.types("use", action="Ward")
    assert "nobody able to concentrate on it" in await blessed.gm.presses(lost, "GM: undo")
    for card in (ward, lost):
        await blessed.gm.presses(card, "GM: undo")
    assert bearers(blessed) == ["Mira", "Tobin"]


async def test_an_undo_may_not_bring_back_what_a_later_action_would_have_ended(blessed):
    ben, gm = blessed.ben, blessed.gm
    await ben.types("action add", name="Hold", save="Will Save 10", effect="Paralysed", concentration=True)
    blessed.dice.will_show(1, 20)
    first = await ben.types("use", action="Hold", target="Troll")
    await ben.types("use", action="Hold", target="Troll")
    assert "nobody able to concentrate on it" in await gm.presses(first, "GM: undo")


async def test_an_ending_does_not_take_anothers_effect_of_the_same_name(blessed):
    ada, gm = blessed.ada, blessed.gm
    await ada.types("action add", name="Bless", effect="saves +1", concentration=True)
    await ada.types("action add", name="Ward", effect="checks +1", concentration=True)
    displacing = await ada.types("use", action="Bless", target="Tobin")
    await ada.types("use", action="Ward")
    await gm.presses(displacing, "GM: undo")
    assert blessed.sheet("Tobin").effects["Bless"].modifies[0].of == "attacks"


async def test_a_sheet_that_is_replaced_from_its_file_stays_under_it(blessed):
    (file,) = (await (await blessed.ada.types("sheet export")).files()).items()
    await blessed.ada.presses(await blessed.ada.types("sheet import", file=file), "Replace")
    await blessed.gm.types("hp damage", amount="40", character="Tobin")
    assert bearers(blessed) == []
