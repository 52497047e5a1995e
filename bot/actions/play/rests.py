"""Rests, and the dice that are spent in one."""

from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.changes import ROLLED_DICE, Change, Changed, Edit, EntryNote, save_edits
from bot.actions.core.characters import Character, Who, load_characters, require_control
from bot.actions.core.table import Table
from bot.actions.play import rolls as roll_actions
from bot.actions.play.pools import amount_of
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules.game import HP
from bot.rules.library import taking
from bot.rules.play import pools, rests
from bot.rules.play.rolls import HpMove, Roll
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import HP_NOW, HP_TEMPORARY, Asked
from bot.store import ledger, rolls
from bot.store.initiative import in_any_fight
from bot.store.rolls import StoredRoll

_RESTED = storable("Rested")
_RESTED_SO = storable("Rested: {term}")
_SPENT_A_DIE = storable("Spent a die to heal")
_DICE_OPEN_SECONDS = 60 * 60


class Rested(NamedTuple):
    """What a rest did for each character."""

    changes: list[Change]
    kind: str | None  # None for a night's
    dice: dict[int, StoredRoll]  # by character, any that they spent
    entry: int


class Resting(NamedTuple):
    """News of a rest outside a fight, given before it is saved, so that concentration can end with it."""

    character_id: int
    kind: str | None


def rest(table: Table, who: Who) -> Changed:
    """A night's rest."""
    changes = take_rest(table, who).changes
    return changes if len(changes) > 1 else changes[0]


def take_rest(table: Table, who: Who, kind: str | None = None, dice: int | None = None) -> Rested:
    """A rest of any kind. Of a group, those who are hurt spend as many of the `dice` as they have."""
    resting = [require_control(table, each) for each in targets.resolve(table, who).living()]
    kinds = {
        each.id: rests.find_kind(each.game, kind) if kind else _usual_kind(each, dice) for each in resting
    }
    edits, thrown = [], dict[int, Roll]()
    for character in resting:
        game, own_kind = character.game, kinds[character.id]
        is_fighting = bool(game.rests) and in_any_fight(table.scope, character.id)
        sheet = rests.rest(game, character.sheet, own_kind, in_a_fight=is_fighting)
        if not is_fighting:
            table.news.append(Resting(character.id, own_kind))
            sheet = taking.next_morning(game, sheet) if rests.is_overnight(game, own_kind) else sheet
        asked = _asked(character, own_kind)
        if dice is not None:
            rests.require_dice(game, own_kind)
            count = dice if len(resting) == 1 or dice < 1 else min(dice, rests.dice_left(game, sheet))
            if dice < 1 or (count and (len(resting) == 1 or _is_hurt(sheet))):
                thrown[character.id], sheet, asked = _spend(table, character, sheet, count, asked)
        edits.append(Edit(character.id, character.owner_id, character.sheet, sheet, asked))
    first_kind = kinds[resting[0].id]
    what = _RESTED_SO.format(term=first_kind) if first_kind else _RESTED
    return _save(table, what, resting, edits, thrown, first_kind)


def _usual_kind(character: Character, dice: int | None) -> str | None:
    """Dice alone mean the rest that they are spent in."""
    return next((name for name, rule in character.game.rests.items() if dice and rule.dice), None)


def _is_hurt(sheet: Sheet) -> bool:
    return sheet.hp.current < sheet.hp.max


def _asked(character: Character, kind: str | None) -> Asked:
    game, sheet = character.game, character.sheet
    asked: Asked = {f"pools.{name}": gain for name, gain in rests.rest_gains(game, sheet, kind).items()}
    refreshed = (
        rests.actions_refreshed(game, sheet, kind) if sheet.used or "actions" not in sheet.left_out else ()
    )
    regained = rests.dice_regained(game, sheet, kind)
    return {
        **({HP_TEMPORARY: 0} if rests.is_overnight(game, kind) else {}),
        **asked,
        **dict.fromkeys((f"used.{name}" for name in refreshed), "set"),
        **({"rest_dice_spent": -regained} if regained else {}),
    }


def _spend(
    table: Table, character: Character, sheet: Sheet, count: int, asked: Asked
) -> tuple[Roll, Sheet, Asked]:
    """Any HP that the rest itself gives are a term of the roll, so that Fate's re-roll keeps them."""
    if not _is_hurt(sheet):
        raise Refusal(
            tr("{name} is at full {HP}, so needs no dice.", name=sheet.name, words=character.game.words)
        )
    planned, sheet = rests.spend_dice(character.game, sheet, count)
    gain = asked.get(HP_NOW, 0)
    assert isinstance(gain, int)  # or they would be unhurt
    roll = planned.but(parts=(*planned.parts, *[("base", gain)] * bool(gain))).thrown(table.dice)
    healed = pools.heal(sheet.but(pools={**sheet.pools, HP: character.sheet.hp}), amount_of(roll))
    spent = int(asked.get("rest_dice_spent", 0)) + count
    return roll, healed, {**asked, HP_NOW: amount_of(roll), "rest_dice_spent": spent}


def _save(
    table: Table,
    what: str,
    resting: list[Character],
    edits: list[Edit],
    thrown: dict[int, Roll],
    kind: str | None,
) -> Rested:
    why = EntryNote(what, gm_only=ROLLED_DICE if thrown else None, kind="amount")
    changes, dice = save_edits(table, why, resting, edits), {}
    assert table.entry
    for character in resting:
        if roll := thrown.get(character.id):
            move = HpMove(character_id=character.id, entry=table.entry.number, healing=True)
            dice[character.id] = rolls.insert(
                table.scope, roll_actions.new_record(table, character, roll.but(hp=move))
            )
    return Rested(changes, kind, dice, table.entry.number)


def spend_a_die(table: Table, entry_number: int) -> Rested:
    """One more die for each of the caller's characters who took that rest, and could use it."""
    entry = ledger.get(table.scope, entry_number)
    if not entry or entry.undone_by or table.caller.at - entry.at > _DICE_OPEN_SECONDS:
        raise Refusal(tr("That rest is over. Take another with /rest."))
    rested = load_characters(table, ledger.touched_by(table.scope, entry_number, entry_number))
    if not (
        own := [each for each in rested if each.owner_id == table.caller.user_id and each.game.rest_dice]
    ):
        raise Refusal(tr("No character of yours took that rest."))
    spending = [
        each for each in own if _is_hurt(each.sheet) and rests.dice_left(each.game, each.sheet)
    ] or own
    edits, thrown = [], dict[int, Roll]()
    for character in spending:
        if in_any_fight(table.scope, character.id):
            raise Refusal(tr("{name} is in a fight, and can't rest.", name=character.name))
        thrown[character.id], sheet, asked = _spend(table, character, character.sheet, 1, {})
        edits.append(Edit(character.id, character.owner_id, character.sheet, sheet, asked))
    return _save(table, _SPENT_A_DIE, spending, edits, thrown, None)
