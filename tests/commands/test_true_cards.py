"""A card that has been overtaken says so, or follows its subject."""

import pytest

from tests.commands import test_attacks
from tests.commands.test_attacks import HIT, MISS, attacks, spends

UNDONE_ATTACK = "↩️ This was undone: Attack."
CHANGED_ROLL = "✨ This roll has changed since. The newer message has the result."
CHANGED_EXCHANGE = "✨ This has changed since. The newer message has the result."
A_TOKENS_LIFE = 15 * 60

fight, spells = test_attacks.fight, test_attacks.spells


async def kill_mira(play):
    await play.gm.types("hp set", current=1, character="Mira")
    play.dice.will_show(*HIT)
    card = await play.gm.types("attack", target="Mira", character="Wolf 1")
    assert "Mira dies" in card
    return card


@pytest.mark.parametrize("way", ["its button", "/undo", "/undo, much later"])
async def test_an_undone_attack_shrinks_and_the_undo_says_what_came_back(fight, way):
    card = await kill_mira(fight)
    if "later" in way:
        await fight.env.advance_time(2 * A_TOKENS_LIFE)
    undone = await (fight.gm.presses(card, "GM: undo") if way == "its button" else fight.gm.types("undo"))
    assert (card.text, card.buttons) == (UNDONE_ATTACK, [])
    assert "Mira is back from death" in undone
    assert "→ 1/30" in undone


async def test_an_undo_says_that_a_foe_got_hp_back_and_not_how_many(fight):
    undone = await fight.gm.presses(await attacks(fight.ada, HIT), "GM: undo")
    assert "Wolf 1 · gets HP back · up" in undone
    assert "30" not in undone.text.partition("Wolf 1")[2].partition("\n")[0]


async def test_a_refused_undo_leaves_the_card(fight):
    card = await attacks(fight.ada, HIT)
    before = card.text, card.buttons
    assert "Only a GM can undo an attack" in await fight.ada.presses(card, "GM: undo")
    assert (card.text, card.buttons) == before


async def test_an_attack_that_fate_has_turned_shrinks_and_an_undo_takes_both_cards(fight):
    missed = await attacks(fight.ada, MISS)
    turned = await spends(fight.ada, missed, "Re-roll Attack", 10)
    assert missed.text == CHANGED_EXCHANGE
    assert missed.buttons == ["Dice", "GM: undo"]
    assert "Fate…" in turned.buttons
    await fight.gm.presses(missed, "GM: undo")
    assert (missed.text, missed.buttons) == (UNDONE_ATTACK, [])
    assert (turned.text, turned.buttons) == ("↩️ This was undone: Fate: re-roll.", [])


async def test_undoing_fate_on_an_attack_brings_back_the_first_dice_on_a_new_card(fight):
    missed = await attacks(fight.ada, (1, 5))
    first_dice = (await fight.ada.presses(missed, "Dice")).text
    turned = await spends(fight.ada, missed, "+5 on Attack", 6, 1)
    hurt = fight.sheet("Wolf 1").hp
    assert hurt.current < hurt.max
    undone = await fight.gm.presses(turned, "GM: undo")
    assert "Misses Wolf 1" in undone.others[0]
    assert (await fight.ada.presses(undone.others[0], "Dice")).text == first_dice
    redone = await fight.gm.presses(undone, "Redo")
    assert "damage to Wolf 1" in redone.others[0]
    assert (undone.others[0].text, fight.sheet("Wolf 1").hp) == (CHANGED_EXCHANGE, hurt)
    again = await fight.gm.presses(redone, "Undo")
    await spends(fight.ada, again.others[0], "+5 on Attack")  # the damage that was thrown is kept
    assert (fight.sheet("Wolf 1").hp, fight.sheet("Mira").fate) == (hurt, 2)


async def test_a_killing_blow_that_is_undone_and_redone_is_still_open_to_fate(fight):
    undone = await fight.gm.presses(await kill_mira(fight), "GM: undo")
    redone = await fight.gm.presses(await fight.gm.presses(undone, "Redo"), "Redo it")
    card = [redone, *redone.others][-1]
    assert "damage to Mira" in card
    await spends(fight.ada, card, "Re-roll Wolf 1's Attack", 1)
    assert fight.sheet("Mira").condition == "up"


async def test_undoing_a_spell_names_the_effect_that_foes_lose(spells):
    spells.dice.will_show(8, 2, 5)
    undone = await spells.gm.presses(
        await spells.ada.types("cast", spell="Frost", target="Wolf 1-2"), "GM: undo"
    )
    assert undone.text.count("loses Frost") == 2
    assert (await spells.gm.presses(undone, "Redo")).text.count("has Frost again") == 2


