"""A backup as it is listed, the daily ones beside the database, and which are no longer needed."""

import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.store import backups, locks

DAY = timedelta(days=1)
_TIME = "%Y%m%d-%H%M%S"
_DAILY = re.compile(r"(\d{8}-\d{6})-of-(\w+)-with-(\d+)-sheets")


class BackupFailed(Exception):
    """The message is one line that tells the host what to do."""


class UnderWay(BackupFailed):
    """Another process is making a backup, or restoring one."""


class Copy(NamedTuple):
    """One backup. A daily one has a folder, and one that was sent has none."""

    made: datetime
    name: str  # by which `fatekeeper restore` takes it
    identity: str  # of its database
    sheets: int
    folder: Path | None = None

    def __str__(self) -> str:
        place = "on this disk" if self.folder else "in BACKUP_TO"
        return (
            f"{self.name:<15}  {self.made.astimezone(UTC):%Y-%m-%d %H:%M} UTC, {place}, "
            f"of database {self.identity}. Sheets: {self.sheets:,}"
        )


def daily(path: Path) -> list[Copy]:
    """The copies beside a database, oldest first."""
    named = {each: _DAILY.fullmatch(each.name) for each in backups.folder(path).glob("*")}
    return sorted(
        Copy(datetime.strptime(name[1], _TIME).replace(tzinfo=UTC), name[1], name[2], int(name[3]), folder)
        for folder, name in named.items()
        if name
    )


def keep_as_daily(draft: Path, contents: backups.Contents, now: datetime) -> Path:
    """Names a finished copy, which so joins the daily ones."""
    kept = draft.with_name(f"{now:{_TIME}}-of-{contents.identity}-with-{contents.sheets}-sheets")
    shutil.rmtree(kept, ignore_errors=True)  # one of this very second
    return draft.rename(kept)


def expired(copies: list[Copy], now: datetime, days: int) -> list[Copy]:
    """Those that are too old to keep."""
    return [each for each in copies if now - each.made >= days * DAY]


def crowded(copies: list[Copy], now: datetime) -> list[Copy]:
    """Of those that are over a day old, all but the first of each day."""
    first_of_day = {each.made.astimezone(UTC).date(): each for each in sorted(copies, reverse=True)}
    return [each for each in expired(copies, now, 1) if each not in first_of_day.values()]


@contextmanager
def drafting(path: Path, patience: float) -> Iterator[Path]:
    """A place for a copy that is being made or fetched, which one process has at a time. What is left there
    is deleted, as is what a killed process left. It waits `patience` seconds for its turn."""
    folder = backups.folder(path)
    draft = folder / "draft"
    try:
        with ExitStack() as stack:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locks.alone(folder / "lock", patience))
            shutil.rmtree(draft, ignore_errors=True)
            stack.callback(shutil.rmtree, draft, ignore_errors=True)
            yield draft
    except backups.FAULTS as error:
        if locks.is_busy(error):
            raise UnderWay("Another backup is under way. Try again when it is done.") from None
        raise BackupFailed(str(error)) from None
