"""What any action, of whichever topic, means for the fights."""

from bot.actions.core.news import CallerErased, CameOrWent, Outdated, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.actions.fight import _line_ups, _past_turns, initiative
from bot.actions.maps.boards import MapCame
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
    for undo in (each for each in of_type(table.news, Reversed) if each.original.kind == _line_ups.KIND):
        _see_to_line_up(table, undo)
    if table.setup.fight_id and of_type(table.news, MapCame):
        table.news.append(initiative.show(table)._replace(is_shown_again=True))
    if table.entry and table.setup.fight_id:
        table.news.append(Outdated("fight", table.setup.fight_id))


def _see_to_line_up(table: Table, undo: Reversed) -> None:
    """Whoever left in their turn gets it back, and it passes from whoever is gone. Then the table sees how
    the fight stands."""
    line_up, came = _line_ups.of_entry(table, undo.original)
    seats = [each.place.seat for each in line_up.fighters]
    if not (came or undo.redoing) and (
        passing := _past_turns.find_pass_after_deletion(table, undo.original, seats)
    ):
        history.undo(table, passing.number)
    initiative.pass_stalled_turns(table)
    table.news.append(Outdated("fight", line_up.fight.id))
    fight = fights.in_channel(table.scope, table.caller.channel_id)
    if not fight and line_up.channel_id == table.caller.channel_id:
        table.news.append(initiative.FightGone(line_up.fight.id))
    elif fight and fight.id == line_up.fight.id and not of_type(table.news, initiative.Tracker):
        table.news.append(initiative.show(table)._replace(turn_passed=True))


def _give_turns_back(table: Table) -> None:
    """Whoever was deleted in their turn gets it back, when a GM undoes the deletion."""
    for undo in of_type(table.news, Reversed) if table.is_gm else ():
        if not undo.redoing and (
            passing := _past_turns.find_pass_after_deletion(table, undo.original, undo.touched)
        ):
            history.undo(table, passing.number)
