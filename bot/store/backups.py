"""What lies beside the database to do with its backups."""

from pathlib import Path


def note(path: Path) -> Path:
    """The path of an empty file, whose time is that of the latest `fatekeeper backup`."""
    return path.with_name(f"{path.name}.last-backup")


def copies_from_upgrades(path: Path) -> list[Path]:
    """The backups that were made beside the database before it was migrated."""
    return sorted(each for each in path.parent.glob("*.bak") if each.name.startswith(f"{path.name}.v"))
