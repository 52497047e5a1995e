"""The names in a stored roll, in the reader's language: its title, its terms and the names in its dice.

They are stored as the game's file has them, or in English if they are ours. A player's stay as typed."""

import re
from collections.abc import Callable, Iterator, Sequence

from bot.actions.core.characters import Character
from bot.language import ENGLISH, game_term, in_english, say, tr, tr_context, voice
from bot.names import exact, listed
from bot.rules.game import CASTING, LEVEL, SIZE, Game, NamedRoll
from bot.rules.play.rolls import Roll
from bot.rules.sheets.stats import Part
from bot.ui.frame.text import escape

_OUR_TERMS = {
    "base": tr_context("term of a roll", "base"),
    "bonus": tr("bonus"),
    "Harm": tr("Harm"),
    "effect": tr("effect"),  # the label of dice from one whose name has no letters
}
_SIZE_TERM = re.compile(rf"{SIZE} (\(-?[0-9]+\))")
_DICE_LABEL = r"\[([^\]]*)\]"
_MOST_SKILLS = 6


def _is_as_stored() -> bool:
    spoken = voice()
    return spoken.language == ENGLISH and not spoken.names


def _word_label(label: str) -> str:
    if size := _SIZE_TERM.fullmatch(label):
        return f"{game_term(SIZE)} {size[1]}"
    return say(_OUR_TERMS[label]) if label in _OUR_TERMS else game_term(label)


def word_parts(roll: Roll, roller: Character | None) -> list[Part]:
    """A roll's terms. Of two with one name, a player's is the later, as gear and effects come last."""
    if _is_as_stored():
        return list(roll.parts)
    typed = list(_guess_players_words(roll, roller) if roll.players_words is None else roll.players_words)
    worded = []
    for label, value in reversed(roll.parts):
        worded.append((label if label in typed else _word_label(label), value))
        if label in typed:
            typed.remove(label)
    return worded[::-1]


def _guess_players_words(roll: Roll, roller: Character | None) -> Iterator[str]:
    """An old roll does not say, so they are all but those that the game could have put in this very roll."""
    known = _possible_labels(roll, roller) if roller else set()
    for label, _ in roll.parts:
        name = SIZE if _SIZE_TERM.fullmatch(label) else label
        if name not in known:
            yield label
        known.discard(name)


def _possible_labels(roll: Roll, roller: Character) -> set[str]:
    game, sheet, title = roller.game, roller.sheet, roll.check or ""
    rules = _rules_behind(game, title) or _rules_behind(game, title.partition(" with ")[0])
    terms = [term for rule in rules for term in rule.sum]
    sure = {term.stat or term.if_has or "base" for term in terms} | {title}
    maybe = {"bonus", "Harm", *game.attributes.names * (CASTING in sure)}
    maybe |= {name for name in (sheet.race, *sheet.abilities) if name in game.races or name in game.catalogue}
    for kind, skills in game.skill_kinds.items():
        if skills.any_check or any(rule.skill_kind == kind for rule in rules):
            maybe.update(skills.known)
    if game.attack:
        maybe.add(game.attack.bare_hands.name)
    if game.spells and game.spells.resist:
        maybe.add(game.spells.resist)
    return sure | maybe.difference(sheet.effects, sheet.weapons, sheet.armours, roll.uses_up)


def _rules_behind(game: Game, title: str) -> list[NamedRoll]:
    attack, names = game.attack, [title]
    if attack and title == attack.damage.name:
        return [NamedRoll.model_construct(sum=(*attack.damage.sum, *(attack.damage.ranged_sum or ())))]
    if attack and title == attack.name:
        names = [attack.roll, attack.ranged_roll or attack.roll]
    alone = [NamedRoll.model_validate({"sum": [name]}) for name in names if name in game.attributes.names]
    return [rule for name in names if (rule := game.rolls.get(name) or game.skill_rolls.get(name))] or alone


def word_title(roll: Roll, roller: Character | None) -> str:
    """A roll's title. The skills in “Attack with Bows” are told apart by being among its terms."""
    title = roll.check or ""
    if _is_as_stored() or not title:
        return title
    if not roll.parts and title == "Critical":
        return tr("Critical")
    if title == "Temporary HP":
        return tr("Temporary {HP}")
    if title.endswith(" healed"):
        return tr("{HP} healed", HP=game_term(title.removesuffix(" healed")))
    if " with " not in title:
        return game_term(title)
    stored, worded = ([label for label, _ in parts] for parts in (roll.parts, word_parts(roll, roller)))
    return word_with_skills(title, stored, worded)


def word_with_skills(title: str, stored: Sequence[str], worded: Sequence[str]) -> str:
    """A title that may end with a run of the `stored` labels, each of which is shown as it is `worded`."""
    for first in reversed(range(len(stored))):
        for last in range(first + 1, min(len(stored), first + _MOST_SKILLS) + 1):
            if title.endswith(ending := f" with {in_english(listed(stored[first:last]))}"):
                check, skills = game_term(title.removesuffix(ending)), listed(worded[first:last])
                return tr("{check} with {skills}", check=check, skills=skills)
    return game_term(title)


def word_dice_label(roll: Roll, label: str) -> str:
    """The label of some dice in a roll from a sheet, which is nearly always an effect's name."""
    if label not in ("bonus", "effect", LEVEL) or roll.players_words is None:
        return label
    is_typed = any(re.findall(r"\w+", name) == [label] for name in roll.players_words)
    return label if is_typed else _word_label(label)


def _word_dice_name(game: Game, name: str) -> str:
    """A name that was typed in dice, in any language. A counter's, or a skill's of one's own, stays."""
    names = [*game.attributes.names, *game.skill_attributes, *game.stats, *game.rolls, *game.pools]
    names += [skill for kind in game.skill_kinds.values() for skill in kind.known]
    names += [
        *game.shelves["power"],
        CASTING,
        *[SIZE] * bool(game.sizes),
        *[LEVEL] * bool(game.expoints.levels),
    ]
    shortened = (
        each
        for each in game.attributes.names
        for other in game.other_names.get(each, ())
        if other[:3] == name
    )
    own = name if name in names else exact(name, names, game.other_names) or next(shortened, None)
    return game_term(own) if own else name


def dice_escaper(roll: Roll, roller: Character | None) -> Callable[[str], str]:
    """`escape`, for the pieces of a roll's dice, which also words the names and the labels in them."""
    if roll.check and not _is_as_stored():
        return lambda piece: escape(
            re.sub(_DICE_LABEL, lambda at: f"[{word_dice_label(roll, at[1])}]", piece)
        )
    worded = {name: _word_dice_name(roller.game, name) for name in roll.names} if roller else {}
    if all(name == said for name, said in worded.items()):
        return escape
    names = "|".join(map(re.escape, sorted(worded, key=len, reverse=True)))
    pattern = re.compile(rf"{_DICE_LABEL}|(?<!\w)(?:{names})(?!\w)")
    return lambda piece: escape(pattern.sub(lambda found: worded.get(found[0], found[0]), piece))
