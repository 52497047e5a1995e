"""Spending Fate Points. A button passes the roll's id and revision; a command finds the latest roll."""

from typing import NamedTuple

from bot.actions.core import changes
from bot.actions.core.changes import USED_FATE, Change, EntryNote, Rule, save
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    find,
    find_acting,
    find_active,
    find_controlled,
    is_able,
    load_character,
    load_characters,
    owns,
    prefer_fighter,
    require_able,
)
from bot.actions.core.news import Outdated
from bot.actions.core.table import Table
from bot.actions.play import doubts, hp_rolls, spends, stakes
from bot.actions.play import rolls as roll_actions
from bot.actions.play.doubts import NO_DOUBTS, Doubts
from bot.actions.play.rolls import RollResult, find_roll, is_hidden_from_owner, is_within_reach
from bot.actions.play.spends import OtherDice, Use
from bot.actions.sheets.build import in_creation
from bot.language import storable, tr
from bot.names import pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.play import checks, fate
from bot.rules.play import rolls as rules
from bot.rules.play.rolls import Roll
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import HP_NOW
from bot.store import characters, rolls
from bot.store.characters import NPC
from bot.store.rolls import StoredRoll

_FATE_BONUS_BEFORE = storable("{Fate}: bonus before")
_FATE_SURPASSED_LIMIT = storable("{Fate}: surpassed a limit")
_FATE_RE_ROLLED_SCORE = storable("{Fate}: re-rolled a score")
GRACE_SECONDS = roll_actions.GRACE_SECONDS


class AskToForce(NamedTuple):
    """The question before a point goes on someone else's roll."""

    record: StoredRoll
    roller: Character | None
    payer: Character | None  # the caller's own, if they can pay
    foes: tuple[Character, ...] = ()  # those that a GM could pay with
    doubts: Doubts = NO_DOUBTS


class AskIfMeant(NamedTuple):
    """The latest roll may not be the one that a typed command means."""

    record: StoredRoll
    roller: Character | None
    bonus: int | None = None  # None for a re-roll
    which: int | None = None
    doubts: Doubts = NO_DOUBTS
    acting: Character | None = None  # whom the caller is playing


class AskWhichTotal(NamedTuple):
    """The question of which of a repeated roll's totals gets the bonus."""

    record: StoredRoll
    amount: int


class AskWhichScore(NamedTuple):
    """The question of which rolled score a character in creation re-rolls."""

    character: Character


class ScoreRerolled(NamedTuple):
    """A score that Fate has thrown again in creation."""

    change: Change
    attribute: str


def _pay(
    table: Table, payer: Character, what: str, rule: Rule = fate.spend, reason: str | None = None
) -> Change:
    require_able(table, payer)
    return save(
        table, EntryNote(what, reason, USED_FATE, kind="amount"), payer, rule(payer.game, payer.sheet)
    )


def bonus_before(table: Table, who: Who, roll: str | None = None) -> Change:
    """Buys a bonus for the next roll that the player starts, or for the next of this name."""
    payer = find_controlled(table, prefer_fighter(table, who))
    name = None
    if roll is not None:
        missing = tr("There is no roll called {typed}.", typed=quoted(roll))
        name = pick_to_change(roll, rolls_a_bonus_can_await(payer.game), missing, also=payer.game.other_names)
    return _pay(table, payer, _FATE_BONUS_BEFORE, lambda game, sheet: fate.bonus_before(game, sheet, name))


def rolls_a_bonus_can_await(game: Game) -> list[str]:
    """The rolls that a bonus can be made to wait for."""
    attack, names = game.attack, checks.check_names(game)
    if game.checks and game.checks.under:  # its bonus is on the scale of a skill, and suits no plain sum
        names = [name for name in names if not (name in game.rolls and game.rolls[name].dice)]
    elif attack and attack.damage.dice != "0":
        names.insert(0, attack.damage.name)
    return list(dict.fromkeys([attack.name, *names] if attack else names))


def surpass(table: Table, who: Who, reason: str) -> Change:
    """Spends a point on something in the story, which changes no roll."""
    if not limits.reason(reason):
        raise Refusal(tr("Say in a few words which limit is surpassed."))
    return _pay(
        table, find_controlled(table, prefer_fighter(table, who)), _FATE_SURPASSED_LIMIT, reason=reason
    )


