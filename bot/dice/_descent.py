"""From tokens to a tree, by recursive descent."""

from dataclasses import replace

from bot.dice.expression import (
    MAX_BRACKETS,
    PRODUCT_CEILING,
    TOO_LARGE,
    Choice,
    Mistake,
    Node,
    Product,
    Slot,
    Sum,
    kept,
)
from bot.dice.term import with_count
from bot.dice.tokens import Tokens
from bot.language import tr


class Descent:
    """Builds the tree of a sum from its tokens."""

    def __init__(self, read: Tokens) -> None:
        self.read = read
        self.typed = read.typed
        self.terms_seen = 0
        self.remaining = iter(read.tokens)
        self.kind, self.value, self.at = next(self.remaining)

    def whole(self) -> Node:
        """Reads all the tokens, and gives their tree."""
        return self.sum(0)

    def sum(self, depth: int) -> Node:
        """Reads products joined by + and -. `depth` is how many brackets are open."""
        node = self.product(depth)
        if self.kind != "+" and self.kind != "-":
            return node
        constant, sign = 0, 1
        parts = []
        while True:
            if isinstance(node, int):
                constant += sign * node
            else:
                parts.append((sign, node))
            if self.kind != "+" and self.kind != "-":
                return Sum(constant, tuple(parts)) if parts else constant
            sign = 1 if self.kind == "+" else -1
            self.kind, self.value, self.at = next(self.remaining)
            node = self.product(depth)

    def product(self, depth: int) -> Node:
        """Reads operands joined by × and /, working out plain numbers at once."""
        first = self.operand(depth)
        steps: list[tuple[bool, Node]] = []
        while self.kind == "×" or self.kind == "/":
            divides = self.kind == "/"
            self.kind, self.value, self.at = next(self.remaining)
            at = self.at
            node = self.operand(depth)
            if divides and node == 0:
                raise Mistake(tr("Nothing can be divided by zero."), self.typed, at)
            if steps or not isinstance(first, int) or not isinstance(node, int):
                steps.append((divides, node))
            elif abs(first := first // node if divides else first * node) >= PRODUCT_CEILING:
                raise Mistake(TOO_LARGE, self.typed, at)
        return Product(first, tuple(steps)) if steps else first

    def operand(self, depth: int) -> Node:
        """Reads a number, a dice term or a bracket, with any minus signs before it."""
        negative = False
        while self.kind == "-":
            negative = not negative
            self.kind, self.value, self.at = next(self.remaining)
        kind, value, at = self.kind, self.value, self.at
        self.kind, self.value, self.at = next(self.remaining)
        node: Node = value
        if kind == "d":
            node, self.terms_seen = Slot(value), value + 1
        elif kind == "(":
            node = self.bracket(depth, at)
        if not negative:
            return node
        return -node if isinstance(node, int) else Sum(0, ((-1, node),))

    def bracket(self, depth: int, at: int) -> Node:
        """What is in a bracket that has just opened, and any dice that it is the count of."""
        if depth == MAX_BRACKETS:
            raise Mistake(
                tr("The limit is {most} brackets inside one another.", most=MAX_BRACKETS), self.typed, at
            )
        members: list[tuple[Node, range]] = []
        while not members or self.kind == ",":
            if members:
                self.kind, self.value, self.at = next(self.remaining)
            first, node = self.terms_seen, self.sum(depth + 1)
            members.append((node, range(first, self.terms_seen)))
        if self.kind != ")":
            raise Mistake(tr("This bracket is never closed. Add a closing one."), self.typed, at)
        if len(members) > 1:
            node = self.choice(members)
        self.kind, self.value, self.at = next(self.remaining)
        return self.counted(node, at) if self.kind == "D" else node

    def choice(self, members: list[tuple[Node, range]]) -> Node:
        """Applies the keeps and drops to a list of rolls, as in `max(1d6, 1d8)`."""
        low, high = kept(self.read.selections[self.at], len(members))
        if low == high:
            raise Mistake(tr("That drops every roll. Keep at least one."), self.typed, self.at)
        numbers = [node for node, _ in members if isinstance(node, int)]
        return (
            sum(sorted(numbers)[low:high])
            if len(numbers) == len(members)
            else Choice(tuple(members), low, high)
        )

    def counted(self, count: Node, at: int) -> Node:
        """Reads dice whose count is the bracket before them, as in `(1d4)d6`."""
        terms, term = self.read.terms, self.value
        if isinstance(count, int):
            terms[term] = with_count(terms[term], count, self.typed, at)
        else:
            terms[term] = replace(terms[term], number=1, has_rules=True, count=count)
        self.read.dice_count += terms[term].number
        self.terms_seen = term + 1
        self.kind, self.value, self.at = next(self.remaining)
        return Slot(term)
