"""The bot and its commands as real processes, with restic and an S3 server."""

import asyncio
import io
import os
import shutil
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
from PIL import Image

from tests.process.conftest import ADA, BEN, OTHER_GUILD, sheets
from tests.process.test_erasing import erases_herself, is_in_files, query, until
from tests.process.test_hosting import scribbled
from tests.released import RELEASED
from tests.standin import GM, PATIENCE, File


@pytest.fixture
async def home(discord, tmp_path):
    """The bot's folder, after an evening in which Ada played Mira and Ben played Tobin."""
    (home := tmp_path / "home").mkdir()
    Image.new("RGB", (40, 30), "teal").save(picture := io.BytesIO(), "PNG")
    async with discord.running(home, BACKUP_DAYS="0"):
        await discord.ask(ADA, "roll-stats", name="Mira")
        await discord.ask(BEN, "roll-stats", name="Tobin")
        await discord.ask(GM, "journal add", title="The seal", picture=File(picture.getvalue()))
    (home / "library-srd.tsv").write_text("")
    return home


def pictures(home):
    return {each.name: each.read_bytes() for each in home.glob("fatekeeper.db.pictures/*/*")}


def daily_copies(home):
    return sorted(home.glob("fatekeeper.db.backups/2*"))


def sent_note(home):
    return home / "fatekeeper.db.backups" / "sent.txt"


def lose(home):
    shutil.rmtree(home)
    home.mkdir()


async def lines_of_check(discord, home, verdict, **settings):
    _, printed = await discord.fatekeeper(home, "check", **settings)
    return "\n".join(line for line in printed.splitlines() if line.startswith(verdict))


async def test_killed_in_mid_backup_with_its_folder_deleted(discord, home, line):
    before = pictures(home)
    async with discord.running(home, **line.settings):
        await until(sent_note(home).exists)
        await discord.ask(ADA, "hp damage", amount="7")
    os.utime(sent_note(home), (time.time() - 3600,) * 2)
    line.hangs = True
    async with discord.running(home, **line.settings) as bot:
        await asyncio.wait_for(line.is_hanging.wait(), PATIENCE)
        assert not (await discord.ask(BEN, "hp damage", amount="1")).refused
        for each in (process := psutil.Process(bot.pid), *process.children(recursive=True)):
            each.kill()
    lose(home)
    line.hangs = False

    async with discord.running(home, **line.settings):  # as a service manager would, on the empty disk
        assert "fatekeeper restore" in await lines_of_check(discord, home, "NOTE", **line.settings)
    code, printed = await discord.fatekeeper(home, "restore", "--yes", **line.settings)
    assert (code, "Sheets in it: 2." in printed) == (0, True), printed
    assert (len(before), pictures(home), (home / "library-srd.tsv").exists()) == (1, before, True)
    async with discord.running(home, **line.settings):
        assert "**29**/30" in (await discord.ask(ADA, "hp damage", amount="1")).text
        await until(sent_note(home).exists)
    assert not await lines_of_check(discord, home, "FIX", **line.settings)
    assert not is_in_files(home.parent / "s3", "Tobin", "*")

    wrong_keys = line.settings | {"AWS_SECRET_ACCESS_KEY": "another-key"}
    assert "Check both AWS_" in await lines_of_check(discord, home, "FIX", **wrong_keys)


async def test_with_no_set_up_a_damaged_database_comes_back_without_whoever_was_erased(discord, home):
    async with discord.running(home):
        await until(lambda: daily_copies(home))
        assert (await discord.fatekeeper(home, "restore", "--yes")) == (
            1,
            "The bot is running. Stop it first.\n",
        )
        await erases_herself(discord)
        await until(lambda: not query(home, "SELECT * FROM erasures"))
    (home / "fatekeeper.db").write_bytes(b"spoilt" * 1000)

    assert (await discord.fatekeeper(home, "restore", typed="n\n"))[0] == 1
    assert not list(home.glob("*.bak"))
    code, printed = await discord.fatekeeper(home, "restore", typed="y\n")
    assert (code, "Erasures made again: 1." in printed, list(sheets(home))) == (0, True, ["Tobin"])
    assert (len(pictures(home)), is_in_files(home, "Mira")) == (1, False)
    (aside,) = home.glob("*.bak")
    assert (aside / "fatekeeper.db").read_bytes() == b"spoilt" * 1000


async def test_an_older_copy_learns_of_erasures_from_the_newest(discord, home, to_a_folder):
    async def run(*arguments):
        code, printed = await discord.fatekeeper(home, *arguments, **to_a_folder)
        assert code == 0, printed
        return printed

    async with discord.running(home, BACKUP_DAYS="0"):
        await discord.ask(ADA, "hp damage", amount="1")
        await discord.ask(BEN, "hp damage", amount="1", reason="pushed by @Zzyzx Q, twice")
        await discord.ask(BEN, "roll-stats", name="Pia", guild=OTHER_GUILD)
        await run("backup")
        await run("erase", "--user", ADA, "--nickname", "Zzyzx Q", "--yes")
        await run("erase", "--server", OTHER_GUILD, "--yes")
        await discord.ask(ADA, "roll-stats", name="Anew")
        await run("backup")
    lose(home)
    newest, older = (row.split()[0] for row in (await run("restore", "--list")).splitlines()[1:])
    assert "Erasures made again: 2." in await run("restore", older, "--yes")
    assert (list(sheets(home)), is_in_files(home, "Zzyzx")) == (["Tobin"], False)
    assert "Erasures made again: 0." in await run("restore", newest, "--yes")
    assert set(sheets(home)) == {"Tobin", "Anew"}


