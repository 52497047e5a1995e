"""Checks of the host's own machine: SQLite, the database and the fonts."""

import os
import shutil
from pathlib import Path

from bot._checkup.finding import Finding, fault, note, ok
from bot.names import listed
from bot.store import backups, files, inspection
from bot.store.inspection import Facts

_MEGABYTE = 10**6
# By Debian's package: a family that the printed sheet names, and what needs it.
_FONTS = {
    "fonts-noto-core": ("Noto Serif", "most scripts but Latin, Greek and Cyrillic"),
    "fonts-noto-cjk": ("Noto Serif CJK SC", "Chinese, Japanese and Korean"),
    "fonts-noto-color-emoji": ("Noto Color Emoji", "emoji"),
}


def sqlite() -> Finding:
    """Whether Python's SQLite will do."""
    try:
        told = f"Version {files.require_sqlite()}."
    except files.BadDatabase as error:
        return fault("SQLite", str(error))
    if files.has_wal_reset_bug():
        told += " Fatekeeper avoids its WAL-reset bug, so let no other program write while the bot runs."
    return ok("SQLite", told)


def database(path: Path) -> tuple[list[Finding], Facts | None]:
    """Whether the file is sound, can be written and has room; and if it is sound, the facts about it."""
    path = path.absolute()
    folder = next(each for each in path.parents if os.path.exists(each))  # noqa: PTH110  # it never raises
    if not os.path.exists(path):  # noqa: PTH110
        absent = note("Database", f"There is none at {path} yet. `fatekeeper run` makes it.")
        return [absent, _writable(path, folder), _space(folder, 0)], None
    try:
        facts = inspection.inspect(path)
    except files.BadDatabase as error:
        return [fault("Database", str(error))], None
    intact = ok("Database", f"{path} is intact. Sheets in it: {facts.sheets:,}.")
    found = [intact, _format(facts), _writable(path, folder), _space(folder, facts.size)]
    if facts.has_erased_text:
        pending = "Erased text is not overwritten yet. If this lasts an hour, the bot's log says why."
        found.append(note("Erasing", pending))
    return found, facts


def _format(facts: Facts) -> Finding:
    newest = len(files.migrations())
    if facts.version == newest:
        return ok("Format", f"{newest}, the newest.")
    return ok("Format", f"{facts.version}. The next start backs it up, and brings it to {newest}.")


def _writable(path: Path, folder: Path) -> Finding:
    if not folder.is_dir():
        return fault("Writing", f"{folder} is not a folder. Set DATABASE_PATH.")
    own = (
        path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", ".lock", ".erased", ".backups")
    )
    for each in (folder, *filter(os.path.exists, own)):
        if not os.access(each, os.W_OK):
            return fault(
                "Writing", f"Can't write to {each}. Give it to the bot's user, and run this as that user."
            )
    return ok("Writing", f"This user can write to {folder}.")


def _space(folder: Path, size: int) -> Finding:
    free, needed = shutil.disk_usage(folder).free, backups.space_needed(size)
    told = f"{free // _MEGABYTE:,} MB free"
    if free >= needed:
        return ok("Space", f"{told}.")
    return fault(
        "Space", f"{told}. Make that {needed // _MEGABYTE + 1:,} MB: backups and upgrades copy the database."
    )


def fonts() -> Finding:
    """Whether a printed sheet can show every script."""
    import typst

    families = typst.Fonts().families()
    missing = {package: scripts for package, (family, scripts) in _FONTS.items() if family not in families}
    if not missing:
        return ok("Fonts", "Printed sheets have every script, and emoji.")
    return note("Fonts", f"Printed sheets may lack {'; '.join(missing.values())}. Install {listed(missing)}.")
