"""/rules."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.group import house
from bot.language import language_name, languages
from bot.rules import limits
from bot.rules.game import FateRerolls, RollAgain
from bot.rules.game.house import Lateness, Pace
from bot.ui import suggestions
from bot.ui.frame import files
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.group import house as ui


class Rules(commands.GroupCog, name="rules", description="The table's game and house rules"):
    """The commands that show and change a table's game and house rules."""

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the table's rules, and what differs from the book"""
        await read(interaction, house.show, ui.show)

    @app_commands.command(name="set")
    @app_commands.rename(
        gm_role="gm-role",
        roll_order="roll-order",
        stat_rerolls="stat-rerolls",
        point_budget="point-budget",
        fate_rerolls="fate-rerolls",
        turn_hours="turn-hours",
    )
    @app_commands.describe(
        game="The game that new characters are made in",
        gm_role="The role that makes a GM; needs Manage Server",
        methods="The ways of making scores to allow, such as: in-order, array. Or: all",
        roll_order="Every attribute, in the order they are rolled. Or: book",
        stat_rerolls="When a rolled set may be rolled again",
        point_budget="Points for a point-buy",
        fate_rerolls="How often Fate may re-roll one roll",
        approval="Whether a GM must approve new characters and typed prices",
        language="The language of what the whole table sees",
        plain="Leave out bars, marks and strike-throughs, for screen readers",
        pace="Slow is for play by post: pings, deadlines, and Fate that waits for you",
        turn_hours="At a slow table, how long a turn may take; 24 if left out",
        late="When a turn is late: remind tells the GM, and pass ends it",
        timezone="The table's clock, for planning game nights, such as: Europe/Berlin",
    )
    @app_commands.choices(
        language=[app_commands.Choice(name=language_name(each), value=each) for each in languages()]
    )
    @app_commands.autocomplete(game=suggestions.game, timezone=suggestions.time_zone)
    async def change(
        self,
        interaction: Interaction,
        game: str | None = None,
        gm_role: discord.Role | None = None,
        methods: str | None = None,
        roll_order: str | None = None,
        stat_rerolls: RollAgain | None = None,
        point_budget: int | None = None,
        fate_rerolls: FateRerolls | None = None,
        approval: bool | None = None,
        language: str | None = None,
        plain: bool | None = None,
        pace: Pace | None = None,
        turn_hours: int | None = None,
        late: Lateness | None = None,
        timezone: str | None = None,
    ) -> None:
        """GM: choose the game and house rules"""
        role_id = gm_role.id if gm_role else None
        wishes = house.RuleOptions(
            game,
            role_id,
            methods,
            roll_order,
            stat_rerolls,
            point_budget,
            fate_rerolls,
            approval,
            language,
            plain,
            pace,
            turn_hours,
            late,
            timezone,
        )
        await write(interaction, lambda table: house.change(table, wishes), ui.show_changed)

    @app_commands.command()
    async def reset(self, interaction: Interaction) -> None:
        """GM: go back to the default rules, after asking"""
        await read(interaction, house.ask_to_reset, ui.ask_to_reset, private=True)

    @app_commands.command()
    @app_commands.describe(game="The table's current game if left out")
    @app_commands.autocomplete(game=suggestions.game)
    async def export(self, interaction: Interaction, game: str | None = None) -> None:
        """GM: get the game as a file to edit"""
        await read(interaction, lambda table: house.export(table, game), ui.show_exported, private=True)

    @app_commands.command(name="import")
    @app_commands.describe(file="A game file, edited from /rules export or wholly new")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: play from your own game file"""
        await files.upload(interaction, file, limits.UPLOAD_BYTES, house.import_or_ask, ui.show_imported)
