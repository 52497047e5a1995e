"""Any run of actions by anyone: the ledger replays to the sheets, and undoing restores them exactly.
Undoing or redoing any earlier entry gives what a second table gets by playing the history without it."""

import pytest
from hypothesis import event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.actions.core.characters import Who, find
from bot.actions.core.table import Caller, Table
from bot.actions.fight import initiative, npc
from bot.actions.group import awards, house
from bot.actions.group.awards import Award
from bot.actions.play import fate, items, pools, rests, rolls
from bot.actions.sheets import build, expoints, restore, rolled, sheet
from bot.actions.undo import history
from bot.refusal import Refusal
from bot.rules.sheets.abilities import AbilityRequest
from bot.rules.sheets.expoints import Order
from bot.rules.sheets.sheet_file import write_sheet
from bot.store import characters, files, ledger
from bot.store.scope import Scope
from tests.loaded_dice import LoadedDice
from tests.replay import replayed_sheets, stored_sheets

GM, ADA, BEN = 1, 2, 3
ACTIONS = {
    "roll stats": lambda t, who, n: rolled.roll_stats(t, f"Rolled {n % 3}", "assign"),
    "build": lambda t, who, n: build.new(t, f"Built {n % 3}"),
    "score": lambda t, who, n: build.set_score(t, who, "Agility", n),
    "swap": lambda t, who, n: build.swap(t, who, "Agility", "Presence"),
    "equalize": lambda t, who, n: build.equalize(t, who, "Agility", 1),
    "race": lambda t, who, n: build.set_race(t, who, "Troll", n - 6),
    "ranks": lambda t, who, n: build.set_ranks(t, who, "Bows", n),
    "fault": lambda t, who, n: build.add(t, who, AbilityRequest("fault", "Poky Combatant")),
    "power": lambda t, who, n: build.add(
        t, who, AbilityRequest("power", "Rogue Spellcasting", attribute="Agility")
    ),
    "take back": lambda t, who, n: build.remove(t, who, "Poky Combatant"),
    "finish": lambda t, who, n: build.finish(t, who, confirmed=True),
    "damage": lambda t, who, n: pools.damage(t, who, str(3 * n)),
    "heal": lambda t, who, n: pools.heal(t, who, f"{n}d2"),
    "set hp": lambda t, who, n: pools.set_hp(t, who, n, n + 20),
    "pool": lambda t, who, n: pools.spend(t, who, "AP", n),
    "rest": lambda t, who, n: rests.rest(t, who),
    "check": lambda t, who, n: rolls.check(t, who, "Agility"),
    "re-roll": lambda t, who, n: fate.reroll_latest(t, who),
    "re-roll a score": lambda t, who, n: fate.reroll_score(t, who, "Agility"),
    "before": lambda t, who, n: fate.bonus_before(t, who),
    "after": lambda t, who, n: fate.bonus_latest(t, who, None),
    "expoints": lambda t, who, n: awards.give(t, Award(currency="Expoints", amount=n), None),
    "fate": lambda t, who, n: awards.give(t, Award(currency="Fate", amount=n), [], who),
    "buy": lambda t, who, n: expoints.spend(t, who, Order(kind="attribute", name="Agility")),
    "correct": lambda t, who, n: sheet.correct(
        t, who, ["earned", "Agility", "Size"][n % 3], str(n), None, None
    ),
    "reopen": lambda t, who, n: sheet.correct(t, who, "creation", "reopen", None, None),
    "rename": lambda t, who, n: sheet.edit(t, who, {"Name": f"Built {n % 3}", "Notes": "x" * n}),
    "item": lambda t, who, n: (items.add_item if n % 3 else items.remove_item)(t, who, "a.b", 1),
    "delete": lambda t, who, n: sheet.delete(t, find(t, who).id),
    "import": lambda t, who, n: sheet.import_file(t, write_sheet(find(t, who).sheet)),
    "add foes": lambda t, who, n: npc.add(t, "Wolf", None, n, 2),
    "remove foes": lambda t, who, n: npc.remove(t, "Wolf"),
    "join": lambda t, who, n: initiative.join(t, who),
    "next": lambda t, who, n: initiative.end_turn(t),
    "switch game": lambda t, who, n: house.change(t, house.RuleOptions(game=["deep", "immortal"][n % 2])),
    "undo": lambda t, who, n: history.undo(t),
    "undo an entry": lambda t, who, n: history.undo(t, max(1, ledger.next_number(t.scope) - n)),
    "redo": lambda t, who, n: history.redo(t, ledger.next_number(t.scope) - 1 - n % 3, confirmed=True),
    "restore": lambda t, who, n: restore.restore(t, ["Mira", "Tobin", "Wolf 1"][n % 3]),
}


