"""Damage, healing, the other pools and rest."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from bot import dice
from bot.actions.core import targets
from bot.actions.core.changes import (
    ROLLED_DICE,
    Change,
    Changed,
    Edit,
    EntryNote,
    asked_by,
    change_each,
    consequence,
    note_attendance,
    save_all,
    save_each,
    save_edits,
)
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    find_acting,
    has_appeared,
    hidden_fighter_ids,
    may_see_numbers,
    names_to_roll,
    require_able,
    require_control,
    require_player_here,
)
from bot.actions.core.table import Table
from bot.actions.play import macros
from bot.actions.play import rolls as roll_actions
from bot.actions.play.rolls import RollResult
from bot.language import game_term, storable, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules import limits, typed
from bot.rules.game import HP, Game, modifiers
from bot.rules.game.modifiers import AGAINST_DAMAGE, Modifier
from bot.rules.play import damage as typed_damage
from bot.rules.play import dying, pools
from bot.rules.play.rests import find_kind
from bot.rules.play.rolls import HpMove, Roll, free_roll
from bot.rules.sheets import stats
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import HP_DEATH_SAVE, HP_MAXIMUM, HP_NOW, HP_TEMPORARY, HP_WOUND, loss_path
from bot.store import rolls
from bot.store.characters import NPC

_SPENT, _RESTORED_POOL = storable("Spent {term}"), storable("Restored {term}")
_HEALING = storable("Healing")
DAMAGE = storable("Damage")
_HP_SET_BY_GM = storable("{HP} set by a GM")
_TEMPORARY_HP = storable("Temporary {HP}")
_SPENT_COUNTER = storable("Spent a counter")
_RESTORED_COUNTER = storable("Restored a counter")
_ADDED_COUNTER = storable("Added a counter")
_REMOVED_COUNTER = storable("Removed a counter")


class HpChange(NamedTuple):
    """Damage or healing for one character."""

    change: Change
    outcome: dice.Outcome
    healing: bool
    seen_by_gm: bool
    defences: tuple[Modifier, ...] = ()  # what they had against that type of damage
    is_hidden: bool = False  # from the players, as the foe is


class RolledHpChange(HpChange):
    """One whose amount was dice, which Fate can re-roll."""

    made: RollResult


class HpChanges(NamedTuple):
    """The same damage or healing for several."""

    changes: list[Change]
    outcome: dice.Outcome
    healing: bool
    seen_by_gm: bool
    made: RollResult | None
    defences: Mapping[int, tuple[Modifier, ...]] = {}  # by character
    is_hidden: bool = False  # from the players, as one of the foes is


class PoolLoss(NamedTuple):
    """The same dice, lost from a pool by each of some characters."""

    changes: list[Change]
    pool: str
    made: RollResult


def _roll_amount(table: Table, text: str, own: Character | None) -> Roll:
    """A number or dice. Names in it are those of the caller's character, as in any roll."""
    if exact(text, ["full", "all", "max"]):
        raise Refusal(
            tr("Give a number or dice. Healing stops at the maximum, so any large number heals in full.")
        )
    if text.replace(",", "").strip().isdigit():
        text = str(typed.number(text, tr("The amount")))
    planned = macros.plan_roll(table, text, names_to_roll(table, own), free_roll)
    expression = planned.expression
    if expression.repeats > 1 or expression.target:
        raise Refusal(tr("An amount is one total, such as 7 or 2d6+1. Leave out repeats and comparisons."))
    thrown = planned.thrown(table.dice)
    if expression.text.startswith("-") or (thrown.totals[0] < 0 and not expression.terms):
        raise Refusal(
            tr("An amount is never negative. To raise {HP} use /hp heal, and to lower it /hp damage.")
        )
    return thrown


def amount_of(roll: Roll) -> int:
    """The HP that a roll gives or takes: 1d4-3 can come to nothing."""
    return limits.amount(max(0, roll.totals[0]), least=0)


def damage_taken(amount: int, defences: Collection[Modifier]) -> int:
    """What is left of some damage, given a target's defences against its type."""
    return typed_damage.taken(amount, [each.by for each in defences])


def _defences(struck: list[Character], comment: str) -> dict[int, tuple[Modifier, ...]]:
    """The words after an amount may be a type of damage, or begin with one."""
    held = [each.of for character in struck for _, each in stats.keywords_on(character.sheet, AGAINST_DAMAGE)]
    if not held:
        return {}
    game = struck[0].game
    kind = modifiers.find_damage_type(game, comment, [*game.damage_types, *held])
    if not kind and comment.isalpha():
        modifiers.require_no_slip(game, comment)
    kinds = typed_damage.kinds_of(kind, magical=modifiers.says(modifiers.MAGICAL, comment))
    return {each.id: found for each in struck if (found := typed_damage.defences(each.sheet, kinds))}


