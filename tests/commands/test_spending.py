"""Whose Expoints Spend mine opens, what its menus reach, and buying during creation."""

import pytest

from bot.rules import limits
from bot.rules.sheets.expoints import on_offer
from tests.commands.test_every_door import PRESS, forged
from tests.sheets import LEGACY, at_every_limit

BRAWN = {"kind": "attribute", "name": "Brawn"}


@pytest.fixture
async def two(play):
    """Ada has Gorm, and Mira, who is active."""
    for name in ("Gorm", "Mira"):
        await play.ada.rolls_up(name)
    return play


async def test_spend_mine_opens_the_one_who_got_it(two):
    ada = two.ada
    award = await two.gm.types("expoints award", amount=20, character="Gorm")
    purchase = await ada.types("expoints spend", character="Gorm", **BRAWN)
    for message in (award, purchase):
        assert "Gorm has" in await ada.presses(message, "Spend mine")
    await ada.rolls_up("Sable")
    succession = await ada.types("sheet retire", character="Gorm", successor="Sable")
    await ada.types("sheet use", character="Mira")
    for message in (award, succession):
        assert "Sable has" in await ada.presses(message, "Spend mine")


async def test_spend_mine_asks_which_of_two(two):
    award = await two.gm.types("expoints award", amount=6, character="Gorm, Mira")
    question = await two.ada.presses(award, "Spend mine")
    assert (question.private, question.buttons) == (True, ["Gorm", "Mira"])
    await two.ada.picks(await two.ada.presses(question, "Gorm"), "Buy an attribute", "Logic")
    assert (two.sheet("Gorm").expoints.spent, two.sheet("Mira").expoints.spent) == (6, 0)


async def test_an_old_button_and_anothers_award_open_ones_own(two):
    await two.ben.rolls_up("Tobin")
    award = await two.gm.types("expoints award", amount=6, character="Gorm")
    assert "Tobin has" in await two.ben.presses(award, "Spend mine")
    assert "Mira has" in await forged(two.ada, award, PRESS, {"custom_id": "expoints", "component_type": 2})


@pytest.mark.parametrize(
    ("method", "words"),
    [("array", "has scores still to place"), ("point-buy", "37 attribute points unspent")],
)
async def test_a_purchase_asks_what_finish_would(play, method, words):
    ada = play.ada
    editor = await ada.types("build new", name="Pia", method=method)
    if method == "array":
        await ada.presses(editor, "7")
    await ada.is_refused("Pia has 0", "expoints spend", **BRAWN)
    await play.gm.types("expoints award", amount=6, player=ada)
    before, shown = play.sheet("Pia"), await ada.types("expoints show")
    assert (shown.menus, shown.buttons) == ([], ["Finish"])
    question, of_finish = await ada.types("expoints spend", **BRAWN), await ada.types("build finish")
    assert words in question
    assert of_finish.text in question
    assert play.sheet("Pia") == before
    await ada.presses(question, "Finish anyway")
    assert "Spent 6" in await ada.types("expoints spend", **BRAWN)


@pytest.mark.parametrize("typed", ["Brawn 14", "Logic 14", "Brawn 14, Logic 7"])
async def test_scores_that_were_typed_leave_the_rest_to_place(play, typed):
    await play.ada.types("build new", name="Pia", method="array")
    await play.ada.types("build assign", scores=typed)
    assert "has scores still to place" in await play.ada.types("build finish")
    await play.ada.types("build assign", scores=" ".join(map(str, play.sheet("Pia").attributes.values())))
    await play.ada.types("build assign", scores="Logic 7")
    assert "Finished" in await play.ada.types("build finish")


async def every_page(person):
    """Yields the same message, turned to each page."""
    seen = await person.types("expoints show")
    yield seen
    while "More" in seen.buttons:
        seen = await person.presses(seen, "More")
        yield seen


def names_in(seen, prompt):
    menus = [menu for menu in seen.menus if menu["placeholder"].startswith(prompt)]
    return [option["value"][1:] for menu in menus for option in menu["options"]]


async def test_the_last_skill_can_be_bought_by_tapping(legacy):
    await legacy.ada.builds("Mira")
    await legacy.gm.types("expoints award", amount=2, player=legacy.ada)
    seen, skills = await legacy.ada.types("expoints show"), [*on_offer(LEGACY, legacy.sheet("Mira"), "skill")]
    assert names_in(seen, "Buy a skill") == skills
    assert len(skills) > 25
    prompt = [menu["placeholder"] for menu in seen.menus if "skill" in menu["placeholder"]][-1]
    assert f"on {skills[-1]}" in await legacy.ada.picks(seen, prompt, skills[-1])


@pytest.mark.parametrize("letter", ["*", "𐍈"])
async def test_all_that_the_largest_sheet_can_buy_is_in_a_menu(legacy, letter):
    sheet = at_every_limit(LEGACY, letter)
    abilities = dict(list(sheet.abilities.items())[: limits.ABILITIES - 1])
    sheet = sheet.but(skills=dict.fromkeys(sheet.skills, 1), abilities=abilities)
    legacy.plant(legacy.ada.id, sheet)
    reached = {kind: [] for kind in ("skill", "trump", "power")}
    async for seen in every_page(legacy.ada):
        for kind, names in reached.items():
            names += names_in(seen, f"Buy a {kind}")
    for kind, names in reached.items():
        assert sorted(names) == sorted(on_offer(LEGACY, sheet, kind))
        assert len(names) > 25


async def test_a_purchase_keeps_the_page(legacy):
    sheet = at_every_limit(LEGACY)
    legacy.plant(legacy.ada.id, sheet.but(skills=dict.fromkeys(sheet.skills, 1), abilities={}))
    second = await legacy.ada.presses(await legacy.ada.types("expoints show"), "More")
    assert "Spent 2" in await legacy.ada.picks(second, "Buy a skill", "")
    assert "Back" in second.buttons
