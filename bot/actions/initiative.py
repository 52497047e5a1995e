"""The fight in a channel."""

from typing import Any, NamedTuple

from bot.actions import _undo
from bot.actions.changes import Edit, Why, record
from bot.actions.characters import Character, Who, in_fight, require_able, require_control, several
from bot.actions.npc import one_or_pack
from bot.actions.rolls import Made, throw
from bot.actions.table import Table
from bot.names import a_few
from bot.refusal import Refusal
from bot.rules import checks, pools
from bot.rules.game import INITIATIVE
from bot.rules.initiative import Place, next_turn, rank
from bot.rules.ledger import Asked, Kind
from bot.rules.value import Value
from bot.store import initiative, ledger, rolls
from bot.store.initiative import Fight
from bot.store.ledger import Entry
from bot.store.rolls import Record

NEW_ROUND = "New round"


class Tracker(NamedTuple):
    fight: Fight
    order: list[tuple[Place, Character]]
    turn_passed: bool = False
    removed: tuple[Character, ...] = ()

    @property
    def current(self) -> Character | None:
        return next((character for _, character in self.order if character.id == self.fight.turn), None)


class Joined(NamedTuple):
    rolls: list[Made]
    tracker: Tracker


class _Turn(Value):
    """One side of a passing of the turn, as the ledger has it."""

    channel_id: int
    fight_id: int
    round: int
    holder: int | None
    acted: int  # the last round in which the turn had come to whoever it passed to
    last_roll: int


def _fight(table: Table, fight_id: int | None) -> Fight:
    fight = initiative.in_channel(table.scope, table.caller.channel_id)
    if fight_id is not None and (not fight or fight.id != fight_id):
        raise Refusal("That fight is over. /initiative show finds the current one, if there is one.")
    if not fight:
        raise Refusal("There is no fight in this channel. A GM starts one with /initiative start.")
    return fight


def _places(table: Table, channel_id: int) -> list[Place]:
    return sorted(initiative.places(table.scope, channel_id), key=rank)


def _line_up(table: Table, channel_id: int) -> tuple[Fight, list[Place]]:
    fight = initiative.in_channel(table.scope, channel_id)
    assert fight
    return fight, _places(table, channel_id)


def _tracker(table: Table, channel_id: int) -> Tracker:
    fight, places = _line_up(table, channel_id)
    fighters = several(table, [place.character_id for place in places])
    return Tracker(fight, list(zip(places, fighters, strict=True)))


def show(table: Table, fight_id: int | None = None) -> Tracker:
    """The fight in this channel. A button gives the id of the one that it was drawn for."""
    _fight(table, fight_id)
    return _tracker(table, table.caller.channel_id)


def start(table: Table) -> Tracker:
    table.require_gm("start a fight")
    if initiative.in_channel(table.scope, table.caller.channel_id):
        raise Refusal(
            "This channel has a fight already. See it with /initiative show, or use /initiative end."
        )
    initiative.start(table.scope, table.caller.channel_id)
    return show(table)


def end(table: Table) -> Tracker:
    table.require_gm("end a fight")
    tracker = show(table)
    initiative.end(table.scope, tracker.fight.id)
    return tracker


def join(table: Table, who: Who, bonus: int = 0, fight_id: int | None = None) -> Joined:
    fight, present = _fight(table, fight_id), in_fight(table)
    named = [require_control(table, character) for character in one_or_pack(table, who)]
    joining = [c for c in named if c.id not in present and (len(named) == 1 or c.sheet.condition != "dead")]
    if not joining:
        names = a_few([character.name for character in named])
        raise Refusal(f"{names}: already in this fight, or dead. Fate can re-roll initiative.")
    made = []
    for character in joining:
        require_able(table, character)
        if INITIATIVE not in character.game.rolls:
            raise Refusal(
                f"{character.game.name} has no roll called {INITIATIVE}. A GM can add one to its file."
            )
        rolled = throw(
            table, character, checks.check(character.game, character.sheet, INITIATIVE, bonus=bonus)
        )
        roll = rolled.record.roll
        place = Place(character.id, roll.totals[0], sum(value for _, value in roll.parts), acted=0)
        initiative.join(table.scope, fight.id, place, rolled.record.id)
        made.append(rolled)
    return Joined([one._replace(place=_position(table, one.record)) for one in made], show(table))


def _position(table: Table, record: Record) -> int:
    return 1 + [place.character_id for place in _places(table, record.channel_id)].index(
        record.character_id or 0
    )


def follow_roll(table: Table, record: Record) -> int | None:
    """If Fate has changed an initiative roll, moves its place and gives the new position."""
    if record.roll.check != INITIATIVE or not record.character_id:
        return None
    moved = initiative.move(table.scope, record.character_id, record.id, record.roll.totals[0])
    return _position(table, record) if moved else None


def remove(table: Table, who: Who) -> Tracker:
    """For GMs alone: a player who could leave and join again would have a second try at the roll."""
    table.require_gm("take someone out of a fight")
    fight, present = _fight(table, None), in_fight(table)
    leaving = tuple(character for character in one_or_pack(table, who) if character.id in present)
    if not leaving:
        raise Refusal("They are not in this fight. /initiative show lists who is.")
    for character in leaving:
        initiative.leave(table.scope, fight.id, character.id)
    tracker = show(table)
    if fight.turn and not tracker.current:
        tracker = _pass_turn(table, table.caller.channel_id, "round")
    return tracker._replace(removed=leaving)


def carry_on(table: Table) -> None:
    """Passes the turn in each fight where its holder has been deleted, and shows this channel its fight if
    anyone has gone from it or come back."""
    here = table.caller.channel_id
    passed = {
        channel_id: _pass_turn(table, channel_id, "round") for channel_id in initiative.stalled(table.scope)
    }
    if here in passed:
        table.news.append(passed[here])
    elif table.came_or_went & initiative.enlisted(table.scope, here):
        table.news.append(_tracker(table, here))


