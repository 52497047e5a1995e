"""/session."""

from discord import app_commands
from discord.ext import commands

from bot.actions.group import sessions
from bot.actions.nights import plans
from bot.rules.nights.night import Repeat
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.group import sessions as ui
from bot.ui.nights import cards as nights_ui


class Sessions(commands.GroupCog, name="session", description="Game sessions: who came, and what happened"):
    """The commands that plan, start, note, end and show a game session."""

    @app_commands.command()
    @app_commands.describe(title="Such as: Into the mine")
    async def start(self, interaction: Interaction, title: str | None = None) -> None:
        """GM: start a session, and count who comes"""
        await write(interaction, lambda table: sessions.start(table, title), ui.show_roll_call)

    @app_commands.command()
    @app_commands.describe(text="What should be remembered")
    async def note(self, interaction: Interaction, text: str) -> None:
        """Add a line to the recap of the open or the latest session"""
        await write(interaction, lambda table: sessions.note(table, text), ui.show_note)

    @app_commands.command()
    @app_commands.describe(expoints="How many for each who came; you are asked if left out")
    async def end(self, interaction: Interaction, expoints: int | None = None) -> None:
        """GM: end the session, with its recap and Expoints for those who came"""
        await write(
            interaction,
            lambda table: sessions.end(table, expoints),
            lambda done: ui.show_ended(interaction, done),
        )

    @app_commands.command()
    @app_commands.describe(number="Which session; the latest if left out")
    async def show(self, interaction: Interaction, number: int | None = None) -> None:
        """Show the recap of a session"""
        await read(
            interaction,
            lambda table: nights_ui.find_recap_and_plan(table, number),
            nights_ui.show_recap_and_plan,
        )

    @app_commands.command()
    @app_commands.describe(
        when="One time or up to ten, such as: fri 19:00, sat 2pm, 14 March 18:30",
        title="Such as: Into the mine",
        repeat="Whether it comes round again, at the same hour",
    )
    async def plan(
        self, interaction: Interaction, when: str, title: str | None = None, repeat: Repeat | None = None
    ) -> None:
        """GM: find a date for the next game night"""
        await nights_ui.change(interaction, lambda table: plans.plan(table, when, title, repeat))
