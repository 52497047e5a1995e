"""`fatekeeper restore`: brings a backup back, without whoever has been erased since it was made."""

import os
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from bot import _erasing
from bot._backups import copies
from bot._backups.copies import BackupFailed, Copy
from bot._backups.storage import Storage
from bot.config import Config
from bot.store import backups, files, locks
from bot.store.database import NO_SERVER, Database
from bot.store.erasing import fingerprints
from bot.store.erasing.fingerprints import Fingerprint

_PATIENCE, _CLOCKS_DIFFER = 1, 600  # seconds
_HOW_TO_CHOOSE = "Name one, as in `fatekeeper restore NAME`:"


async def _find(config: Config) -> tuple[list[Copy], str]:
    """Every backup that can be reached, oldest first, and what is wrong with BACKUP_TO, if anything."""
    found = copies.daily(config.database_path)
    try:
        return sorted(found + (await Storage(config).copies() if config.backup_to else [])), ""
    except BackupFailed as failure:
        return found, str(failure)


def _listed(heading: str, found: list[Copy]) -> str:
    return "\n".join([heading, *(f"  {each}" for each in reversed(found))])


def _choose(found: list[Copy], name: str | None, fault: str) -> Copy:
    if name and (named := [each for each in found if each.name == name]):
        return named[-1]
    if not found:
        raise BackupFailed(fault or "There is no backup here. Set BACKUP_TO as it was, or name a file.")
    if name:
        doubt = f"There is no backup or file called {name}. {fault}".strip()
    elif fault:
        doubt = f"{fault}\nThe copies on this disk may be older."
    elif len({each.identity for each in found}) > 1:
        doubt = "These are of more than one database, as when the bot has started afresh after a loss."
    else:
        return found[-1]
    raise BackupFailed(_listed(f"{doubt} {_HOW_TO_CHOOSE}", found))


async def listing(config: Config) -> str:
    """The backups, newest first."""
    found, fault = await _find(config)
    if fault:
        raise BackupFailed(_listed(fault, found))
    return _listed("The backups, newest first:" if found else "There is no backup.", found)


async def restore(config: Config, name: str | None, agree: Callable[[str], object]) -> str:
    """Restores the backup or the file of this name, or else the newest, and says what was done.
    `agree` is given what will happen, and raises to stop it. Nothing in use changes until all is ready."""
    path = config.database_path
    with _while_stopped(path), copies.drafting(path, _PATIENCE) as draft:
        found, fault = await _find(config)
        chosen = (name and _file_called(name, path)) or _choose(found, name, fault)
        agree(f"{chosen}\nRestore this to {path}? What is there now is set aside.")
        erased = fingerprints.read_file(path) | fingerprints.read_file(fingerprints.spare_file(path))
        related = [each for each in found if isinstance(chosen, Path) or each.identity == chosen.identity]
        if related and related[-1] != chosen:
            try:
                await _fetch(config, related[-1], draft)
            except (
                BackupFailed,
                *backups.FAULTS,
            ) as error:  # its being damaged may be why another was chosen
                fault = str(error)
            erased |= fingerprints.read_file(draft / backups.DATABASE)
        try:
            await _fetch(config, chosen, draft)
            repeated = await _bring_up_to_date(draft / backups.DATABASE, erased)
        except (BackupFailed, *backups.FAULTS) as error:
            failed = f"That backup can't be restored, and nothing was changed. {error}"
            others = [each for each in found if each != chosen]
            raise BackupFailed(_listed(f"{failed}\n{_HOW_TO_CHOOSE}", others) if others else failed) from None
        lost = backups.find_lost_pictures(draft / backups.DATABASE, path)
        sheets = backups.contents(draft / backups.DATABASE).sheets
        aside = backups.put_in_place(draft, path)
    told = (
        f"Restored {path}. Sheets in it: {sheets:,}. Erasures made again: {repeated:,}.",
        f"Pictures that were not with it, and are missing: {lost:,}." if lost else "",
        fault and f"A newer backup may know of more erasures, but could not be read. {fault}",
        aside and f"What was there is in {aside}. Delete it once all is well.",
    )
    return "\n".join(line for line in told if line)


def _file_called(name: str, path: Path) -> Path | None:
    """A database's file, or the one in a folder such as a restore sets aside."""
    meant = Path(name), Path(name, path.resolve().name), Path(name, backups.DATABASE)
    return next((each for each in meant if each.is_file()), None)


def _while_stopped(path: Path) -> ExitStack:
    if hasattr(os, "geteuid") and path.exists() and path.stat().st_uid != os.geteuid():
        raise BackupFailed(
            f"Run this as the user who owns {path}, or the bot could not write to the new one."
        )
    stack = ExitStack()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stack.enter_context(locks.alone(locks.file_of(path), _PATIENCE))
    except backups.FAULTS as error:
        in_use = "The bot is running. Stop it first."
        raise BackupFailed(
            in_use if locks.is_busy(error) else f"Can't write beside {path}: {error}."
        ) from None
    return stack


async def _fetch(config: Config, source: Copy | Path, draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    if isinstance(source, Path):
        backups.copy_whole(source, draft)
    elif source.folder:
        backups.copy_whole(source.folder / backups.DATABASE, draft)
    else:
        await Storage(config).fetch(source, draft)
        files.require_database(draft / backups.DATABASE)


async def _bring_up_to_date(path: Path, erased: set[Fingerprint]) -> int:
    """Checks and migrates a fetched copy, and gives the number of erasures that it had to be told of."""
    database = await Database.open(path)
    try:
        known = await database.read(NO_SERVER, fingerprints.every)
        # One from before the copy's last change was made in another database, and the person has come back.
        earliest = await database.read(NO_SERVER, backups.last_change) - _CLOCKS_DIFFER
        since = [each for each in erased - known if each.at >= earliest]
        due = await database.read(NO_SERVER, lambda scope: list(fingerprints.match(scope, since)))
        for erasure in due:
            await _erasing.carry_out(database, erasure)
        # Under their first ids, or a later restore would take the repeats for new erasures.
        await database.write(NO_SERVER, partial(fingerprints.replace, fingerprints=known | erased))
        await database.write(NO_SERVER, backups.skip_numbers)
        await database.overwrite_erased()
    finally:
        await database.close()
    return len(due)
