"""Undoing what is not on a sheet: rules, game files and turns. And /sheet restore."""

import discord
import pytest

from bot.rules.game.game_file import bundled

BARE = b"""format = 1\nid = "bare"\nname = "Bare"
attributes = { names = ["Grit", "Wit"], lowest = 1, highest = 5, average = 2 }
creation.methods = ["manual"]\npools.HP = { max = ["Grit"], floor = 1 }"""


def deep_with(old, new):
    assert old in bundled()["deep-and-dark"]
    return "game.toml", bundled()["deep-and-dark"].replace(old, new).encode()


async def test_a_change_of_rules_is_undone_and_an_older_entry_left(play):
    await play.ada.rolls_up("Mira")
    await play.gm.types("hp damage", amount="4", player=play.ada)
    await play.gm.types("rules set", approval=True, point_budget=40)
    await play.gm.presses(await play.gm.types("rules reset"), "Reset")
    assert "Point budget: 40" in await play.gm.types("undo")
    undone = await play.gm.types("undo")
    assert "point-budget: 40 → the default" in undone
    assert "not needed" in undone
    assert play.sheet("Mira").hp.current == 26
    assert "Only a GM" in await play.ada.presses(undone, "Redo")
    assert "Point budget: 40" in await play.gm.presses(undone, "Redo")


async def test_a_later_rule_stands_when_an_earlier_is_undone(play):
    for options in [{"point_budget": 40, "approval": True}, {"point_budget": 50}]:
        await play.gm.types("rules set", **options)
    seen = await play.gm.types("undo", entry=1)
    assert "Point budget: 50" in seen
    assert "not needed" in seen
    assert "Point budget: 37" in await play.gm.types("undo", entry=2)


async def test_undoing_the_gm_role_needs_manage_server(play):
    staff = play.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    await play.newcomer("Owner", roles=[staff]).types("rules set", gm_role=play.guild.default_role)
    await play.ada.is_refused("needs Manage Server", "undo", entry=1)


async def test_undoing_an_import_brings_the_former_file_back(play):
    await play.ada.rolls_up("Mira")
    await play.ada.types("hp damage", amount="25")
    first = deep_with("max = [30]", "max = [40]")
    await play.gm.types("rules import", file=first)
    await play.gm.types("rules import", file=deep_with("max = [30]", "max = [10]"))
    await play.ben.rolls_up("Tobin")
    await play.gm.types("undo")
    assert list((await (await play.gm.types("rules export")).files()).values()) == [first[1]]
    assert [(play.sheet(name).hp.current, play.sheet(name).hp.max) for name in ("Mira", "Tobin")] == [
        (15, 40),
        (40, 40),
    ]
    assert "own file" not in await play.gm.types("undo")
    assert (play.sheet("Mira").hp.current, play.sheet("Mira").hp.max) == (5, 30)


async def test_an_import_that_sheets_depend_on_stays(play):
    await play.gm.types("rules import", file=("bare.toml", BARE))
    await play.ada.builds("Mira")
    await play.gm.is_refused("take away the game of Mira", "undo")


async def test_undoing_a_reset_brings_its_files_back(play):
    await play.gm.types("rules import", file=("bare.toml", BARE))
    reset = await play.gm.presses(await play.gm.types("rules reset"), "Reset")
    assert "Bare" in await play.gm.presses(reset, "Undo")


@pytest.fixture
async def fight(legacy):
    """Mira, Tobin and an Ogre, in that order, in Mira's first turn."""
    await legacy.ada.builds("Mira")
    await legacy.ben.builds("Tobin")
    await legacy.gm.types("npc add", name="Ogre")
    await legacy.gm.types("initiative start")
    legacy.dice.will_show(10, 9, 1)
    for person, options in [(legacy.ada, {}), (legacy.ben, {}), (legacy.gm, {"character": "Ogre"})]:
        await person.types("initiative join", **options)
    await legacy.gm.types("initiative next")
    return legacy


async def test_a_mistaken_next_goes_back(fight):
    await fight.ada.types("initiative next")
    back = await fight.ada.types("undo")
    assert "Mira's turn" in back
    assert "Tobin's turn" in await fight.ada.presses(back, "Redo")
    assert "Mira's turn" in await fight.ada.types("undo")
    assert "Tobin's turn" in await fight.ada.types("initiative next")


