"""Building and levelling in a game with classes, and what the features do in a fight."""

import pytest

from bot.rules.sheets import stats
from tests import stat_blocks
from tests.discord_limits import walk
from tests.sheets import FIFTH, classed


@pytest.fixture
def duel(fifth):
    """Ada's Mira is up, against a Troll of 84 HP and Armor Class 15."""

    async def begin(calling, foe="Troll"):
        fifth.plant(fifth.ada.id, classed(calling))
        await fifth.gm.types("npc add", name=foe)
        fifth.dice.will_show(20, 1)
        fifth.tracker = await fifth.gm.presses(
            await fifth.gm.types("initiative start", character=f"Mira, {foe}"), "Next"
        )
        return fifth

    return begin


def lost(play, name="Troll"):
    return play.sheet(name).hp.max - play.sheet(name).hp.current


async def test_a_hero_by_taps_alone(fifth):
    ada = fifth.ada
    editor = await ada.picks(await ada.types("build new", name="Mira", level=4), "Choose a class", "Paladin")
    await ada.picks(editor, "Choose a race", "Human")
    await ada.presses(editor, "Next")
    await ada.picks(editor, "Choose: Fighting Style", "Dueling")
    await ada.fills(await ada.presses(editor, "From another book…"), name="Oath of Glory")
    await ada.fills(await ada.presses(editor, "A feat instead…"), name="Sentinel")
    await ada.presses(editor, "Next")
    assert "Choose 4 at most" in await ada.picks(
        editor, "Choose 4 skills", "Arcana", "Athletics", "Insight", "Medicine", "Stealth"
    )
    await ada.picks(editor, "Choose 4 skills", "Athletics", "Insight", "Arcana", "Stealth")
    await ada.presses(editor, "Next")
    await ada.picks(editor, "Choose weapons", "Longsword")
    await ada.picks(
        await ada.picks(editor, "Another list", "Armour"), "Choose weapons", "Chain Mail", "Shield"
    )
    await ada.presses(editor, "Next")
    await ada.picks(editor, "Choose 1 spell", "Bless")
    assert "ready to play" in await ada.presses(editor, "Finish")
    mira = fifth.sheet("Mira")
    assert (mira.attributes["Strength"], mira.hp.max, stats.stat(FIFTH, mira, "Armor Class")) == (16, 36, 18)
    assert list(mira.features) == ["Dueling", "Oath of Glory", "Sentinel"]
    page = await ada.presses(await ada.types("sheet show"), "Abilities")
    assert ("Lay on Hands · *applied*" in page, "Sentinel · *recorded only*" in page) == (True, True)
    assert "Aura of Devotion" not in page


async def test_choose_for_me_keeps_what_was_chosen_and_can_be_undone(fifth):
    ada = fifth.ada
    editor = await ada.types("build new", name="Mira", race="High Elf", **{"class": "Fighter 3, Artificer 2"})
    assert "has choices left" in await ada.types("build finish")
    before = fifth.sheet("Mira")
    assert "Fighter 3 / Artificer 2" in await ada.presses(editor, "Choose for me")
    assert (fifth.sheet("Mira").race, fifth.sheet("Mira").expoints.earned) == ("Elf", 6500)
    await ada.presses(editor, "Undo")
    assert fifth.sheet("Mira") == before


async def test_another_class_in_creation_takes_back_what_the_first_gave(fifth):
    editor = await fifth.ada.presses(
        await fifth.ada.types("build new", name="Mira", **{"class": "Wizard"}), "Choose for me"
    )
    await fifth.ada.picks(editor, "Choose a class", "Barbarian")
    mira = fifth.sheet("Mira")
    assert (list(mira.actions), list(mira.pools)) == (["Rage"], ["HP", "Rages"])
    assert set(mira.skills) == {"Strength Save", "Constitution Save"}


