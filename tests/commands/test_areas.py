"""Areas that pick their own targets, and what distance does to an attack."""

import pytest

from tests.commands.test_maps import UP, alt_text, arena, image  # noqa: F401

BLAST = {"save": "Reflex Save 30", "damage": "4 fire"}


@pytest.fixture
async def caster(arena):  # noqa: F811
    await arena.ada.types("action add", name="Blast", area="10 radius", range="30 ft", **BLAST)
    return arena


def hurt(play):
    sheets = [play.sheet(name) for (name,) in play.query("SELECT name FROM characters")]
    return [each.name for each in sheets if each.hp.current < each.hp.max]


async def test_a_cell_centres_an_area_and_the_card_shows_its_shape(caster):
    played = await caster.ada.types("use", action="Blast", target="E2")
    assert (played.private, hurt(caster)) == (False, ["Wolf 1", "Wolf 2"])
    assert await image(played) != await image(caster.tracker)
    assert "range" not in played


async def test_a_friend_in_it_is_asked_about_and_it_can_be_shifted(caster):
    await caster.ben.types("move", to="D4")
    question = await caster.ada.types("use", action="Blast", target="D2")
    assert (question.private, "Tobin is in it" in question, hurt(caster)) == (True, True, [])
    shifted = await caster.ada.presses(question, UP)
    assert shifted.text == "Blast · D1\nIt takes Wolf ×2."
    played = await caster.ada.presses(shifted, "Go ahead")
    assert "D1 is 35 ft from Mira, with a range of 30." in played
    assert hurt(caster) == ["Wolf 1", "Wolf 2"]


async def test_the_friend_has_to_accept_and_hears_of_no_hidden_foe(caster):
    await caster.gm.types("npc add", name="Spy")
    await caster.gm.types("initiative join", character="Spy", hidden=True)
    await caster.gm.types("move", to="C4", character="Spy")
    await caster.ben.types("move", to="D4")
    question = await caster.ada.types("use", action="Blast", target="D4")
    assert "Spy" not in question.text + alt_text(question)
    waiting = await caster.ada.presses(question, "Go ahead anyway")
    assert ("Spy" in waiting, waiting.pinged) == (False, [caster.ben.id])
    assert "Spy" in await caster.ben.presses(waiting, "Accept")
    assert hurt(caster) == ["Tobin", "Spy"]


async def test_an_area_with_nobody_in_it_is_asked_about_and_then_paid_for(caster):
    await caster.ada.types("action add", name="Blast", uses="1/day")
    question = await caster.ada.types("use", action="Blast", target="J4")
    assert "Nobody can be seen in it" in question
    assert "Mira uses Blast" in await caster.ada.presses(question, "Go ahead")
    await caster.ada.is_refused("Blast", "use", action="Blast", target="J4")


async def test_the_tracker_offers_the_best_aim_first(caster):
    await caster.ben.types("move", to="C2")
    question = await caster.ada.picks(caster.tracker, "Mira does", "Blast")
    offered = [(each["label"], each.get("description")) for each in question.menus[0]["options"]]
    assert offered[0] == ("Wolf 1", "E1 · 2 targets")
    assert "It takes Wolf ×2" in await caster.ada.picks(question, "Aim it at", "Let me see")


@pytest.mark.parametrize(
    ("options", "target", "caught"),
    [
        ({"area": "15-foot cone"}, "E1", ["Wolf 1", "Wolf 2"]),
        ({"area": "line 60"}, "E2", ["Wolf 1"]),
        ({"area": "15 cube", "range": "self"}, "E1", ["Wolf 1", "Wolf 2"]),
        ({"area": "15 radius", "range": "self"}, None, ["Wolf 1", "Wolf 2"]),
        ({"area": "60 line"}, "Wolf 2", ["Wolf 2"]),
        ({}, "A1:D3", ["Wolf 2"]),
        ({}, "e1, d1", ["Wolf 1", "Wolf 2"]),
    ],
)
async def test_shapes_from_their_user_and_cells_as_targets(arena, options, target, caught):  # noqa: F811
    await arena.ada.types("move", to="E4")
    await arena.ada.types("action add", name="Blast", **BLAST, **options)
    await arena.ada.types("use", action="Blast", **({"target": target} if target else {}))
    assert hurt(arena) == caught


async def test_any_command_takes_cells_for_those_who_stand_there(caster):
    await caster.gm.types("hp damage", amount="1", character="A8:J8")
    assert hurt(caster) == ["Mira", "Tobin"]
    await caster.gm.is_refused("Nobody can be seen in A2:B3", "hp damage", amount="1", character="A2:B3")
    await caster.ada.is_refused("Z9 is off the map", "use", action="Blast", target="Z9")


async def test_healing_takes_only_friends_and_an_attack_is_made_at_each(arena):  # noqa: F811
    await arena.gm.types("hp damage", amount="5", character="party, Wolf")
    await arena.ada.types("action add", name="Mend", heals="5", area="60 radius")
    await arena.ada.types("use", action="Mend", target="E4")
    assert hurt(arena) == ["Wolf 1", "Wolf 2"]
    await arena.ada.types("action add", name="Volley", hit="+30", damage="1", area="5 radius", uses="1/day")
    arena.dice.will_show(10, 10)
    await arena.ada.types("use", action="Volley", target="E1")
    assert [arena.sheet(f"Wolf {n}").hp.current for n in (1, 2)] == [14, 14]


