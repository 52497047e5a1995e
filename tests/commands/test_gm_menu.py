"""A GM's evening from one menu, each line of which runs a command."""

import pytest

from bot.ui import shortcuts
from tests.commands.test_every_door import every_command

MENU = "GM: what next"


@pytest.fixture
async def does(party):
    card = await party.gm.types("session start")

    async def pick_and_fill(label, /, **values):
        seen = await party.gm.picks(card, MENU, label)
        return await party.gm.fills(seen, **values) if seen.result.modal else seen

    pick_and_fill.card = card
    return pick_and_fill


async def test_an_evening_with_one_command(made_up, party, does):
    made_up.allow("Europe")
    assert "Roll" in (await does("Call for a check", what="Brawn", difficulty="12")).buttons
    foes = await does("Add foes", name="Wolf", count="2", hp="9")
    assert party.sheet("Wolf 2").hp.max == 9
    await party.gm.presses(foes, "Bring into the fight")
    assert not (await does("Lay out a map", size="8x8")).refused
    assert "The fight is over" in await does("End the fight")
    assert "Berlin" in await does("Set the time zone", timezone="Berlin")
    await does("Share out loot", name="Gold", quantity="1,000")
    await party.ada.types("hp damage", amount="1")
    await does("Rest the party")
    await party.gm.presses(await does("Award Expoints", amount="3"), "Whole party")
    mira = party.sheet("Mira")
    assert (mira.items["Gold"], mira.hp.current, mira.expoints.earned) == (500, mira.hp.max, 3)

    page = await does("Write a page", title="The seal", text="One line\nAnother")
    assert (page.private, "One line\nAnother" in page) == (True, True)
    assert (await does("Add a clock", name="Doom", size="4", secret=["true"])).private
    await does("Add a random table", name="Road", entries="Rain\nSun")
    assert "Road" in await does("Roll on a random table")
    assert not (await does("Plan a game night", when="in 3 hours")).refused
    assert does.card.menus
    await does("End the session")
    assert not does.card.menus


async def test_a_refused_form_keeps_what_was_typed(party, does):
    assert "How many takes a whole number" in await does("Add foes", name="Wolf", count="two")
    assert "Wolf" in repr((await party.gm.picks(does.card, MENU, "Add foes")).result.modal)


async def test_a_player_is_refused_before_the_form_and_sees_no_menu_in_help(party, does):
    assert "Only a GM" in await party.ada.picks(does.card, MENU, "Add foes")
    assert [len((await each.types("help")).menus) for each in (party.ada, party.gm)] == [1, 2]


async def test_a_form_has_the_words_of_the_game(party, does):
    await party.gm.types("rules set", game="moves")
    assert "Grit" in repr((await party.gm.picks(does.card, MENU, "Add foes")).result.modal)


async def test_help_starts_a_session(party):
    started = await party.gm.picks(await party.gm.types("help"), MENU, "Start a session")
    assert (started.private, "Session 1" in started) == (False, True)


async def test_every_shortcut_fits_its_command(play):
    commands = every_command(play)
    for each in shortcuts._registered.values():
        options = {option["name"]: option for option in commands[each.command][0]}
        surely_given = {*each.given, *(field.id for field in each.asks if field.required), "character"}
        assert {field.id for field in each.asks} | set(each.given) <= set(options), each.key
        assert {name for name, option in options.items() if option.get("required")} <= surely_given, each.key
        assert len(each.asks) <= 5, each.key


async def test_loot_with_no_quantity_comes_from_the_stash(party):
    await party.ada.types("item add", name="Gold", quantity=11, character="stash")
    assert "×5 each" in await party.gm.types("item split", name="gold")


async def test_the_offer_of_a_language_has_its_button(play):
    play.gm.sets_discord_to("fr")
    (offer,) = (await play.gm.types("rules set", game="5e")).others
    await play.gm.presses(offer, "Français")
    assert "Français" in await play.ada.types("rules show")
