"""What a successor inherits, and who is active after an undo."""

import pytest

from bot.actions.core.table import Caller, Table
from bot.actions.group import awards
from bot.store.scope import MAIN, Scope
from bot.ui.frame.controls import id_of
from tests.commands.test_every_door import PRESS, forged


@pytest.fixture
async def veteran(play):
    """Ada plays Mira, who has earned 12. Ben plays Tobin."""
    await play.ben.rolls_up("Tobin")
    await play.ada.rolls_up("Mira")
    await play.gm.types("expoints award", amount=12, player=play.ada)
    return play


async def award(play):
    return await play.gm.types("expoints award", amount=4, role=play.guild.default_role)


async def retire(play):
    return await play.ada.types("sheet retire", character="Mira", successor="Sable")


async def undo(play, seen):
    (label,) = (each for each in seen.buttons if each in ("Undo", "GM: undo"))
    return await play.gm.presses(seen, label)


async def active(play):
    return (await play.ada.types("expoints show")).text.split()[0]


@pytest.mark.parametrize("steps", [(award, retire), (retire, award)], ids=["award first", "award last"])
@pytest.mark.parametrize("playing", ["Mira", "Sable"])
@pytest.mark.parametrize("damage", ["1", "99"], ids=["alive", "dead"])
async def test_the_order_of_an_award_and_a_retirement_makes_no_difference(veteran, steps, playing, damage):
    await veteran.ada.types("hp damage", amount=damage)
    await veteran.ada.rolls_up("Sable")
    await veteran.ada.types("sheet use", character=playing)
    for step in steps:
        await step(veteran)
    assert veteran.sheet("Sable").expoints.earned == 16


@pytest.mark.parametrize("damage", ["1", "99"], ids=["alive", "dead"])
async def test_an_award_to_both_counts_once(veteran, damage):
    await veteran.ada.types("hp damage", amount=damage)
    await veteran.ada.rolls_up("Sable")
    await veteran.gm.types("expoints award", amount=4, character="Mira, Sable")
    await retire(veteran)
    assert veteran.sheet("Sable").expoints.earned == 16


async def test_an_award_that_reaches_the_retired_is_kept_for_a_successor(veteran):
    await veteran.ada.types("sheet retire")
    gm = Caller(veteran.guild.id, veteran.gm.channel.id, veteran.gm.id, "Morgan", 0, manages_server=True)
    with veteran.database() as connection, connection:
        table = Table(Scope(connection, veteran.guild.id, MAIN), gm, veteran.dice)
        awards.give_to(table, awards.Award(currency="Expoints", amount=4), [1, 2])
    await veteran.ada.rolls_up("Sable")
    await retire(veteran)
    assert [veteran.sheet(name).expoints.earned for name in ("Mira", "Sable", "Tobin")] == [12, 16, 4]


async def test_an_old_award_is_not_inherited_twice_down_a_line(veteran):
    for name in ("Third", "Sable"):
        await veteran.ada.rolls_up(name)
    await veteran.gm.types("expoints award", amount=4, character="Mira, Third")
    await retire(veteran)
    await veteran.ada.types("sheet retire", character="Sable", successor="Third")
    assert veteran.sheet("Third").expoints.earned == 16


async def test_a_successors_own_award_can_be_undone_afterwards(veteran):
    await veteran.ada.rolls_up("Sable")
    given = await award(veteran)
    await retire(veteran)
    await undo(veteran, given)
    assert veteran.sheet("Sable").expoints.earned == 12


async def test_an_award_kept_for_a_successor_is_undone_after_the_succession_is(veteran):
    await veteran.ada.types("hp damage", amount="99")
    given = await award(veteran)
    assert "kept for whoever succeeds Mira" in given
    await veteran.ada.rolls_up("Sable")
    succession = await retire(veteran)
    assert "“Retirement”" in await undo(veteran, given)
    await undo(veteran, succession)
    assert await active(veteran) == "Sable"  # and not the dead
    await undo(veteran, given)
    await retire(veteran)
    assert veteran.sheet("Sable").expoints.earned == 12


@pytest.mark.parametrize(("playing", "former"), [("Mira", "Mira"), ("Sable", "Mira"), ("Spare", "Spare")])
async def test_undoing_a_succession_makes_the_former_active_again(veteran, playing, former):
    for name in ("Spare", "Sable"):
        await veteran.ada.rolls_up(name)
    await veteran.ada.types("sheet use", character=playing)
    undone = await undo(veteran, await retire(veteran))
    assert f"now plays {former}" in undone
    assert await active(veteran) == former
    redone = await veteran.gm.presses(undone, "Redo")
    assert redone.text.count("now plays") == redone.text.count("now plays Sable") == 1
    assert await active(veteran) == "Sable"


async def test_a_choice_since_a_succession_outlasts_its_undo(veteran):
    await veteran.ada.rolls_up("Sable")
    succession = await retire(veteran)
    await veteran.ada.types("build new", name="Draft")
    await undo(veteran, succession)
    assert await active(veteran) == "Draft"
    assert "Mira has 16" in await award(veteran)


@pytest.mark.parametrize("deed", ["retire", "delete", "make"])
async def test_other_comings_and_goings_are_undone_and_redone(veteran, deed):
    ada = veteran.ada
    await ada.rolls_up("Spare")
    await ada.types("sheet use", character="Mira")
    if deed == "make":
        await ada.types("build new", name="New")
    elif deed == "delete":
        await ada.presses(await ada.types("sheet delete", character="Mira"), "Delete")
    else:
        await ada.types("sheet retire")
    after = await active(veteran)
    ((number,),) = veteran.query("SELECT max(number) FROM entries")
    undone = await veteran.gm.types("undo", entry=number)
    if deed == "make":
        undone = await veteran.gm.presses(undone, "Undo it")
    assert await active(veteran) == "Mira" != after
    redone = await veteran.gm.presses(undone, "Redo")
    if deed == "delete":
        await veteran.gm.presses(redone, "Redo it")
    assert await active(veteran) == after


@pytest.fixture
async def changed_game(play):
    """Mira has 600 XP in d20, and Sable is made in a game where Expoints are spent."""
    await play.gm.types("rules set", game="d20")
    await play.ada.builds("Mira")
    await play.gm.types("expoints award", amount=600, player=play.ada)
    await play.gm.types("rules set", game="deep-and-dark")
    await play.ada.rolls_up("Sable")
    return play


async def test_a_successor_in_another_game_is_a_question(changed_game):
    play = changed_game
    question = await retire(play)
    assert "600 XP" in question
    assert question.buttons == ["Pass on nothing", "Cancel"]
    assert not play.sheet("Mira").retired
    assert "Sable succeeds Mira" in await play.ada.presses(question, "Pass on nothing")
    assert (play.sheet("Mira").succeeded, play.sheet("Sable").expoints.earned) == (True, 0)


async def test_only_a_gm_passes_expoints_into_another_game(changed_game):
    play = changed_game
    question = await play.gm.types("sheet retire", character="Mira", successor="Sable")
    data = {"custom_id": id_of("pass-on", 1, 2, True), "component_type": 2}
    assert "Only a GM" in await forged(play.ada, await play.ada.types("rules show"), PRESS, data)
    await play.gm.presses(question, "Give 600 Expoints")
    assert play.sheet("Sable").expoints.earned == 600
