"""/undo."""

from discord import app_commands
from discord.ext import commands

from bot.actions.undo import history
from bot.ui import suggestions
from bot.ui.frame.respond import Interaction, write
from bot.ui.undo.history import show_undone


class Undo(commands.Cog):
    """The command that takes a change back."""

    @app_commands.command()
    @app_commands.describe(entry="GM: anyone's change, by its number in /sheet history")
    @app_commands.autocomplete(entry=suggestions.entry)
    async def undo(self, interaction: Interaction, entry: int | None = None) -> None:
        """Take back your latest change"""
        await write(interaction, lambda table: history.undo_or_ask(table, entry), show_undone)
