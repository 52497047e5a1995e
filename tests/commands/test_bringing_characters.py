"""A running campaign copies its characters in from paper, with skills that the game does not list."""

import pytest

from bot.rules.sheets.sheet_file import write_sheet


@pytest.fixture
async def copying(play):
    async def start(game):
        await play.gm.types("rules set", game=game, methods="manual")
        return await play.ada.types("build new", name="Ruth", method="manual")

    return start


@pytest.mark.parametrize(
    ("game", "methods"),
    [
        ("percentile", "assign, in-order, array, manual"),
        ("moves", "array, manual"),
        ("immortal-legacy", "point-buy, manual"),
        ("pool", "point-buy, manual"),
    ],
)
async def test_a_gm_allows_manual_as_the_refusal_says(play, game, methods):
    await play.gm.types("rules set", game=game)
    await play.ada.is_refused(f"/rules set methods:{methods}", "build new", name="Ruth", method="manual")
    await play.gm.types("rules set", methods=methods)
    await play.ada.types("build new", name="Ruth", method="manual")
    assert "copied in by hand, with no budget" in await play.ada.types("sheet show")
    await play.gm.types("rules set", methods="all")
    await play.ada.is_refused("not in use", "build new", name="Other", method="manual")


async def test_every_number_of_a_paper_sheet_is_a_percentage(play, copying):
    await copying("percentile")
    await play.ada.types("build assign", scores="90 85 80 75 70 65")
    editor = await play.ada.types("build skills")
    form = await play.ada.presses(editor, "Type them")
    await play.ada.fills(form, ranks="Notice 95, Occult 88, Locks 1, Drive 70, Hide 70, Latin 73")
    sheet = await play.ada.types("build finish")
    for figure in ("Notice 95%", "Occult 88%", "Locks 1%", "Latin 73%", "Sanity 70/70"):
        assert figure in sheet


async def test_abilities_cost_nothing_and_faults_give_nothing(play, copying):
    await copying("immortal-legacy")
    await play.ada.types("build assign", scores=" ".join(["9"] * 12))
    await play.ada.types("build skills", ranks="stealth 10, dodge 10, guard 10")
    assert "10" in (await play.ada.picks(await play.ada.types("build skills"), "Physical", "Lore")).buttons
    await play.ada.types("build add", kind="trump", name="Rich", cost=40)
    await play.ada.types("build add", kind="fault", name="Hunted", cost=5)
    await play.ada.types("build race", race="Human")
    await play.ada.is_refused("0 to 10", "build assign", scores="Muscle 11")
    assert "ready to play" in await play.ada.types("build finish")
    assert play.sheet("Ruth").expoints.earned == 0


async def test_a_game_that_has_manual_of_its_own_keeps_its_budget(play, copying):
    await copying("ladder")
    ranks = "Fighting 4, Shooting 4, Agility 4, Toughness 4, Sneaking 4, Watching 4, Knowing 4"
    await play.ada.is_refused("Take back", "build skills", ranks=ranks)


async def test_a_skill_of_ones_own_is_bought_rolled_and_improved(play):
    gm, ada = play.gm, play.ada
    await gm.types("rules set", game="percentile")
    await ada.types("build new", name="Ruth")
    await ada.is_refused("Did you mean Notice", "build skills", ranks="Notise 50")
    await ada.is_refused("no skill", "build skills", ranks="Sanity 50")
    assert "Latin 0% → 50%" in await ada.types("build skills", ranks="Latin 50")
    await ada.presses(await ada.types("build finish"), "Finish anyway")
    await gm.types("session start")
    play.dice.will_show(40)
    assert "Ruth marks Latin" in await ada.picks(await ada.types("sheet show"), "Roll a check", "Latin")
    play.dice.will_show(80, 7)
    ended = await gm.types("session end")
    assert any("Latin 50% → 57%" in each for each in (ended, *ended.others))
    play.dice.will_show(90)
    failed = await ada.types("check", what="lat", difficulty=2)
    assert ("over 28" in failed, "Push" in failed.buttons) == (True, True)
    play.dice.will_show(5)
    assert "Ruth marks Latin" in await ada.presses(failed, "Push")
    assert "check 57%" in await ada.types("party show", stat="Latin")
    assert "Roll" in (await gm.types("ask", what="Latin")).buttons


async def test_a_gm_sets_a_new_skill_which_survives_a_file(percentile_party):
    play, name = percentile_party, "Psychology of the 3 towns that lie along the river"
    await play.gm.types("sheet set", field=name, value="3%", character="Mira")
    play.dice.will_show(2)
    assert "under 3" in await play.ada.types("check", what=name, difficulty=1)
    file = write_sheet(play.sheet("Mira").but(name="Twin"))
    assert f"{name} 3%" in await play.ben.types("sheet import", file=("x.json", file))
    await play.ada.types("sheet print")
    await play.gm.is_refused("Did you mean", "sheet set", field="Brawm", value="50", character="Mira")
    await play.ada.is_refused("Nothing goes with a check", "check", what="Notice", with_=name)
