"""Making campaigns, their places and GMs, and what keeps them apart."""

import io
import zipfile

import discord
import pytest

from bot.rules import limits
from tests.commands.test_every_door import PRESS, forged


async def name_at(play, channel):
    return (await play.ada.at(channel).types("campaign show")).text.splitlines()[0]


@pytest.fixture
def manager(play):
    role = play.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return play.newcomer("Kim", roles=[role])


async def test_a_command_belongs_to_its_thread_or_channel_or_category_or_else_to_main(play):
    category = play.guild.create_category("Club")
    inner, other = [await play.channel(name, category=category) for name in ("inner", "other")]
    plain, own, under_other = [await play.thread(c, "side") for c in (inner, inner, other)]
    for name, place in (("Category", category), ("Channel", inner), ("Thread", own)):
        await play.gm.types("campaign new", name=name, place=place)
    expected = {own: "Thread", plain: "Channel", inner: "Channel", other: "Category", under_other: "Category"}
    assert {place: await name_at(play, place) for place in expected} == expected
    assert await name_at(play, play.stage.channel) == "Main"

    await play.gm.at(other).types("campaign place", campaign="Main")
    assert await name_at(play, under_other) == "Main"
    freed = await play.gm.at(inner).types("campaign place", remove=True)
    assert "now belongs to Category, and no longer to Channel" in freed
    assert [await name_at(play, place) for place in (plain, own)] == ["Category", "Thread"]


async def test_a_thread_finds_its_category_when_nothing_is_cached(play):
    category = play.guild.create_category("Club")
    thread = await play.thread(await play.channel("inner", category=category), "side")
    await play.gm.types("campaign new", name="Club", place=category)
    cached = play.stage.bot.get_guild(play.guild.id)
    cached._channels.clear()
    cached._threads.clear()
    assert await name_at(play, thread) == "Club"


async def test_each_campaign_has_its_own_characters_rules_and_undo(club):
    ada, there, ben = club.ada, club.ada.at(club.thursday), club.ben.at(club.thursday)
    await ben.types("rules set", point_budget=38)
    assert "Point budget: 37" in await ada.types("rules show")
    assert f"GMs: <@{ben.id}>" in await there.types("rules show")
    assert "set 1" in await there.rolls_up("Mira", finish=False)
    await there.types("hp damage", amount="5")
    await ada.types("hp damage", amount="7")
    await there.types("roll", dice="d6")
    assert "HP 23/30 → 30/30" in await ada.types("undo")
    assert "**25**/30" in (await there.types("sheet show")).raw
    await ben.presses(await ben.types("expoints award", amount=3), "Whole party")
    assert "0 Expoints" in await ada.types("party show")
    assert "3 Expoints" in await there.types("party show")
    await ada.types("macro save", name="bow", dice="1d1+41")
    assert "42" in await there.types("roll", dice="bow")
    await ben.presses(await ben.types("rules reset"), "Reset")
    assert "Point budget: 37" in await there.types("rules show")


async def test_the_limits_on_characters_and_the_export_are_per_campaign(club, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 1)
    await club.ada.is_refused("1 characters in Main, which is the limit", "build new", name="Two")
    await club.ada.at(club.thursday).builds("Other")
    (data,) = (await (await club.ben.at(club.thursday).types("party export")).files()).values()
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == [f"players/{club.ada.id}/other-2.json"]


async def test_an_entry_of_another_campaign_is_neither_offered_nor_undone(club):
    await club.gm.types("campaign new", name="Friday", place=(friday := await club.channel("friday")))
    assert await club.gm.at(friday).is_offered("undo", "entry") == {}
    await club.gm.at(friday).is_refused("made in another campaign", "undo", entry=1)


async def test_the_gm_role_and_manage_server_give_no_sight(club, manager):
    await club.ben.at(club.thursday).types("npc add", name="Wraith")
    await club.gm.at(club.thursday).is_refused("not a GM of Thursday", "campaign gm", player=club.gm)
    await manager.at(club.thursday).is_refused("name yourself one", "npc list")
    await manager.is_refused("not a GM of Thursday", "campaign archive", campaign="Thursday")
    await manager.types("campaign place", campaign="thursday", place=await club.channel("more"))
    named = await manager.types("campaign gm", player=manager, campaign="Thursday")
    assert not named.private
    assert f"<@{manager.id}> made themselves a GM of Thursday" in named
    assert "Last changed" in await club.ada.at(club.thursday).types("campaign show")
    assert "Wraith" in await manager.at(club.thursday).types("npc list")


