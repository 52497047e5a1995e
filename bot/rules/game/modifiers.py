"""What an effect does, as a player or a game file writes it: `attacks +1d4, resist fire, helpless`."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from bot.language import Voice, game_term, joined, languages, say, sentences, speaking, tr, tr_context
from bot.names import OtherNames, did_you_mean, exact, fold, misspelled, pick_to_change, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules import amounts, limits
from bot.rules.game._values import HP
from bot.rules.game._whole import Game
from bot.rules.typed import AND_WORDS
from bot.rules.value import Value

# What can be modified besides a game's own names. `ALL` is every check, attack and evasion.
ALL, ATTACKS, SAVES, CHECKS, ATTACKED = "all", "attacks", "saves", "checks", "attacked"
MELEE_DAMAGE = "melee damage"  # that of weapons which are not ranged
ONE_HANDED_DAMAGE = "one-handed damage"  # that of those among them that are used in one hand
MAGICAL, NONMAGICAL = "magical", "nonmagical"  # before a type of damage
# What a modifier can do in place of adding an amount.
ADVANTAGE, DISADVANTAGE, FAILS, HELPLESS = "advantage", "disadvantage", "fails", "helpless"
RESIST, IMMUNE, VULNERABLE = "resist", "immune", "vulnerable"
AGAINST_DAMAGE = (RESIST, IMMUNE, VULNERABLE)
EVASION = "evasion"  # on a save that halves damage: a success takes none, and a failure half
KEYWORDS = frozenset({ADVANTAGE, DISADVANTAGE, FAILS, HELPLESS, EVASION, *AGAINST_DAMAGE})

_GROUPS = {
    # Translators: every roll, as in “all -1”. Players can type your word too.
    ALL: tr_context("what an effect modifies", "all"),
    ATTACKS: tr_context("what an effect modifies", "attacks"),
    SAVES: tr_context("what an effect modifies", "saves"),
    CHECKS: tr_context("what an effect modifies", "checks"),
    # Translators: the attacks that are made against the bearer.
    ATTACKED: tr_context("what an effect modifies", "attacked"),
    MELEE_DAMAGE: tr_context("what an effect modifies", "melee damage"),
    ONE_HANDED_DAMAGE: tr_context("what an effect modifies", "one-handed damage"),
}
_SAID_FOR = {
    ADVANTAGE: tr_context("what may be typed, with commas between", "advantage, adv"),
    DISADVANTAGE: tr_context("what may be typed, with commas between", "disadvantage, dis, disadv"),
    FAILS: tr_context("what may be typed, with commas between", "fails, fail"),
    HELPLESS: tr_context("what may be typed, with commas between", "helpless"),
    EVASION: tr_context("what may be typed, with commas between", "evasion"),
    RESIST: tr_context("what may be typed, with commas between", "resist, resists, resistant, resistance"),
    IMMUNE: tr_context("what may be typed, with commas between", "immune, immunity"),
    VULNERABLE: tr_context("what may be typed, with commas between", "vulnerable, vulnerability"),
}
_MAGIC = {
    MAGICAL: tr_context("what may be typed, with commas between", "magical, magic"),
    NONMAGICAL: tr_context("what may be typed, with commas between", "nonmagical, non-magical"),
}
_LINKS = tr_context("what may be typed, with commas between", "to, on, against")
_DAMAGE = tr_context("what may be typed, with commas between", "damage")

_SIGN = "(?:[-+−–—‐‑]|(?<![ぁ-ヿ])ー)"  # after kana, ー is a letter
_SUM = rf"{_SIGN}\s*(?:[0-9]*d)?[0-9]+(?:\s*{_SIGN}\s*(?:[0-9]*d)?[0-9]+)*"
_NAME_FIRST = re.compile(rf"(?P<of>\S.*?)[\s:=]*(?P<by>{_SUM})", re.IGNORECASE)
_SUM_FIRST = re.compile(
    rf"(?P<by>{_SUM})\s+(?:(?:to|on|em|de|en|al?|à|aux?|sur|auf)\s+)?(?P<of>\S.*)", re.IGNORECASE
)
_ELIDED = re.compile(r"\b[dl]['’](?=\w)", re.IGNORECASE)
_AND = rf"(?:{'|'.join(AND_WORDS)})\s+"
_BETWEEN = re.compile(rf"[,;\n]|(?<=[0-9])\s+(?:{_AND})?(?=[^\W\d].*[0-9])")
_TYPE = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,2}")
_LONGEST_TYPE = 32
_WORDS_BEFORE_A_TYPE = 3
_LEAST_FOR_A_SLIP = 7  # letters; a shorter word that is one away is as likely another word
_SAVING_THROWS = tr_context("what may be typed, with commas between", "saving throws")


class Modifier(Value):
    """One thing that an effect does to a roll, a stat, a pool or a type of damage."""

    of: str
    by: str  # an amount, with its sign; or one of `KEYWORDS`


class Modifiers(NamedTuple):
    """All that an effect does."""

    modifies: tuple[Modifier, ...] = ()
    each_turn: tuple[Modifier, ...] = ()


def name_group(of: str) -> str | None:
    """What a group of rolls, such as `ATTACKS`, is shown as; None for any other name."""
    return say(_GROUPS[of]) if of in _GROUPS else None


def read(
    game: Game, typed: str, skills: Mapping[str, str] | None = None, *, ticks: bool = False
) -> Modifiers:
    """The modifiers in a text, with those of any condition that it names. `skills` are a sheet's, by label.
    With `ticks`, a pool may be named too, and moves each turn."""
    return _Reader(game, skills or {}, ticks).read(typed)


def of_condition(game: Game, name: str) -> Modifiers:
    """All that one of the game's conditions does, with those that it includes."""
    names = [name]
    for each in names:  # grows as it goes, and a circle ends by itself
        names += [other for other in game.conditions[each].includes if other not in names]
    texts = (game.conditions[each].modifies for each in names)
    found = [_Reader(game, {}, ticks=True, conditions=False).read(text) for text in texts if text]
    return Modifiers(
        tuple(dict.fromkeys(modifier for each in found for modifier in each.modifies)),
        tuple(dict.fromkeys(modifier for each in found for modifier in each.each_turn)),
    )


