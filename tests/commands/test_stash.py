"""The stash, loot, and handing a character over."""

import random
from collections import Counter

import pytest


def everything(play, *names):
    held = Counter(dict(play.query("SELECT name, quantity FROM stash WHERE quantity")))
    return sum((Counter(play.sheet(name).items) for name in names), held)


async def test_anyone_puts_in_and_takes_out_in_the_open(party):
    ada, ben = party.ada, party.ben
    assert "Stash" not in await ada.types("party show")
    await ada.types("item add", name="Rope", quantity=3)
    put = await ada.types("item give", name="rope", to="stash", quantity=2)
    assert put.text == "Mira puts Rope ×2 in the stash.\nMira has 1 · The stash has 2"
    assert await ben.is_offered("item give", "name", character="stash") == {"Rope": "Rope ⟨×2⟩"}
    assert "Tobin takes Rope from" in await ben.types(
        "item give", name="Rope", character="the Stash", to="Tobin"
    )
    assert "too few" in await ada.presses(put, "Undo")
    await ben.is_refused("The stash has 1 of Rope", "item remove", name="Rope", quantity=2, character="stash")
    await ben.types("item add", name="Lamp", character="stash")
    assert (await ada.types("party show")).text.endswith("Stash\nLamp, Rope")
    assert "Lamp 1 → 0" in await ben.types("undo")


async def test_a_long_stash_has_a_button(party):
    for number in range(8):
        await party.ada.types("item add", name=f"Gem {number}", character="stash")
    assert "Gem 7" in await party.ben.presses(await party.ben.types("party show"), "The whole stash")


async def test_a_character_called_stash_is_still_found(party):
    await party.ben.rolls_up("Stash")
    await party.ben.types("item add", name="Rope", character="stash")
    assert party.sheet("Stash").items == {"Rope": 1}


async def test_another_campaigns_player_is_kept_out(club):
    await club.ben.is_refused("Only those who play here", "item add", name="Rope", character="stash")
    await club.ada.types("item add", name="Rope", character="stash")
    assert "Rope" not in await club.ben.at(club.thursday).types("party show")


async def test_a_potion_from_the_stash_can_be_drunk(fifth):
    await fifth.ada.builds("Mira")
    await fifth.gm.types("item add", name="Potion of Healing", character="stash")
    await fifth.ada.types("item give", name="potion of healing", character="stash", to="Mira")
    assert "Potion of Healing" in fifth.sheet("Mira").actions


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({"from_": "Orc 1"}, {"Orc 2": 45, "Mira": 27, "Tobin": 22, "stash": 8}),
        ({"from_": "Orc", "quantity": 51}, {"Orc 2": 39, "Mira": 30, "Tobin": 25, "stash": 8}),
        ({"from_": "Mira"}, {"Orc 1": 45, "Orc 2": 45, "Mira": 2, "Tobin": 2, "stash": 8}),
        ({"from_": "stash"}, {"Orc 1": 45, "Orc 2": 45, "Mira": 8, "Tobin": 3, "stash": 1}),
        ({"quantity": 3}, {"Orc 1": 45, "Orc 2": 45, "Mira": 6, "Tobin": 1, "stash": 8}),
    ],
)
async def test_a_split_takes_from_its_source_and_stashes_the_rest(party, options, left):
    def gold():
        held = {name: party.sheet(name).items.get("Gold") for name in ("Orc 1", "Orc 2", "Mira", "Tobin")}
        held["stash"] = party.query("SELECT quantity FROM stash")[0][0]
        return {name: count for name, count in held.items() if count}

    await party.gm.types("npc add", name="Orc", count=2)
    for holder, quantity in (("Orc", 45), ("Mira", 5), ("stash", 7)):
        await party.gm.types("item add", name="Gold", quantity=quantity, character=holder)
    before, shared = gold(), await party.gm.types("item split", name="Gold", **options)
    assert (gold(), "Orc" in shared) == (left, False)
    await party.gm.presses(shared, "Undo")
    assert gold() == before
    await party.gm.is_refused("only 90 of Gold", "item split", name="Gold", from_="Orc", quantity=91)
    await party.gm.is_refused("Give the quantity", "item split", name="Silver")


async def test_no_run_of_handing_over_and_undoing_makes_or_loses_anything(party):
    chance, gm, places = random.Random(1), party.gm, ["Mira", "Tobin", "stash"]
    await gm.types("item add", name="Gold", quantity=30, character="Mira")
    ((first,),) = party.query("SELECT max(number) + 1 FROM entries")
    done = Counter()
    for _ in range(120):
        source, to = chance.sample(places, 2)
        command, options = chance.choice(
            [
                (
                    "item give",
                    {"name": "Gold", "character": source, "to": to, "quantity": chance.randint(1, 9)},
                ),
                ("item split", {"name": "Gold", "from_": source, "quantity": chance.randint(2, 9)}),
                ("undo", {"entry": chance.randint(first, first + done.total())}),
            ]
        )
        done[command] += not (await gm.tries(command, **options)).refused
        assert everything(party, "Mira", "Tobin") == {"Gold": 30}
    assert min(done.values()) > 10


async def test_a_character_is_handed_over_when_the_player_accepts(play):
    gm, ada = play.gm, play.ada
    await gm.types("rules set", approval=True)
    await gm.rolls_up("Pia")
    await gm.types("item add", name="Rope")
    offer = await gm.types("sheet give", character="Pia", player=ada)
    assert offer.pinged == [ada.id]
    assert all([(await play.ben.presses(offer, label)).refused for label in ("Accept", "Decline")])
    await ada.is_refused("no character", "sheet show")
    await ada.presses(offer, "Accept")
    assert "Pia" in await ada.types("check", what="Agility")
    assert "Rope" in await ada.types("sheet history")
    await gm.is_refused("no character", "sheet show")
    undone = await gm.presses(offer, "Undo")
    await ada.is_refused("no character", "sheet show")
    await gm.presses(undone, "Redo")
    await gm.presses(await gm.types("privacy delete"), "Erase for good")
    assert "Pia" in await ada.types("sheet show")


async def test_the_giver_loses_their_hold_on_the_character(party):
    await party.ada.types("item add", name="Rope")
    await party.ben.is_refused("not your character", "sheet give", character="Mira", player=party.ben)
    twice = [
        await party.ada.types("sheet give", character="Mira", player=each) for each in (party.ben, party.gm)
    ]
    await party.ben.presses(twice[0], "Accept")
    assert "no longer there" in await party.gm.presses(twice[1], "Accept")
    await party.ada.is_refused(
        "not yours", "undo", entry=party.query("SELECT max(number) - 1 FROM entries")[0][0]
    )


async def test_a_foe_can_be_given_but_not_in_a_fight(party):
    await party.gm.types("npc add", name="Squire")
    offer = await party.gm.types("sheet give", character="Squire", player=party.ada)
    await party.gm.types("initiative start", character="Squire")
    assert "change sides" in await party.ada.presses(offer, "Accept")
    await party.gm.types("initiative end")
    await party.ada.presses(offer, "Accept")
    assert "Squire" in await party.ada.presses(offer, "Sheet")


async def test_a_misspelling_that_was_undone_is_gone(play):
    await play.gm.types("item add", name="pOtion", character="stash")
    await play.gm.types("undo")
    assert "Potion" in await play.gm.types("item add", name="Potion", character="stash")
