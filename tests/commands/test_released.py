"""What each release offered is still offered, and what it left behind still works."""

import csv
import json
import re
import tomllib

import pytest

from bot.rules.game.game_file import read_game
from bot.rules.sheets.sheet_file import FORMAT
from bot.store.files import migrations
from tests.commands.playtest import table_of_release, table_of_release_2
from tests.recording import interface
from tests.recording.interface import broken_options
from tests.recording.presses import Presser, control_name, meet_in_voice
from tests.released import RELEASED, kept, released
from tests.sheets import DEEP

INTERFACE_1 = json.loads((RELEASED / "interface.json").read_bytes())


def each_of(pattern):
    return pytest.mark.parametrize("file", released(pattern), ids=lambda file: file.stem)


def broken_commands(old, new):
    faults = {
        name: broken_options(options, new[name]) if name in new else "gone" for name, options in old.items()
    }
    return {name: fault for name, fault in faults.items() if fault}


def test_each_current_format_has_a_fixture():
    for pattern in (f"database-{len(migrations())}[.-]*", f"sheet-{FORMAT}-*", f"game-{DEEP.format}-*"):
        assert any(RELEASED.glob(pattern)), pattern


async def test_commands_of_release_1_keep_their_options(play):
    offered = interface.slash_commands(play)
    for command, old in INTERFACE_1["commands"].items():
        assert kept(old, {name: option["type"] for name, option in offered[command].items()}), command


def test_controls_of_release_1_keep_their_arguments():
    required = {name: control["required"] for name, control in interface.controls().items()}
    assert {name: required.get(name) for name in INTERFACE_1["controls"]} == INTERFACE_1["controls"]


@each_of("interface-*.json")
async def test_commands_keep_their_options(play, file):
    assert broken_commands(json.loads(file.read_bytes())["commands"], interface.slash_commands(play)) == {}


@each_of("interface-*.json")
def test_controls_keep_their_arguments(file):
    controls = interface.controls()
    for name, old in json.loads(file.read_bytes())["controls"].items():
        assert controls[name]["required"] == old["required"], name
        assert controls[name]["optional"][: len(old["optional"])] == old["optional"], name


@each_of("interface-*.json")
def test_the_command_line_keeps_its_flags(file):
    assert broken_commands(json.loads(file.read_bytes())["command line"], interface.command_line()) == {}


@each_of("interface-*.json")
def test_settings_keep_their_names_and_values(file):
    assert broken_options(json.loads(file.read_bytes())["settings"], interface.settings()) == []


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        ({"a": {"choices": ["x", "y", "z"]}, "b": {"required": False}, "c": {}}, []),
        ({"a": {}, "b": {}}, []),
        ({"b": {}}, ["a"]),
        ({"a": {"choices": ["x"]}, "b": {"choices": ["x"]}}, ["a", "b"]),
        ({"a": {"required": True}, "b": {"type": 4}}, ["a", "b"]),
        ({"a": {}, "b": {}, "c": {"required": True}}, ["c"]),
    ],
)
def test_which_changes_to_options_are_safe(new, broken):
    text = {"type": 3, "required": False}
    old = {"a": text | {"choices": ["x", "y"]}, "b": text | {"required": True}}
    assert broken_options(old, {name: text | option for name, option in new.items()}) == broken


def is_corrected(release, press, after):
    """Version 1 dropped equalizing at any placing of scores, even one that left the pair alone."""
    is_placing = release == 1 and press["data"]["custom_id"].startswith("score:4:")
    return is_placing and after["4"]["creation"]["equalized"]


@each_of("buttons-*-table.json")
async def test_every_old_button_does_what_it_did(file, tmp_path, monkeypatch):
    release = int(file.stem.split("-")[1])
    async with table_of_release(release, tmp_path, monkeypatch) as play:
        await meet_in_voice(play)
        presser = Presser(play)
        for press in json.loads(file.read_bytes()):
            data, outcome = press["data"], await presser.press(press)
            assert not outcome.refused, (data, outcome.seen)
            assert outcome.before.keys() <= outcome.after.keys() or control_name(data) == "erase", data
            if is_corrected(release, press, outcome.after):
                assert outcome.changed.keys() <= {"4"}, data
                continue
            assert kept(press["changed"], outcome.after), data
            assert outcome.changed.keys() <= press["changed"].keys(), data
            # Version 2 closed an exchange for good when it was undone. It now stays as it was, for a redo.
            spared = {"exchanges"} if control_name(data) == "undo" else set()
            if "entries" in outcome.wrote:  # joining a fight was an act outside the ledger
                spared.add("latest_acts")
            assert {*press.get("wrote", ())} - spared <= {*outcome.wrote}, data
            assert outcome.form or not press.get("form"), data


async def test_the_table_of_release_2_plays_on(tmp_path, monkeypatch):
    async with table_of_release_2(tmp_path, monkeypatch) as play:
        gm, ada, ben = play.gm, play.ada, play.ben
        fate = play.sheet("Mira").fate
        assert "Mira" in await ada.presses(await ada.types("check", what="Agility"), "Re-roll")
        assert play.sheet("Mira").fate == fate - 1
        assert "Tobin attacks" in await ben.types("attack", target="Wolf")
        assert "Wolf" in await gm.types("initiative next")
        assert "The ferryman lied." in await gm.types("session show")
        assert "Wolf" in await gm.types("bestiary list")
        assert "Ysolde" in await ada.at(play.thursday).types("sheet show")


@each_of("sheet-*.json")
async def test_a_sheet_file_opens_whole(play, file):
    written = json.loads(file.read_bytes())
    person = play.gm if written.get("npc") else play.ada
    await person.types("sheet import", file=(file.name, file.read_bytes()))
    (exported,) = (await (await person.types("sheet export", character=written["name"])).files()).values()
    assert kept(written | {"format": FORMAT}, json.loads(exported))


@each_of("game-*.toml")
async def test_a_game_file_opens_and_plays(play, file):
    text = file.read_text("utf-8")
    written = tomllib.loads(text)
    game = read_game(text)
    assert kept(written.get("attributes", {}), game.attributes.model_dump(mode="json"))
    assert written["name"] in await play.gm.types("rules import", file=(file.name, text.encode()))
    await play.ada.builds("Mira")
    checks, what = written["checks"], [*game.attributes.names, *game.skill_attributes][0]
    check = await play.ada.types("check", what=what)
    assert what in check
    assert re.search(rf"d{checks['die']}\D" if "die" in checks else re.escape(checks["dice"]), check.text)


@each_of("bestiary-*.csv")
async def test_a_bestiary_file_opens_whole(play, file):
    def rows(content):
        return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))

    if file.stem.endswith("thursday"):
        await play.gm.types("rules set", game="immortal-legacy")
    await play.gm.types("bestiary import", file=(file.name, file.read_bytes()))
    (exported,) = (await (await play.gm.types("bestiary export")).files()).values()
    assert rows(exported)
    assert kept(rows(file.read_bytes()), rows(exported))
