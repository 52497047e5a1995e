"""The real process through the stand-in. `python -m benchmarks.process speed` runs only that part."""

import asyncio
import json
import random
import time
from contextlib import asynccontextmanager
from statistics import median

import psutil

from benchmarks.harness import run_parts, scratch_folder, sized, until_ready
from benchmarks.seed import PLAYERS, guild_id, seed
from bot.rules.game.game_file import bundled, read_game
from bot.rules.sheets.sheet_file import write_sheet
from tests.outside_sheets import PALADIN_FORM, beyond_file, foundry_file, pdf_file
from tests.sheets import D20, DEEP, FIFTH, LEGACY, finished, hero_of
from tests.skirmish import SKIRMISHES
from tests.standin import CHANNEL, GM, File, StandIn

ARENA, FIGHTERS = CHANNEL + 100, PLAYERS[:4]  # a fight of four against six, with its tracker kept up to date
COMMANDS = {
    "nothing": ("nothing", {}),
    "/sheet show": ("sheet show", {}),
    "autocomplete of a check": ("check", {"what": "br", "focused": "what"}),
    "autocomplete of a name": ("sheet show", {"character": "hero 1", "focused": "character"}),
    "/roll": ("roll", {"dice": "1d20+5"}),
    "/check": ("check", {"what": "Brawn", "difficulty": 12}),
    "/hp damage": ("hp damage", {"amount": "2d6"}),
    "/attack": ("attack", {"target": "Goblin 1", "channel": ARENA}),
}
REAL = [name for name in COMMANDS if name != "nothing"]
IN_FLIGHT = 32
SHEETS, ROUNDS, BATCH, THOUSAND = sized((10_000, 11, 300, 1000), (400, 1, 4, 8))
chance = random.Random(0)


class Host:
    def __init__(self, discord, process):
        self.discord, self.process = discord, psutil.Process(process.pid)
        self.commands, self.asker = dict(COMMANDS), None

    def command(self, name):
        path, options = self.commands[name]
        player = self.asker or chance.choice(FIGHTERS if "channel" in options else PLAYERS)
        return self.discord.command(player, path, guild=chance.choice(self.discord.guilds), **options)

    async def does(self, user_id, guild, path, /, **options):
        """One command in the channel of the fight."""
        command = self.discord.command(user_id, path, guild=guild, channel=ARENA, **options)
        answer = await (await self.discord.send(command))
        assert not answer.refused, answer.text
        return answer

    async def start_fight(self, guild):
        heroes = ", ".join(f"Hero {player}" for player in FIGHTERS)
        await self.does(GM, guild, "npc add", name="Goblin", count=6, hp=10**6)
        await self.does(GM, guild, "initiative start", character=f"{heroes}, Goblin")
        await self.does(GM, guild, "initiative next")

    async def rate(self, names, count, in_flight=IN_FLIGHT):
        """Commands a second, and each one's time to its answer."""
        waiting, latencies = iter(range(count)), []

        async def player():
            for _ in waiting:
                answer = await (await self.discord.send(self.command(chance.choice(names))))
                assert not answer.private, answer.text
                latencies.append(answer.acknowledged_after)

        start = time.perf_counter()
        await asyncio.gather(*(player() for _ in range(in_flight)))
        return count / (time.perf_counter() - start), latencies

    def megabytes(self):
        return self.process.memory_info().rss / 2**20