def reroll_score(table: Table, who: Who, typed: str, revision: int | None = None) -> ScoreRerolled:
    """Throws one rolled score again, for a point. A menu passes the `revision` that it was drawn for."""
    character = in_creation(table, who)
    if revision not in (None, score_revision(character)):
        raise Refusal(
            tr("A score has been re-rolled since that list was made. Use /fate spend reroll again.")
        )
    attribute = character.game.find_attribute(typed)
    sheet = fate.reroll_score(character.game, character.sheet, attribute, table.dice)
    return ScoreRerolled(
        save(table, EntryNote(_FATE_RE_ROLLED_SCORE, gm_only=USED_FATE, kind="amount"), character, sheet),
        attribute,
    )


def score_revision(character: Character) -> int:
    """A number that grows with each re-rolled score, so that an outdated menu can be refused."""
    return sum(dice.rerolls for dice in character.sheet.creation.dice.values())


def _find_latest(table: Table, who: Who) -> StoredRoll | None:
    """The roll that the caller is looking at: the latest that they made or that was made for a character of
    theirs, unless they name another's."""
    scope, channel_id, user_id = table.scope, table.caller.channel_id, table.caller.user_id
    if doubts.names_nobody_else(table, who):
        typed = rolls.latest_by_user(scope, channel_id, user_id, user_id)
        owned = rolls.latest_of_owner(scope, channel_id, user_id)
        return max(filter(None, (typed, owned)), key=lambda record: record.id, default=None)
    if who.name is None and who.player and not find_active(table, who.player):
        return rolls.latest_by_user(scope, channel_id, who.player, user_id)
    return rolls.latest_by_character(scope, channel_id, find(table, prefer_fighter(table, who)).id, user_id)


def _on_later_dice(table: Table, who: Who, use: Use, latest: StoredRoll | None) -> OtherDice | None:
    after_roll = latest.id if latest else 0
    return next(filter(None, (spend(table, who, use, after_roll) for spend in spends.OTHER_DICE)), None)


def _refuse_if_secret(table: Table, who: Who) -> None:
    """With no open roll to act on, “there is no roll here” would puzzle one who has just rolled in secret."""
    if doubts.has_secret_after(table, who, 0):
        raise Refusal(
            tr("The latest roll was a secret one, which {Fate} can't touch, and there is no other here.")
        )


def _find_pressed(table: Table, roll_id: int, revision: int) -> StoredRoll:
    record = find_roll(table, roll_id)
    if record.revision != revision:
        raise Refusal(tr("That roll has changed since. Use the buttons on its newest message."))
    return record


def _roller(table: Table, record: StoredRoll) -> Character | None:
    """The character behind a roll that Fate can still reach."""
    character = load_character(table, record.character_id)
    if record.character_id and not character:
        raise Refusal(tr("The character who made that roll is gone, so it stands."))
    if character and character.sheet.retired:
        raise Refusal(tr("{name} has retired since, so that roll stands.", name=character.name))
    if not record.roll.faces:
        raise Refusal(tr("That roll has no dice for {Fate} to act on. Roll some first."))
    if record.secret and record.roll.for_gm:
        raise Refusal(tr("That roll is for the GM's eyes, so {Fate} can't touch it while it is."))
    if is_hidden_from_owner(record, character):
        raise Refusal(tr("That roll is hidden from its player, so {Fate} can't touch it. Reveal it first."))
    if not is_within_reach(table, record):
        raise Refusal(tr("That roll is over five minutes old and no longer the latest, so it stands."))
    return character


def _is_callers(table: Table, record: StoredRoll, roller: Character | None) -> bool:
    """A GM who rolls a check for a player's character stands in for them; one who wounds them does not."""
    made_it = record.user_id == table.caller.user_id
    if not roller:
        return made_it
    return owns(table, roller) or (made_it and table.is_gm and not record.roll.hp)


def reroll_latest(table: Table, who: Who) -> RollResult | AskWhichScore | AskToForce | AskIfMeant | OtherDice:
    """Re-rolls the latest roll in the channel of the caller's, or forces that of the character named."""
    record = _find_latest(table, who)
    if later := _on_later_dice(table, who, "reroll", record):
        return later
    if not record:
        character = find(table, who) if who.name else find_active(table, who.player)
        if character and owns(table, character) and fate.rerollable(character.game, character.sheet):
            return AskWhichScore(character)
        _refuse_if_secret(table, who)
        raise Refusal(
            tr(
                "There is no roll here to re-roll. {Fate} acts on a /check, a /roll or dice of damage or "
                "healing in this channel, and on a rolled score only until the character is finished or "
                "equalized."
            )
        )
    roller = _roller(table, record)
    names_another = who != Who() and roller is not None and not owns(table, roller)
    forced = names_another or not _is_callers(table, record, roller)
    payer = roller if roller and not forced else find_acting(table)
    found = doubts.find_doubts(table, who, roller, record.at, record.id)
    if not payer or (forced and (who == Who() or any(found))):
        return _ask_to_force(table, record, roller)._replace(doubts=found)
    if any(found):
        _paid_for_reroll(table, record, payer)  # refuses now what would be refused after the question
        return AskIfMeant(record, roller, doubts=found, acting=find_acting(table))
    return _reroll(table, record, roller, payer, forced=forced)


