"""Damage by type: reading it, rolling it, and what a target who resists takes of it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from bot import dice
from bot.language import sentences, tr, tr_context
from bot.names import did_you_mean, exact, fold, misspelled, quoted, tidy, ways_to_type
from bot.refusal import Refusal
from bot.rules import formulas, limits
from bot.rules.amounts import Amount
from bot.rules.game import HP, Game, Term, modifiers
from bot.rules.game.modifiers import (
    AGAINST_DAMAGE,
    ALL,
    IMMUNE,
    MAGICAL,
    NONMAGICAL,
    RESIST,
    VULNERABLE,
    Modifier,
)
from bot.rules.play import checks, rolls
from bot.rules.play.rolls import Roll, Share
from bot.rules.sheets import stats
from bot.rules.sheets.kit import DamagePart
from bot.rules.sheets.sheet import Sheet
from bot.rules.typed import AND_WORDS

_BETWEEN = re.compile(
    rf"\s*[+＋,;]\s*(?![^(){{}}]*[)}}])|\s+(?:plus|{'|'.join(AND_WORDS)})\s+", re.IGNORECASE
)
_AFTER_ITS_AVERAGE = re.compile(r"(?<![\w)])[0-9]+\s*\(([0-9]+d[0-9][^()]*)\)")  # as in 13 (2d6 + 6)
_OVER_DICE = re.compile(r"/\s*[0-9]*d[0-9]", re.IGNORECASE)
_OF_A_NAME = tr_context("what may be typed, with commas between", "modifier, mod, bonus")
_MOST_WORDS_OF_A_TYPE = 4
_LEAST_PREFIX = 3
_UNTYPED = (Share(dice="0"),)


def read_formula(game: Game, sheet: Sheet, typed: str) -> str | None:
    """`1d8 + Strength`, with this sheet's names; None for anything else."""
    values = checks.named_values(game, sheet)
    own = list(checks.own_values(game, sheet))

    def own_name(name: str) -> str:
        shortened = (each for each in own for other in game.other_names.get(each, ()) if other[:3] == name)
        return name if name in own else exact(name, own, game.other_names) or next(shortened, name)

    return formulas.read(typed, values, own_name) or formulas.read(_in_full(game, typed), values, own_name)


def _in_full(game: Game, typed: str) -> str:
    """`Wisdom modifier + Prof` as `Wisdom + Proficiency`."""

    def stat_of(word: re.Match[str]) -> str:
        starting = [name for name in game.stats if fold(name).startswith(fold(word[0]))]
        return starting[0] if len(starting) == 1 and " " not in starting[0] else word[0]

    text = " ".join(word for word in typed.split() if fold(word) not in ways_to_type(_OF_A_NAME))
    return re.sub(rf"[^\W\d_]{{{_LEAST_PREFIX + 1},}}", stat_of, text)


def refusal_of(game: Game, sheet: Sheet, typed: str) -> Refusal:
    """For text that is no formula, with the name that one of its words may be a slip for."""
    own = list(checks.own_values(game, sheet))
    words = [
        word for word in re.findall(r"[^\W\d_]{3,}", typed)[:5] if not exact(word, own, game.other_names)
    ]
    hint = next(filter(None, (did_you_mean(word, own, game.other_names) for word in words)), None)
    return Refusal(sentences(tr("I can't read {typed}.", typed=quoted(typed)), hint))


def require_within_limits(formula: str) -> str:
    """Gives a formula back, or refuses one that is too much."""
    if problem := formulas.problem(formula):
        raise Refusal(problem)
    return formula


