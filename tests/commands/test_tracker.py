"""What the tracker offers and marks, and what stays spent when a round is taken back."""

import pytest

from bot.actions.core.characters import Who
from bot.actions.core.table import Caller, Table
from bot.actions.fight import _long_fights, _passing_time
from bot.actions.play import pools
from bot.rules import limits
from bot.rules.game.game_file import bundled
from bot.rules.sheets.kit import Effect, Modifier
from bot.store.characters import NPC
from bot.ui.frame.workshop import Workshop
from tests.commands.test_attacks import MISS, attacks, fight, left  # noqa: F401
from tests.commands.test_largest import LETTERS, long
from tests.sheets import DEEP, LEGACY, finished

END = "End the fight"


@pytest.fixture(params=["short", "long"])
async def table(fight, request, monkeypatch):  # noqa: F811
    """Each test is played again with its work set aside, as a long fight's is."""
    if request.param == "long":
        monkeypatch.setattr(_long_fights, "_QUICKLY_WORKED", 0)
    return fight


async def goes(play, *ways):
    return [await play.gm.types(f"initiative {way}") for way in ways][-1]


@pytest.fixture
async def second_round(table):
    """Round 2 has begun, and Mira has spent 3 of her 6 AP in it."""
    await goes(table, "next", "next", "next")
    table.attack = await attacks(table.ada, MISS)
    return table


async def test_what_was_spent_stays_spent_however_often_the_round_comes_again(second_round):
    for _ in range(2):
        assert "Mira ◀ · HP 30/30 · AP 3/6" in await goes(second_round, "back", "next")
    await attacks(second_round.ada, MISS)
    await goes(second_round, "next", "back", "back", "next")
    assert (left(second_round, "Mira"), left(second_round, "Tobin")) == (0, 6)
    await goes(second_round, "next", "next", "next")
    assert left(second_round, "Mira") == 6


async def test_it_stays_spent_through_undo_and_redo(second_round):
    gm = second_round.gm
    await gm.presses(await gm.types("undo"), "Redo")
    assert left(second_round, "Mira") == 3
    await gm.presses(await goes(second_round, "back", "next"), "Undo")
    await gm.presses(await gm.presses(await goes(second_round, "next"), "Undo"), "Redo")
    assert left(second_round, "Mira") == 3


async def test_undoing_the_attack_gives_it_back_in_the_round_that_came_again(second_round):
    await goes(second_round, "back", "next")
    undone = await second_round.gm.presses(second_round.attack, "GM: undo")
    assert left(second_round, "Mira") == 6
    await goes(second_round, "back", "next")
    assert left(second_round, "Mira") == 6
    await second_round.gm.presses(undone, "Redo")
    assert left(second_round, "Mira") == 3


async def test_each_round_keeps_its_own_spending(second_round):
    await goes(second_round, "next", "next", "next")
    await second_round.ada.types("pool spend", pool="AP", amount=1)
    await goes(second_round, *["back"] * 4)
    await second_round.ben.types("pool spend", pool="AP", amount=2)  # in round 1
    await goes(second_round, "next")
    assert (left(second_round, "Mira"), left(second_round, "Tobin")) == (3, 6)
    await goes(second_round, "next", "next", "next")
    assert left(second_round, "Mira") == 5


async def test_so_it_is_with_any_pool_that_a_round_refills_and_with_its_ticks(table):
    text = bundled()[LEGACY.id].replace("[pools.MP]", "[pools.MP]\neach_round = true")
    await table.gm.types("rules import", file=("x.toml", text.encode()))
    await table.ada.types("effect add", name="Drained", each_turn="MP -1")
    await goes(table, "next", "next", "next")
    spent = await table.ada.types("pool spend", pool="MP", amount=4)
    await goes(table, "back", "next")
    assert left(table, "Mira", "MP") == 15 - 1 - 4
    await table.gm.presses(spent, "Undo")
    assert left(table, "Mira", "MP") == 15 - 1


@pytest.mark.parametrize(("side", "told"), [("foes", "Every foe is down"), ("party", "Every hero is down")])
async def test_end_is_offered_once_a_side_is_down(table, side, told):
    await table.ada.types("effect add", name="Hasted", rounds=9)
    assert END not in table.tracker.buttons
    await table.gm.types("hp damage", amount="30", character=side)
    assert told in table.tracker
    assert "Only a GM" in await table.ada.presses(table.tracker, END)
    assert "Ended with it: Hasted on Mira" in await table.gm.presses(table.tracker, END)
    assert (table.tracker.buttons, table.query("SELECT id FROM fights")) == ([], [])


