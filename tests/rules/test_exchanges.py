"""Each book's sums, worked by hand with fixed dice."""

import pytest

from bot.dice import scripted
from bot.refusal import Refusal
from bot.rules import amounts
from bot.rules.fight import casting, effects, engine, exchange, gear, spells
from bot.rules.fight.attacks import Attacker, Combatants, Extras
from bot.rules.play import checks
from bot.rules.sheets import stats
from bot.rules.sheets.validity import check_sheet
from tests.sheets import DEEP, LEGACY, finished, having

HERO, FOE = 1, 2


def armed(game, sheet, armour=0, **weapon):
    sheet = gear.with_weapon(game, sheet, "Weapon", gear.WeaponOptions(**weapon)) if weapon else sheet
    return check_sheet(game, gear.with_armour(game, sheet, "Mail", armour))


def under(sheet, modifies, game=LEGACY, ends=None):
    return effects.with_effect(
        sheet, "Spell", effects.make_effect(game, sheet, modifies, None, None, ends, None)
    )


def totals(played):
    return {spot.role: exchange.roll_at(played, spot).totals[0] for spot in exchange.roll_refs(played)}


def strike(game, hero, foe, faces, bonus="0", damage="0"):
    """Each roll's total, and the HP that the foe lost."""
    fray = Combatants(game, {HERO: hero, FOE: foe}, scripted(faces))
    attacker = Attacker(HERO, *gear.in_hand(game, hero), times=1, pays=True)
    played = engine.play_attacks(fray, [attacker], [FOE], Extras(amounts.read(bonus), amounts.read(damage)))
    return totals(played), foe.hp.current - fray.sheets[FOE].hp.current


SPEAR = {"skill": "Spears", "harm": 3, "ap": 4}
# To hit 7 - 1 + 6 = 12. Damage 8 + 5 + 3 = 16.
KULGERI = armed(LEGACY, finished(LEGACY, size=1, Cunning=7, Muscle=8, skills={"weapon: Spears": 6}), **SPEAR)
# To hit 5 + 2 = 7. Damage 5 - 10 = -5.
LYNX = finished(LEGACY, size=-2)
ARCHER = armed(LEGACY, finished(LEGACY), skill="Bows", harm=2, ap=3, ranged=True, bonus=1)
# Dodge 7 + 3 + 1 = 11. Guard 5 + 2 + 1 = 8.
_GOBLIN = finished(LEGACY, size=-1, Agility=7, skills={"Dodge": 3, "Guard": 2, "weapon: Daggers": 5})
GOBLIN = armed(LEGACY, _GOBLIN, 1)
# Parry 7 + 1 + 5 = 13.
KNIFER = armed(LEGACY, _GOBLIN, 1, skill="Daggers", harm=1, ap=2)
THROWER = armed(LEGACY, _GOBLIN, 1, skill="Daggers", harm=1, ap=2, ranged=True)


