import pytest

from tests.sheets import DEEP, finished


def order(seen):
    return [line.split(" · ")[0] for line in seen.text.splitlines() if line[:2].isdigit()]


async def test_a_whole_evening(legacy):
    play, gm, ada, ben, cy = legacy, legacy.gm, legacy.ada, legacy.ben, legacy.newcomer("Cy")
    for person, name in [(ada, "Mira"), (ben, "Tobin"), (cy, "Cinder")]:
        await person.builds(name)
    assert "The party of 3" in await cy.types("party show")

    added = await gm.types("npc add", name="Wolf", size=-1, count=4)
    assert (added.private, "Wolf 1, Wolf 2, Wolf 3 and Wolf 4, with 25 HP each" in added) == (True, True)
    await ada.is_refused("no character called", "hp damage", amount="5", character="Wolf 1")
    tracker = await gm.types("initiative start")
    play.dice.will_show(9, 2, 9, 5)
    await ada.presses(tracker, "Join")
    late = await ben.presses(tracker, "Join")
    await cy.types("initiative join")
    await cy.is_refused("already in this fight", "initiative join")
    tracker = await gm.types("initiative join", character="wolf")
    assert order(tracker) == ["10 Wolf 1", "10 Mira", "10 Cinder", "03 Tobin"]
    play.dice.will_show(10)
    assert "Goes 1st" in await ben.presses(late, "Re-roll")

    assert "Only a GM" in await ben.presses(tracker, "Next")
    turn = await gm.presses(tracker, "Next")
    assert (tracker.text, tracker.buttons) == ("On to Tobin, round 1.", [])
    assert ("Tobin's turn" in turn, turn.pinged) == (True, [ben.id])
    await ben.types("pool spend", pool="AP", amount=4)
    assert "Wolf 2 dies" in await ben.types("hp damage", amount="26", character="Wolf 2")
    assert "Only a GM" in await ada.presses(turn, "Next")
    turn = await ben.presses(turn, "Next")
    assert ("Wolf's turn" in turn, turn.pinged) == (True, [])

    play.dice.will_show(10, 1)
    bite = await gm.types("check", what="attack", character="Wolf 1", difficulty=9)
    await play.stage.restart()
    forced = await ada.presses(await ada.presses(bite, "Re-roll"), "Force the re-roll")
    assert "16 → 7\n❌ Failure" in forced
    await gm.types("hp damage", amount="25", player=cy, reason="meant for Mira")
    await gm.types("undo")

    turns = []
    for person in (gm, ada, cy):
        turn = await person.presses(turn, "Next")
        turns.append((turn.text.splitlines()[0], turn.pinged))
    assert turns == [
        ("Mira's turn", [ada.id]),
        ("Cinder's turn", [cy.id]),
        ("Tobin's turn", [ben.id]),
    ]
    assert ("Round 2" in turn, play.sheet("Tobin").pools["AP"].current) == (True, 6)
    assert (await cy.types("initiative show")).pinged == []

    assert order(await gm.types("initiative remove", character="Wolf")) == [
        "11 Tobin ◀",
        "10 Mira",
        "10 Cinder",
    ]
    await play.stage.restart()
    assert "after 2 rounds" in await gm.types("initiative end")
    assert "fight is over" in await ben.presses(turn, "Next")
    await gm.types("npc remove", character="Wolf")
    await gm.presses(await gm.types("expoints award", amount=6, reason="the wolves"), "Whole party")
    await gm.types("fate award", player=ada)
    await cy.types("expoints spend", kind="skill", name="guard")
    await cy.types("rest")
    assert "All 3 sheets" in await gm.types("party export")
    sheets = [play.sheet(name) for name in ("Mira", "Tobin", "Cinder")]
    assert [(s.hp.current, s.fate, s.expoints.available) for s in sheets] == [
        (30, 3, 6),
        (30, 2, 6),
        (30, 3, 4),
    ]