def read_ticks(game: Game, typed: str, pools: Collection[str]) -> tuple[Modifier, ...]:
    """`HP -1d4`, for any of a sheet's pools."""
    # A counter is named by its player, so it has no other names.
    also: OtherNames = {name: game.other_names.get(name, ()) for name in game.pools}
    found, example = {}, joined(" ", [game.words.pool(HP), "-1d4"])
    for piece in _pieces(typed, example):
        label, by = _name_and_sum(piece, example)
        missing = tr("There is no pool called {typed}.", typed=quoted(label))
        name = (
            exact(label, pools, also)
            or find_pool(game, label)
            or pick_to_change(label, pools, missing, also=also)
        )
        shown = game.words.pool(name) if name in game.pools else name
        _require_new(name in found, shown)
        found[name] = Modifier(of=name, by=amounts.read(by, shown).signed)
    return tuple(found.values())


def problem(found: Collection[Modifier]) -> str | None:
    """What keeps these from being one effect's, if anything."""
    if len(found) > limits.MODIFIERS:
        return tr("an effect has {most} modifiers at most.", most=limits.MODIFIERS)
    sums = [each.by for each in found if each.by not in KEYWORDS]
    if unreadable := next(filter(None, map(amounts.problem, sums)), None):
        return unreadable
    if sum(len(amounts.read(each).dice) for each in sums) > limits.DICE_TERMS:
        return tr("an effect can roll dice for {most} things at most.", most=limits.DICE_TERMS)
    return None


def find_pool(game: Game, typed: str) -> str | None:
    """The game's pool whose whole name was typed, in any language."""
    is_hp = _is_word_for(game, typed, game.words.pool(HP))
    return exact(typed, game.pools, game.other_names) or (HP if is_hp else None)


def find_condition(game: Game, typed: str) -> str | None:
    """The game's condition whose whole name was typed, in any language, or spelled as abroad: Paralyzed."""
    found = exact(typed, game.conditions, game.other_names)
    return found or (misspelled(typed, game.conditions) if len(typed) >= _LEAST_FOR_A_SLIP else None)


def is_modifiable(game: Game, typed: str) -> bool:
    """Whether this is the whole name of something that an effect could modify or move."""
    return bool(_Reader(game, {}, ticks=True).find_exactly(typed))


def find_damage_type(game: Game, typed: str, known: Collection[str]) -> str | None:
    """The one of these types that a few words name, as `magical fire damage` does."""
    ways = [typed, *_words_in(typed)[: _WORDS_BEFORE_A_TYPE + 1]]
    return next(filter(None, (exact(each, known, game.other_names) for each in ways)), None)


def is_word_for(keyword: str, typed: str) -> bool:
    """Whether a word means `ADVANTAGE`, `RESIST` or the like, in any language."""
    return fold(typed) in ways_to_type(_SAID_FOR[keyword])


def says(sort: str, typed: str) -> bool:
    """Whether the words of a type of damage have `MAGICAL`, or `NONMAGICAL`, among them."""
    text = f" {fold(typed)} "
    found = (
        each for each in (NONMAGICAL, MAGICAL) for way in ways_to_type(_MAGIC[each]) if f" {way} " in text
    )
    return next(found, None) == sort  # “non magique” has “magique” in it


