"""How far an action reaches and what area it falls on, from its prose."""

import re

from bot.rules.sheets.kit import Action, Area, Shape

_FEET = r"\b([0-9]{1,3})(?:/[0-9]{1,4})?[- ]?(?:foot|feet|ft\b\.?)"
_OF_AN_ATTACK = re.compile(rf"\b(?:reach|ranged?) {_FEET}", re.I)
_SHAPE = re.compile(
    rf"{_FEET}(?:[- ]long)?(?:, [0-9]+[- ]foot[- ]wide)?[- ](cone|line|cube|radius|emanation)"
    rf"|(line) (?:[\w ]{{1,20}} )?that is {_FEET} long",
    re.I,
)
_ALL_WITHIN = re.compile(rf"\b(?:each|all|any|every) (?:[\w-]+ ){{0,4}}?within {_FEET} of ", re.I)
_WITHIN = re.compile(rf"\bwithin {_FEET}", re.I)
_A_CELL = 5
_SHAPES: dict[str, Shape] = {"cone": "cone", "line": "line", "cube": "cube"}


def with_reach(action: Action, prose: str) -> Action:
    """An action whose user chooses among those near them has a range, and no area."""
    if action.hit:
        reaches = [*map(int, _OF_AN_ATTACK.findall(prose))]
        return action.but(range=max(_A_CELL, *reaches) if reaches else None)  # no swarm can share a cell
    if not action.save:
        return action
    within = next(map(int, _WITHIN.findall(prose)), None)
    if re.search(r"\bof (?:its|the [\w -]{1,30}'s) choice", prose):
        return action.but(range=within)
    if (found := _SHAPE.search(prose)) and int(found[1] or found[4]) >= _A_CELL:
        word = (found[2] or found[3]).lower()
        area = Area(shape=_SHAPES.get(word, "radius"), size=int(found[1] or found[4]))
        return action.but(area=area, range=(within or 0) if word in ("radius", "cube") else 0)
    if (found := _ALL_WITHIN.search(prose)) and int(found[1]) >= _A_CELL:
        is_thrown = "a point" in prose[: found.start()]
        return action.but(area=Area(shape="radius", size=int(found[1])), range=within if is_thrown else 0)
    return action.but(range=within)
