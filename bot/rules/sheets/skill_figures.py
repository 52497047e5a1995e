"""Skills in a game that rolls under them, where people think of a skill by its whole figure, such as 73%.

A number that is legal as ranks means ranks. A higher one, or any with a per cent sign, is the figure."""

import re
from typing import NamedTuple

from bot.language import tr, tr_plural
from bot.refusal import Refusal
from bot.rules import limits, typed
from bot.rules.game import Game
from bot.rules.sheets import skills, stats
from bot.rules.sheets.sheet import Sheet

_PER_CENT = re.compile(r"(?<=\d)\s*[%％]")


class Given(NamedTuple):
    """A number that was typed for a skill or a score."""

    number: int
    per_cent: bool = False


def split_per_cent(text: str) -> tuple[str, bool]:
    """A typed number without its per cent sign, and whether it had one."""
    bare = _PER_CENT.sub("", text, count=1)
    return bare, bare != text


def read_list(text: str, example: str) -> list[tuple[str, Given]]:
    """The names and numbers in `Notice 65%, Hide 3`."""
    *marked, rest = _PER_CENT.split(limits.text(text))
    found = []
    for piece in marked:
        *others, (name, number) = typed.named_numbers(piece, example)
        found += [*((other, Given(n)) for other, n in others), (name, Given(number, per_cent=True))]
    if rest.strip(" ,;.") or not marked:
        found += [(name, Given(number)) for name, number in typed.named_numbers(rest, example)]
    return found


def has_figure(game: Game, skill: str) -> bool:
    """Whether a skill is a number to roll under."""
    is_check = (skill in game.skill_rolls and skill not in game.rolls) or skills.stands_alone(game, skill)
    return bool(game.checks and game.checks.under) and is_check


def is_figure(game: Game, skill: str, given: Given) -> bool:
    """Whether a typed number is the skill's whole figure, and not its ranks."""
    if has_figure(game, skill):
        return given.per_cent or given.number > skills.rules_of(game).highest
    if given.per_cent:
        raise Refusal(
            tr(
                "{skill} is no percentage in {game}. Leave out the % sign.",
                skill=skills.word_name(game, skill),
                game=game.name,
            )
        )
    return False


def _figure(game: Game, sheet: Sheet, skill: str) -> int:
    if skills.stands_alone(game, skill):
        return stats.of_ranks(game, sheet, skill)
    return stats.total(stats.parts_of(game, sheet, game.skill_rolls[skill].sum))


def _figures_by_ranks(game: Game, sheet: Sheet, skill: str) -> dict[int, int]:
    every = range(skills.rules_of(game).highest + 1)
    return {ranks: _figure(game, skills.with_ranks(sheet, skill, ranks), skill) for ranks in every}


def with_ranks_alone(sheet: Sheet, skill: str, ranks: int) -> Sheet:
    """With so many ranks in a skill, and none of the points that an earlier figure left."""
    points = {name: number for name, number in sheet.skill_points.items() if name != skill}
    return skills.with_ranks(sheet.but(skill_points=points), skill, ranks)


def with_figure(game: Game, sheet: Sheet, skill: str, figure: int) -> Sheet:
    """With a skill at exactly this figure: as many ranks as fit, and points for the difference."""
    if not 0 <= figure <= limits.SKILL_FIGURE:
        raise Refusal(
            tr(
                "{skill} runs from 0 to {most}, and {number:,} is not in that range.",
                skill=skills.word_name(game, skill),
                most=limits.SKILL_FIGURE,
                number=figure,
            )
        )
    sheet = with_ranks_alone(sheet, skill, 0)
    figures = _figures_by_ranks(game, sheet, skill)
    ranks = max((ranks for ranks, reached in figures.items() if reached <= figure), default=0)
    points = {skill: figure - figures[ranks]} if figure != figures[ranks] else {}
    return skills.with_ranks(sheet.but(skill_points=sheet.skill_points | points), skill, ranks)


def buy_figure(game: Game, sheet: Sheet, skill: str, figure: int) -> Sheet:
    """As `with_figure`, for a player: from what no ranks give, up to what the most do."""
    figures = _figures_by_ranks(game, with_ranks_alone(sheet, skill, 0), skill).values()
    if not min(figures) <= figure <= max(figures):
        raise Refusal(
            tr(
                "{name} runs from {least} to {most}, and {number:,} is not in that range.",
                name=skills.word_name(game, skill),
                least=game.way.figure(min(figures)),
                most=game.way.figure(max(figures)),
                number=figure,
            )
        )
    return with_figure(game, sheet, skill, figure)


def describe_ranks(ranks: int) -> str:
    """Such as “1 rank” or “8 ranks”."""
    return tr_plural("{count} rank", "{count} ranks", ranks)


def as_typed(game: Game, sheet: Sheet, skill: str) -> str:
    """What to type for a skill to be as it is on this sheet: its ranks, or its figure if need be."""
    ranks = sheet.skills.get(skill, 0)
    if has_figure(game, skill) and (skill in sheet.skill_points or ranks > skills.rules_of(game).highest):
        return f"{_figure(game, sheet, skill)}%"
    return str(ranks)