@pytest.mark.parametrize(
    ("hero", "foe", "faces", "extras", "rolled", "lost"),
    [
        (KULGERI, GOBLIN, [5, 5, 4, 6], (), (17, 16, 20, 14), 6),
        (KULGERI, GOBLIN, [4, 5], (), (16, 16), 0),  # a tie is a miss
        (KULGERI, KNIFER, [5, 5], (), (17, 18), 0),  # the Parry is higher
        (KULGERI, THROWER, [5, 5, 4, 6], (), (17, 16, 20, 14), 6),  # nobody parries with a ranged weapon
        (ARCHER, KNIFER, [10, 4, 9, 1], (), (16, 15, 16, 9), 7),  # or against one
        (KULGERI, GOBLIN, [9, 5, 4, 6], ("-4", "2"), (17, 16, 22, 14), 8),  # the off hand, in a charge
        (KULGERI, GOBLIN, [1, 4, 5, 4, 3, 6], ("1d4", "1d6"), (17, 16, 23, 14), 9),
        (LYNX, GOBLIN, [10, 1, 10, 1], (), (17, 12, 5, 9), 1),  # at least 1
        (having(KULGERI, "Coward"), having(GOBLIN, "Coward"), [7, 5, 1, 1], (), (18, 17, 17, 9), 8),
        (under(KULGERI, "all -1"), under(GOBLIN, "all -3"), [5, 5, 4, 6], (), (16, 13, 20, 14), 6),
        (under(KULGERI, "Muscle +2, Spears +1"), GOBLIN, [5, 5, 4, 6], (), (18, 16, 22, 14), 8),
        (KULGERI, under(GOBLIN, "Endurance -1"), [5, 5, 4, 6], (), (17, 16, 20, 13), 7),
        (KULGERI, under(GOBLIN, "Dodge +1d4"), [5, 5, 2], (), (17, 18), 0),  # once, though a skill and a roll
        (KULGERI, under(KNIFER, "Parry -3"), [5, 5, 4, 6], (), (17, 16, 20, 14), 6),  # so it dodges
    ],
)  # fmt: skip
def test_an_attack_in_immortal_legacy(hero, foe, faces, extras, rolled, lost):
    expected = dict(zip(("attack", "evasion", "damage", "guard"), rolled, strict=False))
    assert strike(LEGACY, hero, foe, faces, *extras) == (expected, lost)


@pytest.mark.parametrize(
    "helpless",
    [
        GOBLIN.but(pools=GOBLIN.pools | {"HP": GOBLIN.hp.set_to(0)}),
        GOBLIN.but(attributes=GOBLIN.attributes | {"Charm": 0}),
    ],
)
def test_the_helpless_do_not_evade_but_still_guard(helpless):
    assert strike(LEGACY, KULGERI, helpless, [4, 6]) == ({"damage": 20, "guard": 14}, 6)


AXE = armed(DEEP, finished(DEEP, Brawn=16, Precision=7), dice="1d12")
BOW = armed(DEEP, finished(DEEP, Brawn=16, Precision=7), dice="1d8", ranged=True)
ORC = armed(DEEP, finished(DEEP, Agility=13), 2)  # Defence 10 + 1 + 2


@pytest.mark.parametrize(
    ("hero", "foe", "faces", "rolled", "lost"),
    [
        (AXE, ORC, [11, 7], (13, 9), 9),  # meeting it hits
        (AXE, ORC, [10], (12,), 0),
        (BOW, ORC, [14, 5], (13, 4), 4),
        (BOW, ORC, [14, 1], (13, 0), 1),  # at least 1
        (finished(DEEP, Brawn=13), ORC, [12, 2], (13, 3), 3),  # bare hands
        (AXE, under(ORC, "Defence +1", DEEP), [11], (13,), 0),
        (AXE, under(ORC, "Agility -2", DEEP), [9, 7], (11, 9), 9),
        (AXE, under(ORC, "all -5", DEEP), [10], (12,), 0),  # Defence is no roll
        (under(AXE, "Attack +1, Damage +1d4", DEEP), ORC, [10, 7, 3], (13, 12), 12),
    ],
)
def test_an_attack_in_the_deep(hero, foe, faces, rolled, lost):
    assert strike(DEEP, hero, foe, faces) == (dict(zip(("attack", "damage"), rolled, strict=False)), lost)


def caster(power="Rogue Spellcasting", ranks=3, **wish):
    """Casting 8 + 6 = 14, with 18 MP."""
    sheet = having(
        finished(LEGACY, Intellect=8, skills={"element: Fire": 6}), *[power] * ranks, attribute="Intellect"
    )
    return spells.with_spell(LEGACY, sheet, "Bolt", spells.SpellOptions("Fire", **wish))


def cast(hero, foe, faces, intensity=1):
    fray = Combatants(LEGACY, {HERO: hero, FOE: foe}, scripted(faces))
    price = casting.price(LEGACY, hero, "Bolt", intensity, in_a_fight=True)
    return (
        totals(engine.cast(fray, HERO, "Bolt", intensity, [FOE], price)),
        fray.sheets[HERO],
        fray.sheets[FOE],
    )


WARDED = having(GOBLIN, "Magic Defense")


