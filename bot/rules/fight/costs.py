"""What a weapon, a spell or an action takes from its user."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.language import game_term, sentences, tr, tr_plural
from bot.names import exact
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import HP, Game
from bot.rules.play import fate, items, pools
from bot.rules.sheets.kit import EACH_FIGHT, Action, Uses
from bot.rules.sheets.sheet import Sheet

_MOST_PAID_LEVELS = 200
_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,2})")  # such as Slots 3


class Cost(NamedTuple):
    """The price of one use."""

    amounts: Mapping[str, int] = {}  # by pool, counter or item
    uses: Mapping[str, int] = {}  # by action
    fuel: int = 0  # HP that are burnt, with a Fate Point


def levels_of(sheet: Sheet, action: Action) -> range:
    """The levels that an action can be used at. If it costs a numbered counter, such as Slots 3, those are
    from the first such counter that has that number or a higher, up to the last."""
    if action.follows:
        return range(1, 2)
    if slot := slot_of(sheet, action):
        stem, least = slot
        held = [n for n in range(least, least + limits.LEVELS) if exact(f"{stem} {n}", sheet.pools)]
        return range(min(held, default=least), max(held, default=least) + 1)
    if action.cost_per_level and action.cost:
        most = min(
            sheet.pools[name].max // n if name in sheet.pools else 1 for name, n in action.cost.items()
        )
        return range(1, max(1, min(most, _MOST_PAID_LEVELS)) + 1)
    return range(1, 1 + (limits.LEVELS if action.per_level or action.attacks_per_level else 1))


def slot_of(sheet: Sheet, action: Action) -> tuple[str, int] | None:
    """The name and the number of the numbered counter that an action costs, if it does."""
    for name in action.cost or ():
        if (slot := _NUMBERED.fullmatch(name)) and (name in sheet.pools or action.spell_level):
            return slot[1], int(slot[2])
    return None


def lowest_level_left(sheet: Sheet, action: Action) -> int | None:
    """Of an action that is paid with a numbered counter, the lowest level that its user has one of."""
    stem = (slot_of(sheet, action) or ("", 0))[0]
    held = ((n, sheet.pools.get(exact(f"{stem} {n}", sheet.pools) or "")) for n in levels_of(sheet, action))
    return next((level for level, pool in held if pool and pool.current), None) if stem else None


def cost_of_action(game: Game, sheet: Sheet, name: str, in_a_fight: bool, above: int) -> Cost:
    """The price of an action, used so many levels `above` its least.

    Outside a fight there are no rounds, so nothing that a round or a fight's end gives back is spent."""
    action, prices, uses = sheet.actions[name], {}, {name: 1}
    slot = slot_of(sheet, action)
    for what, amount in (action.cost or {}).items():
        if slot and what == f"{slot[0]} {slot[1]}":
            what = exact(higher := f"{slot[0]} {slot[1] + above}", sheet.pools) or higher
        if what != name and what in sheet.actions and sheet.actions[what].uses:  # which are shared
            uses[what] = amount
        elif in_a_fight or not (what in game.pools and game.pools[what].each_round):
            prices[what] = amount * (1 + above if action.cost_per_level else 1)

    def is_counted(limit: Uses | None) -> bool:
        return bool(limit and (in_a_fight or not (limit.recharge or limit.per == EACH_FIGHT)))

    return Cost(prices, {each: times for each, times in uses.items() if is_counted(sheet.actions[each].uses)})


def _held(sheet: Sheet, name: str) -> int:
    if name in sheet.pools:
        return sheet.pools[name].current
    return sheet.items.get(exact(name, sheet.items) or "", 0)


def uses_left(sheet: Sheet, name: str) -> int | None:
    """How often an action can still be used; None if there is no limit."""
    uses = sheet.actions[name].uses
    return max(0, uses.times - sheet.used.get(name, 0)) if uses else None


def _times_each(sheet: Sheet, cost: Cost) -> Iterator[int]:
    yield from (max(0, _held(sheet, name)) // amount for name, amount in cost.amounts.items())
    yield from ((uses_left(sheet, name) or 0) // times for name, times in cost.uses.items())


def times_affordable(sheet: Sheet, cost: Cost) -> int | None:
    """How often a character could pay this; None if it is free."""
    return min(_times_each(sheet, cost), default=None)


def shortfall(game: Game, sheet: Sheet, what: str, cost: Cost, times: int, *, attacks: bool) -> Refusal:
    """Says what a character lacks for so many uses of `what`, or so many `attacks` with it."""
    for name, amount in cost.amounts.items():
        if amount * times > (left := _held(sheet, name)):
            pool = game.words.pool(name) if name in game.pools else name
            too_dear = too_few(sheet, what, amount * times, pool, left)
            if attacks:
                too_dear = tr_plural(
                    "{count} attack with {weapon} takes {cost} {pool}, and {name} has {left}.",
                    "{count} attacks with {weapon} take {cost} {pool}, and {name} has {left}.",
                    times,
                    weapon=what,
                    cost=amount * times,
                    pool=pool,
                    name=sheet.name,
                    left=left,
                )
            is_refilled = name in game.pools and (game.pools[name].each_round or attacks)
            return Refusal(sentences(too_dear, tr("The next round refills them.") if is_refilled else None))
    name = next(name for name, each in cost.uses.items() if each * times > (uses_left(sheet, name) or 0))
    uses, left = sheet.actions[name].uses, uses_left(sheet, name) or 0
    assert uses
    too_often = tr_plural(
        "{name} has {count} use of {action} left.",
        "{name} has {count} uses of {action} left.",
        left,
        name=sheet.name,
        action=name,
    )
    return Refusal(sentences(too_often, _way_back(uses)))


def too_few(sheet: Sheet, what: str, cost: int, pool: str, left: int) -> str:
    """A sentence on a price that a character can't pay."""
    return tr(
        "{spell} takes {cost} {pool}, and {name} has {left}.",
        spell=what,
        cost=cost,
        pool=pool,
        name=sheet.name,
        left=left,
    )


def _way_back(uses: Uses) -> str:
    if uses.recharge:
        return tr("It may be back as their next turn begins.")
    if uses.per == EACH_FIGHT:
        return tr("It is back when the fight ends.")
    return (
        tr("/rest kind:{kind} brings it back.", kind=game_term(uses.per))
        if uses.per
        else tr("/rest brings it back.")
    )


def pay(game: Game, sheet: Sheet, cost: Cost) -> Sheet:
    """The user, less the price."""
    for name, amount in cost.amounts.items():
        if name == HP:
            sheet = pools.damage(sheet, amount)
        else:
            sheet = (pools.spend if name in sheet.pools else items.remove)(sheet, name, amount)
    if cost.uses:
        sheet = sheet.but(
            used=sheet.used | {name: sheet.used.get(name, 0) + n for name, n in cost.uses.items()}
        )
    return pools.damage(fate.spend(game, sheet), cost.fuel) if cost.fuel else sheet