def _words_in(typed: str) -> list[str]:
    """Less any elided article, as in “d'acide”."""
    return _ELIDED.sub("", typed).split()


def read_damage_type(game: Game, typed: str) -> str:
    """Any word or few, as the game spells it. A slip for one of the game's types is refused."""
    if known := find_damage_type(game, typed, game.damage_types):
        return known
    idle = {*ways_to_type(_DAMAGE), *ways_to_type(_LINKS)}
    text = " ".join(word for word in _words_in(typed) if fold(word) not in idle) or typed
    if len(text) > _LONGEST_TYPE or not _TYPE.fullmatch(text):
        raise Refusal(tr("{typed} is no type of damage. Give a word, such as fire.", typed=quoted(typed)))
    require_no_slip(game, text)
    return text.lower()


def require_no_slip(game: Game, text: str) -> None:
    """Refuses a word that is one slip of the finger from a type of damage of the game's."""
    if misspelled(
        text, [each for name in game.damage_types for each in (name, *game.other_names.get(name, ()))]
    ):
        unknown = tr("{game} has no damage called {typed}.", game=game_term(game.name), typed=quoted(text))
        raise Refusal(sentences(unknown, did_you_mean(text, game.damage_types, game.other_names)))


def _is_word_for(game: Game, typed: str, word: str) -> bool:
    """Whether a word was typed in any language. `Game.other_names` lacks those that the catalogues have."""
    for language in languages():
        with speaking(Voice(language, names=game.names.get(language, {}))):
            if fold(say(word)) == fold(typed):
                return True
    return False


def _how(example: str) -> str:
    return tr("Give each name with a sign and an amount: {example}.", example=example)


def _pieces(typed: str, example: str) -> list[str]:
    text = unicodedata.normalize("NFKC", limits.modifiers(typed))
    pieces = re.split("[,;]", text) if _SUM_FIRST.match(text) else _BETWEEN.split(text)
    if not (found := list(filter(None, (re.sub(f"^{_AND}", "", each.strip(" .")) for each in pieces)))):
        raise Refusal(sentences(tr("That is blank."), _how(example)))
    return found


def _name_and_sum(piece: str, example: str, advice: str | None = None) -> tuple[str, str]:
    if not (match := _SUM_FIRST.fullmatch(piece) or _NAME_FIRST.fullmatch(piece)):
        raise Refusal(sentences(tr("I can't read {typed}.", typed=quoted(piece)), _how(example), advice))
    return match["of"], match["by"]


def _require_new(is_repeated: bool, shown: str) -> None:
    if is_repeated:
        raise Refusal(tr("{name} is named twice. Give it once.", name=shown))


def _keyword_and_name(piece: str) -> tuple[str, str] | None:
    """From `resist fire`, `advantage on Stealth` or `Stealth advantage`."""
    first, *rest = words = piece.replace(":", " ").split() or [""]
    for keyword, ways in _SAID_FOR.items():
        if fold(first) in ways_to_type(ways):
            return keyword, " ".join(rest[1:] if rest and fold(rest[0]) in ways_to_type(_LINKS) else rest)
        if rest and fold(words[-1]) in ways_to_type(ways):
            return keyword, piece.rpartition(words[-1])[0].strip(" :")
    return None


