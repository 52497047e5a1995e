"""Erasing takes one person's words out of others' history, and leaves everyone else's."""

import pytest

from tests.replay import replayed_sheets, stored_sheets


@pytest.fixture
async def party(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    await play.gm.rolls_up("Pia")
    return play


async def erases(person):
    """Gives all the text that is left in the database's files."""
    play = person.play
    others = {name: play.sheet(name) for (name,) in play.query(OTHERS, person.id)}
    await person.presses(await person.types("privacy delete"), "Erase for good")
    assert {name: play.sheet(name) for name in others} == others
    with play.database() as connection:
        assert replayed_sheets(connection) == stored_sheets(connection)
    path = play.stage.bot.config.database_path
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*")).decode("latin-1").lower()


OTHERS = "SELECT name FROM characters WHERE owner_id != ? AND NOT deleted"


async def test_a_players_names_go_from_others_reasons(party):
    gm, ada = party.gm, party.ada
    await gm.types("hp damage", amount="1", character="Tobin", reason="the old Quillon bridge")
    await gm.types("hp damage", amount="1", character="Tobin", reason="Mira's fire, a Miracle")
    for name in ("the", "Will", "Quillon"):
        await ada.types("sheet edit", field="name", value=name)
    await party.ben.rolls_up("Quillon Stone")
    await gm.types("hp damage", amount="1", character="Tobin", reason="Will the troll eat Quillon Stone?")
    await gm.types("expoints award", amount=1, character="Tobin", reason=f"helped Quillon and <@{ada.id}>")
    await erases(ada)
    assert [reason for (reason,) in party.query("SELECT reason FROM entries WHERE reason != ''")] == [
        "the old Quillon bridge",
        "(erased)'s fire, a Miracle",
        "Will the troll eat Quillon Stone?",
        "helped (erased) and (erased)",
    ]


async def test_a_name_that_another_character_shares_stays(party):
    await party.ben.rolls_up("Mira")
    await party.gm.types("hp damage", amount="1", character="Tobin", reason="Mira's fire")
    await party.ada.presses(await party.ada.types("privacy delete"), "Erase for good")
    assert "Mira's fire" in await party.ben.types("sheet history", character="Tobin")


async def test_a_players_items_go_from_the_history_of_all_who_have_had_them(party):
    ada, ben, gm = party.ada, party.ben, party.gm
    for item in ("Zzyzx", "Rope", "Heirloom"):
        await ada.types("item add", name=item)
        await gm.types("item give", name=item, to="Tobin", character="Mira")
    await ben.types("item give", name="Zzyzx", to="Pia")
    await gm.types("item give", name="Zzyzx", to="Tobin")
    await ben.types("item remove", name="Zzyzx")
    await ben.types("item remove", name="Rope")
    await ben.types("item add", name="Rope")
    await ben.types("item remove", name="Rope")
    left = await erases(ada)
    assert ("zzyzx" in left, "mira" in left) == (False, False)
    assert party.sheet("Tobin").items == {"Heirloom": 1}
    assert "Rope" in await ben.types("sheet history")
    (removal,) = party.query("SELECT max(entry) FROM changes WHERE instr(fields, 'erased')")[0]
    await gm.types("undo", entry=removal)
    assert party.sheet("Tobin").items == {"Heirloom": 1, "(erased 1)": 1}


async def test_all_that_a_gm_put_on_a_sheet_goes_once_it_no_longer_stands(party):
    ada, gm = party.ada, party.gm
    await gm.types("sheet edit", field="portrait", value="https://example.com/zzyzx.png", player=ada)
    await gm.types("sheet edit", field="name", value="Zzyzx", player=ada)
    await ada.types("sheet edit", field="name", value="Mira")
    await ada.types("sheet edit", field="portrait", value="-")
    for name in ("Zzyzx one", "Zzyzx two"):
        await gm.types("item add", name=name, player=ada)
        await ada.types("item remove", name=name)
    await gm.types("gear weapon", name="Zzyzx blade", dice="1d6", character="Mira")
    await gm.types("gear armour", name="Zzyzx mail", bonus=1, character="Mira")
    await gm.types("pool add", name="Zzyzx luck", maximum=3, character="Mira")
    await gm.types("effect add", name="Zzyzx curse", modifies="all -1", character="Mira")
    await ada.types("check", what="brawn")
    await ada.types("attack", target="Tobin")
    await ada.types("effect remove", name="Zzyzx curse")
    await ada.types("pool remove", name="Zzyzx luck")
    for name in ("Zzyzx blade", "Zzyzx mail"):
        await ada.types("gear remove", name=name)
    assert "zzyzx" not in await erases(gm)
    assert "(erased" in await ada.types("sheet history")


async def test_the_owners_text_stays_whatever_a_gm_did_with_it(party):
    ada, gm = party.ada, party.gm
    await ada.types("sheet edit", field="notes", value="Her own words")
    await gm.types("sheet edit", field="notes", value="Zzyzx", player=ada)
    await gm.types("sheet edit", field="notes", value="Her own words", player=ada)
    await ada.types("sheet edit", field="notes", value="Her later words")
    await gm.presses(await gm.types("sheet delete", character="Mira"), "Delete")
    await gm.types("sheet restore", character="Mira")
    await ada.types("sheet edit", field="notes", value="Her last words")
    await gm.types("sheet edit", field="contacts", value="Standing when deleted", player=ada)
    await ada.presses(await ada.types("sheet delete", character="Mira"), "Delete")
    left = await erases(gm)
    assert [words in left for words in ("her own words", "her later words", "zzyzx")] == [True, True, False]
    await ada.types("sheet restore", character="Mira")
    assert party.sheet("Mira").story == {"Notes": "Her last words", "Contacts": "Standing when deleted"}


async def test_a_nickname_counts_only_from_the_persons_first_change(party):
    await party.gm.types("hp damage", amount="1", character="Tobin", reason="pushed by @Ben and @Ada")
    await erases(party.newcomer("Ben"))
    await erases(party.ada)
    assert "pushed by @Ben and (erased)" in await party.ben.types("sheet history")


async def test_what_only_passed_through_a_players_hands_stays(party):
    await party.ben.types("item add", name="Locket")
    await party.ben.types("item give", name="Locket", to="Mira")
    await party.ada.types("item give", name="Locket", to="Pia")
    await party.gm.types("item remove", name="Locket")
    await erases(party.ada)
    assert "erased" not in await party.gm.types("sheet history")


async def test_rolls_that_do_not_name_the_erased_thing_stay(party):
    await party.ada.types("check", what="brawn")
    await party.gm.types("effect add", name="dice", character="Mira")
    await party.gm.types("effect remove", name="dice", character="Mira")
    await erases(party.gm)
    assert party.query("SELECT count(*) FROM rolls") == [(1,)]


async def test_the_bestiary_takes_no_story_from_a_players_character(party):
    await party.ada.types("sheet edit", field="notes", value="Zzyzx")
    await party.gm.types("bestiary save", character="Mira", name="Double")
    assert "zzyzx" not in await erases(party.ada)
