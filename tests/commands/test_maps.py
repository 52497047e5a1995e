"""Laying a map out, drawing on it and moving on it."""

import base64
import io
import json
import random
import zipfile

import pytest
from PIL import Image

from bot.demo.stage import components
from bot.rules import limits
from bot.ui.frame.workshop import Workshop
from bot.ui.maps import pictures as map_pictures
from tests.pictures import claiming, opened, picture

UP, UP_RIGHT, RIGHT, DOWN, LEFT = (f"{arrow}\ufe0f" for arrow in "⬆↗➡⬇⬅")


def alt_text(seen):
    return next(c["items"][0]["description"] for c in components(seen.message) if c["type"] == 12)


def places(seen):
    """By name, the cells that a map's alt text gives."""
    return dict(line.split(" · ")[:2] for line in alt_text(seen).splitlines() if " · " in line)


async def image(seen):
    return (await seen.files())["map.jpg"]


def noise(size, seed, kind="PNG"):
    data = random.Random(seed).randbytes(size[0] * size[1] * 3)
    Image.frombytes("RGB", size, data).save(file := io.BytesIO(), kind)
    return file.getvalue()


def vtt(columns=6, rows=4, **changes):
    data = base64.b64encode(picture(size=(60, 40))).decode()
    return json.dumps(
        {"resolution": {"map_size": {"x": columns, "y": rows}}, "image": data} | changes
    ).encode()


@pytest.fixture
async def arena(d20):
    """On a grid of 10 by 8, Mira is up at E8. Then come Tobin at D8, and two wolves at E1 and D1."""
    await d20.gm.types("npc add", name="Wolf", count=2, hp=20)
    await d20.gm.types("map new", size="10x8")
    d20.dice.will_show(20, 15, 10)
    d20.tracker = await d20.gm.presses(
        await d20.gm.types("initiative start", character="party, Wolf"), "Next"
    )
    return d20


async def test_each_side_begins_at_an_edge_and_the_alt_text_has_the_distances(arena):
    assert alt_text(arena.tracker).splitlines() == [
        "A map from A1 to J8.",
        "Distances are from Mira.",
        "Mira · E8",
        "Tobin · D8 · 5 ft",
        "Wolf 1 · E1 · 35 ft",
        "Wolf 2 · D1 · 35 ft",
    ]
    assert opened(await image(arena.tracker)).format == "JPEG"


async def test_a_map_comes_to_a_fight_and_goes_again(troll_fight):
    play = troll_fight
    assert "Move" not in play.tracker.buttons
    (tracker,) = (await play.gm.types("map new")).others
    assert places(tracker) == {"Mira": "J15", "Tobin": "I15", "Troll": "J1"}
    assert "Whole map" in tracker.buttons
    cleared = await play.gm.types("map clear")
    assert (await tracker.files(), "Move" in tracker.buttons) == ({}, False)
    assert places((await play.gm.presses(cleared, "Undo")).others[0])["Troll"] == "J1"


async def test_a_move_redraws_the_tracker_and_posts_nothing(arena):
    before = await image(arena.tracker)
    moved = await arena.ada.types("move", to="c4")
    assert (moved.private, moved.others) == (True, [])
    assert (places(arena.tracker)["Mira"], "Mira ◀ · HP 36/36 · 20 ft" in arena.tracker) == ("C4", True)
    assert await image(moved) == await image(arena.tracker) != before
    await arena.ada.presses(moved, "Undo")
    assert await image(arena.tracker) == before


async def test_steps_on_the_pad_are_one_entry_and_hop_over_a_friend(arena):
    pad = await arena.ada.presses(arena.tracker, "Move")
    for arrow in (LEFT, UP, UP_RIGHT):
        pad = await arena.ada.presses(pad, arrow)
    assert pad.text == "Mira · D6 · 10 ft"
    await arena.ada.types("undo")
    assert places(arena.tracker)["Mira"] == "E8"
    assert "at the edge of the map" in await arena.ada.presses(await arena.ada.types("move"), DOWN)


