"""The party at a glance, the queue for approval, and what players do for one another."""

from tests.sheets import DEEP, finished


async def test_the_party_is_marked_and_compared(play):
    await play.ada.rolls_up("Mira", 16)
    await play.gm.types("rules set", game="immortal-legacy", approval=True)
    await play.ben.types("build new", name="Tobin", race="Kulgeri")
    await play.ben.types("build skills", ranks="stealth 4")
    await play.newcomer("Cy").builds("Wren")
    party = await play.ada.types("party show", stat="stealth", private=True)
    mira, tobin, wren = party.text.split("<@")[1:]
    assert party.private
    assert "No Stealth" in mira
    assert "Stealth 4 · check +4" in tobin
    assert "in creation" in tobin
    assert "waiting for a GM's approval" in wren
    assert "Brawn 16 · check +2" in await play.ada.types("party show", stat="brawn")
    assert "Speed 10" in await play.ada.types("party show", stat="Speed")
    await play.ada.is_refused("Did you mean Brawn?", "party show", stat="Brwan")


async def test_a_later_page_keeps_the_stat(play):
    for number in range(11):
        play.plant(10**18 + number, finished(DEEP).but(name=f"Extra {number:02}"))
    more = await play.ada.presses(await play.ada.types("party show", stat="logic"), "More")
    assert "Extra 10" in more
    assert "Logic" in more


async def test_the_queue_for_approval(play):
    gm, ada = play.gm, play.ada
    assert "Approval is not needed" in await gm.types("party pending")
    await gm.types("rules set", approval=True)
    await ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    await ada.rolls_up("Draft", finish=False)
    queue = await gm.types("party pending")
    assert queue.buttons == ["Approve Mira", "Decline Mira", "Approve Tobin", "Decline Tobin"]
    assert "Brawn" in await gm.picks(queue, "Look at a sheet", "Tobin")
    assert not (await gm.presses(queue, "Approve Tobin")).private
    assert queue.buttons == ["Approve Mira", "Decline Mira"]
    form = await gm.presses(queue, "Decline Mira")
    assert "Say in a few words" in await gm.fills(form, reason=" ")
    declined = await gm.fills(await gm.presses(queue, "Decline Mira"), reason="No *pirates*")
    assert "“No *pirates*”" in declined
    assert declined.pinged == [ada.id]
    assert "Nobody is waiting" in queue
    assert not play.sheet("Mira").creation.finished
    sheet = await ada.types("build finish", character="Mira")
    assert "Only a GM" in await ada.presses(sheet, "Decline")
    assert "Approve Mira" in (await gm.types("party pending")).buttons


async def test_the_queue_has_typed_prices_and_pages(legacy):
    gm, ada = legacy.gm, legacy.ada
    await ada.builds("Mira")
    await gm.types("expoints award", amount=9, player=ada)
    await gm.types("rules set", approval=True)
    await ada.types("expoints spend", kind="trump", name="Lucky", cost=3)
    for number in range(6):
        legacy.plant(10**18 + number, finished(DEEP).but(name=f"Extra {number}", approved=False))
    queue = await gm.presses(await gm.types("party pending"), "More")
    assert "7 waiting" in queue
    assert "Mira would buy Lucky\nTyped: price 3" in queue
    await gm.presses(queue, "Approve Mira's Lucky")
    assert "Lucky" in legacy.sheet("Mira").abilities
    assert "6 waiting" in queue


async def test_giving_is_one_entry(play):
    ada, ben = play.ada, play.ben
    await ben.rolls_up("Tobin")
    await ben.types("item add", name="gold", quantity=1)
    await ada.rolls_up("Mira")
    await ada.types("item add", name="Gold", quantity=10)
    assert list(await ada.is_offered("item give", "to")) == ["Tobin", "Mira", "stash"]
    await ada.is_refused("too few to part with 11", "item give", name="gold", to="Tobin", quantity=11)
    await ada.is_refused("Name another character", "item give", name="gold", to="Mira")
    await ada.is_refused("must be from 1", "item give", name="gold", to="Tobin", quantity=-1)
    await ben.is_refused("not your character", "item give", name="gold", to="Tobin", character="Mira")
    given = await ada.types("item give", name="GOLD", to="tobin", quantity=4)
    assert "Mira has 6 · Tobin has 5" in given
    await ada.presses(given, "Undo")
    assert [play.sheet(name).items for name in ("Mira", "Tobin")] == [{"Gold": 10}, {"gold": 1}]
    given = await ada.types("item give", name="Gold", to="Tobin", quantity=4)
    await ben.types("item remove", name="gold", quantity=3)
    assert "Only a GM" in await ada.presses(given, "Undo")
    assert "2 gold short" in await play.gm.presses(given, "Undo")


async def test_loot_from_a_foe_tells_nothing_of_the_rest(club):
    await club.gm.types("npc add", name="Ogre")
    await club.gm.types("item add", name="Gold", quantity=7778, character="Ogre")
    given = await club.gm.types("item give", name="Gold", to="Mira", character="Ogre")
    assert given.text == "Someone gives Gold to Mira.\nMira has 1"
    assert "Ogre" not in await club.gm.presses(given, "Undo")
    await club.gm.types("item give", name="Gold", to="Mira", character="Ogre", quantity=2)
    await club.ada.is_refused("no character called", "item give", name="Gold", to="Ogre")
    await club.gm.types("check", what="Brawn", character="Ogre")
    given = await club.ada.types("item give", name="Gold", to="Ogre")
    assert given.text == "Mira gives Gold to Ogre.\nMira has 1"
    await club.gm.types("item remove", name="Gold", quantity=7777, character="Ogre")
    assert "Only a GM" in await club.ada.presses(given, "Undo")
    await club.ben.at(club.thursday).rolls_up("Tobin")
    await club.ada.is_refused("Tobin is in Thursday", "item give", name="Gold", to="Tobin")


async def test_a_split_says_what_is_left_over(play):
    gm = play.gm
    await gm.is_refused("Nobody living", "item split", name="Gold", quantity=5)
    for person, name in ((play.ada, "Mira"), (play.ben, "Tobin"), (play.newcomer("Cy"), "Wren")):
        await person.rolls_up(name)
    await gm.types("hp set", current=-1, character="Wren")
    await gm.is_refused("1 can't be split among 2", "item split", name="Gold", quantity=1)
    split = await gm.types("item split", name="Gold", quantity=45)
    assert "1 left over" in split
    assert "Skipped as dead: Wren" in split
    assert [play.sheet(name).items for name in ("Mira", "Tobin", "Wren")] == [{"Gold": 22}, {"Gold": 22}, {}]
    await gm.types("undo")
    assert [play.sheet(name).items for name in ("Mira", "Tobin")] == [{}, {}]


async def test_any_player_of_the_campaign_heals_another(club):
    ada, ben = club.ada, club.ben
    await ada.types("hp damage", amount="10")
    await ben.is_refused("Only those who play here", "hp heal", amount="3", player=ada)
    await ben.rolls_up("Tobin")
    await ben.presses(await ben.types("hp heal", amount="9", player=ada), "Undo")
    await ben.types("hp heal", amount="3", player=ada)
    assert club.sheet("Mira").hp.current == 23
    await ben.is_refused("not your character", "hp damage", amount="3", player=ada)
    await club.gm.types("npc add", name="Wolf")
    await club.gm.types("check", what="Brawn", character="Wolf")
    await ben.is_refused("only a GM", "hp heal", amount="3", character="Wolf")
