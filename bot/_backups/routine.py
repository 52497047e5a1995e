"""Making backups: a daily copy beside the database, and an hourly one in BACKUP_TO."""

import asyncio
import logging
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot._backups import copies
from bot._backups.copies import DAY, BackupFailed, Copy, UnderWay
from bot._backups.storage import NotSetUp, Storage
from bot.config import USUAL_BACKUP_DAYS, Config
from bot.store import backups, files

log = logging.getLogger(__name__)

HOUR = timedelta(hours=1)
_ROUND = timedelta(minutes=10)
_PATIENCE = 60  # seconds that the host's own backup waits for the bot's
_WORTH_DELETING = 24  # copies: deleting sends much of the rest again, so it is done about once a day


def fault_file(path: Path) -> Path:
    """A file that says why the latest backup failed, if it did."""
    return backups.folder(path) / "fault.txt"


def _sent_file(path: Path) -> Path:
    """Names the place that the latest copy was sent to. Its time is that copy's."""
    return backups.folder(path) / "sent.txt"


def has_sent(path: Path) -> bool:
    """Whether a copy of the database has ever been sent."""
    return _sent_file(path).exists()


async def keep_up(config: Config) -> None:
    """Makes each backup as it falls due, for as long as the bot runs."""
    while True:
        try:
            await back_up(config, datetime.now(UTC))
        except UnderWay:
            pass
        except BackupFailed as failure:
            log.warning("A backup failed, and will be tried again: %s", failure)
        except Exception:  # left alone, it would end the backups for good
            log.exception("A backup failed, and will be tried again")
        await asyncio.sleep(_ROUND.total_seconds())


async def back_up(config: Config, now: datetime, *, is_asked: bool = False) -> str:
    """Makes the backups that are due, or one at once if it `is_asked` for, and says what was done."""
    path = config.database_path
    if not (config.backup_days or config.backup_to or backups.folder(path).exists()):
        return ""
    with copies.drafting(path, _PATIENCE if is_asked else 0) as draft:
        try:
            done = await _Round(config, draft, now, is_asked).run()
        except (BackupFailed, *backups.FAULTS) as failure:
            with suppress(OSError):  # on a full disk, which `fatekeeper check` sees for itself
                fault_file(path).write_text(str(failure), "utf-8")
            raise
        if done:
            fault_file(path).unlink(missing_ok=True)
    return done


class _Round:
    def __init__(self, config: Config, draft: Path, now: datetime, is_asked: bool) -> None:
        self._config, self._draft, self._now, self._is_asked = config, draft, now, is_asked
        self._path = config.database_path
        self._days = config.backup_days or USUAL_BACKUP_DAYS
        self._contents = backups.contents(self._path)

    async def run(self) -> str:
        """The daily copy comes first, so that it is made whatever is wrong with the storage."""
        done = await asyncio.to_thread(self._keep_daily)
        if self._config.backup_to:
            done = await self._send(Storage(self._config))
        # A bot that starts afresh after a loss must not make its emptiness the newest backup.
        return "There is nothing to back up yet." if self._contents.is_empty else done

    def _own(self, found: list[Copy]) -> list[Copy]:
        """Another database's copies may be all that is left of it, so they are never deleted."""
        return [each for each in found if each.identity == self._contents.identity]

    def _is_due(self, latest: datetime | None, every: timedelta) -> bool:
        return not (latest and -_ROUND < self._now - latest < every - _ROUND / 2)

    def _keep_daily(self) -> str:
        own, is_wanted = self._own(copies.daily(self._path)), bool(self._config.backup_days)
        is_due = self._is_due(own[-1].made if own else None, DAY)
        is_asked = self._is_asked and not self._config.backup_to
        # The newest outlives its time while no other can be made.
        self._delete_daily(own[:-1] if is_wanted else own)
        if self._contents.is_empty or not (is_asked or (is_wanted and is_due)):
            return ""
        backups.copy_whole(self._path, self._draft)
        kept = copies.keep_as_daily(self._draft, self._contents, self._now)
        self._delete_daily(own[-1:])
        return f"Wrote and checked {kept}. It is on the same disk: set BACKUP_TO to send copies elsewhere."

    def _delete_daily(self, candidates: list[Copy]) -> None:
        for each in copies.expired(candidates, self._now, self._days):
            assert each.folder
            shutil.rmtree(each.folder.rename(self._draft))  # so that half of one is never listed

    async def _send(self, storage: Storage) -> str:
        sent = _sent_file(self._path)
        is_known = sent.exists() and sent.read_text("utf-8") == storage.place
        latest = datetime.fromtimestamp(sent.stat().st_mtime, UTC) if is_known else None
        if not (self._is_asked or self._is_due(latest, HOUR)):
            return ""
        try:
            earlier = self._own(await storage.copies())
        except NotSetUp:
            if is_known and not self._is_asked:  # such as a drive that is not mounted
                raise
            await storage.set_up()
            earlier = []
        if self._contents.is_empty:
            return ""
        await asyncio.to_thread(backups.copy_whole, self._path, self._draft)
        await storage.send(self._draft, self._contents.identity, self._contents.sheets)
        sent.write_text(storage.place, "utf-8")
        await storage.check()
        backups.note(self._path).touch()
        expired, crowded = copies.expired(earlier, self._now, self._days), copies.crowded(earlier, self._now)
        if expired or len(crowded) >= _WORTH_DELETING:
            await storage.check(every_byte=True)  # or what is about to go may be the last good copy
            await storage.delete(sorted({*expired, *crowded}))
        return f"Sent a checked, encrypted copy to {storage.place}. Sheets in it: {self._contents.sheets:,}."


async def back_up_now(config: Config) -> str:
    """`fatekeeper backup` with no file."""
    files.require_database(config.database_path)
    if not (config.backup_days or config.backup_to):
        raise BackupFailed("BACKUP_DAYS is 0 and BACKUP_TO is not set. Name a file to write the copy to.")
    return await back_up(config, datetime.now(UTC), is_asked=True)
