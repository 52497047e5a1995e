"""/roll, /check, /odds and /luck."""

from discord import app_commands
from discord.ext import commands

from bot.actions.fight import asks, opposed
from bot.actions.fight.asks import Call
from bot.actions.play import luck, rolls
from bot.actions.play.rolls import OddsQuestion
from bot.rules.game.judging import Edge
from bot.rules.play.rolls import typed_roll
from bot.ui import options, suggestions
from bot.ui.fight import asks as asks_ui
from bot.ui.fight import exchanges
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction, at_a_table, read, respond, write
from bot.ui.options import Player, everywhere, targeted, targeted_several, who
from bot.ui.play import luck as luck_ui
from bot.ui.play import odds
from bot.ui.play import rolls as ui


class Rolls(commands.Cog):
    """The commands that throw dice, or tell their chances."""

    @app_commands.command()
    @app_commands.rename(for_gm="for-gm")
    @app_commands.describe(
        dice="Such as 1d20+5, 4d6kh3, 2d6+3 fire or a macro's name",
        secret=options.SECRET,
        for_gm=options.FOR_GM,
    )
    @app_commands.autocomplete(dice=suggestions.dice)
    @everywhere
    @targeted
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        secret: bool = False,
        for_gm: bool = False,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Roll dice"""

        def unsaved() -> Reply:
            return ui.show_unsaved(
                typed_roll(dice, None).thrown(interaction.client.dice), interaction.user.display_name
            )

        if at_a_table(interaction) or for_gm or player or character:
            await write(
                interaction,
                lambda t: rolls.roll(t, dice, secret=secret, who=who(player, character), for_gm=for_gm),
                ui.show(interaction),
                private=secret,
            )
        else:
            await respond(interaction, unsaved, private=secret)

    @app_commands.command()
    @app_commands.rename(using="with", for_gm="for-gm")
    @app_commands.describe(
        what="An attribute, a skill or a named roll",
        using="The weapon, element or occupation",
        edge=options.EDGE,
        bonus="For the situation; may be negative",
        difficulty="The number to meet, or the defender's total",
        against=f"For an opposed roll: {options.SEVERAL}",
        versus="What they roll; the game's usual answer, or the same check, if left out",
        secret=options.SECRET,
        for_gm=options.FOR_GM,
    )
    @app_commands.autocomplete(
        what=suggestions.check,
        using=suggestions.check_with,
        against=suggestions.target,
        versus=suggestions.table_check,
    )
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
        for_gm: bool = False,
        edge: Edge | None = None,
        against: str | None = None,
        versus: str | None = None,
    ) -> None:
        """Roll a check from a sheet"""
        call = Call(
            what=what,
            using=using,
            bonus=bonus,
            difficulty=difficulty,
            secret=secret,
            for_gm=for_gm,
            edge=edge,
        )
        if against or versus:
            await write(
                interaction,
                lambda t: opposed.check(t, who(player, character), call, against, versus),
                exchanges.show,
            )
            return
        await write(
            interaction,
            lambda table: asks.check(table, who(player, character), call),
            lambda result: asks_ui.show_check(interaction, result),
            private=secret,
        )

    @app_commands.command(name="odds")
    @app_commands.describe(dice="Anything that /roll takes, such as 2d6+3 >= 10")
    @app_commands.autocomplete(dice=suggestions.dice)
    @everywhere
    @targeted
    async def chances(
        self, interaction: Interaction, dice: str, player: Player = None, character: str | None = None
    ) -> None:
        """Get the exact odds of a roll, with a chart"""

        async def show(found: OddsQuestion) -> Reply:
            reply = await odds.show(interaction, found.roll.expression, found.roll.notes)
            return reply.but(private=found.is_hidden)

        if at_a_table(interaction) or player or character:
            await read(interaction, lambda t: rolls.plan_odds(t, dice, who(player, character)), show)
        else:
            await respond(interaction, lambda: odds.show(interaction, typed_roll(dice, None).expression))

    @app_commands.command(name="luck")
    @app_commands.describe(player="Whose; yours if left out")
    async def fortune(self, interaction: Interaction, player: Player = None) -> None:
        """See how a player's dice have fallen, beside fair ones"""
        user_id = (player or interaction.user).id
        await read(
            interaction,
            lambda t: luck.of(t, user_id),
            lambda found: luck_ui.show(interaction, user_id, found),
        )