def read_parts(game: Game, sheet: Sheet, typed: str) -> tuple[DamagePart, ...]:
    """`1d8 + Strength slashing + 2d6 fire`, or `1d6 Sanity`. A type is that of all since the last one."""
    text = tidy(re.sub(r"\[([^\[\]]*)\]", r" \1", limits.modifiers(typed)))
    if _OVER_DICE.search(text):
        # Translators: “damage” and “saved” are the names of options, and stay English.
        raise Refusal(tr("Give what a failure takes in damage, and what a success takes in saved."))
    parts, sums = [], []
    for piece in filter(None, _BETWEEN.split(_AFTER_ITS_AVERAGE.sub(r"\1", text))):
        formula, kind = _split_off_type(game, sheet, piece)
        sums.append(formula)
        if kind:
            parts.append(_part(game, sheet, formulas.added_up(sums), kind))
            sums = []
    if sums and parts and not formulas.has_dice(formulas.added_up(sums)):  # 1d8 fire + 3
        parts[-1] = parts[-1].but(amount=formulas.added_up([parts[-1].amount, *sums]))
    elif sums:
        parts.append(DamagePart(amount=formulas.added_up(sums)))
    if not parts:
        raise Refusal(tr("That is blank."))
    if len(parts) > limits.DAMAGE_PARTS:
        raise Refusal(tr("Damage has {most} parts at most.", most=limits.DAMAGE_PARTS))
    if require_within_limits(formulas.added_up([part.amount for part in parts])).startswith("-"):
        raise Refusal(tr("An amount is never negative."))
    return tuple(parts)


def _split_off_type(game: Game, sheet: Sheet, piece: str) -> tuple[str, str]:
    words = piece.split()
    for length in range(len(words), max(0, len(words) - _MOST_WORDS_OF_A_TYPE - 1), -1):
        kind = " ".join(words[length:])
        is_a_name = kind and (modifiers.find_pool(game, kind) or exact(kind, sheet.pools))
        if not is_a_name and re.search(r"[^\w '-]|\d", kind):
            continue
        if formula := read_formula(game, sheet, " ".join(words[:length])):
            return formula, kind
    raise refusal_of(game, sheet, piece)


def _part(game: Game, sheet: Sheet, formula: str, kind: str) -> DamagePart:
    if pool := _find_pool(game, sheet, kind):
        return DamagePart(amount=formula, pool=None if pool == HP else pool)
    if exact(kind, checks.named_values(game, sheet)) and not exact(kind, game.damage_types, game.other_names):
        raise Refusal(tr("{typed} is on the sheet. To add it, put + before it.", typed=quoted(kind)))
    magical = modifiers.says(MAGICAL, kind) or None
    return DamagePart(amount=formula, type=modifiers.read_damage_type(game, kind), magical=magical)


def _find_pool(game: Game, sheet: Sheet, typed: str) -> str | None:
    """`Sanity`, `SAN` or `sanity points`. A near miss is refused, as it would be taken from HP instead."""
    if pool := modifiers.find_pool(game, typed) or exact(typed, sheet.pools):
        return pool
    if modifiers.find_damage_type(game, typed, game.damage_types):
        return None
    others, words = [name for name in game.pools if name != HP], typed.split()
    for name in others:
        spellings = [fold(name), *game.other_names.get(name, ())]
        if any(
            each.startswith(fold(word)) for each in spellings for word in words if len(word) >= _LEAST_PREFIX
        ):
            return name
    if near := misspelled(words[0], [name for name in others if len(name) > _LEAST_PREFIX]):
        unread = tr("I can't read {typed}.", typed=quoted(typed))
        raise Refusal(sentences(unread, did_you_mean(near, [near], game.other_names)))
    return None


