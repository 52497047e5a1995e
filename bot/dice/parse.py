"""From typed text to an expression, or to a refusal that says what may have been meant."""

import re
from functools import lru_cache

from bot.dice import _guesses, _notes, _several, _usual
from bot.dice._descent import Descent
from bot.dice._words import FOREIGN_DISADVANTAGE
from bot.dice.comment import as_first_read, read_comment
from bot.dice.expression import (
    MAX_DICE,
    MAX_LENGTH,
    MAX_REPEATS,
    READING,
    TOO_MANY_DICE,
    Dice,
    Expression,
    Mistake,
    Names,
    Node,
    Slot,
    Sum,
)
from bot.dice.term import with_edge
from bot.dice.tokens import Tokens, UnknownName, plain
from bot.language import sentences, storable, tr
from bot.names import listed
from bot.refusal import Refusal

# As Roll20 writes a roll inside text, and as code is copied out of a message.
_WRAPPED = re.compile(r"\s*(?:\[\[(.+)\]\]|`([^`]+)`)")
_GUESSES_OFFERED, _GUESSES_TRIED, _LONGEST_GUESS = 2, 4, 120
_DISADVANTAGE = re.compile(f"dis|{FOREIGN_DISADVANTAGE}")
_ONLY_WORDS = storable("No dice were rolled: the words are a comment.")


def parse(typed: str, names: Names | None = None, *, old: bool = False, reading: int = READING) -> Expression:
    """Reads dice notation. `names` gives the values of attributes and skills. A stored text comes with its
    `reading`, the version of the notation that it was typed in; `old` stands for the first."""
    if old:
        reading = 1
    try:
        return _parse_without_names(typed, reading)
    except UnknownName as unknown:
        mistake: Mistake = unknown
        if names is not None:
            try:
                return _parse(typed, names, reading)
            except Mistake as other:
                mistake = other
    except Mistake as other:
        mistake = other
    raise _with_guesses(mistake, names) from None


@lru_cache(maxsize=512)
def _parse_without_names(typed: str, reading: int = READING) -> Expression:
    return _usual.read(typed) or _parse(typed, None, reading)


def _with_guesses(mistake: Mistake, names: Names | None) -> Mistake:
    """Offers only the guesses that would roll, and that lose none of the numbers typed."""

    readings: dict[tuple[str, str], str] = {}  # two spellings of one roll are one guess

    def attempt(guess: str, more_tries: int) -> None:
        try:
            read = _parse(guess, names, READING) if len(guess) <= _LONGEST_GUESS else None
            if read and read.terms and _keeps_every_number(mistake.text, guess, read):
                readings.setdefault((read.text, read.comment), guess.strip())
        except Refusal as further:
            if isinstance(further, Mistake) and further.meant and more_tries:
                attempt(further.meant[0], more_tries - 1)

    for guess in list(dict.fromkeys(mistake.meant))[:_GUESSES_TRIED]:
        attempt(guess, 2)
    meant = tuple(readings.values())[:_GUESSES_OFFERED]
    question = (
        tr("Did you mean {name}?", name=listed((f"“{guess}”" for guess in meant), "or")) if meant else None
    )
    return type(mistake)(sentences(mistake.sentence, question), mistake.text, mistake.at, meant)


def _keeps_every_number(typed: str, guess: str, read: Expression) -> bool:
    text = plain(typed)
    comments = plain(" ".join(part.comment for part in read.parts or (read,)))
    return not (
        _guesses.drops_a_number(text, plain(guess), read.text) or _guesses.hides_a_modifier(text, comments)
    )


