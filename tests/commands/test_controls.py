import pytest

from bot.ui.frame import controls
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import respond
from tests.commands.test_every_door import PRESS, forged


@pytest.fixture
def grown(monkeypatch):
    """A control that was released with two arguments, and has gained two."""
    monkeypatch.setattr(controls, "CONTROLS", {})

    @controls.control("grown")
    async def grown(interaction, number: int, skill: str, sure: bool = False, note: str = "none"):
        await respond(interaction, lambda: Reply(repr((number, skill, sure, note))))

    return grown


async def test_a_control_gains_arguments_and_old_ids_keep_their_meaning(play, grown):
    carrier = await play.ada.types("rules show")
    for custom_id, expected in {
        "grown:7:weapon: Bows|x": "(7, 'weapon: Bows|x', False, 'none')",
        grown(7, "a:b", True): "(7, 'a:b', True, 'none')",
        grown(7, "", False, "c:d|%41"): "(7, '', False, 'c:d|%41')",
        grown(7, "a", note="named"): "(7, 'a', False, 'named')",
        "grown:7": "don't know that button",
        "grown|1|a|b:7:a": "don't know that button",
    }.items():
        assert expected in await forged(
            play.ada, carrier, PRESS, {"custom_id": custom_id, "component_type": 2}
        )