async def test_a_level_takes_expoints_or_a_gms_word_and_offers_its_choices(fifth):
    ada, gm, was = fifth.ada, fifth.gm, classed("Wizard 3")
    fifth.plant(ada.id, was)
    await ada.is_refused("Level 4 takes 2,700 XP, and Mira has 900", "sheet level")
    assert "a level is due" in await gm.types("expoints award", amount=1800, player=ada)
    await gm.types("hp damage", amount="5", character="Mira")
    risen = await ada.types("sheet level")
    assert "Wizard 4 · HP 20 → 26" in risen
    await ada.picks(risen.others[0], "Raise scores", "Constitution")
    assert (fifth.sheet("Mira").hp.current, fifth.sheet("Mira").hp.max) == (25, 30)
    assert "nothing left to choose" in await ada.presses(await ada.types("sheet level"), "Choose for me")
    fifth_level = await gm.types("sheet level", character="party")
    assert "Wizard 5" in fifth_level
    assert fifth.sheet("Mira").pools["Slots 3"].max == 2
    await gm.presses(fifth_level, "Undo")
    mira = fifth.sheet("Mira")
    assert (mira.classes, mira.hp.max, mira.expoints.earned, "Slots 3" in mira.pools) == (
        {"Wizard": 4},
        30,
        2700,
        False,
    )


async def test_a_gm_sets_a_class_or_a_feature_and_the_counters_follow(fifth):
    fifth.plant(fifth.ada.id, classed("Bard 1"))
    for field, value in (("Charisma", "20"), ("Barbarian", "1"), ("Feature", "archery"), ("AC", "17")):
        await fifth.gm.types("sheet set", field=field, value=value, character="Mira")
    mira = fifth.sheet("Mira")
    assert (mira.pools["Bardic Inspiration"].max, mira.pools["Rages"].max, list(mira.features)) == (
        5,
        2,
        ["Archery"],
    )
    assert stats.stat(FIFTH, mira, "Armor Class") == 17


async def test_a_sheet_file_has_it_all(fifth):
    fifth.plant(fifth.ada.id, mira := classed("Paladin 6, Warlock 5"))
    (file,) = (await (await fifth.ada.types("sheet export")).files()).items()
    await fifth.ada.types("sheet edit", field="name", value="Original")
    await fifth.ada.types("sheet import", file=file)
    assert fifth.sheet("Mira").but(imported=False) == mira


async def test_extra_attack_is_the_usual_one_and_a_champion_crits_on_19(duel):
    play = await duel("Fighter 5")
    play.dice.will_show(19, 1, 1, 10, 1)
    await play.ada.picks(play.tracker, "Mira attacks: Extra Attack", "Troll")
    assert lost(play) == (1 + 1 + 4) + (1 + 4)


