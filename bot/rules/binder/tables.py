"""A random table, and rolling on it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from bot.dice import Source
from bot.language import tr
from bot.names import fold, tidy
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.binder import links, table_dice
from bot.rules.value import Value

_DICE = (
    r"(?<![\w/.])(?P<count>[1-9][0-9]?)?(?:d|(?<=[0-9])w)(?P<sides>[1-9][0-9]{0,2}|%)"
    r"(?P<plus>[-+−][0-9]{1,3}| [-+−] [0-9]{1,3})?"
    r"(?: ?[x×*] ?(?P<times>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,6}))?(?!\w)"
    r"(?: \([0-9][0-9,]*\))?"  # the average that a book prints after them
)
_DICE_OR_LINK = re.compile(rf"{links.LINK.pattern}|{_DICE}", re.IGNORECASE)
_DICE_AN_ENTRY = 10  # any more are left as they are written


class Row(Value):
    """An entry, and the faces that give it."""

    low: int
    high: int
    text: str


class RandomTable(Value):
    """Rows in order, which between them have each face of the die once. Some may lie beyond, for a bonus."""

    die: str
    rows: tuple[Row, ...]
    deck: bool = False

    @cached_property
    def faces(self) -> list[int]:
        """All that has a row. In a deck, each is a card."""
        if table_dice.is_digits(self.die):
            return table_dice.faces(self.die)
        return list(range(self.rows[0].low, self.rows[-1].high + 1))

    @property
    def calls(self) -> list[str]:
        """The names of the tables that its entries roll on."""
        return links.names_in("\n".join(row.text for row in self.rows))

    def entry(self, face: int) -> str:
        """The text for one of `faces`."""
        return next(row.text for row in self.rows if face <= row.high)


def playing_cards(jokers: int) -> RandomTable:
    """A deck of 52 and some jokers, in signs that need no translating."""
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    cards = [f"{rank}{suit}" for suit in "♠♥♦♣" for rank in ranks] + ["🃏"] * jokers
    rows = tuple(Row(low=face, high=face, text=card) for face, card in enumerate(cards, 1))
    return RandomTable(die=table_dice.plain(len(rows)), rows=rows, deck=True)


def find_loop(calls: Mapping[str, Iterable[str]]) -> list[str]:
    """Given each table's folded calls, by its name: tables that lead round to the first again, if any do."""
    spelled = {fold(name): name for name in calls}
    graph = {fold(name): spelled.keys() & called for name, called in calls.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as loop:
        return [spelled[key] for key in reversed(loop.args[1])]
    return []


class AtHand(NamedTuple):
    """A table to roll on. A deck's `drawn` grows as cards are taken."""

    name: str
    table: RandomTable
    drawn: list[int]

    @property
    def left(self) -> list[int]:
        """The cards that are still in a deck."""
        return sorted(set(self.table.faces) - set(self.drawn))


class Throw(Value):
    """One roll on the way to a result: on a table, or with no `table` for dice in an entry."""

    table: str = ""
    dice: str = ""  # none for a card
    total: int


class Result(Value):
    """What a table gave, with its dice rolled and the tables that it calls."""

    text: str
    throws: tuple[Throw, ...]


class Roller:
    """One command's rolls, which share one bound. `find` gives the table that an entry calls, if any."""

    def __init__(self, source: Source, find: Callable[[str], AtHand | None]) -> None:
        self._source, self._find = source, find
        self._rolls = 0

    def roll(self, start: AtHand, bonus: int = 0) -> Result:
        """One result. The bonus counts for this table alone, and stops at its ends."""
        throws: list[Throw] = []
        return Result(text=self._roll(start, bonus, throws), throws=tuple(throws))

    def _roll(self, at_hand: AtHand, bonus: int, throws: list[Throw]) -> str:
        self._rolls += 1
        if self._rolls > limits.TABLE_ROLLS:
            raise Refusal(
                tr(
                    "That takes more than {most} rolls on tables, which is the limit for one command.",
                    most=limits.TABLE_ROLLS,
                )
            )
        throw = self._draw(at_hand) if at_hand.table.deck else self._throw(at_hand, bonus)
        throws.append(throw)
        dice_left = _DICE_AN_ENTRY

        def filled(found: re.Match[str]) -> str:
            nonlocal dice_left
            if found[1]:
                called = self._find(tidy(found[1]))
                return self._roll(called, 0, throws) if called else found[1]
            if (dice_left := dice_left - 1) < 0:
                return found[0]
            throws.append(Throw(dice=found[0], total=self._total(found)))
            return str(throws[-1].total)

        return _DICE_OR_LINK.sub(filled, at_hand.table.entry(throw.total))

    def _throw(self, at_hand: AtHand, bonus: int) -> Throw:
        die, faces = at_hand.table.die, at_hand.table.faces
        place = faces.index(table_dice.throw(die, self._source)) + bonus
        face = faces[max(0, min(place, len(faces) - 1))]
        return Throw(table=at_hand.name, dice=f"{die}{bonus:+}" if bonus else die, total=face)

    def _draw(self, deck: AtHand) -> Throw:
        if not (left := deck.left):
            raise Refusal(tr("{name} has too few cards left. Use /table shuffle.", name=deck.name))
        deck.drawn.append(card := left[next(self._source(len(left))) - 1])
        return Throw(table=deck.name, total=card)

    def _total(self, dice: re.Match[str]) -> int:
        faces = self._source(int(dice["sides"].replace("%", "100")))
        total = sum(next(faces) for _ in range(int(dice["count"] or 1)))
        total += int((dice["plus"] or "0").replace("−", "-").replace(" ", ""))
        return max(0, total) * int((dice["times"] or "1").replace(",", ""))
