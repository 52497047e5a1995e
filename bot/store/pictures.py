"""Pictures. Each has a row here, and a file in a folder beside the database, which so stays small.

The row decides. A file is written before its row is committed and deleted after its row is gone, both while
the database is locked for writing, so no process takes another's new file for a stray one."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from bot.language import tr
from bot.readers.pictures import Picture
from bot.refusal import Refusal
from bot.store.erasing import holdings
from bot.store.files import pictures_folder
from bot.store.scope import Scope

_OF_HOLDER = "guild_id = ?1 AND holder = ?2"


def _folder(scope: Scope) -> Path:
    _, _, database = scope.connection.execute("PRAGMA database_list").fetchone()
    return pictures_folder(Path(database)) / str(scope.guild_id)


def bytes_in_use(scope: Scope) -> int:
    """What counts toward the server's quota."""
    return int(scope.row("SELECT total(size) FROM pictures WHERE guild_id = ?1 AND released_at IS NULL")[0])


def add(scope: Scope, user_id: int, holder: str, picture: Picture) -> int:
    """Stores a picture that this person has brought, and gives its id."""
    path = _folder(scope) / f"{secrets.token_hex(12)}.{picture.extension}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(picture.data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        raise Refusal(tr("My disk is full or can't be written to. Tell whoever hosts this bot.")) from None
    sql = "INSERT INTO pictures (guild_id, user_id, holder, file, size) VALUES (?, ?, ?, ?, ?)"
    return scope.run(sql, user_id, holder, path.name, len(picture.data))


def size_of(scope: Scope, picture_id: int | None) -> int:
    """A picture's bytes; none, if it is gone."""
    return int(scope.row("SELECT total(size) FROM pictures WHERE guild_id = ?1 AND id = ?2", picture_id)[0])


def path_of(scope: Scope, picture_id: int | None) -> Path | None:
    """Where a picture's file should be, unless it has been dropped or erased."""
    row = picture_id and scope.row("SELECT file FROM pictures WHERE guild_id = ?1 AND id = ?2", picture_id)
    return _folder(scope) / row[0] if row else None


def get(scope: Scope, picture_id: int | None) -> Picture | None:
    """A picture, unless it has been dropped or erased, or its file was left out of a backup."""
    if path := path_of(scope, picture_id):
        with suppress(FileNotFoundError):
            return Picture(path.read_bytes(), path.suffix.lstrip("."))
    return None


def show_only(scope: Scope, holder: str, picture_id: int | None, at: int) -> None:
    """Notes which of its pictures a holder shows now, if any. Its others are released."""
    sql = (
        f"UPDATE pictures SET released_at = iif(id IS ?3, NULL, coalesce(released_at, ?4)) WHERE {_OF_HOLDER}"
    )
    scope.run(sql, holder, picture_id, at)


def drop_released(scope: Scope, room: int) -> None:
    """Drops released pictures, the oldest first, until the rest fit in so many bytes."""
    sql = "SELECT id, size FROM pictures WHERE guild_id = ?1 AND released_at IS NOT NULL"
    for picture_id, size in scope.rows(f"{sql} ORDER BY released_at DESC, id DESC"):
        if (room := room - size) < 0:
            scope.run("DELETE FROM pictures WHERE guild_id = ?1 AND id = ?2", picture_id)


def drop_all_of(scope: Scope, holder: str) -> None:
    """Drops every picture that a holder has had."""
    scope.run(f"DELETE FROM pictures WHERE {_OF_HOLDER}", holder)


def servers_with_files(database: Path) -> list[int]:
    """The servers that have a folder of pictures."""
    return [int(each.name) for each in pictures_folder(database).glob("*") if each.name.isdecimal()]


def strays(scope: Scope) -> list[Path]:
    """The server's files that have no row: those that were dropped or erased, or never committed."""
    kept = {name for (name,) in scope.rows("SELECT file FROM pictures WHERE guild_id = ?1")}
    return [each for each in _folder(scope).glob("*") if each.name not in kept]


def delete_strays(scope: Scope, seen: list[Path]) -> None:
    """Deletes those of the files `seen` by a reader that are still strays, now that nobody else can write."""
    for each in set(seen).intersection(strays(scope)):
        each.unlink(missing_ok=True)
    with suppress(OSError):  # unless it is empty
        _folder(scope).rmdir()


holdings.register(holdings.Holding("pictures", counted_as=tr("Pictures")))
