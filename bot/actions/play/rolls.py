"""Rolls and checks."""

from typing import NamedTuple

from bot import dice
from bot.actions.core.changes import ROLLED_DICE, USED_FATE, Change, EntryNote, note_attendance, save
from bot.actions.core.characters import (
    Character,
    Who,
    dice_names,
    find_acting,
    find_controlled,
    find_visible,
    is_able,
    load_character,
    may_see_numbers,
    names_to_roll,
    prefer_fighter,
    require_able,
    unhide,
)
from bot.actions.core.table import Table
from bot.actions.pace import players
from bot.actions.play import macros
from bot.language import storable, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules.game import HP, Game
from bot.rules.play import checks, dying, learning
from bot.rules.play import rolls as rules
from bot.rules.play.rolls import Roll, Stake
from bot.rules.undo.ledger import HP_DEATH_SAVE, HP_NOW
from bot.store import characters, ledger, rolls
from bot.store.rolls import StoredRoll
from bot.store.upkeep import ROLL_DAYS

_USED_WAITING_BONUS = storable("Used a waiting bonus")
_EFFECT_ENDED_WITH_ROLL = storable("An effect ended with a roll")
LEARNT = storable("Learnt from a roll")
ROLLED_AGAINST_DYING = storable("Rolled against dying")

GRACE_SECONDS = 5 * 60
_AROUND_A_REVEAL = 5 * 60  # on each side


class FateOffer(NamedTuple):
    """What Fate could do to a roll now, the rules of the roll itself apart."""

    roller_can_pay: bool = True
    anyone_can_pay: bool = True


class RollResult(NamedTuple):
    """A roll on a server, and what just happened to it."""

    record: StoredRoll
    game: Game
    character: Character | None
    before: Roll | None = None  # if Fate has just changed it
    payer: Character | None = None
    forced: bool = False
    revealed: bool = False
    place: int | None = None  # in the fight, if this is an initiative roll
    seen_by_gm: bool = False
    offer: FateOffer = FateOffer()
    hp_moved: Change | None = None  # if Fate has just re-rolled damage or healing
    secret_rolls: int = 0  # on revealing: how many its maker rolled around then, this one included
    others_moved: tuple[Change, ...] = ()  # as `hp_moved`, for the rest of several targets
    opened: bool = False  # whether a GM has asked to see a roll that was made for them
    regained: tuple[int, ...] = ()  # after re-rolled healing, the HP that each target has from it


class OddsQuestion(NamedTuple):
    """A roll whose odds are asked for."""

    roll: Roll
    is_hidden: bool  # whether it has a foe's numbers in it


def expression(table: Table, typed: str) -> dice.Expression:
    """The dice that typed text stands for, with the caller's macros and scores put in."""
    return plan_odds(table, typed, Who()).roll.expression


def plan_odds(table: Table, typed: str, who: Who) -> OddsQuestion:
    """Dice, a macro or the name of a check, with the scores of any character that the caller may see."""
    character = find_acting(table) if who == Who() else find_visible(table, prefer_fighter(table, who))
    name = character and exact(typed, checks.check_names(character.game), character.game.other_names)
    if character and name and not exact(typed, macros.saved(table)):
        typed = _in_notation(checks.check(character.game, character.sheet, name))
    planned = macros.plan_roll(table, typed, dice_names(character))
    return OddsQuestion(planned, bool(character and character.has_secret_numbers))


def _in_notation(check: Roll) -> str:
    added = f"{check.added():+}" if check.added() else ""
    return f"{check.dice}{added} {check.target or ''} # {check.check}"


def roll(
    table: Table, typed: str, *, secret: bool = False, who: Who | None = None, for_gm: bool = False
) -> RollResult:
    """Rolls dice or a macro, for the character named, or else the caller's fighter or active one if any."""
    require_one_secrecy(secret, for_gm)
    character = (
        find_controlled(table, prefer_fighter(table, who)) if who and who != Who() else find_acting(table)
    )
    planned = macros.plan_roll(table, typed, names_to_roll(table, character))
    return throw(table, character, planned.but(for_gm=True) if for_gm else planned, secret=secret or for_gm)


def require_one_secrecy(secret: bool, for_gm: bool) -> None:
    """Refuses a roll that is both for its maker alone and for the GM alone."""
    if secret and for_gm:
        raise Refusal(tr("A secret roll is for your eyes, and one for-gm for a GM's. Choose one of the two."))


