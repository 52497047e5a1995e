import pytest

from tests.sheets import faces_for


@pytest.fixture
async def party(play):
    await play.ada.rolls_up("Mira", 16)
    await play.ben.rolls_up("Tobin")
    return play


async def check(play, face, **options):
    play.dice.will_show(face)
    return await play.ada.types("check", what="brawn", **options)


def fates(play):
    return [play.sheet(name).fate for name in ("Mira", "Tobin")]


async def test_a_reroll_stands_and_comes_once(party):
    first = await check(party, 15, bonus=-1)
    assert "1d20 (15) · Brawn +2 · bonus -1" in first
    party.dice.will_show(3)
    again = await party.ada.types("fate spend reroll")
    assert ("~~16~~ → **4**" in again.raw, again.buttons, fates(party)) == (
        True,
        ["+5 · 1 Fate", "GM: undo"],
        [2, 3],
    )
    await party.ada.is_refused("one re-roll", "fate spend reroll")
    assert "changed since" in await party.ada.presses_late(first, "Re-roll")
    await party.gm.types("rules set", fate_rerolls="unlimited")
    await party.ada.presses(await party.ada.types("fate spend reroll"), "Re-roll")
    await party.ada.is_refused("no Fate Points left", "fate spend reroll")
    assert "0 Fate Points" in await party.ben.types("fate show", player=party.ada)


async def test_nothing_to_reroll(party):
    await party.ada.is_refused("no roll here", "fate spend reroll")
    await party.ada.is_refused("no roll here", "fate spend bonus", when="after")
    await party.ada.actor.slash(party.guild.create_text_channel("other"), "check", what="brawn")
    await party.ada.is_refused("no roll here", "fate spend reroll")
    await party.ada.types("roll", dice="2+2")
    await party.ada.is_refused("no dice", "fate spend reroll")


async def test_one_bonus_to_a_roll_and_it_stays_through_a_reroll(party):
    raised = await party.ada.presses(await check(party, 10), "+5")
    assert "12 → 17" in raised
    await party.ada.is_refused("already has its Fate bonus", "fate spend bonus", when="after")
    party.dice.will_show(1)
    assert "17 → 8" in await party.ada.presses(raised, "Re-roll")


async def test_a_bonus_before_waits_for_a_single_roll(party):
    ada = party.ada
    await ada.types("fate spend bonus", when="before")
    await ada.is_refused("already has +10 waiting", "fate spend bonus", when="before")
    await ada.types("roll", dice="2#d6")
    await ada.types("hp damage", amount="1d4")
    assert "+10 waiting" in await ada.types("sheet show")
    seen = await check(party, 5)
    assert ("**17**" in seen.raw, seen.buttons) == (True, ["Re-roll · 1 Fate", "GM: undo"])
    assert "**7**" in (await check(party, 5)).raw


async def test_forcing_a_reroll(party):
    seen = await check(party, 20)
    assert "own roll" in await party.ben.presses(seen, "+5")
    question = await party.ben.presses(seen, "Re-roll")
    assert (question.private, fates(party)) == (True, [3, 3])
    forced = await party.ben.presses(question, "Force the re-roll")
    assert ("Tobin spends Fate to force" in forced, forced.private, fates(party)) == (True, False, [3, 2])

    await check(party, 20)
    await party.gm.is_refused("you have none", "fate spend reroll", player=party.ada)
    await party.ben.types("fate spend reroll", character="mira")
    await party.gm.types("roll", dice="d20")
    await party.ben.types("fate spend reroll", player=party.gm)
    assert fates(party) == [3, 0]


async def test_the_dead_force_nothing(party):
    await check(party, 20)
    await party.ben.types("hp damage", amount="31")
    await party.ben.is_refused("dead", "fate spend reroll", player=party.ada)


async def test_the_character_who_rolled_pays(party):
    await check(party, 2)
    await party.ada.rolls_up("Pia")
    await party.ada.presses(await party.ada.types("fate spend reroll"), "Re-roll")
    assert [party.sheet(name).fate for name in ("Mira", "Pia")] == [2, 3]


