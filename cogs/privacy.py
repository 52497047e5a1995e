"""/privacy."""

from discord import app_commands
from discord.ext import commands

from bot.actions import privacy
from bot.ui import privacy as ui
from bot.ui.frame.respond import Interaction, read


class Privacy(commands.GroupCog, name="privacy", description="Your data on this server"):
    """The commands with which players see and erase their own data."""

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See what is held about you"""
        await read(interaction, privacy.show, ui.show, private=True)

    @app_commands.command()
    async def delete(self, interaction: Interaction) -> None:
        """Erase your data on this server for good, after asking"""
        await read(
            interaction, privacy.show, lambda held: ui.ask_to_erase(held, interaction.user.id), private=True
        )
