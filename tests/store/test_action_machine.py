"""A fight with actions, conditions and concentration: to undo any entry is to play the fight without it.

Later results stay as they fell, and a turn that has passed does not count down an effect that comes back.
So the two are compared whenever, without the entry, all later plays would have come to the same."""

import json
from itertools import repeat
from typing import NamedTuple

from hypothesis import Phase, event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.actions.core.characters import Who
from bot.actions.fight import initiative, kit, npc, orders
from bot.actions.group import house
from bot.actions.play import items, pools
from bot.actions.sheets import sheet as sheet_actions
from bot.actions.undo import history
from bot.rules.fight import exchange
from bot.rules.fight.deeds import ActionOptions
from bot.rules.play.rolls import Roll
from bot.rules.sheets.sheet_file import write_sheet
from bot.rules.undo.ledger import HP_NOW
from bot.store.exchanges import Content
from tests.replay import replayed_sheets, stored_sheets
from tests.sheets import D20, hero_of
from tests.store.test_ledger_machine import ADA, BEN, GM, Server

NAMES = ["Mira", "Tobin", "Ogre"]
ACTIONS = {
    "Bless": ActionOptions(effect="attacks +1d4, saves +1d4", rounds=2, concentration=True, uses="3/day"),
    "Hold": ActionOptions(save="Will Save 12", effect="Paralysed", ends="save", concentration=True),
    "Fireball": ActionOptions(save="Reflex Save 12", damage="4d6 fire", saved="half", uses="5-6"),
    "Sting": ActionOptions(hit="+2", damage="1d8 + 1d6 poison", save="Fortitude Save 14", effect="Poisoned"),
    "Ignite": ActionOptions(effect="Ablaze: HP -1d4", rounds=2),
    "Cure": ActionOptions(heals="2d4", cost="Potion 1"),
    "Ward": ActionOptions(heals="1d4+4 temp", cost="HP 2"),
    "Flurry": ActionOptions(steps="Sting x2"),
}
EFFECTS = {"Stunned": None, "Prone": None, "Fireproof": "resist fire", "Antidote": "immune Poisoned"}
PLAYS = {
    **{
        f"use {name}": lambda t, who, at, name=name: orders.use(t, Who(name=who), name, at)
        for name in ACTIONS
    },
    **{
        f"add {name}": lambda t, who, _, name=name: kit.add_effect(t, Who(name=who), name, EFFECTS[name])
        for name in EFFECTS
    },
    **{
        f"remove {name}": lambda t, who, _, name=name: kit.remove_effect(t, Who(name=who), name)
        for name in ("Bless", "Stunned")
    },
    "damage": lambda t, who, _: pools.damage(t, Who(name=who), "14 fire"),
    "heal": lambda t, who, _: pools.heal(t, Who(name=who), "5"),
    "next": lambda t, who, _: initiative.end_turn(t),
}
A_PLAY = st.tuples(
    st.sampled_from([*PLAYS, "use Bless", "use Hold", "damage", "next", "next", "next"]),
    st.sampled_from(NAMES),
    st.sampled_from([*NAMES, "party"]),
    st.sampled_from([0.15, 0.5, 0.9]),
)


def every_die_at(share):
    """Dice that show the same however many others are thrown first."""
    return lambda sides: repeat(max(1, round(sides * share)))


def gather():
    server = Server()
    server.dice = every_die_at(0.5)
    everyone = Who(name=", ".join(NAMES))
    for user, action in [
        (GM, lambda t: house.change(t, house.RuleOptions(game=D20.id))),
        (ADA, lambda t: sheet_actions.import_file(t, write_sheet(hero_of(D20, "Mira", earned=1000)))),
        (BEN, lambda t: sheet_actions.import_file(t, write_sheet(hero_of(D20, "Tobin", earned=1000)))),
        (GM, lambda t: npc.add(t, "Ogre", None, 60, 1, None, 2)),
        *((GM, lambda t, name=name: items.add_item(t, Who(name=name), "Potion", 2)) for name in NAMES),
        *((GM, lambda t, name=name: kit.add_action(t, everyone, name, ACTIONS[name])) for name in ACTIONS),
        (GM, lambda t: initiative.start(t, everyone)),
        (GM, initiative.end_turn),
    ]:
        assert server.act(user, action)
    server.before.clear()
    return server


def copy_of(server):
    other = Server()
    server.connection.backup(other.connection)
    return other


class Came(NamedTuple):
    """What a play came to."""

    results: list
    counted_down: set

    def is_covered_by(self, played):
        return self.results == played.results and self.counted_down <= played.counted_down


