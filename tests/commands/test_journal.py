"""The journal: who may read what, pictures, links, undo, export and erasing."""

import io
import sqlite3
import zipfile
from contextlib import closing

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from bot import _erasing
from bot.actions.binder import reading
from bot.cli import app
from bot.rules import limits
from bot.store import files, pictures, upkeep
from bot.store.scope import Scope
from bot.ui.frame.workshop import Workshop
from tests.pictures import claiming, opened, picture

HOSTILE = "# Big\n**b** <@1> @everyone <img src=x onerror=y> [a](http://b) ![c](d) &amp; `e`\n1. f\n- g\n==="


def kept_files(play):
    return sorted(files.pictures_folder(play.stage.bot.config.database_path).glob("*/*"))


async def unzipped(seen):
    ((_, data),) = (await seen.files()).items()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("writer", "options", "readers"),
    [
        ("gm", {}, "gm"),
        ("gm", {"for_": "table"}, "gm ada ben"),
        ("gm", {"player": "ada"}, "gm ada"),
        ("ada", {}, "gm ada ben"),
        ("ada", {"for_": "gms"}, "gm ada"),
        ("ada", {"player": "ada"}, "gm ada"),
        ("ada", {"for_": "me"}, "ada"),
    ],
)
async def test_who_may_read_a_page(play, writer, options, readers):
    options = {key: getattr(play, value) if key == "player" else value for key, value in options.items()}
    written = await getattr(play, writer).types("journal add", title="Baron", text="He lies.", **options)
    assert written.private == (readers != "gm ada ben")
    for name in ("gm", "ada", "ben"):
        shown = await getattr(play, name).tries("journal show", title="lies")
        assert ("He lies." in shown) == (name in readers)
        assert shown.private == written.private


async def test_a_whisper_calls_its_player_and_opens_for_nobody_else(play):
    call = await play.gm.types("journal add", title="Dream", text="A tower.", player=play.ada)
    assert call.pinged == [play.ada.id]
    (call,) = call.others
    assert (call.private, "Dream" in call) == (False, False)
    assert (await play.ben.presses(call, "Open")).refused
    page = await play.ada.presses(call, "Open")
    assert (page.private, "A tower." in page, "A tower." in call, page.buttons) == (
        True,
        True,
        False,
        ["Reveal"],
    )
    await play.ada.is_refused("Only a GM can whisper", "journal add", title="x", text="y", player=play.ben)
    await play.gm.is_refused(
        "Leave for out", "journal add", title="x", text="y", player=play.ben, for_="table"
    )


async def test_a_player_passes_a_note(play):
    note = await play.ada.types("journal add", title="Theft", text="I take it.", for_="gms")
    passed = await play.ada.presses(note, "Tell the GMs")
    assert (await play.ben.presses(passed, "Open")).refused
    assert "I take it." in await play.gm.presses(passed, "Open")


async def test_a_long_page_comes_from_a_form_and_is_read_in_parts(play):
    text = "*_" * 1000 + " word" * 399 + " end."
    page = await play.ada.fills(await play.ada.types("journal add", title="Saga"), text=text)
    read = []
    while "More" in page.buttons:
        read.append(page.text.partition("\n")[2])
        await play.ben.presses(page, "More")
    assert "".join([*read, page.text.partition("\n")[2]]).replace(" ", "") == text.replace(" ", "")
    await play.ada.is_refused("limit is 4,000", "journal add", title="Longer", text="x" * 4001)


async def test_editing_is_for_the_writer_and_gms_and_the_card_follows(play):
    card = await play.ada.types("journal add", title="Inn", text="Warm.")
    assert (await play.ben.presses(card, "Edit")).refused
    own_copy = await play.gm.picks(await play.gm.types("journal show"), "Open", "Inn")
    await play.gm.fills(await play.gm.presses(own_copy, "Edit"), title="The Inn", text="Burnt.")
    assert (own_copy.private, card.text) == (True, "The Inn\nBurnt.")
    await play.gm.types("undo")
    assert card.text == "Inn\nWarm."
    await play.ben.is_refused("Only its writer or a GM", "journal remove", title="inn")
    removed = await play.ada.types("journal remove", title="inn")
    assert "no longer here" in card
    await play.ada.presses(removed, "Undo")
    assert card.text == "Inn\nWarm."


