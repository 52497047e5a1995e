"""A roll as the table remembers it, and what Fate can do to it."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Final, Literal

from bot import dice
from bot.dice import Expression, FullName, Outcome, Source, Target
from bot.language import game_term, sentences, storable, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules.amounts import Amount
from bot.rules.game import Game
from bot.rules.game.judging import PLAIN, Edge, Meet, Under, Way
from bot.rules.play import fate
from bot.rules.sheets.kit import Effect
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.stats import Part, effects_on, total
from bot.rules.value import Value

READING = dice.READING  # the version of the notation
# What can be at stake: a dying hero's life; effects that a failure ends, or a success; a place in the order.
DEATH: Final = "death"
CONCENTRATION: Final = "concentration"
ENDING: Final = "ending"
PLACE: Final = "place"
_USUAL_SIDES = ("4", "6", "8", "10", "12", "20", "100")
_FAILS_ANYWAY = tr("An effect makes that roll fail, whatever the dice show.")
_ONLY_A_COMMENT = storable("{name} is only a comment here. To add it, write “{spelling}”.")


class Bonus(Value):
    """What a Fate Point has added to a roll."""

    amount: int
    repeat: int = 0  # which of a repeated roll's totals it raises


class HpMove(Value):
    """The damage or healing that a roll was the amount of."""

    character_id: int
    entry: int
    healing: bool
    others: tuple[int, ...] = ()  # who else took the same dice
    pool: str | None = None  # if they were a loss from one that is not HP
    takes: dict[
        int, tuple[str, ...]
    ] = {}  # by character, any of “resist” and the like that they had against it

    @property
    def targets(self) -> tuple[int, ...]:
        """Everyone that it fell on."""
        return self.character_id, *self.others


class Share(Value):
    """The part of a damage roll that is of one type, or that falls on one pool."""

    dice: str
    flat: int = 0  # what the roll's named terms add to it
    type: str | None = None
    pool: str | None = None  # if it is not HP
    magical: bool | None = None
    saved: Literal["half", "none"] | None = None  # as in a `DamagePart`


class Stake(Value):
    """What hangs on a check, and has to be settled again if Fate changes it."""

    kind: Literal["death", "concentration", "ending", "place"]
    entry: int = 0  # in which it was first settled
    effects: tuple[tuple[int, str, Effect], ...] = ()  # that it may end, each with its bearer and its name


class Roll(Value):
    """Dice and all that is needed to judge them again. It has no `faces` until it is thrown.

    Its title, terms and notes are stored in English, or in the game file's names. `roll_text` words them."""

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
    ask: int | None = None  # the call for a check that it answers
    uses_up: tuple[str, ...] = ()  # the effects that end with it
    reading: int = 1  # the version of the notation that `dice` is in
    first_faces: tuple[int, ...] = ()  # once Fate has re-rolled it
    for_gm: bool = False  # while it is secret, it is so from its maker too
    way: Way | None = None  # how it is judged, unless that is plainly
    announced: bool = False  # whether it answers an /ask, where the table sees even a secret roll being made
    players_words: tuple[str, ...] | None = None  # the terms that a player named; old rolls don't say
    of: str | None = None  # the game's check behind it, where that is not its title
    edges: tuple[tuple[str, Edge], ...] = ()  # each cause of one; a hidden effect, or the option, has no name
    fails_by: str | None = None  # the effect that makes it fail whatever the dice show, likewise
    shares: tuple[Share, ...] = ()  # of damage, in the order of their dice
    stake: Stake | None = None
    may_push: bool = False
    pushed: bool = False
    taught: bool = False  # whether its roller has gained a mark or Expoints by it

    @property
    def expression(self) -> Expression:
        """Its dice, read as they were when it was made."""
        return dice.parse(self.dice, self._values if self.names else None, reading=self.reading)

    def _values(self) -> dict[str, int]:
        return {FullName(name) if name in self.in_full else name: value for name, value in self.names.items()}

    @property
    def judge(self) -> Meet:
        """Its way of being judged."""
        return self.way or PLAIN

    def _fate(self, repeat: int = 0) -> int:
        return sum(bonus.amount for bonus in self.bonuses if bonus.repeat == repeat)

    @property
    def target(self) -> Target | None:
        """What a single roll's total has to meet, if anything."""
        if self.way:
            return self.way.target(self.difficulty, total(self.parts), self._fate())
        return self.difficulty or self.expression.target

    @property
    def targets(self) -> list[Target | None]:
        """What each total has to meet."""
        return (
            [self.target] if self.way else [self.difficulty or each.target for each in self.expression.each]
        )

    @cached_property
    def score(self) -> int:
        """What a single roll counts for against another."""
        return self.judge.score(self.totals[0], self.ability)

    @property
    def ability(self) -> int:
        """All that the sheet, the situation and Fate add up to, for a single roll."""
        return total(self.parts) + self._fate()

    @property
    def kept_faces(self) -> list[int]:
        """The faces of a check's last dice that count. In a pool, those are the pool."""
        throw = self.outcome.throws[0][-1]
        return [face for place, face in enumerate(throw.values) if place not in throw.dropped]

    @property
    def words(self) -> str:
        """What the game calls a single roll's result, if anything."""
        return self.way.words(self.totals[0], self.ability, self.kept_faces) if self.way else ""

    @property
    def natural(self) -> int:
        """What a check's own dice came to."""
        return self.outcome.throws[0][0].total

    @property
    def is_natural(self) -> bool:
        """Whether a check's die shows its lowest or its highest face, in a game that marks those."""
        return self.mark_naturals and self.natural in (1, len(self.expression.terms[0].faces))

    @cached_property
    def outcome(self) -> Outcome:
        """What the dice came to, played back from their faces."""
        return dice.roll(self.expression, dice.scripted(self.faces))

    def added(self, repeat: int = 0) -> int:
        """All that goes on top of the dice expression."""
        return self.judge.added(total(self.parts), self._fate(repeat))

    @cached_property
    def totals(self) -> list[int]:
        """The result of each repeat, with all that is added to the dice."""
        return [value + self.added(repeat) for repeat, value in enumerate(self.outcome.totals)]

    @property
    def failed(self) -> bool:
        """Whether it is a single roll that missed its target, or that an effect has made fail."""
        if self.fails_by is not None:
            return True
        return bool(self.expression.repeats == 1 and self.target and not self.target.met_by(self.totals[0]))

    @cached_property
    def share_totals(self) -> list[int]:
        """What each of its shares comes to. All else that is added goes to the first."""
        faces = dice.scripted(self.faces)
        totals = [dice.roll(dice.parse(each.dice), faces).totals[0] + each.flat for each in self.shares]
        return [self.totals[0] - sum(totals[1:]), *totals[1:]]

    def thrown(self, source: Source) -> "Roll":
        """The same roll with new faces from `source`."""
        recorder = dice.Recorder(source)
        outcome = dice.roll(self.expression, recorder)
        roll = self.but(faces=tuple(recorder.faces))
        roll.__dict__["outcome"] = outcome  # spares playing the faces back
        return roll