async def test_an_erasure_is_remembered_across_a_fresh_start(discord, home):
    await discord.fatekeeper(home, "backup")
    await discord.fatekeeper(home, "erase", "--user", ADA, "--yes")
    (home / "fatekeeper.db").unlink()
    async with discord.running(home):
        await until(lambda: query(home, "SELECT * FROM memberships"))
    await discord.fatekeeper(home, "restore", "--yes")
    assert list(sheets(home)) == ["Tobin"]


async def test_an_erasure_in_a_former_database_spares_what_was_made_after_it(discord, home):
    await discord.fatekeeper(home, "erase", "--user", ADA, "--yes")
    with closing(sqlite3.connect(home / "fatekeeper.db.erased")) as spare, spare:
        spare.execute("UPDATE fingerprints SET at = at - 3600")
    (home / "fatekeeper.db").unlink()
    async with discord.running(home):
        await discord.ask(ADA, "roll-stats", name="Back again")
    await discord.fatekeeper(home, "backup")
    await discord.fatekeeper(home, "restore", "--yes")
    assert list(sheets(home)) == ["Back again"]


async def test_the_spare_record_of_an_erasure_goes_after_a_year(discord, home):
    await discord.fatekeeper(home, "erase", "--user", ADA, "--yes")
    with closing(sqlite3.connect(home / "fatekeeper.db.erased")) as spare:
        with spare:
            assert spare.execute("UPDATE fingerprints SET at = at - 367 * 86400").rowcount
        async with discord.running(home):
            await until(lambda: not spare.execute("SELECT * FROM fingerprints").fetchall())


async def test_a_file_without_its_pictures_keeps_those_in_use_and_a_restore_can_be_taken_back(discord, home):
    before = pictures(home)
    await discord.fatekeeper(home, "backup", "copy.db")
    shutil.rmtree(home / "copy.db.pictures")
    async with discord.running(home, BACKUP_DAYS="0"):
        await discord.ask(ADA, "roll-stats", name="Later")
    await discord.fatekeeper(home, "restore", "copy.db", "--yes")
    assert (pictures(home), "Later" in sheets(home)) == (before, False)
    await discord.fatekeeper(home, "restore", *home.glob("*.bak"), "--yes")
    assert (pictures(home), "Later" in sheets(home)) == (before, True)
    shutil.rmtree(home / "fatekeeper.db.pictures")
    assert "are missing: 1" in (await discord.fatekeeper(home, "restore", "copy.db", "--yes"))[1]


async def test_a_button_from_the_lost_hours_undoes_nothing_new(discord, home):
    await discord.fatekeeper(home, "backup")
    async with discord.running(home):
        lost = await discord.ask(ADA, "hp damage", amount="5")
    await discord.fatekeeper(home, "restore", "--yes")
    async with discord.running(home):
        await discord.ask(BEN, "hp damage", amount="1")
        assert (await discord.all_of([discord.press(GM, lost, "Undo")]))[0].refused
        assert not (await discord.ask(BEN, "undo")).refused
        assert not (await discord.ask(ADA, "sheet history")).refused


async def test_copies_of_two_databases_are_not_chosen_between(discord, home):
    await discord.fatekeeper(home, "backup")
    (home / "fatekeeper.db").unlink()
    async with discord.running(home):
        await discord.ask(ADA, "roll-stats", name="Afresh")
    await discord.fatekeeper(home, "backup")
    code, printed = await discord.fatekeeper(home, "restore", "--yes")
    assert (code, "more than one database" in printed, list(sheets(home))) == (1, True, ["Afresh"])
    await discord.fatekeeper(home, "restore", printed.splitlines()[-1].split()[0], "--yes")
    assert set(sheets(home)) == {"Mira", "Tobin"}


async def test_a_file_of_the_first_release_is_restored_and_a_damaged_one_is_not(discord, home, tmp_path):
    shutil.copy(home / "fatekeeper.db", tmp_path)
    scribbled(tmp_path)
    assert (await discord.fatekeeper(home, "restore", tmp_path / "fatekeeper.db", "--yes"))[0] == 1
    assert (await discord.fatekeeper(home, "restore", "nonesuch", "--yes"))[0] == 1
    assert (len(sheets(home)), len(pictures(home))) == (2, 1)
    old = shutil.copy(RELEASED / "database-1.sqlite3", tmp_path)
    assert (await discord.fatekeeper(home, "restore", old, "--yes"))[0] == 0
    assert (bool(sheets(home)), pictures(home)) == (True, {})


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"BACKUP_PASSWORD": "a guess"}, "BACKUP_PASSWORD is not the one"),
        ({"BACKUP_PASSWORD": ""}, "needs BACKUP_PASSWORD"),
        ({"BACKUP_TO": "s3://bucket", "AWS_ACCESS_KEY_ID": ""}, "needs AWS_ACCESS_KEY_ID"),
        ({"PATH": "nowhere"}, "needs the program restic"),
        ({}, "holds no backups"),
    ],
)
async def test_storage_that_fails_harms_no_play(discord, home, to_a_folder, change, advice):
    assert (await discord.fatekeeper(home, "backup", BACKUP_DAYS="0", **to_a_folder))[0] == 0
    os.utime(sent_note(home), (0, 0))
    if not change:  # as when a drive is not mounted
        shutil.rmtree(to_a_folder["BACKUP_TO"])
    settings = to_a_folder | change
    async with discord.running(home, **settings):
        await until(lambda: advice in (home / "bot.log").read_text())
        assert not (await discord.ask(ADA, "hp damage", amount="1")).refused
        assert advice in await lines_of_check(discord, home, "FIX", **settings)
    assert len(daily_copies(home)) == 1
    code, printed = await discord.fatekeeper(home, "restore", "--yes", **settings)
    assert (code, advice in printed, daily_copies(home)[0].name[:15] in printed) == (1, True, True)
    assert "open sesame" not in (home / "bot.log").read_text() + printed