def _move_hp(
    table: Table, who: Who, struck: list[Character], text: str, reason: str | None, *, healing: bool
) -> HpChange | HpChanges:
    own = struck[0] if who == Who() else find_acting(table)
    roll = _roll_amount(table, text, own)
    amount, expression = amount_of(roll), roll.outcome.expression
    why = EntryNote(
        _HEALING if healing else DAMAGE,
        reason or expression.comment[: limits.REASON],
        ROLLED_DICE if expression.terms else None,
        kind="amount",
    )
    rule, edits = pools.heal if healing else pools.damage, []
    defences = {} if healing else _defences(struck, expression.comment)
    for each in struck:
        moved = damage_taken(amount, defences.get(each.id, ()))
        asked = {HP_NOW: moved if healing else -moved}
        edits.append(Edit(each.id, each.owner_id, each.sheet, rule(each.sheet, moved), asked))
    is_hidden = table.is_gm and any(each.id in hidden_fighter_ids(table) for each in struck if each.is_npc)
    changes = save_edits(table, why, struck, edits)
    outcome = dice.Outcome(expression, [amount], roll.outcome.throws)
    seen_by_gm = any(each.has_secret_numbers and may_see_numbers(table, each) for each in struck)
    takes = {key: tuple(each.by for each in held) for key, held in defences.items()}
    made = (
        _save_dice(table, roll, changes, own, is_hidden, healing=healing, takes=takes) if roll.faces else None
    )
    if len(changes) > 1:
        return HpChanges(changes, outcome, healing, seen_by_gm, made, defences, is_hidden)
    fields = changes[0], outcome, healing, seen_by_gm, defences.get(struck[0].id, ()), is_hidden
    if not made:
        return HpChange(*fields)
    result = RolledHpChange(*fields)
    result.made = made
    return result


def _save_dice(
    table: Table,
    roll: Roll,
    changes: list[Change],
    own: Character | None,
    is_secret: bool,
    **of_the_move: Any,
) -> RollResult:
    """The dice are those of the player's character that they fall on. On a foe, or on several, they are
    those of whoever rolled them."""
    assert table.entry
    first, *others = (each.character for each in changes)
    roller = own if first.is_npc or others else first
    move = HpMove(
        character_id=first.id,
        entry=table.entry.number,
        others=tuple(each.id for each in others),
        **of_the_move,
    )

    record = rolls.insert(
        table.scope, roll_actions.new_record(table, roller, roll.but(hp=move), secret=is_secret)
    )
    if own and not table.acted_as_gm:
        note_attendance(table, own.id, own.owner_id)
    is_dying = roller is first and changes[0].before.condition != "dead"
    return roll_actions.roll_result(table, record, (roller or first).game, roller, dying=is_dying)


def damage(table: Table, who: Who, amount: str, reason: str | None = None) -> HpChange | HpChanges:
    """Any player may wound a foe in the channel's fight, or with no fight one that the channel has met. The
    dice are rolled once for all."""
    struck = targets.resolve(table, who).living()
    foes = [] if table.is_gm else [each.id for each in struck if each.is_npc]
    has_fight = foes and table.setup.fight_id
    in_reach = fighter_ids(table) if has_fight else {each for each in foes if has_appeared(table, each)}
    for character in struck:
        if not character.is_npc or table.is_gm:
            require_control(table, character)
        elif character.id not in in_reach:
            raise Refusal(
                tr(
                    "{name} is not in this channel's fight. A GM adds foes with /initiative join.",
                    name=character.name,
                )
            )
    if foes:
        require_player_here(table, tr("Only those who play here can wound its foes."))
    return _move_hp(table, who, struck, amount, reason, healing=False)


def heal(table: Table, who: Who, amount: str, reason: str | None = None) -> HpChange | HpChanges:
    """Any player may heal another's character; only a GM heals a foe."""
    healed = targets.resolve(table, who).living()
    for character in healed:
        if character.is_npc or table.is_gm:
            require_control(table, character)
        elif character.owner_id != table.caller.user_id:
            require_player_here(table, tr("Only those who play here can heal another's character."))
    return _move_hp(table, who, healed, amount, reason, healing=True)


def set_hp(table: Table, who: Who, current: int | None, maximum: int | None) -> Changed:
    """A GM's word on HP, which no undo of an earlier entry moves."""
    table.require_gm(tr("Only a GM can set {HP} by hand."))
    given = {HP_NOW: current, HP_MAXIMUM: maximum}
    why = EntryNote(_HP_SET_BY_GM, asked={path: "set" for path, value in given.items() if value is not None})
    found = targets.resolve(table, who).characters
    return save_each(table, why, found, lambda game, sheet: pools.set_hp(game, sheet, current, maximum))


def temporary(table: Table, who: Who, amount: int) -> Changed:
    """Gives temporary HP, of which the higher of two amounts stands."""
    why = EntryNote(_TEMPORARY_HP, kind="amount", asked={HP_TEMPORARY: limits.amount(amount)})
    return change_each(table, who, why, lambda _, sheet: pools.with_temporary_hp(sheet, amount))