def free_roll(typed: str, names: dice.Names | None) -> Roll:
    """A /roll, not yet thrown."""
    used = dice.parse(typed, names).names
    in_full = tuple(str(name) for name, _ in used if isinstance(name, FullName))
    return Roll(
        dice=typed, names={str(name): value for name, value in used}, in_full=in_full, reading=READING
    )


def typed_roll(typed: str, names: dice.Names | None) -> Roll:
    """As `free_roll`, where a number alone must be a slip. It has a note if its comment names a score."""
    roll = free_roll(typed, names)
    expression = roll.expression
    if expression.text.isdigit() or (expression.target and not expression.terms):
        meant = (f"d{expression.text}",) if expression.text in _USUAL_SIDES and not expression.comment else ()
        advice = tr("Did you mean {name}?", name=f"“{meant[0]}”") if meant else tr("Add some, as in 1d20+5.")
        raise dice.Mistake(sentences(tr("There are no dice in this."), advice), typed, 0, meant)
    is_bare = expression.comment and expression.plus == 0 and not expression.names and "#" not in typed
    with suppress(Refusal):  # one who may not roll their scores yet has no use for the note
        if is_bare and names and (name := _named_in(expression.comment, names())):
            spelling = f"{expression.terms[0].text}+{name}"
            return roll.but(notes=(_ONLY_A_COMMENT.format(name=name, spelling=spelling),))
    return roll


def _named_in(comment: str, names: Collection[str]) -> str | None:
    return exact(re.sub(r"(?i)\s+(?:check|roll|save|test)$", "", comment), names)


