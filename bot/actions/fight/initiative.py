"""The fight in a channel: who is in it, and whose turn it is."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.changes import ROLLED_DICE, Changed, Edit, EntryNote, prepare_edit, save_each
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    is_able,
    load_characters,
    load_whole,
    require_able,
    require_control,
    seen_fighter_ids,
    unhide,
)
from bot.actions.core.news import CameOrWent, Outdated, of_type
from bot.actions.core.table import Table
from bot.actions.fight import _line_ups, _long_fights, _turns
from bot.actions.fight._passing_time import Tick
from bot.actions.fight._rounds import NEW_ROUND
from bot.actions.fight._turns import Tracker, find_fight
from bot.actions.group import awards
from bot.actions.pace import players
from bot.actions.play import spends
from bot.actions.play.rolls import RollResult, check, throw
from bot.language import Text, game_term, sentences, storable, tr, tr_plural
from bot.names import a_few, name_key
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import attacks, effects
from bot.rules.fight.initiative import Ordering, Place
from bot.rules.game import INITIATIVE
from bot.rules.levels import encounters
from bot.rules.play import checks
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Moment
from bot.rules.undo.ledger import Asked
from bot.rules.value import Value
from bot.store import initiative, offers
from bot.store.characters import Named
from bot.store.initiative import Fight
from bot.store.rolls import StoredRoll

__all__ = ["NEW_ROUND", "Tick", "Tracker"]
storable("Effects ended with the fight")  # as earlier releases named the entry
_SPOILS = "spoils"
_STARTED, _ENDED = storable("Started the fight"), storable("Ended the fight")
_GOT_UP = storable("Lost an effect")
_JOINED, _LEFT = storable("Joined the fight"), storable("Left the fight")


class FightGone(NamedTuple):
    """News that this channel's fight is no more, by an undo or a redo."""

    fight_id: int


class Joined(NamedTuple):
    """The initiative rolls of those who joined, and the fight with them in it."""

    rolls: list[RollResult]  # one for each character or pack that had to roll
    tracker: Tracker
    is_one: bool = True  # whether just one character joined
    hidden: bool = False


def show(table: Table, fight_id: int | None = None) -> Tracker:
    """The fight in this channel. A button gives the id of the one that it was drawn for."""
    find_fight(table, fight_id)
    return _turns.tracker_of(table, table.caller.channel_id)


def start(table: Table, who: Who | None = None, order: Ordering = "each") -> Tracker:
    """Starts a fight, and rolls for any who are named."""
    _require_no_fight(table)
    named = targets.resolve(table, who, joining=True, most=limits.NPCS) if who and who.name else None
    return start_with(table, named, order)


def _require_no_fight(table: Table) -> None:
    table.require_gm(tr("Only a GM can start a fight."))
    if initiative.in_channel(table.scope, table.caller.channel_id):
        raise Refusal(
            tr("This channel has a fight already. See it with /initiative show, or use /initiative end.")
        )


def start_with(table: Table, named: targets.Targets | None, order: Ordering = "each") -> Tracker:
    """As `start`, with characters who have been found already."""
    _require_no_fight(table)
    initiative.start(table.scope, table.caller.channel_id, order)
    tracker = _enlist(table, named, 0, hidden=False).tracker if named else show(table)
    why = EntryNote(_STARTED, gm_only=ROLLED_DICE if named else None)
    _line_ups.record_coming(table, why, _line_ups.take_stock(table, tracker.fight))
    players.call_for(table, (each.owner_id for each in tracker.missing))
    return tracker


def end(table: Table, fight_id: int | None = None) -> Tracker:
    """Ends the fight, and the timed effects of those in it."""
    table.require_gm(tr("Only a GM can end a fight."))
    tracker = show(table, fight_id)
    expired = _send_off(table, _ENDED, tracker, None)
    return tracker._replace(
        expired=expired,
        spoils=_offer_spoils(table, tracker),
        afterwards=(table.game(), bool(table.setup.session_id)),
    )


