"""What any action, of whichever topic, means for the fights."""

from bot.actions.core.news import CallerErased, CameOrWent, Outdated, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.actions.fight import _past_turns, initiative
from bot.actions.undo import history
from bot.actions.undo.history import Reversed
from bot.store import initiative as fights


@follower
def _see_to_fights(table: Table) -> None:
    if of_type(table.news, CallerErased):
        for campaign_id in set(fights.campaigns_by_channel(table.scope).values()):
            initiative.pass_stalled_turns(table.at(campaign_id))
    elif of_type(table.news, CameOrWent):
        _give_turns_back(table)
        initiative.pass_stalled_turns(table)
    if table.entry and table.setup.fight_id:
        table.news.append(Outdated("fight", table.setup.fight_id))


def _give_turns_back(table: Table) -> None:
    """Whoever was deleted in their turn gets it back, when a GM undoes the deletion."""
    for undo in of_type(table.news, Reversed) if table.is_gm else ():
        if not undo.redoing and (
            passing := _past_turns.find_pass_after_deletion(table, undo.original, undo.touched)
        ):
            history.undo(table, passing.number)
