"""What outlasts a rest or a fight, who is waited for, and which weapon reaches."""

import pytest

from bot.rules.fight import options
from bot.rules.levels import grants
from bot.rules.library.shelves import library_of
from tests.sheets import FIFTH


async def hero(player, name, calling, level=3):
    editor = await player.types("build new", name=name, level=level, **{"class": calling})
    await player.presses(await player.presses(editor, "Choose for me"), "Finish")


def passing_effects(play, name):
    return [key for key, effect in play.sheet(name).effects.items() if not effect.innate]


def labels(seen, prompt):
    menu = next(each for each in seen.menus if each["placeholder"].startswith(prompt))
    return {each["label"]: each.get("description", "") for each in menu["options"]}


@pytest.fixture
async def pair(fifth):
    await hero(fifth.ada, "Mira", "Cleric")
    await hero(fifth.ben, "Tobin", "Fighter", 5)
    return fifth


async def fight(play, *names):
    """The first who is named is up."""
    await play.gm.types("initiative start", character=", ".join(names))
    await play.gm.types("initiative set", total=99, character=names[0])
    return await play.gm.types("initiative next")


async def test_concentration_ends_for_all_when_its_holder_rests(pair):
    await pair.ada.types("cast", spell="Bless", target="party")
    rested = await pair.ada.types("rest", kind="short")
    assert passing_effects(pair, "Tobin") == []
    await pair.gm.presses(rested, "Undo")
    assert passing_effects(pair, "Tobin") == passing_effects(pair, "Mira") == ["Bless"]
    await pair.ben.types("rest", kind="short")
    assert passing_effects(pair, "Mira") == ["Bless"]


async def test_a_night_outlasts_spells_of_hours_and_lying_prone(pair):
    for spell in ("Mage Armor", "Mind Blank"):
        await pair.ada.types("spell add", name=spell)
    await pair.ada.types("pool add", name="Slots 8", maximum=1)
    for spell in ("Mage Armor", "Mind Blank"):
        await pair.ada.types("cast", spell=spell)
    for condition in ("Prone", "Poisoned"):
        await pair.ada.types("effect add", name=condition)
    await pair.ada.types("rest", kind="short")
    assert set(passing_effects(pair, "Mira")) == {"Mage Armor", "Mind Blank", "Poisoned"}
    await pair.ada.types("rest")
    assert set(passing_effects(pair, "Mira")) == {"Mind Blank", "Poisoned"}


async def test_getting_up_by_a_button_or_with_the_end_of_the_fight(pair):
    await pair.gm.types("effect add", name="Prone", character="party")
    tracker = await fight(pair, "Mira", "Tobin")
    assert (await pair.ben.presses(tracker, "End Prone")).refused
    await pair.ada.presses(tracker, "End Prone")
    assert (passing_effects(pair, "Mira"), passing_effects(pair, "Tobin")) == ([], ["Prone"])
    ended = await pair.gm.types("initiative end")
    assert "Ended with it: Prone on Tobin" in ended
    assert {"Share out loot", "Rest the party"} <= labels(ended, "GM: what next").keys()


@pytest.mark.parametrize("pace", ["slow", "live"])
async def test_those_who_have_not_joined(d20, pace):
    await d20.gm.tries("rules set", pace=pace)
    tracker = await d20.gm.presses(await d20.gm.types("npc add", name="Wolf"), "Bring into the fight")
    assert "Yet to join: Mira and Tobin" in tracker
    assert set(tracker.pinged) == ({d20.ada.id, d20.ben.id} if pace == "slow" else set())
    await d20.ada.presses(tracker, "Join")
    assert "Yet to join: Tobin." in tracker
    assert (await d20.ada.presses(tracker, "GM: roll for the rest")).refused
    await d20.gm.presses(tracker, "GM: roll for the rest")
    assert "Tobin" in tracker
    assert "Yet to join" not in tracker


async def test_a_gm_marks_a_silent_player_as_away(d20):
    await d20.gm.types("rules set", pace="slow")
    tracker = await fight(d20, "Mira", "Tobin")
    assert not (await d20.ben.presses(tracker, "Away…")).menus
    question = await d20.gm.picks(await d20.gm.presses(tracker, "Away…"), "GM: mark", "Mira")
    await d20.gm.presses(question, "Skip them")
    tracker = await d20.gm.types("initiative show")
    assert "Tobin's turn" in tracker
    assert "away" in tracker


async def test_a_slow_check_reminds_once(d20):
    await d20.gm.types("rules set", pace="slow")
    await d20.ada.presses(await d20.gm.types("ask", what="Strength"), "Roll")
    (reminder,) = await d20.wait(13)
    assert list(reminder.pinged) == [d20.ben.id]
    assert await d20.wait(48) == []
    await d20.ben.presses(reminder, "Roll")
    await d20.gm.presses(await d20.gm.types("ask", what="Strength"), "GM: roll for the rest")
    assert await d20.wait(48) == []


