"""What released versions wrote and offered. Add files here; never change or remove one.

database-1-table.sqlite3 was made by commit a8affe4 on the demo's simulated server, and left in mid-fight.
buttons-1-table.json has the buttons, menus and forms of its messages: who used each, what Discord sent, and
what that version then changed on the sheets. python-1.json is that commit's `public_names`, and
interface.json has its commands and controls.

Release 2 is commit fad262f, as `python -m tests.record_release 2` recorded it: python-2.json,
interface-2.json, database-6-table.sqlite3, buttons-2-table.json and the exports named release-2.
tests/recording/evening.py plays its table. Its presses also say which tables were written to, and which
form opened."""

import io
import subprocess
import tarfile
from pathlib import Path

RELEASED = Path(__file__).parent
LAST_RELEASE = "fad262f"


def released(pattern):
    found = sorted(RELEASED.glob(pattern))
    assert found, pattern
    return found


def check_out(revision, folder):
    """Its code, from git's history."""
    archive = subprocess.run(
        ["git", "archive", revision], cwd=RELEASED.parents[1], capture_output=True, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tree:
        tree.extractall(folder, filter="data")


def make_recent(connection):
    """Dates today whatever a copy of a released database would lose for its age."""
    sql = "SELECT name FROM sqlite_master WHERE name IN ('rolls', 'offers', 'exchanges')"
    for (table,) in connection.execute(sql).fetchall():
        connection.execute(f"UPDATE {table} SET at = strftime('%s')")


def kept(old, new):
    """Whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and kept(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(kept, old, new))
    return old == new
