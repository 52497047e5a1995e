"""What effects do besides adding to a roll, conditions by name, and the saves that end them."""

import pytest


async def test_a_paralysed_troll_does_not_attack_and_the_tracker_says_why(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await gm.types("effect add", name="paralysed", character="Troll", rounds=2)
    await gm.types("initiative next")
    tracker = await gm.types("initiative next")
    assert ("Troll can't act, because of Paralysed." in tracker, tracker.menus) == (True, [])
    assert "Paralysed (1 more turn)" in tracker
    await gm.is_refused("Troll can't act, because of Paralysed.", "attack", target="Mira")
    play.dice.will_show(2, 17)
    assert "Attack 20 · advantage (Paralysed)" in await play.ada.types("attack", target="Troll")


async def test_any_number_of_edges_cancel_out_and_the_card_names_them(troll_fight):
    play = troll_fight
    await play.gm.types("effect add", name="Prone", character="Troll")
    await play.ada.types("effect add", name="Invisible")
    await play.ada.types("effect add", name="Poisoned")
    card = await play.ada.types("attack", target="Troll", edge="advantage")
    assert "advantage (Invisible and Prone) cancels disadvantage (Poisoned)" in card
    assert "Attack: 1d20 " in card


@pytest.mark.parametrize(
    ("modifies", "touched"),
    [
        ("saves", ["Will Save"]),
        ("checks", ["Lore", "Wisdom", "Initiative"]),
        ("attacks", ["Melee"]),
        ("all", None),
    ],
)
async def test_a_group_touches_its_own_rolls(d20, modifies, touched):
    every = ["Will Save", "Lore", "Wisdom", "Initiative", "Melee"]
    await d20.ada.types("effect add", name="Charm", modifies=f"{modifies} +1, {modifies} advantage")
    cards = {name: await d20.ada.types("check", what=name) for name in every}
    assert [name for name in every if "Charm +1" in cards[name]] == (touched or every)
    assert [name for name in every if "2d20kh1" in cards[name]] == (touched or every)


async def test_an_edge_for_one_roll_ends_with_it_on_either_side(troll_fight):
    play = troll_fight
    await play.ada.types("effect add", name="Helped", modifies="attacks advantage", ends="next-roll")
    await play.gm.types("effect add", name="Lit", modifies="attacked +2", ends="next-roll", character="Troll")
    assert "Lit +2" in await play.ada.types("attack", target="Troll")
    assert [play.sheet(name).effects for name in ("Mira", "Troll")] == [{}, {}]


async def test_a_roll_that_an_effect_fails_takes_no_fate(troll_fight):
    play = troll_fight
    await play.ada.types("effect add", name="Stunned")
    play.dice.will_show(20)
    card = await play.ada.types("check", what="Reflex Save", difficulty=5)
    assert ("fails, because of Stunned" in card, card.buttons) == (True, [])
    await play.ada.is_refused("whatever the dice show", "fate spend reroll")
    await play.gm.types("action add", name="Slam", save="Reflex Save 1", damage="7", character="Troll")
    await play.gm.types("use", action="Slam", target="party", character="Troll")
    assert [play.sheet(name).hp.current for name in ("Mira", "Tobin")] == [29, 36]


async def test_the_immune_are_spared_a_condition(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await gm.types("effect add", name="Undead", modifies="immune Poisoned", character="Troll")
    await gm.is_refused("Troll is immune to Poisoned.", "effect add", name="Poisoned", character="Troll")
    await play.ada.types("action add", name="Fumes", effect="Poisoned")
    assert "Troll · immune Poisoned" in await play.ada.types("use", action="Fumes", target="Troll")
    assert list(play.sheet("Troll").effects) == ["Undead"]


async def test_hp_damage_has_a_type(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await gm.types("effect add", name="Scales", modifies="resist fire, vulnerable sonic", character="Mira")
    for amount, left in (("11 fire", 31), ("2 Sonic boom", 27), ("2 falling", 25)):
        await gm.types("hp damage", amount=amount, character="Mira")
        assert play.sheet("Mira").hp.current == left
    await gm.is_refused("Did you mean fire?", "hp damage", amount="10 fier", character="Mira")
    play.dice.will_show(10, 4)
    card = await play.ada.types("hp damage", amount="1d10 fire")
    assert "resist fire: 10 → 5" in card
    await play.ada.presses(card, "Re-roll")
    assert play.sheet("Mira").hp.current == 23


async def test_a_save_is_rolled_as_each_turn_ends_and_going_back_keeps_its_dice(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await gm.types(
        "action add", name="Gaze", save="Will Save 15", effect="Frightened", ends="save", character="Troll"
    )
    play.dice.will_show(1, 14)
    await gm.types("use", action="Gaze", target="Mira", character="Troll")
    assert "Frightened stays on Mira · Will Save 14" in await play.ada.types("initiative next")
    await gm.types("initiative back")
    assert "Will Save 14" in await gm.types("initiative next")
    assert "Mira is rid of Frightened" in await play.ada.types("fate spend bonus", when="after")
    assert play.sheet("Mira").effects == {}


async def test_a_gm_can_give_any_effect_a_save(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await gm.is_refused("needs the save option", "effect add", name="Prone", ends="save", character="Mira")
    await gm.types("effect add", name="Prone", save="Athletics 10", character="Mira")
    play.dice.will_show(10)
    assert "Mira is rid of Prone" in await gm.types("initiative next")
    await gm.types("initiative back")
    assert list(play.sheet("Mira").effects) == ["Prone"]


async def test_a_hidden_effect_is_named_to_no_player(troll_fight):
    play, gm, ada = troll_fight, troll_fight.gm, troll_fight.ada
    await gm.is_refused(
        "only a foe's effect can be hidden", "effect add", name="X", hidden=True, character="Mira"
    )
    options = {"modifies": "attacked +1d4, attacked advantage, helpless", "each_turn": "HP -1", "rounds": 1}
    await gm.types("effect add", name="Quixotic", hidden=True, character="Troll", **options)
    assert "Quixotic" in await gm.types("initiative show", private=True)
    attack = await ada.types("attack", target="Troll")
    seen = [attack, await ada.presses(attack, "Dice"), await ada.types("effect list", character="Troll")]
    seen += [await ada.types("initiative show"), *[await gm.types("initiative next") for _ in range(2)]]
    assert "Troll can't act." in seen[-1]
    seen += [await gm.types("initiative end")]
    assert "Quixotic" not in repr([each.first_drawn for each in seen]) + repr(play.stage.channel.history())


async def test_a_reaction_lasts_until_its_users_own_turn(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await play.ben.types("action add", name="Shield", effect="AC +5", ends="my-next-turn")
    for turns_it_lasts in (1, 3):  # used on Mira's turn, and then on his own
        await play.ben.types("use", action="Shield")
        for _ in range(turns_it_lasts):
            assert "Shield" in play.sheet("Tobin").effects
            await gm.types("initiative next")
        assert play.sheet("Tobin").effects == {}


async def test_a_type_may_come_after_other_words(troll_fight):
    await troll_fight.gm.types("effect add", name="Dry", modifies="vulnerable fire", character="Troll")
    await troll_fight.gm.types("hp damage", amount="10 de fogo", character="Troll")
    assert troll_fight.sheet("Troll").hp.current == 60


async def test_a_move_that_attacks_is_a_check_too(moves_party):
    await moves_party.ada.types("effect add", name="Forward", modifies="checks +1")
    moves_party.dice.will_show(3, 3)
    assert "You land your blow" in await moves_party.ada.types("check", what="Clash")
