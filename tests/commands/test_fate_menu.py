"""Fate… under an attack is one menu, of what could help whoever asks."""

import pytest

from bot.actions.fight import fate
from bot.rules.game.game_file import bundled
from tests.sheets import LEGACY, finished

MISS = (1, 10)


def hit(damage, attack=6, dodge=3, guard=1):
    """All here are average, so it takes the damage die less the guard's."""
    return attack, dodge, damage, guard


@pytest.fixture
async def ambush(legacy):
    legacy.plant(legacy.ada.id, finished(LEGACY))
    legacy.plant(legacy.ben.id, finished(LEGACY).but(name="Tobin"))
    await legacy.gm.types("npc add", name="Goblin", count=6)
    await legacy.gm.types("initiative start", character="party, Goblin")
    return legacy


async def goblins_attack(play, *blows, target="Mira", **options):
    play.dice.will_show(*(face for blow in blows for face in blow))
    by = f"Goblin 1-{len(blows)}"
    seen = await play.gm.types("attack", character=by, target=target, **options)
    assert not play.dice.faces
    return seen


async def offered(person, seen):
    (menu,) = (await person.presses(seen, "Fate…")).menus
    return [(option["label"], option.get("description", "")) for option in menu["options"]]


def attackers(options):
    return list(dict.fromkeys(note.partition("Goblin ")[2][0] for _, note in options))


async def test_the_worst_blow_is_first_and_misses_are_left_out(ambush):
    options = await offered(
        ambush.ada, await goblins_attack(ambush, hit(3), MISS, hit(9), MISS, hit(5), MISS)
    )
    assert attackers(options) == ["3", "5", "1"]
    assert options[0] == (
        "+5 on Dodge: 8 → 13",
        "8 → 0 damage · Enough to win it · Attack 3: Goblin 3 on Mira",
    )
    assert all(" damage" in note for _, note in options)


async def test_six_hits_fit_one_menu_and_each_can_be_reached(ambush):
    seen = await goblins_attack(ambush, *(hit(damage) for damage in range(2, 8)))
    options = await offered(ambush.ada, seen)
    assert (len(options), attackers(options)) == (25, list("654321"))
    assert "Only the most useful" in await ambush.ada.presses(seen, "Fate…")


async def test_blows_on_oneself_come_before_those_on_a_friend(ambush):
    seen = await goblins_attack(ambush, hit(9), hit(3), target="Mira, Tobin", times=1)
    assert (attackers(await offered(ambush.ada, seen)), attackers(await offered(ambush.ben, seen))) == (
        ["1", "2"],
        ["2", "1"],
    )


async def test_nothing_is_offered_when_all_have_missed(ambush):
    seen = await goblins_attack(ambush, MISS, MISS)
    assert "Nothing that Fate can do there would help Mira" in await ambush.ada.presses(seen, "Fate…")


async def test_ones_own_dice_are_offered_only_if_they_could_do_better(ambush):
    seen = await goblins_attack(ambush, hit(10, attack=10, guard=10), bonus="20", damage="3")
    assert [label.partition(":")[0] for label, _ in await offered(ambush.ada, seen)] == [
        "Re-roll Goblin 1's Attack",
        "+5 on Guard",
        "Re-roll Goblin 1's Damage",
    ]


async def test_a_bonus_that_needs_a_reroll_too_says_so(ambush):
    seen = await goblins_attack(ambush, hit(5, attack=10), bonus="3")
    dodges = [(label, note) for label, note in await offered(ambush.ada, seen) if "Dodge" in label]
    assert dodges == [("+5 on Dodge: 8 → 13", "4 damage as it stands · Not enough to win it alone")]


async def test_the_menu_does_not_tell_that_a_foes_die_was_its_lowest(ambush):
    seen = await goblins_attack(ambush, hit(1, attack=1), bonus="5", damage="5")
    labels = {label.partition(":")[0] for label, _ in await offered(ambush.ada, seen)}
    assert {"Re-roll Goblin 1's Attack", "Re-roll Goblin 1's Damage"} <= labels


async def test_the_menu_does_not_tell_that_a_foe_is_out_of_reach(play):
    await play.ada.rolls_up("Mira")
    await play.gm.types("npc add", name="Ogre", armour=50)
    await play.gm.types("initiative start", character="party, Ogre")
    play.dice.will_show(5)
    options = await offered(play.ada, await play.ada.types("attack", target="Ogre"))
    assert options == [("Re-roll Attack: 5", ""), ("+5 on Attack: 5 → 10", "")]


async def test_a_pick_from_a_menu_of_every_choice_still_works(ambush, monkeypatch):
    seen = await goblins_attack(ambush, hit(3), MISS)
    with monkeypatch.context() as as_released:
        as_released.setattr(fate, "could_help", lambda *_: True)
        picker = await ambush.ada.presses(seen, "Fate…")
    assert "Mira spends Fate" in await ambush.ada.picks(picker, "Spend it on", "Re-roll Goblin 2's")


async def test_ones_own_miss_could_become_a_hit(ambush):
    ambush.dice.will_show(4, 6)
    missed = await ambush.gm.types("attack", character="Mira", target="Goblin 1")
    assert [label for label, _ in await offered(ambush.ada, missed)] == [
        "+5 on Attack: 9 → 14",
        "Re-roll Attack: 9",
        "Re-roll Goblin 1's Dodge: 11",
    ]


@pytest.mark.parametrize("game_id", bundled())
async def test_in_every_game_a_defender_is_offered_only_hits_and_an_attacker_every_miss(play, game_id):
    await play.gm.types("rules set", game=game_id)
    await play.ada.builds("Mira")
    await play.gm.types("hp set", character="Mira", current=500, maximum=500)
    await play.gm.types("sheet set", field="Fate", value="1", character="Mira")
    await play.gm.types("npc add", name="Lout", hp=500)
    for attacker, target in [("Mira", "Lout"), ("Lout", "Mira")] * 4:
        seen = await play.gm.types("attack", character=attacker, target=target)
        picker = await play.ada.presses(seen, seen.buttons[0])
        if "Misses" in seen:
            assert len(picker.menus) == (attacker == "Mira"), seen
        elif attacker == "Lout":
            assert len(picker.menus) == 1, seen
