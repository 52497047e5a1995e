"""/action and /use."""

import pytest

from bot.rules.sheets.sheet_file import write_sheet

FIREBALL = {"save": "Reflex Save 8 + Proficiency", "damage": "2d6 fire", "saved": "half"}


def hp(play, *names):
    return [play.sheet(name).hp.current for name in names]


async def test_the_reply_says_the_action_back_with_its_sums(d20):
    added = await d20.ada.types("action add", name="Fireball", uses="2/day", text="It *burns*.", **FIREBALL)
    assert (
        "• 2d6 fire\n• Reflex Save, difficulty 11 (8 + Proficiency)\n• half on a success\n• 2 a day" in added
    )
    assert "It *burns*." in added
    await d20.ada.types("use", action="Fireball", target="me")
    fight_page = await d20.ada.presses(await d20.ada.types("sheet show"), "Fight")
    assert all("2 a day · 1 left" in each for each in (fight_page, await d20.ada.types("action list")))
    assert "It *burns*." in await d20.ben.types("lookup", name="fireb")


async def test_damage_is_rolled_once_and_halved_before_it_is_resisted(troll_fight):
    play = troll_fight
    await play.gm.types("effect add", name="Scales", modifies="resist fire", character="Troll")
    await play.gm.types("effect add", name="Dry", modifies="vulnerable fire", character="Tobin")
    await play.ada.types("action add", name="Fireball", **FIREBALL)
    play.dice.will_show(6, 5, 11, 10, 11)
    card = await play.gm.types("use", action="Fireball", target="Troll, Mira, Tobin", character="Mira")
    assert hp(play, "Troll", "Mira", "Tobin") == [80 - 2, 36 - 11, 36 - 10]
    assert "Troll saves · takes 2 damage · resist fire" in card
    await play.gm.presses(card, "GM: undo")
    assert hp(play, "Troll", "Mira", "Tobin") == [80, 36, 36]


