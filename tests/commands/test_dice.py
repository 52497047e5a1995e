import re
from typing import get_args

import pytest

from bot.dice import parse
from bot.ui.help import Topic


async def test_a_roll_needs_no_character(play):
    play.dice.will_show(5, 1, 6, 3)
    seen = await play.ada.types("roll", dice="(4D6k3+2) *2 for the door")
    assert "rolls (4d6kh3 + 2) × 2 · for the door\n## **32**\n(4d6kh3 (5, ~~1~~, 6, 3) + 2) × 2" in seen.raw


async def test_a_mistake_is_marked(play):
    seen = await play.ada.is_refused("+d4", "roll", dice="1d20 d4 ```")
    assert "```\n1d20 d4 ˋˋˋ\n     ^\n```" in seen.raw
    await play.ada.is_refused("needs a character", "roll", dice="1d8+brawn")


async def test_too_much_detail_is_dropped_and_every_total_kept(play):
    seen = await play.ada.types("roll", dice="20#50d100")
    assert len(re.findall(r"^\*\*\d{4}\*\*", seen.raw, re.MULTILINE)) == 20
    assert "Too many dice" in seen


async def test_macros(play):
    ada = play.ada
    await ada.rolls_up("Mira", 16)
    await ada.types("macro save", name="Big Swing", dice="1d20+brawn # two-handed")
    await ada.types("macro save", name="big", dice="1d4")
    assert "now rolls 2d4" in await ada.types("macro save", name="BIG", dice="2d4")
    assert "rolls 1d20 + Brawn · two-handed" in await ada.types("roll", dice="big swing")
    assert "rolls 2d20kh1 + Brawn + 2 · two-handed" in await ada.types("roll", dice="big swing +2 adv")
    assert "rolls 2d4 · BIG" in await ada.types("roll", dice="big")
    assert "Mean 5" in await ada.types("odds", dice="big")
    await ada.is_refused("reads as dice", "macro save", name="d20", dice="1d4")
    await ada.is_refused("should come here", "macro save", name="bad", dice="1d4+")
    await play.ben.is_refused("no macro", "macro delete", name="big")
    await ada.types("macro delete", name="big")
    assert (await ada.types("macro list")).text.splitlines()[1:] == ["Big Swing 1d20+brawn # two-handed"]


async def test_100_macros_at_most(play):
    for number in range(100):
        await play.ada.types("macro save", name=f"m{number}", dice="1d4 # " + "*" * 490)
    await play.ada.is_refused("100 macros", "macro save", name="more", dice="1d4")
    assert "m1 " in await play.ada.types("macro list")


async def test_autocomplete_leaves_free_typing_alone(play):
    ada = play.ada
    await ada.types("macro save", name="bow", dice="1d8+1")
    await ada.types("roll", dice="1d20+5")
    assert await ada.is_offered("roll", "dice") == {"bow": "bow ⟨1d8+1⟩", "1d20+5": "1d20+5"}
    assert list(await ada.is_offered("roll", "dice", "1d2")) == ["1d2", "1d20+5"]
    assert (
        await ada.is_offered("roll", "dice", "3d7") == await ada.is_offered("roll", "dice", "b" * 101) == {}
    )
    assert await play.ben.is_offered("roll", "dice") == {}


async def test_odds(play):
    seen = await play.ada.types("odds", dice="4d6dl1>=15")
    assert all(
        words in seen for words in ("23.15%", "(25/108)", "Mean 12.24 (15,869/1,296)", "Range 3 to 18")
    )
    assert (await seen.files())["odds.png"].startswith(b"\x89PNG")
    assert "through 10 explosions" in await play.ada.types("odds", dice="3#2d6!")
    assert "Range 7 to 7" in await play.ada.types("odds", dice="3+4")
    await play.ada.is_refused("limit of 2 seconds", "odds", dice="500d1000kh250")


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("roll", {"dice": "1d1+1"}, "1d1 (1) + 1"),
        ("roll", {"dice": "1d1", "secret": True}, "1d1 (1)"),
        ("odds", {"dice": "2d6"}, "Mean 7"),
        ("roll-stats", {"name": "Mira"}, "not saved"),
        ("help", {}, "Getting started"),
    ],
)
async def test_in_a_dm(play, command, options, words):
    before = play.stored()
    seen = await play.ada.does(play.ada.actor.user.slash(command, **options))
    assert (words in seen, seen.buttons, seen.menus, play.stored()) == (True, [], [], before)
    assert seen.private == (command == "help" or "secret" in options)


async def test_nothing_else_is_offered_in_a_dm(play):
    assert sorted(play.ada.actor.user.available_commands()) == ["help", "odds", "roll", "roll-stats"]


@pytest.mark.parametrize("topic", get_args(Topic))
async def test_help_names_only_real_commands(play, topic):
    seen = await play.ada.types("help", topic=topic)
    commands = play.ada.actor.available_commands(play.ada.channel)
    for named in re.findall(r"`/([a-z -]+?)(?: [a-z-]+:[^`]*| entry| gm-role)?`", seen.raw):
        assert any(f"{command} ".startswith(f"{named} ") for command in commands), named
    assert "## " in (await play.ada.picks(seen, "Another topic", "")).raw


async def test_the_dice_in_the_help_can_be_rolled(play):
    lesson = (await play.ada.types("help", topic="dice")).raw.partition("###")[0]
    examples = re.findall(r"^`([^`]+)`", lesson, re.MULTILINE)
    assert len([parse(example, lambda: {"Brawn": 1}) for example in examples]) > 10


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("sword*2", "(1d8 + 3) × 2 · sword"),
        ("2#sword", "2#1d8 + 3 · sword"),
        ("sword, nice", "1d8 + 3 · nice"),
        ("sword+ +2", "1d8 + 9 + 2 · sword+"),
        ("pool!", "6d10! · pool"),
        ("🔥 +2 adv", "2d20kh1 + 5 + 2 >= 15 · 🔥"),
        ("🔥>=9", "1d20 + 5 >= 9 · 🔥"),
    ],
)
async def test_more_after_a_macro_acts_on_the_whole_of_it(play, typed, understood):
    for name, dice in {"sword": "1d8+3", "sword+": "1d8+9", "pool": "6d10", "🔥": "1d20+5>=15"}.items():
        await play.ada.types("macro save", name=name, dice=dice)
    assert f"rolls {understood}\n" in await play.ada.types("roll", dice=typed)
    await play.ada.is_refused("Did you mean sword", "roll", dice="swrod")


async def test_a_large_mean_is_exact(play):
    assert "Mean 3,499,999,993,000,000,003.5\n" in await play.ada.types(
        "odds", dice="999999999*999999999*1d6"
    )
