"""Learning by doing: a success marks a skill, or a miss earns Expoints."""

from typing import NamedTuple

from bot.dice import Source
from bot.rules import amounts, limits
from bot.rules.game import Game
from bot.rules.play import checks
from bot.rules.play.rolls import Roll
from bot.rules.sheets import stats
from bot.rules.sheets.sheet import Sheet


class Practice(NamedTuple):
    """The roll to raise one marked skill."""

    skill: str
    was: int
    rolled: int
    gained: int


def learn_from(game: Game, sheet: Sheet, roll: Roll) -> tuple[Roll, Sheet]:
    """A hero with what a thrown roll teaches, and the roll with a note of that."""
    rule, skill = game.learning, roll.of or roll.check or ""
    if not (rule and roll.check and roll.target and sheet.creation.finished):
        return roll, sheet
    if roll.failed and rule.miss:
        return roll.but(taught=True), _earning(sheet, rule.miss)
    if rule.raises and not roll.failed and skill in game.skill_attributes and skill not in sheet.marks:
        return roll.but(taught=True), sheet.but(marks={**sheet.marks, skill: 1})
    return roll, sheet


def learn_again(game: Game, sheet: Sheet, was: Roll, roll: Roll) -> tuple[Roll, Sheet]:
    """As `learn_from`, for a roll that has been changed. What it `was` no longer teaches anything."""
    if not game.learning or was.failed == roll.failed:
        return roll, sheet
    if was.taught and was.failed:
        sheet = _earning(sheet, -min(game.learning.miss, sheet.expoints.available))
    elif was.taught:
        sheet = sheet.but(marks={skill: 1 for skill in sheet.marks if skill != (was.of or was.check)})
    return learn_from(game, sheet, roll.but(taught=False))


def _earning(sheet: Sheet, amount: int) -> Sheet:
    return sheet.but(expoints=sheet.expoints.but(earned=min(limits.TOTAL, sheet.expoints.earned + amount)))


def practise(game: Game, sheet: Sheet, source: Source) -> tuple[Sheet, list[Practice]]:
    """The sheet without its marks. Each marked skill is rolled, and gains if the dice show more than it."""
    rule, tried, points = game.learning, [], dict(sheet.skill_points)
    for skill in (each for each in sheet.marks if each in game.skill_attributes):
        if rule and rule.raises:
            roll = checks.plan_check(game, sheet.but(effects={}), skill).thrown(source)
            was = stats.total(roll.parts)
            gained = max(0, amounts.read(rule.raises).thrown(source)) if roll.totals[0] > was else 0
            points[skill] = points.get(skill, 0) + gained
            tried.append(Practice(skill, was, roll.totals[0], gained))
    return sheet.but(marks={}, skill_points={skill: n for skill, n in points.items() if n}), tried
