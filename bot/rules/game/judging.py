"""The ways in which a check is judged. Each is a section of a game file, and is stored with the rolls that it
judges. `ability` is all that the sheet and the situation add up to, and `fate` what Fate has added."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from bot.dice import Target
from bot.language import ENGLISH, Text, Voice, game_term, joined, sentences, tr, tr_plural, voice
from bot.refusal import Refusal
from bot.rules.game._bands import band
from bot.rules.value import Value

Edge = Literal["advantage", "disadvantage"]
_Words = Annotated[str, Field(min_length=1, max_length=100)]
_Whole = Annotated[int, Field(ge=-1000, le=1000, strict=True)]
Ladder = Annotated[dict[int, _Words], Field(max_length=30)]  # by the lowest total that each word is for
_MOST_DICE = 100


def _with_edge(count: int, sides: str, edge: Edge | None, better: str = "h") -> str:
    """One die more, and the best or the worst of them set aside."""
    if not edge:
        return f"{count}d{sides}"
    worse = "l" if better == "h" else "h"
    return f"{count + 1}d{sides}k{better if edge == 'advantage' else worse}{count}"


def _outcome(total: int, target: Target, words: str | None = None) -> str:
    is_met = target.met_by(total)
    said = words or (tr("Success") if is_met else tr("Failure"))
    return said if voice().plain else joined(" ", ["✅" if is_met else "❌", said])


def _needing(outcome: str, sign: str, needed: object) -> str:
    match sign:
        case ">=":
            # Translators: {outcome} is “Success”, “Failure” or the like, and {needed} the total to reach.
            return tr("{outcome}, needing {needed}", outcome=outcome, needed=needed)
        case ">":
            return tr("{outcome}, needing over {needed}", outcome=outcome, needed=needed)
        case "<=":
            return tr("{outcome}, needing at most {needed}", outcome=outcome, needed=needed)
        case "<":
            return tr("{outcome}, needing under {needed}", outcome=outcome, needed=needed)
    return tr("{outcome}, needing exactly {needed}", outcome=outcome, needed=needed)


def _share(ability: int, by: int) -> int:
    """The number to roll under, which no penalty takes below 0."""
    return max(0, ability) // by


def _in_a_sentence(grade: str, spoken: Voice) -> str:
    """“Hard success” as “a hard success”. A grade in any other words stays as its file has it."""
    if spoken.language != ENGLISH or grade in spoken.names or not grade.lower().endswith("success"):
        return game_term(grade).wording(spoken)
    return f"{'an' if grade[0] in 'AEIOUaeiou' else 'a'} {grade.lower()}"


class Meet(Value):
    """The dice plus the ability, against a difficulty. The other ways say how they differ from this."""

    @property
    def judges_alone(self) -> bool:
        """Whether a roll succeeds or fails with no difficulty given."""
        return False

    def dice(self, count: int, sides: str, ability: int, more: str, edge: Edge | None) -> str:
        """What is thrown. `more` is any dice that effects add, each with its sign."""
        return _with_edge(count, sides, edge) + more

    def added(self, ability: int, fate: int) -> int:
        """What goes on top of the dice."""
        return ability + fate

    def difficulty(self, number: int, ties_succeed: bool) -> Target:
        """The difficulty that was typed, as it is kept."""
        return Target(">=" if ties_succeed else ">", number)

    def target(self, difficulty: Target | None, ability: int, fate: int) -> Target | None:
        """What the total has to meet."""
        return difficulty

    def score(self, total: int, ability: int) -> int:
        """What is compared, when one roll is set against another."""
        return total

    def figure(self, ability: int) -> str:
        """An ability, as a sheet shows it."""
        return f"{ability:+}"

    def words(self, total: int, ability: int, faces: list[int]) -> str:
        """What the game calls this result, if anything."""
        return ""

    def verdict(self, total: int, target: Target | None, words: str, *, is_hidden: bool = False) -> str:
        """The result in plain text. The ability of a foe `is_hidden`."""
        return _needing(_outcome(total, target), target.sign, target.number) if target else ""

    def state(
        self, total: int, target: Target | None, ability: int, faces: list[int], *, is_hidden: bool = False
    ) -> str:
        """The total and then what it means, in a line of plain text. The ability of a foe `is_hidden`."""
        return joined(": ", [total, self.words(total, ability, faces)])


class Rungs(Meet):
    """With a word for each total."""

    ladder: Ladder

    def words(self, total: int, ability: int, faces: list[int]) -> str:
        """The rung that the total reaches."""
        return game_term(band(self.ladder, total))

    def verdict(self, total: int, target: Target | None, words: str, *, is_hidden: bool = False) -> str:
        """The rung that was reached, and the one that was needed."""
        if not target:
            return words
        needed = joined(" ", [game_term(band(self.ladder, target.number)), f"({target.number})"])
        return _needing(joined(": ", [_outcome(total, target), words]), target.sign, needed)


class Under(Meet):
    """The die, at or under the ability. A difficulty divides that."""

    better: Annotated[
        dict[_Words, Annotated[int, Field(ge=2, le=100, strict=True)]], Field(max_length=5)
    ] = {}
    fumble: _Whole | None = None
    # By the ability that a character is below, the lowest roll that is a fumble for them.
    fumble_below: Annotated[dict[int, _Whole], Field(max_length=5)] = {}
    critical: _Whole | None = None
    unit: str = Field("", max_length=4, pattern=r"^[\p{L} %°]*$")

    @property
    def judges_alone(self) -> bool:
        """Always, as the ability is the target."""
        return True

    def dice(self, count: int, sides: str, ability: int, more: str, edge: Edge | None) -> str:
        """Low is good, so an effect's helpful dice are taken off."""
        less = more.translate(str.maketrans("+-", "-+"))
        if edge and (count, sides) == (1, "100"):
            return f"1d100{'bonus' if edge == 'advantage' else 'penalty'}1{less}"
        return _with_edge(count, sides, edge, better="l") + less

    def added(self, ability: int, fate: int) -> int:
        """Nothing: the ability and Fate move the target."""
        return 0

    def difficulty(self, number: int, ties_succeed: bool) -> Target:
        """Keeps the divisor, and refuses one that no grade of success goes as far as."""
        if not 1 <= number <= max(self.better.values(), default=1):
            # Translators: the difficulty that asks for a grade of success, as in “2 for Hard success”.
            harder = [tr("{by} for {grade}", by=by, grade=game_term(n)) for n, by in self.better.items()]
            choices = joined(", ", [tr("1 as usual"), *harder])
            divides = tr("Here the difficulty divides the skill: {choices}.", choices=choices)
            raise Refusal(sentences(divides, tr("To move it, use bonus.")))
        return Target("<=", number)

    def target(self, difficulty: Target | None, ability: int, fate: int) -> Target:
        """The ability's share, kept between a critical and a fumble."""
        most = _share(ability + fate, difficulty.number if difficulty else 1)
        if self.critical is not None:
            most = max(most, self.critical)
        fumble = self._least_fumble(ability + fate)
        return Target("<=", most if fumble is None else min(most, fumble - 1))

    def _least_fumble(self, ability: int) -> int | None:
        wider = [least for below, least in self.fumble_below.items() if ability < below]
        return min(wider if self.fumble is None else [self.fumble, *wider], default=None)

    def is_fumble(self, total: int, ability: int) -> bool:
        """Whether a total is the worst kind of failure, for someone of this ability."""
        fumble = self._least_fumble(ability)
        return fumble is not None and total >= fumble

    def _is_critical(self, total: int) -> bool:
        return self.critical is not None and total <= self.critical

    def _grade(self, total: int, ability: int) -> str:
        reached = [name for name, by in self.better.items() if total <= _share(ability, by)]
        return max(reached, key=self.better.__getitem__, default="")

    def score(self, total: int, ability: int) -> int:
        """The grade of success, from 0 for a failure."""
        if self.is_fumble(total, ability):
            return 0
        if self._is_critical(total):
            return len(self.better) + 2
        return sum(total <= _share(ability, by) for by in (1, *self.better.values()))

    def figure(self, ability: int) -> str:
        """The number to roll under, such as 45%."""
        return f"{max(0, ability)}{self.unit}"

    def words(self, total: int, ability: int, faces: list[int]) -> str:
        """A fumble, a critical or the best grade reached; nothing for a plain success or failure."""
        if self.is_fumble(total, ability):
            return tr("Fumble")
        if self._is_critical(total):
            return tr("Critical")
        grade = self._grade(total, ability)
        return grade and game_term(grade)

    def verdict(self, total: int, target: Target | None, words: str, *, is_hidden: bool = False) -> str:
        """The grade and the target, without the total. `state` says it with the total."""
        assert target
        said = _outcome(total, target, words if target.met_by(total) or words == tr("Fumble") else None)
        return said if is_hidden else _needing(said, "<=", target.number)

    def state(
        self, total: int, target: Target | None, ability: int, faces: list[int], *, is_hidden: bool = False
    ) -> str:
        """Such as “26, under 35: a hard success”, with the number that this grade had to be under."""
        assert target
        if (is_fumble := self.is_fumble(total, ability)) or self._is_critical(total):
            return joined(": ", [total, tr("a fumble") if is_fumble else tr("a critical")])
        if target.met_by(total):
            grade = self._grade(total, ability)
            most = min(target.number, _share(ability, self.better.get(grade, 1)))
            outcome = Text(partial(_in_a_sentence, grade)) if grade else tr("a success")
        else:
            most, outcome = target.number, tr("a failure")
        if is_hidden:
            return joined(": ", [total, outcome])
        if total < most:
            return tr("{total}, under {most}: {outcome}", total=total, most=most, outcome=outcome)
        if total > most:
            return tr("{total}, over {most}: {outcome}", total=total, most=most, outcome=outcome)
        return tr("{total}, right on {most}: {outcome}", total=total, most=most, outcome=outcome)


