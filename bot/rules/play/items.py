"""Inventory and wealth."""

from bot.language import tr
from bot.names import exact, pick, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.sheets.sheet import Sheet


def add(sheet: Sheet, typed: str, quantity: int) -> Sheet:
    """The sheet with more of an item, under the spelling that it has for it already."""
    name = exact(typed, sheet.items) or limits.name(typed)
    return sheet.but(
        items={**sheet.items, name: sheet.items.get(name, 0) + limits.amount(quantity, tr("quantity"))}
    )


def find_item(sheet: Sheet, typed: str) -> str:
    """The item in the inventory that `typed` names."""
    missing = tr("{name} has no item called {typed}.", name=sheet.name, typed=quoted(typed))
    return pick(typed, sheet.items, missing, prefix=False)


def remove(sheet: Sheet, typed: str, quantity: int) -> Sheet:
    """The sheet with fewer of an item. The last one takes its line with it."""
    name = find_item(sheet, typed)
    left = sheet.items[name] - limits.amount(quantity, tr("quantity"))
    if left < 0:
        raise Refusal(
            tr(
                "{name} has {held:,} of {item}, too few to part with {quantity:,}.",
                name=sheet.name,
                held=sheet.items[name],
                item=name,
                quantity=quantity,
            )
        )
    return sheet.but(items={item: n for item, n in {**sheet.items, name: left}.items() if n})
