"""/say, and the command on one of its messages."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui.by_post import posts
from bot.ui.frame.respond import Interaction
from bot.ui.options import Player, targeted, who


class Posts(commands.Cog):
    """The commands for speaking as a character."""

    @app_commands.command()
    @app_commands.rename(name="as")
    @app_commands.describe(
        text="What they say or do. [[Stealth]] or [[1d20+5]] is rolled. Left out, a form opens",
        name="For a GM: the name of someone who has no sheet",
    )
    @targeted
    async def say(
        self,
        interaction: Interaction,
        text: str | None = None,
        player: Player = None,
        character: str | None = None,
        name: str | None = None,
    ) -> None:
        """Post under your character's name and portrait"""
        await posts.say(interaction, who(player, character), name, text)


def who_wrote_this() -> app_commands.ContextMenu:
    """The command on a message, which discord.py does not take as a method of a cog."""

    async def answer(interaction: Interaction, message: discord.Message) -> None:
        await posts.show_writer(interaction, message)

    return app_commands.ContextMenu(name="Who wrote this?", callback=answer)
