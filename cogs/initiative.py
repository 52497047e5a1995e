"""/initiative."""

from discord import app_commands
from discord.ext import commands

from bot.actions.core.characters import Who
from bot.actions.fight import initiative, turn_undo
from bot.rules.fight.initiative import Ordering
from bot.ui import suggestions
from bot.ui.fight import initiative as ui
from bot.ui.frame.respond import Interaction, in_voice, read, write
from bot.ui.options import Player, targeted_several, who
from bot.ui.undo.history import show_undone


class Initiative(commands.GroupCog, name="initiative", description="The fight in this channel"):
    """The commands that run a fight's turns."""

    @app_commands.command()
    @app_commands.describe(
        character="Roll for these, such as: party, Goblin, Ogre",
        order="One roll each if left out; a new one every round; or a turn for each side",
    )
    @app_commands.autocomplete(character=suggestions.several_characters)
    async def start(
        self, interaction: Interaction, character: str | None = None, order: Ordering = "each"
    ) -> None:
        """GM: start a fight"""
        await write(interaction, lambda table: initiative.start(table, Who(name=character), order), ui.show)

    @app_commands.command()
    @app_commands.describe(
        bonus="Added to the roll", hidden="For a GM: keep a foe off the tracker until it acts"
    )
    @targeted_several
    async def join(
        self,
        interaction: Interaction,
        player: Player = None,
        character: str | None = None,
        bonus: int = 0,
        hidden: bool = False,
    ) -> None:
        """Roll initiative and join the fight. A GM can name a whole pack"""
        await write(
            interaction,
            lambda table: initiative.join(table, who(player, character), bonus, hidden=hidden),
            ui.show_joined,
            private=hidden,
        )

    @app_commands.command()
    @targeted_several
    async def remove(
        self, interaction: Interaction, player: Player = None, character: str | None = None
    ) -> None:
        """GM: take a character or a pack out of the fight"""
        await write(interaction, lambda table: initiative.remove(table, who(player, character)), ui.show)

    @app_commands.command(name="next")
    async def end_turn(self, interaction: Interaction) -> None:
        """End your turn. A GM can end anyone's"""
        await write(interaction, initiative.end_turn, ui.show)

    @app_commands.command()
    async def delay(self, interaction: Interaction) -> None:
        """Let the next in line go before you, this round"""
        await write(interaction, initiative.delay, ui.show)

    @app_commands.command()
    async def back(self, interaction: Interaction) -> None:
        """GM: take back the latest Next. Attacks stand"""
        await write(interaction, turn_undo.turn_back, show_undone)

    @app_commands.command(name="set")
    @app_commands.describe(total="Their initiative")
    @targeted_several
    async def set_total(
        self, interaction: Interaction, total: int, player: Player = None, character: str | None = None
    ) -> None:
        """GM: correct a place in the order"""
        await write(
            interaction, lambda table: initiative.set_total(table, who(player, character), total), ui.show
        )

    @app_commands.command()
    @app_commands.describe(private="Show it only to you; for a GM, with the foes' numbers")
    async def show(self, interaction: Interaction, private: bool = False) -> None:
        """Show the order, and whose turn it is"""
        await read(
            interaction,
            in_voice(lambda table: ui.draw_for_viewer(table, None, None, private=private), private=private),
            lambda reply: reply,
            private=private,
        )

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight"""
        await write(interaction, initiative.end, ui.show_ended)
