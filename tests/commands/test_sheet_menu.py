"""What a player finds from the sheet and from results, without knowing a command."""

import pytest

from tests.sheets import classed

MENU = "Do something"


def lines_of(sheet):
    (menu,) = (each for each in sheet.menus if each["placeholder"].startswith(MENU))
    return [option["label"] for option in menu["options"]]


async def does(person, label, /, **values):
    seen = await person.picks(await person.types("sheet show"), MENU, label)
    seen = await person.fills(seen, **values) if values else seen
    assert not (seen.message and seen.refused), seen
    return seen


async def test_a_sheet_is_kept_from_its_menu(made_up, party):
    ada = party.ada
    await does(ada, "Take damage", amount="3")
    await does(ada, "Heal", amount="1")
    assert party.sheet("Mira").hp.current == party.sheet("Mira").hp.max - 2
    await does(ada, "Take a night's rest")
    await does(ada, "Add an item", name="Rope")
    await does(ada, "Add a weapon", name="Axe", dice="1d8")
    await does(ada, "Add armour", name="Mail", bonus="2")
    await does(ada, "Add a counter", name="Arrows", maximum="12")
    mira = party.sheet("Mira")
    assert (mira.items, mira.wielded, mira.worn, mira.pools["Arrows"].max) == ({"Rope": 1}, "Axe", "Mail", 12)
    assert (await does(ada, "Edit")).result.modal
    assert await (await does(ada, "Export")).files()
    assert "not your character" in await party.ben.picks(await ada.types("sheet show"), MENU, "Take a night")


@pytest.mark.parametrize(
    "game", ["5e", "d20", "deep-and-dark", "immortal-legacy", "ladder", "moves", "percentile", "pool"]
)
async def test_each_line_suits_the_game_and_comes_once(play, game):
    await play.gm.types("rules set", game=game)
    await play.ada.types("build new", name="Ruth")
    labels = lines_of(await play.ada.types("sheet show"))
    assert labels.count("Add a weapon") == 1
    assert ("Take +1 forward" in labels) == (game == "moves")
    assert ("Go up a level" in labels) == ("Add a spell" in labels) == (game == "5e")
    assert ("Take a short rest" in labels) == (game in ("5e", "d20"))


async def test_the_editors_last_step_arms_a_caster(legacy):
    ada = legacy.ada
    await ada.types("build new", name="Ruth", race="Human")
    await ada.types("build add", kind="power", name="Rogue Spellcasting", attribute="Intellect")
    last = await ada.presses(await ada.presses(await ada.types("build skills"), "Next"), "Next")
    await ada.fills(await ada.presses(last, "Add a weapon"), name="Bow", skill="Bows", harm="2", ap="3")
    await ada.fills(await ada.presses(last, "Add armour"), name="Hide", bonus="1")
    await ada.fills(await ada.presses(last, "Add a spell"), name="Spark", element="Fire")
    ruth = legacy.sheet("Ruth")
    assert (ruth.wielded, ruth.worn, [*ruth.spells]) == ("Bow", "Hide", ["Spark"])


async def test_levels_from_buttons(fifth):
    fifth.plant(fifth.ada.id, classed("Wizard 1", "Mage"))
    assert "Go up a level" not in (await fifth.gm.types("expoints award", amount=1, character="Mage")).buttons
    await fifth.ada.presses(
        await fifth.gm.types("expoints award", amount=300, character="Mage"), "Go up a level"
    )
    assert fifth.sheet("Mage").classes == {"Wizard": 2}
    await does(fifth.ada, "Take a short rest")
    await does(fifth.ada, "Add a weapon", name="Dagger")
    await does(fifth.ada, "Add a spell", name="Shield")
    form = await fifth.ben.presses(await fifth.ben.types("build new", name="Vet"), "Start above level 1")
    await fifth.ben.fills(form, **{"class": "Fighter 5"})
    assert fifth.sheet("Vet").classes == {"Fighter": 5}


async def test_sanity(percentile_party):
    play, ada = percentile_party, percentile_party.ada
    play.dice.will_show(10, 90, 4)
    assert "Lose Sanity" not in (await ada.types("check", what="Sanity")).buttons
    failed = await ada.types("check", what="Sanity")
    assert "not your character" in await play.ben.presses(failed, "Lose Sanity")
    await ada.fills(await ada.presses(failed, "Lose Sanity"), amount="1d6")
    assert "Sanity 46/50" in await ada.types("party show")
    assert "maximum" not in await ada.types("pool restore", pool="Sanity", amount=1)
    for _ in range(2):
        assert "Sanity is at its maximum" in await ada.types("pool restore", pool="Sanity", amount=9)
    page = await ada.types("help", topic="play")
    assert all(words in page for words in ("Sanity", "Push", "penalty die"))
    await ada.is_refused("/fate", "check", what="Luck")


