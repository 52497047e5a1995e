import asyncio
import shutil
import subprocess
import sys

import pytest

from bot.store import files
from tests.process.conftest import ADA, database, sheets
from tests.standin import GM, GUILD, PATIENCE, ROOT, TOKEN


async def refuses_to_start(discord, folder, **settings):
    process = await discord.launch(folder, **settings)
    assert await asyncio.wait_for(process.wait(), PATIENCE) == 78
    (line,) = [line for line in (folder / "bot.log").read_text().splitlines() if " INFO " not in line]
    return line


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set. Get one at"),
        ({"DISCORD_TOKEN": "wrong"}, "rejected DISCORD_TOKEN. Get one at"),
        ({"SHARD_IDS": "0,1"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"COMMANDS_PER_MINUTE": "lots"}, "COMMANDS_PER_MINUTE"),
        ({"DATABASE_PATH": "."}, "Check DATABASE_PATH"),
    ],
)
async def test_a_bad_setting_gets_one_line(discord, tmp_path, settings, words):
    assert words in await refuses_to_start(discord, tmp_path, **settings)


def scribbled(folder):
    with (folder / "fatekeeper.db").open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 8192)


def altered(pragma):
    def alter(folder):
        with database(folder) as connection:
            connection.execute(f"PRAGMA {pragma}")

    return alter


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (scribbled, "damaged"),
        (lambda folder: (folder / "fatekeeper.db").write_text("a shopping list\n" * 99), "not a database"),
        (altered("user_version = 999"), "newer Fatekeeper"),
        (altered("application_id = 7"), "another program"),
    ],
)
async def test_a_bad_database_stops_start_up_and_is_left_untouched(discord, tmp_path, spoil, words):
    files.prepare(tmp_path / "fatekeeper.db")
    spoil(tmp_path)
    before = (tmp_path / "fatekeeper.db").read_bytes()
    assert words in await refuses_to_start(discord, tmp_path)
    assert (tmp_path / "fatekeeper.db").read_bytes() == before


async def test_settings_come_from_a_dot_env_as_notepad_saves_it(discord, tmp_path):
    (tmp_path / ".env").write_bytes(f"DEV_GUILD_ID = {GUILD} \r\nSHARD_IDS=\r\n".encode("utf-8-sig"))
    async with discord.running(tmp_path):
        assert [path for path, _ in discord.registrations] == [f"applications/900/guilds/{GUILD}/commands"]
    assert (
        "Invite link: https://discord.com/oauth2/authorize?client_id=900"
        in (tmp_path / "bot.log").read_text()
    )


async def test_commands_are_registered_only_when_they_have_changed(discord, tmp_path):
    counts = []
    for start in range(3):
        async with discord.running(tmp_path):
            counts.append(len(discord.registrations))
        with database(tmp_path) as connection:
            connection.execute(
                "UPDATE registrations SET digest = 'of an older version' WHERE ?", [start == 1]
            )
    assert counts == [1, 1, 2]


def backup(folder, name):
    command = [sys.executable, "-m", "bot", "backup", name]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


async def test_backing_up_under_load_and_restoring(discord, bot, tmp_path):
    async def keep_writing():
        while True:
            await discord.ask(GM, "expoints award", amount=1, character="Mira")

    writing = asyncio.create_task(keep_writing())
    done = await asyncio.to_thread(backup, tmp_path, "copy.db")
    writing.cancel()
    assert (done.returncode, done.stdout) == (0, "Wrote and checked copy.db. Sheets in it: 2.\n")
    assert "exists already" in backup(tmp_path, "copy.db").stderr
    await discord.ask(ADA, "hp damage", amount="99")
    bot.kill()
    await bot.wait()

    # By hand, as before there was `fatekeeper restore`.
    (tmp_path / "old").mkdir()
    for file in tmp_path.glob("fatekeeper.db*"):
        shutil.move(file, tmp_path / "old")
    shutil.copy(tmp_path / "copy.db", tmp_path / "fatekeeper.db")
    async with discord.running(tmp_path):
        assert "**29**/30" in (await discord.ask(ADA, "hp damage", amount="1")).text
    assert sheets(tmp_path)["Mira"].expoints.earned > 0


def test_a_backup_that_cannot_be_trusted_is_not_kept(tmp_path):
    assert "no database" in backup(tmp_path, "copy.db").stderr
    files.prepare(tmp_path / "fatekeeper.db")
    scribbled(tmp_path)
    assert backup(tmp_path, "copy.db").returncode == 1
    assert list(tmp_path.glob("copy*")) == []


async def test_tokens_and_players_words_stay_out_of_the_log(discord, tmp_path):
    async with discord.running(tmp_path, LOG_LEVEL="debug"):
        await discord.ask(ADA, "roll-stats", name="Private")
        await discord.ask(ADA, "roll", dice="Private+")
        discord.failures.append(429)
        await discord.ask(ADA, "hp damage", amount="1", reason="Private")
        with database(tmp_path) as connection:
            connection.execute("""UPDATE characters SET sheet = '{"name": ["Private"]}'""")
        failure = await discord.ask(ADA, "hp damage", amount="1")
    log = (tmp_path / "bot.log").read_text()
    (tmp_path / "bot.log").unlink()  # it holds the error that this test provoked
    assert (failure.private, "nothing was changed" in failure.text) == (True, True)
    assert f"Incident {failure.text.split('`')[1]}" in log
    assert "ValidationError" in log
    assert [secret for secret in ("Private", TOKEN, "token-") if secret in log] == []


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (
            400,
            {"code": 50035, "errors": {"0": {"name": {"_errors": [{"code": "BAD", "message": "No"}]}}}},
            "0.name (BAD)",
        ),
        (403, {"code": 50001, "message": "Missing Access"}, "Missing Access"),
    ],
)
async def test_a_refused_registration_is_told_with_its_cause(discord, tmp_path, status, body, words):
    discord.sync_fault = status, body
    line = await refuses_to_start(discord, tmp_path)
    assert f"{status}, code {body['code']}, for PUT /api/applications/900/commands" in line
    assert words in line


async def test_the_bot_stops_short_of_the_days_last_logins(discord, tmp_path):
    discord.logins_left = 100
    assert await asyncio.wait_for((await discord.launch(tmp_path)).wait(), PATIENCE) == 1
    assert "Only 100 of today's 1,000 logins" in (tmp_path / "bot.log").read_text()
    assert discord.connections.empty()


def test_the_unit_keeps_its_database_path_and_restarts_slowly():
    lines = (ROOT / "deploy" / "fatekeeper.service").read_text().splitlines()
    unit = dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))
    *before, _, _ = unit["ExecStart"].split()
    seen = subprocess.run(
        [*before, "/usr/bin/printenv", "DATABASE_PATH"],
        env={"DATABASE_PATH": "elsewhere"},
        capture_output=True,
        check=True,
    )
    assert seen.stdout == b"/var/lib/fatekeeper/fatekeeper.db\n"
    assert 86_400 / int(unit["RestartSec"]) < 300