def compose_roll(
    sheet: Sheet,
    title: str,
    dice_text: str,
    parts: Iterable[Part],
    added: Iterable[tuple[str, Amount]],
    touching: Collection[str],
    *,
    mark_naturals: bool = False,
    own_skills: Iterable[str] = (),
) -> Roll:
    """A roll from a sheet, not yet thrown: its own dice and parts, then what gear or the situation has
    `added`, then the effects on the names `touching` it. Each is a named term, and dice stay dice.

    Give the title and the labels untranslated. Those of the sheet's gear and effects, and the `own_skills`
    among the parts, are noted as a player's words."""
    parts, added, from_effects = tuple(parts), list(added), effects_on(sheet, touching)
    terms = [*added, *from_effects]
    typed = [*own_skills, *(name for name, _ in from_effects if not sheet.effects[name].condition)]
    typed += [name for name, amount in added if name in sheet.weapons and (amount.flat or amount.dice)]
    if sheet.worn and (sheet.worn, sheet.armours.get(sheet.worn)) in parts:
        typed.append(sheet.worn)
    labelled = "".join(f"{amount.dice_text}[{_as_label(name)}]" for name, amount in terms if amount.dice)
    if len(labelled) > dice.MAX_LENGTH // 2:
        labelled = "".join(amount.dice_text for _, amount in terms)
    return Roll(
        reading=READING,
        dice=dice_text + labelled,
        check=title,
        parts=(*parts, *((name, amount.flat) for name, amount in terms if amount.flat)),
        mark_naturals=mark_naturals,
        players_words=tuple(typed),
        uses_up=tuple({name: None for name, _ in from_effects if sheet.effects[name].ends == "next-roll"}),
    )


def _as_label(name: str) -> str:
    return " ".join(re.findall(r"\w+", name))[:20].strip() or "effect"


def without_spent_effects(sheet: Sheet, roll: Roll) -> Roll:
    """A roll that was put together a while ago, without the effects that another has used up since."""
    for name in (each for each in roll.uses_up if each not in sheet.effects):
        its_dice = rf"(?:[-+][0-9]+d[0-9]+)+\[{re.escape(_as_label(name))}\]"
        parts = tuple(part for part in roll.parts if part[0] != name)
        roll = roll.but(dice=re.sub(its_dice, "", roll.dice), parts=parts)
    return roll


def usual_bonus(roll: Roll) -> float:
    """What a check adds to its own die, on average."""
    others = [] if roll.way else re.findall(r"([-+][0-9]+)d([0-9]+)", re.sub(r"\[.*?\]", "", roll.dice))
    return total(roll.parts) + sum(int(number) * (int(sides) + 1) / 2 for number, sides in others)


def is_awaited(sheet: Sheet, roll: Roll) -> bool:
    """Whether the character has bought a bonus for this very kind of roll."""
    return bool(sheet.bonuses_waiting) and sheet.waiting_for == (roll.check or "").partition(" with ")[0]


def apply_waiting_bonus(game: Game, sheet: Sheet, roll: Roll, *, started: bool = True) -> tuple[Roll, Sheet]:
    """A thrown roll with any bonus that was waiting for it, and the sheet less that and the effects that end
    with it. A bonus for no roll in particular goes to one that the character has `started`."""
    if roll.uses_up:
        sheet = sheet.but(effects={n: each for n, each in sheet.effects.items() if n not in roll.uses_up})
    is_due = is_awaited(sheet, roll) if sheet.waiting_for else started
    if not (sheet.bonuses_waiting and is_due and _takes_waiting_bonus(roll) and _suits_bonus(game, roll)):
        return roll, sheet
    left = sheet.bonuses_waiting - 1
    return with_bonus(roll, game.fate.before), sheet.but(
        bonuses_waiting=left, waiting_for=sheet.waiting_for if left else None
    )


def reroll(game: Game, roll: Roll, source: Source, *, forced: bool, harmful: bool = False) -> Roll:
    """The roll thrown again. It is `harmful` if it is the damage that its own roller takes."""
    require_reroll(game, roll)
    new = roll.thrown(source)
    if not game.fate.new_result_stands:
        new = (min if forced != harmful else max)(new, roll, key=_merit)
    return new.but(
        rerolls=roll.rerolls + 1,
        bonuses=roll.bonuses if game.fate.bonus_survives_reroll else (),
        first_faces=roll.first_faces or roll.faces,
    )


def require_reroll(game: Game, roll: Roll) -> None:
    """Refuses a re-roll past the table's limit, or one that could change nothing."""
    if roll.fails_by is not None:
        raise Refusal(_FAILS_ANYWAY)
    fate.require_reroll(game, roll.rerolls)


def ends_effects(roll: Roll) -> bool:
    """Whether a roll ends the effects that hang on it."""
    return bool(roll.stake and roll.stake.effects) and roll.failed == (
        roll.stake and roll.stake.kind == CONCENTRATION
    )


