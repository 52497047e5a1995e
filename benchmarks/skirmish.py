"""Plays four heroes against six goblins 200 times, to see how long a fight lasts and who wins.

Everyone spends all their AP and nobody spends Fate. Heroes attack the first goblin that stands, the caster
catches three, and the pack spreads its attacks."""

from itertools import count
from statistics import median, quantiles

from benchmarks.harness import sized
from bot.rules.fight import attacks, casting, creatures, engine, gear
from bot.rules.fight.attacks import Attacker, Combatants, Extras
from bot.rules.game import INITIATIVE
from bot.rules.play import checks, pools
from bot.rules.sheets import creation
from bot.rules.sheets.sheet import CreationState
from tests.loaded_dice import LoadedDice
from tests.sheets import DEEP, LEGACY
from tests.skirmish import GOBLINS, SKIRMISHES, SPELL

FIGHTS = sized(200, 2)
CASES = {
    "Immortal Legacy": (LEGACY, True),
    "  with no spell cast": (LEGACY, False),
    "In the Deep and the Dark": (DEEP, False),
    "  with no foe_hp": (DEEP.but(attack=DEEP.attack.but(foe_hp=None)), False),
}


def goblin(game):
    skirmish = SKIRMISHES[game.id]
    options = skirmish.goblins
    sheet = creatures.with_foe_hp(game, creation.blank(game, "Goblin", CreationState())).but(
        size=options.get("size", 0)
    )
    sheet = gear.with_armour(
        game, creatures.with_stats(game, sheet, options["stats"]), "Hide", options.get("armour", 0)
    )
    return creatures.unhurt(
        game, gear.with_weapon(game, sheet, "Dagger", gear.WeaponOptions(**skirmish.daggers))
    )


def standing(fray, ids):
    return [each for each in ids if fray.sheets[each].condition == "up"]


def take_turn(fray, acting, targets, casts):
    game, first = fray.game, fray.sheets[acting[0]]
    if casts and first.spells and first.pools["MP"].current:
        price = casting.price(game, first, SPELL, 1, in_a_fight=True)
        engine.cast(fray, acting[0], SPELL, 1, targets[:3], price)
        return
    name, weapon = gear.in_hand(game, first)
    attackers = [
        Attacker(each, name, weapon, attacks.affordable_attacks(game, first, weapon) or 1, True)
        for each in acting
    ]
    engine.play_attacks(fray, attackers, targets if targets[0] < 0 else targets[:1], Extras())


def fight(game, foe, dice, casts):
    """How many rounds it lasted, whether the heroes won, and the share of their HP that they lost."""
    heroes = dict(zip(count(-4), SKIRMISHES[game.id].heroes))
    goblins = dict.fromkeys(range(GOBLINS), foe)
    fray = Combatants(game, heroes | goblins, dice)
    seats = sorted(
        [*([each] for each in heroes), list(goblins)],
        key=lambda seat: -checks.check(game, fray.sheets[seat[0]], INITIATIVE).thrown(dice).totals[0],
    )
    rounds = 0
    while standing(fray, heroes) and standing(fray, goblins):
        rounds += 1
        fray.sheets = {key: pools.new_round(game, sheet) for key, sheet in fray.sheets.items()}
        for seat in seats:
            acting, targets = standing(fray, seat), standing(fray, goblins if seat[0] in heroes else heroes)
            if acting and targets:
                take_turn(fray, acting, targets, casts)
    left = sum(max(0, fray.sheets[each].hp.current) for each in heroes)
    return rounds, left > 0, 1 - left / sum(hero.hp.max for hero in heroes.values())


if __name__ == "__main__":
    for name, (game, casts) in CASES.items():
        dice, foe = LoadedDice(), goblin(game)
        rounds, won, lost = zip(*(fight(game, foe, dice, casts) for _ in range(FIGHTS)), strict=True)
        low, *_, high = quantiles(rounds, n=20)
        print(
            f"{name:26}{median(rounds):3.0f} rounds ({low:.0f} to {high:.0f} in nine of ten); "
            f"heroes win {sum(won) / FIGHTS:.1%}, and lose {median(lost):.0%} of their HP",
            flush=True,
        )
