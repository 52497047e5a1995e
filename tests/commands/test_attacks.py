"""Attacks and spells at the table, and Fate on them."""

import pytest

from bot.rules.game.game_file import bundled
from bot.rules.sheets.sheet_file import write_sheet
from tests.discord_limits import walk
from tests.sheets import DEEP, LEGACY, finished, having

MISS, HIT = (1, 10), (10, 1, 6, 1)  # between average fighters, that hit takes 5 HP and the weapon's Harm


@pytest.fixture
async def fight(legacy):
    """Mira, who casts, then Tobin, then three Wolves. All are average, with 30 HP, and Mira is up."""
    mira = having(finished(LEGACY), *["Rogue Spellcasting"] * 3, attribute="Intellect")
    legacy.plant(legacy.ada.id, mira)
    legacy.plant(legacy.ben.id, finished(LEGACY).but(name="Tobin"))
    await legacy.gm.types("npc add", name="Wolf", count=3)
    legacy.dice.will_show(10, 9, 1)
    await legacy.gm.types("initiative start", character="party, Wolf")
    legacy.tracker = await legacy.gm.types("initiative next")
    return legacy


def hp(play, *names):
    return [play.sheet(name).hp.current for name in names]


def left(play, name, pool="AP"):
    return play.sheet(name).pools[pool].current


def labels(seen):
    return [option["label"] for menu in seen.menus for option in menu["options"]]


async def attacks(person, faces, target="Wolf 1", **options):
    person.play.dice.will_show(*faces)
    seen = await person.types("attack", target=target, **options)
    assert not person.play.dice.faces
    return seen


async def spends(person, seen, label, *faces):
    picker = await person.presses(seen, "Fate…")
    person.play.dice.will_show(*faces)
    settled = await person.picks(picker, "Spend it on", label)
    assert not settled.refused, settled
    assert not person.play.dice.faces
    return settled


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"times": 3}, "take 9 AP, and Mira has 6"),
        ({"times": 0}, "from 1 to"),
        ({"target": "Wulf"}, "no character called"),
        ({"target": "Wolf 7-9"}, "runs from Wolf 1 to Wolf 3"),
        ({"target": "Mira"}, "can't attack themselves"),
        ({"bonus": "lots"}, "The bonus takes a number"),
        ({"damage": "1d6!"}, "The damage option takes"),
        ({"weapon": "Bazooka"}, "/gear weapon adds one"),
        ({"character": "Tobin"}, "GM"),
    ],
)
async def test_a_refused_attack_costs_nothing(fight, options, cause):
    await fight.ada.is_refused(cause, "attack", **{"target": "Wolf 1"} | options)


async def test_the_fallen_do_not_attack_and_the_dead_are_not_attacked(fight):
    await fight.gm.types("hp damage", amount="30", character="Mira")
    await fight.gm.types("hp damage", amount="31", character="Wolf 1")
    await fight.ada.is_refused("unconscious, and can't attack", "attack", target="Wolf 2")
    await fight.ben.is_refused("Wolf 1 is dead", "attack", target="Wolf 1")


async def test_a_player_attacks_only_foes_in_the_fight(fight):
    await fight.gm.types("npc add", name="Dragon")
    await fight.ada.is_refused("no character called", "attack", target="Dragon")
    await attacks(fight.gm, MISS, "Dragon", character="Mira")


async def test_games_do_not_meet_and_an_old_file_says_what_to_add(fight):
    fight.plant(10**18, finished(DEEP).but(name="Visitor"))
    await fight.gm.is_refused("another game", "attack", target="Visitor", character="Mira")
    old = bundled()["deep-and-dark"]
    old = old[: old.index("[attack]")] + old[old.index("[fate]") :]
    await fight.gm.types("rules import", file=("old.toml", old.encode()))
    await fight.gm.is_refused("no [attack] section", "attack", target="Mira", character="Visitor")


async def test_outside_a_fight_an_attack_costs_no_ap(fight):
    await fight.gm.types("initiative end")
    await attacks(fight.gm, MISS * 3, character="Mira", times=3)
    assert left(fight, "Mira") == 6