@pytest.fixture
async def fight(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    await play.gm.types("npc add", name="Ogre", hp=777)
    await play.gm.types("sheet set", field="brawn", value="29", character="Ogre")
    await play.gm.types("initiative start")
    play.dice.will_show(15, 10, 5)
    for person, options in [(play.ada, {}), (play.ben, {}), (play.gm, {"character": "Ogre"})]:
        await person.types("initiative join", **options)
    return play


async def test_players_see_a_foes_condition_and_never_its_numbers(fight):
    gm, ada = fight.gm, fight.ada
    fight.dice.will_show(13)
    check = await gm.types("check", what="brawn", character="Ogre", difficulty=30)
    hurt = await gm.types("hp damage", amount="7", character="Ogre")
    assert (check.text, hurt.text) == (
        "Ogre · Brawn\n21\n❌ Failure, needing 30",
        "Ogre takes 7 damage\nStill up.",
    )
    assert [
        (aside.private, words in aside)
        for aside, words in [(check.others[0], "Brawn +8"), (hurt.others[0], "770/777")]
    ] == [(True, True)] * 2
    assert (await ada.types("sheet show", character="Ogre")).text == "Ogre · up"
    assert (await gm.types("sheet show", character="Ogre")).private
    assert (await ada.types("hp damage", amount="3", character="Ogre")).others == []
    assert "Ogre · gets HP back · up" in await ada.types("undo")
    assert await ada.is_offered("check", "what", character="Ogre") == {}
    await ada.is_refused("only a GM", "hp heal", amount="3", character="Ogre")
    assert "05 Ogre · hurt" in (await ada.types("initiative show")).text.splitlines()


async def test_foes_outside_the_fight_are_not_suggested_to_players(fight):
    await fight.gm.types("npc add", name="Odious Surprise")
    assert list(await fight.ada.is_offered("hp damage", "character", "o"))[:1] == ["Ogre"]
    assert "Odious Surprise" not in await fight.ada.is_offered("hp damage", "character", "odi")
    assert "Odious Surprise" in await fight.gm.is_offered("hp damage", "character", "odi")


async def test_everyone_acts_once_a_round_when_fate_moves_a_place(fight):
    await fight.gm.types("initiative next")
    await fight.ada.types("initiative next")
    fight.dice.will_show(1)
    assert "Goes 3rd" in await fight.ada.types("fate spend reroll")
    turns = [(await fight.gm.types("initiative next")).text.splitlines()[0] for _ in range(4)]
    assert turns == ["Ogre's turn", "Tobin's turn", "Ogre's turn", "Mira's turn"]


async def test_the_turn_passes_on_when_its_holder_is_removed(fight):
    await fight.gm.types("initiative next")
    await fight.ada.is_refused("Only a GM", "initiative remove")
    assert (await fight.gm.types("initiative remove", player=fight.ada)).pinged == [fight.ben.id]


async def test_one_fight_to_a_channel(fight):
    await fight.gm.is_refused("fight already", "initiative start")
    fight.ada.channel = fight.guild.create_text_channel("other")
    await fight.ada.is_refused("no fight", "initiative show")
    await fight.ada.is_refused("no character called", "hp damage", amount="1", character="Ogre")


@pytest.mark.slow
async def test_packs_number_on_up_to_the_limit(play):
    gm = play.gm
    await gm.types("npc add", name="Rat", count=2)
    assert "Rat 3 to Rat 200" in await gm.types("npc add", name="Rat", count=198, hp=2)
    await gm.is_refused("200 NPCs", "npc add", name="Cat")
    await gm.is_refused("no Sizes", "npc add", name="Cat", size=1)
    assert "Rat 16" in await gm.presses(await gm.types("npc list"), "More")
    assert (await gm.is_offered("npc remove", "character", "ra"))["Rat"] == "Rat ⟨all 200⟩"
    await gm.types("initiative start")
    assert "Rat 16 · " in await gm.presses(await gm.types("initiative join", character="Rat"), "More")
    await gm.types("npc remove", character="rat")
    await gm.types("undo")
    assert "200 NPCs" in await gm.types("npc list")


@pytest.mark.slow
async def test_a_party_of_500_is_paged(play):
    for number in range(500):
        play.plant(10**18 + number, finished(DEEP, earned=10**9).but(name=f"{number:03}".ljust(64, "*")))
    seen = await play.ada.types("party show")
    pages = [seen.text]
    while "More" in seen.buttons:
        pages.append((await play.ada.presses(seen, "More")).text)
    assert all(f"{number:03}*" in pages[number // 10] for number in range(500))


async def test_beginning_a_round_does_not_stand_in_the_way_of_a_players_undo(legacy):
    await legacy.ada.builds("Mira")
    await legacy.gm.types("initiative start")
    await legacy.ada.types("initiative join")
    await legacy.gm.types("initiative next")
    await legacy.ada.types("pool spend", pool="AP", amount=1)
    gained = await legacy.ada.types("item add", name="Rope")
    await legacy.ada.types("initiative next")
    assert "Rope 1 → 0" in await legacy.ada.presses(gained, "Undo")