async def test_refusals_say_what_to_do(club):
    gm, ben = club.gm, club.ben.at(club.thursday)
    free = await club.channel("free")
    for person, cause, command, options in [
        (club.ada, "not a GM of Main", "campaign new", {"name": "Mine"}),
        (ben, "not a GM of Main", "campaign new", {"name": "Mine"}),
        (gm, "called Thursday already. Use another name", "campaign new", {"name": " thursdаy "}),
        (gm, "called Main already", "campaign new", {"name": "MAIN"}),
        (gm, "can't be blank", "campaign new", {"name": " "}),
        (gm, "no game called", "campaign new", {"name": "Mine", "game": "chess"}),
        (
            gm,
            "belongs to Thursday. Only a GM of both",
            "campaign new",
            {"name": "Mine", "place": club.thursday},
        ),
        (ben, "Only a GM of both", "campaign place", {"place": free}),
        (ben, "belongs to Thursday already", "campaign place", {}),
        (gm, "belongs to Main already", "campaign place", {}),
        (ben, "It belongs to Main", "campaign place", {"place": free, "remove": True}),
        (ben, "The last GM can't leave", "campaign gm", {"player": ben, "remove": True}),
        (ben, "is not a GM of Thursday", "campaign gm", {"player": gm, "remove": True}),
        (ben, "a GM of Thursday already", "campaign gm", {"player": ben}),
        (gm, "/rules set gm-role", "campaign gm", {"player": ben}),
        (ben, "Name its GMs with /campaign gm", "rules set", {"gm_role": club.guild.roles["GM"]}),
        (ben, "called Main already", "campaign rename", {"name": "main"}),
        (gm, "Main keeps its name", "campaign rename", {"name": "Tuesday"}),
        (gm, "Main can't be archived", "campaign archive", {}),
        (ben, "is not archived", "campaign reopen", {"name": "Thursday"}),
        (ben, "Did you mean Thursday?", "campaign show", {"campaign": "Thrusday"}),
    ]:
        await person.is_refused(cause, command, **options)
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    await ben.is_refused("A bot can't be a GM", "campaign gm", player=robot)


async def test_the_limits(play):
    gm, channels = play.gm, [await play.channel(f"c{number}") for number in range(76)]
    for number in range(24):
        await gm.at(channels.pop()).types("campaign new", name=f"{number:02}" + "*" * 62)
    await gm.is_refused("25 campaigns, which is the limit", "campaign new", name="One more")
    assert "1 of 5" in repr((await gm.types("campaign list")).message.components)
    await gm.presses(await gm.types("campaign archive", campaign="00*"), "Archive")
    last = gm.at(channels.pop())
    await last.types("campaign new", name="One more")
    await gm.is_refused("25 campaigns", "campaign reopen", name="00*")
    for _ in range(49):
        await last.types("campaign place", place=channels.pop())
    await last.is_refused("50 places, which is the limit", "campaign place", place=channels.pop())
    for number in range(9):
        await last.types("campaign gm", player=play.newcomer(f"GM {number}"))
    await last.is_refused("10 GMs, which is the limit", "campaign gm", player=play.ada)
    assert (await last.types("campaign show")).raw.count("<#") == 50


async def test_a_place_with_a_fight_in_it_stays(play):
    gm, category = play.gm, play.guild.create_category("Club")
    inner = await play.channel("inner", category=category)
    thread = await play.thread(inner, "ambush")
    await gm.at(thread).types("initiative start")
    for place in (category, inner, thread):
        await gm.is_refused(
            f"/initiative end first, in: <#{thread.id}>", "campaign new", name="New", place=place
        )
    await gm.at(thread).types("initiative end")
    await gm.types("campaign new", name="New", place=category)
    await gm.at(thread).types("initiative start")
    await gm.at(inner).is_refused("a fight in that place", "campaign place", place=category, remove=True)
    await gm.at(inner).is_refused("is in a fight", "campaign archive")

    play.env.backend.edit_channel(inner.id, {"parent_id": None})  # dragged out of the category
    await play.env.settle()
    assert [await name_at(play, place) for place in (inner, thread)] == ["Main", "New"]
    await gm.at(thread).types("initiative end")
    assert await name_at(play, thread) == "Main"


async def test_a_deleted_channel_drops_out_with_its_fight(club):
    ben, backend = club.ben.at(club.thursday), club.env.backend
    gone, sleeping = [await club.thread(club.thursday, name) for name in ("gone", "sleeping")]
    for thread in (gone, sleeping):
        await ben.types("campaign place", place=thread)
    await ben.at(gone).types("initiative start")
    backend.edit_channel(sleeping.id, {}, thread_metadata={"archived": True})
    backend.delete_channel(gone.id)
    await club.env.settle()
    assert club.query("SELECT channel_id FROM places") == [(club.thursday.id,), (sleeping.id,)]
    assert club.query("SELECT * FROM fights") == []

    for channel in (sleeping, club.thursday):
        backend.delete_channel(channel.id)
    await club.env.settle()
    assert "Played in: nowhere" in await club.ada.types("campaign show", campaign="Thursday")
    assert "now called Friday" in await club.ben.types("campaign rename", name="Friday", campaign="Thursday")