async def test_a_pack_goes_towards_a_hero_and_one_of_it_alone(arena):
    tracker = await arena.gm.presses(await arena.gm.presses(arena.tracker, "Next"), "Next")
    pad = await arena.gm.picks(await arena.gm.presses(tracker, "Move"), "Towards", "Mira")
    assert sorted(places(tracker).values()) == ["D7", "D8", "E7", "E8"]
    await arena.gm.presses(await arena.gm.picks(pad, "Move another", "Wolf 2"), UP)
    assert places(tracker)["Wolf 2"] == "D6"
    assert "ft" not in tracker.text


async def test_speed_is_remarked_on_and_bounds_a_move_towards(fifth):
    await fifth.ada.builds("Mira", race="Human", **{"class": "Fighter"})
    await fifth.gm.types("npc add", name="Ogre")
    await fifth.gm.types("map new")
    fifth.dice.will_show(20, 1)
    tracker = await fifth.gm.presses(
        await fifth.gm.types("initiative start", character="party, Ogre"), "Next"
    )
    assert places(tracker) == {"Mira": "J15", "Ogre": "J1:K2"}
    pad = await fifth.ada.picks(await fifth.ada.presses(tracker, "Move"), "Towards", "Ogre")
    assert pad.text == "Mira · J9 · 30 ft, of 30"
    await fifth.ada.presses(pad, UP)
    assert "35 ft, of 30" in tracker


async def test_water_counts_double_and_a_wall_is_gone_round(arena):
    await arena.gm.types("map draw", cells="A7:J7", what="water")
    assert "15 ft" in await arena.ada.types("move", to="E6")
    await arena.gm.types("map draw", cells="a5-g5", what="wall")
    assert "45 ft" in await arena.ada.types("move", to="E4")


@pytest.mark.parametrize(
    ("to", "cause"),
    [
        ("K1", "K1 is off the map, which runs from A1 to J8"),
        ("A0", "off the map"),
        ("A2", "A2 is a wall"),
        ("D8", "Tobin stands in D8"),
        ("J4", "J4 is in the fog"),
        ("J5", "J5 is in the fog"),
        ("Mira", "nobody else"),
        ("off", "is in the fight"),
    ],
)
async def test_where_a_player_can_not_go(arena, to, cause):
    await arena.gm.types("map draw", cells="A2, J4", what="wall")
    await arena.gm.types("map hide", cells="J4:J5")
    await arena.ada.is_refused(cause, "move", to=to)


async def test_players_move_only_their_own(arena):
    await arena.ada.is_refused("not your character", "move", to="A1", character="Tobin")
    await arena.ada.is_refused("not your character", "move", to="A1", character="Wolf 1")
    await arena.ada.is_refused("Only a GM", "move", size=2)
    assert "Tobin · A1" in await arena.ben.types("move", to="A1")


async def test_a_group_spreads_round_a_cell_and_a_fighter_is_a_place_to_go(arena):
    await arena.gm.types("move", to="B3", character="party")
    await arena.gm.types("move", to="Tobin", character="Wolf 1", size=2)
    assert places(arena.tracker) == {"Mira": "B3", "Tobin": "B2", "Wolf 1": "C2:D3", "Wolf 2": "D1"}


async def test_the_fallen_block_nobody_and_step_aside_when_they_rise(arena):
    await arena.gm.types("hp set", current=0, character="Tobin")
    await arena.ada.types("move", to="D8")
    await arena.gm.types("hp heal", amount="5", character="Tobin")
    assert (places(arena.tracker)["Mira"], places(arena.tracker)["Tobin"]) == ("D8", "D7")


async def test_going_back_a_turn_puts_tokens_back_and_a_redo_moves_them_again(arena):
    await arena.ada.types("move", to="E6")
    await arena.ada.presses(arena.tracker, "Next")
    await arena.ben.types("move", to="A8")
    await arena.ben.types("move", to="A5")
    await arena.ada.is_refused("once something has happened", "undo")
    back = await arena.gm.types("initiative back")
    assert (places(back)["Mira"], places(back)["Tobin"]) == ("E6", "D8")
    assert places(await arena.gm.presses(back, "Redo"))["Tobin"] == "A5"