def reroll_pressed(
    table: Table, roll_id: int, revision: int, *, confirmed: bool = False, payer_id: int | None = None
) -> RollResult | AskToForce:
    """Re-rolls from a button. To force another's roll takes a yes, which names the character who pays."""
    record = _find_pressed(table, roll_id, revision)
    roller = _roller(table, record)
    forced = not _is_callers(table, record, roller)
    if payer_id:
        payer = find(table, Who(id=payer_id))
        if not owns(table, payer):
            raise Refusal(
                tr(
                    "{name} is not your character, so those {FatePoints} are not yours to spend.",
                    name=payer.name,
                )
            )
        return _reroll(table, record, roller, payer, forced=payer != roller if roller else forced)
    own = roller if roller and not forced else find_acting(table)
    if not own or (forced and not confirmed):
        return _ask_to_force(table, record, roller)
    return _reroll(table, record, roller, own, forced=forced)


def _ask_to_force(table: Table, record: StoredRoll, roller: Character | None) -> AskToForce:
    """Checks the re-roll first, so that nobody is asked about one that would be refused."""
    payer, foes = find_acting(table), _foes_with_fate(table)
    if not (payer or foes):
        raise spends.nobody_to_pay(is_gm=table.is_gm)
    if foes and payer and not (payer.sheet.fate and is_able(table, payer)):
        payer = None
    _paid_for_reroll(table, record, payer or foes[0])
    return AskToForce(record, roller, payer, foes)


def _foes_with_fate(table: Table) -> tuple[Character, ...]:
    """Those in this fight first."""
    if not table.is_gm:
        return ()
    foes = load_characters(table, [foe.id for foe in characters.names_of(table.scope, NPC)])
    fighting = fighter_ids(table)
    able = [foe for foe in foes if foe.sheet.fate and is_able(table, foe)]
    return tuple(sorted(able, key=lambda foe: foe.id not in fighting))


def _is_dying(table: Table, roll: Roll, character: Character | None) -> bool:
    if character and roll.stake:
        return stakes.is_killed_by(table, roll, character)
    if not (roll.hp and character and character.id in roll.hp.targets):
        return False
    return hp_rolls.is_felled_by(table, roll.hp.entry, character)


def _paid_for_reroll(table: Table, record: StoredRoll, payer: Character) -> Sheet:
    """The payer's sheet less a point, if this re-roll is open to them."""
    roll = record.roll
    if roll.hp:
        hp_rolls.require_effect(table, roll.hp)
    dying = (not roll.stake or payer.id == record.character_id) and _is_dying(table, roll, payer)
    require_able(table, payer, dying=dying)
    paid = fate.spend(payer.game, payer.sheet, dying=dying)
    rules.require_reroll(payer.game, roll)
    return paid


def _reroll(
    table: Table, record: StoredRoll, roller: Character | None, payer: Character, *, forced: bool
) -> RollResult:
    settlement = stakes.Settlement(table)
    settlement.put(payer, _paid_for_reroll(table, record, payer))
    move = record.roll.hp
    struck = [each for key in (move.targets if move else ()) if (each := load_character(table, key))]
    harmful = bool(move and not move.healing and record.character_id in move.targets)
    again = rules.reroll(payer.game, record.roll, table.dice, forced=forced, harmful=harmful)
    again, regained = settlement.settle(record, roller, again), []
    for target in struck:
        assert move
        edit = hp_rolls.settle_again(table, move, target, again)
        if move.healing and edit.after:
            unhealed = hp_rolls.replay_with_amounts(table, move.entry, target, {HP_NOW: 0})
            regained.append(edit.after.hp.current - unhealed.hp.current)
        assert edit.after
        settlement.put(target, settlement.sheet_of(target).but(pools=edit.after.pools), edit.asked)
    if roller and not move:
        characters.note_roll(table.scope, roller.id)
    what = spends.reroll(forced=forced)
    why = EntryNote(what, gm_only=USED_FATE, kind="amount", amends=move.entry if move else settlement.amends)
    saved = {edit.id: edit.after for edit in changes.record(table, why, settlement.edits.values())}

    def now(character: Character) -> Character:
        return character._replace(sheet=saved.get(character.id) or character.sheet)

    revised = _save_revision(table, record, again, now(roller) if roller else None, now(payer))
    moved = [Change(now(target), target.sheet) for target in struck]
    return revised._replace(
        forced=forced,
        hp_moved=next(iter(moved), None),
        others_moved=tuple(moved[1:]),
        regained=tuple(regained),
    )


