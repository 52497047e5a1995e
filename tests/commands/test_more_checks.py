"""Calls with damage, losses from a pool, opposed rolls, pushing, learning by doing, and moves."""

import pytest

from tests.sheets import POOL, hero_of


def sanity(play):
    return [play.sheet(name).pools["Sanity"].current for name in ("Mira", "Tobin")]


async def test_a_trap_gives_each_their_result_as_they_press_roll(d20):
    await d20.gm.is_refused("needs a difficulty", "ask", what="Reflex Save", damage="2d6")
    await d20.gm.is_refused("Give damage too.", "ask", what="Reflex Save", difficulty=9, saved="half")
    trap = await d20.gm.types("ask", what="Reflex Save", difficulty=12, damage="2d6 fire", saved="half")
    d20.dice.will_show(4, 5, 12)
    assert "takes 4 damage · HP 32/36" in await d20.ada.presses(trap, "Roll")
    assert "You have rolled already." in await d20.ada.presses(trap, "Roll")
    d20.dice.will_show(6, 5, 11)
    assert "takes 11 damage" in await d20.gm.presses(trap, "GM: roll for the rest")
    await d20.gm.types("undo")
    assert ("Tobin · yet to roll" in trap, d20.sheet("Tobin").hp.current) == (True, 36)


async def test_a_loss_stops_at_nothing_and_says_so_and_fate_settles_it_again(percentile_party):
    play = percentile_party
    await play.ada.types("pool spend", pool="Sanity", amount=47)
    call = await play.gm.types("ask", what="Composure", damage="1d6 Sanity", saved="1")
    play.dice.will_show(6, 20)
    assert "loses 6 Sanity · no Sanity left" in await play.ada.presses(call, "Roll")
    assert sanity(play) == [0, 50]
    picker = await play.ada.picks(call, "Luck", "Mira")
    play.dice.will_show(2)
    await play.ada.picks(picker, "Spend", "Re-roll Composure")
    assert (sanity(play), "loses 1 Sanity" in call) == ([2, 50], True)


async def test_dice_from_a_pool(percentile_party):
    play, ada = percentile_party, percentile_party.ada
    await ada.is_refused("Give either amount or dice.", "pool spend", pool="Sanity", amount=1, dice="1d4")
    spent = await ada.types("pool spend", pool="Sanity", amount=40)
    play.dice.will_show(15, 4)
    card = await ada.types("pool spend", pool="Sanity", dice="1d20")
    assert "Sanity 10 → 0/50 · no Sanity left" in card
    assert "Sanity 0 → 6/50" in await ada.presses(card, "Re-roll")
    await play.gm.presses(spent, "Undo")
    assert sanity(play) == [46, 50]


@pytest.mark.parametrize(("faces", "winner"), [((11, 10), "Mira beats Tobin"), ((10, 10), "Tobin wins")])
async def test_the_one_who_resists_wins_a_tie(d20, faces, winner):
    d20.dice.will_show(*faces)
    assert winner in await d20.ada.types("check", what="Sneaking", against="Tobin", versus="Awareness")


@pytest.mark.parametrize(
    ("faces", "winner"), [((15, 16), "Mira beats"), ((16, 29), "Tobin wins"), ((70, 99), "Tobin wins")]
)
async def test_where_checks_roll_under_the_better_grade_wins(percentile_party, faces, winner):
    percentile_party.dice.will_show(*faces)
    assert winner in await percentile_party.ada.types("check", what="Brawl", against="Tobin")


async def test_against_several_with_fate_on_either_side(troll_fight):
    play = troll_fight
    await play.gm.types("sheet set", field="Strength", value="24", character="Troll")
    play.dice.will_show(12, 11, 6)
    card = await play.ada.types("check", what="Athletics", against="Tobin, Troll")
    assert ("Mira beats Tobin" in card, "Troll wins" in card, "+7" in card) == (True, True, False)
    card = await play.ben.picks(await play.ben.presses(card, "Luck…"), "Spend", "+2 on Athletics")
    assert "Tobin wins" in card
    card = await play.ada.picks(await play.ada.presses(card, "Luck…"), "Spend", "+2 on Athletics")
    assert ("Mira beats Tobin" in card, "Mira beats Troll" in card) == (True, True)
    await play.ada.is_refused("Name them in against.", "check", what="Lore", versus="Lore")
    await play.ada.is_refused("Leave out difficulty", "check", what="Lore", against="Tobin", difficulty=5)


async def test_a_failed_check_is_pushed_once_for_no_fate_by_its_own_player(percentile_party):
    play = percentile_party
    play.dice.will_show(80, 90)
    card = await play.ada.types("check", what="Notice")
    assert "not your character" in await play.ben.presses(card, "Push")
    pushed = await play.ada.presses(card, "Push")
    assert ("Pushed" in pushed, "Push" in pushed.buttons, play.sheet("Mira").fate) == (True, False, 3)
    assert "has changed since" in await play.ada.presses_late(card, "Push")


