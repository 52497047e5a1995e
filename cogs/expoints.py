"""/expoints."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.group.awards import Award
from bot.actions.sheets import expoints
from bot.rules.sheets.expoints import Buyable, Order
from bot.ui import options, suggestions
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.group import awards
from bot.ui.options import Player, targeted, targeted_several, who
from bot.ui.sheets import expoints as ui


class Expoints(commands.GroupCog, name="expoints", description="Experience"):
    """The commands that award, show and spend experience."""

    @app_commands.command()
    @app_commands.describe(amount="How many each", role=options.ROLE, reason=options.REASON)
    @targeted_several
    async def award(
        self,
        interaction: Interaction,
        amount: int,
        player: Player = None,
        role: discord.Role | None = None,
        character: str | None = None,
        reason: str = "",
    ) -> None:
        """GM: award Expoints. With no recipient, you get a picker"""
        await awards.award(
            interaction,
            Award(currency="Expoints", amount=amount, reason=reason),
            who(player, character),
            role,
        )

    @app_commands.command()
    @targeted
    async def show(
        self, interaction: Interaction, player: Player = None, character: str | None = None
    ) -> None:
        """Show a character's Expoints, and what they can buy"""
        await read(interaction, lambda table: expoints.show(table, who(player, character)), ui.show)

    @app_commands.command()
    @app_commands.describe(
        kind="What to buy",
        name="Which one",
        cost=options.COST,
        amount=options.AMOUNT,
        attribute=options.CASTING_ATTRIBUTE,
    )
    @app_commands.autocomplete(name=suggestions.purchase, attribute=suggestions.attribute)
    @targeted
    async def spend(
        self,
        interaction: Interaction,
        kind: Buyable,
        name: str,
        cost: int | None = None,
        amount: int | None = None,
        attribute: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Buy one step of an attribute, skill, trump or power"""
        order = Order(kind=kind, name=name, cost=cost, amount=amount, attribute=attribute)
        await write(
            interaction,
            lambda table: expoints.spend_or_ask(table, who(player, character), order),
            ui.show_purchase,
        )