def passed_on_by(table: Table, deletion: Entry, deleted: list[int]) -> Entry | None:
    """The entry in which the fight moved on by itself from one of the `deleted`, if that still stands."""
    following = ledger.get(table.scope, deletion.number + 1)
    if not following or following.kind != "round" or following.undone_by:
        return None
    turns = _turns(table, following)
    if not turns or turns[0].holder not in deleted or is_over(table, following):
        return None
    return None if _has_been_played(table, turns[1], following.number) else following


def _has_been_played(table: Table, turn: _Turn, since: int) -> bool:
    fight, places = _line_up(table, turn.channel_id)
    changed = any(ledger.standing_after(table.scope, since, place.character_id) for place in places)
    moved = (fight.round, fight.turn) != (turn.round, turn.holder)
    return changed or moved or rolls.any_public_after(table.scope, turn.channel_id, turn.last_roll)


def end_turn(table: Table, fight_id: int | None = None, revision: int | None = None) -> Tracker:
    tracker = show(table, fight_id)
    current = tracker.current
    if revision not in (None, tracker.fight.revision):
        raise Refusal("That turn has ended already. Use Next on the newest tracker, or /initiative show.")
    if not current or current.owner_id != table.caller.user_id:
        table.require_gm(f"end {current.name}'s turn for them" if current else "begin the turns")
    if all(character.sheet.condition == "dead" for _, character in tracker.order):
        raise Refusal(
            "Nobody living is in this fight. Press Join, or use /initiative join or /initiative end."
        )
    return _pass_turn(table, table.caller.channel_id, "turn", tracker)


def _pass_turn(table: Table, channel_id: int, kind: Kind, tracker: Tracker | None = None) -> Tracker:
    fight, order, *_ = tracker or _tracker(table, channel_id)
    living = {place: character for place, character in order if character.sheet.condition != "dead"}
    round_number, holder = next_turn(living, fight.round) or (fight.round, None)
    is_new_round = round_number != fight.round
    before = _Turn(
        channel_id=channel_id,
        fight_id=fight.id,
        round=fight.round,
        holder=fight.turn,
        acted=next((place.acted for place in living if place.character_id == holder), 0),
        last_roll=rolls.last_id(table.scope),
    )
    after = before.but(round=round_number, holder=holder, acted=round_number)
    refills = map(_refill, living.values()) if is_new_round else ()
    record(
        table,
        Why(NEW_ROUND if is_new_round else "Next turn", kind=kind),
        [edit for edit in refills if edit.asked],
        {f"turn.{fight.id}": (before.model_dump(), after.model_dump())},
    )
    initiative.pass_turn(table.scope, fight.id, round_number, holder)
    return _tracker(table, channel_id)._replace(turn_passed=True)


def _refill(character: Character) -> Edit:
    game, sheet = character.game, character.sheet
    asked: Asked = {f"pools.{name}": "full" for name, rule in game.pools.items() if rule.each_round}
    return Edit(character.id, character.owner_id, sheet, pools.new_round(game, sheet), asked)


def _turns(table: Table, entry: Entry) -> tuple[_Turn, _Turn] | None:
    """Before and after. Version 1 wrote down only a new round's refills."""
    pair: Any = next(iter(ledger.to_table(table.scope, entry.number).values()), None)
    return pair and (_Turn(**pair[0]), _Turn(**pair[1]))


def is_over(table: Table, entry: Entry) -> bool:
    """Whether the fight in which `entry` passed the turn has ended."""
    turns = _turns(table, entry)
    fight = turns and initiative.in_channel(table.scope, turns[0].channel_id)
    return not (turns and fight and fight.id == turns[0].fight_id)


def require_reversible(table: Table, entry: Entry, since: int, redoing: bool) -> None:
    """Refuses to move a turn back, or on again, unless the fight is as entry `since` left it."""
    if not (turns := _turns(table, entry)):
        return
    if is_over(table, entry):
        raise Refusal("That fight is over.")
    left, wanted = turns if redoing else turns[::-1]
    fight, places = _line_up(table, left.channel_id)
    if (fight.round, fight.turn) != (left.round, left.holder):
        passes = [each for each in ledger.entries_on(table.scope, f"turn.{fight.id}") if not each.undone_by]
        obstacle = f" {_undo.in_the_way(passes[-1])}" if passes and passes[-1].number > entry.number else ""
        raise Refusal(f"The turn has moved since.{obstacle}")
    fighters = [place.character_id for place in places]
    if wanted.holder not in (None, *fighters):
        raise Refusal("The one whose turn it would be has left the fight.")
    if redoing and any(ledger.standing_after(table.scope, since, fighter) for fighter in fighters):
        # Its refills would count as made before those changes.
        raise Refusal("The turn has been played on since. Press Next to end it.")
    if _has_been_played(table, left, since):
        table.require_gm("move a turn once something has happened in it")


def reverse_turn(table: Table, entry: Entry, redoing: bool) -> Tracker | None:
    """Moves the turn back to where `entry` found it, or on to where it left it."""
    if not (turns := _turns(table, entry)):
        return None
    before, after = turns
    wanted = after if redoing else before
    if after.holder:
        initiative.set_acted(table.scope, wanted.fight_id, after.holder, wanted.acted)
    initiative.pass_turn(table.scope, wanted.fight_id, wanted.round, wanted.holder)
    if wanted.channel_id != table.caller.channel_id:
        return None  # its foes are not this channel's to see
    return _tracker(table, wanted.channel_id)._replace(turn_passed=True)
