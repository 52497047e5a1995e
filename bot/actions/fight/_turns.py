"""Passing the turn in a fight, with all that this does to effects and pools, and taking that back."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.actions.core.changes import Edit, EntryNote, record
from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.fight import _long_fights, _rounds
from bot.actions.fight._passing_time import Handover, Tick, pass_time
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules.fight import attacks
from bot.rules.fight.initiative import Place, next_turn, rank
from bot.rules.undo.ledger import Kind
from bot.rules.value import Value
from bot.store import initiative, rolls
from bot.store.initiative import Fight

_NEXT_TURN = storable("Next turn")
_DELAYED = storable("Delayed a turn")
_SET_BY_A_GM = storable("Initiative set by a GM")


class Tracker(NamedTuple):
    """A fight with its fighters in order, and what has just happened in it."""

    fight: Fight
    order: list[tuple[Place, Character]]
    turn_passed: bool = False
    removed: tuple[Character, ...] = ()
    ticks: tuple[Tick, ...] = ()
    expired: tuple[tuple[int, str], ...] = ()  # each a character's id and an effect's name
    have_acted: frozenset[int] = frozenset()  # who has attacked or cast this round, if a game has no AP

    @property
    def up(self) -> list[Character]:
        """Whoever's turn it is: one character, or a pack."""
        return [character for place, character in self.order if place.seat == self.fight.turn]

    @property
    def current(self) -> Character | None:
        """Whoever's turn it is, or the first of their pack."""
        return next(iter(self.up), None)


class _Seat(Value):
    """Only what a change is about, so that taking it back leaves the rest."""

    total: int | None = None
    acted: int | None = None
    delayed: int | None = None


class Turn(Value):
    """One side of a change to the order of a fight, as the ledger has it."""

    channel_id: int
    fight_id: int
    round: int
    holder: int | None
    acted: int  # the last round in which the turn had come to whoever it passed to
    last_roll: int
    is_pass: bool = True  # whether a turn ended; a delay and a corrected place end none
    seats: dict[int, _Seat] = {}  # any others that it changed
    ticks: dict[str, int] = {}  # how effects' dice fell, which holds if the turn goes back and comes again


def places(table: Table, channel_id: int) -> list[Place]:
    """The places in a channel's fight, the first to act first."""
    return sorted(initiative.places(table.scope, channel_id), key=rank)


def line_up(table: Table, channel_id: int) -> tuple[Fight, list[Place]]:
    """A channel's fight and its order, without loading any sheet."""
    fight = initiative.in_channel(table.scope, channel_id)
    assert fight
    return fight, places(table, channel_id)


def find_fight(table: Table, fight_id: int | None = None) -> Fight:
    """The fight in the caller's channel. A button gives the id of the one that it was drawn for."""
    fight = initiative.in_channel(table.scope, table.caller.channel_id)
    if fight_id is not None and (not fight or fight.id != fight_id):
        raise Refusal(tr("That fight is over. /initiative show finds the current one, if there is one."))
    if not fight:
        raise Refusal(tr("There is no fight in this channel. A GM starts one with /initiative start."))
    return fight


def tracker_of(table: Table, channel_id: int, at_hand: Iterable[Character] = ()) -> Tracker:
    """A channel's fight as it is now. Fighters who are `at_hand` are not loaded again."""
    fight, order = line_up(table, channel_id)
    fighters = {each.id: each for each in at_hand}
    missing = [place.character_id for place in order if place.character_id not in fighters]
    fighters = _long_fights.load_fighters(table, fight.id, missing) | fighters
    has_no_ap = any(each.game.attack and not each.game.attack.pool for each in fighters.values())
    return Tracker(
        fight,
        [(place, fighters[place.character_id]) for place in order],
        have_acted=_rounds.who_has_acted(table, fight, channel_id) if has_no_ap else frozenset(),
    )


def as_saved(table: Table, edits: Iterable[Edit]) -> list[Character]:
    """The characters as these edits have left them."""
    return [
        Character(edit.id, edit.owner_id, edit.after, table.game(edit.after.game))
        for edit in edits
        if edit.id and edit.after
    ]


def _current_turn(table: Table, channel_id: int, fight: Fight, acted: int, *, is_pass: bool) -> Turn:
    return Turn(
        channel_id=channel_id,
        fight_id=fight.id,
        round=fight.round,
        holder=fight.turn,
        acted=acted,
        last_roll=rolls.last_id(table.scope),
        is_pass=is_pass,
    )


def _record_turn(
    table: Table, tracker: Tracker, why: EntryNote, edits: list[Edit], before: Turn, after: Turn
) -> Tracker:
    pair = before.model_dump(mode="json"), after.model_dump(mode="json")
    saved = record(table, why, edits, {f"turn.{before.fight_id}": pair})
    apply_turn(table, after, after.holder, forward=True)
    return tracker_of(
        table, before.channel_id, [*(each for _, each in tracker.order), *as_saved(table, saved)]
    )


