"""What the benchmarks share. Each takes the names of its parts, and `--tiny` to show only that it works."""

import asyncio
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

IS_TINY = "--tiny" in sys.argv
WORDS = [word for word in sys.argv[1:] if word != "--tiny"]


def sized(full, tiny):
    return tiny if IS_TINY else full


@contextmanager
def scratch_folder():
    """Beside the checkout, as a temporary folder may be in memory, where a commit costs nothing."""
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as name:
        yield Path(name).resolve()


async def until_ready():
    """discord.py waits 2 s for more servers."""
    await asyncio.sleep(3)


def run_parts(*parts):
    by_name = {part.__name__: part for part in parts}
    for name in WORDS or by_name:
        print(f"\n{name}", flush=True)
        asyncio.run(by_name[name]())


def spread(ratios):
    low, middle, high = quantiles(ratios)
    return f"{middle:.2f}× (quartiles {low:.2f} and {high:.2f})"