class Bands(Meet):
    """The dice plus the ability, looked up in a table. The lowest band is a failure."""

    bands: Ladder

    @property
    def judges_alone(self) -> bool:
        """Always, as the table says what each total means."""
        return True

    def difficulty(self, number: int, ties_succeed: bool) -> Target:
        """Refuses any, as the bands are fixed."""
        raise Refusal(tr("Here a roll is judged by its total alone, so it takes no difficulty. Use bonus."))

    def target(self, difficulty: Target | None, ability: int, fate: int) -> Target:
        """The lowest total that is no failure."""
        return Target(">=", sorted(self.bands)[1])

    def score(self, total: int, ability: int) -> int:
        """The band that the total is in, from 0 for a failure."""
        return sum(total >= least for least in sorted(self.bands)[1:])

    def words(self, total: int, ability: int, faces: list[int]) -> str:
        """What the table says of this total."""
        return game_term(band(self.bands, total))

    def verdict(self, total: int, target: Target | None, words: str, *, is_hidden: bool = False) -> str:
        """The band's words, marked as a success or a failure."""
        assert target
        return _outcome(total, target, words)


class Count(Meet):
    """As many dice as the ability, and at least one. The total is the successes among them."""

    success: _Whole
    botch: _Whole | None = None
    needed: _Whole = 1
    glitch: bool = False  # whether it is told when over half the dice show 1

    @property
    def judges_alone(self) -> bool:
        """Always, as the file says how many successes are needed."""
        return True

    def dice(self, count: int, sides: str, ability: int, more: str, edge: Edge | None) -> str:
        """The pool. An effect's dice are thrown first, and change its size."""
        ability = min(ability, _MOST_DICE)
        if not more:
            return f"{_with_edge(max(1, ability), sides, edge)}t{self.success}"
        dropped = {"advantage": "dl1", "disadvantage": "dh1", None: ""}[edge]
        pool = f"min({_MOST_DICE}, max(1, {ability}{more}))"
        return f"({pool}{'+1' * bool(edge)})d{sides}{dropped}t{self.success}"

    def added(self, ability: int, fate: int) -> int:
        """The successes that Fate has bought."""
        return fate

    def target(self, difficulty: Target | None, ability: int, fate: int) -> Target:
        """The successes needed, which are never fewer than none."""
        needed = difficulty or Target(">=", self.needed)
        return needed if needed.number >= 0 else Target(">=", 0)

    def figure(self, ability: int) -> str:
        """The size of the pool, such as 5 dice."""
        return tr_plural("{count} die", "{count} dice", max(1, ability))

    def words(self, total: int, ability: int, faces: list[int]) -> str:
        """“Botch”, for no success and a die that is low enough; or else “Glitch”, for too many ones."""
        if self.botch is not None and not total and min(faces) <= self.botch:
            return tr("Botch")
        return tr("Glitch") if self.glitch and 2 * faces.count(1) > len(faces) else ""

    def verdict(self, total: int, target: Target | None, words: str, *, is_hidden: bool = False) -> str:
        """Whether the successes were enough, and any botch."""
        return joined(" · ", [super().verdict(total, target, words), words])

    def state(
        self, total: int, target: Target | None, ability: int, faces: list[int], *, is_hidden: bool = False
    ) -> str:
        """Such as “2 successes of 8 dice”. Those that Fate has added are told apart."""
        if is_hidden:
            return tr_plural("{count} success", "{count} successes", total)
        rolled, pool = sum(face >= self.success for face in faces), self.figure(len(faces))
        if rolled == total:
            # Translators: {pool} is a number of dice, such as “8 dice”.
            return tr_plural("{count} success of {pool}", "{count} successes of {pool}", total, pool=pool)
        return tr_plural(
            "{count} success, {rolled} of them from {pool}",
            "{count} successes, {rolled} of them from {pool}",
            total,
            rolled=rolled,
            pool=pool,
        )


Way = Rungs | Bands | Count | Under  # as stored, each is known by its fields
PLAIN = Meet()