async def test_armour_comes_off_once_and_as_if_at_the_time(moves_party):
    play, ada = moves_party, moves_party.ada
    assert "Less Armour" not in (await play.ben.types("hp damage", amount="1")).buttons
    await ada.types("gear armour", name="Coat", bonus=1)
    hit = await play.gm.types("hp damage", amount="3", character="Mira")
    assert (await play.ben.presses(hit, "Less Armour")).refused
    lessened = await ada.presses(hit, "Less Armour")
    assert (await ada.presses(hit, "Less Armour")).refused
    assert play.sheet("Mira").hp.current == 4
    await ada.presses(lessened, "Undo")
    assert play.sheet("Mira").hp.current == 3
    await play.gm.presses(await play.gm.types("hp damage", amount="9", character="party"), "Less Armour")
    assert play.sheet("Mira").hp.current == 0


async def test_armour_comes_off_dice_that_fate_has_changed(percentile_party):
    play, ada = percentile_party, percentile_party.ada
    await ada.types("gear armour", name="Coat", bonus=2)
    play.dice.will_show(6, 3)
    hit = await ada.types("hp damage", amount="1d6")
    await ada.presses(hit, "Less Armour")
    await ada.presses(await ada.presses(hit, "Re-roll"), "Less Armour")
    assert play.sheet("Mira").hp.current == play.sheet("Mira").hp.max - 1


async def test_moves_lead_on(moves_party):
    play, ada = moves_party, moves_party.ada
    await does(ada, "Take +1 forward", name="A good look")
    play.dice.will_show(5, 4, 5, 4)
    top = await ada.types("check", what="Clash")
    assert top.buttons[:2] == ["Re-roll · 1 Nerve", "Another move"]
    assert (
        "+1 · 1 Nerve" in (await ada.picks(await ada.presses(top, "Another move"), "Roll", "Clash")).buttons
    )
    await play.gm.types("expoints award", amount=3, character="Mira")
    play.dice.will_show(1, 1, 1, 1)
    assert "Spend Lessons" not in (await ada.types("check", what="Clash")).buttons
    assert (await ada.presses(await ada.types("check", what="Clash"), "Spend Lessons")).menus
    await ada.types("pool add", name="Hold", maximum=3)
    assert "3/3 → 2/3" in await ada.types("pool spend", pool="Hold")
    page = await ada.types("help", topic="play")
    assert all(words in page for words in ("Lessons", "forward", "hold"))


async def test_a_player_wounds_a_foe_that_has_been_shown(moves_party):
    play = moves_party
    added = await play.gm.types("npc add", name="Hound", hp=3)
    await play.ada.is_refused("no character called", "hp damage", amount="1", character="Hound")
    await play.gm.presses(added, "Just show")
    await play.ada.types("hp damage", amount="1", character="Hound")
    assert play.sheet("Hound").hp.current == 2


async def test_the_game_says_what_opposes_a_skill(legacy):
    await legacy.ada.builds("Mira")
    await legacy.ben.builds("Torg")
    assert "Perception" in await legacy.ada.types("check", what="steal", against="Torg")
    assert "Perception" not in await legacy.ada.types(
        "check", what="Stealth", against="Torg", versus="Stealth"
    )


async def test_a_typed_price_is_asked_for_once(legacy):
    await legacy.ada.builds("Mira")
    await legacy.gm.types("expoints award", amount=20, character="Mira")
    await legacy.ada.is_refused("price", "expoints spend", kind="trump", name="Tempered")
    await legacy.ada.types("expoints spend", kind="trump", name="Tempered", cost=3, amount=5)
    await legacy.ada.types("expoints spend", kind="trump", name="Tempered")
    assert (legacy.sheet("Mira").expoints.spent, legacy.sheet("Mira").hp.max) == (6, 40)


async def test_the_dead_are_told_the_way_to_a_successor(party):
    await party.ada.types("hp damage", amount="99")
    assert "/sheet retire character:Mira successor:" in await party.ada.types("sheet show")
    assert "retires" not in await party.ada.types("sheet retire")
    assert "/sheet retire character:Mira successor:" in await party.ada.types("sheet show", character="Mira")


@pytest.mark.parametrize(
    ("typed", "save"),
    [
        ("teste de resistência de Sabedoria", "Wisdom Save"),
        ("resistência de Destreza", "Dexterity Save"),
        ("Rettungswurf auf Weisheit", "Wisdom Save"),
    ],
)
async def test_a_save_by_its_attribute(fifth, typed, save):
    fifth.plant(fifth.ada.id, classed("Wizard 1", "Mage"))
    assert save in await fifth.ada.types("check", what=typed)
