"""`fatekeeper erase`: the host erases a person or a server, whether or not the bot is running."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.actions import privacy
from bot.actions.core.perform import perform
from bot.actions.core.table import Caller, Table
from bot.dice import system_faces
from bot.refusal import Refusal
from bot.store import backups, files, upkeep
from bot.store.database import NO_SERVER, Database
from bot.store.erasing import whole_server
from bot.store.scope import Scope


async def erase(
    path: Path, user_id: int | None, guild_id: int | None, agree: Callable[[str], object], nickname: str
) -> str:
    """Erases a person on one server or on all, or with no person a whole server, and says what is left.
    `agree` is given what will go, and raises to stop it."""
    files.require_database(path)
    database = await Database.open(path)
    try:
        if user_id:
            await _person(database, user_id, guild_id, agree, nickname.removeprefix("@"))
        elif guild_id:
            await _server(database, guild_id, agree)
        await database.overwrite_erased()
        is_pending = await database.read(NO_SERVER, upkeep.has_erasures)
    finally:
        await database.close()
    done = (
        "Erased. The file is busy, so the bot will overwrite it later."
        if is_pending
        else "Erased and overwritten."
    )
    copies = [f"  {each}" for each in backups.copies_from_upgrades(path)]
    return "\n".join([done, "Backups still hold it" + (", such as:" if copies else "."), *copies])


async def _server(database: Database, guild_id: int, agree: Callable[[str], object]) -> None:
    if not (rows := await database.read(guild_id, whole_server.held)):
        raise Refusal(f"Nothing is held for server {guild_id}.")
    agree(
        f"On server {guild_id}:\n  Characters: {rows.get('characters', 0):,}\n"
        f"  Entries in the history: {rows.get('entries', 0):,}\nErase all that it has, for good?"
    )
    await database.write(guild_id, whole_server.erase)


async def _person(
    database: Database, user_id: int, only: int | None, agree: Callable[[str], object], nickname: str
) -> None:
    servers = await database.read(NO_SERVER, lambda scope: whole_server.servers_of(scope, user_id))
    if not (servers := [each for each in servers if only in (None, each)]):
        raise Refusal(f"Nothing is held for user {user_id}{f' on server {only}' if only else ''}.")

    def as_them(scope: Scope) -> Table:
        return Table(scope, Caller(scope.guild_id, 0, user_id, nickname, int(time.time())), system_faces)

    told = []
    for each in servers:
        held = await database.read(each, lambda scope: privacy.show(as_them(scope)))
        told += [f"On server {each}:", *(f"  {what}: {count:,}" for what, count in held.items() if count)]
    agree("\n".join([*told, f"Erase user {user_id} there, for good?"]))
    for each in servers:
        await database.write(
            each, lambda scope: perform(as_them(scope), partial(privacy.erase, asked_by=user_id))
        )
