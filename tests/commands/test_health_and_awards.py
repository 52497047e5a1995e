import pytest

from tests.sheets import DEEP, finished


async def test_down_dead_and_back(play):
    ada = play.ada
    await ada.rolls_up("Mira")
    play.dice.will_show(6, 4)
    assert "takes 10 damage" in await ada.types("hp damage", amount="2d6")
    assert "falls unconscious" in await ada.types("hp damage", amount="20")
    assert "wakes up" in await ada.types("hp heal", amount="1")
    assert "regains 29" in await ada.types("hp heal", amount="1,000")
    assert "Mira dies" in await play.gm.types("hp damage", amount="31", player=ada)
    for command, options in [("hp heal", {"amount": "5"}), ("check", {"what": "brawn"}), ("rest", {})]:
        await ada.is_refused("dead", command, **options)
    await ada.is_refused("Only a GM", "hp set", current=5)
    await play.gm.is_refused("above Mira's maximum", "hp set", current=31, player=ada)
    assert "back from death" in await play.gm.types("hp set", current=5, maximum=35, player=ada)
    assert "HP 5/35 → 35/35" in await ada.types("rest")


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        ("-5", "never negative"),
        ("2-5", "never negative"),
        ("-1d4", "never negative"),
        ("1000001", "1,000,000"),
        ("2#d6", "one total"),
        ("2.5", "whole"),
    ],
)
async def test_wrong_amounts(play, amount, cause):
    await play.ada.rolls_up("Mira")
    await play.ada.is_refused(cause, "hp damage", amount=amount)


async def test_dice_that_come_to_less_than_nothing_do_nothing(play):
    await play.ada.rolls_up("Mira")
    play.dice.will_show(1)
    assert "takes 0 damage" in await play.ada.types("hp damage", amount="1d4-3")


def earned(play, *names):
    return [play.sheet(name).expoints.earned for name in names]


async def test_every_way_of_awarding(play):
    gm, ada, ben = play.gm, play.ada, play.ben
    heroes = play.guild.create_role("Heroes")
    cy, di = play.newcomer("Cy", roles=[heroes]), play.newcomer("Di", roles=[heroes])
    for person, name in [(ada, "Mira"), (ben, "Tobin"), (cy, "Cinder")]:
        await person.rolls_up(name)
    await ada.is_refused("Only a GM", "expoints award", amount=6, player=ada)
    await gm.is_refused("from 1", "expoints award", amount=0, player=ada)
    await gm.is_refused("has a character", "expoints award", amount=1, player=di)

    await gm.types("expoints award", amount=1, player=ada)
    await gm.types("expoints award", amount=10, role=heroes, character="tobin")
    await gm.types("expoints award", amount=100, role=play.guild.default_role, player=ada)
    assert earned(play, "Mira", "Tobin", "Cinder") == [101, 110, 110]

    await cy.types("hp damage", amount="99")
    picker = await gm.types("expoints award", amount=1000, reason="the bridge")
    seen = await gm.picks(picker, "Or pick players", ada, cy, di)
    assert (picker.private, seen.private) == (True, False)
    assert all(
        words in seen
        for words in ("Mira has 1,101", "dead: Cinder", f"no character: <@{di.id}>", "the bridge")
    )

    picker, voice = await gm.types("expoints award", amount=10_000), play.guild.create_voice_channel("voice")
    assert "not in a voice channel" in await gm.presses(picker, "My voice channel")
    for person in (gm, ben):
        await person.actor.join_voice(voice)
    assert "Skipped" not in await gm.presses(picker, "My voice channel")
    assert earned(play, "Mira", "Tobin", "Cinder") == [1101, 10_110, 110]


async def test_a_role_of_more_than_a_hundred(play):
    heroes = play.guild.create_role("Heroes")
    for number in range(150):
        person = play.newcomer(f"p{number}", roles=[heroes] if number % 5 else [])
        play.plant(person.id, finished(DEEP).but(name=f"Hero number {number}"))
    seen = await play.gm.types("expoints award", amount=2, role=heroes)
    assert play.query("SELECT count(*) FROM changes") == [(120,)]
    assert (await seen.files())["in-full.txt"].decode().count("has 2 to spend") == 120


async def test_a_fate_award_says_who_was_at_the_cap(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    await play.gm.types("fate award", amount=2, player=play.ada)
    seen = await play.gm.presses(await play.gm.types("fate award"), "Whole party")
    assert "Mira Fate ◆◆◆◆◆ 5/5 · already at the cap\nTobin Fate ◆◆◆◆◇ 4/5" in seen


async def test_spending(play):
    ada = play.ada
    await ada.rolls_up("Mira", 12, finish=False)
    await ada.is_refused("costs 6 Expoints, and Mira has 0", "expoints spend", kind="attribute", name="brawn")
    award = await play.gm.types("expoints award", amount=19, player=ada, reason="the mine")
    assert "Brawn 12 → 13" in await ada.types("expoints spend", kind="attribute", name="brawn")
    assert play.sheet("Mira").creation.finished
    shown = await ada.types("expoints show")
    assert all(
        words in shown
        for words in ("13 Expoints", "19 earned, 6 spent", "+19 · the mine", "an attribute point (6)")
    )
    await ada.picks(await ada.presses(award, "Spend mine"), "Buy an attribute", "Logic")
    assert "bought something since" in await ada.picks(shown, "Buy an attribute", "Logic")
    assert (play.sheet("Mira").attributes["Logic"], play.sheet("Mira").expoints.available) == (11, 7)