@pytest.mark.parametrize(
    ("who", "command", "options"),
    [("ben", "pool spend", {"pool": "AP", "amount": 1}), ("gm", "roll", {"dice": "d6"})],
)
async def test_a_player_takes_a_turn_back_only_if_nothing_has_happened(fight, who, command, options):
    await fight.ada.types("initiative next")
    await getattr(fight, who).types(command, **options)
    await fight.ada.is_refused("something has happened", "undo")
    assert "Mira's turn" in await fight.gm.types("initiative back")


async def test_a_new_round_goes_back_with_its_refills(fight):
    await fight.ada.types("pool spend", pool="AP", amount=4)
    first = await fight.gm.types("initiative next")
    await fight.lose_track_of_cards()  # or that tracker would shrink to a line
    _, last = [await fight.gm.types("initiative next") for _ in range(2)]
    assert "Round 2" in last
    await fight.ben.types("pool spend", pool="AP", amount=1)
    assert "In the way is" in await fight.gm.presses(first, "Undo")
    back = await fight.gm.types("undo")
    assert "Ogre's turn\nRound 1" in back
    assert [fight.sheet(name).pools["AP"].current for name in ("Mira", "Tobin")] == [2, 5]
    assert "Mira's turn\nRound 2" in await fight.gm.presses(back, "Next")


async def test_the_turns_of_a_fight_that_is_over_are_passed_with_a_question(fight):
    await fight.ada.types("item add", name="Rope")
    for _ in range(2):
        await (fight.ada if "Mira's turn" in await fight.gm.types("initiative show") else fight.gm).types(
            "initiative next"
        )
    await fight.gm.types("initiative end")
    assert "The turns of a fight that is over can't be undone." in await fight.ada.tries("undo")


async def test_removing_the_foe_whose_turn_it_is_passes_the_turn(fight):
    for _ in range(2):
        await fight.gm.types("initiative next")
    (tracker,) = (await fight.gm.types("npc remove", character="Ogre")).others
    assert not tracker.private
    assert "Mira's turn\nRound 2" in tracker
    back = await fight.gm.types("undo")
    assert "Ogre is back" in back
    assert "Ogre's turn\nRound 1" in back.others[0]
    assert "Mira's turn\nRound 2" in (await fight.gm.presses(back, "Redo")).others[0]


async def test_the_table_sees_a_foe_leave_the_fight_and_come_back(fight):
    (gone,) = (await fight.gm.types("npc remove", character="Ogre")).others
    (back,) = (await fight.gm.types("sheet restore", character="Ogre")).others
    assert ("Ogre" in gone, "Ogre" in back, back.private) == (False, True, False)


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [("sheet delete", {"character": "Mira"}, "Delete"), ("privacy delete", {}, "Erase for good")],
)
async def test_so_does_the_going_of_a_players_character(fight, command, options, button):
    await fight.ada.presses(await fight.ada.types(command, **options), button)
    assert "Tobin's turn" in await fight.ben.types("initiative show")


async def delete(person, name):
    return await person.presses(await person.types("sheet delete", character=name), "Delete")


async def test_a_player_restores_what_they_deleted_after_playing_on(play):
    await play.ada.rolls_up("Mira")
    await play.ada.types("hp damage", amount="4")
    before = play.sheet("Mira")
    assert "/sheet restore" in await delete(play.ada, "Mira")
    await play.ada.rolls_up("Pia")
    await play.ada.types("check", what="brawn")
    await play.ben.is_refused("You have no deleted character", "sheet restore", character="Mira")
    assert list(await play.ada.is_offered("sheet restore", "character")) == ["Mira"]
    restored = await play.ada.types("sheet restore", character="mira")
    assert (restored.private, play.sheet("Mira")) == (False, before)
    await play.gm.types("undo", entry=3)
    assert play.sheet("Mira").hp.current == 30


async def test_what_a_gm_deleted_a_gm_restores(play):
    await play.ada.rolls_up("Mira")
    await play.gm.types("expoints award", amount=6, player=play.ada)
    await delete(play.gm, "Mira")
    await play.gm.types("undo", entry=3)
    await play.ada.is_refused("Only a GM", "sheet restore", character="Mira")
    await play.ada.rolls_up("Mira")
    assert "this one is numbered" in await play.gm.types("sheet restore", character="Mira")
    assert play.sheet("Mira 2").expoints.earned == 0


