"""Damage and healing."""

from collections.abc import Collection

from bot import dice
from bot.actions.core.changes import Change, Changed
from bot.actions.core.characters import Character, Who, find_controlled
from bot.actions.play import armour, pools
from bot.actions.play.pools import HpChange, HpChanges, PoolLoss, RolledHpChange, damage_taken
from bot.language import game_term, number, tr
from bot.names import a_few
from bot.rules.play import pools as pool_rules
from bot.rules.sheets.kit import Modifier
from bot.store.ledger import Entry
from bot.ui.frame.controls import control, form_values
from bot.ui.frame.reply import BAD, GOOD, GRAVE, Form, Input, Reply
from bot.ui.frame.respond import Interaction, ask, write
from bot.ui.frame.text import bold, dotted, escape, lines, small
from bot.ui.play import rolls
from bot.ui.play.healing import armour_buttons, describe_hp_move, describe_loss, describe_regained
from bot.ui.wording import roll_text
from bot.ui.wording.changes import announce_condition, describe_condition, quote_reason, show_change
from bot.ui.wording.effect_text import describe_modifiers
from bot.ui.wording.sheet_text import health_line

_DICE_ROOM = 1_500


def _rolled(outcome: dice.Outcome) -> str | None:
    if not outcome.expression.terms:
        return None
    return (dice.describe(outcome, escape, _DICE_ROOM) or [escape(outcome.expression.text)])[0]


def _regained(change: Change) -> int:
    return change.character.sheet.hp.current - change.before.hp.current


def _describe_defences(amount: int, defences: Collection[Modifier]) -> str | None:
    """Such as “resist fire: 10 → 5”."""
    if not defences:
        return None
    taken = number(damage_taken(amount, defences))
    return f"{escape(describe_modifiers(defences))}: {number(amount)} → **{taken}**"


def _each_changed(result: HpChanges) -> Reply:
    def line(change: Change, *, numbers: bool) -> str:
        character, held = change.character, change.character.sheet
        taken = _describe_defences(amount, result.defences.get(character.id, ()))
        if not numbers:
            return dotted(bold(held.name), taken, describe_condition(held))
        level = describe_hp_move(change)
        return dotted(
            describe_regained(character, _regained(change)) if result.healing else bold(held.name),
            taken,
            None if result.healing and not _regained(change) else level,
            None if held.condition == "up" else describe_condition(held),
        )

    changes, amount = result.changes, result.outcome.totals[0]
    told = [line(each, numbers=not each.character.has_secret_numbers) for each in changes]
    text = lines(
        tr("Each is healed for up to **{amount:,}**", amount=amount)
        if result.healing
        else tr("Each takes **{amount:,}** damage", amount=amount),
        *told,
        small(_rolled(result.outcome)),
        roll_text.hints(result.made.record.roll) if result.made else None,
        quote_reason(changes[0].reason),
    )
    colour = GOOD if result.healing else BAD
    foes = lines(*(line(each, numbers=True) for each in changes if each.character.has_secret_numbers))
    for_gm = Reply(foes, colour=colour, private=True) if result.seen_by_gm else None
    return Reply(text, [rolls.fate_buttons(result.made)] if result.made else [], colour, then=for_gm)


def show_loss(loss: PoolLoss) -> Reply:
    """Dice that were lost from a pool. If a foe is among those who lost them, only the GM is told."""
    record = loss.made.record
    text = lines(
        *(describe_loss(change, loss.pool) for change in loss.changes),
        small(_rolled(record.roll.outcome)),
        roll_text.hints(record.roll),
    )
    return Reply(text, [rolls.fate_buttons(loss.made)], BAD, private=record.secret)


def show_hp_change(result: HpChange | HpChanges) -> Reply:
    """Damage or healing. Of a foe the table learns only whether it is still up."""
    reply = _each_changed(result) if isinstance(result, HpChanges) else _one_changed(result)
    return reply.but(private=True) if result.is_hidden else reply