async def test_foes_stay_known_after_their_fight(d20):
    await d20.gm.types("npc add", name="Wolf", count=2)
    await d20.gm.types("npc add", name="Lurker")
    await fight(d20, "Mira", "Wolf")
    await d20.gm.types("initiative join", character="Lurker", hidden=True)
    await d20.gm.types("initiative end")
    await d20.gm.presses(await d20.gm.types("npc add", name="Rat"), "Just show")
    offered = str(await d20.ada.is_offered("attack", "target"))
    assert ("Rat" in offered, "Wolf 2" in offered, "Lurker" in offered) == (True, True, False)
    assert "Wolf 2" in await d20.ada.types("check", what="Strength", against="Wolf")
    await d20.ada.is_refused("no character called", "attack", target="Lurker")


async def test_a_foe_that_the_library_lacks(fifth):
    assert "The library has no creature called Lobo" in await fifth.gm.types("npc add", name="Lobo", count=2)
    assert "has no creature" not in await fifth.gm.types("npc add", name="Loba", **{"from": "Wolf"})


@pytest.mark.parametrize(
    ("given", "sanity_lost"),
    [
        ({"what": "Sanity", "damage": "1d6", "saved": "1"}, (4, 1)),
        ({"what": "Composure", "damage": "1/1d6"}, (4, 1)),
        ({"what": "Sanity", "damage": "0/1d6 Sanity"}, (4, 0)),
        ({"what": "Sanity", "damage": "1d6 HP"}, (0, 0)),
        ({"what": "Notice", "damage": "1d6"}, (0, 0)),
    ],
)
async def test_a_check_of_a_pool_costs_that_pool(percentile_party, given, sanity_lost):
    play = percentile_party
    card = await play.gm.types("ask", **given)
    for player, face in ((play.ada, 90), (play.ben, 2)):
        play.dice.will_show(4, face)
        await player.presses(card, "Roll")
    assert tuple(50 - play.sheet(name).pools["Sanity"].current for name in ("Mira", "Tobin")) == sanity_lost
    hp = play.sheet("Mira").hp
    assert hp.max - hp.current == 4 - sanity_lost[0]


def test_a_division_is_no_pair_of_losses():
    assert [options.split_saved(each)[0] for each in ("1d6/2", "0/1", "1d4/2d6")] == [None, "0", "1d4"]


async def test_asking_with_an_edge_or_in_secret(percentile_party):
    play = percentile_party
    assert "with advantage" in await play.gm.types("ask", what="Notice", edge="advantage")
    card = await play.gm.types("ask", what="Notice", secret=True)
    play.dice.will_show(2)
    await play.ada.presses(card, "Roll")
    assert "marks no skill" in await play.gm.presses(card, "GM: results")
    assert "marks no skill" not in card


@pytest.mark.parametrize("option", ["skill", "hit"])
async def test_the_ranged_roll_makes_a_weapon_ranged(percentile_party, option):
    await percentile_party.ada.types("gear weapon", name="Gun", dice="1d10", **{option: "Firearms"})
    assert percentile_party.sheet("Mira").weapons["Gun"].ranged


async def test_a_life_cleric(pair):
    sheet = pair.sheet("Mira")
    given = ["Bless", "Cure Wounds", "Lesser Restoration", "Spiritual Weapon"]
    assert grants.spells_given(FIFTH, sheet) == given
    prepared = {name for name, each in sheet.actions.items() if each.spell_level}
    assert prepared >= set(given)
    assert len(prepared) == len(given) + 3 + (sheet.attributes["Wisdom"] - 10) // 2
    await pair.gm.types("hp set", current=1, character="Tobin")
    pair.dice.will_show(1, 1)
    await pair.ada.types("cast", spell="Cure Wounds", target="Tobin", level=2)
    assert pair.sheet("Tobin").hp.current == 1 + 2 + (sheet.attributes["Wisdom"] - 10) // 2 + 4
    await pair.ada.is_refused("/spell add", "cast", spell="Inflict Wounds", target="Tobin")


def test_the_library_has_every_spell_that_a_feature_gives():
    named = {
        n for each in FIFTH.features.values() for by in each.spells.values() for ns in by.values() for n in ns
    }
    assert named <= set(library_of(FIFTH).spells.names)


async def test_noisy_armour(pair):
    await pair.ben.types("gear armour", name="Chain Mail")
    assert "Chain Mail" in await pair.ben.types("check", what="Stealth")
    await pair.ben.types("gear armour", name="Leather Armor")
    assert "isadvantage" not in await pair.ben.types("check", what="Stealth")