async def test_a_list_is_one_attack_each_and_a_fallen_target_passes_its_share_on(fight):
    await fight.ada.types("gear weapon", name="Pin", skill="Daggers", harm=30, ap=1)
    await attacks(fight.ada, [*HIT, *MISS], "Wolf 1-2")
    assert (hp(fight, "Wolf 1", "Wolf 2"), left(fight, "Mira")) == ([-5, 30], 4)
    await attacks(fight.ada, [*HIT, *MISS, *HIT], "Wolf", times=4)
    assert (hp(fight, "Wolf 2", "Wolf 3"), left(fight, "Mira")) == ([-5, -5], 1)


async def test_a_pack_attacks_with_each_member_that_can_and_is_summed_up(fight):
    await fight.gm.types("hp damage", amount="30", character="Wolf 2")
    await fight.gm.types("gear weapon", name="Bite", skill="Hand-to-hand", harm=0, ap=2, character="Wolf")
    volley = await attacks(fight.gm, [*HIT, *MISS] * 3, "party", character="Wolf", times=3)
    assert "15 damage to Mira · 3 of 3 hit\n❌ Misses Tobin · 0 of 3 hit" in volley
    assert [left(fight, f"Wolf {number}") for number in (1, 2, 3)] == [0, 6, 0]


async def test_the_menu_attacks_until_the_ap_run_out_and_the_tracker_keeps_up(fight):
    assert "Only a GM" in await fight.ben.picks(fight.tracker, "Mira attacks", "Wolf 2")
    fight.dice.will_show(*HIT, *HIT)
    await fight.ada.picks(fight.tracker, "Mira attacks", "Wolf 2")
    assert "Mira ◀ · HP 30/30 · AP 0/6" in fight.tracker
    await fight.ben.types("hp damage", amount="5", character="Wolf 2")
    assert "Wolf 2 · badly hurt" in fight.tracker
    assert fight.tracker.menus == []


async def test_a_players_commands_are_their_fighters(fight):
    await fight.ada.builds("Understudy")
    assert "Mira attacks" in await attacks(fight.ada, MISS)
    for command, options in [
        ("check", {"what": "Dodge"}),
        ("hp damage", {"amount": "1"}),
        ("effect add", {"name": "Wet"}),
    ]:
        assert "Mira" in await fight.ada.types(command, **options)
    assert "Understudy" in await fight.ada.at(await fight.channel("inn")).types("check", what="Dodge")


async def test_a_hit_that_becomes_a_miss_gives_the_hp_back_and_later_attacks_stand(fight):
    first = await attacks(fight.gm, HIT, "Mira", character="Wolf 1")
    await attacks(fight.gm, HIT, "Mira", character="Wolf 2")
    assert "Misses Mira" in await spends(fight.ada, first, "Re-roll Wolf 1's Attack", 1)
    assert (hp(fight, "Mira"), fight.sheet("Mira").fate) == ([25], 2)


async def test_dice_once_rolled_are_kept(fight):
    await fight.gm.types("fate award", character="Wolf 1")
    hit = await attacks(fight.ada, (6, 5, 6, 1))
    missed = await spends(fight.gm, hit, "+5 on Wolf 1's Dodge")
    assert hp(fight, "Wolf 1") == [30]
    assert "5 damage" in await spends(fight.ada, missed, "+5 on Attack")


async def test_healing_in_between_counts_as_it_would_have(fight):
    hit = await attacks(fight.gm, HIT, "Mira", character="Wolf 1")
    await fight.ada.types("hp heal", amount="5")
    await fight.ada.types("hp damage", amount="2")
    await spends(fight.ada, hit, "Re-roll Dodge", 10)
    assert hp(fight, "Mira") == [28]


async def test_one_who_was_killed_may_still_spend(fight):
    killed = await attacks(fight.gm, HIT, "Mira", character="Wolf 1", damage="40")
    assert "Mira dies" in killed
    await spends(fight.ada, killed, "Re-roll Dodge", 10)
    assert hp(fight, "Mira") == [30]


