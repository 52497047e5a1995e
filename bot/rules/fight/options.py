"""Reading an action's options as typed. One that can't be read is refused by name, with an example."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from bot.language import game_term, joined, sentences, tr, tr_context
from bot.names import did_you_mean, exact, fold, listed, pick, pick_to_change, quoted, tidy, ways_to_type
from bot.refusal import Refusal
from bot.rules import amounts, formulas, limits
from bot.rules.game import HP, Game, modifiers
from bot.rules.maps import shapes
from bot.rules.play import checks, damage, rests
from bot.rules.sheets import skills
from bot.rules.sheets.kit import EACH_FIGHT, HALF, Area, DamagePart, Modifier, Repeat, Save, Uses
from bot.rules.sheets.sheet import Sheet
from bot.rules.typed import AND_WORDS

_NONE = tr_context("what may be typed, with commas between", "none, nothing, no, -")
_HALF = tr_context("what may be typed, with commas between", "half, 1/2")
_TEMPORARY = tr_context("what may be typed, with commas between", "temp, temporary, temp HP, temporary HP")
_DIFFICULTY = tr_context("what may be typed, with commas between", "DC, difficulty, vs, against")
_SAVE = tr_context("what may be typed, with commas between", "save, saving, throw")
_ROUND = tr_context("what may be typed, with commas between", "round, turn")
_FIGHT = tr_context("what may be typed, with commas between", "fight, encounter, combat")
_PER = tr_context("what may be typed, with commas between", "per, a, each")
_LIST = re.compile(rf"\s*[,;]\s*|\s+(?:{'|'.join(AND_WORDS)})\s+|\s+\+\s+")
_TIMES = "[x×*]"
# 1/1d6, 1d4/2d6 or 0/1; but 1d6/2 is a division.
_SAVED_FIRST = re.compile(r"(?i)([0-9d+ ]+(?=/ ?[0-9]*d[0-9])|[01] ?(?=/ ?[0-9]))/ ?(.+)")


class NamedEffect(NamedTuple):
    """What an action's effect option says."""

    name: str | None
    modifies: tuple[Modifier, ...] = ()
    each_turn: tuple[Modifier, ...] = ()


def is_none(typed: str) -> bool:
    """Whether this takes an option away."""
    return fold(typed) in ways_to_type(_NONE)


