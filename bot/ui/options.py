"""Options that many commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.actions.core.characters import Who
from bot.ui import suggestions

F = TypeVar("F", bound=Callable[..., Any])

Player = discord.User | None
SEVERAL = "a name, a pack, Wolf 1-3, a list with commas, party or foes"
ROLE = "Everyone in this role who has a character; @everyone is the party"
REASON = "Why, for the history"
SECRET = "Show it only to you, with a button to reveal it"
FOR_GM = "The table sees that you rolled, and only a GM sees how it went"
EDGE = "One die more, keeping the best or the worst, in a game that has that"
SAVED = "What one who succeeds takes: half, or an amount; nothing if left out"
ENDS = "With the first roll that it touches, when whoever is up is next up, or with a save"
AREA = "On a map, such as: 20 radius, 15 cone, 60 line, 15 cube"
RANGE = "How far it reaches on a map, such as: 60, touch. Or, for an area from its user: self"
COST = "Its price from your book, where I have none"
AMOUNT = "How much it changes a pool, from your book, where I have no figure"
CASTING_ATTRIBUTE = "The attribute to cast with, for a power that makes a caster"


def who(player: Player, character: str | None) -> Who:
    """A command's `player` and `character` options, as an action takes them."""
    return Who(player.id if player else None, character)


def targeted(command: F) -> F:
    """Describes a command's `player` and `character` options. Goes directly above the function."""
    described = app_commands.describe(
        player="This player's active character", character="A character, by name"
    )
    return app_commands.autocomplete(character=suggestions.character)(described(command))


def targeted_several(command: F) -> F:
    """As `targeted`, for a command whose `character` may be a list of targets."""
    described = app_commands.describe(player="This player's character", character=f"Who: {SEVERAL}")
    return app_commands.autocomplete(character=suggestions.several_characters)(described(command))


def everywhere(command: F) -> F:
    """Also offers a command in DMs and as a user install."""
    installs = app_commands.allowed_installs(guilds=True, users=True)
    return installs(app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command))
