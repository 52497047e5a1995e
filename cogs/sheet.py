"""/sheet."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.core.characters import Who, find_controlled, find_visible
from bot.actions.fight import creature_imports
from bot.actions.group import giving, moving, retiring
from bot.actions.sheets import levels, restore, sheet
from bot.actions.undo import history
from bot.language import tr
from bot.readers.monsters.block import Reading
from bot.ui import options, suggestions
from bot.ui.fight.creature_imports import show_preview
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction, ask, commit, read, refuse, write
from bot.ui.group import roster as roster_ui
from bot.ui.group.giving import show_offer
from bot.ui.options import Player, targeted, targeted_several, who
from bot.ui.sheets import exports, heroes, story
from bot.ui.sheets import sheet as ui
from bot.ui.sheets.editor.classes import show_level
from bot.ui.undo import pages
from bot.ui.wording.changes import show_change


class Sheets(commands.GroupCog, name="sheet", description="Character sheets"):
    """The commands that show, keep and correct a character."""

    @app_commands.command()
    @app_commands.describe(private="Show it only to you")
    @targeted
    async def show(
        self,
        interaction: Interaction,
        private: bool = False,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Show a character sheet"""
        await read(
            interaction, lambda table: sheet.show(table, who(player, character)), ui.show, private=private
        )

    @app_commands.command(name="list")
    @app_commands.describe(player="Whose characters; yours if left out")
    async def roster(self, interaction: Interaction, player: Player = None) -> None:
        """List a player's characters"""
        await read(
            interaction, lambda table: sheet.roster(table, player.id if player else None), ui.show_roster
        )

    @app_commands.command()
    @app_commands.describe(character="One of your characters")
    @app_commands.autocomplete(character=suggestions.own_character)
    async def use(self, interaction: Interaction, character: str) -> None:
        """Choose the character that your commands act on"""
        await write(interaction, lambda table: sheet.use(table, Who(name=character)), ui.show_now_playing)

    @app_commands.command()
    @targeted
    async def delete(self, interaction: Interaction, character: str, player: Player = None) -> None:
        """Delete a character, after asking"""
        await read(
            interaction, lambda t: find_controlled(t, who(player, character)), ui.ask_to_delete, private=True
        )

    @app_commands.command()
    @app_commands.describe(character="A deleted character")
    @app_commands.autocomplete(character=suggestions.deleted_character)
    async def restore(self, interaction: Interaction, character: str) -> None:
        """Bring back a character that you deleted. A GM can bring back anyone"""
        await write(interaction, lambda table: restore.restore(table, character), ui.show_restored)

    @app_commands.command()
    @app_commands.describe(campaign="Where to; name this one to bring a character here")
    @app_commands.autocomplete(campaign=suggestions.campaign, character=suggestions.character_to_move)
    @targeted
    async def move(
        self, interaction: Interaction, campaign: str, player: Player = None, character: str | None = None
    ) -> None:
        """Take a character to another table on this server"""
        await write(
            interaction,
            lambda table: moving.move(table, who(player, character), campaign),
            roster_ui.show_moved,
        )

    @app_commands.command()
    @app_commands.describe(
        character="A character of your own; for a GM, anyone", player="Who is to play them"
    )
    @app_commands.autocomplete(character=suggestions.character_to_give)
    async def give(self, interaction: Interaction, character: str, player: discord.User) -> None:
        """Hand a character to another player, who has to accept"""
        if player.bot:
            await refuse(interaction, tr("A bot can't play a character. Name a player."))
        else:
            await write(interaction, lambda table: giving.offer(table, character, player.id), show_offer)

    @app_commands.command()
    @app_commands.describe(calling="The class to go up in; the one with the most levels if left out")
    @app_commands.rename(calling="class")
    @app_commands.autocomplete(calling=suggestions.calling)
    @targeted_several
    async def level(
        self,
        interaction: Interaction,
        calling: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Go up a level, and choose what it brings"""
        await write(
            interaction, lambda table: levels.level_up(table, who(player, character), calling), show_level
        )

    @app_commands.command()
    @app_commands.describe(successor="Another of the player's characters, to be raised to the same Expoints")
    @app_commands.autocomplete(successor=suggestions.successor)
    @targeted
    async def retire(
        self,
        interaction: Interaction,
        successor: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Take a character out of play, and keep their sheet. Only a GM can undo it"""
        await write(
            interaction,
            lambda table: retiring.retire(table, who(player, character), successor),
            roster_ui.show_retired,
        )

    @app_commands.command()
    @app_commands.describe(
        field="What to change", value="The new text, or - to clear it. Leave out for a form"
    )
    @app_commands.autocomplete(field=suggestions.story_field)
    @targeted
    async def edit(
        self,
        interaction: Interaction,
        field: str | None = None,
        value: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Change a name, portrait, description or other text"""
        if value is None:
            await ask(interaction, lambda table: sheet.form(table, who(player, character), field), story.form)
        elif field is None:
            await refuse(interaction, tr("Say which field that value is for, such as Name or Notes."))
        else:
            await write(
                interaction, lambda t: sheet.edit(t, who(player, character), {field: value}), show_change
            )

    @app_commands.command(name="set")
    @app_commands.describe(
        field="A score, skill, Size, Fate, Expoint total, trump, fault, power or Creation",
        value="The new total; an ability to give, or -name to take it; reopen, for Creation",
        amount=options.AMOUNT,
        attribute=options.CASTING_ATTRIBUTE,
    )
    @app_commands.autocomplete(
        field=suggestions.sheet_field, value=suggestions.sheet_value, attribute=suggestions.attribute
    )
    @targeted_several
    async def correct(
        self,
        interaction: Interaction,
        field: str,
        value: str,
        player: Player = None,
        character: str | None = None,
        amount: int | None = None,
        attribute: str | None = None,
    ) -> None:
        """GM: set any part of a sheet by hand"""
        await write(
            interaction,
            lambda table: sheet.correct(table, who(player, character), field, value, amount, attribute),
            lambda change: show_change(change, tr("Changed by a GM")),
        )

    @app_commands.command()
    @targeted
    async def export(
        self, interaction: Interaction, player: Player = None, character: str | None = None
    ) -> None:
        """Get a sheet as a file to keep"""
        await read(
            interaction,
            lambda table: find_visible(table, who(player, character)),
            exports.show_export,
            private=True,
        )

    @app_commands.command(name="import")
    @app_commands.describe(
        file="From /sheet export, or a fifth-edition PDF form, D&D Beyond JSON or Foundry actor",
        npc="GM: whether it is a foe; as the file says if left out",
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, npc: bool | None = None
    ) -> None:
        """Make a character from a sheet file"""

        async def offer_creature(found: Reading) -> Reply:
            return show_preview(
                await commit(interaction, lambda t: creature_imports.offer_creatures(t, [found]))
            )

        await heroes.import_file(interaction, file, npc, offer_creature)

    @app_commands.command(name="print")
    @app_commands.describe(blank="An empty sheet of the table's game, to fill in by hand")
    @targeted
    async def typeset(
        self,
        interaction: Interaction,
        player: Player = None,
        character: str | None = None,
        blank: bool = False,
    ) -> None:
        """Get a sheet as a PDF to print"""
        if blank:
            await read(
                interaction,
                lambda table: sheet.game_of(table, who(player, character)),
                lambda game: exports.show_blank(interaction, game),
                private=True,
            )
            return
        await read(
            interaction,
            lambda table: find_visible(table, who(player, character)),
            lambda found: exports.show_print(interaction, found),
            private=True,
        )

    @app_commands.command(name="history")
    @targeted
    async def ledger(
        self, interaction: Interaction, player: Player = None, character: str | None = None
    ) -> None:
        """See who changed what on a sheet, when and why"""
        await read(interaction, lambda table: history.show(table, who(player, character)), pages.show)