async def test_buttons_last_five_minutes_or_while_the_roll_is_latest(party):
    stale, recent, latest = [await check(party, 5) for _ in range(3)]
    await party.env.advance_time(295)
    assert not (await party.ada.presses(recent, "+5")).refused
    await party.env.advance_time(10)
    await party.stage.restart()
    assert "five minutes" in await party.ada.presses(stale, "+5")
    assert not (await party.ada.presses(latest, "+5")).refused


async def test_a_secret_roll(party):
    secret = await check(party, 4, secret=True)
    await party.ben.is_refused("no roll here", "fate spend reroll", player=party.ada)
    await party.gm.is_refused("no roll here", "fate spend bonus", when="after", player=party.ada)
    party.dice.will_show(9)
    again = await party.ada.types("fate spend reroll")
    assert (secret.private, again.private) == (True, True)
    await party.env.advance_time(60)
    shown = await party.ada.presses(secret, "Reveal")
    made_at = int(secret.message.message.created_at.timestamp())
    assert (shown.private, "**11**" in shown.raw, f"<t:{made_at}:R>" in shown.raw) == (False, True, True)
    assert "revealed already" in await party.ada.presses_late(again, "Reveal")


@pytest.mark.parametrize(
    ("dice", "faces", "advice"),
    [
        ("1d20+brawn>=15", [8], "+5 would save it. A re-roll succeeds 40% of the time."),
        ("1d20+brawn>=15", [7], "+5 would not save it. A re-roll succeeds 40% of the time."),
        ("2d6>10", [1, 1], "A re-roll succeeds 8.33% of the time (1/12)."),
        ("1d20>=11 adv", [1, 2], "A re-roll succeeds 75% of the time."),
        ("1d2! >=23", [1], "A re-roll succeeds about 0% of the time."),
        ("1d4>=9", [4], "+5 would save it. No re-roll could save it."),
        ("1d20<=5", [6], "✨ A re-roll succeeds 25% of the time."),
    ],
)
async def test_a_failure_says_what_fate_could_do(party, dice, faces, advice):
    party.dice.will_show(*faces)
    assert advice in await party.ada.types("roll", dice=dice)


async def test_the_advice_counts_a_bonus_already_on_the_roll(party):
    failed = await check(party, 1, difficulty=18)
    assert "succeeds 25%" in failed
    assert "✨ A re-roll succeeds 50%" in await party.ada.presses(failed, "+5")
    assert "✨" not in await check(party, 16, difficulty=18)


@pytest.mark.parametrize(
    "dice", ["4d6kh3", "3d6!", "4dF", "5d10t7", "(1d4+brawn)*2 # x", "d20 adv>=30", "2d6ro1[fire]"]
)
async def test_fate_works_on_every_form(party, dice):
    again = await party.ada.presses(await party.ada.types("roll", dice=dice), "Re-roll")
    assert "Fate +5" in await party.ada.presses(again, "+5")
    assert fates(party) == [1, 3]


async def test_a_bonus_on_a_repeated_roll_raises_one_total(party):
    party.dice.will_show(1, 2, 3, 4, 5, 6)
    again = await party.ada.presses(await party.ada.types("roll", dice="3#d6"), "Re-roll")
    await party.ada.is_refused("from 1 to 3", "fate spend bonus", when="after", which=4)
    raised = await party.ada.picks(await party.ada.presses(again, "+5"), "Which total", "2nd")
    assert "4 · 1d6 (4)\n5 → 10 · 1d6 (5) · Fate +5\n6 · 1d6 (6)" in raised


async def test_surpassing(party):
    assert "burns life for magic" in await party.ada.types(
        "fate spend surpass", reason="burns life for magic"
    )
    await party.ada.is_refused("limit is 200", "fate spend surpass", reason="x" * 201)
    assert fates(party) == [2, 3]


async def test_rerolling_a_score(play):
    await play.ada.rolls_up("Mira", 5, 6, finish=False)
    question = await play.ada.types("fate spend reroll")
    play.dice.will_show(*faces_for(15, 16))
    assert "Brawn 5 → 15" in await play.ada.picks(question, "Re-roll which", "Brawn")
    assert "Heartiness 6 → 16" in await play.ada.types("fate spend reroll", attribute="heart")
    await play.ada.types("build finish")
    await play.ada.is_refused("finished", "fate spend reroll", attribute="logic")
    assert play.sheet("Mira").fate == 1