def bonus_latest(
    table: Table, who: Who, which: int | None
) -> RollResult | AskWhichTotal | AskIfMeant | OtherDice:
    """Adds to the latest roll in the channel."""
    record = _find_latest(table, who)
    if later := _on_later_dice(table, who, "bonus", record):
        return later
    if not record:
        _refuse_if_secret(table, who)
        raise Refusal(
            tr("There is no roll here to add to. Make a /check or /roll first, or spend it before.")
        )
    roller = _require_bonus_allowed(table, record)
    if any(found := doubts.find_doubts(table, who, roller, record.at, record.id)):
        return AskIfMeant(record, roller, roller.game.fate.after, which, found, find_acting(table))
    return _bonus_after(table, record, which)


def bonus_pressed(
    table: Table, roll_id: int, revision: int, which: int | None = None
) -> RollResult | AskWhichTotal:
    """Adds to a roll from its button."""
    record = _find_pressed(table, roll_id, revision)
    if not _is_callers(table, record, _roller(table, record)):
        raise Refusal(
            tr("A {Fate} bonus is for a character's own roll. You can force this one with Re-roll.")
        )
    return _bonus_after(table, record, which)


def _require_bonus_allowed(table: Table, record: StoredRoll) -> Character:
    """Gives the roller, and refuses if they could not buy a bonus now."""
    if not _roller(table, record):
        raise Refusal(
            tr("That roll was made without a character, and a {Fate} bonus is for a character's own.")
        )
    roller = find_controlled(table, Who(id=record.character_id))
    dying = stakes.is_killed_by(table, record.roll, roller)
    require_able(table, roller, dying=dying)
    fate.spend(roller.game, roller.sheet, dying=dying)
    rules.require_bonus(roller.game, record.roll)
    return roller


def _bonus_after(table: Table, record: StoredRoll, which: int | None) -> RollResult | AskWhichTotal:
    roller = _require_bonus_allowed(table, record)
    amount = roller.game.fate.after
    if which is None and record.roll.expression.repeats > 1:
        return AskWhichTotal(record, amount)
    raised = rules.with_bonus(record.roll, amount, 0 if which is None else which - 1)
    if rules.successes(raised) < rules.successes(record.roll):
        raise Refusal(
            tr("That total is right as it is, and +{bonus} would spoil it. Choose another.", bonus=amount)
        )
    if record.roll.expression.parts and not rules.bonus_could_help(record.roll, amount, (which or 1) - 1):
        raise Refusal(tr("+{bonus} would not help that total. Choose another.", bonus=amount))
    settlement = stakes.Settlement(table)
    settlement.put(roller, fate.spend(roller.game, roller.sheet, dying=True))
    raised = settlement.settle(record, roller, raised)
    why = EntryNote(spends.BONUS_AFTER, gm_only=USED_FATE, kind="amount", amends=settlement.amends)
    payer = roller._replace(
        sheet=changes.record(table, why, settlement.edits.values())[0].after or roller.sheet
    )
    return _save_revision(table, record, raised, payer, payer)


def _save_revision(
    table: Table, record: StoredRoll, roll: Roll, roller: Character | None, payer: Character
) -> RollResult:
    revised = rolls.revise(table.scope, record._replace(roll=roll))
    roll_actions.hide_entry_if_secret(table, revised, payer)
    table.news.append(Outdated("roll", record.id))
    if roll.ask:
        table.news.append(Outdated("ask", roll.ask))
    made = roll_actions.roll_result(
        table, revised, (roller or payer).game, roller, dying=_is_dying(table, roll, roller)
    )
    place = next(filter(None, [follow(table, revised) for follow in spends.ROLL_FOLLOWERS]), None)
    return made._replace(before=record.roll, payer=payer, place=place)
