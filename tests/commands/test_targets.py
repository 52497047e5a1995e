"""One command for several characters, and one check from them all."""

import pytest

from tests.sheets import DEEP, finished

EVERYONE = ["Mira", "Tobin", "Salt and Pepper", *(f"Wolf {number}" for number in range(1, 6))]


@pytest.fixture
async def pack(play):
    """Wolf 5 and Salt and Pepper are not in the fight."""
    for person, name in [(play.ada, "Mira"), (play.ben, "Tobin")]:
        play.plant(person.id, finished(DEEP).but(name=name))
    await play.gm.types("npc add", name="Salt and Pepper")
    await play.gm.types("npc add", name="Wolf", count=5)
    await play.gm.types("initiative start", character="party, Wolf 1-4")
    return play


def hurt(play):
    return [name.removeprefix("Wolf ") for name in EVERYONE if play.sheet(name).hp.current < 30]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wolf", "1 2 3 4"),
        ("Wolves", "1 2 3 4"),
        ("wolf2, wolf4-5", "2 4 5"),
        ("foes", "1 2 3 4"),
        ("the party", "Mira Tobin"),
        ("Wolf 2-3", "2 3"),
        ("wolf 4 – 5", "4 5"),
        ("Wolf 1 to 2", "1 2"),
        ("Mira, Wolf 2", "Mira 2"),
        ("Wolf 1, 3 and 5", "1 3 5"),
        ("Wolf 1, Wolf 1-2,", "1 2"),
        ("Salt and Pepper", "Salt and Pepper"),
        ("Tobin; salt and pepper", "Tobin Salt and Pepper"),
    ],
)
async def test_what_a_list_means(pack, typed, meant):
    await pack.gm.types("hp damage", amount="1", character=typed)
    assert " ".join(hurt(pack)) == meant


async def test_a_whole_name_wins(pack):
    await pack.ben.types("sheet edit", field="name", value="Party")
    await pack.gm.types("hp damage", amount="1", character="party")
    assert (pack.sheet("Party").hp.current, pack.sheet("Mira").hp.current) == (29, 30)


async def test_one_command_is_one_roll_one_message_and_one_undo(pack):
    pack.dice.will_show(4)
    burnt = await pack.ada.types("hp damage", amount="1d6", character="Wolf")
    assert ([pack.sheet(f"Wolf {n}").hp.current for n in (1, 4)], burnt.others) == ([26, 26], [])
    assert "26" not in burnt
    await pack.gm.presses(burnt, "GM: undo")
    assert hurt(pack) == []


async def test_all_or_nothing(pack):
    await pack.gm.is_refused("Wulf", "hp damage", amount="1", character="Mira, Wulf")
    await pack.ada.is_refused("GM", "hp damage", amount="1", character="Mira, Tobin")
    await pack.ada.is_refused("no character called", "hp damage", amount="1", character="Wolf 1, Wolf 5")
    await pack.ada.types("pool add", name="Luck", maximum=2)
    await pack.gm.is_refused("Tobin", "pool spend", pool="Luck", amount=1, character="party")


async def test_suggestions_complete_the_last_of_a_list(pack):
    assert next(iter(await pack.ada.is_offered("attack", "target"))).startswith("Wolf")
    offered = await pack.ada.is_offered("attack", "target", "Wolf 1, wo")
    assert {"Wolf 1, Wolf 2", "Wolf 1, Wolf"} <= set(offered)
    assert "Wolf 1, Wolf 5" not in offered


async def test_a_call_for_a_check_fills_in_and_fate_works_on_each(pack):
    ada, gm = pack.ada, pack.gm
    card = await gm.types("ask", what="savvy", difficulty=12)
    assert "Savvy · difficulty 12\n⬜ Mira · yet to roll\n⬜ Tobin" in card
    pack.dice.will_show(5, 12, 20)
    await ada.presses(card, "Roll")
    assert "rolled already" in await ada.presses(card, "Roll")
    assert "Only a GM" in await ada.presses(card, "GM: roll for the rest")
    await pack.stage.restart()
    await gm.presses(card, "GM: roll for the rest")
    assert ("❌ Mira 5" in card, "✅ Tobin 12" in card, card.buttons) == (True, True, [])
    await ada.presses(await ada.picks(card, "Fate on", "Mira"), "Re-roll")
    assert ("✅ Mira 20" in card, pack.sheet("Mira").fate) == (True, 2)


async def test_a_secret_call_tells_only_gms(pack):
    card = await pack.gm.types("ask", what="savvy", difficulty=17, secret=True, character="Mira")
    pack.dice.will_show(13)
    await pack.ada.presses(card, "Roll")
    assert ("Mira has rolled" in card, "13" in card, "17" in card) == (True, False, False)
    assert "Only a GM" in await pack.ada.presses(card, "GM: results")
    assert "difficulty 17" in await pack.gm.presses(card, "GM: results")


async def test_a_packs_check_shows_the_table_totals_alone(pack):
    await pack.gm.types("sheet set", field="Brawn", value="29", character="Wolf")
    pack.dice.will_show(1, 2, 3, 4)
    card = await pack.gm.types("check", what="Brawn", difficulty=11, character="Wolf")
    assert card.text.splitlines() == [
        "Brawn · difficulty 11",
        "❌ Wolf 1 9 · Failure",
        "❌ Wolf 2 10 · Failure",
        "✅ Wolf 3 11 · Success",
        "✅ Wolf 4 12 · Success",
    ]
