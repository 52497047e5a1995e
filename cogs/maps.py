"""/map and /move."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.maps import boards, moves
from bot.rules.maps.board import Ground
from bot.ui import suggestions
from bot.ui.frame.respond import Interaction, in_voice, read, write
from bot.ui.maps import cards, pads
from bot.ui.options import Player, targeted_several, who

_CELLS = "Such as: C3:F3, H7. Or: all"


class Maps(commands.GroupCog, name="map", description="The battle map"):
    """The commands that lay a map out and draw on it."""

    @app_commands.command()
    @app_commands.describe(
        size="Columns and rows, up to 52 a side; 20x15 if left out",
        file="A picture, with its size here or in its name; or a Universal VTT file",
        name="Keeps the map for later. Alone, it brings that map back",
        fog="Begin with all of it hidden from the players",
    )
    @app_commands.autocomplete(name=suggestions.kept_map)
    async def new(
        self,
        interaction: Interaction,
        size: str | None = None,
        file: discord.Attachment | None = None,
        name: str | None = None,
        fog: bool = False,
    ) -> None:
        """GM: give this channel a map"""
        await cards.lay_out(interaction, boards.Wish(size, name, fog), file)

    @app_commands.command()
    @app_commands.describe(private="Only to you, and whole. A GM sees under the fog")
    async def show(self, interaction: Interaction, private: bool = False) -> None:
        """Show the map"""
        card = in_voice(lambda table: cards.draw_for_viewer(table, private=private), private=private)
        await read(interaction, card, lambda reply: reply, private=private)

    @app_commands.command()
    @app_commands.describe(
        cells=_CELLS,
        what="Water and rough ground count double; “nothing” rubs out",
        label="Words to write there",
    )
    async def draw(
        self, interaction: Interaction, cells: str, what: Ground, label: str | None = None
    ) -> None:
        """GM: draw walls, water, rough ground or a zone"""
        await write(
            interaction, lambda t: boards.draw(t, cells, what, label), cards.show_changed, private=True
        )

    @app_commands.command()
    @app_commands.describe(cells=_CELLS)
    async def hide(self, interaction: Interaction, cells: str) -> None:
        """GM: cover cells with fog"""
        await write(
            interaction, lambda table: boards.draw(table, cells, "hide"), cards.show_changed, private=True
        )

    @app_commands.command()
    @app_commands.describe(cells=_CELLS)
    async def reveal(self, interaction: Interaction, cells: str) -> None:
        """GM: lift the fog from cells"""
        await write(interaction, lambda t: boards.draw(t, cells, "reveal"), cards.show_changed, private=True)

    @app_commands.command()
    @app_commands.describe(name="A map that was kept, to drop it for good")
    @app_commands.autocomplete(name=suggestions.kept_map)
    async def clear(self, interaction: Interaction, name: str | None = None) -> None:
        """GM: put this channel's map away"""
        await write(
            interaction,
            lambda table: boards.put_away(table, name),
            lambda stored: cards.show_put_away(stored, is_dropped=name is not None),
            private=True,
        )


class Move(commands.Cog):
    """The command that moves tokens."""

    @app_commands.command()
    @app_commands.describe(
        to="A cell such as D4, a fighter to go next to, or off. Left out, a pad opens",
        size="For a GM: how many cells wide the token is",
    )
    @app_commands.autocomplete(to=suggestions.destination)
    @targeted_several
    async def move(
        self,
        interaction: Interaction,
        to: str | None = None,
        player: Player = None,
        character: str | None = None,
        size: int | None = None,
    ) -> None:
        """Move on the map"""
        await write(
            interaction, lambda t: moves.move(t, who(player, character), to, size), pads.show, private=True
        )