async def test_dueling_needs_a_weapon(pair):
    await pair.ben.types("effect add", name="Duel", modifies="one-handed damage +2")
    await pair.gm.presses(await pair.gm.types("npc add", name="Ogre"), "Just show")
    for weapon, adds in (("Unarmed Strike", False), ("Longsword", True)):
        pair.dice.will_show(18)
        before = pair.sheet("Ogre").hp.current
        card = await pair.ben.types("attack", target="Ogre", weapon=weapon)
        assert pair.sheet("Ogre").hp.current < before
        assert ("Duel" in card) == adds


async def test_what_is_left_to_the_table_says_so(fifth):
    await hero(fifth.ada, "Mira", "Wizard")
    await fifth.ada.types("spell add", name="Sleep")
    await fifth.gm.presses(await fifth.gm.types("npc add", name="Ogre"), "Just show")
    card = await fifth.ada.types("cast", spell="Sleep", target="Ogre")
    assert "Ogre only gets a reminder" in card
    assert "5d8" in card
    assert "/pool restore" in await fifth.ada.types("use", action="Arcane Recovery")


async def test_single_targets_come_first_without_an_area(pair):
    await pair.ada.types("spell add", name="Burning Hands")
    await pair.gm.types("npc add", name="Goblin", count=2)
    tracker = await fight(pair, "Mira", "Tobin", "Goblin")
    for spell, first in (("Sacred Flame", "Goblin 1"), ("Healing Word", "Mira"), ("Burning", "All the foes")):
        assert next(iter(labels(await pair.ada.picks(tracker, "Mira does", spell), "On whom"))) == first


async def on_a_map(play, **cells):
    await play.gm.types("map new", size="20x4")
    for name, cell in cells.items():
        await play.gm.types("move", to=cell, character=name.replace("_", " "))


async def test_a_fighter_takes_the_weapon_that_suits(pair):
    await pair.ben.types("gear weapon", name="Longbow")
    await pair.gm.types("npc add", name="Ogre", hp=200)
    await on_a_map(pair, Tobin="A1", Ogre="B1")
    tracker = await fight(pair, "Tobin", "Ogre")
    pair.dice.will_show(15, 4, 15, 4)
    card = await pair.ben.picks(tracker, "Tobin attacks", "Ogre")
    assert (card.text.count("slashing"), pair.sheet("Tobin").wielded) == (2, "Longbow")


async def test_each_of_a_pack_takes_the_weapon_that_reaches(pair):
    await pair.gm.types("npc add", name="Goblin", count=2)
    await on_a_map(pair, Tobin="A1", Goblin_1="B1", Goblin_2="C1")
    card = await pair.gm.picks(await fight(pair, "Goblin", "Tobin"), "Goblin attacks", "Tobin")
    assert "Goblin 1 · Scimitar" in card
    assert "Goblin 2 · Shortbow" in card
    assert "reach" not in card


@pytest.mark.parametrize(("answer", "are_both_in"), [("Attack anyway", True), ("Only those in reach", False)])
async def test_an_attack_that_cannot_reach_asks_first(pair, answer, are_both_in):
    await pair.gm.types("npc add", name="Wolf", count=2)
    await on_a_map(pair, Tobin="A1", Wolf_1="B1", Wolf_2="J1")
    tracker, before = await fight(pair, "Wolf", "Tobin"), pair.sheet("Tobin")
    question = await pair.gm.picks(tracker, "Wolf attacks", "Tobin")
    assert "Tobin is 45 ft from Wolf 2" in question
    assert question.private
    assert pair.sheet("Tobin") == before
    assert ("Wolf ×2" in await pair.gm.presses(question, answer)) == are_both_in


async def test_a_caster_sees_prices_and_what_fate_would_do(legacy):
    gm, ada = legacy.gm, legacy.ada
    await ada.builds("Mira")
    await gm.types("sheet set", field="power", value="Spellcasting", attribute="Intellect", character="Mira")
    await gm.types("fate award", amount=1, character="Mira")
    await ada.types("spell add", name="Frost", element="Ice", save="Dodge", harm=2, ap=1)
    await gm.types("npc add", name="Troll", hp=200)
    tracker = await fight(legacy, "Mira", "Troll")
    question = await ada.picks(tracker, "Mira does", "Frost")
    assert labels(question, "Intensity")["Intensity 2"].startswith("Costs 2 of")
    legacy.dice.will_show(6, 6, 1, 1)
    card = await ada.picks(question, "On whom", "Troll")
    dealt = 200 - legacy.sheet("Troll").hp.current
    menu = await ada.presses(card, "Fate…")
    note = next(note for label, note in labels(menu, "Spend it").items() if label.startswith("+"))
    await ada.picks(menu, "Spend it", "+")
    assert f"{dealt} → {200 - legacy.sheet('Troll').hp.current} damage" in note

    spent = legacy.sheet("Mira").pools["AP"]
    await gm.types("initiative end")
    assert spent.current < legacy.sheet("Mira").pools["AP"].current == spent.max
    await gm.types("undo")
    assert legacy.sheet("Mira").pools["AP"] == spent
