"""/help."""

from discord import app_commands
from discord.ext import commands

from bot.ui import help as ui
from bot.ui.frame.respond import Interaction
from bot.ui.options import everywhere


class Help(commands.Cog):
    """The command that explains the others."""

    @app_commands.command()
    @app_commands.describe(topic="What you want to know about")
    @everywhere
    async def help(self, interaction: Interaction, topic: ui.Topic = "start") -> None:
        """Learn how to use Fatekeeper"""
        await ui.answer(interaction, topic)
