"""/campaign."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.group import campaigns
from bot.actions.group.campaigns import table_named
from bot.ui import suggestions
from bot.ui.frame import places
from bot.ui.frame.places import Picked
from bot.ui.frame.progress import progress
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction, commit, read, respond, write
from bot.ui.group import campaigns as ui

_WHICH = "Which campaign; this channel's if left out"
_WHERE = "A channel, a category or a thread; this one if left out"


class _AnyPlace(app_commands.Transformer):
    """discord.py would offer media channels too, which Discord's schema for an option does not have."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = "text voice category news news_thread public_thread private_thread stage_voice forum"
        return [discord.ChannelType[name] for name in names.split()]

    async def transform(self, _: discord.Interaction, picked: Picked, /) -> Picked:
        return picked


_Place = app_commands.Transform[Picked, _AnyPlace]


class Campaigns(commands.GroupCog, name="campaign", description="Several tables on one server"):
    """The commands for running several tables on one server."""

    @app_commands.command()
    @app_commands.describe(name="Such as Thursday", game="Its game; Main's if left out", place=_WHERE)
    @app_commands.autocomplete(game=suggestions.game)
    async def new(
        self, interaction: Interaction, name: str, game: str | None = None, place: _Place | None = None
    ) -> None:
        """GM: start a campaign here, with its own game, GMs and party"""

        async def work() -> Reply:
            where = await places.place_of(interaction, place)
            return ui.show_new(
                await commit(interaction, lambda table: campaigns.new(table, name, game, where))
            )

        await respond(interaction, work)
        # Until the first campaign, nobody looked for deleted channels.
        if interaction.guild and progress(interaction).is_saved:
            await places.drop_deleted(interaction.client, interaction.guild)

    @app_commands.command()
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=suggestions.campaign)
    async def show(self, interaction: Interaction, campaign: str | None = None) -> None:
        """Show this campaign's game, GMs, places and party"""
        await read(interaction, lambda table: campaigns.show_named(table, campaign), ui.show)

    @app_commands.command(name="list")
    async def listing(self, interaction: Interaction) -> None:
        """List the server's campaigns"""
        await read(interaction, campaigns.listing, ui.show_listing)

    @app_commands.command()
    @app_commands.describe(place=_WHERE, remove="Give the place up instead", campaign=_WHICH)
    @app_commands.autocomplete(campaign=suggestions.campaign)
    async def place(
        self,
        interaction: Interaction,
        place: _Place | None = None,
        remove: bool = False,
        campaign: str | None = None,
    ) -> None:
        """GM: give a campaign a channel, a category or a thread"""
        action = campaigns.remove_place if remove else campaigns.add_place

        async def work() -> Reply:
            where = await places.place_of(interaction, place)
            return ui.show_placed(
                await commit(interaction, lambda table: action(table_named(table, campaign), where))
            )

        await respond(interaction, work)

    @app_commands.command()
    @app_commands.describe(player="Who", remove="Remove them instead", campaign=_WHICH)
    @app_commands.autocomplete(campaign=suggestions.campaign_but_main)
    async def gm(
        self,
        interaction: Interaction,
        player: discord.User,
        remove: bool = False,
        campaign: str | None = None,
    ) -> None:
        """GM: name another GM of a campaign"""
        await write(
            interaction,
            lambda table: campaigns.set_gm(
                table_named(table, campaign), player.id, remove=remove, is_bot=player.bot
            ),
            lambda overview: ui.show_gms_changed(overview, interaction.user.id, player.id),
        )

    @app_commands.command()
    @app_commands.describe(name="The new name", campaign=_WHICH)
    @app_commands.autocomplete(campaign=suggestions.campaign_but_main)
    async def rename(self, interaction: Interaction, name: str, campaign: str | None = None) -> None:
        """GM: give a campaign a new name"""
        await write(
            interaction, lambda table: campaigns.rename(table_named(table, campaign), name), ui.show_renamed
        )

    @app_commands.command()
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=suggestions.campaign_but_main)
    async def archive(self, interaction: Interaction, campaign: str | None = None) -> None:
        """GM: put a campaign away, after asking. Nothing in it is lost"""
        await read(
            interaction,
            lambda table: campaigns.ask_to_archive(table_named(table, campaign)),
            ui.ask_to_archive,
            private=True,
        )

    @app_commands.command()
    @app_commands.describe(name="An archived campaign")
    @app_commands.autocomplete(name=suggestions.archived_campaign)
    async def reopen(self, interaction: Interaction, name: str) -> None:
        """GM: bring an archived campaign back"""
        await write(interaction, lambda table: campaigns.reopen(table_named(table, name)), ui.show_reopened)