async def test_one_of_a_pack_is_restored(play):
    await play.gm.types("npc add", name="Wolf", count=3)
    await play.gm.types("npc remove", character="Wolf")
    assert await play.ada.is_offered("sheet restore", "character") == {}
    assert (await play.gm.types("sheet restore", character="Wolf 2")).private
    assert "1 NPC" in await play.gm.types("npc list")


async def test_a_character_is_restored_after_a_reset_has_removed_its_game(play):
    await play.gm.types("rules import", file=("bare.toml", BARE))
    await play.ada.builds("Mira")
    await delete(play.ada, "Mira")
    await play.gm.presses(await play.gm.types("rules reset"), "Reset")
    assert "game file of Bare" in await play.ada.types("sheet restore", character="Mira")
    assert "Grit" in await play.ada.types("sheet show")
    assert "In the Deep and the Dark" in await play.ada.types("rules show")


async def test_a_character_deleted_under_version_1_is_restored(released_table):
    assert "Gone is back" in await released_table.ada.types("sheet restore", character="Gone")


@pytest.mark.parametrize(
    ("steps", "hp"),
    [
        (
            [
                ("hp damage", {"amount": "1"}),
                ("sheet set", {"field": "Brawn", "value": "12"}),
                ("hp set", {"current": 25}),
                40,
            ],
            35,
        ),
        ([("sheet set", {"field": "Brawn", "value": "12"}), ("hp damage", {"amount": "25"}), 20], 1),
        ([("hp damage", {"amount": "1"}), ("hp damage", {"amount": "24"}), 10, 31], 22),
        ([("hp damage", {"amount": "1"}), ("hp set", {"maximum": 50}), 40], 60),
    ],
)
async def test_steps_from_before_an_import_are_replayed_with_the_maximum_of_their_day(play, steps, hp):
    await play.ada.rolls_up("Mira")
    for step in steps:
        if isinstance(step, int):
            await play.gm.types("rules import", file=deep_with("max = [30]", f"max = [{step}]"))
        else:
            await play.gm.types(step[0], player=play.ada, **step[1])
    assert "Undid" in await play.gm.types("undo", entry=3)
    assert play.sheet("Mira").hp.current == hp


async def test_a_rule_that_was_set_twice_outlives_one_undo(play):
    for _ in range(2):
        await play.gm.types("rules set", approval=True)
    assert "GM approval: needed" in await play.gm.types("undo", entry=1)


async def test_a_turn_that_has_been_played_on_is_not_redone(fight):
    back = await fight.gm.presses(await fight.gm.types("initiative next"), "Undo")
    await fight.lose_track_of_cards()  # or the tracker would be drawn again, without the button
    await fight.ada.types("pool spend", pool="AP", amount=4)
    assert "Press Next" in await fight.gm.presses(back, "Redo")


async def test_each_of_two_deleted_namesakes_can_be_restored(play):
    for person in (play.ada, play.gm):
        await play.ada.rolls_up("Mira", 16 if person is play.ada else 8)
        await delete(person, "Mira")
    assert list(await play.gm.is_offered("sheet restore", "character")) == ["Mira #2", "Mira #1"]
    await play.ada.types("sheet restore", character="Mira")
    await play.gm.types("sheet restore", character="Mira #2")
    assert [play.sheet(name).attributes["Brawn"] for name in ("Mira", "Mira 2")] == [16, 8]


async def test_no_undo_leaves_a_deleted_character_past_restoring(play):
    await play.ada.rolls_up("Mira")
    await play.gm.types("expoints award", amount=6, player=play.ada)
    await play.ada.types("expoints spend", kind="attribute", name="brawn")
    await delete(play.ada, "Mira")
    await play.gm.is_refused(
        "In the way is “Spent Expoints”: a GM can undo that first with /undo entry:4", "undo"
    )


async def test_a_character_of_an_edited_built_in_game_is_restored_with_its_file(play):
    await play.gm.types("rules import", file=deep_with("highest = 30", "highest = 40"))
    await play.ada.rolls_up("Mira")
    await play.gm.types("sheet set", field="Brawn", value="40", player=play.ada)
    await delete(play.ada, "Mira")
    await play.gm.presses(await play.gm.types("rules reset"), "Reset")
    assert "game file" in await play.ada.types("sheet restore", character="Mira")
