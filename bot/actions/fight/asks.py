"""One check from several characters, in one message that fills in as they roll."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    is_able,
    load_character,
    load_characters,
    require_able,
    require_control,
)
from bot.actions.core.table import Table
from bot.actions.fight import exchanges
from bot.actions.pace import deadlines, players
from bot.actions.play import pushing
from bot.actions.play import rolls as roll_actions
from bot.actions.play.rolls import RollResult
from bot.language import sentences, storable, tr
from bot.refusal import Refusal
from bot.rules.fight import options, plans
from bot.rules.game.judging import Edge
from bot.rules.play import checks
from bot.rules.play.rolls import Roll, can_push
from bot.rules.sheets.kit import DamagePart
from bot.rules.value import Value
from bot.store import exchanges as stored_exchanges
from bot.store import offers, rolls
from bot.store.exchanges import StoredExchange
from bot.store.rolls import StoredRoll

_OFFER = "ask"
_HAZARD = storable("Hazard")
_NONE_CAN = tr("None of those can make a check.")


class Call(Value):
    """What is asked for, of whom."""

    what: str
    using: str | None = None
    bonus: int = 0
    difficulty: int | None = None
    secret: bool = False
    for_gm: bool = False
    edge: Edge | None = None
    title: str = ""
    by: int = 0  # the one who asked, to whom secret rolls belong
    rolls: dict[int, int] = {}  # by character, the id of their roll, or 0 while it is awaited
    left_out: tuple[int, ...] = ()  # the characters who were named, but have no such check
    announced: bool = False  # whether it is an /ask, which the table sees even if it is secret
    damage: tuple[DamagePart, ...] | None = None  # for one who fails; it makes each answer an exchange
    saved: str | None = None  # and for one who succeeds
    exchanges: dict[int, int] = {}  # by character, the id of theirs


class Asked(NamedTuple):
    """A call for a check, with each character's roll so far."""

    id: int
    call: Call
    answers: list[tuple[Character, StoredRoll | None]]
    seen_by_gm: bool = False
    left_out: tuple[Character, ...] = ()
    hazards: Mapping[int, StoredExchange] = {}  # by character, in place of their roll

    def has_rolled(self, character_id: int) -> bool:
        """Whether a character's answer is in."""
        return character_id in self.hazards or any(c.id == character_id and roll for c, roll in self.answers)


def _plan_check(call: Call, character: Character) -> Roll:
    roll = checks.check(
        character.game, character.sheet, call.what, call.using, call.bonus, call.difficulty, call.edge
    )
    return roll.but(for_gm=call.for_gm, announced=call.announced)


def _open(table: Table, call: Call, named: list[Character]) -> int:
    """Asks those who have the check. Any other obstacle is refused now, and not when someone presses Roll."""
    for character in named:
        require_able(table, character)
    if any(each.game.checks for each in named):
        call = call.but(what=checks.pick_check(call.what, [(each.game, each.sheet) for each in named]))
    lacking = [each.id for each in named if not checks.has_check(each.game, each.sheet, call.what)]
    asked = [each for each in named if each.id not in lacking] or named  # if none has it, planning says why
    planned = [_plan_check(call, character) for character in asked]
    if call.damage and call.difficulty is None and not all(roll.judge.judges_alone for roll in planned):
        raise Refusal(tr("To tell who takes the damage, this check needs a difficulty."))
    call = call.but(
        title=planned[0].check or "",
        left_out=tuple(lacking),
        by=table.caller.user_id,
        rolls=dict.fromkeys((each.id for each in asked), 0),
    )
    return table.offer(_OFFER, call)


def ask(
    table: Table,
    who: Who,
    what: str,
    difficulty: int | None = None,
    *,
    secret: bool = False,
    damage: str | None = None,
    saved: str | None = None,
    edge: Edge | None = None,
) -> Asked:
    """Calls for a check from the party, or from those named. With `damage`, it is a trap or the like."""
    table.require_gm(tr("Only a GM can call for a check."))
    named = targets.resolve(table, who if who.name else Who(name=targets.PARTY))
    asked = named.those(lambda each: is_able(table, each), _NONE_CAN)
    call = Call(what=what, difficulty=difficulty, secret=secret, edge=edge, announced=True)
    if damage or saved:
        call = _as_hazard(call, asked[0], damage, saved)
    shown = show(table, _open(table, call, asked))
    players.call_for(table, (each.owner_id for each, _ in shown.answers))
    deadlines.remind_of_check(table, shown.id)
    return shown


def _as_hazard(call: Call, first: Character, damage: str | None, saved: str | None) -> Call:
    if damage and not saved:
        saved, damage = options.split_saved(damage)
    # Translators: here and below, the English words are options of the command.
    if not (parts := options.read_damage(first.game, first.sheet, damage) if damage else None):
        raise Refusal(tr("The saved option is what a success leaves of the damage. Give damage too."))
    if call.secret:
        raise Refusal(tr("The damage would show how a secret check went. Leave out secret or damage."))
    parts = options.from_pool_checked(first.game, first.sheet, call.what, damage or "", parts)
    return call.but(damage=parts, saved=options.read_saved(first.game, first.sheet, saved) if saved else None)


