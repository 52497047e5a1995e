import json
import tomllib

import pytest

from bot.rules.game_file import read_game
from bot.rules.sheet_file import FORMAT
from bot.store.files import migrations
from bot.ui.controls import CONTROLS
from tests.commands.test_every_door import Siege, every_command, forged
from tests.released import RELEASED, kept, released
from tests.replay import stored_sheets
from tests.sheets import DEEP

INTERFACE = json.loads((RELEASED / "interface.json").read_bytes())


def test_each_current_format_has_a_fixture():
    for pattern in (f"database-{len(migrations())}.*", f"sheet-{FORMAT}-*", f"game-{DEEP.format}-*"):
        assert any(RELEASED.glob(pattern)), pattern


async def test_commands_keep_their_options(play):
    offered = {name: options for name, (options, _) in every_command(play).items()}
    for command, old in INTERFACE["commands"].items():
        assert kept(old, {option["name"]: option["type"] for option in offered[command]}), command


def test_controls_keep_their_arguments():
    for name, old in INTERFACE["controls"].items():
        types, optional = CONTROLS[name].types, CONTROLS[name].optional
        assert [kind.__name__ for kind in types[: len(types) - optional]] == old, name


async def test_every_old_button_does_what_it_did(released_table):
    play = released_table
    siege, presses = Siege(play, None), json.loads((RELEASED / "buttons-1-table.json").read_bytes())
    carriers = {name: await getattr(play, name).types("rules show") for name in ("gm", "ada", "ben")}
    start = siege.snapshot()
    for press in presses:
        before = sheets_by_id(play)
        play.dice.start_again()
        seen = await forged(getattr(play, press["by"]), carriers[press["by"]], press["type"], press["data"])
        assert not (seen.message and seen.refused), (press["data"], seen)
        after = sheets_by_id(play)
        # Version 1 dropped equalizing at any placing of scores, even one that left the pair alone.
        still_equalized = after.get("4") and after["4"]["creation"]["equalized"]
        corrected = press["data"]["custom_id"].startswith("score:4:") and still_equalized
        assert corrected or kept(press["changed"], after), press["data"]
        assert before.keys() <= after.keys() or press["data"]["custom_id"].startswith("erase:")
        untouched = (before.keys() & after.keys()) - press["changed"].keys()
        untouched -= {"4"} if corrected else set()
        assert all(before[key] == after[key] for key in untouched), press["data"]
        siege.restore(start)


def sheets_by_id(play):
    with play.database() as connection:
        sheets = stored_sheets(connection)
    return {str(key): sheet and sheet.model_dump(mode="json") for key, sheet in sheets.items()}


@pytest.mark.parametrize("file", released("sheet-*.json"), ids=lambda file: file.stem)
async def test_a_sheet_file_opens_whole(play, file):
    await play.ada.types("sheet import", file=(file.name, file.read_bytes()))
    (exported,) = (await (await play.ada.types("sheet export")).files()).values()
    assert kept(json.loads(file.read_bytes()) | {"format": FORMAT}, json.loads(exported))


@pytest.mark.parametrize("file", released("game-*.toml"), ids=lambda file: file.stem)
async def test_a_game_file_opens_and_plays(play, file):
    text = file.read_text("utf-8")
    written = tomllib.loads(text)
    assert kept(written["attributes"], read_game(text).attributes.model_dump(mode="json"))
    assert written["name"] in await play.gm.types("rules import", file=(file.name, text.encode()))
    await play.ada.builds("Mira")
    check = await play.ada.types("check", what=written["attributes"]["names"][0])
    assert f"1d{written['checks']['die']} " in check
