"""Items that pass between characters."""

from bot.actions.core.changes import Change
from bot.actions.play.items import Given, Split
from bot.names import exact, listed
from bot.ui.frame.reply import GOOD, Reply
from bot.ui.frame.text import bold, dotted, escape, lines, small


def _amount(item: str, quantity: int) -> str:
    return bold(item if quantity == 1 else f"{item} ×{quantity:,}")


def _has(change: Change, item: str) -> str:
    """What a foe carries is not for the table to know."""
    if change.character.has_secret_numbers:
        return ""
    held = change.character.sheet.items
    return f"{escape(change.character.name)} has {held.get(exact(item, held) or item, 0):,}"


def show_given(result: Given) -> Reply:
    """Who gave what to whom. Between foes, only the GM is told."""
    giver, receiver = result.giver.character, result.receiver.character
    private = giver.has_secret_numbers and receiver.has_secret_numbers
    unmet = () if private else result.unmet
    one = "Someone" if giver.id in unmet else bold(giver.name)
    other = "someone" if receiver.id in unmet else bold(receiver.name)
    text = lines(
        f"{one} gives {_amount(result.item, result.quantity)} to {other}.",
        small(dotted(_has(result.giver, result.item), _has(result.receiver, result.item))),
    )
    return Reply(text, private=private)


def show_split(result: Split) -> Reply:
    """Each one's share, and what is left over."""
    text = lines(
        f"## {escape(result.item)} ×{result.each:,} each",
        f"**{result.left_over:,}** left over, which nobody has yet."
        if result.left_over
        else "Nothing is left over.",
        *(small(_has(share, result.item)) for share in result.shares),
        small(f"Skipped as dead: {escape(listed(c.name for c in result.dead))}.") if result.dead else None,
    )
    return Reply(text, colour=GOOD)
