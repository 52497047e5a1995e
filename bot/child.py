"""Child processes, for the only kind of work that can be stopped half way."""

import asyncio
import faulthandler
import multiprocessing
import signal
import threading
from collections.abc import Callable
from multiprocessing.pool import Pool
from subprocess import DEVNULL, PIPE, CompletedProcess
from typing import Any, TypeVar, cast

_START_LIMIT = 30
T = TypeVar("T")


async def run_program(*command: str, **options: Any) -> CompletedProcess[str]:
    """Runs a program to its end, and gives what it printed. If this is cancelled, the program is killed."""
    process = await asyncio.create_subprocess_exec(
        *command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, **options
    )
    try:
        out, errors = (each.decode(errors="replace").strip() for each in await process.communicate())
        return CompletedProcess(command, await process.wait(), out, errors)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


class Child:
    """It starts on first use, and again whenever it has had to be stopped. `warm_up` runs in it first."""

    def __init__(self, warm_up: Callable[[], None]) -> None:
        self._warm_up = warm_up
        self._pool: Pool | None = None
        self._lock = threading.Lock()

    def run(self, job: Callable[[], T], limit: float) -> T:
        """What a job gives, or `TimeoutError` after `limit` seconds. It blocks, so call it from a thread."""
        with self._lock:
            try:
                if self._pool is None:
                    self._pool = multiprocessing.get_context("spawn").Pool(1)
                    self._pool.apply_async(_start, (self._warm_up,)).get(_START_LIMIT)
                return cast(T, self._pool.apply_async(_run, (job, limit)).get(limit))
            except multiprocessing.TimeoutError:
                self._stop()
                raise TimeoutError from None

    def close(self) -> None:
        """Ends the process, after any job that is under way."""
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._pool is not None:
            self._pool.terminate()
            self._pool.join()
            self._pool = None


def _start(warm_up: Callable[[], None]) -> None:
    # Ctrl-C reaches the whole process group; the parent decides when this process ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warm_up()


def _run(job: Callable[[], T], limit: float) -> T:
    # If the bot is killed outright, nobody is left to stop this process but itself.
    faulthandler.dump_traceback_later(limit * 2, exit=True)
    try:
        return job()
    finally:
        faulthandler.cancel_dump_traceback_later()
