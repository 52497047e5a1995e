"""Rolls, macros and counters."""

from tests.erasing.trial import MARKER

IMPERSONAL = {
    "a sign and a number": "play.Roll.difficulty",
    "a flag, and a version": "rolls.secret macros.reading",
}


async def scene_of_rolls(play, kept):
    gm = play.gm
    await gm.types("rules set", game="immortal-legacy")
    await gm.builds("Pia")
    await play.ben.builds("Tobin")
    await gm.types("sheet set", field=f"occupation: {MARKER}", value="2")
    await gm.types("macro save", name=f"{MARKER}bolt", dice=f"1d6 # {MARKER}")
    for dice in (f"{MARKER}bolt", f"1d20+{MARKER}", f"1d20 {MARKER}"):
        await gm.types("roll", dice=dice)
    await gm.types("check", what="Lore", with_=MARKER)
    await gm.types("check", what="Lore", with_=f"occupation: {MARKER}", character="Pia, Tobin")
    await gm.types("sheet set", field=f"weapon: {MARKER}bow", value="2")
    await gm.types("ask", what=f"{MARKER}bow", character="Pia")
    await gm.types("hp damage", amount=f"1d4 {MARKER}", character="Tobin")
    await gm.types("fate spend surpass", reason=MARKER, character="Tobin")


async def scene_of_a_counter_on_anothers_sheet(play, kept):
    ben = play.ben
    await ben.rolls_up("Tobin")
    await play.gm.types("pool add", name=MARKER, maximum=3, player=ben)
    await ben.types("roll", dice=f"1d6+{MARKER}")
    await ben.types("pool spend", pool=MARKER, amount=1)
    await ben.types("pool restore", pool=MARKER)
    await ben.types("effect add", name="Drain", each_turn=f"{MARKER} -1")
    await ben.types("effect remove", name="Drain")
    await ben.types("pool remove", name=MARKER)


async def scene_of_a_counter_that_an_effect_still_names(play, kept):
    ben, name = play.ben, kept("What stands on someone else's sheet is theirs")
    await ben.rolls_up("Tobin")
    await play.gm.types("pool add", name=name, maximum=3, player=ben)
    await ben.types("effect add", name="Drain", each_turn=f"{name} -1")
    await ben.types("pool remove", name=name)
