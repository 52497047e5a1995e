"""Trumps, faults and powers: what they cost, what they need, and taking them on or off a sheet."""

from dataclasses import dataclass

from bot.language import tr
from bot.names import exact, listed, misspelled, pick, pick_to_change, quoted, suggestion
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Entry, Game, Kind, PriceRange
from bot.rules.sheets import stats
from bot.rules.sheets.sheet import Ability, Sheet, Take

_UNLISTED = Entry()


@dataclass(frozen=True)
class AbilityRequest:
    """An ability as the player asked for it."""

    kind: Kind
    name: str
    cost: int | None = None
    amount: int | None = None
    attribute: str | None = None


def entry_of(game: Game, name: str) -> Entry:
    """What the game file says of an ability; for an unlisted one, the defaults."""
    return game.catalogue.get(name, _UNLISTED)


def times_taken(sheet: Sheet, name: str) -> int:
    """How often a character has taken an ability, or their rank in a power."""
    return len(sheet.abilities[name].takes) if name in sheet.abilities else 0


def most_takes(game: Game, kind: Kind, name: str) -> int:
    """How often an ability can be taken."""
    entry = entry_of(game, name)
    if isinstance(entry.price, tuple):
        return len(entry.price)
    if entry.limit is not None:
        return limits.ABILITY_TAKES if entry.limit == "none" else entry.limit
    if kind == "power" and game.abilities:
        return game.abilities.power_ranks
    return 1 if name in game.catalogue else limits.ABILITY_TAKES


def next_price(game: Game, sheet: Sheet, name: str) -> int | None:
    """None where the player has to say."""
    price = entry_of(game, name).price
    if isinstance(price, tuple):
        return price[min(times_taken(sheet, name), len(price) - 1)]
    return price if isinstance(price, int) else None


def asks_amount(game: Game, name: str) -> bool:
    """Whether the player has to say how much the ability adds."""
    return "asked" in entry_of(game, name).adds.values()


def asks_attribute(game: Game, sheet: Sheet, name: str) -> bool:
    """Whether taking the ability means choosing an attribute to cast with."""
    return entry_of(game, name).caster and not stats.casting_attribute(game, sheet)


def is_applied(game: Game, name: str) -> bool:
    """Whether the bot works the ability into its figures, rather than only recording it."""
    entry = entry_of(game, name)
    return bool(entry.adds or entry.caster) or any(t.if_has == name for ts in game.terms.values() for t in ts)


def find(game: Game, sheet: Sheet, kind: Kind, typed: str, *, may_be_new: bool) -> str:
    """The ability of this kind that a typed name means. If it `may_be_new`, an unlisted name is taken."""
    if not game.abilities:
        raise Refusal(tr("{game} has no trumps, faults or powers.", game=game.name))
    bare = typed.strip().strip('"“”')
    if name := exact(bare, [*sheet.abilities, *game.catalogue]):
        actual = sheet.abilities[name].kind if name in sheet.abilities else game.kind_of(name)
        if actual != kind:
            raise Refusal(f"{name} is a {actual}, not a {kind}. Choose the kind {actual}.")
        return name
    if may_be_new and bare == typed.strip() and (meant := misspelled(bare, game.shelves[kind])):
        raise Refusal(f"Did you mean {meant}? If {quoted(bare)} is another {kind}, type it in quotes.")
    if may_be_new:
        return limits.name(bare)
    offer = suggestion(typed, game.shelves[kind])
    raise Refusal(
        f"{quoted(typed)} is not in the list of {kind}s.{offer} To add one from your book, give its cost."
    )


def find_held(sheet: Sheet, typed: str) -> str:
    """The ability of the character's own that a typed name means."""
    if not sheet.abilities:
        raise Refusal(tr("{name} has no trumps, faults or powers to take back.", name=sheet.name))
    return pick(typed, sheet.abilities, f"ability of {sheet.name}'s", prefix=False)


def _lacking(game: Game, sheet: Sheet, name: str) -> str | None:
    entry = entry_of(game, name)
    if entry.casters_only and not stats.casting_attribute(game, sheet):
        return "a power that makes a caster"
    missing = [other for other in entry.requires if other not in sheet.abilities]
    return listed(missing) if missing else None


def at_limit(game: Game, sheet: Sheet, kind: Kind, name: str) -> str | None:
    """A sentence that says so, if the character can't take the ability again."""
    if times_taken(sheet, name) < (most := most_takes(game, kind, name)):
        return None
    times = f"at rank {most}" if kind == "power" else "once" if most == 1 else f"{most} times"
    return f"{sheet.name} already has {name} {times}, which is the limit."


