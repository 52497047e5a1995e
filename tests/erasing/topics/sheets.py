"""Making and keeping a sheet."""

from bot.rules.sheets.sheet_file import write_sheet
from tests.erasing.trial import MARKER
from tests.outside_sheets import beyond_file
from tests.sheets import LEGACY, finished

IMPERSONAL = {
    "names that the game gives": """
        sheets.Sheet.attributes sheets.Ability.attribute sheets.CreationState.dice
        sheets.CreationState.left sheets.Equalized.lowered sheets.Equalized.raised sheets.Sheet.waiting_for
        sheets.CreationState.allowance sheets.Order.attribute
    """,
    "the bot's own words": "long_sections.section sheets._Upload.assumed",
    "counts and flags": """
        characters.deleted characters.chosen characters.rolled_after players.sets_rolled players.recounted
        long_sections.size
    """,
}


async def scene_with_characters_of_their_own(play, kept):
    gm = play.gm
    await gm.rolls_up(f"{MARKER} the first")
    await gm.presses(await gm.types("sheet delete", character=f"{MARKER} the first"), "Delete")
    await gm.types("rules set", game="immortal-legacy")
    await gm.builds(MARKER, race=f"{MARKER} folk", size=0)
    await gm.types("sheet edit", field="notes", value=f"{MARKER} " * 160)
    await gm.types("sheet edit", field="contacts", value=f"{MARKER} " * 160)
    namesake = write_sheet(finished(LEGACY).but(name=MARKER))
    await gm.types("sheet import", file=("sheet.json", namesake))
    await play.ben.builds("Tobin")
    await play.ben.types("hp damage", amount="1", reason=f"tripped by {MARKER} and <@{gm.id}>")


async def scene_of_a_skill_of_their_own(play, kept):
    await play.gm.types("rules set", game="percentile")
    await play.gm.builds("Ruth")
    await play.gm.types("sheet set", field=MARKER, value="52")
    play.dice.will_show(10)
    await play.gm.types("check", what=MARKER)
    await play.ben.builds("Tobin")
    name = kept("So do races, skills and abilities")
    await play.gm.types("sheet set", field=name, value="52", player=play.ben)
    play.dice.will_show(10)
    await play.ben.types("check", what=name)


async def scene_of_another_tools_file(play, kept):
    file = ("hero.json", beyond_file(MARKER, feats=[MARKER], items=[MARKER]))
    await play.gm.presses(await play.gm.types("sheet import", file=file), "Import")
    await play.gm.types("sheet import", file=file)


async def scene_on_anothers_sheet(play, kept):
    gm, ben = play.gm, play.ben
    await gm.types("rules set", game="immortal-legacy")
    await ben.builds("Tobin")
    for field, before in {"name": "Tobin", "portrait": "-", "notes": "-"}.items():
        await gm.types("sheet edit", field=field, value=f"https://example.com/{MARKER}", player=ben)
        await ben.types("sheet edit", field=field, value=before)
    await gm.types("item add", name=MARKER, player=ben)
    await ben.types("item remove", name=MARKER)
    await gm.types("item add", name=kept("What stands on someone else's sheet is theirs"), player=ben)
    name = kept("So do races, skills and abilities")
    await gm.types("sheet set", field="Race", value=name, player=ben)
    await gm.types("sheet set", field=f"occupation: {name}", value="2", player=ben)
    await gm.types("sheet set", field="trump", value=name, player=ben)


async def scene_of_a_purchase_that_waits(play, kept):
    gm = play.gm
    await gm.types("rules set", game="immortal-legacy")
    player = gm.at(await play.campaign("Thursday", play.ben))
    ben = play.ben.at(player.channel)
    await player.builds("Pia")
    await ben.types("expoints award", amount=20, character="Pia")
    await ben.types("rules set", approval=True)
    await player.types("expoints spend", kind="trump", name=MARKER, cost=2)
