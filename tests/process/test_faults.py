import asyncio
import random
import resource
import sys

import psutil
import pytest

from tests.process.conftest import ADA, BEN, database, sheets
from tests.standin import GM, PATIENCE, RECEIPT, Player


def awards(discord, reasons):

    return [
        discord.command(GM, "expoints award", amount=1, character="Mira", reason=reason) for reason in reasons
    ]


async def test_kill_9_in_mid_write_loses_nothing_acknowledged(discord, tmp_path):
    chance, acknowledged, cut_short = random.Random(1), set(), 0
    for life in range(20):
        async with discord.running(tmp_path) as process:
            if not life:
                await discord.ask(ADA, "roll-stats", name="Mira")
            reasons = [f"{life}/{number}" for number in range(300)]
            futures = [await discord.send(award) for award in awards(discord, reasons)]
            await asyncio.wait_for(asyncio.shield(futures[chance.randrange(100)]), PATIENCE)
            process.kill()
        acknowledged |= {reason for reason, future in zip(reasons, futures, strict=True) if future.done()}
        cut_short += not all(future.done() for future in futures)
    async with discord.running(tmp_path):
        shown = await discord.ask(ADA, "expoints show")
    with database(tmp_path) as connection:
        recorded = [
            reason for (reason,) in connection.execute("SELECT reason FROM entries WHERE reason != ''")
        ]
    assert cut_short >= 10
    assert acknowledged <= set(recorded)
    assert sheets(tmp_path)["Mira"].expoints.earned == len(recorded) == len(set(recorded))
    assert f"{len(recorded):,} earned" in shown.text


async def test_sigterm_finishes_the_work_in_hand(discord, bot, tmp_path):
    with database(tmp_path) as other:
        other.execute("BEGIN IMMEDIATE")
        futures = [await discord.send(award) for award in awards(discord, ["x"] * 20)]
        await discord.ask(ADA, "sheet show")  # events come in order, so the awards are in hand by now
        bot.terminate()
        while not (late := await discord.ask(ADA, "sheet show")).refused:
            pass
        assert "restarting" in late.text
    assert await asyncio.wait_for(bot.wait(), PATIENCE) == 0
    assert not any(future.result().refused for future in futures)
    assert sheets(tmp_path)["Mira"].expoints.earned == 20


async def test_no_worker_outlives_the_bot(discord, bot):
    await discord.ask(ADA, "odds", dice="2d6")
    children = psutil.Process(bot.pid).children()
    await discord.send(discord.command(ADA, "odds", dice="1000d1000kh9"))
    await discord.ask(ADA, "sheet show")
    bot.kill()
    async with asyncio.timeout(PATIENCE):
        while any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children):
            await asyncio.sleep(0.1)
    assert children


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk(discord, bot, tmp_path):
    full = (tmp_path / "fatekeeper.db-wal").stat().st_size + 6000  # room for a part of one commit
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (full, resource.RLIM_INFINITY))
    answers = await discord.all_of(awards(discord, ["x"] * 5))
    assert all(answer.refused and "disk is full" in answer.text for answer in answers)
    assert "**30**/30" in (await discord.ask(ADA, "sheet show")).text
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    await discord.all_of(awards(discord, ["y"]))
    assert sheets(tmp_path)["Mira"].expoints.earned == 1


async def test_a_database_locked_for_long(discord, bot, tmp_path):
    with database(tmp_path) as other:
        other.execute("BEGIN IMMEDIATE")
        answer = await discord.ask(ADA, "hp damage", amount="5")
    assert (answer.calls, answer.private, "locked" in answer.text) == (
        ["deferred", "edited", "followed up"],
        True,
        True,
    )
    assert "**29**/30" in (await discord.ask(ADA, "hp damage", amount="1")).text


async def test_slow_work_is_deferred_with_its_successs_visibility(discord, bot, tmp_path):
    secret, public = (
        await discord.ask(ADA, "roll", dice="d6", secret=True),
        await discord.ask(BEN, "roll", dice="d6"),
    )
    assert secret.private
    discord.said = asyncio.Queue()
    with database(tmp_path) as other:
        other.execute("BEGIN IMMEDIATE")
        slow = [
            discord.command(BEN, "hp damage", amount="5"),
            discord.command(GM, "roll", dice="d6", secret=True),
            discord.command(ADA, "fate spend reroll"),
            discord.press(BEN, public, "+5"),
        ]
        futures = [await discord.send(each) for each in slow]
        await asyncio.sleep(3)
    assert [(answer.calls[1:], answer.private) for answer in await asyncio.gather(*futures)] == [
        (["edited"], False),
        (["edited"], True),
        (["edited", "followed up"], True),
        (["edited"], False),  # the pressed card shrinks, and the result follows
    ]
    async with asyncio.timeout(PATIENCE):
        while "for +5" not in (said := await discord.said.get()).text:
            pass
    assert not said.private


async def test_a_deferral_whose_receipt_is_lost_still_gets_its_answer(discord, bot, tmp_path):
    with database(tmp_path) as other:
        other.execute("BEGIN IMMEDIATE")
        discord.drops.append(RECEIPT)
        future = await discord.send(discord.command(ADA, "hp damage", amount="5"))
        await asyncio.sleep(3)
    answer = await asyncio.wait_for(future, PATIENCE)
    assert (answer.calls, "**25**/30" in answer.text) == (["deferred", "edited"], True)


@pytest.mark.parametrize("status", [429, 500])
async def test_a_reply_that_fails_once_is_sent_again(discord, bot, tmp_path, status):
    discord.failures.append(status)
    assert "**25**/30" in (await discord.ask(ADA, "hp damage", amount="5")).text
    assert (sheets(tmp_path)["Mira"].hp.current, len(discord.failures)) == (25, 0)


async def test_a_reply_that_misses_its_deadline_goes_to_the_channel_unless_it_is_secret(
    discord, bot, tmp_path
):
    discord.failures.extend([404, 500, 404])
    await discord.send(discord.command(BEN, "roll", dice="d6", secret=True))
    while len(discord.failures) > 2:
        await asyncio.sleep(0.01)
    await discord.send(discord.command(ADA, "hp damage", amount="5"))
    told = await asyncio.wait_for(discord.channel_messages.get(), PATIENCE)
    assert ("this did happen" in told.text, "**25**/30" in told.text) == (True, True)
    assert (sheets(tmp_path)["Mira"].hp.current, discord.channel_messages.qsize()) == (25, 0)


async def test_a_dropped_gateway(discord, bot, tmp_path):
    award = discord.command(GM, "expoints award", amount=1, player=Player(ADA))
    await discord.all_of([award])
    await discord.drop_gateway()
    await asyncio.wait_for(discord.connections.get(), PATIENCE)
    await discord.send(award)  # a resumed session may replay it
    assert "(2 earned)" in (await discord.ask(GM, "expoints award", amount=1, player=Player(ADA))).text


async def test_a_user_install_saves_nothing(discord, bot, tmp_path):
    def visiting(path, **options):
        return discord.command(ADA, path, guild=77, **options) | {
            "authorizing_integration_owners": {"1": str(ADA)}
        }

    roll, stats, sheet = await discord.all_of(
        [visiting("roll", dice="1d1+1"), visiting("roll-stats"), visiting("sheet show")]
    )
    assert ("**2**" in roll.text, "not saved" in stats.text, sheet.refused) == (True, True, True)
    assert "custom_id" not in repr([roll.body, stats.body])
    with database(tmp_path) as connection:
        assert connection.execute("SELECT count(*) FROM claims").fetchone() == (2,)
