"""Slow work, off the event loop: exact odds, typesetting, drawing, uploads, and what actions set aside."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator, Callable, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from fractions import Fraction
from functools import cache, partial
from importlib import resources
from typing import TYPE_CHECKING, Any, Literal, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.dice import Expression, Target
from bot.dice.chances import Chances, Summary, plain_chances, summarise
from bot.dice.worker import OddsWorker
from bot.language import tr
from bot.readers.heroes.building import Built
from bot.readers.monsters.block import Reading
from bot.readers.worker import FileWorker
from bot.refusal import Refusal
from bot.rules.game import Game

if TYPE_CHECKING:
    import typst

T = TypeVar("T")
_HINT_LIMIT = 0.5
# A command needs the interpreter some thirty times, and by default waits 5 ms for a busy thread at each.
_SWITCH_SECONDS = 0.0005
# With two, no one server's work holds another's up. Each more could add an export's worth of memory.
_ASIDE_AT_ONCE = 2
_DRAWINGS_KEPT = 12  # each is under 500 kB


class Workshop:
    """Each kind of work has its own queue, in which a server has one job at a time, so nobody can hog it."""

    def __init__(self) -> None:
        threads = {"odds": 1, "hints": 1, "typesetting": 1, "files": 1, "drawing": 1, "aside": _ASIDE_AT_ONCE}
        self._queues = {kind: ThreadPoolExecutor(count, kind) for kind, count in threads.items()}
        self._odds = OddsWorker()
        self._hints = OddsWorker()
        self._files = FileWorker()
        self._drawings = LRUCache[Hashable, bytes](_DRAWINGS_KEPT)
        self._busy: set[tuple[str, int]] = set()
        self._aside = asyncio.Semaphore(_ASIDE_AT_ONCE)
        self._jobs_aside = 0
        self._usual_switch_seconds = sys.getswitchinterval()
        self._server_locks = WeakValueDictionary[tuple[str, int], asyncio.Lock]()

    @contextmanager
    def one_at_a_time(self, kind: str, user_id: int) -> Iterator[None]:
        """Refuses a player's second job of a kind while their first is in hand."""
        if (kind, user_id) in self._busy:
            raise Refusal(tr("I am still working on your last one. Try again when it has arrived."))
        self._busy.add((kind, user_id))
        try:
            yield
        finally:
            self._busy.discard((kind, user_id))

    def _server_lock(self, kind: str, guild_id: int) -> asyncio.Lock:
        return self._server_locks.setdefault((kind, guild_id), asyncio.Lock())

    @asynccontextmanager
    async def turn(self, guild_id: int) -> AsyncIterator[None]:
        """Waits for this server's earlier work that was set aside, and then for a free thread."""
        async with self._server_lock("aside", guild_id), self._aside:
            yield

    async def aside(self, job: Callable[[], T]) -> T:
        """Does a job, during a `turn`."""
        return await self._beside_commands("aside", job)

    async def draw(self, guild_id: int, draw: Callable[[Hashable], bytes], subject: Hashable) -> bytes:
        """A picture. One that was drawn a moment ago, or is being drawn, is not drawn again."""
        async with self._server_lock("drawing", guild_id):
            if not (picture := self._drawings.get((draw, subject))):
                picture = await self._beside_commands("drawing", partial(draw, subject))
                self._drawings[draw, subject] = picture
            return picture

    async def _beside_commands(self, kind: str, job: Callable[[], T]) -> T:
        self._jobs_aside += 1
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._queues[kind], job)
        finally:
            self._jobs_aside -= 1
            if not self._jobs_aside:
                sys.setswitchinterval(self._usual_switch_seconds)

    async def _run(self, kind: str, user_id: int, job: Callable[[], T], guild_id: int | None = None) -> T:
        with self.one_at_a_time(kind, user_id):
            async with self._server_lock(kind, guild_id or user_id):  # in DMs, each is a server of one
                return await asyncio.get_running_loop().run_in_executor(self._queues[kind], job)

    async def odds(self, user_id: int, expression: Expression, reading: Callable[[Chances], T]) -> T:
        """What `reading` makes of a roll's exact chances, worked out in a child process."""
        return await self._run("odds", user_id, lambda: self._odds.read(expression, reading))

    async def summaries(
        self, user_id: int, expressions: Sequence[Expression], guild_id: int | None = None
    ) -> list[Summary]:
        """The odds of several rolls, within the time that one has."""
        jobs = [(each, partial(summarise, target=each.target)) for each in expressions]
        return await self._run("odds", user_id, lambda: self._odds.read_each(jobs), guild_id)

    async def chance(
        self, user_id: int, expression: Expression, target: Target, bonus: int, guild_id: int | None = None
    ) -> Fraction | None:
        """None if it can't be had quickly: a roll does not wait long for its hint."""
        reading = partial(Chances.of, target=target, bonus=bonus)
        if chances := plain_chances(expression):
            return reading(chances)
        with suppress(Refusal):
            return await self._run(
                "hints", user_id, lambda: self._hints.read(expression, reading, _HINT_LIMIT), guild_id
            )
        return None

    async def read_file(
        self, user_id: int, game: Game, data: bytes, guild_id: int | None
    ) -> Built | Reading | None:
        """The hero or the creature in another tool's file, read in a child process."""
        return await self._run("files", user_id, lambda: self._files.read(game, data), guild_id)

    async def decode(
        self, user_id: int, reader: Callable[[bytes], T], data: bytes, guild_id: int | None
    ) -> T:
        """What a reader of pictures makes of an upload, in a child process."""
        return await self._run("files", user_id, lambda: self._files.decode(reader, data), guild_id)

    async def typeset(
        self,
        user_id: int,
        template: str,
        data: Any,
        *formats: Literal["pdf", "png"],
        guild_id: int | None = None,
    ) -> list[bytes]:
        """One file for each format; a PNG is of the first page."""
        return await self._run(
            "typesetting", user_id, lambda: [typeset(template, data, kind) for kind in formats], guild_id
        )

    def close(self) -> None:
        """Drops the jobs that are waiting, and ends the child processes."""
        for queue in self._queues.values():
            queue.shutdown(wait=False, cancel_futures=True)
        self._odds.close()
        self._hints.close()
        self._files.close()


@cache
def _compiler(template: str) -> "typst.Compiler":
    import typst

    return typst.Compiler(str(resources.files("data") / "templates" / f"{template}.typ"))


def typeset(template: str, data: Any, kind: Literal["pdf", "png"]) -> bytes:
    """The data goes in as JSON, never as markup, so a player's words stay words."""
    pages = _compiler(template).compile(format=kind, ppi=120, sys_inputs={"data": json.dumps(data)})
    assert pages
    return pages[0] if isinstance(pages, list) else pages
