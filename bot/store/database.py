"""One connection that writes and one that reads, each on its own aiosqlite thread.

A piece of work is a plain function that runs whole on that thread. It costs one hop however many queries it
makes, and nothing can interleave with it or cancel it half way. Servers take turns, so that a flood from one
holds another up for a single job at most."""

import asyncio
import logging
import sqlite3
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar, cast
from weakref import WeakValueDictionary

import aiosqlite

from bot.child import run_program
from bot.language import tr
from bot.refusal import Refusal
from bot.store import files, locks, pictures, upkeep
from bot.store.erasing import fingerprints
from bot.store.scope import Scope

log = logging.getLogger(__name__)

T = TypeVar("T")
NO_SERVER = 0
_MOST_PER_COMMIT = 50
_SLOW_SECONDS = 0.03
_READS_A_SERVER = 12


class AlreadyDone(Exception):
    """Discord has delivered this interaction before, so its work is not done again."""


class _Connection(aiosqlite.Connection):
    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]


@dataclass
class _Job:
    guild_id: int
    work: Callable[[Scope], Any]
    claim: tuple[int, int] | None
    finished: asyncio.Event  # set on the event loop, once the writer's thread has set `done`
    done: bool = False
    result: Any = None
    error: BaseException | None = None


class Database:
    """Runs reads and writes off the event loop, each in a transaction for one server."""

    def __init__(self, writer: _Connection, reader: _Connection, path: Path | None = None) -> None:
        self._writer = writer
        self._reader = reader
        self._path = path
        self._share = locks.Share(path) if path else None
        self._overwriting = asyncio.Lock()
        self._arrived: deque[_Job] = deque()
        # These three belong to the writer's thread. The server that has waited longest comes first.
        self._waiting: dict[int, deque[_Job]] = {}
        self._slow: set[int] = set()
        self._served_last = NO_SERVER
        self._writing = dict[int, tuple[deque[_Job], asyncio.Task[None]]]()  # by server
        self._reading = WeakValueDictionary[int, asyncio.Semaphore]()

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Creates or migrates the file, and connects to it."""
        await asyncio.to_thread(files.prepare, path)
        writer, reader = (_Connection(lambda: files.connect(path), iter_chunk_size=64) for _ in range(2))
        await writer
        await reader
        await reader.execute_fetchall("PRAGMA query_only = ON")
        return cls(writer, reader, path)

    async def close(self) -> None:
        """Closes both connections, once the calls already sent to them have run."""
        await self._reader.close()
        await self._writer.close()
        if self._share:
            self._share.close()

    async def read(self, guild_id: int, work: Callable[[Scope], T]) -> T:
        """Runs work that changes nothing, on one snapshot."""
        if not (turns := self._reading.get(guild_id)):
            turns = self._reading[guild_id] = asyncio.Semaphore(_READS_A_SERVER)
        async with turns:
            return await self._reader.run(lambda connection: _in_snapshot(connection, guild_id, work))

    def read_apart(self, guild_id: int, work: Callable[[Scope], T]) -> T:
        """As `read`, for slow work: it blocks the calling thread, on a connection of its own."""
        assert self._path
        with closing(files.connect(self._path)) as connection:
            connection.execute("PRAGMA query_only = ON")
            return _in_snapshot(connection, guild_id, work)

    async def write(
        self, guild_id: int, work: Callable[[Scope], T], claim: tuple[int, int] | None = None
    ) -> T:
        """Returns once the work is on disk. `claim` is an interaction's time and id: each acts only once."""
        job = _Job(guild_id, work, claim, asyncio.Event())
        self._arrived.append(job)
        if guild_id not in self._writing:
            self._writing[guild_id] = deque(), asyncio.create_task(self._commit_jobs_of(guild_id))
        self._writing[guild_id][0].append(job)
        await job.finished.wait()
        if job.error:
            raise job.error
        return cast(T, job.result)

    async def _commit_jobs_of(self, guild_id: int) -> None:
        """Commits a server's jobs, and wakes their callers. The writer's thread takes calls in order, so each
        server queues only one call at a time, and can't crowd the others out."""
        jobs, _ = self._writing[guild_id]

        def commit_oldest(connection: sqlite3.Connection) -> None:
            if not jobs[0].done:  # it may have shared another server's commit
                self._commit_waiting(connection)

        try:
            while jobs:
                await self._writer.run(commit_oldest)
                while jobs and jobs[0].done:
                    jobs.popleft().finished.set()
        except Exception as error:  # the connection has been closed
            for job in jobs:
                job.error = job.error if job.done else error
                job.finished.set()
        finally:
            del self._writing[guild_id]

    async def overwrite_erased(self) -> None:
        """Deletes the files of pictures that are gone, and overwrites what erased rows have left behind.
        It may take seconds, but holds up nothing else. What fails is left for the next call."""
        if not self._path:
            return
        async with self._overwriting:
            for guild_id in pictures.servers_with_files(self._path):
                if strays := await self.read(guild_id, pictures.strays):
                    with suppress(Refusal):
                        await self.write(guild_id, partial(pictures.delete_strays, seen=strays))
            has_erasures = await self.read(NO_SERVER, upkeep.has_erasures)
            noted = await self.read(NO_SERVER, fingerprints.every) if has_erasures else set()
            with suppress(sqlite3.DatabaseError, OSError):  # as on a full disk
                await asyncio.to_thread(fingerprints.save_spare, self._path, noted)  # it drops old ones too
            if has_erasures:
                done = await run_program(sys.executable, "-m", "bot.store.erasing.scrubbing", str(self._path))
                if done.returncode:
                    log.warning(
                        "Erased text is not overwritten yet, which will be tried again: %s", done.stderr
                    )

    def _next_job(self, *, first: bool) -> _Job | None:
        """One from each server in turn. A server whose last job was slow goes only at the head of a commit,
        so that nobody who has waited for one such job then waits for a second."""
        while self._arrived:
            job = self._arrived.popleft()
            self._waiting.setdefault(job.guild_id, deque()).append(job)
        if self._served_last in self._waiting:
            self._waiting[self._served_last] = self._waiting.pop(self._served_last)
        guild_id = next((each for each in self._waiting if first or each not in self._slow), None)
        if guild_id is None:
            return None
        self._served_last = guild_id
        job = self._waiting[guild_id].popleft()
        if not self._waiting[guild_id]:
            del self._waiting[guild_id]
        return job

    def _commit_waiting(self, connection: sqlite3.Connection) -> None:
        """Jobs that are waiting together share a commit, so a slow disk delays a burst only a few times."""
        jobs: list[_Job] = []
        try:
            with self._share.turn() if self._share else nullcontext():
                connection.execute("BEGIN IMMEDIATE")
                spent = 0.0
                while (
                    spent < _SLOW_SECONDS
                    and len(jobs) < _MOST_PER_COMMIT
                    and (job := self._next_job(first=not jobs))
                ):
                    jobs.append(job)
                    spent += self._attempt_and_time(connection, job)
                connection.commit()
        except BaseException as error:
            jobs += iter(lambda: self._next_job(first=True), None)  # they would only wait for the same fault
            failure = _as_refusal(error) if isinstance(error, sqlite3.OperationalError) else error
            for job in jobs:
                job.error = job.error if isinstance(job.error, AlreadyDone) else failure
            connection.rollback()
        finally:
            for job in jobs:
                job.done = True

    def _attempt_and_time(self, connection: sqlite3.Connection, job: _Job) -> float:
        began = time.monotonic()
        _attempt(connection, job)
        seconds = time.monotonic() - began
        if seconds > _SLOW_SECONDS:
            self._slow.add(job.guild_id)
        else:
            self._slow.discard(job.guild_id)
        return seconds


