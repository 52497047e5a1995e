"""Passing the turn in a fight, with all that this does to effects and pools, and taking that back."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.actions.core.changes import Edit, EntryNote, as_saved, record
from bot.actions.core.characters import Character, is_able, load_characters, load_whole
from bot.actions.core.table import Table
from bot.actions.fight import _long_fights, _rounds, concentration
from bot.actions.fight._passing_time import Handover, Tick, pass_time
from bot.actions.maps import scenes
from bot.actions.maps.boards import MapCame
from bot.actions.maps.scenes import Scene
from bot.actions.pace import deadlines, players
from bot.actions.play.rolls import ROLLED_AGAINST_DYING
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import attacks
from bot.rules.fight.initiative import Place, next_turn, rank
from bot.rules.game import INITIATIVE, Game
from bot.rules.play import checks, dying
from bot.rules.play.rolls import PLACE, Roll, Stake
from bot.rules.undo.ledger import Kind
from bot.rules.value import Value
from bot.store import characters, initiative, ledger, rolls
from bot.store.by_post import turns
from bot.store.by_post.absences import Way
from bot.store.initiative import Fight

_NEXT_TURN = storable("Next turn")
_DELAYED = storable("Delayed a turn")
_SET_BY_A_GM = storable("Initiative set by a GM")


class Slow(NamedTuple):
    """What a slow table's tracker has besides."""

    deadline: int | None
    away: Mapping[int, Way]  # by player
    gm_ids: tuple[int, ...]


class Tracker(NamedTuple):
    """A fight with its fighters in order, and what has just happened in it."""

    fight: Fight
    order: list[tuple[Place, Character]]
    turn_passed: bool = False
    removed: tuple[Character, ...] = ()
    ticks: tuple[Tick, ...] = ()
    expired: tuple[tuple[int, str], ...] = ()  # each a character's id and an effect's name
    have_acted: frozenset[int] = frozenset()  # who has attacked or cast this round, if a game has no AP
    recharged: tuple[tuple[int, str], ...] = ()  # each a character's id and an action's name
    must_roll: frozenset[int] = frozenset()  # the dying who are up, and have yet to roll in this turn
    spoils: tuple[int, int] | None = None  # as it ends: the id of an offer of Expoints, and how many each
    scene: Scene | None = None  # if the channel has a map
    slow: Slow | None = None  # at a slow table
    is_shown_again: bool = False  # in place of the earlier trackers, though no turn has passed
    missing: tuple[Character, ...] = ()  # as it begins, those of the party who have yet to join
    afterwards: tuple[Game, bool] | None = None  # as it ends: the game, and whether a session is open

    @property
    def up(self) -> list[Character]:
        """Whoever's turn it is: one character, or a pack."""
        return [character for place, character in self.order if place.seat == self.fight.turn]

    @property
    def hidden(self) -> set[int]:
        """The ids of the foes that players know nothing of."""
        return {place.character_id for place, _ in self.order if place.hidden}

    @property
    def is_partys_turn(self) -> bool:
        """Whether the heroes are up together."""
        return self.fight.ordering == "sides" and bool(self.current and not self.current.is_npc)

    def is_away(self, fighter: Character) -> bool:
        """Whether a fighter's player is."""
        return bool(self.slow and fighter.owner_id in self.slow.away)

    def is_skipped(self, fighter: Character) -> bool:
        """Whether a fighter gets no turns, as their player is away. The dying get theirs, for the GM."""
        is_to_be = self.slow and self.slow.away.get(fighter.owner_id) == "skip"
        return bool(is_to_be) and not dying.is_dying(fighter.game, fighter.sheet)

    @property
    def awaited(self) -> list[int]:
        """The people who have yet to play this turn. At a slow table, that may be the GM."""
        done = {place.character_id for place, _ in self.order if place.done}
        up = [each for each in self.up if each.id not in done and not self.is_skipped(each)]
        people = [each.owner_id for each in up if not (each.is_npc or self.is_away(each))]
        return list(
            dict.fromkeys([*people, *(self.slow.gm_ids if self.slow and len(people) < len(up) else ())])
        )

    @property
    def current(self) -> Character | None:
        """Whoever's turn it is, or the first of their pack."""
        return next(iter(self.up), None)


class _Seat(Value):
    """Only what a change is about, so that taking it back leaves the rest."""

    total: int | None = None
    acted: int | None = None
    delayed: int | None = None


