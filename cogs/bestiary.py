"""/bestiary."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.fight import bestiary, creature_imports
from bot.rules import limits
from bot.ui import suggestions
from bot.ui.fight import bestiary as ui
from bot.ui.fight import creature_imports as imports_ui
from bot.ui.frame import files
from bot.ui.frame.respond import Interaction, ask, read, write


class Bestiary(commands.GroupCog, name="bestiary", description="Creatures to make foes from"):
    """The commands with which a GM keeps creatures for later."""

    @app_commands.command()
    @app_commands.describe(
        character="A foe, a pack, or several with commas between",
        name="What to call it; the same if left out",
    )
    @app_commands.autocomplete(character=suggestions.foe_or_pack)
    async def save(self, interaction: Interaction, character: str, name: str | None = None) -> None:
        """GM: keep a foe's numbers and gear for another day"""
        await write(
            interaction,
            lambda table: bestiary.save_or_ask(table, character, name),
            ui.show_saved,
            private=True,
        )

    @app_commands.command(name="list")
    async def listing(self, interaction: Interaction) -> None:
        """GM: list the creatures"""
        await read(interaction, bestiary.listing, ui.show_listing, private=True)

    @app_commands.command()
    @app_commands.describe(name="Which creature")
    @app_commands.autocomplete(name=suggestions.creature)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """GM: take a creature out"""
        await write(interaction, lambda table: bestiary.remove(table, name), ui.show_removed, private=True)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: get the bestiary as a spreadsheet"""
        await read(interaction, bestiary.export, ui.show_exported, private=True)

    @app_commands.command(name="import")
    @app_commands.describe(
        file="A spreadsheet saved as CSV; or for the fifth edition, stat blocks as text or JSON"
    )
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add or change creatures from a spreadsheet or stat blocks"""
        await files.upload(
            interaction,
            file,
            limits.BESTIARY_BYTES,
            creature_imports.import_file,
            imports_ui.show_import,
            private=True,
        )

    @app_commands.command()
    async def paste(self, interaction: Interaction) -> None:
        """GM: add creatures from stat blocks that you have copied"""
        await ask(interaction, creature_imports.require_stat_blocks, imports_ui.paste_form)
