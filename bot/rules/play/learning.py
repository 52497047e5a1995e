"""Learning by doing: a success marks a skill, or a miss earns Expoints."""

from typing import NamedTuple

from bot.dice import Source
from bot.rules import amounts, limits
from bot.rules.game import Game
from bot.rules.play import checks
from bot.rules.play.rolls import Roll
from bot.rules.sheets import skills, stats
from bot.rules.sheets.sheet import Sheet


class Practice(NamedTuple):
    """The roll to raise one marked skill."""

    skill: str
    was: int
    rolled: int
    gained: int


def learn_from(game: Game, sheet: Sheet, roll: Roll) -> tuple[Roll, Sheet]:
    """A hero with what a thrown roll teaches, and the roll with a note of that."""
    rule = game.learning
    if not (rule and roll.check and roll.target and sheet.creation.finished):
        return roll, sheet
    if roll.failed and rule.miss:
        return roll.but(taught=True), _earning(sheet, rule.miss)
    skill = _skill_of(game, sheet, roll) if rule.raises and not roll.failed else None
    if skill and skill not in sheet.marks:
        return roll.but(taught=True), sheet.but(marks={**sheet.marks, skill: 1})
    return roll, sheet


def _skill_of(game: Game, sheet: Sheet, roll: Roll) -> str | None:
    name = roll.of or roll.check or ""
    if name in game.check_names:
        return name if name in game.skill_attributes else None
    return skills.alone_by_label(game, sheet).get(name)


def learn_again(game: Game, sheet: Sheet, was: Roll, roll: Roll) -> tuple[Roll, Sheet]:
    """As `learn_from`, for a roll that has been changed. What it `was` no longer teaches anything."""
    if not game.learning or was.failed == roll.failed:
        return roll, sheet
    if was.taught and was.failed:
        sheet = _earning(sheet, -min(game.learning.miss, sheet.expoints.available))
    elif was.taught:
        sheet = sheet.but(marks={skill: 1 for skill in sheet.marks if skill != _skill_of(game, sheet, was)})
    return learn_from(game, sheet, roll.but(taught=False))


def _earning(sheet: Sheet, amount: int) -> Sheet:
    return sheet.but(expoints=sheet.expoints.but(earned=min(limits.TOTAL, sheet.expoints.earned + amount)))


def practise(game: Game, sheet: Sheet, source: Source) -> tuple[Sheet, list[Practice]]:
    """The sheet without its marks. Each marked skill is rolled, and gains if the dice show more than it."""
    rule, tried, points = game.learning, [], dict(sheet.skill_points)
    checked = skills.with_checks(game, sheet)
    for skill in (each for each in sheet.marks if each in checked):
        if rule and rule.raises:
            roll = checks.plan_check(game, sheet.but(effects={}), skill).thrown(source)
            was = stats.total(roll.parts)
            gained = max(0, amounts.read(rule.raises).thrown(source)) if roll.totals[0] > was else 0
            points[skill] = points.get(skill, 0) + gained
            tried.append(Practice(skills.split(skill)[1], was, roll.totals[0], gained))
    return sheet.but(marks={}, skill_points={skill: n for skill, n in points.items() if n}), tried
