"""Skills. A standard one goes by its name, any other by kind and name: "weapon: Bows"."""

import re
from collections.abc import Iterable

from bot.language import game_term, joined, tr
from bot.names import exact, fold, listed, misspelled, pick, pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Game, Skills
from bot.rules.sheets.sheet import Sheet

_ENDS_A_WORD = re.compile(r"(?:e?s)?(?!\w)")


def split(skill: str) -> tuple[str | None, str]:
    """A skill's kind and its name. A standard skill has no kind."""
    kind, colon, name = skill.partition(": ")
    return (kind, name) if colon else (None, skill)


def of_kind(game: Game, sheet: Sheet, kind: str) -> list[str]:
    """The skills of a kind that the character has, then the others that the game knows."""
    held = sorted(skill for skill in sheet.skills | sheet.skill_points if split(skill)[0] == kind)
    return list(dict.fromkeys(held + [f"{kind}: {name}" for name in game.skill_kinds[kind].known]))


def stands_alone(game: Game, skill: str) -> bool:
    """Whether a skill is of a kind that is rolled by itself."""
    kind = game.skill_kinds.get(split(skill)[0] or "")
    return bool(kind and kind.alone)


def with_checks(game: Game, sheet: Sheet) -> list[str]:
    """The skills that are checks: the standard ones, and those of the character's that stand alone."""
    kinds = [kind for kind, rule in game.skill_kinds.items() if rule.alone]
    return [*game.skill_attributes, *(skill for kind in kinds for skill in of_kind(game, sheet, kind))]


def by_label(game: Game, sheet: Sheet) -> dict[str, str]:
    """Every skill within reach, by its name alone wherever that names only one."""
    skills = [*game.skill_attributes, *(s for kind in game.skill_kinds for s in of_kind(game, sheet, kind))]
    taken = {fold(name) for name in (*game.attributes.names, *game.rolls)}
    labels = {}
    for skill in skills:
        name = split(skill)[1]
        labels[skill if fold(name) in taken else name] = skill
        taken.add(fold(name))
    return labels


def alone_by_label(game: Game, sheet: Sheet) -> dict[str, str]:
    """As `by_label`, of the skills that stand alone."""
    return {label: skill for label, skill in by_label(game, sheet).items() if stands_alone(game, skill)}


def is_own(game: Game, skill: str) -> bool:
    """Whether a player has named it, so that it has no translation."""
    kind, name = split(skill)
    return kind is not None and not (kind in game.skill_kinds and name in game.skill_kinds[kind].known)


def word_name(game: Game, skill: str) -> str:
    """A skill as it is shown, without its kind."""
    name = split(skill)[1]
    return name if is_own(game, skill) else game_term(name)


def word_label(game: Game, label: str) -> str:
    """A key of `by_label` as it is shown, which can be typed too."""
    if kind := split(label)[0]:
        return joined(": ", [game_term(kind), word_name(game, label)])
    is_listed = label in game.skill_attributes or any(
        label in each.known for each in game.skill_kinds.values()
    )
    return game_term(label) if is_listed else label


def rules_of(game: Game) -> Skills:
    """The game's rules for skills, or a refusal if it has none."""
    if not game.skills:
        raise Refusal(tr("{game} has no skills, only attributes.", game=game.name))
    return game.skills


def find(game: Game, sheet: Sheet, typed: str, *, to_change: bool = True) -> str:
    """The skill that `typed` names. With its kind in front, it may be a new one. A check, which changes
    nothing and shows what it used, is freer with abbreviations."""
    rules_of(game)
    labels, also = by_label(game, sheet), game.other_names
    if label := exact(typed, labels, also):
        return labels[label]
    head, separator, rest = typed.strip().partition(":" if ":" in typed else " ")
    key = fold(exact(head, game.skill_kinds, also) or head)
    kinds = [k for k in game.skill_kinds if key.startswith(fold(k)) or (key and fold(k).startswith(key))]
    if separator and len(kinds) == 1 and (separator == ":" or len(key) >= len(kinds[0])):
        return named(game, sheet, kinds[0], rest, to_change=to_change)
    ways = listed([tr("“{kind}: name”", kind=game_term(kind)) for kind in game.skill_kinds], "or")
    advice = tr("For one of your own, write {ways}.", ways=ways) if game.skill_kinds else ""
    missing = tr("There is no skill called {typed}.", typed=quoted(typed))
    return labels[(pick_to_change if to_change else pick)(typed, labels, missing, advice=advice, also=also)]


def find_new(game: Game, sheet: Sheet, typed: str, others: Iterable[str] = ()) -> str | None:
    """A new skill that stands alone, if the game has those, and `typed` is like no name on the sheet or
    among `others`."""
    kind = next((kind for kind, rule in game.skill_kinds.items() if rule.alone), None)
    if not kind or ":" in typed or exact(typed.strip().partition(" ")[0], game.skill_kinds, game.other_names):
        return None
    names = [*by_label(game, sheet), *game.attributes.names, *game.stats, *game.rolls, *sheet.pools, *others]
    names += [game.words.hp, game.words.fate, game.words.expoints]
    spellings = [each for name in names for each in (fold(name), *game.other_names.get(name, ()))]
    if any(each.startswith(fold(typed)) for each in spellings) or misspelled(typed, names):
        return None
    return named(game, sheet, kind, typed)


def named(game: Game, sheet: Sheet, kind: str, typed: str, *, to_change: bool = True) -> str:
    """A skill of this kind: a known one, or else the character's own."""
    name = limits.name(typed)
    if skill := exact(f"{kind}: {name}", of_kind(game, sheet, kind)):
        return skill
    if known_as := exact(name, game.skill_kinds[kind].known, game.other_names):
        return f"{kind}: {known_as}"
    starting = [known for known in game.skill_kinds[kind].known if fold(known).startswith(fold(name))]
    if to_change:  # Bow is Bows and Curved is Curved Blades, but Fire is not Firearms
        starting = [known for known in starting if _ENDS_A_WORD.match(fold(known), len(fold(name)))]
    if len(starting) > 1:
        raise Refusal(
            tr(
                "{typed} could be {choices}. Type a little more of it.",
                typed=quoted(name),
                choices=listed(map(game_term, starting[:8]), "or"),
            )
        )
    return f"{kind}: {starting[0] if starting else limits.name(name[0].upper() + name[1:])}"


def with_ranks(sheet: Sheet, skill: str, ranks: int) -> Sheet:
    """The sheet with so many ranks in a skill, whatever they cost."""
    skills = {**sheet.skills, skill: ranks}
    if not ranks:
        del skills[skill]
    return sheet.but(skills=skills)


def buy_ranks(game: Game, sheet: Sheet, skill: str, ranks: int) -> Sheet:
    """As `with_ranks`, but refuses more than a player may buy."""
    highest = rules_of(game).highest
    if not 0 <= ranks <= highest and ranks != sheet.skills.get(skill):
        raise Refusal(
            tr(
                "{skill} holds from 0 to {most} ranks, so {ranks} is not possible.",
                skill=word_name(game, skill),
                most=highest,
                ranks=ranks,
            )
        )
    return with_ranks(sheet, skill, ranks)