def can_push(roll: Roll) -> bool:
    """Whether a check has failed, and may be rolled once more for that."""
    is_fumble = isinstance(roll.way, Under) and roll.way.is_fumble(roll.totals[0], roll.ability)
    return roll.may_push and roll.failed and roll.fails_by is None and not (roll.pushed or is_fumble)


def push(roll: Roll, source: Source) -> Roll:
    """A failed check thrown once more."""
    if not can_push(roll):
        raise Refusal(tr("That roll can't be pushed. A push is one more try at a check that has failed."))
    return roll.thrown(source).but(pushed=True, first_faces=roll.first_faces or roll.faces)


def _is_low_good(roll: Roll, repeat: int) -> bool:
    """Bonus and penalty dice are for games that roll under, whether or not a target is given."""
    if target := roll.targets[repeat]:
        return target.sign.startswith("<")
    return any(term.tens for term in roll.expression.each[repeat].terms)


def _merit(roll: Roll) -> tuple[int, int]:
    signed = (-total if _is_low_good(roll, repeat) else total for repeat, total in enumerate(roll.totals))
    return successes(roll), sum(signed)


def _bonus_would_harm(roll: Roll, amount: int) -> bool:
    """Whether adding could only take a roll further from what it needs."""
    return not any(bonus_could_help(roll, amount, repeat) for repeat in range(roll.expression.repeats))


def bonus_could_help(roll: Roll, amount: int, repeat: int) -> bool:
    """Whether more is better for one of a roll's totals."""
    if roll.way:  # a game's own way sees to it
        return True
    if (target := roll.targets[repeat]) and target.sign == "=":
        return target.met_by(roll.totals[repeat] + amount)
    return not _is_low_good(roll, repeat)


def successes(roll: Roll) -> int:
    """How many of a roll's totals meet their targets."""
    return sum(
        target.met_by(total) for target, total in zip(roll.targets, roll.totals, strict=True) if target
    )


def _takes_waiting_bonus(roll: Roll) -> bool:
    """Whether a bonus bought beforehand goes to this roll. If more might be worse, it waits for another."""
    single = roll.expression.repeats == 1 and bool(roll.faces)
    return single and (
        bool(roll.way) or not (_is_low_good(roll, 0) or (roll.target and roll.target.sign == "="))
    )


def _suits_bonus(game: Game, roll: Roll) -> bool:
    """Where checks roll under, the bonus is on the scale of a skill: ten more damage is another matter."""
    return bool(roll.way or not (game.checks and game.checks.under))


def _against_bonus(game: Game, roll: Roll) -> str | None:
    words = game.words
    if roll.fails_by is not None:
        return _FAILS_ANYWAY
    if not game.fate.after:
        reason = tr("{game} has no bonus after a roll.", game=game_term(game.name))
    elif not _suits_bonus(game, roll):
        reason = tr("In {game} a bonus is for checks.", game=game_term(game.name))
    elif roll.hp:
        reason = tr("Your latest roll is damage or healing, which takes no {Fate} bonus.", words=words)
    elif len(roll.bonuses) >= game.fate.bonuses_per_roll:
        return tr("That roll already has its {Fate} bonus, and can't take another.", words=words)
    elif not _bonus_would_harm(roll, game.fate.after):
        return None
    elif target := roll.targets[0]:
        reason = tr("That roll has to be {target}, so a bonus would not help.", target=str(target))
    else:
        reason = tr("That roll has to be low, so a bonus would not help.")
    return sentences(reason, tr("{Fate} can re-roll it.", words=words))


def may_take_bonus(game: Game, roll: Roll) -> bool:
    """Whether the rules let Fate add to a roll that has been made."""
    return bool(game.fate.after) and not _against_bonus(game, roll)


def require_bonus(game: Game, roll: Roll) -> None:
    """Refuses a roll that may take no bonus, and says why."""
    if reason := _against_bonus(game, roll):
        raise Refusal(reason)


def with_bonus(roll: Roll, amount: int, repeat: int = 0) -> Roll:
    """The roll with Fate's bonus on one of its totals."""
    if not 0 <= repeat < roll.expression.repeats:
        raise Refusal(
            tr(
                "That roll has no total number {number}. Choose from 1 to {most}.",
                number=repeat + 1,
                most=roll.expression.repeats,
            )
        )
    return roll.but(bonuses=(*roll.bonuses, Bonus(amount=amount, repeat=repeat)))
