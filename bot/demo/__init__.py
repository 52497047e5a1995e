"""The real bot on a simulated server: a scene in the terminal, then a page to play on."""

import tempfile
from pathlib import Path

from bot.demo.scenes import SCENES
from bot.demo.stage import open_stage
from bot.language import ENGLISH

__all__ = ["SCENES", "play"]


async def play(game: str, *, serve_page: bool, table: int = 1, language: str = ENGLISH) -> None:
    """Prints a scene. The simulator's page shows one channel, so `table` says which of the two."""
    # The simulator's ids repeat from run to run, so each run needs a new database.
    with tempfile.TemporaryDirectory() as folder:
        async with open_stage(Path(folder) / "demo.db", print) as stage:
            await stage.take_up(language)
            await SCENES[game](stage)
            if not serve_page:
                return
            channel = stage.tables[table - 1]
            async with stage.env.preview(channel, viewers=stage.cast, layout="channel") as page:
                print(f"\nPlay on at {page.url}")
                print(
                    "Type / in the message box, pick a command, and press the Send arrow: Enter only picks."
                )
                print("Change player under “Viewing as”. Ctrl-C ends the demo.")
                print(f"This is #{channel.name}. For the other table, run the demo with --table {3 - table}.")
                await page.wait_closed()
