"""Health Points and the other pools."""

from bot.language import game_term, tr
from bot.names import exact, pick, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import HP, LEVEL, SIZE, Game
from bot.rules.sheets import stats
from bot.rules.sheets.sheet import Pool, Sheet, require_alive


def _with_pool(sheet: Sheet, name: str, pool: Pool) -> Sheet:
    return sheet.but(pools={**sheet.pools, name: pool})


def _moved(sheet: Sheet, name: str, by: int) -> Sheet:
    return _with_pool(sheet, name, sheet.pools[name].moved(by))


def require_healable(sheet: Sheet) -> None:
    """Refuses the dead."""
    if sheet.condition == "dead":
        raise Refusal(
            tr("{name} is dead, and past healing. Only a GM's /hp set brings them back.", name=sheet.name)
        )


def damage(sheet: Sheet, amount: int) -> Sheet:
    """The sheet with HP taken off, temporary ones first."""
    return _moved(sheet, HP, -amount)


def armour_of(game: Game, sheet: Sheet) -> int:
    """What comes off each blow, in a game where that is a stat and not a roll."""
    less = game.attack.damage.less if game.attack else None
    return max(0, stats.stat(game, sheet, less)) if less and less in game.stats else 0


def heal(sheet: Sheet, amount: int) -> Sheet:
    """The sheet with HP given back, up to the maximum. The dead are refused."""
    require_healable(sheet)
    return _moved(sheet, HP, amount)


def with_maximum(game: Game, sheet: Sheet, name: str, maximum: int) -> Sheet:
    """Kept as a distance from the derived maximum, so that later trumps and scores still move it."""
    pool = sheet.pools[name].but(adjustment=maximum - stats.derived_max(game, sheet, name))
    return stats.settle_maximums(game, _with_pool(sheet, name, pool))


def set_hp(game: Game, sheet: Sheet, current: int | None, maximum: int | None) -> Sheet:
    """The sheet with the current HP, the maximum or both as a GM has given them."""
    if current is None and maximum is None:
        raise Refusal(tr("Give current, maximum or both."))
    if maximum is not None:
        sheet = with_maximum(game, sheet, HP, limits.amount(maximum, tr("maximum"), game.pools[HP].floor))
    if current is None:
        return sheet
    if limits.amount(current, tr("current {HP}"), -limits.AMOUNT) > sheet.hp.max:
        raise Refusal(
            tr(
                "{current:,} is above {name}'s maximum of {most:,}. Give maximum as well.",
                current=current,
                name=sheet.name,
                most=sheet.hp.max,
            )
        )
    return _with_pool(sheet, HP, sheet.hp.set_to(current))


def spendable(game: Game, sheet: Sheet | None = None) -> list[str]:
    """The game's pools but for HP, and the sheet's counters."""
    return [name for name in dict.fromkeys([*game.pools, *(sheet.pools if sheet else ())]) if name != HP]


def find(game: Game, typed: str, sheet: Sheet | None = None) -> str:
    """The pool or counter that was typed, which is never HP."""
    if not spendable(game, sheet):
        raise Refusal(
            tr(
                "{game} has no pool but {HP}. Use /hp damage or /hp heal, or /pool add for a counter.",
                game=game.name,
            )
        )
    missing = tr("There is no pool to spend called {typed}.", typed=quoted(typed))
    return pick(
        typed, spendable(game, sheet), missing, advice=tr("For {HP}, use /hp."), also=game.other_names
    )


def counters(game: Game, sheet: Sheet) -> list[str]:
    """The pools that are the player's own."""
    return [name for name in sheet.pools if name not in game.pools]


def with_counter(
    game: Game, sheet: Sheet, typed: str, maximum: int, *, rests: bool, kind: str | None = None
) -> Sheet:
    """With a new counter, which is full, or with a new maximum for one that it has. If it `rests`, a rest of
    this `kind` refills it, or else a night's."""
    name = exact(typed, counters(game, sheet)) or limits.name(typed)
    in_use = [*game.attributes.names, *game.pools, *game.stats, *game.rolls, *game.skill_attributes]
    in_use += [game.words.hp, *[SIZE] * bool(game.sizes), *[LEVEL] * bool(game.expoints.levels)]
    if taken := exact(name, in_use, {} if name in sheet.pools else game.other_names):
        raise Refusal(
            tr(
                "{taken} is a name in {game} already. Call the counter something else.",
                taken=game_term(taken),
                game=game.name,
            )
        )
    if "." in name:
        raise Refusal(tr("A counter's name can't have a full stop in it. Leave that out."))
    maximum = limits.amount(maximum, tr("maximum"))
    current = min(maximum, sheet.pools[name].current) if name in sheet.pools else maximum
    pool = Pool(current=current, max=maximum, own="rests" if rests else "stays", rest_kind=kind)
    return _with_pool(sheet, name, pool)


def without_counter(game: Game, sheet: Sheet, typed: str) -> Sheet:
    """Less one of the player's own pools."""
    missing = tr("{name} has no counter called {typed}.", name=sheet.name, typed=quoted(typed))
    name = pick(typed, counters(game, sheet), missing, prefix=False, also=game.other_names)
    return sheet.but(pools={key: pool for key, pool in sheet.pools.items() if key != name})


def with_temporary_hp(sheet: Sheet, amount: int) -> Sheet:
    """The higher of two amounts stands."""
    require_healable(sheet)
    return _with_pool(sheet, HP, sheet.hp.shielded(amount))


def apply_tick(sheet: Sheet, name: str, by: int) -> Sheet:
    """With a pool moved by an effect. Only HP goes below nothing."""
    return _moved(sheet, name, by if name == HP else max(by, -sheet.pools[name].current))


def lose(sheet: Sheet, name: str, amount: int) -> Sheet:
    """With damage taken, or with a loss from another pool, which stops at 0 and is never refused."""
    return apply_tick(sheet, name, -amount)


def spend(sheet: Sheet, name: str, amount: int) -> Sheet:
    """The sheet with some of a pool used up. More than is left is refused."""
    require_alive(sheet)
    current = sheet.pools[name].current
    if limits.amount(amount) > current:
        raise Refusal(
            tr(
                "{name} has {held:,} {pool}, too few to spend {amount:,}.",
                name=sheet.name,
                held=current,
                pool=game_term(name),
                amount=amount,
            )
        )
    return _moved(sheet, name, -amount)


def restore(sheet: Sheet, name: str, amount: int | None = None) -> Sheet:
    """With `amount` back in a pool, or all of it."""
    pool = sheet.pools[name]
    return _with_pool(
        sheet, name, pool.set_to(pool.max) if amount is None else pool.moved(limits.amount(amount))
    )


def new_round(game: Game, sheet: Sheet) -> Sheet:
    """With the pools that a round refills full."""
    for name, rule in game.pools.items():
        if rule.each_round:
            sheet = restore(sheet, name)
    return sheet
