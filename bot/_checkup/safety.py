"""Checks of what would be left if the database, or its disk, were lost."""

import time
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

from bot._backups import copies, routine
from bot._backups.copies import BackupFailed, Copy
from bot._backups.storage import NotSetUp, Storage
from bot._checkup.finding import Finding, fault, note, ok
from bot.config import Config
from bot.store import backups
from bot.store.inspection import Facts

_HOUR, _DAY = 3600, 86_400
_DAYS_BY_HAND = 7
_HOURS_BEHIND = 3


async def findings(config: Config, facts: Facts | None) -> AsyncIterator[Finding]:
    """How the backups stand. `facts` are those of the database, if there is a sound one."""
    path = config.database_path
    found, storage_fault = copies.daily(path), ""
    if facts:
        yield _daily(config, _own(found, facts))
    if config.backup_to:
        try:
            found += (sent := await (storage := Storage(config)).copies())
            yield _sent(_own(sent, facts), facts)
            if facts and (folder := Path(storage.place)).is_absolute() and _share_a_disk(folder, path):
                yield note("Backup", f"{folder} is on the database's own disk, and would be lost with it.")
        except BackupFailed as failure:
            storage_fault = str(failure)
            is_new = isinstance(failure, NotSetUp) and not routine.has_sent(path)
            yield (note if is_new else fault)("Backup", storage_fault)
    elif facts:
        yield _by_hand(path, facts)
    if not storage_fault and (file := routine.fault_file(path)).exists() and (why := file.read_text("utf-8")):
        yield fault("Backup", f"The latest failed. {why} Then run `fatekeeper backup`.")
    if others := sorted(set(found) - set(_own(found, facts))):
        yield note(
            "Restoring",
            f"There are backups that are not of a database in use here, the newest {_age(others[-1])} old. "
            "`fatekeeper restore` brings one back. They are kept until you delete them.",
        )


def _share_a_disk(one: Path, other: Path) -> bool:
    return one.stat().st_dev == other.stat().st_dev


def _own(found: list[Copy], facts: Facts | None) -> list[Copy]:
    return [each for each in found if facts and each.identity == facts.identity]


def _as_age(seconds: float) -> str:
    return f"{int(seconds // _DAY)} days" if seconds >= 2 * _DAY else f"{max(0, int(seconds // _HOUR))} h"


def _age(copy: Copy) -> str:
    return _as_age((datetime.now(UTC) - copy.made).total_seconds())


def _daily(config: Config, own: list[Copy]) -> Finding:
    if not config.backup_days:
        return note("Daily copy", "Turned off by BACKUP_DAYS.")
    if not own:
        return ok("Daily copy", "The running bot makes one, once there is anything to lose.")
    folder = backups.folder(config.database_path)
    return ok("Daily copy", f"The newest of {len(own)} is {_age(own[-1])} old, in {folder}.")


def _sent(own: list[Copy], facts: Facts | None) -> Finding:
    advice = "Start the bot with these settings, or run `fatekeeper backup`."
    last_change = facts and facts.last_change
    if not own:
        told = "BACKUP_TO answers, and has no copy of this database yet."
        return note("Backup", f"{told} {advice}") if last_change else ok("Backup", told)
    told = f"The newest of {len(own)} in BACKUP_TO is {_age(own[-1])} old."
    is_behind = last_change and last_change - own[-1].made.timestamp() > _HOURS_BEHIND * _HOUR
    return fault("Backup", f"{told} {advice}") if is_behind else ok("Backup", told)


def _by_hand(path: Path, facts: Facts) -> Finding:
    advice = "Set BACKUP_TO, or run `fatekeeper backup FILE` and move the copy to another machine."
    marker, now = backups.note(path), time.time()
    if facts.first_change is None or facts.last_change is None:
        return ok("Backup", "There is nothing to lose yet.")
    if not marker.exists():
        verdict = fault if now - facts.first_change > _DAYS_BY_HAND * _DAY else note
        return verdict("Backup", f"None would outlast this disk. {advice}")
    made = marker.stat().st_mtime
    age = f"The last is {_as_age(now - made)} old"
    if facts.last_change <= made:
        return ok("Backup", f"{age}, and no sheet has changed since.")
    return (
        ok("Backup", f"{age}.") if now - made < _DAYS_BY_HAND * _DAY else fault("Backup", f"{age}. {advice}")
    )
