"""Classes, features and the library."""

from tests.erasing.trial import MARKER

IMPERSONAL = {
    "a name that the game gives": """
        sheets.Sheet.increases sheets.CreationState.raised sheets.CreationState.waived
    """,
    "the library's or the game's words": "sheets.Sheet.shield sheets.Sheet.armour_limits sheets.Action.note",
    "a spell of the library's": "sheets.Action.follows",
}


async def scene_of_a_class_on_anothers_sheet(play, kept):
    gm, ben, name = play.gm, play.ben, kept("classes and features")
    await gm.types("rules set", game="5e")
    await ben.builds("Tobin")
    await gm.types("sheet level", player=ben, **{"class": name})
    await gm.types("sheet set", field="Feature", value=name, player=ben)
    await gm.types("pool add", name=MARKER, maximum=2, player=ben)
    await gm.types("action add", name="Volley", damage="1", attacks=MARKER, player=ben)
    await ben.types("action remove", name="Volley")
    await ben.types("pool remove", name=MARKER)
    await gm.types("npc add", name="Goblin")
    await gm.types("initiative start", character="Tobin, Goblin")
    await gm.types("hp set", current=0, character="Goblin")
    await gm.types("initiative end")
