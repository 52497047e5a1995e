"""What a player is told when they have no character here, or when the one they play is not their fighter."""

import pytest

from bot.rules.sheets.sheet_file import write_sheet
from tests.sheets import DEEP, finished

STILL = "Rolls and HP here still go to Mira"


def told(seen):
    return "\n".join(each.text for each in (seen, *seen.others))


@pytest.fixture
async def fight(play):
    await play.ada.rolls_up("Spare")
    await play.ada.rolls_up("Mira")
    await play.gm.types("initiative start", character="party")
    return play


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll-stats", {"name": "Ysolde"}),
        ("build new", {"name": "Ysolde"}),
        ("sheet use", {"character": "Spare"}),
        ("sheet import", {"file": ("x.json", write_sheet(finished(DEEP).but(name="Ysolde")))}),
    ],
)
async def test_a_new_active_character_does_not_take_over_the_fight(fight, command, options):
    assert told(await fight.ada.types(command, **options)).count(STILL) == 1
    assert "Mira" in await fight.ada.types("check", what="Brawn")


async def test_nor_does_one_who_is_picked_restored_brought_or_a_successor(fight):
    ada = fight.ada
    assert STILL in told(await ada.picks(await ada.types("sheet list"), "Play as", "Spare"))
    await ada.presses(await ada.types("sheet delete", character="Spare"), "Delete")
    assert STILL in told(await ada.types("sheet restore", character="Spare"))
    await ada.at(await fight.campaign("Thursday", fight.gm)).rolls_up("Wren")
    assert STILL in told(await ada.types("sheet move", campaign="Main", character="Wren"))
    assert STILL in told(await ada.types("sheet retire", character="Wren", successor="Spare"))


async def test_nothing_is_said_of_the_fighter_where_it_is_not_so(fight):
    assert "still go" not in told(
        await fight.ada.at(await fight.channel("inn")).types("build new", name="Pia")
    )
    assert "still go" not in told(await fight.ada.types("sheet use", character="Mira"))
    assert "still go" not in told(await fight.ben.types("build new", name="Tobin"))


async def test_at_a_second_table_making_a_character_comes_before_moving_one(club):
    text = (await club.ada.at(club.thursday).is_refused("no character in Thursday", "sheet show")).text
    assert text.index("/build new") < text.index("Mira is in Main") < text.index("/sheet move")


@pytest.mark.parametrize(
    ("rules", "commands"),
    [
        ({"game": "d20"}, "/roll-stats or /build new"),
        ({"game": "pool"}, "/build new"),
        ({"methods": "in-order"}, "/roll-stats"),
    ],
)
async def test_only_a_command_that_works_here_is_advised(play, rules, commands):
    await play.gm.types("rules set", **rules)
    for command in ("sheet show", "sheet list"):
        assert f"Make one with {commands}." in await play.ada.tries(command)
