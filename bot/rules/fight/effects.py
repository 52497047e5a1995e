"""Effects: reading them as typed, and what the passing of turns does to them."""

import re
import unicodedata
from collections.abc import Callable, Collection

from bot.language import Voice, game_term, joined, languages, say, sentences, speaking, tr, tr_context
from bot.names import OtherNames, exact, fold, pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import amounts, limits
from bot.rules.game import HP, Game
from bot.rules.play import checks
from bot.rules.sheets import skills, stats
from bot.rules.sheets.kit import ALL, Effect, Ends, Modifier, Moment
from bot.rules.sheets.sheet import Sheet
from bot.rules.typed import AND_WORDS

_SIGN = "(?:[-+−–—‐‑]|(?<![ぁ-ヿ])ー)"  # after kana, ー is a letter
_SUM = rf"{_SIGN}\s*(?:[0-9]*d)?[0-9]+(?:\s*{_SIGN}\s*(?:[0-9]*d)?[0-9]+)*"
_NAME_FIRST = re.compile(rf"(?P<of>\S.*?)[\s:=]*(?P<by>{_SUM})", re.IGNORECASE)
_SUM_FIRST = re.compile(rf"(?P<by>{_SUM})\s+(?:(?:to|on|em|de)\s+)?(?P<of>\S.*)", re.IGNORECASE)
_AND = rf"(?:{'|'.join(AND_WORDS)})\s+"
_BETWEEN = re.compile(rf"[,;\n]|(?<=[0-9])\s+(?:{_AND})?(?=[^\W\d].*[0-9])")
# Translators: every roll, as in “all -1”. Players can type your word too.
_ALL = tr_context("what an effect modifies", "all")


def name_modified(of: str) -> str:
    """What a modifier's `of` is shown as."""
    return say(_ALL) if of == ALL else game_term(skills.split(of)[1])


def _modifiable(game: Game, sheet: Sheet) -> list[str]:
    """Every name that an effect can modify."""
    of_attacks = [game.attack.name, game.attack.damage.name] if game.attack else []
    named = [*game.attributes.names, *checks.check_names(game), *game.stats, *skills.by_label(game, sheet)]
    return list(dict.fromkeys([ALL, *of_attacks, *named]))


def read_modifiers(game: Game, sheet: Sheet, typed: str) -> tuple[Modifier, ...]:
    """`Attack -2, Dodge +1d4`."""
    known = _modifiable(game, sheet)

    def choose(name: str) -> str:
        return (
            exact(name, known, game.other_names)
            or _also_called(game).get(fold(name))
            or (ALL if _is_word_for(game, name, _ALL) else None)
            or pick_to_change(
                name,
                known,
                tr("There is no thing to modify called {typed}.", typed=quoted(name)),
                advice=tr(
                    "An effect modifies a roll, a skill, an attribute, a stat or all. "
                    "A pool goes in each-turn."
                ),
                also=game.other_names,
            )
        )

    found = _read(typed, tr("Attack -2, Dodge +1d4"), choose, name_modified)
    for modifier in found:
        if modifier.of in game.stats and amounts.read(modifier.by).dice:
            raise Refusal(
                tr("{stat} is not rolled, so it takes a number and no dice.", stat=game_term(modifier.of))
            )
    labels = skills.by_label(game, sheet)
    return tuple(modifier.but(of=labels.get(modifier.of, modifier.of)) for modifier in found)


def _also_called(game: Game) -> dict[str, str]:
    """Words that players bring from other games."""
    if not (attack := game.attack):
        return {}
    of_defence = ("ac", "armour class", "armor class", "defence", "defense") if attack.against else ()
    return dict.fromkeys(("hit", "to hit"), attack.name) | dict.fromkeys(of_defence, attack.against or "")


def _is_word_for(game: Game, typed: str, word: str) -> bool:
    """Whether a word was typed in any language. `Game.other_names` lacks those that the catalogues have."""
    for language in languages():
        with speaking(Voice(language, names=game.names.get(language, {}))):
            if fold(say(word)) == fold(typed):
                return True
    return False


def _read_ticks(game: Game, sheet: Sheet, typed: str) -> tuple[Modifier, ...]:
    """`HP -1d4`."""
    # A counter is named by its player, so it has no other names.
    also: OtherNames = {name: game.other_names.get(name, ()) for name in game.pools}

    def choose(name: str) -> str:
        missing = tr("There is no pool called {typed}.", typed=quoted(name))
        return (
            exact(name, sheet.pools, also)
            or (HP if _is_word_for(game, name, game.words.pool(HP)) else None)
            or pick_to_change(name, sheet.pools, missing, also=also)
        )

    def shown(name: str) -> str:
        return game.words.pool(name) if name in game.pools else name

    return _read(typed, joined(" ", [game.words.pool(HP), "-1d4"]), choose, shown)


def _read(
    typed: str, example: str, choose: Callable[[str], str], shown: Callable[[str], str]
) -> tuple[Modifier, ...]:
    """`choose` gives the name that is stored for one that was typed."""
    text = unicodedata.normalize("NFKC", limits.modifiers(typed))
    pieces = re.split("[,;]", text) if _SUM_FIRST.match(text) else _BETWEEN.split(text)
    how = tr("Give each name with a sign and an amount: {example}.", example=example)
    found: dict[str, str] = {}
    for piece in filter(None, (re.sub(f"^{_AND}", "", each.strip(" .")) for each in pieces)):
        match = _SUM_FIRST.fullmatch(piece) or _NAME_FIRST.fullmatch(piece)
        if not match:
            raise Refusal(sentences(tr("I can't read {typed}.", typed=quoted(piece)), how))
        name = choose(match["of"])
        if name in found:
            raise Refusal(tr("{name} is named twice. Give it once.", name=shown(name)))
        found[name] = amounts.read(match["by"], shown(name)).signed
    if not found:
        raise Refusal(sentences(tr("That is blank."), how))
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
        raise Refusal(tr("An effect ends with the next roll that it touches, so say what it modifies."))
    return Effect(
        modifies=read_modifiers(game, sheet, modifies) if modifies else (),
        each_turn=_read_ticks(game, sheet, each_turn) if each_turn else (),
        rounds=None if rounds is None else limits.figure(rounds, tr("number of rounds"), 1),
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
