"""/item."""

from discord import app_commands
from discord.ext import commands

from bot.actions.play import items
from bot.ui import suggestions
from bot.ui.frame.respond import Interaction, write
from bot.ui.options import Player, targeted, targeted_several, who
from bot.ui.play import items as ui
from bot.ui.wording.changes import show_change

_OPTIONS = {"name": "The item, or a kind of coin", "quantity": "How many; 1 if left out"}


class Items(commands.GroupCog, name="item", description="Inventory and wealth"):
    """The commands that keep a character's inventory."""

    @app_commands.command()
    @app_commands.describe(**_OPTIONS)
    @targeted_several
    async def add(
        self,
        interaction: Interaction,
        name: str,
        quantity: int = 1,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Add to the inventory"""
        await write(
            interaction,
            lambda table: items.add_to_each(table, who(player, character), name, quantity),
            show_change,
        )

    @app_commands.command()
    @app_commands.describe(**_OPTIONS)
    @app_commands.autocomplete(name=suggestions.item)
    @targeted_several
    async def remove(
        self,
        interaction: Interaction,
        name: str,
        quantity: int = 1,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Take from the inventory"""
        await write(
            interaction,
            lambda t: items.remove_from_each(t, who(player, character), name, quantity),
            show_change,
        )

    @app_commands.command()
    @app_commands.describe(**_OPTIONS, to="The character who gets it")
    @app_commands.autocomplete(name=suggestions.item, to=suggestions.receiver)
    @targeted
    async def give(
        self,
        interaction: Interaction,
        name: str,
        to: str,
        quantity: int = 1,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Hand an item to another character"""
        await write(
            interaction,
            lambda table: items.give(table, who(player, character), name, to, quantity),
            ui.show_given,
        )

    @app_commands.command()
    @app_commands.describe(name=_OPTIONS["name"], quantity="How many in all")
    @app_commands.autocomplete(name=suggestions.party_item)
    async def split(self, interaction: Interaction, name: str, quantity: int) -> None:
        """GM: share loot evenly over the party"""
        await write(interaction, lambda table: items.split(table, name, quantity), ui.show_split)
