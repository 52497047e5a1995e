"""`fatekeeper check`, with each thing wrong in turn."""

import os
import shutil
import sqlite3
import time
from types import SimpleNamespace

import pytest
import typst

from bot._checkup import machine
from bot.store import files
from tests.process.conftest import ADA, database
from tests.process.test_hosting import altered, scribbled
from tests.released import RELEASED
from tests.standin import GUILD, TOKEN, StandIn, install

DAY = 86_400


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Filled by the first test: the database and the commands that a bot has left."""
    return SimpleNamespace(folder=tmp_path_factory.mktemp("played"), commands=None)


@pytest.fixture
async def hosted(discord, played, tmp_path):
    if not played.commands:
        async with discord.running(played.folder):
            await discord.ask(ADA, "roll-stats", name="Mira")
        played.commands = discord.commands
    shutil.copy(played.folder / "fatekeeper.db", tmp_path)
    discord.commands = {path: list(commands) for path, commands in played.commands.items()}
    discord.requests.clear()
    return discord


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


async def checked(discord, folder, **settings):
    """The lines that ask for a fix."""
    before = files_in(folder)
    code, printed = await discord.fatekeeper(folder, "check", **settings)
    faults = [line for line in printed.splitlines() if line.startswith("FIX")]
    assert code == bool(faults), printed
    assert {line.split()[0] for line in printed.splitlines()} <= {"OK", "NOTE", "FIX", "LINK"}, printed
    assert settings.get("DISCORD_TOKEN", TOKEN) not in printed or not settings["DISCORD_TOKEN"]
    assert files_in(folder) == before
    assert {method for method, _ in discord.requests} <= {"GET"}
    return faults


async def test_a_sound_set_up(hosted, tmp_path):
    assert await checked(hosted, tmp_path) == []
    _, printed = await hosted.fatekeeper(tmp_path, "check")
    assert [line.split()[1] for line in printed.splitlines()] == [
        "Settings:", "SQLite:", "Database:", "Format:", "Writing:", "Space:", "Daily", "Backup:", "Fonts:",
        "Token:", "Install:", "Permissions:", "Logins:", "Commands:", "Invite:",
    ]  # fmt: skip
    assert "https://discord.com/oauth2/authorize?client_id=900&scope=bot+applications.commands" in printed


async def test_beside_a_running_bot(discord, bot, tmp_path):
    code, printed = await discord.fatekeeper(tmp_path, "check")
    assert (code, "Sheets in it: 2." in printed) == (0, True)


async def test_before_the_first_start(discord, tmp_path):
    (fault,) = await checked(discord, tmp_path)
    assert "None is registered for every server. Start the bot" in fault


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "a.wrong.one"}, "rejected DISCORD_TOKEN"),
        ({"SHARD_IDS": "0,1"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"DATABASE_PATH": "."}, "Check DATABASE_PATH"),
        ({"DATABASE_PATH": "fatekeeper.db/inner.db"}, "is not a folder"),
        ({"DEV_GUILD_ID": "77"}, "not on the server in DEV_GUILD_ID"),
        ({"DEV_GUILD_ID": str(GUILD)}, "None is registered on the server"),
    ],
)
async def test_a_wrong_setting(hosted, tmp_path, settings, words):
    (fault,) = await checked(hosted, tmp_path, **settings)
    assert words in fault


async def test_discord_out_of_reach(hosted, tmp_path):
    async with StandIn() as gone:
        pass
    (fault,) = await checked(hosted, tmp_path, STAND_IN=gone.address)
    assert "Check the network" in fault


def aged(backup_days):
    def age(folder):
        with database(folder) as connection:
            connection.execute("UPDATE entries SET at = at - ?", [8 * DAY])
        if backup_days:
            (marker := folder / "fatekeeper.db.last-backup").touch()
            os.utime(marker, (time.time() - backup_days * DAY,) * 2)

    return age


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (scribbled, "damaged"),
        (altered("user_version = 999"), "newer Fatekeeper"),
        (altered("application_id = 7"), "another program"),
        (aged(None), "None would outlast this disk. Set BACKUP_TO"),
        (aged(9), "The last is 9 days old. Set BACKUP_TO"),
    ],
)
async def test_a_bad_database(hosted, tmp_path, spoil, words):
    spoil(tmp_path)
    (fault,) = await checked(hosted, tmp_path)
    assert words in fault


async def test_a_backup_mends_that_and_an_old_format_is_no_fault(hosted, tmp_path):
    shutil.copy(RELEASED / "database-1.sqlite3", tmp_path / "fatekeeper.db")
    assert (await hosted.fatekeeper(tmp_path, "backup", "copy.db"))[0] == 0
    code, printed = await hosted.fatekeeper(tmp_path, "check")
    assert (code, "1. The next start backs it up" in printed, "is 0 h old" in printed) == (0, True, True)


@pytest.mark.parametrize(
    ("application", "words"),
    [
        ({"0": install("applications.commands"), "1": {}}, "add bot to the scopes"),
        ({"1": {}}, "tick Guild Install"),
        ({"0": {}}, "tick User Install"),
        ({"bot_require_code_grant": True}, "Code Grant"),
        ({"interactions_endpoint_url": "https://example.com"}, "Interactions Endpoint URL"),
    ],
)
async def test_a_wrong_setting_in_the_portal(hosted, tmp_path, application, words):
    is_of_installs = application.keys() <= {"0", "1"}
    hosted.application |= {"integration_types_config": application} if is_of_installs else application
    (fault,) = await checked(hosted, tmp_path)
    assert words in fault


async def test_the_optional_permissions_that_the_default_install_lacks_are_named(hosted, tmp_path):
    defaults = hosted.application["integration_types_config"]["0"]["oauth2_install_params"]
    defaults["permissions"] = str(1 << 10 | 1 << 11 | 1 << 15 | 1 << 38)
    code, printed = await hosted.fatekeeper(tmp_path, "check")
    assert (code, "add Manage Webhooks, Create Events to" in printed) == (0, True)
    assert f"permissions={int(defaults['permissions']) | 1 << 29 | 1 << 44}" in printed


async def test_few_logins_left(hosted, tmp_path):
    hosted.logins_left = 40
    (fault,) = await checked(hosted, tmp_path)
    assert "Only 40 of today's 1,000 logins" in fault


async def test_commands_that_are_out_of_date_and_the_advice_for_them(hosted, tmp_path):
    (commands,) = hosted.commands.values()
    commands[:] = [each | {"options": []} if each["name"] == "hp" else each for each in commands]
    (fault,) = await checked(hosted, tmp_path)
    assert "copy of /hp is out of date. Start the bot with `fatekeeper run --register`" in fault
    async with hosted.running(tmp_path, "--register"):
        assert (await hosted.fatekeeper(tmp_path, "check"))[0] == 0


@pytest.mark.parametrize(
    ("module", "name", "fake", "words"),
    [
        (os, "access", lambda path, _: not str(path).endswith(".db"), "Can't write to"),
        (shutil, "disk_usage", lambda _: SimpleNamespace(free=9 * 10**6), "9 MB free. Make that 51 MB"),
    ],
)
def test_a_disk_that_is_read_only_or_nearly_full(tmp_path, monkeypatch, module, name, fake, words):
    files.prepare(tmp_path / "fatekeeper.db")
    monkeypatch.setattr(module, name, fake)
    (fault,) = [each for each in machine.database(tmp_path / "fatekeeper.db")[0] if each.verdict == "FIX"]
    assert words in fault.text


def test_an_old_sqlite_fails_the_check_and_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert (machine.sqlite().verdict, "needs 3.35" in machine.sqlite().text) == ("FIX", True)
    with pytest.raises(files.BadDatabase, match=r"needs 3\.35"):
        files.prepare(tmp_path / "fatekeeper.db")
    assert files_in(tmp_path) == {}


def test_missing_fonts_are_named(monkeypatch):
    families = ["Noto Serif", "Noto Color Emoji"]
    monkeypatch.setattr(typst, "Fonts", lambda: SimpleNamespace(families=lambda: families))
    assert machine.fonts()[::2] == (
        "NOTE",
        "Printed sheets may lack Chinese, Japanese and Korean. Install fonts-noto-cjk.",
    )
    families.append("Noto Serif CJK SC")
    assert machine.fonts().verdict == "OK"
