"""A result is put in its game's own terms, wherever it is shown."""

import pytest

from bot.rules.game.game_file import bundled, read_game
from tests.sheets import finished

POOL_FACES = (9, 3, 8, 2, 2, 5, 7, 4)
SHEETS = {
    "percentile": {"skills": {"Notice": 8}},
    "pool": {"Finesse": 4, "skills": {"Stealth": 4}},
    "ladder": {"skills": {"Fighting": 2}},
    "moves": {"Bold": 1},
}


async def sits_down(play, game_id):
    await play.gm.types("rules set", game=game_id)
    play.plant(play.ada.id, finished(read_game(bundled()[game_id]), **SHEETS[game_id]))


@pytest.mark.parametrize(
    ("game_id", "what", "faces", "reading", "terms"),
    [
        (
            "percentile",
            "Notice",
            [26],
            "26, under 35: a hard success",
            "1d100 (26) · 70% from base 30, Notice +40",
        ),
        (
            "pool",
            "Stealth",
            POOL_FACES,
            "2 successes of 8 dice",
            "8d10 (9, 3, 8, 2, 2, 5, 7, 4) · 8 or more succeeds · 8 dice from Finesse 4, Stealth +4",
        ),
        ("ladder", "Fighting", [3, 2, 2, 2], "3: Strong", "4dF (+, 0, 0, 0) · Fighting +2"),
        ("moves", "Clash", [3, 3], "7: You do it, at a price", "2d6 (3, 3) · Bold +1"),
    ],
)
async def test_on_a_card_a_call_and_a_question(play, game_id, what, faces, reading, terms):
    await sits_down(play, game_id)
    play.dice.will_show(*faces, *faces)
    card = await play.ada.types("check", what=what)
    assert all(part in card for part in (*reading.split(": "), terms))
    call = await play.ada.presses(await play.gm.types("ask", what=what), "Roll")
    assert f"Mira {reading}" in call and f"\n{terms}" in call
    await play.env.advance_time(4_000)
    assert reading in await play.ada.types("fate spend reroll")


@pytest.mark.parametrize(
    ("face", "options", "reading"),
    [
        (26, {}, "✅ 26, under 35: a hard success"),
        (14, {}, "✅ 14, right on 14: an extreme success"),
        (36, {}, "✅ 36, under 70: a success"),
        (71, {}, "❌ 71, over 70: a failure"),
        (99, {}, "❌ 99: a fumble"),
        (26, {"difficulty": 5}, "❌ 26, over 14: a failure"),
        (26, {"bonus": -99}, "❌ 26, over 0: a failure\n1d100 (26) · 0% from"),
    ],
)
async def test_rolling_under(play, face, options, reading):
    await sits_down(play, "percentile")
    play.dice.will_show(face)
    assert reading in await play.ada.types("check", what="Notice", **options)


async def test_a_call_does_not_grade_a_roll_that_failed(play):
    await sits_down(play, "percentile")
    play.dice.will_show(26)
    call = await play.ada.presses(await play.gm.types("ask", what="Notice", difficulty=5), "Roll")
    assert "❌ Mira 26, over 14: a failure\n" in call


async def test_fate_on_rolling_under(play):
    await sits_down(play, "percentile")
    play.dice.will_show(38)
    card = await play.ada.types("check", what="Notice")
    assert "With +10 it would be 38, under 40: a hard success." in card
    assert "80% from base 30, Notice +40, Luck +10" in await play.ada.presses(card, "+10")


async def test_a_pool_with_an_effects_dice_and_a_bought_success(play):
    await sits_down(play, "pool")
    await play.ada.types("effect add", name="Aid", modifies="all +1d4")
    play.dice.will_show(1, 9, 2, 2, 2, 2)
    card = await play.ada.types("check", what="Finesse", difficulty=2)
    assert "1 success of 5 dice\n❌ Failure, needing 2" in card
    assert "5d10 (9, 2, 2, 2, 2) · 8 or more succeeds · 5 dice from Finesse 4, Aid +1d4 (1)" in card
    assert "1 → 2 successes, 1 of them from 5 dice" in await play.ada.presses(card, "+1")
    assert "needing 0" in await play.ada.types("check", what="Finesse", difficulty=-3)


@pytest.mark.parametrize(
    ("game_id", "what", "faces", "told", "hidden"),
    [
        ("percentile", "Notice", [20], "20: a success", "under 30"),
        ("pool", "Might", [9, 8], "2 successes", "2 dice"),
    ],
)
async def test_a_foes_ability_stays_hidden(play, game_id, what, faces, told, hidden):
    await sits_down(play, game_id)
    await play.gm.types("npc add", name="Thug")
    play.dice.will_show(*faces, *faces)
    call = await play.gm.presses(
        await play.gm.types("ask", what=what, character="Thug"), "GM: roll for the rest"
    )
    card = await play.gm.types("check", what=what, character="Thug")
    question = await play.ada.presses(card, "Re-roll")
    assert [(told in seen, hidden in seen) for seen in (call, card, question)] == [(True, False)] * 3
    assert hidden in card.others[0]


async def test_a_pool_is_rolled_by_the_roll_that_the_game_has_for_it(play):
    await sits_down(play, "percentile")
    assert "Mira · Composure" in await play.ada.types("check", what="sanity")
    assert "Composure" in await play.gm.types("ask", what="Sanity")
    assert "Composure" in (await play.ada.is_offered("check", "what", "San"))["Sanity"]


async def test_a_pool_that_several_rolls_use_names_them(play):
    text = bundled()["percentile"].replace("Composure = {", 'Nerve = { sum = ["Sanity", 10] }\nCalm = {')
    text = text.replace('["Composure"]', '["Calm"]')
    await play.gm.types("rules import", file=("x.toml", text.encode()))
    await play.ada.builds("Mira")
    await play.ada.is_refused("Choose Nerve or Calm", "check", what="Sanity")


@pytest.mark.parametrize(
    ("game_id", "faces", "on_the_page", "in_the_menu"),
    [
        (
            "percentile",
            [80, 90],
            "Mira's Attack 80, over 30: a failure",
            "Re-roll Attack: 80, over 30: a failure",
        ),
        ("pool", [2, 3], "Mira's Attack 0 successes of 2 dice", "Re-roll Attack: 0 successes of 2 dice"),
    ],
)
async def test_under_an_attack(play, game_id, faces, on_the_page, in_the_menu):
    await sits_down(play, game_id)
    await play.gm.types("npc add", name="Thug")
    play.dice.will_show(*faces)
    seen = await play.gm.types("attack", character="Mira", target="Thug")
    (menu,) = (await play.ada.presses(seen, seen.buttons[0])).menus
    assert in_the_menu in [option["label"] for option in menu["options"]]
    assert on_the_page in await play.ada.presses(seen, "Dice")