async def test_fate_spend_opens_the_picker_and_a_stale_pick_costs_nothing(fight):
    await attacks(fight.ada, MISS)
    picker, other = [await fight.ada.types("fate spend reroll") for _ in range(2)]
    assert labels(picker) == ["Re-roll Attack: 6", "Re-roll Wolf 1's Dodge: 15"]
    fight.dice.will_show(2)
    await fight.ada.picks(picker, "Spend it on", "Re-roll")
    assert (other.menus, "This has changed since" in other) == ([], True)
    assert (await fight.ada.picks_late(other, "Re-roll Wolf")).refused
    assert fight.sheet("Mira").fate == 2


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("undo", {}, "undone"),
        ("initiative end", {}, "fight is over"),
        ("rest", {"character": "Mira"}, "rested"),
        ("hp set", {"character": "Wolf 1", "current": 30}, "HP set"),
        ("initiative remove", {"character": "Wolf 1"}, "left the fight"),
        ("npc remove", {"character": "Wolf 1"}, "removed"),
    ],
)
async def test_an_exchange_closes(fight, command, options, cause):
    missed = await attacks(fight.gm, MISS, character="Mira")
    await fight.gm.types(command, **options)
    assert cause in await fight.ada.presses_late(missed, "Fate…")
    assert fight.sheet("Mira").fate == 3


async def test_an_exchange_stays_open_for_five_minutes_or_until_the_next_turn_ends(fight):
    def age(seconds):
        with fight.database() as connection, connection:
            connection.execute("UPDATE exchanges SET at = at - ?", [seconds])

    async def is_open():
        return not (await fight.ada.presses(missed, "Fate…")).refused

    missed = await attacks(fight.ada, MISS)
    age(3600)
    await fight.gm.types("initiative next")
    assert await is_open()
    await fight.gm.types("initiative next")
    assert not await is_open()
    age(-3400)
    assert await is_open()


async def test_only_a_gm_undoes_an_attack_and_all_comes_back(fight):
    await fight.ada.types("effect add", name="Spirit", modifies="Attack +1", ends="next-roll")
    before = [fight.sheet(name) for name in ("Mira", "Wolf 1")]
    missed = await attacks(fight.ada, MISS)
    assert not fight.sheet("Mira").effects
    await spends(fight.ada, missed, "Re-roll Attack", 10, 6, 1)
    assert hp(fight, "Wolf 1") == [25]
    assert "GM" in await fight.ada.presses(missed, "GM: undo")
    await fight.gm.presses(missed, "GM: undo")
    assert [fight.sheet(name) for name in ("Mira", "Wolf 1")] == before


async def test_a_waiting_bonus_goes_to_a_roll_that_the_player_starts_or_names(fight):
    await fight.ada.types("fate spend bonus", when="before")
    assert "Dodge 15" in await attacks(fight.gm, MISS, "Mira", character="Wolf 1")
    assert "Attack 16" in await attacks(fight.ada, (1, 10, 1, 1))
    await fight.ada.types("gear weapon", name="Staff", skill="Polearms", harm=0, ap=3)
    await fight.ada.types("fate spend bonus", when="before", for_="Parry")
    assert "Attack 6" in await attacks(fight.ada, MISS)
    assert "Parry 16" in await attacks(fight.gm, (10, 1), "Mira", character="Wolf 1")


async def test_a_foes_dice_and_defence_are_for_gms(play):
    await play.ada.rolls_up("Mira")
    await play.gm.types("npc add", name="Ogre", hp=777, armour=7, stats="Brawn 29")
    await play.gm.types("initiative start", character="party, Ogre")
    missed, hit = (
        await attacks(play.ada, [16], "Ogre"),
        await attacks(play.gm, [13, 2], "Mira", character="Ogre"),
    )
    picker = await play.ada.presses(missed, "Fate…")
    assert [part for part in walk(picker.message.components) if "nough" in repr(part)] == []
    for seen, secret in [(missed, "17"), (missed, "777"), (hit, "(13)"), (hit, "Brawn +8")]:
        assert secret not in seen
        assert secret not in await play.ada.presses(seen, "Dice")
        behind_the_screen = await play.gm.presses(seen, "Dice")
        assert (behind_the_screen.private, secret in behind_the_screen) == (True, True)
    assert "777" in await play.gm.types("initiative show", private=True)
    assert "777" not in await play.ada.types("initiative show", private=True)
    await play.gm.types("hp set", current=1, character="Ogre")
    assert "2 damage to Ogre" in await attacks(play.ada, [17, 2], "Ogre")


