"""Passing the turn in a fight, with all that this does to effects and pools, and taking that back."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.actions.core.changes import Edit, EntryNote, record
from bot.actions.core.characters import Character, load_characters
from bot.actions.core.table import Table
from bot.refusal import Refusal
from bot.rules import amounts
from bot.rules.fight import attacks, effects
from bot.rules.fight.initiative import Place, has_come, next_turn, rank
from bot.rules.game import HP
from bot.rules.play import pools
from bot.rules.undo.ledger import HP_NOW, Kind
from bot.rules.value import Value
from bot.store import initiative, ledger, rolls
from bot.store.initiative import Fight

NEW_ROUND = "New round"


class Tick(NamedTuple):
    """What an effect did as its bearer's turn began."""

    character_id: int
    effect: str
    pool: str
    amount: int


class Tracker(NamedTuple):
    fight: Fight
    order: list[tuple[Place, Character]]
    turn_passed: bool = False
    removed: tuple[Character, ...] = ()
    ticks: tuple[Tick, ...] = ()
    expired: tuple[tuple[int, str], ...] = ()  # each a character's id and an effect's name

    @property
    def up(self) -> list[Character]:
        """Whoever's turn it is: one character, or a pack."""
        return [character for place, character in self.order if place.seat == self.fight.turn]

    @property
    def current(self) -> Character | None:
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
    return sorted(initiative.places(table.scope, channel_id), key=rank)


def line_up(table: Table, channel_id: int) -> tuple[Fight, list[Place]]:
    fight = initiative.in_channel(table.scope, channel_id)
    assert fight
    return fight, places(table, channel_id)


def tracker_of(table: Table, channel_id: int) -> Tracker:
    fight, order = line_up(table, channel_id)
    fighters = load_characters(table, [place.character_id for place in order])
    return Tracker(fight, list(zip(order, fighters, strict=True)))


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


def _record_turn(table: Table, why: EntryNote, edits: list[Edit], before: Turn, after: Turn) -> Tracker:
    pair = before.model_dump(mode="json"), after.model_dump(mode="json")
    record(table, why, edits, {f"turn.{before.fight_id}": pair})
    apply_turn(table, after, after.holder, forward=True)
    return tracker_of(table, before.channel_id)


def apply_turn(table: Table, wanted: Turn, passed_to: int | None, *, forward: bool) -> None:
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
        raise Refusal("The last in the order has nobody to wait for. Act now, or press Next.")
    coming = next((place for place in living if place.seat == holder), None)
    before = _current_turn(table, channel_id, fight, coming.acted if coming else 0, is_pass=not delaying)
    after = before.but(round=round_number, holder=holder, acted=round_number)
    if delaying:
        waits = next(place for place, _ in tracker.order if place.seat == fight.turn)
        before = before.but(seats={waits.seat: _Seat(acted=waits.acted, delayed=waits.delayed)})
        after = after.but(seats={waits.seat: _Seat(acted=fight.round - 1, delayed=fight.round)})
    time = _PassingTime(table, tracker)
    if not delaying:
        time.end_turn()
    if round_number != fight.round:
        time.begin_round()
    if coming and coming.delayed != round_number:
        time.begin_turn(round_number, coming, living)
    what = "Delayed a turn" if delaying else "Next turn"
    why = EntryNote(NEW_ROUND if round_number != fight.round else what, kind=kind)
    passed = _record_turn(table, why, list(time.edits()), before, after.but(ticks=time.thrown))
    return passed._replace(turn_passed=True, ticks=tuple(time.ticks), expired=tuple(time.expired()))


def _has_a_turn(fighter: Character) -> bool:
    """A foe that is out cold has one only for its effects' sake."""
    if fighter.is_npc and fighter.sheet.condition == "unconscious":
        return bool(fighter.sheet.effects) or not attacks.is_helpless(fighter.game, fighter.sheet)
    return fighter.sheet.condition != "dead"