def show_damage(result: HpChange | HpChanges, entry: Entry | None) -> Reply:
    """With a button for armour. A foe's is on the GM's message, as it would give the armour away."""
    reply = show_hp_change(result)
    if not (entry and result.outcome.totals[0]):
        return reply
    struck = [
        each.character for each in (result.changes if isinstance(result, HpChanges) else [result.change])
    ]
    heroes = armour_buttons((each for each in struck if not each.has_secret_numbers), entry.number)
    foes = armour_buttons((each for each in struck if each.has_secret_numbers), entry.number)
    buttons = [button for row in reply.rows if isinstance(row, list) for button in row]
    return reply.but(rows=[buttons + heroes], then=reply.then and reply.then.but(rows=[foes]))


def show_restored(changed: Changed, typed: str, amount: int | None) -> Reply:
    """Says so where a pool's maximum has kept back some of what was given."""
    reply, changes = show_change(changed), changed if isinstance(changed, list) else [changed]
    name = pool_rules.find(changes[0].character.game, typed, changes[0].before)
    full = [
        character.name
        for character, before, _ in changes
        if before.pools[name].current + (amount or 1) > character.sheet.pools[name].max
        and character.has_secret_numbers == reply.private
    ]
    pool = escape(name if changes[0].before.pools[name].own else game_term(name))
    note = (
        tr("For {names}, {pool} is at its maximum, and goes no higher.", names=escape(a_few(full)), pool=pool)
        if full
        else None
    )
    return reply.but(text=lines(reply.text, note))


def _one_changed(result: HpChange) -> Reply:
    change, outcome, healing, seen_by_gm, defences, _ = result
    character, amount = change.character, damage_taken(outcome.totals[0], defences)
    held, rolled = character.sheet, _rolled(outcome)
    notes = roll_text.hints(result.made.record.roll) if isinstance(result, RolledHpChange) else None

    def told(headline: str, state: str) -> str:
        turn = announce_condition(change.before, held)
        taken = _describe_defences(outcome.totals[0], defences)
        return lines(turn, headline, state, small(dotted(rolled, taken)), notes, quote_reason(change.reason))

    name, health = bold(held.name), health_line(character.game, held)
    regains = describe_regained(character, _regained(change), amount) if healing else None
    takes = tr("{name} takes **{amount:,}** damage", name=name, amount=amount)
    colour = GRAVE if held.condition == "dead" else GOOD if healing else BAD
    rows = [rolls.fate_buttons(result.made)] if isinstance(result, RolledHpChange) else []
    if not character.has_secret_numbers:
        return Reply(told(regains or takes, health), rows, colour)
    state = tr("Still up.") if held.condition == change.before.condition == "up" else describe_condition(held)
    headline = tr("{name} is healed for up to **{amount:,}**", name=name, amount=amount) if healing else takes
    for_gm = Reply(lines(regains or name, health), colour=colour, private=True)
    return Reply(told(headline, state), rows, colour, then=for_gm if seen_by_gm else None)


@control("less-armour")
async def less_armour(interaction: Interaction, entry_number: int) -> None:
    """Takes armour off damage that was dealt by hand."""
    await write(
        interaction,
        lambda table: armour.take_off(table, entry_number),
        lambda changed: show_change(changed, tr("Damage lessened by armour")),
    )


@control("loss-form")
async def ask_loss(interaction: Interaction, character_id: int, pool: str) -> None:
    """Opens the form for what a failed check costs of the pool that it rolled."""

    def form(_: Character) -> Form:
        field = Input("amount", tr("How much"), tr("A number or dice, such as 1d6"))
        return Form(tr("Lose {pool}", pool=game_term(pool)), take_loss(character_id, pool), [field])

    await ask(interaction, lambda table: find_controlled(table, Who(id=character_id)), form)


@control("loss-typed")
async def take_loss(interaction: Interaction, character_id: int, pool: str) -> None:
    """Takes that form."""
    await write(
        interaction,
        lambda table: pools.lose(table, Who(id=character_id), pool, form_values(interaction)["amount"]),
        show_loss,
    )