async def test_an_attack_on_another_player_waits_for_them(fight):
    asked = await fight.ada.types("attack", target="Tobin")
    assert (asked.pinged, left(fight, "Mira")) == ([fight.ben.id], 6)
    assert "Only a GM" in await fight.ada.presses(asked, "Accept")
    fight.dice.will_show(*HIT)
    await fight.ben.presses(asked, "Accept")
    assert (hp(fight, "Tobin"), left(fight, "Mira"), "Accept" in asked.buttons) == ([25], 3, False)
    assert "Nothing was spent" in await fight.ben.presses(
        await fight.ada.types("attack", target="Tobin"), "Decline"
    )
    fight.dice.will_show(*HIT)
    await fight.gm.presses(await fight.ada.types("attack", target="Tobin"), "Accept")
    assert hp(fight, "Tobin") == [20]


@pytest.fixture
async def spells(fight):
    await fight.ada.types(
        "spell add", name="Frost", element="Ice", save="Dodge", harm=1, effect="all -1", rounds=1
    )
    await fight.ada.types("spell add", name="Mend", element="Water", heals="1d6", ap=1)
    return fight


async def test_a_new_casting_roll_settles_every_target_again(spells):
    spells.dice.will_show(4, 2, 5, 9)
    cast = await spells.ada.types("cast", spell="Frost", target="foes")
    wolves = [f"Wolf {number}" for number in (1, 2, 3)]
    assert (hp(spells, *wolves), left(spells, "Mira"), left(spells, "Mira", "MP")) == ([27, 30, 30], 2, 14)
    await spends(spells.ada, cast, "Re-roll Casting", 8)
    assert hp(spells, *wolves) == [23, 26, 30]
    assert [list(spells.sheet(name).effects) for name in wolves] == [["Frost"], ["Frost"], []]
    await spells.gm.presses(cast, "GM: undo")
    assert (hp(spells, *wolves), left(spells, "Mira", "MP"), spells.sheet("Mira").fate) == ([30] * 3, 15, 3)
    assert not any(spells.sheet(name).effects for name in wolves)


async def test_healing_needs_no_consent_and_a_curse_does(spells):
    await spells.ben.types("hp damage", amount="30")
    spells.dice.will_show(3, 4)
    assert "Tobin regains 7 HP" in await spells.ada.types("cast", spell="Mend", target="Tobin", intensity=2)
    assert "Accept" in (await spells.ada.types("cast", spell="Frost", target="Tobin, Wolf")).buttons


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("cast", {"spell": "Frost"}, "needs a target"),
        ("cast", {"spell": "Meteor"}, "/spell add adds one"),
        ("cast", {"spell": "Mend", "intensity": 4}, "from 1 to 3"),
        ("spell add", {"name": "Zap", "element": "Air", "harm": 2}, "needs a save"),
        ("spell add", {"name": "Zap", "element": "Air", "effect": "Luck +1"}, "Luck"),
    ],
)
async def test_a_refused_spell_costs_nothing(spells, command, options, cause):
    await spells.ada.is_refused(cause, command, **options)


async def test_only_casters_have_spells(spells):
    await spells.ben.is_refused("no caster", "spell add", name="Zap", element="Air")
    await spells.ada.types("pool spend", pool="AP", amount=3)
    await spells.ada.is_refused("takes 4 AP, and Mira has 3", "cast", spell="Frost", target="Wolf 1")