async def test_an_earlier_move_waits_for_the_later_to_be_undone(arena):
    first = await arena.ada.types("move", to="E6")
    await arena.ada.types("move", to="E4")
    assert "has moved since" in await arena.ada.presses(first, "Undo")


async def test_undoing_one_stroke_leaves_the_others(arena):
    wall = await arena.gm.types("map draw", cells="A3:D3", what="wall", label="Gate")
    await arena.gm.types("map draw", cells="C3:F3 H7", what="water")
    assert [places(arena.tracker)[each] for each in ("Walls", "Water", "Gate")] == [
        "A3:B3",
        "C3:F3 and H7",
        "B3",
    ]
    await arena.gm.presses(wall, "Undo")
    assert places(arena.tracker).keys() & {"Walls", "Water", "Gate"} == {"Water"}
    await arena.gm.is_refused("Mira stands in E8", "map draw", cells="E7:E8", what="wall")


async def test_a_second_fight_starts_at_the_edges_only_on_an_empty_grid(arena):
    async def next_fight():
        await arena.ada.types("move", to="B4")
        await arena.gm.types("initiative end")
        assert places(await arena.ada.types("map show")).keys() & {"Mira", "Wolf 1"} == {"Mira"}
        return places(await arena.gm.types("initiative start", character="party"))["Mira"]

    assert await next_fight() == "E8"
    await arena.gm.types("map draw", cells="A1", what="rough")
    assert await next_fight() == "B4"


async def test_a_map_is_prepared_elsewhere_and_brought_by_its_name(d20):
    study = d20.gm.at(await d20.channel("study"))
    await study.types("npc add", name="Ghoul")
    await study.types("map new", name="The crypt", size="8 x 8", fog=True)
    await study.types("move", to="B2", character="Ghoul")
    await d20.gm.is_refused("Did you mean", "map new", name="The cript")
    await d20.gm.is_refused("already", "map new", name="the crypt", size="9x9")
    assert await d20.gm.is_offered("map new", "name") and not await d20.ada.is_offered("map new", "name")
    card = await d20.gm.presses(await d20.gm.types("map new", name="the crypt"), "Show the table")
    assert ("crypt" in card, "Ghoul" in alt_text(card)) == (False, False)
    await d20.gm.types("map reveal", cells="all")
    assert places(card) == {"Ghoul": "B2"}
    await d20.gm.types("move", to="off", character="Ghoul")
    assert places(card) == {}
    await d20.gm.types("map clear", name="The crypt")
    assert "put away" in card
    assert not await d20.gm.is_offered("map new", "name")


@pytest.mark.parametrize(
    ("name", "data", "options", "last"),
    [
        ("cave_6x4.png", picture(size=(600, 400)), {}, "F4"),
        ("Cave [4 x 6] 600x400.webp", picture("WEBP", size=(600, 400)), {}, "F4"),
        ("cave.jpg", picture("JPEG", size=(610, 400)), {"size": "12×8"}, "L8"),
        ("cave.png", picture(size=(60, 40), mode="RGBA", colour=(0, 0, 0, 0)), {"size": "3, 2"}, "C2"),
        ("cave.dd2vtt", vtt(), {}, "F4"),
        ("cave.uvtt", b"\xef\xbb\xbf" + vtt(6.0, 4.0), {}, "F4"),
    ],
    ids=range(6),
)
async def test_uploads(play, name, data, options, last):
    laid = await play.gm.types("map new", file=(name, data), **options)
    assert f"from A1 to {last}." in alt_text(laid)