def check(
    table: Table,
    who: Who,
    what: str,
    using: str | None = None,
    bonus: int = 0,
    difficulty: int | None = None,
    *,
    secret: bool = False,
) -> RollResult:
    """Rolls one check from a sheet that the caller controls."""
    character = find_controlled(table, prefer_fighter(table, who))
    require_able(table, character)
    planned = checks.check(character.game, character.sheet, what, using, bonus, difficulty)
    return throw(table, character, planned, secret=secret)


def throw(
    table: Table, character: Character | None, planned: Roll, *, secret: bool = False, by: int | None = None
) -> RollResult:
    """Throws a roll and keeps it for Fate. One hidden from the owner leaves no mark on the character. It is
    the caller's, unless it is made `by` someone else's wish."""
    game = character.game if character else table.game()
    if character and game.dying and not secret:
        planned = _with_life_at_stake(table, character, planned)
    record = new_record(table, character, planned.thrown(table.dice), secret=secret)
    record, entry_before = record._replace(user_id=by) if by else record, table.entry
    if character and not is_hidden_from_owner(record, character):
        may_change_sheet = (
            character.sheet.bonuses_waiting or planned.uses_up or planned.stake or game.learning
        )
        if may_change_sheet and is_able(table, character):
            record, character = _save_what_follows(table, record, character)
        if character.is_npc and not secret:
            unhide(table, [character])
        characters.note_roll(table.scope, character.id)
        note_attendance(table, character.id, character.owner_id)
    record = rolls.insert(table.scope, record)
    if table.entry != entry_before:
        hide_entry_if_secret(table, record, character)
    return roll_result(table, record, game, character, dying=bool(planned.stake))


def _with_life_at_stake(table: Table, character: Character, planned: Roll) -> Roll:
    """The game's roll against dying counts whenever a dying hero makes it in the open."""
    game, rule = character.game, character.game.dying
    if (
        not rule
        or character.is_npc
        or planned.check != rule.roll
        or not dying.is_dying(game, character.sheet)
    ):
        return planned
    stake = Stake(kind=rules.DEATH, entry=ledger.next_number(table.scope))
    return checks.with_difficulty(game, planned, rule.difficulty).but(stake=stake, may_push=False)


def hide_entry_if_secret(table: Table, record: StoredRoll, payer: Character | None) -> None:
    """What was just spent on a secret roll would give that roll away. A foe's history is the GM's anyway."""
    assert table.entry
    if record.secret and not record.roll.for_gm and payer and not payer.is_npc:
        ledger.keep_secret(table.scope, table.entry.number, record.id)


def _save_what_follows(
    table: Table, record: StoredRoll, character: Character
) -> tuple[StoredRoll, Character]:
    """What a roll uses up, teaches and decides. A secret one teaches nothing, lest that give it away."""
    game = character.game
    roll, sheet = rules.apply_waiting_bonus(game, character.sheet, record.roll)
    if not (character.is_npc or record.secret):
        roll, sheet = learning.learn_from(game, sheet, roll)
    why = EntryNote(LEARNT if roll.taught else _EFFECT_ENDED_WITH_ROLL, gm_only=ROLLED_DICE, kind="amount")
    if sheet.bonuses_waiting < character.sheet.bonuses_waiting:
        why = why._replace(what=_USED_WAITING_BONUS, gm_only=USED_FATE)
    if roll.stake and game.dying:
        outcome = dying.outcome_of(game.dying, roll)
        sheet = sheet.but(pools={**sheet.pools, HP: dying.after_roll(game.dying, sheet.hp, outcome)})
        why = why._replace(what=ROLLED_AGAINST_DYING, asked={HP_NOW: 0, HP_DEATH_SAVE: outcome})
    if sheet is not character.sheet:
        character = save(table, why, character, sheet).character
    return record._replace(roll=roll), character


def new_record(
    table: Table, character: Character | None, thrown: Roll, *, secret: bool = False
) -> StoredRoll:
    """A roll of the caller's, made here and now."""
    caller, character_id = table.caller, character.id if character else None
    return StoredRoll(0, caller.channel_id, caller.user_id, character_id, caller.at, secret, 0, thrown)