class _Reader:
    def __init__(self, game: Game, skills: Mapping[str, str], ticks: bool, conditions: bool = True) -> None:
        self._game, self._skills, self._ticks, self._conditions = game, skills, ticks, conditions
        of_attacks = [game.attack.name, game.attack.damage.name] if game.attack else []
        named = [*game.attributes.names, *game.check_names, *game.stats, *(skills or game.skill_attributes)]
        self._known = list(dict.fromkeys([ALL, *of_attacks, *named]))
        self._last_keyword = ""  # for the cold of “resist fire, cold”

    def read(self, typed: str) -> Modifiers:
        own: dict[tuple[str, str], Modifier] = {}
        included: list[Modifier] = []
        for piece in self._split(typed):
            condition = (
                self._conditions and self._last_keyword != IMMUNE and find_condition(self._game, piece)
            )
            if condition:
                included += [each for part in of_condition(self._game, condition) for each in part]
                continue
            modifier = self._read_one(piece)
            key = modifier.of, modifier.by if modifier.by in KEYWORDS else ""
            _require_new(key in own, self._shown(modifier.of))
            own[key] = modifier
            self._last_keyword = modifier.by
        found = list(dict.fromkeys([*own.values(), *included]))
        ticks = [each for each in found if each.of in self._game.pools and each.by not in KEYWORDS]
        return Modifiers(tuple(each for each in found if each not in ticks), tuple(ticks))

    def _split(self, typed: str) -> Iterator[str]:
        for piece in _pieces(typed, tr("Attack -2, Dodge +1d4")):
            has_sum = _SUM_FIRST.fullmatch(piece) or _NAME_FIRST.fullmatch(piece)
            is_whole = has_sum or self.find_exactly((_keyword_and_name(piece) or ("", ""))[1])
            yield from (
                [piece] if is_whole or find_condition(self._game, piece) else re.split(rf"\s+{_AND}", piece)
            )

    def _read_one(self, piece: str) -> Modifier:
        if not _NAME_FIRST.fullmatch(piece) and not _SUM_FIRST.fullmatch(piece):
            if found := _keyword_and_name(piece):
                return self._with_keyword(*found, piece)
            if self._last_keyword in AGAINST_DAMAGE:
                return self._with_keyword(self._last_keyword, piece, piece)
        advice = did_you_mean(piece, self._game.conditions, self._game.other_names) or tr(
            "Or write such as: attacks advantage, saves fail, resist fire, helpless."
        )
        label, by = _name_and_sum(piece, tr("Attack -2, Dodge +1d4"), advice)
        name = self._find(label)
        amount = amounts.read(by, self._shown(name))
        if name in self._game.stats and amount.dice:
            raise Refusal(tr("{stat} is not rolled, so it takes a number and no dice.", stat=game_term(name)))
        return Modifier(of=self._skills.get(name, name), by=amount.signed)

    def _with_keyword(self, keyword: str, label: str, piece: str) -> Modifier:
        game = self._game
        if keyword == HELPLESS and not label:
            return Modifier(of=ALL, by=HELPLESS)
        if keyword == HELPLESS or not label:
            examples = tr("Write such as: attacks advantage, saves fail, resist fire, helpless.")
            raise Refusal(sentences(tr("I can't read {typed}.", typed=quoted(piece)), examples))
        if keyword in AGAINST_DAMAGE:
            condition = find_condition(game, label) if keyword == IMMUNE else None
            of = ALL if _is_word_for(game, label, _GROUPS[ALL]) else condition
            kind = of or read_damage_type(game, label)
            is_mundane = says(NONMAGICAL, label) and kind in game.damage_types
            return Modifier(of=f"{NONMAGICAL} {kind}" if is_mundane else kind, by=keyword)
        name = self._find(label)
        if (
            name in (MELEE_DAMAGE, ONE_HANDED_DAMAGE)
            or name in game.stats
            or name in game.pools
            or (game.attack and name == game.attack.damage.name)
        ):
            raise Refusal(tr("{name} is no check, so it takes only an amount.", name=self._shown(name)))
        if keyword not in (FAILS, EVASION) and not (game.checks and game.checks.edge):
            raise Refusal(
                tr("{game} has no advantage or disadvantage. Give an amount.", game=game_term(game.name))
            )
        return Modifier(of=self._skills.get(name, name), by=keyword)

    def find_exactly(self, typed: str) -> str | None:
        game = self._game
        searches: tuple[Callable[[], str | None], ...] = (
            lambda: exact(typed, self._known, game.other_names),
            lambda: _also_called(game).get(fold(typed)),
            lambda: next((group for group, word in _GROUPS.items() if _is_word_for(game, typed, word)), None),
            lambda: find_pool(game, typed) if self._ticks else None,
        )
        return next(filter(None, (search() for search in searches)), None)

    def _find(self, typed: str) -> str:
        return self.find_exactly(typed) or pick_to_change(
            typed,
            self._known,
            tr("There is no thing to modify called {typed}.", typed=quoted(typed)),
            advice=tr(
                "An effect modifies a roll, a skill, an attribute, a stat, attacks, saves, checks or all. "
                "A pool goes in each-turn."
            ),
            also=self._game.other_names,
        )

    def _shown(self, name: str) -> str:
        return name_group(name) or game_term(name.rpartition(": ")[2])


def _also_called(game: Game) -> dict[str, str]:
    """Words that players bring from other games."""
    words = dict.fromkeys(ways_to_type(_SAVING_THROWS), SAVES)
    words |= {"ability checks": CHECKS, "attack rolls": ATTACKS}
    if not (attack := game.attack):
        return words
    of_defence = ("ac", "armour class", "armor class", "defence", "defense") if attack.against else ()
    return (
        words
        | dict.fromkeys(("hit", "to hit"), attack.name)
        | dict.fromkeys(of_defence, attack.against or "")
    )
