"""The bot started on the database of a released version, left in mid-fight with its buttons still out."""

import json
import os
import shutil
import subprocess

import pytest

from tests.process.conftest import ADA, BEN, database, sheets
from tests.released import RELEASED, check_out, kept, make_recent, released
from tests.standin import CHANNEL, GM, Answer


def restore(file, folder):
    shutil.copy(file, folder / "fatekeeper.db")
    with database(folder) as connection:
        make_recent(connection)


def gm_and_place_of(connection, character_id):
    """A GM and a channel of the character's campaign, in a database that has campaigns."""
    if connection.execute("PRAGMA user_version").fetchone() < (3,):
        return GM, CHANNEL
    sql = """
        SELECT user_id, channel_id FROM characters
        LEFT JOIN campaign_gms USING (guild_id, campaign_id) LEFT JOIN places USING (guild_id, campaign_id)
        WHERE id = ?
    """
    gm, channel = connection.execute(sql, [character_id]).fetchone()
    return gm or GM, channel or CHANNEL


@pytest.mark.parametrize("file", released("database-*"), ids=lambda file: file.stem)
async def test_every_sheet_opens_whole(discord, tmp_path, file):
    restore(file, tmp_path)
    with database(tmp_path) as connection:
        rows = connection.execute(
            "SELECT guild_id, id, name, sheet FROM characters WHERE NOT deleted"
        ).fetchall()
        seats = {row[1]: gm_and_place_of(connection, row[1]) for row in rows}
    old = {name: sheet for _, _, name, sheet in rows}
    async with discord.running(tmp_path):
        for guild, number, name, _ in rows:
            gm, channel = seats[number]
            shown = await discord.ask(
                gm, "sheet show", guild=guild, channel=channel, character=f"{name} #{number}"
            )
            assert not shown.refused, shown.text
    now = sheets(tmp_path)
    assert len(now) == len(old) > 0
    for name, text in old.items():
        assert kept(json.loads(text), now[name].model_dump(mode="json")), name


async def test_play_goes_on_from_schema_1(discord, tmp_path):
    restore(RELEASED / "database-1.sqlite3", tmp_path)
    async with discord.running(tmp_path):
        for player, custom_id, words in [
            (ADA, "bonus:4:0", "→ **13**"),
            (BEN, "next:1:1", "On to Mira"),
            (GM, "award-party:2", "+6 Expoints"),
            (GM, "price-yes:3", "Second Wind"),
        ]:
            old_message = Answer({"components": [{"type": 2, "label": "Old", "custom_id": custom_id}]})
            (answer,) = await discord.all_of([discord.press(player, old_message, "Old")])
            assert words in answer.text
            assert not answer.refused
        for player, command, options, words in [
            (ADA, "roll", {"dice": "stone"}, "42"),
            (ADA, "sheet history", {}, "the mine"),
            (BEN, "sheet show", {"character": "Ser Aldo"}, "Armour Class"),
            (GM, "rules show", {}, "Immortal Legacy"),
            (GM, "undo", {"entry": 12}, "Gone"),
        ]:
            answer = await discord.ask(player, command, **options)
            assert words in answer.text
            assert not answer.refused
    assert "Gone" in sheets(tmp_path)


@pytest.fixture
def presses(discord):
    async def press(player, message, label):
        (answer,) = await discord.all_of([discord.press(player, message, label)])
        assert not answer.refused, answer.text
        return answer

    return press


@pytest.fixture
def turn(tmp_path):
    def read():
        with database(tmp_path) as connection:
            return connection.execute("SELECT round, turn FROM fights").fetchone()

    return read


def running_release(revision, discord, folder):
    try:
        check_out(revision, folder / "release")
    except (OSError, subprocess.CalledProcessError):
        if os.environ.get("CI"):
            raise
        pytest.skip("needs git's history")
    return discord.running(folder, PYTHONPATH=str(folder / "release"))


async def test_a_running_second_release_is_upgraded_in_mid_fight(discord, tmp_path, presses, turn):
    async with running_release("fad262f", discord, tmp_path) as old:
        for player, name in [(ADA, "Mira"), (BEN, "Tobin")]:
            await discord.ask(player, "roll-stats", name=name)
        await discord.ask(GM, "npc add", name="Wolf", hp=999, count=2)
        await discord.ask(GM, "initiative start", character="party, Wolf")
        tracker = await discord.ask(GM, "initiative next")
        wound = await discord.ask(ADA, "hp damage", amount="7")
        attack = await discord.ask(BEN, "attack", target="Wolf 1", bonus="50")
        call = await discord.ask(GM, "ask", what="brawn", difficulty=40)
        roll = await discord.ask(ADA, "check", what="brawn", difficulty=40)
        assert "journal" not in [command["name"] for command in discord.registrations[-1][1]]
        old.kill()  # which leaves the evening in the write-ahead log
    before, wounded = turn(), sheets(tmp_path)["Wolf 1"].hp.current

    async with discord.running(tmp_path):
        assert "journal" in [command["name"] for command in discord.registrations[-1][1]]
        await presses(ADA, roll, "Re-roll")
        await presses(GM, wound, "Undo")
        await presses(GM, attack, "GM: undo")
        await presses(BEN, call, "Roll")
        assert turn() == before
        await presses(GM, tracker, "Next")
        assert turn() != before
        assert not (await discord.ask(GM, "map new", size="8x8")).refused
    now = sheets(tmp_path)
    assert (now["Mira"].hp.current, now["Mira"].fate, now["Wolf 1"].hp.current) == (30, 2, 999)
    assert wounded < 999


async def test_a_running_version_1_is_upgraded_in_mid_fight(discord, tmp_path, presses, turn):
    async with running_release("a8affe4", discord, tmp_path):
        for player, name in [(ADA, "Mira"), (BEN, "Tobin")]:
            await discord.ask(player, "roll-stats", name=name)
        await discord.ask(GM, "npc add", name="Wolf", hp=999)
        line_up = await discord.ask(GM, "initiative start")
        await discord.ask(ADA, "initiative join")
        await discord.ask(GM, "initiative join", character="Wolf")
        tracker = await discord.ask(GM, "initiative next")
        await discord.ask(ADA, "hp damage", amount="7")
        roll = await discord.ask(ADA, "check", what="brawn", difficulty=40)
        picker = await discord.ask(GM, "expoints award", amount=4)
        assert "attack" not in [command["name"] for command in discord.registrations[-1][1]]
    before = turn()

    async with discord.running(tmp_path):
        assert "attack" in [command["name"] for command in discord.registrations[-1][1]]
        assert turn() == before
        await presses(ADA, roll, "Re-roll")
        await presses(GM, tracker, "Next")
        assert turn() != before
        await presses(BEN, line_up, "Join")
        await presses(GM, picker, "Whole party")
        assert "attacks" in (await discord.ask(BEN, "attack", target="Wolf")).text
        assert "Damage" in (await discord.ask(GM, "undo", entry=4)).text
    mira = sheets(tmp_path)["Mira"]
    assert (mira.hp.current, mira.fate, mira.expoints.earned) == (30, 2, 4)
