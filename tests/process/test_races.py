import asyncio

from tests.process.conftest import ADA, BEN, OTHER_GUILD, sheets
from tests.standin import GM, GUILD, PATIENCE, Player


def accepted(answers):
    return sum(not answer.refused for answer in answers)


async def test_50_spends_from_3_points_spend_3(discord, bot, tmp_path):
    answers = await discord.all_of(
        [discord.command(ADA, "fate spend surpass", reason="x") for _ in range(50)]
    )
    assert (accepted(answers), sheets(tmp_path)["Mira"].fate) == (3, 0)


async def test_50_presses_of_one_button_spend_1(discord, bot, tmp_path):
    await discord.ask(GM, "rules set", **{"fate-rerolls": "unlimited"})
    roll = await discord.ask(ADA, "check", what="brawn")
    question = (await discord.all_of([discord.press(BEN, roll, "Re-roll")]))[0]
    presses = [
        discord.press(*who)
        for _ in range(25)
        for who in ((ADA, roll, "Re-roll"), (BEN, question, "Force the re-roll"))
    ]
    discord.said, outcomes = asyncio.Queue(), []  # each outcome follows the shrinking of the pressed card
    await discord.all_of(presses)
    async with asyncio.timeout(PATIENCE):
        while len(outcomes) < len(presses):
            said = await discord.said.get()
            outcomes += [said] if said.refused or "Before:" in said.text else []
    assert accepted(outcomes) == 1
    assert sum(sheet.fate for sheet in sheets(tmp_path).values()) == 5


async def test_200_awards_all_count(discord, bot, tmp_path):
    answers = await discord.all_of(
        [discord.command(GM, "expoints award", amount=1, player=Player(ADA)) for _ in range(200)]
    )
    assert (accepted(answers), sheets(tmp_path)["Mira"].expoints.earned) == (200, 200)


async def test_an_event_delivered_twice_acts_once(discord, bot, tmp_path):
    damage = discord.command(ADA, "hp damage", amount="5")
    await discord.all_of([damage, damage])
    await discord.send(damage)
    assert "**24**/30" in (await discord.ask(ADA, "hp damage", amount="1")).text
    assert discord.extra_callbacks == 0
    look = discord.command(ADA, "sheet show")
    await discord.all_of([look, look])


async def test_two_shards_in_two_processes_share_one_database(discord, tmp_path):
    processes = [await discord.launch(tmp_path, SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01"]
    try:
        async with asyncio.timeout(60):
            assert [await discord.connections.get() for _ in processes] == ["identified"] * 2
        servers = {"Mira": GUILD, "Tobin": OTHER_GUILD}
        await discord.all_of(
            [discord.command(ADA, "roll-stats", name=name, guild=guild) for name, guild in servers.items()]
        )
        awards = [
            discord.command(GM, "expoints award", amount=1, player=Player(ADA), guild=g)
            for _ in range(200)
            for g in servers.values()
        ]
        assert accepted(await discord.all_of(awards)) == 400
    finally:
        for process in processes:
            process.terminate()
        assert [await process.wait() for process in processes] == [0, 0]
    assert {name: sheet.expoints.earned for name, sheet in sheets(tmp_path).items()} == {
        "Mira": 200,
        "Tobin": 200,
    }


async def test_a_flood_is_slowed_and_others_play_on(discord, tmp_path):
    async with discord.running(tmp_path, COMMANDS_PER_MINUTE=""):
        flood = [discord.command(ADA, "roll", dice="d6") for _ in range(400)]
        *answers, other = await discord.all_of([*flood, discord.command(BEN, "roll", dice="d6")])
    assert accepted(answers[:240]) == 240
    assert any("limit is 240 commands a minute" in answer.text and answer.private for answer in answers)
    assert not other.refused


async def test_one_player_cannot_queue_up_slow_work(discord, bot):
    slow = [discord.command(ADA, "odds", dice="1000d1000kh9") for _ in range(5)]
    pending = [await discord.send(each) for each in slow]
    assert not (await discord.ask(BEN, "sheet show")).refused
    assert not all(future.done() for future in pending)
    causes = sorted(answer.text[:12] for answer in await asyncio.gather(*pending))
    assert causes == ["I am still w"] * 4 + ["The exact od"]
