"""Plays seeded fights in the two books, and prints how everyone stands after each command.

It is run in a checkout of a release too, so it uses only the names that release 2 had."""

import json
import random

from bot.actions.characters import Who
from bot.rules.sheet_file import write_sheet

from bot.actions import house, initiative, npc
from bot.actions import sheet as sheet_actions
from bot.actions.fight import exchanges, fate, kit, orders
from bot.rules.fight import exchange, gear, spells
from tests.sheets import DEEP, LEGACY, finished, having
from tests.store.test_ledger_machine import ADA, BEN, GM, Server

FIGHTS, COMMANDS = 10, 40
HEROES, FOES = ["Mira", "Tobin"], ["Ogre", "Rat", "Rat 2"]
SPELLS = {
    "Frost": spells.Wish("Ice", "Dodge", 4, effect="Dodge -1", rounds=1, ap=2),
    "Shards": spells.Wish("Ice", "Dodge", 2, ap=1),
    "Mend": spells.Wish("Ice", heals="2d6", ap=1),
}
EFFECTS = {
    "Dazed": {"modifies": "all -2", "rounds": 1},
    "Aiming": {"modifies": "Attack +1d4", "ends": "next-roll"},
    "Raging": {"modifies": "Damage +3", "ends": "my-next-turn"},
    "Burning": {"each_turn": "HP -1d4", "rounds": 2},
}


def gather(game):
    server, hero = Server(), finished(game)
    wish = gear.Wish("Bows", 3, ap=2) if game is LEGACY else gear.Wish(dice="1d4", bonus=1)
    if game is LEGACY:
        hero = having(hero, "Rogue Spellcasting", "Rogue Spellcasting", attribute="Intellect")
        hero = hero.but(skills={"weapon: Bows": 4}, pools=hero.pools | {"MP": hero.pools["MP"].set_to(3)})
        for name, known in SPELLS.items():
            hero = spells.with_spell(game, hero, name, known)
    hero = gear.with_weapon(game, hero, "Bow", wish)
    for user, action in [
        (GM, lambda t: house.change(t, house.Wishes(game=game.id))),
        (ADA, lambda t: sheet_actions.import_file(t, write_sheet(hero))),
        (BEN, lambda t: sheet_actions.import_file(t, write_sheet(hero.but(name="Tobin")))),
        (GM, lambda t: npc.add(t, "Ogre", None, 60, 1, "Agility 4", 2)),
        (GM, lambda t: npc.add(t, "Rat", None, 12, 2, "Agility 3", 1)),
        (GM, lambda t: kit.weapon(t, Who(name="Ogre, Rat"), "Bite", wish)),
        (GM, lambda t: initiative.start(t, Who(name="party, Ogre, Rat"))),
    ]:
        assert server.act(user, action)
    return server


def commands(server, pick):
    def attack(table):
        name = pick(HEROES + FOES)
        target = pick([*FOES, "foes"] if name in HEROES else [*HEROES, "party"])
        orders.attack(table, Who(name=name), target, times=pick([None, None, 2]), bonus=pick([None, "1d4"]))

    def cast(table):
        spell = pick(list(SPELLS))
        target = "party" if spell == "Mend" else pick([*FOES, "foes"])
        orders.cast(table, Who(name=pick(HEROES)), spell, target, pick([1, 2]), fuel=True)

    def spend_fate(table):
        (newest,) = server.connection.execute("SELECT coalesce(max(id), 0) FROM exchanges").fetchone()
        played = exchanges.show(table, newest)
        spot = pick(list(exchange.spots(played.exchange)))
        fate.spend(table, newest, played.kept.revision, spot, pick(["reroll", "bonus"]))

    def add_effect(table):
        name = pick(list(EFFECTS))
        kit.add_effect(table, Who(name=pick(HEROES + FOES)), name, **EFFECTS[name])

    def end_turn(table):
        initiative.end_turn(table)

    return [attack, attack, attack, cast, cast, spend_fate, add_effect, end_turn, end_turn, end_turn]


def standing(sheet):
    return [sheet.fate, {name: pool.current for name, pool in sheet.pools.items()}, sorted(sheet.effects)]


if __name__ == "__main__":
    for book in (LEGACY, DEEP):
        for seed in range(FIGHTS):
            fight, choices, dice = gather(book), random.Random(seed), random.Random(seed)
            fight.dice = lambda sides, dice=dice: iter(lambda: dice.randint(1, sides), None)
            for _ in range(COMMANDS):
                command = choices.choice(commands(fight, choices.choice))
                is_done = fight.act(GM, command)
                sheets = {sheet.name: standing(sheet) for sheet in fight.sheets().values()}
                print(json.dumps([book.id, seed, command.__name__, is_done, sheets]))