def apply_turn(table: Table, wanted: Turn, passed_to: int | None, *, forward: bool) -> None:
    """Stores one side of a change to the order, going `forward` or back."""
    scope, fight_id = table.scope, wanted.fight_id
    if passed_to:
        initiative.set_acted(scope, fight_id, passed_to, wanted.acted)
    initiative.pass_turn(
        scope, fight_id, wanted.round, wanted.holder, wanted.is_pass * (1 if forward else -1)
    )
    for seat, state in wanted.seats.items():
        initiative.set_seat(scope, fight_id, seat, state.total, state.acted, state.delayed)


def pass_turn(
    table: Table, channel_id: int, kind: Kind, tracker: Tracker | None = None, *, delaying: bool = False
) -> Tracker:
    """Ends the turn, or if `delaying` puts it off, and begins the next."""
    tracker = tracker or tracker_of(table, channel_id)
    fight = tracker.fight
    living = [place for place, character in tracker.order if _has_a_turn(character)]
    in_line = [place for place in living if not (delaying and place.seat == fight.turn)]
    round_number, holder = next_turn(in_line, fight.round) or (fight.round, None)
    if delaying and (holder is None or round_number != fight.round):
        raise Refusal(tr("The last in the order has nobody to wait for. Act now, or press Next."))
    coming = next((place for place in living if place.seat == holder), None)
    before = _current_turn(table, channel_id, fight, coming.acted if coming else 0, is_pass=not delaying)
    after = before.but(round=round_number, holder=holder, acted=round_number)
    if delaying:
        waits = next(place for place, _ in tracker.order if place.seat == fight.turn)
        before = before.but(seats={waits.seat: _Seat(acted=waits.acted, delayed=waits.delayed)})
        after = after.but(seats={waits.seat: _Seat(acted=fight.round - 1, delayed=fight.round)})
    what = _DELAYED if delaying else _NEXT_TURN
    why = EntryNote(_rounds.NEW_ROUND if round_number != fight.round else what, kind=kind)
    beginning = coming if coming and coming.delayed != round_number else None
    handover = Handover(
        fight,
        round_number,
        beginning,
        tuple(living),
        ending=frozenset() if delaying else _ticking_at(table, tracker, fight.turn),
        beginning=_ticking_at(table, tracker, beginning.seat) if beginning else frozenset(),
        why=why,
    )
    return _hand_over(table, tracker, handover, before, after)


def _ticking_at(table: Table, tracker: Tracker, seat: int | None) -> frozenset[int]:
    """Those at a seat who have effects, unless those tick in another fight."""
    bearers = frozenset(each.id for place, each in tracker.order if place.seat == seat and each.sheet.effects)
    return bearers and bearers - initiative.joined_another_first(table.scope, tracker.fight.id)


def _hand_over(table: Table, tracker: Tracker, handover: Handover, before: Turn, after: Turn) -> Tracker:
    fighters = [character for _, character in tracker.order]
    passed = pass_time(table, handover, fighters)
    thrown = {key: amount for each in passed for key, amount in each.thrown.items()}
    edits = [each.edit for each in passed if each.edit]
    return _record_turn(table, tracker, handover.why, edits, before, after.but(ticks=thrown))._replace(
        turn_passed=True,
        ticks=tuple(tick for each in passed for tick in each.ticks),
        expired=tuple(
            (fighter.id, name)
            for fighter, each in zip(fighters, passed, strict=True)
            for name in each.expired
        ),
    )


def _has_a_turn(fighter: Character) -> bool:
    """A foe that is out cold has one only for its effects' sake."""
    if fighter.is_npc and fighter.sheet.condition == "unconscious":
        return bool(fighter.sheet.effects) or not attacks.is_helpless(fighter.game, fighter.sheet)
    return fighter.sheet.condition != "dead"


def correct_places(table: Table, tracker: Tracker, seats: set[int], total: int) -> Tracker:
    """Gives these seats another total, as an entry that can be undone."""
    fight = tracker.fight
    acted = next((place.acted for place, _ in tracker.order if place.seat == fight.turn), fight.round)
    were = {place.seat: _Seat(total=place.total) for place, _ in tracker.order if place.seat in seats}
    before = _current_turn(table, table.caller.channel_id, fight, acted, is_pass=False).but(seats=were)
    after = before.but(seats={seat: state.but(total=total) for seat, state in were.items()})
    return _record_turn(table, tracker, EntryNote(_SET_BY_A_GM, kind="turn"), [], before, after)