class _Spoils(Value):
    amount: int
    character_ids: tuple[int, ...]


def _offer_spoils(table: Table, tracker: Tracker) -> tuple[int, int] | None:
    heroes = tuple(each.id for _, each in tracker.order if not each.is_npc and each.sheet.condition != "dead")
    if not (
        amount := encounters.share_of_worth(
            [each.sheet for _, each in tracker.order if each.is_npc], len(heroes)
        )
    ):
        return None
    spoils = _Spoils(amount=amount, character_ids=heroes)
    return table.offer(_SPOILS, spoils), amount


def award_spoils(table: Table, offer_id: int) -> awards.Awarded:
    """Gives those who fought their share of what the fallen foes were worth."""
    awards.require_may_award(table)
    if not (offer := offers.take(table.scope, offer_id, _SPOILS, _Spoils)):
        raise Refusal(tr("That award has been made already, or left too long. Start a new one."))
    return awards.give_to(
        table, awards.Award(currency="Expoints", amount=offer[1].amount), offer[1].character_ids
    )


def _send_off(
    table: Table, what: str, tracker: Tracker, leaving_ids: Collection[int] | None
) -> tuple[tuple[int, str], ...]:
    """Takes some out of the fight, or with no ids ends it. Gives the effects that the table sees end."""
    why, fight, hidden = EntryNote(what, kind=_line_ups.KIND), tracker.fight, tracker.hidden

    def plan(table: Table, bearers: Sequence[Character]) -> list[Edit]:
        whole = (load_whole(table, each) if each.sheet.used else each for each in bearers)
        return [prepare_edit(table, why, _after_fighting(each)) for each in whole]

    tick_elsewhere = initiative.joined_another_first(table.scope, fight.id)
    leaving = [each for _, each in tracker.order if leaving_ids is None or each.id in leaving_ids]
    changing = [
        each
        for each in leaving
        if each.id not in tick_elsewhere
        if each.sheet.used
        or effects.ending_with_fight(each.game, each.sheet)
        or effects.pools_to_refill(each.game, each.sheet)
    ]
    edits = _long_fights.work_on_each(table, why, changing, plan) if changing else []
    edits = [edit for edit in edits if edit.prepared and edit.prepared.fields]
    _line_ups.record_going(table, why, _line_ups.take_stock(table, fight, leaving_ids), edits)
    for foe in (each for each in leaving if each.is_npc and each.id not in hidden):
        initiative.show_foe(table.scope, table.caller.channel_id, foe.id)
    return tuple(
        (each.id, name)
        for each in changing
        for name in effects.ending_with_fight(each.game, each.sheet)
        if not each.sheet.effects[name].hidden
    )


def _after_fighting(fighter: Character) -> Edit:
    character_id, owner_id, sheet, game = fighter
    asked: Asked = {f"pools.{name}": "full" for name in effects.pools_to_refill(game, sheet)}
    return Edit(character_id, owner_id, sheet, effects.at_fights_end(sheet, game), asked or None)


def _seat_of(character: Character, fight: Fight) -> str | None:
    """What those who share a turn have in common. A lone Orc is a pack of one, which may grow."""
    if fight.ordering == "sides":
        return targets.FOES if character.is_npc else targets.PARTY
    return name_key(targets.pack_name(character.name) or character.name) if character.is_npc else None


def join(
    table: Table, who: Who, bonus: int = 0, fight_id: int | None = None, *, hidden: bool = False
) -> Joined:
    """Rolls initiative. A pack rolls once, and those who come to it later take its place."""
    find_fight(table, fight_id)
    named = targets.resolve(table, who, joining=True, most=limits.NPCS)
    return join_characters(table, named, bonus, hidden=hidden)