def plan_roll(
    game: Game,
    sheet: Sheet,
    parts: Sequence[DamagePart],
    added: Iterable[tuple[str, Amount]] = (),
    terms: Sequence[Term] = (),
    *,
    is_dealt: bool = True,
    groups: Collection[str] = (),
) -> Roll:
    """The roll of some damage, not yet thrown. What is `added`, and the game's `terms`, go to its first part.
    So does all that adds to this character's damage, if it `is_dealt` by them, and to its `groups`."""
    title = game.attack.damage.name if game.attack else "Damage"
    worked = [checks.work_out(game, sheet, part.amount) for part in parts]
    shares = tuple(
        Share(
            dice=each.text(each.flat),
            flat=each.added - each.flat,
            type=part.type,
            pool=part.pool,
            magical=part.magical,
            saved=part.saved,
        )
        for part, each in zip(parts, worked, strict=True)
    )
    text = "".join(each.dice + (f"{each.flat:+}" if each.flat else "") for each in worked)
    named, touching = [part for each in worked for part in each.parts], set[str]()
    if is_dealt:
        behind = [Term(stat=name) for name, _ in named if name in sheet.attributes or name in game.stats]
        named += [*stats.parts_of(game, sheet, terms), *stats.additions(game, sheet, title)]
        touching = {title, *groups, *stats.stats_behind(game, sheet, [*behind, *terms])}
    roll = rolls.compose_roll(sheet, title, text.removeprefix("+") or "0", named, added, touching)
    return roll.but(shares=shares)


def plan_critical(roll: Roll) -> Roll:
    """The dice of a damage roll once more, not yet thrown."""

    def dice_alone(expression: dice.Expression) -> str:
        return formulas.dice_alone(expression).removeprefix("+") or "0"

    shares = tuple(each.but(dice=dice_alone(dice.parse(each.dice)), flat=0) for each in roll.shares)
    again = formulas.dice_alone(roll.expression)
    if any(each.saved for each in shares):  # what a save is made against is no part of the blow itself
        own = [formulas.dice_alone(dice.parse(each.dice)) for each in roll.shares]
        kept = "".join(text for text, each in zip(own, shares, strict=True) if not each.saved)
        again = kept + again.removeprefix("".join(own))
        shares = tuple(each.but(dice="0") if each.saved else each for each in shares)
    return Roll(dice=again.removeprefix("+") or "0", check="Critical", shares=shares, reading=roll.reading)


def after_save(roll: Roll, amounts: Sequence[int]) -> list[int]:
    """What each share of a hit comes to for a target who has made the save that follows it."""
    halves = {None: 2, "half": 1, "none": 0}
    return [n * halves[share.saved] // 2 for share, n in zip(roll.shares or _UNTYPED, amounts, strict=True)]


def kinds_of(kind: str | None, *, magical: bool | None) -> list[str]:
    """The names by which a defence may go against damage of one type."""
    return [kind, *[f"{NONMAGICAL} {kind}"] * (not magical)] if kind else []


def defences(sheet: Sheet, types: Iterable[str | None]) -> tuple[Modifier, ...]:
    """What a character resists, is immune to or is vulnerable to, among these types of damage."""
    if not sheet.effects:
        return ()
    wanted = {ALL, *(fold(each) for each in types if each)}
    found = (each for _, each in stats.keywords_on(sheet, AGAINST_DAMAGE) if fold(each.of) in wanted)
    return tuple(dict.fromkeys(found))


def after_defences(amount: int, kinds: Iterable[str], held: Collection[Modifier]) -> int:
    """What is taken of one part, which has these `kinds_of`."""
    wanted = {ALL, *map(fold, kinds)} if held else ()
    return taken(amount, [each.by for each in held if fold(each.of) in wanted])


def taken(amount: int, sorts: Collection[str]) -> int:
    """What is left of some damage after `RESIST` and the like. Several of a sort count as one."""
    if not sorts:
        return amount
    left = 0 if IMMUNE in sorts else max(0, amount) // (2 if RESIST in sorts else 1)
    return 2 * left if VULNERABLE in sorts else left


def by_pool(roll: Roll, amounts: Sequence[int], held: Collection[Modifier]) -> Counter[str]:
    """What a target loses from each pool, given what each of a roll's shares comes to for them."""
    lost = Counter[str]()
    for share, amount in zip(roll.shares or _UNTYPED, amounts, strict=True):
        kinds = kinds_of(share.type, magical=share.magical)
        lost[share.pool or HP] += amount if share.pool else after_defences(amount, kinds, held)
    return lost
