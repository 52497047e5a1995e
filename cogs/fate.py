"""/fate."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.core.characters import find_visible, prefer_fighter
from bot.actions.group.awards import Award
from bot.actions.play import fate
from bot.language import tr
from bot.ui import options, suggestions
from bot.ui.frame.respond import Interaction, read, refuse, write
from bot.ui.group import awards
from bot.ui.options import Player, targeted, targeted_several, who
from bot.ui.play import fate as ui
from bot.ui.play import rolls


class Fate(commands.GroupCog, name="fate", description="Fate Points"):
    """The commands that show, award and spend Fate Points."""

    spend = app_commands.Group(name="spend", description="Spend a Fate Point")

    @app_commands.command()
    @targeted
    async def show(
        self, interaction: Interaction, player: Player = None, character: str | None = None
    ) -> None:
        """Show a character's Fate Points"""
        await read(
            interaction,
            lambda table: find_visible(table, prefer_fighter(table, who(player, character))),
            ui.show,
        )

    @app_commands.command()
    @app_commands.describe(amount="How many; 1 if left out", role=options.ROLE, reason=options.REASON)
    @targeted_several
    async def award(
        self,
        interaction: Interaction,
        amount: int = 1,
        player: Player = None,
        role: discord.Role | None = None,
        character: str | None = None,
        reason: str = "",
    ) -> None:
        """GM: award Fate Points. With no recipient, you get a picker"""
        await awards.award(
            interaction, Award(currency="Fate", amount=amount, reason=reason), who(player, character), role
        )

    @spend.command()
    @app_commands.describe(attribute="During creation: re-roll this score instead")
    @app_commands.autocomplete(attribute=suggestions.attribute)
    @targeted
    async def reroll(
        self,
        interaction: Interaction,
        attribute: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Re-roll your latest roll here, or force another's"""
        if attribute is None:
            await write(
                interaction,
                lambda t: fate.reroll_latest(t, who(player, character)),
                ui.show_reroll(interaction),
            )
        else:
            await write(
                interaction,
                lambda t: fate.reroll_score(t, who(player, character), attribute),
                ui.show_score_rerolled,
            )

    @spend.command()
    @app_commands.describe(
        when="Before your next roll, or after your latest",
        which="For a repeated roll: the number of the total to raise",
        roll="Before: wait for this roll, such as Dodge",
    )
    @app_commands.rename(roll="for")
    @app_commands.autocomplete(roll=suggestions.awaited_roll)
    @targeted
    async def bonus(
        self,
        interaction: Interaction,
        when: Literal["before", "after"],
        player: Player = None,
        character: str | None = None,
        which: int | None = None,
        roll: str | None = None,
    ) -> None:
        """Add to a roll: more before it is made, less after"""
        if when == "before":
            await write(
                interaction,
                lambda table: fate.bonus_before(table, who(player, character), roll),
                ui.show_bonus_waiting,
            )
        elif roll:
            await refuse(interaction, tr("Only a bonus bought before can wait for a roll. Leave out for."))
        else:
            await write(
                interaction,
                lambda t: fate.bonus_latest(t, who(player, character), which),
                rolls.show(interaction),
            )

    @spend.command()
    @app_commands.describe(reason="What the character does")
    @targeted
    async def surpass(
        self, interaction: Interaction, reason: str, player: Player = None, character: str | None = None
    ) -> None:
        """Act against your nature, or past a limit"""
        await write(
            interaction, lambda table: fate.surpass(table, who(player, character), reason), ui.show_surpassed
        )