@pytest.fixture(autouse=True)
def every_section_is_long(monkeypatch):
    """So that work on several sheets has to get by without any of them."""
    monkeypatch.setattr(characters, "_LONG", 0)
    monkeypatch.setattr("bot.actions.core.characters._QUICKLY_LOADED", 20)


class Server:
    def __init__(self):
        super().__init__()
        self.connection = files.connect(":memory:")
        self.connection.executescript("".join(files.migrations()))
        self.dice = LoadedDice()
        self.before = {}  # the sheets before each action, by the number of its first entry

    def sheets(self):
        return {
            character_id: found for character_id, found in stored_sheets(self.connection).items() if found
        }

    def entries(self):
        return self.connection.execute("SELECT count(*) FROM entries").fetchone()[0]

    def act(self, user_id, action):
        sheets, entries = self.sheets(), self.entries()
        try:
            with self.connection:
                self.connection.execute("BEGIN")
                action(
                    Table(
                        Scope(self.connection, 9),
                        Caller(9, 8, user_id, "Someone", 0, (), (), user_id == GM),
                        self.dice,
                    )
                )
        except Refusal as refusal:
            self.refusal = refusal
            return False
        if self.entries() > entries:
            self.before[entries + 1] = sheets
        assert self.entries() > entries or self.sheets() == sheets
        return True


class Evening(Server, RuleBasedStateMachine):
    @initialize()
    def gather(self):
        assert self.act(ADA, lambda table: rolled.roll_stats(table, "Mira", "assign"))
        assert self.act(GM, lambda table: house.change(table, house.RuleOptions(game="immortal")))
        assert self.act(BEN, lambda table: build.new(table, "Tobin"))
        assert self.act(GM, lambda table: awards.give(table, Award(currency="Expoints", amount=12), None))
        assert self.act(GM, initiative.start)

    @rule(
        name=st.sampled_from(list(ACTIONS)),
        player=st.sampled_from([ADA, BEN]),
        by_gm=st.booleans(),
        n=st.integers(1, 12),
        undo=st.booleans(),
    )
    def someone_acts(self, name, player, by_gm, n, undo):
        sheets, entries = self.sheets(), self.entries()
        self.act(GM if by_gm else player, lambda table: ACTIONS[name](table, Who(player), n))
        if undo and self.entries() == entries + 1:
            assert self.act(GM, lambda table: history.undo(table, entries + 1))
            assert self.sheets() == sheets

    @rule(player=st.sampled_from([ADA, BEN]))
    def a_players_undo_gains_no_fate_or_expoints(self, player):
        before = self.sheets()
        self.act(player, history.undo)
        for character_id, now in self.sheets().items():
            then = before.get(character_id, now)
            assert now.fate <= then.fate
            assert now.expoints.earned <= then.expoints.earned

    @invariant()
    def the_ledger_replays_to_the_sheets(self):
        assert replayed_sheets(self.connection) == stored_sheets(self.connection)
        assert all(found.expoints.spent <= found.expoints.earned for found in self.sheets().values())

    def teardown(self):
        """A GM undoes the whole evening, last entry first, through every state that it passed."""
        for number in range(self.entries(), 0, -1):
            assert self.act(GM, lambda table, number=number: history.undo(table, number))
            assert number not in self.before or self.sheets() == self.before[number]
        self.connection.close()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=60, stateful_step_count=50)