_Seats = dict[int, _Seat]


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
    up = [fighters[place.character_id] for place in order if place.seat == fight.turn]
    fighters |= {each.id: load_whole(table, each) for each in up[:1]}  # the tracker offers their actions
    may_have_map = table.setup.map_id or channel_id != table.caller.channel_id or MapCame() in table.news
    return Tracker(
        fight,
        [(place, fighters[place.character_id]) for place in order],
        have_acted=_rounds.who_has_acted(table, fight, channel_id) if has_no_ap else frozenset(),
        must_roll=frozenset(each.id for each in up if _must_roll(table, fight, each)),
        scene=scenes.load(table, channel_id, fighters.values()) if may_have_map else None,
        slow=_slow(table, fight) if table.settings.is_slow else None,
        missing=_missing(table, fight, fighters.values()),
    )


def _missing(table: Table, fight: Fight, fighters: Iterable[Character]) -> tuple[Character, ...]:
    """A slow table waits for them through the first round too. Nobody waits for one in another fight."""
    last_round_of_waiting = 1 if table.settings.is_slow else 0
    if fight.round > last_round_of_waiting:
        return ()
    playing = {each.owner_id for each in fighters}
    absent = [each.id for each in characters.party(table.scope) if each.owner_id not in playing]
    free = [each for each in absent[: limits.TARGETS] if not initiative.in_any_fight(table.scope, each)]
    return tuple(
        each
        for each in load_characters(table, free)
        if is_able(table, each) and INITIATIVE in each.game.rolls
    )


def _slow(table: Table, fight: Fight) -> Slow:
    return Slow(
        turns.deadline(table.scope, fight.id),
        players.who_is_away(table, fight.id),
        players.gms_to_tell(table, fight.id),
    )


def _must_roll(table: Table, fight: Fight, fighter: Character) -> bool:
    is_dying = not fighter.is_npc and dying.is_dying(fighter.game, fighter.sheet)
    return is_dying and not initiative.has_entry_this_turn(
        table.scope, fight.id, fighter.id, ROLLED_AGAINST_DYING
    )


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
    if table.settings.is_slow:
        was = initiative.in_channel(scope, wanted.channel_id)
        if was and (was.round, was.turn) != (wanted.round, wanted.holder):
            deadlines.start(table, wanted.channel_id, fight_id, is_anyone_up=wanted.holder is not None)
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
    living = [
        place
        for place, character in tracker.order
        if _has_a_turn(character) and not tracker.is_skipped(character)
    ]
    round_number, holder = _next_up(fight, living, delaying=delaying)
    thrown: dict[str, int] = {}
    is_new_order = fight.ordering == "every-round" and round_number > fight.round > 0
    rolled = _roll_again(table, tracker, living, thrown) if is_new_order else {}
    were, will_be = _seats_delayed(tracker) if delaying else _seats_rolled(living, rolled)
    if rolled:
        living = [place._replace(total=rolled[place.seat][1].totals[0]) for place in living]
        holder = min(living, key=rank).seat
    coming = next((place for place in living if place.seat == holder), None)
    turn = _current_turn(table, channel_id, fight, coming.acted if coming else 0, is_pass=not delaying)
    before = turn.but(seats=were)
    after = turn.but(round=round_number, holder=holder, acted=round_number, seats=will_be, ticks=thrown)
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
    return _hand_over(table, tracker, handover, before, after, list(rolled.values()))


def _next_up(fight: Fight, living: list[Place], *, delaying: bool) -> tuple[int, int | None]:
    """The round and the seat that the turn passes to, in the order as it stands."""
    in_line = [place for place in living if not (delaying and place.seat == fight.turn)]
    round_number, holder = next_turn(in_line, fight.round) or (fight.round, None)
    if delaying and (holder is None or round_number != fight.round):
        raise Refusal(tr("The last in the order has nobody to wait for. Act now, or press Next."))
    return round_number, holder


def _seats_delayed(tracker: Tracker) -> tuple[_Seats, _Seats]:
    """The seat that is up, before and after it puts off its turn."""
    fight = tracker.fight
    waits = next(place for place, _ in tracker.order if place.seat == fight.turn)
    return (
        {waits.seat: _Seat(acted=waits.acted, delayed=waits.delayed)},
        {waits.seat: _Seat(acted=fight.round - 1, delayed=fight.round)},
    )


