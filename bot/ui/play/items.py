"""Items that pass between characters."""

from bot.actions.core.changes import Change
from bot.actions.play.items import Given, Split
from bot.language import number, tr
from bot.names import exact, listed
from bot.ui.frame.reply import GOOD, Reply
from bot.ui.frame.text import bold, dotted, escape, lines, small


def _amount(item: str, quantity: int) -> str:
    return bold(item if quantity == 1 else f"{item} ×{number(quantity)}")


def _has(change: Change, item: str) -> str:
    """What a foe carries is not for the table to know."""
    if change.character.has_secret_numbers:
        return ""
    held = change.character.sheet.items
    return tr(
        "{name} has {quantity:,}",
        name=escape(change.character.name),
        quantity=held.get(exact(item, held) or item, 0),
    )


def show_given(result: Given) -> Reply:
    """Who gave what to whom. Between foes, only the GM is told."""
    giver, receiver = result.giver.character, result.receiver.character
    private = giver.has_secret_numbers and receiver.has_secret_numbers
    unmet = () if private else result.unmet
    one = tr("Someone") if giver.id in unmet else bold(giver.name)
    other = tr("someone") if receiver.id in unmet else bold(receiver.name)
    text = lines(
        tr(
            "{giver} gives {item} to {receiver}.",
            giver=one,
            item=_amount(result.item, result.quantity),
            receiver=other,
        ),
        small(dotted(_has(result.giver, result.item), _has(result.receiver, result.item))),
    )
    return Reply(text, private=private)


def show_split(result: Split) -> Reply:
    """Each one's share, and what is left over."""
    text = lines(
        "## " + tr("{item} ×{quantity:,} each", item=escape(result.item), quantity=result.each),
        tr("**{quantity:,}** left over, which nobody has yet.", quantity=result.left_over)
        if result.left_over
        else tr("Nothing is left over."),
        *(small(_has(share, result.item)) for share in result.shares),
        small(tr("Skipped as dead: {names}.", names=escape(listed(c.name for c in result.dead))))
        if result.dead
        else None,
    )
    return Reply(text, colour=GOOD)