INTELLECT, MAGIC_DEFENSE = (
    Order(kind="attribute", name="Intellect"),
    Order(kind="trump", name="Magic Defense"),
)
PLAY = {
    "damage": lambda t, who, n: pools.damage(t, who, str(n)),
    "heal": lambda t, who, n: pools.heal(t, who, str(n)),
    "set hp": lambda t, who, n: pools.set_hp(t, who, 2 * n, None),
    "set the maximum": lambda t, who, n: pools.set_hp(t, who, None, 24 + n),
    "set both": lambda t, who, n: pools.set_hp(t, who, n, 24 + n % 2),
    "spend": lambda t, who, n: pools.spend(t, who, ["MP", "AP"][n % 2], n // 3 + 1),
    "restore": lambda t, who, n: pools.restore(t, who, ["MP", "AP"][n % 2], n // 3 or None),
    "rest": lambda t, who, n: rests.rest(t, who),
    "expoints": lambda t, who, n: awards.give(t, Award(currency="Expoints", amount=n), [], who),
    "fate": lambda t, who, n: awards.give(t, Award(currency="Fate", amount=n % 3 + 1), [], who),
    "surpass": lambda t, who, n: fate.surpass(t, who, "x"),
    "buy": lambda t, who, n: expoints.spend(
        t, who, [INTELLECT, MAGIC_DEFENSE, Order(kind="skill", name="Bows")][n % 3]
    ),
    "correct": lambda t, who, n: sheet.correct(
        t, who, ["Size", "Intellect", "Fate", "Bows"][n % 4], str(n // 4), None, None
    ),
    "gain": lambda t, who, n: items.add_item(t, who, "Arrow", n),
    "lose": lambda t, who, n: items.remove_item(t, who, "Arrow", n // 3 + 1),
}


def seat_two_casters(server):
    assert server.act(GM, lambda table: house.change(table, house.RuleOptions(game="immortal")))
    for player, name in [(ADA, "Mira"), (BEN, "Tobin")]:
        assert server.act(player, lambda table, name=name: build.new(table, name))
        power = AbilityRequest("power", "Rogue Spellcasting", attribute="Intellect")
        assert server.act(player, lambda table, power=power: build.add(table, Who(), power))
        assert server.act(player, lambda table: build.finish(table, Who(), confirmed=True))
    assert server.act(GM, lambda table: awards.give(table, Award(currency="Expoints", amount=9), None))


class WhatIf(Server, RuleBasedStateMachine):
    """The model knows nothing of the ledger: it does each action that stands again, on a new server."""

    def __init__(self):
        super().__init__()
        seat_two_casters(self)
        self.actions = {}  # by entry
        self.undone = {}  # by entry, the number of its undo

    def model(self, without):
        """None if some action would have been refused, as healing the dead is: that history never was."""
        other = Server()
        seat_two_casters(other)
        possible = all(
            other.act(GM, action) for number, action in self.actions.items() if number not in without
        )
        sheets = other.sheets()
        other.connection.close()
        return sheets if possible else None

    def play(self, name, player, n):
        def action(table):
            return PLAY[name](table, Who(player), n)

        if self.act(GM, action):
            self.actions[self.entries()] = action

    @rule(
        plays=st.lists(
            st.tuples(st.sampled_from(list(PLAY)), st.sampled_from([ADA, ADA, BEN]), st.integers(1, 12)),
            min_size=1,
            max_size=4,
        )
    )
    def the_table_plays(self, plays):
        for each in plays:
            self.play(*each)

    @precondition(lambda self: self.actions.keys() - self.undone.keys())
    @rule(data=st.data())
    def any_entry_is_undone(self, data):
        number = data.draw(st.sampled_from(sorted(self.actions.keys() - self.undone.keys())))
        if self.agrees({*self.undone, number}, lambda table: history.undo(table, number)):
            self.undone[number] = self.entries()

    @precondition(lambda self: self.undone)
    @rule(data=st.data())
    def any_entry_is_redone(self, data):
        number = data.draw(st.sampled_from(sorted(self.undone)))
        if self.agrees(
            self.undone.keys() - {number}, lambda t: history.redo(t, self.undone[number], confirmed=True)
        ):
            del self.undone[number]

    def agrees(self, without, action):
        expected, accepted = self.model(without), self.act(GM, action)
        event("no such history" if expected is None else "compared with the model")
        if expected is not None:
            assert accepted
            assert self.sheets() == expected
        return accepted

    @invariant()
    def the_ledger_replays_to_the_sheets(self):
        assert replayed_sheets(self.connection) == stored_sheets(self.connection)

    def teardown(self):
        self.connection.close()


TestWhatIf = WhatIf.TestCase
TestWhatIf.settings = settings(max_examples=50, stateful_step_count=25)
