"""The journal, pictures, random tables, clocks, the stash and gifts."""

from tests.erasing.trial import MARKER
from tests.pictures import picture

IMPERSONAL = {
    "the bot's own words and names": "pages.audience pictures.holder pictures.file binder.RandomTable.die",
    "dice": "binder.Throw.dice",
    "counts, flags and references": """
        pages.revealed pages.removed pages.picture_id pictures.size random_tables.hidden random_tables.removed
        clocks.size clocks.filled clocks.hidden clocks.removed stash.quantity gifts.entry
    """,
}


async def scene_of_a_journal(play, kept):
    gm = play.gm
    page = await gm.types("journal add", title=MARKER, text=MARKER, picture=("a.png", picture()))
    await gm.fills(await gm.presses(page, "Edit"), title=f"{MARKER} 2", text="Other")
    await gm.types("journal add", title=MARKER, text=MARKER, for_="me")
    await gm.types("journal remove", title=MARKER)
    anothers = await play.ada.types("journal add", title="Inn", text="Warm.")
    await gm.fills(await gm.presses(anothers, "Edit"), title=MARKER, text=MARKER)
    standing = kept("Another's page that you edited keeps its present text")
    await gm.fills(await gm.presses(anothers, "Edit"), title="Inn", text=standing)


async def scene_of_tables_and_clocks(play, kept):
    name = kept("Random tables, clocks and the stash, with their history")
    await play.gm.types("table add", name=name, entries=f"1d4 {name} [[{name} 2]]", deck=True)
    await play.gm.types("table roll", name=name)
    await play.gm.types("clock add", name=name, size=4)
    await play.gm.types("clock tick", name=name)


async def scene_of_a_stash_and_gifts(play, kept):
    gm, ada = play.gm, play.ada
    await gm.types("item add", name=kept("What lies in the stash is the party's"), character="stash")
    await gm.types("item add", name=MARKER, character="stash")
    await ada.types("item remove", name=MARKER, character="stash")
    await gm.rolls_up("Pia")
    await ada.presses(await gm.types("sheet give", character="Pia", player=ada), "Accept")
    await ada.types("sheet give", character="Pia", player=gm)