@pytest.mark.parametrize(
    ("name", "data", "options", "cause"),
    [
        ("a_6x4.png", b"words", {}, "no picture"),
        ("a_6x4.png", noise((60, 40), 1)[:900], {}, "damaged or cut short"),
        ("a_6x6.png", claiming(7000, 7000), {}, "40 megapixels"),
        ("a_6x4.png", bytes(limits.PICTURE_BYTES + 1), {}, "the limit is 10 MiB"),
        ("a.png", picture(size=(600, 400)), {}, "Give size too"),
        ("a.png", picture(size=(600, 400)), {"size": "12x12"}, "One that would fit is 12x8"),
        ("a_60x40.png", picture(size=(600, 400)), {}, "from 2 to 52 cells"),
        ("a.dd2vtt", vtt()[:80], {}, "no Universal VTT file"),
        ("a.dd2vtt", vtt(image=""), {}, "has no picture"),
        ("a.dd2vtt", vtt(1e400, 4), {}, "no Universal VTT file"),
        ("a.png", picture(), {"size": "big"}, "is no size"),
    ],
    ids=range(11),
)
async def test_a_refused_upload_leaves_the_map_in_play(arena, name, data, options, cause):
    await arena.gm.is_refused(cause, "map new", file=(name, data), **options)


async def test_a_players_picture_is_the_same_whatever_is_hidden(d20):
    """Under the fog the picture, the walls and the foes differ, and so does the place of a hidden foe."""
    await d20.gm.types("npc add", name="Spy")
    await d20.gm.types("npc add", name="Wolf", count=2)
    below, seen = opened(noise((700, 700), 0)), []
    for seed, wall, wolves, spy in (
        (1, "A1:C5", "F2", "E8"),
        (2, "H1:J4", "B5", "A10"),
        (3, "E5", "J1", "G3"),
    ):
        whole = opened(noise((700, 700), seed))
        whole.paste(below.crop((0, 350, 700, 700)), (0, 350))
        whole.resize((350, 350), Image.Resampling.NEAREST).save(file := io.BytesIO(), "PNG")
        await d20.gm.types("map new", file=("a_10x10.png", file.getvalue()))
        await d20.gm.types("map hide", cells="A1:J5")
        await d20.gm.types("map draw", cells=wall, what="wall", label=f"Secret {seed}")
        d20.dice.will_show(20, 15, 10, 5)
        await d20.gm.types("initiative start", character="party, Wolf")
        await d20.gm.types("initiative join", character="Spy", hidden=True)
        tracker = await d20.gm.types("initiative next")
        await d20.gm.types("move", to=wolves.replace("B5", "B4"), character="Wolf")
        await d20.gm.types("move", to=spy, character="Spy")
        pad = await d20.ada.types("move", to="E8")  # in the first of them, the spy's very cell
        whole_map = await d20.ada.types("map show", private=True)
        offers = await d20.ada.is_offered("move", "to")
        seen.append([offers, pad.menus[0]["options"], tracker.text])
        seen[-1] += [(await image(each), alt_text(each)) for each in (tracker, pad, whole_map)]
        assert "Spy · " in alt_text(await d20.gm.types("map show", private=True))
        await d20.gm.types("initiative end")
    assert seen[0] == seen[1] == seen[2]


async def test_a_hidden_foe_shows_itself_by_leaving_the_fog(arena):
    await arena.gm.types("map hide", cells="A1:B8")
    for name, cell in (("Ghoul", "B4"), ("Wight", "A1"), ("Ghost", "J1")):
        await arena.gm.types("npc add", name=name)
        await arena.gm.types("initiative join", character=name, hidden=True)
        pad = await arena.gm.types("move", to=cell, character=name)
    await arena.gm.presses(await arena.gm.picks(pad, "Move another", "Ghoul"), RIGHT)
    assert ("Ghoul" in arena.tracker, "Wight" in arena.tracker) == (True, False)
    await arena.gm.types("map reveal", cells="all")
    assert places(arena.tracker).keys() & {"Ghoul", "Wight", "Ghost"} == {"Ghoul", "Wight"}


async def test_a_plain_table_gets_the_positions_as_text(arena):
    await arena.gm.types("rules set", plain=True)
    tracker = await arena.ada.types("initiative show")
    assert "Wolf 1 · E1 · 35 ft" in tracker
    assert "North-east" in (await arena.ada.presses(tracker, "Move")).buttons


