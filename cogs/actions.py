"""/action."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.actions.fight import kit
from bot.rules.fight.deeds import ActionOptions
from bot.ui import options, suggestions
from bot.ui.fight import actions as ui
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.options import Player, targeted_several, who
from bot.ui.wording.changes import show_change


class Actions(commands.GroupCog, name="action", description="Anything that a character does"):
    """The commands that put actions on a sheet, for /use."""

    @app_commands.command()
    @app_commands.rename(per_level="per-level", with_weapon="with-weapon", on_self="on-self", reach="range")
    @app_commands.describe(
        name="A new action, or one to change; “none” takes an option away",
        hit="The roll to hit, such as: +7, Ranged, Dexterity + Proficiency",
        save="The check that each target makes, such as: Reflex Save 15",
        damage="Such as: 1d8 + Strength slashing + 2d6 fire",
        saved=options.SAVED,
        heals="Such as: 2d4+2. Or, for temporary HP: 1d4+4 temp",
        effect="A condition, or such as: attacks +1d4. Or, with a name: Ablaze: HP -1d4",
        rounds="For how many of the bearer's turns the effect lasts",
        ends=options.ENDS,
        concentration="Whether the effect lasts only while its user concentrates",
        cost="Pools, counters and items, such as: AP 2, Potion 1",
        uses="Such as: 3/day, 1/short, 1/round. Or, to come back on a d6: 5-6",
        per_level="What each level past the least adds to the damage or healing",
        steps="Other actions in a row, such as: Bite, Claw x2",
        text="The rule in your own words",
        attacks="How many attacks it makes; with no hit, none of them can miss",
        with_weapon="Whether it is an attack with the wielded weapon, which its damage adds to",
        on_self="Whether it is only for its user, and so asks for no target",
        area=options.AREA,
        reach=options.RANGE,
    )
    @app_commands.autocomplete(
        name=suggestions.action_name, save=suggestions.action_save, effect=suggestions.condition
    )
    @targeted_several
    async def add(
        self,
        interaction: Interaction,
        name: str,
        hit: str | None = None,
        save: str | None = None,
        damage: str | None = None,
        saved: str | None = None,
        heals: str | None = None,
        effect: str | None = None,
        rounds: int | None = None,
        ends: Literal["next-roll", "my-next-turn", "save", "never"] | None = None,
        concentration: bool | None = None,
        cost: str | None = None,
        uses: str | None = None,
        per_level: str | None = None,
        steps: str | None = None,
        text: str | None = None,
        attacks: str | None = None,
        with_weapon: bool | None = None,
        on_self: bool | None = None,
        player: Player = None,
        character: str | None = None,
        area: str | None = None,
        reach: str | None = None,
    ) -> None:
        """Add or change an action, for /use"""
        wish = ActionOptions(
            hit,
            save,
            damage,
            saved,
            heals,
            effect,
            rounds,
            ends,
            cost,
            uses,
            per_level,
            steps,
            text,
            concentration,
            attacks,
            with_weapon,
            on_self,
            area=area,
            range=reach,
        )
        await write(
            interaction,
            lambda table: kit.add_action(table, who(player, character), name, wish),
            lambda added: ui.show_added(added, name),
        )

    @app_commands.command()
    @app_commands.describe(name="Which action")
    @app_commands.autocomplete(name=suggestions.action)
    @targeted_several
    async def remove(
        self, interaction: Interaction, name: str, player: Player = None, character: str | None = None
    ) -> None:
        """Take an action off the sheet"""
        await write(interaction, lambda t: kit.remove_action(t, who(player, character), name), show_change)

    @app_commands.command(name="list")
    @targeted_several
    async def listing(
        self, interaction: Interaction, player: Player = None, character: str | None = None
    ) -> None:
        """List a character's actions, with what is left of each"""
        await read(interaction, lambda table: kit.list_actions(table, who(player, character)), ui.show_list)
