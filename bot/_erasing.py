"""Erasing that is not a player's own: `fatekeeper erase`, and what housekeeping and restoring carry out."""

import asyncio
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
from bot.store.erasing.fingerprints import WHOLE_SERVER, Erasure
from bot.store.scope import Scope

_PAUSE = 0.05  # seconds, in which another process can have its turn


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
    copies = [f"  {each}" for each in (*backups.kept_for_good(path), backups.folder(path)) if each.exists()]
    return "\n".join([done, "Backups still hold it" + (", such as:" if copies else "."), *copies])


async def _server(database: Database, guild_id: int, agree: Callable[[str], object]) -> None:
    if not (rows := await database.read(guild_id, whole_server.held)):
        raise Refusal(f"Nothing is held for server {guild_id}.")
    agree(
        f"On server {guild_id}:\n  Characters: {rows.get('characters', 0):,}\n"
        f"  Entries in the history: {rows.get('entries', 0):,}\nErase all that it has, for good?"
    )
    await carry_out(database, Erasure(guild_id, WHOLE_SERVER, ""))


async def _person(
    database: Database, user_id: int, only: int | None, agree: Callable[[str], object], nickname: str
) -> None:
    servers = await database.read(NO_SERVER, lambda scope: whole_server.servers_of(scope, user_id))
    if not (servers := [each for each in servers if only in (None, each)]):
        raise Refusal(f"Nothing is held for user {user_id}{f' on server {only}' if only else ''}.")
    told = []
    for each in servers:
        held = await database.read(each, lambda scope: privacy.show(_table_of(scope, user_id, nickname)))
        told += [f"On server {each}:", *(f"  {what}: {count:,}" for what, count in held.items() if count)]
    agree("\n".join([*told, f"Erase user {user_id} there, for good?"]))
    for each in servers:
        await carry_out(database, Erasure(each, user_id, nickname))


def _table_of(scope: Scope, user_id: int, nickname: str) -> Table:
    return Table(scope, Caller(scope.guild_id, 0, user_id, nickname, int(time.time())), system_faces)


async def carry_out(database: Database, erasure: Erasure) -> None:
    """Erases one person on one server, or the whole of it."""
    guild_id, user_id, nickname = erasure
    if user_id == WHOLE_SERVER:
        while await database.write(guild_id, whole_server.drop_oldest_history):
            await asyncio.sleep(_PAUSE)
        await database.write(guild_id, whole_server.erase)
    else:
        found = await database.read(guild_id, lambda scope: privacy.find(_table_of(scope, user_id, nickname)))
        erase_them = partial(privacy.erase, asked_by=user_id, found=found)
        await database.write(guild_id, lambda scope: perform(_table_of(scope, user_id, nickname), erase_them))
