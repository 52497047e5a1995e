"""Game files belong to the server, and are shared by its campaigns."""

import io
import zipfile

import pytest

from bot.rules.game.game_file import bundled

DEEP = bundled()["deep-and-dark"]


def file(game_id="deep-and-dark", hp=30):
    text = DEEP.replace('id = "deep-and-dark"', f'id = "{game_id}"').replace("max = [30]", f"max = [{hp}]")
    return "game.toml", text.encode()


async def test_a_file_that_another_campaign_plays_needs_a_gm_there_too(club):
    gm, ben = club.gm, club.ben.at(club.thursday)
    await ben.is_refused("Main plays deep-and-dark too", "rules import", file=file(hp=40))
    await gm.is_refused("give your file another id", "rules import", file=file(hp=40))
    await ben.types("rules import", file=file("ours"))
    await gm.types("rules import", file=file("ours"))  # the same file changes nothing for Thursday
    await club.ada.at(club.thursday).rolls_up("Pia")
    await ben.types("rules set", game="immortal-legacy")
    await ben.presses(await ben.types("campaign archive"), "Archive")
    await gm.is_refused("Thursday plays ours too", "rules import", file=file("ours", hp=40))


async def test_sheets_in_both_follow_and_go_back_with_an_undo(club):
    gm, ben = club.gm, club.ben.at(club.thursday)
    await club.ada.at(club.thursday).rolls_up("Pia")
    await club.ada.at(club.thursday).types("hp damage", amount="4")
    await ben.types("campaign gm", player=gm)
    imported = await gm.types("rules import", file=file(hp=40))
    assert "2 sheets changed" in imported
    assert [(club.sheet(n).hp.current, club.sheet(n).hp.max) for n in ("Mira", "Pia")] == [(40, 40), (36, 40)]
    await ben.types("campaign gm", player=gm, remove=True)
    assert "Thursday plays" in await gm.presses(imported, "Undo")
    await ben.types("campaign gm", player=gm)
    await gm.presses(imported, "Undo")
    assert [(club.sheet(n).hp.current, club.sheet(n).hp.max) for n in ("Mira", "Pia")] == [(30, 30), (26, 30)]
    await club.ada.at(club.thursday).types("undo")
    assert club.sheet("Pia").hp.current == 30


async def test_a_reset_and_an_undo_leave_another_campaigns_file(club):
    gm, ben = club.gm, club.ben.at(club.thursday)
    await gm.types("rules import", file=file("spare"))
    imported = await gm.types("rules import", file=file("ours"))
    await ben.types("rules set", game="ours")
    assert "take ours away from Thursday" in await gm.presses(imported, "Undo")
    await gm.presses(await gm.types("rules reset"), "Reset")
    assert club.query("SELECT game_id FROM games") == [("ours",)]
    assert "own file" in await ben.types("rules show")


@pytest.mark.parametrize(
    ("command", "options", "left"), [("hp set", {"current": 20}, 20), ("hp damage", {"amount": "45"}, -15)]
)
async def test_an_undo_replays_the_other_campaigns_sheets_too(club, command, options, left):
    gm = club.gm
    await club.ada.at(club.thursday).rolls_up("Pia")
    await club.ben.at(club.thursday).types("campaign gm", player=gm)
    imported = await gm.types("rules import", file=file(hp=60))
    for person in (gm, gm.at(club.thursday)):
        await person.types(command, player=club.ada, **options)
    answer = await gm.presses(imported, "Undo")
    if left < 0:
        assert "Pia would die" in answer
        await gm.presses(answer, "Undo it")
    assert [club.sheet(name).hp.current for name in ("Mira", "Pia")] == [left, left]


async def test_moving_between_an_undo_and_a_redo_counts_the_file_once(club):
    gm, ada = club.gm, club.ada
    await club.ben.at(club.thursday).types("campaign gm", player=gm)
    await ada.types("hp damage", amount="10")
    imported = await gm.types("rules import", file=file(hp=60))
    await ada.types("sheet move", campaign="Thursday")
    undone = await gm.presses(imported, "Undo")
    await ada.types("sheet move", campaign="Main")
    redone = await gm.presses(undone, "Redo")
    assert club.sheet("Mira").hp.current == 50
    await gm.presses(redone, "Undo")
    assert club.sheet("Mira").hp.current == 20


async def test_another_campaigns_house_rule_lies_dormant_under_a_file_that_has_no_place_for_it(club):
    gm, ben = club.gm, club.ben.at(club.thursday)
    await ben.types("rules set", point_budget=38, fate_rerolls="unlimited")
    await ben.types("rules set", game="immortal-legacy")
    start, end = DEEP.index("[creation.point_buy]"), DEEP.index("[pools.HP]")
    without = "game.toml", (DEEP[:start] + DEEP[end:]).replace(' "point-buy",', "").encode()
    await gm.presses(await gm.types("rules import", file=without), "Undo")
    assert "Point budget: 38" in await ben.types("rules set", game="deep-and-dark")

    await ben.types("rules set", game="immortal-legacy")
    await gm.types("rules import", file=without)
    await club.ada.types("sheet move", campaign="Thursday")
    await club.ada.at(club.thursday).types("check", what="Brawn")
    rules = await ben.types("rules set", game="deep-and-dark")
    assert "unlimited" in rules
    assert "Point budget" not in rules
    await ben.is_refused("has no point-buy", "rules set", point_budget=40)


async def test_a_server_has_fifty_files(play):
    for number in range(50):
        await play.gm.types("rules import", file=file(f"game-{number}"))
    await play.gm.is_refused("50 game files", "rules import", file=file("one-more"))
    assert len(await play.gm.is_offered("rules set", "game")) == 25
    reset = await play.gm.presses(await play.gm.types("rules reset"), "Reset")
    assert len(zipfile.ZipFile(io.BytesIO((await reset.files())["games.zip"])).namelist()) == 50
    await play.gm.presses(reset, "Undo")
    assert play.query("SELECT count(*) FROM games") == [(50,)]
