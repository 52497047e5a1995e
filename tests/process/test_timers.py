"""Timers, webhooks and events, with real processes. Time passes by moving the stored times back."""

import asyncio

import pytest

from bot.ui.frame import invite
from tests.process.conftest import ADA, BEN, OTHER_GUILD, database
from tests.standin import CHANNEL, GM, GUILD, PATIENCE, THREAD

HOUR = 3_600


@pytest.fixture(autouse=True)
def invited(discord):
    discord.permissions = invite.PERMISSIONS.value


async def slow_fight(discord, guild=GUILD, **rules):
    """Gives the id of the player who is up."""
    await discord.ask(ADA, "roll-stats", name="Mira", guild=guild)
    await discord.ask(BEN, "roll-stats", name="Tobin", guild=guild)
    await discord.ask(GM, "rules set", pace="slow", guild=guild, **rules)
    await discord.ask(GM, "initiative start", character="Mira, Tobin", guild=guild)
    return pinged(await discord.ask(GM, "initiative next", guild=guild))[0]


def pinged(answer):
    return [*map(int, answer.body["allowed_mentions"]["users"])]


def pass_time(folder, seconds):
    with database(folder) as connection:
        connection.execute("UPDATE fights SET due_at = due_at - ?", [seconds])
        sql = "UPDATE timers SET due_at = due_at - ?1, subject = subject - ?1, taken_at = taken_at - ?1"
        connection.execute(sql, [seconds])


async def posted_once_none_is_due(discord, folder):
    """All that the bot has posted by itself since this was last asked."""
    with database(folder) as connection:
        sql = "SELECT 1 FROM timers WHERE taken_at OR due_at <= unixepoch()"
        async with asyncio.timeout(PATIENCE):
            while connection.execute(sql).fetchall():
                await asyncio.sleep(0.05)
    return [discord.channel_messages.get_nowait() for _ in range(discord.channel_messages.qsize())]


def attempts(discord):
    return discord.requests.count(("POST", f"channels/{CHANNEL}/messages"))


@pytest.mark.parametrize(("hours", "words"), [(12, "Half of the time"), (24, "the turn has passed")])
async def test_a_timer_fires_once_across_a_kill_between_its_post_and_the_receipt(
    discord, tmp_path, hours, words
):
    async with discord.running(tmp_path):
        await slow_fight(discord, late="pass")
    pass_time(tmp_path, hours * HOUR)
    discord.receipt_seconds = 5
    async with discord.running(tmp_path) as process:
        assert words in (await asyncio.wait_for(discord.channel_messages.get(), PATIENCE)).text
        process.kill()
    discord.receipt_seconds = 0
    pass_time(tmp_path, 31)
    async with discord.running(tmp_path):
        assert await posted_once_none_is_due(discord, tmp_path) == []
    assert attempts(discord) == 2
    with database(tmp_path) as connection:
        assert connection.execute("SELECT passes FROM fights").fetchall() == [(hours // 12,)]


@pytest.mark.parametrize("shards", [("0", "1"), ("0,1", "0,1")], ids=["a shard each", "the same shards"])
async def test_a_timer_fires_once_with_two_processes(discord, tmp_path, shards):
    async with discord.running(tmp_path):
        up = [await slow_fight(discord, guild) for guild in (GUILD, OTHER_GUILD)]
    pass_time(tmp_path, 12 * HOUR - 12)
    first, second = (discord.running(tmp_path, SHARD_COUNT="2", SHARD_IDS=ids) for ids in shards)
    async with first, second:
        posted = [await asyncio.wait_for(discord.channel_messages.get(), PATIENCE) for _ in up]
        assert await posted_once_none_is_due(discord, tmp_path) == []
    assert sorted(user_id for each in posted for user_id in pinged(each)) == sorted(up)
    assert attempts(discord) == 2  # so it is not the nonce that saved it


@pytest.mark.parametrize(("fault", "timers_left"), [((403, 50013), 1), ((403, 50001), 1), ((404, 10003), 0)])
async def test_a_refusal_or_a_deleted_channel_is_not_tried_again(discord, tmp_path, fault, timers_left):
    async with discord.running(tmp_path):
        await slow_fight(discord)
    pass_time(tmp_path, 12 * HOUR)
    discord.send_fault = fault
    async with discord.running(tmp_path):
        assert await posted_once_none_is_due(discord, tmp_path) == []
    with database(tmp_path) as connection:
        assert (attempts(discord), len(connection.execute("SELECT 1 FROM timers").fetchall())) == (
            1,
            timers_left,
        )


async def test_days_of_outage_bring_one_message_and_one_passed_turn(discord, tmp_path):
    async with discord.running(tmp_path):
        up = await slow_fight(discord, late="pass", **{"turn-hours": 1})
    pass_time(tmp_path, 72 * HOUR)
    async with discord.running(tmp_path):
        (only,) = await posted_once_none_is_due(discord, tmp_path)
    assert ("the turn has passed" in only.text, pinged(only)) == (True, [ADA + BEN - up])


async def test_a_deleted_webhook_is_replaced_and_threads_use_their_parents(discord, bot, tmp_path):

    hooks = discord.webhooks
    await discord.ask(ADA, "say", text="One [[d6]]")
    await discord.ask(ADA, "say", text="Two [[d6]]", channel=THREAD)
    assert len(hooks.by_id) == 1
    hooks.by_id.clear()
    for text in ("Three [[d6]]", "Four [[d6]]"):
        await discord.ask(ADA, "say", text=text)
    assert [place for place, _ in hooks.posts] == [CHANNEL, THREAD, CHANNEL, CHANNEL]
    assert hooks.unknown_uses == 1
    assert "hook-" not in (tmp_path / "bot.log").read_text()


async def test_a_channel_with_no_room_for_a_webhook_gets_cards_and_is_asked_once(discord, bot):
    discord.webhooks.by_id = {str(n): {"id": str(n), "channel_id": str(CHANNEL)} for n in range(15)}
    for _ in range(2):
        assert "says:" in (await discord.ask(ADA, "say", text="Hello.")).text
    assert discord.requests.count(("POST", f"channels/{CHANNEL}/webhooks")) == 1


@pytest.mark.parametrize("may_create", [True, False])
async def test_a_night_is_an_event_with_create_events_and_not_with_manage_events(
    discord, tmp_path, may_create
):
    if not may_create:
        discord.permissions ^= 1 << 44 | 1 << 33
    discord.said = asyncio.Queue()
    async with discord.running(tmp_path):
        await discord.ask(GM, "session plan", when="in 3 hours", title="The mine")
        assert await posted_once_none_is_due(discord, tmp_path) == []
        if not may_create:
            said = [await asyncio.wait_for(discord.said.get(), PATIENCE) for _ in range(2)]
            assert "grant me Create Events" in said[1].text
    assert [each["name"] for each in discord.events] == ["The mine"] * may_create
    assert any("events" in path for _, path in discord.requests) == may_create