def _in_snapshot(connection: sqlite3.Connection, guild_id: int, work: Callable[[Scope], T]) -> T:
    try:
        connection.execute("BEGIN")
        return work(Scope(connection, guild_id))
    except sqlite3.OperationalError as error:
        raise _as_refusal(error) from error
    finally:
        connection.rollback()


def _attempt(connection: sqlite3.Connection, job: _Job) -> None:
    # Claimed outside the savepoint: what was refused must not get a second try by arriving twice.
    if job.claim and not connection.execute("INSERT OR IGNORE INTO claims VALUES (?, ?)", job.claim).rowcount:
        job.error = AlreadyDone()
        return
    connection.execute("SAVEPOINT job")
    try:
        job.result = job.work(Scope(connection, job.guild_id))
    except Exception as error:
        if not connection.in_transaction:  # as after a full disk, when SQLite has dropped every job's work
            raise
        connection.execute("ROLLBACK TO job")
        job.error = _as_refusal(error) if isinstance(error, sqlite3.OperationalError) else error
    connection.execute("RELEASE job")


def _as_refusal(error: sqlite3.OperationalError) -> Exception:
    if locks.is_busy(error):
        cause = tr("My database is locked by another program. Try again in a moment.")
    elif error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")):
        cause = tr("My disk is full or can't be written to. Tell whoever hosts this bot.")
    else:
        return error
    log.warning("The database is unavailable: %s", error)
    return Refusal(cause)
