"""Offering times, answering, picking one, and moving a night or calling it off. A campaign has one plan."""

import secrets
from typing import NamedTuple

from bot.actions.core.changes import EntryNote, record
from bot.actions.core.news import Outdated, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.actions.core.timers import cancel_timers, set_timer
from bot.actions.group.campaigns import Archived
from bot.actions.pace import players
from bot.actions.undo import reversal
from bot.actions.undo.kinds import Reversal, reverses
from bot.language import ENGLISH, sentences, storable, tr
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.nights import times
from bot.rules.nights.night import LENGTH, Answer, Night, Repeat, as_of
from bot.store import characters, ledger, nights

KIND = "night"  # of its entries, and of its card, whose subject is the plan's id
# Kinds of timer. The subject of each is the night's time.
DAY_BEFORE, HOUR_BEFORE, OVER, EVENT = "day before", "hour before", "night over", "event"
_AHEAD = {DAY_BEFORE: 86_400, HOUR_BEFORE: 3_600, OVER: -LENGTH}
_FOR_GMS = tr("Only a GM can plan, move or call off a game night.")
_PLANNED, _PICKED = storable("Planned a game night"), storable("Picked a game night")
_MOVED, _CALLED_OFF = storable("Moved a game night"), storable("Called off a game night")


class Plan(NamedTuple):
    """A night, with what everyone has said."""

    night: Night
    answers: dict[int, Answer]
    party: list[int]  # the players who are expected to answer
    now: int  # when it was looked at

    @property
    def coming(self) -> list[int]:
        """Those who can come at the time that was picked."""
        return [] if self.night.picked is None else self.night.who_can(self.answers, self.night.picked)


class Changed(NamedTuple):
    """What a GM has done to the campaign's plan."""

    before: Plan | None
    after: Plan | None


def upcoming(table: Table) -> Plan | None:
    """The campaign's plan, unless its last night is over."""
    return _with_answers(table, as_of(nights.get(table.scope), table.caller.at))


def _with_answers(table: Table, night: Night | None) -> Plan | None:
    if not night:
        return None
    party = [each.owner_id for each in characters.party(table.scope)]
    return Plan(night, nights.answers(table.scope, night.id), party, table.caller.at)


def find(table: Table, plan_id: int) -> Plan:
    """The plan that a card was drawn for."""
    plan = upcoming(table)
    if not plan or plan.night.id != plan_id:
        raise Refusal(tr("That game night is over, or was called off. /session show has the next."))
    return plan


def find_for_gm(table: Table, plan_id: int) -> Plan:
    """As `find`, for someone who may change it."""
    table.require_gm(_FOR_GMS)
    return find(table, plan_id)


def _read_times(table: Table, typed: str) -> list[int]:
    languages = [each for each in (table.caller.language, table.settings.language, ENGLISH) if each]
    calendar = times.Calendar(table.caller.at, table.settings.timezone, languages)
    return table.aside(("times", typed), lambda _: times.read_times(typed, calendar))


def _holder(table: Table) -> str:
    return f"{KIND}.{table.campaign.id}"


def _put_in_force(table: Table, before: Night | None, after: Night | None) -> None:
    nights.save(table.scope, after)
    cancel_timers(table, _holder(table))
    now, at = table.caller.at, after.at if after else None
    for kind, ahead in _AHEAD.items():
        if after and at and at - ahead > now:
            set_timer(table, _holder(table), after.channel_id, kind, at, at - ahead)
    if (night := after or before) and (at or nights.event_id(table.scope)):
        set_timer(table, _holder(table), night.channel_id, EVENT, at or 0, now)
    table.news += [Outdated(KIND, each.id) for each in (before, after) if each]


def _save(table: Table, what: str, after: Night | None) -> Changed:
    before = upcoming(table)
    old = before.night if before else None
    _put_in_force(table, old, after)
    pair = (each and each.model_dump(mode="json") for each in (old, after))
    record(table, EntryNote(what, kind=KIND), [], {_holder(table): (next(pair), next(pair))})
    return Changed(before, _with_answers(table, after))


