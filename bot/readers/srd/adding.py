"""What `fatekeeper library add` makes of a host's file."""

from collections import Counter
from typing import NamedTuple

from bot.names import fold
from bot.readers.srd.lines import read_lines
from bot.rules.game import Game


class Merged(NamedTuple):
    """A host's library with a file's entries in it."""

    text: str
    added: Counter[str]  # by sort


def merge(game: Game, held: str, file: str) -> Merged:
    """`held` is the host's library so far. An entry replaces the one of its name."""
    new = read_lines(game, file, with_prose=True)
    lines = {fold(line.rpartition("\t")[0]): line for line in (*held.split("\n"), *new) if line}
    return Merged(
        "".join(f"{line}\n" for line in lines.values()), Counter(line.partition("\t")[0] for line in new)
    )