def _parse(typed: str, names: Names | None, reading: int) -> Expression:
    if len(typed) > MAX_LENGTH:
        raise Refusal(
            tr(
                "That is {length:,} characters long, and the limit is {most}.",
                length=len(typed),
                most=MAX_LENGTH,
            )
        )
    if reading == 1 or (";" not in typed and "；" not in typed):
        return _one(typed, names, reading)
    if (wrapped := _WRAPPED.fullmatch(typed.rstrip())) and "]]" not in (wrapped[1] or ""):
        typed = wrapped[1] or wrapped[2]
    return _several.read(typed, reading, lambda each: _one(each, names, reading))


def _one(typed: str, names: Names | None, reading: int) -> Expression:
    typed, old = typed.rstrip(), reading == 1
    if typed[-1:] in "]`" and (wrapped := _WRAPPED.fullmatch(typed)):
        typed = (wrapped[1] or wrapped[2]).rstrip()
    read = Tokens(typed, names, old, reading)
    comment = ""
    hints: tuple[str, ...] = ()
    if read.end < len(typed) and old:
        comment = as_first_read(read.text, typed, read.end)
    elif read.end < len(typed):
        comment, hints = read_comment(read.text, typed, read.end, read.dice_end, reading)
    tree = Descent(read).whole()
    if read.edge:
        is_worse = _DISADVANTAGE.search(read.edge[0])
        _apply_edge(read, "dis" if is_worse else "adv", read.edge.start(read.edge.lastindex or 0))
    if not 1 <= read.repeats <= MAX_REPEATS:
        raise Mistake(tr("A roll can be repeated from 1 to {most} times.", most=MAX_REPEATS), typed, 0)
    if read.repeats * max(len(read.terms), read.dice_count) > MAX_DICE:
        raise Refusal(TOO_MANY_DICE)
    if not read.terms and (read.repeats > 1 or read.name_places):
        raise Mistake(tr("There are no dice in this. Add some, as in 1d20+5, or use /check."), typed, 0)

    if comment and not read.terms:
        hints += (_ONLY_WORDS,)
    if not old:
        hints += tuple(_notes.on(read))[:2]
    text = "".join(read.echo)
    if read.repeats > 1:
        text = f"{read.repeats}#{text}"
    if read.target:
        text = f"{text} {read.target}"
        hints += _notes.on_a_pool(read, tree)
    names_used = _show_names(read) if read.name_places else ()
    terms = tuple(read.terms)
    plus = _plus(tree, terms[0]) if len(terms) == 1 == read.repeats else None
    return Expression(
        text, tree, terms, _pieces(read), read.repeats, read.target, comment, hints, names_used, (), plus
    )


def _plus(tree: Node, dice: Dice) -> int | None:
    if dice.has_rules or dice.faces.start < 0:
        return None
    if type(tree) is Sum and tree.parts[0][0] == 1 and type(tree.parts[0][1]) is Slot:
        return tree.constant
    return 0 if type(tree) is Slot else None


def _apply_edge(read: Tokens, word: str, at: int) -> None:
    first = next((index for index, dice in enumerate(read.terms) if len(dice.faces) == 20), None)
    if (
        first is None
        or read.terms[first].number != 1
        or read.terms[first].selections
        or read.terms[first].text[0] == "d"
    ):
        raise Mistake(tr("{word} works on a single d20, as in 1d20+5 {word}.", word=word), read.typed, at)
    read.terms[first] = with_edge(read.terms[first], "kh" if word.startswith("a") else "kl")
    read.dice_count += 1
    read.echo[read.dice_places[first]] = read.terms[first].text


def _show_names(read: Tokens) -> tuple[tuple[str, int], ...]:
    """Writes each name's value after it in the echo, and gives the names with their values."""
    used = tuple((read.echo[place], value) for place, value in read.name_places.items())
    for place, value in read.name_places.items():
        read.echo[place] += f" ({value})"
    return used


def _pieces(read: Tokens) -> tuple[str, ...]:
    shown, pieces, start = read.echo, [], 0
    for place in read.dice_places:
        pieces.append("".join(shown[start : place + 1]))
        start = place + 1
    return (*pieces, "".join(shown[start:]))
