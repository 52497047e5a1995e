"""Rests, and the button that spends a die in one."""

from bot.actions.core.changes import Change
from bot.actions.play import rests
from bot.actions.play.rests import Rested
from bot.language import game_term, tr
from bot.rules.play.rests import dice_left
from bot.ui.frame.controls import control
from bot.ui.frame.reply import Button, Reply
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import dotted, escape, lines, small
from bot.ui.wording.changes import show_change
from bot.ui.wording.roll_text import describe_terms

_DICE_TOLD = 8


def _could_spend(change: Change) -> bool:
    _, _, sheet, game = change.character
    return not change.character.is_npc and sheet.hp.current < sheet.hp.max and bool(dice_left(game, sheet))


def _show(rested: Rested, did: str, die_of: int | None) -> Reply:
    """`die_of` is the entry of a rest in which dice may be spent."""
    changes = rested.changes
    reply = show_change(changes if len(changes) > 1 else changes[0], did)
    told = []
    for character, _, _ in changes:
        record, rule = rested.dice.get(character.id), character.game.rest_dice
        if rule and (record or die_of) and character.has_secret_numbers == reply.private:
            left = tr(
                "{dice}: {left} left",
                dice=escape(game_term(rule.name)),
                left=dice_left(character.game, character.sheet),
            )
            terms = record and describe_terms(record.roll, character.game.words)
            told.append(small(dotted(escape(character.name) if len(changes) > 1 else None, terms or left)))
    buttons = (
        [Button(tr("Spend a die"), spend_a_die(die_of), "primary")]
        if die_of and any(map(_could_spend, changes))
        else []
    )
    return reply.but(text=lines(reply.text, *told[:_DICE_TOLD]), rows=[buttons])


def show(rested: Rested) -> Reply:
    """The reply to /rest."""
    if not rested.kind:
        return _show(rested, tr("A night's rest"), None)
    has_dice = rested.changes[0].character.game.rests[rested.kind].dice
    return _show(
        rested, tr("A rest ({kind})", kind=game_term(rested.kind)), rested.entry if has_dice else None
    )


@control("rest-die")
async def spend_a_die(interaction: Interaction, rest_entry: int) -> None:
    """Heals the presser's character by one die of the rest."""
    await write(
        interaction,
        lambda table: rests.spend_a_die(table, rest_entry),
        lambda spent: _show(spent, tr("Resting"), rest_entry),
    )
