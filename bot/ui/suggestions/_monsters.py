"""Suggestions of what foes can be made from."""

from bot.actions.core.table import Table
from bot.actions.fight import npc
from bot.names import ranked
from bot.ui.suggestions._offers import Offers, Options, from_table


@from_table
def foe_model(table: Table, typed: str, _options: Options) -> Offers:
    """The bestiary's creatures, and then the library's."""
    return [(name, name) for name in ranked(typed, npc.models(table))]
