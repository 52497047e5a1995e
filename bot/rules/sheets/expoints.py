"""Earning Expoints and buying with them."""

from dataclasses import dataclass
from typing import Literal

from bot.language import game_term, sentences, tr
from bot.names import listed
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.sheets import abilities, creation, purses, skills
from bot.rules.sheets.sheet import Sheet, require_alive
from bot.rules.value import Value

Buyable = Literal["attribute", "skill", "trump", "power"]


class Order(Value):
    """One step of advancement, as the player asked for it."""

    kind: Buyable
    name: str
    cost: int | None = None
    amount: int | None = None
    attribute: str | None = None


@dataclass(frozen=True)
class Purchase:
    """A sheet with one more step on it, and what that step was and cost."""

    sheet: Sheet
    name: str
    cost: int
    typed: bool = False  # the player gave the price or the amount


def award(sheet: Sheet, amount: int) -> Sheet:
    """The sheet with this many more Expoints earned."""
    return sheet.but(expoints=sheet.expoints.but(earned=sheet.expoints.earned + amount))


def share_for_successor(game: Game, predecessor: Sheet) -> int:
    """How much of a character's Expoints earned their game passes on."""
    return predecessor.expoints.earned * game.expoints.successor_percent // 100


def inherit(game: Game, successor: Sheet, predecessor: Sheet, awarded_since: int = 0) -> Sheet:
    """The successor, with Expoints earned raised to the share that the predecessor's game gives.

    What they were `awarded_since` the predecessor's last award comes on top, as it would have afterwards."""
    earned_before = max(0, successor.expoints.earned - awarded_since)
    return award(successor, max(0, share_for_successor(game, predecessor) - earned_before))


def buy(game: Game, sheet: Sheet, order: Order) -> Purchase:
    """Makes a purchase and pays for it. This ends creation, so it is refused while that is incomplete."""
    require_alive(sheet)
    if must_finish_first(game, sheet):
        left = listed(
            purses.so_many(name, n, game.words) for name, n in purses.unspent(game, sheet).items() if n
        )
        if any(purses.unspent(game, sheet).values()):
            lack = tr("{name} is in creation with {left} unspent.", name=sheet.name, left=left)
        else:
            lack = tr("{name} is in creation with choices still to make.", name=sheet.name)
        raise Refusal(sentences(lack, tr("Use /build finish first.")))
    if not sheet.creation.finished:
        sheet = creation.finish(game, sheet)
    purchase = _step(game, sheet, order)
    points = sheet.expoints
    if purchase.cost > points.available:
        raise Refusal(
            tr(
                "{purchase} costs {cost}, and {name} has {held:,}. A GM gives more with /expoints award.",
                purchase=game_term(purchase.name),
                cost=game.words.so_many_expoints(purchase.cost),
                name=sheet.name,
                held=points.available,
            )
        )
    paid = purchase.sheet.but(expoints=points.but(spent=points.spent + purchase.cost))
    return Purchase(paid, purchase.name, purchase.cost, purchase.typed)


def must_finish_first(game: Game, sheet: Sheet) -> bool:
    """Whether ending creation would lose something, so that a purchase may not end it unasked."""
    return not sheet.creation.finished and creation.is_incomplete(game, sheet)


def _step(game: Game, sheet: Sheet, order: Order) -> Purchase:
    if order.kind == "trump" or order.kind == "power":
        wish = abilities.AbilityRequest(order.kind, order.name, order.cost, order.amount, order.attribute)
        bought, name = abilities.buy(game, sheet, wish)
        take = bought.abilities[name].takes[-1]
        return Purchase(bought, name, take.cost, take.typed)
    if order.kind == "skill":
        skill = skills.find(game, sheet, order.name)
        bought = skills.buy_ranks(game, sheet, skill, sheet.skills.get(skill, 0) + 1)
        name, price = skills.split(skill)[1], game.expoints.rank
    else:
        name, price = game.find_attribute(order.name), game.expoints.attribute
        if sheet.attributes[name] >= (highest := game.highest_score(name, sheet.race)):
            raise Refusal(
                tr(
                    "{attribute} is already {most}, which is as high as it goes. Choose another.",
                    attribute=game_term(name),
                    most=highest,
                )
            )
        bought = sheet.but(attributes={**sheet.attributes, name: sheet.attributes[name] + 1})
    if price is None and order.kind == "skill":
        raise Refusal(tr("{Expoints} can't buy skills in {game}.", game=game.name, words=game.words))
    if price is None:
        raise Refusal(tr("{Expoints} can't buy attributes in {game}.", game=game.name, words=game.words))
    if order.cost not in (None, price) or order.amount not in (None, 1) or order.attribute:
        raise Refusal(
            tr(
                "{purchase} rises one step a time, for {cost}. Leave out cost, amount and attribute.",
                purchase=game_term(name),
                cost=game.words.so_many_expoints(price),
            )
        )
    return Purchase(bought, name, price)


def on_offer(game: Game, sheet: Sheet, kind: Buyable) -> dict[str, int | None]:
    """What of a kind is not at its cap, each with its price if that is known."""
    if kind == "attribute":
        below = [n for n in game.attributes.names if sheet.attributes[n] < game.highest_score(n, sheet.race)]
        return dict.fromkeys(below if game.expoints.attribute else [], game.expoints.attribute)
    if kind == "skill":
        highest = game.skills.highest if game.skills and game.expoints.rank else 0
        labels = skills.by_label(game, sheet).items()
        return {label: game.expoints.rank for label, skill in labels if sheet.skills.get(skill, 0) < highest}
    names = dict.fromkeys(
        [*(n for n, held in sheet.abilities.items() if held.kind == kind), *game.shelves[kind]]
    )
    return {
        n: abilities.next_price(game, sheet, n) for n in names if not abilities.obstacle(game, sheet, kind, n)
    }
