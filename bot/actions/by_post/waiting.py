"""A slow fight that waits for someone: reminding them, passing their turn, and being away."""

from itertools import islice, takewhile
from typing import NamedTuple

from bot.actions.core.characters import Character, is_able
from bot.actions.core.news import Outdated, Recorded, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.actions.fight import asks, initiative
from bot.actions.fight.asks import Asked
from bot.actions.fight.initiative import Tracker
from bot.actions.pace import deadlines, players
from bot.actions.undo.history import Reversed
from bot.language import tr
from bot.refusal import Refusal
from bot.store import initiative as fights
from bot.store import ledger
from bot.store.by_post import absences, turns
from bot.store.by_post.absences import Way

_NOT_PLAYING = tr("Only a player with a character in this fight can be away from it.")
_OF_THE_PACE = {"pace", "turn_hours"}


class Late(NamedTuple):
    """A turn whose time is up."""

    tracker: Tracker  # as it was
    after: Tracker | None = None  # if the turn has been passed
    gm_ids: tuple[int, ...] = ()  # if it has not, whom to tell


class Absences(NamedTuple):
    """Whom the caller could mark as away, each with what becomes of their turns now."""

    is_playing: bool
    own: Way | None
    others: list[tuple[Character, Way | None]]  # for a GM, one fighter of each other player's


def find_unanswered(table: Table, ask_id: int) -> tuple[Asked, list[int]] | None:
    """A call for a check with the players to remind of it, if it still waits for any."""
    try:
        asked = asks.show(table, ask_id)
    except Refusal:
        return None
    away = players.who_is_away(table, table.setup.fight_id)
    late = [
        each.owner_id
        for each, _ in asked.answers
        if not (each.is_npc or each.owner_id in away or asked.has_rolled(each.id)) and is_able(table, each)
    ]
    return (asked, late) if late and table.settings.is_slow else None


def find_waiting(table: Table, deadline: int) -> Tracker | None:
    """The channel's fight, if it is still in the turn that has this deadline."""
    fight_id = table.setup.fight_id
    is_current = fight_id and table.settings.is_slow and turns.deadline(table.scope, fight_id) == deadline
    return initiative.show(table) if is_current else None


def time_up(table: Table, deadline: int) -> Late | None:
    """Passes a late turn, or says whom to tell."""
    if not (tracker := find_waiting(table, deadline)):
        return None
    if _may_be_passed(table, tracker):
        return Late(tracker, after=initiative.pass_by_itself(table))
    return Late(tracker, gm_ids=players.gms_to_tell(table, tracker.fight.id))


def _may_be_passed(table: Table, tracker: Tracker) -> bool:
    """Not the foes' turn or a dying hero's, nor round after round in a fight that everyone has left."""
    seats = len({place.seat for place, _ in tracker.order})
    latest = islice(turns.handovers(table.scope, tracker.fight.id), seats)
    unattended = len([*takewhile(lambda each: not each.was_pressed, latest)])
    is_a_heros = not (tracker.must_roll or any(each.is_npc for each in tracker.up))
    return table.settings.late == "pass" and is_a_heros and unattended < seats


def list_absences(table: Table) -> Absences:
    """The caller's own absence, and for a GM the players'."""
    if not table.settings.is_slow:
        raise Refusal(tr("This table plays live now, so nobody has to be marked as away."))
    tracker, user_id = initiative.show(table), table.caller.user_id
    away = players.who_is_away(table, tracker.fight.id)
    heroes = {each.owner_id: each for _, each in tracker.order if not each.is_npc}
    others = [(each, away.get(owner)) for owner, each in heroes.items() if table.is_gm and owner != user_id]
    if user_id not in heroes and not others:
        raise Refusal(_NOT_PLAYING)
    return Absences(user_id in heroes, away.get(user_id), others)


def own_absence(table: Table) -> Way | None:
    """What becomes of the caller's turns, if they are away."""
    if not (found := list_absences(table)).is_playing:
        raise Refusal(_NOT_PLAYING)
    return found.own


def absence_of(table: Table, character_id: int) -> tuple[Character, Way | None]:
    """For a GM: a player's fighter, and what becomes of their turns."""
    table.require_gm(tr("Only a GM can mark another player as away."))
    for fighter, way in list_absences(table).others:
        if fighter.id == character_id:
            return fighter, way
    raise Refusal(tr("They are not in this fight. /initiative show lists who is."))


def set_away_for(table: Table, character_id: int, way: Way | None) -> tuple[Character, Way | None]:
    """As `set_away`, by a GM for a fighter's player."""
    fighter, _ = absence_of(table, character_id)
    return fighter, _mark(table, fighter.owner_id, way)


def set_away(table: Table, way: Way | None) -> Way | None:
    """Marks the caller as away from this fight, or as back. A turn that waits for them alone goes on."""
    own_absence(table)
    return _mark(table, table.caller.user_id, way)


def _mark(table: Table, user_id: int, way: Way | None) -> Way | None:
    before = initiative.show(table)
    absences.mark(table.scope, before.fight.id, user_id, way)
    table.news.append(Outdated("fight", before.fight.id))
    after = initiative.show(table)
    if way == "skip" and before.awaited and not (after.awaited or after.must_roll):
        table.news.append(initiative.pass_by_itself(table))
    elif way and after.awaited and set(after.awaited).isdisjoint(before.awaited):
        table.news.append(after._replace(turn_passed=True))
    return way


@follower
def _keep_deadlines(table: Table) -> None:
    """A change of pace reaches the fights that are under way, and an undo may bring one back."""
    entries = [each.entry for each in of_type(table.news, Recorded)] + [
        each.original for each in of_type(table.news, Reversed)
    ]
    paths = {
        path for each in entries if each.kind == "rules" for path in ledger.paths_of(table.scope, each.number)
    }
    is_new_pace = bool(paths & _OF_THE_PACE)
    if not (is_new_pace or (table.settings.is_slow and any(each.kind == "fight" for each in entries))):
        return
    for channel_id, campaign_id in fights.campaigns_by_channel(table.scope).items():
        fight = fights.in_channel(table.scope, channel_id) if campaign_id == table.campaign.id else None
        if fight and (is_new_pace or not turns.deadline(table.scope, fight.id)):
            deadlines.start(
                table, channel_id, fight.id, is_anyone_up=bool(fight.turn and table.settings.is_slow)
            )
            table.news.append(Outdated("fight", fight.id))
