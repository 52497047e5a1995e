"""Showing how an outcome came about, in Markdown."""

from collections.abc import Callable

from bot.dice.expression import Dice
from bot.dice.roll import Outcome, Throw
from bot.language import tr, voice

_FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}
_BY_WORTH = {-1: "__%s__", 0: "%s", 1: "**%s**", 2: "**__%s__**"}
_SHORTEST_DIE = len("1, ")


def describe(outcome: Outcome, escape: Callable[[str], str], room: int) -> list[str]:
    """One line per repeat, such as `4d6kh3 (5, ~~1~~, 6, 3) + 2`; or none, if they would pass `room`
    characters. `escape` is given all text that a player may have typed."""
    expression = outcome.expression
    if expression.parts:
        return _several(outcome, escape, room)
    pieces = expression.pieces
    if expression.repeats > 1:
        dice_count = sum(dice.number for dice in expression.terms)
        if expression.repeats * (sum(map(len, pieces)) + dice_count * _SHORTEST_DIE) > room:
            return []
    if expression.names or "[" in expression.text:
        pieces = tuple(map(escape, pieces))
    lines = []
    for throws in outcome.throws:
        line = pieces[0]
        for number, throw in enumerate(throws):
            line = f"{line} ({_faces(expression.terms[number], throw)}){pieces[number + 1]}"
        room -= len(line)
        if room < 0:
            return []
        lines.append(line)
    return lines


def _several(outcome: Outcome, escape: Callable[[str], str], room: int) -> list[str]:
    lines: list[str] = []
    for part in outcome.expression.parts:
        first, last = len(lines), len(lines) + part.repeats
        more = describe(Outcome(part, outcome.totals[first:last], outcome.throws[first:last]), escape, room)
        if not more:
            return []
        lines, room = lines + more, room - sum(map(len, more))
    return lines


def naturals(dice: Dice, throw: Throw) -> list[int]:
    """The places of a term's kept d20s that show 20 or 1."""
    if len(dice.faces) != 20 or dice.success is not None:
        return []
    natural = {1, 20} - {dice.floor, dice.ceiling}
    return [
        place for place, value in enumerate(throw.values) if value in natural and place not in throw.dropped
    ]


def _faces(dice: Dice, throw: Throw) -> str:
    if dice.faces.start < 0:
        shown = [_FUDGE_FACES.get(value, str(value)) for value in throw.values]
    elif dice.number == 1 and not (dice.has_rules or throw.dropped):
        return f"**{throw.total}**" if throw.total in (1, 20) and dice.faces.stop == 21 else str(throw.total)
    else:
        shown = [f"{value}" for value in throw.values]
    for place in throw.exploded:
        shown[place] += "!"
    if dice.success is not None:
        for place, value in enumerate(throw.values):
            shown[place] = _BY_WORTH[dice.worth(value)] % shown[place]
    elif dice.faces.stop == 21:
        for place in naturals(dice, throw):
            shown[place] = f"**{shown[place]}**"
    if throw.dropped or throw.earlier:
        _show_lost_faces(shown, throw)
    if dice.order:
        places = sorted(range(len(shown)), key=throw.values.__getitem__, reverse=dice.order < 0)
        shown = [shown[place] for place in places]
    return ", ".join(shown)


def _show_lost_faces(shown: list[str], throw: Throw) -> None:
    """Those that were dropped or re-rolled. A screen reader does not tell of a strike-through."""
    is_plain = voice().plain
    for place in throw.dropped:
        face = shown[place].strip("*_")
        shown[place] = tr("dropped {face}", face=face) if is_plain else f"~~{face}~~"
    for place, faces in throw.earlier.items() if throw.earlier else ():
        earlier = " ".join(map(str, faces))
        was = tr("re-rolled {face}", face=earlier) if is_plain else f"~~{earlier}~~"
        shown[place] = f"{was} → {shown[place]}"
