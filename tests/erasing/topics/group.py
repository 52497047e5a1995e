"""Campaigns, rules, game sessions and awards."""

from bot.rules.game.game_file import bundled
from tests.erasing.trial import MARKER

IMPERSONAL = {
    "names that the game gives": "game.House.roll_order game.Bands.bands game.Rungs.ladder",
    "the code of a language that is shipped": "game.Settings.language",
    "counts and flags": """
        campaigns.archived game_sessions.number game_sessions.first_entry game_sessions.last_entry
    """,
    "tables that only join one row to another": "attendance places",
}


async def scene_of_a_game_session(play, kept):
    gm = play.gm
    await gm.rolls_up("Pia")
    await play.ben.rolls_up("Tobin")
    await gm.presses(await gm.types("session start", title=MARKER), "I'm here")
    await gm.types("session note", text=MARKER)
    await gm.types("expoints award", amount=1, reason=MARKER, character="Tobin")
    await gm.types("expoints award", amount=1, reason=MARKER)


async def scene_of_a_campaign_with_its_own_game(play, kept):
    name = kept("The server's rules, game files, NPCs, bestiary and fights; its campaigns' names")
    text = bundled()["deep-and-dark"].replace('id = "deep-and-dark"', f'id = "{name.lower()}"')
    text = text.replace('name = "In the Deep and the Dark"', f'name = "{name}"')
    await play.gm.types("rules import", file=("game.toml", text.encode()))
    await play.gm.types("rules set", game=name.lower(), stat_rerolls="free")
    await play.ben.rolls_up("Tobin")
    await play.campaign(name, play.gm)


async def scene_of_a_game_file_that_waits(play, kept):
    await play.gm.types("rules set", game="immortal-legacy")
    await play.ben.builds("Tobin", race="Kulgeri")
    text = bundled()["immortal-legacy"].replace("Kulgeri", MARKER)
    assert "Import anyway" in (await play.gm.types("rules import", file=("game.toml", text.encode()))).buttons
