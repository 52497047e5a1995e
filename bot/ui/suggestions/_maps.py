"""Suggestions of maps, and of places on one."""

from bot.actions.core.table import Table
from bot.actions.maps import boards, scenes
from bot.names import ranked
from bot.rules.maps import cells
from bot.ui.frame.text import dotted
from bot.ui.suggestions._offers import Offers, Options, from_table, ranked_offers


@from_table
def kept_map(table: Table, typed: str, _options: Options) -> Offers:
    """The maps that have names, for a GM."""
    return ranked_offers(typed, boards.kept(table))


def offer_cells(table: Table, typed: str) -> list[tuple[str, str]]:
    """Cells that have been typed, so that Enter does not take the nearest name in their place."""
    box = cells.find_box(typed) if table.setup.map_id else None
    return [(box.name, box.name)] if box and box.row >= 0 else []


@from_table
def destination(table: Table, typed: str, _options: Options) -> Offers:
    """Whom to go next to, with where they stand."""
    there = {each.character.name: each.box.name for each in scenes.find(table).known(to_gm=table.is_gm)}
    return [*offer_cells(table, typed), *((dotted(name, there[name]), name) for name in ranked(typed, there))]
