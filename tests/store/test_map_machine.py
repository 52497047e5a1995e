"""Moves, deaths, walls, undos and turns taken back, by anyone and in any order."""

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.actions.core.characters import Who
from bot.actions.core.perform import perform
from bot.actions.core.table import Caller, Table
from bot.actions.fight import initiative, npc, turn_undo
from bot.actions.maps import boards, moves, pads, scenes
from bot.actions.play import pools
from bot.actions.undo import history
from bot.rules.maps.cells import Cell
from bot.store import characters
from bot.store.scope import Scope
from tests.sheets import DEEP, finished
from tests.store.test_ledger_machine import ADA, BEN, GM, Server

PEOPLE = st.sampled_from([GM, GM, ADA, BEN])
NAMES = st.sampled_from(["Mira", "Tobin", "Rat 1", "Rat 2", "Ogre", "Spy"])
CELLS = st.builds(Cell, st.integers(0, 4), st.integers(0, 3)).map(lambda cell: cell.name)


class Skirmish(Server, RuleBasedStateMachine):
    def does(self, user_id, action):
        return self.act(user_id, lambda table: perform(table, action))

    def scene(self):
        return scenes.find(Table(Scope(self.connection, 9), Caller(9, 8, GM, "GM", 0), self.dice))

    @initialize()
    def gather(self):
        for owner, name in (
            (ADA, "Mira"),
            (BEN, "Tobin"),
            *((0, foe) for foe in ("Rat 1", "Rat 2", "Ogre", "Spy")),
        ):
            characters.insert(
                Scope(self.connection, 9), owner, finished(DEEP).but(name=name, space=1 + (name == "Ogre"))
            )
        assert self.does(GM, lambda table: boards.lay_out(table, boards.Wish("5x4")))
        assert self.does(GM, lambda table: initiative.start(table, Who(name="Mira, Tobin, Rat, Ogre")))
        assert self.does(GM, lambda table: initiative.join(table, Who(name="Spy"), hidden=True))
        assert self.does(GM, initiative.end_turn)
        self.set_up = self.entries()

    @rule(user=PEOPLE, name=NAMES | st.sampled_from(["party", "Rat"]), to=CELLS | NAMES)
    def move(self, user, name, to):
        self.does(user, lambda table: moves.move(table, Who(name=name), to))

    @rule(user=PEOPLE, direction=st.integers(0, 7))
    def step(self, user, direction):
        self.does(user, lambda table: pads.step(table, pads.USUAL, direction))

    @rule(user=PEOPLE, goal=st.integers(1, 6))
    def go_towards(self, user, goal):
        self.does(user, lambda table: pads.go_towards(table, pads.USUAL, goal))

    @rule(name=NAMES, hp=st.sampled_from([-1, 0, 5]))
    def fall_or_rise(self, name, hp):
        self.does(GM, lambda table: pools.set_hp(table, Who(name=name), hp, None))

    @rule(cell=CELLS, what=st.sampled_from(["wall", "nothing", "hide", "reveal"]))
    def draw(self, cell, what):
        self.does(GM, lambda table: boards.draw(table, cell, what))

    @rule(name=st.sampled_from(["Rat 1", "Ogre"]))
    def remove(self, name):
        self.does(GM, lambda table: npc.remove(table, name))

    @rule()
    def next_turn(self):
        self.does(GM, initiative.end_turn)

    @rule()
    def back(self):
        self.does(GM, turn_undo.turn_back)

    @rule(user=PEOPLE, back=st.integers(0, 6))
    def undo(self, user, back):
        if (number := self.entries() - back) > self.set_up:
            self.does(user, lambda table: history.undo(table, number))

    @rule(name=NAMES, to=CELLS)
    def a_move_and_a_turn_taken_back_leave_the_mover_where_they_were(self, name, to):
        def place():
            return next((each.box for each in self.scene().tokens if each.character.name == name), None)

        before = place()
        if self.does(GM, initiative.end_turn) and self.does(GM, lambda t: moves.move(t, Who(name=name), to)):
            assert self.does(GM, turn_undo.turn_back)
            assert before in (place(), None)

    @invariant()
    def no_two_stand_in_one_cell(self):
        scene = self.scene()
        under = [cell for each in scene.tokens if each.stands for cell in each.box.cells()]
        assert len(under) == len(set(under))
        assert all(scene.board.has_room(each.box) for each in scene.tokens)

    def teardown(self):
        self.connection.close()


TestSkirmish = Skirmish.TestCase
TestSkirmish.settings = settings(max_examples=30, stateful_step_count=40, phases=[Phase.generate])