async def test_life_as_fuel_is_offered_and_asks_again_before_it_would_fell(spells):
    ada = spells.ada
    await ada.types("pool spend", pool="MP", amount=14)
    offer = await ada.types("cast", spell="Mend", target="Tobin", intensity=3)
    assert (offer.private, spells.sheet("Mira").fate) == (True, 3)
    assert "burns 10 HP" in await ada.presses(offer, "Burn 10 HP")
    await ada.types("cast", spell="Mend", target="Tobin", fuel=True)
    assert (hp(spells, "Mira"), left(spells, "Mira", "MP"), spells.sheet("Mira").fate) == ([15], 0, 1)
    last = await ada.types("cast", spell="Mend", target="Tobin", intensity=3, fuel=True)
    assert ("would fall unconscious" in last, hp(spells, "Mira")) == (True, [15])
    await ada.types("fate spend bonus", when="before")
    await ada.is_refused("would take 1 Fate Point, and they have none", "cast", spell="Mend", fuel=True)


async def test_nobody_fights_for_free_by_staying_out_or_from_another_channel(spells):
    await spells.ben.builds("Lurker")
    await spells.ben.is_refused("not in this fight", "attack", target="Wolf 1", character="Lurker", times=20)
    await spells.ada.at(await spells.channel("aside")).types("cast", spell="Mend")
    assert left(spells, "Mira") == 5


async def test_what_is_accepted_is_what_was_offered(spells):
    asked = await spells.ada.types("cast", spell="Frost", target="Tobin")
    assert "Harm 1" in asked
    await spells.ada.types("spell add", name="Frost", element="Ice", save="Dodge", harm=99)
    assert "has changed since" in await spells.ben.presses(asked, "Accept")
    await spells.ada.types("pool spend", pool="MP", amount=15)
    offer = await spells.ada.types("cast", spell="Mend")
    await spells.ada.types("spell remove", name="Mend")
    assert "has changed since" in await spells.ada.presses(offer, "Burn 5 HP")


async def test_fuel_is_paid_before_the_healing_that_fate_changes(spells):
    await spells.gm.types("hp set", current=10, character="Mira")
    await spells.ada.types("hp temp", amount=5)
    await spells.ada.types("pool spend", pool="MP", amount=15)
    spells.dice.will_show(4)
    await spends(spells.ada, await spells.ada.types("cast", spell="Mend", fuel=True), "Re-roll", 5)
    assert (hp(spells, "Mira"), spells.sheet("Mira").hp.temp) == ([15], None)


@pytest.mark.parametrize("by_fate", [True, False])
async def test_a_later_casts_effect_outlives_an_earlier_one(spells, by_fate):
    await spells.ada.types("spell add", name="Hex", element="Ice", save="Dodge", effect="all -1", ap=1)
    spells.dice.will_show(10, 5, 10, 1)
    first, _ = [await spells.ada.types("cast", spell="Hex", target="Wolf 1") for _ in range(2)]
    await (spends(spells.gm, first, "Re-roll Mira's", 1) if by_fate else spells.gm.presses(first, "GM: undo"))
    assert "Hex" in spells.sheet("Wolf 1").effects


@pytest.mark.parametrize(("turns", "rounds"), [(0, [1]), (2, [0]), (3, [])])
async def test_an_effect_that_fate_lands_is_as_old_as_its_spell(spells, turns, rounds):
    spells.dice.will_show(1, 5)
    resisted = await spells.ada.types("cast", spell="Frost", target="Wolf 1")
    for _ in range(turns):
        await spells.gm.types("initiative next")
    await spends(spells.ada, resisted, "Re-roll Casting", 10)
    assert [effect.rounds for effect in spells.sheet("Wolf 1").effects.values()] == rounds


async def test_the_unconscious_dodge_no_spell(spells):
    await spells.gm.types("hp damage", amount="30", character="Wolf 1")
    spells.dice.will_show(1)
    assert "7 damage to Wolf 1 ✨\nCan't evade" in await spells.ada.types(
        "cast", spell="Frost", target="Wolf 1"
    )


