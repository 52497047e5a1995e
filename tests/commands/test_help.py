"""/help is true for the table that asks."""

import re
from typing import get_args

import discord
import pytest

from bot.rules.game.game_file import bundled
from bot.ui.help import Topic


async def every_page(person):
    return "\n".join([(await person.types("help", topic=topic)).text for topic in get_args(Topic)])


@pytest.mark.parametrize(
    ("game", "true", "false"),
    [
        ("deep-and-dark", ["total to reach", "for 1 Fate Point", "in order or to place"], ["/build race"]),
        ("immortal-legacy", ["Its method is point-buy.", "/build race", "/cast"], ["/roll-stats"]),
        ("d20", ["for 1 Luck", "rolls scores for you to place", "d8+strength"], ["Fate", "point-buy"]),
        ("percentile", ["at or under", "2 for Hard success and 5 for Extreme"], ["total to reach"]),
        ("pool", ["how many successes", "temporary Health", "Resolve…"], ["total to reach", "Fate", "HP"]),
        ("moves", ["The total alone", "gives Nerve", "“Bold 0”"], ["difficulty", "skill", "brawn"]),
        ("ladder", ["re-rolled again", "d8+fighting"], ["re-rolled once", "attribute", "/build assign"]),
    ],
)
async def test_the_pages_fit_each_game(play, game, true, false):
    await play.gm.types("rules set", game=game)
    text = await every_page(play.ada)
    assert [words for words in true if words not in text] == []
    assert [words for words in (*false, "$", "<!--") if words in text] == []
    await play.ada.builds("Mira")
    await play.ada.types("roll", dice=re.search(r"d8\+\w+", text)[0])
    await play.ada.types("check", what=re.search(r"/check rolls (.+), or any", text)[1])


async def test_the_fate_page_follows_the_games_rules(play):
    usual = ["new result stands", "takes one bonus", "stays through", "one rolled score"]
    changed = ["keeps the result", "up to 2 bonuses", "loses any bonus"]
    page = await play.ada.types("help", topic="fate")
    assert [words for words in usual + changed if words in page] == usual
    text = re.sub("(stands|survives_reroll|reroll_scores) = true", r"\1 = false", bundled()["deep-and-dark"])
    await play.gm.types(
        "rules import", file=("x.toml", text.replace("per_roll = 1", "per_roll = 2").encode())
    )
    page = await play.ada.types("help", topic="fate")
    assert [words for words in usual + changed if words in page] == changed


async def test_the_first_page_names_every_game(play):
    page = await play.gm.types("help")
    assert [game for game in bundled() if f"`{game}`" not in page.raw] == []


async def test_a_gm_alone_hears_of_more_tables(play):
    assert (await play.gm.types("help")).text.count("/campaign new") == 1
    assert "campaign" not in await every_page(play.ada)


async def test_help_says_who_is_a_gm_here(play):
    assert "a role called GM" in await every_page(play.ada)
    role = play.guild.roles["GM"]
    staff = play.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    await play.newcomer("Max", roles=[staff]).types("rules set", gm_role=role)
    text = await every_page(play.ada)
    assert (text.count(f"<@&{role.id}>"), "role called" in text) == (2, False)
    text = await every_page(play.ada.at(await play.campaign("Thursday", play.ben)))
    assert (f"run by <@{play.ben.id}>" in text, "role called" in text, "<@&" in text) == (True, False, False)


async def test_help_knows_whether_characters_need_approval(play):
    assert "You can play before that" in await play.ada.types("help", topic="characters")
    await play.gm.types("rules set", approval=True)
    page = await play.ada.types("help", topic="characters")
    assert ("before that" in page, "once a GM has approved" in page) == (False, True)