async def test_an_old_end_button_leaves_the_next_fight_alone(table):
    await table.gm.types("hp damage", amount="99", character="party, foes")
    assert table.tracker.buttons == ["Join", END]
    await table.lose_track_of_cards()
    await goes(table, "end", "start")
    assert "That fight is over" in await table.gm.presses(table.tracker, END)


async def test_a_pack_has_a_menu_only_while_one_of_it_can_attack(table):
    tracker = await goes(table, "next", "next")
    await table.gm.types("pool spend", pool="AP", amount=4, character="Wolf 1-2")
    assert tracker.menus
    await table.gm.picks(tracker, "Wolf attacks", "Mira")
    assert not tracker.menus


async def test_without_ap_whoever_has_acted_is_marked_for_the_round(play):
    def marked(seen):
        return [line[3:].split(" · ")[0].strip() for line in seen.text.splitlines() if "✓ has acted" in line]

    play.plant(play.ada.id, finished(DEEP))
    await play.gm.types("npc add", name="Orc", count=2, hp=99)
    play.dice.will_show(20, 1)
    await play.gm.types("initiative start", character="party, Orc")
    tracker = await goes(play, "next")
    assert marked(tracker) == []
    attack = await play.ada.picks(tracker, "Mira attacks", "Orc 1")
    assert marked(tracker) == ["Mira ◀"]
    await play.gm.presses(attack, "GM: undo")
    assert marked(tracker) == []
    tracker = await goes(play, "next")
    await play.gm.types("attack", target="Mira", character="Orc 2")
    assert marked(tracker) == ["Orc 2"]
    assert marked(await goes(play, "next")) == []
    await play.ada.types("attack", target="Orc 1")
    assert marked(await goes(play, "back")) == ["Orc 2"]
    assert marked(await goes(play, "next")) == ["Mira ◀"]


async def test_with_ap_nobody_is_marked(second_round):
    assert "has acted" not in await goes(second_round, "show")


@LETTERS
@pytest.mark.parametrize("name_length", [3, limits.NAME])
async def test_the_fullest_tracker_fits_one_message(legacy, letter, name_length):
    effect = Effect(
        modifies=tuple(Modifier(of=name, by="+999") for name in LEGACY.attributes.names[: limits.MODIFIERS]),
        each_turn=(Modifier(of="HP", by="-1"),),
        rounds=2,
    )
    effects = {long(number, letter, name_length): effect for number in range(limits.EFFECTS)}
    for number in range(16):
        sheet = finished(LEGACY).but(name=long(f"P{number}", letter), effects=effects)
        legacy.plant(10**18 + number, sheet)
    await legacy.gm.types("hp set", current=limits.AMOUNT, maximum=limits.AMOUNT, character="party")
    await legacy.gm.types("initiative start", character="party")
    for way in ("next", "next", "back"):
        assert await (await goes(legacy, way)).files() == {}


async def test_a_long_fight_is_worked_out_aside_and_a_change_meanwhile_is_kept(legacy, monkeypatch):
    burning = Effect(each_turn=(Modifier(of="HP", by="-1"),), rounds=9)
    effects = {f"Burning {number}": burning for number in range(limits.EFFECTS)}
    for number in range(1, 41):
        legacy.plant(NPC, finished(LEGACY).but(name=f"Imp {number}", effects=effects))
    await legacy.gm.types("initiative start", character="Imp")
    on_the_writer, play, aside = [], _passing_time._PassingTime.play, Workshop.aside

    def watched(time):
        on_the_writer.extend([time._fighter.name] * time._table.is_shared)
        return play(time)

    async def with_a_wound_meanwhile(workshop, job):
        result = await aside(workshop, job)
        if isinstance(result[1][0], _passing_time.Passed):
            await legacy.stage.bot.database.write(legacy.guild.id, wound)
        return result

    def wound(scope):
        gm = Caller(legacy.guild.id, legacy.gm.channel.id, legacy.gm.id, "GM", 0, manages_server=True)
        pools.damage(Table(scope, gm, legacy.dice), Who(name="Imp 7"), "5")

    monkeypatch.setattr(_passing_time._PassingTime, "play", watched)
    monkeypatch.setattr(Workshop, "aside", with_a_wound_meanwhile)
    await goes(legacy, "next")
    assert on_the_writer == ["Imp 7"]
    assert [legacy.sheet(f"Imp {number}").hp.current for number in (6, 7)] == [10, 5]