@pytest.mark.parametrize(
    ("foe", "intensity", "faces", "rolled", "lost"),
    [
        (GOBLIN, 1, [3, 4], (19, 15), 4),
        (GOBLIN, 1, [3, 8], (19, 19), 0),  # the target wins a tie
        (GOBLIN, 3, [3, 4], (23, 15), 8),
        (WARDED, 1, [3, 4], (19, 16), 3),
        (WARDED.but(skills=WARDED.skills | {"element: Fire": 3}), 1, [3, 4], (19, 18), 1),  # in place of MDEF
        (WARDED.but(skills=WARDED.skills | {"element: Ice": 3}), 1, [3, 4], (19, 16), 3),
    ],
)
def test_a_spell(foe, intensity, faces, rolled, lost):
    seen, hero, struck = cast(caster(save="Dodge", harm=2), foe, faces, intensity)
    assert (tuple(seen.values()), foe.hp.current - struck.hp.current) == (rolled, lost)
    assert (hero.pools["MP"].current, hero.pools["AP"].current) == (18 - intensity, 2)


def test_a_spell_without_harm_leaves_only_its_effect():
    _, _, struck = cast(caster(save="Dodge", effect="Attack -2", rounds=2), GOBLIN, [9, 1])
    assert (struck.hp, struck.effects["Bolt"].rounds) == (GOBLIN.hp, 2)


def test_each_level_heals_again():
    hurt = GOBLIN.but(pools=GOBLIN.pools | {"HP": GOBLIN.hp.set_to(1)})
    assert cast(caster(heals="1d6+1"), hurt, [2, 5], intensity=2)[2].hp.current == 1 + 7 + 2


def test_rogue_spellcasting_reaches_its_rank():
    with pytest.raises(Refusal, match="from 1 to 3"):
        cast(caster(heals="1d6"), GOBLIN, [], intensity=4)


def test_life_as_fuel_takes_a_fate_point_the_mp_that_are_left_and_5_hp_for_each_other():
    hero = caster(heals="1")
    hero = hero.but(pools=hero.pools | {"MP": hero.pools["MP"].set_to(1)})
    _, spent, _ = cast(hero, GOBLIN, [], intensity=3)
    assert (spent.fate, spent.pools["MP"].current, spent.hp.current) == (2, 0, 20)


@pytest.mark.parametrize(
    ("ability", "changes"),
    [
        ("Medic", {"Healing": 2, "Vitality": 2}),
        ("Dead Weight", {"Gymnastics": -2, "Dash": -2}),
        ("Coward", {"Guts": -4, "Attack": -1, "Dodge": 1, "Parry": 1}),
    ],
)
def test_what_the_book_gives_for_an_ability(ability, changes):
    plain = finished(LEGACY)

    def gain(name):
        with_it, without = (checks.parts(LEGACY, sheet, name) for sheet in (having(plain, ability), plain))
        return stats.total(with_it) - stats.total(without)

    assert {name: gain(name) for name in checks.check_names(LEGACY) if gain(name)} == changes


@pytest.mark.parametrize(
    "typed",
    [
        "Attack -2, Dodge +1d4",
        "attack-2 dodge+d4",
        "Attack −2; Dodge + 1D4.",
        "-2 to attack, +1d4 on Dodge",
        "Attack: -2 and Dodge: +1d4",
    ],
)
def test_modifiers_as_people_type_them(typed):
    found = effects.read_modifiers(LEGACY, GOBLIN, typed)
    assert [(each.of, each.by) for each in found] == [("Attack", "-2"), ("Dodge", "+1d4")]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Attack 2", "with a sign"),
        ("Atack -2", "Did you mean Attack"),
        ("Attack -2, attack -1", "named twice"),
        ("MDEF +1d4", "not rolled"),
        ("HP -1", "each-turn"),
        ("Attack +999d6", "up to 20 dice"),
        ("Attack +1d0", "plain dice"),
    ],
)
def test_a_bad_modifier_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        effects.read_modifiers(LEGACY, GOBLIN, typed)
