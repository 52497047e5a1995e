"""A connection to Discord drops in the middle of a reply, or an edit of a live card fails."""

import asyncio
import re

import pytest

from tests.process.conftest import ADA, BEN, database
from tests.process.test_discord import old_card
from tests.process.test_erasing import until
from tests.standin import GM, PATIENCE, RECEIPT, REQUEST

either_way = pytest.mark.parametrize("lost", [REQUEST, RECEIPT])


async def settled(discord, bot):
    """Stopping finishes the work in hand, so whatever the bot was going to send has been sent."""
    await until(lambda: not discord.drops)
    bot.terminate()
    await asyncio.wait_for(bot.wait(), PATIENCE)


def showing(discord, words):
    return [message for message in discord.messages.values() if words in message.text]


@either_way
async def test_a_first_answer_is_shown_once(discord, bot, lost):
    discord.drops.append(lost)
    await discord.ask(ADA, "roll", dice="d6 in secret", secret=True)
    await until(lambda: not discord.drops)
    discord.drops.append(lost)
    await discord.ask(ADA, "hp damage", amount="5")
    await settled(discord, bot)
    assert [message.private for message in showing(discord, "in secret")] == [True]
    assert (len(showing(discord, "**25**/30")), discord.channel_messages.qsize()) == (1, 0)


@either_way
async def test_a_form_opens(discord, bot, lost):
    discord.drops.append(lost)
    assert "title" in (await discord.ask(ADA, "sheet edit", field="notes")).body
    await settled(discord, bot)
    assert showing(discord, "incident") == []


@either_way
async def test_a_file_is_sent_again(discord, bot, lost):
    discord.drops.extend([None, lost])
    await discord.ask(ADA, "sheet export")
    await settled(discord, bot)
    assert [list(message.files) for message in discord.messages.values() if message.files] == [["mira.json"]]


@pytest.mark.parametrize(
    ("drops", "times"),
    [
        ([REQUEST], 1),
        ([RECEIPT], 1),
        ([RECEIPT, REQUEST], 1),
        ([REQUEST, REQUEST], 1),
        ([None, REQUEST], 1),
        ([None, RECEIPT], 2),  # Discord has no way to tell a follow-up from its repeat
    ],
)
async def test_the_answer_to_a_pick_follows_the_redrawn_menu(discord, bot, tmp_path, drops, times):
    sheet = await discord.ask(ADA, "sheet show")
    discord.drops.extend(drops)
    await discord.pick(ADA, sheet, "Brawn")
    await settled(discord, bot)
    assert (len(showing(discord, "**Mira** · Brawn")), discord.channel_messages.qsize()) == (times, 0)
    with database(tmp_path) as connection:
        assert connection.execute("SELECT count(*) FROM rolls").fetchone() == (1,)


@pytest.mark.parametrize("drops", [[RECEIPT], [RECEIPT, REQUEST]])
async def test_a_redrawing_that_arrived_unbeknown_is_not_taken_for_the_answer(discord, bot, drops):
    discord.drops.extend(drops)
    await discord.pick(ADA, old_card(discord), "Brawn")
    await settled(discord, bot)
    assert [message.private for message in showing(discord, "I don't know that button")] == [True]


async def test_a_placeholder_that_arrived_unbeknown_is_filled(discord, bot):
    discord.drops.extend([RECEIPT, REQUEST])
    export = await discord.ask(ADA, "sheet export")
    assert (export.calls, export.private, list(export.files)) == (["deferred", "edited"], True, ["mira.json"])


@either_way
async def test_after_two_drops_a_result_goes_to_the_channel_once(discord, bot, lost):
    discord.drops.extend([REQUEST, REQUEST, lost])
    await discord.send(discord.command(ADA, "hp damage", amount="5"))
    await settled(discord, bot)
    assert (len(showing(discord, "**25**/30")), discord.channel_messages.qsize()) == (1, 1)


async def follows(discord, tracker, name):
    await until(lambda: name in re.sub("Yet to join.*", "", discord.messages[tracker.message_id].text))


async def test_a_tracker_whose_receipt_is_lost_follows_the_fight(discord, bot):
    discord.drops.append(RECEIPT)
    tracker = await discord.ask(GM, "initiative start")
    await until(lambda: ("GET", "@original") in discord.requests)
    await discord.ask(ADA, "initiative join")
    await follows(discord, tracker, "Mira")


@either_way
async def test_an_edit_of_a_tracker_is_sent_again(discord, bot, lost):
    tracker = await discord.ask(GM, "initiative start")
    discord.drops.extend([None, lost])
    await discord.ask(ADA, "initiative join")
    await follows(discord, tracker, "Mira")


async def test_a_tracker_follows_again_after_an_edit_has_failed_in_passing(discord, bot):
    tracker = await discord.ask(GM, "initiative start")
    discord.drops.extend([None, REQUEST, REQUEST])
    await discord.ask(ADA, "initiative join")
    await until(lambda: not discord.drops)
    await discord.ask(BEN, "initiative join")
    await follows(discord, tracker, "Tobin")


@pytest.mark.parametrize(
    ("status", "code", "is_followed"),
    [(400, 200000, True), (401, 50027, True), (401, 0, False), (403, 50001, False), (404, 10008, False)],
)
async def test_a_tracker_is_forgotten_only_when_it_is_out_of_reach(discord, bot, status, code, is_followed):
    tracker = await discord.ask(GM, "initiative start")
    discord.edit_refusals.append((status, {"message": "Failed", "code": code}))
    await discord.ask(ADA, "initiative join")
    await until(lambda: not discord.edit_refusals)
    await discord.ask(BEN, "initiative join")
    await settled(discord, bot)
    assert ("Yet to join" not in discord.messages[tracker.message_id].text) == is_followed


async def test_a_tracker_that_failed_to_shrink_does_so_at_the_next_turn(discord, bot):
    first = await discord.ask(GM, "initiative start", character="party")
    discord.drops.extend([None, REQUEST, REQUEST])
    await discord.ask(GM, "initiative next")
    await until(lambda: not discord.drops)
    await discord.ask(GM, "initiative next")
    await follows(discord, first, "-# On to")
