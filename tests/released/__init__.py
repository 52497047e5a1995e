"""What released versions wrote and offered. Add files here; never change or remove one.

database-1-table.sqlite3 was made by commit a8affe4 on the demo's simulated server, and left in mid-fight.
buttons-1-table.json has the buttons, menus and forms of its messages: who used each, what Discord sent, and
what that version then changed on the sheets. python-1.json is that commit's `public_names`."""

import io
import subprocess
import tarfile
from pathlib import Path

RELEASED = Path(__file__).parent


def released(pattern):
    found = sorted(RELEASED.glob(pattern))
    assert found, pattern
    return found


def check_out_release_1(folder):
    """Its code, from git's history."""
    archive = subprocess.run(
        ["git", "archive", "a8affe4"], cwd=RELEASED.parents[1], capture_output=True, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tree:
        tree.extractall(folder, filter="data")


def kept(old, new):
    """Whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and kept(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(kept, old, new))
    return old == new