def join_the_rest(table: Table, fight_id: int) -> Joined:
    """Rolls initiative for all who are missing, so that nobody waits for a silent player."""
    table.require_gm(tr("Only a GM can roll for the others."))
    if not (missing := show(table, fight_id).missing):
        raise Refusal(tr("Everyone who can has rolled."))
    return join_characters(table, targets.Targets(list(missing), frozenset()))


def join_characters(table: Table, named: targets.Targets, bonus: int = 0, *, hidden: bool = False) -> Joined:
    """As `join`, for characters who have been found already. To join a hidden foe again is to show it."""
    fight, before = find_fight(table), fighter_ids(table)
    if hidden:
        table.require_gm(tr("Only a GM can hide a foe."))
        for hero in (each for each in named.characters if not each.is_npc):
            raise Refusal(tr("{name} is a player's character, and only a foe can be hidden.", name=hero.name))
    elif {each.id for each in named.characters} & (before - seen_fighter_ids(table)):
        unhide(table, named.characters)
        if all(each.id in before for each in named.characters):
            return Joined([], show(table), is_one=False)
    joined = _enlist(table, named, bonus, hidden=hidden)
    newcomers = _line_ups.take_stock(table, fight, {each.id for _, each in joined.tracker.order} - before)
    _line_ups.record_coming(table, EntryNote(_JOINED, gm_only=ROLLED_DICE), newcomers)
    return joined


def _enlist(table: Table, named: targets.Targets, bonus: int, *, hidden: bool) -> Joined:
    tracker = show(table)
    fight, present = tracker.fight, {each.id for _, each in tracker.order}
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
    if fight.ordering == "sides":  # the quickest rolls for their side
        joining.sort(key=lambda each: -stats.total(checks.parts(each.game, each.sheet, INITIATIVE)))
    packs = {_seat_of(each, fight): place for place, each in tracker.order if place.pack}
    made = []
    for character in joining:
        require_able(table, character)
        pack = _seat_of(character, fight)
        if pack and pack in packs:
            initiative.join_pack(table.scope, fight.id, character.id, packs[pack].character_id, hidden=hidden)
            continue
        made.append(rolled := _roll(table, character, bonus, secret=hidden))
        roll = rolled.record.roll
        place = Place(character.id, roll.totals[0], stats.total(roll.parts), acted=0, hidden=hidden)
        is_taken = any(each.seat == character.id for each in packs.values())  # by a pack that it has left
        seat = -rolled.record.id if is_taken else character.id
        packs[pack] = place._replace(pack=seat if pack else None)
        initiative.join(table.scope, fight.id, packs[pack], rolled.record.id)
    table.news.append(Outdated("fight", fight.id))
    rolls = [one._replace(place=_position(table, one.record)) for one in made]
    rollers = load_characters(table, [one.record.character_id for one in made if one.record.character_id])
    tracker = _turns.tracker_of(table, table.caller.channel_id, [*joining, *rollers])
    return Joined(rolls, tracker, is_one=len(joining) == 1, hidden=hidden)


def _roll(table: Table, character: Character, bonus: int, *, secret: bool) -> RollResult:
    if INITIATIVE not in character.game.rolls:
        raise Refusal(
            # Translators: “Initiative” is what the game's file must say, and stays English.
            tr(
                "{game} has no roll called Initiative. A GM can add one to its file.",
                game=game_term(character.game.name),
            )
        )
    return throw(
        table,
        character,
        checks.check(character.game, character.sheet, INITIATIVE, bonus=bonus),
        secret=secret,
    )


def _position(table: Table, record: StoredRoll) -> int:
    """Among those whom the table knows of."""
    places = [
        p
        for p in _turns.places(table, record.channel_id)
        if not p.hidden or p.character_id == record.character_id
    ]
    seat = next(place.seat for place in places if place.character_id == record.character_id)
    return 1 + list(dict.fromkeys(place.seat for place in places)).index(seat)