async def test_an_effect_for_one_roll_counts_once_though_fate_adds_a_hit(fight):
    await fight.ada.types("effect add", name="Spirit", modifies="Damage +1d4+9", ends="next-roll")
    volley = await attacks(fight.ada, (1, 5, 10, 1, 6, 2, 1), times=2)
    await spends(fight.ada, volley, "+5 on Attack", 6, 1)
    assert hp(fight, "Wolf 1") == [30 - 16 - 5]


async def test_flat_damage_throws_no_guard_twice(fight):
    flat = bundled()["immortal-legacy"].replace('dice = "1d10"', 'dice = "8"')
    await fight.gm.types("rules import", file=("flat.toml", flat.encode()))
    await spends(fight.ada, await attacks(fight.gm, (10, 1, 1), "Mira", character="Wolf 1"), "+5 on Guard")
    assert hp(fight, "Mira") == [28]


async def test_fate_on_an_exchange_is_undone_latest_first_and_not_redone_without_it(fight):
    missed = await attacks(fight.ada, (1, 5))
    turned = await spends(fight.ada, missed, "+5 on Attack", 6, 1)
    harder = await spends(fight.ada, turned, "+5 on Damage")
    assert "More Fate has been spent" in await fight.gm.presses(turned, "GM: undo")
    undone = await fight.gm.presses(harder, "GM: undo")
    assert hp(fight, "Wolf 1") == [25]
    await fight.gm.presses(missed, "GM: undo")
    assert (await fight.gm.presses(undone, "Redo")).refused


@pytest.mark.parametrize("letter", ["*", "𝒲"])
@pytest.mark.slow
async def test_fifty_targets_with_the_longest_names_fit_discord(spells, letter):
    gm, name = spells.gm, letter * 60
    await gm.types("npc add", name=name, count=50, hp=10**6)
    await gm.types("initiative join", character=name)
    await spells.ada.types(
        "spell add", name=letter * 64, element="Ice", save="Dodge", harm=999, effect="all -1", ap=0
    )
    cast = await spells.ada.types("cast", spell=letter * 64, target=name)
    assert cast.text.count("damage to") == 50
    await spends(spells.ada, cast, "Re-roll Casting", 1)
    assert "More" in (await gm.presses(cast, "Dice")).buttons
    volley = await gm.types("attack", target=f"{name} 1-25", character=f"{name} 26-50", times=2)
    assert len(labels(await gm.presses(volley, "Fate…"))) == 25
    for command, options in [
        ("hp damage", {"amount": "1d6"}),
        ("hp temp", {"amount": 3}),
        ("rest", {}),
        ("check", {"what": "Dodge"}),
        ("effect add", {"name": letter * 63, "each_turn": "HP -1d4"}),
        ("effect list", {}),
        ("ask", {"what": "Lore"}),
        ("gear armour", {"name": letter * 64, "bonus": 1}),
        ("sheet set", {"field": "Muscle", "value": "2"}),
    ]:
        await gm.types(command, character=name, **options)
    for _ in range(4):
        await gm.types("initiative next")
    await spells.ada.is_refused("one command takes 50", "cast", spell="Mend", target="foes")


async def test_the_sheet_and_its_file_have_the_kit(spells):
    ada = spells.ada
    await ada.types("gear weapon", name="Staff", skill="Polearms", harm=2, ap=3)
    await ada.types("gear armour", name="Robe", bonus=1)
    await ada.types("effect add", name="Blessed", modifies="Attack +1, Parry +1d4")
    await ada.types("pool add", name="Arrows", maximum=12)
    shown = await ada.types("sheet show")
    text = shown.text + (await ada.presses(shown, "Fight")).text
    for words in (
        "Staff (in hand)",
        "+6 to hit · 1d10+7 · 3 AP",
        "Parry · +5+1d4",
        "Guard",
        "MDEF",
        "Frost",
        "Blessed",
        "Arrows",
    ):
        assert words in text
    mira = spells.sheet("Mira")
    await spells.newcomer("Cy").types("sheet import", file=("x.json", write_sheet(mira.but(name="Copy"))))
    copy = spells.sheet("Copy")
    for field in ("weapons", "wielded", "armours", "worn", "spells", "effects", "pools"):
        assert getattr(copy, field) == getattr(mira, field)
