"""Items that pass between characters."""

from bot.actions.core.changes import Change, Changed
from bot.actions.group.stash import Moved
from bot.actions.play.items import Given, Stashed
from bot.actions.play.loot import Split
from bot.language import number, tr
from bot.names import a_few, exact, listed
from bot.ui.frame.reply import GOOD, Reply
from bot.ui.frame.text import bold, dotted, escape, lines, small
from bot.ui.group import stash
from bot.ui.wording.changes import show_change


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


def show_changed(result: Changed | Moved) -> Reply:
    """What an inventory or the stash has gained or lost."""
    return stash.show_moves(result) if isinstance(result, Moved) else show_change(result)


def _show_stashed(result: Stashed) -> Reply:
    item, before, after = result.moved
    name = tr("Someone") if result.is_unmet else bold(result.change.character.name)
    amount = _amount(item, abs(after - before))
    if after > before:
        told = tr("{name} puts {item} in the stash.", name=name, item=amount)
    else:
        told = tr("{name} takes {item} from the stash.", name=name, item=amount)
    return Reply(lines(told, small(dotted(_has(result.change, item), _stash_has(result.moved)))))


def _stash_has(moved: Moved) -> str:
    return tr("The stash has {quantity:,}", quantity=moved.after)


def show_given(result: Given | Stashed) -> Reply:
    """Who gave what to whom. Between foes, only the GM is told."""
    if isinstance(result, Stashed):
        return _show_stashed(result)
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
        tr("**{quantity:,}** left over, for the stash.", quantity=result.left_over)
        if result.left_over
        else tr("Nothing is left over."),
        small(tr("Taken from {names}.", names=escape(a_few([each.character.name for each in result.givers]))))
        if result.givers
        else None,
        *(small(_has(share, result.item)) for share in result.shares),
        small(_stash_has(result.stashed)) if result.stashed else None,
        small(tr("Skipped as dead: {names}.", names=escape(listed(c.name for c in result.dead))))
        if result.dead
        else None,
    )
    return Reply(text, colour=GOOD)
