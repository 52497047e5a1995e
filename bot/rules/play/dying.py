"""A hero at 0 HP, in a game where they roll towards stable or dead."""

from bot.rules.game import Dying, Game
from bot.rules.play.rolls import Roll
from bot.rules.sheets.sheet import Pool, Sheet, Tally

# How a roll went. The ledger stores these.
REVIVED, SUCCESS, FAILURE, FUMBLE = 2, 1, -1, -2


def is_down(hp: Pool) -> bool:
    """Whether HP are at 0, where they stop."""
    return hp.current == 0 and hp.at_zero == "down"


def is_dying(game: Game, sheet: Sheet) -> bool:
    """Whether a hero has to roll on their turn."""
    return bool(game.dying) and is_down(sheet.hp) and not (sheet.hp.tally and sheet.hp.tally.stable)


def outcome_of(rule: Dying, roll: Roll) -> int:
    """What a roll against dying counts as."""
    if rule.revives and roll.natural >= rule.revives and roll.fails_by is None:
        return REVIVED
    if rule.fumble and roll.natural <= rule.fumble:
        return FUMBLE
    return FAILURE if roll.failed else SUCCESS


def after_roll(rule: Dying, hp: Pool, outcome: int) -> Pool:
    """HP after a roll against dying, which is nothing to someone who is not."""
    tally = hp.tally or Tally()
    if not is_down(hp) or tally.stable:
        return hp
    if outcome == REVIVED:
        return hp.moved(1)
    if outcome < 0:
        return after_wound(rule, hp, -outcome)
    is_stable = tally.successes + 1 >= rule.successes
    return hp.but(tally=Tally(stable=True) if is_stable else tally.but(successes=tally.successes + 1))


def after_damage(rule: Dying, before: Pool, after: Pool, amount: int, failures: int) -> Pool:
    """A hero's HP once damage has been taken off. If they were at 0, it counts as so many `failures`."""
    if rule.massive and is_down(after) and amount - before.current - (before.temp or 0) >= before.max:
        return after.set_to(-1)
    return after_wound(rule, after, failures) if is_down(before) else after


def after_wound(rule: Dying, hp: Pool, failures: int) -> Pool:
    """HP at 0, with so many more failures. Death is HP below 0, as in any game."""
    if not failures:
        return hp
    tally = hp.tally or Tally()
    if tally.failures + failures >= rule.failures:
        return hp.set_to(-1)
    return hp.but(tally=tally.but(failures=tally.failures + failures, stable=False))