def roll_result(
    table: Table, record: StoredRoll, game: Game, character: Character | None, *, dying: bool = False
) -> RollResult:
    """A roll that Fate can reach, with who could pay for that."""
    seen_by_gm = bool(character and character.has_secret_numbers and may_see_numbers(table, character))
    offer = _fate_offer(table, record, game, character, dying)
    return RollResult(record, game, character, seen_by_gm=seen_by_gm, offer=offer)


def result_of(table: Table, record: StoredRoll) -> RollResult:
    """As `roll_result`, for a roll whose roller has yet to be loaded, and may be gone."""
    roller = load_character(table, record.character_id)
    return roll_result(table, record, roller.game if roller else table.game(), roller)


def _fate_offer(
    table: Table, record: StoredRoll, game: Game, roller: Character | None, dying: bool
) -> FateOffer:
    if not game.fate.most or (record.secret and record.roll.for_gm) or is_hidden_from_owner(record, roller):
        return FateOffer(False, False)
    if roller and roller.sheet.fate and is_able(table, roller, dying=dying):
        return FateOffer(True, True)
    if record.secret and (
        roller or not table.is_gm
    ):  # nobody else can touch it, and only a GM has foes to pay
        return FateOffer(False, False)
    return FateOffer(False, characters.any_with_fate(table.scope, approved_only=table.settings.approval))


def is_hidden_from_owner(record: StoredRoll, character: Character | None) -> bool:
    """Whether a GM made this roll in secret for a player's character."""
    return bool(record.secret and character and not character.is_npc and character.owner_id != record.user_id)


def is_within_reach(table: Table, record: StoredRoll) -> bool:
    """Whether a roll is fresh, still its maker's latest in the channel, or still open at a slow table."""
    is_fresh = table.caller.at - record.at <= GRACE_SECONDS
    if is_fresh or players.is_still_open(table, record.channel_id, record.at):
        return True
    scope, viewer = table.scope, table.caller.user_id
    if record.character_id:
        latest = rolls.latest_by_character(scope, record.channel_id, record.character_id, viewer)
    else:
        latest = rolls.latest_by_user(scope, record.channel_id, record.user_id, viewer)
    return bool(latest and latest.id == record.id)


def find_roll(table: Table, roll_id: int) -> StoredRoll:
    """A roll that the caller may know of."""
    record = rolls.get(table.scope, roll_id)
    if not record:
        raise Refusal(
            tr("That roll is gone: rolls are kept for {most} days. Make a new one.", most=ROLL_DAYS)
        )
    if record.secret and record.roll.for_gm:
        table.require_gm(tr("Only a GM can open that roll."))
    elif record.secret and record.user_id != table.caller.user_id:
        raise Refusal(tr("That roll is secret, and only whoever made it can touch it."))
    return record


def open_for_gm(table: Table, roll_id: int) -> RollResult:
    """A roll that was made for a GM's eyes."""
    table.require_gm(tr("Only a GM can open that roll."))
    shown = result_of(table, find_roll(table, roll_id))
    if shown.record.character_id and not shown.character:
        raise Refusal(tr("The character who made that roll is gone."))
    return shown._replace(opened=True, offer=FateOffer(False, False))


def reveal(table: Table, roll_id: int) -> RollResult:
    """Makes a secret roll public, and counts its neighbours, so that the best of ten is seen as such."""
    record = find_roll(table, roll_id)
    if not record.secret:
        raise Refusal(tr("That roll has been revealed already. It is in the channel."))
    character = load_character(table, record.character_id)
    if record.character_id and not character:
        raise Refusal(tr("The character who made that roll is gone, so there is nothing to reveal."))
    game = character.game if character else table.game()
    record = rolls.revise(table.scope, record._replace(secret=False, roll=record.roll.but(revealed=True)))
    ledger.reveal(table.scope, record.id)
    shown = roll_result(table, record, game, character)
    return shown._replace(
        revealed=True,
        seen_by_gm=False,
        offer=shown.offer if is_within_reach(table, record) else FateOffer(False, False),
        secret_rolls=rolls.secret_around(table.scope, record, _AROUND_A_REVEAL),
    )


def is_revised_since(table: Table, roll_id: int, revision: int) -> bool:
    """Whether a roll has been changed by Fate, or revealed, since a card was drawn for this revision."""
    record = rolls.get(table.scope, roll_id)
    return bool(record and record.revision > revision)