def plan(table: Table, when: str, title: str | None = None, repeat: Repeat | None = None) -> Changed:
    """Offers times, in place of any plan that the campaign has. One time alone is picked at once."""
    table.require_gm(_FOR_GMS)
    if repeat and not table.settings.timezone:
        raise Refusal(times.NO_ZONE)
    offered = _read_times(table, when)
    night = Night(
        id=secrets.randbits(48),
        channel_id=table.caller.channel_id,
        title=limits.title(title),
        zone=table.settings.timezone or "UTC",
        times=tuple(offered),
        repeat=repeat,
        picked=None if offered[1:] else 0,
    )
    changed = _save(table, _PLANNED, night)
    players.call_for(table, changed.after.party if changed.after else ())
    return changed


def answer(table: Table, plan_id: int, indexes: list[int]) -> Plan:
    """Says at which of the times the caller can come. Anyone may."""
    (night, answers, *_), user_id = find(table, plan_id), table.caller.user_id
    said = Answer(sum(1 << each for each in set(indexes)))
    if night.at and not indexes:  # to this night, and not to the rest of its series
        said = answers.get(user_id, said)._replace(misses=night.number)
    nights.answer(table.scope, night.id, user_id, said)
    table.news.append(Outdated(KIND, night.id))
    return find(table, plan_id)


def pick(table: Table, plan_id: int, index: int) -> Changed:
    """Settles on one of the times."""
    night = find_for_gm(table, plan_id).night
    if night.picked is not None:
        raise Refusal(tr("A time has been picked already. Press “GM: move…” for another."))
    if night.times[index] <= table.caller.at:
        raise Refusal(tr("That time has gone by. Pick another."))
    return _save(table, _PICKED, night.but(picked=index))


def move(table: Table, plan_id: int, when: str) -> Changed:
    """Moves the next night. The rest of its series stay."""
    night = find_for_gm(table, plan_id).night
    at, *others = _read_times(table, when)
    if others:
        raise Refusal(tr("Give one time. To ask about several, use /session plan."))
    if (following := night.following()) and at >= following.usual_time(following.number):
        raise Refusal(tr("That is no sooner than the night after it. Press “GM: skip this one” instead."))
    before = _save(table, _MOVED, night.but(moved_to=at)).before
    for user_id, said in nights.answers(table.scope, night.id).items():
        if said.misses == night.number:  # a no to the old time says nothing of the new one
            nights.answer(table.scope, night.id, user_id, Answer(0))
    return Changed(before, upcoming(table))


def call_off(table: Table, plan_id: int, *, only_number: int | None = None) -> Changed:
    """Calls off the whole plan, or only the night of its series that has this number."""
    night = find_for_gm(table, plan_id).night
    if only_number not in (None, night.number):
        raise Refusal(tr("That game night is over, or was called off. /session show has the next."))
    return _save(table, _CALLED_OFF, None if only_number is None else night.following())


def go_on(table: Table) -> None:
    """Once a night is over, sets the timers of the next."""
    stored = nights.get(table.scope)
    if (next_night := as_of(stored, table.caller.at)) != stored:
        nights.note_event(table.scope, None)  # it has ended by itself
        _put_in_force(table, stored, next_night)


@follower
def _call_off_on_archiving(table: Table) -> None:
    if of_type(table.news, Archived) and (night := nights.get(table.scope)):
        _put_in_force(table, night, None)


def event_id(table: Table) -> int | None:
    """That of the event that stands for the night in Discord."""
    return nights.event_id(table.scope)


def note_event(table: Table, event: int | None) -> None:
    """Says which event that is."""
    if not table.campaign.archived:
        nights.note_event(table.scope, event)


@reverses(KIND)
class _PlanReversal(Reversal):
    def require_possible(self) -> None:
        entries = ledger.entries_on(self.table.scope, _holder(self.table))
        for later in (each for each in entries if each.number > self.original.number and not each.undone_by):
            raise Refusal(sentences(tr("The plan has changed since."), reversal.describe_obstacle(later)))

    def save(self) -> None:
        table = self.table
        value = ledger.values_of(table.scope, self.original.number, _holder(table))[self.redoing]
        before = upcoming(table)
        wanted = as_of(value and Night.model_validate(value), table.caller.at)
        _put_in_force(table, before.night if before else None, wanted)
        self.subject = Changed(before, upcoming(table))