async def test_a_link_leads_only_where_its_reader_may_go(play):
    await play.gm.types("journal add", title="Crypt", text="Trapped.")
    await play.gm.types("journal add", title="Café", text="Cake.", for_="table")
    town = await play.gm.types(
        "journal add", title="Town", text="[[cafe]], [[Crypt]], [[Mill]]", for_="table"
    )
    assert (town.raw.partition("\n")[2], town.buttons) == (
        "**cafe**, **Crypt**, **Mill**",
        ["Café", "Edit", "Undo"],
    )
    followed = await play.ben.presses(town, "Café")
    assert (followed.private, "Cake." in followed) == (True, True)
    assert (
        "Crypt (for GMs)"
        in (await play.gm.picks(await play.gm.types("journal show"), "Open", "Town")).buttons
    )


async def test_revealing_is_in_the_recap_until_it_is_undone(party):
    gm = party.gm
    await gm.types("session start")
    await gm.types("journal add", title="Plot", text="Unseen.")
    shown = await gm.presses(await gm.types("journal add", title="Letter", text="Flee."), "Reveal")
    assert (shown.private, "Flee." in shown) == (False, True)
    assert (await party.ben.types("session show")).text.endswith("Revealed: Letter")
    assert (await gm.presses(shown, "Undo")).private
    assert "Flee." not in shown
    assert "Letter" not in await party.ben.types("session show")
    await party.ben.is_refused("No page has", "journal show", title="Letter")


async def test_a_title_is_free_if_only_a_hidden_page_has_it(play):
    await play.gm.types("journal add", title="Baron", text="A vampire.")
    await play.ada.types("journal add", title="Baron", text="Our friend.")
    await play.ben.is_refused("already", "journal add", title="BARON", text="Again.")
    assert "Our friend." in await play.ben.types("journal show", title="Baron")
    assert "2 pages" in await play.gm.types("journal show", title="Baron")
    await play.gm.picks(await play.gm.types("journal remove", title="Baron"), "Remove", "Baron")
    assert "Our friend." in await play.gm.types("journal show", title="Baron")


async def test_a_gm_cannot_reach_a_players_own_page_by_undo(play):
    page = await play.ada.types("journal add", title="Diary", text="I am the spy.", for_="me")
    await play.ada.fills(await play.ada.presses(page, "Edit"), text="Nice day.")
    assert await play.gm.is_offered("undo", "entry") == {}
    await play.ada.presses(page, "Reveal")
    for number in (1, 2, 3, 99):
        await play.gm.is_refused(f"There is no entry {number}", "undo", entry=number)


async def test_a_search_takes_its_words_as_they_are_in_any_order(play):
    await play.ada.types("journal add", title="Café", text="Who? The [old] baron's cook*.")
    for typed in ("cook BARON’S", "cafe who?", "[old]", "k*"):
        assert "Who?" in await play.ben.types("journal show", title=typed)
    for typed in ("c*k", "wh?", "[a-z]", "cook mill"):
        await play.ben.is_refused("No page has", "journal show", title=typed)


async def test_lookup_finds_a_page_after_a_rule_of_that_name(d20):
    for title in ("Poisoned", "Poison", "Old mill"):
        await d20.ada.types("journal add", title=title, text="Flour.")
    assert "Flour." not in await d20.ben.types("lookup", name="Poisoned")
    assert "Flour." in await d20.ben.types("lookup", name="Poison")
    assert "Flour." in await d20.ben.types("lookup", name="mill")
    assert "Old mill" in await d20.ben.is_offered("lookup", "name", "old")


