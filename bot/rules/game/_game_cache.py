"""Games that have been read, up to a bound in bytes: their files are the users', and so are their sizes."""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache

from bot.rules.game import Game

_MOST_BYTES = 32 * 2**20
# What a game takes in memory for each character of its file, at the densest that a file can be.
_BYTES_A_CHARACTER = 30

_games = LRUCache[tuple[str, Hashable], tuple[Game, int]](_MOST_BYTES, getsizeof=lambda kept: kept[1])
_lock = threading.Lock()


def get_cached(text: str, variant: Hashable) -> Game | None:
    """The game from this text and these house rules, if it is still in memory."""
    with _lock:
        kept = _games.get((text, variant))
    return kept[0] if kept else None


def get_or_read(text: str, variant: Hashable, read: Callable[[], Game]) -> Game:
    """The game from memory, or else from `read`, after which it is remembered."""
    if game := get_cached(text, variant):
        return game
    game = read()
    with _lock:
        _games[text, variant] = game, min(_MOST_BYTES, len(text) * _BYTES_A_CHARACTER)
    return game
