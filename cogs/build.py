"""/roll-stats and /build."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.actions.sheets import build, rolled
from bot.rules.game import Kind
from bot.rules.sheets.abilities import AbilityRequest
from bot.ui import options, suggestions
from bot.ui.frame.respond import Interaction, at_a_table, read, respond, write
from bot.ui.options import Player, everywhere, targeted, who
from bot.ui.sheets import editor
from bot.ui.sheets import rolled as rolled_ui
from bot.ui.sheets.build import show_step
from bot.ui.sheets.editor.page import open_for
from bot.ui.sheets.sheet import show_finished


class RollStats(commands.Cog):
    """The command that rolls a set of scores, at a table or away from one."""

    @app_commands.command(name="roll-stats")
    @app_commands.describe(
        name="Save the set as a new character of this name",
        method="Keep the rolls in order, or place them yourself",
    )
    @everywhere
    async def roll_stats(
        self,
        interaction: Interaction,
        name: str | None = None,
        method: Literal["in-order", "assign"] | None = None,
    ) -> None:
        """Roll a set of scores for a character"""
        if at_a_table(interaction):
            await write(interaction, lambda table: rolled.roll_stats(table, name, method), rolled_ui.show)
        else:
            roller, dice = interaction.user.display_name, interaction.client.dice
            await respond(
                interaction, lambda: rolled_ui.show(rolled.roll_unsaved(roller, name, method, dice))
            )


class Build(commands.GroupCog, name="build", description="Make a character step by step"):
    """The typed steps of creation."""

    @app_commands.command()
    @app_commands.describe(
        name="The character's name",
        method="How the scores are made",
        race="A listed race, or any other with its size",
        size="Where it differs from the race's",
        calling="A class, or several, as in: Fighter 3, Wizard 2",
        level="The level to start at, in a game with classes",
    )
    @app_commands.rename(calling="class")
    @app_commands.autocomplete(race=suggestions.race, calling=suggestions.calling)
    async def new(
        self,
        interaction: Interaction,
        name: str,
        method: Literal["array", "point-buy", "manual"] | None = None,
        race: str | None = None,
        size: int | None = None,
        calling: str | None = None,
        level: int | None = None,
    ) -> None:
        """Start a character that is not rolled, and open its editor"""
        await write(
            interaction,
            lambda t: build.new(t, name, method, race, size, calling, level),
            editor.show,
            private=True,
        )

    @app_commands.command()
    @app_commands.describe(scores="All of them in order, or some by name. Leave out for the editor")
    @targeted
    async def assign(
        self,
        interaction: Interaction,
        scores: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Place, buy or type in scores"""
        if scores is None:
            await open_for(interaction, who(player, character), "scores")
        else:
            await write(
                interaction, lambda table: build.assign(table, who(player, character), scores), show_step
            )

    @app_commands.command()
    @app_commands.describe(
        pair="Either attribute of a tied pair, or both", points="How many points to move; 1 if left out"
    )
    @app_commands.autocomplete(pair=suggestions.pair)
    @targeted
    async def equalize(
        self,
        interaction: Interaction,
        pair: str,
        points: app_commands.Range[int, 1, 2] = 1,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Bring one tied pair of rolled scores closer together"""
        await write(
            interaction, lambda table: build.equalize(table, who(player, character), pair, points), show_step
        )

    @app_commands.command()
    @app_commands.describe(ranks="Such as: stealth 4, bows 3, occupation: sailor 2. Leave out for the editor")
    @targeted
    async def skills(
        self,
        interaction: Interaction,
        ranks: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Spend skill ranks"""
        if ranks is None:
            await read(
                interaction,
                lambda table: build.with_skills(table, who(player, character)),
                lambda found: editor.show(found, "skills"),
                private=True,
            )
        else:
            await write(
                interaction, lambda table: build.type_ranks(table, who(player, character), ranks), show_step
            )

    @app_commands.command()
    @app_commands.describe(
        race="A listed race, or any other with its size", size="Where it differs from the race's"
    )
    @app_commands.autocomplete(race=suggestions.race)
    @targeted
    async def race(
        self,
        interaction: Interaction,
        race: str,
        size: int | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Choose or change the race"""
        await write(
            interaction, lambda table: build.set_race(table, who(player, character), race, size), show_step
        )

    @app_commands.command()
    @app_commands.describe(
        kind="What it is",
        name="From the list, or any other with its cost",
        cost=options.COST,
        amount=options.AMOUNT,
        attribute=options.CASTING_ATTRIBUTE,
    )
    @app_commands.autocomplete(name=suggestions.ability, attribute=suggestions.attribute)
    @targeted
    async def add(
        self,
        interaction: Interaction,
        kind: Kind,
        name: str,
        cost: int | None = None,
        amount: int | None = None,
        attribute: str | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Take a trump, a fault or a rank of a power"""
        wish = AbilityRequest(kind, name, cost, amount, attribute)
        await write(interaction, lambda table: build.add(table, who(player, character), wish), show_step)

    @app_commands.command()
    @app_commands.describe(name="The trump, fault or power")
    @app_commands.autocomplete(name=suggestions.held_ability)
    @targeted
    async def remove(
        self, interaction: Interaction, name: str, player: Player = None, character: str | None = None
    ) -> None:
        """Take back a trump, a fault or a rank of a power, with a refund"""
        await write(interaction, lambda table: build.remove(table, who(player, character), name), show_step)

    @app_commands.command()
    @targeted
    async def finish(
        self, interaction: Interaction, player: Player = None, character: str | None = None
    ) -> None:
        """End creation, and show the table the result"""
        await write(interaction, lambda table: build.finish(table, who(player, character)), show_finished)
