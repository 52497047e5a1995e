"""The fight in a channel: who is in it, and whose turn it is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.changes import Edit, EntryNote, prepare_edit, record
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    is_able,
    load_characters,
    require_able,
    require_control,
)
from bot.actions.core.news import CameOrWent, Outdated, of_type
from bot.actions.core.table import Table
from bot.actions.fight import _long_fights, _turns
from bot.actions.fight._passing_time import Tick
from bot.actions.fight._rounds import NEW_ROUND
from bot.actions.fight._turns import Tracker, find_fight
from bot.actions.play import spends
from bot.actions.play.rolls import RollResult, throw
from bot.language import Text, game_term, sentences, storable, tr, tr_plural
from bot.names import a_few, name_key
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import effects
from bot.rules.fight.initiative import Place
from bot.rules.game import INITIATIVE
from bot.rules.play import checks
from bot.rules.sheets.kit import Moment
from bot.store import initiative
from bot.store.characters import Named
from bot.store.initiative import Fight
from bot.store.rolls import StoredRoll

__all__ = ["NEW_ROUND", "Tick", "Tracker"]
_EFFECTS_ENDED = storable("Effects ended with the fight")


class Joined(NamedTuple):
    """The initiative rolls of those who joined, and the fight with them in it."""

    rolls: list[RollResult]  # one for each character or pack that had to roll
    tracker: Tracker
    is_one: bool = True  # whether just one character joined


def show(table: Table, fight_id: int | None = None) -> Tracker:
    """The fight in this channel. A button gives the id of the one that it was drawn for."""
    find_fight(table, fight_id)
    return _turns.tracker_of(table, table.caller.channel_id)


def start(table: Table, who: Who | None = None) -> Tracker:
    """Starts a fight, and rolls for any who are named."""
    table.require_gm(tr("Only a GM can start a fight."))
    if initiative.in_channel(table.scope, table.caller.channel_id):
        raise Refusal(
            tr("This channel has a fight already. See it with /initiative show, or use /initiative end.")
        )
    initiative.start(table.scope, table.caller.channel_id)
    return join(table, who).tracker if who and who.name else show(table)


def end(table: Table, fight_id: int | None = None) -> Tracker:
    """Ends the fight, and the timed effects of those in it."""
    table.require_gm(tr("Only a GM can end a fight."))
    tracker = show(table, fight_id)
    expired = _end_timed_effects(table, tracker.fight, [character for _, character in tracker.order])
    initiative.end(table.scope, tracker.fight.id)
    return tracker._replace(expired=expired)


def _end_timed_effects(
    table: Table, fight: Fight, leaving: Sequence[Character]
) -> tuple[tuple[int, str], ...]:
    why = EntryNote(_EFFECTS_ENDED)

    def plan(table: Table, bearers: Sequence[Character]) -> list[Edit]:
        return [
            prepare_edit(
                table, why, Edit(each.id, each.owner_id, each.sheet, effects.at_fights_end(each.sheet))
            )
            for each in bearers
        ]

    tick_elsewhere = initiative.joined_another_first(table.scope, fight.id)
    ended = [
        (each.id, name)
        for each in leaving
        for name, effect in each.sheet.effects.items()
        if effect.is_timed and each.id not in tick_elsewhere
    ]
    bearer_ids = {character_id for character_id, _ in ended}
    if bearers := [each for each in leaving if each.id in bearer_ids]:
        record(table, why, _long_fights.work_on_each(table, why, bearers, plan))
    return tuple(ended)


def _pack_of(character: Character) -> str | None:
    """A lone Orc is a pack of one, which may grow."""
    return name_key(targets.pack_name(character.name) or character.name) if character.is_npc else None


def join(table: Table, who: Who, bonus: int = 0, fight_id: int | None = None) -> Joined:
    """Rolls initiative. A pack rolls once, and those who come to it later take its place."""
    find_fight(table, fight_id)
    return join_characters(table, targets.resolve(table, who, joining=True, most=limits.NPCS), bonus)


def join_characters(table: Table, named: targets.Targets, bonus: int = 0) -> Joined:
    """As `join`, for characters who have been found already."""
    fight, present = find_fight(table), fighter_ids(table)
    able = named.those(lambda each: is_able(table, each), tr("None of those can join a fight."))
    joining = [require_control(table, each) for each in able if each.id not in present]
    if not joining:
        names = [character.name for character in named.characters]
        are_in = tr_plural(
            "{names} is already in this fight, or dead.",
            "{names} are already in this fight, or dead.",
            len(names),
            names=a_few(names),
        )
        raise Refusal(sentences(are_in, tr("{Fate} can re-roll initiative.", words=able[0].game.words)))
    packs = {_pack_of(each): place for place, each in show(table).order if place.pack}
    made = []
    for character in joining:
        require_able(table, character)
        pack = _pack_of(character)
        if pack and pack in packs:
            initiative.join_pack(table.scope, fight.id, character.id, packs[pack].character_id)
            continue
        made.append(rolled := _roll(table, character, bonus))
        roll = rolled.record.roll
        place = Place(character.id, roll.totals[0], sum(value for _, value in roll.parts), acted=0)
        is_taken = any(each.seat == character.id for each in packs.values())  # by a pack that it has left
        seat = -rolled.record.id if is_taken else character.id
        packs[pack] = place._replace(pack=seat if pack else None)
        initiative.join(table.scope, fight.id, packs[pack], rolled.record.id)
    table.news.append(Outdated("fight", fight.id))
    rolls = [one._replace(place=_position(table, one.record)) for one in made]
    rollers = load_characters(table, [one.record.character_id for one in made if one.record.character_id])
    tracker = _turns.tracker_of(table, table.caller.channel_id, [*joining, *rollers])
    return Joined(rolls, tracker, is_one=len(joining) == 1)


def _roll(table: Table, character: Character, bonus: int) -> RollResult:
    if INITIATIVE not in character.game.rolls:
        raise Refusal(
            # Translators: “Initiative” is what the game's file must say, and stays English.
            tr(
                "{game} has no roll called Initiative. A GM can add one to its file.",
                game=game_term(character.game.name),
            )
        )
    return throw(table, character, checks.check(character.game, character.sheet, INITIATIVE, bonus=bonus))


def _position(table: Table, record: StoredRoll) -> int:
    places = _turns.places(table, record.channel_id)
    seat = next(place.seat for place in places if place.character_id == record.character_id)
    return 1 + list(dict.fromkeys(place.seat for place in places)).index(seat)


def follow_roll(table: Table, record: StoredRoll) -> int | None:
    """If Fate has changed an initiative roll, moves its place and gives the new position."""
    if record.roll.check != INITIATIVE or not record.character_id:
        return None
    moved = initiative.move(table.scope, record.character_id, record.id, record.roll.totals[0])
    return _position(table, record) if moved else None


spends.ROLL_FOLLOWERS.append(follow_roll)


def _named_fighters(table: Table, who: Who) -> tuple[Character, ...]:
    present = fighter_ids(table)
    named = targets.resolve(table, who, most=limits.NPCS).characters
    if found := tuple(character for character in named if character.id in present):
        return found
    raise Refusal(tr("They are not in this fight. /initiative show lists who is."))


def remove(table: Table, who: Who) -> Tracker:
    """For GMs alone: a player who could leave and join again would have a second try at the roll."""
    table.require_gm(tr("Only a GM can take someone out of a fight."))
    before, leaving = show(table), _named_fighters(table, who)
    fight, leaving_ids = before.fight, {each.id for each in leaving}
    fighters = [character for _, character in before.order]
    _end_timed_effects(table, fight, [each for each in fighters if each.id in leaving_ids])
    for character in leaving:
        initiative.leave(table.scope, fight.id, character.id)
    tracker = _turns.tracker_of(table, table.caller.channel_id, fighters)
    if fight.turn and not tracker.current:
        tracker = _turns.pass_turn(table, table.caller.channel_id, "round", tracker)
    return tracker._replace(removed=leaving)


def set_total(table: Table, who: Who, total: int) -> Tracker:
    """Corrects a place in the order. A pack moves as one."""
    table.require_gm(tr("Only a GM can change the order of a fight."))
    tracker, ids = show(table), {character.id for character in _named_fighters(table, who)}
    seats = {place.seat for place, _ in tracker.order if place.character_id in ids}
    return _turns.correct_places(table, tracker, seats, limits.amount(total, tr("total"), -limits.AMOUNT))


def pass_stalled_turns(table: Table) -> None:
    """Passes the turn in each fight where its holder has been deleted, and shows this channel its fight if
    anyone has gone from it or come back."""
    here = table.caller.channel_id
    came_or_went = {item.character_id for item in of_type(table.news, CameOrWent)}
    passed = {each: _turns.pass_turn(table, each, "round") for each in initiative.stalled(table.scope)}
    if here in passed:
        table.news.append(passed[here])
    elif came_or_went & initiative.enlisted(table.scope, here):
        table.news.append(_turns.tracker_of(table, here))


def require_turn(
    table: Table, fight_id: int | None, revision: int | None, to: Callable[[str], str] | str
) -> Tracker:
    """The fight, for whoever is up or a GM. `to` makes the sentence that refuses others, from the name of
    the one who is up. Plain words complete “Only a GM can …” in English, with {} for that name."""
    tracker = show(table, fight_id)
    current = tracker.current
    if revision not in (None, tracker.fight.revision):
        raise Refusal(tr("That turn has ended already. Use the newest tracker, or /initiative show."))
    if not current:
        table.require_gm(tr("Only a GM can begin the turns."))
    elif current.owner_id != table.caller.user_id:
        if callable(to):
            table.require_gm(to(current.name))
        else:
            table.require_gm(to if isinstance(to, Text) else to.replace("{}", current.name))
    return tracker


def end_turn(table: Table, fight_id: int | None = None, revision: int | None = None) -> Tracker:
    """Next. A button gives the fight and the revision that it was drawn for."""
    tracker = require_turn(
        table, fight_id, revision, lambda name: tr("Only a GM can end {name}'s turn for them.", name=name)
    )
    if all(character.sheet.condition == "dead" for _, character in tracker.order):
        raise Refusal(
            tr("Nobody living is in this fight. Press Join, or use /initiative join or /initiative end.")
        )
    return _turns.pass_turn(table, table.caller.channel_id, "turn", tracker)


def delay(table: Table) -> Tracker:
    """Puts whoever is up behind the next in line, for this round."""
    tracker = require_turn(
        table, None, None, lambda name: tr("Only a GM can delay {name}'s turn for them.", name=name)
    )
    if not tracker.current:
        raise Refusal(tr("It is nobody's turn yet. Press Next to begin."))
    return _turns.pass_turn(table, table.caller.channel_id, "turn", tracker, delaying=True)


def next_turn_of_current(table: Table) -> Moment:
    """When the fighter who is up now is next up."""
    fight = initiative.in_channel(table.scope, table.caller.channel_id)
    up = [
        place for place in _turns.places(table, table.caller.channel_id) if fight and place.seat == fight.turn
    ]
    if not (fight and up):
        raise Refusal(
            # Translators: “rounds” is the name of an option, and stays English.
            tr(
                "It is nobody's turn in this channel, so there is no next one to wait for. "
                "Give rounds instead."
            )
        )
    return Moment(
        fight_id=fight.id, round=fight.round + 1, seat=up[0].seat, total=up[0].total, bonus=up[0].bonus
    )


def living_fighters(table: Table) -> list[Named]:
    """The living in this channel's fight, by name alone."""
    return initiative.standing_in(table.scope, table.caller.channel_id)
