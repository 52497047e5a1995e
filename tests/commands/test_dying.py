import pytest

from bot.rules.sheets.sheet import Tally


@pytest.fixture
async def fallen(troll_fight):
    """Mira is up, at 0 HP."""
    troll_fight.felling = await troll_fight.gm.types("hp damage", amount="50", character="Mira")
    return troll_fight


async def rolls(play, *faces):
    """One on each of Mira's turns."""
    for face in faces:
        tracker = await play.gm.types("initiative show")
        while "Death Save" not in tracker.buttons:
            tracker = await play.gm.presses(tracker, "Next")
        play.dice.will_show(face)
        card = await play.ada.presses(tracker, "Death Save")
    return card


async def test_the_button_is_there_once_a_turn_and_next_waits_for_it(fallen):
    assert "Press Death Save first." in await fallen.ada.presses(fallen.tracker, "Next")
    assert "Only a GM" in await fallen.ben.presses(fallen.tracker, "Death Save")
    tracker = await fallen.gm.types("initiative show")
    fallen.dice.will_show(9)
    assert "dying: 1 failure" in await fallen.ada.presses(tracker, "Death Save")
    assert ("dying: 1 failure" in tracker, "Death Save" in tracker.buttons) == (True, False)
    assert "Nobody who is up has to roll now." in await fallen.ada.presses_late(tracker, "Death Save")
    assert "Tobin's turn" in await fallen.ada.presses(tracker, "Next")


@pytest.mark.parametrize(
    ("faces", "hp", "tally"),
    [
        ((10, 9, 12, 19), 0, Tally(stable=True)),
        ((9, 1), -1, None),
        ((9, 9, 20), 1, None),
        ((1, 15), 0, Tally(successes=1, failures=2)),
    ],
)
async def test_towards_stable_or_dead(fallen, faces, hp, tally):
    await rolls(fallen, *faces)
    assert (fallen.sheet("Mira").hp.current, fallen.sheet("Mira").hp.tally) == (hp, tally)


async def test_fate_can_be_spent_on_the_roll_that_kills(fallen):
    card = await rolls(fallen, 1, 8)
    assert fallen.sheet("Mira").condition == "dead"
    await fallen.ada.presses(card, "+2")
    assert fallen.sheet("Mira").hp.tally == Tally(successes=1, failures=2)


async def test_a_wound_counts_and_a_critical_twice_and_fate_takes_it_back(fallen):
    await fallen.gm.types("hp damage", amount="1", character="Mira")
    fallen.dice.will_show(20)
    card = await fallen.gm.types("attack", target="Mira", character="Troll")
    assert "Mira dies" in card
    fallen.dice.will_show(15)
    await fallen.ada.picks(await fallen.ada.presses(card, "Luck…"), "Spend", "Re-roll Troll's Attack")
    assert fallen.sheet("Mira").hp.tally == Tally(failures=2)


async def test_a_wound_unsettles_the_stable_and_healing_wipes_the_tally(fallen):
    await rolls(fallen, 10, 10, 10)
    await fallen.gm.types("hp damage", amount="1", character="Mira")
    assert fallen.sheet("Mira").hp.tally == Tally(failures=1)
    await fallen.ben.types("hp heal", amount="2", character="Mira")
    assert (fallen.sheet("Mira").hp.current, fallen.sheet("Mira").hp.tally) == (2, None)


async def test_without_the_blow_that_felled_her_the_rest_are_plain_wounds(fallen):
    await rolls(fallen, 2)
    await fallen.gm.types("hp damage", amount="4", character="Mira")
    await fallen.gm.presses(fallen.felling, "Undo")
    assert (fallen.sheet("Mira").hp.current, fallen.sheet("Mira").hp.tally) == (32, None)


async def test_outside_a_fight_it_is_a_check_and_a_foe_is_just_down(d20):
    await d20.gm.types("npc add", name="Rat", hp=1)
    for _ in range(4):
        await d20.gm.types("hp damage", amount="40", character="Rat")
    assert (d20.sheet("Rat").hp.current, d20.sheet("Rat").hp.tally) == (0, None)
    await d20.ada.types("hp damage", amount="40")
    d20.dice.will_show(10)
    assert "dying: 1 success" in await d20.ada.types("check", what="Death Save")
