"""Rests. A kind is one of the game file's, or None for a night's, which every game has."""

from collections import Counter
from typing import Literal

from bot.language import game_term, tr, tr_context, tr_plural
from bot.names import exact, fold, pick, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules import amounts, limits
from bot.rules.game import CLASS_DICE, HP, NIGHT, Game, Rest
from bot.rules.play import pools
from bot.rules.play.rolls import READING, Roll
from bot.rules.sheets import features, stats
from bot.rules.sheets.kit import EACH_FIGHT, Effect
from bot.rules.sheets.sheet import Pool, Sheet

Gain = int | Literal["full"]
_NIGHT = tr_context("what may be typed, with commas between", "long, night, day, rest")
_REST = tr_context("what may be typed, with commas between", "rest")
_MOST_DICE_AT_ONCE = 20


def find_kind(game: Game, typed: str) -> str | None:
    """The kind of rest that `short`, `short rest` or `day` names."""
    words = typed.split()
    name = " ".join([word for word in words if fold(word) not in ways_to_type(_REST)] or words)
    if own := exact(typed, game.rests, game.other_names):
        return own
    also = {**game.other_names, NIGHT: ways_to_type(_NIGHT)}
    missing = tr("{game} has no rest called {typed}.", game=game_term(game.name), typed=quoted(typed))
    found = pick(name, [*game.rests, NIGHT], missing, also=also)
    return None if found == NIGHT else found


def _counts_as(game: Game, kind: str | None) -> set[str | None]:
    """A rest is as good as any that is shorter. One that the game no longer has is a night's."""
    if kind and not game.rests[kind].longer:
        return {kind}
    return {kind, None, *(name for name, rule in game.rests.items() if not rule.longer)}


def _is_covered(game: Game, kind: str | None, needed: str | None) -> bool:
    return (needed if needed in game.rests else None) in _counts_as(game, kind)


def rest_gains(game: Game, sheet: Sheet, kind: str | None = None) -> dict[str, Gain]:
    """What a rest gives each pool, were there room for it."""
    counters = {name: sheet.pools[name] for name in pools.counters(game, sheet)}
    refilled = [
        n for n, pool in counters.items() if pool.own == "rests" and _is_covered(game, kind, pool.rest_kind)
    ]
    rules: dict[str, Rest] = {}
    if None in _counts_as(game, kind):
        rules = {name: rule.rest for name, rule in game.pools.items()}
    rules |= game.rests[kind].refills if kind else {}
    is_short = not is_overnight(game, kind)
    gains: dict[str, Gain] = {name: _part_back(counters[name]) if is_short else "full" for name in refilled}
    return gains | {
        name: "full" if rule == "full" else max(0, stats.total(stats.parts_of(game, sheet, rule)))
        for name, rule in rules.items()
    }


def _part_back(pool: Pool) -> Gain:
    """Those that a short rest refills count as spent first."""
    return (
        max(0, min(pool.rest_part, (pool.rests_to or pool.max) - pool.current)) if pool.rest_part else "full"
    )


def actions_refreshed(game: Game, sheet: Sheet, kind: str | None = None) -> list[str]:
    """Those whose uses a rest gives back, whether or not any are gone."""
    limited = {name: action.uses for name, action in sheet.actions.items() if action.uses}
    return [
        name
        for name, uses in limited.items()
        if uses.recharge or uses.per == EACH_FIGHT or _is_covered(game, kind, uses.per)
    ]


def is_overnight(game: Game, kind: str | None) -> bool:
    """Whether a rest is a night's, or longer."""
    return None in _counts_as(game, kind)


def dice_in_all(game: Game, sheet: Sheet) -> int:
    """How many rest dice a character has when none is spent."""
    return max(0, stats.total(stats.parts_of(game, sheet, game.rest_dice.count))) if game.rest_dice else 0


def dice_left(game: Game, sheet: Sheet) -> int:
    """How many rest dice a character could spend."""
    return max(0, dice_in_all(game, sheet) - (sheet.rest_dice_spent or 0))


