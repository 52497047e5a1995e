"""Reading a stranger's file in a child process, under limits of time and memory."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.child import Child
from bot.language import tr
from bot.readers.heroes import building, files
from bot.readers.heroes.building import Built
from bot.readers.heroes.record import Hero
from bot.readers.monsters import building as monsters
from bot.readers.monsters.block import Reading
from bot.refusal import Refusal
from bot.rules.game import Game

if sys.platform == "linux":
    import resource

T = TypeVar("T")
TIME_LIMIT = 5.0
PICTURE_TIME_LIMIT = 20.0
MEMORY_LIMIT = 512 * 2**20


class FileWorker:
    """The child process for other tools' files, and for pictures."""

    def __init__(self) -> None:
        self._child = Child(_limit_memory)

    def read(self, game: Game, data: bytes, limit: float = TIME_LIMIT) -> Built | Reading | None:
        """A hero, a creature, or None for a file of no other tool. This blocks, so call it from a thread."""
        try:
            return self._child.run(partial(_read, game, data), limit)
        except (TimeoutError, MemoryError):
            raise Refusal(
                tr("That file takes more time or memory to read than any character should. Export it again.")
            ) from None

    def decode(self, reader: Callable[[bytes], T], data: bytes) -> T:
        """What a reader of pictures makes of an upload. This blocks too."""
        try:
            return self._child.run(partial(reader, data), PICTURE_TIME_LIMIT)
        except (TimeoutError, MemoryError):
            raise Refusal(
                tr("That picture takes too much time or memory to read. Make it smaller.")
            ) from None

    def close(self) -> None:
        """Ends the child process."""
        self._child.close()


def _limit_memory() -> None:
    if sys.platform == "linux":  # other systems do not enforce it
        _, allowed = resource.getrlimit(resource.RLIMIT_DATA)
        most = MEMORY_LIMIT if allowed == resource.RLIM_INFINITY else min(allowed, MEMORY_LIMIT)
        resource.setrlimit(resource.RLIMIT_DATA, (most, allowed))


def _read(game: Game, data: bytes) -> Built | Reading | None:
    try:
        found = files.read_file(data)
        if isinstance(found, Hero):
            return building.build(game, found)
        return monsters.build(game, found) if found else None
    except Refusal as refusal:  # one with arguments of its own could not be made again in the parent
        raise Refusal(refusal.sentence) from None
