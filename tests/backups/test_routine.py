"""What is made and deleted as the days pass."""

import asyncio
import shutil
import socket
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot._backups import copies, routine, storage
from bot._backups.copies import DAY, BackupFailed, Copy, UnderWay
from bot._backups.routine import HOUR
from bot._checkup import safety
from bot.config import Config
from bot.store import backups, files, inspection
from tests.backups.conftest import KEYS, require
from tests.process.test_hosting import scribbled
from tests.released import RELEASED

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def path(tmp_path):
    shutil.copy(RELEASED / "database-12.sqlite3", path := tmp_path / "fatekeeper.db")
    files.prepare(path)
    return path


def configured(path, **settings):
    return Config(
        _env_file=None, database_path=path, **{name.lower(): each for name, each in settings.items()}
    )


def days_kept(path):
    return [(each.made - NOON).days for each in copies.daily(path)]


async def faults(config):
    facts = inspection.inspect(config.database_path)
    return " ".join([each.text async for each in safety.findings(config, facts) if each.verdict == "FIX"])


@pytest.mark.parametrize(("settings", "kept"), [({}, range(3, 10)), ({"BACKUP_DAYS": 2}, [8, 9])])
async def test_one_copy_a_day_is_kept_for_its_days(path, settings, kept):
    for hours in range(0, 10 * 24, 8):
        await routine.back_up(configured(path, **settings), NOON + hours * HOUR)
    assert days_kept(path) == list(kept)


async def test_turning_them_off_makes_none_and_lets_the_rest_run_out(path):
    await routine.back_up(configured(path, BACKUP_DAYS=0), NOON)
    assert not backups.folder(path).exists()
    await routine.back_up(configured(path), NOON)
    await routine.back_up(configured(path, BACKUP_DAYS=0), NOON + 6 * DAY)
    assert days_kept(path) == [0]
    await routine.back_up(configured(path, BACKUP_DAYS=0), NOON + 7 * DAY)
    assert days_kept(path) == []


async def test_damage_never_costs_the_last_good_copy(path):
    for day in range(2):
        await routine.back_up(configured(path), NOON + day * DAY)
    scribbled(path.parent)
    with pytest.raises(BackupFailed):
        await routine.back_up(configured(path), NOON + 30 * DAY)
    assert days_kept(path)[-1] == 1


async def test_a_copy_never_fills_the_disk(path, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=backups.ROOM_TO_GROW))
        with pytest.raises(BackupFailed):
            await routine.back_up(configured(path), NOON)
    assert (days_kept(path), "The disk is too full" in await faults(configured(path))) == ([], True)
    await routine.back_up(configured(path), NOON)
    assert (days_kept(path), "too full" in await faults(configured(path))) == ([0], False)


async def test_one_process_makes_a_copy_at_a_time_and_clears_up_after_a_killed_one(path):
    with copies.drafting(path, 0) as draft, pytest.raises(UnderWay):
        await routine.back_up(configured(path), NOON)
    (draft / "half").mkdir(parents=True)
    await routine.back_up(configured(path), NOON)
    assert (days_kept(path), draft.exists()) == ([0], False)


def test_sent_copies_thin_out_to_one_a_day_after_the_first():
    hourly = [Copy(NOON - hours * HOUR, str(hours), "", 0) for hours in range(72)]
    kept = [int(each.name) for each in hourly if each not in copies.crowded(hourly, NOON)]
    assert kept == [*range(24), 36, 60, 71]


async def test_a_copy_is_sent_each_hour_and_deleted_when_its_days_are_up(path, to_a_folder):
    config, now = configured(path, **to_a_folder), datetime.now(UTC)
    counts = []
    for later in (timedelta(), HOUR / 2, HOUR * 1.1, 8 * DAY):
        await routine.back_up(config, now + later)
        counts.append(len(await storage.Storage(config).copies()))
    assert counts == [1, 1, 2, 1]


@pytest.mark.parametrize("spoil", [Path.unlink, lambda pack: pack.write_bytes(bytes(pack.stat().st_size))])
async def test_damage_in_the_storage_is_told_and_costs_no_older_copy(path, to_a_folder, spoil):
    config, now = configured(path, **to_a_folder), datetime.now(UTC)
    await routine.back_up(config, now)
    pack = max(Path(config.backup_to).glob("data/*/*"), key=lambda each: each.stat().st_size)
    pack.chmod(0o600)
    spoil(pack)
    with pytest.raises(BackupFailed, match="is damaged"):
        await routine.back_up(config, now + 8 * DAY)
    await routine.back_up(configured(path, BACKUP_DAYS=0, **to_a_folder), now)  # which has nothing to do
    assert (len(await storage.Storage(config).copies()), "is damaged" in await faults(config)) == (2, True)


@pytest.mark.parametrize("place", ["s3.example.com/bucket", "$HOME/backups", "10.0.0.1:9000/bucket"])
def test_what_is_no_folder_is_not_taken_for_one(path, place):
    with pytest.raises(BackupFailed, match="Begin an address with https"):
        storage.Storage(configured(path, BACKUP_TO=place, BACKUP_PASSWORD="a"))


async def test_an_old_format_is_copied_as_it_is_and_stays_the_same_database(tmp_path):
    shutil.copy(RELEASED / "database-1.sqlite3", path := tmp_path / "fatekeeper.db")
    path.chmod(0o600)
    await routine.back_up_now(configured(path))
    assert inspection.inspect(path).version == 1
    files.prepare(path)
    (copy,) = copies.daily(path)
    assert copy.identity == backups.contents(path).identity
    assert (copy.folder / backups.DATABASE).stat().st_mode == path.stat().st_mode


@pytest.mark.parametrize("is_listening", [True, False])
async def test_storage_that_is_away_is_given_up_on(path, monkeypatch, is_listening):
    require("restic")
    monkeypatch.setattr(storage, "_TO_ANSWER", 2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if is_listening:
            silent.listen()
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/bucket"
        config = configured(path, BACKUP_TO=address, BACKUP_PASSWORD="a", **KEYS)
        with pytest.raises(BackupFailed, match="Check its address"):
            await asyncio.wait_for(routine.back_up(config, NOON), 30)
        assert (days_kept(path), "Check its address" in await faults(config)) == ([0], True)