async def test_archiving_frees_the_places_and_loses_nothing(club):
    ada, ben = club.ada.at(club.thursday), club.ben.at(club.thursday)
    await ada.rolls_up("Pia")
    await ben.types("session start")
    sheet, roll = await ada.types("sheet show"), await ada.types("roll", dice="d6")
    before = {table: club.stored()[table] for table in ("characters", "entries", "changes", "campaign_gms")}
    question = await ben.types("campaign archive")
    assert "Its open session ends" in question
    await ben.presses(question, "Archive")
    assert "Mira" in await ada.types("sheet show")
    assert "Thursday · 1 player · archived" in await ada.types("campaign list")
    assert "is archived" in await ada.presses(roll, "Re-roll")
    assert "is archived" in await ada.picks(sheet, "Roll a check", "Brawn")
    await ada.is_refused("is archived", "sheet move", campaign="Thursday")
    await ben.is_refused("is archived", "campaign place", campaign="Thursday")
    await club.gm.is_refused("or /campaign reopen", "campaign new", name="Thursday")
    assert {table: club.stored()[table] for table in before} == before

    assert list(await ben.is_offered("campaign reopen", "name")) == ["Thursday"]
    reopened = await ben.types("campaign reopen", name="Thursday")
    assert "Only a GM of both" in await ben.presses(reopened, "Play it here")
    await ben.types("campaign gm", player=club.gm, campaign="Thursday")
    await club.gm.at(club.thursday).presses(reopened, "Play it here")
    assert "Pia" in await ada.types("sheet show")
    assert "Came: Pia" in await ada.types("session show")


async def test_old_buttons_keep_their_campaign_when_the_channel_changes_hands(play):
    ada, gm = play.ada, play.gm
    await play.ben.rolls_up("Tobin")
    await ada.rolls_up("Mira")
    roll, award = (
        await play.ben.types("roll", dice="d6"),
        await gm.types("expoints award", amount=6, player=ada),
    )
    await gm.types("campaign new", name="Thursday")
    await ada.rolls_up("Pia")
    later_award = await gm.types("expoints award", amount=2, player=ada)
    await ada.presses(await ada.presses(roll, "Re-roll"), "Force the re-roll")
    assert (play.sheet("Mira").fate, play.sheet("Pia").fate) == (2, 3)
    assert "Mira has" in await ada.presses(award, "Spend mine")
    await gm.types("campaign place", remove=True)
    assert "Pia has" in await ada.presses(later_award, "Spend mine")
    assert "Pia · Expoints earned 2 → 0" in await gm.presses(later_award, "Undo")


async def test_a_stamp_of_another_server_reaches_nothing(club):
    stranger = await club.abroad(club.ben)
    await club.ben.at(club.thursday).types("npc add", name="Wraith")
    data = {"custom_id": "npcs@1:0", "component_type": 2}
    assert "0 NPCs" in await forged(stranger, await stranger.types("rules show"), PRESS, data)
    assert "Wraith" in await forged(club.ben, await club.ben.types("rules show"), PRESS, data)


async def test_erasing_reaches_every_campaign(club):
    ben, there = club.ben, club.ben.at(club.thursday)
    await there.types("session start", title="Secret title")
    await there.rolls_up("Tobin")
    await club.ada.at(club.thursday).rolls_up("Pia")
    await there.types("session note", text="Secret note")
    await there.types("sheet edit", field="notes", value="Kept", player=club.ada)
    await there.types("initiative start")
    club.dice.will_show(20, 1)
    await there.types("initiative join")
    await club.ada.at(club.thursday).types("initiative join")
    await there.types("initiative next")
    held = await ben.types("privacy show")
    for line in (
        "name you as a GM: 1",
        "sessions attended: 1",
        "Titles of game sessions: 1",
        "Notes on game",
    ):
        assert line in held
    await ben.presses(await ben.types("privacy delete"), "Erase for good")
    stored = repr(club.stored())
    assert [word for word in (str(ben.id), "Secret", "Tobin") if word in stored] == []
    assert club.sheet("Pia").story == {"Notes": "Kept"}
    assert "Pia's turn" in await club.ada.at(club.thursday).types("initiative show")
    assert "Came: Pia\n" in await club.ada.at(club.thursday).types("session show")
    assert "Manage Server can name one" in await there.types("campaign show")


async def test_a_fight_in_a_place_that_keeps_its_campaign_is_not_in_the_way(play):
    category = play.guild.create_category("Club")
    inner = await play.channel("inner", category=category)
    await play.gm.types("campaign new", name="Old", place=category)
    await play.gm.at(inner).types("campaign place")
    await play.gm.at(await play.thread(inner, "ambush")).types("initiative start")
    assert "New" in await play.gm.types("campaign new", name="New", place=category)
