import discord
import pytest

from tests.sheets import DEEP, LEGACY, at_every_limit, finished

NASTY = "**@everyone** <@1> [a](https://x.io) `c` ||d|| _e_"


async def test_a_sheet(play):
    await play.ada.rolls_up("Mira", 16, 7, finish=False)
    await play.ada.types("hp damage", amount="6")
    seen = await play.ben.types("sheet show", player=play.ada)
    expected = [
        "in creation",
        "▰▰▰▰▰▰▰▰▱▱ HP 24/30 · up",
        "Fate ◆◆◆◇◇",
        "16 +2 Brawn",
        "07 -1 Heartiness",
        "rolled in order · set 1",
    ]
    assert [words for words in expected if words not in seen] == []
    assert (seen.private, (await play.ada.types("sheet show", private=True)).private) == (False, True)
    assert "Mira · Logic" in await play.ada.picks(seen, "Roll a check", "Logic")
    assert (await play.ben.picks(seen, "Roll a check", "Logic")).refused


async def test_listing_choosing_and_deleting(play):
    ada = play.ada
    await ada.rolls_up("Zoë O’Hara")
    await ada.rolls_up("Pia")
    assert "now plays Zoë" in await ada.types("sheet use", character="  zoe  o'hara")
    listing = await ada.types("sheet list")
    assert "Zoë O’Hara · active" in listing
    assert (await play.ben.picks(listing, "Play as", "Pia")).refused
    await ada.picks(listing, "Play as", "Pia")
    await ada.is_refused("Did you mean Pia", "sheet use", character="Piia")
    await play.ben.is_refused("not your character", "sheet delete", character="Pia")
    await ada.presses(await ada.types("sheet delete", character="Pia"), "Cancel")
    assert "now plays Zoë" in await ada.presses(await ada.types("sheet delete", character="Pia"), "Delete")
    assert "Pia" not in await play.ben.types("sheet list", player=ada)


async def test_a_shared_name_asks_which(play):
    await play.ada.rolls_up("Mira", 18)
    await play.ben.rolls_up("mira", 3)
    assert f"mira #2, <@{play.ben.id}>" in await play.gm.is_refused("Which", "sheet show", character="Mira")
    assert list(await play.gm.is_offered("sheet show", "character", "mi")) == ["Mira #1", "mira #2"]
    assert "03 -3 Brawn" in await play.gm.types("sheet show", character="mira #2")
    assert "18 +3 Brawn" in await play.gm.types("sheet show", character="mira", player=play.ada)


async def test_editing(play):
    ada = play.ada
    await ada.rolls_up("Mira")
    await ada.types("sheet edit", field="notes", value="Owes Ben")
    await ada.fills(await ada.types("sheet edit", field="idea"), Concept="Scout")
    form = await ada.types("sheet edit")
    await play.stage.restart()
    await ada.fills(form, Name="Mira Vale", Portrait="https://example.com/m.png")
    sheet = play.sheet("Mira Vale")
    assert (sheet.story, sheet.portrait) == (
        {"Notes": "Owes Ben", "Concept": "Scout"},
        "https://example.com/m.png",
    )
    assert "Owes Ben" in await ada.presses(await ada.types("sheet show"), "Story")
    assert "Notes cleared" in await ada.types("sheet edit", field="notes", value="-")
    await ada.is_refused("https://", "sheet edit", field="portrait", value="me.png")
    await ada.is_refused("limit is 1,000", "sheet edit", field="notes", value="x" * 1001)
    await ada.is_refused("limit is 64", "sheet edit", field="name", value="x" * 65)
    await ada.is_refused("blank", "sheet edit", field="name", value="\u200b")
    await ada.is_refused("which field", "sheet edit", value="x")
    await play.ben.is_refused("not your character", "sheet edit", field="notes", value="x", player=ada)


async def test_a_gm_sets_numbers(play):
    await play.ada.rolls_up("Mira")
    for field, value in {
        "brawn": "30",
        "fate": "0",
        "earned": "1,200",
        "expoints spent": "7",
        "creation": "reopen",
    }.items():
        await play.gm.types("sheet set", field=field, value=value, player=play.ada)
    sheet = play.sheet("Mira")
    assert (sheet.attributes["Brawn"], sheet.fate, sheet.expoints.available, sheet.creation.finished) == (
        30,
        0,
        1193,
        False,
    )
    for field, value, cause in [
        ("brawn", "31", "1 to 30"),
        ("fate", "6", "0 to 5"),
        ("earned", "6", "above Earned"),
        ("fate", "+1", "new total"),
        ("hp", "3", "/hp set"),
    ]:
        await play.gm.is_refused(cause, "sheet set", field=field, value=value, player=play.ada)
    await play.ada.is_refused("Only a GM", "sheet set", field="fate", value="5")


