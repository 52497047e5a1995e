"""Plays a scene, erases the person in it and, on a copy, the whole server, and reports what is left."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from bot import _erasing
from bot.rules.undo.ledger import apply_difference
from bot.rules.value import Value
from bot.store import files, ledger
from bot.store.erasing import whole_server
from bot.store.scope import Scope
from tests.commands.playtest import table_at
from tests.erasing import places
from tests.replay import replayed_sheets, stored_sheets

MARKER = "Zzyzx"
_GOES, _STAYS = MARKER.lower(), "qwopk"


class Report(NamedTuple):
    columns: set[str]  # those that have to be explained
    tables: set[str]
    reached: set[str]  # the places that a marker or the id got into
    left_by_person: set[str]
    left_by_server: set[str]
    kept: dict[str, bool]  # by the policy's words, whether the text did stay


def run_trial(scene):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        return asyncio.run(_trial(scene, Path(folder), monkeypatch))


async def _trial(scene, folder, monkeypatch):
    path, copy = folder / "person.db", folder / "server.db"
    stored, markers_kept = _watch_what_is_stored(monkeypatch), {}

    def kept(policy):
        return markers_kept.setdefault(policy, _STAYS.title() + chr(ord("a") + len(markers_kept)))

    async with table_at(path, monkeypatch) as play:
        person = play.gm
        await scene(play, kept)
        with play.database() as connection:
            scope = Scope(connection, play.guild.id)
            columns = places.columns_to_explain(connection)
            tables = {table for table, _, _ in places.columns(connection)}
            reached = _places_reached(scope, person.id, stored)
            assert whole_server.servers_of(scope, person.id) == [play.guild.id]
        files.backup(path, copy)
        files.back_up_pictures(path, copy)
        await person.presses(await person.types("privacy delete"), "Erase for good")
        await play.stage.bot.database.overwrite_erased()
        with play.database() as connection:
            assert replayed_sheets(connection) == stored_sheets(connection)
        left = _traces(path, person.id, _GOES)
        stayed = {
            policy: marker.lower().encode() in _bytes(path).lower() for policy, marker in markers_kept.items()
        }
    await _erasing.erase(copy, None, play.guild.id, agree=lambda _question: None, nickname="")
    return Report(columns, tables, reached, left, _traces(copy, person.id, _GOES, _STAYS), stayed)


def _watch_what_is_stored(monkeypatch):
    """A list that gains each value as it is turned into data."""
    stored = []

    def watched(dump):
        def dump_and_note(value, **options):
            stored.append(value)
            return dump(value, **options)

        return dump_and_note

    for name in ("model_dump", "model_dump_json"):
        monkeypatch.setattr(Value, name, watched(getattr(Value, name)))
    return stored


def _places_reached(scope, user_id, stored):
    """A sheet's field counts only on another's sheet, as the person's own are deleted whole."""
    reached, on_others_sheets = set(), list(_sheets_of_others(scope, user_id))
    for text in (_GOES, _STAYS):
        reached |= set(places.fields_holding(stored, text)) - places.sheet_fields()
        reached |= set(places.fields_holding(on_others_sheets, text))
    return reached.union(
        *(places.columns_holding(scope.connection, str(each)) for each in (_GOES, _STAYS, user_id))
    )


def _sheets_of_others(scope, user_id):
    """Every state that they have been in."""
    for (character_id,) in scope.connection.execute(
        "SELECT id FROM characters WHERE owner_id != ?", [user_id]
    ):
        sheet = None
        for _, change, _ in ledger.since(scope, character_id, 0):
            yield (sheet := apply_difference(sheet, change))


def _bytes(path):
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*") if file.is_file())


def _traces(path, user_id, *markers):
    """The columns that still hold the id or a marker; or else the file, if its unused space does."""
    texts, data = [str(user_id), *markers], _bytes(path)
    with closing(sqlite3.connect(path)) as connection:
        found = {
            f"{text} in {column}" for text in texts for column in places.columns_holding(connection, text)
        }
    in_file = {f"{text} in the file" for text in texts if text.encode() in data.lower()}
    if any(files.pictures_folder(path).glob("*/*")):  # only the person uploads any
        in_file.add("a picture")
    if user_id.to_bytes(8) in data:
        in_file.add(f"{user_id} in the file")
    return {trace.replace(str(user_id), "the id") for trace in found or in_file}
