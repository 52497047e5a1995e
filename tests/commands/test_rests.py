import pytest

from bot.rules.game.game_file import bundled


@pytest.fixture
async def weary(d20):
    """Mira has 6 of her 36 HP, and has used up something of each kind."""
    ada = d20.ada
    for name, uses in (("Quick", "1/short"), ("Slow", "1/day")):
        await ada.types("action add", name=name, text="So.", uses=uses)
        await ada.types("use", action=name)
    for name, options in {"Ki": {"kind": "short"}, "Slots": {"rest": True}, "Arrows": {}}.items():
        await ada.types("pool add", name=name, maximum=2, **options)
        await ada.types("pool spend", pool=name, amount=2)
    await ada.types("hp damage", amount="30")
    return d20


def state(play):
    mira = play.sheet("Mira")
    return [pool.current for pool in mira.pools.values()], sorted(mira.used), mira.rest_dice_spent


async def test_each_kind_refills_its_own_and_a_night_refills_the_shorter_too(weary):
    before = state(weary)
    short = await weary.ada.types("rest", kind="short rest")
    assert ("Quick is back" in short, state(weary)) == (True, ([6, 2, 0, 0], ["Slow"], None))
    await weary.ada.presses(short, "Undo")
    assert state(weary) == before
    await weary.ada.types("rest")
    assert state(weary) == ([36, 2, 2, 0], [], None)


async def test_dice_heal_and_a_night_gives_half_of_them_back(weary):
    weary.dice.will_show(1, 2, 3, 4)
    await weary.ada.types("rest", dice=4)
    assert state(weary) == ([16, 2, 0, 0], ["Slow"], 4)
    await weary.ada.is_refused("Mira has 1 die to spend.", "rest", kind="short", dice=2)
    await weary.ada.is_refused("Use /rest kind:short.", "rest", kind="long", dice=1)
    weary.dice.will_show(8, 8, 2, 2)
    await weary.ada.types("fate spend reroll")
    assert weary.sheet("Mira").hp.current == 26
    await weary.ada.types("rest", kind="long")
    assert weary.sheet("Mira").rest_dice_spent == 2


async def test_after_the_partys_rest_each_player_taps_for_a_die(weary):
    card = await weary.gm.types("rest", kind="short", character="party")
    assert "Tobin is at full HP" in await weary.ben.presses(card, "Spend a die")
    weary.dice.will_show(5, 6)
    await weary.ada.presses(await weary.ada.presses(card, "Spend a die"), "Spend a die")
    assert state(weary)[::2] == ([17, 2, 0, 0], 2)
    await weary.gm.types("initiative start", character="party")
    assert "is in a fight" in await weary.ada.presses(card, "Spend a die")


async def test_a_rest_that_gave_back_what_has_been_used_again_stands(weary):
    rested = await weary.ada.types("rest", kind="short")
    await weary.ada.types("use", action="Quick")
    assert "more of its uses would be gone" in await weary.gm.presses(rested, "Undo")


async def test_a_file_says_what_a_kind_refills_in_part_and_which_is_longer_than_a_night(percentile_party):
    play, rests = (
        percentile_party,
        "[rests]\nbreak = { refills = { HP = [1] } }\n"
        'week = { longer = true, refills = { Sanity = "full" } }\n[fate]',
    )
    await play.gm.types(
        "rules import", file=("x.toml", bundled()["percentile"].replace("[fate]", rests).encode())
    )
    await play.ada.types("hp damage", amount="9")
    await play.ada.types("pool spend", pool="Sanity", amount=20)
    await play.ada.types("action add", name="Rite", text="So.", uses="1/week")
    await play.ada.types("use", action="Rite")
    after = []
    for kind in ("break", "long", "week"):
        await play.ada.types("rest", kind=kind)
        after.append(state(play)[:2])
    assert after == [([3, 30], ["Rite"]), ([5, 30], ["Rite"]), ([7, 50], [])]


async def test_a_game_with_one_kind_of_rest_says_so(party):
    await party.ada.is_refused("has no rest called “short”", "rest", kind="short")
    await party.ada.is_refused("has no dice to spend", "rest", dice=1)