def obstacle(game: Game, sheet: Sheet, kind: Kind, name: str) -> str | None:
    """Why the character can't buy this now, price apart."""
    lacking = _lacking(game, sheet, name)
    return at_limit(game, sheet, kind, name) or (lacking and f"{name} needs {lacking}. Take that first.")


def buy(game: Game, sheet: Sheet, wish: AbilityRequest) -> tuple[Sheet, str]:
    """The sheet with the ability taken once more, and its name. The caller sees to the payment."""
    name = find(game, sheet, wish.kind, wish.name, may_be_new=wish.cost is not None)
    if problem := obstacle(game, sheet, wish.kind, name):
        raise Refusal(problem)
    cost = _cost(game, sheet, name, wish.cost)
    typed = next_price(game, sheet, name) is None or asks_amount(game, name)
    return give(game, sheet, name, wish, cost=cost, typed=typed), name


def _cost(game: Game, sheet: Sheet, name: str, typed: int | None) -> int:
    price, listed_price = entry_of(game, name).price, next_price(game, sheet, name)
    if listed_price is not None:
        if typed not in (None, listed_price):
            raise Refusal(f"{name} is listed at {listed_price}, not {typed}. Leave cost out.")
        return listed_price
    if isinstance(price, PriceRange) and (typed is None or not price.least <= typed <= price.most):
        raise Refusal(f"{name} is worth from {price.least} to {price.most}. Give a cost in that range.")
    if typed is None:
        also = " and its amount" if asks_amount(game, name) else ""
        raise Refusal(f"I don't have the price of {name}. Give its cost{also} from your book.")
    return limits.amount(typed, "cost", least=0)


def give(
    game: Game, sheet: Sheet, name: str, wish: AbilityRequest, *, cost: int = 0, typed: bool = False
) -> Sheet:
    """The sheet with the ability taken once more, whatever it requires or costs."""
    if not asks_amount(game, name):
        if wish.amount is not None:
            raise Refusal(f"{name} takes no amount. Leave that out.")
    elif wish.amount is None:
        targets = listed(entry_of(game, name).adds)
        raise Refusal(f"I don't know how much {name} changes {targets}. Give the amount from your book.")
    else:
        limits.amount(wish.amount)
    takes = sheet.abilities[name].takes if name in sheet.abilities else ()
    take = Take(cost=cost, amount=wish.amount, typed=typed)
    ability = Ability(kind=wish.kind, takes=(*takes, take), attribute=_casting(game, sheet, name, wish))
    return sheet.but(abilities={**sheet.abilities, name: ability})


def _casting(game: Game, sheet: Sheet, name: str, wish: AbilityRequest) -> str | None:
    chosen = pick_to_change(wish.attribute, game.attributes.names, "attribute") if wish.attribute else None
    if not entry_of(game, name).caster:
        if chosen:
            raise Refusal(f"{name} does not make a caster, so it takes no attribute. Leave that out.")
        return None
    current = stats.casting_attribute(game, sheet)
    if current and chosen not in (None, current):
        raise Refusal(f"{sheet.name} already casts with {current}. Leave the attribute out.")
    if not (current or chosen):
        raise Refusal(f"{name} makes a caster. Give the attribute to cast with.")
    return current or chosen


def take_back(sheet: Sheet, name: str) -> Sheet:
    """Without the latest taking or the highest rank."""
    abilities = dict(sheet.abilities)
    if len(abilities[name].takes) == 1:
        del abilities[name]
    else:
        abilities[name] = abilities[name].but(takes=abilities[name].takes[:-1])
    return sheet.but(abilities=abilities)


def unsupported(game: Game, sheet: Sheet) -> set[str]:
    """A sentence for each ability that lacks what it needs, and each fault that lowers nothing."""
    problems = set()
    for name, ability in sheet.abilities.items():
        if lacking := _lacking(game, sheet, name):
            problems.add(f"{name} needs {lacking}. Take back {name} first.")
        targets = entry_of(game, name).adds
        if ability.kind == "fault" and targets:
            without = take_back(sheet, name)
            if all(_figure(game, sheet, target) == _figure(game, without, target) for target in targets):
                times = f" {len(ability.takes)} times" if len(ability.takes) > 1 else ""
                problems.add(
                    f"{name}{times} would lower {listed(targets)} no further, so it gives no points."
                )
    return problems


def _figure(game: Game, sheet: Sheet, target: str) -> int:
    if target in game.pools:
        return stats.derived_max(game, sheet, target)
    if target in game.stats:
        return stats.stat(game, sheet, target)
    return stats.total(stats.additions(game, sheet, target))
