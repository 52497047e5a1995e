"""Attacks, spells, Fate, effects, Next, back and undo, by anyone and in any order."""

import re

from hypothesis import Phase, event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.actions.core.characters import Who
from bot.actions.fight import fate, initiative, kit, npc, orders, turn_undo
from bot.actions.group import house
from bot.actions.play import pools
from bot.actions.sheets import sheet as sheet_actions
from bot.actions.undo import history
from bot.rules.fight import exchange, gear, spells
from bot.rules.game import HP
from bot.rules.sheets.sheet_file import write_sheet
from bot.store.exchanges import Content
from bot.ui.fight import exchanges
from bot.ui.fight import initiative as tracker
from bot.ui.frame.reply import Menu
from bot.ui.frame.text import plain
from bot.ui.undo import history as history_ui
from bot.ui.wording import changes
from tests.replay import replayed_sheets, stored_sheets
from tests.sheets import DEEP, LEGACY, finished, having
from tests.store.test_ledger_machine import ADA, BEN, GM, Server

OGRE_HP = 77_777
NAMES = ["Mira", "Tobin", "Ogre", "Rat", "Rat 2"]
TARGETS = [*NAMES, "party", "foes", "Ogre, Rat 1"]
# The Ogre's HP; the foes' Agility, which no hero shares; their Defence; and any pool of theirs.
HIDDEN = re.compile(r"7[67],?\d{3}|Agility [+]?(9|29)\b|Defence 2\d|(Ogre|Rat \d) · [HAM]P \d")
EFFECTS = {
    "Dazed": {"modifies": "all -2", "rounds": 1},
    "Aiming": {"modifies": "Attack +1d4", "ends": "next-roll"},
    "Raging": {"modifies": "Damage +3", "ends": "my-next-turn"},
    "Burning": {"each_turn": "HP -1d4", "rounds": 2},
    "Mending": {"each_turn": "HP +2"},
}


def public_text(reply):
    while reply:
        if not reply.private:
            menus = [row.options for row in reply.rows if isinstance(row, Menu)]
            yield plain(f"{reply.text} {menus}").replace("\xa0", " ")
        reply = reply.then