@pytest.mark.parametrize(("what", "face"), [("Notice", 20), ("Notice", 96), ("Composure", 80), ("Dodge", 80)])
async def test_a_success_a_fumble_and_a_save_are_not_pushed(percentile_party, what, face):
    percentile_party.dice.will_show(face)
    assert "Push" not in (await percentile_party.ada.types("check", what=what)).buttons


async def test_a_roll_in_a_call_is_pushed_there(percentile_party):
    call = await percentile_party.gm.types("ask", what="Notice")
    percentile_party.dice.will_show(80, 20)
    await percentile_party.ada.presses(call, "Roll")
    assert "No roll of yours" in await percentile_party.ben.presses(call, "Push")
    assert "Mira 20, under 30: a success · Pushed" in await percentile_party.ada.presses(call, "Push")


@pytest.mark.parametrize(("what", "told"), [("Notice", "a fumble"), ("Wits", "a failure")])
async def test_a_fumble_is_wider_below_a_score(percentile_party, what, told):
    percentile_party.dice.will_show(96)
    assert told in await percentile_party.ada.types("check", what=what)


@pytest.mark.parametrize(("faces", "is_glitch"), [((1, 1, 9), True), ((1, 2, 9), False)])
async def test_a_glitch_keeps_its_successes(play, faces, is_glitch):
    await play.gm.types("rules set", game="pool")
    play.plant(play.ada.id, hero_of(POOL, "Mira", Might=3))
    play.dice.will_show(*faces)
    card = await play.ada.types("check", what="Might")
    assert ("1 success" in card, "✅" in card, "Glitch" in card) == (True, True, is_glitch)


async def test_a_success_marks_a_skill_and_the_end_of_the_session_rolls_to_raise_it(percentile_party):
    play, ada = percentile_party, percentile_party.ada
    await play.gm.types("session start")
    play.dice.will_show(10, 10, 10, 90, 10)
    for what, options in (
        ("Notice", {}),
        ("Hide", {}),
        ("Wits", {}),
        ("Climb", {}),
        ("Listen", {"secret": True}),
    ):
        await ada.types("check", what=what, **options)
    assert "Marked: Notice, Hide" in await ada.types("sheet show")
    play.dice.will_show(31, 7, 20)
    practice = (await play.gm.types("session end", expoints=0)).others[0]
    assert "Notice 30% → 37% (rolled 31)\nHide stays 20% (rolled 20)" in practice
    assert (play.sheet("Mira").marks, play.sheet("Mira").skill_points) == ({}, {"Notice": 7})
    await play.gm.types("undo")
    assert (list(play.sheet("Mira").marks), play.sheet("Mira").skill_points) == (["Notice", "Hide"], {})


async def test_a_miss_earns_expoints_unless_fate_turns_it(moves_party):
    play, ada = moves_party, moves_party.ada
    play.dice.will_show(3, 3)
    card = await ada.types("check", what="Slip Away")
    assert "You are cornered, somewhere worse.\nMira earns 1 Lesson." in card
    assert play.sheet("Mira").expoints.earned == 1
    assert "You get out, but leave something behind" in await ada.presses(card, "+1")
    assert play.sheet("Mira").expoints.earned == 0
    await play.gm.presses(await play.gm.types("npc add", name="Thug"), "Just show")
    play.dice.will_show(3, 3)
    attack = await ada.types("attack", target="Thug")
    assert ("They get the better of you" in attack, play.sheet("Mira").expoints.earned) == (True, 1)
    await ada.picks(await ada.presses(attack, "Nerve…"), "Spend", "+1 on Attack")
    assert play.sheet("Mira").expoints.earned == 0


async def test_lookup_finds_a_move_a_condition_and_an_ability(moves_party):
    ada, gm = moves_party.ada, moves_party.gm
    move = await ada.types("lookup", name="take aim")
    assert "When you shoot" in move
    assert [line.partition(":")[0] for line in move.text.splitlines()[-3:]] == ["6 or less", "7–9", "10+"]
    await ada.is_refused("no action, condition, ability or move called “Prone”", "lookup", name="Prone")
    await gm.types("rules set", game="d20")
    assert "helpless, attacked advantage, Reflex Save fails\nIt includes Stunned." in await gm.types(
        "lookup", name="Paralisado"
    )
    await gm.types("rules set", game="immortal-legacy")
    assert "MDEF +1" in await gm.types("lookup", name="Magic Defense")
    assert "AP rises by the amount" in await gm.types("lookup", name="Nimble Combatant")


async def test_a_gm_takes_back_a_loss_on_the_call(percentile_party):
    play = percentile_party
    call = await play.gm.types("ask", what="Composure", damage="9 Sanity")
    play.dice.will_show(90)
    await play.gm.presses(await play.ada.presses(call, "Roll"), "GM: undo")
    assert (play.sheet("Mira").pools["Sanity"].current, "Mira · yet to roll" in call) == (50, True)


async def test_a_call_for_a_move_tells_its_results(moves_party):
    call = await moves_party.gm.types("ask", what="Slip Away")
    moves_party.dice.will_show(6, 6)
    assert "nobody saw which way" in await moves_party.ada.presses(call, "Roll")
