"""What any change to a character in creation means for the card of their rolled scores."""

from bot.actions.core.news import Outdated, Recorded, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table


@follower
def _outdate_rolled_sets(table: Table) -> None:
    table.news += [
        Outdated("set", each) for item in of_type(table.news, Recorded) for each in item.in_creation
    ]