@contextmanager
def _reading(option: str, example: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        # Translators: {option} is the name of an option, in English.
        lead = tr("The {option} option can't be used.", option=option)
        advice = tr("For example: {example}", example=example)
        raise Refusal(sentences(lead, refusal.sentence, advice)) from None


def _plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", limits.modifiers(typed))


def _an_attribute(game: Game) -> str:
    return next(map(game_term, game.attributes.names), "2")


def _formula(game: Game, sheet: Sheet, typed: str) -> str:
    if not (formula := damage.read_formula(game, sheet, typed)):
        raise damage.refusal_of(game, sheet, typed)
    return damage.require_within_limits(formula)


def _sum(game: Game, sheet: Sheet, typed: str) -> str:
    if formulas.has_dice(formula := _formula(game, sheet, typed)):
        raise Refusal(tr("Give numbers and names from the sheet, and no dice."))
    return formula


def read_hit(game: Game, sheet: Sheet, typed: str) -> str | None:
    """`+7`, `Ranged` or `Dexterity + Proficiency`."""
    if is_none(typed):
        return None
    roll = game_term(game.attack.roll) if game.attack else None
    with _reading("hit", listed(dict.fromkeys(filter(None, ["+7", roll])), "or")):
        return _sum(game, sheet, _plain(typed).removesuffix("%").removesuffix(" to hit"))


def read_attacks(game: Game, sheet: Sheet, typed: str) -> str | None:
    """`2`, or a sum from the sheet."""
    if is_none(typed):
        return None
    with _reading("attacks", "2"):
        return _sum(game, sheet, _plain(typed))


def read_save(game: Game, sheet: Sheet, typed: str) -> Save | None:
    """`Reflex Save 15`, `Will Save 8 + Wisdom` or `Composure`."""
    if is_none(typed):
        return None
    checks_of_game = game.checks
    usual = next(
        iter([*(checks_of_game.saves if checks_of_game else ()), *game.skill_attributes, *game.check_names]),
        "",
    )
    with _reading("save", joined(" ", [game_term(usual), None if game.way.judges_alone else 13])):
        if not checks_of_game:
            raise Refusal(tr("{game} has no checks. Use /roll.", game=game.name))
        label, rest = _split_check(game, _plain(typed))
        name = _find_save(game, sheet, label)
        if (name := checks.other_names(game).get(name, name)) not in game.check_names:
            raise Refusal(tr("There is no check called {typed}.", typed=quoted(label)))
        difficulty = _sum(game, sheet, rest) if rest else None
        number = checks.work_out(game, sheet, difficulty).added if difficulty else None
        roll = checks.plan_save(game, sheet, name, number)
        if not (difficulty or roll.judge.judges_alone):
            raise Refusal(tr("{check} needs a difficulty after it.", check=game_term(name)))
        if difficulty and checks_of_game.under and roll.way and formulas.names_in(difficulty):
            raise Refusal(tr("Here the difficulty divides the skill, so it is a plain number."))
        return Save(check=name, difficulty=difficulty)


def _find_save(game: Game, sheet: Sheet, label: str) -> str:
    """An attribute, as in `Dex` or `Dexterity saving throw`, stands for the game's save that goes by it."""
    if name := exact(label, game.check_names, game.other_names):
        found = name
    else:
        words = [word for word in label.split() if fold(word) not in ways_to_type(_SAVE)]
        try:
            found = pick(" ".join(words), game.attributes.names, "", also=game.other_names)
        except Refusal:
            return checks.pick_check(label, [(game, sheet)])
    saves = (
        [each for each in game.checks.saves if game.skill_attributes.get(each) == found]
        if game.checks
        else []
    )
    return saves[0] if len(saves) == 1 else found


def _split_check(game: Game, text: str) -> tuple[str, str]:
    """The check and its difficulty, which may come first, as in `DC 15 Reflex Save`."""
    text = re.sub(r"(?i)\bDC(?=[0-9])", "", re.sub("[:,]", " ", text))
    words = [
        word
        for before, word in pairwise(["", *text.split()])
        if fold(word) not in ways_to_type(_DIFFICULTY)
        or exact(f"{before} {word}", game.stats)  # as Spell DC is
    ]
    if len(words) > 1 and words[0].isdecimal():
        return " ".join(words[1:]), words[0]
    lengths = range(len(words), 0, -1)
    whole = (n for n in lengths if exact(" ".join(words[:n]), game.check_names, game.other_names))
    length = next((n for n, word in enumerate(words) if re.match("[-+0-9]", word)), len(words))
    length = next(whole, length)
    while length < len(words) and fold(words[length]) in ways_to_type(_SAVE):
        length += 1
    return " ".join(words[:length]), " ".join(words[length:])


def read_damage(game: Game, sheet: Sheet, typed: str) -> tuple[DamagePart, ...] | None:
    """`1d8 + Strength slashing + 2d6 fire`."""
    if is_none(typed):
        return None
    with _reading("damage", tr("1d8 + {attribute} slashing + 2d6 fire", attribute=_an_attribute(game))):
        return damage.read_parts(game, sheet, typed)


def split_saved(typed: str) -> tuple[str | None, str]:
    """What a success and a failure take, from `1/1d6`. Any other damage is all a failure's."""
    found = _SAVED_FIRST.fullmatch(tidy(typed))
    return (found[1], found[2]) if found else (None, typed)


def from_pool_checked(
    game: Game, sheet: Sheet, check: str, typed: str, parts: tuple[DamagePart, ...]
) -> tuple[DamagePart, ...]:
    """On a check of a pool, damage that names no type and no pool is a loss from that one."""
    if not game.checks or any(
        modifiers.find_pool(game, word) == HP for word in re.findall(r"[^\W\d]+", typed)
    ):
        return parts
    name = checks.pick_check(check, [(game, sheet)])
    rolled = (label for label, roll in checks.other_names(game).items() if name in (label, roll))
    pool = next((each for each in rolled if each in game.pools and each != HP), None)
    return tuple(each if each.type or each.pool else each.but(pool=pool) for each in parts)


def _one_amount(game: Game, sheet: Sheet, typed: str) -> str:
    """Any type after it is that of the damage, and need not be said."""
    first, *others = damage.read_parts(game, sheet, typed)
    if others:
        raise Refusal(tr("Give one amount."))
    return first.amount


def read_saved(game: Game, sheet: Sheet, typed: str) -> str | None:
    """`half`, or an amount."""
    if is_none(typed) or tidy(typed) == "0":
        return None
    with _reading("saved", listed([tr_context("what a target who saves takes", "half"), "1d4"], "or")):
        words = fold(typed).split()
        return HALF if words and words[0] in ways_to_type(_HALF) else _one_amount(game, sheet, typed)


def read_heals(game: Game, sheet: Sheet, typed: str) -> tuple[str | None, bool]:
    """`2d4 + 2`, and whether that is `temp`."""
    if is_none(typed):
        return None, False
    with _reading("heals", listed([joined(" + ", ["1d8", _an_attribute(game)]), "1d4+4 temp"], "or")):
        words = _plain(typed).split()
        ending = next((n for n in (3, 2, 1) if fold(" ".join(words[-n:])) in ways_to_type(_TEMPORARY)), 0)
        first, *others = damage.read_parts(game, sheet, " ".join(words[: len(words) - ending]))
        if others or first.type or first.pool:
            raise Refusal(tr("Healing is one amount of {HP}, with no type.", words=game.words))
        return first.amount, bool(ending)


def read_per_level(game: Game, sheet: Sheet, typed: str) -> str | None:
    """`1d6`."""
    if is_none(typed):
        return None
    with _reading("per-level", "1d6"):
        return amounts.read(formulas.shown(_one_amount(game, sheet, typed), game_term)).text


def read_effect(game: Game, sheet: Sheet, typed: str) -> NamedEffect:
    """`Prone`, `attacks +1d4` or `Ablaze: HP -1d4`. A single word that is nothing else names a reminder."""
    if is_none(typed):
        return NamedEffect(None)
    examples = [
        *map(game_term, list(game.conditions)[:1]),
        tr("attacks +1d4"),
        tr("Ablaze: {HP} -1d4", words=game.words),
    ]
    with _reading("effect", listed(examples, "or")):
        text, labels = _plain(typed), skills.by_label(game, sheet)
        if condition := modifiers.find_condition(game, text):
            return NamedEffect(condition)
        head, colon, rest = (each.strip() for each in text.partition(":"))
        is_named = colon and not (
            modifiers.is_modifiable(game, head) or exact(head, [*labels, *game.skill_kinds])
        )
        name = (modifiers.find_condition(game, head) or limits.name(head)) if is_named else None
        if name and not rest:
            return NamedEffect(name)
        try:
            return NamedEffect(name, *modifiers.read(game, rest if name else text, labels, ticks=True))
        except Refusal:
            is_near = modifiers.is_modifiable(game, text) or did_you_mean(
                text, game.conditions, game.other_names
            )
            if is_near or not text.isalpha():
                raise
            return NamedEffect(limits.name(text))


def _counted(piece: str, known: list[str], game: Game) -> tuple[str, int]:
    """`Claw x2`, `2 Claw`, `AP 2`, or just a name, which may itself end with a number."""
    after = re.fullmatch(
        rf"(?P<name>.*?\S)(?:\s*:\s*|\s+{_TIMES}?\s*|[×*])(?P<times>[0-9]{{1,7}}){_TIMES}?", piece
    )
    before = re.fullmatch(rf"(?P<times>[0-9]{{1,7}})(?:\s*{_TIMES}\s+|[×*]|\s+)(?P<name>\S.*)", piece)
    if exact(piece, known, game.other_names):
        return piece, 1
    found = before if before and exact(before["name"], known, game.other_names) else after or before
    return (found["name"], int(found["times"])) if found else (piece, 1)


def _list(typed: str, known: list[str]) -> list[str]:
    text = _plain(typed)
    pieces = [text] if exact(text, known) else list(filter(None, _LIST.split(text)))
    if not any(pieces):
        raise Refusal(tr("That is blank."))
    return pieces


def read_cost(game: Game, sheet: Sheet, typed: str) -> dict[str, int] | None:
    """`AP 2, Potion 1`."""
    if is_none(typed):
        return None
    limited = [name for name, action in sheet.actions.items() if action.uses]
    known, found = [*sheet.pools, *sheet.items, *limited], dict[str, int]()
    pool = next((game.words.pool(name) for name in game.pools if name != HP), None)
    with _reading("cost", joined(", ", [pool and joined(" ", [pool, 2]), tr("Potion 1")])):
        for piece in _list(typed, known):
            label, amount = _counted(piece, known, game)
            missing = tr(
                "{name} has no pool, counter or item called {typed}.", name=sheet.name, typed=quoted(label)
            )
            name = modifiers.find_pool(game, label) or pick_to_change(
                label, known, missing, advice=tr("/pool add and /item add make one."), also=game.other_names
            )
            found[name] = found.get(name, 0) + limits.amount(amount)
        return found


def read_uses(game: Game, typed: str) -> Uses | None:
    """`3/day`, `1/short`, `1/round`, `2/fight`, or `5-6` for a d6."""
    if is_none(typed):
        return None
    kinds = [joined("/", [1, game_term(kind)]) for kind in game.rests]
    with _reading("uses", listed([tr("3/day"), *kinds, tr("1/round"), tr("1/fight"), "5-6"], "or")):
        text = re.sub("[−–—‐‑]", "-", _plain(typed)).strip("()")
        if recharge := re.fullmatch(r"(?:[^\W\d]+ )?(?:([1-6]) ?- ?6)|[^\W\d]+ (6)", text):
            return Uses(times=1, recharge=int(recharge[1] or recharge[2]))
        if not (found := re.fullmatch(rf"([0-9]{{1,7}}){_TIMES}?(?: ?/ ?| )(\S.*)", text)):
            raise Refusal(tr("I can't read {typed}.", typed=quoted(typed)))
        times = limits.figure(int(found[1]), tr("number of uses"), 1)
        first, _, others = found[2].partition(" ")
        period = others if others and fold(first) in ways_to_type(_PER) else found[2]
        if fold(period) in ways_to_type(_ROUND):
            return Uses(times=times, recharge=1)
        return Uses(
            times=times,
            per=EACH_FIGHT if fold(period) in ways_to_type(_FIGHT) else rests.find_kind(game, period),
        )


def read_area(game: Game, typed: str) -> Area | None:
    """`20 radius` or `15 cone`."""
    if is_none(typed):
        return None
    with _reading("area", tr("20 radius, 15 cone, 60 line or 15 cube")):
        return shapes.read_area(typed, game.map)


def read_range(game: Game, typed: str) -> int | None:
    """`60`, `touch` or `self`."""
    if is_none(typed):
        return None
    with _reading("range", tr("60, touch or self")):
        return shapes.read_range(typed, game.map)


def read_steps(game: Game, sheet: Sheet, typed: str) -> tuple[Repeat, ...] | None:
    """`Bite, Claw x2`."""
    if is_none(typed):
        return None
    known, steps = [*sheet.actions, *sheet.weapons], []
    with _reading("steps", tr("Bite, Claw x2")):
        for piece in _list(typed, known):
            label, times = _counted(piece, known, game)
            missing = tr(
                "{name} has no action or weapon called {typed}.", name=sheet.name, typed=quoted(label)
            )
            name = exact(label.removesuffix("s"), known) if not exact(label, known) else None
            name = name or pick_to_change(label, known, missing, advice=tr("Add each step first."))
            if name in sheet.actions and sheet.actions[name].steps:
                raise Refusal(tr("{action} has steps of its own. Name those instead.", action=name))
            steps.append(Repeat(name=name, times=times))
        if sum(step.times for step in steps) > limits.STEPS or not all(step.times for step in steps):
            raise Refusal(tr("An action has from 1 to {most} steps, counting repeats.", most=limits.STEPS))
    return tuple(steps)
