"""What a character in creation has left to spend. It is worked out from the sheet each time, so taking a
choice back refunds it exactly."""

import math
from typing import NamedTuple

from bot.language import tr_plural
from bot.rules import limits
from bot.rules.game import Game, PointBuy, Words, band
from bot.rules.sheets import stats
from bot.rules.sheets.sheet import Sheet

PURSES = {
    "scores": "attribute points",
    "ranks": "skill ranks",
    "abilities": "Expoints",
    "faults": "fault points",
}


class Purse(NamedTuple):
    """One budget in creation, such as the attribute points."""

    holds: int
    spent: int
    rate: int | None  # fault points for each unit spent past what it holds; None if they can't be used

    @property
    def left(self) -> int:
        """What is still to spend; below 0 if it is overspent."""
        return self.holds - self.spent


def noun(purse: str, amount: int) -> str:
    """What so many of a purse's points are called."""
    return PURSES[purse].removesuffix("s") if amount == 1 else PURSES[purse]


def so_many(purse: str, amount: int, words: Words) -> str:
    """An amount with its noun, translated, such as “3 skill ranks”."""
    match purse:
        case "scores":
            return tr_plural("{count} attribute point", "{count} attribute points", amount)
        case "ranks":
            return tr_plural("{count} skill rank", "{count} skill ranks", amount)
        case "faults":
            return tr_plural("{count} fault point", "{count} fault points", amount)
    return words.so_many_expoints(amount)


def price(buy: PointBuy, score: int) -> int:
    """What a score costs in a point-buy."""
    return band(buy.prices, score) if buy.prices else score


def purses(game: Game, sheet: Sheet) -> dict[str, Purse]:
    """The purses in use. All but "faults" may be overspent, at that one's expense."""
    if sheet.creation.copied:
        return {}
    creation, extra = game.creation, sheet.creation.allowance
    found = {}
    if sheet.creation.method == "point-buy" and (buy := creation.point_buy):
        spent = sum(price(buy, score) for score in sheet.attributes.values())
        rate = game.expoints.attribute if game.abilities else None
        found["scores"] = Purse(buy.budget + extra.get("scores", 0), spent, rate)
    if game.skills and not game.classes:
        rate = game.expoints.rank if game.abilities else None
        found["ranks"] = Purse(creation.ranks + extra.get("ranks", 0), _ranks_spent(game, sheet), rate)
    if game.abilities:
        takes = [(ability.kind, take.cost) for ability in sheet.abilities.values() for take in ability.takes]
        spent = sum(cost for kind, cost in takes if kind != "fault")
        found["abilities"] = Purse(creation.expoints + extra.get("abilities", 0), spent, 1)
        given = sum(cost for kind, cost in takes if kind == "fault")
        drawn = sum(-purse.left * purse.rate for purse in found.values() if purse.left < 0 and purse.rate)
        found["faults"] = Purse(given + extra.get("faults", 0), drawn, None)
    return found


def _ranks_spent(game: Game, sheet: Sheet) -> int:
    """Points besides the ranks cost what they are worth together, rounded up."""
    points = sum(max(0, each) for each in sheet.skill_points.values())
    worth = (
        stats.total(stats.parts_of(game, sheet, game.skills.worth))
        if game.skills and game.skills.worth
        else 1
    )
    return sum(sheet.skills.values()) + math.ceil(points / max(1, worth))


def balances(game: Game, sheet: Sheet) -> dict[str, int]:
    """What is left in each purse, before fault points cover any that is overspent."""
    return {name: purse.left for name, purse in purses(game, sheet).items()}


def unspent(game: Game, sheet: Sheet) -> dict[str, int]:
    """What is left in each purse, once fault points have covered the others."""
    left = {name: max(0, balance) for name, balance in balances(game, sheet).items()}
    if "faults" in left and not game.creation.expoints_first:
        own = purses(game, sheet)["abilities"]
        moved = max(0, min(left["faults"], own.spent, own.holds))
        left["faults"] -= moved
        left["abilities"] += moved
    return left


def debts(game: Game, sheet: Sheet) -> dict[str, int]:
    """What is overspent with nothing to cover it."""
    return {name: -p.left for name, p in purses(game, sheet).items() if p.left < 0 and p.rate is None}


def rebalance(game: Game, sheet: Sheet, wanted: dict[str, int]) -> Sheet:
    """The sheet with allowances that leave each purse at its wanted balance."""
    for name in purses(game, sheet):  # "faults" comes last, once the others have stopped moving it
        extra = sheet.creation.allowance
        if gap := wanted.get(name, 0) - balances(game, sheet)[name]:
            sheet = sheet.making(allowance={**extra, name: extra.get(name, 0) + gap})
    return sheet


def most_spendable(game: Game, sheet: Sheet, name: str) -> int:
    """The most that can still be spent from a purse, with fault points making up the rest: nothing, if it
    is not in use."""
    held = purses(game, sheet)
    if name not in held:
        return limits.TOTAL if sheet.creation.copied else 0
    purse, from_faults = held[name], max(0, held["faults"].left) if "faults" in held else 0
    return max(0, purse.left) + (from_faults // purse.rate if purse.rate else 0)