async def test_an_undo_leaves_the_card_of_another_servers_entry_of_that_number(play):
    far = await play.abroad(play.ben)
    await play.ada.rolls_up("Mira")
    await far.rolls_up("Tobin")
    card, far_card = await play.ada.types("item add", name="Rope"), await far.types("hp damage", amount="3")
    await far.types("undo")
    assert ("undone" in far_card, "Rope" in card, card.buttons) == (True, True, ["Undo"])


async def test_a_recap_that_is_drawn_again_keeps_to_its_campaign(play):
    await play.gm.types("campaign new", name="Thursday")
    await play.ada.rolls_up("Mira")
    for title in ("The mine", "The tower"):
        await play.gm.types("session start", title=title)
        await play.ada.types("check", what="Brawn")
        recap = await play.gm.types("session end")
    await play.ada.types("session note", text="We found the key")
    assert "We found the key" in recap
    assert "The mine" in await play.ada.presses(recap, "◀ Session 1")


async def test_after_a_restart_a_card_is_put_right_when_it_is_pressed(fight):
    card = await kill_mira(fight)
    await fight.stage.restart()
    await fight.gm.types("undo")
    assert "Mira dies" in card
    refusal = await fight.ada.presses(card, "Fate…")
    assert (card.text, card.buttons) == (UNDONE_ATTACK, [])
    assert "has been undone" in refusal
    assert "stands" not in refusal


@pytest.mark.parametrize("way", ["its button", "the command"])
async def test_a_rerolled_check_shrinks(party, way):
    party.dice.will_show(2, 19)
    failed = await party.ada.types("check", what="Brawn", difficulty=12)
    again = await (
        party.ada.presses(failed, "Re-roll") if way == "its button" else party.ada.types("fate spend reroll")
    )
    assert (failed.text, failed.buttons) == (CHANGED_ROLL, [])
    assert "2 → 19" in again
    assert not again.private


async def test_undoing_the_fate_leaves_the_card_of_a_roll_that_stands(party):
    again = await party.ada.presses(await party.ada.types("check", what="Brawn"), "Re-roll")
    before = again.text
    assert "Any roll that it changed stands" in await party.gm.presses(again, "GM: undo")
    assert again.text == before


@pytest.mark.parametrize(
    ("command", "options", "name"),
    [
        ("hp damage", {"amount": "4", "character": "Mira"}, "Damage"),
        ("item add", {"name": "Rope", "character": "Mira"}, "Gained an item"),
        ("expoints award", {"amount": 5, "character": "Mira"}, "Expoints award"),
        ("npc add", {"name": "Wolf"}, "Added as an NPC"),
        ("rules set", {"approval": True}, "Rules changed"),
    ],
)
async def test_any_change_is_marked_as_it_is_undone_and_redone(party, command, options, name):
    card = await party.gm.types(command, **options)
    undone = await party.gm.types("undo")
    assert (card.text, card.buttons) == (f"↩️ This was undone: {name}.", [])
    redone = await party.gm.presses(undone, "Redo")
    assert card.text == "↪️ This was undone, and then redone."
    assert (undone.text, undone.buttons) == ("↪️ This undo was taken back.", [])
    await party.gm.presses(redone, "Undo")
    assert card.text == redone.text == f"↩️ This was undone: {name}."


async def test_a_rolled_set_follows_the_editor(play):
    card = await play.ada.rolls_up("Mira", 16, 8, finish=False)
    editor = await play.ada.presses(card, "Equalize")
    await play.ada.picks(editor, "Choose a move", "Brawn 16 → 14")
    assert "14 +1 Brawn" in card
    await play.ada.fills(await play.ada.presses(card, "Name"), Name="Wren")
    assert card.text.startswith("Wren")
    await play.env.advance_time(2 * A_TOKENS_LIFE)
    await play.ada.types("build finish")
    assert ("finished" in card, card.buttons) == (True, [])
    finished = card.text, len(play.env.http_requests)
    await play.ada.types("hp damage", amount="1")
    assert (card.text, len(play.env.http_requests) - 1) == finished


async def test_a_rolled_set_says_when_its_character_is_gone(play):
    card = await play.ada.rolls_up("Mira", finish=False)
    await play.ada.presses(await play.ada.types("sheet delete", character="Mira"), "Delete")
    assert (card.text, card.buttons) == ("These scores are on no sheet here any more.", [])