def follow_roll(table: Table, record: StoredRoll) -> int | None:
    """If Fate has changed an initiative roll, moves its place and gives the new position."""
    if record.roll.check != INITIATIVE or not record.character_id:
        return None
    if record.roll.stake:
        moved = _move_for_the_round(table, record, record.roll.stake.entry)
    else:
        moved = initiative.move(table.scope, record.character_id, record.id, record.roll.totals[0])
    return _position(table, record) if moved else None


def _move_for_the_round(table: Table, record: StoredRoll, entry: int) -> bool:
    fight = initiative.in_channel(table.scope, record.channel_id)
    seats = [p.seat for p in _turns.places(table, record.channel_id) if p.character_id == record.character_id]
    starts = initiative.round_starts(table.scope, fight.id, NEW_ROUND) if fight else []
    if not (fight and seats and any(each.entry == entry and not each.undone_by for each in starts)):
        return False
    initiative.set_seat(table.scope, fight.id, seats[0], record.roll.totals[0], None, None)
    return True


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
    _send_off(table, _LEFT, before, {each.id for each in leaving})
    tracker = _turns.tracker_of(table, table.caller.channel_id)
    if before.fight.turn and not tracker.current:
        tracker = _turns.pass_turn(table, table.caller.channel_id, "round", tracker)
    return tracker._replace(removed=tuple(each for each in leaving if each.id not in before.hidden))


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
    elif all(each.owner_id != table.caller.user_id for each in tracker.up):
        if current.id in tracker.hidden:
            table.require_gm(tr("It is the GM's turn."))
        elif callable(to):
            table.require_gm(to(current.name))
        else:
            table.require_gm(to if isinstance(to, Text) else to.replace("{}", current.name))
    return tracker


def up_for_caller(table: Table, tracker: Tracker) -> list[Character]:
    """Whom the caller acts for in this turn: their own among those who are up, or for a GM all of them. A
    hidden foe waits until it is named, if others are up with it."""
    own = [each for each in tracker.up if each.owner_id == table.caller.user_id]
    seen = [each for each in tracker.up if each.id not in tracker.hidden]
    return load_characters(table, [each.id for each in own or seen or tracker.up])


def end_turn(table: Table, fight_id: int | None = None, revision: int | None = None) -> Tracker:
    """Next. A button gives the fight and the revision that it was drawn for."""
    tracker = _require_may_end(table, fight_id, revision)
    if tracker.is_partys_turn and not table.is_gm:
        return _finish(table, tracker)
    return _turns.pass_turn(table, table.caller.channel_id, "turn", tracker)


def pass_by_itself(table: Table) -> Tracker:
    """Ends the turn in this channel's fight, in nobody's name."""
    return _turns.pass_turn(table, table.caller.channel_id, "round")


def finish(table: Table, fight_id: int, revision: int) -> Tracker:
    """Done, for the caller's share of the party's turn. That ends when all who can act are done."""
    tracker = _require_may_end(table, fight_id, revision)
    if all(each.owner_id != table.caller.user_id for each in tracker.up):
        raise Refusal(tr("No character of yours is up. Press “GM: next” to end the turn for all."))
    return _finish(table, tracker)


def _require_may_end(table: Table, fight_id: int | None, revision: int | None) -> Tracker:
    tracker = require_turn(
        table, fight_id, revision, lambda name: tr("Only a GM can end {name}'s turn for them.", name=name)
    )
    if all(character.sheet.condition == "dead" for _, character in tracker.order):
        raise Refusal(
            tr("Nobody living is in this fight. Press Join, or use /initiative join or /initiative end.")
        )
    for each in tracker.up if not table.is_gm else ():
        if each.id in tracker.must_roll and each.owner_id == table.caller.user_id and each.game.dying:
            raise Refusal(
                tr(
                    "{name} is dying. Press {roll} first.",
                    name=each.name,
                    roll=game_term(each.game.dying.roll),
                )
            )
    return tracker