async def test_reach_is_a_remark_and_never_of_a_foe_in_the_fog(arena):  # noqa: F811
    arena.dice.will_show(2, 2, 2)
    assert "Wolf 1 is 35 ft from Mira, with a reach of 5." in await arena.ada.types("attack", target="Wolf 1")
    await arena.gm.types("map hide", cells="D1")
    assert "ft" not in await arena.ada.types("attack", target="Wolf 2")
    await arena.ada.types("move", to="Wolf 1")
    assert "ft" not in await arena.ada.types("attack", target="Wolf 1")


@pytest.mark.parametrize(
    ("condition", "cell", "faces", "lost"),
    [
        ("Prone", "J3", [18, 3, 4], 4),
        ("Prone", "J4", [18, 3], 0),
        ("Paralyzed", "J3", [18, 3, 4, 4], 8),
        ("Paralyzed", "J4", [18, 3, 4], 4),
        ("Paralyzed", "J3", [2, 3], 0),
    ],
)
async def test_the_map_supplies_the_distance_that_a_condition_goes_by(fifth, condition, cell, faces, lost):
    await fifth.ada.builds("Mira", race="Human", **{"class": "Fighter"})
    await fifth.ada.types("action add", name="Jab", hit="+0", damage="1d6")
    await fifth.gm.types("npc add", name="Ogre")
    await fifth.gm.types("map new")
    await fifth.gm.types("initiative start", character="party, Ogre")
    await fifth.gm.types("effect add", name=condition, character="Ogre")
    await fifth.ada.types("move", to=cell)
    fifth.dice.will_show(*faces)
    await fifth.ada.types("use", action="Jab", target="Ogre")
    assert fifth.sheet("Ogre").hp.max - fifth.sheet("Ogre").hp.current == lost


async def test_the_librarys_spells_and_breaths_have_their_areas(fifth):
    await fifth.ada.builds("Mira", race="Human", level=5, **{"class": "Wizard"})
    await fifth.ada.types("spell add", name="Fireball")
    await fifth.gm.types("npc add", name="Young Red Dragon")
    fireball, breath = (
        fifth.sheet("Mira").actions["Fireball"],
        fifth.sheet("Young Red Dragon").actions["Fire Breath"],
    )
    assert [(each.area.size, each.area.shape, each.range) for each in (fireball, breath)] == [
        (20, "radius", 150),
        (30, "cone", 0),
    ]
    assert "range 150 ft · 20 ft radius" in await fifth.ada.types("action list")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"area": "big"}, "needs a length and a shape"),
        ({"area": "0 cone"}, "must be from 1"),
        ({"range": "far"}, "range option"),
    ],
)
async def test_an_area_or_a_range_that_can_not_be_read(d20, options, cause):
    await d20.ada.is_refused(cause, "action add", name="Blast", **BLAST, **options)


async def test_one_name_asks_whether_those_round_them_are_meant(caster):
    await caster.ada.is_refused("A cell, such as D4", "use", action="Blast")
    question = await caster.ada.types("use", action="Blast", target="Wolf 1")
    assert "It takes Wolf ×2" in question
    await caster.ada.presses(question, "Only Wolf 1")
    assert hurt(caster) == ["Wolf 1"]


async def test_foes_that_wait_in_the_fog_are_not_found(caster):
    await caster.gm.types("npc add", name="Lich")
    await caster.gm.types("map hide", cells="F1:J2")
    await caster.gm.types("move", to="F1", character="Lich")
    assert "Lich" not in await caster.ada.types("use", action="Blast", target="E1")
    assert hurt(caster) == ["Wolf 1", "Wolf 2"]


async def test_an_area_that_the_table_applies_is_only_shown(arena):  # noqa: F811
    await arena.ada.types("action add", name="Mist", text="Thick.", concentration=True, area="60 radius")
    played = await arena.ada.types("use", action="Mist", target="E4")
    assert ("Wolf" in played, "An area lies within A1:J8." in alt_text(played)) == (False, True)
    assert "damage" not in await arena.ada.types("use", action="Mist", target="Mira, Tobin, Wolf, Wolf 1")


@pytest.mark.parametrize(
    ("area", "reach", "told"),
    [
        ("raio de 6 metros", "9m", "range 30 ft\n• 20 ft radius"),
        ("cone de 4,5 m", "none", "15 ft cone"),
        ("5x60 line", "self", "60 ft line"),
        ("40 ft diameter circle", "1,000 feet", "range 1000 ft\n• 20 ft radius"),
        ("cube 3 squares", "touch", "range 5 ft\n• 15 ft cube"),
    ],
)
async def test_lengths_as_people_type_them(d20, area, reach, told):
    assert told in await d20.ada.types("action add", name="Blast", area=area, range=reach, **BLAST)