async def test_items(play):
    await play.ada.rolls_up("Mira")
    await play.ada.types("item add", name="Gold", quantity=30)
    assert "Gold 30 → 31" in await play.ada.types("item add", name="gold")
    await play.ada.is_refused("too few", "item remove", name="gold", quantity=32)
    await play.ada.is_refused("1 to 1,000,000", "item add", name="gold", quantity=-1)
    assert await play.ada.is_offered("item remove", "name") == {"Gold": "Gold ⟨×31⟩"}
    await play.ada.types("item remove", name="GOLD", quantity=31)
    assert play.sheet("Mira").items == {}


async def test_typed_words_stay_words(play):
    escaped = r"\*\*\@everyone\*\* \<\@1> \[a\](https\://x.io) \`c\` \|\|d\|\| \_e\_"
    replies = [
        await play.ada.rolls_up(NASTY),
        await play.ada.types("check", what="brawn"),
        await play.ben.types("roll", dice=f"d20 # {NASTY}"),
        await play.ada.types("hp damage", amount="1", reason=NASTY),
        await play.ada.types("sheet history"),
        await play.gm.types("expoints award", amount=1, player=play.ada),
        await play.gm.types("party show"),
        await play.ada.is_refused("already", "roll-stats", name=NASTY),
    ]
    for seen in replies:
        assert (escaped in seen.raw, NASTY in seen.raw, seen.pinged) == (True, False, [])


async def test_who_is_a_gm(play):
    manager = play.newcomer(
        "Max", roles=[play.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))]
    )
    master = play.newcomer("Dee", roles=[play.guild.create_role("dungeon  master")])
    keepers = play.guild.create_role("Keepers")
    keeper = play.newcomer("Kit", roles=[keepers])
    await master.types("npc list")
    await keeper.is_refused("Only a GM", "npc list")
    await master.is_refused("Manage Server", "rules set", gm_role=keepers)
    await manager.types("rules set", gm_role=keepers)
    await master.is_refused("Only a GM", "npc list")
    await keeper.types("rules set", approval=True)
    await keeper.presses(await keeper.types("rules reset"), "Reset")
    await keeper.types("npc list")
    await manager.presses(await manager.types("rules reset"), "Reset")
    await master.types("npc list")


async def test_a_gm_is_known_before_the_server_is_cached(play):
    bot = play.stage.bot
    bot._connection._remove_guild(bot.get_guild(play.guild.id))
    assert "0 NPCs" in await play.gm.types("npc list")


async def test_25_characters_at_most(play):
    for number in range(25):
        play.plant(play.ada.id, finished(DEEP).but(name=f"{number:*<64}"))
    await play.ada.is_refused("25 characters", "roll-stats", name="One more")
    await play.ada.types("sheet list")


@pytest.mark.parametrize("letter", "*😀")
@pytest.mark.parametrize("game", [DEEP, LEGACY], ids=lambda game: game.id)
@pytest.mark.slow
async def test_a_sheet_at_every_limit_shows_whole(play, game, letter):
    sheet = at_every_limit(game, letter)
    play.plant(play.ada.id, sheet)
    seen, text = await play.ada.types("sheet show"), ""
    for section in [None, *(name for name in ("Abilities", "Story", "Inventory") if name in seen.buttons)]:
        if section:
            await play.ada.presses(seen, section)
        text += seen.text
        while "More" in seen.buttons:
            text += (await play.ada.presses(seen, "More")).text
    assert "more than one message" not in text
    assert all(name in text for name in (*sheet.items, *sheet.abilities))
    assert text.count(letter * 1000) == len(sheet.story)
    await play.ada.is_refused("limit is 200", "item add", name="straw")

    await play.gm.types("sheet set", field="creation", value="reopen", player=play.ada)
    editor = await play.ada.types("build assign")
    while "Next" in editor.buttons:
        await play.ada.presses(editor, "Next")
        if "Take back" in editor.buttons:
            await play.ada.presses(editor, "Take back")
        assert "more than one message" not in editor


async def test_a_name_that_was_stored_with_a_tag_in_it_can_still_be_picked(play):
    play.plant(play.ada.id, finished(DEEP).but(items={"<:gem:123> Ruby": 3}))
    ((value, label),) = (await play.ada.is_offered("item remove", "name")).items()
    for sent in (value, label):
        await play.ada.types("item remove", name=sent)
    assert play.sheet("Mira").items == {"<:gem:123> Ruby": 1}
