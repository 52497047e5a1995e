"""A typed /fate spend asks first, wherever the latest roll may not be the one that is meant."""

import pytest

from tests.sheets import faces_for

USES = pytest.mark.parametrize(
    ("command", "options", "button"),
    [("fate spend reroll", {}, "Re-roll"), ("fate spend bonus", {"when": "after"}, "+5")],
)


@pytest.fixture
async def wren(play):
    await play.ada.rolls_up("Wren")
    return play


def fates(play, *names):
    return [play.sheet(name).fate for name in names]


@USES
@pytest.mark.parametrize("by_switching", [False, True])
async def test_the_roll_of_another_of_ones_characters(wren, command, options, button, by_switching):
    ada = wren.ada
    if by_switching:
        await ada.rolls_up("Newbie")
        await ada.types("sheet use", character="Wren")
    await ada.types("check", what="brawn", difficulty=1)
    await (
        ada.types("sheet use", character="Newbie") if by_switching else ada.rolls_up("Newbie", finish=False)
    )
    question = await ada.types(command, **options)
    assert "You are playing Newbie, and this is Wren's" in question
    assert (question.private, fates(wren, "Wren", "Newbie")) == (True, [3, 3])
    assert "Wren spends Fate" in await ada.presses(question, button)
    assert fates(wren, "Wren", "Newbie") == [2, 3]


async def test_the_question_offers_a_new_characters_scores(wren):
    await wren.ada.types("check", what="brawn")
    await wren.ada.rolls_up("Newbie", 5, finish=False)
    question = await wren.ada.types("fate spend reroll")
    wren.dice.will_show(*faces_for(15))
    assert "Brawn 5 → 15" in await wren.ada.picks(question, "Re-roll which of Newbie's", "Brawn")
    assert fates(wren, "Wren", "Newbie") == [3, 2]


@USES
async def test_naming_the_character_needs_no_question(wren, command, options, button):
    await wren.ada.types("check", what="brawn")
    await wren.ada.rolls_up("Newbie")
    assert "Wren spends Fate" in await wren.ada.types(command, character="Wren", **options)


@USES
async def test_a_gm_is_asked_before_a_players_point_goes(wren, command, options, button):
    await wren.gm.types("check", what="brawn", character="Wren")
    question = await wren.gm.types(command, **options)
    assert ("This is Wren's" in question, fates(wren, "Wren")) == (True, [3])
    assert "Wren spends Fate" in await wren.gm.presses(question, button)


async def test_a_roll_from_before_the_character_was_made(play):
    await play.ada.types("roll", dice="d20")
    await play.ada.rolls_up("Wren")
    question = await play.ada.types("fate spend reroll")
    assert ("without a character" in question, fates(play, "Wren")) == (True, [3])


@USES
async def test_the_exchange_of_another_of_ones_characters(wren, command, options, button):
    await wren.gm.types("npc add", name="Ogre", armour=5)
    wren.dice.will_show(2)
    await wren.gm.types("attack", character="Wren", target="Ogre")
    await wren.ada.rolls_up("Newbie")
    question = await wren.ada.types(command, **options)
    assert ("You are playing Newbie, and this is Wren's" in question, fates(wren, "Wren")) == (True, [3])
    assert "Wren spends Fate" in await wren.ada.picks(question, "Spend it on", button)


async def rolls_in_secret(play):
    await play.ada.presses(await play.gm.types("ask", what="logic", secret=True), "Roll")


@USES
@pytest.mark.parametrize("is_asked", [True, False])
async def test_a_secret_roll_that_the_table_saw_being_made(wren, command, options, button, is_asked):
    await wren.ada.presses(await wren.gm.types("ask", what="brawn"), "Roll")
    await (
        rolls_in_secret(wren)
        if is_asked
        else wren.gm.types("check", what="logic", character="Wren", for_gm=True)
    )
    question = await wren.ada.types(command, **options)
    assert ("latest roll was a secret one" in question, fates(wren, "Wren")) == (True, [3])
    assert "Wren · Brawn" in await wren.ada.presses(question, button)


async def test_a_secret_roll_before_forcing_and_after_an_exchange(wren):
    await wren.ben.rolls_up("Tobin")
    await wren.ada.types("check", what="brawn")
    await wren.gm.types("npc add", name="Ogre", armour=5)
    await rolls_in_secret(wren)
    assert "was a secret one" in await wren.ben.types("fate spend reroll", character="Wren")
    wren.dice.will_show(2)
    await wren.gm.types("attack", character="Wren", target="Ogre")
    await rolls_in_secret(wren)
    assert "was a secret one" in await wren.ada.types("fate spend reroll")
    assert fates(wren, "Wren", "Tobin") == [3, 3]


@USES
async def test_a_secret_roll_and_no_other(wren, command, options, button):
    await rolls_in_secret(wren)
    await wren.ada.is_refused("was a secret one", command, **options)


@pytest.mark.parametrize("whom", ["Wren", "party"])
async def test_a_secret_roll_that_nobody_saw_gives_no_sign(wren, whom):
    await wren.ben.rolls_up("Tobin")
    await wren.ada.types("check", what="brawn")
    await wren.gm.types("check", what="logic", character=whom, secret=True)
    seen = await wren.ada.types("fate spend reroll")
    assert ("Wren spends Fate" in seen, "secret" in seen) == (True, False)


async def test_a_player_named_in_a_fight_means_their_fighter(wren):
    await wren.gm.types("initiative start", character="Wren")
    await wren.ada.rolls_up("Newbie")
    await wren.ada.types("check", what="brawn")
    assert "Wren spends Fate" in await wren.gm.types("fate spend bonus", when="after", player=wren.ada)
