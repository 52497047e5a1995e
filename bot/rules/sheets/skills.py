"""Skills. A standard one goes by its name, any other by kind and name: "weapon: Bows"."""

import re

from bot.language import tr
from bot.names import exact, fold, listed, pick, pick_to_change, quoted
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
    held = sorted(skill for skill in sheet.skills if split(skill)[0] == kind)
    return list(dict.fromkeys(held + [f"{kind}: {name}" for name in game.skill_kinds[kind].known]))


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


def rules_of(game: Game) -> Skills:
    """The game's rules for skills, or a refusal if it has none."""
    if not game.skills:
        raise Refusal(tr("{game} has no skills, only attributes.", game=game.name))
    return game.skills


def find(game: Game, sheet: Sheet, typed: str, *, to_change: bool = True) -> str:
    """The skill that `typed` names. With its kind in front, it may be a new one. A check, which changes
    nothing and shows what it used, is freer with abbreviations."""
    rules_of(game)
    labels = by_label(game, sheet)
    if label := exact(typed, labels):
        return labels[label]
    head, separator, rest = typed.strip().partition(":" if ":" in typed else " ")
    key = fold(head)
    kinds = [k for k in game.skill_kinds if key.startswith(fold(k)) or (key and fold(k).startswith(key))]
    if separator and len(kinds) == 1 and (separator == ":" or len(key) >= len(kinds[0])):
        return named(game, sheet, kinds[0], rest, to_change=to_change)
    ways = listed([f"“{kind}: name”" for kind in game.skill_kinds], "or")
    advice = f"For one of your own, write {ways}." if game.skill_kinds else ""
    return labels[(pick_to_change if to_change else pick)(typed, labels, "skill", advice=advice)]


def named(game: Game, sheet: Sheet, kind: str, typed: str, *, to_change: bool = True) -> str:
    """A skill of this kind: a known one, or else the character's own."""
    name = limits.name(typed)
    if skill := exact(f"{kind}: {name}", of_kind(game, sheet, kind)):
        return skill
    starting = [known for known in game.skill_kinds[kind].known if fold(known).startswith(fold(name))]
    if to_change:  # Bow is Bows and Curved is Curved Blades, but Fire is not Firearms
        starting = [known for known in starting if _ENDS_A_WORD.match(fold(known), len(fold(name)))]
    if len(starting) > 1:
        raise Refusal(f"{quoted(name)} could be {listed(starting[:8], 'or')}. Type a little more of it.")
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
        raise Refusal(f"{split(skill)[1]} holds from 0 to {highest} ranks, so {ranks} is not possible.")
    return with_ranks(sheet, skill, ranks)