def _seats_rolled(living: list[Place], rolled: Mapping[int, tuple[Character, Roll]]) -> tuple[_Seats, _Seats]:
    """The seats that have rolled for a new order, before and after."""
    return (
        {place.seat: _Seat(total=place.total) for place in living if place.seat in rolled},
        {seat: _Seat(total=roll.totals[0]) for seat, (_, roll) in rolled.items()},
    )


def _roll_again(
    table: Table, tracker: Tracker, living: list[Place], thrown: dict[str, int]
) -> dict[int, tuple[Character, Roll]]:
    """By seat, its initiative for the coming round, and who rolled that."""
    fighters, fight = {each.id: each for _, each in tracker.order}, tracker.fight
    dice, rolled = _rounds.KeptDice(table, fight.id), {}
    for place in (each for each in living if each.seat not in rolled):
        roller = load_whole(table, fighters[place.character_id])
        planned = Roll(dice=str(place.total))  # should a new game file have no such roll
        if INITIATIVE in roller.game.rolls:
            planned = checks.plan_check(roller.game, roller.sheet, INITIATIVE).but(stake=Stake(kind=PLACE))
        rolled[place.seat] = (
            roller,
            planned.thrown(dice.source(f"{fight.round + 1} {place.seat} place", thrown)),
        )
    return rolled


def _ticking_at(table: Table, tracker: Tracker, seat: int | None) -> frozenset[int]:
    """Those at a seat who have effects, or uses that may come back, unless those tick in another fight."""
    at_seat = (each for place, each in tracker.order if place.seat == seat)
    bearers = frozenset(each.id for each in at_seat if each.sheet.effects or each.sheet.used)
    return bearers and bearers - initiative.joined_another_first(table.scope, tracker.fight.id)


def _hand_over(
    table: Table,
    tracker: Tracker,
    handover: Handover,
    before: Turn,
    after: Turn,
    for_places: list[tuple[Character, Roll]],
) -> Tracker:
    fighters = [character for _, character in tracker.order]
    passed = pass_time(table, handover, fighters)
    thrown = {key: amount for each in passed for key, amount in each.thrown.items()}
    edits = [each.edit for each in passed if each.edit]
    saves = [(fighter, roll) for fighter, each in zip(fighters, passed, strict=True) for roll in each.saves]
    for roller, roll in (*(each for each in for_places if not each[0].is_npc), *saves):
        _keep_for_fate(table, roller, roll)
    return _record_turn(
        table, tracker, handover.why, edits, before, after.but(ticks=after.ticks | thrown)
    )._replace(
        turn_passed=True,
        recharged=tuple(
            (fighter.id, name)
            for fighter, each in zip(fighters, passed, strict=True)
            for name in each.recharged
        ),
        ticks=tuple(tick for each in passed for tick in each.ticks),
        expired=tuple(
            (fighter.id, name)
            for fighter, each in zip(fighters, passed, strict=True)
            for name in each.expired
        ),
    )


def _keep_for_fate(table: Table, roller: Character, roll: Roll) -> None:
    if roll.stake and not any(effect.hidden for _, _, effect in roll.stake.effects):
        stake = roll.stake.but(entry=ledger.next_number(table.scope))
        concentration.keep_roll(table, roller, roll.but(stake=stake))


def _has_a_turn(fighter: Character) -> bool:
    """A foe that is out cold has one only for its effects' sake."""
    if fighter.is_npc and fighter.sheet.condition == "unconscious":
        passing = [each for each in fighter.sheet.effects.values() if each.each_turn or not each.innate]
        return bool(passing) or not attacks.is_helpless(fighter.game, fighter.sheet)
    return fighter.sheet.condition != "dead"


def correct_places(table: Table, tracker: Tracker, seats: set[int], total: int) -> Tracker:
    """Gives these seats another total, as an entry that can be undone."""
    fight = tracker.fight
    acted = next((place.acted for place, _ in tracker.order if place.seat == fight.turn), fight.round)
    were = {place.seat: _Seat(total=place.total) for place, _ in tracker.order if place.seat in seats}
    before = _current_turn(table, table.caller.channel_id, fight, acted, is_pass=False).but(seats=were)
    after = before.but(seats={seat: state.but(total=total) for seat, state in were.items()})
    return _record_turn(table, tracker, EntryNote(_SET_BY_A_GM, kind="turn"), [], before, after)
