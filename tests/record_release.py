"""Records this checkout as a release in tests/released: python -m tests.record_release 3"""

import argparse
import asyncio
import json
import shutil
import tempfile
from pathlib import Path

import pytest

from bot.store.files import migrations
from bot.ui.frame.controls import CONTROLS
from tests.commands.playtest import recorded_table, table_at
from tests.python_names import public_names
from tests.recording import interface
from tests.recording.evening import Evening
from tests.recording.exports import exported_files
from tests.recording.presses import control_name, record_presses
from tests.released import RELEASED


def _as_lines(value, depth=1, indent=""):
    """JSON with one entry a line, down to `depth`."""
    if not depth or not isinstance(value, dict | list):
        return json.dumps(value)
    if isinstance(value, list):
        return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]"
    lines = (
        f"{indent}{json.dumps(key)}: {_as_lines(inner, depth - 1, indent + '  ')}"
        for key, inner in value.items()
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent[2:]}}}"


def _database_name(label):
    name = f"database-{len(migrations())}-table"
    return f"{name}-{label}.sqlite3" if (RELEASED / f"{name}.sqlite3").exists() else f"{name}.sqlite3"


async def _record(label, samples, scratch):
    database = samples / _database_name(label)
    with pytest.MonkeyPatch.context() as monkeypatch:
        async with table_at(scratch / "evening.db", monkeypatch) as play:
            evening = Evening(play, await play.channel("thursday"))
            await evening.play_until_mid_fight()
            play.query("VACUUM INTO ?", str(database))
            for name, content in (await exported_files(evening, label)).items():
                (samples / name).write_bytes(content)
            await evening.draw_what_needs_a_crowd()
            offered = {
                "database": database.name,
                "commands": interface.slash_commands(play),
                "controls": interface.controls(),
                "command line": interface.command_line(),
                "settings": interface.settings(),
            }
        async with recorded_table(database, offered["commands"], scratch, monkeypatch) as play:
            presses = await record_presses(play, evening.drawn)
    for name, text in {
        f"python-{label}.json": _as_lines(public_names(RELEASED.parents[1])),
        f"interface-{label}.json": _as_lines(offered, depth=2),
        f"buttons-{label}-table.json": _as_lines(presses),
    }.items():
        (samples / name).write_bytes(f"{text}\n".encode())
    missed = sorted(CONTROLS.keys() - {control_name(press["data"]) for press in presses})
    print(f"{len(presses)} presses cover {len(CONTROLS) - len(missed)} of {len(CONTROLS)} controls.")
    if missed:
        print(f"Add a scene to tests/recording/evening.py for these: {', '.join(missed)}.")


def main():
    """Adds all of the samples, or none."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("label", type=int, help="the number of the release")
    label = parser.parse_args().label
    if (RELEASED / f"python-{label}.json").exists():
        parser.error(f"release {label} is recorded already, and samples are never changed")
    with tempfile.TemporaryDirectory() as samples, tempfile.TemporaryDirectory() as scratch:
        asyncio.run(_record(label, Path(samples), Path(scratch)))
        for file in sorted(Path(samples).iterdir()):
            print("Wrote", shutil.copyfile(file, RELEASED / file.name))


if __name__ == "__main__":
    main()
