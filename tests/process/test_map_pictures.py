"""A map's picture that Discord will not take."""

import asyncio

from tests.process.conftest import ADA
from tests.standin import GM

NO_FILES = (403, {"message": "Missing Permissions", "code": 50013})


async def test_the_fight_goes_on_with_the_positions_as_text(discord, bot):
    await discord.ask(GM, "map new", size="8x8")
    discord.refusals.append(NO_FILES)
    tracker = await discord.ask(GM, "initiative start", character="party")
    assert (tracker.private, tracker.files, "Mira · D8" in tracker.text) == (False, {}, True)

    discord.edit_refusals.append(NO_FILES)
    await discord.ask(ADA, "move", to="A1")
    async with asyncio.timeout(20):
        while "Mira · A1" not in discord.messages[tracker.message_id].text:
            await asyncio.sleep(0.02)