async def test_each_part_is_resisted_by_itself_and_a_critical_doubles_the_dice_of_all(troll_fight):
    play = troll_fight
    await play.gm.types("effect add", name="Scales", modifies="resist fire, immune poison", character="Troll")
    await play.gm.types("sheet set", field="Dexterity", value="14", character="Mira")
    await play.ada.types(
        "gear weapon",
        name="Rapier",
        hit="Dexterity + Proficiency",
        damage="1d8 + Dexterity piercing + 2d6 fire",
    )
    play.dice.will_show(20, 5, 3, 4, 6, 1, 1, 1, 4)
    card = await play.ada.types("attack", target="Troll", damage="1d6 poison")
    assert "Attack 25" in card
    assert hp(play, "Troll") == [80 - (5 + 2 + 1) - (3 + 4 + 1 + 1) // 2]


async def test_a_hit_that_is_wholly_resisted_does_not_do_the_least_damage(troll_fight):
    await troll_fight.gm.types("effect add", name="Flame", modifies="immune fire", character="Troll")
    await troll_fight.ada.types("action add", name="Spark", hit="+30", damage="1d4 fire")
    troll_fight.dice.will_show(10)
    assert "0 damage to Troll · immune fire" in await troll_fight.ada.types(
        "use", action="Spark", target="Troll"
    )


async def test_a_natural_one_always_misses(troll_fight):
    await troll_fight.ada.types("action add", name="Spark", hit="+30", damage="1d4")
    troll_fight.dice.will_show(1)
    card = await troll_fight.ada.types("attack", target="Troll", weapon="Spark")
    assert ("Misses Troll" in card, "Fumble" in card, hp(troll_fight, "Troll")) == (True, True, [80])


async def test_after_a_hit_a_save_decides_the_effect_alone(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await gm.types(
        "action add",
        name="Sting",
        hit="+0",
        damage="5",
        save="Fortitude Save 77",
        effect="Poisoned",
        character="Troll",
    )
    play.dice.will_show(2)
    assert "Fortitude" not in await gm.types("use", action="Sting", target="Mira", character="Troll")
    play.dice.will_show(15, 3)
    card = await gm.types("use", action="Sting", target="Mira", character="Troll")
    assert (hp(play, "Mira"), list(play.sheet("Mira").effects), "77" in card) == ([31], ["Poisoned"], False)
    assert "Not enough" not in repr((await play.ada.presses(card, "Luck…")).menus)
    await gm.types("action add", name="Sting", save="Fortitude Save 5", character="Troll")
    play.dice.will_show(15, 3)
    picker = await play.ben.presses(
        await gm.types("use", action="Sting", target="Tobin", character="Troll"), "Luck…"
    )
    spent = await play.ben.picks(picker, "Spend", "+2 on Fortitude Save")
    assert (hp(play, "Tobin"), play.sheet("Tobin").effects) == ([31], {})
    await gm.presses(spent, "GM: undo")
    assert list(play.sheet("Tobin").effects) == ["Poisoned"]


async def test_fate_on_a_save_and_on_the_shared_damage(troll_fight):
    play = troll_fight
    await play.gm.types("action add", name="Breath", character="Troll", **FIREBALL)
    play.dice.will_show(6, 6, 1, 1)
    card = await play.gm.types("use", action="Breath", target="party", character="Troll")
    play.dice.will_show(19)
    card = await play.ada.picks(await play.ada.presses(card, "Luck…"), "Spend", "Re-roll Reflex Save")
    assert hp(play, "Mira", "Tobin") == [30, 24]
    play.dice.will_show(2, 2)
    await play.ben.picks(await play.ben.presses(card, "Luck…"), "Spend", "Re-roll Troll's Damage")
    assert hp(play, "Mira", "Tobin") == [34, 32]


async def test_steps_are_one_entry_dealt_out_in_turn_and_helping_steps_are_the_users(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await gm.types("hp damage", amount="10", character="Troll")
    for name, options in {"Bite": {"hit": "+20", "damage": "3"}, "Feed": {"heals": "4"}}.items():
        await gm.types("action add", name=name, character="Troll", **options)
    await gm.types("gear weapon", name="Claw", hit="+20", damage="5", character="Troll")
    await gm.types("action add", name="Frenzy", steps="Bite, Claw x2, Feed", character="Troll")
    play.dice.will_show(9, 9, 9)
    card = await gm.types("use", action="Frenzy", target="party", character="Troll")
    assert hp(play, "Mira", "Tobin", "Troll") == [36 - 3 - 5, 36 - 5, 74]
    await gm.presses(card, "GM: undo")
    assert hp(play, "Mira", "Tobin", "Troll") == [36, 36, 70]
    for command in ("action remove", "gear remove"):
        await gm.is_refused(
            "is a step of Frenzy", command, name="Bite" if "action" in command else "Claw", character="Troll"
        )


async def test_a_cost_takes_pools_counters_and_items_and_too_few_is_refused(d20):
    ada = d20.ada
    await ada.types("item add", name="Potion")
    await ada.types("pool add", name="Ki", maximum=3)
    await ada.types("action add", name="Brew", heals="1d4+4 temp", cost="Potion 1, Ki 2, HP 5")
    d20.dice.will_show(3)
    card = await ada.types("use", action="Brew")
    mira = d20.sheet("Mira")
    assert (mira.items, mira.pools["Ki"].current, mira.hp.current, mira.hp.temp) == ({}, 1, 31, 7)
    assert "Potion: 0 left" in card
    await ada.is_refused("Brew takes 1 Potion, and Mira has 0.", "use", action="Brew")
    d20.dice.will_show(4)
    await ada.picks(await ada.presses(card, "Luck…"), "Spend", "Re-roll")
    assert (d20.sheet("Mira").hp.current, d20.sheet("Mira").hp.temp) == (31, 8)


async def test_a_level_adds_dice_and_pays_the_counter_of_that_number(d20):
    ada = d20.ada
    for name in ("Slots 3", "Slots 4", "Slots 5"):
        await ada.types("pool add", name=name, maximum=1)
    await ada.types("action add", name="Cure", heals="1d8", per_level="1d8+1", cost="Slots 3")
    await d20.gm.types("hp damage", amount="30", character="Tobin")
    d20.dice.will_show(1, 2, 3)
    card = await ada.types("use", action="Cure", target="Tobin", level=5)
    assert ("Level 5" in card, hp(d20, "Tobin")) == (True, [6 + 8])
    await ada.types("cast", spell="Cure", target="Tobin")
    assert [d20.sheet("Mira").pools[f"Slots {n}"].current for n in (3, 4, 5)] == [0, 1, 0]
    await ada.is_refused("Cure has levels 3 to 5.", "use", action="Cure", level=2)


@pytest.mark.parametrize(
    ("options", "waits"),
    [
        ({"heals": "1d4"}, False),
        ({"effect": "attacks +1d4, attacked disadvantage, resist fire"}, False),
        ({"effect": "Invisible"}, False),
        ({"text": "Waves."}, False),
        ({"effect": "attacks +1d4, saves -1"}, True),
        ({"effect": "attacked +2"}, True),
        ({"effect": "Prone"}, True),
        ({"damage": "1"}, True),
    ],
)
async def test_only_what_helps_needs_no_consent(d20, options, waits):
    await d20.ada.types("action add", name="It", **options)
    assert ("Accept" in (await d20.ada.types("use", action="It", target="Tobin")).buttons) == waits


async def test_a_step_that_is_changed_after_the_question_is_refused(d20):
    await d20.ada.types("action add", name="Poke", damage="1")
    await d20.ada.types("action add", name="Pokes", steps="Poke x2")
    question = await d20.ada.types("use", action="Pokes", target="Tobin")
    await d20.ada.types("action add", name="Poke", damage="100")
    assert "That action has changed since." in await d20.ben.presses(question, "Accept")


async def test_an_action_may_be_only_a_text_and_a_foes_is_for_the_gm(troll_fight):
    play = troll_fight
    await play.gm.types("action add", name="Taunt", text="Within 77 feet.", character="Mira, Troll")
    assert "Mira uses Taunt\n> Within 77 feet." in await play.ada.types("use", action="Taunt")
    card = await play.gm.types("use", action="Taunt", target="Mira", character="Troll")
    seen = [card, await play.ada.presses(card, "Details"), await play.gm.presses(card, "Details")]
    assert ["77" in each for each in seen] == [False, False, True]
    await play.ada.is_refused("Only a GM", "lookup", name="Taunt", character="Troll")
    await play.ada.is_refused("Only a GM", "action list", character="Troll")


async def test_a_recharge_is_rolled_as_the_turn_begins_and_going_back_keeps_the_die(troll_fight):
    play, gm = troll_fight, troll_fight.gm
    await play.ben.types("action add", name="Roar", text="Loud.", uses="5-6")
    await play.ben.types("use", action="Roar")
    await play.ben.is_refused(
        "0 uses of Roar left. It may be back as their next turn begins.", "use", action="Roar"
    )
    play.dice.will_show(4)
    await gm.types("initiative next")
    await gm.types("initiative back")
    play.dice.will_show(6)
    await gm.types("initiative next")
    assert play.sheet("Tobin").used == {"Roar": 1}
    *_, tracker = [await gm.types("initiative next") for _ in range(3)]
    assert ("Ready again: Roar" in tracker, play.sheet("Tobin").used) == (True, {})


async def test_uses_of_a_fight_come_back_at_its_end_and_are_not_counted_outside_one(troll_fight):
    ada = troll_fight.ada
    await ada.types("action add", name="Surge", text="Go.", uses="1/fight")
    await ada.types("use", action="Surge")
    await ada.is_refused("It is back when the fight ends.", "use", action="Surge")
    await troll_fight.gm.types("initiative end")
    await ada.types("use", action="Surge")
    assert troll_fight.sheet("Mira").used == {}


async def test_an_attack_needs_no_initiative_once_a_gm_has_shown_the_foe(d20):
    added = await d20.gm.types("npc add", name="Guard")
    await d20.ada.is_refused("There is no character called", "attack", target="Guard")
    assert "Guard is here." in await d20.gm.presses(added, "Just show")
    assert "Mira attacks Guard" in await d20.ada.types("attack", target="Guard")
    await d20.ada.at(await d20.channel("other")).is_refused(
        "There is no character called", "attack", target="Guard"
    )
    await d20.gm.types("initiative start", character="party")
    await d20.ada.is_refused("is not in this channel's fight", "attack", target="Guard")


async def test_a_foes_actions_are_picked_in_private_by_one_of_a_pack_or_by_all(d20):
    gm = d20.gm
    await gm.types("npc add", name="Imp", count=3)
    await gm.types("action add", name="Hex", damage="2", character="Imp")
    d20.dice.will_show(20)
    tracker = await gm.presses(await gm.types("initiative start", character="Imp, party"), "Next")
    assert "Hex" not in repr(tracker.first_drawn)
    assert "Only a GM" in await d20.ada.presses(tracker, "Actions…")
    question = await gm.picks(await gm.presses(tracker, "Actions…"), "Do what?", "Hex")
    await gm.picks(await gm.picks(question, "Who", "Imp 2"), "On whom", "Mira", "Tobin")
    assert hp(d20, "Mira", "Tobin") == [34, 34]
    question = await gm.picks(await gm.presses(tracker, "Actions…"), "Do what?", "Hex")
    assert "Imp ×3 use Hex" in await gm.picks(question, "On whom", "Mira")
    assert hp(d20, "Mira", "Tobin") == [28, 34]


async def test_a_creature_keeps_its_actions_and_what_it_resists(d20):
    gm = d20.gm
    await gm.types("npc add", name="Imp")
    await gm.types("action add", name="Hex", damage="2", uses="1/day", character="Imp")
    await gm.types("effect add", name="Fiend", modifies="immune fire", character="Imp")
    await gm.types("effect add", name="Prone", character="Imp")
    await gm.types("use", action="Hex", target="Mira", character="Imp")
    await gm.types("bestiary save", character="Imp", name="Devil")
    await gm.types("npc add", name="Devil")
    devil = d20.sheet("Devil")
    assert (list(devil.actions), devil.used, list(devil.effects)) == (["Hex"], {}, ["Fiend"])


async def test_a_sheet_file_has_actions_but_nobodys_concentration(d20):
    await d20.ada.types("action add", name="Ward", effect="saves +1", concentration=True, uses="2/short")
    await d20.ada.types("use", action="Ward")
    mira = d20.sheet("Mira")
    await d20.ben.types("sheet import", file=("x.json", write_sheet(mira.but(name="Copy"))))
    copy = d20.sheet("Copy")
    assert (copy.actions, copy.used) == (mira.actions, {"Ward": 1})
    assert copy.effects == {"Ward": mira.effects["Ward"].but(hold=None)}


async def test_powers_are_paid_in_sp_and_in_a_fight_in_ap(legacy):
    ada = legacy.ada
    await ada.builds("Mira")
    await ada.types("action add", name="Spirit Leap", cost="AP 2, SP 3", text="Twice as far.")

    async def left_after_a_use():
        await ada.types("use", action="Spirit Leap")
        return [legacy.sheet("Mira").pools[name].current for name in ("AP", "SP")]

    assert await left_after_a_use() == [6, 7]
    await legacy.gm.types("initiative start", character="party")
    assert await left_after_a_use() == [4, 4]


async def test_a_spell_of_several_elements_goes_by_the_casters_weakest_and_the_targets_best(legacy):
    gm = legacy.gm
    await legacy.ada.builds("Mira")
    await gm.types(
        "sheet set", field="power", value="Rogue Spellcasting", attribute="Intellect", character="Mira"
    )
    for element, ranks in (("Fire", "6"), ("Ice", "2")):
        await gm.types("sheet set", field=element, value=ranks, character="Mira")
    assert "Fire and Ice" in await legacy.ada.types(
        "spell add", name="Steam", element="fire, ice", save="Dodge", harm=0
    )
    card = await legacy.ada.types("cast", spell="Steam", target="me")
    casting, dodge = (line for line in card.text.splitlines() if ": 1d10" in line)
    assert ("Ice +2" in casting, "Fire" in casting, "Fire +6" in dodge) == (True, False, True)


async def test_a_gm_sets_speed_and_a_blank_sheet_can_be_printed(legacy):
    await legacy.ada.builds("Mira")
    changed = await legacy.gm.types("sheet set", field="Speed", value="15", character="Mira")
    assert "Speed 10 → 15" in changed
    await legacy.ada.types("effect add", name="Haste", modifies="Speed +5")
    assert "Speed 20" in await legacy.ada.types("sheet show")
    await legacy.gm.presses(changed, "Undo")
    assert "Speed 15" in await legacy.ada.types("sheet show")
    files = await (await legacy.ben.types("sheet print", blank=True)).files()
    assert files["immortal-legacy.pdf"].startswith(b"%PDF")
