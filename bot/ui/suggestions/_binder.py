"""Suggestions of pages, tables and clocks, each from among those that the caller may know of."""

from bot.actions.binder import clocks, reading, tables
from bot.actions.core.table import Table
from bot.language import say
from bot.names import ranked
from bot.ui.binder.clocks import describe_figure
from bot.ui.binder.journal import label_page
from bot.ui.frame.text import dotted
from bot.ui.suggestions._offers import MOST_CHOICES, Offers, Options, from_table, ranked_offers


def offer_pages(table: Table, typed: str) -> list[tuple[str, str]]:
    """The pages that have these words in their title or their text."""
    return [
        (dotted(each.title, label_page(each)), each.title)
        for each in reading.search(table, typed)[:MOST_CHOICES]
    ]


@from_table
def page(table: Table, typed: str, _options: Options) -> Offers:
    """The pages of the journal."""
    return offer_pages(table, typed)


@from_table
def random_table(table: Table, typed: str, _options: Options) -> Offers:
    """Tables and decks."""
    return ranked_offers(typed, (say(each.name) for each in tables.visible(table)))


@from_table
def clock(table: Table, typed: str, _options: Options) -> Offers:
    """Clocks, each with its figure."""
    found = {each.name: each for each in clocks.visible(table)}
    return [(dotted(name, describe_figure(found[name])), name) for name in ranked(typed, found)]
