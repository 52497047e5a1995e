"""Kills, repeats, races and a full disk, in the middle of a campaign. Each deed has a server to itself, and
leaves marks in the database, which must all be there or none."""

import asyncio
import itertools
import random
import resource
import sys

import pytest

from tests.discord_limits import walk
from tests.process.conftest import ADA, database, sheets
from tests.standin import GM, PATIENCE

_guilds = itertools.count(100)


async def one(discord, interaction):
    (answer,) = await discord.all_of([interaction])
    assert not answer.refused, answer.text
    return answer


class Deed:
    """`ready` sets the scene, and gives a function that makes the interaction anew."""

    at_once = 1  # how many of 20 at once are carried out

    def __init__(self, discord):
        self.discord, self.guild = discord, next(_guilds) << 23

    async def types(self, user_id, path, **options):
        return await one(self.discord, self.discord.command(user_id, path, guild=self.guild, **options))

    async def set_up(self):
        await self.types(ADA, "roll-stats", name="Mira")
        self.again = await self.ready()
        self.interaction = self.again()
        return self

    def times_done(self, connection):
        sums = {
            connection.execute(f"SELECT {sql} AND guild_id = ?", [self.guild]).fetchone()[0]
            for sql in self.marks
        }
        assert len(sums) == 1, f"{type(self).__name__} is half done"
        return sums.pop()


class Attack(Deed):
    marks, at_once = ("count(*) FROM exchanges WHERE 1", "count(*) FROM entries WHERE kind = 'exchange'"), 20

    async def ready(self):
        await self.types(GM, "npc add", name="Orc", hp=9999)
        await self.types(GM, "initiative start", character="party, Orc")
        return lambda: self.discord.command(ADA, "attack", guild=self.guild, target="Orc")


class FateOnAnExchange(Attack):
    at_once = 1
    marks = (
        "total(revision) FROM exchanges WHERE 1",
        "3 - json_extract(sheet, '$.fate') FROM characters WHERE owner_id",
    )

    async def ready(self):
        card = await one(self.discord, (await super().ready())())
        picker = await one(self.discord, self.discord.press(ADA, card, "Fate…", self.guild))
        (menu,) = [part for part in walk(picker.body["components"]) if "options" in part]
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": ["0 attack reroll"]}
        return lambda: self.discord.press(ADA, picker, "Cancel", self.guild) | {"data": data}


class AnswerToAsk(Deed):
    marks = ("count(*) FROM rolls WHERE 1", "count(*) FROM offers, json_each(content, '$.rolls') WHERE value")

    async def ready(self):
        card = await self.types(GM, "ask", what="brawn")
        return lambda: self.discord.press(ADA, card, "Roll", self.guild)


class Ask(Deed):
    marks, at_once = ("count(*) FROM offers WHERE 1",), 20

    async def ready(self):
        return lambda: self.discord.command(GM, "ask", guild=self.guild, what="brawn")


class Move(Deed):
    marks = ("count(*) FROM characters WHERE campaign_id", "count(*) FROM entries WHERE kind = 'move'")

    async def ready(self):
        await self.types(GM, "campaign new", name="Thursday", channel=702)
        return lambda: self.discord.command(ADA, "sheet move", guild=self.guild, campaign="Thursday")


class EndOfSession(Deed):
    marks = (
        "count(*) FROM game_sessions WHERE ended_at",
        "count(*) FROM entries WHERE kind = 'award'",
        "json_extract(sheet, '$.expoints.earned') FROM characters WHERE owner_id",
    )

    async def ready(self):
        roll_call = await self.types(GM, "session start")
        await one(self.discord, self.discord.press(ADA, roll_call, "I'm here", self.guild))
        return lambda: self.discord.command(GM, "session end", guild=self.guild, expoints=1)


DEEDS = (Attack, FateOnAnExchange, Ask, AnswerToAsk, Move, EndOfSession)


async def set_up(discord, each=1):
    return await asyncio.gather(*(kind(discord).set_up() for _ in range(each) for kind in DEEDS))


def times_done(folder, deeds):
    sheets(folder)  # the file is sound, and the ledger agrees with the sheets
    with database(folder) as connection:
        return [deed.times_done(connection) for deed in deeds]


async def deliver(discord, deeds):
    """An event that has acted before gets no answer, so a later command on its server is waited for."""
    for deed in deeds:
        await discord.send(deed.interaction)
    await asyncio.gather(*(deed.types(GM, "macro save", name="later", dice="d6") for deed in deeds))


async def test_kill_9_loses_nothing_acknowledged_and_a_replay_doubles_nothing(discord, tmp_path):
    chance, cut_short, deeds, acknowledged = random.Random(1), set(), [], []
    for _ in range(6):
        async with discord.running(tmp_path) as process:
            done = times_done(tmp_path, deeds)
            assert all(was <= times <= 1 for was, times in zip(acknowledged, done, strict=True))
            cut_short |= {type(deed) for deed, times in zip(deeds, done, strict=True) if not times}
            await deliver(discord, deeds)
            assert times_done(tmp_path, deeds) == [1] * len(deeds)
            deeds = await set_up(discord, 25)
            futures = [await discord.send(deed.interaction) for deed in deeds]
            await asyncio.wait_for(asyncio.shield(futures[chance.randrange(12)]), PATIENCE)
            process.kill()
        acknowledged = [future.done() for future in futures]
    assert cut_short == set(DEEDS)


async def test_an_event_delivered_twice_at_once_acts_once(discord, bot, tmp_path):
    deeds = await set_up(discord)
    await deliver(discord, [*deeds, *deeds])
    assert times_done(tmp_path, deeds) == [1] * len(deeds)
    assert discord.extra_callbacks == 0


async def test_of_20_at_once_just_those_that_are_accepted_count(discord, bot, tmp_path):
    deeds = await set_up(discord)
    await asyncio.gather(*(discord.all_of([deed.again() for _ in range(20)]) for deed in deeds))
    assert times_done(tmp_path, deeds) == [deed.at_once for deed in deeds]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk_refuses_each_whole_and_it_can_be_done_later(discord, bot, tmp_path):
    deeds = await set_up(discord)
    discord.said = asyncio.Queue()
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    for deed in deeds:
        await discord.send(deed.again())
        while "disk is full" not in (await asyncio.wait_for(discord.said.get(), PATIENCE)).text:
            pass  # a menu is redrawn first
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert times_done(tmp_path, deeds) == [0] * len(deeds)
    await discord.all_of([deed.again() for deed in deeds])
    assert times_done(tmp_path, deeds) == [1] * len(deeds)
