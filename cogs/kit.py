"""/gear, /spell and /effect."""

from discord import app_commands
from discord.ext import commands

from bot.actions.fight import kit
from bot.rules.fight import gear, spells
from bot.rules.sheets.kit import Ends
from bot.ui import options, suggestions
from bot.ui.fight import kit as ui
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.options import Player, targeted, targeted_several, who
from bot.ui.wording.changes import show_change

_MODIFIES = "Such as: Attack -2, saves +1d4, attacks advantage, resist fire, helpless"
_ROUNDS = "For how many of the bearer's turns"


class Gear(commands.GroupCog, name="gear", description="Weapons and armour"):
    """The commands that arm a character."""

    @app_commands.command()
    @app_commands.describe(
        name="A new weapon, or one to change",
        skill="The weapon skill that it takes",
        harm="Its Harm, in a game that has that",
        dice="Its damage dice, in a game that has those, such as 1d8",
        ap="What an attack with it costs",
        bonus="Added to the roll to hit",
        ranged="Whether it is shot or thrown",
        hit="In place of the game's roll to hit, such as: Dexterity + Proficiency",
        damage="In place of dice or Harm, its whole damage, such as: 1d8 + Dexterity piercing",
    )
    @app_commands.autocomplete(name=suggestions.new_weapon, skill=suggestions.weapon_skill)
    @targeted_several
    @app_commands.rename(reach="range")
    @app_commands.describe(reach="How far it reaches on a map, such as: 10, 80")
    async def weapon(
        self,
        interaction: Interaction,
        name: str,
        skill: str | None = None,
        harm: int | None = None,
        dice: str | None = None,
        ap: int | None = None,
        bonus: int | None = None,
        ranged: bool | None = None,
        player: Player = None,
        character: str | None = None,
        hit: str | None = None,
        damage: str | None = None,
        reach: str | None = None,
    ) -> None:
        """Add or change a weapon, and wield it"""
        wish = gear.WeaponOptions(skill, harm, dice, ap, bonus, ranged, hit, damage, reach)
        await write(
            interaction, lambda table: kit.weapon(table, who(player, character), name, wish), ui.show_equipped
        )

    @app_commands.command()
    @app_commands.describe(
        name="New armour, or armour to change", bonus="How much it protects; the library's figure if left out"
    )
    @app_commands.autocomplete(name=suggestions.new_armour)
    @targeted_several
    async def armour(
        self,
        interaction: Interaction,
        name: str,
        bonus: int | None = None,
        player: Player = None,
        character: str | None = None,
    ) -> None:
        """Add or change armour, and wear it"""
        await write(
            interaction,
            lambda table: kit.armour(table, who(player, character), name, bonus),
            ui.show_equipped,
        )

    @app_commands.command()
    @app_commands.describe(name="A weapon to wield, or armour to wear")
    @app_commands.autocomplete(name=suggestions.wieldable)
    @targeted_several
    async def wield(
        self, interaction: Interaction, name: str, player: Player = None, character: str | None = None
    ) -> None:
        """Change to another weapon or armour"""
        await write(
            interaction, lambda table: kit.wield(table, who(player, character), name), ui.show_equipped
        )

    @app_commands.command()
    @app_commands.describe(name="A weapon or armour")
    @app_commands.autocomplete(name=suggestions.held_gear)
    @targeted_several
    async def remove(
        self, interaction: Interaction, name: str, player: Player = None, character: str | None = None
    ) -> None:
        """Take a weapon or armour off the sheet"""
        await write(
            interaction, lambda table: kit.remove_gear(table, who(player, character), name), ui.show_equipped
        )


class Spells(commands.GroupCog, name="spell", description="A caster's spells"):
    """The commands that put spells on a sheet, for /cast."""

    @app_commands.command()
    @app_commands.describe(
        name="A new spell, or one to replace",
        element="The skill that it is cast with, or several with commas between",
        save="The skill that resists it; with none, it simply works",
        harm="Added to the roll; a target who fails loses the margin in HP",
        heals="Dice of healing, such as 2d6",
        effect=_MODIFIES,
        rounds=_ROUNDS,
        ap="What it costs in a fight; the game's usual if left out",
        level="For a spell that is paid with a slot, and is not in the library: its level, or 0",
        area=options.AREA,
        reach=options.RANGE,
    )
    @app_commands.rename(reach="range")
    @app_commands.autocomplete(name=suggestions.new_spell, element=suggestions.element, save=suggestions.save)
    @targeted
    async def add(
        self,
        interaction: Interaction,
        name: str,
        element: str | None = None,
        save: str | None = None,
        harm: int | None = None,
        heals: str | None = None,
        effect: str | None = None,
        rounds: int | None = None,
        ap: int | None = None,
        player: Player = None,
        character: str | None = None,
        level: int | None = None,
        area: str | None = None,
        reach: str | None = None,
    ) -> None:
        """Add a spell, for /cast"""
        wish = spells.SpellOptions(element or "", save, harm, heals, effect, rounds, ap, level, area, reach)
        await write(
            interaction, lambda table: kit.add_spell(table, who(player, character), name, wish), show_change
        )

    @app_commands.command()
    @app_commands.describe(name="Which spell")
    @app_commands.autocomplete(name=suggestions.spell)
    @targeted
    async def remove(
        self, interaction: Interaction, name: str, player: Player = None, character: str | None = None
    ) -> None:
        """Take a spell off the sheet"""
        await write(
            interaction, lambda table: kit.remove_spell(table, who(player, character), name), show_change
        )


class Effects(commands.GroupCog, name="effect", description="Conditions, blessings and curses"):
    """The commands that put effects on characters, and end them."""

    @app_commands.command()
    @app_commands.rename(each_turn="each-turn")
    @app_commands.describe(
        name="A condition of the game's; any other name alone is a reminder",
        modifies=_MODIFIES,
        rounds=_ROUNDS,
        each_turn="At the start of the bearer's turn, such as: HP -1d4",
        ends=options.ENDS,
        save="The check that ends it, rolled as each of the bearer's turns ends, such as: Will Save 13",
        hidden="For a GM: keep a foe's effect from the players",
    )
    @app_commands.autocomplete(name=suggestions.condition, save=suggestions.action_save)
    @targeted_several
    async def add(
        self,
        interaction: Interaction,
        name: str,
        modifies: str | None = None,
        rounds: int | None = None,
        each_turn: str | None = None,
        ends: Ends | None = None,
        player: Player = None,
        character: str | None = None,
        save: str | None = None,
        hidden: bool = False,
    ) -> None:
        """Put an effect on a character, or on several"""
        await write(
            interaction,
            lambda table: kit.add_effect(
                table, who(player, character), name, modifies, rounds, each_turn, ends, save, hidden=hidden
            ),
            lambda added: ui.show_effect_added(added, moves_a_pool=bool(each_turn), hidden=hidden),
        )

    @app_commands.command()
    @app_commands.describe(name="Which effect")
    @app_commands.autocomplete(name=suggestions.effect)
    @targeted_several
    async def remove(
        self, interaction: Interaction, name: str, player: Player = None, character: str | None = None
    ) -> None:
        """End an effect"""
        await write(
            interaction, lambda table: kit.remove_effect(table, who(player, character), name), show_change
        )

    @app_commands.command(name="list")
    @targeted_several
    async def listing(
        self, interaction: Interaction, player: Player = None, character: str | None = None
    ) -> None:
        """List a character's effects"""
        await read(
            interaction, lambda table: kit.list_effects(table, who(player, character)), ui.show_effects
        )
