"""One file for each group of commands. Each declares its options, calls one action and sends one reply."""

from discord.ext import commands

from cogs.actions import Actions
from cogs.bestiary import Bestiary
from cogs.binder import Clocks, Journal, Tables
from cogs.build import Build, RollStats
from cogs.campaigns import Campaigns
from cogs.expoints import Expoints
from cogs.fate import Fate
from cogs.fight import Fight
from cogs.help import Help
from cogs.history import Undo
from cogs.house import Rules
from cogs.initiative import Initiative
from cogs.items import Items
from cogs.kit import Effects, Gear, Spells
from cogs.macros import Macros
from cogs.maps import Maps, Move
from cogs.party import Npcs, Party
from cogs.pools import Health, Pools, Rest
from cogs.posts import Posts
from cogs.privacy import Privacy
from cogs.rolls import Rolls
from cogs.sessions import Sessions
from cogs.sheet import Sheets

COGS: tuple[type[commands.Cog], ...] = (
    Actions, Bestiary, Build, Campaigns, Clocks, Effects, Expoints, Fate, Fight, Gear, Health, Help,
    Initiative, Items, Journal, Macros, Maps, Move, Npcs, Party, Pools, Privacy, Rest, Rolls, RollStats,
    Posts, Rules, Sessions, Sheets, Spells, Tables, Undo,
)  # fmt: skip
