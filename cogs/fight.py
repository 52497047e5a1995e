"""/attack, /cast, /use, /ask and /lookup."""

from discord import app_commands
from discord.ext import commands

from bot.actions.binder import reading
from bot.actions.core.characters import Who
from bot.actions.fight import asks, orders
from bot.rules.game.judging import Edge
from bot.ui import options, suggestions
from bot.ui.binder.journal import show_found
from bot.ui.fight import asks as asks_ui
from bot.ui.fight import exchanges
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.options import Player, targeted, targeted_several, who

_MORE_DAMAGE = "Added to the damage, such as 2, 1d6 or 2d8 fire"


class Fight(commands.Cog):
    """The commands that roll for several characters at once."""

    @app_commands.command()
    @app_commands.describe(
        target=f"Whom: {options.SEVERAL}",
        weapon="A weapon or an action; the one you wield if left out",
        times="How many attacks; one for each target listed if left out",
        bonus="Added to the roll to hit, such as -4 or 1d4",
        damage=_MORE_DAMAGE,
        edge=options.EDGE,
    )
    @app_commands.autocomplete(target=suggestions.target, weapon=suggestions.weapon)
    @targeted_several
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        times: int | None = None,
        bonus: str | None = None,
        damage: str | None = None,
        edge: Edge | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Attack: to hit, defence, damage and HP, all at once"""
        await write(
            interaction,
            lambda table: orders.attack(
                table, who(player, character), target, weapon, times, bonus, damage, edge
            ),
            exchanges.show,
        )

    @app_commands.command()
    @app_commands.describe(
        spell="One from /spell add or /action add",
        target=f"On whom: {options.SEVERAL}",
        intensity="1 if left out; each level costs more, and does more",
        level="The level of the slot that pays for it; the least if left out",
        fuel="Pay with HP and a Fate Point for the MP that are missing",
    )
    @app_commands.autocomplete(spell=suggestions.castable, target=suggestions.target)
    @targeted
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str | None = None,
        intensity: int = 1,
        fuel: bool = False,
        player: Player = None,
        character: str | None = None,
        level: int | None = None,
    ) -> None:
        """Cast a spell"""
        await write(
            interaction,
            lambda table: orders.cast(
                table, who(player, character), spell, target, intensity, fuel=fuel, level=level
            ),
            exchanges.show,
        )

    @app_commands.command()
    @app_commands.describe(
        action="One from /action add",
        target=f"On whom: {options.SEVERAL}",
        level="The least if left out; each level does more",
        bonus="Added to the roll to hit, or with none, to each target's save",
        damage=_MORE_DAMAGE,
        edge=options.EDGE,
    )
    @app_commands.autocomplete(action=suggestions.deed, target=suggestions.target)
    @targeted_several
    async def use(
        self,
        interaction: Interaction,
        action: str,
        target: str | None = None,
        level: int | None = None,
        bonus: str | None = None,
        damage: str | None = None,
        edge: Edge | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Use an action: pay, roll, and give each target a result"""
        await write(
            interaction,
            lambda table: orders.use(
                table, who(player, character), action, target, level, bonus, damage, edge
            ),
            exchanges.show,
        )

    @app_commands.command(name="lookup")
    @app_commands.describe(name="An action, a condition, an ability, a move or a page of the journal")
    @app_commands.autocomplete(name=suggestions.rule)
    @targeted
    async def look_up(
        self, interaction: Interaction, name: str, player: Player = None, character: str | None = None
    ) -> None:
        """Show what an action, a condition, an ability or a move does"""
        await read(
            interaction,
            lambda table: reading.look_up(table, who(player, character), name),
            show_found,
            discreet=True,
        )

    @app_commands.command()
    @app_commands.describe(
        what="An attribute, a skill or a named roll",
        difficulty="The number to meet",
        secret="Only GMs see the difficulty and the results",
        character=f"The party if left out; or {options.SEVERAL}",
        damage="What each who fails takes, such as 2d6 fire; 1/1d6 is 1 on a success",
        saved=options.SAVED,
        edge=options.EDGE,
    )
    @app_commands.autocomplete(what=suggestions.table_check, character=suggestions.several_characters)
    async def ask(
        self,
        interaction: Interaction,
        what: str,
        difficulty: int | None = None,
        secret: bool = False,
        character: str | None = None,
        damage: str | None = None,
        saved: str | None = None,
        edge: Edge | None = None,
    ) -> None:
        """GM: call for a check from the whole party"""
        await write(
            interaction,
            lambda table: asks.ask(
                table,
                Who(name=character),
                what,
                difficulty,
                secret=secret,
                damage=damage,
                saved=saved,
                edge=edge,
            ),
            asks_ui.show,
        )