def _with_pool(table: Table, who: Who, typed: str) -> tuple[list[Character], str]:
    found = [require_control(table, each) for each in targets.resolve(table, who).living()]
    name = pools.find(found[0].game, typed, found[0].sheet)
    for character in found:
        if name not in character.sheet.pools:
            raise Refusal(
                tr("{name} has no {pool}. Leave them out.", name=character.name, pool=game_term(name))
            )
    return found, name


def spend(table: Table, who: Who, pool: str, amount: int) -> Changed:
    """Takes from a pool other than HP."""
    found, name = _with_pool(table, who, pool)
    for character in found:
        require_able(table, character)
    # The ledger holds nobody's words, and a counter's name is its player's.
    what = _SPENT.format(term=name) if name in found[0].game.pools else _SPENT_COUNTER
    why = EntryNote(what, kind="amount")
    return save_each(table, why, found, lambda _, sheet: pools.spend(sheet, name, amount))


def spend_or_lose(
    table: Table, who: Who, pool: str, amount: int | None, dice_text: str | None
) -> Changed | PoolLoss:
    """/pool spend, which takes an amount or dice, or else 1."""
    if dice_text is None:
        return spend(table, who, pool, 1 if amount is None else amount)
    if amount is None:
        return lose(table, who, pool, dice_text)
    # Translators: the English words are options of the command.
    raise Refusal(tr("Give either amount or dice."))


def lose(table: Table, who: Who, pool: str, dice_text: str) -> PoolLoss:
    """Takes what some dice show from a pool other than HP, or as much of that as is left."""
    found, name = _with_pool(table, who, pool)
    own = found[0] if who == Who() else find_acting(table)
    roll = _roll_amount(table, dice_text, own)
    what = _SPENT.format(term=name) if name in found[0].game.pools else _SPENT_COUNTER
    asked = {f"pools.{name}": 0, loss_path(name): amount_of(roll)}
    why = EntryNote(what, gm_only=ROLLED_DICE if roll.faces else None, kind="amount", asked=asked)
    changes = save_all(table, why, [(each, pools.lose(each.sheet, name, amount_of(roll))) for each in found])
    is_secret = any(each.has_secret_numbers for each in found)
    return PoolLoss(changes, name, _save_dice(table, roll, changes, own, is_secret, healing=False, pool=name))


def restore(table: Table, who: Who, pool: str, amount: int | None) -> Changed:
    """Gives back to a pool other than HP; with no amount, refills it."""
    found, name = _with_pool(table, who, pool)
    what = _RESTORED_POOL.format(term=name) if name in found[0].game.pools else _RESTORED_COUNTER
    why = EntryNote(what, kind="amount", asked={f"pools.{name}": amount or "full"})
    return save_each(table, why, found, lambda _, sheet: pools.restore(sheet, name, amount))


def add_counter(
    table: Table, who: Who, name: str, maximum: int, *, rests: bool = False, kind: str | None = None
) -> Changed:
    """Adds a pool of the player's own, or changes its maximum. One with a `kind` of rest is refilled."""

    def rule(game: Game, sheet: Sheet) -> Sheet:
        found = find_kind(game, kind) if kind else None
        return pools.with_counter(game, sheet, name, maximum, rests=rests or bool(kind), kind=found)

    return change_each(table, who, EntryNote(_ADDED_COUNTER), rule)


def remove_counter(table: Table, who: Who, name: str) -> Changed:
    """Takes a pool of the player's own off the sheet."""
    return change_each(
        table, who, EntryNote(_REMOVED_COUNTER), lambda g, sheet: pools.without_counter(g, sheet, name)
    )


@consequence
def _count_wounds(table: Table, why: EntryNote, edits: list[Edit]) -> tuple[EntryNote, list[Edit]]:
    """Damage at 0 HP counts against the dying. An undo or an amendment is a replay, and has counted it."""
    return why, edits if why.undoes or why.amends else [_with_wound(table, why, edit) for edit in edits]


def _with_wound(table: Table, why: EntryNote, edit: Edit) -> Edit:
    """The ledger is told what a wound would count as even while they are up, as an undo may change that."""
    asked, before, after = asked_by(why, edit), edit.before, edit.after
    amount = asked.get(HP_NOW)
    if edit.owner_id == NPC or not (before and after and isinstance(amount, int)) or HP_DEATH_SAVE in asked:
        return edit
    if amount > 0 or not (rule := table.game(after.game).dying):
        return edit
    asked = {HP_WOUND: 1, **asked}
    hp = dying.after_damage(rule, before.hp, after.hp, -amount, int(asked[HP_WOUND])) if amount else after.hp
    if hp is after.hp:
        return edit._replace(asked=asked)
    return edit._replace(after=after.but(pools={**after.pools, HP: hp}), asked=asked, prepared=None)
