"""Where faces come from."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

# Given a number of sides, an endless run of faces from 1 to that number.
Source = Callable[[int], Iterator[int]]

_BLOCK = 32


class _Ahead(threading.local):
    def __init__(self) -> None:
        self.runs: dict[int, Iterator[int]] = {}  # by sides


_ahead = _Ahead()


def system_faces(sides: int, entropy: Callable[[int], bytes] = os.urandom) -> Iterator[int]:
    """Faces from the operating system. Asking it costs more than all the rest of a roll, so what is left of
    one answer serves the next roll of a small die."""
    if sides > 256 or entropy is not os.urandom:
        return _faces(sides, entropy)
    runs = _ahead.runs
    return runs.get(sides) or runs.setdefault(sides, _faces(sides, entropy))


def _faces(sides: int, entropy: Callable[[int], bytes]) -> Iterator[int]:
    """Turns random bytes into faces. Values past the last whole cycle are skipped, to keep it fair."""
    wide = sides > 256
    span = 2**32 if wide else 256
    fair = span - span % sides

    def block() -> list[int]:
        values = memoryview(entropy(4 * _BLOCK)).cast("I") if wide else entropy(4 * _BLOCK)
        return [value % sides + 1 for value in values if value < fair]

    return chain.from_iterable(iter(block, None))


def scripted(faces: Iterable[int]) -> Source:
    """These faces in turn, whichever die is asked for."""
    remaining = iter(faces)
    return lambda _sides: remaining


class Recorder:
    """Notes the faces that a source gives, so that `scripted` can play the roll back."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.faces: list[int] = []

    def __call__(self, sides: int) -> Iterator[int]:
        for face in self._source(sides):
            self.faces.append(face)
            yield face
