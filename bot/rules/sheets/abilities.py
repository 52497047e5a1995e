"""Trumps, faults and powers: what they cost, what they need, and taking them on or off a sheet."""

from dataclasses import dataclass, replace

from bot.language import game_term, sentences, tr, tr_plural
from bot.names import did_you_mean, exact, listed, misspelled, pick, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import ONE_OF_KIND, Entry, Game, Kind, PriceRange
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


def last_typed(game: Game, sheet: Sheet, name: str) -> Take | None:
    """The latest taking whose price the player gave. A power has none, as each rank has its own price."""
    held = sheet.abilities.get(name)
    if not held or held.kind == "power" or entry_of(game, name).price != "asked":
        return None
    return next((take for take in reversed(held.takes) if take.typed), None)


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
    if name := exact(bare, [*sheet.abilities, *game.catalogue], game.other_names):
        actual = sheet.abilities[name].kind if name in sheet.abilities else game.kind_of(name)
        if actual and actual != kind:
            raise Refusal(
                tr(
                    "{name} is {actual}, not {given}. Choose the kind {kind}.",
                    name=game_term(name),
                    actual=ONE_OF_KIND[actual],
                    given=ONE_OF_KIND[kind],
                    kind=game_term(actual),
                )
            )
        return name
    shelf = game.shelves[kind]
    if may_be_new and bare == typed.strip() and (meant := misspelled(bare, shelf)):
        raise Refusal(
            tr(
                "Did you mean {name}? If {typed} is something else, type it in quotes.",
                name=game_term(meant),
                typed=quoted(bare),
            )
        )
    if may_be_new:
        return limits.name(bare)
    missing = tr("{typed} is not listed as {kind}.", typed=quoted(typed), kind=ONE_OF_KIND[kind])
    offer = did_you_mean(typed, shelf, game.other_names)
    raise Refusal(sentences(missing, offer, tr("To add one from your book, give its cost.")))


def find_held(sheet: Sheet, typed: str, game: Game | None = None) -> str:
    """The ability of the character's own that a typed name means."""
    if not sheet.abilities:
        raise Refusal(tr("{name} has no trumps, faults or powers to take back.", name=sheet.name))
    missing = tr("{name} has no ability called {typed}.", name=sheet.name, typed=quoted(typed))
    return pick(typed, sheet.abilities, missing, prefix=False, also=game.other_names if game else {})


def _lacking(game: Game, sheet: Sheet, name: str) -> str | None:
    entry = entry_of(game, name)
    if entry.casters_only and not stats.casting_attribute(game, sheet):
        return tr("a power that makes a caster")
    missing = [game_term(other) for other in entry.requires if other not in sheet.abilities]
    return listed(missing) if missing else None


def at_limit(game: Game, sheet: Sheet, kind: Kind, name: str) -> str | None:
    """A sentence that says so, if the character can't take the ability again."""
    if times_taken(sheet, name) < (most := most_takes(game, kind, name)):
        return None
    who, held = sheet.name, game_term(name)
    if kind == "power":
        return tr(
            "{name} already has {power} at rank {most}, which is the limit.", name=who, power=held, most=most
        )
    return tr_plural(
        "{name} already has {ability} once, which is the limit.",
        "{name} already has {ability} {count} times, which is the limit.",
        most,
        name=who,
        ability=held,
    )


def obstacle(game: Game, sheet: Sheet, kind: Kind, name: str) -> str | None:
    """Why the character can't buy this now, price apart."""
    lacking = _lacking(game, sheet, name)
    return at_limit(game, sheet, kind, name) or (
        lacking
        and tr("{ability} needs {lacking}. Take that first.", ability=game_term(name), lacking=lacking)
    )


def buy(game: Game, sheet: Sheet, wish: AbilityRequest) -> tuple[Sheet, str]:
    """The sheet with the ability taken once more, and its name. The caller sees to the payment."""
    name = find(game, sheet, wish.kind, wish.name, may_be_new=wish.cost is not None)
    if problem := obstacle(game, sheet, wish.kind, name):
        raise Refusal(problem)
    if wish.cost is None and (last := last_typed(game, sheet, name)):
        wish = replace(wish, cost=last.cost, amount=last.amount if wish.amount is None else wish.amount)
    cost = _cost(game, sheet, name, wish.cost)
    typed = next_price(game, sheet, name) is None or asks_amount(game, name)
    return give(game, sheet, name, wish, cost=cost, typed=typed), name


