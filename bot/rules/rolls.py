"""A roll as the table remembers it, and what Fate can do to it."""

from functools import cached_property

from bot import dice
from bot.dice import Expression, Outcome, Source, Target
from bot.refusal import Refusal
from bot.rules import fate
from bot.rules.game import Game
from bot.rules.stats import Part, total
from bot.rules.value import Value


class Bonus(Value):
    amount: int
    repeat: int = 0  # which of a repeated roll's totals it raises


class Roll(Value):
    dice: str  # as typed
    names: dict[str, int] = {}  # the values that names in it had at the time
    check: str | None = None
    parts: tuple[Part, ...] = ()
    difficulty: Target | None = None
    mark_naturals: bool = False
    notes: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    rerolls: int = 0

    @property
    def expression(self) -> Expression:
        return dice.parse(self.dice, (lambda: self.names) if self.names else None)

    @property
    def target(self) -> Target | None:
        return self.difficulty or self.expression.target

    @cached_property
    def outcome(self) -> Outcome:
        return dice.roll(self.expression, dice.scripted(self.faces))

    def added(self, repeat: int = 0) -> int:
        """All that goes on top of the dice expression."""
        return total(self.parts) + sum(bonus.amount for bonus in self.bonuses if bonus.repeat == repeat)

    @property
    def totals(self) -> list[int]:
        return [value + self.added(repeat) for repeat, value in enumerate(self.outcome.totals)]

    @property
    def failed(self) -> bool:
        """Whether it is a single roll that missed its target."""
        return bool(self.expression.repeats == 1 and self.target and not self.target.met_by(self.totals[0]))

    def thrown(self, source: Source) -> "Roll":
        recorder = dice.Recorder(source)
        outcome = dice.roll(self.expression, recorder)
        roll = self.but(faces=tuple(recorder.faces))
        roll.__dict__["outcome"] = outcome  # spares playing the faces back
        return roll


def free_roll(typed: str, names: dice.Names | None) -> Roll:
    """A /roll, not yet thrown."""
    return Roll(dice=typed, names=dict(dice.parse(typed, names).names))


def reroll(game: Game, roll: Roll, source: Source, *, forced: bool) -> Roll:
    fate.require_reroll(game, roll.rerolls, "That roll")
    new = roll.thrown(source)
    if not game.fate.new_result_stands:
        low_is_good = bool(roll.target and roll.target.sign.startswith("<"))
        new = (min if forced != low_is_good else max)(new, roll, key=lambda either: sum(either.totals))
    return new.but(rerolls=roll.rerolls + 1, bonuses=roll.bonuses if game.fate.bonus_survives_reroll else ())


def may_take_bonus(game: Game, roll: Roll) -> bool:
    return len(roll.bonuses) < game.fate.bonuses_per_roll


def require_bonus(game: Game, roll: Roll) -> None:
    if not may_take_bonus(game, roll):
        raise Refusal("That roll already has its Fate bonus, and can't take another.")


def with_bonus(roll: Roll, amount: int, repeat: int = 0) -> Roll:
    if not 0 <= repeat < roll.expression.repeats:
        raise Refusal(
            f"That roll has no total number {repeat + 1}. Choose from 1 to {roll.expression.repeats}."
        )
    return roll.but(bonuses=(*roll.bonuses, Bonus(amount=amount, repeat=repeat)))