async def test_the_fight_goes_on_in_words_if_no_picture_can_be_drawn(arena, monkeypatch, logged_errors):
    monkeypatch.setattr(map_pictures, "draw_map", lambda _view: 1 / 0)
    await arena.ada.types("move", to="A1")
    assert ("Mira · A1" in arena.tracker, await arena.tracker.files()) == (True, {})
    assert "Tobin's turn" in await arena.ada.presses(arena.tracker, "Next")
    assert len(logged_errors) == 3
    logged_errors.clear()


async def test_a_drawing_is_shared_and_a_fight_with_no_map_draws_nothing(arena, monkeypatch):
    drawn = []
    monkeypatch.setattr(map_pictures, "draw_map", lambda view: drawn.append(view) or picture("JPEG"))
    await arena.ada.types("move", to="A1")
    assert len(drawn) == 1
    await arena.gm.types("map clear")
    monkeypatch.setattr(Workshop, "draw", lambda *_: pytest.fail("It was drawn."))
    assert "Tobin's turn" in await arena.ada.presses(arena.tracker, "Next")


async def test_kept_maps_are_in_the_export_and_others_free_their_pictures(d20):
    await d20.gm.types("map new", name="Cave", file=("a_6x4.png", picture()))
    await d20.gm.types("map draw", cells="A1:C1", what="wall", label="=1+1")
    await d20.gm.types("map new", file=("a_6x4.png", picture()))
    await d20.gm.types("map new")
    assert d20.query("SELECT released_at IS NULL FROM pictures ORDER BY id") == [(1,), (0,)]
    ((_, data),) = (await (await d20.gm.types("party export")).files()).items()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheet, kept = sorted(name for name in archive.namelist() if name.startswith("maps/"))
        assert kept.endswith("cave-6x4.jpg")
        assert archive.read(sheet).decode().splitlines()[1:] == [
            "A1:F4,nothing,",
            "A1:C1,wall,",
            "B1,wall,'=1+1",
        ]


async def test_a_round_posts_no_more_messages_than_without_a_map(troll_fight):
    play, tracker, posted = troll_fight, troll_fight.tracker, []
    for has_map in (False, True):
        if has_map:
            (tracker,) = (await play.gm.types("map new")).others
        public = set()
        for person in (play.ada, play.ben, play.gm):
            seen = (
                [await person.picks(await person.presses(tracker, "Move"), "Towards", "")] if has_map else []
            )
            play.dice.will_show(2)
            seen += [await person.picks(tracker, "", ""), tracker := await person.presses(tracker, "Next")]
            public |= {each.message.id for one in seen for each in (one, *one.others) if not each.private}
        posted.append(len(public))
    assert posted == [6, 6]


@pytest.mark.parametrize(
    ("command", "options"), [("map reveal", {"cells": "A1"}), ("move", {"to": "B1", "character": "Spy"})]
)
async def test_an_undo_hides_a_foe_again(arena, command, options):
    await arena.gm.types("map hide", cells="A1")
    await arena.gm.types("npc add", name="Spy")
    await arena.gm.types("initiative join", character="Spy", hidden=True)
    await arena.gm.types("move", to="A1", character="Spy")
    await arena.gm.types(command, **options)
    undone = await arena.gm.types("undo")
    assert "Spy" not in arena.tracker
    await arena.gm.presses(undone, "Redo")
    assert "Spy" in arena.tracker


async def test_a_shut_wall_is_remarked_on_and_a_doorway_is_one_step(arena):
    await arena.gm.types("map draw", cells="A5:J5, A7:E7", what="wall")
    assert (await arena.ada.types("move", to="F7")).text == "Mira · F7 · 5 ft"
    assert "through a wall" in await arena.ada.types("move", to="F3")
    await arena.gm.is_refused("Say in character whom to move", "move", to="A1")


async def test_foes_that_were_set_out_start_the_fight(d20):
    await d20.gm.types("npc add", name="Troll")
    assert "can't move in fog" in await d20.gm.types("map new", size="6 por 6", fog=True)
    await d20.gm.types("map reveal", cells="A1 até F6")
    await d20.gm.types("move", to="B2", character="Troll")
    assert places(await d20.gm.types("initiative start", character="party, foes"))["Troll"] == "B2"