async def test_rage_adds_to_melee_alone_and_halves_a_claw(duel):
    play = await duel("Barbarian 1")
    await play.ada.picks(play.tracker, "Mira does", "Rage")
    await play.ada.types("gear weapon", name="longbow")
    play.dice.will_show(15, 1, 15, 1, 15, 3, 3)
    for weapon in ("Greataxe", "Longbow"):
        await play.ada.types("attack", target="Troll", weapon=weapon)
    await play.gm.types("use", action="Claw", target="Mira", character="Troll")
    assert (lost(play), lost(play, "Mira")) == ((1 + 3 + 2) + (1 + 1), (6 + 4) // 2)


async def test_sneak_attack_goes_with_the_weapon_in_hand(duel):
    play = await duel("Rogue 3")
    play.dice.will_show(15, 1, 2, 2)
    await play.ada.types("use", action="Sneak Attack", target="Troll")
    assert lost(play) == 1 + 3 + 4


async def test_a_smite_follows_the_hit_and_doubles_with_a_critical(duel):
    play = await duel("Paladin 5")
    play.dice.will_show(20, 1, 1, *[2] * 6)
    await play.ada.types("attack", target="Troll", weapon="Longsword")
    before = lost(play)
    await play.ada.types("use", action="Divine Smite", target="Troll", level=2)
    assert (lost(play) - before, play.sheet("Mira").pools["Slots 2"].current) == (12, 1)


async def test_lay_on_hands_pays_a_point_for_each_that_it_heals(duel):
    play = await duel("Paladin 5")
    await play.gm.types("hp damage", amount="20", character="Mira")
    await play.ada.types("use", action="Lay on Hands", level=12)
    assert (lost(play, "Mira"), play.sheet("Mira").pools["Lay on Hands"].current) == (8, 13)


@pytest.mark.parametrize(("save", "taken"), [(20, 0), (1, 5)])
async def test_evasion(duel, save, taken):
    play = await duel("Rogue 7")
    call = await play.gm.types("ask", what="dex save", difficulty=15, damage="11 fire", saved="half")
    play.dice.will_show(save)
    await play.ada.presses(call, "Roll")
    assert lost(play, "Mira") == taken


async def test_great_weapon_fighting_rolls_a_low_die_again(duel):
    play = await duel("Fighter 1")
    await play.gm.types("sheet set", field="Feature", value="Great Weapon Fighting", character="Mira")
    await play.ada.types("gear weapon", name="Greatsword")
    play.dice.will_show(15, 2, 5, 5)
    await play.ada.types("attack", target="Troll")
    assert lost(play) == 10 + 3


async def test_only_a_magic_weapon_gets_past_a_resistance_to_others(duel):
    play = await duel("Fighter 1", "Wight")
    play.dice.will_show(15, 7, 15, 7)
    await play.ada.types("attack", target="Wight")
    await play.ada.types("gear weapon", name="+1 Longsword")
    await play.ada.types("attack", target="Wight")
    assert lost(play, "Wight") == 5 + 11


async def test_a_warlock_casts_at_the_level_of_the_pact(duel):
    play = await duel("Warlock 5")
    play.dice.will_show(1, 1, 1, 1, 1)
    assert "Level 3" in await play.ada.types("cast", spell="Hellish Rebuke", target="Troll")
    assert (lost(play), play.sheet("Mira").pools["Slots 3"].current) == (4, 1)


async def test_darts_never_miss_and_a_level_adds_one(duel):
    play = await duel("Wizard 3")
    play.dice.will_show(1, 1, 1, 1)
    await play.ada.types("cast", spell="Magic Missile", target="Troll", level=2)
    assert lost(play) == 8


async def test_shield_turns_aside_the_hit_that_would_fell_its_caster(duel):
    play = await duel("Wizard 1")
    await play.ada.types("spell add", name="Shield")
    await play.gm.types("initiative next")
    play.dice.will_show(6, 4, 4)
    await play.gm.types("use", action="Claw", target="Mira")
    assert play.sheet("Mira").condition == "unconscious"
    await play.ada.types("cast", spell="Shield")
    mira = play.sheet("Mira")
    assert (lost(play, "Mira"), mira.pools["Slots 1"].current, "Shield" in mira.effects) == (0, 1, True)


async def test_massive_damage_kills_and_its_undo_does_not(fifth):
    fifth.plant(fifth.ada.id, classed("Wizard 1"))
    first = await fifth.gm.types("hp damage", amount="1", character="Mira")
    await fifth.gm.types("hp damage", amount="15", character="Mira")
    assert fifth.sheet("Mira").condition == "dead"
    await fifth.gm.presses(first, "Undo")
    assert (fifth.sheet("Mira").hp.max, fifth.sheet("Mira").condition) == (8, "unconscious")


async def test_gear_and_spells_by_name(fifth):
    ada = fifth.ada
    fifth.plant(ada.id, classed("Wizard 1"))
    assert "+3 to hit · 1d8+1 piercing" in await ada.types("gear weapon", name="rapier")
    await ada.is_refused("Did you mean Rapier?", "gear weapon", name="Rapeir")
    await ada.is_refused("Give the armour's bonus", "gear armour", name="Barrel")
    for name in ("Half Plate Armor", "Shield +1"):
        await ada.types("gear armour", name=name)
    assert stats.stat(FIFTH, fifth.sheet("Mira"), "Armor Class") == 15 + 1 + 3
    await ada.is_refused("give its level", "spell add", name="Silvery Barbs")
    await ada.types("spell add", name="Silvery Barbs", level=1)
    await ada.types("cast", spell="Silvery Barbs")
    await ada.types("spell remove", name="Silvery")
    await ada.types("item add", name="potion of healing")
    await ada.types("use", action="Potion of Healing")
    mira = fifth.sheet("Mira")
    assert (mira.pools["Slots 1"].current, "Silvery Barbs" in mira.actions, mira.items) == (1, False, {})


async def test_a_web_is_concentrated_on_though_everyone_saves(duel):
    play = await duel("Wizard 3")
    play.dice.will_show(20)
    await play.ada.types("cast", spell="Web", target="Troll")
    assert ("Restrained" in play.sheet("Troll").effects, bool(play.sheet("Mira").effects["Web"].hold)) == (
        False,
        True,
    )


async def test_dueling_is_for_one_hand_and_is_on_the_sheet(fifth):
    fifth.plant(fifth.ada.id, classed("Fighter 1"))
    await fifth.gm.types("sheet set", field="Feature", value="Dueling", character="Mira")
    page = await fifth.ada.presses(await fifth.ada.types("sheet show"), "Fight")
    assert ("1d8+3 slashing · Dueling +2\n" in page, "1d10+3 slashing\n" in page) == (True, True)


async def test_legendary_resistance_passes_the_save_that_has_left_it_helpless(duel):
    dragon = "Adult Red Dragon"
    play = await duel("Wizard 9", dragon)
    await play.gm.is_refused(
        "has not just failed a save", "use", action="Legendary Resistance", character=dragon
    )
    await play.ada.types("spell add", name="Hold Monster")
    play.dice.will_show(1)
    await play.ada.types("cast", spell="Hold Monster", target=dragon)
    assert "Paralyzed" in play.sheet(dragon).effects
    await play.gm.types("use", action="Legendary Resistance", character=dragon)
    after = play.sheet(dragon)
    assert ("Paralyzed" in after.effects, after.used) == (False, {"Legendary Resistance": 1})


async def test_a_ritual_is_free_and_an_empty_level_points_to_the_next(duel):
    play = await duel("Wizard 3")
    ada = play.ada
    await ada.types("pool spend", pool="Slots 1", amount=4)
    await ada.is_refused("paid with level:2. As a ritual, with level:0", "cast", spell="Detect Magic")
    await ada.types("cast", spell="Detect Magic", level=0)
    await ada.is_refused("has levels 1 to 2", "cast", spell="Magic Missile", target="Troll", level=0)
    await ada.picks(await ada.picks(play.tracker, "Mira does", "Magic Missile"), "On whom", "Troll")
    assert play.sheet("Mira").pools["Slots 2"].current == 1


async def test_a_spells_later_turns_keep_its_level_and_end_with_it(duel):
    play = await duel("Cleric 7")
    await play.ada.types("cast", spell="Spirit Guardians", level=4)
    assert lost(play, "Mira") == 0
    play.dice.will_show(1, 1, 1, 1, 1)
    await play.ada.types("use", action="Spirit Guardians (again)", target="Troll")
    assert lost(play) == 4
    await play.ada.types("cast", spell="Bless")
    await play.ada.is_refused("to be in effect", "use", action="Spirit Guardians (again)", target="Troll")


async def test_the_fallen_fail_to_dodge_and_the_dead_can_be_named(duel):
    play = await duel("Cleric 5", "Mage")
    play.plant(play.ben.id, classed("Wizard 1", "Tobin"))
    await play.gm.types("hp set", current=0, character="Tobin")
    play.dice.will_show(*[1] * 8, 20)
    await play.gm.types("use", action="Fireball", target="Tobin", character="Mage")
    assert play.sheet("Tobin").condition == "dead"
    assert "For the table to apply" in await play.ada.types("cast", spell="Revivify", target="Tobin")


async def test_a_fallen_foe_has_no_turn_for_what_it_resists(duel):
    play = await duel("Fighter 1", "Skeleton")
    await play.gm.types("hp set", current=0, character="Skeleton")
    assert "Mira's turn\nRound 2" in await play.gm.types("initiative next")


async def test_a_librarys_monster_keeps_its_actions_through_a_spreadsheet(fifth):
    gm, name = fifth.gm, "Adult Red Dragon"
    await gm.types("npc add", name=name)
    await gm.types("bestiary save", character=name)
    (file,) = (await (await gm.types("bestiary export")).files()).items()
    before = fifth.sheet(name)
    for command, options in (("bestiary remove", {"name": name}), ("npc remove", {"character": name})):
        await gm.types(command, **options)
    await gm.types("bestiary import", file=file)
    await gm.types("npc add", name=name)
    assert fifth.sheet(name) == before


async def test_a_stat_block_is_pasted_in_a_campaign_of_another_game_than_mains(play):
    gm = play.gm.at(await play.campaign("Thursday", play.gm))
    await gm.types("rules set", game="5e")
    form = await gm.types("bestiary paste")
    box = next(part["custom_id"] for part in walk(form.result.modal["components"]) if "custom_id" in part)
    assert "Add to the bestiary" in (await gm.fills(form, **{box: stat_blocks.small_one()})).buttons
