"""Checks of the host's own machine: SQLite, the database and the fonts."""

import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from bot._checkup.finding import Finding, fault, note, ok
from bot.names import listed
from bot.store import backups, files, inspection
from bot.store.inspection import Facts

_DAY, _MEGABYTE = 86_400, 10**6
_BACKUP_DAYS = 7
_ROOM_TO_GROW = 50 * _MEGABYTE
# By Debian's package: a family that the printed sheet names, and what needs it.
_FONTS = {
    "fonts-noto-core": ("Noto Serif", "most scripts but Latin, Greek and Cyrillic"),
    "fonts-noto-cjk": ("Noto Serif CJK SC", "Chinese, Japanese and Korean"),
    "fonts-noto-color-emoji": ("Noto Color Emoji", "emoji"),
}


def sqlite() -> Finding:
    """Whether Python's SQLite will do."""
    try:
        return ok("SQLite", f"Version {files.require_sqlite()}.")
    except files.BadDatabase as error:
        return fault("SQLite", str(error))


def database(path: Path) -> Iterator[Finding]:
    """Whether the file is sound, can be written, has room and is backed up."""
    path = path.absolute()
    folder = next(each for each in path.parents if os.path.exists(each))  # noqa: PTH110  # it never raises
    if not os.path.exists(path):  # noqa: PTH110
        yield note("Database", f"There is none at {path} yet. `fatekeeper run` makes it.")
        yield from (_writable(path, folder), _space(folder, 0))
        return
    try:
        facts = inspection.inspect(path)
    except files.BadDatabase as error:
        yield fault("Database", str(error))
        return
    yield ok("Database", f"{path} is intact. Sheets in it: {facts.sheets:,}.")
    yield from (_format(facts), _writable(path, folder), _space(folder, facts.size), _backup(path, facts))
    if facts.has_erased_text:
        yield note(
            "Erasing", "Erased text is not overwritten yet. If this lasts an hour, the bot's log says why."
        )


def _format(facts: Facts) -> Finding:
    newest = len(files.migrations())
    if facts.version == newest:
        return ok("Format", f"{newest}, the newest.")
    return ok("Format", f"{facts.version}. The next start backs it up, and brings it to {newest}.")


def _writable(path: Path, folder: Path) -> Finding:
    if not folder.is_dir():
        return fault("Writing", f"{folder} is not a folder. Set DATABASE_PATH.")
    own = (path.with_name(path.name + ending) for ending in ("", "-wal", "-shm"))
    for each in (folder, *filter(os.path.exists, own)):
        if not os.access(each, os.W_OK):
            return fault(
                "Writing", f"Can't write to {each}. Give it to the bot's user, and run this as that user."
            )
    return ok("Writing", f"This user can write to {folder}.")


def _space(folder: Path, size: int) -> Finding:
    free, needed = shutil.disk_usage(folder).free, 2 * size + _ROOM_TO_GROW
    told = f"{free // _MEGABYTE:,} MB free"
    if free >= needed:
        return ok("Space", f"{told}.")
    return fault(
        "Space", f"{told}. Make that {needed // _MEGABYTE + 1:,} MB: upgrading and erasing copy the database."
    )


def _backup(path: Path, facts: Facts) -> Finding:
    advice = "Run `fatekeeper backup FILE`, and move the copy to another machine."
    marker, now = backups.note(path), time.time()
    if facts.first_change is None or facts.last_change is None:
        return ok("Backup", "There is nothing to lose yet.")
    if not marker.exists():
        verdict = fault if now - facts.first_change > _BACKUP_DAYS * _DAY else note
        return verdict("Backup", f"None has been made. {advice}")
    made = marker.stat().st_mtime
    days = int(now - made) // _DAY
    age = f"The last is {f'{days} days' if days > 1 else f'{int(now - made) // 3600} h'} old"
    if facts.last_change <= made:
        return ok("Backup", f"{age}, and no sheet has changed since.")
    return ok("Backup", f"{age}.") if days < _BACKUP_DAYS else fault("Backup", f"{age}. {advice}")


def fonts() -> Finding:
    """Whether a printed sheet can show every script."""
    import typst

    families = typst.Fonts().families()
    missing = {package: scripts for package, (family, scripts) in _FONTS.items() if family not in families}
    if not missing:
        return ok("Fonts", "Printed sheets have every script, and emoji.")
    return note("Fonts", f"Printed sheets may lack {'; '.join(missing.values())}. Install {listed(missing)}.")