class Fight(Server, RuleBasedStateMachine):
    @initialize(game=st.sampled_from([LEGACY, LEGACY, DEEP]))
    def gather(self, game):
        is_legacy, hero = game is LEGACY, finished(game)
        wish = gear.WeaponOptions("Bows", 6, ap=2) if is_legacy else gear.WeaponOptions(dice="2d8", bonus=8)
        if is_legacy:
            hero = having(hero, "Rogue Spellcasting", "Rogue Spellcasting", attribute="Intellect")
            hero = hero.but(skills={"weapon: Bows": 4}, pools=hero.pools | {"MP": hero.pools["MP"].set_to(3)})
            for name, known in {
                "Frost": spells.SpellOptions("Ice", "Dodge", 4, effect="Dodge -1", rounds=1, ap=2),
                "Mend": spells.SpellOptions("Ice", heals="2d6", ap=1),
            }.items():
                hero = spells.with_spell(game, hero, name, known)
        hero, stats = gear.with_weapon(game, hero, "Bow", wish), f"Agility {9 if is_legacy else 29}"
        for user, action in [
            (GM, lambda t: house.change(t, house.RuleOptions(game=game.id))),
            (ADA, lambda t: sheet_actions.import_file(t, write_sheet(hero))),
            (BEN, lambda t: sheet_actions.import_file(t, write_sheet(hero.but(name="Tobin")))),
            (GM, lambda t: npc.add(t, "Ogre", None, OGRE_HP, 1, stats, 2)),
            (GM, lambda t: npc.add(t, "Rat", None, 9, 2, stats, 2)),
            (GM, lambda t: kit.weapon(t, Who(name="Ogre, Rat"), "Bite", wish)),
            (GM, lambda t: initiative.start(t, Who(name="party, Ogre, Rat"))),
            (GM, initiative.end_turn),
        ]:
            assert self.act(user, action)
        self.first_entry = self.entries() + 1

    def does(self, user, label, action, show):
        """Whatever is refused changes nothing, and whatever the table is told has no hidden number."""
        results = []
        done = self.act(user, lambda table: results.append(action(table)))
        event(f"{label}: {'done' if done else 'refused'}")
        for text in public_text(show(results[0])) if done else ():
            assert not HIDDEN.search(text), text
        return results[0] if done else None

    def exchanges(self):
        rows = self.connection.execute("SELECT id, content, entry FROM exchanges ORDER BY id DESC").fetchall()
        return [(key, Content.model_validate_json(text).exchange, entry) for key, text, entry in rows]

    @rule(data=st.data())
    def someone_acts(self, data):
        """One rule, as Hypothesis would leave some of several out of each run."""
        deeds = [self.attack, self.cast, self.spend_fate, self.move_on] * 2
        deeds += [self.add_effect, self.change_hp, self.go_back, self.undo, self.undo]
        data.draw(st.sampled_from(deeds))(lambda *options: data.draw(st.sampled_from(options)))

    def attack(self, pick):
        name, target, times = pick(*NAMES), pick(*TARGETS), pick(None, 2)
        user = ADA if name == "Mira" else GM
        outcome = self.does(
            user, "attack", lambda t: orders.attack(t, Who(name=name), target, times=times), exchanges.show
        )
        if isinstance(outcome, orders.Waiting):
            self.does(BEN, "accept", lambda table: orders.accept(table, outcome.offer_id), exchanges.show)

    def cast(self, pick):
        who, intensity = Who(name=pick("Mira", "Tobin")), pick(1, 2)
        spell, target = pick(("Mend", "party"), ("Frost", pick(*TARGETS)))
        self.does(
            GM, "cast", lambda t: orders.cast(t, who, spell, target, intensity, fuel=True), exchanges.show
        )

    def spend_fate(self, pick):
        def spend(table):
            offered = fate.list_choices(table, pick(*kept[:3])[0])
            spot, use, *_ = offered.choices[pick(*range(len(offered.choices)))]
            return fate.spend(table, offered.played.kept.id, offered.played.kept.revision, spot, use)

        if kept := self.exchanges():
            before = sum(sheet.fate for sheet in self.sheets().values())
            spent = self.does(pick(GM, ADA, BEN), "Fate", spend, exchanges.show)
            assert sum(sheet.fate for sheet in self.sheets().values()) == before - bool(spent)

    def add_effect(self, pick):
        who, name = Who(name=pick("Mira", "party", "Rat")), pick(*EFFECTS)
        self.does(GM, "effect", lambda t: kit.add_effect(t, who, name, **EFFECTS[name]), changes.show_change)

    def change_hp(self, pick):
        deed, amount = pick((pools.damage, "6"), (pools.heal, "6"), (pools.temporary, 6))
        self.act(GM, lambda table: deed(table, Who(name=pick("Mira", "Tobin, Rat")), amount))

    def move_on(self, pick):
        deed = pick(initiative.end_turn, initiative.end_turn, initiative.delay)
        self.does(GM, deed.__name__, deed, tracker.show)

    def go_back(self, _pick):
        self.does(GM, "back", turn_undo.turn_back, history_ui.show_undone)

    def undo(self, pick):
        user, number = pick(GM, GM, ADA), max(self.first_entry, self.entries() - pick(*range(6)))
        if self.does(user, "undo", lambda t: history.undo(t, number), history_ui.show_undone) and pick(
            False, True
        ):
            self.does(
                user,
                "redo",
                lambda t: history.redo(t, self.entries(), confirmed=True),
                history_ui.show_undone,
            )

    @invariant()
    def the_ledger_replays_to_the_sheets(self):
        assert replayed_sheets(self.connection) == stored_sheets(self.connection)
        for sheet in self.sheets().values():
            assert 0 <= sheet.fate <= 3
            assert all(pool.current <= pool.max for pool in sheet.pools.values())
            assert all(pool.current >= 0 for name, pool in sheet.pools.items() if name != HP)

    @invariant()
    def the_ogre_has_lost_what_the_standing_exchanges_say(self):
        """Nothing else touches its HP. An exchange keeps its new dice when Fate alone is undone."""
        undone = dict(self.connection.execute("SELECT number, amends FROM entries WHERE undone_by"))
        standing = [(each, entry) for _, each, entry in self.exchanges() if entry not in undone]
        for key, ogre in self.sheets().items():
            if ogre.name == "Ogre" and not any(entry in undone.values() for _, entry in standing):
                moved = [exchange.hp_moved(each).get(key, 0) for each, _ in standing]
                assert ogre.hp.current == OGRE_HP + sum(moved)

    def teardown(self):
        self.connection.close()


TestFight = Fight.TestCase
TestFight.settings = settings(
    max_examples=30, stateful_step_count=40, phases=[Phase.generate]
)  # shrinking takes minutes