def check(table: Table, who: Who, call: Call) -> RollResult | Asked:
    """/check, for one character or for several at once."""
    roll_actions.require_one_secrecy(call.secret, call.for_gm)
    call = call.but(secret=True) if call.for_gm else call
    named = targets.resolve(table, who).those(lambda each: is_able(table, each), _NONE_CAN)
    rolling = [require_control(table, each) for each in named]
    if len(rolling) > 1:
        return _roll_for(table, _open(table, call, rolling), {each.id for each in rolling})
    require_able(table, rolling[0])
    return roll_actions.throw(table, rolling[0], _plan_check(call, rolling[0]), secret=call.secret)


def _call(table: Table, ask_id: int) -> Call:
    if not (call := offers.peek(table.scope, ask_id, _OFFER, Call)):
        raise Refusal(tr("That call for a check is too old. A GM can /ask again."))
    return call


def show(table: Table, ask_id: int) -> Asked:
    """Who has rolled what so far."""
    call = _call(table, ask_id)
    answers = [
        (each, rolls.get(table.scope, call.rolls[each.id])) for each in load_characters(table, call.rolls)
    ]
    kept = {key: stored_exchanges.get(table.scope, each) for key, each in call.exchanges.items()}
    hazards = {key: each for key, each in kept.items() if each and not exchanges.is_undone(table, each.id)}
    return Asked(ask_id, call, answers, table.is_gm, tuple(load_characters(table, call.left_out)), hazards)


def results(table: Table, ask_id: int) -> Asked:
    """As `show`, for the eyes that may see all of it."""
    table.require_gm(tr("Only a GM can see those rolls."))
    return show(table, ask_id)


def _roll_for(table: Table, ask_id: int, character_ids: set[int]) -> Asked:
    call = _call(table, ask_id)
    if call.damage:
        return _suffer(table, ask_id, call, call.damage, character_ids)
    made = dict(call.rolls)
    for character in filter(
        None, (load_character(table, each) for each in call.rolls if each in character_ids)
    ):
        planned = _plan_check(call, character).but(ask=ask_id)
        by = call.by if call.secret else None
        made[character.id] = roll_actions.throw(
            table, character, planned, secret=call.secret, by=by
        ).record.id
    offers.replace(table.scope, ask_id, call.but(rolls=made))
    return show(table, ask_id)


def _suffer(
    table: Table, ask_id: int, call: Call, parts: tuple[DamagePart, ...], character_ids: set[int]
) -> Asked:
    """Those who roll with one press, in one game, are one entry."""
    made, rolling = (
        dict(call.exchanges),
        load_characters(table, [key for key in call.rolls if key in character_ids]),
    )
    fighting = fighter_ids(table) if table.setup.fight_id else set()
    for game_id in dict.fromkeys(each.sheet.game for each in rolling):
        sides = {each.id: each for each in rolling if each.sheet.game == game_id}
        planned = [
            plans.plan_hazard(each.game, each.id, _plan_check(call, each), parts, call.saved, ask_id)
            for each in sides.values()
        ]
        made |= dict.fromkeys(sides, exchanges.play(table, _HAZARD, planned, [], sides, fighting).kept.id)
    offers.replace(table.scope, ask_id, call.but(exchanges=made))
    return show(table, ask_id)


def roll_mine(table: Table, ask_id: int) -> Asked:
    """Rolls for the caller's characters that are asked."""
    asked = show(table, ask_id)
    own = [each for each, _ in asked.answers if each.owner_id == table.caller.user_id]
    if not own:
        advice = tr("Press “GM: roll for the rest”.") if table.is_gm else None
        raise Refusal(sentences(tr("No character of yours is asked for this check."), advice))
    if not (waiting := [each for each in own if not asked.has_rolled(each.id)]):
        raise Refusal(tr("You have rolled already. {Fate} can re-roll it."))
    for character in waiting:
        require_able(table, character)
    return _roll_for(table, ask_id, {each.id for each in waiting})


def roll_the_rest(table: Table, ask_id: int) -> Asked:
    """Rolls for all who have not, so that nobody waits for an absent player."""
    table.require_gm(tr("Only a GM can roll for the others."))
    asked = show(table, ask_id)
    waiting = {each.id for each, _ in asked.answers if not asked.has_rolled(each.id) and is_able(table, each)}
    if not waiting:
        raise Refusal(tr("Everyone who can has rolled."))
    return _roll_for(table, ask_id, waiting)


def push_mine(table: Table, ask_id: int) -> Asked:
    """Pushes the failed checks of the caller's characters."""
    answers = show(table, ask_id).answers
    own = [
        roll for each, roll in answers if roll and each.owner_id == table.caller.user_id and not roll.secret
    ]
    if not (failed := [each for each in own if can_push(each.roll)]):
        raise Refusal(
            tr("No roll of yours here can be pushed. A push is one more try at a check that has failed.")
        )
    for record in failed:
        pushing.push(table, record.id)
    return show(table, ask_id)


def hazard_of(table: Table, ask_id: int, character_id: int) -> int | None:
    """The id of the exchange in which a character answered, if the call has damage."""
    return _call(table, ask_id).exchanges.get(character_id)


def one_roll(table: Table, ask_id: int, character_id: int) -> RollResult:
    """One character's roll, with what Fate could do to it."""
    record = roll_actions.find_roll(table, _call(table, ask_id).rolls.get(character_id, 0))
    character = load_character(table, character_id)
    if not character:
        raise Refusal(tr("The character who made that roll is gone, so it stands."))
    return roll_actions.roll_result(table, record, character.game, character)
