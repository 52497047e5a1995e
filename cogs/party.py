"""/party and /npc."""

from discord import app_commands
from discord.ext import commands

from bot.actions.fight import npc
from bot.actions.group import party
from bot.actions.sheets import approval
from bot.ui import suggestions
from bot.ui.fight.npc import show_foes, show_new_foes, show_removed
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.group import exports
from bot.ui.group import party as ui
from bot.ui.sheets import approval as approval_ui


class Party(commands.GroupCog, name="party", description="Everyone's characters"):
    """The commands that look at all the players' characters together."""

    @app_commands.command()
    @app_commands.describe(
        stat="An attribute, skill or stat to add for everyone", private="Show it only to you"
    )
    @app_commands.autocomplete(stat=suggestions.party_stat)
    async def show(self, interaction: Interaction, stat: str | None = None, private: bool = False) -> None:
        """Show every active character's HP, Fate and Expoints"""
        await read(interaction, lambda table: party.show(table, stat=stat), ui.show, private=private)

    @app_commands.command()
    async def pending(self, interaction: Interaction) -> None:
        """GM: approve or decline those who wait"""
        await read(interaction, approval.pending, approval_ui.show, private=True)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: get all of this table's sheets as a zip"""
        await read(
            interaction, lambda t: party.export_all(t, exports.party_zip), exports.show_zip, private=True
        )


class Npcs(commands.GroupCog, name="npc", description="The GM's foes"):
    """The commands with which a GM makes and removes foes."""

    @app_commands.command()
    @app_commands.describe(
        name="Such as Wolf, or a creature of the bestiary",
        size="Its Size, which sets its HP",
        hp="Its HP",
        count="How many; they are numbered",
        stats="Such as: Muscle 6, Agility 7, Dodge 3, Daggers 4",
        armour="Its armour's bonus",
        like="A creature of the bestiary, if its name is another",
    )
    @app_commands.rename(like="from")
    @app_commands.autocomplete(name=suggestions.foe_name, like=suggestions.foe_model)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        size: int | None = None,
        hp: int | None = None,
        count: int = 1,
        stats: str | None = None,
        armour: int | None = None,
        like: str | None = None,
    ) -> None:
        """GM: add a foe, or a pack of them"""
        await write(
            interaction,
            lambda table: npc.add_foes(table, name, size, hp, count, stats, armour, like),
            show_new_foes,
            private=True,
        )

    @app_commands.command(name="list")
    async def roster(self, interaction: Interaction) -> None:
        """GM: list the foes with their HP"""
        await read(interaction, npc.roster, show_foes, private=True)

    @app_commands.command()
    @app_commands.describe(character="A foe, or a whole pack by its name")
    @app_commands.autocomplete(character=suggestions.foe_or_pack)
    async def remove(self, interaction: Interaction, character: str) -> None:
        """GM: remove a foe or a pack"""
        await write(interaction, lambda table: npc.remove(table, character), show_removed, private=True)
