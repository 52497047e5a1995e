"""A player whose active character changes during a fight goes on acting as their fighter in that channel."""

from typing import NamedTuple

from bot.actions.core.characters import Who, load_characters, prefer_fighter
from bot.actions.core.news import NowPlays, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.store import characters


class StillFighting(NamedTuple):
    """News: rolls and HP in this channel go to this fighter, and not to the new active character."""

    name: str


def note_other_fighter(table: Table, owner_id: int) -> None:
    """Adds that news, if the player has a character in this channel's fight who is not their active one."""
    fighter_id = prefer_fighter(table, Who(player=owner_id)).id
    if fighter_id and (active := characters.active_name(table.scope, owner_id)) and active.id != fighter_id:
        table.news.extend(StillFighting(fighter.name) for fighter in load_characters(table, [fighter_id]))


@follower
def _see_to_new_actives(table: Table) -> None:
    for owner_id in dict.fromkeys(news.owner_id for news in of_type(table.news, NowPlays)):
        note_other_fighter(table, owner_id)
