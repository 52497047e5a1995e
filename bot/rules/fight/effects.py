"""Effects: reading them as typed, and what the passing of turns does to them."""

import re
import unicodedata
from collections.abc import Callable, Collection

from bot.names import exact, fold, pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import amounts, limits
from bot.rules.game import HP, Game
from bot.rules.play import checks
from bot.rules.sheets import skills, stats
from bot.rules.sheets.kit import ALL, Effect, Ends, Modifier, Moment
from bot.rules.sheets.sheet import Sheet

_SIGN = "(?:[-+−–—‐‑]|(?<![ぁ-ヿ])ー)"  # after kana, ー is a letter
_SUM = rf"{_SIGN}\s*(?:[0-9]*d)?[0-9]+(?:\s*{_SIGN}\s*(?:[0-9]*d)?[0-9]+)*"
_NAME_FIRST = re.compile(rf"(?P<of>\S.*?)[\s:=]*(?P<by>{_SUM})", re.IGNORECASE)
_SUM_FIRST = re.compile(rf"(?P<by>{_SUM})\s+(?:(?:to|on)\s+)?(?P<of>\S.*)", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;\n]|(?<=[0-9])\s+(?:and\s+)?(?=[^\W\d].*[0-9])")


def _modifiable(game: Game, sheet: Sheet) -> list[str]:
    """Every name that an effect can modify."""
    of_attacks = [game.attack.name, game.attack.damage.name] if game.attack else []
    named = [*game.attributes.names, *checks.check_names(game), *game.stats, *skills.by_label(game, sheet)]
    return list(dict.fromkeys([ALL, *of_attacks, *named]))


def read_modifiers(game: Game, sheet: Sheet, typed: str) -> tuple[Modifier, ...]:
    """`Attack -2, Dodge +1d4`."""
    advice = "An effect modifies a roll, a skill, an attribute, a stat or all. A pool goes in each-turn."
    found = _read(
        typed,
        "Attack -2, Dodge +1d4",
        _modifiable(game, sheet),
        "thing to modify",
        advice,
        _also_called(game),
    )
    for modifier in found:
        if modifier.of in game.stats and amounts.read(modifier.by).dice:
            raise Refusal(f"{modifier.of} is not rolled, so it takes a number and no dice.")
    labels = skills.by_label(game, sheet)
    return tuple(modifier.but(of=labels.get(modifier.of, modifier.of)) for modifier in found)


def _also_called(game: Game) -> dict[str, str]:
    """Words that players bring from other games."""
    if not (attack := game.attack):
        return {}
    of_defence = ("ac", "armour class", "armor class", "defence", "defense") if attack.against else ()
    return dict.fromkeys(("hit", "to hit"), attack.name) | dict.fromkeys(of_defence, attack.against or "")


def _read_ticks(game: Game, sheet: Sheet, typed: str) -> tuple[Modifier, ...]:
    """`HP -1d4`."""
    return _read(typed, f"{game.words.hp} -1d4", sheet.pools, "pool", "", {fold(game.words.hp): HP})


def _read(
    typed: str, example: str, known: Collection[str], what: str, advice: str, aliases: dict[str, str]
) -> tuple[Modifier, ...]:
    text = unicodedata.normalize("NFKC", limits.modifiers(typed))
    pieces = re.split("[,;]", text) if _SUM_FIRST.match(text) else _BETWEEN.split(text)
    found: dict[str, str] = {}
    for piece in filter(None, (each.strip(" .").removeprefix("and ") for each in pieces)):
        match = _SUM_FIRST.fullmatch(piece) or _NAME_FIRST.fullmatch(piece)
        if not match:
            raise Refusal(
                f"I can't read {quoted(piece)}. Give each name with a sign and an amount: {example}."
            )
        name = exact(match["of"], known) or aliases.get(fold(match["of"]))
        name = name or pick_to_change(match["of"], known, what, advice=advice)
        if name in found:
            raise Refusal(f"{name} is named twice. Give it once.")
        found[name] = amounts.read(match["by"], name).signed
    if not found:
        raise Refusal(f"That is blank. Give each name with a sign and an amount: {example}.")
    return tuple(Modifier(of=name, by=by) for name, by in found.items())


def make_effect(
    game: Game,
    sheet: Sheet,
    modifies: str | None,
    each_turn: str | None,
    rounds: int | None,
    ends: Ends | None,
    until: Moment | None,
) -> Effect:
    """The effect that the options of /effect add describe."""
    if ends == "next-roll" and not modifies:
        raise Refusal("An effect ends with the next roll that it touches, so say what it modifies.")
    return Effect(
        modifies=read_modifiers(game, sheet, modifies) if modifies else (),
        each_turn=_read_ticks(game, sheet, each_turn) if each_turn else (),
        rounds=None if rounds is None else limits.figure(rounds, "rounds", 1),
        ends=ends,
        until=until,
    )


def with_effect(sheet: Sheet, typed: str, effect: Effect | None) -> Sheet:
    """With this effect in place of any of its name; with None, without one."""
    name = exact(typed, sheet.effects) or limits.name(typed)
    held = {**sheet.effects, name: effect}
    return sheet.but(effects={key: each for key, each in held.items() if each})


def without(sheet: Sheet, names: Collection[str]) -> Sheet:
    """Less these effects, if it has them."""
    if not any(name in sheet.effects for name in names):
        return sheet
    return sheet.but(effects={name: effect for name, effect in sheet.effects.items() if name not in names})


def after_use(game: Game, sheet: Sheet, stat: str) -> Sheet:
    """Without the effects on a stat that end with the next roll, once one has been made against it."""
    touching = stats.effects_on(sheet, {stat, *stats.stats_behind(game, sheet, game.stats[stat].sum)})
    return without(sheet, [name for name, _ in touching if sheet.effects[name].ends == "next-roll"])


def at_turns_end(sheet: Sheet) -> Sheet:
    """Without the effects whose last round this was."""
    return without(sheet, [name for name, effect in sheet.effects.items() if effect.rounds == 0])


def at_turns_start(sheet: Sheet) -> Sheet:
    """With a round counted off each effect. One that came from a file with no moment to wait for ends now."""
    sheet = without(sheet, [n for n, e in sheet.effects.items() if e.ends == "my-next-turn" and not e.until])
    counted = {name: each.but(rounds=each.rounds - 1) for name, each in sheet.effects.items() if each.rounds}
    return sheet.but(effects=sheet.effects | counted) if counted else sheet


def at_moment(sheet: Sheet, has_come: Callable[[Moment], bool]) -> Sheet:
    """Without the effects that were to last until a turn that has come."""
    return without(
        sheet, [name for name, each in sheet.effects.items() if each.until and has_come(each.until)]
    )


def at_fights_end(sheet: Sheet) -> Sheet:
    """Without the timed effects."""
    return without(sheet, [name for name, effect in sheet.effects.items() if effect.is_timed])