def _cost(game: Game, sheet: Sheet, name: str, typed: int | None) -> int:
    price, listed_price = entry_of(game, name).price, next_price(game, sheet, name)
    shown = game_term(name)
    if listed_price is not None:
        if typed not in (None, listed_price):
            raise Refusal(
                tr(
                    "{ability} is listed at {price}, not {typed}. Leave cost out.",
                    ability=shown,
                    price=listed_price,
                    typed=typed,
                )
            )
        return listed_price
    if isinstance(price, PriceRange) and (typed is None or not price.least <= typed <= price.most):
        raise Refusal(
            tr(
                "{ability} is worth from {least} to {most}. Give a cost in that range.",
                ability=shown,
                least=price.least,
                most=price.most,
            )
        )
    if typed is None and asks_amount(game, name):
        raise Refusal(
            tr(
                "I don't have the price of {ability}. Give its cost and its amount from your book.",
                ability=shown,
            )
        )
    if typed is None:
        raise Refusal(tr("I don't have the price of {ability}. Give its cost from your book.", ability=shown))
    return limits.amount(typed, tr("cost"), least=0)


def give(
    game: Game, sheet: Sheet, name: str, wish: AbilityRequest, *, cost: int = 0, typed: bool = False
) -> Sheet:
    """The sheet with the ability taken once more, whatever it requires or costs."""
    if not asks_amount(game, name):
        if wish.amount is not None:
            raise Refusal(tr("{ability} takes no amount. Leave that out.", ability=game_term(name)))
    elif wish.amount is None:
        targets = listed(map(game.words.pool, entry_of(game, name).adds))
        raise Refusal(
            tr(
                "I don't know how much {ability} changes {targets}. Give the amount from your book.",
                ability=game_term(name),
                targets=targets,
            )
        )
    else:
        limits.amount(wish.amount)
    takes = sheet.abilities[name].takes if name in sheet.abilities else ()
    take = Take(cost=cost, amount=wish.amount, typed=typed)
    ability = Ability(kind=wish.kind, takes=(*takes, take), attribute=_casting(game, sheet, name, wish))
    return sheet.but(abilities={**sheet.abilities, name: ability})


def _casting(game: Game, sheet: Sheet, name: str, wish: AbilityRequest) -> str | None:
    chosen = game.find_attribute(wish.attribute) if wish.attribute else None
    if not entry_of(game, name).caster:
        if chosen:
            raise Refusal(
                tr(
                    "{ability} does not make a caster, so it takes no attribute. Leave that out.",
                    ability=game_term(name),
                )
            )
        return None
    current = stats.casting_attribute(game, sheet)
    if current and chosen not in (None, current):
        raise Refusal(
            tr(
                "{name} already casts with {attribute}. Leave the attribute out.",
                name=sheet.name,
                attribute=game_term(current),
            )
        )
    if not (current or chosen):
        raise Refusal(
            tr("{ability} makes a caster. Give the attribute to cast with.", ability=game_term(name))
        )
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
    problems = set[str]()
    for name, ability in sheet.abilities.items():
        if lacking := _lacking(game, sheet, name):
            problems.add(
                tr(
                    "{ability} needs {lacking}. Take back {ability} first.",
                    ability=game_term(name),
                    lacking=lacking,
                )
            )
        targets = entry_of(game, name).adds
        if ability.kind == "fault" and targets:
            without = take_back(sheet, name)
            if all(_figure(game, sheet, target) == _figure(game, without, target) for target in targets):
                problems.add(
                    tr_plural(
                        "{fault} would lower {targets} no further, so it gives no points.",
                        "{fault} {count} times would lower {targets} no further, so it gives no points.",
                        len(ability.takes),
                        fault=game_term(name),
                        targets=listed(map(game.words.pool, targets)),
                    )
                )
    return problems


def _figure(game: Game, sheet: Sheet, target: str) -> int:
    if target in game.pools:
        return stats.derived_max(game, sheet, target)
    if target in game.stats:
        return stats.stat(game, sheet, target)
    return stats.total(stats.additions(game, sheet, target))
