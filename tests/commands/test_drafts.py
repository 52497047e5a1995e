"""A form that was refused has what was typed when it is opened again."""

import asyncio

import pytest

from bot.ui.frame import drafts
from tests.discord_limits import walk


def values_in(form):
    parts = walk(form.result.modal["components"])
    return {part["custom_id"]: part.get("value") for part in parts if "custom_id" in part}


@pytest.fixture
async def editor(play):
    """Ada's editor, after her typed scores were refused."""
    editor = await play.ada.types("build new", name="Mira", method="manual")
    assert (await play.ada.fills(await play.ada.presses(editor, "Type them"), scores="brawn 99")).refused
    return editor


async def test_typed_scores_are_kept_until_they_are_accepted(play, editor):
    form = await play.ada.presses(editor, "Type them")
    assert values_in(form) == {"scores": "brawn 99"}
    assert (
        "99"
        not in values_in(
            await play.gm.presses(await play.gm.types("build assign", character="Mira"), "Type them")
        )["scores"]
    )
    await play.ada.fills(form, scores="brawn 9")
    assert values_in(await play.ada.presses(editor, "Type them"))["scores"].startswith("Brawn 9\nHeartiness")


async def test_a_draft_is_forgotten_in_time(play, editor, monkeypatch):
    monkeypatch.setattr(drafts, "_KEPT_SECONDS", 0)
    await play.ada.fills(await play.ada.presses(editor, "Type them"), scores="brawn 98")
    await asyncio.sleep(0)
    assert not play.stage.bot.drafts._drafts


async def test_a_draft_is_erased_with_its_players_data(play, editor):
    await play.ben.presses(await play.ben.types("privacy delete"), "Erase for good")
    assert play.stage.bot.drafts._drafts
    await play.ada.presses(await play.ada.types("privacy delete"), "Erase for good")
    assert not play.stage.bot.drafts._drafts


async def test_a_form_that_was_saved_in_part_keeps_the_rest(play):
    await play.ada.rolls_up("Mira")
    await play.ada.fills(await play.ada.types("sheet edit"), Portrait="no address", Notes="Tall")
    kept = values_in(await play.ada.types("sheet edit"))
    assert (kept["Portrait"], kept["Notes"]) == ("no address", "Tall")


async def test_a_draft_never_hides_what_was_changed_since(play):
    await play.ada.rolls_up("Mira")
    assert (await play.ada.fills(await play.ada.types("sheet edit"), Portrait="no address")).refused
    assert values_in(await play.ada.types("sheet edit"))["Portrait"] == "no address"
    await play.ada.types("sheet edit", field="Notes", value="Newer")
    assert values_in(await play.ada.types("sheet edit"))["Notes"] == "Newer"


async def test_a_choice_in_a_form_is_kept_too(legacy):
    ada = legacy.ada
    await ada.types("build new", name="Mira")
    editor = await ada.presses(await ada.types("build skills"), "Next")
    form = await ada.picks(editor, "Take a power", "Spellcasting")
    assert (await ada.fills(form, cost="lots", attribute=["Psyche"])).refused
    form = await ada.picks(editor, "Take a power", "Spellcasting")
    options = [option for part in walk(form.result.modal["components"]) for option in part.get("options", [])]
    assert values_in(form)["cost"] == "lots"
    assert [option["label"] for option in options if option.get("default")] == ["Psyche"]
