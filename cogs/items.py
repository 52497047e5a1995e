"""/item."""

from discord import app_commands
from discord.ext import commands

from bot.actions.play import items, loot
from bot.ui import suggestions
from bot.ui.frame.respond import Interaction, write
from bot.ui.options import Player, targeted, targeted_several, who
from bot.ui.play import items as ui

_OPTIONS = {"name": "The item, or a kind of coin", "quantity": "How many; 1 if left out"}
_HOLDERS = "Whose: a name, a pack, a list with commas, party, foes or stash"


class Items(commands.GroupCog, name="item", description="Inventory and wealth"):
    """The commands that keep a character's inventory."""

    @app_commands.command()
    @app_commands.describe(**_OPTIONS, character=_HOLDERS)
    @app_commands.autocomplete(character=suggestions.holders)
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
            lambda table: items.add_anywhere(table, who(player, character), name, quantity),
            ui.show_changed,
        )

    @app_commands.command()
    @app_commands.describe(**_OPTIONS, character=_HOLDERS)
    @app_commands.autocomplete(name=suggestions.item, character=suggestions.holders)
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
            lambda t: items.remove_anywhere(t, who(player, character), name, quantity),
            ui.show_changed,
        )

    @app_commands.command()
    @app_commands.describe(
        **_OPTIONS, to="The character who gets it, or stash", character="Who gives it: a character, or stash"
    )
    @app_commands.autocomplete(name=suggestions.item, to=suggestions.receiver, character=suggestions.holder)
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
            lambda table: items.give_or_stash(table, who(player, character), name, to, quantity),
            ui.show_given,
        )

    @app_commands.command()
    @app_commands.describe(
        name=_OPTIONS["name"],
        quantity="How many in all; with from, all that there are if left out",
        source="Who has it now: a character, fallen foes or stash. Left out, it is new",
    )
    @app_commands.rename(source="from")
    @app_commands.autocomplete(name=suggestions.party_item, source=suggestions.holders)
    async def split(
        self, interaction: Interaction, name: str, quantity: int | None = None, source: str | None = None
    ) -> None:
        """GM: share loot evenly over the party"""
        await write(interaction, lambda table: loot.split(table, name, quantity, source), ui.show_split)