async def test_each_kind_of_page_has_a_limit_of_its_own(play, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 30)
    for number in range(30):
        await play.gm.types("journal add", title=f"Secret {number:02}", text="x")
    await play.gm.is_refused("30 such pages", "journal add", title="More", text="x")
    await play.ada.types("journal add", title="Mine", text="x")
    listing = await play.gm.types("journal show", title="secret")
    assert "Secret 29" in await play.gm.presses(listing, "More")


async def test_text_stays_text_in_an_export(play):
    await play.ada.types("journal add", title="../CON", text=HOSTILE)
    await play.ada.types(
        "journal add", title="地図 <b>", text="See [[../con]] and [[Plot]].", picture=("a.png", picture())
    )
    await play.gm.types("journal add", title="Plot", text="Unseen.")
    found = await unzipped(await play.ben.types("journal export"))
    assert sorted(found) == ["table/001-con.md", "table/002-地図-b.jpg", "table/002-地図-b.md"]
    _, title, _, _, body, _ = MarkdownIt().parse(found["table/001-con.md"].decode())
    assert {token.type for token in (*title.children, *body.children)} == {"text", "hardbreak"}
    assert "".join(token.content or "\n" for token in body.children) == HOSTILE
    linked = found["table/002-地図-b.md"].decode()
    assert "See [../con](../table/001-con.md) and Plot" in linked
    assert "](002-地図-b.jpg)" in linked
    assert "gms/002-plot.md" in await unzipped(await play.gm.types("journal export"))


async def test_a_large_journal_is_exported_in_parts(play, monkeypatch):
    monkeypatch.setattr(reading, "_PART_BYTES", 10)
    for title in "AB":
        await play.ada.types("journal add", title=title, text="eight ch")
    first = await play.ada.types("journal export")
    second = await play.ada.presses(first, "The next part")
    assert [[*await unzipped(each)] for each in (first, second)] == [["table/001-a.md"], ["table/002-b.md"]]


async def test_a_picture_is_kept_beside_the_database_and_can_be_replaced(play):
    async def shown_size():
        (data,) = (await (await play.gm.types("journal show", title="Map")).files()).values()
        return opened(data).size

    await play.gm.types("journal add", title="Map", text="North.", picture=("a.png", picture()))
    assert "North." in await play.gm.types(
        "journal add", title="map", picture=("b.png", picture(size=(9, 9)))
    )
    assert (await shown_size(), len(kept_files(play))) == ((9, 9), 2)
    await play.gm.types("undo")
    assert await shown_size() == (60, 40)
    with play.database() as connection, connection:
        upkeep.prune(Scope(connection, 0), 2**40)
    await play.stage.bot.database.overwrite_erased()
    assert (await shown_size(), len(kept_files(play))) == ((60, 40), 1)


async def test_a_bad_picture_is_refused_and_nothing_is_kept(play):
    for data, cause in [
        (b"text", "no picture"),
        (claiming(9000, 9000), "megapixels"),
        (picture()[:70], "damaged"),
    ]:
        await play.gm.is_refused(cause, "journal add", title="Map", picture=("a.png", data))
    assert kept_files(play) == []


async def test_the_quota_is_asked_before_decoding_and_removing_makes_room(play, monkeypatch):
    await play.gm.types("journal add", title="One", picture=("a.png", picture()))
    monkeypatch.setattr(limits, "PICTURES_BYTES", kept_files(play)[0].stat().st_size + 50)
    with monkeypatch.context() as patch:
        patch.setattr(Workshop, "decode", lambda *_: pytest.fail("It was decoded."))
        await play.ada.is_refused(
            "no room for more pictures", "journal add", title="Two", picture=("a.png", picture())
        )
    removed = await play.gm.types("journal remove", title="One")
    await play.ada.types("journal add", title="Two", picture=("a.png", picture()))
    await play.gm.presses(removed, "Undo")
    assert await (await play.gm.types("journal show", title="One")).files() == {}


