"""Which foes a name means, and whose numbers new ones get."""

import pytest

from tests.sheets import DEEP, finished

CREATURES = ("beasts.csv", b"name,hp\nGoblin,7\nCave troll,60\n")
BRING = "Bring into the fight"


def hurt(play):
    sql = """
        SELECT name FROM characters
        WHERE json_extract(sheet, '$.pools.HP.current') < json_extract(sheet, '$.pools.HP.max') ORDER BY name
    """
    return [name for (name,) in play.query(sql)]


def fighters(play):
    sql = "SELECT name FROM fighters JOIN characters ON id = character_id ORDER BY name"
    return [name for (name,) in play.query(sql)]


@pytest.mark.parametrize(
    "pack", ["Rat, Giant", "Rat; Giant", "Rat and Giant", "Rat, a, b, c, Giant", "Party", "Rat2"]
)
async def test_a_packs_whole_name_wins(play, pack):
    for name, count in [("Rat", 1), ("Giant", 1), (pack, 2)]:
        await play.gm.types("npc add", name=name, count=count)
    await play.gm.types("hp damage", amount="1", character=pack.lower())
    assert hurt(play) == [f"{pack} 1", f"{pack} 2"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Rat, Giant 2-3", ["Rat, Giant 2", "Rat, Giant 3"]),
        ("Rat, Giants", ["Rat, Giant 1", "Rat, Giant 2", "Rat, Giant 3"]),
        ("Giant and Rat, Giant", ["Giant", "Rat, Giant 1", "Rat, Giant 2", "Rat, Giant 3"]),
        ("Giant, Rat", ["Giant", "Rat"]),
    ],
)
async def test_such_a_pack_in_a_range_or_a_list(play, typed, meant):
    for name, count in [("Rat", 1), ("Giant", 1), ("Rat, Giant", 3)]:
        await play.gm.types("npc add", name=name, count=count)
    await play.gm.types("hp damage", amount="1", character=typed)
    assert hurt(play) == meant


async def test_a_player_is_offered_such_a_pack_and_attacks_it(play):
    play.plant(play.ada.id, finished(DEEP))
    await play.gm.types("npc add", name="Rat, Giant", count=2)
    await play.gm.types("initiative start", character="party, Rat, Giant")
    offered = list(await play.ada.is_offered("attack", "target", "Rat, Gi"))
    assert offered[:3] == ["Rat, Giant 1", "Rat, Giant 2", "Rat, Giant"]
    assert "Mira attacks Rat, Giant 1" in await play.ada.types("attack", target="Rat, Giant")


@pytest.mark.parametrize("typed", ["s", "es", "\u200b", "Ogre, s", ","])
async def test_what_is_left_of_no_name_is_refused(play, typed):
    await play.gm.types("npc add", name="Ogre")
    await play.gm.is_refused("no character called", "hp damage", amount="1", character=typed)
    await play.gm.is_refused("no character called", "npc remove", character=typed)


@pytest.mark.parametrize("has_fought", [True, False])
async def test_the_bestiary_comes_before_a_leftover_and_the_button_brings_only_the_new(play, has_fought):
    gm = play.gm
    await gm.types("npc add", name="Goblin", hp=99)
    if has_fought:
        await gm.types("initiative start", character="Goblin")
        await gm.types("initiative end")
    await gm.types("bestiary import", file=CREATURES)
    added = await gm.types("npc add", name="Goblin", count=3)
    assert "with 7 HP each" in added
    assert "The numbers come from the bestiary's Goblin." in added
    assert "/initiative join character:Goblin 2-4" in added
    await gm.types("npc add", name="Ogre")
    tracker = await gm.presses(added, BRING)
    assert (tracker.private, "Roll for initiative" in tracker) == (False, True)
    assert fighters(play) == ["Goblin 2", "Goblin 3", "Goblin 4"]
    assert "already in this fight" in await gm.presses(added, BRING)


async def test_newcomers_to_a_fight_match_their_pack_in_it(play):
    gm = play.gm
    await gm.types("bestiary import", file=CREATURES)
    await gm.types("npc add", name="Goblin", hp=99)
    await gm.presses(await gm.types("npc add", name="Goblin", hp=12), BRING)
    added = await gm.types("npc add", name="Goblins")
    assert "Added Goblin 3, with 12 HP" in added
    assert "The numbers come from the foe Goblin 2." in added
    await gm.presses(added, BRING)
    assert fighters(play) == ["Goblin 2", "Goblin 3"]


async def test_the_button_starts_no_fight_for_foes_that_are_gone(play):
    added = await play.gm.types("npc add", name="Ogre")
    await play.gm.types("npc remove", character="Ogre")
    assert "have been removed" in await play.gm.presses(added, BRING)
    assert play.query("SELECT id FROM fights") == []


async def test_the_button_starts_no_fight_in_another_campaigns_channel(play):
    gm = play.gm.at(await play.channel("cellar"))
    added = await gm.types("npc add", name="Ogre")
    await gm.types("campaign new", name="Thursday")
    assert "belong to another campaign" in await gm.presses(added, BRING)


async def test_a_plural_finds_the_creature_or_the_pack(play):
    gm = play.gm
    await gm.types("bestiary import", file=CREATURES)
    assert "Cave troll 1 and Cave troll 2, with 60 HP" in await gm.types(
        "npc add", name="Cave trolls", count=2
    )
    assert "Added Bert, with 60 HP" in await gm.types("npc add", name="Bert", from_="cave trolls")
    await gm.types("npc add", name="Wolf", count=2, hp=11)
    assert "Added Wolf 3, with 11 HP" in await gm.types("npc add", name="Wolves")
    assert "Added Berts, with 30 HP" in await gm.types("npc add", name="Berts")
