"""/macro."""

from discord import app_commands
from discord.ext import commands

from bot.actions.play import macros
from bot.ui import suggestions
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.play import macros as ui


class Macros(commands.GroupCog, name="macro", description="Your saved rolls"):
    """The commands that keep a player's saved rolls."""

    @app_commands.command()
    @app_commands.describe(name="What you will type in /roll", dice="Anything that /roll takes")
    async def save(self, interaction: Interaction, name: str, dice: str) -> None:
        """Save a roll under a name"""
        await write(interaction, lambda table: macros.save(table, name, dice), ui.show_saved, private=True)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List your macros"""
        await read(interaction, macros.saved, ui.show, private=True)

    @app_commands.command()
    @app_commands.describe(name="The macro")
    @app_commands.autocomplete(name=suggestions.macro)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete a macro"""
        await write(interaction, lambda table: macros.delete(table, name), ui.show_deleted, private=True)