@asynccontextmanager
async def hosted(sheets=SHEETS, servers=4, fights=True, other_campaigns=0, **settings):
    """The bot over a seeded database. Commands go to `servers` servers spread evenly through it."""
    guilds = [guild_id(number * (sheets // len(PLAYERS) // servers)) for number in range(servers)]
    with scratch_folder() as folder:
        await asyncio.to_thread(seed, folder / "fatekeeper.db", sheets, other_campaigns)
        async with (
            StandIn(guilds) as discord,
            discord.running(folder, module="benchmarks.launch", **settings) as process,
        ):
            await until_ready()
            host = Host(discord, process)
            for guild in guilds * fights:
                await host.start_fight(guild)
            yield host


async def speed():
    """Each sample is set against the idle command just before it, as a shared machine's pace drifts."""
    async with hosted() as host:
        await host.rate(list(COMMANDS), THOUSAND)
        samples = {name: [] for name in REAL}
        for _ in range(ROUNDS):
            for name in REAL:
                idle_rate, rate = [(await host.rate([each], BATCH))[0] for each in ("nothing", name)]
                idle_wait, wait = [
                    median((await host.rate([each], 40, in_flight=1))[1]) for each in ("nothing", name)
                ]
                samples[name].append((rate, rate / idle_rate, wait * 1e3, wait / idle_wait))
    for name, rows in samples.items():
        rate, share, wait, multiple = map(median, zip(*rows, strict=True))
        print(f"{name:24}{rate:6.0f} a second, {share:.2f}×; one at a time {wait:.2f} ms, {multiple:.1f}×")


async def on_50_targets(host, label, path, **options):
    (guild,), caster, waits = host.discord.guilds, PLAYERS[0], []
    for _ in range(sized(50, 1)):
        await host.does(caster, guild, "rest")
        await asyncio.sleep(0.1)  # the tracker is drawn again after each reply
        waits.append((await host.does(caster, guild, path, target="foes", **options)).acknowledged_after)
    idle = median((await host.rate(["nothing"], 60, in_flight=1))[1])
    print(
        f"{label} on 50 targets: {median(waits) * 1e3:.0f} ms, {median(waits) / idle:.0f}×; "
        f"at worst {max(waits) * 1e3:.0f} ms"
    )


async def action():
    async with hosted(servers=1, fights=False) as host:
        (guild,), caster = host.discord.guilds, PLAYERS[0]
        await host.does(caster, guild, "sheet import", file=File(write_sheet(hero_of(D20, "Cinder"))))
        fireball = {"save": "Reflex Save 15", "damage": "8d6 fire", "saved": "half", "effect": "Prone"}
        await host.does(caster, guild, "action add", name="Fireball", uses="1/day", **fireball)
        await host.does(GM, guild, "rules set", game=D20.id)
        await host.does(GM, guild, "npc add", name="Goblin", count=50, hp=10**6)
        await host.does(GM, guild, "initiative start", character="Cinder, Goblin")
        await on_50_targets(host, "An action with a save", "use", action="Fireball")


async def spell():
    async with hosted(servers=1, fights=False) as host:
        (guild,), caster = host.discord.guilds, PLAYERS[0]
        await host.does(
            caster, guild, "sheet import", file=File(write_sheet(SKIRMISHES[LEGACY.id].heroes[-1]))
        )
        blizzard = {"element": "Ice", "save": "Dodge", "harm": 2, "effect": "all -1", "rounds": 2, "ap": 0}
        await host.does(caster, guild, "spell add", name="Blizzard", **blizzard)
        await host.does(GM, guild, "rules set", game=LEGACY.id)
        await host.does(GM, guild, "npc add", name="Goblin", count=50, hp=10**6, stats="Dodge 3, Daggers 4")
        await host.does(GM, guild, "initiative start", character="Cinder, Goblin")
        await on_50_targets(host, "A spell", "cast", spell="Blizzard")


async def library():
    """A table of the fifth edition beside one that rolls all the while."""
    async with hosted(servers=2, fights=False) as host:
        fifth, other = host.discord.guilds
        host.discord.guilds = [fifth]
        await host.does(GM, fifth, "rules set", game=FIFTH.id)
        await host.rate(["autocomplete of a name"], THOUSAND)
        before = host.megabytes()
        for path, typed in {
            "npc add": "owl",
            "spell add": "fire",
            "gear weapon": "sw",
            "lookup": "gob",
        }.items():
            host.commands[path] = path, {"name": typed, "focused": "name"}
            host.asker = GM
            await host.rate([path], BATCH)
            shares = []
            for _ in range(ROUNDS):
                of_a_name, rate = [
                    (await host.rate([each], BATCH))[0] for each in ("autocomplete of a name", path)
                ]
                shares.append(rate / of_a_name)
            print(f"Suggestions for /{path:12}{median(shares):.2f}× those of a name")
        print(f"The library, once all of those have used it: {host.megabytes() - before:+.1f} MB")
        padded = json.loads(foundry_file("Pip")) | {"flags": {"padding": "x" * 1_200_000}}
        files = {
            "a PDF": pdf_file(PALADIN_FORM),
            "Beyond's JSON": beyond_file("Ida"),
            "1.2 MB of Foundry's": json.dumps(padded).encode(),
        }
        for kind, data in files.items():
            start, waits = time.perf_counter(), [0.0]
            importing = asyncio.create_task(host.does(PLAYERS[1], fifth, "sheet import", file=File(data)))
            while not importing.done():
                waits.append((await host.does(PLAYERS[0], other, "roll", dice="d20")).acknowledged_after)
                await asyncio.sleep(0.01)
            await importing
            print(
                f"Importing {kind}: {time.perf_counter() - start:.2f} s; "
                f"another server's roll waits {max(waits) * 1e3:.0f} ms at most"
            )


async def games():
    """A server for each game. Every check is made to fail about half the time, and so to give advice."""
    played = [DEEP, *(read_game(text) for name, text in bundled().items() if name not in SKIRMISHES)]
    async with hosted(servers=len(played), fights=False) as host:
        every, shares = host.discord.guilds, {game.id: [] for game in played}
        for guild, game in zip(every, played, strict=True):
            hero = finished(game, skills=dict.fromkeys(list(game.skill_attributes)[:1], 1))
            what = next(iter([*hero.skills, *game.attributes.names]))
            hard = {} if game.way.judges_alone else {"difficulty": 12 if game.checks.die else 2}
            host.commands[game.id] = "check", {"what": what, **hard}
            for player in PLAYERS:
                await host.does(
                    player, guild, "sheet import", file=File(write_sheet(hero.but(name=f"P{player}")))
                )
        for _ in range(ROUNDS):
            rates = {}
            for guild, game in chance.sample(list(zip(every, played, strict=True)), len(played)):
                host.discord.guilds = [guild]
                rates[game.id], _ = await host.rate([game.id], BATCH)
            for name, rate in rates.items():
                shares[name].append(rate / rates[DEEP.id])
    for game in played[1:]:
        print(f"/check in {game.id:12}{median(shares[game.id]):.2f}× the default game's")


async def burst():
    for delay in (0, 0.005):
        async with hosted(COMMIT_DELAY=str(delay)) as host:
            slowest = []
            for _ in range(3):
                answers = await host.discord.all_of(
                    [host.command(chance.choice(REAL)) for _ in range(THOUSAND)]
                )
                assert not any(answer.private for answer in answers)
                slowest.append(max(answer.acknowledged_after for answer in answers))
        print(
            f"1,000 at once from 200 players, commits {delay * 1e3:.0f} ms slower: "
            f"all acknowledged in {max(slowest):.2f} s"
        )


async def scale():
    """The larger has ten times the servers, sheets and ledger, and ten times the campaigns in a server."""
    async with (
        hosted(SHEETS, servers=SHEETS // len(PLAYERS), other_campaigns=1) as small,
        hosted(10 * SHEETS, servers=SHEETS // len(PLAYERS), other_campaigns=19) as large,
    ):
        for host in (small, large):
            await host.rate(REAL, THOUSAND)
        for name in REAL:
            growth = [
                (await small.rate([name], BATCH))[0] / (await large.rate([name], BATCH))[0]
                for _ in range(ROUNDS)
            ]
            print(f"{name:24} at ten times the size: {median(growth) - 1:+.0%}")


async def memory():
    async with hosted(fights=False, BARE="1") as bare:
        least = bare.megabytes()
        print(f"{'A bare bot':24}{least:5.1f} MB")
    async with hosted(fights=False) as host:

        def report(moment):
            print(f"{moment:24}{host.megabytes():5.1f} MB, {host.megabytes() / least:.2f}×")

        report("Idle, once started")
        for guild in host.discord.guilds:
            await host.start_fight(guild)
        report("Idle, with four fights")
        for done in range(5 * THOUSAND, 16 * THOUSAND, 5 * THOUSAND):
            await host.rate(REAL, 5 * THOUSAND)
            report(f"After {done:,} commands")


if __name__ == "__main__":
    run_parts(speed, spell, action, library, games, burst, scale, memory)