async def test_erasing_leaves_no_byte_of_a_page_or_a_picture(play):
    path = play.stage.bot.config.database_path
    await play.ben.types("journal add", title="Stays", picture=("a.png", picture(colour="red")))
    bens = kept_files(play)
    card = await play.ada.types(
        "journal add", title="Zzyzx", text="zzyzx " * 600, picture=("a.png", picture())
    )
    await play.gm.fills(await play.gm.presses(card, "Edit"), text="Zzyzx, says the GM.")
    await play.gm.types("journal add", title="Zzyzx", picture=("a.png", picture(colour="blue")), for_="table")
    await play.ada.types("journal add", title="Zzyzx gone", picture=("a.png", picture()), for_="me")
    await play.ada.types("journal remove", title="Zzyzx gone")
    assert "Pages of the journal: 2" in await play.ada.types("privacy show")
    await play.ada.presses(await play.ada.types("privacy delete"), "Erase for good")
    assert kept_files(play) == bens
    assert not [
        each for each in path.parent.rglob("*") if each.is_file() and b"zzyzx" in each.read_bytes().lower()
    ]
    await play.gm.is_refused("no change left to undo", "undo")
    await _erasing.erase(path, None, play.guild.id, lambda _: None, "")
    assert kept_files(play) == []


async def test_a_backup_has_the_pictures(play, tmp_path, monkeypatch):
    await play.gm.types("journal add", title="Map", picture=("a.png", picture()))
    monkeypatch.setenv("DATABASE_PATH", str(play.stage.bot.config.database_path))
    assert "Pictures in that: 1" in CliRunner().invoke(app, ["backup", str(tmp_path / "copy.db")]).output
    with closing(sqlite3.connect(tmp_path / "copy.db")) as connection:
        assert opened(pictures.get(Scope(connection, play.guild.id), 1).data).size == (60, 40)


async def test_no_undo_publishes_what_a_page_said_before_it_was_revealed(play):
    gm = play.gm
    card = await gm.types("journal add", title="Duke", text="He is a vampire.")
    card = await gm.fills(await gm.presses(card, "Edit"), text="A kind old man.")
    shown = await gm.presses(await gm.types("journal show", title="Duke"), "Reveal")
    assert "what it said in secret" in await gm.presses(card, "Undo")
    later = await gm.fills(await gm.presses(shown, "Edit"), text="A dead old man.")
    await gm.presses(later, "Undo")
    assert "A kind old man." in await play.ada.types("journal show", title="Duke")


async def test_every_copy_of_a_page_goes_with_it(play):
    first = await play.gm.presses(await play.gm.types("journal add", title="Duke", text="Fangs"), "Reveal")
    second = await play.ben.types("journal show", title="Duke")
    await play.gm.types("undo")
    assert ("Fangs" in first, "Fangs" in second) == (False, False)


async def test_an_edit_that_overwrites_another_gives_its_text_back(play):
    card = await play.ada.types("journal add", title="Inn", text="Warm")
    hers, theirs = await play.ada.presses(card, "Edit"), await play.gm.presses(card, "Edit")
    await play.ada.fills(hers, text="Warm, with rats")
    assert "Warm, with rats" in await play.gm.fills(theirs, text="Cold")


async def test_a_hidden_page_and_an_open_one_of_the_same_title(play):
    await play.gm.types("journal add", title="Inn", text="Warm", for_="table")
    file = ("inn.png", picture())
    await play.gm.is_refused("add for:table", "journal add", title="Inn", picture=file)
    secret = await play.gm.types("journal add", title="Inn", text="Smugglers")
    assert "give this one another title" in await play.gm.presses(secret, "Reveal")


async def test_a_list_says_whom_each_whisper_is_for(play):
    for player in (play.ada, play.ben):
        await play.gm.types("journal add", title="Psst", text="x", player=player)
    listed = (await play.gm.types("journal show")).raw
    assert (f"<@{play.ada.id}>" in listed, f"<@{play.ben.id}>" in listed) == (True, True)
