"""Finding the name of an attribute or skill inside an expression."""

import re
from bisect import bisect_right
from collections.abc import Mapping

from bot.language import tr
from bot.names import fold, pick, quoted

_WORD_END = re.compile(r"\w(?!\w)")


class FullName(str):
    """A name that counts only when typed in full, so that it takes no abbreviation away from another."""


class KnownNames:
    """A character's names and their values, indexed for finding them in typed dice."""

    def __init__(self, values: Mapping[str, int]) -> None:
        self.values = values
        self._by_key = {fold(name): name for name in values}
        self._keys = sorted(self._by_key)
        self._abbreviable = [key for key in self._keys if not isinstance(self._by_key[key], FullName)]

    def at(self, text: str, start: int, word_end: int) -> tuple[str, int]:
        """The longest full name that starts here, or else the one this word begins; and its end."""
        found = None
        for word in _WORD_END.finditer(text, start):
            key = fold(text[start : word.end()])
            if key in self._by_key:
                found = self._by_key[key], word.end()
            following = bisect_right(self._keys, key)
            if following == len(self._keys) or not self._keys[following].startswith(key):
                break
        if found:
            return found
        prefix = fold(text[start:word_end])
        first = bisect_right(self._abbreviable, prefix)
        begun = [key for key in self._abbreviable[first : first + 2] if key.startswith(prefix)]
        if len(begun) == 1:
            return self._by_key[begun[0]], word_end
        typed, advice = text[start:word_end], tr("To start a comment, put # before it.")
        names = [self._by_key[key] for key in self._abbreviable] if begun else self.values
        missing = tr("There is no attribute or skill called {typed}.", typed=quoted(typed))
        return pick(typed, names, missing, prefix=bool(begun), advice=advice), word_end
