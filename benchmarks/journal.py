"""Searching a journal at its limits, in a database of some servers and in one of ten times as many."""

import gc
import random
import time
from contextlib import closing
from itertools import product
from statistics import median

from benchmarks.harness import scratch_folder, sized
from bot.actions.binder import reading
from bot.actions.core.table import Caller, Table
from bot.dice import system_faces
from bot.rules import limits
from bot.store import files
from bot.store.binder import pages
from bot.store.scope import Scope

GM, PLAYERS = 1, range(2, 8)
SERVERS, PAGES_EACH, ROUNDS = 100, 50, 30
SEARCHES = {
    "a word that no page has": "nowhere",
    "a word that every page has": "ta",
    "eight words, each at the end of every page": " ".join(f"last{number}" for number in range(8)),
    "the list": "",
}


def seed(path, servers):
    """Server 0 has all that a GM of six players can see. Its pages lie among those of the others."""
    words = ["".join(letters) for letters in product("etaoinshrl", repeat=5)]  # so that few come twice
    chance, ending = random.Random(0), SEARCHES["eight words, each at the end of every page"]
    texts = [
        " ".join(chance.choices(words, k=700))[: limits.PAGE_TEXT - 60] + f" {ending}" for _ in range(50)
    ]
    shelves = [("table", None)] * limits.PAGES + [("gms", None)] * limits.PAGES
    shelves += [("me", GM), *(("gms", player) for player in PLAYERS)] * limits.OWN_PAGES
    wanted = [(0, *shelf) for shelf in shelves]
    wanted += [(server, "table", None) for server in range(1, servers) for _ in range(PAGES_EACH)]
    chance.shuffle(wanted)
    files.prepare(path)
    with closing(files.connect(path)) as connection, connection:
        connection.execute("BEGIN")
        for number, (server, audience, reader) in enumerate(wanted):
            page = pages.Page(number, GM, audience, reader, title=f"Page {number}", text=chance.choice(texts))
            pages.save(Scope(connection, server), page)
    return len(shelves)


def milliseconds(connection, typed):
    table = Table(Scope(connection, 0), Caller(0, 1, GM, "GM", 0, manages_server=True), system_faces)
    began = time.perf_counter()
    reading.list_pages(table, typed)
    return 1000 * (time.perf_counter() - began)


def main(folder, servers, rounds):
    paths = [folder / "small.db", folder / "large.db"]
    count = max(seed(path, size) for path, size in zip(paths, (servers, 10 * servers), strict=True))
    gc.freeze()  # as the bot does
    print(f"{count:,} full pages, among {servers} servers and among {10 * servers}")
    with closing(files.connect(paths[0])) as small, closing(files.connect(paths[1])) as large:
        for name, typed in SEARCHES.items():
            pairs = [(milliseconds(small, typed), milliseconds(large, typed)) for _ in range(rounds)]
            ratio = median(many / few for few, many in pairs)
            usual, worst = median(few for few, _ in pairs), max(map(max, pairs))
            print(f"{name}: {usual:.1f} ms, {worst:.1f} at worst; {ratio:.2f}×")


if __name__ == "__main__":
    with scratch_folder() as scratch:
        main(scratch, *sized((SERVERS, ROUNDS), (2, 1)))