class _PassingTime:
    """The fighters' sheets, as a turn ends and the next begins."""

    def __init__(self, table: Table, tracker: Tracker) -> None:
        self._table, self._tracker = table, tracker
        self._sheets = {character.id: character.sheet for _, character in tracker.order}
        self._asked: dict[int, dict[str, Any]] = {character_id: {} for character_id in self._sheets}
        has_effects = any(sheet.effects for sheet in self._sheets.values())
        self._tick_elsewhere = (
            initiative.joined_another_first(table.scope, tracker.fight.id) if has_effects else set()
        )
        self.ticks: list[Tick] = []
        self.thrown: dict[str, int] = {}

    def _at(self, seat: int | None) -> list[int]:
        ids = [place.character_id for place, _ in self._tracker.order if place.seat == seat]
        return [each for each in ids if each not in self._tick_elsewhere]

    def end_turn(self) -> None:
        for each in self._at(self._tracker.fight.turn):
            self._sheets[each] = effects.at_turns_end(self._sheets[each])

    def begin_round(self) -> None:
        for _, character in self._tracker.order:
            game, sheet = character.game, self._sheets[character.id]
            if sheet.condition != "dead":
                self._sheets[character.id] = pools.new_round(game, sheet)
                self._asked[character.id] |= {
                    f"pools.{n}": "full" for n, rule in game.pools.items() if rule.each_round
                }

    def begin_turn(self, round_number: int, coming: Place, living: list[Place]) -> None:
        fight_id = self._tracker.fight.id
        for each, sheet in self._sheets.items():
            self._sheets[each] = effects.at_moment(
                sheet, lambda moment: has_come(moment, fight_id, round_number, coming, living)
            )
        bearers = [each for each in self._at(coming.seat) if self._sheets[each].effects]
        kept = _kept_ticks(self._table, fight_id) if bearers else {}
        for each in bearers:
            if self._sheets[each].condition != "dead":
                self._tick(each, round_number, kept)
                self._sheets[each] = effects.at_turns_start(self._sheets[each])

    def _tick(self, character_id: int, round_number: int, kept: dict[str, int]) -> None:
        sheet, sums = self._sheets[character_id], dict[str, int]()
        for name, effect in sheet.effects.items():
            for tick in (each for each in effect.each_turn if each.of in sheet.pools):
                digest = zlib.crc32(f"{name} {tick.of} {tick.by}".encode())  # the ledger keeps it for good
                key = f"{round_number} {character_id} {digest}"
                amount = kept[key] if key in kept else amounts.read(tick.by).thrown(self._table.dice)
                self.thrown[key] = amount
                self.ticks.append(Tick(character_id, name, tick.of, amount))
                sums[tick.of] = sums.get(tick.of, 0) + amount
        for pool, amount in sums.items():
            sheet, asked = pools.apply_tick(sheet, pool, amount), self._asked[character_id]
            if f"pools.{pool}" in asked:  # refilled a moment ago
                asked[f"pools.{pool}"] = "set"
            elif pool == HP:
                asked[HP_NOW] = amount
        self._sheets[character_id] = sheet

    def edits(self) -> Iterator[Edit]:
        for _, character in self._tracker.order:
            sheet, asked = self._sheets[character.id], self._asked[character.id]
            if asked or sheet is not character.sheet:
                yield Edit(character.id, character.owner_id, character.sheet, sheet, asked)

    def expired(self) -> Iterator[tuple[int, str]]:
        for _, character in self._tracker.order:
            yield from (
                (character.id, name)
                for name in character.sheet.effects
                if name not in self._sheets[character.id].effects
            )


def _kept_ticks(table: Table, fight_id: int) -> dict[str, int]:
    taken_back = ledger.undone_values(table.scope, f"turn.{fight_id}")
    return {key: amount for turn in taken_back for key, amount in turn.get("ticks", {}).items()}


def correct_places(table: Table, tracker: Tracker, seats: set[int], total: int) -> Tracker:
    """Gives these seats another total, as an entry that can be undone."""
    fight = tracker.fight
    acted = next((place.acted for place, _ in tracker.order if place.seat == fight.turn), fight.round)
    were = {place.seat: _Seat(total=place.total) for place, _ in tracker.order if place.seat in seats}
    before = _current_turn(table, table.caller.channel_id, fight, acted, is_pass=False).but(seats=were)
    after = before.but(seats={seat: state.but(total=total) for seat, state in were.items()})
    return _record_turn(table, EntryNote("Initiative set by a GM", kind="turn"), [], before, after)