def dice_regained(game: Game, sheet: Sheet, kind: str | None = None) -> int:
    """How many rest dice a rest gives back, were so many spent."""
    if not (game.rest_dice and is_overnight(game, kind)):
        return 0
    return max(1, dice_in_all(game, sheet) // game.rest_dice.regained)


def is_posture(game: Game, name: str, effect: Effect) -> bool:
    """Whether it is a condition such as lying prone, which its bearer can end at will."""
    return bool(effect.condition and name in game.conditions and game.conditions[name].posture)


def outlasts(game: Game, kind: str | None, name: str, effect: Effect) -> bool:
    """Whether an effect is over after a rest that is taken outside a fight."""
    if not game.rests:
        return False
    if effect.is_timed or is_posture(game, name, effect):
        return True
    return bool(effect.hold) and is_overnight(game, kind)


def rest(game: Game, sheet: Sheet, kind: str | None = None, *, in_a_fight: bool = False) -> Sheet:
    """After a rest. It ends the effects that it `outlasts`, unless a fight is counting their turns."""
    pools.require_healable(sheet)
    for name, gain in rest_gains(game, sheet, kind).items():
        sheet = pools.restore(sheet, name) if gain == "full" else pools.apply_tick(sheet, name, gain)
        if (pool := sheet.pools[name]).rest_part:
            sheet = sheet.but(
                pools=sheet.pools | {name: pool.but(rests_to=None if gain == "full" else pool.current)}
            )
    if sheet.hp.temp and is_overnight(game, kind):
        sheet = sheet.but(pools={**sheet.pools, HP: sheet.hp.shielded(0)})
    back = actions_refreshed(game, sheet, kind) if sheet.used else ()
    return sheet.but(
        used={name: count for name, count in sheet.used.items() if name not in back},
        rest_dice_spent=max(0, (sheet.rest_dice_spent or 0) - dice_regained(game, sheet, kind)) or None,
        effects={
            name: each
            for name, each in sheet.effects.items()
            if in_a_fight or not outlasts(game, kind, name, each)
        },
    )


def require_dice(game: Game, kind: str | None) -> None:
    """Refuses a rest in which no dice are spent."""
    if kind and game.rests[kind].dice:
        return
    if with_dice := [name for name, rule in game.rests.items() if rule.dice]:
        raise Refusal(
            tr("Dice are spent in another rest. Use /rest kind:{kind}.", kind=game_term(with_dice[0]))
        )
    raise Refusal(tr("{game} has no dice to spend in a rest. Leave those out.", game=game_term(game.name)))


def _class_dice(game: Game, sheet: Sheet, count: int) -> str:
    """The largest are spent first."""
    dice, spent = sorted(features.hit_dice(game, sheet), reverse=True), sheet.rest_dice_spent or 0
    taken = Counter((dice + dice[-1:] * (spent + count))[spent : spent + count])
    return "+".join(f"{number}d{sides}" for sides, number in taken.items())


def spend_dice(game: Game, sheet: Sheet, count: int) -> tuple[Roll, Sheet]:
    """The roll of so many rest dice, not yet thrown, and the sheet without them."""
    rule, left = game.rest_dice, dice_left(game, sheet)
    assert rule
    if limits.amount(count, tr("number of dice")) > min(left, _MOST_DICE_AT_ONCE):
        raise Refusal(
            tr_plural(
                "{name} has {count} die to spend.",
                "{name} has {count} dice to spend.",
                min(left, _MOST_DICE_AT_ONCE),
                name=sheet.name,
            )
        )
    parts = tuple((name, value * count) for name, value in stats.parts_of(game, sheet, rule.sum))
    roll = Roll(
        dice=_class_dice(game, sheet, count)
        if rule.dice == CLASS_DICE
        else amounts.read(rule.dice).times(count).text,
        check=rule.name,
        parts=parts,
        players_words=(),
        reading=READING,
    )
    return roll, sheet.but(rest_dice_spent=(sheet.rest_dice_spent or 0) + count)