def play(server, name, who, target, luck):
    """Gives None if it is refused."""
    rows, entries = server.connection.execute, server.entries()
    last_roll, last_exchange = rows(
        "SELECT (SELECT coalesce(max(id), 0) FROM rolls), (SELECT coalesce(max(id), 0) FROM exchanges)"
    ).fetchone()
    conditions = {key: sheet.condition for key, sheet in server.sheets().items()}
    server.dice = every_die_at(luck)
    if not server.act(GM, lambda table: PLAYS[name](table, who, target)):
        return None
    rolls = rows("SELECT character_id, roll FROM rolls WHERE id > ?", [last_roll]).fetchall()
    exchanges = rows("SELECT content FROM exchanges WHERE id > ?", [last_exchange]).fetchall()
    changes = rows("SELECT character_id, fields, asked FROM changes WHERE entry > ?", [entries]).fetchall()
    results = [
        *(came_of_save(roller, Roll.model_validate_json(text)) for roller, text in rolls),
        *(came_of_exchange(Content.model_validate_json(text).exchange) for (text,) in exchanges),
        *((key, hp) for key, _, asked in changes if (hp := json.loads(asked or "{}").get(HP_NOW))),
    ]
    results += [key for key, sheet in server.sheets().items() if sheet.condition != conditions[key]]
    changed = {(key, path) for key, fields, _ in changes for path in json.loads(fields)}
    return Came(results, changed if name == "next" else set())


def came_of_save(roller, roll):
    return roller, roll.failed, roll.stake and slots_of(roll.stake)


def slots_of(at_stake):
    return [(bearer, name) for bearer, name, _ in at_stake.effects]


def came_of_exchange(made):
    return [
        (
            blow.target,
            exchange.result(made, blow),
            exchange.leaves_effect(made, blow),
            exchange.breaks_concentration(made, blow) and [slots_of(held) for held in made.holds],
        )
        for blow in made.blows
    ]


def comparable(sheets):
    """The entries of another history have other numbers."""
    return {
        sheet.name: sheet.but(
            effects={
                name: effect.but(hold=effect.hold and effect.hold.but(entry=1))
                for name, effect in sheet.effects.items()
            }
        )
        for sheet in sheets.values()
    }


class WhatIf(RuleBasedStateMachine):
    start = None

    def __init__(self):
        super().__init__()
        WhatIf.start = WhatIf.start or gather()
        self.server = copy_of(WhatIf.start)
        self.standing = []  # each play with its entry, and what its dice came to

    @rule(plays=st.lists(A_PLAY, min_size=1, max_size=4))
    def the_table_plays(self, plays):
        for each in plays:
            entries = self.server.entries()
            if (came := play(self.server, *each)) is not None:
                self.standing.append((entries + 1 if self.server.entries() > entries else None, each, came))

    def can_be_undone(self):
        return [each for each in self.standing if each[0] and each[1][0] != "next"]

    @precondition(can_be_undone)
    @rule(data=st.data())
    def any_entry_is_undone(self, data):
        chosen = data.draw(st.sampled_from(self.can_be_undone()[::-1]))
        others, model = [each for each in self.standing if each is not chosen], copy_of(WhatIf.start)
        is_same = all((again := play(model, *each)) and again.is_covered_by(came) for _, each, came in others)
        expected = comparable(model.sheets())
        model.connection.close()
        if not is_same:
            event("later plays would have gone otherwise")
        elif self.server.act(GM, lambda table: history.undo(table, chosen[0])):
            event("compared with the model")
            assert comparable(self.server.sheets()) == expected
            self.standing = others
        else:
            event("refused")
            assert "nobody able to concentrate" in str(self.server.refusal)

    @invariant()
    def the_ledger_replays_to_the_sheets(self):
        assert replayed_sheets(self.server.connection) == stored_sheets(self.server.connection)

    @invariant()
    def each_concentrates_on_one_action_at_most_and_only_while_able(self):
        sheets = self.server.sheets()
        holds = {effect.hold for sheet in sheets.values() for effect in sheet.effects.values() if effect.hold}
        assert len(holds) == len({hold.by for hold in holds})
        for holder in (sheets[hold.by] for hold in holds):
            assert holder.condition == "up"
            assert not holder.effects.keys() & {"Stunned", "Paralysed"}

    def teardown(self):
        self.server.connection.close()


TestWhatIf = WhatIf.TestCase
TestWhatIf.settings = settings(max_examples=25, stateful_step_count=14, phases=[Phase.generate])