def _finish(table: Table, tracker: Tracker) -> Tracker:
    own = {each.id for each in tracker.up if each.owner_id == table.caller.user_id}
    done = own | {place.character_id for place, _ in tracker.order if place.done}
    able = {
        each.id
        for each in tracker.up
        if not (attacks.is_helpless(each.game, each.sheet) or tracker.is_skipped(each))
    }
    if done >= able | tracker.must_roll:
        return _turns.pass_turn(table, table.caller.channel_id, "turn", tracker)
    for character_id in own:
        initiative.mark_done(table.scope, tracker.fight.id, character_id)
    table.news.append(Outdated("fight", tracker.fight.id))
    return _turns.tracker_of(table, table.caller.channel_id, [each for _, each in tracker.order])


def roll_against_dying(table: Table, fight_id: int, revision: int) -> RollResult:
    """The tracker's button for a hero who is up, and dying."""
    tracker = require_turn(
        table, fight_id, revision, lambda name: tr("Only a GM can roll for {name}.", name=name)
    )
    waiting = [each for each in tracker.up if each.id in tracker.must_roll]
    own = [each for each in waiting if each.owner_id == table.caller.user_id]
    if not (rolling := next(iter(own or waiting), None)) or not rolling.game.dying:
        raise Refusal(tr("Nobody who is up has to roll now."))
    return check(table, Who(id=rolling.id), rolling.game.dying.roll)


def get_up(table: Table, fight_id: int, revision: int) -> Changed:
    """Ends the postures of those who are up, such as lying prone."""
    tracker = require_turn(
        table, fight_id, revision, lambda name: tr("Only a GM can act for {name}.", name=name)
    )
    own = up_for_caller(table, tracker)
    if not (rising := [require_control(table, each) for each in own if seen_postures(each)]):
        raise Refusal(tr("Nobody of yours who is up has that condition now."))
    return save_each(
        table,
        EntryNote(_GOT_UP),
        rising,
        lambda game, sheet: effects.without(sheet, effects.postures(game, sheet)),
    )


def seen_postures(fighter: Character) -> list[str]:
    """The conditions that a fighter could end now, and that the table knows of."""
    game, sheet = fighter.game, fighter.sheet
    found = [name for name in effects.postures(game, sheet) if not sheet.effects[name].hidden]
    return [] if found and attacks.is_helpless(game, sheet) else found


def delay(table: Table) -> Tracker:
    """Puts whoever is up behind the next in line, for this round."""
    tracker = require_turn(
        table, None, None, lambda name: tr("Only a GM can delay {name}'s turn for them.", name=name)
    )
    if not tracker.current:
        raise Refusal(tr("It is nobody's turn yet. Press Next to begin."))
    return _turns.pass_turn(table, table.caller.channel_id, "turn", tracker, delaying=True)


def find_next_turn(table: Table, character_id: int | None = None) -> Moment | None:
    """When a fighter is next up, or else the one who is up now; None if nobody is."""
    fight = initiative.in_channel(table.scope, table.caller.channel_id)
    places = _turns.places(table, table.caller.channel_id) if fight else []
    if not (fight and (up := next((place for place in places if place.seat == fight.turn), None))):
        return None
    own = next((place for place in places if place.character_id == character_id), up)
    round_number = fight.round + (own.seat == up.seat or own.acted >= fight.round)
    return Moment(fight_id=fight.id, round=round_number, seat=own.seat, total=own.total, bonus=own.bonus)


def next_turn_of_current(table: Table) -> Moment:
    """As `find_next_turn`, for an effect that can't do without."""
    if not (moment := find_next_turn(table)):
        raise Refusal(
            # Translators: “rounds” is the name of an option, and stays English.
            tr(
                "It is nobody's turn in this channel, so there is no next one to wait for. "
                "Give rounds instead."
            )
        )
    return moment


def living_fighters(table: Table) -> list[Named]:
    """The living in this channel's fight that the caller knows of, by name alone."""
    return initiative.standing_in(table.scope, table.caller.channel_id, hidden=table.is_gm)
