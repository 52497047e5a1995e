"""Drawing a map; and what moving and uploading cost another server, and the bot's memory."""

import asyncio
import io
import random
import time
from statistics import median

import psutil
from PIL import Image, ImageFilter

from benchmarks.harness import scratch_folder, sized, until_ready
from benchmarks.neighbours import peak_megabytes
from bot.drawing import draw_map
from bot.readers.maps import read_map
from bot.rules import limits
from bot.rules.maps import board as boards
from bot.rules.maps.cells import Box, Cell, square
from bot.rules.maps.views import Marker, View, close_window
from tests.standin import GM, GUILD, File, StandIn

SIDE, TOKENS, SERVERS, ROUNDS = 30, 30, 10, 20


def busy_picture(width, height, kind="JPEG", grain=8, **options):
    """Blotches of colour a few pixels wide, which is more detail than a painted map has."""
    small = (width // grain, height // grain)
    image = Image.frombytes("RGB", small, random.Random(0).randbytes(3 * small[0] * small[1]))
    image.filter(ImageFilter.SMOOTH).resize((width, height)).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def time_drawing(folder, rounds):
    (path := folder / "kept.jpg").write_bytes(
        read_map("", (SIDE, SIDE), busy_picture(2_100, 2_100)).picture.data
    )
    board = boards.with_stroke(
        boards.blank(SIDE, SIDE), boards.Stroke(boxes=(Box(0, 0, SIDE, 5),), what="hide")
    )
    for name, is_whole in (("cut to the fight", False), ("whole", True)):
        times, sizes = [], []
        for seed in range(rounds):
            places = random.Random(seed).sample(list(Box(4, 6, 22, 20).cells()), TOKENS)
            # New letters in each round, so that no token is one that has been drawn before.
            markers = [
                Marker(square(at), f"{seed}{n}", n > 5, "hurt", n % 4 == 0) for n, at in enumerate(places)
            ]
            markers[0] = markers[0]._replace(is_up=True, came_from=Cell(3, 15))
            window = board.whole if is_whole else close_window(board.whole, places, places[:1])
            began = time.perf_counter()
            sizes.append(len(draw_map(View(board, window, tuple(markers), picture=path))))
            times.append(1000 * (time.perf_counter() - began))
        print(f"{name}: {median(times):.0f} ms, {max(times):.0f} at worst; {max(sizes) / 1000:.0f} kB")


async def time_neighbours(folder, servers, rounds):
    quiet, *busy = (GUILD + (number << 22) for number in range(servers + 1))
    upload = File(busy_picture(2_100, 2_100))
    largest = File(busy_picture(6_320, 6_320, quality=93) if rounds > 1 else upload)
    assert len(largest) <= limits.PICTURE_BYTES

    async def says(guild, path, **options):
        answer = await discord.ask(GM, path, guild=guild, channel=guild, **options)
        assert not answer.refused, answer.text

    async def keep_moving(guild):
        for number in range(rounds):
            await says(guild, "move", to=Cell(number, 10).name, character="Wolf 1")

    async def slowest_roll(title, *jobs):
        load, waits, family = asyncio.gather(*jobs), [], 0
        while not load.done():
            began = time.perf_counter()
            await says(quiet, "roll", dice="1d20")
            waits.append(1000 * (time.perf_counter() - began))
            children = psutil.Process(process.pid).children(recursive=True)
            family = max(family, sum(each.memory_info().rss for each in children) / 2**20)
            await asyncio.sleep(0.01)
        await load
        memory = f"the bot's peak {peak_megabytes(process):.0f} MB, its children's {family:.0f} MB"
        print(f"{title}: a roll waits {median(waits):.0f} ms, {max(waits):.0f} at worst; {memory}")

    async with StandIn((quiet, *busy)) as discord, discord.running(folder) as process:
        await until_ready()
        await slowest_roll("alone", asyncio.sleep(1))
        for guild in busy:
            await says(guild, "npc add", name="Wolf", count=TOKENS)
            await says(guild, "map new", size=f"{SIDE}x{SIDE}", file=upload)
            await says(guild, "initiative start", character="Wolf")
        await slowest_roll(f"{servers} servers moving", *map(keep_moving, busy))
        title = f"an upload of {len(largest) / 2**20:.1f} MiB"
        await slowest_roll(title, says(busy[0], "map new", size="52x52", file=largest))


if __name__ == "__main__":
    with scratch_folder() as scratch:
        time_drawing(scratch, sized(ROUNDS, 1))
        asyncio.run(time_neighbours(scratch, *sized((SERVERS, ROUNDS), (1, 1))))
