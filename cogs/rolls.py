"""/roll, /check and /odds."""

from discord import app_commands
from discord.ext import commands

from bot.actions import asks, rolls
from bot.actions.asks import Call
from bot.dice import parse
from bot.rules.rolls import free_roll
from bot.ui import asks as asks_ui
from bot.ui import odds, options, suggest
from bot.ui import rolls as ui
from bot.ui.options import Player, everywhere, targeted_several, who
from bot.ui.reply import Reply
from bot.ui.respond import Interaction, at_a_table, read, respond, write


class Rolls(commands.Cog):
    @app_commands.command()
    @app_commands.describe(dice="Such as 1d20+5, 4d6kh3, 2d6+3 fire or a macro's name", secret=options.SECRET)
    @app_commands.autocomplete(dice=suggest.dice)
    @everywhere
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        """Roll dice"""

        def unsaved() -> Reply:
            return ui.unsaved(
                free_roll(dice, None).thrown(interaction.client.dice), interaction.user.display_name
            )

        if at_a_table(interaction):
            await write(
                interaction,
                lambda t: rolls.roll(t, dice, secret=secret),
                ui.show(interaction),
                private=secret,
            )
        else:
            await respond(interaction, unsaved, private=secret)

    @app_commands.command()
    @app_commands.rename(using="with")
    @app_commands.describe(
        what="An attribute, a skill or a named roll",
        using="The weapon, element or occupation",
        bonus="For the situation; may be negative",
        difficulty="The number to meet, or the defender's total",
        secret=options.SECRET,
    )
    @app_commands.autocomplete(what=suggest.check, using=suggest.check_with)
    @targeted_several
    async def check(
        self,
        interaction: Interaction,
        what: str,
        using: str | None = None,
        bonus: int = 0,
        difficulty: int | None = None,
        secret: bool = False,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Roll a check from a sheet"""
        call = Call(what=what, using=using, bonus=bonus, difficulty=difficulty, secret=secret)
        await write(
            interaction,
            lambda table: asks.check(table, who(player, character), call),
            lambda result: asks_ui.checked(interaction, result),
            private=secret,
        )

    @app_commands.command(name="odds")
    @app_commands.describe(dice="Anything that /roll takes, such as 2d6+3 >= 10")
    @app_commands.autocomplete(dice=suggest.dice)
    @everywhere
    async def chances(self, interaction: Interaction, dice: str) -> None:
        """Get the exact odds of a roll, with a chart"""
        if at_a_table(interaction):
            await read(
                interaction, lambda t: rolls.expression(t, dice), lambda found: odds.show(interaction, found)
            )
        else:
            await respond(interaction, lambda: odds.show(interaction, parse(dice)))
