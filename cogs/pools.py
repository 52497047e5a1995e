"""/hp, /pool and /rest."""

from discord import app_commands
from discord.ext import commands

from bot.actions.play import pools, rests
from bot.actions.play.pools import PoolLoss
from bot.language import tr
from bot.ui import options, suggestions
from bot.ui.frame.respond import Interaction, recorded_entry, write
from bot.ui.options import Player, targeted_several, who
from bot.ui.play import rests as rests_ui
from bot.ui.play.pools import show_damage, show_hp_change, show_loss, show_restored
from bot.ui.wording.changes import show_change

_AMOUNT = "A number or dice, such as 7 or 2d6+1"


class Health(commands.GroupCog, name="hp", description="Health Points"):
    """The commands that wound and heal."""

    @app_commands.command()
    @app_commands.describe(amount=_AMOUNT, reason=options.REASON)
    @targeted_several
    async def damage(
        self,
        interaction: Interaction,
        amount: str,
        reason: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Take or deal damage"""
        await write(
            interaction,
            lambda t: pools.damage(t, who(player, character), amount, reason),
            lambda result: show_damage(result, recorded_entry(interaction)),
        )

    @app_commands.command()
    @app_commands.describe(amount=_AMOUNT, reason=options.REASON)
    @targeted_several
    async def heal(
        self,
        interaction: Interaction,
        amount: str,
        reason: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Regain HP, or heal another player's character"""
        await write(
            interaction, lambda t: pools.heal(t, who(player, character), amount, reason), show_hp_change
        )

    @app_commands.command(name="set")
    @app_commands.describe(current="The new current HP", maximum="The new maximum")
    @targeted_several
    async def set_hp(
        self,
        interaction: Interaction,
        current: int | None = None,
        maximum: int | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """GM: set HP by hand, which is also the way back from death"""
        await write(
            interaction,
            lambda table: pools.set_hp(table, who(player, character), current, maximum),
            lambda change: show_change(change, tr("Changed by a GM")),
        )

    @app_commands.command()
    @app_commands.describe(amount="How many; the higher of two amounts stands")
    @targeted_several
    async def temp(
        self, interaction: Interaction, amount: int, player: Player = None, character: str | None = None
    ) -> None:
        """Gain temporary HP, which are lost first and end with a rest"""
        await write(
            interaction, lambda table: pools.temporary(table, who(player, character), amount), show_change
        )


class Pools(commands.GroupCog, name="pool", description="MP, SP, AP and other pools"):
    """The commands for every pool and counter but HP."""

    @app_commands.command()
    @app_commands.describe(
        pool="Which pool",
        amount="How much; 1 if left out",
        dice="In place of amount: a loss, such as 1d6, which stops at 0",
    )
    @app_commands.autocomplete(pool=suggestions.pool)
    @targeted_several
    async def spend(
        self,
        interaction: Interaction,
        pool: str,
        amount: int | None = None,
        player: Player = None,
        character: str | None = None,
        dice: str | None = None,
    ) -> None:
        """Spend from a pool"""
        await write(
            interaction,
            lambda table: pools.spend_or_lose(table, who(player, character), pool, amount, dice),
            lambda result: show_loss(result) if isinstance(result, PoolLoss) else show_change(result),
        )

    @app_commands.command()
    @app_commands.describe(pool="Which pool", amount="How much; all of it if left out")
    @app_commands.autocomplete(pool=suggestions.pool)
    @targeted_several
    async def restore(
        self,
        interaction: Interaction,
        pool: str,
        amount: int | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Refill a pool"""
        await write(
            interaction,
            lambda table: pools.restore(table, who(player, character), pool, amount),
            lambda changed: show_restored(changed, pool, amount),
        )

    @app_commands.command()
    @app_commands.describe(
        name="Such as Arrows",
        maximum="How many when it is full",
        rest="Whether a rest refills it",
        kind="The shortest rest that refills it, in a game with several",
    )
    @app_commands.autocomplete(kind=suggestions.rest_kind)
    @targeted_several
    async def add(
        self,
        interaction: Interaction,
        name: str,
        maximum: int,
        rest: bool = False,
        player: Player = None,
        character: str | None = None,
        kind: str | None = None,
    ) -> None:
        """Add a counter of your own, such as arrows or spell slots"""
        await write(
            interaction,
            lambda t: pools.add_counter(t, who(player, character), name, maximum, rests=rest, kind=kind),
            show_change,
        )

    @app_commands.command()
    @app_commands.describe(name="Which counter")
    @app_commands.autocomplete(name=suggestions.counter)
    @targeted_several
    async def remove(
        self, interaction: Interaction, name: str, player: Player = None, character: str | None = None
    ) -> None:
        """Take a counter of your own off the sheet"""
        await write(
            interaction, lambda table: pools.remove_counter(table, who(player, character), name), show_change
        )


class Rest(commands.Cog):
    """The command that refills pools and uses."""

    @app_commands.command()
    @app_commands.describe(
        kind="A night's if left out", dice="How many dice to spend on healing, in a game that has those"
    )
    @app_commands.autocomplete(kind=suggestions.rest_kind)
    @targeted_several
    async def rest(
        self,
        interaction: Interaction,
        player: Player = None,
        character: str | None = None,
        kind: str | None = None,
        dice: int | None = None,
    ) -> None:
        """Take a night's rest, or a shorter one"""
        await write(
            interaction, lambda t: rests.take_rest(t, who(player, character), kind, dice), rests_ui.show
        )