async def test_an_undo_that_takes_a_gm_says_so(play):
    cards = [
        await play.ada.rolls_up("Mira", finish=False),
        await play.ada.types("hp damage", amount="1d4"),
        await play.ada.types("fate spend bonus", when="before"),
    ]
    assert [card.first_drawn[-1]["label"] for card in cards] == ["GM: undo"] * 3
    assert (await play.ada.types("hp damage", amount="1")).buttons == ["Undo"]


async def test_the_history_names_redos_and_restorations(party):
    await party.ada.types("item add", name="Rope")
    await party.ada.presses(await party.ada.types("undo"), "Redo")
    await party.ada.presses(await party.ada.types("sheet delete", character="Mira"), "Delete")
    await party.ada.types("sheet restore", character="Mira")
    history = await party.ada.types("sheet history")
    for words in ("Undid 5: Gained an item", "Redid 5: Gained an item", "Restored\nCharacter brought back"):
        assert words in history
    assert "Character made" not in history


async def test_a_change_is_undone_and_redone_from_the_history(party):
    await party.ada.types("item add", name="Rope")
    await party.ada.types("hp damage", amount="4")
    history = await party.ada.types("sheet history")
    assert "Only a GM" in await party.ben.picks(history, "Undo a change", "Undo 5: Gained an item")
    assert "Rope 1 → 0" in await party.ada.picks(history, "Undo a change", "Undo 5")
    assert "undone by 7" in history
    await party.ada.picks(history, "Undo a change", "Redo 5")
    assert (party.sheet("Mira").items, party.sheet("Mira").hp.current) == ({"Rope": 1}, 26)


async def test_a_player_undoes_an_earlier_change_unless_dice_came_between(party):
    rope = await party.ada.types("item add", name="Rope")
    lamp = await party.ada.types("item add", name="Lamp")
    await party.ada.presses(rope, "Undo")
    assert party.sheet("Mira").items == {"Lamp": 1}
    await party.ada.types("hp damage", amount="1d4")
    assert "Dice were rolled in “Damage”" in await party.ada.presses(lamp, "Undo")


async def test_a_roll_call_ends_with_its_session_and_the_recap_follows_the_award(party):
    roll_call = await party.gm.types("session start")
    await party.ada.presses(roll_call, "I'm here")
    recap = await party.gm.types("session end")
    assert (roll_call.text, roll_call.buttons) == ("Session 1 is over.", [])
    award = await party.gm.picks(recap.others[0], "How many each?", "4 Expoints")
    assert "Expoints awarded: Mira 4" in recap
    await party.gm.presses(award, "Undo")
    assert "awarded" not in recap


async def test_a_card_that_has_turned_to_something_else_is_left_alone(party):
    for _ in range(2):
        await party.gm.types("session start")
        recap = await party.gm.types("session end", expoints=0)
    await party.ada.presses(recap, "◀ Session 1")
    await party.ada.types("session note", text="For the second")
    assert recap.text.startswith("Session 1")


async def test_a_recap_is_not_redrawn_with_the_foes_of_another_channel(party):
    backstage = party.gm.at(await party.channel("backstage"))
    await party.gm.types("session start")
    await backstage.types("npc add", name="Traitor", hp=1)
    await backstage.types("hp damage", amount="5", character="Traitor")
    recap = await party.gm.types("session end", expoints=0)
    assert "Traitor" in await backstage.types("session show")
    await backstage.types("expoints award", amount=1, character="Mira")
    assert "Traitor" not in recap


@pytest.mark.parametrize("spend", ["Re-roll", "+5", "a bonus that waited"])
async def test_fate_on_a_secret_roll_is_told_only_once_that_is_revealed(party, spend):
    async def told():
        history = await party.ben.types("sheet history", character="Mira")
        recap = await party.ben.types("session show")
        return history.text, await party.gm.is_offered("undo", "entry"), recap.text

    await party.gm.types("session start")
    await party.ada.types("roll", dice="d6")
    if spend == "a bonus that waited":
        await party.ada.types("fate spend bonus", when="before")
    before = await told()
    secret = await party.ada.types("check", what="Brawn", difficulty=30, secret=True)
    if spend != "a bonus that waited":
        secret = await party.ada.presses(secret, spend)
    assert await told() == before
    await party.ada.presses(secret, "Reveal")
    history, _, recap = await told()
    assert ("Used a waiting bonus" if "waited" in spend else "Fate: ") in history
    assert history != before[0]
    assert "Fate spent: Mira 1" in recap
