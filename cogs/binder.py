"""/journal, /table and /clock."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.binder import clocks, journal, reading, table_rolls, tables
from bot.actions.binder.table_rolls import Request
from bot.rules import limits
from bot.store.binder.pages import Audience
from bot.ui import suggestions
from bot.ui.binder import clocks as clocks_ui
from bot.ui.binder import exports
from bot.ui.binder import journal as journal_ui
from bot.ui.binder import table_rolls as rolls_ui
from bot.ui.binder import tables as tables_ui
from bot.ui.frame import files
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.options import SECRET, Player

_HIDDEN = "Hide it from players"


class Journal(commands.GroupCog, name="journal", description="People, places, clues and handouts"):
    """The commands that write and read the journal."""

    @app_commands.command()
    @app_commands.describe(
        title="A person, a place, a clue or a handout",
        text="What the page says; left out, a form opens",
        picture="A picture to go on the page",
        audience="Who may read it. Left out, a GM's page is for GMs and a player's for the table",
        player="Whisper it: only this player and the GMs may read it",
    )
    @app_commands.rename(audience="for")
    async def add(
        self,
        interaction: Interaction,
        title: str,
        text: str | None = None,
        picture: discord.Attachment | None = None,
        audience: Audience | None = None,
        player: Player = None,
    ) -> None:
        """Write a page"""
        await journal_ui.add(
            interaction, title, text, picture, journal.Address(audience, player.id if player else None)
        )

    @app_commands.command()
    @app_commands.describe(title="Any words of its title or its text; left out, the list")
    @app_commands.autocomplete(title=suggestions.page)
    async def show(self, interaction: Interaction, title: str = "") -> None:
        """Find a page"""
        await read(
            interaction, lambda table: reading.show(table, title), journal_ui.show_found, discreet=True
        )

    @app_commands.command()
    @app_commands.describe(title="Which page")
    @app_commands.autocomplete(title=suggestions.page)
    async def remove(self, interaction: Interaction, title: str) -> None:
        """Remove a page of your own. A GM can remove any that they see"""
        await write(
            interaction, lambda table: journal.remove(table, title), journal_ui.show_removed, discreet=True
        )

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get the pages that you may see, as a zip of Markdown and pictures"""
        await exports.export(interaction)


class Tables(commands.GroupCog, name="table", description="Random tables and decks"):
    """The commands that keep random tables and roll on them."""

    @app_commands.command()
    @app_commands.describe(
        name="What to call it",
        entries="Such as: 1-3 2d4 wolves; 4-6 A pedlar. Left out, a form opens to paste into",
        deck="An entry does not come again until it is shuffled",
        secret=_HIDDEN,
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        entries: str | None = None,
        deck: bool | None = None,
        secret: bool | None = None,
    ) -> None:
        """GM: add a table, as it stands in the book"""
        await tables_ui.add(interaction, name, entries, deck, secret)

    @app_commands.command(name="import")
    @app_commands.describe(file="Text, Markdown, CSV, or Foundry's RollTable JSON", secret=_HIDDEN)
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, secret: bool | None = None
    ) -> None:
        """GM: add the tables in a file"""
        await files.upload(
            interaction,
            file,
            limits.TABLES_BYTES,
            lambda table, data: tables.import_file(table, file.filename, data, secret=secret),
            tables_ui.show_saved,
            private=True,
        )

    @app_commands.command()
    @app_commands.describe(
        name="Which table or deck",
        times="How many results; 1 if left out",
        bonus="Added to the die",
        secret=SECRET,
    )
    @app_commands.autocomplete(name=suggestions.random_table)
    async def roll(
        self, interaction: Interaction, name: str, times: int = 1, bonus: int = 0, secret: bool = False
    ) -> None:
        """Roll on a table, or draw from a deck"""
        await write(
            interaction,
            lambda table: table_rolls.roll(table, Request(tables.id_of(table, name), times, bonus, secret)),
            rolls_ui.show,
            discreet=True,
        )

    @app_commands.command(name="list")
    async def listing(self, interaction: Interaction) -> None:
        """Open a table to read, edit or export"""
        await read(interaction, tables.listing, tables_ui.show_listing, private=True)

    @app_commands.command()
    @app_commands.describe(name="Which table or deck")
    @app_commands.autocomplete(name=suggestions.random_table)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """GM: remove a table"""
        await write(
            interaction, lambda table: tables.remove(table, name), tables_ui.show_removed, private=True
        )

    @app_commands.command()
    @app_commands.describe(name="Which deck")
    @app_commands.autocomplete(name=suggestions.random_table)
    async def shuffle(self, interaction: Interaction, name: str) -> None:
        """Put a deck's cards back"""
        await write(
            interaction,
            lambda table: tables.shuffle(table, tables.id_of(table, name)),
            tables_ui.show_shuffled,
            discreet=True,
        )


class Clocks(commands.GroupCog, name="clock", description="Things that come nearer, a segment at a time"):
    """The commands that keep clocks."""

    @app_commands.command()
    @app_commands.describe(name="What it counts down to", size="Its segments, from 2 to 24", secret=_HIDDEN)
    async def add(self, interaction: Interaction, name: str, size: int, secret: bool = False) -> None:
        """GM: start a clock"""
        await write(
            interaction,
            lambda table: clocks.add(table, name, size, secret=secret),
            clocks_ui.show,
            discreet=True,
        )

    @app_commands.command()
    @app_commands.describe(name="Which clock", by="How many segments; 1 if left out, and -1 goes back")
    @app_commands.autocomplete(name=suggestions.clock)
    async def tick(self, interaction: Interaction, name: str, by: int = 1) -> None:
        """GM: fill a segment"""
        await write(
            interaction,
            lambda table: clocks.tick(table, clocks.id_of(table, name), by),
            clocks_ui.show,
            discreet=True,
        )

    @app_commands.command(name="list")
    async def listing(self, interaction: Interaction) -> None:
        """Show the clocks"""
        await read(interaction, clocks.visible, clocks_ui.show_all, discreet=True)

    @app_commands.command()
    @app_commands.describe(name="Which clock")
    @app_commands.autocomplete(name=suggestions.clock)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """GM: remove a clock"""
        await write(
            interaction, lambda table: clocks.remove(table, name), clocks_ui.show_removed, discreet=True
        )
