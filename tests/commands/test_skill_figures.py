"""Setting a skill by its whole figure, a level, and what is told of a field that can't be set."""

import pytest


@pytest.fixture
async def percentile(play):
    await play.gm.types("rules set", game="percentile")
    await play.ada.builds("Mira")
    return play


def sets(play, field, value):
    return play.gm.tries("sheet set", field=field, value=value, character="Mira")


@pytest.mark.parametrize(
    ("value", "figure", "source"),
    [
        ("73", 73, "8 ranks +3"),
        ("70", 70, "8 ranks"),
        ("7", 65, "7 ranks"),
        ("10", 80, "10 ranks"),
        ("11", 11, "0 ranks -19"),
        ("7%", 7, "0 ranks -23"),
        ("95 %", 95, "10 ranks +15"),
    ],
)
async def test_a_gm_sets_ranks_or_the_figure(percentile, value, figure, source):
    told = (await sets(percentile, "Notice", value)).text.replace("−", "-")
    assert f"Notice 30% → {figure}% ({source})" in told
    assert f"Notice {figure}%" in await percentile.ada.types("sheet show")
    for face, mark in {figure: "✅", figure + 1: "❌"}.items():
        percentile.dice.will_show(face)
        assert mark in await percentile.ada.types("check", what="Notice")


async def test_a_figure_is_raised_replaced_and_undone(percentile):
    gm, ada = percentile.gm, percentile.ada
    await sets(percentile, "Notice", "73")
    await gm.types("expoints award", amount=1, player=ada)
    await ada.types("expoints spend", kind="skill", name="Notice")
    assert "Notice 78% → 40% (2 ranks)" in await sets(percentile, "Notice", "2")
    await gm.types("undo")
    assert "Notice 78%" in await ada.types("sheet show")
    assert "Notice runs from 0 to 999" in await sets(percentile, "Notice", "1000")


async def test_a_figure_is_exported_and_imported(percentile):
    assert b"skill_points" not in repr(await (await percentile.ada.types("sheet export")).files()).encode()
    await sets(percentile, "Notice", "73")
    (file,) = (await (await percentile.ada.types("sheet export")).files()).items()
    assert "Notice 73%" in await percentile.ben.types("sheet import", file=file)


async def test_a_player_buys_the_ranks_for_a_figure(percentile):
    ada = percentile.ada
    await ada.types("build new", name="Pia")
    told = await ada.types("build skills", ranks="notice 70, science 10%, hide 3")
    assert "Notice 30% → 70% (8 ranks)" in told
    assert percentile.sheet("Pia").skills == {"Notice": 8, "Science": 1, "Hide": 3}
    await ada.is_refused("Notice runs from 30% to 80%", "build skills", ranks="notice 99")
    await ada.is_refused("Notice runs from 30% to 80%", "build skills", ranks="notice 29")


async def test_a_player_buys_any_percentage_and_pays_for_the_points_together(percentile):
    ada = percentile.ada
    await ada.types("build new", name="Pia")
    told = await ada.types("build skills", ranks="notice 73")
    assert ("Notice 30% → 73% (8 ranks +3)" in told, "Left: 31 skill ranks" in told) == (True, True)
    assert "Left: 31 skill ranks" in await ada.types("build skills", ranks="hide 22")
    assert "Left: 39 skill ranks" in await ada.types("build skills", ranks="notice 0")


async def test_a_foes_figures_last_through_a_bestiary_file(percentile):
    gm = percentile.gm
    added = await gm.types("npc add", name="Cultist", stats="Dodge 42, Science 7%, Notice 65, Grace 70")
    assert "Notice 65% (7 ranks)" in added
    await gm.types("bestiary save", character="Cultist")
    (file,) = (await (await gm.types("bestiary export")).files()).items()
    await gm.types("bestiary import", file=(file[0], file[1].replace(b"Cultist", b"Copy")))
    await gm.types("npc add", name="Copy")
    for name in ("Cultist", "Copy"):
        sheet = await gm.types("sheet show", character=name)
        assert [figure in sheet for figure in ("Dodge 42%", "Science 7%", "Notice 65%")] == [True] * 3


@pytest.fixture
async def d20(play):
    await play.gm.types("rules set", game="d20")
    await play.ada.builds("Mira")
    return play


async def test_elsewhere_a_number_is_ranks_and_the_reply_has_the_figure(d20):
    assert "Lore +0 → +4 (2 ranks)" in await sets(d20, "Lore", "2")
    assert "Lore is no percentage" in await sets(d20, "Lore", "2%")


async def test_a_gm_sets_a_level(d20):
    hp = d20.sheet("Mira").hp.max
    assert "Level 1 → 3" in await sets(d20, "Level", "3")
    assert (d20.sheet("Mira").expoints.earned, d20.sheet("Mira").hp.max) == (300, hp + 12)
    await d20.gm.types("expoints award", amount=50, player=d20.ada)
    await sets(d20, "Level", "3")
    assert d20.sheet("Mira").expoints.earned == 350
    assert "Levels run from 1 to 10" in await sets(d20, "Level", "11")


@pytest.mark.parametrize(
    ("game", "field", "way"),
    [
        ("d20", "Melee", "/effect add"),
        ("d20", "XP", "field:Expoints earned"),
        ("d20", "Notes", "/sheet edit field:Notes"),
        ("moves", "Grit", "/hp set"),
        ("moves", "Level", "has no levels"),
        ("moves", "Xyzzy", "from the list"),
    ],
)
async def test_a_field_that_is_not_set_by_hand_gets_the_real_way(play, game, field, way):
    await play.gm.types("rules set", game=game)
    await play.ada.builds("Mira")
    await play.gm.is_refused(way, "sheet set", field=field, value="3", character="Mira")
