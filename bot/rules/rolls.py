"""A roll as the table remembers it, and what Fate can do to it."""

from functools import cached_property

from bot import dice
from bot.dice import Expression, FullName, Outcome, Source, Target
from bot.refusal import Refusal
from bot.rules import fate
from bot.rules.game import Game
from bot.rules.stats import Part, total
from bot.rules.value import Value


class Bonus(Value):
    amount: int
    repeat: int = 0  # which of a repeated roll's totals it raises


class HpMove(Value):
    """The damage or healing that a roll was the amount of."""

    character_id: int
    entry: int
    healing: bool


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
    in_full: tuple[str, ...] = ()  # those of `names` that no abbreviation stands for
    hp: HpMove | None = None
    revealed: bool = False

    @property
    def expression(self) -> Expression:
        return dice.parse(self.dice, self._values if self.names else None)

    def _values(self) -> dict[str, int]:
        return {FullName(name) if name in self.in_full else name: value for name, value in self.names.items()}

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
    used = dice.parse(typed, names).names
    in_full = tuple(str(name) for name, _ in used if isinstance(name, FullName))
    return Roll(dice=typed, names={str(name): value for name, value in used}, in_full=in_full)


def reroll(game: Game, roll: Roll, source: Source, *, forced: bool, harmful: bool = False) -> Roll:
    """The roll thrown again. It is `harmful` if it is the damage that its own roller takes."""
    fate.require_reroll(game, roll.rerolls, "That roll")
    new = roll.thrown(source)
    if not game.fate.new_result_stands:
        low_is_good = harmful or bool(roll.target and roll.target.sign.startswith("<"))
        new = (min if forced != low_is_good else max)(new, roll, key=lambda either: sum(either.totals))
    return new.but(rerolls=roll.rerolls + 1, bonuses=roll.bonuses if game.fate.bonus_survives_reroll else ())


def _bonus_would_harm(roll: Roll, amount: int) -> bool:
    """Whether adding could only take a roll further from what it needs."""
    target = roll.target
    if target and target.sign == "=":
        return not any(target.met_by(total + amount) for total in roll.totals)
    return bool(target and target.sign.startswith("<"))


def successes(roll: Roll) -> int:
    """How many of a roll's totals meet its target."""
    return sum(map(roll.target.met_by, roll.totals)) if roll.target else 0


def takes_waiting_bonus(roll: Roll) -> bool:
    """Whether a bonus bought beforehand goes to this roll. If more might be worse, it waits for another."""
    single = roll.expression.repeats == 1 and bool(roll.faces)
    return single and (not roll.target or roll.target.sign.startswith(">"))


def _against_bonus(game: Game, roll: Roll) -> str | None:
    if roll.hp:
        return "Your latest roll is damage or healing, which takes no Fate bonus. Fate can re-roll it."
    if len(roll.bonuses) >= game.fate.bonuses_per_roll:
        return "That roll already has its Fate bonus, and can't take another."
    if _bonus_would_harm(roll, game.fate.after):
        return f"That roll has to be {roll.target}, so a bonus would not help. Fate can re-roll it."
    return None


def may_take_bonus(game: Game, roll: Roll) -> bool:
    """Whether the rules let Fate add to a roll that has been made."""
    return not _against_bonus(game, roll)


def require_bonus(game: Game, roll: Roll) -> None:
    """Refuses a roll that may take no bonus, and says why."""
    if reason := _against_bonus(game, roll):
        raise Refusal(reason)


def with_bonus(roll: Roll, amount: int, repeat: int = 0) -> Roll:
    if not 0 <= repeat < roll.expression.repeats:
        raise Refusal(
            f"That roll has no total number {repeat + 1}. Choose from 1 to {roll.expression.repeats}."
        )
    return roll.but(bonuses=(*roll.bonuses, Bonus(amount=amount, repeat=repeat)))
